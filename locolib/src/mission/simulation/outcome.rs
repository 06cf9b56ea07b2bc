//! How a mission ended.

use serde::{Deserialize, Serialize};

/// Why a mission is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// Won: every wave came, and every enemy is dead.
    Cleared,
    /// Lost with the last cart.
    Destroyed,
    /// Lost at the time limit.
    TimeLimit,
}

/// The result of a mission.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Outcome {
    /// Why it is over.
    pub ending: Ending,
    /// How long it took.
    pub seconds: f64,
    /// For each slot, whether the cart still stands.
    pub intact: Vec<bool>,
    /// The health of all carts together, from 0 to 1.
    pub train_health: f64,
    /// The row of the wave that arrived last, if any did.
    pub wave: Option<usize>,
    /// How many enemies appeared.
    pub spawned: u32,
    /// How many of them the weapons killed.
    pub kills: u32,
}

impl Outcome {
    /// Whether the waves were cleared.
    pub fn won(&self) -> bool {
        self.ending == Ending::Cleared
    }
}
