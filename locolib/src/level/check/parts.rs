//! A compiled recipe, as the checks read it.

use crate::level::compile::{Catalogue, Extras, Graph, Menus, Rules};
use crate::level::ids::{LinkId, NodeId, RoomTypeId};
use crate::level::recipe::Recipe;
use crate::problem::Path;

#[derive(Clone, Copy)]
pub(crate) struct Parts<'a> {
    pub recipe: &'a Recipe,
    pub catalogue: &'a Catalogue,
    pub menus: &'a Menus,
    pub graph: &'a Graph,
    pub rules: &'a Rules,
    pub extras: &'a Extras,
}

impl<'a> Parts<'a> {
    pub(super) fn run_types(&self, link: LinkId) -> impl Iterator<Item = RoomTypeId> + Clone + use<'a> {
        self.menus[self.graph.links[link].menu].types()
    }

    pub(super) fn node_at(&self, at: &Path, node: NodeId) -> Path {
        at.field("nodes").key(&self.graph.nodes[node].name)
    }

    pub(super) fn link_at(&self, at: &Path, link: LinkId) -> Path {
        at.field("links").index(link.index())
    }
}
