//! Level recipes, and the generator that turns a recipe and a seed into a level.
//!
//! A [`Generator`] checks and compiles a [`Recipe`] once. Each seed then goes through these stages:
//!
//! 1. **Expand.** Optional nodes, links and choices are drawn.
//! 2. **Plan.** Pacing draws the room types, and the weights a room for each. There is no geometry yet.
//! 3. **Place.** Rooms are joined door to door and loops are closed. A dead end undoes a few rooms.
//! 4. **Dress.** Branches, joins, special rooms, keys and props are added.
//! 5. **Finish.** The [`Level`] is written with its list of assets.

mod accessors;
mod attempt;
mod blueprint;
mod calibrate;
mod check;
mod compile;
mod custom;
mod damage;
mod dress;
mod dressing;
mod failure;
mod finish;
mod frozen;
mod generation;
mod generator;
mod ids;
mod keep;
mod layout;
mod output;
mod parameters;
mod place;
mod placed_encounter;
mod plan;
mod reach;
mod recipe;
mod rework;
#[cfg(test)]
mod rig;
mod seam;
mod search;
mod stream;
mod topology;
mod trace;
mod ways;

pub use custom::{Candidate, Constraint};
pub use damage::DamagedLevel;
pub use failure::{Cause, Failure, Rule};
pub use frozen::Frozen;
pub use generation::Generation;
pub use generator::Generator;
pub use output::{
    Branch, DoorKind, DoorSide, GENERATOR, Key, Level, Opening, PlacedDoor, PlacedMarker, PlacedProp, PlacedRoom,
    RoomRole, Wall, WallReason,
};
pub use placed_encounter::{Intensity, ObjectiveKind, PlacedEncounter, PlacedWave};
pub use recipe::{
    BranchRule, Constraints, Favourite, Heading, Joins, KeepOutVolume, Link, Lock, Neighbours, Node, Pacing, PropRule,
    Recipe, Required, Run, Special, Streak, StreakRule, Uses,
};
pub use rework::{Change, FreeExit, ReworkError, ReworkOptions, Reworked};
pub use stream::{SavedStream, Section, Stream, StreamOptions};
pub use trace::{Effort, Event, Piece, Rejection, Try};

pub(crate) use blueprint::validate;
pub(crate) use check::fields as check_fields;
pub(crate) use dressing::Dressing;
pub(crate) use rework::{Reworker, Services};

pub use crate::encounter::{Barrier, Difficulty, Encounter, Fight, Objective, Walk};
