//! A model's outline: the union of its triangles as seen from above, simplified.

use glam::{DVec2, Vec3Swizzles};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::{LineJoin, OutlineStyle};

use crate::geometry::{Point, Polygon, nearest_on, signed_area};
use crate::models::Triangle;
use crate::models::triangles::{clip, normal};

/// Outer edge first, then the holes.
type Shape = Vec<Vec<[f64; 2]>>;

/// Triangles are joined this many at a time, which keeps the crossings among their edges few.
const BATCH: usize = 256;
/// The outline may miss the footprint by this share of the model's size.
const SLACK: f64 = 0.02;

/// `None` if the triangles cover nothing.
pub(super) fn outline(triangles: &[Triangle], height: f64, tolerance: f64) -> Option<Polygon> {
    let shapes = union(triangles);
    let size = shapes.iter().map(|shape| area(&shape[0])).sum::<f64>().sqrt();
    let slack = Some(SLACK * size.min(2.0 * height).max(size / 20.0)).filter(|slack| slack.is_normal())?;
    let (ring, margin) = grown_edge(&shapes, size * size, slack)?;
    let ring = true_corners(&ring, slack / 1000.0);
    let polygon = |corners: Vec<DVec2>| {
        let polygon = Polygon::new(corners.into_iter().map(Point::of)).ok()?.shrunk(margin).ok()?;
        polygon.shrunk(tolerance).is_ok().then_some(polygon)
    };
    let simplified = |slack: f64| {
        let kept = douglas_peucker(&ring, slack);
        polygon(straightened(&ring, &kept, slack)).or_else(|| polygon(kept.iter().map(|&index| ring[index]).collect()))
    };
    [1.0, 2.0, 4.0, 8.0].into_iter().find_map(|times| simplified(times * slack))
}

/// `outline` less whatever lies just beyond the line through `point`, if nothing lies further than `most` beyond it.
pub(super) fn cut_back(outline: &Polygon, point: DVec2, outward: DVec2, most: f64) -> Option<Polygon> {
    let beyond = outline.corners.iter().map(|&corner| (corner - point).dot(outward)).fold(0.0, f64::max);
    let corners: Vec<_> = outline.corners.iter().map(|corner| corner.extend(0.0)).collect();
    let kept = clip(&corners, |corner| (point - corner.xy()).dot(outward));
    let cut = Polygon::new(kept.iter().map(|corner| Point::of(corner.xy()))).ok();
    cut.filter(|_| beyond > most * 1e-3 && beyond <= most)
}

fn union(triangles: &[Triangle]) -> Vec<Shape> {
    let flat = triangles.iter().filter_map(|triangle| {
        let (normal, [a, b, c]) = (normal(triangle), triangle.map(|corner| corner.xy().to_array()));
        (normal.z.abs() > 1e-3 * normal.length())
            .then(|| (normal.z.abs(), if normal.z > 0.0 { [a, b, c] } else { [a, c, b] }))
    });
    // The floor's large triangles come first, and most of the small ones then add nothing.
    let mut flat: Vec<_> = flat.collect();
    flat.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut shapes, mut batch): (Vec<Shape>, Shape) = Default::default();
    let mut corners = 0;
    for (index, (_, triangle)) in flat.iter().enumerate() {
        batch.push(triangle.into());
        if batch.len() >= BATCH.max(corners) || index + 1 == flat.len() {
            batch.extend(shapes.into_iter().flatten());
            shapes = std::mem::take(&mut batch).simplify_shape(FillRule::NonZero);
            corners = shapes.iter().flatten().map(Vec::len).sum();
        }
    }
    shapes
}

fn area(ring: &[[f64; 2]]) -> f64 {
    signed_area(ring.iter().copied()).abs()
}

/// The edge of the largest shape once all have grown by a margin that closes the cracks between tiles, and that margin.
fn grown_edge(shapes: &[Shape], whole_area: f64, slack: f64) -> Option<(Vec<DVec2>, f64)> {
    let filled: Vec<Shape> = shapes.iter().map(|shape| shape[..1].into()).collect();
    let grown = |margin: f64| {
        let shapes = filled.outline(&OutlineStyle::new(margin).line_join(LineJoin::Miter(1.0)));
        let rings = shapes.into_iter().filter_map(|shape| shape.into_iter().next());
        Some((rings.max_by(|a, b| area(a).total_cmp(&area(b)))?, margin))
    };
    let mut tries = [0.1, 0.5, 2.0].into_iter().filter_map(|share| grown(share * slack));
    let (ring, margin) = tries.find(|(ring, _)| area(ring) > 0.9 * whole_area).or_else(|| grown(0.1 * slack))?;
    Some((ring.into_iter().map(DVec2::from).collect(), margin))
}

/// A ring without the points that lie in line with their neighbours, which must not end a side.
fn true_corners(ring: &[DVec2], noise: f64) -> Vec<DVec2> {
    let first = (0..ring.len()).max_by(|&a, &b| ring[a].distance(ring[0]).total_cmp(&ring[b].distance(ring[0])));
    let mut corners: Vec<DVec2> = Vec::new();
    for &next in ring.iter().cycle().skip(first.unwrap_or(0)).take(ring.len() + 1) {
        while let [.., before, last] = corners[..]
            && nearest_on((before, next), last).distance(last) <= noise
        {
            corners.pop();
        }
        corners.push(next);
    }
    corners.truncate((corners.len() - 1).max(1));
    corners
}

/// The indices of the corners that keep a ring within `slack` of itself, in order.
fn douglas_peucker(ring: &[DVec2], slack: f64) -> Vec<usize> {
    let at = |index: usize| ring[index % ring.len()];
    let furthest = |among: std::ops::Range<usize>, from: (DVec2, DVec2)| {
        let distances = among.map(|index| (index, nearest_on(from, at(index)).distance(at(index))));
        distances.max_by(|a, b| a.1.total_cmp(&b.1))
    };
    let first = furthest(0..ring.len(), (ring[0], ring[0])).map_or(0, |(index, _)| index);
    let (mut kept, mut pending) = (vec![first], vec![(first, first + ring.len())]);
    while let Some((from, to)) = pending.pop() {
        if let Some((index, _)) = furthest(from + 1..to, (at(from), at(to))).filter(|&(_, miss)| miss > slack) {
            kept.push(index % ring.len());
            pending.extend([(from, index), (index, to)]);
        }
    }
    kept.sort_unstable();

    // Where a chord runs parallel to a wall, any nick in that wall may be the furthest point. Its true corner fits better.
    const SLIDE: usize = 32;
    let miss = |from: usize, to: usize| furthest(from + 1..to, (at(from), at(to))).map_or(0.0, |(_, miss)| miss);
    for nth in 0..kept.len() {
        let before = kept[(nth + kept.len() - 1) % kept.len()];
        let [here, after] =
            [kept[nth], kept[(nth + 1) % kept.len()]].map(|it| it + if it <= before { ring.len() } else { 0 });
        let places = (before + 1).max(here.saturating_sub(SLIDE))..after.min(here + SLIDE);
        let misses = places.map(|place| (place, miss(before, place), miss(place, after)));
        let best = misses.filter(|(_, a, b)| a.max(*b) <= slack).min_by(|a, b| (a.1 + a.2).total_cmp(&(b.1 + b.2)));
        kept[nth] = best.map_or(here, |(place, ..)| place) % ring.len();
    }
    kept.sort_unstable();
    kept
}

/// A side of the outline.
#[derive(Clone, Copy)]
struct Side {
    point: DVec2,
    along: DVec2,
    /// The length of the ring's edge that it follows.
    support: f64,
    /// The ring's corner where it begins.
    start: DVec2,
}

impl Side {
    fn nearest(&self, point: DVec2) -> DVec2 {
        self.point + (point - self.point).project_onto_normalized(self.along)
    }
}

/// Lays each side on the longest edge that it replaces, so that trim at a corner does not tilt a whole wall.
fn straightened(ring: &[DVec2], kept: &[usize], slack: f64) -> Vec<DVec2> {
    let at = |index: usize| ring[index % ring.len()];
    let side = |(&from, to): (&usize, usize)| {
        let (start, chord) = (at(from), at(to) - at(from));
        let edges = (from..to).map(|index| (at(index), at(index + 1) - at(index)));
        let parallel = edges.filter(|(_, edge)| edge.normalize_or_zero().perp_dot(chord).abs() <= 2.0 * slack);
        let longest = parallel.max_by(|a, b| a.1.dot(chord).total_cmp(&b.1.dot(chord)));
        let long = longest.filter(|(_, edge)| edge.dot(chord) > 0.2 * chord.length_squared());
        let (point, edge) = long.unwrap_or((start, chord));
        Side { point, along: edge.normalize_or(DVec2::X), support: long.map_or(0.0, |_| edge.length()), start }
    };
    let ends = kept[1..].iter().copied().chain([kept[0] + ring.len()]);
    let mut sides: Vec<_> = kept.iter().zip(ends).map(side).collect();

    let mut index = 0;
    while index < sides.len() && sides.len() > 3 {
        let next = (index + 1) % sides.len();
        let (a, b) = (sides[index], sides[next]);
        let (best, end) = (if a.support >= b.support { a } else { b }, sides[(next + 1) % sides.len()].start);
        if [a.start, b.start, end].iter().all(|&point| best.nearest(point).distance(point) <= slack) {
            sides[index] = Side { start: a.start, ..best };
            sides.remove(next);
        } else {
            index += 1;
        }
    }
    let corner = |(before, side): (&Side, &Side)| {
        let reach = (side.point - before.point).perp_dot(side.along) / before.along.perp_dot(side.along);
        let crossing = before.point + before.along * reach;
        if crossing.distance(side.start) <= 4.0 * slack {
            vec![crossing]
        } else {
            vec![before.nearest(side.start), side.nearest(side.start)]
        }
    };
    sides.iter().zip(sides.iter().cycle().skip(1)).flat_map(corner).collect()
}
