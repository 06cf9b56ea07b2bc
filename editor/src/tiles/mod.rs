//! The real tiles of imported rooms, and the files that they are read from.

mod art;
mod sources;

pub(crate) use art::{Sprite, TileArt, paint_sprites};
pub(crate) use sources::Sources;
