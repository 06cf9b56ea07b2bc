//! Further rules that a designer sets on a level.

use serde::{Deserialize, Serialize};

use crate::defaults::{is_default, is_one, one};
use crate::geometry::Rect;
use crate::{Curve, Named};

/// Rules that every level of a recipe meets. A room's depth is the fewest doors between it and the start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Constraints {
    /// The least and most uses of a room, by its name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub uses: Named<Uses>,
    /// The least and most rooms of a type, by its name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub type_uses: Named<Uses>,
    /// Which types may share a door, by the name of one of the two.
    #[serde(default, skip_serializing_if = "is_default")]
    pub neighbours: Named<Neighbours>,
    /// The room types in which no key is hidden. A lock's `key_in` may still name such a node.
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_keys: Vec<String>,
    /// Whether two joined rooms must be different templates.
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_repeat: bool,
    /// Factors on a room's weight, by its name, as points `[depth, factor]`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub depth_weights: Named<Curve>,
    /// Rooms that must appear within a range of depths.
    #[serde(default, skip_serializing_if = "is_default")]
    pub required: Vec<Required>,
    /// Every room stays inside this rectangle. The start room stands at the origin.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bounds: Option<Rect>,
    /// Outlines that no room may overlap, at any elevation.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keep_out: Vec<Vec<[f64; 2]>>,
    /// Outlines that no room may overlap between two elevations.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keep_out_volumes: Vec<KeepOutVolume>,
    /// The least distance between two rooms that are not joined.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gap: f64,
    /// The direction that the level tends to take.
    #[serde(default, skip_serializing_if = "is_default")]
    pub heading: Option<Heading>,
}

/// The types that a room type may share a door with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Neighbours {
    /// If there are any, it shares doors with these alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub only: Vec<String>,
    /// It never shares a door with these.
    #[serde(default, skip_serializing_if = "is_default")]
    pub never: Vec<String>,
}

impl Neighbours {
    /// Whether a room of this type may be a neighbour.
    pub fn allows(&self, room_type: &str) -> bool {
        let has = |list: &[String]| list.iter().any(|name| name == room_type);
        !has(&self.never) && (self.only.is_empty() || has(&self.only))
    }
}

/// A space that no room may overlap.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct KeepOutVolume {
    /// A simple polygon.
    pub outline: Vec<[f64; 2]>,
    /// Its lowest and its highest elevation.
    pub elevation: [f64; 2],
}

/// How often a room or a type appears in one level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Uses {
    /// At least this often.
    #[serde(default, skip_serializing_if = "is_default")]
    pub min: u32,
    /// At most this often.
    #[serde(default, skip_serializing_if = "is_default")]
    pub max: Option<u32>,
}

/// A room that must appear.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Required {
    /// The room's name.
    pub room: String,
    /// The least and the greatest depth at which it counts.
    pub depth: [u32; 2],
}

/// A preferred direction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Heading {
    /// Degrees counter-clockwise from +x: 90 is up.
    pub degrees: f64,
    /// The share of rooms, from 0 to 1, that are chosen to lead that way.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[cfg_attr(feature = "schema", schemars(extend("default" = one())))]
    pub strength: f64,
}
