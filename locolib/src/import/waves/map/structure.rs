//! Finds the columns that part rows into waves, and waves into levels.

use std::collections::HashMap;

use super::layout::{Layout, Mapped};
use crate::import::waves::cells::numbers::{Numbers, is_numeric};
use crate::import::waves::headings::Hint;
use crate::import::waves::meaning::Meaning::{Enemy, Ignore, Mission, Time, Wave};
use crate::import::waves::options::WaveOptions;
use crate::import::waves::read::table::{Listed, Origin};
use crate::import::waves::unit::Unit;
use crate::import::words::{is_one_of, key};

pub(super) fn find(layout: &mut Layout, options: &WaveOptions) {
    if !layout.is_export {
        by_lists(layout);
        levels(layout, options);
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
                && !(layout.has_times() && layout.columns[index].mostly(is_called_level))
        };
        let outer: Vec<_> = of(layout, &[Listed::Levels, Listed::Unknown]).into_iter().filter(holds_lists).collect();
        // In a map of lists of lists, a number is a wave, and a name a level.
        let by_number = outer.first().filter(|&&index| {
            let column = &layout.columns[index];
            column.origin == Origin::Key
                && column.listed() == Some(Listed::Unknown)
                && column.always(is_numeric)
                && !is_wide
        });
        let wave = of(layout, &[Listed::Waves]).first().copied().or(lists.iter().copied().find(is_called_wave));
        // With times, a level may list its enemies without any waves.
        let innermost = outer
            .last()
            .filter(|&&index| layout.columns[index].listed() != Some(Listed::Levels) || !layout.has_times());
        if let Some(index) = wave.or(by_number.or(innermost).copied()) {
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
        match (first(Wave), first(Time)) {
            (Some(wave), _) if column.index < wave && (is_leading || is_asked_for) && !layout.has(&Mission) => {
                layout.set(index, Mission);
            }
            (Some(wave), _)
                if (is_leading || is_in_blocks(layout, column.index)) && share_a_wave(layout, column.index, wave) =>
            {
                match is_in_blocks(layout, column.index) {
                    true => layout.set(index, Mission),
                    false => layout.doubt(index, "it may part the table into levels", &[Ignore, Mission]),
                }
            }
            (None, Some(time)) if is_in_blocks(layout, column.index) && times_restart(layout, column.index, time) => {
                layout.set(index, Mission);
            }
            (None, Some(_)) if is_asked_for => layout.set(index, Mission),
            (None, None) if is_leading && !layout.has_times() => layout.set(index, Wave),
            _ => {}
        }
    }
}

/// Whether the rows of each value stand together.
fn is_in_blocks(layout: &Layout, column: usize) -> bool {
    let mut values: Vec<_> =
        layout.table.lines().map(|line| line.cells.get(column)).filter(|value| !value.is_empty()).collect();
    values.dedup();
    values.iter().collect::<std::collections::HashSet<_>>().len() == values.len()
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

fn times_restart(layout: &Layout, level: usize, time: usize) -> bool {
    let timed = layout.table.lines().filter_map(|line| {
        Some((line.cells.get(level), Numbers::default().seconds(line.cells.get(time), Unit::Seconds).ok()?))
    });
    let mut changes = timed.clone().zip(timed.skip(1)).filter(|(above, own)| !own.0.is_empty() && own.0 != above.0);
    changes.any(|(above, own)| own.1 <= above.1)
}
