//! A level's tile map in the formats of Tiled, LDtk and Godot.

pub(super) mod godot;
pub(super) mod ldtk;
mod names;
pub(super) mod tmj;
pub(super) mod tmx;
