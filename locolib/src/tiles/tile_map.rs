//! A level as one map.

use std::sync::Arc;

use super::grid::{CellRect, Grid};
use super::look::Look;
use super::maps::{Layer, Projection};
use super::object::{MapObject, Shape};
use super::tile::{Ground, Tile, Turn};
use super::tileset::{Tileset, holder};
use crate::geometry::Point;

/// The tiles, the collision grid and the objects of a level. Columns count rightward and rows downward, and the top
/// left corner of cell (0, 0) is the level's origin.
#[derive(Clone, Debug, Default)]
pub struct TileMap {
    pub(super) cell_size: [i32; 2],
    pub(super) pixels_per_unit: f64,
    pub(super) bounds: CellRect,
    pub(super) layers: Vec<TileLayer>,
    pub(super) int_grids: Vec<TileLayer>,
    pub(super) ground: Grid<Ground>,
    pub(super) barriers: Vec<[i32; 2]>,
    pub(super) tilesets: Arc<[Tileset]>,
    pub(super) rooms: Vec<PlacedLook>,
    pub(crate) projection: Projection,
    /// The rooms' layers of every kind, from the lowest, each once and without its tiles.
    pub(crate) sources: Vec<Layer>,
}

/// One layer of a [`TileMap`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TileLayer {
    /// The name that it has in the rooms. Where their tiles lie on each other or off the grid, further layers hold
    /// those, and have a space and a number after the name.
    pub name: String,
    /// How far right and down it is drawn, in pixels.
    pub offset: [i32; 2],
    /// From 0 to 1.
    pub opacity: f64,
    /// Whether it is shown.
    pub visible: bool,
    /// Its tiles. One that is larger than a cell stands on its cell's bottom left corner.
    pub tiles: Grid<Tile>,
    /// Its index among the map's sources.
    #[cfg_attr(not(feature = "export"), expect(dead_code))]
    pub(crate) source: usize,
}

#[derive(Clone, Debug)]
pub(super) struct PlacedLook {
    pub room: usize,
    pub look: Arc<Look>,
    pub turn: Turn,
    /// The cell at the top left corner of its source map.
    pub shift: [i32; 2],
}

impl PlacedLook {
    fn place(&self, object: &MapObject, first_id: u32) -> MapObject {
        let shift = [0, 1].map(|axis| f64::from(self.shift[axis]) * f64::from(self.look.room.map.cell[axis]));
        MapObject { room: self.room, ..object.placed(self.turn, shift, first_id) }
    }
}

impl TileMap {
    /// Whether no room of the level has tiles.
    pub fn is_empty(&self) -> bool {
        self.rooms.is_empty()
    }

    /// The width and height of a cell, in pixels.
    pub fn cell_size(&self) -> [i32; 2] {
        self.cell_size
    }

    /// How many pixels make one unit of the level.
    pub fn pixels_per_unit(&self) -> f64 {
        self.pixels_per_unit
    }

    /// The smallest rectangle that holds every room's cells and tiles.
    pub fn bounds(&self) -> CellRect {
        self.bounds
    }

    /// The layers of tiles, from the lowest.
    pub fn layers(&self) -> &[TileLayer] {
        &self.layers
    }

    /// LDtk's IntGrids. The [`id`](Tile::id) of each tile is a value.
    pub fn int_grids(&self) -> &[TileLayer] {
        &self.int_grids
    }

    /// The collision grid.
    pub fn ground(&self) -> &Grid<Ground> {
        &self.ground
    }

    /// Where the collision grid blocks the way, and no wall of the rooms does: along an edge that has neither a wall nor
    /// a joined doorway. A game that collides with the rooms' own walls needs these too.
    pub fn barriers(&self) -> Vec<CellRect> {
        CellRect::covering(self.barriers.iter().copied())
    }

    /// The tilesets of the kit, by rising [`first_id`](Tileset::first_id).
    pub fn tilesets(&self) -> &[Tileset] {
        &self.tilesets
    }

    /// Those of its tilesets that its layers or objects have a tile of.
    pub fn used_tilesets(&self) -> Vec<&Tileset> {
        let of_layers = self.layers.iter().flat_map(|layer| layer.tiles.iter()).map(|it| it.1);
        let objects = self.rooms.iter().flat_map(|placed| &placed.look.objects);
        let of_objects =
            objects.filter_map(|object| if let Shape::Tile(tile) = object.shape { Some(tile) } else { None });
        let mut is_used = vec![false; self.tilesets.len()];
        of_layers
            .chain(of_objects)
            .filter_map(|tile| holder(&self.tilesets, tile))
            .for_each(|index| is_used[index] = true);
        self.tilesets.iter().zip(is_used).filter(|it| it.1).map(|it| it.0).collect()
    }

    /// Whether the room with this id has tiles.
    pub fn has_room(&self, id: usize) -> bool {
        self.rooms.binary_search_by_key(&id, |placed| placed.room).is_ok()
    }

    /// The tileset that `tile` is from, and its number there. `None` for no tile.
    pub fn tileset_of(&self, tile: Tile) -> Option<(&Tileset, u32)> {
        let tileset = &self.tilesets[holder(&self.tilesets, tile)?];
        Some((tileset, tile.id() - tileset.first_id))
    }

    /// The cell that holds a point of the level.
    pub fn cell_at(&self, point: Point) -> [i32; 2] {
        let [width, height] = self.cell_size.map(f64::from);
        [point.x / width, -point.y / height].map(|cells| (cells * self.pixels_per_unit).floor() as i32)
    }

    /// The rooms' objects and entities, room by room. The door objects of sealed doorways are left out.
    pub fn objects(&self) -> impl Iterator<Item = MapObject> {
        self.numbered_rooms()
            .flat_map(|(placed, first_id)| placed.look.objects.iter().map(move |object| placed.place(object, first_id)))
    }

    /// Each room with what the ids of its objects rise by.
    fn numbered_rooms(&self) -> impl Iterator<Item = (&PlacedLook, u32)> {
        self.rooms.iter().scan(0, |next, placed| {
            Some((placed, std::mem::replace(next, *next + placed.look.objects.last().map_or(0, |last| last.id))))
        })
    }

    /// The source of the room with the id `start`, or else of the first that has tiles, and its fields as they are in
    /// this map. A game expects of the whole map what it reads from the map of one room.
    #[cfg(feature = "export")]
    pub(crate) fn start_map(&self, start: usize) -> Option<(&super::maps::Map, Vec<super::Field>)> {
        let (placed, first_id) = self.numbered_rooms().min_by_key(|(placed, _)| placed.room != start)?;
        let (map, objects) = (&*placed.look.room.map, &placed.look.objects);
        let mut whole = MapObject { fields: map.fields.clone(), ..MapObject::default() };
        whole.forget_references(|id| objects.iter().all(|object| object.id != id));
        Some((map, placed.place(&whole, first_id).fields))
    }

    /// The tilesets that it uses, and those that its rooms' Tiled maps list, which a game may ask for by name.
    #[cfg(feature = "export")]
    pub(crate) fn listed_tilesets(&self) -> impl Iterator<Item = &Tileset> {
        let rooms = self.rooms.iter().map(|placed| &placed.look.room).filter(|room| room.map.definitions.is_none());
        let used = self.used_tilesets().into_iter().map(|tileset| &tileset.first_id);
        let listed: rustc_hash::FxHashSet<_> = rooms.flat_map(|room| &room.first_ids).chain(used).collect();
        self.tilesets.iter().filter(move |tileset| listed.contains(&tileset.first_id))
    }

    /// The folder and the `defs` of the LDtk project that all its rooms are from, if there is one.
    #[cfg(feature = "export")]
    pub(crate) fn definitions(&self) -> Option<&(std::path::PathBuf, serde_json::Value)> {
        let mut all = self.rooms.iter().map(|placed| placed.look.room.map.definitions.as_ref());
        let first = all.next()??;
        all.all(|other| other.is_some_and(|other| Arc::ptr_eq(first, other) || first == other)).then_some(first)
    }
}
