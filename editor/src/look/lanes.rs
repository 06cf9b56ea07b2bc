//! The lanes that waves are shown in.

use locolib::level::Encounter;
use locolib::waves::{Wave, WaveSide};

/// The sides, in the order of their lanes.
pub const SIDES: [(WaveSide, &str); 4] =
    [(WaveSide::Left, "Left"), (WaveSide::Right, "Right"), (WaveSide::Both, "Both"), (WaveSide::Random, "Random")];

/// Where the waves of one lane come from.
#[derive(Clone, Debug, PartialEq)]
pub enum Lane {
    /// A side of the train.
    Side(WaveSide),
    /// The markers of a room that have this tag.
    Marker(String),
    /// One of a mission's own lanes.
    Named(String),
    /// All of those in turn.
    All,
}

impl Lane {
    pub fn title(&self) -> &str {
        match self {
            Self::Side(side) => SIDES.iter().find(|(other, _)| other == side).map_or("", |(_, title)| title),
            Self::Marker(name) | Self::Named(name) => name,
            Self::All => "All lanes",
        }
    }

    pub fn holds(&self, wave: &Wave) -> bool {
        match self {
            Self::Side(side) if wave.lanes.is_empty() => wave.side.unwrap_or_default() == *side,
            Self::Side(side) => wave.lanes.contains(&side.to_string()),
            Self::Named(name) => wave.lanes.contains(name),
            Self::All => wave.lanes.is_empty(),
            Self::Marker(tag) => Encounter::tags_of(wave).any(|own| own == tag),
        }
    }

    /// Makes a wave come from here.
    pub fn take(&self, wave: &mut Wave) {
        (wave.side, wave.marker, wave.lanes) = Default::default();
        match self {
            Self::Side(side) => wave.side = Some(*side),
            Self::Marker(tag) => wave.marker.clone_from(tag),
            Self::Named(name) => wave.lanes.push(name.clone()),
            Self::All => {}
        }
    }
}
