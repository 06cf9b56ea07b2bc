//! What the measurements of missions have in common.

use std::ops::Range;

use rayon::prelude::*;
use serde::Serialize;

use super::{Cancelled, Progress};
#[cfg(feature = "train")]
use crate::campaign::CampaignError;
#[cfg(feature = "train")]
use crate::mission::LoadoutError;
use crate::problem::Problems;

/// The most seeds for a measurement that keeps each one's result.
const MOST_SEEDS: u64 = 1_000_000;

/// Why the balance lab gives no result.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LabError {
    /// It was stopped.
    #[error("the measurement was stopped")]
    Cancelled(#[from] Cancelled),
    /// A loadout makes no train.
    #[cfg(feature = "train")]
    #[error(transparent)]
    Loadout(#[from] LoadoutError),
    /// The economy refused a step.
    #[cfg(feature = "train")]
    #[error(transparent)]
    Campaign(#[from] CampaignError),
    /// Something in the project is wrong.
    #[error(transparent)]
    Problems(#[from] Problems),
    /// No cart has a weapon, so no loadout is sensible.
    #[error("no cart has a weapon; add one to the project's `carts`")]
    NoWeapon,
    /// The carts combine in more ways than this.
    #[error("the carts make more than {0} loadouts; name the ones to play")]
    TooManyLoadouts(usize),
    /// There are no seeds, or too many.
    #[error("this measurement takes from 1 to {MOST_SEEDS} seeds")]
    Seeds,
    /// The wanted win rate is not a share.
    #[error("a win rate is from 0 to 1, and {0} is not")]
    WinRate(f64),
    /// The rates of a curve rise, or there are none, or more than this.
    #[error("a curve for this table has from 1 to {0} rates, and none above the one before it")]
    Curve(usize),
    /// A trial would have more enemies than this.
    #[error("the table brings more than {0} enemies, too many for a trial; shorten it, or its `time_limit`")]
    TooManyEnemies(usize),
    /// A verdict tells of a row that the table lacks.
    #[error("the verdict for seed {seed} names a wave that the table lacks; its {rows} rows count from 0")]
    NoSuchWave {
        /// The trial's seed.
        seed: u64,
        /// How many rows there are.
        rows: usize,
    },
    /// The program that plays the trials has failed.
    #[error(transparent)]
    Program(#[from] ProgramError),
    /// A game's own combat has failed.
    #[error("{0}")]
    Combat(String),
}

/// How a [`Program`](super::Program) failed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{program}` {fault}")]
#[non_exhaustive]
pub struct ProgramError {
    /// Its command.
    pub program: String,
    /// What happened.
    pub fault: ProgramFault,
}

/// What went wrong with a [`Program`](super::Program).
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ProgramFault {
    /// The system would not start it.
    #[error("cannot be started: {0}; give the program and each argument as a word of its own")]
    Start(String),
    /// It ended, or stopped reading or writing.
    #[error("ended before it answered the trial of seed {seed} ({status}); it must answer every line of its input")]
    Ended {
        /// The trial's seed.
        seed: u64,
        /// How it ended.
        status: String,
    },
    /// It did not answer in time.
    #[error(
        "did not answer the trial of seed {seed} in {seconds} seconds; flush its output after each line, or raise the \
         timeout"
    )]
    Silent {
        /// The trial's seed.
        seed: u64,
        /// The timeout.
        seconds: f64,
    },
    /// It printed something else than a verdict.
    #[error(
        "answered `{line}`, which is no verdict: {reason}; print one line such as {{\"won\": true}} for each trial, and \
         anything else on standard error"
    )]
    Answer {
        /// The start of what it printed.
        line: String,
        /// What is wrong with that.
        reason: String,
    },
}

/// The range that a true rate lies in, 95 times in 100 (Wilson's score interval).
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Interval {
    /// Its lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Interval {
    /// The interval for `successes` in `runs`.
    pub fn of(successes: u64, runs: u64) -> Self {
        const Z: f64 = 1.959_963_984_540_054;
        let (yes, no, all) = (successes as f64, runs.saturating_sub(successes) as f64, runs as f64);
        let (centre, spread) = (yes + Z * Z / 2.0, Z * (yes * no / all.max(1.0) + Z * Z / 4.0).sqrt());
        Self {
            low: if yes == 0.0 { 0.0 } else { (centre - spread) / (all + Z * Z) },
            high: if no == 0.0 { 1.0 } else { (centre + spread) / (all + Z * Z) },
        }
    }
}

/// How a value varies over seeds: eight in ten lie from `low` to `high`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Band {
    /// The 10th percentile.
    pub low: f64,
    /// The median.
    pub median: f64,
    /// The 90th percentile.
    pub high: f64,
}

impl Band {
    pub(super) fn of(values: impl Iterator<Item = f64>) -> Self {
        let mut values: Vec<f64> = values.collect();
        values.sort_unstable_by(f64::total_cmp);
        let at = |tenths: usize| values.get((values.len().saturating_sub(1) * tenths + 5) / 10).copied().unwrap_or(0.0);
        Self { low: at(1), median: at(5), high: at(9) }
    }
}

/// `seeds` as a list, for a measurement that keeps each one's result.
pub(super) fn listed(seeds: Range<u64>) -> Result<Vec<u64>, LabError> {
    let count = seeds.end.saturating_sub(seeds.start);
    if (1..=MOST_SEEDS).contains(&count) { Ok(seeds.collect()) } else { Err(LabError::Seeds) }
}

/// Does `work` for each job, in parallel, as one unit of progress each. Results are in the order of the jobs.
pub(super) fn each<J: Sync, T: Send>(
    jobs: &[J],
    progress: &Progress,
    work: impl Fn(&J) -> Result<T, LabError> + Sync,
) -> Result<Vec<T>, LabError> {
    // Games differ much in length, so threads take them one at a time.
    let results = jobs.par_iter().with_max_len(1).map(|job| {
        progress.check()?;
        work(job).inspect(|_| progress.advance(1))
    });
    results.collect()
}
