//! Joins unused doors that happen to coincide.

use super::zones::Zones;
use crate::geometry::Aabb;
use crate::level::ids::SlotId;
use crate::level::keep::Keep;
use crate::level::place::Placer;
use crate::level::plan::Owner;
use crate::rooms::{DoorId, Shape};

/// Gives how many pairs the rules allowed it to join.
pub(crate) fn join_doors(placer: &mut Placer<'_>, keep: Option<&Keep>) -> u64 {
    let mut joinable = 0;
    let (blueprint, catalogue) = (placer.blueprint, placer.catalogue());
    let has_borders = placer.plan.edges.iter().any(|edge| edge.locked || edge.one_way);
    let zones = has_borders.then(|| Zones::new(blueprint, placer.topology, placer.plan));
    for slot in placer.plan.slots.indices() {
        let shape = catalogue.shape(placer.layout.placement(slot).variant);
        for (door, _) in shape.each_port().filter(|(_, port)| !port.sliding) {
            let Some((ends, doors)) = partner(placer, slot, door) else { continue };
            let [a, b] = ends.map(|end| (placer.plan.slots[end].room_type, placer.layout.placement(end).variant));
            let repeats =
                blueprint.rules.no_repeat && catalogue.variants[a.1].template == catalogue.variants[b.1].template;
            let allowed = !repeats
                && !blueprint.rules.keeps_apart(a.0, b.0)
                && zones.as_ref().is_none_or(|zones| zones.are_one(ends[0], ends[1]));
            joinable += u64::from(allowed);
            let as_before = keep.and_then(|keep| keep.had_join(ends, doors));
            if allowed && as_before.unwrap_or_else(|| placer.random.chance(blueprint.extras.joins)) {
                let middles = [0, 1].map(|end| {
                    let placement = placer.layout.placement(ends[end]);
                    placement.transform.apply(catalogue.shape(placement.variant).port(doors[end]).first)
                });
                let edge = placer.plan.add_edge(Owner::Join, ends);
                placer.layout.grow(placer.plan);
                placer.layout.join(catalogue, placer.plan.hop(edge, true), doors, middles[0].midpoint(middles[1]));
            }
        }
    }
    placer.log.work += placer.plan.slots.len() as u64;
    joinable
}

/// A free door of a later room that a free door lies on. The two come in a direction that their roles allow.
fn partner(placer: &Placer<'_>, slot: SlotId, door: DoorId) -> Option<([SlotId; 2], [DoorId; 2])> {
    let (catalogue, layout, tolerance) = (placer.catalogue(), &*placer.layout, placer.catalogue().tolerance);
    let is_free = |slot: SlotId, door| !layout.spots[slot].taken.has(door) && placer.takes_extras(slot);
    let port = Some(catalogue.shape(layout.placement(slot).variant).port(door)).filter(|_| is_free(slot, door))?;
    let own = layout.placement(slot).doorway(port, port.first);
    let around = Aabb { min: own.middle, max: own.middle }.grown(4.0 * tolerance);
    layout.find(&around, [own.sill - 2.0 * tolerance, own.sill + 2.0 * tolerance], |other| {
        let placement = Some(layout.placement(other)).filter(|_| other > slot)?;
        catalogue.shape(placement.variant).each_port().find_map(|(other_door, other_port)| {
            let theirs = placement.doorway(other_port, other_port.first);
            let meets = own.middle.distance_squared(theirs.middle) <= tolerance * tolerance
                && (own.sill - theirs.sill).abs() <= tolerance / 2.0
                && Shape::faces(own.normal, theirs.normal, port.width, tolerance)
                && port.matches(other_port, tolerance)
                && !other_port.sliding
                && is_free(other, other_door);
            let leaving = [true, false]
                .into_iter()
                .find(|&leaving| meets && port.serves(leaving) && other_port.serves(!leaving))?;
            Some(if leaving { ([slot, other], [door, other_door]) } else { ([other, slot], [other_door, door]) })
        })
    })
}
