//! Playthroughs: levels and missions in a row from one seed, with saves and high scores.
//!
//! Players call this a run, but here a [`Run`](crate::level::Run) is the rooms along a link.
//! An [`Itinerary`] holds the rules, and a [`PlaythroughState`] holds one player's progress.

mod checksum;
mod definition;
mod itinerary;
#[cfg(feature = "train")]
mod missions;
#[cfg(feature = "save")]
mod save_file;
mod save_text;
mod scores;
mod state;

pub use definition::{Leg, Playthrough};
pub use itinerary::{Current, Itinerary, PlaythroughError};
#[cfg(feature = "save")]
pub use save_file::{Loaded, Notice, SaveFile};
pub use save_text::{MAX_SAVE_BYTES, SAVE_FORMAT, Savable};
pub use scores::{HighScores, Score};
pub use state::PlaythroughState;

pub(crate) use definition::Sources;
pub(crate) use itinerary::Stop;
#[cfg(feature = "schema")]
pub(crate) use save_text::Save;
