//! What encounters add to generation.

use divan::Bencher;
use locolib::Project;

const ROOMS: [u32; 3] = [15, 150, 10_000];

fn main() {
    divan::main();
}

/// The sample, with that many rooms between the two nodes of `sector`.
fn project(rooms: u32) -> Project {
    let mut project = Project::sample();
    if let Some(run) = &mut project.levels["sector"].links[0].run {
        run.length = [rooms, rooms];
    }
    project
}

fn generate(bencher: Bencher, project: &Project) {
    let generator = project.generator("sector").unwrap();
    bencher.bench_local(|| (0..10).for_each(|seed| drop(divan::black_box(generator.generate(seed)))));
}

#[divan::bench(args = ROOMS, max_time = 2)]
fn ten_levels_with_encounters(bencher: Bencher, rooms: u32) {
    generate(bencher, &project(rooms));
}

#[divan::bench(args = ROOMS, max_time = 2)]
fn ten_levels_without(bencher: Bencher, rooms: u32) {
    let mut project = project(rooms);
    project.room_types.values_mut().for_each(|room_type| room_type.encounter = None);
    generate(bencher, &project);
}
