//! A plain room that can be walked: a floor, walls with openings, ramps between its doors, and ladders at its hatches.

mod build;
mod floor;
mod gallery;
mod shape;
mod surface;
mod walls;

pub(super) use build::Blockouts;
pub use shape::Measures;
pub(super) use shape::{Doorway, Shape};
pub(super) use surface::Surface;
