//! Plane geometry of the checker's own. It is exact, and shares nothing with the library.

use locolib::geometry::Point;
use locolib::level::PlacedRoom;

pub fn between(a: Point, b: Point, share: f64) -> Point {
    Point::new(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share)
}

pub fn distance(a: Point, b: Point) -> f64 {
    (a.x - b.x).hypot(a.y - b.y)
}

/// Where a point of a room's template lies.
pub fn to_world(room: &PlacedRoom, [x, y]: [f64; 2]) -> Point {
    let (x, (sin, cos)) = (if room.mirrored { -x } else { x }, room.rotation.to_radians().sin_cos());
    Point::new(room.position.x + x * cos - y * sin, room.position.y + x * sin + y * cos)
}

fn edges(outline: &[Point]) -> impl Iterator<Item = (Point, Point)> + Clone {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

/// Positive if the corners run counter-clockwise.
pub fn area(outline: &[Point]) -> f64 {
    edges(outline).map(|(a, b)| a.x * b.y - a.y * b.x).sum::<f64>() / 2.0
}

/// The edges that a vertical line crosses, from the lowest up.
fn crossed(outline: &[Point], x: f64) -> Vec<(Point, Point)> {
    let mut crossed: Vec<_> = edges(outline).filter(|(a, b)| (a.x <= x) != (b.x <= x)).collect();
    crossed.sort_by(|&a, &b| at(a, x).y.total_cmp(&at(b, x).y));
    crossed
}

fn at((a, b): (Point, Point), x: f64) -> Point {
    between(a, b, (x - a.x) / (b.x - a.x))
}

pub fn contains(outline: &[Point], point: Point) -> bool {
    crossed(outline, point.x).into_iter().filter(|&edge| at(edge, point.x).y < point.y).count() % 2 == 1
}

/// A polygon, cut into trapezoids by a vertical line through each corner.
pub struct Solid {
    outline: Vec<Point>,
    parts: Vec<[Point; 4]>,
}

impl Solid {
    pub fn new(outline: Vec<Point>) -> Self {
        let mut cuts: Vec<f64> = outline.iter().map(|corner| corner.x).collect();
        cuts.sort_by(f64::total_cmp);
        let mut parts = Vec::new();
        for slab in cuts.windows(2).filter(|slab| slab[1] - slab[0] > 1e-7) {
            let crossed = crossed(&outline, (slab[0] + slab[1]) / 2.0);
            let part =
                |pair: &[_]| [at(pair[0], slab[0]), at(pair[0], slab[1]), at(pair[1], slab[1]), at(pair[1], slab[0])];
            parts.extend(crossed.chunks(2).map(part));
        }
        Self { outline, parts }
    }

    /// Whether their bounding boxes are more than `by` apart.
    pub fn is_far_from(&self, other: &Self, by: f64) -> bool {
        [Point::new(1.0, 0.0), Point::new(0.0, 1.0)]
            .iter()
            .any(|&axis| shared_extent(&self.outline, &other.outline, axis) < -by)
    }

    /// The furthest that a part must move to get clear of one of the other's, by the separating axis theorem.
    pub fn overlap(&self, other: &Self) -> f64 {
        let depth = |a: &[Point; 4], b: &[Point; 4]| {
            let sides = edges(a).chain(edges(b)).filter(|&(from, to)| distance(from, to) > 1e-9);
            let axes = sides.map(|(from, to)| {
                between(Point::default(), Point::new(from.y - to.y, to.x - from.x), 1.0 / distance(from, to))
            });
            axes.map(|axis| shared_extent(a, b, axis)).fold(f64::INFINITY, f64::min)
        };
        self.parts.iter().flat_map(|a| other.parts.iter().map(move |b| depth(a, b))).fold(0.0, f64::max)
    }

    /// The least distance between their insides.
    pub fn distance(&self, other: &Self) -> f64 {
        let to_edge = |point: Point, (a, b): (Point, Point)| {
            let along =
                ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / distance(a, b).powi(2).max(1e-18);
            distance(point, between(a, b, along.clamp(0.0, 1.0)))
        };
        let one_way = |a: &Self, b: &Self| {
            a.outline
                .iter()
                .flat_map(|&corner| edges(&b.outline).map(move |edge| to_edge(corner, edge)))
                .fold(f64::INFINITY, f64::min)
        };
        if self.overlap(other) > 0.0 { 0.0 } else { one_way(self, other).min(one_way(other, self)) }
    }
}

/// How far one set of points must move along `axis` to get past the other. It is negative if they are apart.
fn shared_extent(a: &[Point], b: &[Point], axis: Point) -> f64 {
    let [a, b] = [a, b].map(|points| {
        let along = points.iter().map(|point| point.x * axis.x + point.y * axis.y);
        along.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
    });
    (a.1 - b.0).min(b.1 - a.0)
}

#[test]
fn overlap_is_seen_where_no_corner_lies_in_the_other_and_not_in_a_notch() {
    let solid = |corners: &[[i32; 2]]| Solid::new(corners.iter().map(|corner| corner.map(f64::from).into()).collect());
    let (bar, post) = (solid(&[[0, 40], [100, 40], [100, 41], [0, 41]]), solid(&[[3, 0], [4, 0], [4, 100], [3, 100]]));
    assert!(bar.overlap(&post) > 1.0 && bar.overlap(&bar) == 1.0);
    let (ell, square) =
        (solid(&[[0, 0], [9, 0], [9, 2], [2, 2], [2, 9], [0, 9]]), solid(&[[3, 4], [9, 4], [9, 9], [3, 9]]));
    assert_eq!((ell.overlap(&square), ell.distance(&square)), (0.0, 1.0));
}
