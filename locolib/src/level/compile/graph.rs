//! A recipe's nodes and links, whether or not a seed has them.

use indexmap::{IndexMap, IndexSet};

use super::catalogue::Catalogue;
use super::menus::Menus;
use crate::level::ids::{IndexVec, LinkId, MenuId, NodeId, RoomTypeId};
use crate::level::recipe::{Link, Recipe};
use crate::random::{Fingerprint, scaled};
use crate::{Name, Named, Property};

#[derive(Clone, Debug)]
pub(crate) struct NodeSpec {
    pub name: Name,
    /// Of its name and its properties.
    pub hash: u64,
    pub room_type: RoomTypeId,
    pub menu: MenuId,
    pub chance: f64,
    /// Its choice, as an index into the graph's.
    pub choice: Option<usize>,
    pub no_keys: bool,
    pub elevation: Option<[f64; 2]>,
    pub properties: Vec<Property>,
}

#[derive(Clone, Debug)]
pub(crate) struct LinkSpec {
    pub from: NodeId,
    pub to: NodeId,
    pub chance: f64,
    pub length: [usize; 2],
    /// Empty if the link has no run.
    pub menu: MenuId,
    /// The name of its key, or `""`.
    pub lock: Name,
    /// The node that the designer put that key in, on this link or on any other.
    pub key_in: Option<NodeId>,
    pub one_way: bool,
}

impl LinkSpec {
    /// The node at which it ends, when it is followed in its own direction or against it.
    #[inline]
    pub fn head(&self, forward: bool) -> NodeId {
        if forward { self.to } else { self.from }
    }

    pub fn typical_doors(&self) -> usize {
        1 + (self.length[0] + self.length[1]) / 2
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    /// The start first, then as the links mention them, so that their names do not matter.
    pub nodes: IndexVec<NodeId, NodeSpec>,
    pub links: IndexVec<LinkId, LinkSpec>,
    pub goal: NodeId,
    /// The nodes of each choice that can be drawn, with their weights.
    pub choices: Vec<Vec<(NodeId, f64)>>,
    names: IndexSet<Name>,
}

impl Graph {
    /// `None` if the recipe names something that is not there.
    pub fn new(recipe: &Recipe, catalogue: &Catalogue, menus: &mut Menus) -> Option<Self> {
        let mentioned = recipe.links.iter().flat_map(|link| [link.from.as_str(), link.to.as_str()]);
        let names = [recipe.start.as_str()].into_iter().chain(mentioned).chain(recipe.nodes.names());
        let names: IndexSet<Name> = names.map(Name::from).collect();
        let id = |name: &str| names.get_index_of(name).map(NodeId::new);

        let mut nodes = IndexVec::with_capacity(names.len());
        let mut choices = IndexMap::<&str, Vec<(NodeId, f64)>>::new();
        for name in &names {
            let node = recipe.nodes.get(name.as_str())?;
            let (room_type, properties) = (catalogue.type_named(&node.room_type)?, node.properties.to_list());
            let choice = (!node.choice.is_empty()).then(|| {
                let entry = choices.entry(&node.choice);
                let index = entry.index();
                entry.or_default().extend((node.weight > 0.0).then_some((nodes.next_idx(), node.weight)));
                index
            });
            nodes.push(NodeSpec {
                name: name.clone(),
                hash: Fingerprint::default().with_text(name).with_json(&properties).0,
                room_type,
                menu: menus.single(room_type),
                chance: node.chance,
                choice,
                no_keys: node.no_keys,
                elevation: node.elevation,
                properties,
            });
        }
        for members in choices.values_mut() {
            let heaviest = members.iter().map(|&(_, weight)| weight).fold(0.0, f64::max);
            members.iter_mut().for_each(|(_, weight)| *weight = scaled(*weight, heaviest));
        }

        let homes = recipe.key_homes();
        let link = |link: &Link| {
            let run = link.run.as_ref().filter(|run| run.length[1] > 0);
            let key = link.lock.as_ref().map_or("", |lock| &lock.key);
            Some(LinkSpec {
                from: id(&link.from)?,
                to: id(&link.to)?,
                chance: link.chance,
                length: run.map_or([0, 0], |run| run.length.map(|length| length as usize)),
                menu: menus.paced(catalogue, run.map_or(&Named::default(), |run| &run.types)),
                lock: key.into(),
                key_in: homes.get(key).and_then(|home| id(home)),
                one_way: link.one_way,
            })
        };
        let links = recipe.links.iter().map(link).collect::<Option<_>>()?;
        Some(Self { nodes, links, goal: id(&recipe.goal)?, choices: choices.into_values().collect(), names })
    }

    pub fn node_named(&self, name: &str) -> Option<NodeId> {
        self.names.get_index_of(name).map(NodeId::new)
    }

    /// Whether two seeds can have different nodes or links.
    pub fn varies(&self) -> bool {
        self.nodes.iter().any(|node| node.chance < 1.0 || node.choice.is_some())
            || self.links.iter().any(|link| link.chance < 1.0)
    }
}
