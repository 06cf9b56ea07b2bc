//! The train game as one combat of the lab.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::{Combat, Lab, Trial, Tuning, Verdict};
use crate::analysis::{LabError, Progress};
use crate::mission::{Arena, Ending, Mission, Skill};
use crate::project::Scenario;

/// A pilot on a train with some carts.
#[derive(Debug)]
pub struct Piloted {
    /// Of the table that was played last. A round of trials shares it.
    arena: Mutex<Arena>,
    loadout: Vec<String>,
    skill: Skill,
}

impl Piloted {
    /// Plays the mission of `arena`, with whatever waves a trial has.
    pub fn new(arena: &Arena, loadout: &[impl AsRef<str>], skill: Skill) -> Self {
        Self { arena: arena.clone().into(), loadout: loadout.iter().map(|cart| cart.as_ref().into()).collect(), skill }
    }
}

impl Combat for Piloted {
    fn play(&self, trial: Trial<'_>) -> Result<Verdict, LabError> {
        let mut shared = self.arena.lock().unwrap_or_else(PoisonError::into_inner);
        let Scenario { table, time_limit, .. } = trial.scenario;
        let (is_survival, known) = (trial.scenario.is_survival(), shared.mission());
        let time_limit = if is_survival { trial.scenario.ends_at() } else { *time_limit };
        // An arena is for one player, so that player gets the factor of them all.
        let per_player = vec![table.factor(trial.players)];
        if (&known.waves, &known.per_player, known.time_limit) != (&table.waves, &per_player, time_limit) {
            let mission = Mission { waves: table.waves.clone(), per_player, time_limit, ..known.without_waves() };
            *shared = Arena::new(shared.roster(), shared.name(), &mission)?;
        }
        let arena = shared.clone();
        drop(shared);
        let outcome = arena.play(&self.loadout, self.skill, trial.seed)?;
        let won = outcome.won() || is_survival && outcome.ending == Ending::TimeLimit;
        Ok(Verdict { won, seconds: outcome.seconds, wave: outcome.wave, harm: Vec::new() })
    }
}

impl Tuning {
    /// Searches for the scale at which `skill` wins the share `wanted` of `seeds` with `loadout`.
    ///
    /// ```
    /// use locolib::analysis::{Progress, Tuning};
    /// use locolib::mission::Skill;
    ///
    /// let arena = locolib::Project::sample().arena("first_run")?;
    /// let tuning = Tuning::find(&arena, &arena.default_loadout(), Skill::Novice, 0.5, 0..20, &Progress::new())?;
    /// assert!(tuning.reached && tuning.scale > 1.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find(
        arena: &Arena,
        loadout: &[impl AsRef<str> + Sync],
        skill: Skill,
        wanted: f64,
        seeds: Range<u64>,
        progress: &Progress,
    ) -> Result<Self, LabError> {
        let scenario = Scenario::of_mission(arena.name(), arena.mission(), arena.roster());
        Lab::new(&scenario, &Piloted::new(arena, loadout, skill), seeds).tune(&[wanted], progress)
    }
}
