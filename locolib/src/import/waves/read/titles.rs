//! Turns what parts a sheet into blocks into columns: titles such as `Wave 2`, and breaks at which it begins again.

use std::borrow::Cow;

use super::label::Kind;
use super::rewrite::Rewrite;
use super::table::{Column, Line, Table, has_numbers};
use crate::import::Fault;
use crate::import::sheets::{Row, Sheet};
use crate::import::waves::cells::numbers::Numbers;
use crate::import::waves::headings::{Heading, Hint, numbered};
use crate::import::waves::meaning::Meaning::{self, Enemy, Lane, Mission, Time, Wave};
use crate::import::waves::unit::Unit;
use crate::import::words::key;

/// The number of the row at which each block begins, and its label.
type Blocks = Vec<(usize, String)>;

const YES: &str = "yes";

pub(super) fn as_columns(mut table: Table<'_>) -> Result<Table<'_>, Fault> {
    if table.headings.is_none() || table.source.is_json || table.is_export {
        return Ok(table);
    }
    for (meaning, kind) in [(Mission, Kind::Difficulties), (Wave, Kind::Waves), (Lane, Kind::Lanes)] {
        let blocks = titled(&table, &meaning, kind);
        table = with_column(table, &blocks, kind.column("title"))?;
    }
    let (unused, mut blocks) = (set_aside(&table), begun_again(&table));
    blocks.retain(|block| label_at(&unused, block.0) != Some(YES));
    blocks.truncate(if blocks.len() > 1 { blocks.len() } else { 0 });
    for (name, blocks) in [("block", blocks), ("unused", unused)] {
        let mut column = Column::new(0, name);
        column.words.hint = Hint::Aside;
        table = with_column(table, &blocks, column)?;
    }
    Ok(table)
}

/// From a title such as `Cut ideas` to the next title, rows have the label [`YES`].
fn set_aside(table: &Table) -> Blocks {
    const SET_ASIDE: &str = "cut unused scrapped scrap deprecated discarded obsolete old backup ideas draft drafts disabled \
        removed ignore ignored archive archived";
    const FILLERS: &str = "wave waves rows stuff enemies content version for later do not use used below these and";
    let is_set_aside = |title: &str| Heading::new(title).consists_of(SET_ASIDE, FILLERS);
    let rows = table.lines().map(|line| line.cells).skip_while(|row| !has_numbers(*row));
    let (first, last) = (rows.clone().next(), rows.filter(|row| has_numbers(*row)).last());
    let is_within =
        |row: &Row| first.zip(last).is_some_and(|(first, last)| (first.number..last.number).contains(&row.number));
    let titles = table.source.rows(0).filter(is_within).filter_map(|row| Some((row.number, lone(row)?)));
    let titles = titles.skip_while(|title| !is_set_aside(title.1));
    titles.map(|(row, title)| (row, if is_set_aside(title) { YES } else { "no" }.into())).collect()
}

fn label_at(blocks: &Blocks, row: usize) -> Option<&str> {
    blocks[..blocks.partition_point(|block| block.0 <= row)].last().map(|block| &*block.1)
}

/// A lane that leads its rows is written once, as a merged cell is saved. Those rows begin with blanks.
pub(super) fn fill_lanes(table: Table<'_>) -> Result<Table<'_>, Fault> {
    let is_merged = |lanes: &&Column| {
        let is_first = table.columns.first().is_some_and(|first| first.index == lanes.index);
        let leads = table.headed(&Enemy).is_none_or(|enemies| lanes.index < enemies.index);
        leads && (!is_first || lanes.values.windows(2).all(|two| two[0] != two[1]))
    };
    let lanes = table.headed(&Lane).filter(|_| !table.source.is_json && !table.is_export).filter(is_merged);
    let is_below = |line: Line, lanes: usize| {
        line.cells.filled().next().is_some_and(|first| first.0 > lanes) && has_numbers(line.cells)
    };
    let Some(lanes) = lanes.map(|own| own.index).filter(|&own| table.lines().any(|line| is_below(line, own))) else {
        return Ok(table);
    };
    let (mut rewrite, mut above) = (Rewrite::new(), "");
    for line in table.lines() {
        if !is_below(line, lanes) {
            above = line.cells.raw(lanes);
        }
        rewrite.push(line, &[(lanes, above)])?;
    }
    let columns = table.columns.clone();
    Ok(rewrite.into_table(table, columns))
}

/// The blocks under titles that name levels, waves or lanes. There are none if a column tells the same.
fn titled(table: &Table, meaning: &Meaning, kind: Kind) -> Blocks {
    if table.headed(meaning).is_some() {
        return Blocks::new();
    }
    let title = |row: Row| {
        let (index, text) = row.filled().next().filter(|_| !has_numbers(row))?;
        let hint = table.columns.iter().find(|column| column.index == index).map(|column| &column.words.hint);
        // Beside a title there may be a remark, but no row of data.
        if hint == Some(&Hint::Maybe(meaning.clone())) || is_data(table, row, index) {
            return None;
        }
        let number = numbered(text).filter(|own| own.0 == *meaning).map(|own| own.1);
        // Such as `North`, or `Wave 2 - North`. Where a row needs no count, `Hard` may be an enemy.
        let is_bare = hint == Some(&Hint::Sure(Enemy)) && table.columns.len() == 1;
        let mut parts = text.split(['-', '–', ':', ',', '(', ')']).map(str::trim);
        let name = parts.find(|part| *meaning != Wave && !is_bare && lone(row).is_some() && Kind::of(part) == kind);
        number.or(name).map(|label| (row.number, label.into()))
    };
    let rows = || table.source.rows(0);
    let (mut blocks, first) = (Blocks::from_iter(rows().filter_map(title)), table.lines().next());
    if !blocks.last().zip(first).is_some_and(|(last, first)| last.0 >= first.number || blocks.len() > 1) {
        return Blocks::new();
    }
    // Among numbered waves, `Boss wave` is one more. Its row keeps it apart from others of that name.
    let is_wave = |text: &&str| *meaning == Wave && numbered(text).is_none() && Heading::new(text).has("wave round");
    let after = blocks[0].0;
    let named =
        rows().filter(|row| row.number > after).filter_map(|row| Some((row.number, lone(row).filter(is_wave)?)));
    blocks.extend(
        named.filter(|own| own.1.split(' ').count() <= 3).map(|(row, text)| (row, format!("{text} in row {row}"))),
    );
    blocks.sort();
    blocks
}

/// Whether a cell other than `title` names or counts something.
fn is_data(table: &Table, row: Row, title: usize) -> bool {
    let mut others = table.columns.iter().filter(|column| column.index != title && !row.get(column.index).is_empty());
    others.nth(1).is_some()
        || table.headed(&Meaning::Count).is_none() && row.filled().nth(1).is_some()
        || row.filled().any(|(index, text)| index != title && text.contains(|letter: char| letter.is_ascii_digit()))
}

/// The blocks, if the waves or the times go back only after empty rows, remarks or the headings once more.
fn begun_again(table: &Table) -> Blocks {
    let clock = table.headed(&Wave).or(table.headed(&Time)).filter(|_| table.headed(&Mission).is_none());
    let Some(clock) = clock else { return Blocks::new() };
    let over_headings =
        table.source.rows(0).take_while(|row| table.headings.is_some_and(|own| row.number < own.number));
    let (mut blocks, mut name, mut above) = (Blocks::new(), over_headings.last().and_then(lone), None);
    let (mut last_row, mut is_break) = (None, false);
    for line in table.lines() {
        let row = line.cells;
        is_break |= last_row.replace(row.number).is_some_and(|last| last + 1 < row.number);
        let Ok(time) = Numbers::default().seconds(row.get(clock.index), Unit::Seconds) else {
            is_break |= !has_numbers(row);
            name = lone(row).or(name);
            continue;
        };
        let goes_back = above.replace(time).map(|above| time < above);
        if goes_back == Some(true) && !is_break {
            return Blocks::new();
        } else if goes_back != Some(false) {
            let own = name.filter(|name| blocks.last().is_none_or(|last| last.1 != *name));
            blocks.push((row.number, own.map_or_else(|| (blocks.len() + 1).to_string(), Into::into)));
        }
        (name, is_break) = (None, false);
    }
    blocks
}

fn lone(row: Row<'_>) -> Option<&str> {
    let (_, text) = row.filled().next().filter(|_| row.filled().nth(1).is_none())?;
    Some(text.trim_matches(|letter: char| !letter.is_alphanumeric())).filter(|text| !text.is_empty())
}

/// Titles go, as do headings that are repeated. Rows above the first block have the label 0.
fn with_column<'a>(table: Table<'a>, blocks: &Blocks, column: Column) -> Result<Table<'a>, Fault> {
    let Some(headings) = table.headings.filter(|_| !blocks.is_empty()) else { return Ok(table) };
    let (mut sheet, index) = (Sheet::default(), table.columns.last().map_or(0, |last| last.index + 1));
    let is_repeated = |row: &Row| {
        !has_numbers(*row)
            && row.filled().filter(|&(column, text)| key(text) == key(headings.get(column))).nth(1).is_some()
    };
    for row in table.sheet.rows(table.first).filter(|row| !is_repeated(row)) {
        if column.words.hint != Hint::Aside && blocks.binary_search_by_key(&row.number, |block| block.0).is_ok() {
            continue;
        }
        row.filled().try_for_each(|(column, _)| sheet.push(row.number, column, row.raw(column)))?;
        // A label would make a remark or a rule look like a wave.
        if row.filled().filter(|(_, text)| text.contains(char::is_alphanumeric)).nth(1).is_some() {
            sheet.push(row.number, index, label_at(blocks, row.number).unwrap_or("0"))?;
        }
    }
    let mut table = Table { sheet: Cow::Owned(sheet), first: 0, ..table };
    table.columns.push(Column { index, is_added: true, ..column });
    table.sample();
    Ok(table)
}
