//! Forward checking: whether the rooms that stand can still get their other neighbours.
//!
//! A loop that walls a door in is found out at once here. The search would find it out only after building the
//! other loops, and would then have to undo them all.

use smallvec::SmallVec;

use super::fit::Site;
use crate::geometry::{Aabb, Transform, Vector};
use crate::level::ids::SlotId;
use crate::level::layout::shared_height;
use crate::level::parameters::PARAMETERS;
use crate::level::reach::Doorway;

/// Whether a standing room has an open door for each neighbour that is yet to be placed.
/// Where it `wants_space`, each of those doors must also have a view as far as the rooms behind it will need.
pub(super) fn can_go_on(site: &Site<'_>, slot: SlotId, wants_space: bool) -> bool {
    let catalogue = &site.blueprint.catalogue;
    let waiting =
        site.plan.neighbours(slot).filter(|&other| !site.layout.stands(other)).map(|other| &site.plan.slots[other]);
    let view = |load: u32, stride: f64| {
        if wants_space && load > 1 { PARAMETERS.view * stride * f64::from(load).sqrt() } else { 0.0 }
    };
    let mut views: SmallVec<[f64; 4]> =
        waiting.map(|other| view(other.load, catalogue.types[other.room_type].stride)).collect();
    views.sort_by(|a, b| b.total_cmp(a));
    let spot = &site.layout.spots[slot];
    for (door, port) in catalogue.shape(spot.placement.variant).each_port() {
        if views.is_empty() {
            break;
        }
        let doorway = spot.placement.doorway(port, port.first);
        if spot.taken.has(door) || (port.count == 1 && site.blocker_of(slot, &doorway).is_some()) {
            continue;
        }
        let sees = |&view: &f64| view == 0.0 || port.count > 1 || has_view(site, slot, &doorway, port.width, view);
        if let Some(served) = views.iter().position(sees) {
            views.drain(served..views.len().min(served + port.capacity() as usize));
        }
    }
    views.is_empty()
}

/// Whether some line from just outside a door runs for `length` without coming near a room's box or the bounds.
fn has_view(site: &Site<'_>, host: SlotId, door: &Doorway, width: f64, length: f64) -> bool {
    const HALF: f64 = std::f64::consts::FRAC_1_SQRT_2;
    const TURNS: [Vector; 5] = [Vector::X, Vector::Y, Vector::NEG_Y, Vector::new(HALF, HALF), Vector::new(HALF, -HALF)];
    let catalogue = &site.blueprint.catalogue;
    let (from, span) = (door.middle + door.normal * (0.6 * width), door.threshold(catalogue.tolerance));
    let is_clear = |turn: &Vector| {
        let to = from + door.normal.rotate(*turn) * length;
        let around = Aabb::around([from, to].into_iter());
        let blocks = |other: SlotId| {
            let is_level = || shared_height(span, site.layout.placement(other).span(catalogue)) > catalogue.tolerance;
            (other != host
                && site.layout.body(catalogue, other).aabb.grown(0.4 * width).meets_segment(from, to)
                && is_level())
            .then_some(())
        };
        site.blueprint.rules.bounds.is_none_or(|bounds| bounds.grown(length / 2.0).holds(&around))
            && site.layout.find(&around.grown(0.4 * width), span, blocks).is_none()
    };
    door.socket.is_hatch() || TURNS.iter().any(is_clear)
}

/// Whether every room among or around a new row can go on.
pub(super) fn leaves_ways_open(site: &Site<'_>, row: impl Iterator<Item = SlotId>, wants_space: bool) -> bool {
    let (catalogue, layout) = (&site.blueprint.catalogue, site.layout);
    let (mut around, mut span) = (Aabb::EMPTY, [f64::INFINITY, f64::NEG_INFINITY]);
    for slot in row {
        let (aabb, own) = (layout.body(catalogue, slot).aabb, layout.placement(slot).span(catalogue));
        around = Aabb { min: around.min.min(aabb.min), max: around.max.max(aabb.max) };
        span = [span[0].min(own[0]), span[1].max(own[1])];
    }
    let doorstep = catalogue.doorstep.as_ref().map_or(0.0, |strip| strip.at(Transform::IDENTITY).aabb.max.x);
    let is_stuck =
        |other: SlotId| (site.plan.slots[other].is_fork() && !can_go_on(site, other, wants_space)).then_some(());
    span[0] > span[1]
        || layout
            .find(&around.grown(doorstep + (around.max - around.min).max_element() / 2.0), span, is_stuck)
            .is_none()
}
