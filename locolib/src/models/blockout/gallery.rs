//! A ramp that winds up along the walls, for a room whose doors no single slope can join.
//!
//! A place on it is a distance around the outline, counted on through as many laps as it takes.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::shape::Doorway;
use crate::geometry::{Polygon, nearest_on};
use crate::models::triangles::{Face, clip};

/// In metres: the widths that are tried, the height that someone needs, and the ledge that they step over.
const WIDTHS: [f64; 4] = [2.2, 1.6, 1.1, 0.7];
const HEADROOM: f64 = 2.2;
const LEDGE: f64 = 0.2;
/// The rises for each metre that are tried.
const SLOPES: [f64; 2] = [0.55, 0.85];
/// A ramp of more laps to one storey gets steeper instead.
const MOST_LAPS: f64 = 16.0;
/// The most places that it is tried from.
const MOST_STARTS: usize = 8;

/// `storeys` are the doorways of each sill, from the lowest up. `None` if the room is too narrow.
pub(super) fn faces(outline: &Polygon, storeys: &[&[Doorway]]) -> Option<Vec<Face>> {
    let width = WIDTHS.into_iter().find(|width| outline.shrunk(1.25 * width).is_ok())?;
    let inner = outline.shrunk(width).ok()?;
    let tracks = [false, true].map(|is_clockwise| Track::new(outline, &inner, is_clockwise));
    let mut ramps = Vec::new();
    for (track, slope) in SLOPES.into_iter().flat_map(|slope| tracks.iter().map(move |track| (track, slope))) {
        let past_doors = storeys[0].iter().map(|door| track.stretch(door)[1]);
        for start in past_doors.chain(track.sides.iter().map(|side| side.start)).take(MOST_STARTS) {
            let Some(knots) = track.climb(storeys, start, slope) else { continue };
            let cost = (track.obstructions(&knots, storeys), slope, knots[knots.len() - 1][0] - start);
            ramps.push((cost, track, knots));
        }
    }
    let (_, track, knots) =
        ramps.into_iter().min_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal))?;
    Some(track.faces(&knots))
}

/// The part of a face between two knots, each a distance and the elevation there, lifted to them.
pub(super) fn lifted(face: &[DVec3], distance: impl Fn(DVec2) -> f64, [from, to]: [[f64; 2]; 2]) -> Face {
    let mut part = clip(&clip(face, |point| distance(point.xy()) - from[0]), |point| to[0] - distance(point.xy()));
    let slope = if to[0] > from[0] { (to[1] - from[1]) / (to[0] - from[0]) } else { 0.0 };
    part.iter_mut().for_each(|corner| corner.z = from[1] + slope * (distance(corner.xy()) - from[0]));
    part
}

/// The strip along one wall.
struct Side {
    wall: (DVec2, DVec2),
    /// Counter-clockwise.
    strip: [DVec2; 4],
    /// The distance around at which it begins.
    start: f64,
    /// The distances between which it may rise. The corners are level, so that the strips meet.
    run: [f64; 2],
}

impl Side {
    fn distance(&self, point: DVec2) -> f64 {
        self.start + (point - self.wall.0).dot((self.wall.1 - self.wall.0).normalize())
    }

    fn end(&self) -> f64 {
        self.distance(self.wall.1)
    }
}

/// The way around a room, in one direction.
struct Track {
    sides: Vec<Side>,
    lap: f64,
}

impl Track {
    fn new(outline: &Polygon, inner: &Polygon, is_clockwise: bool) -> Self {
        let mut edges: Vec<_> = outline.edges().zip(inner.edges()).collect();
        if is_clockwise {
            edges.reverse();
        }
        let mut lap = 0.0;
        let side = |((a, b), (c, d)): ((DVec2, DVec2), (DVec2, DVec2))| {
            let mut side = Side {
                wall: if is_clockwise { (b, a) } else { (a, b) },
                strip: [a, b, d, c],
                start: lap,
                run: [0.0; 2],
            };
            let [c, d] = [c, d].map(|corner| side.distance(corner).clamp(side.start, side.end()));
            (side.run, lap) = ([c.min(d), c.max(d)], side.end());
            side
        };
        Self { sides: edges.into_iter().map(side).collect(), lap }
    }

    /// Where a door begins and ends on the first lap.
    fn stretch(&self, door: &Doorway) -> [f64; 2] {
        let [from, to] = door.points();
        let miss = |side: &Side| nearest_on(side.wall, from.midpoint(to)).distance(from.midpoint(to));
        let side = self.sides.iter().min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(&self.sides[0]);
        let [from, to] = [from, to].map(|end| side.distance(end));
        [from.min(to), from.max(to)]
    }

    /// Each side on each lap from that of `start`, with the distance at which the lap begins.
    fn onward(&self, start: f64) -> impl Iterator<Item = (&Side, f64)> {
        let laps = (libm::floor(start / self.lap) as u32..).map(|lap| f64::from(lap) * self.lap);
        laps.flat_map(|lap| self.sides.iter().map(move |side| (side, lap)))
    }

    /// The knots of a ramp that rises to each storey as soon as it can, and then passes all its doors.
    fn climb(&self, storeys: &[&[Doorway]], start: f64, slope: f64) -> Option<Vec<[f64; 2]>> {
        let run: f64 = self.sides.iter().map(|side| side.run[1] - side.run[0]).sum();
        let ([mut at, mut elevation], mut knots) = ([start, storeys[0][0].sill], vec![[start, storeys[0][0].sill]]);
        for storey in &storeys[1..] {
            let sill = storey[0].sill;
            let slope = Some(slope.max((sill - elevation) / (MOST_LAPS * run))).filter(|_| run > 0.1)?;
            for (side, lap) in self.onward(at) {
                let [from, to] = side.run.map(|end| (lap + end).max(at));
                let needed = (sill - elevation) / slope;
                knots.push([from, elevation]);
                (at, elevation) =
                    if needed <= to - from { (from + needed, sill) } else { (to, elevation + (to - from) * slope) };
                knots.push([at, elevation]);
                if elevation >= sill {
                    break;
                }
            }
            let ahead = storey
                .iter()
                .map(|door| self.stretch(door))
                .map(|[from, to]| (from - at).rem_euclid(self.lap) + to - from);
            at += ahead.fold(0.0, f64::max);
            knots.push([at, sill]);
        }
        knots.dedup();
        Some(knots)
    }

    /// How often the ramp passes too low over a door or over itself.
    fn obstructions(&self, knots: &[[f64; 2]], storeys: &[&[Doorway]]) -> usize {
        let (start, end) = (knots[0][0], knots[knots.len() - 1][0]);
        let elevation = |at: f64| {
            let next = knots.partition_point(|knot| knot[0] < at).clamp(1, knots.len() - 1);
            let ([from, low], [to, high]) = (knots[next - 1], knots[next]);
            low + (high - low) * ((at - from) / (to - from).max(1e-9)).clamp(0.0, 1.0)
        };
        let passes = |at: f64| {
            let first = start + (at - start).rem_euclid(self.lap);
            std::iter::successors(Some(first), |at| Some(at + self.lap)).take_while(|&at| at <= end).map(elevation)
        };
        let doors = storeys.iter().copied().flatten().filter(|door| door.is_open).filter(|door| {
            let [from, to] = self.stretch(door);
            let places = [0.1, 0.5, 0.9].map(|share| from + (to - from) * share);
            places.into_iter().flat_map(passes).any(|ramp| (LEDGE..HEADROOM).contains(&(ramp - door.sill)))
        });
        let laps = knots.iter().filter(|[at, low]| at + self.lap < end && elevation(at + self.lap) - low < HEADROOM);
        doors.count() + laps.count()
    }

    fn faces(&self, knots: &[[f64; 2]]) -> Vec<Face> {
        let (start, end) = (knots[0][0], knots[knots.len() - 1][0]);
        let mut faces = Vec::new();
        for (side, lap) in self.onward(start).take_while(|(side, lap)| lap + side.start < end) {
            let (strip, [from, to]) =
                (side.strip.map(|corner| corner.extend(0.0)), [side.start, side.end()].map(|it| lap + it));
            let near = knots.windows(2).filter(|pair| pair[0][0] < to && pair[1][0] > from && pair[0][0] < pair[1][0]);
            for (mut first, mut last) in near.map(|pair| (pair[0], pair[1])) {
                // Around a corner that juts in, a strip reaches past the ends of its wall.
                if first[0] <= from && from > start {
                    faces.push(lifted(
                        &strip,
                        |point| lap + side.distance(point),
                        [[from - self.lap, first[1]], [from, first[1]]],
                    ));
                    first[0] = from;
                }
                if last[0] >= to && to < end {
                    faces.push(lifted(
                        &strip,
                        |point| lap + side.distance(point),
                        [[to, last[1]], [to + self.lap, last[1]]],
                    ));
                    last[0] = to;
                }
                faces.push(lifted(&strip, |point| lap + side.distance(point), [first, last]));
            }
        }
        // Where it has not left the ground yet, the floor serves.
        faces.retain(|face| face.iter().any(|corner| corner.z > knots[0][1] + 1e-6));
        faces
    }
}
