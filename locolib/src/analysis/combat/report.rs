//! Plays a table with many seeds, and sums the games up.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

use super::{Combat, Trial, Verdict};
use crate::analysis::lab::{each, listed};
use crate::analysis::{Band, Interval, LabError, Progress};
use crate::project::Scenario;
use crate::random::seed_text;

/// How many verdicts are held at once. Each may have a number for every row.
const ROUND: usize = 256;

/// A mission or an encounter, and a combat to play it with.
///
/// ```
/// use locolib::analysis::{Lab, Progress, Trial, Verdict};
/// use locolib::project::Subject;
///
/// // Players who can take from 0 to 19 enemies.
/// let combat = |trial: Trial| Verdict { won: trial.spawner.total() <= Some(trial.seed), ..Verdict::default() };
/// let scenario = locolib::Project::sample().scenario(Subject::Encounter("skirmish"))?;
/// let tuning = Lab::new(&scenario, &combat, 0..20).tune(&[0.5], &Progress::new())?;
/// assert!(tuning.reached && tuning.scale > 1.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Lab<'a> {
    /// What is played.
    pub scenario: &'a Scenario,
    /// What plays it.
    pub combat: &'a dyn Combat,
    /// One game for each.
    pub seeds: Range<u64>,
    /// How many play in each game.
    pub players: u32,
}

/// How the games of many seeds went.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Report {
    /// The name of the mission or the encounter.
    pub name: String,
    /// How many games were played.
    pub runs: u64,
    /// How many were won.
    pub wins: u64,
    /// The share that were won, from 0 to 1.
    pub win_rate: f64,
    /// How sure that is.
    pub confidence: Interval,
    /// Where games were lost, by row, as far as the combat says.
    pub losses: Vec<Losses>,
    /// When games were lost, in seconds. It is 0 if none was.
    pub lost_after: Band,
    /// By row, the mean harm that each wave did. It is empty if the combat does not say.
    pub harm: Vec<f64>,
    /// The length of all games together.
    pub simulated_seconds: f64,
}

/// The games that were lost to one wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Losses {
    /// The wave's row, from 0. For a train it is the one that arrived last, or 0 before any.
    pub wave: usize,
    /// How many games.
    pub runs: u64,
    /// The seed of the first, to play again.
    #[serde(with = "seed_text")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub seed: u64,
}

impl Losses {
    /// Counts one more in a list that is in the order of the rows.
    pub(in crate::analysis) fn add(list: &mut Vec<Self>, wave: usize, seed: u64) {
        match list.binary_search_by_key(&wave, |losses| losses.wave) {
            Ok(found) => list[found].runs += 1,
            Err(place) => list.insert(place, Self { wave, runs: 1, seed }),
        }
    }

    /// The wave of `list` to which most games were lost, or the first of several.
    pub fn deadliest(list: &[Self]) -> Option<&Self> {
        list.iter().min_by_key(|losses| std::cmp::Reverse(losses.runs))
    }
}

impl<'a> Lab<'a> {
    /// For one player.
    pub fn new(scenario: &'a Scenario, combat: &'a dyn Combat, seeds: Range<u64>) -> Self {
        Self { scenario, combat, seeds, players: 1 }
    }

    /// Plays each seed.
    pub fn measure(&self, progress: &Progress) -> Result<Report, LabError> {
        progress.start(self.seeds.end.saturating_sub(self.seeds.start));
        self.play(self.scenario, progress)
    }

    /// Plays each seed of `scenario`, within work whose progress has started.
    pub(super) fn play(&self, scenario: &Scenario, progress: &Progress) -> Result<Report, LabError> {
        let (seeds, players, rows) = (listed(self.seeds.clone())?, self.players, scenario.table.waves.len());
        let spawner = scenario.spawner(0)?.with_players(players);
        let play = |&seed: &u64| {
            let verdict =
                self.combat.play(Trial { scenario, spawner: spawner.restarted(seed), seed, players, progress })?;
            let is_of_table = verdict.harm.len() <= rows && verdict.wave.is_none_or(|wave| wave < rows);
            if is_of_table { Ok(verdict) } else { Err(LabError::NoSuchWave { seed, rows }) }
        };
        let (runs, mut simulated_seconds) = (seeds.len() as u64, 0.0);
        let (mut lost_after, mut losses, mut harm) = (Vec::new(), Vec::new(), Vec::new());
        for round in seeds.chunks(ROUND) {
            for (Verdict { won, seconds, wave, harm: own }, &seed) in
                each(round, progress, play)?.into_iter().zip(round)
            {
                simulated_seconds += seconds;
                harm.resize(if own.is_empty() { harm.len() } else { rows }, 0.0);
                harm.iter_mut().zip(own).for_each(|(sum, own)| *sum += own);
                if !won {
                    lost_after.push(seconds);
                    wave.inspect(|&wave| Losses::add(&mut losses, wave, seed));
                }
            }
        }
        let wins = runs - lost_after.len() as u64;
        Ok(Report {
            name: scenario.name.clone(),
            runs,
            wins,
            win_rate: wins as f64 / runs as f64,
            confidence: Interval::of(wins, runs),
            losses,
            lost_after: Band::of(lost_after.into_iter()),
            harm: harm.into_iter().map(|sum| sum / runs as f64).collect(),
            simulated_seconds,
        })
    }
}

impl fmt::Debug for Lab<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scenario, seeds, players, combat: _ } = self;
        let mut fields = f.debug_struct("Lab");
        fields.field("scenario", scenario).field("seeds", seeds).field("players", players).finish_non_exhaustive()
    }
}
