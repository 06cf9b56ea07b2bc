//! Keeps the way on from a section's goal open.
//!
//! The goal stands only where one of its doors looks out over open ground, and no later room may stand there. Without
//! that, most goals would be buried among branches and special rooms, and the stream would have to draw them again.

use smallvec::SmallVec;

use super::fit::Site;
use crate::geometry::{Aabb, Body, Vector};
use crate::level::ids::{NodeId, SlotId};
use crate::level::layout::{Layout, Placement, Runway, shared_height};
use crate::level::parameters::PARAMETERS;
use crate::level::reach::Doorway;
use crate::level::seam::Seam;

/// Straight out of a door, and 30 and 60 degrees to each side.
const TURNS: [Vector; 5] = {
    const COS: f64 = 0.866_025_403_784_438_6;
    [Vector::X, Vector::new(COS, 0.5), Vector::new(COS, -0.5), Vector::new(0.5, COS), Vector::new(0.5, -COS)]
};

/// The runway of a goal that would stand so. `None` if it has too few open doors, or none with a view.
pub(super) fn find(site: &Site<'_>, seam: &Seam, goal: SlotId, placement: &Placement) -> Option<Runway> {
    let (catalogue, layouts) = (&site.blueprint.catalogue, [site.layout, &seam.behind]);
    let (shape, [arriving, leaving]) = (catalogue.shape(placement.variant), site.topology.needs[NodeId::START]);
    let is_open = |door: &Doorway| {
        Site::doorstep(site.blueprint, door).is_none_or(|(strip, span)| {
            layouts.iter().all(|layout| layout.overlapping(catalogue, &strip, span, Some(goal)).is_none())
        })
    };
    let ports =
        shape.ports.iter().filter(|port| (leaving > 0 && port.serves(true)) || (arriving > 0 && port.serves(false)));
    let doors = ports.flat_map(|port| port.some_openings().map(move |middle| placement.doorway(port, middle)));
    let mut doors: SmallVec<[Doorway; 4]> = doors.filter(is_open).collect();
    let needed = (arriving + leaving) as usize;
    if doors.len() < needed {
        return None;
    }
    // The doors that face away from the rest come first.
    let outward = placement.body(catalogue).aabb.centre() - site.layout.centre_of_all();
    doors.sort_by(|a, b| b.normal.dot(outward).total_cmp(&a.normal.dot(outward)));
    let top = placement.span(catalogue)[1];
    let (index, runway) = doors.iter().enumerate().find_map(|(index, door)| {
        let apex = door.middle + door.normal * (PARAMETERS.runway_start * catalogue.cells.width);
        // What lies behind a hatch is on another floor.
        let span = if door.socket.is_hatch() { [0.0; 2] } else { [door.sill, top] };
        let runways = TURNS.into_iter().map(|turn| Runway {
            apex,
            heading: door.normal.rotate(turn),
            spread: seam.spread,
            span,
            doors: SmallVec::new(),
        });
        Some((index, runways.into_iter().find(|runway| layouts.iter().all(|layout| is_clear(site, runway, layout)))?))
    })?;
    doors.swap(0, index);
    doors.truncate(needed);
    Some(Runway { doors, ..runway })
}

fn is_clear(site: &Site<'_>, runway: &Runway, layout: &Layout) -> bool {
    let catalogue = &site.blueprint.catalogue;
    layout.boxes().rev().all(|(slot, aabb)| !meets(runway, aabb, || layout.placement(slot).span(catalogue)))
}

/// A room counts as a disc here, since the runway is only an estimate of what the next section needs.
#[inline]
fn meets(runway: &Runway, aabb: &Aabb, span: impl Fn() -> [f64; 2]) -> bool {
    let (offset, radius) = (aabb.centre() - runway.apex, (aabb.max - aabb.min).element_sum() / 4.0);
    let along = offset.dot(runway.heading);
    along > 0.0
        && offset.perp_dot(runway.heading).abs() < radius + runway.spread * along
        && shared_height(runway.span, span()) > 0.0
}

/// Whether a room would stand on the runway, or in front of a door that the next section needs.
pub(super) fn is_blocked_by(site: &Site<'_>, runway: &Runway, placement: &Placement, body: &Body<'_>) -> bool {
    let (catalogue, span) = (&site.blueprint.catalogue, placement.span(&site.blueprint.catalogue));
    let mut doorsteps = runway.doors.iter().filter_map(|door| Site::doorstep(site.blueprint, door));
    meets(runway, &body.aabb, || span)
        || doorsteps.any(|(strip, own)| shared_height(own, span) > catalogue.tolerance && body.overlaps(&strip))
}
