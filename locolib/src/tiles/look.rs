//! A room with its doorways open or sealed, ready to be stamped onto a map.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::barriers::OpenSide;
use super::doorways::{Doorway, Dressing};
use super::examples::Examples;
use super::grid::CellRect;
use super::maps::Projection;
use super::object::MapObject;
use super::retiling;
use super::room::{Laid, TileRoom};
use super::tile::{Ground, Tile, Turn};
use super::tileset::holder;
use crate::geometry::Rect;

/// A room's tiles, with each of its doorways open or sealed. Rooms whose doorways agree share one.
#[derive(Debug)]
#[doc(hidden)]
pub struct Look {
    pub(super) room: Arc<TileRoom>,
    /// In the order that they are drawn.
    pub(super) pieces: Vec<Laid>,
    /// For each cell of the room's area.
    pub(super) ground: Vec<Ground>,
    /// By rising id.
    pub(super) objects: Vec<MapObject>,
    pub(super) open_sides: Vec<OpenSide>,
    stamps: [OnceLock<Stamp>; 8],
}

/// One cell holds one tile, so a layer whose tiles stack, or stand off the grid, becomes several sheets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct SheetKey {
    pub layer: u32,
    /// How many of the layer's tiles lie under these.
    pub depth: u32,
    pub is_offset: bool,
    pub offset: [i32; 2],
    pub transparency: u8,
}

#[derive(Debug, Default)]
pub(super) struct Sheet {
    /// The tiles on the room's own cells.
    pub inside: Vec<([i32; 2], Tile)>,
    /// The others, each with whether it belongs to one of the room's cells and so may hang over a neighbour.
    pub outside: Vec<([i32; 2], Tile, bool)>,
}

/// A look at one of its eight turns, about the corner of its map.
#[derive(Debug)]
pub(super) struct Stamp {
    pub ground: Vec<([i32; 2], Ground)>,
    pub sheets: BTreeMap<SheetKey, Sheet>,
    /// The cells that it has anything in.
    pub area: Option<CellRect>,
}

impl Look {
    pub(super) fn new<'a>(
        room: &'a Arc<TileRoom>,
        doorways: &'a [Doorway],
        examples: impl Fn() -> &'a Examples,
        index: usize,
    ) -> Self {
        let dressing = Dressing::new(room, doorways, |facing| examples().thickness[facing]);
        Self {
            room: Arc::clone(room),
            pieces: retiling::pieces(&dressing, &examples, index),
            ground: room.area.cells().map(|cell| dressing.ground_at(cell)).collect(),
            objects: dressing.objects(),
            open_sides: OpenSide::all(&dressing),
            stamps: Default::default(),
        }
    }

    /// Its walls, as a rectangle for each stretch of a row, in the room's own units.
    pub fn walls(&self) -> Vec<Rect> {
        let (area, cell) = (self.room.area, self.room.map.cell);
        let cells: Vec<_> = area.cells().zip(&self.ground).filter(|it| *it.1 == Ground::Wall).map(|it| it.0).collect();
        let stretch = |cells: &[[i32; 2]]| {
            self.in_units([0, 1].map(|axis| cells[0][axis] * cell[axis]), [cells.len() as i32 * cell[0], cell[1]])
        };
        cells.chunk_by(|a, b| [a[0] + 1, a[1]] == *b).map(stretch).collect()
    }

    /// A rectangle of its map's pixels in the room's own units.
    pub(super) fn in_units(&self, at: [i32; 2], size: [i32; 2]) -> Rect {
        let TileRoom { origin, pixels_per_unit, .. } = *self.room;
        let point =
            |x: i32, y: i32| [f64::from(x) - origin[0], origin[1] - f64::from(y)].map(|it| it / pixels_per_unit);
        Rect { min: point(at[0], at[1] + size[1]), max: point(at[0] + size[0], at[1]) }
    }

    /// The top left corner of a piece on its map, in pixels.
    pub(super) fn corner(&self, laid: &Laid) -> [i32; 2] {
        [0, 1].map(|axis| laid.cell[axis] * self.room.map.cell[axis] + laid.piece.at[axis])
    }

    /// Whether a cell is the room's, once that is turned about the corner of its map.
    pub(super) fn holds(&self, turn: Turn, cell: [i32; 2]) -> bool {
        let own = turn.undo(cell.map(|at| f64::from(at) + 0.5)).map(|at| at.floor() as i32);
        self.room.ground_at(own) != Ground::Outside
    }

    pub(super) fn stamp(&self, turn: Turn) -> &Stamp {
        self.stamps[turn.index()].get_or_init(|| self.turned(turn))
    }

    fn turned(&self, turn: Turn) -> Stamp {
        let (room, cell) = (&*self.room, self.room.map.cell);
        let turned = |cell| turn.rectangle(cell, [1, 1]).0;
        let ground = room.area.cells().zip(&self.ground).filter(|it| *it.1 != Ground::Outside);
        let ground: Vec<_> = ground.map(|(cell, &ground)| (turned(cell), ground)).collect();
        let mut sheets = BTreeMap::<_, Sheet>::new();
        for pieces in self.pieces.chunk_by(|a, b| a.piece.layer == b.piece.layer) {
            let layer = &room.map.layers[pieces[0].piece.layer as usize];
            // Tiled draws row by row, so tiles that are larger than their cells would change places in a turn.
            let may_overlap = layer.stacks || turn != Turn::default() && pieces.iter().any(|it| it.piece.size != cell);
            let mut stacks = Stacks::default();
            for laid in pieces {
                let (at, size) = turn.rectangle(self.corner(laid), laid.piece.size);
                let is_tile = layer.values.is_none();
                let tileset = holder(&room.tilesets, laid.piece.tile);
                let tileset = tileset.filter(|_| is_tile && room.map.projection == Projection::Orthogonal);
                let own_offset = tileset.map_or([0; 2], |tileset| room.tilesets[tileset].offset);
                let standing = [at[0] - own_offset[0], at[1] - own_offset[1] + size[1] - cell[1]];
                let target = [0, 1].map(|axis| (standing[axis] + cell[axis] / 2).div_euclid(cell[axis]));
                let offset = [0, 1].map(|axis| standing[axis] - target[axis] * cell[axis]);
                let key = SheetKey {
                    layer: laid.piece.layer,
                    depth: if may_overlap { stacks.add(at, size, cell) } else { 0 },
                    is_offset: offset != [0; 2],
                    offset,
                    transparency: u8::MAX - laid.piece.alpha,
                };
                let (sheet, tile) = (sheets.entry(key).or_default(), laid.piece.tile);
                let tile = if is_tile { turn.tile(tile) } else { tile };
                match (room.ground_at(laid.cell) != Ground::Outside, self.holds(turn, target)) {
                    (_, true) => sheet.inside.push((target, tile)),
                    (belongs, false) => sheet.outside.push((target, tile, belongs)),
                }
            }
        }
        let outside = sheets.values().flat_map(|sheet| &sheet.outside).map(|it| it.0);
        Stamp { area: CellRect::around(ground.iter().map(|it| it.0).chain(outside)), ground, sheets }
    }
}

/// The first and the last pixel of a rectangle.
type Ends = [[i32; 2]; 2];

/// For each cell, the rectangles that touch it, with their depths.
#[derive(Default)]
struct Stacks(FxHashMap<[i32; 2], Vec<(Ends, u32)>>);

impl Stacks {
    /// Lays a rectangle on the others, and gives its depth.
    fn add(&mut self, at: [i32; 2], size: [i32; 2], cell: [i32; 2]) -> u32 {
        let ends = [at, [0, 1].map(|axis| at[axis] + size[axis].clamp(1, 16 * cell[axis]) - 1)];
        let cells = ends.map(|end| [0, 1].map(|axis| end[axis].div_euclid(cell[axis])));
        let cells = CellRect::around(cells).unwrap_or_default().cells();
        let overlaps =
            |other: &Ends| (0..2).all(|axis| other[0][axis] <= ends[1][axis] && ends[0][axis] <= other[1][axis]);
        let under = cells.clone().filter_map(|cell| self.0.get(&cell)).flatten().filter(|(other, _)| overlaps(other));
        let depth = under.map(|(_, depth)| depth + 1).max().unwrap_or(0);
        for cell in cells {
            let stack = self.0.entry(cell).or_default();
            stack.retain(|(other, _)| *other != ends);
            stack.push((ends, depth));
        }
        depth
    }
}
