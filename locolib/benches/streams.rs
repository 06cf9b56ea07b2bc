//! Long streams on a flat and a stacked kit: `cargo bench -p locolib --bench streams -- [STREAMS [SECTIONS]]`.

use std::time::{Duration, Instant};

use locolib::Project;
use locolib::level::StreamOptions;

/// The tries of one step, as a game might allow them in a frame.
const STEP: u64 = 200;
/// A kit of the tests, one of its levels, and the type that both its ends are given.
const CASES: [[&str; 3]; 4] = [
    ["station.json", "sector", "corridor"],
    ["tight.json", "sector", "corridor"],
    ["facility.json", "descent", "hub"],
    ["facility.json", "plant", "hub"],
];

fn main() {
    let mut numbers = std::env::args().filter_map(|argument| argument.parse::<u64>().ok());
    let (streams, sections) = (numbers.next().unwrap_or(100), numbers.next().unwrap_or(10_000));
    for [kit, level, ends] in CASES {
        let mut project = Project::load(format!("{}/tests/kits/{kit}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let recipe = &mut project.levels[level];
        for node in [recipe.start.clone(), recipe.goal.clone()] {
            recipe.nodes[node.as_str()].room_type = ends.into();
        }
        let generator = project.generator(level).unwrap();
        let (mut failed, mut total, mut slowest) = (0, Duration::ZERO, Duration::ZERO);
        for seed in 0..streams {
            // The same stream twice. The quicker of two equal steps is one that the system did not interrupt.
            let mut twins = [(); 2].map(|()| generator.stream(seed, StreamOptions::default()).unwrap());
            let mut made = 0;
            while made < sections {
                let [(first, outcome), (second, _)] = twins.each_mut().map(|stream| {
                    let start = Instant::now();
                    let outcome = stream.step(STEP).then(|| stream.next_section().is_ok());
                    (start.elapsed(), outcome)
                });
                (total, slowest) = (total + first.min(second), slowest.max(first.min(second)));
                made += u64::from(outcome.is_some());
                if outcome == Some(false) {
                    (failed, made) = (failed + 1, sections);
                }
            }
        }
        let mean = total.div_f64((streams * sections) as f64);
        println!(
            "{kit} {level}: {failed} of {streams} streams failed, {mean:.1?} a section, slowest step {slowest:.1?}"
        );
    }
}
