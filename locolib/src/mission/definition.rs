//! Missions as a designer writes them.

use serde::{Deserialize, Serialize};

use super::{Cart, Enemy, Train};
use crate::Named;
use crate::defaults::{is_default, is_one, one};
use crate::waves::{Timeline, Wave};

/// The enemies and carts that a mission may use. [`Project::roster`](crate::Project::roster) gives a project's.
#[derive(Clone, Copy, Debug)]
pub struct Roster<'a> {
    /// The enemies, by name.
    pub enemies: &'a Named<Enemy>,
    /// The carts, by name.
    pub carts: &'a Named<Cart>,
    /// The train that pulls them.
    pub train: &'a Train,
}

impl Roster<'_> {
    /// The timeline of `waves`, with these enemies' threat. An unknown enemy counts as 1.
    pub fn timeline(&self, waves: &[Wave]) -> Timeline {
        Timeline::new(waves, |name| self.enemies.get(name).map_or(1.0, |enemy| enemy.threat))
    }
}

/// A mission. It needs only `waves`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Mission {
    /// The grid on each side of the train.
    #[serde(default, skip_serializing_if = "is_default")]
    pub grid: GridShape,
    /// The most enemies alive at once. Others wait for room.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cap: Option<u32>,
    /// Multiplies every enemy's health, shield and damage.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[cfg_attr(feature = "schema", schemars(extend("default" = one())))]
    pub strength: f64,
    /// Seconds from the start at which it is lost. Default: ten minutes after the last wave.
    #[serde(default, skip_serializing_if = "is_default")]
    pub time_limit: Option<f64>,
    /// Credits for winning, besides those for cargo.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reward: u32,
    /// The carts that it is played with when none are chosen. Default: one of each, weapons first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub loadout: Vec<String>,
    /// What comes, and when.
    #[serde(default)]
    pub waves: Vec<Wave>,
}

impl Default for Mission {
    fn default() -> Self {
        Self::new([])
    }
}

impl Mission {
    /// A mission of `waves`, with every default.
    pub fn new(waves: impl Into<Vec<Wave>>) -> Self {
        Self {
            grid: GridShape::default(),
            cap: None,
            strength: 1.0,
            time_limit: None,
            reward: 0,
            loadout: Vec::new(),
            waves: waves.into(),
        }
    }
}

/// The grid on one side of the train. The other side mirrors it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct GridShape {
    /// Cells along the train. With an even number, the extra column is at the front.
    pub columns: u32,
    /// Cells away from the train. Enemies spawn on the furthest row.
    pub rows: u32,
    /// Units from one cell to the next.
    pub spacing: f64,
    /// Units from the middle of the track to row 0.
    pub gap: f64,
}

impl Default for GridShape {
    fn default() -> Self {
        Self { columns: 13, rows: 8, spacing: 3.0, gap: 5.0 }
    }
}
