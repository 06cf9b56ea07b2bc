//! What a player of the train does.

use serde::{Deserialize, Serialize};

use crate::geometry::Point;

/// What the player does in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Input {
    /// Where the turret in use turns to, and how far away a missile lands.
    pub aim: Point,
    /// Whether the trigger is held.
    pub fire: bool,
    /// The slot of the weapon to use. If no weapon stands there, the one in use stays.
    pub weapon: usize,
    /// Whether to use a shield cart's active ability, if one is ready.
    pub shield: bool,
}

#[cfg(feature = "train")]
impl Input {
    /// The same input, with an aim that arithmetic and JSON can hold.
    pub(super) fn tamed(self) -> Self {
        let tame = |value: f64| if value.is_nan() { 0.0 } else { value.clamp(-1e12, 1e12) };
        Self { aim: Point::new(tame(self.aim.x), tame(self.aim.y)), ..self }
    }
}
