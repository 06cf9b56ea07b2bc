//! Side branches, shortcuts, and doors that are joined by chance.

use serde::{Deserialize, Serialize};

use super::lock::Lock;
use crate::Named;
use crate::defaults::is_default;

/// A number of side branches. Each leaves a room that was placed before it, which may be another branch's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct BranchRule {
    /// The least and the most branches. The number is drawn evenly.
    pub count: [u32; 2],
    /// The least and the most rooms in each, drawn evenly.
    pub length: [u32; 2],
    /// Room types and their weights. They are paced like a run's, from the room that the branch leaves.
    pub types: Named<f64>,
    /// The types of its last room, and their weights. Without any, it is drawn like the others.
    #[serde(default, skip_serializing_if = "is_default")]
    pub end: Named<f64>,
    /// The types of room that it may leave. Without any, it may leave every room.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: Vec<String>,
    /// The least and the greatest depth of the room that it leaves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub depth: Option<[u32; 2]>,
    /// Locks its first door.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lock: Option<Lock>,
    /// Makes it a shortcut: its last room leads into an earlier room that was at least this many doors from
    /// where it left. It takes any length in its range that closes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rejoin: Option<u32>,
    /// Whether a shortcut's last door opens only toward the room that it rejoins.
    #[serde(default, skip_serializing_if = "is_default")]
    pub one_way: bool,
}

impl BranchRule {
    /// From `count[0]` to `count[1]` branches, of `length[0]` to `length[1]` rooms of weighted types.
    pub fn new(count: [u32; 2], length: [u32; 2], types: impl Into<Named<f64>>) -> Self {
        Self { count, length, types: types.into(), ..Self::default() }
    }
}

/// Joins two unused fixed doors that coincide and match, unless that would lead around a lock or a one-way door.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Joins {
    /// The odds, from 0 to 1, for each such pair.
    pub chance: f64,
}
