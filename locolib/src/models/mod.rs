//! Levels in three dimensions: a team's glTF models where rooms have them, and a blockout where they do not.
//!
//! [`Models`] reads the files that a project names, an [`Assembly`] places them for one level, and a [`Walker`]
//! goes through the result.
//!
//! ```
//! use locolib::models::{Assembly, Measures, Models};
//!
//! let project = locolib::Project::sample();
//! let models = Models::load(&project, "."); // once; the sample names no files
//! let level = project.generator("sector")?.generate(7)?;
//! for instance in &Assembly::new(&level, &models, Measures::of(&project)).instances {
//!     for part in &instance.model.parts {
//!         let placed = instance.transform() * part.transform; // draw `part.mesh` here, with z up
//!         assert!(placed.is_finite());
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assembly;
mod blockout;
mod library;
pub(crate) mod mesh;
mod model;
mod plain;
mod plug;
mod read;
#[cfg_attr(not(feature = "import"), expect(dead_code))]
pub(crate) mod triangles;
mod walker;

pub use assembly::{Assembly, Instance, Subject};
pub use blockout::Measures;
pub use library::Models;
pub use mesh::{Image, Material, Mesh, Primitive, Texture};
pub use model::{Model, Part, Triangle, UPRIGHT};
pub use plain::PlainMesh;
pub use read::ModelFile;
pub use walker::Walker;

#[cfg(feature = "import")]
pub(crate) use model::Empty;
