//! What a recipe gives over a range of seeds.

mod census;
mod tally;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use serde::Serialize;

use self::census::Census;
use self::tally::Tally;
use super::{Cancelled, Histogram, Progress};
use crate::Name;
use crate::level::Generator;

/// Statistics of a recipe over a range of seeds. Every level is built in full.
///
/// ```
/// use locolib::analysis::{Progress, Sweep};
///
/// let generator = locolib::Project::sample().generator("sector")?;
/// let sweep = Sweep::measure(&generator, 0..100, &Progress::new())?;
/// assert_eq!((sweep.levels, sweep.failed), (100, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Sweep {
    /// The name of the recipe.
    pub level: Name,
    /// How many seeds were tried.
    pub levels: u64,
    /// How many gave no level.
    pub failed: u64,
    /// The failures by cause, the most frequent first.
    pub failures: Vec<FailureGroup>,
    /// Rooms in a level.
    pub sizes: Histogram,
    /// Pieces tried for a seed, whether it failed or not.
    pub tries: Histogram,
    /// Times that nothing fitted and rooms were undone, over all seeds.
    pub dead_ends: u64,
    /// Planned room types that were drawn again, over all seeds.
    pub redraws: u64,
    /// Times that the search began again, over all seeds.
    pub restarts: u64,
    /// Every room that the recipe can use, by name, even if no seed used it.
    pub rooms: Vec<RoomUse>,
    /// The odds of an aggressive room: first where no streak rule applies, then under each rule.
    /// Only runs that have both groups count.
    pub pacing: Vec<Odds>,
    /// For each link with a run, each type's share of its group.
    pub types: Vec<TypeOdds>,
    /// The special rooms, if the recipe has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub special: Option<SpecialOdds>,
}

/// The seeds that failed for one cause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FailureGroup {
    /// What went wrong.
    pub cause: String,
    /// How many seeds it stopped.
    pub count: u64,
    /// The first of them.
    #[serde(with = "crate::random::seed_text")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub seed: u64,
    /// Where that seed stuck, what it tried, and what to do about it.
    pub explanation: String,
}

/// How often a room appears.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RoomUse {
    /// The name of its template.
    pub room: Name,
    /// How often it was placed.
    pub uses: u64,
    /// How many levels have it.
    pub levels: u64,
    /// The first seed that has it, or 0 if none does.
    #[serde(with = "crate::random::seed_text")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub seed: u64,
}

/// Odds that were asked for, beside what the levels have.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Odds {
    /// The odds in the recipe, from 0 to 1.
    pub asked: f64,
    /// The share of the draws that came out so, or 0 if there were none.
    pub delivered: f64,
    /// How often the odds applied.
    pub draws: u64,
}

impl Odds {
    fn new(asked: f64, hits: u64, draws: u64) -> Self {
        Self { asked, delivered: hits as f64 / draws.max(1) as f64, draws }
    }

    /// Whether the difference is more than chance explains: over four standard errors.
    pub fn is_skewed(&self) -> bool {
        let miss = self.delivered - self.asked;
        miss * miss * self.draws as f64 > 16.0 * self.asked * (1.0 - self.asked)
    }
}

/// A room type's share of its group, along one link.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TypeOdds {
    /// The index of the link.
    pub link: usize,
    /// The room type.
    #[serde(rename = "type")]
    pub room_type: Name,
    /// Its share of the run's rooms of its group.
    pub odds: Odds,
}

/// Special rooms against their chance.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SpecialOdds {
    /// The share of unused exits for which a special room was drawn, whether it fitted or not.
    pub odds: Odds,
    /// How many were placed.
    pub placed: u64,
    /// How many did not fit.
    pub blocked: u64,
    /// How many levels reached the recipe's `max`, which holds the share below the chance.
    pub capped: u64,
    /// How many levels have at least one.
    pub levels: u64,
}

impl SpecialOdds {
    /// Whether they are further from their chance than chance and the recipe's `max` explain.
    pub fn is_skewed(&self) -> bool {
        self.odds.is_skewed() && (self.capped == 0 || self.odds.delivered > self.odds.asked)
    }
}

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
