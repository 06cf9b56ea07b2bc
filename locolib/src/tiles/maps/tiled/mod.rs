//! Tiled maps, as TMX or JSON.

mod classes;
mod map;
mod model;
mod objects;
mod tiles;
mod tilesets;
pub(crate) mod xml;

pub(super) use map::read;
