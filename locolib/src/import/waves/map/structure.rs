//! Finds the columns that part rows into waves, waves into levels, and enemies among places.

use std::collections::HashMap;

use super::layout::{Layout, Mapped};
use crate::import::waves::cells::numbers::{Numbers, is_numeric};
use crate::import::waves::cells::values::side;
use crate::import::waves::headings::{Heading, Hint, numbered};
use crate::import::waves::meaning::Meaning::{Enemy, Ignore, Lane, Marker, Mission, Side, Time, Wave};
use crate::import::waves::options::WaveOptions;
use crate::import::waves::read::label::Kind;
use crate::import::waves::read::table::{Listed, Origin};
use crate::import::waves::unit::Unit;
use crate::import::words::{is_one_of, key};

pub(super) fn find(layout: &mut Layout, options: &WaveOptions) {
    by_lists(layout);
    labels(layout);
    keys(layout);
    levels(layout, options);
    blocks(layout);
    let is_plural = |column: &Mapped| column.words.name.ends_with('s') && column.always(is_numeric);
    for index in layout.find(|column| column.is_taken_for(&Lane) && is_plural(column)) {
        layout.doubt(index, "it may be how many lanes there are, or the name of one", &[Ignore, Lane]);
    }
    let is_place = |column: &Mapped| {
        let is_word = |value: &str| value.chars().all(char::is_alphabetic);
        column.may_mean(Lane)
            || column.words.name == "spawn"
            || column.words.name == "position" && column.always(is_word)
    };
    for index in layout.find(|own| own.is_left_out() && is_place(own) && !own.mostly(|own| own.starts_with('{'))) {
        let (why, readings) = match layout.columns[index].mostly(is_numeric) {
            true if !layout.has_times() && layout.columns[index].words.name == "from" => {
                ("it may be when the row begins", [Time, Wave])
            }
            _ if layout.has(&Lane) || layout.has(&Side) => continue,
            _ => ("it may be where the enemies come from", [Lane, Ignore]),
        };
        layout.doubt(index, why, &readings);
    }
    let is_turn = |column: &Mapped| column.is_open() && column.words.consists_of("turn tick", "spawn start at on");
    if let Some(&index) = layout.find(is_turn).first().filter(|_| layout.has(&Wave) && !layout.has_times()) {
        layout.doubt(index, "it may be when the row comes, with a second for each turn", &[Time, Ignore]);
    }
    // Such as `turn` or `day`.
    let is_counter = |column: &Mapped| {
        let is_first = column.index == 0 && !layout.has_times() && !layout.has(&Wave) && column.holds_counts();
        column.is_open()
            && is_first
            && column.numbers().is_sorted()
            && column.values.windows(2).any(|two| two[0] == two[1])
    };
    if let Some(&index) = layout.find(is_counter).first() {
        layout.doubt(index, "rows that share its number may be one wave", &[Wave, Time, Ignore]);
    }
}

/// Its values, more than its heading, tell a column of sides from one of lanes.
pub(super) fn places(layout: &mut Layout, options: &WaveOptions) {
    let has_side = layout.has(&Side) && !options.markers;
    let has_place = layout.has(&Side) || layout.has(&Lane);
    // A lane is a name, and these are points on a map.
    let is_drawn = |value: &str| value.starts_with('{') || value.matches(['[', '{']).count() > 1;
    for column in layout.columns.iter_mut().filter(|column| !column.is_chosen) {
        let sides = column.values.iter().filter(|value| side(value).is_ok()).count();
        let are_sides = sides > 0 && sides == column.values.len() && !options.markers;
        column.meaning = match column.meaning.take() {
            Some(Lane | Marker) if has_side || column.mostly(is_drawn) => None,
            Some(Lane) if are_sides => Some(Side),
            Some(Side) if sides * 2 < column.values.len() => Some(Lane),
            None if are_sides && !has_place && column.words.hint == Hint::Unknown => Some(Side),
            other => other,
        };
    }
}

/// Lists in lists are levels, waves and enemies, from the outside in, unless their names say otherwise.
fn by_lists(layout: &mut Layout) {
    let depth = layout.enemy_depth().unwrap_or(0);
    let lists = layout.find(|column| column.is_open() && matches!(column.origin, Origin::Position | Origin::Key));
    let of = |layout: &Layout, kinds: &[Listed]| -> Vec<usize> {
        lists
            .iter()
            .copied()
            .filter(|&index| layout.columns[index].listed().is_some_and(|own| kinds.contains(&own)))
            .collect()
    };
    if !layout.has(&Wave) {
        let is_called_wave = |&index: &usize| layout.columns[index].mostly(|name| key(name).starts_with("wave"));
        // Where each enemy has a column, a row is a whole wave.
        let is_wide = !layout.has(&Enemy);
        let is_called_level = |name: &str| {
            let name = key(name);
            is_one_of(
                name.trim_end_matches(char::is_numeric),
                "level lvl stage map mission world easy normal medium hard",
            )
        };
        let holds_lists = |&index: &usize| {
            layout.columns[index].depth < depth + usize::from(is_wide)
                && !(layout.has_times() && layout.columns[index].values.iter().any(|name| is_called_level(name)))
        };
        let outer: Vec<_> = of(layout, &[Listed::Levels, Listed::Unknown]).into_iter().filter(holds_lists).collect();
        let wave = of(layout, &[Listed::Waves]).first().copied().or(lists.iter().copied().find(is_called_wave));
        // With times, a level may list its enemies without any waves.
        let innermost = outer
            .last()
            .filter(|&&index| layout.columns[index].listed() != Some(Listed::Levels) || !layout.has_times());
        if let Some(index) = wave.or(innermost.copied()) {
            layout.set(index, Wave);
        }
    }
    let wave_depth = layout.with(&Wave).map(|column| column.depth).min().unwrap_or(depth);
    for index in of(layout, &[Listed::Levels, Listed::Unknown, Listed::Waves]) {
        let list = &layout.columns[index];
        if !list.is_open() || list.depth >= wave_depth || layout.with(&Mission).any(|column| column.depth == list.depth)
        {
            continue;
        }
        let is_its_name = |column: &Mapped| {
            let is_name =
                column.words.hint == Hint::Name || column.may_mean(Mission) && column.words.name != "difficulty";
            column.is_open() && column.list == list.list && is_name && is_unique(layout, column)
        };
        let name = layout.find(is_its_name).first().copied().filter(|_| list.origin == Origin::Position);
        layout.set(name.unwrap_or(index), Mission);
    }
    for index in lists {
        let list = &layout.columns[index];
        let is_nameless = list.origin == Origin::Position && list.listed() == Some(Listed::Unknown);
        if list.is_open() && is_nameless && list.varies() && (wave_depth + 1..depth).contains(&list.depth) {
            layout.doubt(index, "a wave holds several lists, and nothing says what they are", &[Ignore, Lane, Wave]);
        }
        layout.columns[index].meaning.get_or_insert(Ignore);
    }
}

/// Whether each item of a list has a value of its own in `column`.
fn is_unique(layout: &Layout, column: &Mapped) -> bool {
    let mut seen = std::collections::HashSet::new();
    let mut names =
        layout.table.lines().filter(|line| line.fresh <= column.depth).map(|line| line.cells.get(column.index));
    names.all(|name| !name.is_empty() && seen.insert(name))
}

/// `level` may be the enemy's own, or the wave. It parts missions if waves or times begin again with it.
fn levels(layout: &mut Layout, options: &WaveOptions) {
    for index in layout.find(|column| column.may_mean(Mission) && column.varies()) {
        let column = &layout.columns[index];
        let first = |meaning| layout.with(&meaning).next().map(|column| column.index);
        let enemies =
            layout.columns.iter().find(|column| column.meaning.as_ref().is_some_and(|own| own.is_of_enemies()));
        let is_leading =
            enemies.is_some_and(|enemies| column.index < enemies.index) && column.words.name != "difficulty";
        let is_asked_for = [&options.level, &options.mission]
            .into_iter()
            .flatten()
            .any(|name| column.values.iter().any(|own| key(own) == key(name)));
        // Where each item of a list has a time, its place in the list is no wave's number.
        let is_place = |wave: &Mapped| wave.origin == Origin::Position && wave.depth == column.depth;
        let are_places = layout.has(&Time) && layout.with(&Wave).all(is_place);
        match (first(Wave).filter(|_| !are_places), first(Time)) {
            (Some(wave), _) if column.index < wave && (is_leading || is_asked_for) && !layout.has(&Mission) => {
                layout.set(index, Mission);
            }
            (Some(wave), _)
                if (is_leading || !layout.has(&Mission) && is_in_blocks(layout, column.index))
                    && share_a_wave(layout, column.index, wave) =>
            {
                match is_in_blocks(layout, column.index) {
                    true => layout.set(index, Mission),
                    false => layout.doubt(index, "it may part the table into levels", &[Ignore, Mission]),
                }
            }
            _ if column.always(|own| Kind::of(own) == Kind::Difficulties) && repeats_under(layout, column.index) => {
                layout.doubt(index, "it may part the table into levels", &[Mission, Ignore]);
            }
            (None, Some(time)) if is_in_blocks(layout, column.index) && goes_back(layout, column.index, time) => {
                layout.set(index, Mission);
            }
            (None, Some(_)) if is_asked_for => layout.set(index, Mission),
            (None, None) if is_leading && !layout.has_times() => layout.set(index, Wave),
            _ => {}
        }
    }
    // Whatever it is called, a column parts the table if the clock goes back each time that it changes. Within a level
    // it parts the waves, whose numbers begin again with the next.
    let (has_levels, has_waves) = (layout.has(&Mission), layout.has(&Wave));
    let clock = layout.with(&Time).chain(layout.with(&Wave)).find(|own| own.varies());
    let Some(clock) = clock.filter(|_| !(has_waves && (has_levels || layout.has(&Time)))) else { return };
    let parts = |column: &Mapped| {
        let is_outer = column.is_open() && column.depth <= clock.depth && column.index < clock.index;
        let is_label = if has_levels { column.holds_counts() } else { is_in_blocks(layout, column.index) };
        is_outer && is_label && goes_back(layout, column.index, clock.index)
    };
    if let Some(&index) = layout.find(parts).first() {
        let readings = &[Mission, Wave, Ignore][usize::from(has_levels)..];
        layout.doubt(index, "the table begins again with each of its values", readings);
    }
}

/// Beside a wave's number that begins again with each level, its id is only the key of its row.
fn keys(layout: &mut Layout) {
    let waves = layout.find(|column| column.is_taken_for(&Wave) && column.origin == Origin::Field);
    let [id, number] = waves[..] else { return };
    let in_blocks = |index: usize| is_in_blocks(layout, layout.columns[index].index);
    if layout.columns[id].words.has("id") && in_blocks(id) && !in_blocks(number) {
        layout.set(id, Ignore);
    }
}

/// `Wave 1` is a label even with no heading above it. `10+` may be one, or stand for many waves.
fn labels(layout: &mut Layout) {
    let is_label = |value: &str| numbered(value).is_some_and(|own| own.0 == Wave);
    let unheaded = layout.find(|column| column.is_open() && column.heading.is_empty() && column.always(is_label));
    if let Some(&index) = unheaded.first().filter(|_| !layout.has(&Wave)) {
        layout.set(index, Wave);
    }
    let is_open_range = |label: &str| {
        let is_number = |text: &str| text.trim().parse::<u32>().is_ok();
        label.strip_suffix('+').is_some_and(is_number) || Heading::new(label).has("every all odd even")
    };
    let has_ranges = |column: &Mapped| {
        column.is_taken_for(&Wave) && (column.has_ranges() || column.values.iter().any(|label| is_open_range(label)))
    };
    for index in layout.find(has_ranges) {
        layout.doubt(index, "its labels may be ranges, of which each is read as one wave", &[Wave]);
    }
}

/// Blocks that each begin again may be levels, or waves. If each has its own lane or enemy, they run side by side.
fn blocks(layout: &mut Layout) {
    let Some(&index) =
        layout.find(|column| column.is_added && column.is_open() && column.words.hint == Hint::Aside).first()
    else {
        return;
    };
    let block = layout.columns[index].index;
    let is_own_to_blocks = |column: &Mapped| {
        let lines = layout.table.lines().map(|line| [block, column.index].map(|own| line.cells.get(own)));
        let lines = lines.filter(|cells| !cells.contains(&""));
        matches!(column.meaning, Some(Lane | Side | Marker | Enemy))
            && lines.clone().zip(lines.skip(1)).all(|(above, own)| (above[0] == own[0]) == (above[1] == own[1]))
    };
    if !layout.has(&Mission) && !layout.columns.iter().any(is_own_to_blocks) {
        let readings: &[_] = if layout.has(&Wave) { &[Mission, Ignore] } else { &[Wave, Mission, Ignore] };
        layout.doubt(index, "the table begins again after each of its breaks", readings);
    }
}

/// Whether the rows of each value stand together.
fn is_in_blocks(layout: &Layout, column: usize) -> bool {
    let mut values: Vec<_> =
        layout.table.lines().map(|line| line.cells.get(column)).filter(|value| !value.is_empty()).collect();
    values.dedup();
    values.iter().collect::<std::collections::HashSet<_>>().len() == values.len()
}

/// Whether two rows in a row have one wave or time, and differ in `column`.
fn repeats_under(layout: &Layout, column: usize) -> bool {
    let clock = layout.with(&Wave).chain(layout.with(&Time)).next();
    let lines = clock
        .into_iter()
        .flat_map(|clock| layout.table.lines().map(|line| [clock.index, column].map(|own| line.cells.get(own))));
    lines
        .clone()
        .zip(lines.skip(1))
        .any(|(above, own)| (own[0].is_empty() || above[0] == own[0]) && !own[1].is_empty() && above[1] != own[1])
}

/// Whether a wave's label comes again, after other waves, under another level.
fn share_a_wave(layout: &Layout, level: usize, wave: usize) -> bool {
    let (mut levels, mut before) = (HashMap::new(), "");
    layout.table.lines().any(|line| {
        let (level, wave) = (line.cells.get(level), line.cells.get(wave));
        let is_new = std::mem::replace(&mut before, wave) != wave && !wave.is_empty();
        *levels.entry(wave).or_insert(level) != level && is_new
    })
}

/// Whether `clock` goes back, or stands still, at most of the rows where `part` changes, and mostly not elsewhere.
fn goes_back(layout: &Layout, part: usize, clock: usize) -> bool {
    let timed = layout.table.lines().filter_map(|line| {
        Some((line.cells.get(part), Numbers::default().seconds(line.cells.get(clock), Unit::Seconds).ok()?))
    });
    let steps = timed.clone().zip(timed.skip(1));
    let changes = steps.clone().filter(|(above, own)| !own.0.is_empty() && own.0 != above.0);
    let back = changes.clone().filter(|(above, own)| own.1 <= above.1).count();
    back * 2 > changes.clone().count() && changes.count() * 3 <= steps.count() * 2
}
