//! Long streams on flat and stacked kits: `cargo bench -p locolib --bench streams -- [CASE] [STREAMS [SECTIONS]]`.

use std::time::{Duration, Instant};

use locolib::Project;
use locolib::level::{Stream, StreamOptions};

/// The tries of one step, as a game might allow them in a frame.
const STEP: u64 = 200;
/// How often a section is made again while one of its steps seems the slowest yet.
const REPEATS: usize = 5;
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
    let named = std::env::args().skip(1).find(|argument| argument.starts_with(char::is_alphabetic)).unwrap_or_default();
    for [kit, level, ends] in CASES.into_iter().filter(|case| case[..2].join(" ").contains(&named)) {
        let mut project = Project::load(format!("{}/tests/kits/{kit}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let recipe = &mut project.levels[level];
        for node in [recipe.start.clone(), recipe.goal.clone()] {
            recipe.nodes[node.as_str()].room_type = ends.into();
        }
        let generator = project.generator(level).unwrap();
        let (mut failed, mut made, mut rooms, mut most_steps, mut early_memory) = (0, 0, 0, 0, None);
        let (mut total, mut slowest) = (Duration::ZERO, Duration::ZERO);
        for seed in 0..streams {
            let mut stream = generator.stream(seed, StreamOptions::default()).unwrap();
            for number in 0..sections {
                let save = stream.save();
                let Some((new_rooms, mut steps)) = time_section(&mut stream) else {
                    failed += 1;
                    break;
                };
                // A resumed stream takes the same steps. The quickest of each is one that the system did not interrupt.
                for _ in 0..REPEATS {
                    if steps.iter().any(|&step| step > slowest) {
                        let (_, again) = time_section(&mut generator.resume(save.clone()).unwrap()).unwrap();
                        assert_eq!(steps.len(), again.len());
                        steps.iter_mut().zip(again).for_each(|(step, again)| *step = again.min(*step));
                    }
                }
                (made, rooms, most_steps) = (made + 1, rooms + new_rooms, steps.len().max(most_steps));
                total += steps.iter().sum::<Duration>();
                slowest = steps.into_iter().fold(slowest, Duration::max);
                if (seed, number) == (0, 100) {
                    early_memory = resident_memory();
                }
            }
        }
        let (mean, rooms) = (total / made.max(1), rooms / made.max(1) as usize);
        println!("{kit} {level}: {failed} of {streams} streams failed");
        println!("  a section has {rooms} rooms and takes {mean:.1?}, in at most {most_steps} steps");
        println!("  the slowest step takes {slowest:.1?}");
        if let Some((early, late)) = early_memory.zip(resident_memory()) {
            println!("  the process holds {early} after 100 sections, and {late} after all");
        }
    }
}

/// The new rooms of the next section, and the time of each step toward it. The last includes taking it.
fn time_section(stream: &mut Stream) -> Option<(usize, Vec<Duration>)> {
    let mut steps = Vec::new();
    loop {
        let start = Instant::now();
        let outcome = stream.step(STEP).then(|| stream.next_section());
        steps.push(start.elapsed());
        if let Some(outcome) = outcome {
            return outcome.ok().map(|section| (section.new_rooms().count(), steps));
        }
    }
}

/// Only Linux tells.
fn resident_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix("VmRSS:")?.trim().to_owned()))
}
