//! The encounters of a generated level.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::defaults::is_default;
use crate::waves::{FlatWave, Stress, Wave, WaveTable};
use crate::{Name, Property};

/// An encounter in one room of a level. It holds all that is needed to play it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PlacedEncounter {
    /// The id of its room.
    pub room: usize,
    /// Its name in the project.
    pub name: Name,
    /// What opens the way forward.
    pub objective: ObjectiveKind,
    /// For `survive`, how long. Otherwise 0.
    pub seconds: f64,
    /// For `report`, what the game reports. Otherwise `""`.
    pub report: Name,
    /// The indices of the doors that shut until the objective is met. The one that the player came in by stays open.
    pub shuts: Vec<usize>,
    /// Whether the door that the player came in by shuts too.
    pub seal: bool,
    /// The most enemies alive at once, or 0 for any number.
    pub cap: u32,
    /// Factors on counts and budgets for one player, two, and so on. Left out if there are none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub per_player: Vec<f64>,
    /// When its drawn waves hold back. Left out if they never do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stress: Option<Stress>,
    /// The factor on its enemies' health and damage.
    pub strength: f64,
    /// The sum of its enemies' threat, at a strength of 1.
    pub threat: f64,
    /// Its waves. Rooms with the same encounter share them.
    pub waves: Arc<[PlacedWave]>,
    /// The game's own data.
    pub properties: Vec<Property>,
}

impl PlacedEncounter {
    /// Its threat at its strength.
    pub fn intensity(&self) -> f64 {
        self.threat * self.strength
    }

    /// What a [`Spawner`](crate::waves::Spawner) plays of it.
    pub fn table(&self) -> WaveTable {
        let wave = |placed: &PlacedWave| match placed.lanes.is_empty() {
            true => placed.to_wave(),
            false => Wave { marker: String::new(), ..placed.to_wave() },
        };
        WaveTable {
            cap: Some(self.cap).filter(|&cap| cap > 0),
            strength: self.strength,
            per_player: self.per_player.clone(),
            stress: self.stress,
            threat: self.waves.iter().flat_map(|wave| &wave.pool).map(|entry| (&entry.enemy, entry.threat)).collect(),
            ..WaveTable::new(Vec::from_iter(self.waves.iter().map(wave)))
        }
    }
}

/// The kind of an [`Objective`](super::Objective).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum ObjectiveKind {
    /// Kill every enemy.
    Clear,
    /// Stay for `seconds`.
    Survive,
    /// Do what the game reports as `report`.
    Report,
    /// Nothing.
    Optional,
}

/// A wave of a [`PlacedEncounter`]. Its `marker` is always there, and is the first of its `lanes` if it has any.
pub type PlacedWave = FlatWave;

/// A point of a level's intensity curve.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Intensity {
    /// The id of a room on the main path.
    pub room: usize,
    /// The threat of its encounter times its strength, or 0 if it has none.
    pub value: f64,
}
