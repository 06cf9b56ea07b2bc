//! An LDtk project of one level.
//!
//! Tiles that rules chose are written as plain tiles: the rules would fill the whole level, rooms or not.

mod blanks;
mod entities;
mod layers;
mod project;
mod sheet;

pub(in crate::export) use project::write;
