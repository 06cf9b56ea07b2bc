//! The train and its carts as a designer writes them.

use serde::{Deserialize, Serialize};

use crate::Properties;
use crate::defaults::is_default;
use crate::health::{Damage, Durability};

/// What every train has in common.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Train {
    /// The most carts that it pulls.
    pub slots: u32,
    /// The length of a cart, in units.
    pub cart_length: f64,
    /// The width of a cart, in units.
    pub cart_width: f64,
    /// How many close attackers fit on each side of a cart.
    pub latch_points: u32,
}

impl Default for Train {
    fn default() -> Self {
        Self { slots: 5, cart_length: 4.0, cart_width: 2.0, latch_points: 2 }
    }
}

/// A kind of cart: a weapon, a shield, cargo, or a mix.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Cart {
    /// Its health, and any shield of its own.
    #[serde(default)]
    pub durability: Durability,
    /// What it costs, in credits.
    #[serde(default, skip_serializing_if = "is_default")]
    pub price: u32,
    /// Credits paid when it arrives intact. With a reward it is cargo, and is bought anew for each mission.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reward: u32,
    /// Its turret.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapon: Option<Weapon>,
    /// The shields that it gives the whole train.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shield_generator: Option<ShieldGenerator>,
    /// What the game loads for it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub asset: String,
    /// The game's own data.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl Cart {
    /// Whether it is delivered at the end of a mission, rather than kept.
    pub fn is_cargo(&self) -> bool {
        self.reward > 0
    }
}

/// A turret.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    /// What one shot does to each thing that it hits.
    pub damage: Damage,
    /// Seconds from one shot until it is ready for the next.
    pub reload: f64,
    /// How fast it turns, in degrees a second.
    pub turn_speed: f64,
    /// What it fires.
    pub shot: Shot,
}

impl Default for Weapon {
    fn default() -> Self {
        Self {
            damage: Damage::new(5.0),
            reload: 0.1,
            turn_speed: 540.0,
            shot: Shot::Bullet { speed: 45.0, spread: 2.0 },
        }
    }
}

/// What a weapon fires.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Shot {
    /// It travels, and stops at the first thing in its way.
    Bullet {
        /// Units a second.
        speed: f64,
        /// The most degrees that it strays to either side.
        spread: f64,
    },
    /// It charges, then hits everything in a line at once, as far as the first plate.
    Beam {
        /// Seconds from the trigger to the beam.
        charge: f64,
        /// Its width, in units.
        width: f64,
    },
    /// It passes over armour, and hits everything around the point where it lands.
    Missile {
        /// Seconds from the launch to the blast.
        delay: f64,
        /// The blast's radius, in units.
        radius: f64,
    },
}

/// Passive shields for every cart, and an active ability that spends them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ShieldGenerator {
    /// Points of shield that each cart gains while this one stands.
    pub shield: f64,
    /// Points of it that come back each second.
    pub regeneration: f64,
    /// Seconds without damage before they do.
    pub delay: f64,
    /// Seconds that the active ability makes the train invulnerable. Afterwards every shield is empty.
    pub duration: f64,
    /// Points of health that the active ability restores to each cart.
    pub heal: f64,
    /// Seconds from the end of one use until the next.
    pub cooldown: f64,
}

impl Default for ShieldGenerator {
    fn default() -> Self {
        Self { shield: 25.0, regeneration: 3.0, delay: 5.0, duration: 3.0, heal: 15.0, cooldown: 40.0 }
    }
}
