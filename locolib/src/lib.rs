//! Procedural levels from off-grid rooms, and wave missions, for any game engine.
//!
//! From a project file to placed rooms:
//!
//! ```no_run
//! let project = locolib::Project::load("game.ron")?; // `locogen new game.ron` writes a sample
//! let generator = project.generator("sector")?; // checks and compiles the recipe, once
//! let level = generator.generate(7)?; // the same level on every platform
//!
//! for room in &level.rooms {
//!     // Mirror x, then rotate counter-clockwise, then move. x is right and y is up.
//!     println!("{} at {:?}, turned {}°, mirrored: {}", room.asset, room.position, room.rotation, room.mirrored);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Project::sample`] needs no file, and [`level::Generator`] shows rooms and a recipe built in code.
//!
//! # Where to look
//!
//! | to | use |
//! |---|---|
//! | Load, check and save a project | [`Project`], [`problem`] |
//! | Generate levels, at once or over several frames | [`level::Generator`], [`level::Generation`] |
//! | Place a level in an engine's axes and units | [`scene::Scene`], [`geometry::Preset`] |
//! | Find rooms, routes, walls and paths in a level | [`query::LevelIndex`], [`query::NavMesh`] |
//! | Describe rooms and levels | [`rooms::Room`], [`level::Recipe`], [`level::Constraint`] |
//! | Spawn waves in a game with its own combat | [`Project::scenario`], [`waves`], [`health`] |
//! | Simulate the train game's missions | [`mission`], [`campaign`] |
//! | Chain levels and missions, and save them | [`playthrough`], [`setup`] |
//!
//! There is no global state and no clock: everything follows from the project and a seed.
//!
//! These pages show all that a game or a tool needs. Items that are public but hidden from them serve `locogen` and
//! `locoedit`, and may change in any release.
//!
//! # Features
//!
//! All are on by default. With none, the crate still loads any project, generates levels, spawns waves, and builds for
//! wasm32.
//!
//! | feature | adds |
//! |---|---|
//! | `analysis` | Seed sweeps and the balance lab, on a thread pool. |
//! | `edit` | What `locoedit` needs: shape operations, copy and paste, and first guesses for new levels. |
//! | `export` | Writers for engines and other tools. |
//! | `import` | Readers for spreadsheets, Tiled, LDtk and glTF. |
//! | `models` | Levels in 3D: glTF models, blockouts, and walking through them. |
//! | `save` | Atomic saves that keep a file's comments, and the line of each problem. |
//! | `schema` | JSON Schemas for every file. |
//! | `tiles` | One tile map from rooms that were drawn in Tiled or LDtk. |
//! | `train` | The train game: its grid, simulation, pilots and campaign. |

#![warn(missing_debug_implementations)]

#[cfg(feature = "analysis")]
pub mod analysis;
pub mod campaign;
#[cfg(feature = "export")]
pub mod export;
pub mod file;
pub mod floors;
pub mod geometry;
pub mod health;
#[cfg(feature = "import")]
pub mod import;
pub mod level;
pub mod mission;
#[cfg(feature = "models")]
pub mod models;
#[doc(hidden)]
pub mod palette;
pub mod playthrough;
pub mod problem;
pub mod project;
pub mod query;
pub mod random;
pub mod rooms;
pub mod scene;
#[cfg(feature = "schema")]
pub mod schema;
pub mod setup;
#[cfg(feature = "tiles")]
pub mod tiles;
pub mod waves;
#[doc(hidden)]
pub mod wording;

mod colour;
mod curve;
mod defaults;
mod encounter;
#[cfg(any(feature = "models", feature = "tiles"))]
mod foreign;
mod named;
mod properties;
mod rounding;

pub use curve::Curve;
pub use named::{Name, Named};
pub use project::Project;
pub use properties::{Properties, Property, PropertyKind, Value};
