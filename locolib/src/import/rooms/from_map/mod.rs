//! Rooms from Tiled and LDtk maps. Points here are in a map's pixels, with y up from its top left corner.

mod advice;
mod area;
mod doors;
mod drafts;
mod enclosure;
mod fields;
mod regions;
mod remarks;

pub(super) use advice::candidates;
pub(super) use drafts::{drafts, parts};
