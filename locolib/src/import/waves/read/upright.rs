//! Transposes a sheet that has a column for each wave, so that it has a row for each.

use std::borrow::Cow;
use std::collections::HashSet;

use super::label::Kind;
use super::table::{SAMPLE, has_numbers};
use crate::import::Fault;
use crate::import::sheets::{Row, Sheet};
use crate::import::waves::cells::numbers::{is_numeric, numbers_in};
use crate::import::waves::headings::{Heading, Hint, wave_number};
use crate::import::waves::meaning::Meaning::{Count, Enemy, Time, Wave};
use crate::import::words::quoted;

pub(in crate::import::waves) fn upright(sheet: &Sheet) -> Result<Cow<'_, Sheet>, Fault> {
    // The numbers of the waves come before any other.
    let mut above = sheet.rows(0).take(if sheet.is_json { 0 } else { SAMPLE }).enumerate();
    let first = above.find(|(_, row)| has_numbers(*row) || waves_in(*row).len() > 1);
    let Some((place, headings, waves)) = first.map(|(place, row)| (place, row, waves_in(row))) else {
        return Ok(Cow::Borrowed(sheet));
    };
    let [(start, _), (second, _), ..] = waves[..] else { return by_fields(sheet) };
    let refused = |message: &str| {
        Fault::new(message, "put the waves below each other, with a column `wave`")
            .within(format_args!("row {}", headings.number))
    };
    let below = || sheet.rows(place + 1);
    if (start + 1..second)
        .any(|between| headings.get(between).is_empty() && below().any(|it| !it.get(between).is_empty()))
    {
        return Err(refused("its waves are blocks that stand side by side"));
    }
    let hint = |column: usize| Heading::new(headings.get(column)).hint;
    let enemies = headings.filled().map(|(column, _)| column).find(|&column| hint(column) == Hint::Sure(Enemy));
    let leading = below().filter_map(|row| Some(row.filled().next()?.0)).min().filter(|&column| {
        column < start && matches!(hint(column), Hint::Sure(Wave) | Hint::Type | Hint::Name | Hint::Unknown)
    });
    let Some(names) = enemies.or(leading) else { return Ok(Cow::Borrowed(sheet)) };
    // Under titles such as `North`, an enemy has several rows.
    let is_title = |row: Row| {
        row.filled().nth(1).is_none() && matches!(Kind::of(row.get(names)), Kind::Lanes | Kind::Difficulties)
    };
    if enemies.is_some() && below().any(is_title) {
        return Ok(Cow::Borrowed(sheet));
    }
    let is_lost = |&(column, text): &(usize, &str)| {
        let heading = Heading::new(text);
        let is_aside = heading.is_harmless() || heading.hint == Hint::Aside || heading.has("total");
        column != names && waves.iter().all(|wave| wave.0 != column) && !is_aside
    };
    if let Some((_, text)) = headings.filled().find(is_lost) {
        // Each enemy's row has settings of its own, so its cells are made rows instead.
        if enemies.is_some() && wave_number(headings.get(start)).is_some() {
            return Ok(Cow::Borrowed(sheet));
        }
        return Err(refused(&format!("each wave has a column, and {} is none", quoted(text))));
    }
    let is_stray =
        |(column, text): (usize, &str)| column != names && is_numeric(text) && headings.get(column).is_empty();
    if below().any(|row| row.filled().any(is_stray)) {
        return Err(refused("each wave has a column, and a column of numbers has no heading"));
    } else if let Some(row) = below().find(|row| row.get(names) == headings.get(names) && waves_in(*row).len() > 1) {
        return Err(refused(&format!("each wave has a column, and row {} begins another such table", row.number)));
    }
    let mut turned = transposed(sheet, place, [(names, "wave")].into_iter().chain(waves))?;
    turned.is_headed_by_enemies = enemies.is_some();
    Ok(Cow::Owned(turned))
}

/// A sheet whose headings run down its first column, beside a column for each enemy that comes.
fn by_fields(sheet: &Sheet) -> Result<Cow<'_, Sheet>, Fault> {
    let rows = || sheet.rows(0).take(SAMPLE);
    let hints: Vec<_> = rows().map(|row| Heading::new(row.get(0)).hint).collect();
    let names_enemies = hints.iter().any(|hint| matches!(hint, Hint::Sure(Enemy) | Hint::Type));
    let tells_more = hints.iter().any(|hint| matches!(hint, Hint::Sure(Time | Count)));
    let width = rows().map(|row| row.width).max().unwrap_or(0);
    match rows().next() {
        Some(top) if names_enemies && tells_more && has_numbers(top) && hints.len() < width => {
            transposed(sheet, 0, (0..width).map(|column| (column, top.raw(column)))).map(Cow::Owned)
        }
        _ => Ok(Cow::Borrowed(sheet)),
    }
}

/// A row for each of `columns`: its label, and then its cells below the row at `top`.
fn transposed<'t>(sheet: &Sheet, top: usize, columns: impl Iterator<Item = (usize, &'t str)>) -> Result<Sheet, Fault> {
    let mut turned = Sheet::default();
    (turned.name, turned.is_transposed) = (sheet.name.clone(), true);
    for (column, label) in columns {
        turned.push(column + 1, 0, label)?;
        (1..).zip(sheet.rows(top + 1)).try_for_each(|(place, row)| turned.push(column + 1, place, row.raw(column)))?;
    }
    Ok(turned)
}

/// The columns and numbers of headings such as `Wave 1, Wave 2`, or `Wave, 1, 2`.
fn waves_in(row: Row<'_>) -> Vec<(usize, &str)> {
    let leads = |first: Heading| first.hint == Hint::Sure(Wave) || first.consists_of("enemy enemies", "type name");
    let is_led = row.filled().next().is_some_and(|(_, first)| leads(Heading::new(first)));
    let mut waves = Vec::new();
    for (column, text) in row.filled() {
        let number = if is_led && is_numeric(text) { Some(text) } else { wave_number(text) };
        waves.extend(number.map(|number| (column, number)));
    }
    let numbers: Vec<u32> = waves.iter().filter_map(|wave| Some(numbers_in(wave.1)?[0])).collect();
    let is_each_once = numbers.iter().collect::<HashSet<_>>().len() == waves.len();
    // `Wave, 1, 30` is rather a title with a time.
    if is_each_once && (!is_led || numbers.is_sorted_by(|a, b| b.checked_sub(*a) == Some(1))) {
        waves
    } else {
        Vec::new()
    }
}
