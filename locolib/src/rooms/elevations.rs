//! Checks a room's height, and that its doors, hatches and markers lie within it.

use std::ops::Bound::{Excluded, Included};

use super::{Door, Room};
use crate::geometry::{Point, Polygon};
use crate::problem::{Path, Problems};

const LIMIT: f64 = Polygon::MAX_COORDINATE;

pub(super) fn check_elevations(at: &Path, room: &Room, tolerance: f64, problems: &mut Problems) {
    let before = problems.len();
    problems.check_number(at.field("bottom"), room.bottom, -LIMIT..=LIMIT);
    match room.height {
        Some(height) => _ = problems.check_number(at.field("height"), height, (Excluded(tolerance), Included(LIMIT))),
        None if room.bottom != 0.0 => problems.warning(
            at.field("bottom"),
            "the room has no height, so it fills every elevation whatever its bottom",
            "give it a `height`, or remove `bottom`",
        ),
        None => {}
    }
    let span = room.span().filter(|_| !problems.has_errors_since(before));

    for (index, door) in room.doors.iter().enumerate() {
        let at = at.field("doors").index(index);
        if !problems.check_number(at.field("elevation"), door.elevation, -LIMIT..=LIMIT) {
            continue;
        }
        match (door.hatch, span) {
            (Some(_), _) if room.height.is_none() => problems.error(
                at.field("hatch"),
                "the room has no height, so no room can stand above or below it",
                "give the room a `height`",
            ),
            (Some(hatch), Some(_)) if door.elevation != 0.0 && (door.elevation - room.sill(door)).abs() > tolerance => {
                let message =
                    format!("a {} hatch lies at {}, not at {}", hatch.name(), room.sill(door), door.elevation);
                problems.error(at.field("elevation"), message, "remove `elevation`, or change the room's height");
            }
            (None, Some([bottom, top])) if door.elevation < bottom - tolerance || door.elevation > top + tolerance => {
                problems.error(
                    at.field("elevation"),
                    format!("the door's sill is at {}, but the room reaches from {bottom} to {top}", door.elevation),
                    "move the door, or change the room's `bottom` and `height`",
                );
            }
            (None, Some([_, top])) if door.elevation >= top - tolerance => problems.warning(
                at.field("elevation"),
                "the door's sill is at the top of the room, so it has no headroom",
                "lower the door, or raise the room's `height`",
            ),
            _ => {}
        }
    }

    for (index, marker) in room.markers.iter().enumerate() {
        let at = at.field("markers").index(index).field("elevation");
        let outside = |[bottom, top]: [f64; 2]| !(bottom - tolerance..=top + tolerance).contains(&marker.elevation);
        if problems.check_number(at.clone(), marker.elevation, -LIMIT..=LIMIT) && span.is_some_and(outside) {
            problems.warning(at, "the marker lies above or below its room", "move it within the room's height");
        }
    }
}

/// Whether a hatch lies inside the outline from end to end.
pub(super) fn check_hatch(at: &Path, door: &Door, polygon: &Polygon, tolerance: f64, problems: &mut Problems) -> bool {
    let outside =
        |point: Point| !polygon.contains(point) && polygon.nearest_on_outline(point).distance(point) > tolerance;
    if let Some((field, _)) = [("from", door.from), ("to", door.to)].into_iter().find(|&(_, end)| outside(end.into())) {
        problems.error(at.field(field), "this end of the hatch lies outside the outline", "move it inside");
        return false;
    }

    // Between two crossings of the outline, the hatch is wholly inside or wholly outside.
    let [from, to] = [door.from, door.to].map(|end| Point::from(end).vector());
    let crossings = polygon.edges().map(|(a, b)| (a - from).perp_dot(b - a) / (to - from).perp_dot(b - a));
    let mut cuts: Vec<f64> = crossings.filter(|share| (0.0..1.0).contains(share)).collect();
    cuts.sort_by(f64::total_cmp);
    let leaves = cuts.windows(2).any(|cut| outside(Point::of(from.lerp(to, cut[0].midpoint(cut[1])))));
    if leaves {
        problems.error(at.clone(), "the hatch passes outside the outline between its ends", "move it inside");
    }
    !leaves
}
