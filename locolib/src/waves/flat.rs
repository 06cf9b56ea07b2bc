//! A wave without maps or nulls, which any engine's JSON reader takes.

use serde::{Deserialize, Serialize};

use super::{After, Draw, Spawn, Wave, WaveSide};
use crate::defaults::{is_default, is_one, one};
use crate::{Name, Property};

/// A wave as levels and exports hold it. A field that is left out is 0, false or empty; `chance` and `strength` are 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FlatWave {
    /// What other waves call it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// When it arrives, in seconds from the start or from the last of the things that it waits for.
    pub at: f64,
    /// Whether it waits for the row before.
    pub after: After,
    /// The names of the rows that it waits for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wait_for: Vec<String>,
    /// The report of the game's that it waits for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub event: String,
    /// The side of the train that it comes from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: Option<WaveSide>,
    /// The tag of the markers that it spawns at.
    #[serde(default, skip_serializing_if = "is_default")]
    pub marker: Name,
    /// The lanes or marker tags that its enemies take in turn, in place of `side` and `marker`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lanes: Vec<String>,
    /// Its enemies, in the order that they appear.
    pub spawns: Vec<Spawn>,
    /// The threat that each arrival spends on `pool`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub budget: f64,
    /// The enemies to draw from, by name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pool: Vec<PoolEnemy>,
    /// The odds of each arrival.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[cfg_attr(feature = "schema", schemars(extend("default" = one())))]
    pub chance: f64,
    /// Seconds between one enemy and the next.
    pub spacing: f64,
    /// How many more times it arrives after the first.
    pub repeats: u32,
    /// Whether it repeats for good.
    #[serde(default, skip_serializing_if = "is_default")]
    pub endless: bool,
    /// Seconds from one arrival to the next.
    pub every: f64,
    /// How many seconds shorter each gap is than the one before.
    #[serde(default, skip_serializing_if = "is_default")]
    pub quicken: f64,
    /// The shortest gap that `quicken` leads to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub min_every: f64,
    /// Arrival n has its counts and budget times 1 + `growth` · n.
    #[serde(default, skip_serializing_if = "is_default")]
    pub growth: f64,
    /// The factor on its enemies' health and damage.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[cfg_attr(feature = "schema", schemars(extend("default" = one())))]
    pub strength: f64,
    /// Arrival n has its strength times 1 + `strength_growth` · n.
    #[serde(default, skip_serializing_if = "is_default")]
    pub strength_growth: f64,
    /// Whether its enemies are bosses.
    #[serde(default, skip_serializing_if = "is_default")]
    pub boss: bool,
    /// The most of its own enemies alive at once, or 0 for any number.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cap: u32,
    /// The game's own data.
    pub properties: Vec<Property>,
}

/// An enemy of a [`FlatWave`]'s pool.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PoolEnemy {
    /// Its name.
    pub enemy: String,
    /// Its weight in the draw.
    pub weight: f64,
    /// What it takes from the budget.
    pub threat: f64,
    /// The time before which it is not drawn, counted as the wave's `at` is.
    pub unlock: f64,
}

impl FlatWave {
    /// `threat` gives the threat of an enemy of the pool, by name.
    pub fn new(wave: &Wave, threat: impl Fn(&str) -> f64) -> Self {
        let pool = wave.draw.iter().flat_map(|draw| {
            draw.pool.sorted().into_iter().map(|(enemy, &weight)| PoolEnemy {
                enemy: enemy.into(),
                weight,
                threat: threat(enemy),
                unlock: draw.unlocks_at(enemy),
            })
        });
        Self {
            name: wave.name.clone(),
            at: wave.at,
            after: wave.after,
            wait_for: wave.wait_for.clone(),
            event: wave.event.clone(),
            side: wave.side,
            marker: wave.marker.as_str().into(),
            lanes: wave.lanes.clone(),
            spawns: wave.spawns.clone(),
            budget: wave.draw.as_ref().map_or(0.0, |draw| draw.budget),
            pool: pool.collect(),
            chance: wave.chance,
            spacing: wave.spacing,
            repeats: wave.repeats,
            endless: wave.endless,
            every: wave.every,
            quicken: wave.quicken,
            min_every: wave.min_every,
            growth: wave.growth,
            strength: wave.strength,
            strength_growth: wave.strength_growth,
            boss: wave.boss,
            cap: wave.cap.unwrap_or(0),
            properties: wave.properties.to_list(),
        }
    }

    /// The wave that it was made from, without the game's own data.
    pub fn to_wave(&self) -> Wave {
        let locked = self.pool.iter().filter(|entry| entry.unlock != 0.0);
        let draw = (!self.pool.is_empty()).then(|| {
            Box::new(Draw {
                budget: self.budget,
                pool: self.pool.iter().map(|entry| (&entry.enemy, entry.weight)).collect(),
                unlock: locked.map(|entry| (&entry.enemy, entry.unlock)).collect(),
            })
        });
        Wave {
            name: self.name.clone(),
            at: self.at,
            after: self.after,
            wait_for: self.wait_for.clone(),
            event: self.event.clone(),
            side: self.side,
            marker: self.marker.to_string(),
            lanes: self.lanes.clone(),
            spawns: self.spawns.clone(),
            draw,
            chance: self.chance,
            spacing: self.spacing,
            repeats: self.repeats,
            endless: self.endless,
            every: self.every,
            quicken: self.quicken,
            min_every: self.min_every,
            growth: self.growth,
            strength: self.strength,
            strength_growth: self.strength_growth,
            boss: self.boss,
            cap: Some(self.cap).filter(|&cap| cap > 0),
            properties: Default::default(),
        }
    }
}
