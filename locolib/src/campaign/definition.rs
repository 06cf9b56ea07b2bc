//! The campaign as a designer writes it.

use serde::{Deserialize, Serialize};

use crate::Named;
use crate::defaults::is_default;
use crate::mission::{Cart, Mission};
use crate::problem::{Path, Problems};

/// Missions in order. Prices and rewards stand on the carts and the missions, and the slots on the train.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Campaign {
    /// The credits that a player starts with.
    pub credits: u32,
    /// The missions, in the order that they are played.
    pub stages: Vec<Stage>,
}

/// A mission's place in the campaign.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Stage {
    /// The mission's name.
    pub mission: String,
    /// A cart that the player gets free on first reaching this stage. Until then it cannot be bought.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gift: Option<String>,
}

impl Campaign {
    /// The first stage at which `cart` can be used: the first that gives it, or 0 if none does.
    pub fn unlocks_at(&self, cart: &str) -> usize {
        self.stages.iter().position(|stage| stage.gift.as_deref() == Some(cart)).unwrap_or(0)
    }

    /// Whether a player at `stage` has a weapon among `owned`, or can buy one.
    pub(super) fn can_arm(&self, carts: &Named<Cart>, stage: usize, owned: &[String], credits: u64) -> bool {
        let is_within_reach = |(name, cart): (&String, &Cart)| {
            self.unlocks_at(name) <= stage && (owned.contains(name) || u64::from(cart.price) <= credits)
        };
        carts.iter().filter(|(_, cart)| cart.weapon.is_some()).any(is_within_reach)
    }

    pub(crate) fn validate(&self, carts: &Named<Cart>, missions: &Named<Mission>, problems: &mut Problems) {
        let (at, before) = (Path::section("campaign"), problems.len());
        for (index, stage) in self.stages.iter().enumerate() {
            let here = at.field("stages").index(index);
            let mission = problems.check_name(here.field("mission"), "mission", &stage.mission, missions);
            if mission.is_some_and(|mission| !mission.has_train()) {
                let message = format!("`{}` has lanes, and the campaign is the train's", stage.mission);
                problems.error(here.field("mission"), message, "choose a mission without `lanes`");
            }
            if let Some(gift) = &stage.gift {
                problems.check_name(here.field("gift"), "cart", gift, carts);
            }
        }
        if let Some(first) = self.stages.first()
            && problems.len() == before
            && !self.can_arm(carts, 0, first.gift.as_slice(), self.credits.into())
        {
            problems.error(
                at.field("stages").index(0),
                "a player starts with no weapon, and cannot buy one",
                "make a weapon this stage's `gift`, or raise the campaign's `credits`",
            );
        }
    }
}
