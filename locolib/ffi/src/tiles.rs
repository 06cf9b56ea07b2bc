//! One tile map for a level whose rooms were drawn in Tiled or LDtk.

use std::collections::HashMap;
use std::ffi::c_char;
use std::path::Path;

use locolib::geometry::Point;
use locolib::tiles::{Grid, Ground, MapObject, Shape, TileKit, TileLayer, TileMap, Tileset};

use crate::boundary::{given, guard, handle, text};
use crate::level::{Arena, source};
use crate::plain::{LocoLevel, LocoPoint, LocoProperty};
use crate::project::LocoProject;

/// How many cells a `LocoChunk` has on a side.
pub const LOCO_CHUNK: i32 = 16;
/// The bits of a tile that are its id. 0 is no tile.
pub const LOCO_TILE_ID: u32 = 0x0fff_ffff;
/// Swap the tile's x and y. This comes before the flips.
pub const LOCO_TILE_TRANSPOSE: u32 = 0x2000_0000;
/// Swap the tile's top and bottom.
pub const LOCO_TILE_FLIP_Y: u32 = 0x4000_0000;
/// Swap the tile's left and right.
pub const LOCO_TILE_FLIP_X: u32 = 0x8000_0000;

/// The tiles of a project's rooms.
pub struct LocoTileKit(pub(crate) TileKit);

/// A file from a game's own archive.
#[repr(C)]
pub struct LocoFile {
    /// From the project file's folder, with `/` between its parts.
    pub path: *const c_char,
    /// What it holds.
    pub bytes: *const u8,
    /// How many bytes.
    pub length: usize,
}

/// A cell of the collision grid.
#[repr(C)]
pub enum LocoGround {
    /// No room is here. It cannot be entered.
    Outside,
    /// It can be walked on.
    Floor,
    /// It is solid.
    Wall,
}

/// A square of cells. Columns count rightward and rows downward, from the level's origin.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LocoChunk {
    /// The column of its top left cell.
    pub column: i32,
    /// The row of that cell.
    pub row: i32,
    /// `LOCO_CHUNK` times `LOCO_CHUNK` values, row by row.
    pub cells: *const u32,
}

/// A layer of tiles, or of IntGrid values.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LocoTileLayer {
    /// Its name.
    pub name: *const c_char,
    /// How far right it is drawn, in pixels.
    pub offset_x: i32,
    /// How far down.
    pub offset_y: i32,
    /// From 0 to 1.
    pub opacity: f64,
    /// Whether it is shown.
    pub visible: bool,
    /// The squares that it has anything in.
    pub chunks: *const LocoChunk,
    /// How many.
    pub chunk_count: usize,
}

/// A tileset. A tile is from the last one whose `first_id` is at most its id.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LocoTileset {
    /// Its name.
    pub name: *const c_char,
    /// The path of its image, or "" for a collection of images.
    pub image: *const c_char,
    /// The id of its first tile.
    pub first_id: u32,
    /// The width of a tile, in pixels.
    pub tile_width: u32,
    /// Its height.
    pub tile_height: u32,
    /// How many tiles a row of the image has.
    pub columns: u32,
    /// Pixels around the tiles.
    pub margin: u32,
    /// Pixels between them.
    pub spacing: u32,
}

/// A Tiled object or an LDtk entity. Its lengths are in pixels, with y down.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LocoMapObject {
    /// From 1. A property that refers to another object is that object's id.
    pub id: u32,
    /// The id of its room.
    pub room: u32,
    /// Its name.
    pub name: *const c_char,
    /// Its class, or the kind of entity.
    pub kind: *const c_char,
    /// The name of its layer.
    pub layer: *const c_char,
    /// Its middle.
    pub centre: LocoPoint,
    /// Its width and height, before it is rotated.
    pub size: LocoPoint,
    /// Degrees clockwise.
    pub rotation: f64,
    /// Its tile, or 0.
    pub tile: u32,
    /// The corners of its shape. A point has one.
    pub corners: *const LocoPoint,
    /// How many.
    pub corner_count: usize,
    /// Its custom properties or fields.
    pub properties: *const LocoProperty,
    /// How many.
    pub property_count: usize,
}

/// A level as one map. All that it points to lives until it is freed.
#[repr(C)]
pub struct LocoTileMap {
    /// The width of a cell, in pixels. 0 if no room has tiles.
    pub cell_width: i32,
    /// Its height.
    pub cell_height: i32,
    /// How many pixels make one unit of the level.
    pub pixels_per_unit: f64,
    /// The leftmost column that has anything.
    pub column: i32,
    /// The top row.
    pub row: i32,
    /// How many columns there are from there.
    pub columns: i32,
    /// How many rows.
    pub rows: i32,
    /// The layers of tiles, from the lowest.
    pub layers: *const LocoTileLayer,
    /// How many.
    pub layer_count: usize,
    /// LDtk's IntGrids.
    pub int_grids: *const LocoTileLayer,
    /// How many.
    pub int_grid_count: usize,
    /// The collision grid. Each cell is a `LocoGround`.
    pub ground: *const LocoChunk,
    /// How many chunks.
    pub ground_count: usize,
    /// The tilesets, by rising `first_id`.
    pub tilesets: *const LocoTileset,
    /// How many.
    pub tileset_count: usize,
    /// The rooms' objects.
    pub objects: *const LocoMapObject,
    /// How many.
    pub object_count: usize,
}

/// What a `LocoTileMap *` really points to.
#[repr(C)]
struct Exported {
    plain: LocoTileMap,
    ground: Grid<Ground>,
    arena: Arena,
}

/// Reads the maps that the project's rooms were imported from. `folder` holds the project file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_tile_kit_open(
    project: Option<&LocoProject>,
    folder: *const c_char,
) -> Option<Box<LocoTileKit>> {
    handle(|| Ok(LocoTileKit(TileKit::open(&given(project, "project")?.0, unsafe { text(folder, "folder") }?))))
}

/// The same from `count` files in memory: maps, tilesets and templates, but no image. It keeps none of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_tile_kit_read(
    project: Option<&LocoProject>,
    files: *const LocoFile,
    count: usize,
) -> Option<Box<LocoTileKit>> {
    handle(|| {
        let mut by_path = HashMap::new();
        for index in 0..count {
            // SAFETY: the caller passes that many files, each with that many bytes.
            let file = unsafe { &*given((!files.is_null()).then_some(files), "files")?.add(index) };
            let bytes = given((!file.bytes.is_null()).then_some(file.bytes), "bytes")?;
            by_path
                .insert(unsafe { text(file.path, "path") }?, unsafe { std::slice::from_raw_parts(bytes, file.length) });
        }
        Ok(LocoTileKit(TileKit::read(&given(project, "project")?.0, |path| {
            by_path.get(path).map(|bytes| bytes.to_vec())
        })))
    })
}

/// Frees a kit. The maps that it made live on.
#[unsafe(no_mangle)]
pub extern "C" fn loco_tile_kit_free(kit: Option<Box<LocoTileKit>>) {
    drop(kit);
}

/// Composes a level's map. It fails, and names the file, if the kit lacked one that a room of the level needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_tile_map_new(kit: Option<&LocoTileKit>, level: *const LocoLevel) -> *mut LocoTileMap {
    guard(|| {
        let (map, arena) = (given(kit, "kit")?.0.compose(unsafe { source(level) }?)?, Arena::default());
        Ok(Box::into_raw(Box::new(Exported { plain: arena.tile_map(&map), ground: map.ground().clone(), arena }))
            .cast())
    })
}

/// The `LocoGround` of a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_tile_map_ground(map: *const LocoTileMap, column: i32, row: i32) -> i32 {
    // SAFETY: the caller passes null or what `loco_tile_map_new` gave.
    guard(|| Ok(given(unsafe { map.cast::<Exported>().as_ref() }, "map")?.ground.get([column, row]) as i32))
}

/// Frees a map, and all that it points to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_tile_map_free(map: *mut LocoTileMap) {
    if !map.is_null() {
        // SAFETY: it came from `loco_tile_map_new`.
        drop(unsafe { Box::from_raw(map.cast::<Exported>()) });
    }
}

impl Arena {
    fn tile_map(&self, map: &TileMap) -> LocoTileMap {
        let (bounds, objects) = (map.bounds(), map.objects().collect::<Vec<_>>());
        LocoTileMap {
            cell_width: map.cell_size()[0],
            cell_height: map.cell_size()[1],
            pixels_per_unit: map.pixels_per_unit(),
            column: bounds.first[0],
            row: bounds.first[1],
            columns: bounds.size[0],
            rows: bounds.size[1],
            layers: self.list(map.layers(), Self::tile_layer),
            layer_count: map.layers().len(),
            int_grids: self.list(map.int_grids(), Self::tile_layer),
            int_grid_count: map.int_grids().len(),
            ground: self.chunks(map.ground(), |ground| ground as u32),
            ground_count: map.ground().chunks().len(),
            tilesets: self.list(map.tilesets(), Self::tileset),
            tileset_count: map.tilesets().len(),
            objects: self.list(&objects, |arena, object| arena.map_object(object, map)),
            object_count: objects.len(),
        }
    }

    fn chunks<T: Copy + Default + PartialEq>(&self, grid: &Grid<T>, number: fn(T) -> u32) -> *const LocoChunk {
        self.list(&grid.chunks().collect::<Vec<_>>(), |arena, (area, cells)| LocoChunk {
            column: area.first[0],
            row: area.first[1],
            cells: arena.list(cells, |_, &cell| number(cell)),
        })
    }

    fn tile_layer(&self, layer: &TileLayer) -> LocoTileLayer {
        LocoTileLayer {
            name: self.text(&layer.name),
            offset_x: layer.offset[0],
            offset_y: layer.offset[1],
            opacity: layer.opacity,
            visible: layer.visible,
            chunks: self.chunks(&layer.tiles, |tile| tile.0),
            chunk_count: layer.tiles.chunks().len(),
        }
    }

    fn tileset(&self, tileset: &Tileset) -> LocoTileset {
        let image = tileset.image.as_ref().map_or(Path::new(""), |image| &image.path);
        LocoTileset {
            name: self.text(&tileset.name),
            image: self.text(&image.to_string_lossy()),
            first_id: tileset.first_id,
            tile_width: tileset.tile_size[0],
            tile_height: tileset.tile_size[1],
            columns: tileset.columns,
            margin: tileset.margin,
            spacing: tileset.spacing,
        }
    }

    fn map_object(&self, object: &MapObject, map: &TileMap) -> LocoMapObject {
        let (corners, properties) = (object.corners(), object.properties(map.cell_size()).to_list());
        LocoMapObject {
            id: object.id,
            room: object.room as u32,
            name: self.text(&object.name),
            kind: self.text(&object.class),
            layer: self.text(&object.layer),
            centre: Point::from(object.centre).into(),
            size: Point::from(object.size).into(),
            rotation: object.rotation,
            tile: if let Shape::Tile(tile) = object.shape { tile.0 } else { 0 },
            corners: self.list(&corners, |_, &corner| LocoPoint::from(Point::from(corner))),
            corner_count: corners.len(),
            properties: self.list(&properties, Self::property),
            property_count: properties.len(),
        }
    }
}
