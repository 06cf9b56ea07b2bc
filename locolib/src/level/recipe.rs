//! Level recipes as a designer writes them.

use serde::{Deserialize, Serialize};

use super::{Constraints, GENERATOR, Pacing};
use crate::defaults::is_default;
use crate::{Named, Properties};

/// A graph of named rooms, joined by paced runs of generated rooms.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// The node where the player begins. Its room stands at the origin.
    pub start: String,
    /// The node where the level ends.
    pub goal: String,
    /// The rooms that every seed has.
    pub nodes: Named<Node>,
    /// How the nodes are joined. Links may form loops.
    #[serde(default, skip_serializing_if = "is_default")]
    pub links: Vec<Link>,
    /// The odds of an aggressive room in a run. Default: 0.4; 0.8 after two passive; 0.2 after two aggressive.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pacing: Pacing,
    /// Single offshoot rooms on unused exits.
    #[serde(default, skip_serializing_if = "is_default")]
    pub special: Option<Special>,
    /// The least and the greatest elevation of every room's origin. The start room's is 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub elevation: Option<[f64; 2]>,
    /// Further rules that every level must meet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub constraints: Constraints,
    /// Seeds worth coming back to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub favourites: Vec<Favourite>,
}

impl Recipe {
    /// The most nodes that a recipe may have.
    pub const MAX_NODES: usize = 20_000;
    /// The most rooms that its nodes and runs may come to.
    pub const MAX_ROOMS: usize = 1_000_000;
    /// The most independent loops that its links may form.
    pub const MAX_LOOPS: usize = 500;
    /// The most different keys that its locks may need.
    pub const MAX_KEYS: usize = 64;

    /// A node `start`, a run, and a node `goal`.
    pub fn line(start_type: impl Into<String>, run: Run, goal_type: impl Into<String>) -> Self {
        Self {
            start: "start".into(),
            goal: "goal".into(),
            nodes: [("start", Node::new(start_type)), ("goal", Node::new(goal_type))].into(),
            links: vec![Link::new("start", "goal").with_run(run)],
            ..Self::default()
        }
    }
}

/// A room that every seed has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Node {
    /// Its room type.
    #[serde(rename = "type")]
    pub room_type: String,
    /// The least and the greatest elevation of its room's origin.
    #[serde(default, skip_serializing_if = "is_default")]
    pub elevation: Option<[f64; 2]>,
    /// The encounter in its room, in place of that of its type.
    #[serde(default, skip_serializing_if = "is_default")]
    pub encounter: Option<String>,
    /// Where the editor draws it in the graph. It has no effect on levels.
    #[serde(default, skip_serializing_if = "is_default")]
    pub canvas: Option<[f64; 2]>,
    /// The game's own data. It joins that of the room, and wins where both have a name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl Node {
    /// A node of a room type.
    pub fn new(room_type: impl Into<String>) -> Self {
        Self { room_type: room_type.into(), ..Self::default() }
    }
}

/// A way between two nodes. It can be walked both ways unless it is `one_way`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Link {
    /// The node that it leaves, by a door that is not an `entry`.
    pub from: String,
    /// The node that it reaches, by a door that is not an `exit`.
    pub to: String,
    /// The rooms between the two. Without it, they share a door.
    #[serde(default, skip_serializing_if = "is_default")]
    pub run: Option<Run>,
    /// Locks the link's last door, the one into `to`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lock: Option<Lock>,
    /// Whether the link's last door opens only toward `to`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub one_way: bool,
}

impl Link {
    /// Two nodes that share a door.
    pub fn new(from: impl Into<String>, to: impl Into<String>) -> Self {
        Self { from: from.into(), to: to.into(), ..Self::default() }
    }

    /// Puts a run of rooms between the nodes.
    #[must_use]
    pub fn with_run(self, run: Run) -> Self {
        Self { run: Some(run), ..self }
    }
}

/// Generated rooms along a link.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Run {
    /// The least and the most rooms.
    pub length: [u32; 2],
    /// Room types and their weights. Pacing draws the group, then these draw a type within it.
    pub types: Named<f64>,
}

impl Run {
    /// From `min` to `max` rooms of weighted types.
    pub fn new(min: u32, max: u32, types: impl Into<Named<f64>>) -> Self {
        Self { length: [min, max], types: types.into() }
    }
}

/// A lock on a link. Keys are not used up, so several locks may share one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Lock {
    /// The name of the key that opens it.
    pub key: String,
    /// The node that holds the key. Without it, each seed picks a room from which the level can always be finished.
    #[serde(default, skip_serializing_if = "is_default")]
    pub key_in: Option<String>,
}

/// Single offshoot rooms, placed after everything else.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Special {
    /// Room types and their weights.
    pub types: Named<f64>,
    /// The odds, from 0 to 1, that an unused exit gets one.
    pub chance: f64,
    /// The most that a level has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub max: Option<u32>,
}

/// A seed worth coming back to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Favourite {
    /// The seed.
    #[serde(with = "crate::random::seed_text")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub seed: u64,
    /// The generator number under which it was chosen.
    pub generator: u32,
    /// Why it was kept.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
}

impl Favourite {
    /// `seed`, under today's generator.
    pub fn new(seed: u64) -> Self {
        Self { seed, generator: GENERATOR, note: String::new() }
    }
}
