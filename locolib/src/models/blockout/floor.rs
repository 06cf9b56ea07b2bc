//! A blockout's floor: level, or rising from door to door.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::gallery;
use super::shape::Doorway;
use crate::geometry::{Polygon, Slope, Storey};
use crate::models::triangles::{Face, clip, elevation_at};

/// `doorways` are sorted by sill, and `ground` is the lowest.
pub(super) fn faces(outline: &Polygon, doorways: &[Doorway], ground: f64) -> Vec<Face> {
    let level = outline.triangles().into_iter().map(|corners| corners.map(|it| it.vector().extend(ground)));
    let level = level.map(|corners| Face::from_slice(&corners));
    let storeys: Vec<_> = doorways.chunk_by(|a, b| b.sill - a.sill < Storey::LEVEL).collect();
    if storeys.len() < 2 {
        return level.collect();
    }
    let storey =
        |doors: &&[Doorway]| Storey { sill: doors[0].sill, ends: doors.iter().flat_map(Doorway::points).collect() };
    let slope = Slope::gentlest(&outline.corners, &Vec::from_iter(storeys.iter().map(storey)), 1.0);
    if !slope.as_ref().is_some_and(Slope::can_be_walked)
        && let Some(gallery) = gallery::faces(outline, &storeys)
    {
        return level.chain(gallery).collect();
    }
    match slope {
        Some(slope) => level.flat_map(|face| draped(&face, |point| point.dot(slope.uphill), &slope.knots)).collect(),
        None => level.collect(),
    }
}

/// A face cut at each knot and lifted to them. It is level before the first and after the last.
fn draped(face: &[DVec3], distance: impl Fn(DVec2) -> f64, knots: &[[f64; 2]]) -> Vec<Face> {
    const FAR: f64 = 1e14;
    let (first, last) = (knots[0], knots[knots.len() - 1]);
    let knots: Vec<_> = [[-FAR, first[1]]].into_iter().chain(knots.iter().copied()).chain([[FAR, last[1]]]).collect();
    knots.windows(2).map(|pair| gallery::lifted(face, &distance, [pair[0], pair[1]])).collect()
}

/// The elevation of the lowest floor at the middle of a hatch.
pub(super) fn elevation_under(faces: &[Face], hatch: &Doorway) -> Option<f64> {
    let triangles = faces.iter().flat_map(|face| (2..face.len()).map(|last| [face[0], face[last - 1], face[last]]));
    let [from, to] = hatch.points();
    triangles.filter_map(|triangle| elevation_at(&triangle, from.midpoint(to))).min_by(f64::total_cmp)
}

/// `faces` less a square that has the hatch across its middle.
pub(super) fn with_hole(faces: Vec<Face>, hatch: &Doorway) -> Vec<Face> {
    let [from, to] = hatch.points();
    let (middle, along, half) = (from.midpoint(to), (to - from).normalize_or(DVec2::X), from.distance(to) / 2.0);
    let beyond = |outward: DVec2, point: DVec3| (point.xy() - middle).dot(outward) - half;
    let (sides, mut kept) = ([along, along.perp(), -along, -along.perp()], Vec::new());
    for mut face in faces {
        if sides.iter().any(|&side| face.iter().all(|&corner| beyond(side, corner) >= 0.0)) {
            kept.push(face);
            continue;
        }
        for side in sides {
            kept.push(clip(&face, |point| beyond(side, point)));
            face = clip(&face, |point| -beyond(side, point));
        }
    }
    kept
}
