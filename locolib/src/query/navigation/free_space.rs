//! Where a round walker's middle can be: a room's outline, less its walls and obstacles grown by the radius.

use std::f64::consts::{FRAC_1_SQRT_2, SQRT_2};

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;

use crate::geometry::{Aabb, Vector, signed_area};

/// The tangent of a sixteenth of a turn: half the side of the octagon around a circle of radius 1.
const HALF_SIDE: f64 = SQRT_2 - 1.0;
const EIGHTH_TURN: Vector = Vector::splat(FRAC_1_SQRT_2);

/// Something to keep clear of.
pub(super) struct Solid {
    pub corners: Vec<Vector>,
    /// Whether it is a polygon with its inside, and not a line or a point.
    pub is_filled: bool,
}

impl Solid {
    pub fn segment((from, to): (Vector, Vector)) -> Self {
        Self { corners: vec![from, to], is_filled: false }
    }
}

/// The rings around what is free, holes included.
pub(super) fn rings(outline: &[Vector], solids: &[Solid], radius: f64) -> Vec<Vec<Vector>> {
    let room = Aabb::around(outline.iter().copied());
    let size = (room.max - room.min).max_element();
    // The overlay counts in steps of what it is given, so something huge would cost the room its precision.
    let (limit, radius) = (room.grown(50.0 * size), radius.min(2.0 * size));
    let is_near = |solid: &&Solid| Aabb::around(solid.corners.iter().copied()).grown(2.0 * radius).meets(&room);
    let mut blocked = Vec::new();
    for Solid { corners, is_filled } in solids.iter().filter(is_near) {
        let mut line: Vec<_> = corners.iter().map(|corner| corner.max(limit.min).min(limit.max)).collect();
        if *is_filled {
            blocked.push(ring(&line));
            line.push(line[0]);
        }
        line.dedup();
        blocked.push(grown(&line, radius));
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

/// A line grown by `radius`: one ring, out along its right and back along its left, with half an octagon around each
/// end. The ring may cross itself, but it winds only counter-clockwise.
///
/// The overlay's time goes in crossings, and this has few where a ring for each segment would have six at each corner.
fn grown(line: &[Vector], radius: f64) -> Vec<[f64; 2]> {
    let mut legs: Vec<_> = line.windows(2).map(|ends| Leg::new(ends[0], ends[1])).collect();
    if let &[point] = line {
        legs.push(Leg::new(point, point));
    }
    let back = legs.iter().rev().map(|leg| Leg { from: leg.to, to: leg.from, along: -leg.along, length: leg.length });
    let tour: Vec<_> = legs.iter().copied().chain(back).collect();
    let mut ring = Vec::new();
    for (before, after) in tour.iter().zip(tour.iter().cycle().skip(1)) {
        // The corner that lies `ahead` from where a leg along `heading` would end on the ring.
        let mut add = |heading: Vector, ahead: f64| {
            ring.push((before.to + (heading * ahead - heading.perp()) * radius).to_array());
        };
        let (mut heading, next) = (before.along, after.along);
        let (sine, cosine, shorter) = (heading.perp_dot(next), heading.dot(next), before.length.min(after.length));
        if sine >= 0.0 {
            while heading.dot(next) < FRAC_1_SQRT_2 - 1e-9 {
                add(heading, HALF_SIDE);
                heading = heading.rotate(EIGHTH_TURN);
            }
        } else if shorter < radius || shorter * (1.0 + cosine) < -sine * radius {
            // On the inside of the turn, the two sides would meet beyond the end of a leg.
            add(heading, 0.0);
            let pivot = [before.to, before.to - next.perp() * radius];
            ring.extend(pivot.map(|corner| corner.to_array()));
            continue;
        }
        add(heading, heading.perp_dot(next) / (1.0 + heading.dot(next)));
    }
    ring
}

/// A segment of a line.
#[derive(Clone, Copy)]
struct Leg {
    from: Vector,
    to: Vector,
    along: Vector,
    length: f64,
}

impl Leg {
    fn new(from: Vector, to: Vector) -> Self {
        Self { from, to, along: (to - from).normalize_or(Vector::X), length: from.distance(to) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{distance_to, edges};
    use crate::random::Random;

    #[test]
    fn a_grown_line_covers_all_within_the_radius_and_little_more() {
        let random = &mut Random::new(0, "lines");
        for case in 0..300 {
            // Whole numbers give straight corners, and ones that turn right back.
            let mut point = || Vector::new(random.unit(), random.unit()) * 4.0;
            let mut line: Vec<_> =
                (0..1 + case % 6).map(|_| if case % 5 < 2 { point().round() } else { point() }).collect();
            line.dedup();
            let (radius, probes) = (0.1 + point().x / 3.0, Vec::from_iter((0..100).map(|_| point() * 1.5 - 1.0)));
            let ring: Vec<_> = grown(&line, radius).into_iter().map(Vector::from).collect();
            for probe in probes {
                let turns = edges(&ring).map(|(from, to)| (from - probe).angle_to(to - probe)).sum::<f64>();
                let winding = (turns / std::f64::consts::TAU).round();
                let legs = line.windows(2).map(|ends| distance_to((ends[0], ends[1]), probe));
                let distance = legs.fold(probe.distance(line[0]), f64::min);
                assert!(winding >= 1.0 || winding == 0.0 && distance > radius, "{line:?}, {radius}, {probe}");
                assert!(winding == 0.0 || distance < 1.083 * radius, "{line:?}, {radius}, {probe}");
            }
        }
    }
}
