//! What the readers of other people's files share.

mod error;
#[cfg_attr(not(feature = "tiles"), allow(dead_code))]
pub(crate) mod words;

pub use error::{Fault, ImportError};
