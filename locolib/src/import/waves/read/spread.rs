//! A list of enemies that a row spreads over several columns.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::table::{Column, Line, Listed, Origin, SAMPLE, Table};
use super::unfold::{Item, position};
use crate::import::waves::cells::nested::is_nested;
use crate::import::waves::cells::numbers::{Numbers, is_numeric};
use crate::import::waves::cells::values::{is_nothing, parts};
use crate::import::waves::headings::{Heading, Hint};
use crate::import::waves::meaning::Meaning::*;
use crate::import::waves::options::WaveOptions;
use crate::import::words::is_one_of;

/// The words of `number_of_rats` or `rat_spawn_rate` that do not name the enemy.
const FIELD: &str = "spawn spawns of per sec second seconds ms interval rate time delay start cooldown weight chance \
    prob probability ratio percent pct w min max";
/// What may stand for the numbers in `enemy_1` and `enemy_2`.
const LETTERS: &str = "a b c d e f";
const COUNT: &str = "count amount number num qty quantity";

pub(super) struct Spread {
    /// Stands for the list, as a column that held all of it would.
    pub list: Column,
    pub columns: Vec<Column>,
    shape: Shape,
}

/// Each item's key, and its fields: their names, and the columns that hold them.
type Slots = IndexMap<String, Vec<(String, Column)>>;

enum Shape {
    /// `rat|bat` under `enemies`, and `5|2` under `counts`.
    Parallel,
    /// `enemy_1, count_1, enemy_2, count_2`.
    Numbered(Slots),
    /// `rat_count, rat_interval, bat_count, bat_interval`.
    Named(Slots),
}

impl Spread {
    pub fn find(table: &Table, depth: usize, options: &WaveOptions) -> Option<Self> {
        let is_field = |column: &&Column| column.depth == depth && column.origin == Origin::Field && !table.is_export;
        let fields: Vec<_> = table.columns.iter().filter(is_field).collect();
        let is_chosen = |column: &Column| column.chosen(options).is_some();
        let is_one_list = fields.windows(2).all(|two| two[0].list == two[1].list);
        let slotted =
            || numbered(&fields).or_else(|| shares(table, &fields)).or_else(|| named(&fields)).filter(|_| is_one_list);
        parallel(table, &fields).or_else(|| slotted().filter(|found| !found.columns.iter().any(is_chosen)))
    }

    fn of(slots: Slots, shape: fn(Slots) -> Shape) -> Self {
        let columns: Vec<_> = slots.values().flatten().map(|(_, column)| column.clone()).collect();
        let list = Column { heading: "each".into(), words: Heading::new("groups"), ..columns[0].clone() };
        Self { list, columns, shape: shape(slots) }
    }

    pub fn items<'a>(&'a self, line: Line<'a>) -> Vec<Item<'a>> {
        let cell = |column: &Column| line.cells.get(column.index);
        let fields = |slot: &'a [(String, Column)]| {
            slot.iter().map(move |(name, column)| (Origin::Field, Cow::from(name), Cow::from(cell(column))))
        };
        let is_none = |text: &str| is_nothing(text) || Numbers::default().share(text).is_ok_and(|number| number <= 0.0);
        match &self.shape {
            Shape::Parallel => {
                let lists: Vec<_> = self.columns.iter().map(|column| (column.field(), parts(cell(column)))).collect();
                let item = |place: usize| {
                    let own = lists.iter().enumerate().map(|(index, (name, parts))| {
                        let name = if index == 0 { "enemy" } else { name.trim_end_matches('s') };
                        (Origin::Field, name.into(), parts[place].clone())
                    });
                    [position(place)].into_iter().chain(own).collect()
                };
                (0..lists[0].1.len()).map(item).collect()
            }
            Shape::Numbered(slots) => {
                // Where the first slot is never 0, that is no enemy's id.
                let is_id =
                    slots[0].iter().any(|(name, first)| names_enemy(name) && first.values.contains(&"0".into()));
                let is_used = |slot: &[(String, Column)]| {
                    let mut own = slot.iter().filter(|(name, _)| names_enemy(name) || is_amount(&Heading::new(name)));
                    own.any(|(name, column)| {
                        !is_none(cell(column)) || is_id && names_enemy(name) && cell(column) == "0"
                    })
                };
                let used = slots.values().enumerate().filter(|(_, slot)| is_used(slot));
                used.map(|(place, slot)| [position(place)].into_iter().chain(fields(slot)).collect()).collect()
            }
            Shape::Named(slots) => {
                let is_used = |slot: &[(String, Column)]| match slot.iter().find(|(name, _)| name == "count") {
                    Some((_, counts)) => !is_none(cell(counts)),
                    None => slot.iter().any(|(_, column)| !is_none(cell(column))),
                };
                let name = |key: &'a String| (Origin::Heading, "enemy".into(), key.into());
                let used = slots.iter().filter(|(_, slot)| is_used(slot));
                used.map(|(key, slot)| [name(key)].into_iter().chain(fields(slot)).collect()).collect()
            }
        }
    }
}

fn is_amount(heading: &Heading) -> bool {
    matches!(heading.hint, Hint::Sure(Count) | Hint::Maybe(Count | Weight)) || heading.has("counts amounts weights")
}

fn names_enemy(field: &str) -> bool {
    matches!(Heading::new(field).hint, Hint::Sure(Enemy) | Hint::Type | Hint::Name)
}

/// A column of names, and those that have as many parts in every row. One of these must hold counts or weights.
fn parallel(table: &Table, fields: &[&Column]) -> Option<Spread> {
    let lists = fields.iter().copied().filter(|column| column.values.iter().any(|own| parts(own).len() > 1));
    let lists_names = |heading: &Heading| heading.hint == Hint::Type || Listed::by(heading) == Listed::Enemies;
    let names = lists.clone().find(|own| !is_amount(&own.words) && lists_names(&own.words))?;
    let runs_beside = |other: &&Column| {
        let size = |text| parts(text).len();
        other.index != names.index
            && table.lines().all(|line| size(line.cells.get(other.index)) == size(line.cells.get(names.index)))
    };
    let columns: Vec<_> = [names].into_iter().chain(lists.filter(runs_beside)).cloned().collect();
    let has_amounts = columns.iter().any(|column| is_amount(&column.words));
    has_amounts.then(|| Spread { list: names.clone(), columns, shape: Shape::Parallel })
}

fn numbered(fields: &[&Column]) -> Option<Spread> {
    let mut slots = Slots::new();
    for &column in fields.iter().filter(|column| !column.mostly(is_nested)) {
        let (key, name) = column.words.split(|word| word.starts_with(char::is_numeric) || is_one_of(word, LETTERS));
        if key.parse::<u8>().is_ok() || is_one_of(&key, LETTERS) {
            slots.entry(key).or_default().push((name, column.clone()));
        } else if let Some((_, slot)) = slots.last_mut()
            && fields.iter().filter(|other| other.heading == column.heading).count() > 1
        {
            // `Enemy 1, Qty, Enemy 2, Qty`.
            slot.push((column.heading.clone(), column.clone()));
        }
    }
    // With nothing beside them, the numbers under `enemy_1` and `enemy_2` are counts.
    let has_names = |slot: &[(String, Column)]| {
        slot.iter().any(|(name, column)| {
            let is_id =
                slot.len() > 1 || !column.mostly(is_numeric) || column.words.has("id type") || column.holds_ids();
            names_enemy(name) && is_id
        })
    };
    slots.retain(|_, slot| has_names(slot));
    (slots.len() > 1).then(|| Spread::of(slots, Shape::Numbered))
}

/// Columns of percentages: by their marks, or as they add up to a whole beside a count.
fn shares(table: &Table, fields: &[&Column]) -> Option<Spread> {
    let share = |text: &str| Numbers::default().share(text).ok();
    let may_be_enemy = |own: &&Column| matches!(own.words.hint, Hint::Unknown | Hint::Sure(Enemy) | Hint::Ours(Boss));
    let is_marked = |column: &&Column| column.heading.contains('%') || column.mostly(|value| value.ends_with('%'));
    let columns = fields.iter().copied().filter(may_be_enemy).filter(|own| own.mostly(|value| share(value).is_some()));
    let sums =
        table.lines().take(SAMPLE).map(|line| columns.clone().filter_map(|own| share(line.cells.get(own.index))).sum());
    let is_whole = |whole: f64| sums.clone().filter(|&sum: &f64| sum > 0.0).all(|sum| (sum / whole - 1.0).abs() < 0.02);
    let has_fractions =
        columns.clone().any(|own| own.values.iter().filter_map(|it| share(it)).any(|it| it.fract() != 0.0));
    let is_counted = fields.iter().any(|column| matches!(column.words.hint, Hint::Sure(Count) | Hint::Maybe(Count)));
    let add_up = is_counted
        && sums.clone().nth(if has_fractions { 1 } else { 2 }).is_some()
        && (is_whole(100.0) || has_fractions && is_whole(1.0));
    let slot = |column: &Column| {
        let name = column.field().trim_end_matches(['%', '(', ')', '[', ']', ' ']);
        (name.to_owned(), vec![("percent".to_owned(), column.clone())])
    };
    let slots: Slots = columns.clone().filter(|column| add_up || is_marked(column)).map(slot).collect();
    // Beside the enemies' own counts, they are only worked out from those.
    let has_counts = fields.iter().any(|own| !add_up && !is_marked(own) && slots.contains_key(own.field()));
    (slots.len() > 1 && !has_counts && !fields.iter().any(holds_names)).then(|| Spread::of(slots, Shape::Named))
}

fn holds_names(column: &&Column) -> bool {
    (column.words.hint == Hint::Type || Listed::by(&column.words) == Listed::Enemies)
        && !column.mostly(|own| Numbers::default().share(own).is_ok())
        || column.words.hint == Hint::Sure(Enemy) && column.words.has("id type")
}

/// Counts alone need no list: each is a column of its own.
fn named(fields: &[&Column]) -> Option<Spread> {
    let mut slots = Slots::new();
    for &column in fields.iter().filter(|column| column.mostly(is_numeric) && !column.words.is_harmless()) {
        let (key, name) = column.words.split(|word| !is_one_of(word, FIELD) && !is_one_of(word, COUNT));
        let is_count = name.is_empty() || column.words.has(COUNT) && !column.words.has("min max per");
        if !key.is_empty() && !column.words.has("wave waves round group total initial first between end after next") {
            let key = slots.keys().find(|own| own.trim_end_matches('s') == key.trim_end_matches('s')).unwrap_or(&key);
            slots.entry(key.clone()).or_default().push((if is_count { "count".into() } else { name }, column.clone()));
        }
    }
    let has = |slot: &[(String, Column)], field: &str| slot.iter().any(|(name, _)| name == field);
    let is_shared = |name: &&String| *name != "count" && slots.values().filter(|slot| has(slot, name)).count() > 1;
    let shared = slots.values().flatten().map(|(name, _)| name).find(is_shared)?.clone();
    let is_counted = slots.values().any(|slot| has(slot, &shared) && has(slot, "count"));
    let says_count = |slot: &[(String, Column)]| slot.iter().any(|(_, column)| column.words.has(COUNT));
    slots.retain(|_, slot| has(slot, &shared) || is_counted && says_count(slot));
    (!fields.iter().any(holds_names)).then(|| Spread::of(slots, Shape::Named))
}
