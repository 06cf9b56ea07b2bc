//! What ties a section of a stream to its neighbours: the room that it begins in, the rooms behind it, and a goal
//! that can be left.

use super::blueprint::Blueprint;
use super::compile::Catalogue;
use super::ids::{NodeId, RoomTypeId, SlotId, TemplateId};
use super::layout::{Layout, Placement};
use super::plan::{Pin, Plan};
use super::topology::Topology;
use crate::rooms::Doors;

/// The goal room of the section before, as this section's start room.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub room_type: RoomTypeId,
    pub placement: Placement,
    /// The fixed doors that the section before has joined.
    pub taken: Doors,
}

#[derive(Debug, Default)]
pub(crate) struct Seam {
    pub section: u32,
    /// The seed of the stream.
    pub seed: u64,
    /// The first section has none.
    pub entry: Option<Entry>,
    /// The rooms of earlier sections, but for the entry.
    pub behind: Layout,
    /// How much the runway of its goal widens. It has none if this is negative.
    pub spread: f64,
}

impl Seam {
    /// Pins the start room, and asks for a goal room that has the doors of the next start too.
    pub fn prepare(&self, blueprint: &Blueprint, topology: &Topology, plan: &mut Plan) {
        let goal = plan.slot_of(blueprint.graph.goal);
        plan.slots[goal].needs = needs_of_goal(blueprint, topology);
        if let Some(entry) = &self.entry {
            let start = &mut plan.slots[SlotId::START];
            (start.room_type, start.pin) = (entry.room_type, Pin::Template(entry.template(&blueprint.catalogue)));
            plan.inherits_start = true;
        }
    }
}

impl Entry {
    fn template(&self, catalogue: &Catalogue) -> TemplateId {
        catalogue.variants[self.placement.variant].template
    }
}

/// How many links arrive at the room that two sections share, and how many leave it.
pub(crate) fn needs_of_goal(blueprint: &Blueprint, topology: &Topology) -> [u32; 2] {
    [0, 1].map(|way| topology.needs[blueprint.graph.goal][way] + topology.needs[NodeId::START][way])
}
