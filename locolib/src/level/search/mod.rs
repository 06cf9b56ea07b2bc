//! Takes a schedule's steps in order, and backs out of dead ends.

mod backjump;
mod driver;
mod explain;
mod progress;
mod redraw;
mod stall;
mod steering;
mod untangle;

pub(crate) use driver::{Restart, Search};
pub(crate) use stall::luby;
pub(crate) use untangle::Untangler;
