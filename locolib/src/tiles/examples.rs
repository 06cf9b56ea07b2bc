//! Which tiles suit a cell, learned from the rooms themselves.
//!
//! Each cell near a wall is an example: the walls and the outside in the 5 by 5 cells around it, and the pieces on it.
//! A cell whose surroundings change takes the pieces of the examples that are most like it. That follows LDtk's rules
//! and a designer's own hand alike, and needs no terrain set.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::room::{Piece, TileRoom};
use super::tile::Ground;

/// How far a pattern reaches from its cell.
pub(super) const REACH: i32 = 2;
/// The thickest that a sealing wall is made.
const THICKEST: usize = 4;
/// The cost of a cell that is floor where no example of a column has floor, or the other way round.
const UNHEARD_OF: u32 = 800;
pub(super) const STEPS: [[i32; 2]; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];

/// One bit for each of the 25 cells, row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Pattern {
    floor: u32,
    outside: u32,
}

impl Pattern {
    const CENTRE: u32 = 1 << 12;
    const SIDES: u32 = 0b00000_00100_01010_00100_00000;
    const CORNERS: u32 = 0b00000_01010_00000_01010_00000;
    const TWO_AWAY: u32 = 0b00100_00000_10001_00000_00100;
    const LAST_COLUMN: u32 = 0b10000_10000_10000_10000_10000;
    const ALL: u32 = (1 << 25) - 1;

    pub fn around([x, y]: [i32; 2], ground: impl Fn([i32; 2]) -> Ground) -> Self {
        (-2 * REACH..=0).fold(Self::default(), |pattern, back| pattern.moved_to([x + back, y], &ground))
    }

    /// The pattern of a cell, where this is that of the cell to its left.
    fn moved_to(self, [x, y]: [i32; 2], ground: impl Fn([i32; 2]) -> Ground) -> Self {
        let [mut floor, mut outside] = [self.floor, self.outside].map(|bits| bits >> 1 & !Self::LAST_COLUMN);
        for (row, bit) in (y - REACH..=y + REACH).zip((4..).step_by(5)) {
            let ground = ground([x + REACH, row]);
            floor |= u32::from(ground == Ground::Floor) << bit;
            outside |= u32::from(ground == Ground::Outside) << bit;
        }
        Self { floor, outside }
    }

    /// Whether its nine middle cells are as the ground is around a cell.
    pub fn is_at(self, [x, y]: [i32; 2], ground: impl Fn([i32; 2]) -> Ground) -> bool {
        (-1..=1).flat_map(|down| (-1..=1).map(move |right| (right, down))).all(|(right, down)| {
            let (ground, bit) = (ground([x + right, y + down]), 1 << (12 + 5 * down + right));
            (self.floor & bit != 0, self.outside & bit != 0) == (ground == Ground::Floor, ground == Ground::Outside)
        })
    }

    /// `None` if their centres differ. A neighbour counts for more than all those further away.
    fn distance(self, other: Self) -> Option<u32> {
        let weighed = |bits: u32| {
            let rings = [(Self::SIDES, 63), (Self::CORNERS, 15), (Self::TWO_AWAY, 3), (Self::ALL, 1)];
            rings.into_iter().map(|(ring, weight)| (bits & ring).count_ones() * weight).sum::<u32>()
        };
        let (floor, outside) = (self.floor ^ other.floor, self.outside ^ other.outside);
        ((floor | outside) & Self::CENTRE == 0).then(|| 2 * weighed(floor) + weighed(outside))
    }
}

/// The examples of rooms that have the same layers and tilesets.
#[derive(Debug, Default)]
pub(super) struct Examples {
    columns: IndexSet<Vec<Piece>, FxBuildHasher>,
    /// How often each room has each column in a pattern.
    seen: IndexMap<Pattern, IndexMap<(usize, usize), u32, FxBuildHasher>, FxBuildHasher>,
    /// For each column, the cells that are floor in all of its examples, and in any. They are what a rule asks for.
    floors: Vec<[u32; 2]>,
    /// How many of the examples are floor, and by layer how many of those have a piece there.
    on_floor: (u32, FxHashMap<u32, u32>),
    /// Pieces of one layer that lie side by side on the same ground, in either order. They are of one material.
    beside: FxHashSet<[Piece; 2]>,
    /// The usual thickness of the wall that faces along each of [`STEPS`].
    pub thickness: [i32; 4],
}

/// The pieces that suit a pattern.
pub(super) struct Suggestion {
    /// The column that has most in common with the others.
    pub usual: Vec<Piece>,
    pub all: Vec<Vec<Piece>>,
}

impl Suggestion {
    /// From columns, each with how often it was seen. Of equals, the first is the usual one.
    pub fn new(votes: Vec<(Vec<Piece>, u32)>) -> Self {
        let mut popularity = FxHashMap::<Piece, i64>::default();
        for (column, count) in &votes {
            column.iter().for_each(|&piece| *popularity.entry(piece).or_default() += i64::from(*count));
        }
        // A piece that most examples have counts for a column, and any other against it.
        let total: i64 = votes.iter().map(|it| i64::from(it.1)).sum();
        let empty: i64 = votes.iter().filter(|it| it.0.is_empty()).map(|it| i64::from(it.1)).sum();
        let merit = |column: &&Vec<Piece>| column.iter().map(|piece| 2 * popularity[piece] - total).sum::<i64>();
        let all: Vec<_> = votes.into_iter().map(|it| it.0).collect();
        let drawn = all.iter().rev().filter(|column| !column.is_empty()).max_by_key(merit);
        Self { usual: drawn.filter(|_| 2 * empty <= total).cloned().unwrap_or_default(), all }
    }
}

impl Examples {
    pub fn new(rooms: &[Arc<TileRoom>]) -> Self {
        let (mut examples, mut walls) = (Self::default(), [[0u32; THICKEST]; 4]);
        let mut pairs = FxHashSet::default();
        for (index, room) in rooms.iter().enumerate() {
            let (mut pattern, mut columns) = (Pattern::default(), vec![None; room.ground.len()]);
            for (place, cell @ [x, y]) in room.area.cells().enumerate() {
                let ground = |cell| room.ground_at(cell);
                pattern = if x == room.area.first[0] {
                    Pattern::around(cell, ground)
                } else {
                    pattern.moved_to(cell, ground)
                };
                if pattern.floor | pattern.outside == Pattern::ALL {
                    continue;
                }
                let column = examples.columns.insert_full(room.pieces_on(cell)).0;
                columns[place] = Some(column);
                let before = [[x - 1, y], [x, y - 1]].into_iter().filter(|&other| ground(other) == ground(cell));
                pairs.extend(before.filter_map(|other| Some([column, columns[room.area.index(other)?]?])));
                examples.floors.resize(examples.columns.len(), [Pattern::ALL, 0]);
                let [always, ever] = examples.floors[column];
                examples.floors[column] = [always & pattern.floor, ever | pattern.floor];
                *examples.seen.entry(pattern).or_default().entry((index, column)).or_default() += 1;
                if room.ground_at(cell) == Ground::Floor {
                    examples.on_floor.0 += 1;
                    room.column(cell)
                        .iter()
                        .for_each(|it| *examples.on_floor.1.entry(it.piece.layer).or_default() += 1);
                }
                for (counts, [x, y]) in walls.iter_mut().zip(STEPS) {
                    let inward = |depth: i32| room.ground_at([cell[0] - x * depth, cell[1] - y * depth]);
                    let depth = (0..=THICKEST as i32).find(|&depth| inward(depth) != Ground::Wall);
                    if let Some(depth @ 1..) =
                        depth.filter(|&depth| inward(-1) == Ground::Outside && inward(depth) == Ground::Floor)
                    {
                        counts[depth as usize - 1] += 1;
                    }
                }
            }
        }
        for [own, other] in pairs.into_iter().map(|pair| pair.map(|column| &examples.columns[column])) {
            let of_layer =
                |&piece: &Piece| other.iter().filter(move |it| it.layer == piece.layer).map(move |&it| [piece, it]);
            examples.beside.extend(own.iter().flat_map(of_layer));
        }
        examples.thickness =
            walls.map(|counts| (0..THICKEST).rev().max_by_key(|&it| counts[it]).unwrap_or(0) as i32 + 1);
        examples
    }

    /// Whether each piece of `column` has been seen beside one of those `around`, where they have its layer.
    fn goes_with(&self, column: &[Piece], around: &[Piece]) -> bool {
        column.iter().all(|piece| {
            let mut others = around.iter().filter(|it| it.layer == piece.layer).peekable();
            others.peek().is_none()
                || others.any(|it| {
                    it == piece || [[*it, *piece], [*piece, *it]].iter().any(|pair| self.beside.contains(pair))
                })
        })
    }

    /// Whether a layer has so few tiles on the floor that they are things which lie there.
    pub fn holds_things(&self, layer: u32) -> bool {
        4 * self.on_floor.1.get(&layer).copied().unwrap_or(0) < self.on_floor.0
    }

    /// For a cell of the room with the index `room`. Rules give the same tiles in every room. A hand varies them, so
    /// there the room's own examples count for more, and a wider vote keeps a lone torch from being copied. If any
    /// column goes with the pieces `around`, only those count.
    pub fn suggest(&self, pattern: Pattern, room: usize, is_automatic: bool, around: &[Piece]) -> Suggestion {
        let (elsewhere, slack) = if is_automatic { (1, 0) } else { (100, 50) };
        let heeded = if is_automatic { Pattern::ALL } else { Pattern::SIDES | Pattern::CORNERS };
        let exact = self.seen.get_index_of(&pattern).filter(|_| is_automatic);
        let mut costs = Vec::new();
        for (other, seen) in &self.seen[exact.map_or(0..self.seen.len(), |index| index..index + 1)] {
            let Some(distance) = pattern.distance(*other) else { continue };
            costs.extend(seen.iter().map(|(&(own, column), &count)| {
                let [always, ever] = self.floors[column];
                let unheard_of = (pattern.floor & !ever | !pattern.floor & always) & heeded;
                (
                    2 * distance + UNHEARD_OF * unheard_of.count_ones(),
                    if own == room { 0 } else { elsewhere },
                    column,
                    count,
                )
            }));
        }
        let mut suiting = vec![None; self.columns.len()];
        let mut suits =
            |column: usize| *suiting[column].get_or_insert_with(|| self.goes_with(&self.columns[column], around));
        if costs.iter().any(|it| suits(it.2)) {
            costs.retain(|it| suits(it.2));
        }
        let least = costs.iter().map(|it| it.0 + it.1).min().unwrap_or_default();
        let chosen = costs.iter().filter(|it| it.0 + it.1 <= least + slack);
        let mut votes: IndexMap<_, u32, FxBuildHasher> = chosen.map(|it| (it.2, 0)).collect();
        // Every room has a say in which of these is the usual one.
        for &(_, _, column, count) in costs.iter().filter(|it| it.0 <= least + slack) {
            votes.entry(column).and_modify(|votes| *votes += count);
        }
        Suggestion::new(votes.into_iter().map(|(column, count)| (self.columns[column].clone(), count)).collect())
    }
}
