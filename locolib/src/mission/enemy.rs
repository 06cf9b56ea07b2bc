//! Enemies as a designer writes them.

use serde::{Deserialize, Serialize};

use crate::Properties;
use crate::defaults::{is_default, is_one, one};
use crate::health::Durability;

/// A kind of enemy, composed from health, movement, attacks and armour.
///
/// One with an `explosion` or a `laser` is a close attacker: it leaves the grid for a latch point on the train.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Enemy {
    /// Its health and shield.
    #[serde(default)]
    pub durability: Durability,
    /// The radius of the body that shots must hit, in units.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[cfg_attr(feature = "schema", schemars(extend("default" = one())))]
    pub radius: f64,
    /// How it walks the grid.
    #[serde(default)]
    pub movement: Movement,
    /// It blows itself up on the train.
    #[serde(default, skip_serializing_if = "is_default")]
    pub explosion: Option<Explosion>,
    /// It burns the cart that it has latched on to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub laser: Option<Laser>,
    /// It fires projectiles from a distance.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gun: Option<Gun>,
    /// Armour that turns around it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plates: Option<Plates>,
    /// What one of them takes from a wave's budget, and counts in timelines and briefings.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[cfg_attr(feature = "schema", schemars(extend("default" = one())))]
    pub threat: f64,
    /// What the game loads for it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub asset: String,
    /// The game's own data.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl Default for Enemy {
    fn default() -> Self {
        Self {
            durability: Durability::default(),
            radius: 1.0,
            movement: Movement::default(),
            explosion: None,
            laser: None,
            gun: None,
            plates: None,
            threat: 1.0,
            asset: String::new(),
            properties: Properties::default(),
        }
    }
}

impl Enemy {
    /// Whether it attacks from a latch point.
    pub fn is_close_attacker(&self) -> bool {
        self.explosion.is_some() || self.laser.is_some()
    }

    /// The same enemy with its health, shield, regeneration and damage multiplied by `strength`.
    #[must_use]
    pub fn strengthened(&self, strength: f64) -> Self {
        let stronger = |Laser { damage, growth, peak, range }| Laser {
            damage: damage * strength,
            growth: growth * strength,
            peak: peak * strength,
            range,
        };
        Self {
            durability: self.durability.strengthened(strength),
            explosion: self.explosion.map(|explosion| Explosion { damage: explosion.damage * strength, ..explosion }),
            laser: self.laser.map(stronger),
            gun: self.gun.map(|gun| Gun { damage: gun.damage * strength, ..gun }),
            ..self.clone()
        }
    }

    /// For a close attacker, how far its centre stays from the cart.
    #[cfg(feature = "train")]
    pub(super) fn standoff(&self) -> Option<f64> {
        self.is_close_attacker().then(|| self.radius + self.laser.map_or(0.0, |laser| laser.range))
    }

    /// The radius that holds its body and its plates.
    #[cfg(feature = "train")]
    pub(super) fn outer_radius(&self) -> f64 {
        self.plates.map_or(self.radius, |plates| plates.radius.max(self.radius))
    }
}

/// How an enemy walks the grid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Movement {
    /// Units a second.
    pub speed: f64,
    /// The most cells that one step covers on each axis. With 0 it stays where it spawned.
    pub reach: u32,
    /// The pull toward cell (0, 0). On each axis, coming closer is this many times as likely as keeping the distance,
    /// and that is this many times as likely as going further. With 1 it wanders.
    pub bias: f64,
    /// Seconds that it rests on each cell.
    #[serde(skip_serializing_if = "is_default")]
    pub pause: f64,
    /// The nearest row that it walks to. A close attacker leaves for the train from there.
    #[serde(skip_serializing_if = "is_default")]
    pub nearest_row: u32,
}

impl Default for Movement {
    fn default() -> Self {
        Self { speed: 3.0, reach: 1, bias: 3.0, pause: 0.0, nearest_row: 0 }
    }
}

/// An attack that ends the enemy's life.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Explosion {
    /// Damage to the cart.
    pub damage: f64,
    /// Seconds from reaching the cart to the blast. With 0 it explodes on impact.
    #[serde(skip_serializing_if = "is_default")]
    pub fuse: f64,
}

impl Default for Explosion {
    fn default() -> Self {
        Self { damage: 25.0, fuse: 0.0 }
    }
}

/// A short beam that grows for as long as it stays on one cart.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Laser {
    /// Damage a second at first.
    pub damage: f64,
    /// How much that rises each second.
    pub growth: f64,
    /// The most damage a second.
    pub peak: f64,
    /// How far from the cart the enemy stays, in units.
    pub range: f64,
}

impl Default for Laser {
    fn default() -> Self {
        Self { damage: 1.0, growth: 1.0, peak: 15.0, range: 1.5 }
    }
}

impl Laser {
    /// Damage a second, after `seconds` on one cart.
    pub fn intensity(&self, seconds: f64) -> f64 {
        (self.damage + self.growth * seconds).min(self.peak)
    }
}

/// An attack by projectiles, which can be shot down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Gun {
    /// Damage of one projectile.
    pub damage: f64,
    /// Seconds between shots, and before the first.
    pub reload: f64,
    /// How near a cart must be, in units.
    pub range: f64,
    /// The projectile's speed, in units a second.
    pub speed: f64,
    /// The projectile's radius, in units.
    pub radius: f64,
    /// The damage that destroys a projectile.
    pub health: f64,
}

impl Default for Gun {
    fn default() -> Self {
        Self { damage: 10.0, reload: 4.0, range: 24.0, speed: 6.0, radius: 0.5, health: 5.0 }
    }
}

/// Plates on a ring around an enemy. They stop bullets and beams, whoever those were meant for, but not missiles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Plates {
    /// How many there are, evenly spread.
    pub count: u32,
    /// The share of the ring that they cover together, from 0 to 1.
    pub cover: f64,
    /// The ring's radius, in units.
    pub radius: f64,
    /// Degrees a second, counter-clockwise.
    pub spin: f64,
}

impl Default for Plates {
    fn default() -> Self {
        Self { count: 3, cover: 0.7, radius: 1.6, spin: 60.0 }
    }
}

impl Plates {
    /// Where each plate begins and ends, in degrees counter-clockwise from +x, when the first begins at `angle`.
    pub fn arcs(&self, angle: f64) -> impl Iterator<Item = [f64; 2]> + use<> {
        let (period, cover) = (360.0 / f64::from(self.count), self.cover);
        (0..self.count).map(move |plate| [0.0, cover].map(|part| angle + (f64::from(plate) + part) * period))
    }

    /// Whether one of those arcs holds `direction`.
    #[cfg(feature = "train")]
    pub(super) fn covers(&self, angle: f64, direction: f64) -> bool {
        let periods = (direction - angle) * f64::from(self.count) / 360.0;
        periods - libm::floor(periods) < self.cover
    }
}
