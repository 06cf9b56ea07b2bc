//! Moving, turning, flipping and scaling points.

use super::edges::{At, tidy};
use crate::geometry::{Vector, degrees, direction};

/// An affine map of the plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    /// What becomes of the x axis and of the y axis.
    axes: [Vector; 2],
    offset: Vector,
}

impl Motion {
    /// Moves everything by the same amount.
    pub fn shift(by: At) -> Self {
        Self { axes: [Vector::X, Vector::Y], offset: by.into() }
    }

    /// Turns counter-clockwise around a point.
    pub fn turn(around: At, degrees: f64) -> Self {
        Self::fixing(around, [direction(degrees), direction(degrees).perp()])
    }

    /// Scales each axis away from a point. A factor of -1 flips.
    pub fn scale(from: At, [x, y]: [f64; 2]) -> Self {
        Self::fixing(from, [Vector::X * x, Vector::Y * y])
    }

    /// This, and then a shift.
    #[must_use]
    pub fn shifted(self, by: At) -> Self {
        Self { offset: self.offset + Vector::from(by), ..self }
    }

    /// Where a point goes.
    pub fn apply(self, point: At) -> At {
        (self.vector(point.into()) + self.offset).to_array().map(tidy)
    }

    /// What becomes of a heading in degrees, and by how much a length along it grows.
    pub(super) fn heading(self, heading: f64) -> (f64, f64) {
        let moved = self.vector(direction(heading));
        let is_turned = moved.normalize_or_zero().distance(direction(heading)) > 1e-9;
        (if is_turned { tidy(degrees(moved)) } else { heading }, moved.length())
    }

    fn fixing(point: At, axes: [Vector; 2]) -> Self {
        let linear = Self { axes, offset: Vector::ZERO };
        Self { offset: Vector::from(point) - linear.vector(point.into()), axes }
    }

    fn vector(self, vector: Vector) -> Vector {
        self.axes[0] * vector.x + self.axes[1] * vector.y
    }
}
