//! Finds what the other columns of times mean, and what they are in.

use super::layout::{Layout, Mapped};
use crate::import::Fault;
use crate::import::waves::cells::nested::is_nested;
use crate::import::waves::cells::numbers::{Numbers, is_numeric};
use crate::import::waves::meaning::Meaning::*;
use crate::import::waves::options::Choice;
use crate::import::waves::unit::Unit;
use crate::import::words::key;

pub(super) fn find(layout: &mut Layout) {
    if layout.is_export {
        return;
    }
    let is_time = |column: &Mapped| !column.chosen[0] && column.meaning.as_ref().is_some_and(|own| own.is_seconds());
    for index in layout.find(|column| is_time(column) && column.mostly(is_nested)) {
        layout.doubt(
            index,
            "it holds lists, and a wave takes one time",
            &[Property(layout.columns[index].field().into())],
        );
    }
    minutes_and_seconds(layout);
    spacings(layout);
    waits(layout);
    spans(layout);
    let is_odds = |value: &str| Numbers::default().share(value).is_ok_and(|odds| (0.0..=1.0).contains(&odds));
    for index in layout.find(|column| column.may_mean(Chance) && column.always(is_odds)) {
        layout.set(index, Chance);
    }
    units(layout);
}

fn timed(layout: &Layout, test: impl Fn(&Mapped) -> bool) -> Vec<usize> {
    layout.find(|column| test(column) && column.mostly(is_numeric))
}

/// `Min` and `Sec` are parts of one time.
fn minutes_and_seconds(layout: &mut Layout) {
    let parts =
        layout.find(|column| column.means(&Time) && Unit::named(&key(column.field())).is_some() && !column.chosen[0]);
    let is_part = |&index: &usize| layout.columns[index].numbers().iter().all(|&amount| amount < 60.0);
    if parts.len() > 1 && parts[1..].iter().all(is_part) {
        parts[1..].iter().for_each(|&index| layout.set(index, Delay));
    }
}

fn spacings(layout: &mut Layout) {
    // Where a row repeats, the interval is that of its repeats.
    if layout.has(&Repeats) && !layout.has(&Every) {
        for index in
            layout.find(|column| column.means(&Spacing) && column.words.name == "interval" && !column.chosen[0])
        {
            layout.set(index, Every);
        }
    }
    let is_spaced = |layout: &Layout| layout.has(&Spacing) || layout.has(&Rate);
    for index in timed(layout, |column| column.may_mean(Spacing) || column.may_mean(Rate)) {
        let (column, numbers) = (&layout.columns[index], layout.columns[index].numbers());
        if is_spaced(layout) {
            break;
        } else if column.may_mean(Spacing) {
            layout.doubt(index, "it may be the time between enemies", &[Spacing, Ignore]);
        } else if column.words.has("per") {
            layout.set(index, Rate);
        } else {
            // Later waves come faster.
            let rises = numbers.first() < numbers.last() && numbers.iter().all(|&rate| rate < 30.0);
            let readings = if rises { [Rate, Spacing] } else { [Spacing, Rate] };
            layout.doubt(index, "it may be the seconds between enemies, or the enemies in a second", &readings);
        }
    }
    for index in layout.find(|column| (column.means(&Time) || column.means(&Gap)) && !column.chosen[0]) {
        let (column, numbers) = (&layout.columns[index], layout.columns[index].numbers());
        let is_short =
            numbers.iter().all(|&time| time > 0.0 && time <= 3.0) && numbers.iter().any(|time| time.fract() != 0.0);
        let is_in_seconds = column.unit.is_none_or(|unit| unit == Unit::Seconds);
        if !is_spaced(layout)
            && is_short
            && is_in_seconds
            && numbers.len() > 2
            && (column.means(&Gap) || !numbers.is_sorted())
        {
            let own = if column.means(&Gap) { Gap } else { Time };
            layout.doubt(index, "its times are so short that they may be those between enemies", &[Spacing, own]);
        }
    }
}

fn waits(layout: &mut Layout) {
    let depth = layout.enemy_depth().unwrap_or(0);
    let has_counts = layout.columns.iter().any(|column| matches!(column.meaning, Some(Count | CountOf(_) | Budget)));
    // The wait before a level's first wave is not one before each.
    let outermost = layout.with(&Wave).map(|column| column.depth).min().filter(|_| !layout.has_times());
    for index in layout.find(|column| column.means(&Delay) && !column.chosen[0] && Some(column.depth) < outermost) {
        if layout.columns[index].words.has("first initial start") {
            layout.columns[index].meaning = None;
        }
    }
    let mut delays = timed(layout, |column| column.may_mean(Delay));
    // Of `delay` and `spawn_delay`, the second is the likelier spacing.
    delays.sort_by_key(|&index| !layout.columns[index].words.has("spawn enemy unit"));
    for index in delays {
        let (column, numbers) = (&layout.columns[index], layout.columns[index].numbers());
        let is_spaced = layout.has(&Spacing) || layout.has(&Rate);
        let is_of_spawns = column.words.has("spawn enemy unit cooldown");
        let has_other = layout.with(&Delay).any(|other| other.depth == column.depth);
        if has_other && !is_spaced && has_counts && (is_of_spawns || column.depth == depth) {
            layout.set(index, Spacing);
        } else if is_spaced && column.depth == depth {
            layout.set(index, Delay);
        } else if column.depth < depth
            && (is_spaced || !is_of_spawns && numbers.iter().any(|&delay| (3.0..100.0).contains(&delay)))
        {
            // People write things in the order that they happen.
            let follows = layout.with(&Enemy).any(|names| names.list.is_some_and(|(list, _)| list < column.index));
            let readings = if follows && layout.has(&Delay) { [Pause, Delay] } else { [Delay, Pause] };
            layout.doubt(index, "it may be a wait before its wave, or after it", &readings);
        } else {
            // The first enemies of a wave seldom wait, and enemies seldom come many seconds apart.
            let is_long = numbers.iter().any(|&delay| (4.0..15.0).contains(&delay));
            let is_wait = !is_of_spawns && (numbers.first() == Some(&0.0) || is_long);
            let readings = if is_wait { [Delay, Spacing, Gap] } else { [Spacing, Delay, Gap] };
            layout.doubt(index, "it may be a wait before the row, or the time between its enemies", &readings);
        }
    }
    if !layout.has_times() || layout.has(&Wave) {
        for index in timed(layout, |column| column.may_mean(Pause)) {
            let column = &layout.columns[index];
            if layout.has(&Pause) {
                break;
            } else if column.words.has("after post between break rest intermission") {
                layout.set(index, Pause);
            } else {
                let readings = if column.words.name == "wavedelay" && column.depth > 0 {
                    [Delay, Pause, Gap]
                } else {
                    [Pause, Delay, Gap]
                };
                layout.doubt(
                    index,
                    "it may be a wait after the wave is cleared, before it, or since the one before began",
                    &readings,
                );
            }
        }
    }
}

/// With an end, a row arrives again and again until then.
fn spans(layout: &mut Layout) {
    let ends = timed(layout, |column| column.may_mean(Until) && layout.has(&Time) || column.may_mean(Duration));
    let Some(&end) = ends.first().filter(|_| !layout.has(&Repeats)) else { return };
    let meaning = if layout.columns[end].may_mean(Until) { Until } else { Duration };
    let is_counted = layout.columns.iter().any(|column| matches!(column.meaning, Some(Count | CountOf(_) | Budget)));
    match layout.find(|column| column.means(&Spacing) && !column.chosen[0]).first() {
        _ if layout.has(&Every) => {}
        Some(&interval)
            if !is_counted
                || meaning == Until
                || layout.with(&Count).any(|count| count.words.has("per") && !count.words.has("wave")) =>
        {
            layout.doubt(interval, "the row may arrive again at this interval until it ends", &[Every, Spacing]);
        }
        _ => return,
    }
    layout.set(end, meaning);
}

/// Enemies do not come 500 seconds apart.
fn units(layout: &mut Layout) {
    let times = layout.find(|column| column.meaning.as_ref().is_some_and(|meaning| meaning.is_seconds()));
    let guess = |column: &Mapped| {
        let numbers: Vec<_> = column.numbers().into_iter().filter(|&number| number > 0.0).collect();
        let (least, most) =
            numbers.iter().fold((f64::MAX, 0.0f64), |(least, most), &own| (least.min(own), most.max(own)));
        let is_round = |step: f64| numbers.iter().all(|number| number % step == 0.0);
        match column.meaning.as_ref()? {
            _ if numbers.is_empty() || !is_round(1.0) => None,
            Spacing if most >= 250.0 && least >= 50.0 => Some(Unit::Milliseconds),
            Spacing if most >= 20.0 && least >= 5.0 => Some(Unit::USUAL_FRAMES),
            Delay | Pause | Every if least >= 200.0 && is_round(50.0) => Some(Unit::Milliseconds),
            Time | Gap if most >= 5000.0 && least >= 200.0 && is_round(50.0) => Some(Unit::Milliseconds),
            _ => None,
        }
    };
    let is_fine = |unit: &Unit| matches!(unit, Unit::Milliseconds | Unit::Frames(_));
    let columns = || times.iter().map(|&index| &layout.columns[index]);
    let of_table = columns().find_map(|column| {
        if column.unit.is_none() { guess(column) } else { column.unit.filter(|unit| column.chosen[1] && is_fine(unit)) }
    });
    for index in times.clone() {
        let column = &layout.columns[index];
        let is_large = column.numbers().iter().any(|&number| {
            number
                >= if of_table == Some(Unit::Milliseconds) { 100.0 } else { 30.0 }
                    * if column.means(&Time) { 20.0 } else { 1.0 }
        });
        let (unit, why) = match column.unit {
            Some(unit @ Unit::Frames(_)) if !column.chosen[1] => {
                (unit, "it is in frames or turns, whose length is not known")
            }
            None if let Some(unit) = guess(column).or(of_table.filter(|_| is_large)) => {
                (unit, "its times may not be seconds")
            }
            _ => continue,
        };
        let fault = Fault::new(why, "give its unit: `ms`, `s`, or frames such as `60fps`");
        layout.raise(index, fault, Choice::Unit(layout.name_of(index), unit));
        layout.columns[index].unit = Some(unit);
    }
}
