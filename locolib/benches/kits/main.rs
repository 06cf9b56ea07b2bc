//! Failures and the slowest seed on seeded kits and recipes with fixed doors:
//! `cargo bench -p locolib --bench kits -- [tuning] [RECIPES [SEEDS]]`.
//!
//! The search is tuned on the even recipes alone, which `tuning` selects. The odd ones are held out.

mod recipes;
mod rooms;

use std::time::{Duration, Instant};

/// A recipe whose first so many seeds all fail is taken to have no level.
const PROBES: u64 = 3;

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let first = u64::from(!arguments.iter().any(|argument| argument == "tuning"));
    let mut numbers = arguments.iter().filter_map(|argument| argument.parse::<u64>().ok());
    let (count, seeds) = (numbers.next().unwrap_or(50), numbers.next().unwrap_or(1000));
    let (mut solvable, mut sound, mut quick) = (0, 0, 0);
    for number in (0..count).map(|index| 2 * index + first) {
        let (project, words) = recipes::project(number);
        let Ok(generator) = project.generator("main") else {
            println!("{number:3} {words:34} refused by validation");
            continue;
        };
        let (mut tried, mut failed, mut total, mut slowest) = (0, 0, Duration::ZERO, Duration::ZERO);
        while tried < seeds && (failed < tried || tried < PROBES) {
            let start = Instant::now();
            failed += u64::from(generator.generate(tried).is_err());
            (tried, total, slowest) = (tried + 1, total + start.elapsed(), slowest.max(start.elapsed()));
        }
        if failed == tried {
            println!("{number:3} {words:34} no level");
            continue;
        }
        println!(
            "{number:3} {words:34} {failed} of {tried} failed, mean {:.2?}, slowest {slowest:.1?}",
            total / tried as u32
        );
        solvable += 1;
        sound += u32::from(failed == 0);
        quick += u32::from(failed == 0 && slowest < Duration::from_millis(100));
    }
    println!("{solvable} recipes gave a level. {sound} of them failed no seed, and {quick} took under 100 ms on each.");
}
