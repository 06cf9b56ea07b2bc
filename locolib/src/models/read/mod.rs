//! Reads glTF and GLB.

mod buffers;
mod extensions;
mod fault;
mod file;
mod limits;
mod meshes;
mod nodes;
mod pieces;
mod uri;

pub use file::ModelFile;
