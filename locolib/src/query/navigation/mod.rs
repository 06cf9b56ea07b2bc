//! A navigation mesh, and paths across it.

mod free_space;
mod funnel;
mod mesh;
mod options;
mod path;
mod room_mesh;
mod triangulate;

pub use mesh::NavMesh;
pub use options::{NavError, NavOptions, Obstacle};
pub use path::Waypoint;
