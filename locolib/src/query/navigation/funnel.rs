//! The funnel algorithm of Lee and Preparata: the shortest line through a row of portals.

use crate::geometry::{Vector, distance_to};

/// Where the shortest line from `start` to `end` passes each portal, and whether it bends there.
///
/// A portal is its left and its right end, as seen by someone who goes through. Points nearer than `precision` are one.
pub(super) fn crossings(start: Vector, portals: &[[Vector; 2]], end: Vector, precision: f64) -> Vec<(Vector, bool)> {
    let (mut crossings, mut apex) = (Vec::with_capacity(portals.len()), start);
    while crossings.len() < portals.len() {
        let ahead = &portals[crossings.len()..];
        let bend = next_bend(apex, ahead, end, precision);
        let (passed, target) = bend.unwrap_or((ahead.len(), end));
        crossings.extend(ahead[..passed].iter().map(|&portal| (meeting(portal, apex, target, precision), false)));
        crossings.extend(bend.map(|_| (target, true)));
        apex = target;
    }
    crossings
}

/// The first end of a portal that the line from `apex` bends around, with that portal's index.
fn next_bend(apex: Vector, portals: &[[Vector; 2]], end: Vector, precision: f64) -> Option<(usize, Vector)> {
    let all = portals.iter().copied().chain([[end; 2]]).enumerate();
    let mut all = all.skip_while(|&(_, portal)| distance_to(portal.into(), apex) <= precision);
    let mut sides = all.next().map(|(index, portal)| portal.map(|end| (index, end)))?;
    for (index, portal) in all {
        for (side, outward) in [(0, 1.0), (1, -1.0)] {
            let beyond = |(_, edge): (usize, Vector)| outward * (edge - apex).perp_dot(portal[side] - apex);
            if beyond(sides[side]) <= 0.0 {
                if beyond(sides[1 - side]) < 0.0 {
                    return Some(sides[1 - side]);
                }
                sides[side] = (index, portal[side]);
            }
        }
    }
    None
}

/// The point of a portal that is nearest to where the line from `from` to `to` crosses it.
fn meeting([left, right]: [Vector; 2], from: Vector, to: Vector, precision: f64) -> Vector {
    if distance_to((left, right), from) <= precision {
        return from;
    }
    let share = (from - left).perp_dot(to - from) / (right - left).perp_dot(to - from);
    left.lerp(right, if share.is_nan() { 0.5 } else { share.clamp(0.0, 1.0) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_bends_only_around_the_inner_corner() {
        let at = |x: f64, y: f64| Vector::new(x, y);
        let portals = [[at(0.0, 2.0), at(2.0, 2.0)], [at(0.0, 6.0), at(2.0, 4.0)], [at(4.0, 6.0), at(4.0, 4.0)]];
        let expected = [(at(1.5, 2.0), false), (at(2.0, 4.0), true), (at(4.0, 4.5), false)];
        assert_eq!(crossings(at(1.0, 0.0), &portals, at(6.0, 5.0), 1e-9), expected);
    }
}
