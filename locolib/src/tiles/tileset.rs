//! Tilesets, whichever editor made them.

use std::path::PathBuf;

use super::object::{Field, MapObject};
use super::tile::Tile;

/// A picture on disk.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Image {
    /// Its path from where the project's files are read. It need not exist.
    pub path: PathBuf,
    /// Its width and height in pixels, as its tileset states them.
    pub size: [u32; 2],
    /// The colour that stands for nothing, as `rrggbb`, or `""`.
    pub transparent: String,
}

/// Tiles that are cut from one image, or that each have their own.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tileset {
    /// Its name.
    pub name: String,
    /// The [`Tile::id`] of its first tile.
    pub first_id: u32,
    /// How many ids it takes.
    pub count: u32,
    /// Its own file, if Tiled keeps it in one.
    pub file: Option<PathBuf>,
    /// The image that its tiles are cut from.
    pub image: Option<Image>,
    /// The width and height of a tile, in pixels.
    pub tile_size: [u32; 2],
    /// How many tiles a row of the image has.
    pub columns: u32,
    /// Pixels around the tiles.
    pub margin: u32,
    /// Pixels between them.
    pub spacing: u32,
    /// How far right and down its tiles are drawn from their cells, in pixels.
    pub offset: [i32; 2],
    /// Which point of a tile object is its position, in Tiled's words, or `""`.
    pub alignment: String,
    /// Its custom properties.
    pub fields: Vec<Field>,
    /// The tiles that have more than a picture, by rising id.
    pub details: Vec<TileDetails>,
}

/// What a tileset says of one tile.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TileDetails {
    /// Its number in the tileset, from 0.
    pub id: u32,
    /// Its class.
    pub class: String,
    /// Its own image, in a collection of images.
    pub image: Option<Image>,
    /// Its custom properties.
    pub fields: Vec<Field>,
    /// Its collision shapes.
    pub collision: Vec<MapObject>,
    /// Its animation: each frame's tile, and its milliseconds.
    pub frames: Vec<[u32; 2]>,
}

impl Tileset {
    /// What it says of its tile number `id`.
    pub fn details_of(&self, id: u32) -> Option<&TileDetails> {
        self.details.get(self.details.binary_search_by_key(&id, |tile| tile.id).ok()?)
    }

    /// Its image, or those of its tiles.
    pub fn images(&self) -> impl Iterator<Item = &Image> {
        self.image.iter().chain(self.details.iter().filter_map(|tile| tile.image.as_ref()))
    }

    /// The image of its tile number `id`, and the left, top, width and height of the tile there.
    pub fn region(&self, id: u32) -> Option<(&Image, [u32; 4])> {
        let Some(image) = &self.image else {
            let image = self.details_of(id)?.image.as_ref()?;
            return Some((image, [0, 0, image.size[0], image.size[1]]));
        };
        let ([width, height], columns) = (self.tile_size, self.columns.max(1));
        let at = |index: u32, side: u32| index.saturating_mul(side + self.spacing).saturating_add(self.margin);
        Some((image, [at(id % columns, width), at(id / columns, height), width, height]))
    }

    /// The width and height that `tile`, which is one of its own, is drawn with.
    pub(crate) fn drawn_size(&self, tile: Tile) -> [i32; 2] {
        let [width, height] = self.region(tile.id() - self.first_id).map_or(self.tile_size, |(_, at)| [at[2], at[3]]);
        if tile.is_transposed() { [height, width] } else { [width, height] }.map(|side| side.min(1 << 16) as i32)
    }

    /// Where a tile object's position is, as shares of its width and height from its top left corner.
    pub(crate) fn origin_shares(&self) -> [f64; 2] {
        let share = |low, high| match (self.alignment.contains(low), self.alignment.contains(high)) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => 0.5,
        };
        match &*self.alignment {
            "" | "unspecified" => [0.0, 1.0],
            _ => [share("left", "right"), share("top", "bottom")],
        }
    }
}

/// The index of the tileset that holds `tile`, among some that are sorted by their first ids.
pub(crate) fn holder(tilesets: &[Tileset], tile: Tile) -> Option<usize> {
    tilesets.partition_point(|tileset| tileset.first_id <= tile.id()).checked_sub(1).filter(|_| tile.id() > 0)
}
