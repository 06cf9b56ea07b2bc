//! Simple polygons, and why an outline may not be one.

use parry2d_f64::shape::TriMesh;
use parry2d_f64::transformation::hertel_mehlhorn;

use super::{Point, Vector};

/// Corners nearer than this to the line through their neighbours add nothing to a shape.
const STRAIGHT: f64 = 1e-9;

/// Why an outline is not a usable polygon.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// It encloses nothing.
    #[error("the outline needs at least three corners that are not in a line")]
    Flat,
    /// It has more than [`Polygon::MAX_CORNERS`].
    #[error("the outline has more than {} corners", Polygon::MAX_CORNERS)]
    TooManyCorners,
    /// The corner with this index is not finite, or lies beyond [`Polygon::MAX_COORDINATE`].
    #[error("corner {0} is not a pair of numbers within ±{max}", max = Polygon::MAX_COORDINATE)]
    BadCorner(usize),
    /// Two edges cross or touch at this point.
    #[error("the outline crosses or touches itself near ({:.2}, {:.2})", .0.x, .0.y)]
    Crossing(Point),
    /// Near this point the shape is no wider than the tolerance.
    #[error("the outline is thinner than the tolerance near ({:.2}, {:.2})", .0.x, .0.y)]
    Thin(Point),
}

impl ShapeError {
    /// What to do about it.
    pub fn remedy(&self) -> &'static str {
        match self {
            Self::Flat => "add corners so that it encloses an area",
            Self::TooManyCorners => "simplify it: it is only the collider",
            Self::BadCorner(_) => "correct that corner",
            Self::Crossing(_) => "list the corners in order around the shape, and keep its edges apart",
            Self::Thin(_) => "widen it there, or lower the project's `tolerance`",
        }
    }
}

/// A simple polygon, concave or not.
///
/// ```
/// use locolib::geometry::{Point, Polygon};
///
/// let ell = Polygon::new([[0.0, 0.0], [4.0, 0.0], [4.0, 2.0], [2.0, 2.0], [2.0, 4.0], [0.0, 4.0]])?;
/// assert_eq!(ell.area(), 12.0);
/// assert!(!ell.contains(Point::new(3.0, 3.0)));
/// # Ok::<(), locolib::geometry::ShapeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    /// Counter-clockwise, none repeated and none in line with its neighbours.
    pub(crate) corners: Vec<Vector>,
}

impl Polygon {
    /// The most corners that an outline may have.
    pub const MAX_CORNERS: usize = 1000;
    /// The furthest that a corner may lie from its room's origin, on each axis.
    pub const MAX_COORDINATE: f64 = 1e7;

    /// Checks an outline of either winding. A repeated corner, such as the first again at the end, is fine.
    pub fn new<P: Into<Point>>(outline: impl IntoIterator<Item = P>) -> Result<Self, ShapeError> {
        let mut corners: Vec<Vector> = outline.into_iter().map(|corner| corner.into().vector()).collect();
        if corners.len() > Self::MAX_CORNERS {
            return Err(ShapeError::TooManyCorners);
        }
        if let Some(index) = corners.iter().position(|c| !c.is_finite() || c.abs().max_element() > Self::MAX_COORDINATE)
        {
            return Err(ShapeError::BadCorner(index));
        }
        while let Some(index) = (0..corners.len()).find(|&index| is_needless(around(&corners, index))) {
            corners.remove(index);
        }
        let mut polygon = Self { corners };
        if polygon.corners.len() < 3 {
            return Err(ShapeError::Flat);
        }
        if let Some(point) = polygon.crossing() {
            return Err(ShapeError::Crossing(point));
        }
        if polygon.area().abs() <= STRAIGHT {
            return Err(ShapeError::Flat);
        }
        if polygon.area() < 0.0 {
            polygon.corners.reverse();
        }
        Ok(polygon)
    }

    /// The area that it encloses.
    pub fn area(&self) -> f64 {
        signed_area(self.corners.iter().map(Vector::to_array))
    }

    /// Whether `point` lies inside.
    pub fn contains(&self, point: Point) -> bool {
        parry2d_f64::utils::point_in_poly2d(point.vector(), &self.corners)
    }

    /// The point of the outline that is nearest to `point`.
    pub fn nearest_on_outline(&self, point: Point) -> Point {
        let point = point.vector();
        let nearest = self.edges().map(|edge| nearest_on(edge, point));
        Point::of(
            nearest.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point))).unwrap_or(point),
        )
    }

    /// Triangles that fill it, each counter-clockwise.
    pub fn triangles(&self) -> Vec<[Point; 3]> {
        let Some(mesh) = TriMesh::from_polygon(self.corners.clone()) else { return Vec::new() };
        mesh.triangles().map(|triangle| [triangle.a, triangle.b, triangle.c].map(Point::of)).collect()
    }

    /// Convex polygons that fill it, each counter-clockwise.
    pub(crate) fn convex_parts(&self) -> Option<Vec<Vec<Vector>>> {
        let turns_left = |[before, corner, after]: [Vector; 3]| (corner - before).perp_dot(after - corner) > 0.0;
        if (0..self.corners.len()).all(|index| turns_left(around(&self.corners, index))) {
            return Some(vec![self.corners.clone()]);
        }
        if self.edges().all(|(from, to)| from.x == to.x || from.y == to.y) {
            return Some(self.boxes());
        }
        let mesh = TriMesh::from_polygon(self.corners.clone())?;
        Some(hertel_mehlhorn(mesh.vertices(), mesh.indices()))
    }

    /// Cuts a polygon with only level and upright edges into boxes, whose overlap needs no more than comparisons.
    fn boxes(&self) -> Vec<Vec<Vector>> {
        let sorted = |mut values: Vec<f64>| {
            values.sort_by(f64::total_cmp);
            values.dedup();
            values
        };
        let mut boxes: Vec<[Vector; 2]> = Vec::new();
        for slab in sorted(self.corners.iter().map(|corner| corner.x).collect()).windows(2) {
            let spanning = self.edges().filter(|(from, to)| from.x.min(to.x) <= slab[0] && from.x.max(to.x) >= slab[1]);
            for ys in sorted(spanning.map(|(from, _)| from.y).collect()).chunks_exact(2) {
                match boxes.iter_mut().find(|[min, max]| max.x == slab[0] && min.y == ys[0] && max.y == ys[1]) {
                    Some([_, max]) => max.x = slab[1],
                    None => boxes.push([Vector::new(slab[0], ys[0]), Vector::new(slab[1], ys[1])]),
                }
            }
        }
        boxes.into_iter().map(|[min, max]| vec![min, max.with_y(min.y), max, min.with_y(max.y)]).collect()
    }

    /// The edges, with the inside on their left.
    pub(crate) fn edges(&self) -> impl Iterator<Item = (Vector, Vector)> + Clone {
        edges(&self.corners)
    }

    /// The polygon with every edge moved inward by `margin`.
    pub(crate) fn shrunk(&self, margin: f64) -> Result<Self, ShapeError> {
        let moved = |index| {
            let [before, corner, after] = around(&self.corners, index);
            let (a, b) = ((corner - before).normalize().perp(), (after - corner).normalize().perp());
            corner + (a + b) * (margin / (1.0 + a.dot(b)))
        };
        let shrunk = Self { corners: (0..self.corners.len()).map(moved).collect() };
        let keeps_direction =
            |(old, new): &((Vector, Vector), (Vector, Vector))| (old.1 - old.0).dot(new.1 - new.0) > 0.0;
        let flipped = self.edges().zip(shrunk.edges()).find(|edges| !keeps_direction(edges));
        match flipped.map(|(old, _)| Point::of(old.0)).or_else(|| shrunk.crossing()) {
            Some(point) => Err(ShapeError::Thin(point)),
            None => Ok(shrunk),
        }
    }

    /// A point where two edges that are not neighbours meet.
    fn crossing(&self) -> Option<Point> {
        let edges: Vec<_> = self.edges().collect();
        let mut pairs = (0..edges.len()).flat_map(|a| (a + 2..edges.len() - usize::from(a == 0)).map(move |b| (a, b)));
        pairs.find_map(|(a, b)| meeting(edges[a], edges[b])).map(Point::of)
    }
}

/// The area within a ring of corners: above 0 if they run counter-clockwise, and below 0 if not.
pub fn signed_area<P: Into<Point>>(corners: impl IntoIterator<Item = P>) -> f64 {
    let mut corners = corners.into_iter().map(|corner| corner.into().vector());
    // Measured from the first corner, it is as precise far from the origin as near it.
    let origin = corners.next().unwrap_or_default();
    let step = |(sum, from): (f64, Vector), to: Vector| (sum + from.perp_dot(to - origin), to - origin);
    corners.fold((0.0, Vector::ZERO), step).0 / 2.0
}

/// The share that each corner of a triangle has in `point`, if the point is in the triangle or on its edge.
#[inline]
pub fn barycentric<P: Into<Point>>(triangle: [P; 3], point: P) -> Option<[f64; 3]> {
    let point = point.into().vector();
    let [a, b, c] = triangle.map(|corner| corner.into().vector() - point);
    let areas = [b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)];
    let weights = areas.map(|area| area / (areas[0] + areas[1] + areas[2]));
    weights.iter().all(|weight| weight.is_finite() && *weight >= -1e-9).then_some(weights)
}

/// The edges of a ring of corners.
pub(crate) fn edges(corners: &[Vector]) -> impl Iterator<Item = (Vector, Vector)> + Clone {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// How far `point` is from a segment.
pub(crate) fn distance_to(segment: (Vector, Vector), point: Vector) -> f64 {
    nearest_on(segment, point).distance(point)
}

fn around(corners: &[Vector], index: usize) -> [Vector; 3] {
    [index + corners.len() - 1, index, index + 1].map(|index| corners[index % corners.len()])
}

fn is_needless([before, corner, after]: [Vector; 3]) -> bool {
    nearest_on((before, after), corner).distance(corner) <= STRAIGHT
}

pub(crate) fn nearest_on((from, to): (Vector, Vector), point: Vector) -> Vector {
    if from == to {
        return from;
    }
    from + (to - from) * ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)
}

/// Where two segments cross or touch. parry's own test misses collinear edges.
fn meeting(a: (Vector, Vector), b: (Vector, Vector)) -> Option<Vector> {
    let beyond = |a: (Vector, Vector), b: (Vector, Vector)| (a.0.min(a.1) - b.0.max(b.1)).max_element() > STRAIGHT;
    if beyond(a, b) || beyond(b, a) {
        return None;
    }
    let ends = [(a.0, b), (a.1, b), (b.0, a), (b.1, a)];
    if let Some((end, _)) = ends.iter().find(|&&(end, edge)| nearest_on(edge, end).distance(end) <= STRAIGHT) {
        return Some(*end);
    }
    let [a0, a1, b0, b1] = ends.map(|(end, (from, to))| (to - from).perp_dot(end - from));
    (a0 * a1 < 0.0 && b0 * b1 < 0.0).then(|| a.0.lerp(a.1, a0 / (a0 - a1)))
}
