//! What a running game asks of a level: rooms, routes, sight, walls, paths and a minimap.
//!
//! A [`LevelIndex`] answers from the level's outlines and doors. A [`NavMesh`] adds a body's size and obstacles.
//!
//! ```
//! use locolib::query::{LevelIndex, NavMesh, NavOptions};
//! use locolib::random::Random;
//!
//! let level = locolib::Project::sample().generator("sector")?.generate(7)?;
//! let (start, goal) = (level.start, level.goal);
//! let mesh = NavMesh::new(LevelIndex::new(level)?, NavOptions::new(0.4))?;
//!
//! let random = &mut Random::new(7, "spawns");
//! let [from, to] = [start, goal].map(|room| mesh.random_point(room, random).expect("the room has space"));
//! assert_eq!(mesh.index().room_at(to), Some(goal));
//! for waypoint in mesh.path(from, to, &[]).expect("no door is locked") {
//!     println!("{:?} in room {}", waypoint.position, waypoint.room);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Rooms go by their ids, and doors by their indices in the level. A room that the level lacks gives an empty answer.

mod grid;
mod index;
mod minimap;
mod navigation;
mod routes;
mod sight;
mod walls;

pub use index::LevelIndex;
pub use minimap::{MapDoor, MapPixel, MapRoom, Minimap};
pub use navigation::{NavError, NavMesh, NavOptions, Obstacle, Waypoint};
pub use routes::Route;
pub use walls::WallSegment;
