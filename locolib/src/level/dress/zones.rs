//! The parts of a level within which a player walks freely. A new door inside one leads around nothing.

use petgraph::algo::dominators::{Dominators, simple_fast};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::unionfind::UnionFind;

use crate::level::blueprint::Blueprint;
use crate::level::ids::{BranchId, IndexVec, SlotId, each};
use crate::level::plan::{Edge, Plan};
use crate::level::topology::Topology;

pub(super) struct Zones {
    /// By slot, one room that stands for its zone.
    of: IndexVec<SlotId, SlotId>,
    /// For each zone, the nearest other that every way to it passes.
    gateway: IndexVec<SlotId, Option<SlotId>>,
}

impl Zones {
    pub fn new(blueprint: &Blueprint, topology: &Topology, plan: &Plan) -> Self {
        // Past a one-way door, the proof that the goal can be reached counts on players having passed the keys that
        // lie on their way, and on their stopping at the goal. So no new door may lead around those rooms either.
        let homes = topology.maze.keys.iter().filter_map(|key| key.home).chain([blueprint.graph.goal]);
        let apart: Vec<SlotId> = homes.filter(|_| topology.maze.has_one_ways).map(|node| plan.slot_of(node)).collect();
        let is_border = |edge: &Edge| edge.locked || edge.one_way || edge.ends.iter().any(|end| apart.contains(end));
        let edges = || plan.edges.iter_enumerated().filter(|&(id, _)| !plan.is_shortcut(id)).map(|(_, edge)| edge);

        let mut joined = UnionFind::new(plan.slots.len());
        for edge in edges().filter(|edge| !is_border(edge)) {
            joined.union(edge.ends[0].index(), edge.ends[1].index());
        }
        let of: IndexVec<SlotId, SlotId> = joined.into_labeling().into_iter().map(SlotId::new).collect();
        let vertex = |slot: SlotId| NodeIndex::<u32>::new(of[slot].index());
        let crossings =
            edges().filter(|edge| is_border(edge)).flat_map(|&Edge { ends: [from, to], one_way, .. }| {
                [(vertex(from), vertex(to)), (vertex(to), vertex(from))].into_iter().take(if one_way { 1 } else { 2 })
            });
        let start = vertex(SlotId::START);
        let zones = DiGraph::<(), ()>::from_edges(crossings.chain([(start, start)]));
        let dominators: Dominators<NodeIndex> = simple_fast(&zones, start);
        let gateway = |zone: SlotId| {
            dominators.immediate_dominator(NodeIndex::new(zone.index())).map(|zone| SlotId::new(zone.index()))
        };
        let gateway =
            of.iter_enumerated().map(|(slot, &zone)| if slot == zone { gateway(zone) } else { None }).collect();
        Self { of, gateway }
    }

    /// Follows a branch that was added to the plan.
    pub fn add(&mut self, plan: &Plan, branch: BranchId) {
        let branch = &plan.branches[branch];
        let (host, is_locked) = (self.of[branch.from], plan.edges[branch.edges.start].locked);
        for _ in each(branch.rooms.clone()) {
            self.of.push(if is_locked { branch.rooms.start } else { host });
            self.gateway.push(is_locked.then_some(host));
        }
    }

    /// One room for each zone that these lie in.
    pub fn one_of_each(&self, slots: impl Iterator<Item = SlotId>) -> std::collections::BTreeSet<SlotId> {
        slots.map(|slot| self.of[slot]).collect()
    }

    pub fn are_one(&self, a: SlotId, b: SlotId) -> bool {
        self.of[a] == self.of[b]
    }

    /// Whether every player who gets to `later` can have been in `earlier`, whatever keys they hold.
    pub fn comes_first(&self, earlier: SlotId, later: SlotId) -> bool {
        std::iter::successors(Some(self.of[later]), |&zone| self.gateway[zone]).any(|zone| zone == self.of[earlier])
    }
}
