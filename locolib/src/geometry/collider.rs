//! Overlap and distance between polygons: bounding boxes reject most pairs, and parry decides the rest.

use parry2d_f64::math::{Pose as ParryPose, Rotation};
use parry2d_f64::query::details::{distance_support_map_support_map, intersection_test_support_map_support_map};
use parry2d_f64::shape::ConvexPolygon;

use super::{Point, Polygon, ShapeError, Vector};

/// A rotation, held as a unit vector so that composing needs no trigonometry, and then a translation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    pub turn: Vector,
    pub shift: Vector,
}

impl Transform {
    pub const IDENTITY: Self = Self { turn: Vector::X, shift: Vector::ZERO };

    #[inline]
    pub fn apply(&self, point: Vector) -> Vector {
        self.turn.rotate(point) + self.shift
    }

    /// The turn that takes the unit vector `from` to `to`.
    #[inline]
    pub fn turn_between(from: Vector, to: Vector) -> Vector {
        Vector::new(from.dot(to), from.perp_dot(to))
    }

    #[inline]
    fn is_square(&self) -> bool {
        self.turn.x == 0.0 || self.turn.y == 0.0
    }

    fn to_parry(self) -> ParryPose {
        ParryPose::from_parts(self.shift, Rotation::from_cos_sin_unchecked(self.turn.x, self.turn.y))
    }
}

/// A bounding box. parry's own compares through SIMD masks, which its deterministic build makes slow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub min: Vector,
    pub max: Vector,
}

impl Aabb {
    /// Meets nothing.
    pub const EMPTY: Self = Self { min: Vector::INFINITY, max: Vector::NEG_INFINITY };

    #[inline]
    pub fn around(points: impl Iterator<Item = Vector>) -> Self {
        points.fold(Self::EMPTY, |aabb, point| Self { min: aabb.min.min(point), max: aabb.max.max(point) })
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        (self.min.x <= other.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.x <= self.max.x)
            & (other.min.y <= self.max.y)
    }

    #[inline]
    pub fn holds(&self, other: &Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }

    /// Whether the segment between two points passes through it.
    #[inline]
    pub fn meets_segment(&self, from: Vector, to: Vector) -> bool {
        let (across, half) = ((to - from).perp(), (self.max - self.min) * 0.5);
        self.meets(&Self::around([from, to].into_iter()))
            && across.dot(self.centre() - from).abs() <= across.abs().dot(half)
    }

    #[inline]
    pub fn grown(&self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub fn centre(&self) -> Vector {
        (self.min + self.max) * 0.5
    }

    /// Exact for a quarter turn; otherwise the box of `points`, which this box holds.
    #[inline]
    fn moved(&self, points: &[Vector], transform: &Transform) -> Self {
        if transform.is_square() {
            let (a, b) = (transform.apply(self.min), transform.apply(self.max));
            Self { min: a.min(b), max: a.max(b) }
        } else {
            Self::around(points.iter().map(|&point| transform.apply(point)))
        }
    }
}

#[derive(Clone, Debug)]
struct Part {
    shape: ConvexPolygon,
    aabb: Aabb,
    /// Whether it is its own bounding box.
    is_box: bool,
}

/// A polygon as convex parts.
#[derive(Clone, Debug)]
pub(crate) struct Collider {
    parts: Vec<Part>,
    hull: Vec<Vector>,
    aabb: Aabb,
}

impl Collider {
    pub fn new(polygon: &Polygon) -> Option<Self> {
        let part = |points: Vec<Vector>| {
            let aabb = Aabb::around(points.iter().copied());
            let on_corner = |p: &Vector| (p.cmpeq(aabb.min) | p.cmpeq(aabb.max)).all();
            let is_box = points.len() == 4 && points.iter().all(on_corner);
            Some(Part { shape: ConvexPolygon::from_convex_polyline_unmodified(points)?, aabb, is_box })
        };
        Some(Self {
            parts: polygon.convex_parts()?.into_iter().map(part).collect::<Option<_>>()?,
            hull: parry2d_f64::transformation::convex_hull(&polygon.corners),
            aabb: Aabb::around(polygon.corners.iter().copied()),
        })
    }

    /// Two of these overlap only where their polygons do by more than `tolerance`.
    pub fn shrunk(polygon: &Polygon, tolerance: f64) -> Result<Self, ShapeError> {
        Self::new(&polygon.shrunk(tolerance / 2.0)?).ok_or(ShapeError::Thin(Point::of(polygon.corners[0])))
    }

    #[inline]
    pub fn at(&self, transform: Transform) -> Body<'_> {
        Body { collider: self, transform, aabb: self.aabb.moved(&self.hull, &transform) }
    }
}

/// A collider somewhere in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body<'a> {
    pub collider: &'a Collider,
    pub transform: Transform,
    pub aabb: Aabb,
}

impl Body<'_> {
    /// Touching counts, so colliders that may touch are made from shrunk polygons.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        let square = self.transform.is_square() && other.transform.is_square();
        self.any_pair(other, 0.0, |a, b| {
            (square && a.is_box && b.is_box)
                || intersection_test_support_map_support_map(&self.toward(other), &a.shape, &b.shape)
        })
    }

    pub fn is_within(&self, distance: f64, other: &Self) -> bool {
        self.any_pair(other, distance, |a, b| {
            distance_support_map_support_map(&self.toward(other), &a.shape, &b.shape) < distance
        })
    }

    fn toward(&self, other: &Self) -> ParryPose {
        self.transform.to_parry().inv_mul(&other.transform.to_parry())
    }

    /// Whether `test` holds for two parts whose boxes come within `margin`.
    #[inline]
    fn any_pair(&self, other: &Self, margin: f64, test: impl Fn(&Part, &Part) -> bool) -> bool {
        self.collider.parts.iter().any(|a| {
            let reach = self.box_of(a).grown(margin);
            reach.meets(&other.aabb) && other.collider.parts.iter().any(|b| reach.meets(&other.box_of(b)) && test(a, b))
        })
    }

    #[inline]
    fn box_of(&self, part: &Part) -> Aabb {
        if self.collider.parts.len() == 1 { self.aabb } else { part.aabb.moved(part.shape.points(), &self.transform) }
    }
}
