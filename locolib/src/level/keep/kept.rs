//! The part of an old level that is kept, and how it is put down again.

use std::sync::Arc;

use crate::level::blueprint::Blueprint;
use crate::level::ids::{EdgeId, IndexVec, RoomTypeId, SlotId, TemplateId};
use crate::level::layout::Placement;
use crate::level::output::{DoorKind, Level, PlacedDoor, PlacedProp};
use crate::level::place::Placer;
use crate::level::plan::{Pin, Plan};
use crate::level::topology::Topology;
use crate::rooms::{DoorId, Doors};

/// How much of a room is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hold {
    Nothing,
    Type,
    Template,
    Place,
    /// Its place, its walls and its offshoots.
    Everything,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Kept {
    pub hold: Hold,
    /// Its id in the old level.
    pub id: usize,
    /// `None` if the kit no longer has it.
    pub room: Option<(RoomTypeId, Placement)>,
    pub blocked: Doors,
}

/// Part of an old level, by the slots of the new plan.
#[derive(Clone, Debug)]
pub(crate) struct Keep {
    pub(super) level: Arc<Level>,
    pub topology: Arc<Topology>,
    /// The links at their old lengths, with the branches and special rooms that are kept.
    pub(super) plan: Plan,
    pub(super) rooms: IndexVec<SlotId, Kept>,
    /// By old id.
    pub(super) slots: Vec<Option<SlotId>>,
    /// The index of each edge's old door.
    pub(super) doors: IndexVec<EdgeId, usize>,
    /// The rule and the length of each branch that is to be built anew.
    pub lost_branches: Vec<(usize, usize)>,
    /// A slot, and the template that it must not be.
    pub banned: Option<(SlotId, TemplateId)>,
}

impl Keep {
    /// The seed of the old level.
    pub fn seed(&self) -> u64 {
        self.level.seed
    }

    pub fn stands(&self, slot: SlotId) -> bool {
        self.rooms.get(slot).is_some_and(|kept| kept.hold >= Hold::Place)
    }

    /// The blocked doors of a room that gets no new offshoots.
    pub fn settled(&self, slot: SlotId) -> Option<Doors> {
        self.rooms.get(slot).filter(|kept| kept.hold == Hold::Everything).map(|kept| kept.blocked)
    }

    pub fn key_room(&self, name: &str) -> Option<SlotId> {
        let slot = self.slots[self.level.keys.iter().find(|key| key.name == name)?.room]?;
        (self.rooms[slot].hold > Hold::Nothing).then_some(slot)
    }

    /// Whether two doors were joined by chance, if both their rooms stay where they were.
    pub fn had_join(&self, ends: [SlotId; 2], doors: [DoorId; 2]) -> Option<bool> {
        let sides = ends
            .iter()
            .all(|&end| self.stands(end))
            .then(|| [0, 1].map(|end| (self.rooms[ends[end]].id, doors[end].index())))?;
        let mut joins = self.level.doors.iter().filter(|door| door.kind == DoorKind::Join);
        Some(joins.any(|door| sides.contains(&(door.rooms[0], door.sides[0].door))))
    }

    /// The props of the rooms that stay where they were.
    pub fn props(&self) -> impl Iterator<Item = (SlotId, &PlacedProp)> {
        self.level
            .props
            .iter()
            .filter_map(|prop| Some((self.slots[prop.room].filter(|&slot| self.stands(slot))?, prop)))
    }

    pub fn prop_count(&self, name: &str) -> usize {
        self.level.props.iter().filter(|prop| prop.prop == name).count()
    }

    /// A plan with the types and templates that are kept pinned. The other types are yet to be drawn.
    pub fn plan(&self, blueprint: &Blueprint) -> Plan {
        let mut plan = self.plan.clone();
        for (slot, kept) in plan.slots.iter_mut().zip(&self.rooms) {
            let Some((room_type, placement)) = kept.room.filter(|_| kept.hold >= Hold::Type) else { continue };
            let template = blueprint.catalogue.variants[placement.variant].template;
            (slot.room_type, slot.pin) =
                (room_type, if kept.hold >= Hold::Template { Pin::Template(template) } else { Pin::Type });
        }
        plan
    }

    /// Stands the kept rooms in an empty layout, and joins those that were joined.
    pub fn put_down(&self, placer: &mut Placer<'_>) -> Result<(), String> {
        let catalogue = placer.catalogue();
        for (slot, kept) in self.rooms.iter_enumerated().filter(|&(slot, _)| self.stands(slot)) {
            let Some((_, placement)) = kept.room else { continue };
            placer
                .try_put(slot, placement, &placement.body(catalogue), None)
                .map_err(|why| format!("room {} now {why}", kept.id))?;
        }
        for (edge, door) in self.doors.iter_enumerated().map(|(edge, &door)| (edge, &self.level.doors[door])) {
            let hop = placer.plan.hop(edge, true);
            if self.stands(hop.from) && self.stands(hop.to) {
                let doors = doors_of(placer, [hop.from, hop.to], door);
                let doors = doors.ok_or_else(|| {
                    format!("the doors of rooms {} and {} no longer meet", door.rooms[0], door.rooms[1])
                })?;
                placer.layout.join(catalogue, hop, doors, door.position.vector());
            }
        }
        Ok(())
    }
}

/// The doors of two standing rooms that make an old opening, if they still do.
fn doors_of(placer: &Placer<'_>, ends: [SlotId; 2], door: &PlacedDoor) -> Option<[DoorId; 2]> {
    let (catalogue, tolerance) = (placer.catalogue(), placer.catalogue().tolerance);
    let port = |end: usize| {
        let placement = placer.layout.placement(ends[end]);
        let (id, port) = catalogue.shape(placement.variant).each_port().nth(door.sides[end].door)?;
        let is_there = port.opens_at(&placement.transform, door.position.vector(), tolerance)
            && (placement.elevation + port.sill - door.elevation).abs() <= tolerance;
        (port.serves(end == 0) && is_there).then_some((id, port))
    };
    port(0).zip(port(1)).filter(|(a, b)| a.1.matches(b.1, tolerance)).map(|(a, b)| [a.0, b.0])
}
