//! Changes by hand to a finished level. Each gives a level that is valid and can be finished, or says why not.
//!
//! A change edits a [`draft::Draft`], which names the rooms and the doors between them. [`seating`] stands those rooms
//! as near as it can to where they were, [`write`] makes a level of them from today's templates, and [`proof`] plays it.
//! What needs new rooms drawn goes to the generator, through [`regenerate`].

mod change;
mod draft;
mod edits;
mod options;
mod proof;
mod regenerate;
mod reworker;
mod seating;
mod templates;
mod write;

pub use change::{Change, ReworkError, Reworked};
pub use options::{FreeExit, ReworkOptions};

pub(crate) use reworker::{Reworker, Services};
