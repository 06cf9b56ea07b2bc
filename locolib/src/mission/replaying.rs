//! Records a game, and plays it again.

use super::replay::Change;
use super::{Arena, Input, LoadoutError, Replay, Simulation};

/// Why a replay cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// Its carts no longer make a train.
    #[error(transparent)]
    Loadout(#[from] LoadoutError),
    /// It was damaged, or edited by hand.
    #[error("the replay's inputs are not in the order of their steps; record it again")]
    OutOfOrder,
}

impl Replay {
    /// An empty replay of `game`, which has not been stepped yet.
    pub fn new(game: &Simulation) -> Self {
        let loadout = game.carts().iter().map(|cart| cart.name.to_string()).collect();
        Self { seed: game.seed(), loadout, steps: 0, changes: Vec::new() }
    }

    /// Plays one step of `game`, and keeps the input. If `game` is at an earlier step than the replay's last,
    /// the inputs from there on are replaced.
    pub fn step(&mut self, game: &mut Simulation, input: Input) {
        let (step, input) = (game.steps(), input.tamed());
        if game.outcome().is_none() {
            while self.changes.pop_if(|change| change.step >= step).is_some() {}
            if self.changes.last().map_or(Input::default(), |change| change.input) != input {
                self.changes.push(Change { step, input });
            }
            self.steps = step + 1;
        }
        game.step(input);
    }

    /// The game after the last input.
    pub fn play(&self, arena: &Arena) -> Result<Simulation, ReplayError> {
        let mut game = self.start(arena)?;
        self.play_to(&mut game, self.steps);
        Ok(game)
    }

    /// The game before the first input.
    pub fn start(&self, arena: &Arena) -> Result<Simulation, ReplayError> {
        if !self.changes.is_sorted_by(|a, b| a.step < b.step) {
            return Err(ReplayError::OutOfOrder);
        }
        Ok(arena.start(&self.loadout, self.seed)?)
    }

    pub(super) fn play_to(&self, game: &mut Simulation, steps: u64) {
        while game.steps() < steps && game.outcome().is_none() {
            game.step(self.input(game.steps()));
        }
    }
}
