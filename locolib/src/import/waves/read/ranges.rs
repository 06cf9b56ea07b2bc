//! Cells that stand for a range: of waves, such as `4-6`, or of time, such as `0:30-1:00`.

use super::rewrite::Rewrite;
use super::table::{Column, Line, Table};
use crate::import::Fault;
use crate::import::waves::cells::numbers::{Numbers, ends, numbers_in};
use crate::import::waves::headings::{Heading, Hint};
use crate::import::waves::meaning::Meaning::{Time, Until, Wave};
use crate::import::waves::options::WaveOptions;
use crate::import::words::is_one_of;

/// Repeats a row for each of the waves that it names. With times, nothing would say when the later ones come.
pub(super) fn repeat_waves<'a>(table: Table<'a>, options: &WaveOptions) -> Result<Table<'a>, Fault> {
    let is_timed = |labels: &Column| table.meaning(&Time, options).is_some_and(|time| time.depth <= labels.depth);
    let Some((first, last)) = labels(&table, options).filter(|own| !table.is_export && !is_timed(own.0)) else {
        return Ok(table);
    };
    let (lines, mut rewrite) = (Vec::from_iter(table.lines()), Rewrite::new());
    let label = |line: &Line| match [Some(first), last].map(|column| column.map_or("", |own| line.cells.get(own.index)))
    {
        [first, last] if first == last || last.is_empty() => first.to_owned(),
        [first, last] => format!("{first}-{last}"),
    };
    // A row that has no label, or the same, is of the waves above.
    for rows in lines.chunk_by(|above, own| label(own).is_empty() || label(own) == label(above)) {
        let own = label(&rows[0]);
        let waves = numbers_in(&own).map_or_else(|| vec![own], |waves| waves.iter().map(u32::to_string).collect());
        for wave in &waves {
            let changes = Vec::from_iter([(first.index, &**wave)].into_iter().chain(last.map(|own| (own.index, ""))));
            rows.iter().try_for_each(|&line| rewrite.push(line, &changes))?;
        }
    }
    let mut columns = table.columns.clone();
    columns.retain(|column| last.is_none_or(|last| last.index != column.index));
    for column in columns.iter_mut().filter(|column| column.index == first.index) {
        column.words = Heading::new("wave");
    }
    Ok(rewrite.into_table(table, columns))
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
    let is_range = |line: Line| match [first, last].map(|column| line.cells.get(column.index)) {
        [first, last] if first == last => true,
        [first, last] => first.parse::<u32>().is_err() || numbers_in(&format!("{first}-{last}")).is_some(),
    };
    (first.list == last.list && first.mostly(|own| own.parse::<u32>().is_ok()) && table.lines().all(is_range))
        .then_some((first, Some(last)))
}

/// Gives the ends of spans a column of their own, where one span begins as another ends. A lone one may be a random time.
pub(super) fn split_spans<'a>(table: Table<'a>, options: &WaveOptions) -> Result<Table<'a>, Fault> {
    let Some(times) = table.meaning(&Time, options) else { return Ok(table) };
    let seconds = |text: &str| Numbers::default().seconds(text, times.words.unit.unwrap_or_default()).ok();
    let span = |text| ends(text).filter(|ends| ends.iter().all(|end| seconds(end).is_some()));
    let spans: Vec<_> = times.values.iter().filter_map(|text| span(text)).map(|own| own.map(seconds)).collect();
    let meet =
        |two: &[[Option<f64>; 2]]| two[0][1].zip(two[1][0]).is_some_and(|(end, start)| (start - end).abs() <= 1.0);
    if !spans.windows(2).any(meet) {
        return Ok(table);
    }
    let (index, mut rewrite) = (table.columns.last().map_or(0, |last| last.index + 1), Rewrite::new());
    for line in table.lines() {
        let changes = span(line.cells.get(times.index)).map(|[start, end]| vec![(times.index, start), (index, end)]);
        rewrite.push(line, &changes.unwrap_or_default())?;
    }
    let mut column = Column { index, heading: format!("end of {}", times.heading), is_added: true, ..times.clone() };
    column.words.hint = Hint::Sure(Until);
    let columns = [table.columns.clone(), vec![column]].concat();
    Ok(rewrite.into_table(table, columns))
}
