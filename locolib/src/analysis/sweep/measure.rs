//! Shares a range of seeds out among threads.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::census::Census;
use super::report::Sweep;
use super::tally::Tally;
use crate::analysis::progress::{Cancelled, Progress};
use crate::level::Generator;

impl Sweep {
    /// Generates every seed of `seeds`.
    pub fn measure(generator: &Generator, seeds: Range<u64>, progress: &Progress) -> Result<Self, Cancelled> {
        let census = Census::new(generator);
        let count = seeds.end.saturating_sub(seeds.start);
        progress.start(count);
        // Threads take a few seeds at a time, so that they finish together and seldom touch a shared counter.
        let threads = rayon::current_num_threads();
        let batch = (count / (64 * threads as u64)).clamp(1, 32);
        let taken = AtomicU64::new(0);
        let take = || {
            let next = |first: u64| (first < count).then(|| first + batch.min(count - first));
            let first = taken.try_update(Ordering::Relaxed, Ordering::Relaxed, next).ok()?;
            Some(seeds.start + first..seeds.start + next(first)?)
        };
        let work = |_| {
            let mut tally = Tally::new(&census);
            while let Some(batch) = take() {
                for seed in batch.clone() {
                    let mut generation = generator.start(seed);
                    let outcome = progress.finish(&mut generation)?;
                    tally.add(&census, seed, outcome, &generation);
                }
                progress.advance(batch.end - batch.start);
            }
            Ok(tally)
        };
        let tallies: Vec<_> = (0..threads).into_par_iter().map(work).collect::<Result<_, _>>()?;
        Ok(tallies.into_iter().fold(Tally::new(&census), Tally::merged).report(&census, count))
    }
}
