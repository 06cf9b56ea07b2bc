//! RON and JSON files: reading with errors that name the place, tidy writing, and safe saves.

mod error;
mod explain;
#[cfg(feature = "save")]
pub(crate) mod locate;
mod paths;
mod skip;
pub(crate) mod spans;
#[cfg(feature = "save")]
pub(crate) mod splice;
mod syntax;
mod text;
mod tidy;
#[cfg(feature = "save")]
mod write;

pub use error::{FileError, Position};
#[doc(hidden)]
pub use paths::{folder_of, relative_path};
#[cfg(feature = "export")]
pub(crate) use syntax::List;
pub use syntax::Syntax;
pub use text::MAX_BYTES;
pub(crate) use text::Text;
#[cfg(any(feature = "models", feature = "save", feature = "tiles"))]
pub(crate) use text::read_bytes;
#[cfg(feature = "save")]
pub use write::{Stamp, Transaction, write_atomically};
#[cfg(feature = "tiles")]
pub(crate) use {paths::tidied, text::check_size};
