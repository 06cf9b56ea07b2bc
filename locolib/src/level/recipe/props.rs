//! Loot and other things that are put on markers.

use serde::{Deserialize, Serialize};

use crate::defaults::is_default;
use crate::{Curve, Named};

/// A kind of prop. It has a `count` or a `chance`. No marker gets two props.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct PropRule {
    /// The tag of the markers that it stands on.
    pub tag: String,
    /// The least and the most in a level. Every level has markers for the least.
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: Option<[u32; 2]>,
    /// The odds, from 0 to 1, that each free marker gets one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chance: Option<f64>,
    /// What the game loads for it, and the weights.
    pub assets: Named<f64>,
    /// The most in one room.
    #[serde(default, skip_serializing_if = "is_default")]
    pub per_room: Option<u32>,
    /// A factor on a marker's odds by its room's depth, as points `[depth, factor]`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_depth: Curve,
}

impl PropRule {
    /// From `count[0]` to `count[1]` props of weighted assets, on markers with `tag`.
    pub fn counted(tag: impl Into<String>, count: [u32; 2], assets: impl Into<Named<f64>>) -> Self {
        Self { tag: tag.into(), count: Some(count), assets: assets.into(), ..Self::default() }
    }
}
