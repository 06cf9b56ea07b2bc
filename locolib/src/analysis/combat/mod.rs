//! The lab for any game: what plays a table, and what many plays of it add up to.

mod model;
#[cfg(feature = "train")]
mod piloted;
mod program;
mod report;
mod trial;
mod tuner;

pub use model::{ModelGame, Passage};
#[cfg(feature = "train")]
pub use piloted::Piloted;
pub use program::Program;
pub use report::{Lab, Losses, Report};
pub use trial::{Combat, Trial, Verdict};
pub use tuner::{Stretch, Tuning};
