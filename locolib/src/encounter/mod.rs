//! Encounters, and a player's walk through a level. All of it works on a finished [`Level`](crate::level::Level).
//!
//! Its public types are exported from [`level`](crate::level).

mod check;
mod definition;
mod fight;
mod staging;
mod walk;

pub use definition::{Difficulty, Encounter, Objective};
pub use fight::Fight;
pub use walk::{Barrier, Walk};

pub(crate) use check::{EncounterKit, Foe};
