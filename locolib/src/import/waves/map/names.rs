//! Finds the columns that name enemies.

use std::collections::HashSet;

use super::layout::{Layout, Mapped};
use crate::import::waves::cells::nested::is_nested;
use crate::import::waves::cells::numbers::is_numeric;
use crate::import::waves::cells::values::{counted, flag, items, lists_counts, parts};
use crate::import::waves::enemies::Enemies;
use crate::import::waves::headings::Hint;
use crate::import::waves::meaning::Meaning::*;
use crate::import::waves::read::table::{Column, Listed, Origin};
use crate::import::words::{is_one_of, key};

/// Outside the list of waves, `units` may be those of its times, and `enemy` a default.
pub(super) fn beside_the_waves(layout: &mut Layout) {
    let top = layout.table.top();
    let is_inner = |column: &Mapped| column.depth >= top && (column.means(&Enemy) || column.words.hint == Hint::Type);
    if layout.columns.iter().any(is_inner) {
        for index in layout.find(|column| column.depth < top && column.is_taken_for(&Enemy)) {
            layout.doubt(index, "it stands beside waves that name their own enemies", &[Ignore, Enemy]);
        }
    }
}

/// With no headings, words may be enemies. Those that each have a count all are.
fn unheaded(layout: &mut Layout) {
    let has_letters = |value: &str| value.contains(char::is_alphabetic);
    let words = layout.find(|column| column.is_open() && column.mostly(has_letters));
    let are_counted = words.iter().all(|&index| layout.columns[index].has_own_counts());
    if layout.table.headings.is_none() && layout.columns.len() > 1 && (are_counted || words.len() == 1) {
        words.into_iter().for_each(|index| layout.doubt(index, "it may name the enemies", &[Enemy, Ignore]));
    }
}

/// No heading says `enemy`, but a column may still hold names.
pub(super) fn names(layout: &mut Layout, enemies: &Enemies) {
    if let Some(&index) = layout.find(|column| column.origin == Origin::Heading && !column.is_chosen).first() {
        return layout.doubt(index, "the headings of several columns may name the enemies", &[Enemy, Ignore]);
    }
    let deepest = layout.columns.iter().map(|column| column.depth).max().unwrap_or(0);
    let is_text = |column: &Mapped| !column.mostly(|value| is_numeric(value) || flag(value).is_ok() && value.len() > 1);
    let in_enemies = |column: &Mapped| column.listed() == Some(Listed::Enemies);
    let has_counts = layout.has(&Count)
        || layout.columns.iter().any(|column| column.may_mean(Count) && column.words.counted().is_none());
    let has_numbers = layout.columns.iter().filter(|column| column.is_unknown_count()).count() > 1;
    let is_known = |value: &str| {
        let name = |item: &String| counted(item).ok().flatten().map_or(item.clone(), |(name, _)| name);
        items(value).iter().any(|item| enemies.find(&name(item)).is_some())
    };
    let open = |test: &dyn Fn(&Mapped) -> bool| layout.find(|column| column.is_open() && test(column));
    let field = |column: &Mapped, hint| column.words.hint == hint && (column.depth == deepest || in_enemies(column));

    let known = open(&|column| {
        column.words.hint != Hint::Aside
            && column.origin != Origin::Position
            && is_text(column)
            && column.mostly(is_known)
    });
    let types = open(&|column| field(column, Hint::Type) && (has_counts || !has_numbers || in_enemies(column)));
    let names_waves = |column: &Mapped| {
        column.mostly(|name| is_one_of(key(name).split(char::is_numeric).next().unwrap_or(""), "w wave round"))
    };
    let ids = open(&|column| {
        field(column, Hint::Name) && !names_waves(column) && (in_enemies(column) || has_counts && is_text(column))
            || column.origin == Origin::Part && column.field() == "1" && in_enemies(column)
    });
    let values = open(&|column| column.origin == Origin::Item && column.depth == deepest);
    let keys = open(&|column| {
        let is_wave = |name: &str| key(name).starts_with("wave");
        let is_counted = (has_counts || !values.is_empty()) && !layout.columns.iter().any(in_enemies);
        column.origin == Origin::Key
            && column.depth == deepest
            && (in_enemies(column) || is_counted && is_text(column) && !column.mostly(is_wave))
    });
    let is_same = |&index: &usize| !layout.columns[index].varies();
    let says_little = |index: &usize| {
        is_same(index) || layout.columns[*index].mostly(|own| is_one_of(&key(own), "enemy monster spawn"))
    };
    let rival = ids.iter().find(|&id| types.iter().all(says_little) && is_text(&layout.columns[*id]) && !is_same(id));

    let found = if !known.is_empty() {
        known
    } else if let (false, Some(&rival)) = (types.is_empty(), rival) {
        return layout.doubt(rival, "it may name the enemies, or the column of types may", &[Enemy, Ignore]);
    } else if !types.is_empty() {
        types
    } else if !keys.is_empty() {
        keys
    } else if let Some(&numbers) = values
        .iter()
        .chain(&ids)
        .find(|&&index| !is_text(&layout.columns[index]))
        .filter(|_| values.iter().chain(&ids).all(|&index| !is_text(&layout.columns[index])))
    {
        let column = &layout.columns[numbers];
        let has_many_zeros = column.values.iter().filter(|value| *value == "0").count() * 4 > column.values.len();
        let places = open(&|other| {
            let lengths = other.values.chunk_by(|_, next| next != "1").map(<[_]>::len).rev().skip(1);
            other.origin == Origin::Position && other.list == column.list && lengths.clone().min() == lengths.max()
        });
        if let Some(&places) = places.first().filter(|_| has_many_zeros && column.origin == Origin::Item) {
            return layout.doubt(places, "each place in the list may count one kind of enemy", &[Enemy, Ignore]);
        }
        let mut readings = [Enemy, CountOf("enemy".into())];
        readings.rotate_left(usize::from(column.listed() == Some(Listed::Waves)));
        return layout.doubt(numbers, "its numbers may be ids of enemies, or counts", &readings);
    } else if let Some(&id) = ids.first().filter(|&&id| {
        values.is_empty() && layout.columns[id].listed() != Some(Listed::Enemies) && layout.columns[id].depth < 2
    }) {
        return layout.doubt(id, "it may name the enemies, or only the rows", &[Enemy, Ignore]);
    } else if values.is_empty() && ids.is_empty() {
        unheaded(layout);
        return kinds(layout);
    } else {
        values.into_iter().chain(ids).filter(|&index| is_text(&layout.columns[index])).collect()
    };
    // One for each list, and all of `Type 1` and `Type 2`.
    let mut lists = Vec::new();
    for index in found {
        let column = &layout.columns[index];
        if !lists.contains(&(column.list, column.origin)) || column.words.name.contains(char::is_numeric) {
            lists.push((column.list, column.origin));
            layout.set(index, Enemy);
        }
    }
}

/// Once one list has its names, those beside it are looked at: a `boss` beside the `groups`, or `weights` beside `types`.
pub(super) fn in_other_lists(layout: &mut Layout) {
    for hint in [Hint::Type, Hint::Name, Hint::Unknown] {
        let names_them = |column: &Mapped| {
            let is_own = hint != Hint::Unknown || matches!(column.origin, Origin::Key | Origin::Item);
            column.is_open()
                && column.words.hint == hint
                && is_own
                && !column.mostly(|own| is_numeric(own) || is_nested(own))
        };
        for index in layout.find(|column| column.listed() == Some(Listed::Enemies) && names_them(column)) {
            let Column { list, depth, .. } = *layout.columns[index];
            if layout.with(&Enemy).all(|names| names.list != list && names.depth <= depth) {
                layout.set(index, Enemy);
            }
        }
    }
}

/// Lists of words may tell the kinds of enemy. So may a word in a list of enemies, and a column beside their count if a
/// few values come again and again.
fn kinds(layout: &mut Layout) {
    let is_count =
        |column: &&Mapped| column.means(&Count) || column.may_mean(Count) && column.words.counted().is_none();
    let counts = layout.columns.iter().rfind(is_count);
    let is_word = |value: &str| value.starts_with(char::is_alphabetic) && !value.contains(' ') && flag(value).is_err();
    let lists_words = |value: &str| {
        let parts = parts(value);
        parts.len() > usize::from(!is_nested(value)) && parts.iter().all(|part| is_word(part))
    };
    let found = layout.find(|column| {
        if column.is_open() && column.words.hint == Hint::Aside && column.always(lists_counts) {
            return counts.is_none();
        }
        if column.is_open()
            && column.words.hint == Hint::Unknown
            && column.mostly(|own| lists_words(own) || lists_counts(own))
        {
            return column.varies();
        }
        let is_field = column.is_open() && column.origin == Origin::Field;
        if column.listed() == Some(Listed::Enemies) && column.mostly(is_word) {
            return is_field && matches!(column.words.hint, Hint::Unknown | Hint::Name | Hint::Stat);
        }
        let is_kind =
            is_field && (matches!(column.words.hint, Hint::Unknown | Hint::Name) || column.words.has("type kind"));
        let Some(counts) = counts else { return false };
        let is_id = column.depth > layout.table.top() && column.index < counts.index && column.holds_counts();
        let comes_again = column.varies() && column.values.iter().collect::<HashSet<_>>().len() < column.values.len();
        column.list == counts.list && is_kind && comes_again && (is_id || column.mostly(is_word))
    });
    // The groups of a wave differ in something, and that may be only their health.
    let is_beside = |own: &Mapped| {
        own.is_open()
            && own.origin == Origin::Field
            && counts.is_some_and(|counts| {
                own.list == counts.list && own.index != counts.index && own.listed() == Some(Listed::Enemies)
            })
    };
    let is_grade = |own: &Mapped| own.words.hint == Hint::Stat && own.holds_counts() && own.varies();
    let found = match layout.find(is_beside)[..] {
        [only] if found.is_empty() && is_grade(&layout.columns[only]) => vec![only],
        _ => found,
    };
    let is_look = |own: &Mapped| {
        let is_id = own.words.has("enemy monster mob") && own.words.has("id key name");
        own.is_open() && (is_id || own.words.has("sprite texture model skin")) && own.mostly(is_word)
    };
    if let Some(&index) = layout.find(is_look).first().or(found.first()) {
        layout.doubt(index, "it may tell which enemy is counted", &[Enemy, Ignore]);
    }
}

/// In a squad, leaders are enemies too, and may multiply those that follow them.
pub(super) fn leaders(layout: &mut Layout) {
    let is_leader = |column: &Mapped| {
        let mut followers = layout.with(&Enemy).filter(|names| names.depth > column.depth);
        followers.any(|names| {
            column.origin == Origin::Field
                && names.words.name == column.words.name
                && column.values.iter().any(|name| names.values.contains(name))
        })
    };
    for leaders in layout.find(|column| !column.is_chosen && is_leader(column)) {
        layout.doubt(
            leaders,
            "its enemies have others within them, which are read as more of the wave",
            &[Enemy, Ignore],
        );
    }
}
