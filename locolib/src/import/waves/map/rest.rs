//! The columns that have no meaning once all else is mapped. None is left out unasked unless it is known to be harmless,
//! so a heading that the importer does not know can cost a question, but cannot change the waves unseen.

use super::layout::{Layout, Mapped};
use super::times::{is_of_group, is_spaced};
use crate::import::Fault;
use crate::import::waves::cells::nested::is_nested;
use crate::import::waves::cells::numbers::is_numeric;
use crate::import::waves::cells::values::{flag, is_nothing};
use crate::import::waves::headings::{Heading, Hint};
use crate::import::waves::meaning::Meaning::{self, *};
use crate::import::waves::options::{Choice, WaveOptions};
use crate::import::waves::read::table::{Line, Origin, SAMPLE};
use crate::import::waves::refusal::Refusal;
use crate::import::words::{is_one_of, key, listed, quoted};

/// A name under `boss` is one more enemy, unless it only picks out one that is counted.
pub(super) fn bosses(layout: &mut Layout) {
    let is_boss = |column: &Mapped| {
        let is_name = |value: &String| match value.parse::<u64>() {
            Ok(id) => id > 1 && column.words.has("id type"),
            Err(_) => value.starts_with(char::is_alphabetic) && flag(value).is_err() && !is_nothing(value),
        };
        column.words.consists_of("boss miniboss elite", "mini id type name enemy monster key kind")
            && column.values.iter().any(is_name)
    };
    for index in layout.find(|column| column.is_open() && is_boss(column)) {
        let mut readings = [Enemy, layout.columns[index].as_property()];
        readings.rotate_left(usize::from(is_counted_too(layout, &layout.columns[index])));
        layout.doubt(index, "it may name one more enemy", &readings);
    }
}

/// Whether each enemy that `boss` names is also among the enemies of its own row.
fn is_counted_too(layout: &Layout, boss: &Mapped) -> bool {
    let lines: Vec<_> = layout.table.lines().take(SAMPLE).collect();
    let is_listed = |line: &Line| {
        let name = line.cells.get(boss.index);
        is_nothing(name) || layout.with(&Enemy).any(|names| line.cells.get(names.index) == name)
    };
    let names_one = lines.iter().any(|line| !is_nothing(line.cells.get(boss.index)));
    names_one && lines.chunk_by(|_, next| next.fresh > boss.depth).all(|row| row.iter().any(is_listed))
}

/// What a column likely means, if the steps before passed it over and it may be a time.
fn likely(layout: &Layout, column: &Mapped) -> Option<[Meaning; 2]> {
    let (meaning, is_likely) = match &column.words.hint {
        _ if !column.mostly(|value| !is_nested(value) && value.contains(char::is_numeric)) => return None,
        _ if column.origin == Origin::Part => return Some([column.as_property(), Delay]),
        Hint::Maybe(own @ (Spacing | Rate | Delay | Duration)) => (own.clone(), !column.mostly(is_numeric)),
        _ if column.words.is_some_time() => (Spacing, !is_spaced(layout) && is_of_group(layout, column)),
        _ => return None,
    };
    Some(if is_likely { [meaning, Ignore] } else { [Ignore, meaning] })
}

pub(super) fn switches(layout: &mut Layout) {
    for (meaning, words) in [(Enabled, "active use used include"), (Disabled, "skip cut unused")] {
        let is_switch = |own: &Mapped| is_one_of(&own.words.name, words) && own.mostly(|value| flag(value).is_ok());
        for index in layout.find(|column| column.is_open() && is_switch(column)) {
            let why = match layout.columns[index].is_added {
                true => "it marks the rows under a title that sets them aside, which may not be meant to come",
                false => "it may switch rows off",
            };
            layout.doubt(index, why, &[meaning.clone(), Ignore]);
        }
    }
}

pub(super) fn times(layout: &mut Layout) {
    for index in layout.find(|column| column.is_open()) {
        if let Some(readings) = likely(layout, &layout.columns[index]) {
            layout.doubt(index, "it may be a time that the waves depend on", &readings);
        }
    }
}

pub(super) fn settle(layout: &mut Layout, options: &WaveOptions) {
    for index in layout.find(|column| column.is_left_out() && options.properties) {
        layout.set(index, layout.columns[index].as_property());
    }
    // Other doubts come first, as their answers may give these a meaning.
    if layout.table.is_export || !layout.refusal.0.is_empty() {
        return;
    }
    let is_prose = |column: &Mapped| column.mostly(|value| !is_nested(value) && value.split(' ').count() > 3);
    let is_empty = |column: &Mapped| column.values.iter().all(|value| is_nothing(value));
    let is_replaced = |column: &Mapped| matches!(&column.words.hint, Hint::Sure(own) if layout.with(own).any(|other| other.is_chosen));
    let is_harmless = |own: &Mapped| own.words.is_harmless() || is_prose(own) || is_empty(own) || is_replaced(own);
    let unknown = layout.find(|column| column.is_left_out() && !is_harmless(column));
    if !unknown.is_empty() {
        let labels = listed(unknown.iter().map(|&index| layout.columns[index].label()));
        let message = format!("no meaning is known for {labels}, which may bear on who comes, how many or when");
        let fault = Fault::new(message, "map each to what it means, or to `ignore`");
        let names = unknown.iter().map(|&index| layout.name_of(index)).collect();
        layout.left_over.add(Refusal::doubt(fault, [Choice::Ignore(names), Choice::Properties]));
        unknown.into_iter().for_each(|index| layout.columns[index].in_doubt = true);
    }
    let source = layout.table.source;
    // Beside the waves, `enemies` tells what each is like.
    let is_apart = |name: &str| Heading::new(name).is_harmless() || is_one_of(&key(name), "enemies enemytypes towers");
    let others = source.beside.iter().filter(|name| !is_apart(name) && options.sheet.is_none());
    let others = listed(others.map(|name| quoted(name)));
    if !others.is_empty() {
        let message = format!("beside {} it has {others}, which may bear on the waves", quoted(&source.name));
        let fault = Fault::new(message, "choose the sheet, to read it alone");
        layout.left_over.add(Refusal::doubt(fault, [Choice::Sheet(source.name.clone())]));
    }
}
