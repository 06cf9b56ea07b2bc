//! Finds a sheet's row of headings, among titles and rows of units.

use std::borrow::Cow;

use super::table::{Column, SAMPLE, Table, has_numbers};
use crate::import::sheets::{Row, Sheet};
use crate::import::waves::enemies::Enemies;
use crate::import::waves::headings::{Heading, Hint, wave_number};
use crate::import::waves::meaning::Meaning;
use crate::import::waves::options::WaveOptions;
use crate::import::waves::unit::Unit;
use crate::import::words::{is_one_of, key};

pub(super) fn table<'a>(sheet: &'a Sheet, enemies: &Enemies, options: &WaveOptions) -> Table<'a> {
    let found = if sheet.is_json { Some(0) } else { find_headings(sheet, enemies, options) };
    let headings = found.and_then(|index| sheet.rows(index).next());
    let above = found.and_then(|index| sheet.rows(index.checked_sub(1)?).next());
    let mut first = found.map_or(0, |index| index + 1);
    let is_second_heading = |row: &Row| !sheet.is_json && found.is_some() && (is_row_of_units(*row) || is_gloss(*row));
    let below: Vec<_> = sheet.rows(first).take(4).take_while(is_second_heading).collect();
    let units = below.iter().find(|row| is_row_of_units(**row));
    first += below.len();

    let width = sheet.rows(found.unwrap_or(0)).filter_map(|row| row.filled().last()).map(|(last, _)| last + 1);
    let columns = (0..width.max().unwrap_or(0)).map(|index| {
        let mut column = Column::new(index, headings.map_or("", |row| heading_at(row, above, index)));
        column.words.unit = units.and_then(|row| Unit::named(&key(row.get(index)))).or(column.words.unit);
        let over = headings.and_then(|row| upper_headings(row, above)).into_iter().flat_map(Row::filled);
        column.over = over.take_while(|cell| cell.0 <= index).last().map_or("", |cell| cell.1).into();
        column
    });
    let (columns, origins) = (columns.collect(), Vec::new());
    let mut table = Table {
        source: sheet,
        headings,
        columns,
        is_export: sheet.is_wave_list,
        sheet: Cow::Borrowed(sheet),
        first,
        origins,
    };
    table.sample();
    table.columns.retain(|column| !column.heading.is_empty() || !column.values.is_empty());
    table
}

/// Where headings take two rows, those that span both stand in the upper one.
fn heading_at<'a>(row: Row<'a>, above: Option<Row<'a>>, column: usize) -> &'a str {
    let upper = upper_headings(row, above).map(|above| above.get(column));
    Some(row.get(column)).filter(|own| !own.is_empty()).or(upper).unwrap_or_default()
}

fn upper_headings<'a>(row: Row<'a>, above: Option<Row<'a>>) -> Option<Row<'a>> {
    above.filter(|above| above.number + 1 == row.number && above.filled().nth(1).is_some())
}

/// The row with no numbers that has the most known headings or, failing that, the most cells.
fn find_headings(sheet: &Sheet, enemies: &Enemies, options: &WaveOptions) -> Option<usize> {
    let is_known = |text: &&str| {
        let heading = Heading::new(text);
        let is_enemy = enemies.find(text).or_else(|| enemies.find(&heading.counted()?)).is_some();
        is_enemy
            || heading.hint != Hint::Unknown
            || wave_number(text).is_some()
            || options.columns.iter().any(|(name, _)| key(name) == key(text))
    };
    let (mut best, mut above) = (None, None);
    for (index, row) in sheet.rows(0).take(SAMPLE).enumerate() {
        if has_numbers(row) {
            if best.is_some_and(|((known, _), _)| known > 1) {
                break;
            }
        } else if row.filled().nth(1).is_some() && !is_row_of_units(row) {
            let width = row.width.max(above.map_or(0, |above: Row| above.width)).min(Sheet::MAX_COLUMNS);
            let headings = (0..width).map(|column| heading_at(row, above, column)).filter(|text| !text.is_empty());
            let merit = (headings.filter(is_known).count(), row.filled().count());
            if best.is_none_or(|(most, _)| merit > most) {
                best = Some((merit, index));
            }
        }
        above = Some(row);
    }
    best.map(|(_, index)| index)
}

/// Such as `-, s, , count` or `int, string` below the headings, or the rule of a Markdown table.
fn is_row_of_units(row: Row) -> bool {
    const KINDS: &str = " pcs x int int32 uint long integer float double number string str text enum bool boolean lrb";
    let is_kind = |text: &str| {
        let key = key(text);
        let item = key.trim_start_matches("list").trim_start_matches("array").trim_end_matches("array");
        Unit::named(&key).is_some() || is_one_of(item, KINDS) || text.starts_with("##")
    };
    row.filled().all(|(_, text)| is_kind(text))
}

/// The headings once more, in other words or in another language.
fn is_gloss(row: Row) -> bool {
    let is_heading = |text: &str| !matches!(Heading::new(text).hint, Hint::Unknown | Hint::Sure(Meaning::Enemy));
    let known = row.filled().filter(|(_, text)| is_heading(text)).count();
    known > 1 && known * 2 >= row.filled().count() && !has_numbers(row)
}
