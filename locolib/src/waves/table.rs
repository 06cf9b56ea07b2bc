//! Waves as a designer writes them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Properties;
use crate::defaults::is_default;

/// One row of a wave table.
///
/// ```
/// use locolib::waves::{Wave, WaveSide};
///
/// let wave = Wave::new(12.5, WaveSide::Left).with("seeker", 3).with("obelisk", 1);
/// assert_eq!(Wave { repeats: 2, every: 10.0, ..wave }.total(), 12);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Wave {
    /// When it arrives, in seconds from the moment that `after` names.
    pub at: f64,
    /// What `at` counts from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub after: After,
    /// In a mission, the side of the train that it comes from. Default: both.
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: Option<WaveSide>,
    /// In an encounter, the tag of the markers that it spawns at.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub marker: String,
    /// Its enemies, in the order that they appear.
    pub spawns: Vec<Spawn>,
    /// Seconds between one enemy and the next. With 0 they appear together.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spacing: f64,
    /// How many more times it arrives after the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeats: u32,
    /// Seconds from one arrival to the next, when it repeats.
    #[serde(default, skip_serializing_if = "is_default")]
    pub every: f64,
    /// The game's own data.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl Wave {
    /// A mission's wave, with no enemies yet.
    pub fn new(at: f64, side: WaveSide) -> Self {
        Self { at, side: Some(side), ..Self::default() }
    }

    /// An encounter's wave, with no enemies yet.
    pub fn at_marker(at: f64, tag: impl Into<String>) -> Self {
        Self { at, marker: tag.into(), ..Self::default() }
    }

    /// Adds enemies.
    #[must_use]
    pub fn with(mut self, enemy: impl Into<String>, count: u32) -> Self {
        self.spawns.push(Spawn { enemy: enemy.into(), count });
        self
    }

    /// How many times it arrives. A wave with no enemies has nothing to repeat.
    pub fn arrivals(&self) -> u64 {
        if self.size() == 0 { 1 } else { u64::from(self.repeats) + 1 }
    }

    /// How many enemies one arrival brings.
    pub fn size(&self) -> u64 {
        self.spawns.iter().map(|spawn| u64::from(spawn.count)).sum()
    }

    /// How many enemies it brings in all. The spawner and the timeline both count by this.
    pub fn total(&self) -> u64 {
        self.size().saturating_mul(self.arrivals())
    }

    /// Seconds from its first enemy to its last, if none has to wait for room.
    pub fn duration(&self) -> f64 {
        (self.arrivals() - 1) as f64 * self.every + self.size().saturating_sub(1) as f64 * self.spacing
    }
}

/// A wave table as a file of its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct WaveTable {
    /// Its rows.
    pub waves: Vec<Wave>,
}

impl WaveTable {
    /// `waves` for another program to read: in time order, and each with a side or a marker.
    pub fn new(waves: &[Wave]) -> Self {
        let mut waves = in_time_order(waves);
        for wave in waves.iter_mut().filter(|wave| wave.marker.is_empty()) {
            wave.side.get_or_insert_default();
        }
        Self { waves }
    }
}

/// Some enemies of one kind.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Spawn {
    /// The enemy's name.
    pub enemy: String,
    /// How many.
    pub count: u32,
}

/// The moment that a wave's time counts from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum After {
    /// The start of the mission or encounter.
    #[default]
    Start,
    /// The death of the last enemy of the row before.
    PreviousCleared,
}

/// Where a mission's wave comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum WaveSide {
    /// The left of the train.
    Left,
    /// The right of the train.
    Right,
    /// The count is shared between the two sides.
    #[default]
    Both,
    /// One side, drawn once for the wave.
    Random,
}

/// A side of the train. The train heads along +x, so its left is +y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// Toward +y.
    Left,
    /// Toward -y.
    Right,
}

impl Side {
    /// Left, then right. `side as usize` is a position in this list.
    pub const ALL: [Self; 2] = [Self::Left, Self::Right];

    /// The sign of the world's y on this side.
    pub fn sign(self) -> f64 {
        match self {
            Self::Left => 1.0,
            Self::Right => -1.0,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Left => "left",
            Self::Right => "right",
        })
    }
}

impl fmt::Display for WaveSide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Both => "both",
            Self::Random => "random",
        })
    }
}

/// The table by time and then by row. A wave that waits for the row before stays right behind that row.
pub fn in_time_order(waves: &[Wave]) -> Vec<Wave> {
    let mut chains: Vec<_> = waves.chunk_by(|_, next| next.after == After::PreviousCleared).collect();
    // Adding 0 makes -0 and 0 one time.
    chains.sort_by(|a, b| (a[0].at + 0.0).total_cmp(&(b[0].at + 0.0)));
    let mut ordered = Vec::with_capacity(waves.len());
    for chain in chains {
        // The table's first row has nothing to wait for, and must not find something by moving down.
        ordered.push(Wave { after: After::Start, ..chain[0].clone() });
        ordered.extend_from_slice(&chain[1..]);
    }
    ordered
}
