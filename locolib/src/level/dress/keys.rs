//! Chooses the room of each key.

use super::zones::Zones;
use crate::Name;
use crate::level::blueprint::Blueprint;
use crate::level::failure::{Cause, Rule};
use crate::level::ids::{IndexVec, SlotId};
use crate::level::keep::Keep;
use crate::level::plan::{Origin, Plan};
use crate::level::topology::{Place, Topology};
use crate::random::Random;

/// Each key with its room: those of the links, and then those that only branches need.
pub(crate) fn hide_keys(
    blueprint: &Blueprint,
    topology: &Topology,
    plan: &Plan,
    keep: Option<&Keep>,
    seed: u64,
) -> Result<Vec<(Name, SlotId)>, Cause> {
    let (maze, extras) = (&topology.maze, &blueprint.extras);
    let locked = || plan.branches.iter().filter(|branch| !extras.branches[branch.rule].lock.is_empty());
    if maze.keys.is_empty() && locked().next().is_none() {
        return Ok(Vec::new());
    }
    let random = &mut Random::new(seed, "keys");
    let may_hold = |slot: SlotId| {
        let planned = &plan.slots[slot];
        let of_node = if let Origin::Node(node) = planned.origin { blueprint.graph.nodes[node].no_keys } else { false };
        !of_node && !blueprint.rules.no_keys[planned.room_type] && !planned.is_special()
    };
    let kept = |name: &str| keep?.key_room(name);
    let choose = |rooms: &[SlotId], name: &str, random: &mut Random| {
        let drawn =
            kept(name).filter(|room| rooms.contains(room)).or_else(|| rooms.get(random.below(rooms.len())).copied());
        drawn.or(may_hold(SlotId::START).then_some(SlotId::START)).ok_or(Cause::Rule(Rule::NoKeys))
    };

    // A branch that is not locked counts as part of the place that it hangs on.
    let mut places: IndexVec<SlotId, Option<usize>> = IndexVec::with_capacity(plan.slots.len());
    let mut rooms = vec![Vec::new(); maze.places()];
    for (slot, planned) in plan.slots.iter_enumerated() {
        let place = match planned.origin {
            Origin::Node(node) => Some(maze.number(Place::Node(node))),
            Origin::Run(link) => Some(maze.number(Place::Run(link))),
            Origin::Branch(id) if !plan.edges[plan.branches[id].edges.start].locked => places[plan.branches[id].from],
            _ => None,
        };
        places.push(place);
        place.into_iter().filter(|_| slot != SlotId::START && may_hold(slot)).for_each(|place| rooms[place].push(slot));
    }
    let has_side_ways = !plan.branches.is_empty() || extras.has_shortcuts();
    let was_in = |key: usize| places[kept(&maze.keys[key].name)?];
    let hidden = maze.hide_keys(|place| rooms[place].len(), was_in, has_side_ways, random);
    let mut keys = Vec::new();
    for (key, place) in maze.keys.iter().zip(hidden) {
        let rooms = place.map_or(&[][..], |place| &rooms[place]);
        let room = key.home.map_or_else(|| choose(rooms, &key.name, random), |home| Ok(plan.slot_of(home)))?;
        keys.push((key.name.clone(), room));
    }

    // A branch's key lies in a part of the level that a player has passed before each door that it opens.
    let zones = std::cell::LazyCell::new(|| Zones::new(blueprint, topology, plan));
    for spec in locked().map(|branch| &extras.branches[branch.rule]) {
        if keys.iter().any(|(name, _)| *name == spec.lock) {
            continue;
        }
        let hosts = locked().filter(|branch| extras.branches[branch.rule].lock == spec.lock).map(|branch| branch.from);
        let hosts = zones.one_of_each(hosts);
        let comes_first = |&slot: &SlotId| {
            slot != SlotId::START && may_hold(slot) && hosts.iter().all(|&host| zones.comes_first(slot, host))
        };
        let rooms: Vec<SlotId> = plan.slots.indices().filter(comes_first).collect();
        let room = spec.key_in.map_or_else(|| choose(&rooms, &spec.lock, random), |home| Ok(plan.slot_of(home)))?;
        keys.push((spec.lock.clone(), room));
    }
    Ok(keys)
}
