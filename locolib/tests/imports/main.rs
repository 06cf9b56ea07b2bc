//! Waves and rooms from other tools' files.

mod doubts;
mod faulty_tables;
mod layouts;
mod map_kinds;
mod maps;
mod reimport;
mod room_advice;
mod room_sets;
mod round_trip;
mod schedules;
mod shapes;
mod tables;
mod tile_barriers;
mod tile_exports;
mod tile_lookups;
mod tile_maps;
mod tile_seals;
mod workbooks;

use locolib::Project;
use locolib::import::{ImportError, ImportedWaves, Spreadsheet, WaveOptions};
use locolib::waves::{Wave, WaveSide};
use proptest::test_runner::{Config, RngSeed};

static SAMPLE: std::sync::LazyLock<Project> = std::sync::LazyLock::new(Project::sample);

/// The same `cases` on every run, unless `PROPTEST_CASES` asks for more.
fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() }
}

/// Reads a table's bytes for the sample project.
fn read_with(table: impl AsRef<[u8]>, options: &WaveOptions) -> Result<ImportedWaves, ImportError> {
    Spreadsheet::read(table.as_ref())?.waves(&SAMPLE.enemies, options)
}

#[track_caller]
fn read(table: impl AsRef<[u8]>) -> ImportedWaves {
    let shown = String::from_utf8_lossy(table.as_ref());
    read_with(&table, &WaveOptions::default()).unwrap_or_else(|error| panic!("{error}\n{shown}"))
}

#[track_caller]
fn refusal(table: impl AsRef<[u8]>) -> String {
    read_with(table, &WaveOptions::default()).unwrap_err().to_string()
}

/// Options that give columns their meanings.
fn mapping(columns: &[(&str, &str)]) -> WaveOptions {
    let columns = columns.iter().map(|&(heading, meaning)| (heading.into(), meaning.parse().unwrap())).collect();
    WaveOptions { columns, ..WaveOptions::default() }
}

/// What most tables of these tests hold.
fn expected() -> Vec<Wave> {
    vec![
        Wave::new(5.0, WaveSide::Left).with("seeker", 3),
        Wave::new(12.5, WaveSide::Right).with("seeker", 2).with("disruptor", 1),
        Wave::new(75.0, WaveSide::Both).with("obelisk", 2),
    ]
}
