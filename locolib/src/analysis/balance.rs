//! How each loadout fares in one mission.

use std::ops::Range;

use serde::Serialize;

use super::lab::each;
use super::{Interval, LabError, Losses, Progress};
use crate::campaign::profit;
use crate::mission::{Arena, Cart, Outcome, Skill};

/// Rounds grow to about this many games: enough to keep threads busy, and few enough that results keep coming.
const ROUND: u64 = 1024;

/// What a pilot achieves in one mission, by loadout.
///
/// ```
/// use locolib::analysis::{Balance, Progress, sensible_loadouts};
/// use locolib::mission::Skill;
///
/// let arena = locolib::Project::sample().arena("first_run")?;
/// let loadouts = sensible_loadouts(arena.roster())?;
/// let balance = Balance::measure(&arena, &loadouts, Skill::Expert, 0..4, &Progress::new(), |_so_far| {})?;
/// assert_eq!(balance.best().map(|best| best.carts[0].as_str()), Some("machine_gun"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Balance {
    /// The mission's name.
    pub mission: String,
    /// Who played.
    pub skill: Skill,
    /// In the order that they were given.
    pub loadouts: Vec<LoadoutBalance>,
    /// The length of all games together.
    pub simulated_seconds: f64,
}

/// The games of one loadout.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LoadoutBalance {
    /// The carts, from front to back.
    pub carts: Vec<String>,
    /// How many games were played.
    pub runs: u64,
    /// How many were won.
    pub wins: u64,
    /// The share that were won, from 0 to 1.
    pub win_rate: f64,
    /// How sure that is.
    pub confidence: Interval,
    /// Mean credits earned, less the price of the cargo and of replacing destroyed carts.
    pub profit: f64,
    /// The mean number of carts destroyed.
    pub carts_lost: f64,
    /// For each slot, in how many games the cart was destroyed.
    pub destroyed: Vec<u64>,
    /// Where games were lost, by row.
    pub losses: Vec<Losses>,
    #[serde(skip)]
    total_profit: i128,
}

impl Balance {
    /// Plays each loadout with each seed. `so_far` is given the result after each round of seeds.
    pub fn measure(
        arena: &Arena,
        loadouts: &[Vec<String>],
        skill: Skill,
        seeds: Range<u64>,
        progress: &Progress,
        so_far: impl FnMut(&Self),
    ) -> Result<Self, LabError> {
        progress.start(seeds.end.saturating_sub(seeds.start).saturating_mul(loadouts.len() as u64));
        Self::play(arena, loadouts, skill, seeds, progress, so_far)
    }

    /// As [`measure`](Self::measure), within work whose progress has started.
    pub(super) fn play(
        arena: &Arena,
        loadouts: &[Vec<String>],
        skill: Skill,
        mut seeds: Range<u64>,
        progress: &Progress,
        mut so_far: impl FnMut(&Self),
    ) -> Result<Self, LabError> {
        let carts = loadouts.iter().map(|loadout| arena.roster().check_loadout(loadout));
        let carts: Vec<Vec<&Cart>> = carts.collect::<Result<_, _>>()?;
        let tallies = loadouts.iter().map(|loadout| LoadoutBalance::new(loadout)).collect();
        let mut balance = Self { mission: arena.name().into(), skill, loadouts: tallies, simulated_seconds: 0.0 };
        let mut round = ROUND / 16;
        while !(seeds.is_empty() || loadouts.is_empty()) {
            let batch = seeds.by_ref().take(round.div_ceil(loadouts.len() as u64) as usize);
            let games: Vec<_> = batch.flat_map(|seed| (0..loadouts.len()).map(move |index| (index, seed))).collect();
            let outcomes = each(&games, progress, |&(index, seed)| Ok(arena.play(&loadouts[index], skill, seed)?))?;
            for (&(index, seed), outcome) in games.iter().zip(&outcomes) {
                let profit = profit(arena.mission(), &carts[index], outcome.won(), &outcome.intact);
                balance.loadouts[index].add(outcome, profit, seed);
                balance.simulated_seconds += outcome.seconds;
            }
            so_far(&balance);
            round = (round * 2).min(ROUND);
        }
        Ok(balance)
    }

    /// The loadout with the highest profit, or the first of several.
    pub fn best(&self) -> Option<&LoadoutBalance> {
        self.loadouts.iter().min_by(|a, b| b.profit.total_cmp(&a.profit))
    }
}

impl LoadoutBalance {
    fn new(carts: &[String]) -> Self {
        Self {
            carts: carts.to_vec(),
            runs: 0,
            wins: 0,
            win_rate: 0.0,
            confidence: Interval::of(0, 0),
            profit: 0.0,
            carts_lost: 0.0,
            destroyed: vec![0; carts.len()],
            losses: Vec::new(),
            total_profit: 0,
        }
    }

    fn add(&mut self, outcome: &Outcome, profit: i64, seed: u64) {
        self.runs += 1;
        self.total_profit += i128::from(profit);
        for (count, &intact) in self.destroyed.iter_mut().zip(&outcome.intact) {
            *count += u64::from(!intact);
        }
        if outcome.won() {
            self.wins += 1;
        } else {
            Losses::add(&mut self.losses, outcome.wave.unwrap_or(0), seed);
        }
        let runs = self.runs as f64;
        self.win_rate = self.wins as f64 / runs;
        self.confidence = Interval::of(self.wins, self.runs);
        self.profit = self.total_profit as f64 / runs;
        self.carts_lost = self.destroyed.iter().sum::<u64>() as f64 / runs;
    }

    /// The wave at which most games were lost, or the first of several.
    pub fn deadliest_wave(&self) -> Option<&Losses> {
        Losses::deadliest(&self.losses)
    }
}
