//! Finds the columns that each count one kind of enemy.

use super::layout::{Layout, Mapped};
use crate::import::waves::cells::numbers::is_numeric;
use crate::import::waves::cells::values::is_nothing;
use crate::import::waves::enemies::Enemies;
use crate::import::waves::headings::Hint;
use crate::import::waves::meaning::Meaning::{self, *};
use crate::import::waves::options::{Choice, WaveOptions};
use crate::import::waves::read::table::{Listed, Origin, SAMPLE};
use crate::import::waves::refusal::Doubt;
use crate::import::words::{is_one_of, key};

/// What shows that a heading such as `numKillsToClear` counts something else.
const NO_ENEMIES: &str = "kills killed clear required needed quota goal win next to for until lanes paths spawners \
    players towers pickups powerups items chests";

/// A column under the name of one of the project's enemies counts it.
pub(super) fn known_enemies(layout: &mut Layout, enemies: &Enemies) {
    let is_long = layout.with(&Enemy).any(|column| !column.holds_counts());
    for column in layout.columns.iter_mut().filter(|column| !column.is_chosen && column.origin == Origin::Field) {
        let enemy = enemies.find(column.field()).or_else(|| enemies.find(&column.words.counted()?));
        let is_plain = matches!(column.words.hint, Hint::Unknown | Hint::Maybe(Count));
        // An enemy may be called `speed` or `zombie`, which are also headings.
        let may_be = !is_long && column.holds_counts() && (column.meaning.is_none() || column.means(&Enemy));
        if let Some(enemy) = enemy.filter(|_| is_plain && column.meaning.is_none() || may_be) {
            column.meaning = Some(CountOf(enemies.name(enemy).into()));
        }
    }
}

/// With no column of names, each enemy has a column. To skip one would lose enemies, and to take a stat would add one.
pub(super) fn new_enemies(layout: &mut Layout, enemies: &Enemies, options: &WaveOptions) {
    // What stands beside the list of waves is about all of them.
    let (deepest, is_json) = (layout.columns.iter().map(|column| column.depth).max(), layout.table.source.is_json);
    let is_setting = |column: &Mapped| is_json && column.depth == 0 && deepest > Some(0);
    let is_named = |column: &Mapped| {
        let is_count =
            column.may_mean(Count) && column.words.counted().is_some() && !column.words.has("total max min wave per");
        let is_kind = column.is_open() && matches!(column.words.hint, Hint::Sure(Enemy) | Hint::Ours(Boss));
        !is_setting(column)
            && !key(column.field()).is_empty()
            && (column.is_unknown_count() || (is_count || is_kind) && column.holds_counts())
    };
    // A column of rewards or ratings is seldom blank or 0; one of enemies nearly always is somewhere.
    let lines: Vec<_> = layout
        .table
        .lines()
        .filter(|line| line.cells.filled().filter(|(_, text)| is_numeric(text)).count() > 1)
        .take(SAMPLE)
        .collect();
    let are_enemies = layout.table.source.is_headed_by_enemies;
    let is_sparse = |column: &Mapped| {
        are_enemies && !column.words.has("gold")
            || lines.iter().map(|line| line.cells.get(column.index)).any(|text| is_nothing(text) || text == "0")
    };
    let (known, candidates) = (layout.find(|column| column.is_wide()), layout.find(is_named));
    let likely = layout.find(|column| column.is_wide() || is_named(column) && is_sparse(column));
    let totals = layout.find(|column| {
        column.is_taken_for(&Count)
            || column.may_mean(Count)
                && !is_named(column)
                && !is_setting(column)
                && column.index > 0
                && !column.words.has("number no nr")
    });
    let is_one_kind = match likely[..] {
        [] => totals.iter().any(|&index| !layout.columns[index].words.has("total")),
        [only] => layout.columns[only].means(&CountOf("enemy".into())),
        _ => false,
    };
    let is_only_kind = matches!(candidates[..], [only] if layout.columns[only].words.hint != Hint::Unknown);
    // An enemy is seldom called by a phrase, and a wave is seldom empty.
    let is_unlike = |column: &Mapped| {
        let is_alone = known.len() + candidates.len() == 1;
        !are_enemies
            && column.words.counted().is_none()
            && if is_sparse(column) { is_alone } else { column.words.is_phrase() }
    };

    for index in layout
        .find(|column| is_named(column) || column.is_open() && column.words.hint == Hint::Stat && column.holds_counts())
    {
        let column = &layout.columns[index];
        let name = column.words.counted().unwrap_or_else(|| column.field().trim_matches('_').into());
        let (count, other) = (CountOf(name.clone()), column.as_property());
        let is_trailing = likely.last().is_some_and(|&last| index > last) && column.words.counted().is_none();
        if column.words.hint == Hint::Stat {
            if is_sparse(column) && is_one_of(&column.words.name, "speed armor armour shield range fire bullet gold") {
                layout.doubt(index, "it may count an enemy, or hold a stat", &[count, other]);
            }
        } else if is_one_kind || is_trailing && !options.add_enemies && enemies.nearly(&name).is_none() {
        } else if options.add_enemies && (is_trailing || is_unlike(column) || column.words.has(NO_ENEMIES)) {
            layout.doubt(index, "it may hold a stat rather than count an enemy", &[other, count]);
        } else if options.add_enemies && likely.is_empty() && !is_only_kind {
            layout.doubt(
                index,
                "no column is ever 0, so it may hold a stat rather than count an enemy",
                &[count, other],
            );
        } else if options.add_enemies {
            layout.set(index, count);
        } else if let Some(Doubt { mut fault, mut answers }) = enemies.unknown(&name).0.pop() {
            fault.remedy += " (if the column counts no enemy, map it to `ignore`)";
            answers.push(Choice::Meaning(layout.name_of(index), Ignore));
            layout.raise(index, fault, answers);
            layout.set(index, count);
        }
    }
    let has_wide = layout.columns.iter().any(|column| column.is_wide());
    let beyond = totals
        .iter()
        .copied()
        .find(|&total| has_wide && layout.columns[total].means(&Count) && !is_their_sum(layout, total));
    for &total in &totals {
        layout.columns[total].meaning = (has_wide && is_their_sum(layout, total)).then_some(Ignore);
    }
    if let Some(total) = beyond {
        layout.doubt(
            total,
            "it is not the sum of the other counts, so it may count a plain enemy",
            &[CountOf("enemy".into()), Ignore],
        );
    }
    if let Some(&total) = totals.first().filter(|_| !has_wide) {
        let words = &layout.columns[total].words;
        let one_kind: Meaning =
            CountOf(words.counted().filter(|_| !words.has("per max min")).unwrap_or("enemy".into()));
        layout.doubt(total, "it counts enemies, and no column says which", &[one_kind]);
    }
    // With no headings, each place in a row may count one kind.
    let places = layout.find(|column| column.is_open() && column.heading.is_empty() && column.holds_counts());
    let values = || places.iter().flat_map(|&index| &layout.columns[index].values);
    if places.len() == layout.columns.len() && values().filter(|value| *value == "0").count() * 3 > values().count() {
        for index in places {
            layout.doubt(index, "it may count one kind of enemy", &[CountOf((index + 1).to_string()), Ignore]);
        }
    }
    let is_in_wave = |column: &Mapped| column.listed() == Some(Listed::Enemies) || column.depth > layout.table.top();
    let items = layout.find(|column| column.origin == Origin::Position && is_in_wave(column));
    if let Some(&items) = items.last().filter(|&&items| layout.columns[items].is_open() && !layout.is_counted()) {
        layout.doubt(items, "each item may be one enemy, and no column says which", &[CountOf("enemy".into())]);
    }
}

fn is_their_sum(layout: &Layout, total: usize) -> bool {
    let parts = layout.find(|column| column.is_wide());
    layout.table.lines().all(|line| {
        let count = |index: usize| line.cells.get(layout.columns[index].index).parse::<u32>().ok().map(u64::from);
        count(total).is_none_or(|total| total == parts.iter().filter_map(|&part| count(part)).sum::<u64>())
    })
}
