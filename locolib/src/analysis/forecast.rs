//! The threat of each arrival of a table, and how it varies over seeds.

use std::ops::Range;

use super::lab::{each, listed};
use super::{Band, LabError, Progress};
use crate::project::Scenario;

/// The most arrivals that a forecast holds of one wave, and about the most of all. Of more it takes every nth.
const MOST_OF_A_WAVE: u64 = 200;
const MOST_POINTS: u64 = 4000;

/// A pool that gives more enemies than this counts at its mean. Its spread is too small to see.
const MOST_DRAWN: f64 = 2000.0;

/// The threat of one arrival of a wave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    /// The wave's row.
    pub wave: usize,
    /// Which of its arrivals, from 0.
    pub arrival: u32,
    /// When it comes at the earliest, in seconds.
    pub time: f64,
    /// The threat of its enemies, times their strength.
    pub threat: Band,
}

impl Forecast {
    /// The arrivals in a span of `seconds`, by time. A late span of an endless table costs no more than an early one.
    ///
    /// ```
    /// use locolib::analysis::{Forecast, Progress};
    /// use locolib::project::Subject;
    ///
    /// let scenario = locolib::Project::sample().scenario(Subject::Mission("siege"))?;
    /// let arrivals = Forecast::measure(&scenario, 0.0..60.0, 1, 0..20, &Progress::new())?;
    /// assert!(arrivals.iter().all(|arrival| arrival.time < 60.0 && arrival.threat.low > 0.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn measure(
        scenario: &Scenario,
        seconds: Range<f64>,
        players: u32,
        seeds: Range<u64>,
        progress: &Progress,
    ) -> Result<Vec<Self>, LabError> {
        let (waves, spawner) = (&scenario.table.waves, scenario.spawner(0)?.with_players(players));
        let seeds = listed(seeds)?;
        let most = (MOST_POINTS / waves.len().max(1) as u64).clamp(2, MOST_OF_A_WAVE);
        let mut arrivals = Vec::new();
        for (row, (wave, block)) in waves.iter().zip(scenario.timeline().blocks).enumerate() {
            let [first, end] =
                [seconds.start, seconds.end].map(|time| wave.rhythm().arrivals_before(time - block.start));
            let numbers = (first..end).step_by(end.saturating_sub(first).div_ceil(most).max(1) as usize);
            arrivals.extend(numbers.map(|number| (block.start + wave.rhythm().offset(number), row, number as u32)));
        }
        arrivals.sort_by(|a, b| a.0.total_cmp(&b.0));
        progress.start(arrivals.len() as u64);

        let threat_of = |enemy: &str| scenario.threat(enemy);
        each(&arrivals, progress, |&(time, wave, arrival)| {
            let (row, strength) = (&waves[wave], spawner.strength_of(wave, arrival));
            let crowd = if row.boss { 1.0 } else { scenario.table.factor(players) };
            let pool = row.mean_counts(arrival.into(), &threat_of).skip(row.spawns.len());
            let [count, mean] =
                pool.fold([0.0; 2], |[all, threat], (enemy, count)| [all + count, threat + count * threat_of(enemy)]);
            // Each of a wave's spawns is one run, and the pool's enemies come after them.
            let (runs, rest) =
                if count > MOST_DRAWN { (row.spawns.len().max(1), mean * crowd) } else { (usize::MAX, 0.0) };
            let drawn = |&seed: &u64| {
                let runs = spawner.enemies_of(wave, arrival, seed).take(runs);
                let threats = runs.map(|(kind, count)| scenario.enemies[kind].threat * f64::from(count));
                threats.reduce(|sum, threat| sum + threat).map_or(0.0, |sum| (sum + rest) * strength)
            };
            let threat = Band::of(seeds.iter().take(if row.varies() { usize::MAX } else { 1 }).map(drawn));
            Ok(Self { wave, arrival, time, threat })
        })
    }
}
