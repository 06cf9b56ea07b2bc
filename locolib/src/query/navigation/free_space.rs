//! Where a round walker's middle can be: a room's outline, less its walls and obstacles grown by the radius.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;

use crate::geometry::{Aabb, Vector, edges, signed_area};

/// The tangent of a sixteenth of a turn: half the side of the octagon around a circle of radius 1.
const HALF_SIDE: f64 = std::f64::consts::SQRT_2 - 1.0;

/// The rings around what is free, holes included. Each of `solids` is a polygon, a segment or a point.
pub(super) fn rings(outline: &[Vector], solids: &[Vec<Vector>], radius: f64) -> Vec<Vec<Vector>> {
    let room = Aabb::around(outline.iter().copied());
    let size = (room.max - room.min).max_element();
    // The overlay counts in steps of what it is given, so something huge would cost the room its precision.
    let (limit, radius) = (room.grown(50.0 * size), radius.min(2.0 * size));
    let near = solids.iter().filter(|solid| Aabb::around(solid.iter().copied()).grown(2.0 * radius).meets(&room));
    let mut blocked = Vec::new();
    for solid in near {
        let solid: Vec<_> = solid.iter().map(|corner| corner.max(limit.min).min(limit.max)).collect();
        let count = if solid.len() > 2 { solid.len() } else { 1 };
        blocked.extend(edges(&solid).take(count).map(|edge| ring(&capsule(edge, radius))));
        blocked.extend((solid.len() > 2).then(|| ring(&solid)));
    }
    let shapes = ring(outline).overlay(&blocked, OverlayRule::Difference, FillRule::NonZero);
    shapes.into_iter().flatten().map(|ring| ring.into_iter().map(Vector::from).collect()).collect()
}

/// Counter-clockwise, so that two which overlap do not cancel.
fn ring(corners: &[Vector]) -> Vec<[f64; 2]> {
    let mut ring: Vec<_> = corners.iter().map(Vector::to_array).collect();
    if signed_area(ring.iter().copied()) < 0.0 {
        ring.reverse();
    }
    ring
}

/// A segment grown by `radius`, with half an octagon around each end.
fn capsule((from, to): (Vector, Vector), radius: f64) -> [Vector; 8] {
    let along = (to - from).normalize_or(Vector::X) * radius;
    let cap =
        [[HALF_SIDE, -1.0], [1.0, -HALF_SIDE], [1.0, HALF_SIDE], [HALF_SIDE, 1.0]].map(|it| along.rotate(it.into()));
    std::array::from_fn(|corner| if corner < 4 { to + cap[corner] } else { from - cap[corner - 4] })
}
