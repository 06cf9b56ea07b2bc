//! Maps as layers and objects, whichever editor drew them.

mod file;
mod folder;
mod ldtk;
mod model;
pub(crate) mod tiled;

pub use file::MapFile;
pub(crate) use folder::Source;
#[cfg(feature = "export")]
pub(crate) use model::Group;
pub(crate) use model::{GridValue, Layer, Map, Projection, SourceTile, Style};
#[cfg(feature = "import")]
pub(crate) use {folder::files_in, model::Spot};
