//! Waves as plain CSV, with a row for each kind of enemy in each wave.

use super::Options;
use super::exporter::Exporter;
use super::mission::after_name;
use super::out::Out;
use super::text::{cell, write_csv};
use crate::Named;
use crate::file::Syntax;
use crate::project::Scenario;
use crate::waves::{Spawn, Wave, WaveTable};

/// One row of the sheet. A wave with no spawns still has one.
struct Line<'a> {
    table: &'a WaveTable,
    number: usize,
    wave: &'a Wave,
    spawn: Option<&'a Spawn>,
}

/// A heading, and its cell in a row.
type Column = (&'static str, fn(&Line) -> String);

const USUAL: [Column; 10] = [
    ("wave", |line| line.number.to_string()),
    ("time", |line| line.wave.at.to_string()),
    ("after", |line| after_name(line.wave.after).into()),
    ("side", |line| line.wave.side.map_or_else(|| cell(&line.wave.marker).into(), |side| side.to_string())),
    ("enemy", |line| line.spawn.map(|spawn| cell(&spawn.enemy).into()).unwrap_or_default()),
    ("count", |line| optional(line.spawn.map(|spawn| spawn.count))),
    ("spacing", |line| line.wave.spacing.to_string()),
    ("repeats", |line| line.wave.repeats.to_string()),
    ("every", |line| line.wave.every.to_string()),
    ("properties", |line| map(&line.wave.properties)),
];

/// Each is written only if some row has a cell in it.
const FURTHER: [Column; 19] = [
    ("name", |line| cell(&line.wave.name).into()),
    ("lanes", |line| list(&line.wave.lanes)),
    ("wait_for", |line| list(&line.wave.wait_for)),
    ("event", |line| cell(&line.wave.event).into()),
    ("up_to", |line| optional(line.spawn.and_then(|spawn| spawn.up_to))),
    ("budget", |line| optional(line.wave.draw.as_ref().map(|draw| draw.budget))),
    ("pool", |line| line.wave.draw.as_ref().map(|draw| map(&draw.pool)).unwrap_or_default()),
    ("unlock", |line| line.wave.draw.as_ref().map(|draw| map(&draw.unlock)).unwrap_or_default()),
    ("chance", |line| unless(line.wave.chance, 1.0)),
    ("endless", |line| unless(line.wave.endless, false)),
    ("quicken", |line| unless(line.wave.quicken, 0.0)),
    ("min_every", |line| unless(line.wave.min_every, 0.0)),
    ("growth", |line| unless(line.wave.growth, 0.0)),
    ("strength", |line| unless(line.wave.strength, 1.0)),
    ("strength_growth", |line| unless(line.wave.strength_growth, 0.0)),
    ("boss", |line| unless(line.wave.boss, false)),
    ("cap", |line| optional(line.wave.cap)),
    ("total_cap", |line| optional(line.table.cap)),
    ("per_player", |line| optional(Some(&line.table.per_player).filter(|own| !own.is_empty()).map(json))),
];

pub(super) struct Sheet;

impl Exporter for Sheet {
    fn write(&self, scenario: &Scenario, _: &Options) -> String {
        let table = &scenario.table;
        Out::text(|out| write_csv(out, |writer| write_rows(writer, table, table.lanes.is_empty())))
    }
}

/// Waves as cells to paste into a spreadsheet, with headings. `import::pasted_waves` reads them back.
///
/// ```
/// use locolib::waves::{Wave, WaveSide};
///
/// let text = locolib::export::copied_waves(&[Wave::new(5.0, WaveSide::Left).with("seeker", 3)]);
/// assert_eq!(text.lines().last(), Some("1\t5\tstart\tleft\tseeker\t3\t0\t0\t0\t"));
/// ```
pub fn copied_waves(waves: &[Wave]) -> String {
    let (mut text, has_sides) = (Vec::new(), waves.iter().all(|wave| wave.lanes.is_empty()));
    let table = WaveTable::new(waves);
    let written = write_rows(&mut csv::WriterBuilder::new().delimiter(b'\t').from_writer(&mut text), &table, has_sides);
    written.expect("every row has every column");
    String::from_utf8(text).expect("the cells are text")
}

fn write_rows(writer: &mut csv::Writer<impl std::io::Write>, table: &WaveTable, has_sides: bool) -> csv::Result<()> {
    let waves = &table.waves;
    let lines = (1..).zip(waves).flat_map(|(number, wave)| {
        let spawns = wave.spawns.iter().map(Some).chain(wave.spawns.is_empty().then_some(None));
        spawns.map(move |spawn| Line { table, number, wave, spawn })
    });
    let is_used = |(_, cell): &Column| lines.clone().any(|line| !cell(&line).is_empty());
    let usual = USUAL.into_iter().filter(|column| column.0 != "side" || has_sides || is_used(column));
    let columns: Vec<Column> = usual.chain(FURTHER.into_iter().filter(is_used)).collect();
    let at_markers = waves.iter().any(|wave| !wave.marker.is_empty());
    writer.write_record(columns.iter().map(|&(name, _)| if name == "side" && at_markers { "marker" } else { name }))?;
    lines.clone().try_for_each(|line| writer.write_record(columns.iter().map(|(_, cell)| cell(&line))))
}

fn optional(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn unless<T: ToString + PartialEq>(value: T, default: T) -> String {
    optional(Some(value).filter(|value| *value != default))
}

fn json(value: &impl serde::Serialize) -> String {
    Syntax::Json.compact(value)
}

fn map<T: serde::Serialize>(entries: &Named<T>) -> String {
    if entries.is_empty() { String::new() } else { json(entries) }
}

/// Names with commas between, or as a JSON list if one of them is more than letters, digits and `_`.
fn list(names: &[String]) -> String {
    let is_plain = |name: &String| name.chars().all(|character| character.is_alphanumeric() || character == '_');
    if names.iter().all(is_plain) { names.join(", ") } else { json(&names) }
}
