//! The recipe, and its graph of nodes and links.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::branches::{BranchRule, Joins};
use super::constraints::{Constraints, Uses};
use super::lock::Lock;
use super::pacing::Pacing;
use super::props::PropRule;
use crate::defaults::{is_default, is_one, one};
use crate::level::output::GENERATOR;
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
    /// Its named rooms.
    pub nodes: Named<Node>,
    /// How the nodes are joined. Links may form loops.
    #[serde(default, skip_serializing_if = "is_default")]
    pub links: Vec<Link>,
    /// The odds of an aggressive room in a run. Default: 0.4; 0.8 after two passive; 0.2 after two aggressive.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pacing: Pacing,
    /// Rules for side branches and shortcuts, applied in order once the links stand.
    #[serde(default, skip_serializing_if = "is_default")]
    pub branches: Vec<BranchRule>,
    /// Doors that happen to coincide.
    #[serde(default, skip_serializing_if = "is_default")]
    pub joins: Option<Joins>,
    /// Single offshoot rooms on unused exits.
    #[serde(default, skip_serializing_if = "is_default")]
    pub special: Option<Special>,
    /// Further rules for special rooms, applied in order after `special`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub specials: Vec<Special>,
    /// What is put on markers, by a name for each kind.
    #[serde(default, skip_serializing_if = "is_default")]
    pub props: Named<PropRule>,
    /// For the asset of a room, a door or a wall: the assets that are drawn in its place, and their weights.
    #[serde(default, skip_serializing_if = "is_default")]
    pub variants: Named<Named<f64>>,
    /// The least and the greatest elevation of every room's origin. The start room's is 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub elevation: Option<[f64; 2]>,
    /// Short for `constraints.uses`. A room is named in only one of the two.
    #[serde(default, skip_serializing_if = "is_default")]
    pub uses: Named<Uses>,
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
    /// The most rooms that its nodes, runs and branches may come to.
    pub const MAX_ROOMS: usize = 1_000_000;
    /// The most independent loops that its links may form.
    pub const MAX_LOOPS: usize = 500;
    /// The most rules for branches. Each looks at every room.
    pub const MAX_BRANCH_RULES: usize = 1000;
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

    /// Every rule for special rooms, in the order in which they apply.
    pub fn special_rules(&self) -> impl Iterator<Item = &Special> + Clone {
        self.special.iter().chain(&self.specials)
    }

    /// The node of each key that the designer placed.
    pub(crate) fn key_homes(&self) -> BTreeMap<&str, &str> {
        let locks = self.links.iter().map(|link| &link.lock).chain(self.branches.iter().map(|rule| &rule.lock));
        locks.flatten().filter_map(|lock| Some((lock.key.as_str(), lock.key_in.as_deref()?))).collect()
    }
}

/// A named room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Node {
    /// Its room type.
    #[serde(rename = "type", default, skip_serializing_if = "String::is_empty")]
    pub room_type: String,
    /// The piece of graph that it stands for, in place of a room of a `type`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub piece: Option<String>,
    /// The odds, from 0 to 1, that a level has it. Without it, its links go too, and whatever the start then cannot reach.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[cfg_attr(feature = "schema", schemars(extend("default" = one())))]
    pub chance: f64,
    /// Of the nodes that share this name, one is drawn by `weight`. The others are absent.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub choice: String,
    /// Its weight within its choice.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[cfg_attr(feature = "schema", schemars(extend("default" = one())))]
    pub weight: f64,
    /// Whether no key is hidden in it. A lock's `key_in` may still name it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_keys: bool,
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

impl Default for Node {
    fn default() -> Self {
        Self {
            room_type: String::new(),
            piece: None,
            chance: 1.0,
            choice: String::new(),
            weight: 1.0,
            no_keys: false,
            elevation: None,
            encounter: None,
            canvas: None,
            properties: Properties::default(),
        }
    }
}

impl Node {
    /// A node of a room type.
    pub fn new(room_type: impl Into<String>) -> Self {
        Self { room_type: room_type.into(), ..Self::default() }
    }
}

/// A way between two nodes. It can be walked both ways unless it is `one_way`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// The odds, from 0 to 1, that a level has it.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[cfg_attr(feature = "schema", schemars(extend("default" = one())))]
    pub chance: f64,
}

impl Default for Link {
    fn default() -> Self {
        Self { from: String::new(), to: String::new(), run: None, lock: None, one_way: false, chance: 1.0 }
    }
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
    /// The odds, from 0 to 1, that a level has any. One that does has at least one, whatever `chance` is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level_chance: Option<f64>,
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
