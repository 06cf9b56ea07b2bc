//! Points, poses, polygons, and engines' axes. x is right, y is up, and angles are degrees counter-clockwise.

mod axes;
mod collider;
mod index;
mod interop;
mod point;
mod polygon;
mod scan;
mod slope;

pub use axes::{AxesError, Preset, Scale, Vector3};
pub use point::{Location, Point, Pose, Rect};
pub use polygon::{Polygon, ShapeError};
#[doc(hidden)]
pub use polygon::{barycentric, signed_area};

pub(crate) use collider::{Aabb, Body, Collider, Transform};
pub(crate) use index::{Cells, Index};
pub(crate) use parry2d_f64::math::Vector;
pub(crate) use point::{degrees, direction};
pub(crate) use polygon::{distance_to, edges, nearest_on};
pub(crate) use slope::{Slope, Storey};
