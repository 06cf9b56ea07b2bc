//! Waves from a table, in three steps: `read` lays any file out as plain rows, `map` gives each column a meaning,
//! and `build` makes waves of the rows.

mod build;
mod cells;
mod describe;
mod enemies;
mod headings;
mod imported;
mod importer;
mod map;
mod meaning;
mod options;
mod read;
mod refusal;
mod unit;

pub(super) use cells::nested::{Member, field, members};
pub use describe::describe_wave;
pub(super) use headings::is_known_heading;
pub use imported::ImportedWaves;
pub use importer::{Column, Mapping, Suggestion, pasted_waves};
pub use meaning::Meaning;
pub use options::{Choice, Groups, Times, WaveOptions};
pub use refusal::Doubt;
pub use unit::Unit;
