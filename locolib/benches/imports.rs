//! Reading wave tables of each shape.

mod inputs;

use divan::Bencher;
use divan::counter::ItemsCount;
use locolib::Project;
use locolib::export::{Format, Options};
use locolib::import::{ImportedWaves, Spreadsheet, WaveOptions};

const ROWS: [usize; 3] = [1000, 100_000, 1_000_000];

fn main() {
    divan::main();
}

fn read(text: &str, project: &Project) -> ImportedWaves {
    Spreadsheet::read(text.as_bytes()).unwrap().waves(&project.enemies, &WaveOptions::default()).unwrap()
}

fn time_reading(bencher: Bencher, rows: usize, text: &str) {
    let project = Project::sample();
    bencher.counter(ItemsCount::new(rows)).bench(|| read(text, &project));
}

fn exported(format: Format, rows: usize) -> String {
    let mut project = Project::sample();
    read(&inputs::long_table(rows), &project).apply(&mut project, "long");
    format.mission(&project, "long", &Options::new(&project)).unwrap()
}

#[divan::bench(args = ROWS, sample_count = 3)]
fn long_csv(bencher: Bencher, rows: usize) {
    time_reading(bencher, rows, &inputs::long_table(rows));
}

#[divan::bench(args = ROWS, sample_count = 3)]
fn wide_csv(bencher: Bencher, rows: usize) {
    let cells = |row| format!("{},,{},\"a note, too\"", 1 + row % 5, row % 2);
    time_reading(bencher, rows, &inputs::table("Seeker,Disruptor,Obelisk,Notes", rows, cells));
}

#[divan::bench(args = ROWS, sample_count = 3)]
fn unreal_csv(bencher: Bencher, rows: usize) {
    time_reading(bencher, rows, &exported(Format::UnrealCsv, rows));
}

#[divan::bench(args = &ROWS[..2], sample_count = 3)]
fn unreal_json(bencher: Bencher, rows: usize) {
    time_reading(bencher, rows, &exported(Format::UnrealJson, rows));
}
