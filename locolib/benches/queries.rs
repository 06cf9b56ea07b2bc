//! What a game asks of a level: `cargo bench -p locolib --bench queries`.

use std::sync::Arc;

use divan::{Bencher, black_box};
use locolib::Project;
use locolib::geometry::{Location, Rect};
use locolib::level::Level;
use locolib::query::{LevelIndex, NavMesh, NavOptions};
use locolib::random::Random;

/// A flat level of over 100,000 rooms at any angle, a stacked one of over 30,000, and one of usual size.
const CASES: [&str; 3] = ["station.json rooms_100k", "facility.json plant_x1000", "facility.json plant"];

fn main() {
    divan::main();
}

fn level(case: &str) -> Arc<Level> {
    let (kit, level) = case.split_once(' ').unwrap();
    let project = Project::load(format!("{}/tests/kits/{kit}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    project.generator(level).unwrap().generate(0).unwrap().into()
}

/// Gives another point each time, in the box around a room drawn from the whole level, so that caches help little.
fn scattered(level: &Level) -> impl FnMut() -> Location + use<> {
    let random = &mut Random::new(0, "points");
    let mut point = |_| {
        let room = &level.rooms[random.below(level.rooms.len())];
        let around = Rect::around(room.outline.iter().copied()).unwrap();
        let [x, y] = [0, 1].map(|axis| around.min[axis] + around.size()[axis] * random.unit());
        Location::from([x, y, room.elevation + 1.0])
    };
    let mut points = Vec::from_iter((0..1_000_000).map(&mut point)).into_iter().cycle();
    move || points.next().unwrap()
}

#[divan::bench(args = CASES, sample_count = 10)]
fn index(bencher: Bencher, case: &str) {
    let level = level(case);
    bencher.bench_local(|| LevelIndex::new(Arc::clone(&level)).unwrap());
}

#[divan::bench(args = CASES, sample_count = 1000, sample_size = 1000)]
fn room_at(bencher: Bencher, case: &str) {
    let index = LevelIndex::new(level(case)).unwrap();
    let mut point = scattered(index.level());
    bencher.bench_local(|| index.room_at(point()));
}

#[divan::bench(args = CASES, sample_count = 200, sample_size = 50)]
fn visible_from(bencher: Bencher, case: &str) {
    let index = LevelIndex::new(level(case)).unwrap();
    let mut point = scattered(index.level());
    bencher.bench_local(|| index.visible_from(point(), |_| true));
}

/// The triangles of every room of a level of usual size.
#[divan::bench]
fn whole_mesh(bencher: Bencher) {
    let index = Arc::new(LevelIndex::new(level(CASES[2])).unwrap());
    bencher.counter(index.level().rooms.len()).bench_local(|| {
        let mesh = NavMesh::new(Arc::clone(&index), NavOptions::new(0.4)).unwrap();
        (0..index.level().rooms.len()).for_each(|room| drop(black_box(mesh.triangles(room))));
    });
}

/// From its start to its goal, once the triangles are made.
#[divan::bench]
fn path(bencher: Bencher) {
    let mesh = NavMesh::new(LevelIndex::new(level(CASES[2])).unwrap(), NavOptions::new(0.4)).unwrap();
    let (level, random) = (mesh.index().level(), &mut Random::new(0, "ends"));
    let [from, to] = [level.start, level.goal].map(|room| mesh.random_point(room, random).unwrap());
    mesh.path(from, to, &[]).unwrap();
    bencher.bench_local(|| mesh.path(from, to, &[]));
}
