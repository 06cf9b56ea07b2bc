//! Composing a tile map from the sample's rooms.

use divan::{AllocProfiler, Bencher};
use locolib::Project;
use locolib::level::{Level, Recipe, Run};
use locolib::tiles::TileKit;

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

const ROOMS: [u32; 3] = [50, 1000, 10_000];

fn main() {
    divan::main();
}

fn line(rooms: u32) -> (Project, Level) {
    let mut project = Project::sample();
    let run = Run::new(rooms - 2, rooms - 2, [("crypt_way", 1.0)]);
    project.levels.set("line", Recipe::line("crypt_entry", run, "crypt_goal"));
    let level = project.generator("line").unwrap().generate(1).unwrap();
    (project, level)
}

#[divan::bench(args = ROOMS, sample_count = 20)]
fn compose(bencher: Bencher, rooms: u32) {
    let (project, level) = line(rooms);
    let kit = TileKit::open(&project, "");
    bencher.bench(|| kit.compose(&level).unwrap());
}

/// The first level of a kit also learns the walls, and seals each room.
#[divan::bench(sample_count = 20)]
fn compose_first(bencher: Bencher) {
    let (project, level) = line(ROOMS[0]);
    bencher.with_inputs(|| TileKit::open(&project, "")).bench_refs(|kit| kit.compose(&level).unwrap());
}
