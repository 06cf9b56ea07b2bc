//! Level recipes, and the generator that turns a recipe and a seed into a level.
//!
//! A [`Generator`] compiles a [`Recipe`] once. Each seed then goes through four stages:
//!
//! 1. **Plan.** Pacing draws the sequence of room types. There is no geometry yet.
//! 2. **Place.** Rooms are joined door to door and loops are closed. A dead end undoes a few rooms.
//! 3. **Specials.** Unused exits get an offshoot, or a wall where none fits.
//! 4. **Finish.** Keys are placed, and the [`Level`] is written with its list of assets.

mod compile;
mod constraints;
mod custom;
mod damage;
mod dressing;
mod failure;
mod finish;
mod frozen;
mod generation;
mod generator;
mod keep;
mod keys;
mod output;
mod pacing;
mod place;
mod placed_encounter;
mod plan;
mod recipe;
mod specials;
mod trace;
mod ways;

pub use constraints::{Constraints, Heading, Required, Uses};
pub use custom::{Candidate, Constraint};
pub use damage::DamagedLevel;
pub use failure::{Cause, Failure};
pub use frozen::Frozen;
pub use generation::Generation;
pub use generator::Generator;
pub use output::{DoorSide, Key, Level, Opening, PlacedDoor, PlacedMarker, PlacedRoom, RoomRole, Wall, WallReason};
pub use pacing::{Pacing, Streak, StreakRule};
pub use placed_encounter::{Intensity, ObjectiveKind, PlacedEncounter, PlacedWave};
pub use recipe::{Favourite, Link, Lock, Node, Recipe, Run, Special};
pub use trace::{Effort, Event, Piece, Rejection, Try};

pub(crate) use compile::validate;
pub(crate) use dressing::Dressing;

pub use crate::encounter::{Barrier, Difficulty, Encounter, Fight, Objective, Walk};

/// Rises whenever any seed's level changes. Levels, saves and favourite seeds record it.
pub const GENERATOR: u32 = 1;
