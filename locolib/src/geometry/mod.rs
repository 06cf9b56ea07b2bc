//! Points, poses and polygons. x is right, y is up, and angles are degrees counter-clockwise.

mod collider;
mod index;
mod point;
mod polygon;

pub use point::{Point, Pose, Rect};
pub use polygon::{Polygon, ShapeError};

pub(crate) use collider::{Aabb, Body, Collider, Transform};
pub(crate) use index::{Cells, Index};
pub(crate) use parry2d_f64::math::Vector;
pub(crate) use point::{degrees, direction};
pub(crate) use polygon::nearest_on;
