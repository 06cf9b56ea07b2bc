//! A level of about 10,000 rooms in each format, and assembled in 3D.

mod inputs;

use divan::Bencher;
use locolib::export::{Format, Options, Preset};
use locolib::models::{Assembly, Measures, Models};

fn main() {
    divan::main();
}

/// What the editor's 3D view does for a new seed.
#[divan::bench(args = [40, 8_500], sample_count = 20)]
fn assemble(bencher: Bencher, rooms: u32) {
    let project = inputs::with_descent(rooms);
    let level = project.generator("descent").unwrap().generate(1).unwrap();
    bencher.bench(|| Assembly::new(&level, &Models::default(), Measures::of(&project)));
}

#[divan::bench(args = Format::ALL.into_iter().filter(|format| format.holds_levels()), sample_count = 3)]
fn export_10k_rooms(bencher: Bencher, format: Format) {
    let project = inputs::with_descent(8_500);
    let level = project.generator("descent").unwrap().generate(1).unwrap();
    let options = Options { preset: Some(Preset::Godot3d), ..Options::new(&project) };
    bencher.bench(|| format.level_bytes(&level, &options).unwrap());
}
