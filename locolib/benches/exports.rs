//! A level of about 10,000 rooms in each format.

mod inputs;

use divan::Bencher;
use locolib::export::{Format, Options, Preset};

fn main() {
    divan::main();
}

#[divan::bench(args = Format::ALL.into_iter().filter(|format| format.holds_levels()), sample_count = 3)]
fn export_10k_rooms(bencher: Bencher, format: Format) {
    let project = inputs::with_descent(8_500);
    let level = project.generator("descent").unwrap().generate(1).unwrap();
    let options = Options { preset: Some(Preset::Godot3d), ..Options::new(&project) };
    bencher.bench(|| format.level(&level, &options).unwrap());
}
