//! Reads glTF and GLB.

mod buffers;
mod extensions;
mod file;
mod meshes;
mod nodes;
mod pieces;

pub use file::ModelFile;
#[cfg(feature = "export")]
pub(crate) use file::glb;
