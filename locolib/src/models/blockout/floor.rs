//! A blockout's floor: level, or rising from door to door.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::gallery;
use super::shape::Doorway;
use crate::geometry::Polygon;
use crate::models::triangles::{Face, clip, elevation_at};

/// Sills that differ by less than this many metres are level.
const LEVEL: f64 = 0.02;
/// The most rise for each metre of a floor that slopes as a whole. Engines' characters climb up to 45°.
const STEEPEST: f64 = 0.9;
/// The level floor in front of a door, in metres.
const LANDING: f64 = 1.5;

/// `doorways` are sorted by sill, and `ground` is the lowest.
pub(super) fn faces(outline: &Polygon, doorways: &[Doorway], ground: f64) -> Vec<Face> {
    let level = outline.triangles().into_iter().map(|corners| corners.map(|it| it.vector().extend(ground)));
    let level = level.map(|corners| Face::from_slice(&corners));
    let storeys: Vec<_> = doorways.chunk_by(|a, b| b.sill - a.sill < LEVEL).collect();
    if storeys.len() < 2 {
        return level.collect();
    }
    let slope = gentlest(outline, &storeys);
    if slope.as_ref().is_none_or(|slope| slope.steepness > STEEPEST)
        && let Some(gallery) = gallery::faces(outline, &storeys)
    {
        return level.chain(gallery).collect();
    }
    match slope {
        Some(slope) => level.flat_map(|face| draped(&face, |point| point.dot(slope.uphill), &slope.knots)).collect(),
        None => level.collect(),
    }
}

/// A floor whose elevation depends only on the distance along `uphill`.
struct Slope {
    uphill: DVec2,
    /// Distances, each with the elevation there.
    knots: Vec<[f64; 2]>,
    steepness: f64,
}

fn gentlest(outline: &Polygon, storeys: &[&[Doorway]]) -> Option<Slope> {
    let middle =
        |storey: &[Doorway]| storey.iter().flat_map(Doorway::points).sum::<DVec2>() / (2 * storey.len()) as f64;
    let direct = middle(storeys[storeys.len() - 1]) - middle(storeys[0]);
    let square = outline.edges().map(|(from, to)| (from - to).perp());
    let slope = |uphill: DVec2| {
        let mut slope = Slope { uphill, knots: Vec::new(), steepness: 0.0 };
        for pair in storeys.windows(2) {
            let [lower, upper] =
                [pair[0], pair[1]].map(|it| it.iter().flat_map(Doorway::points).map(|end| end.dot(uphill)));
            let (foot, head) = (lower.fold(f64::MIN, f64::max), upper.fold(f64::MAX, f64::min));
            let rise = pair[1][0].sill - pair[0][0].sill;
            let landing = ((head - foot - rise / STEEPEST) / 3.0).clamp(0.0, LANDING);
            slope.knots.extend([[foot + landing, pair[0][0].sill], [head - landing, pair[1][0].sill]]);
            slope.steepness = slope.steepness.max(Some(rise / (head - foot)).filter(|_| head - foot > LEVEL)?);
        }
        Some(slope)
    };
    // A slope that is square to a wall looks meant, so the direct one must be clearly gentler to win.
    let direct = direct.try_normalize().and_then(slope).map(|slope| (1.2 * slope.steepness, slope));
    let slopes = square.filter_map(|way| slope(way.normalize())).map(|slope| (slope.steepness, slope));
    slopes.chain(direct).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, slope)| slope)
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
