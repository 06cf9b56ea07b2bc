//! What the readers of other people's files share.

mod error;
pub(crate) mod words;

pub use error::{Fault, ImportError};
