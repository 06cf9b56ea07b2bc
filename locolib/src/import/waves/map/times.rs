//! Finds what each column of times means. Games use one word, such as `delay`, for several things, so each step looks
//! at what the column lies beside, at what the steps before have found, and at its numbers.

use super::evidence::{by_wave, firsts, trend, typical, varies_within_a_wave};
use super::layout::{Layout, Mapped};
use super::units;
use crate::import::waves::cells::numbers::{Numbers, is_numeric};
use crate::import::waves::meaning::Meaning::{self, *};
use crate::import::waves::read::table::{Origin, SAMPLE, has_numbers};

pub(super) fn find(layout: &mut Layout) {
    wave_intervals(layout);
    units::guess(layout);
    clocks(layout);
    spacings(layout);
    spans(layout);
    waits(layout);
    pauses(layout);
    streams(layout);
    let is_odds = |value: &str| Numbers::default().share(value).is_ok_and(|odds| (0.0..=1.0).contains(&odds));
    for index in layout.find(|column| column.may_mean(Chance) && column.always(is_odds)) {
        layout.set(index, Chance);
    }
    for index in layout.find(|column| column.may_mean(Chance) && column.is_in_percent()) {
        layout.doubt(index, "it may be the odds, in percent, that the row comes", &[Chance, Ignore]);
    }
    longest_spacing(layout);
}

/// The columns of numbers whose headings only suggest `meaning`, from the inner lists to the outer.
fn maybe(layout: &Layout, meaning: Meaning) -> Vec<usize> {
    let mut found = layout.find(|column| column.may_mean(meaning.clone()) && column.mostly(is_numeric));
    found.sort_by_key(|&index| std::cmp::Reverse(layout.columns[index].depth));
    found
}

pub(super) fn is_spaced(layout: &Layout) -> bool {
    layout.has(&Spacing) || layout.has(&Rate)
}

/// Whether it lies beside the enemies, rather than outside their list.
pub(super) fn is_of_group(layout: &Layout, column: &Mapped) -> bool {
    layout.enemy_depth().is_none_or(|depth| column.depth >= depth)
}

/// Larger and later waves come faster.
fn shrinks(layout: &Layout, column: &Mapped) -> bool {
    layout.is_counted() && trend(layout, column).is_lt()
}

/// Whether it stands beside the list of waves, and so has one value for all of them.
fn is_of_level(layout: &Layout, column: &Mapped) -> bool {
    layout.has(&Wave) && layout.with(&Wave).all(|wave| column.depth < wave.depth)
}

/// Beside a shorter time between enemies, a plain `interval` is that of the waves.
fn wave_intervals(layout: &mut Layout) {
    let is_outer = |column: &Mapped| {
        let is_finer = |other: &Mapped| {
            other.depth >= column.depth
                && typical(other.numbers()) * 4.0 < typical(column.numbers())
                && other.words.unit == column.words.unit
        };
        column.is_taken_for(&Spacing) && column.words.name == "interval" && layout.with(&Spacing).any(is_finer)
    };
    for index in layout.find(is_outer) {
        let readings = if layout.is_counted() { [Lasts, Pause, Delay] } else { [Delay, Lasts, Pause] };
        layout.doubt(index, "it may be the time from one wave to the next", &readings);
    }
    // Single enemies have no time between them, and the first does not wait.
    let is_wait = |column: &Mapped| {
        let is_of_items = column.depth > layout.table.top() && is_of_group(layout, column) && !layout.is_counted();
        column.is_taken_for(&Spacing) && is_of_items && column.numbers().first() == Some(&0.0)
    };
    for index in layout.find(|column| is_wait(column) && typical(column.numbers()) > 0.0) {
        layout.doubt(index, "it may be a wait before each enemy, or after it", &[Delay, Spacing]);
    }
}

/// Not every `time` is a moment.
fn clocks(layout: &mut Layout) {
    // `Min` and `Sec` are parts of one time.
    let parts = layout.find(|column| column.is_taken_for(&Time) && column.unit.is_some());
    let is_part = |two: &[usize]| {
        let [above, own] = [two[0], two[1]].map(|index| &layout.columns[index]);
        let length = |column: &Mapped| column.unit.unwrap_or_default().in_seconds(1.0);
        length(own) < length(above) && above.holds_counts() && own.numbers().iter().all(|&amount| amount < 60.0)
    };
    if parts.len() > 1 && parts.windows(2).all(is_part) {
        parts[1..].iter().for_each(|&index| layout.set(index, Delay));
    }
    for index in layout.find(|own| (own.is_taken_for(&Time) || own.is_taken_for(&Gap)) && !own.in_doubt) {
        let column = &layout.columns[index];
        let (own, waves) = (if column.means(&Gap) { Gap } else { Time }, by_wave(layout, column));
        let times = waves.concat();
        let (least, most) = times.iter().fold((f64::MAX, 0.0), |(least, most), &own| (own.min(least), own.max(most)));
        let runs_on = own == Time && times.is_sorted() && least < most;
        let is_of_spawns = column.words.name == "spawntime" && layout.is_counted();
        let are_short = most <= if is_of_spawns { 10.0 } else { 3.0 } && least > 0.0 && !runs_on && !is_spaced(layout);
        let is_each_waves = own == Time && times.len() == waves.len() && layout.has(&Wave);
        let steps = || waves.iter().flat_map(|wave| wave.windows(2));
        let first = layout.table.lines().next().filter(|_| !layout.table.source.is_json);
        if first.is_some_and(|first| first.cells.get(column.index).is_empty() && has_numbers(first.cells))
            && times.len() * 2 < layout.table.lines().take(SAMPLE).count()
        {
            layout.doubt(index, "most rows leave it blank, so it may be no time of theirs", &[Ignore, own]);
        } else if column.words.name == "wavestart" && least == 1.0 {
            layout.doubt(index, "it may be the number of a wave", &[Wave, Time]);
        } else if are_short && is_of_level(layout, column) {
            layout.doubt(index, "it may be the time between enemies, or a wait before the first", &[Spacing, LeadIn]);
        } else if column.words.has("start at begin turn tick") || times.len() < 3 && (times.is_sorted() || !are_short) {
        } else if are_short {
            layout.doubt(index, "its times are so short that they may be those between enemies", &[Spacing, own]);
        } else if own == Time && steps().filter(|two| two[1] < two[0]).count() * 4 > steps().count().max(8) {
            layout.doubt(index, "its times rise and fall within a wave, so they may be waits", &[Delay, Time]);
        } else if is_each_waves && most <= 4.0 * least && !times.is_sorted_by(|a, b| a < b) {
            layout.doubt(index, "its times do not rise, so they may be how long each wave is", &[Lasts, Delay, Time]);
        } else if is_each_waves && least >= 15.0 && times[1] - times[0] < least {
            layout.doubt(index, "its times begin late, so they may be how long each wave is", &[Lasts, Time]);
        }
    }
}

fn spacings(layout: &mut Layout) {
    // Where a row repeats, the interval is that of its repeats.
    let is_interval = |column: &Mapped| column.is_taken_for(&Spacing) && column.words.name == "interval";
    if let Some(&index) = layout.find(is_interval).first().filter(|_| layout.has(&Repeats) && !layout.has(&Every)) {
        layout.set(index, Every);
    }
    let is_all_told = |column: &Mapped| {
        column.is_taken_for(&Repeats) && column.words.name != "repeats" && !column.numbers().contains(&0.0)
    };
    for index in layout.find(|column| is_all_told(column) && !layout.has(&Every)) {
        layout.doubt(
            index,
            "it may be how often the row comes in all, or how often it comes again",
            &[Factor, Repeats],
        );
    }
    // Eight `every` second is seldom a crowd that comes again each second.
    let is_bounded = [Repeats, Endless, Spacing, Rate].iter().any(|meaning| layout.has(meaning));
    let is_crowd = layout.counts().any(|counts| !counts.means(&Budget) && typical(counts.numbers()) > 3.0);
    for index in layout.find(|column| column.is_taken_for(&Every) && is_crowd && !is_bounded) {
        layout.doubt(
            index,
            "it may be the time between enemies, or that after which all come again",
            &[Spacing, Every],
        );
    }
    // What few rows have is about something else, such as how those enemies shoot.
    let rows = |depth| layout.columns.iter().filter(|own| own.depth == depth).map(|own| own.values.len()).max();
    let is_usual = |&index: &usize| Some(layout.columns[index].values.len() * 2) >= rows(layout.columns[index].depth);
    let parts = layout.find(|column| column.is_open() && column.origin == Origin::Part);
    let found = [maybe(layout, Spacing), maybe(layout, Rate), parts].concat().into_iter().find(is_usual);
    let Some(index) = found.filter(|_| !is_spaced(layout) && !layout.has(&Every)) else { return };
    let column = &layout.columns[index];
    if column.origin == Origin::Part {
        layout.doubt(index, "nothing says what these numbers are", &[Spacing, Delay, column.as_property()]);
    } else if column.may_mean(Spacing) {
        layout.doubt(index, "it may be the time between enemies", &[Spacing, Ignore]);
    } else if column.words.has("per") && !is_of_group(layout, column) && layout.is_counted() {
        layout.doubt(
            index,
            "it may pace the counted enemies, or a stream in which the counts are only weights",
            &[Rate, Ignore],
        );
    } else if column.words.has("per") {
        layout.set(index, Rate);
    } else {
        let is_rate = column.unit.is_none() && trend(layout, column).is_gt();
        let readings = if is_rate { [Rate, Spacing] } else { [Spacing, Rate] };
        layout.doubt(index, "it may be the seconds between enemies, or the enemies in a second", &readings);
    }
}

/// An end or a length. Where enemies have a pace of their own, it is that of the wave.
fn spans(layout: &mut Layout) {
    let is_paced = is_spaced(layout)
        || maybe(layout, Delay).iter().any(|&index| layout.columns[index].words.has("spawn enemy unit"));
    let is_chosen = [Until, Duration, Lasts, Repeats].iter().any(|meaning| layout.has(meaning));
    let rises = |index: usize| layout.columns[index].varies() && layout.columns[index].numbers().is_sorted();
    let ends = maybe(layout, Until).into_iter().filter(|&index| layout.has(&Time) || rises(index));
    // A limit beside the list of waves is that of the whole level.
    let lengths = maybe(layout, Duration).into_iter().filter(|&index| {
        let column = &layout.columns[index];
        !is_of_level(layout, column) || layout.has(&Time) || column.words.has("wave round night spawn")
    });
    let Some(index) = ends.chain(lengths).next().filter(|_| !is_chosen) else { return };
    let column = &layout.columns[index];
    let is_of_wave = layout.with(&Wave).all(|wave| column.depth <= wave.depth) && !varies_within_a_wave(layout, column);
    if column.may_mean(Until) && !layout.has(&Time) {
        layout.doubt(index, "it may be when the row ends and the next begins", &[Until, Ignore]);
    } else if column.is_added {
        layout.doubt(index, "it may be when the row ends, or the latest that it begins", &[Until, Ignore]);
    } else if column.may_mean(Until) {
        layout.set(index, Until);
    } else if layout.has(&Time) && layout.with(&Time).all(|time| time.depth > column.depth) {
        let readings =
            if layout.with(&Wave).any(|wave| wave.depth == column.depth) { [Lasts, Ignore] } else { [Ignore, Lasts] };
        layout.doubt(index, "it may be how long each wave is, or the whole level", &readings);
    } else if layout.has_times() || !is_of_wave {
        layout.set(index, Duration);
    } else if column.words.has("limit") && column.numbers().contains(&0.0) {
        layout.doubt(index, "it may only be how long the player has for some waves", &[Ignore, Duration, Lasts]);
    } else {
        let is_length = is_paced || !layout.is_counted() || column.words.name == "wavetimer";
        let readings = if is_length { [Lasts, Duration] } else { [Duration, Lasts] };
        layout.doubt(index, "it may be the time until the next wave, or that over which enemies come", &readings);
    }
}

/// A plain `delay` is a moment, a wait, or the time between enemies.
fn waits(layout: &mut Layout) {
    // The wait before a level's first wave is not one before each.
    for index in layout.find(|column| column.is_taken_for(&Delay) && is_of_level(layout, column)) {
        let has_pause = layout.columns.iter().any(|column| column.may_mean(Pause));
        let is_first = has_pause || layout.columns[index].words.has("first initial start") || layout.has_times();
        let readings = if is_first { [LeadIn, Delay] } else { [Delay, LeadIn] };
        layout.doubt(index, "it may be a wait before each wave, or the first only", &readings);
    }
    let mut delays = maybe(layout, Delay);
    delays.sort_by_key(|&index| !layout.columns[index].words.has("spawn enemy unit"));
    for index in delays {
        let column = &layout.columns[index];
        let (waves, is_of_spawns) = (by_wave(layout, column), column.words.has("spawn enemy unit cooldown"));
        let (all, is_own) = (waves.concat(), is_of_group(layout, column));
        let is_spread = !is_of_spawns && layout.with(&Duration).any(|span| span.depth == column.depth);
        let has_pace = is_spaced(layout) || layout.has(&Every) || is_spread;
        let has_other = layout.with(&Delay).any(|other| other.depth == column.depth);
        let is_clock = all.len() == waves.len() && all.len() > 4 && all.is_sorted_by(|a, b| a < b);

        if is_clock && !layout.has_times() && !is_of_spawns && all[all.len() - 1] >= 30.0 {
            layout.doubt(index, "it rises with every wave, so it may count from the start", &[Time, Delay, Spacing]);
        } else if has_other && !has_pace && layout.is_counted() && (is_of_spawns || is_own) {
            layout.set(index, Spacing);
        } else if has_pace && is_own {
            layout.set(index, Delay);
        } else if !is_own && (has_pace || !is_of_spawns && typical(all.iter().copied()) >= 3.0) {
            layout.doubt(index, "it may be a wait before its wave, or after it", &[Delay, Pause, Lasts]);
        } else {
            // The first enemies of a wave seldom wait, and enemies seldom come many seconds apart.
            let begins_at_once = waves.iter().filter(|wave| wave[0] == 0.0).count() * 2 > waves.len()
                || !is_own && all.first() == Some(&0.0);
            let steps = || waves.iter().flat_map(|wave| wave.windows(2));
            let runs_on = steps().filter(|two| two[0] < two[1]).count() * 5 > steps().count() * 4;
            let is_long = !is_of_spawns
                && (runs_on && all.iter().any(|&delay| delay >= 8.0)
                    || (4.0..20.0).contains(&typical(all)) && !shrinks(layout, column));
            // One enemy has no time between, and games wait before they spawn it.
            let is_single = is_own && !layout.is_counted() && layout.has(&Wave) && varies_within_a_wave(layout, column);
            let readings =
                if begins_at_once || is_long || is_single { [Delay, Spacing, Gap] } else { [Spacing, Delay, Gap] };
            layout.doubt(index, "it may be a wait before the row, or the time between its enemies", &readings);
        }
    }
}

/// A wait after something: after the group where each has its own, and else after the wave.
fn pauses(layout: &mut Layout) {
    for index in [maybe(layout, GroupPause), maybe(layout, Pause)].concat() {
        let column = &layout.columns[index];
        let is_of_wave = column.words.has("wave waves round rounds")
            || layout.with(&Wave).all(|wave| column.depth <= wave.depth) && !column.may_mean(GroupPause);
        let meaning = if is_of_wave { Pause } else { GroupPause };
        if layout.has(&meaning) || layout.has_times() && (meaning == GroupPause || !layout.has(&Wave)) {
        } else if column.words.has("after post between break rest intermission") {
            layout.set(index, meaning);
        } else if meaning == GroupPause && firsts(layout, column).iter().all(|&first| first == 0.0) {
            layout.doubt(index, "it may be a wait before its group, or after it", &[Delay, meaning]);
        } else if shrinks(layout, column) && !is_spaced(layout) && !column.words.has("wave") {
            layout.doubt(index, "it may be the time between enemies, or a wait after them", &[Spacing, meaning]);
        } else if column.words.has("interval") && is_of_wave {
            layout.doubt(index, "it may run from the start of a wave, or from its end", &[Lasts, Pause, Delay]);
        } else if column.words.name == "wavedelay" && column.depth > 0 {
            layout.doubt(index, "it may be a wait before its wave, or after it", &[Delay, Pause, Lasts]);
        } else {
            layout.doubt(index, "it may be a wait after its row, or before it", &[meaning, Delay, Lasts]);
        }
    }
}

/// In survival games a row comes again and again, a few enemies at a time, until it ends or the next begins.
fn streams(layout: &mut Layout) {
    let first = |meaning: Meaning| layout.with(&meaning).next();
    let Some(&index) = layout.find(|column| column.is_taken_for(&Spacing)).first() else { return };
    let interval = &layout.columns[index];
    let end = [Until, Duration, Lasts, Time].into_iter().find_map(first);
    let starts = first(Time).map_or_else(Vec::new, |time| firsts(layout, time));
    let lengths: Vec<_> = match end {
        Some(end) if end.means(&Time) => starts.windows(2).map(|pair| pair[1] - pair[0]).collect(),
        Some(end) if end.means(&Until) && !layout.has(&Time) => {
            firsts(layout, end).windows(2).map(|pair| pair[1] - pair[0]).collect()
        }
        Some(end) if end.means(&Until) => firsts(layout, end).iter().zip(starts).map(|(end, own)| end - own).collect(),
        _ => end.map_or_else(Vec::new, |end| firsts(layout, end)),
    };
    let is_within = end.is_some_and(|end| interval.depth <= end.depth || interval.varies());
    let counts = layout.counts().next();
    let size = counts.map_or(1.0, |counts| typical(firsts(layout, counts)));
    let is_idle = size * typical(firsts(layout, interval)) * 4.0 < typical(lengths.iter().copied());
    let is_one_arrival = counts.map_or(!layout.is_counted() && is_within, |counts| {
        counts.means(&Budget) && (is_idle || size <= 3.0)
            || is_idle && (layout.has(&Until) || size <= 3.0 && !layout.has(&Time))
            || end.is_some() && counts.words.has("per batch once") && !counts.words.has("wave")
    });
    if (is_one_arrival || is_idle && lengths.len() > 2) && !layout.has(&Every) && !layout.has(&Repeats) {
        let readings = if is_one_arrival { [Every, Spacing] } else { [Spacing, Every] };
        layout.doubt(index, "the row may arrive again at this interval until it ends", &readings);
    }
}

/// `max_delay` goes with `min_delay`.
fn longest_spacing(layout: &mut Layout) {
    let Some(least) = layout.with(&Spacing).find(|column| column.words.has("min")) else { return };
    let name = least.words.name.replacen("min", "max", 1);
    for index in layout.find(|column| column.is_open() && column.words.name == name) {
        layout.set(index, MaxSpacing);
    }
}
