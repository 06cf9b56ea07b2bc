//! Rooms from glTF models.

mod doorways;
mod floors;
mod footprint;
mod kit;
mod marks;
mod room;
mod survey;
mod units;
mod widths;

pub(super) use kit::drafts;
pub use units::Units;
