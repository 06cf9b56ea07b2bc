//! Endless levels: a row of finite searches, each of which begins in the goal room of the one before.

mod check;
mod endless;
mod save;
mod section;

pub use endless::{Stream, StreamOptions};
pub use save::SavedStream;
pub use section::Section;
