//! One tile map for a level whose rooms were drawn in Tiled or LDtk.
//!
//! A [`TileKit`] reads the rooms' source files once, and then composes a [`TileMap`] for any level of those rooms.
//!
//! ```
//! use locolib::Project;
//! use locolib::tiles::{Ground, TileKit};
//!
//! let project = Project::sample();
//! // `TileKit::open` reads from a folder, and `TileKit::read` from a game's own archive.
//! let kit = TileKit::read(&project, |path| std::fs::read(path).ok());
//! let level = project.generator("crypt")?.generate(7)?;
//! let map = kit.compose(&level)?;
//! for layer in map.layers() {
//!     for ([column, row], tile) in layer.tiles.iter() {
//!         let Some((tileset, id)) = map.tileset_of(tile) else { continue };
//!         println!("{}: tile {id} of {} at {column}, {row}", layer.name, tileset.name);
//!     }
//! }
//! assert_eq!(map.ground().get(map.cell_at(level.doors[0].position)), Ground::Floor);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod barriers;
mod compose;
pub(crate) mod doorways;
mod error;
mod examples;
mod grid;
mod kit;
mod look;
pub(crate) mod maps;
pub(crate) mod meaning;
pub(crate) mod object;
mod obstacles;
#[cfg(feature = "export")]
mod picture;
pub(crate) mod plan;
mod retiling;
pub(crate) mod room;
mod sources;
mod tile;
mod tile_map;
mod tileset;
mod wall_objects;

pub use error::TileError;
pub use grid::{CellRect, Grid};
pub use kit::TileKit;
pub use look::Look;
pub use maps::MapFile;
pub use meaning::{Meaning, Part, PartKind};
pub use object::{Field, FieldValue, MapObject, Shape};
#[cfg(feature = "export")]
pub use picture::{Picture, TileImages};
pub use tile::{Ground, Tile};
pub use tile_map::{TileLayer, TileMap};
pub use tileset::{Image, TileDetails, Tileset};
