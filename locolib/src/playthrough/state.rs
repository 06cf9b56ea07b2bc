//! One player's progress through a playthrough.

use serde::{Deserialize, Serialize};

use crate::Properties;
use crate::campaign::CampaignState;
use crate::defaults::is_default;
use crate::level::Walk;
use crate::mission::Replay;
use crate::random::seed_text;

/// All that a save holds. Saved and loaded at any point, it goes on exactly as it would have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct PlaythroughState {
    /// The playthrough's name in the project.
    pub playthrough: String,
    /// The seed of every level and mission comes from this.
    #[serde(with = "seed_text")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub seed: u64,
    /// The generator number under which it began.
    pub generator: u32,
    /// How many legs are finished.
    pub legs: u32,
    /// How many of those were levels.
    pub levels: u32,
    /// Credits, carts and missions won. Without missions, the credits are the game's to use.
    pub campaign: CampaignState,
    /// The points so far. The game decides what earns them.
    pub score: i64,
    /// The game's own data, such as upgrades and stats.
    #[serde(default, skip_serializing_if = "is_default")]
    pub data: Properties,
    /// The inputs of the mission under way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mission: Option<Replay>,
    /// The level being played, whole, with the player's place in it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub walk: Option<Walk>,
}
