//! Doorways from geometry: floor that reaches the outline with headroom above it.
//!
//! The heightfield says roughly where they are. A section through the triangles then gives each jamb and sill exactly.

use glam::{DVec2, Vec3Swizzles};

use super::floors::{Body, Floors, Spot};
use crate::geometry::Polygon;
use crate::models::Triangle;
use crate::models::triangles::{elevation_at, extent, normal, slice};

/// The share of a storey by which trim may stand out beyond a doorway.
pub(super) const TRIM: f64 = 0.12;

/// An opening in the outline.
#[derive(Clone, Copy, Debug)]
pub(super) struct Doorway {
    pub middle: DVec2,
    /// Along its side of the outline, with the room on its left.
    pub along: DVec2,
    pub width: f64,
    pub sill: f64,
}

pub(super) fn find(triangles: &[Triangle], outline: &Polygon, floors: &Floors, body: Body) -> Vec<Doorway> {
    let sides = outline.edges().filter(|(from, to)| from.distance(*to) >= body.width());
    let mut found: Vec<_> = sides.flat_map(|side| on_side(triangles, side, floors, body)).collect();
    // Where a floor slab goes on behind the walls, whole sides are open, and dwarf the room's true doorways.
    let narrowest = found.iter().map(|doorway| doorway.width).fold(f64::MAX, f64::min);
    found.retain(|doorway| doorway.width < 5.0 * narrowest || doorway.width < 2.0 * body.storey);
    found
}

fn on_side(triangles: &[Triangle], (from, to): (DVec2, DVec2), floors: &Floors, body: Body) -> Vec<Doorway> {
    let (along, length) = ((to - from).normalize(), from.distance(to));
    let thresholds = thresholds(from, along, length, floors, body);
    if thresholds.is_empty() {
        return Vec::new();
    }
    let section = Section::new(triangles, from, along, length, body);
    let mut found: Vec<Doorway> = Vec::new();
    for threshold in &thresholds {
        for [low, high] in section.openings(threshold) {
            let mut at = low.midpoint(high);
            // A jamb with a little more trim than the other does not move the doorway off its grid.
            if (at - length / 2.0).abs() < 0.01 * body.storey {
                at = length / 2.0;
            }
            let sill = section.sill(at, high - low, threshold.elevation);
            let doorway = Doorway { middle: from + along * at, along, width: high - low, sill };
            let is_same = |other: &Doorway| {
                other.middle.distance(doorway.middle) < other.width.midpoint(doorway.width)
                    && (other.sill - sill).abs() < body.headroom()
            };
            if !found.iter().any(is_same) {
                found.push(doorway);
            }
        }
    }
    found
}

/// A stretch of one side, by distance along it, that a floor reaches.
struct Threshold {
    stretch: [f64; 2],
    elevation: f64,
    headroom: f64,
    is_main: bool,
}

/// The longest come first.
fn thresholds(from: DVec2, along: DVec2, length: f64, floors: &Floors, body: Body) -> Vec<Threshold> {
    let (pitch, step) = (floors.cell / 2.0, body.step().max(1.2 * floors.cell));
    let mut runs: Vec<(usize, Vec<Spot>)> = Vec::new();
    for index in 0..(length / pitch) as usize {
        let inside =
            |cells: f64| floors.at(from + along * ((index as f64 + 0.5) * pitch) + along.perp() * cells * floors.cell);
        // One must be able to walk straight in, under whatever lintel there is.
        let walked_in = |first: &Spot| {
            let mut elevation = first.elevation;
            [1.25, 2.25, 3.25].into_iter().try_fold(*first, |least, depth| {
                let next = inside(depth).iter().find(|next| (next.elevation - elevation).abs() <= step)?;
                elevation = next.elevation;
                Some(Spot { headroom: least.headroom.min(next.elevation + next.headroom - least.elevation), ..least })
            })
        };
        for spot in inside(0.25).iter().filter_map(walked_in) {
            let continues = |(first, spots): &&mut (usize, Vec<Spot>)| {
                first + spots.len() == index && (spots[spots.len() - 1].elevation - spot.elevation).abs() <= step
            };
            match runs.iter_mut().find(continues) {
                Some((_, spots)) => spots.push(spot),
                None => runs.push((index, vec![spot])),
            }
        }
    }
    runs.retain(|(_, spots)| spots.len() as f64 * pitch >= body.width());
    runs.sort_by_key(|(_, spots)| std::cmp::Reverse(spots.len()));
    let threshold = |(first, spots): (usize, Vec<Spot>)| Threshold {
        stretch: [first, first + spots.len()].map(|index| index as f64 * pitch),
        elevation: median(spots.iter().map(|spot| spot.elevation)).unwrap_or_default(),
        headroom: median(spots.iter().map(|spot| spot.headroom)).unwrap_or_default().min(body.storey),
        is_main: spots[0].is_main,
    };
    runs.into_iter().map(threshold).collect()
}

pub(super) fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

/// The triangles near one side, with x along it and y into the room.
struct Section {
    triangles: Vec<Triangle>,
    length: f64,
    body: Body,
}

impl Section {
    /// How deep a wall's end is looked for, in turn, as shares of a storey.
    const DEPTHS: [f64; 3] = [0.01, 0.06, 0.25];

    fn new(triangles: &[Triangle], from: DVec2, along: DVec2, length: f64, body: Body) -> Self {
        let turn = DVec2::new(along.x, -along.y);
        let local = triangles.iter().map(|triangle| triangle.map(|it| turn.rotate(it.xy() - from).extend(it.z)));
        let is_near = |triangle: &Triangle| triangle.iter().any(|corner| corner.y <= Self::DEPTHS[2] * body.storey);
        Self { triangles: local.filter(is_near).collect(), length, body }
    }

    /// The stretches that something fills, at about the height of a chest, as far in as `depth`. They are sorted and apart.
    fn solids(&self, threshold: &Threshold, depth: f64) -> Vec<[f64; 2]> {
        let chest = [0.42, 0.55].map(|share| threshold.elevation + share * threshold.headroom);
        let slab = [-TRIM, depth].map(|share| share * self.body.storey);
        let shadows = self.triangles.iter().filter_map(|it| extent(&slice(&slice(it, 2, chest), 1, slab), 0));
        let mut solids: Vec<_> = shadows.collect();
        solids.sort_by(|a, b| a[0].total_cmp(&b[0]));
        solids.dedup_by(|next, last| {
            let joins = next[0] <= last[1];
            last[1] = if joins { last[1].max(next[1]) } else { last[1] };
            joins
        });
        solids
    }

    /// The openings over a threshold, from jamb to jamb.
    fn openings(&self, threshold: &Threshold) -> Vec<[f64; 2]> {
        let ([first, last], storey) = (threshold.stretch, self.body.storey);
        let solids = Self::DEPTHS.map(|depth| self.solids(threshold, depth));
        let lows = [first].into_iter().chain(solids[0].iter().map(|solid| solid[1].max(first)));
        let highs = solids[0].iter().map(|solid| solid[0].min(last)).chain([last]);
        let free = lows.zip(highs).filter(|(low, high)| high - low >= self.body.width());
        let opening = |(low, high): (f64, f64)| {
            // The foot of a wall is often wider than the wall, so a jamb may stand well beyond the floor's end.
            let (middle, reach) = (low.midpoint(high), (high - low) / 2.0 + 0.35 * storey);
            let jamb = |side: f64| {
                let nearest = |solids: &Vec<[f64; 2]>| {
                    let ends = solids.as_flattened().iter().map(|end| side * (end - middle));
                    ends.filter(|&distance| distance > 0.0).min_by(f64::total_cmp).filter(|&distance| distance <= reach)
                };
                solids.iter().find_map(nearest).map(|distance| middle + side * distance)
            };
            let ends = match [jamb(-1.0), jamb(1.0)] {
                [Some(low), Some(high)] => [low, high],
                _ if !threshold.is_main || high - low < 0.7 * self.length.min(storey) => return None,
                // A tile that is open on one side joins by the whole of that side.
                _ if high - low > 0.7 * self.length => [0.0, self.length],
                [None, None] => return None,
                [before, after] => [before.unwrap_or(low), after.unwrap_or(high)],
            };
            Some(ends.map(|end| end.clamp(0.0, self.length))).filter(|[low, high]| high - low >= self.body.width())
        };
        free.filter_map(opening).collect()
    }

    /// The elevation of the floor at the very edge, which is near `roughly`.
    fn sill(&self, middle: f64, width: f64, roughly: f64) -> f64 {
        let floor_at = |point: DVec2| {
            let upward = self.triangles.iter().filter(|triangle| normal(triangle).z > 0.0);
            let elevations = upward.filter_map(|triangle| elevation_at(triangle, point));
            elevations.filter(|elevation| (elevation - roughly).abs() <= self.body.step()).max_by(f64::total_cmp)
        };
        let across = |depth: f64| {
            let points =
                (-3..=3).map(|nth| DVec2::new(middle + 0.071 * f64::from(nth) * width, depth * self.body.storey));
            median(points.filter_map(floor_at))
        };
        [1e-4, 0.01, 0.04].into_iter().find_map(across).unwrap_or(roughly)
    }
}
