//! A wave table, with all that decides how it is played.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{After, Side, Timeline, Wave};
use crate::Named;
use crate::defaults::{is_default, is_one, one};

/// All that a [`Spawner`](super::Spawner) plays. Missions and encounters each give one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct WaveTable {
    /// The names of the places to spawn. Without any, they are `left`, `right` and the tags that the waves name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lanes: Vec<String>,
    /// The most enemies alive at once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cap: Option<u32>,
    /// Multiplies every enemy's health, shield and damage.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[cfg_attr(feature = "schema", schemars(extend("default" = one())))]
    pub strength: f64,
    /// Factors on counts and budgets for one player, two, and so on. More players take the last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub per_player: Vec<f64>,
    /// When drawn waves hold back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stress: Option<Stress>,
    /// What each enemy of a pool takes from a budget.
    #[serde(default, skip_serializing_if = "is_default")]
    pub threat: Named<f64>,
    /// Its rows.
    pub waves: Vec<Wave>,
}

impl Default for WaveTable {
    fn default() -> Self {
        Self::new([])
    }
}

impl WaveTable {
    /// A table of `waves`, with every default.
    pub fn new(waves: impl Into<Vec<Wave>>) -> Self {
        let (lanes, per_player, threat) = Default::default();
        Self { lanes, cap: None, strength: 1.0, per_player, stress: None, threat, waves: waves.into() }
    }

    /// Fills in [`threat`](Self::threat) for the enemies of its pools.
    #[must_use]
    pub fn with_threat(self, threat: impl Fn(&str) -> f64) -> Self {
        let pools = self.waves.iter().filter_map(|wave| wave.draw.as_ref());
        let drawn: BTreeSet<_> = pools.flat_map(|draw| draw.pool.names()).collect();
        Self { threat: drawn.into_iter().map(|enemy| (enemy, threat(enemy))).collect(), ..self }
    }

    /// The same table for another program to read: in time order, and with a side for each wave of a train.
    #[must_use]
    pub fn for_export(&self) -> Self {
        let mut waves = in_time_order(&self.waves);
        for wave in waves.iter_mut().filter(|wave| self.lanes.is_empty() && wave.named_lanes().is_empty()) {
            wave.side.get_or_insert_default();
        }
        Self { waves, ..self.clone() }
    }

    /// The names of the enemies that it can bring, in alphabetical order.
    pub fn enemies(&self) -> BTreeSet<&str> {
        self.waves.iter().flat_map(Wave::enemies).collect()
    }

    /// Every lane: its own, or else the two sides and then the tags that its waves name.
    pub fn all_lanes(&self) -> Vec<&str> {
        if !self.lanes.is_empty() {
            return self.lanes.iter().map(String::as_str).collect();
        }
        let sides = Side::ALL.map(Side::name);
        let tags: BTreeSet<_> = self.waves.iter().flat_map(Wave::named_lanes).map(String::as_str).collect();
        sides.into_iter().chain(tags.into_iter().filter(|tag| !sides.contains(tag))).collect()
    }

    /// The factor on counts and budgets for that many players.
    pub fn factor(&self, players: u32) -> f64 {
        self.per_player.get(players.saturating_sub(1) as usize).or(self.per_player.last()).copied().unwrap_or(1.0)
    }
}

/// Pacing that reacts to play. The game reports how hard pressed its players are, on a scale of its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Stress {
    /// Once stress reaches this, the clock of every wave with a `draw` stops.
    pub high: f64,
    /// It runs again once stress has fallen to this.
    pub low: f64,
}

impl Default for Stress {
    fn default() -> Self {
        Self { high: 0.8, low: 0.3 }
    }
}

/// The table by earliest time and then by row. A wave that waits for the row before stays right behind that row.
#[doc(hidden)]
pub fn in_time_order<'a>(waves: &'a [Wave]) -> Vec<Wave> {
    let (blocks, mut row) = (Timeline::new(waves, |_| 1.0).blocks, 0);
    let with_start = |chain: &'a [Wave]| {
        row += chain.len();
        (chain, blocks[row - chain.len()].start)
    };
    let mut chains: Vec<_> = waves.chunk_by(|_, next| next.after == After::PreviousCleared).map(with_start).collect();
    chains.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut ordered = Vec::with_capacity(waves.len());
    for (chain, _) in chains {
        // The table's first row has nothing to wait for, and must not find something by moving down.
        ordered.push(Wave { after: After::Start, ..chain[0].clone() });
        ordered.extend_from_slice(&chain[1..]);
    }
    ordered
}
