//! Cells that stand for a range: of waves, such as `4-6`, or of time, such as `0:30-1:00`.

use super::rewrite::Rewrite;
use super::table::{Column, Line, Table};
use crate::import::Fault;
use crate::import::waves::cells::numbers::{Numbers, ends, numbers_in, span};
use crate::import::waves::headings::{Heading, Hint, bare_label};
use crate::import::waves::meaning::Meaning::{Time, Until, Wave};
use crate::import::waves::options::WaveOptions;
use crate::import::words::is_one_of;

/// Repeats a row for each of the waves that it names. With times, nothing would say when the later ones come.
pub(super) fn repeat_waves<'a>(table: Table<'a>, options: &WaveOptions) -> Result<Table<'a>, Fault> {
    let is_timed = |labels: &Column| table.meaning(&Time, options).is_some_and(|time| time.depth <= labels.depth);
    let Some((first, last)) = labels(&table, options).filter(|own| !table.is_export && !is_timed(own.0)) else {
        return Ok(table);
    };
    let highest = highest(first, last);
    let lines: Vec<_> = table.lines().map(|line| (line, label(line, first, last, highest))).collect();
    let mut rewrite = Rewrite::new();
    // A row that has no label, or the same, is of the waves above.
    for rows in lines.chunk_by(|(_, above), (_, own)| own.is_empty() || own == above) {
        let (_, own) = &rows[0];
        let waves =
            numbers_in(own).map_or_else(|| vec![own.clone()], |waves| waves.iter().map(u32::to_string).collect());
        for wave in &waves {
            let changes = Vec::from_iter([(first.index, &**wave)].into_iter().chain(last.map(|own| (own.index, ""))));
            rows.iter().try_for_each(|&(line, _)| rewrite.push(line, &changes))?;
        }
    }
    let mut columns = table.columns.clone();
    columns.retain(|column| last.is_none_or(|last| last.index != column.index));
    for column in columns.iter_mut().filter(|column| column.index == first.index) {
        column.words = Heading::new("wave");
    }
    Ok(rewrite.into_table(table, columns))
}

fn highest(first: &Column, last: Option<&Column>) -> u32 {
    let values = [first].into_iter().chain(last).flat_map(|column| &column.values);
    values.filter_map(|value| value.parse().ok()).max().unwrap_or(0)
}

/// The waves that a row names. With a last wave that is left open, they go on to the `highest` of the table.
fn label(line: Line, first: &Column, last: Option<&Column>, highest: u32) -> String {
    let own = bare_label(line.cells.get(first.index));
    let last = last.map(|last| line.cells.get(last.index).parse().ok().filter(|&last| last > 0).unwrap_or(highest));
    match (own.parse::<u32>(), last) {
        (Ok(first), Some(last)) if first != last => format!("{first}-{last}"),
        _ => own.into(),
    }
}

/// A column of waves that has ranges, or else one of first waves with one of last waves.
fn labels<'t>(table: &'t Table, options: &WaveOptions) -> Option<(&'t Column, Option<&'t Column>)> {
    let plural = || table.columns.iter().find(|column| is_one_of(&column.words.name, "waves rounds"));
    if let Some(waves) = table.headed(&Wave).or_else(plural) {
        return (waves.has_ranges() && waves.chosen(options).is_none()).then_some((waves, None));
    }
    let end = |words: &str| {
        let mut columns = table.columns.iter().filter(|column| column.chosen(options).is_none());
        columns.find(|own| own.words.has("wave round") && own.words.consists_of(words, "wave round"))
    };
    let (first, last) = (end("from first start min")?, end("to last end max until")?);
    let highest = highest(first, Some(last));
    let is_range = |line: Line| {
        let own = label(line, first, Some(last), highest);
        ends(&own).is_none() || numbers_in(&own).is_some()
    };
    (first.list == last.list && first.mostly(|own| own.parse::<u32>().is_ok()) && table.lines().all(is_range))
        .then_some((first, Some(last)))
}

/// Gives the ends of spans a column of their own. Unless one span begins as another ends, each may be a random time.
pub(super) fn split_spans<'a>(table: Table<'a>, options: &WaveOptions) -> Result<Table<'a>, Fault> {
    let Some(times) = table.meaning(&Time, options) else { return Ok(table) };
    let seconds = |text: &str| Numbers::default().seconds(text, times.words.unit.unwrap_or_default()).ok();
    let span = |text: &str| span(text).filter(|ends| ends.iter().all(|end| seconds(end).is_some()));
    let spans: Vec<_> =
        times.values.iter().filter_map(|text| span(text)).map(|own| own.map(|end| seconds(&end))).collect();
    if spans.len() * 2 <= times.values.len() && spans.len() < 2 || spans.iter().any(|[start, end]| start > end) {
        return Ok(table);
    }
    let (index, mut rewrite) = (table.columns.last().map_or(0, |last| last.index + 1), Rewrite::new());
    for line in table.lines() {
        let text = line.cells.get(times.index);
        let [start, end] = span(text).unwrap_or_else(|| [text.trim_end_matches('+').into(), String::new()]);
        rewrite.push(line, &[(times.index, &start), (index, &end)])?;
    }
    let meet =
        |two: &[[Option<f64>; 2]]| two[0][1].zip(two[1][0]).is_some_and(|(end, start)| (start - end).abs() <= 1.0);
    let mut column = Column { index, heading: format!("end of {}", times.heading), is_added: true, ..times.clone() };
    column.words.hint = if spans.windows(2).any(meet) { Hint::Sure(Until) } else { Hint::Maybe(Until) };
    let columns = [table.columns.clone(), vec![column]].concat();
    Ok(rewrite.into_table(table, columns))
}
