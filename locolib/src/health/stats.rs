//! Durability and damage as a designer writes them.

use std::ops::Bound::{Excluded, Included};

use serde::{Deserialize, Serialize};

use crate::defaults::{is_default, is_one, one};
use crate::problem::{Path, Problems};

/// The most health, shield or damage that a project may name.
pub(crate) const MAX_POINTS: f64 = 1e12;

/// How much something can take.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Durability {
    /// Points of health. They do not come back by themselves.
    pub health: f64,
    /// Points of shield, which take damage first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shield: f64,
    /// Points of shield that come back each second.
    #[serde(default, skip_serializing_if = "is_default")]
    pub regeneration: f64,
    /// Seconds without damage before the shield starts to come back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub delay: f64,
}

impl Default for Durability {
    fn default() -> Self {
        Self::new(100.0)
    }
}

impl Durability {
    /// The same with its health, shield and regeneration multiplied by `strength`.
    #[must_use]
    pub fn strengthened(self, strength: f64) -> Self {
        let [health, shield, regeneration] =
            [self.health, self.shield, self.regeneration].map(|points| points * strength);
        Self { health, shield, regeneration, ..self }
    }

    /// Health, and no shield.
    pub fn new(health: f64) -> Self {
        Self { health, shield: 0.0, regeneration: 0.0, delay: 0.0 }
    }

    /// Sets the shield, the points of it that come back each second, and the quiet seconds before they do.
    #[must_use]
    pub fn with_shield(self, shield: f64, regeneration: f64, delay: f64) -> Self {
        Self { shield, regeneration, delay, ..self }
    }

    pub(crate) fn validate(&self, at: &Path, problems: &mut Problems) {
        problems.check_number(at.field("health"), self.health, (Excluded(0.0), Included(MAX_POINTS)));
        for (field, value) in [("shield", self.shield), ("regeneration", self.regeneration), ("delay", self.delay)] {
            problems.check_number(at.field(field), value, 0.0..=MAX_POINTS);
        }
    }
}

/// An amount of damage, and its type: how it fares against shields.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Damage {
    /// Points of damage.
    pub amount: f64,
    /// How many points of shield one point of it removes. Above 1 it is a type that strips shields.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[cfg_attr(feature = "schema", schemars(extend("default" = one())))]
    pub against_shields: f64,
}

impl Damage {
    /// Damage with no bonus.
    pub fn new(amount: f64) -> Self {
        Self { amount, against_shields: 1.0 }
    }

    /// Damage of the same type, `factor` times as much.
    #[must_use]
    pub fn times(self, factor: f64) -> Self {
        Self { amount: self.amount * factor, ..self }
    }

    pub(crate) fn validate(&self, at: &Path, problems: &mut Problems) {
        problems.check_number(at.field("amount"), self.amount, 0.0..=MAX_POINTS);
        problems.check_number(at.field("against_shields"), self.against_shields, 1e-3..=1e3);
    }
}
