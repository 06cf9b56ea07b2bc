//! What a map holds. Lengths are in pixels from its top left corner, with y down.

use std::path::PathBuf;
use std::sync::Arc;

use crate::foreign::Fault;
use crate::tiles::grid::CellRect;
use crate::tiles::object::{Field, MapObject};
use crate::tiles::tile::Tile;
use crate::tiles::tileset::Tileset;

pub(super) const MAX_TILES: usize = 16_000_000;
/// The furthest that anything lies from a map's corner, in pixels, so that sums of places fit in 32 bits.
pub(super) const MAX_PIXELS: f64 = 1e8;

/// A Tiled map, or one level of an LDtk project.
#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "export"), allow(dead_code, reason = "a game reads only the tiles"))]
pub(crate) struct Map {
    /// What tells it from any other, even once it is renamed.
    pub id: String,
    pub name: String,
    /// Where it is in its file, for messages. It is empty if it is the whole file.
    pub place: String,
    /// Where it is in its world, if the designer has placed it there.
    #[cfg_attr(not(feature = "import"), allow(dead_code))]
    pub spot: Option<Spot>,
    pub projection: Projection,
    /// The width and height of a cell.
    pub cell: [i32; 2],
    /// `None` if its cells are not squares in rows, or it has no bounds and nothing in it.
    pub bounds: Option<CellRect>,
    pub fields: Vec<Field>,
    /// Its fields as its LDtk file has them.
    pub field_instances: serde_json::Value,
    /// Its class, or empty.
    pub class: String,
    /// The colour behind its layers, as `#rrggbb` or `#aarrggbb`, or empty.
    pub background: String,
    /// An object's id is its index here, plus one.
    pub objects: Vec<MapObject>,
    /// The lowest first.
    pub layers: Vec<Layer>,
    pub tilesets: Arc<[Tileset]>,
    /// The members that each class has unless an object says otherwise.
    pub classes: Vec<(String, Vec<Field>)>,
    /// The folder and the `defs` of its LDtk project.
    pub definitions: Option<Arc<(PathBuf, serde_json::Value)>>,
}

#[cfg(feature = "import")]
impl Map {
    /// Whether it has layers for tiles, and nothing has been drawn yet.
    pub fn is_blank(&self) -> bool {
        self.layers.iter().any(|layer| !layer.holds_objects)
            && self.layers.iter().all(|layer| layer.tiles.is_empty())
            && self.objects.is_empty()
    }
}

/// The place of a level among the others of its file.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "import"), allow(dead_code))]
pub(crate) struct Spot {
    /// The index of its world, and its depth there.
    pub plane: [i32; 2],
    pub corner: [i32; 2],
}

/// How a map's cells are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Projection {
    #[default]
    Orthogonal,
    /// As diamonds of this width. Objects lie on a grid of squares as wide as a tile is high.
    Isometric(i32),
}

/// How a layer is shown.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Style {
    pub opacity: f64,
    pub visible: bool,
    /// `#rrggbb`, `#aarrggbb` or empty.
    pub tint: String,
    pub fields: Vec<Field>,
}

impl Style {
    /// The red, green, blue and alpha that the layer's pixels are multiplied by.
    #[cfg(feature = "export")]
    pub fn multiplier(&self, opacity: f64) -> [u8; 4] {
        let digits = self.tint.trim_start_matches('#');
        let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).unwrap_or(u32::MAX).to_be_bytes();
        [red, green, blue, (f64::from(if digits.len() == 6 { u8::MAX } else { alpha }) * opacity).round() as u8]
    }
}

/// A layer of tiles, of IntGrid values or of objects.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layer {
    pub name: String,
    /// Its class, or empty.
    pub class: String,
    /// The groups that hold it, from the outermost.
    pub groups: Vec<Arc<Group>>,
    pub style: Style,
    pub cell: [i32; 2],
    pub offset: [i32; 2],
    /// In the order that they are drawn.
    pub tiles: Vec<SourceTile>,
    /// For an IntGrid, whose tiles' ids are its values.
    pub values: Option<Arc<[GridValue]>>,
    /// Whether rules chose its tiles.
    pub is_automatic: bool,
    /// Whether its tiles may lie on each other.
    pub stacks: bool,
    pub holds_objects: bool,
}

impl Layer {
    pub fn without_tiles(&self) -> Self {
        Self {
            name: self.name.clone(),
            class: self.class.clone(),
            groups: self.groups.clone(),
            style: self.style.clone(),
            values: self.values.clone(),
            tiles: Vec::new(),
            ..*self
        }
    }

    /// The name of the innermost group that holds it, or empty.
    pub fn group(&self) -> &str {
        self.groups.last().map_or("", |group| &group.name)
    }
}

/// A group of layers. How it is shown, and its offset, are part of each of its layers.
#[derive(Debug)]
#[cfg_attr(not(feature = "export"), allow(dead_code, reason = "a game reads only the tiles"))]
pub(crate) struct Group {
    pub name: String,
    pub class: String,
    pub fields: Vec<Field>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SourceTile {
    /// The layer's cell that it belongs to.
    pub cell: [i32; 2],
    /// How far it is drawn from there.
    pub shift: [i16; 2],
    pub tile: Tile,
    pub alpha: u8,
}

/// One value of an IntGrid.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GridValue {
    pub value: u32,
    pub name: String,
    pub group: String,
}

/// A size of cell or of tile.
pub(super) fn side(pixels: f64) -> Result<i32, Fault> {
    let fault = || Fault::new(format!("a tile cannot be {pixels} pixels across"), "use a size from 1 to 16384");
    (1.0..=16384.0).contains(&pixels).then_some(pixels.round() as i32).ok_or_else(fault)
}

/// A place in pixels.
pub(super) fn pixels(length: f64) -> Result<i32, Fault> {
    let fault = || Fault::new(format!("something lies {length} pixels from the map's corner"), "move it nearer");
    (length.abs() <= MAX_PIXELS).then_some(length.round() as i32).ok_or_else(fault)
}

pub(super) fn too_many_tiles() -> Fault {
    Fault::new(format!("the map has more than {MAX_TILES} tiles"), "split it")
}

/// `bounds`, unless they are too large to work in.
pub(super) fn checked(bounds: CellRect, cell: [i32; 2]) -> Result<CellRect, Fault> {
    for ((first, size), side) in bounds.first.into_iter().zip(bounds.size).zip(cell) {
        pixels((f64::from(first).abs() + f64::from(size)) * f64::from(side))?;
    }
    if bounds.area() > MAX_TILES as u64 { Err(too_many_tiles()) } else { Ok(bounds) }
}
