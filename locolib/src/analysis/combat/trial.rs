//! One play of a table, and how it went.

use serde::Deserialize;

use crate::analysis::{LabError, Progress};
use crate::project::Scenario;
use crate::waves::Spawner;

/// A game's combat, which the [`Lab`](super::Lab) plays many times, on many threads. A closure is one.
///
/// A [`Defence`](crate::waves::Defence) is a model that needs no code, and a [`Program`](super::Program) asks another
/// process. The same trial must always give the same verdict.
pub trait Combat: Sync {
    /// Plays `trial` to its end.
    fn play(&self, trial: Trial<'_>) -> Result<Verdict, LabError>;
}

impl<F: Fn(Trial<'_>) -> Verdict + Sync> Combat for F {
    fn play(&self, trial: Trial<'_>) -> Result<Verdict, LabError> {
        Ok(self(trial))
    }
}

/// One game to play.
#[derive(Debug)]
#[non_exhaustive]
pub struct Trial<'a> {
    /// What to play. The tuner changes its table from one round of trials to the next.
    pub scenario: &'a Scenario,
    /// Its spawner at time 0, with this seed and these players.
    pub spawner: Spawner,
    /// For whatever else the combat draws.
    pub seed: u64,
    /// How many play.
    pub players: u32,
    /// A long game should stop once this is cancelled.
    pub progress: &'a Progress,
}

/// How a game went. Only `won` is needed; the rest tells where a table gets too hard.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Verdict {
    /// Whether the players won.
    pub won: bool,
    /// How long it took.
    #[serde(default)]
    pub seconds: f64,
    /// If it was lost, the row of the wave that it was lost to.
    #[serde(default)]
    pub wave: Option<usize>,
    /// By row, the harm that each wave did, in the game's own unit, such as lives or health.
    #[serde(default)]
    pub harm: Vec<f64>,
}
