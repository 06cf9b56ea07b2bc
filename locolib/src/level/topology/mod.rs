//! The nodes and links that one seed has, and what follows from them alone.

mod climb;
mod elevations;
mod embedding;
mod maze;
mod order;
mod outcome;
mod shape;

pub(crate) use climb::{Climb, Window};
pub(crate) use embedding::Tangle;
pub(crate) use maze::{Maze, Place, Snag};
pub(crate) use order::{Leg, Stage, Way, order};
pub(crate) use outcome::Outcome;
pub(crate) use shape::{Topologies, Topology};
