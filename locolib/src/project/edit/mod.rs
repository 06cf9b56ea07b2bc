//! What an editor does to a project: copy and paste, first guesses for new things, and which levels use which rooms.

pub mod starter;

mod clip;
mod graph;
mod needs;
mod starting_points;
mod usage;

pub use clip::{Clip, PasteError, Pasted, lanes_for};
pub use graph::GraphParts;
pub use starting_points::StartingPoint;
pub use usage::levels_by_room;
