//! One player's progress, as plain data.

use serde::{Deserialize, Serialize};

use crate::random::{Fingerprint, seed_text};

/// Where a player stands. Saved and loaded at any point, it goes on exactly as it would have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CampaignState {
    /// Every mission's seed comes from this.
    #[serde(with = "seed_text")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub seed: u64,
    /// The stage to play, from 0. After the last it is the number of stages.
    pub stage: usize,
    /// What the player can spend.
    pub credits: u64,
    /// The carts that the player owns and that are not on a mission, in alphabetical order.
    pub carts: Vec<String>,
    /// The carts on the mission under way, from front to back. Between missions there are none.
    pub train: Vec<String>,
    /// How many missions have been played, won or lost.
    pub played: u64,
    /// How often the player has gone broke and started again.
    pub restarts: u64,
}

impl CampaignState {
    /// The seed of the mission that is next, or under way. Each try has its own.
    pub fn mission_seed(&self) -> u64 {
        Fingerprint::default().with(self.seed).with(self.played).0
    }

    #[cfg(feature = "train")]
    pub(super) fn store(&mut self, cart: String) {
        let place = self.carts.partition_point(|other| *other <= cart);
        self.carts.insert(place, cart);
    }
}

/// What came of a mission.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Receipt {
    /// Credits paid for the mission and its cargo.
    pub earned: u64,
    /// The carts that were destroyed.
    pub destroyed: Vec<String>,
    /// What happens now.
    pub next: Next,
}

/// What follows a mission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Next {
    /// The next stage.
    Advance,
    /// The same stage again.
    Retry,
    /// That was the last stage.
    Finished,
    /// The player has no weapon and cannot buy one. The campaign has started again, with its starting credits.
    Broke {
        /// The credits that were left, and are lost.
        forfeited: u64,
    },
}
