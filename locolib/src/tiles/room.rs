//! One room's tiles, cell by cell, as its source has them.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::grid::CellRect;
use super::maps::{Map, Projection};
use super::meaning::{Meaning, Meanings};
use super::object::{MapObject, Shape};
use super::plan::{Plan, as_boundary, covered, fill};
use super::tile::{Ground, Tile};
use super::tileset::{Tileset, holder};
use crate::rooms::{Room, RoomOptions, source_id};

/// A tile or an IntGrid value, with where it is drawn from the cell that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Piece {
    /// Its index among the layers of its map.
    pub layer: u32,
    /// Its top left corner from the cell's, in pixels.
    pub at: [i32; 2],
    pub size: [i32; 2],
    pub tile: Tile,
    pub alpha: u8,
    pub is_wall: bool,
}

/// A piece on its cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Laid {
    pub cell: [i32; 2],
    pub piece: Piece,
    /// Where tiles may lie on each other, the higher is drawn later.
    pub order: u32,
}

/// A map of a file that the kit has read.
#[derive(Clone, Debug)]
pub(super) struct MapRef {
    pub maps: Arc<[Map]>,
    pub index: usize,
}

impl std::ops::Deref for MapRef {
    type Target = Map;

    fn deref(&self) -> &Map {
        &self.maps[self.index]
    }
}

/// Where a room comes from.
pub(super) struct Origin<'a> {
    pub room: &'a Room,
    pub options: &'a RoomOptions,
    pub map: MapRef,
    /// Its outline object, if the map holds several rooms.
    pub outline: Option<usize>,
}

#[derive(Debug)]
pub(super) struct TileRoom {
    pub map: MapRef,
    pub tilesets: Arc<[Tileset]>,
    /// The first id among those of each tileset that its map lists.
    #[cfg_attr(not(feature = "export"), expect(dead_code))]
    pub first_ids: Vec<u32>,
    /// Where the room's origin is on the map, in pixels.
    pub origin: [f64; 2],
    pub pixels_per_unit: f64,
    pub overlap: i32,
    /// The cells that it has tiles or ground in.
    pub area: CellRect,
    pub ground: Vec<Ground>,
    /// By row and column.
    pub pieces: Vec<Laid>,
    /// The pieces that depend on the state of the nearest doorway: doors, and the open and closed layers.
    pub of_doorways: Vec<(Meaning, Laid)>,
    pub objects: Vec<(Meaning, MapObject)>,
    /// The cells that have a marker.
    pub marked: FxHashSet<[i32; 2]>,
    /// What the file calls each of the template's doors.
    pub door_keys: Vec<String>,
    /// Which of them slide.
    pub slides: Vec<bool>,
}

impl TileRoom {
    pub fn new(source: Origin, tilesets: Arc<[Tileset]>, first_ids: Vec<u32>) -> Self {
        let Origin { room, options, map, outline } = source;
        let meanings = Meanings::new(&map, options);
        let pixels_per_unit = options.pixels_per_unit.unwrap_or(map.cell[0].into());
        let origin = outline.map_or([0.0; 2], |index| top_left(&map.objects[index], map.cell));
        let in_cells = |point: [f64; 2]| {
            let pixels = [origin[0] + point[0] * pixels_per_unit, origin[1] - point[1] * pixels_per_unit];
            [0, 1].map(|axis| pixels[axis] / f64::from(map.cell[axis]))
        };
        let corners: Vec<_> = room.outline.iter().copied().map(in_cells).collect();
        let (plan, overlap) = (Plan::new(&map, &meanings), options.overlap.min(64) as i32);
        let area = outline.map_or(plan.area, |_| around(&corners, overlap, plan.area));
        let mut ground = vec![Ground::Outside; area.area() as usize];
        // Rooms that share a wall have outlines that run through it.
        let reach = (f64::from(overlap) / 2.0 - 0.01).max(0.0);
        for [x, y] in [[-reach, -reach], [reach, -reach], [reach, reach], [-reach, reach]]
            .into_iter()
            .take(if overlap > 0 { 4 } else { 1 })
        {
            let moved: Vec<_> = corners.iter().map(|corner| [corner[0] + x, corner[1] + y]).collect();
            fill(&moved, area, |index| ground[index] = Ground::Floor);
        }
        for (cell, ground) in area.cells().zip(&mut ground).filter(|(_, ground)| **ground == Ground::Floor) {
            *ground = if plan.at(cell).wall { Ground::Wall } else { Ground::Floor };
        }
        let is_own = |cell| outline.is_none() || area.index(cell).is_some_and(|index| ground[index] != Ground::Outside);
        let renumbered = |tile: Tile| {
            let own = holder(&map.tilesets, tile)?;
            Some(Tile::new(tile.id() - map.tilesets[own].first_id + first_ids[own], tile.flips()))
        };

        let (mut pieces, mut of_doorways) = (Vec::new(), Vec::new());
        for (layer, index) in map.layers.iter().zip(0..) {
            let (meaning, mut known) = (meanings.layer(layer), FxHashMap::default());
            for (source, order) in layer.tiles.iter().zip(0..) {
                let cell = covered(&map, layer, meaning, source).first;
                let tile = if layer.values.is_some() { Some(source.tile) } else { renumbered(source.tile) };
                let Some(tile) = tile.filter(|_| is_own(cell)) else { continue };
                let tileset = holder(&tilesets, tile).filter(|_| layer.values.is_none()).map(|it| &tilesets[it]);
                let size = tileset.map_or(layer.cell, |tileset| tileset.drawn_size(tile));
                let at = [0, 1].map(|axis| {
                    let of_layer =
                        source.cell[axis] * layer.cell[axis] + layer.offset[axis] + i32::from(source.shift[axis]);
                    // Tiled stands a tile on the bottom of its cell.
                    let standing = if axis == 1 && !layer.stacks { layer.cell[1] - size[1] } else { 0 };
                    of_layer + standing + tileset.map_or(0, |it| it.offset[axis]) - cell[axis] * map.cell[axis]
                });
                let (at, size) = if map.projection == Projection::Orthogonal { (at, size) } else { ([0; 2], map.cell) };
                let of_tile =
                    *known.entry(source.tile.id()).or_insert_with(|| meanings.tile(layer, meaning, source.tile));
                let is_wall = of_tile == Some(Meaning::Wall);
                let piece = Piece { layer: index, at, size, tile, alpha: source.alpha, is_wall };
                let laid = Laid { cell, piece, order: if layer.stacks { order } else { 0 } };
                match of_tile.filter(|it| *it == Meaning::Door && layer.values.is_none()).or(meaning) {
                    Some(meaning @ (Meaning::Door | Meaning::Open | Meaning::Closed)) => {
                        of_doorways.push((meaning, laid));
                    }
                    _ => pieces.push(laid),
                }
            }
        }
        pieces.sort_by_key(|laid| [laid.cell[1], laid.cell[0]]);

        let door_keys: Vec<String> = room.doors.iter().map(|door| source_id(&door.source).into()).collect();
        let cell_of =
            |object: &MapObject| [0, 1].map(|axis| (object.centre[axis] / f64::from(map.cell[axis])).floor() as i32);
        let objects = map.objects.iter().filter(|object| is_own(cell_of(object)) || door_keys.contains(&object.key));
        let others: Vec<_> = map.objects.iter().filter(|object| meanings.object(object) != Meaning::Wall).collect();
        let objects = objects.map(|object| {
            let meaning = meanings.object(object);
            let is_wall = meaning == Meaning::Wall;
            let mut own = is_wall.then(|| as_boundary(object, &others)).flatten().unwrap_or_else(|| object.clone());
            if let Shape::Tile(tile) = own.shape {
                own.shape = renumbered(tile).map_or(Shape::Rectangle, Shape::Tile);
            }
            // The level tells a room's type, and pytmx refuses a property of that name.
            own.fields.retain(|field| meaning != Meaning::Outline || field.name != "type");
            (meaning, own)
        });
        let objects: Vec<_> = objects.collect();
        let marked = objects.iter().filter(|it| it.0 == Meaning::Marker).map(|it| cell_of(&it.1)).collect();
        let slides = room.doors.iter().map(|door| door.width.is_some()).collect();
        Self {
            map,
            tilesets,
            first_ids,
            origin,
            pixels_per_unit,
            overlap,
            area,
            ground,
            pieces,
            of_doorways,
            objects,
            marked,
            door_keys,
            slides,
        }
    }

    pub fn ground_at(&self, cell: [i32; 2]) -> Ground {
        self.area.index(cell).map_or(Ground::Outside, |index| self.ground[index])
    }

    /// The pieces of one cell, from the lowest.
    pub fn column(&self, [x, y]: [i32; 2]) -> &[Laid] {
        let before = |last: [i32; 2]| self.pieces.partition_point(|laid| [laid.cell[1], laid.cell[0]] < last);
        &self.pieces[before([y, x])..before([y, x + 1])]
    }

    /// What is on a cell, wherever that cell is.
    pub fn pieces_on(&self, cell: [i32; 2]) -> Vec<Piece> {
        self.column(cell).iter().map(|laid| laid.piece).collect()
    }

    /// Whether rules chose any of its tiles.
    pub fn is_automatic(&self) -> bool {
        self.map.layers.iter().any(|layer| layer.is_automatic && !layer.tiles.is_empty())
    }
}

/// The origin of a room that shares its map: the corner of the grid that is nearest to its outline's top left.
pub(crate) fn top_left(outline: &MapObject, cell: [i32; 2]) -> [f64; 2] {
    let least = |axis: usize| outline.corners().iter().map(|corner| corner[axis]).fold(f64::MAX, f64::min);
    [0, 1].map(|axis| (least(axis) / f64::from(cell[axis])).round() * f64::from(cell[axis]))
}

/// The cells of `map` that are within `margin` of the box around `corners`.
fn around(corners: &[[f64; 2]], margin: i32, map: CellRect) -> CellRect {
    let clamped =
        |corner: &[f64; 2]| [0, 1].map(|axis| (corner[axis] as i32).max(map.first[axis]).min(map.last()[axis]));
    CellRect::around(corners.iter().map(clamped)).unwrap_or_default().grown(margin + 1)
}
