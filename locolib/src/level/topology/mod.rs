//! The nodes and links that one seed has, and what follows from them alone.

mod climb;
mod elevations;
mod maze;
mod order;
mod outcome;
mod shape;

pub(crate) use climb::Climb;
pub(crate) use climb::Window;
pub(crate) use maze::{Maze, Place, Snag};
pub(crate) use order::{Leg, Stage, Way, order};
pub(crate) use outcome::Outcome;
pub(crate) use shape::{Topologies, Topology};
