//! Pieces of graph that are drawn once and used in several recipes.

use serde::{Deserialize, Serialize};

use crate::Named;
use crate::defaults::is_default;
use crate::level::{Link, Node, Recipe};

/// Nodes and links that a node of any recipe can stand for, by naming them as its `piece`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct GraphPiece {
    /// The node at which the recipe's links arrive.
    pub start: String,
    /// The node from which the recipe's links leave. It may be the start.
    pub goal: String,
    /// Its named rooms.
    pub nodes: Named<Node>,
    /// How they are joined.
    #[serde(default, skip_serializing_if = "is_default")]
    pub links: Vec<Link>,
}

/// A recipe that has this graph and no other rules.
impl From<GraphPiece> for Recipe {
    fn from(GraphPiece { start, goal, nodes, links }: GraphPiece) -> Self {
        Self { start, goal, nodes, links, ..Self::default() }
    }
}

/// A recipe's graph, without its other rules.
impl From<Recipe> for GraphPiece {
    fn from(Recipe { start, goal, nodes, links, .. }: Recipe) -> Self {
        Self { start, goal, nodes, links }
    }
}
