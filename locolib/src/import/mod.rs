//! Waves from spreadsheets, and rooms from Tiled and LDtk.
//!
//! Reading changes no project. It gives a result to look at, with notes on whatever was left out or assumed,
//! and `apply` then puts that result into a project.
//!
//! ```
//! use locolib::Project;
//! use locolib::import::{Spreadsheet, WaveOptions};
//!
//! let mut project = Project::sample();
//! let table = Spreadsheet::parse("Time;Side;Seeker;Obelisk\n0:05;L;3;\n12,5;Right;2;1")?;
//! table.waves(&project.enemies, &WaveOptions::default())?.apply(&mut project, "desert");
//! assert_eq!(project.missions["desert"].waves[1].at, 12.5);
//! # Ok::<(), locolib::import::ImportError>(())
//! ```

mod kind;
mod models;
mod rooms;
mod sheets;
mod waves;

use crate::foreign::words;
pub use crate::foreign::{Fault, ImportError};
#[doc(no_inline)]
pub use crate::rooms::RoomOptions;
pub use crate::tiles::maps::MapFile;
pub use kind::FileKind;
pub use models::Units;
pub use rooms::{Change, ImportedRoom, ImportedRooms, RoomFile};
pub use sheets::Spreadsheet;
pub use waves::{
    Choice, Column, Doubt, Groups, ImportedWaves, Mapping, Meaning, Suggestion, Times, Unit, WaveOptions,
    describe_wave, pasted_waves,
};
