//! Some of a recipe's nodes and links, taken together.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::level::{Link, Recipe};
use crate::project::GraphPiece;
use crate::project::entries::Namer;

/// How far down copies of nodes go when their places in the graph are taken.
const ASIDE: f64 = 80.0;

/// Nodes and links of one recipe. Those that the recipe lacks are passed over.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GraphParts {
    /// By name.
    pub nodes: BTreeSet<String>,
    /// By index.
    pub links: BTreeSet<usize>,
}

impl GraphParts {
    /// The nodes, the links, the links between those nodes, and the nodes at the ends of the links.
    pub(super) fn extract(&self, recipe: &Recipe) -> GraphPiece {
        let is_between = |link: &Link| self.nodes.contains(&link.from) && self.nodes.contains(&link.to);
        let links =
            recipe.links.iter().enumerate().filter(|(index, link)| self.links.contains(index) || is_between(link));
        let links: Vec<_> = links.map(|(_, link)| link.clone()).collect();
        let ends: HashSet<_> = links.iter().flat_map(|link| [&link.from, &link.to]).collect();
        let nodes = recipe.nodes.iter().filter(|(name, _)| self.nodes.contains(*name) || ends.contains(name));
        GraphPiece { nodes: nodes.map(|(name, node)| (name, node.clone())).collect(), links, ..GraphPiece::default() }
    }

    /// Takes them out of their recipe. A node takes its links along, and any key that lay in it is placed by the seed.
    pub fn remove(&self, recipe: &mut Recipe) {
        let mut indices = 0..;
        recipe.links.retain(|link| {
            let is_picked = indices.next().is_some_and(|index| self.links.contains(&index));
            !(is_picked || self.nodes.contains(&link.from) || self.nodes.contains(&link.to))
        });
        recipe.nodes.retain(|name, _| !self.nodes.contains(name));
        let locks =
            recipe.links.iter_mut().map(|link| &mut link.lock).chain(recipe.branches.iter_mut().map(|it| &mut it.lock));
        locks.flatten().for_each(|lock| drop(lock.key_in.take_if(|home| self.nodes.contains(home))));
    }

    /// Adds copies of them, and of the links between those nodes, to their own recipe. Gives the copies.
    pub fn duplicate(&self, recipe: &mut Recipe) -> Self {
        insert(self.extract(recipe), &self.nodes, recipe)
    }
}

/// Adds a piece of graph to a recipe. The `picked` nodes are new ones. The others are the recipe's own, if it has them.
pub(super) fn insert(mut piece: GraphPiece, picked: &BTreeSet<String>, recipe: &mut Recipe) -> GraphParts {
    piece.nodes.retain(|name, _| picked.contains(name) || !recipe.nodes.contains_key(name));
    let (mut namer, mut renamed) = (Namer::default(), HashMap::new());
    for name in piece.nodes.keys().filter(|name| recipe.nodes.contains_key(*name)) {
        let is_taken = |name: &str| recipe.nodes.contains_key(name) || piece.nodes.contains_key(name);
        renamed.insert(name.clone(), namer.numbered(name, is_taken));
    }
    let follow = |name: &String| renamed.get(name).unwrap_or(name).clone();

    let bits = |[x, y]: [f64; 2]| [x.to_bits(), y.to_bits()];
    let taken: HashSet<_> = recipe.nodes.values().filter_map(|node| node.canvas).map(bits).collect();
    for _ in 0..taken.len() {
        if !piece.nodes.values().filter_map(|node| node.canvas).any(|at| taken.contains(&bits(at))) {
            break;
        }
        piece.nodes.values_mut().flat_map(|node| &mut node.canvas).for_each(|[_, y]| *y -= ASIDE);
    }

    let first = recipe.links.len();
    let parts = GraphParts {
        nodes: piece.nodes.keys().map(follow).collect(),
        links: (first..first + piece.links.len()).collect(),
    };
    recipe.nodes.extend(piece.nodes.drain(..).map(|(name, node)| (follow(&name), node)));
    for mut link in piece.links {
        (link.from, link.to) = (follow(&link.from), follow(&link.to));
        if let Some(lock) = &mut link.lock {
            lock.key_in = lock.key_in.as_ref().map(follow).filter(|home| recipe.nodes.contains_key(home));
        }
        recipe.links.push(link);
    }
    parts
}
