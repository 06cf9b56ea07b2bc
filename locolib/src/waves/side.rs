//! The two lanes of a train.

use std::fmt;

use serde::{Deserialize, Serialize};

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

    /// Its name as a lane.
    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
        }
    }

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
        f.pad(self.name())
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
