//! The encounters of a generated level.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::waves::{After, Spawn, Wave};
use crate::{Name, Property};

/// An encounter in one room of a level. It holds all that is needed to play it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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

    /// Its waves as a [`Spawner`](crate::waves::Spawner) or a [`Timeline`](crate::waves::Timeline) takes them.
    pub fn table(&self) -> Vec<Wave> {
        self.waves.iter().map(PlacedWave::to_wave).collect()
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

/// A wave of a [`PlacedEncounter`], with every field written out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PlacedWave {
    /// When it arrives, in seconds from the moment that `after` names.
    pub at: f64,
    /// What `at` counts from.
    pub after: After,
    /// The tag of the markers that it spawns at.
    pub marker: Name,
    /// Its enemies, in the order that they appear.
    pub spawns: Vec<Spawn>,
    /// Seconds between one enemy and the next.
    pub spacing: f64,
    /// How many more times it arrives after the first.
    pub repeats: u32,
    /// Seconds from one arrival to the next.
    pub every: f64,
    /// The game's own data.
    pub properties: Vec<Property>,
}

impl PlacedWave {
    fn to_wave(&self) -> Wave {
        let &Self { at, after, spacing, repeats, every, .. } = self;
        Wave {
            after,
            spawns: self.spawns.clone(),
            spacing,
            repeats,
            every,
            ..Wave::at_marker(at, self.marker.as_str())
        }
    }
}

/// A point of a level's intensity curve.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Intensity {
    /// The id of a room on the main path.
    pub room: usize,
    /// The threat of its encounter times its strength, or 0 if it has none.
    pub value: f64,
}
