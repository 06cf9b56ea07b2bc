//! Rooms from Tiled and LDtk maps. Points here are in a map's pixels, with y up from its top left corner.

mod advice;
mod area;
mod doors;
mod drafts;
mod enclosure;
mod evidence;
mod fields;
mod openings;
mod regions;
mod remarks;
mod shaft;
mod survey;
pub(super) mod tiled_world;
mod world;

pub(super) use advice::{more_doors, readings};
pub(super) use drafts::{drafts, parts};
