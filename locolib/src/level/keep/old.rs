//! Reads an old level back into a plan of today's recipe.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::kept::{Hold, Keep, Kept};
use crate::geometry::{Transform, direction};
use crate::level::blueprint::Blueprint;
use crate::level::ids::{IndexVec, LinkId, RoomTypeId, SlotId, index_vec};
use crate::level::layout::Placement;
use crate::level::output::{Branch, DoorKind, Level, PlacedRoom, WallReason};
use crate::level::plan::{Plan, Slot};
use crate::level::topology::{Outcome, Topology};
use crate::rooms::Doors;

const CHANGED: &str = "the level and its recipe no longer have the same nodes, links, branches and lengths";

/// The runs and branches that an old level may have.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Lengths {
    /// Only what the recipe asks for.
    InRange,
    /// Fewer and shorter ones too, as are left when rooms are removed by hand.
    AnyShorter,
}

impl Lengths {
    fn allow(self, [min, max]: [usize; 2], value: usize) -> bool {
        value <= max && (value >= min || self == Self::AnyShorter)
    }
}

/// A level that is known to have the graph of the recipe.
pub(super) struct Old<'a> {
    blueprint: &'a Blueprint,
    pub level: Arc<Level>,
    topology: Arc<Topology>,
    /// Of its links alone.
    plan: Plan,
    /// By id, the room that a special room is an offshoot of.
    pub hosts: Vec<Option<usize>>,
    /// The index of each door of a branch or a special room, by its rooms.
    doors: FxHashMap<[usize; 2], usize>,
}

impl<'a> Old<'a> {
    /// `ids` are rooms that it must have.
    pub fn new(blueprint: &'a Blueprint, level: &Level, ids: &[usize], lengths: Lengths) -> Result<Self, String> {
        if let Some(id) = ids.iter().find(|&&id| id >= level.rooms.len()) {
            return Err(format!("the level has no room {id}"));
        }
        level.check().map_err(|damage| damage.to_string())?;
        let graph = &blueprint.graph;
        let mut doors_of: IndexVec<LinkId, usize> = index_vec![0; graph.links.len()];
        for door in level.doors.iter().filter(|door| door.kind == DoorKind::Link) {
            *usize::try_from(door.link).ok().and_then(|link| doors_of.raw.get_mut(link)).ok_or(CHANGED)? += 1;
        }
        let topology = blueprint.topology_of(outcome_of(blueprint, level, &doors_of).ok_or(CHANGED)?);
        let in_range = |link: LinkId| lengths.allow(graph.links[link].length, doors_of[link] - 1);
        if !topology.outcome.present_links().all(in_range) {
            return Err(CHANGED.into());
        }
        let plan = Plan::new(graph, &topology, false, |link| doors_of[link] - 1);
        let same_doors =
            plan.edges.iter().zip(&level.doors).all(|(edge, door)| door.rooms == edge.ends.map(SlotId::index));

        let mut hosts = vec![None; level.rooms.len()];
        level
            .doors
            .iter()
            .filter(|door| door.kind == DoorKind::Special)
            .for_each(|door| hosts[door.rooms[1]] = Some(door.rooms[0]));
        let others = level
            .doors
            .iter()
            .enumerate()
            .filter(|(_, door)| matches!(door.kind, DoorKind::Branch | DoorKind::Special));
        let doors = others.map(|(index, door)| (door.rooms, index)).collect();
        let rooms = plan.slots.len()
            + level.branches.iter().map(|branch| branch.rooms.len()).sum::<usize>()
            + hosts.iter().flatten().count();
        if !same_doors || rooms != level.rooms.len() || !branches_hold(blueprint, &level.branches, lengths) {
            return Err(CHANGED.into());
        }
        Ok(Self { blueprint, level: Arc::new(level.clone()), topology, plan, hosts, doors })
    }

    /// `holds` are by old id. A room that is held needs those that it hangs on held too.
    pub fn keep(&self, holds: &[Hold], swapped: Option<usize>) -> Result<Keep, String> {
        let (level, extras) = (&self.level, &self.blueprint.extras);
        let mut plan = self.plan.clone();
        let mut ids: IndexVec<SlotId, usize> = (0..plan.slots.len()).collect();
        let mut slots: Vec<_> = (0..level.rooms.len()).map(|id| (id < ids.len()).then(|| SlotId::new(id))).collect();
        let mut lost_branches = Vec::new();
        for Branch { rule, from, rooms, to } in &level.branches {
            if rooms.iter().all(|&id| holds[id] == Hold::Nothing) {
                lost_branches.push((*rule, rooms.len()));
                continue;
            }
            let (from, to) = (
                slots[*from].ok_or(CHANGED)?,
                usize::try_from(*to).ok().map(|to| slots[to].ok_or(CHANGED)).transpose()?,
            );
            plan.add_branch(*rule, &extras.branches[*rule], from, rooms.len(), to);
            plan.slots[from].needs[1] += 1;
            to.into_iter().for_each(|to| plan.slots[to].needs[0] += 1);
            rooms.iter().for_each(|&id| slots[id] = Some(ids.push(id)));
        }
        for (id, host) in self.hosts.iter().enumerate().filter(|&(id, _)| holds[id] > Hold::Nothing) {
            let Some(host) = host else { continue };
            let (rule, room_type) = self.special_rule(&level.rooms[id]).ok_or_else(|| changed(&level.rooms[id]))?;
            plan.add_special(slots[*host].ok_or(CHANGED)?, rule, extras.specials[rule].menu, room_type);
            slots[id] = Some(ids.push(id));
        }

        let kept = |(slot, &id): (&Slot, &usize)| match self.look_up(slot, &level.rooms[id], holds[id]) {
            None if holds[id] > Hold::Nothing => Err(changed(&level.rooms[id])),
            room => Ok(Kept { hold: holds[id], id, room, blocked: Doors::NONE }),
        };
        let mut rooms: IndexVec<SlotId, Kept> = plan.slots.iter().zip(&ids).map(kept).collect::<Result<_, _>>()?;
        for wall in level.walls.iter().filter(|wall| wall.reason == WallReason::Blocked) {
            slots[wall.room].into_iter().for_each(|slot| rooms[slot].blocked.insert_index(wall.side.door));
        }
        let door = |(index, ends): (usize, [SlotId; 2])| {
            if index < self.plan.edges.len() { Some(index) } else { self.doors.get(&ends.map(|end| ids[end])).copied() }
        };
        let template = |id: usize| self.blueprint.catalogue.template_named(&level.rooms[id].room);
        Ok(Keep {
            level: level.clone(),
            topology: self.topology.clone(),
            doors: plan
                .edges
                .iter()
                .map(|edge| edge.ends)
                .enumerate()
                .map(door)
                .collect::<Option<_>>()
                .ok_or(CHANGED)?,
            banned: swapped.and_then(|id| slots[id].zip(template(id))),
            plan,
            rooms,
            slots,
            lost_branches,
        })
    }

    fn special_rule(&self, room: &PlacedRoom) -> Option<(usize, RoomTypeId)> {
        let room_type = self.blueprint.catalogue.type_named(&room.room_type)?;
        let mut menus = self.blueprint.extras.specials.iter().map(|rule| &self.blueprint.menus[rule.menu]);
        Some((menus.position(|menu| menu.types().any(|own| own == room_type))?, room_type))
    }

    /// The type and placement of an old room, if today's recipe and kit still allow it.
    fn look_up(&self, slot: &Slot, room: &PlacedRoom, hold: Hold) -> Option<(RoomTypeId, Placement)> {
        let catalogue = &self.blueprint.catalogue;
        let room_type =
            self.blueprint.menus[slot.menu].types().find(|&own| catalogue.types[own].name == room.room_type)?;
        let choices = &catalogue.types[room_type].choices;
        let same = choices.iter().map(|choice| choice.variant).find(|&variant| {
            let shape = catalogue.shape(variant);
            catalogue.template_of(variant).name == room.room
                && shape.mirrored == room.mirrored
                && (shape.rotate || room.rotation == 0.0)
        });
        let variant = same.or(choices.first().map(|any| any.variant).filter(|_| hold <= Hold::Type))?;
        let transform = Transform { turn: direction(room.rotation), shift: room.position.vector() };
        let sane = transform.shift.abs().max_element().max(room.elevation.abs()) < 1e15;
        sane.then_some((room_type, Placement { variant, transform, elevation: room.elevation }))
    }
}

fn changed(room: &PlacedRoom) -> String {
    format!("room {} (`{}`) has changed, or can no longer stand there", room.id, room.room)
}

/// The level's nodes and links, if a seed of the recipe can have them.
fn outcome_of(blueprint: &Blueprint, level: &Level, doors_of: &IndexVec<LinkId, usize>) -> Option<Outcome> {
    let graph = &blueprint.graph;
    let mut outcome = Outcome::whole(graph);
    if graph.varies() {
        outcome.nodes.iter_mut().for_each(|present| *present = false);
        for room in level.rooms.iter().filter(|room| !room.node.is_empty()) {
            outcome.nodes[graph.node_named(&room.node)?] = true;
        }
        outcome.links =
            graph.links.iter().zip(doors_of).map(|(link, &doors)| doors > 0 || link.chance >= 1.0).collect();
        outcome = outcome.pruned(graph);
    }
    let same_links = outcome.links.iter().zip(doors_of).all(|(&present, &doors)| present == (doors > 0));
    (same_links && outcome.nodes[graph.goal]).then_some(outcome)
}

fn branches_hold(blueprint: &Blueprint, branches: &[Branch], lengths: Lengths) -> bool {
    let (rules, within) = (&blueprint.extras.branches, |range, value| lengths.allow(range, value));
    let holds = |branch: &Branch| {
        rules
            .get(branch.rule)
            .is_some_and(|rule| within(rule.length, branch.rooms.len()) && rule.rejoin.is_some() == (branch.to >= 0))
    };
    let count = |rule: usize| branches.iter().filter(|branch| branch.rule == rule).count();
    branches.iter().all(holds) && rules.iter().enumerate().all(|(index, rule)| within(rule.count, count(index)))
}
