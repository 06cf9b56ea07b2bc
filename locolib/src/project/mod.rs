//! The project: one document that holds rooms, levels and missions.

#[cfg(feature = "edit")]
#[doc(hidden)]
pub mod edit;

mod entries;
#[cfg(feature = "save")]
mod file;
mod flatten;
mod levels;
mod mentions;
mod missions;
mod model;
mod piece;
mod playthroughs;
mod read;
mod references;
mod rework;
pub(crate) mod sample;
mod scenario;
mod sources;
mod validate;
mod wave_import;

#[cfg(feature = "save")]
pub use file::ProjectFile;
pub use flatten::FlatRecipe;
pub use model::Project;
pub use piece::GraphPiece;
pub use references::RenameError;
pub use sample::Sample;
pub use scenario::{Scenario, Setting, Subject};
pub use wave_import::WaveImport;

#[doc(no_inline)]
pub use crate::file::Syntax;
