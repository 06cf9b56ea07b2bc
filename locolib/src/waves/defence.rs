//! The defenders of a table's lanes, in the few numbers that the lab's own model needs.

use serde::{Deserialize, Serialize};

use super::MAX_SECONDS;
use crate::defaults::is_default;
use crate::health::MAX_POINTS;
use crate::problem::{Path, Problems};
use crate::{Curve, Named};

/// A stand-in for a game's combat, to see where a table gets too hard. It changes nothing in play.
///
/// In each lane the defenders deal their damage to the enemy that came first. One that lives for the lane's `travel`
/// gets through and costs a life. The game is lost with the last life.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Defence {
    /// Damage a second in each lane, by seconds from the start.
    pub damage: Curve,
    /// Seconds that an enemy takes to get through a lane.
    pub travel: f64,
    /// How many enemies must get through for the game to be lost. A boss takes every life.
    pub lives: u32,
    /// How much players differ: each seed's damage is from 1 - `spread` to 1 + `spread` times what is stated.
    pub spread: f64,
    /// Lanes that differ from the rest.
    #[serde(skip_serializing_if = "is_default")]
    pub lanes: Named<LaneDefence>,
}

impl Default for Defence {
    fn default() -> Self {
        Self { damage: Curve(vec![[0.0, 50.0]]), travel: 10.0, lives: 10, spread: 0.25, lanes: Named::default() }
    }
}

/// How one lane of a [`Defence`] differs from the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct LaneDefence {
    /// Damage a second, by seconds from the start.
    #[serde(skip_serializing_if = "is_default")]
    pub damage: Option<Curve>,
    /// Seconds that an enemy takes to get through.
    #[serde(skip_serializing_if = "is_default")]
    pub travel: Option<f64>,
}

impl Defence {
    /// The damage and the travel of one lane.
    pub fn of_lane(&self, lane: &str) -> (&Curve, f64) {
        let own = self.lanes.get(lane);
        let damage = own.and_then(|own| own.damage.as_ref()).unwrap_or(&self.damage);
        (damage, own.and_then(|own| own.travel).unwrap_or(self.travel))
    }

    /// `owner` is the place of the mission or encounter, which has these `lanes`.
    pub(crate) fn validate(&self, lanes: &[&str], owner: &Path, problems: &mut Problems) {
        let at = owner.field("defence");
        let known: Named<()> = lanes.iter().map(|&lane| (lane, ())).collect();
        validate_lane(Some(&self.damage), Some(self.travel), &at, problems);
        problems.check_number(at.field("lives"), self.lives.into(), 1.0..);
        problems.check_number(at.field("spread"), self.spread, 0.0..=1.0);
        for (name, lane) in &self.lanes {
            let here = at.field("lanes").key(name);
            validate_lane(lane.damage.as_ref(), lane.travel, &here, problems);
            problems.check_name(here, "lane", name, &known);
        }
    }
}

fn validate_lane(damage: Option<&Curve>, travel: Option<f64>, at: &Path, problems: &mut Problems) {
    if let Some(damage) = damage {
        damage.validate(&at.field("damage"), 0.0..=MAX_POINTS, problems);
        if damage.0.is_empty() {
            problems.error(at.field("damage"), "the damage has no points", "add one, such as (0, 50)");
        }
    }
    if let Some(travel) = travel {
        problems.check_number(at.field("travel"), travel, 0.01..=MAX_SECONDS);
    }
}
