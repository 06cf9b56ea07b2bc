//! Stamps the rooms of a level onto one map.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::barriers::{self, moved};
use super::doorways::Doorway;
use super::error::TileError;
use super::grid::{CellRect, Grid};
use super::kit::TileKit;
use super::look::{Look, SheetKey};
use super::maps::Projection;
use super::room::TileRoom;
use super::sources::Sources;
use super::tile::{Ground, Tile, Turn};
use super::tile_map::{PlacedLook, TileLayer, TileMap};
use crate::foreign::words::quoted;
use crate::geometry::{Point, direction};
use crate::level::{Level, Opening, PlacedRoom};

/// How far a room may miss the grid, in cells.
const PLAY: f64 = 0.02;

impl TileKit {
    /// The look of each room of `level`, by id: `None` for a room that has no tiles, or whose file cannot be read.
    /// Unlike [`compose`](Self::compose), it takes rooms at any angle.
    #[doc(hidden)]
    pub fn looks(&self, level: &Level) -> Vec<Option<Arc<Look>>> {
        let rooms: Vec<_> = level.rooms.iter().map(|room| self.room(&room.room).ok().flatten()).collect();
        let mut doorways = vec![Vec::new(); rooms.len()];
        let joined = level.doors.iter().filter(|door| door.opening == Opening::Wall).flat_map(|door| {
            let side = |side: usize| {
                (
                    door.rooms[side],
                    [door.from, door.to],
                    door.rotation + 180.0 * side as f64,
                    door.sides[side].door,
                    true,
                )
            };
            [0, 1].map(side)
        });
        let sealed = level.walls.iter().filter(|wall| wall.opening == Opening::Wall);
        let sealed = sealed.map(|wall| (wall.room, [wall.from, wall.to], wall.rotation, wall.side.door, false));
        for (id, ends, outward, door, is_joined) in joined.chain(sealed) {
            let Some(&Some((_, tiles))) = rooms.get(id) else { continue };
            let room = &level.rooms[id];
            let ends = ends.map(|end| {
                let pixels = on_map(room, [end.x - room.position.x, end.y - room.position.y]);
                [0, 1].map(|it| (tiles.origin[it] + pixels[it] * tiles.pixels_per_unit) / f64::from(tiles.map.cell[it]))
            });
            doorways[id].extend(Doorway::new(tiles, ends, on_map(room, direction(outward).into()), door, is_joined));
        }
        let look = |(room, mut doorways): (Option<([usize; 2], _)>, Vec<Doorway>)| {
            doorways.sort_unstable_by_key(|doorway| (doorway.door, doorway.cells));
            Some(self.look_at(room?.0, doorways))
        };
        rooms.into_iter().zip(doorways).map(look).collect()
    }

    /// One map of every room of `level` that has tiles. Joined doorways are open, and the others are sealed.
    ///
    /// Time and memory follow the number of tiles, however far the level sprawls.
    pub fn compose(&self, level: &Level) -> Result<TileMap, TileError> {
        level.rooms.iter().try_for_each(|room| self.room(&room.room).map(drop))?;
        let (mut rooms, mut first) = (Vec::new(), None::<(&PlacedRoom, Arc<TileRoom>)>);
        for (id, (room, look)) in level.rooms.iter().zip(self.looks(level)).enumerate() {
            let Some(look) = look else { continue };
            let (first, like) = first.get_or_insert_with(|| (room, Arc::clone(&look.room)));
            let (turn, shift) = place(room, &look.room, first, like)
                .map_err(|cause| TileError(format!("room {id} ({}) {cause}", quoted(&room.room))))?;
            rooms.push(PlacedLook { room: id, look, turn, shift });
        }
        let Some((_, like)) = first else { return Ok(TileMap::default()) };
        let mut map = TileMap {
            cell_size: like.map.cell,
            pixels_per_unit: like.pixels_per_unit,
            projection: like.map.projection,
            tilesets: Arc::clone(&self.tilesets),
            ..TileMap::default()
        };
        let sources = Sources::new(rooms.iter().map(|placed| &*placed.look.room.map));
        let sheets = stamp(level, &rooms, &sources, &mut map);
        map.sources = sources.layers;
        name_layers(sheets, &mut map);
        Ok(TileMap { rooms, ..map })
    }
}

/// A vector of the level along the axes of a room's own map.
fn on_map(room: &PlacedRoom, vector: [f64; 2]) -> [f64; 2] {
    let local = direction(-room.rotation).rotate(vector.into());
    [if room.mirrored { -local.x } else { local.x }, -local.y]
}

/// How a room is turned, and the cell that the corner of its map lands on. `first` is the room that set the grid.
fn place(room: &PlacedRoom, tiles: &TileRoom, first: &PlacedRoom, like: &TileRoom) -> Result<(Turn, [i32; 2]), String> {
    let grid = |room: &TileRoom| (room.map.cell, room.map.projection, room.pixels_per_unit);
    let (quarters, [width, height]) = ((room.rotation / 90.0).round(), tiles.map.cell);
    let turn = Turn { mirrored: room.mirrored, quarters: quarters.rem_euclid(4.0) as u8 };
    let origin = Point::new(-tiles.origin[0] / tiles.pixels_per_unit, tiles.origin[1] / tiles.pixels_per_unit);
    let corner = room.pose().apply(origin);
    let cells = [corner.x / f64::from(width), -corner.y / f64::from(height)].map(|it| it * tiles.pixels_per_unit);
    let is_off =
        |cells: &f64| !((cells - cells.round()).abs() <= PLAY && cells.abs() * f64::from(width.max(height)) < 1e9);
    let unturnable = tiles.map.projection != Projection::Orthogonal && turn != Turn::default();
    if grid(tiles) != grid(like) {
        Err(format!(
            "has another size of tile, or scale, than {}; use rooms of one size in a level",
            quoted(&first.room)
        ))
    } else if (room.elevation - first.elevation).abs() > PLAY {
        Err("is on another floor, and a tile map is flat; keep the level's rooms at one elevation".into())
    } else if (room.rotation - 90.0 * quarters).abs() > 1e-3 {
        Err(format!(
            "is turned by {:.1}°, and tiles turn only by quarters; put every door on an upright or level edge",
            room.rotation
        ))
    } else if unturnable || width != height && turn.quarters % 2 == 1 {
        Err("is turned, and tiles that are not square cannot be; turn off its `rotate` and `mirror`".into())
    } else if cells.iter().any(is_off) {
        Err("stands off the grid of tiles; put every outline and door on the grid".into())
    } else {
        Ok((turn, cells.map(|cells| cells.round() as i32)))
    }
}

/// Fills the map's ground, barriers and bounds, and gives its tiles.
fn stamp(level: &Level, rooms: &[PlacedLook], sources: &Sources, map: &mut TileMap) -> FxHashMap<SheetKey, Grid<Tile>> {
    let stamps = || rooms.iter().zip(1u32..).map(|(placed, number)| (placed, placed.look.stamp(placed.turn), number));
    // Where rooms share cells, the first keeps them, unless it has floor there and the other a wall.
    let shares_cells = rooms.iter().any(|placed| placed.look.room.overlap > 0);
    let is_open = rooms.iter().any(|placed| !placed.look.open_sides.is_empty());
    let mut owners = (shares_cells || is_open).then(Grid::<u32>::default);
    for (placed, stamp, number) in stamps() {
        for &(cell, ground) in &stamp.ground {
            let there = map.ground.entry(moved(cell, placed.shift));
            if *there != ground && *there != Ground::Wall {
                *there = ground;
                owners.iter_mut().for_each(|owners| *owners.entry(moved(cell, placed.shift)) = number);
            }
        }
    }
    if let Some(owners) = owners.as_ref().filter(|_| is_open) {
        map.barriers = barriers::close(level, rooms, owners, &mut map.ground);
    }
    let mut owners = owners.filter(|_| shares_cells);
    let corners = stamps().filter_map(|(placed, stamp, _)| {
        Some([stamp.area?.first, stamp.area?.last()].map(|it| moved(it, placed.shift)))
    });
    map.bounds = CellRect::around(corners.flatten()).unwrap_or_default();

    let mut sheets = FxHashMap::<_, Grid<Tile>>::default();
    for (placed, stamp, number) in stamps() {
        let targets = sources.targets(&placed.look.room.map);
        let on_targets = stamp.sheets.iter().flat_map(|(key, sheet)| {
            targets[key.layer as usize].indices().map(move |layer| (SheetKey { layer, ..*key }, sheet))
        });
        for (key, sheet) in on_targets {
            let grid = sheets.entry(key).or_default();
            for (cell, tile) in sheet.inside.iter().map(|&(cell, tile)| (moved(cell, placed.shift), tile)) {
                if owners.as_mut().is_none_or(|owners| *owners.entry(cell) == number) {
                    *grid.entry(cell) = tile;
                }
            }
            for &(cell, tile, may_overhang) in &sheet.outside {
                let cell = moved(cell, placed.shift);
                if (may_overhang || map.ground.get(cell) == Ground::Outside) && grid.get(cell) == Tile::default() {
                    *grid.entry(cell) = tile;
                }
            }
        }
    }
    sheets
}

/// Every layer of the rooms is there under its own name, even if it is empty.
fn name_layers(sheets: FxHashMap<SheetKey, Grid<Tile>>, map: &mut TileMap) {
    let mut sheets: Vec<_> = sheets.into_iter().collect();
    sheets.sort_unstable_by_key(|(key, _)| *key);
    let mut sheets = sheets.into_iter().peekable();
    for (index, source) in map.sources.iter().enumerate().filter(|(_, source)| !source.holds_objects) {
        let blank = TileLayer {
            name: source.name.clone(),
            offset: if map.projection == Projection::Orthogonal { [0; 2] } else { source.offset },
            opacity: source.style.opacity,
            visible: source.style.visible,
            tiles: Grid::default(),
            source: index,
        };
        let layers = if source.values.is_some() { &mut map.int_grids } else { &mut map.layers };
        let before = layers.len();
        while let Some((key, tiles)) = sheets.next_if(|(key, _)| key.layer as usize == index) {
            let number = layers.len() - before + 1;
            layers.push(TileLayer {
                name: if number == 1 { source.name.clone() } else { format!("{} {number}", source.name) },
                offset: [0, 1].map(|axis| blank.offset[axis] + key.offset[axis]),
                opacity: blank.opacity * f64::from(u8::MAX - key.transparency) / 255.0,
                tiles,
                ..blank.clone()
            });
        }
        layers.extend((layers.len() == before).then_some(blank));
    }
}
