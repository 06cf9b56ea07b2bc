//! Points, rectangles and poses.

use serde::{Deserialize, Serialize};

use super::Vector;

/// A point in generated output. Project files write a point as `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Up.
    pub y: f64,
}

impl Point {
    /// The point `(x, y)`.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The distance to `other`.
    pub fn distance(self, other: Self) -> f64 {
        self.vector().distance(other.vector())
    }

    #[inline]
    pub(crate) fn vector(self) -> Vector {
        Vector::new(self.x, self.y)
    }

    /// Adding 0 turns -0 into 0, which reads better in files.
    #[inline]
    pub(crate) fn of(vector: Vector) -> Self {
        Self::new(vector.x + 0.0, vector.y + 0.0)
    }
}

impl From<[f64; 2]> for Point {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [f64; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

/// A point and how high it is. A bare [`Point`] or `[x, y]` converts into one at elevation 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Location {
    /// Where it is in the plan.
    pub position: Point,
    /// How high it is.
    pub elevation: f64,
}

impl From<Point> for Location {
    fn from(position: Point) -> Self {
        Self { position, elevation: 0.0 }
    }
}

impl From<(Point, f64)> for Location {
    fn from((position, elevation): (Point, f64)) -> Self {
        Self { position, elevation }
    }
}

impl From<[f64; 2]> for Location {
    fn from(position: [f64; 2]) -> Self {
        Point::from(position).into()
    }
}

impl From<[f64; 3]> for Location {
    fn from([x, y, elevation]: [f64; 3]) -> Self {
        Self { position: Point::new(x, y), elevation }
    }
}

/// A rectangle along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Rect {
    /// The lower left corner.
    pub min: [f64; 2],
    /// The upper right corner.
    pub max: [f64; 2],
}

impl Rect {
    /// The smallest rectangle that holds `points`, if there are any.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        let corners = points.into_iter().map(|point| (point.vector(), point.vector()));
        let (min, max) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        Some(Self { min: min.into(), max: max.into() })
    }

    /// The width and the height.
    pub fn size(&self) -> [f64; 2] {
        [self.max[0] - self.min[0], self.max[1] - self.min[1]]
    }

    /// Its corners, counter-clockwise from the lower left.
    pub fn corners(&self) -> [Point; 4] {
        let Self { min, max } = *self;
        [min, [max[0], min[1]], max, [min[0], max[1]]].map(Point::from)
    }
}

/// Where a room stands. It applies in this order: mirror x, rotate, translate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Where the room's own origin lies.
    pub position: Point,
    /// Degrees counter-clockwise.
    pub rotation: f64,
    /// Whether x is negated first.
    pub mirrored: bool,
}

impl Pose {
    /// Where a point of the room lies in the world.
    ///
    /// ```
    /// use locolib::geometry::{Point, Pose};
    ///
    /// let pose = Pose { position: Point::new(10.0, 0.0), rotation: 90.0, mirrored: true };
    /// assert_eq!(pose.apply([2.0, 0.0]), Point::new(10.0, -2.0));
    /// ```
    pub fn apply(&self, local: impl Into<Point>) -> Point {
        let Point { x, y } = local.into();
        let local = Vector::new(if self.mirrored { -x } else { x }, y);
        Point::of(self.position.vector() + direction(self.rotation).rotate(local))
    }

    /// The pose that undoes this one: it takes points of the world into the room.
    ///
    /// ```
    /// use locolib::geometry::{Point, Pose};
    ///
    /// let pose = Pose { position: Point::new(10.0, 0.0), rotation: 90.0, mirrored: true };
    /// assert_eq!(pose.inverse().apply([10.0, -2.0]), Point::new(2.0, 0.0));
    /// assert_eq!(pose * pose.inverse(), Pose::default());
    /// ```
    #[must_use]
    pub fn inverse(&self) -> Self {
        let rotation = wrapped(if self.mirrored { self.rotation } else { -self.rotation });
        let turn = Self { position: Point::default(), rotation, mirrored: self.mirrored };
        Self { position: turn.apply([-self.position.x, -self.position.y]), ..turn }
    }
}

/// `outer * inner` applies `inner` first, as `room.pose() * pose_in_the_room` gives a pose in the world.
impl std::ops::Mul for Pose {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        Self {
            position: self.apply(inner.position),
            rotation: wrapped(self.rotation + if self.mirrored { -inner.rotation } else { inner.rotation }),
            mirrored: self.mirrored != inner.mirrored,
        }
    }
}

/// The same angle, above -180 and up to 180.
fn wrapped(degrees: f64) -> f64 {
    degrees - 360.0 * libm::ceil((degrees - 180.0) / 360.0) + 0.0
}

/// The unit vector at an angle. Quarter turns are exact, so that grid kits stay on their grid.
pub(crate) fn direction(degrees: f64) -> Vector {
    let quarters = degrees / 90.0;
    if quarters == libm::floor(quarters) {
        return [Vector::X, Vector::Y, Vector::NEG_X, Vector::NEG_Y][(quarters as i64 & 3) as usize];
    }
    let (sin, cos) = libm::sincos(degrees.to_radians());
    Vector::new(cos, sin)
}

/// The angle of a vector, above -180 and up to 180.
#[inline]
pub(crate) fn degrees(vector: Vector) -> f64 {
    match (vector.x, vector.y) {
        (x, 0.0) => {
            if x < 0.0 {
                180.0
            } else {
                0.0
            }
        }
        (0.0, y) => 90f64.copysign(y),
        (x, y) => libm::atan2(y, x).to_degrees(),
    }
}
