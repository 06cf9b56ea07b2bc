//! A game kept as its seed and its inputs.

use serde::{Deserialize, Serialize};

use super::Input;
use crate::file::{FileError, Syntax, Text};
use crate::random::seed_text;

/// All that is needed to play a game again, given the same mission, enemies and carts.
///
/// ```
/// use locolib::mission::{Input, Replay};
///
/// let arena = locolib::Project::sample().arena("first_run")?;
/// let mut game = arena.start(&["machine_gun"], 7)?;
/// let mut replay = Replay::new(&game);
/// while game.outcome().is_none() {
///     replay.step(&mut game, Input { fire: true, ..Input::default() });
/// }
/// assert_eq!(replay.play(&arena)?.outcome(), game.outcome());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Replay {
    /// The game's seed.
    #[serde(with = "seed_text")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub seed: u64,
    /// The carts, from front to back.
    pub loadout: Vec<String>,
    /// How many steps were played.
    pub(super) steps: u64,
    /// Each input that differs from the one before, in order.
    pub(super) changes: Vec<Change>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Change {
    pub step: u64,
    pub input: Input,
}

impl Replay {
    /// Reads a `.json` or `.ron` file.
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        Syntax::of(path)?.read(&Text::read(path)?.text).map_err(|error| error.in_file(path))
    }

    /// How many steps it holds.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The input of a step, counted from 0.
    pub fn input(&self, step: u64) -> Input {
        let before = &self.changes[..self.changes.partition_point(|change| change.step <= step)];
        before.last().map_or(Input::default(), |change| change.input)
    }
}
