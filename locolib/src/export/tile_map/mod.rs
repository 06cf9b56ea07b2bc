//! A level's tile map in the formats of LDtk and Godot.

pub(super) mod godot;
pub(super) mod ldtk;
mod names;
