//! Levels and missions in the formats of engines and other tools.
//!
//! ```
//! use locolib::export::{Format, Options, Preset};
//!
//! let project = locolib::Project::sample();
//! let level = project.generator("sector")?.generate(7)?;
//! let options = Options { preset: Some(Preset::Unreal), ..Options::new(&project) };
//! let json = Format::Json.level(&level, &options)?;
//! assert!(json.contains("\"placements\""));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod data;
mod details;
mod disk;
mod error;
mod exporter;
mod folder;
mod format;
mod gltf;
mod godot;
mod level;
mod mission;
mod options;
mod out;
mod png;
mod recognise;
mod sheet;
mod svg;
mod text;
mod tile_map;
mod tiled;
mod unreal;

pub use disk::{check_replaceable, overwrite_file, write_file};
pub use error::ExportError;
pub use folder::{FolderExport, Index, IndexEntry};
pub use format::Format;
pub use level::LevelExport;
pub use mission::{ExportedCell, ExportedEncounter, ExportedEnemy, ExportedMission, ExportedWave};
pub use options::Options;
#[doc(hidden)]
pub use sheet::copied_waves;
pub use unreal::ROW_STRUCTS;

#[doc(no_inline)]
pub use crate::geometry::{Preset, Vector3};
#[doc(no_inline)]
pub use crate::scene::{Placement, PlacementKind, Scene};
