//! Tells the rows that hold waves from those that do not, and from those that are broken.

use super::settings::in_column;
use crate::import::Fault;
use crate::import::sheets::Row;
use crate::import::waves::cells::numbers::is_numeric;
use crate::import::waves::cells::values::{flag, is_nothing};
use crate::import::waves::headings::Heading;
use crate::import::waves::map::layout::Layout;
use crate::import::waves::meaning::Meaning;
use crate::import::waves::read::table::{Origin, has_numbers};
use crate::import::waves::refusal::Refusal;
use crate::import::words::{is_one_of, key, quoted};

const SUMMARIES: &str =
    "total sum max min avg average mean per hp health damage dmg speed armor armour gold reward cost xp";

pub(super) enum Kind {
    Data,
    /// A title, a comment or a total.
    Remark,
    /// An empty row, a rule, or the headings once more.
    Nothing,
}

pub(super) fn kind(layout: &Layout, row: Row) -> Kind {
    let Some((_, first)) = row.filled().next() else { return Kind::Nothing };
    if layout.table.source.is_json || first.starts_with(|c: char| c.is_ascii_digit()) && row.filled().nth(2).is_some() {
        return Kind::Data;
    }
    let mut read = layout.columns.iter().filter(|column| column.is_read());
    let is_of = |test: &dyn Fn(&Meaning, &str) -> bool| {
        layout.columns.iter().any(|column| {
            column.origin != Origin::Given
                && column.meaning.as_ref().is_some_and(|own| test(own, row.get(column.index)))
        })
    };
    let has_time = is_of(&|meaning, text| matches!(meaning, Meaning::Time | Meaning::Gap) && is_numeric(text));
    let has_enemies = is_of(&|meaning, text| meaning.is_of_enemies() && !text.is_empty());
    // Such as a row that was written with another separator.
    let is_garbled = [',', ';', '\t'].iter().any(|&mark| first.split(mark).filter(|part| is_numeric(part)).count() > 1);
    let is_total = !has_time && is_one_of(&key(first), "total totals sum grandtotal subtotal average summe gesamt");
    // Such as `HP` or `Max`, among the numbers of the waves.
    let is_stat = !has_time
        && !is_of(&|meaning, text| *meaning == Meaning::Enemy && !text.is_empty())
        && layout.with(&Meaning::Wave).any(|waves| {
            let label = row.get(waves.index);
            !label.contains(char::is_numeric)
                && Heading::new(label).has(SUMMARIES)
                && waves.values.iter().any(|own| is_numeric(own))
        });
    let is_heading = !has_numbers(row)
        && read.any(|column| {
            !column.heading.is_empty()
                && key(row.get(column.index)) == key(&column.heading)
                && !column.means(&Meaning::Enemy)
        });
    if is_heading || !row.filled().any(|(_, text)| text.contains(char::is_alphanumeric)) {
        Kind::Nothing
    } else if is_comment(layout, row)
        || is_total
        || is_stat
        || !has_enemies
            && !has_time
            && !is_garbled
            && !is_of(&|meaning, text| *meaning == Meaning::Wave && !text.is_empty())
    {
        Kind::Remark
    } else {
        Kind::Data
    }
}

pub(super) fn is_comment(layout: &Layout, row: Row) -> bool {
    let Some((place, first)) = row.filled().next().filter(|_| !layout.table.source.is_json) else { return false };
    let is_name = || {
        let mut names = layout.with(&Meaning::Enemy).chain(layout.with(&Meaning::Wave));
        names.any(|column| column.index == place && column.origin != Origin::Given)
    };
    first.starts_with("//")
        || first == "#"
        || first.starts_with("# ")
        || first.starts_with('#') && row.filled().nth(1).is_none() && first.contains(' ')
        || is_commented_out(first) && is_name()
}

/// Such as `#rat`. The errors of a spreadsheet are in capitals, and an id is a number.
fn is_commented_out(name: &str) -> bool {
    name.strip_prefix('#')
        .is_some_and(|name| name.starts_with(char::is_alphabetic) && name.contains(char::is_lowercase))
}

/// A comma in a number, with no quotes around it, pushes the rest of its row to the right.
pub(super) fn check_width(layout: &Layout, row: Row) -> Result<(), Fault> {
    let is_flat = layout.table.source.is_delimited && layout.columns.iter().all(|column| column.depth == 0);
    let added = layout.columns.iter().find(|column| column.is_added).map(|column| column.index);
    let cells = || row.filled().take_while(|&(column, _)| added.is_none_or(|added| column < added));
    let width = added.map_or(row.width, |_| cells().last().map_or(0, |(last, _)| last + 1));
    let Some(headings) = layout.table.headings.filter(|headings| is_flat && width > headings.width) else {
        return Ok(());
    };
    let mut written = layout.columns.iter().filter(|column| !column.is_added);
    let last_read = written.rfind(|column| column.meaning.is_some()).map_or(0, |last| last.index);
    let beyond = cells().find(|&(column, _)| column >= (last_read + 1).max(headings.width - 1));
    let is_pushed = cells().any(|(column, _)| column >= headings.width) || last_read + 1 < headings.width;
    match beyond.filter(|(_, text)| is_pushed && is_numeric(text)) {
        Some((_, text)) => Err(Fault::new(
            format!("it has {width} cells under {} headings, with {} left over", headings.width, quoted(text)),
            "put quotes around a cell that holds the separator, or add the heading",
        )),
        None => Ok(()),
    }
}

/// In a sheet whose column has only ticks, a blank is a no.
pub(super) fn is_switched_off(layout: &Layout, row: Row) -> Result<bool, Refusal> {
    let mut is_off = false;
    for column in layout.with(&Meaning::Enabled).chain(layout.with(&Meaning::Disabled)) {
        let is_enabled = column.means(&Meaning::Enabled);
        is_off |= match row.get(column.index) {
            "" => is_enabled && !layout.table.source.is_json && column.always(|own| flag(own).is_ok_and(|is_on| is_on)),
            text if is_nothing(text) => is_enabled,
            text => flag(text).map_err(in_column(column))? != is_enabled,
        };
    }
    Ok(is_off)
}

/// The sums of the columns that each count one enemy, by which a row of totals is known that has no label.
#[derive(Default)]
pub(super) struct Totals {
    sums: Vec<u64>,
    rows: usize,
}

impl Totals {
    /// Adds a row, unless it is the totals.
    pub fn are_in(&mut self, layout: &Layout, row: Row) -> bool {
        let mut labels = layout.with(&Meaning::Wave).chain(layout.with(&Meaning::Time)).peekable();
        let is_unlabelled = labels.peek().is_some() && labels.all(|column| row.get(column.index).is_empty());
        let wide = layout.columns.iter().filter(|column| column.is_wide());
        let counts = wide.map(|column| row.get(column.index).parse::<u32>().map_or(0, u64::from));
        let are_sums =
            is_unlabelled && self.rows > 1 && !self.sums.is_empty() && counts.clone().eq(self.sums.iter().copied());
        if are_sums {
            *self = Self::default();
        } else {
            self.sums.resize(counts.clone().count(), 0);
            self.sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
            self.rows += 1;
        }
        are_sums
    }
}
