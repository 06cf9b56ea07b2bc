//! Rooms from other tools' files, merged into a project.

mod advice;
pub(super) mod draft;
mod file;
mod from_map;
mod importer;
mod merge;
mod settings;
mod trial;

pub use file::RoomFile;
pub use importer::{Change, ImportedRoom, ImportedRooms};
