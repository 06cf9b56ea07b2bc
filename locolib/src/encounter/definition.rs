//! Encounters as a designer writes them.

use serde::{Deserialize, Serialize};

use crate::defaults::is_default;
use crate::waves::Wave;
use crate::{Curve, Properties};

/// What happens in a room. A room type or a node names it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Encounter {
    /// What opens the way forward. Default: `clear`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub objective: Objective,
    /// Whether the door that the player came in by shuts too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seal: bool,
    /// The most enemies alive at once. The rest wait.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cap: Option<u32>,
    /// Its waves. Time counts from when the player enters. A wave with no `marker` spawns at the tag `spawn`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub waves: Vec<Wave>,
    /// The game's own data.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl Encounter {
    /// The tag of the markers that a wave spawns at when it names none.
    pub const DEFAULT_MARKER: &str = "spawn";

    /// Waves that must all be killed.
    pub fn new(waves: impl Into<Vec<Wave>>) -> Self {
        Self { waves: waves.into(), ..Self::default() }
    }

    /// The tag of the markers that one of its waves spawns at.
    pub fn marker_of(wave: &Wave) -> &str {
        if wave.marker.is_empty() { Self::DEFAULT_MARKER } else { &wave.marker }
    }
}

/// What the player must do before the way forward opens.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Objective {
    /// Kill every enemy of every wave.
    #[default]
    Clear,
    /// Stay in the room for a time. No more enemies come after it.
    Survive {
        /// How long.
        seconds: f64,
    },
    /// Something that the game reports, such as a hacked console. No more enemies come after it.
    Report {
        /// What the game reports.
        name: String,
    },
    /// Nothing: the waves come, and no door shuts.
    Optional,
}

/// How strong the enemies of encounters are. The two factors multiply, and each is 1 where it has no points.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Difficulty {
    /// By the room's depth: the fewest doors between it and the start.
    #[serde(skip_serializing_if = "is_default")]
    pub by_depth: Curve,
    /// By the level's number, from 1.
    #[serde(skip_serializing_if = "is_default")]
    pub by_level: Curve,
}

impl Difficulty {
    /// The strength of enemies at `depth` in the level whose number is `level`.
    pub fn strength(&self, depth: u32, level: u32) -> f64 {
        self.by_depth.at(depth.into()) * self.by_level.at(level.into())
    }
}
