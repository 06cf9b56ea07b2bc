//! Closes the edges of rooms that have neither a wall nor a joined doorway.
//!
//! A game that shows one room at a time keeps the player on its map. In one map of many rooms such an edge would lead out
//! of the level, or into a room that lies behind a lock.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::doorways::Dressing;
use super::examples::STEPS;
use super::grid::Grid;
use super::tile::{Ground, Turn};
use super::tile_map::PlacedLook;
use crate::level::Level;

/// The eight neighbours of a cell in their order round it, from the one above.
const RING: [[i32; 2]; 8] = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

/// A side of a cell of floor that the room ends at.
#[derive(Clone, Copy, Debug)]
pub(super) struct OpenSide {
    cell: [i32; 2],
    beyond: [i32; 2],
    /// The cell is on the way between the room's doorways and markers.
    is_needed: bool,
}

impl OpenSide {
    pub fn all(dressing: &Dressing) -> Vec<Self> {
        let joined = || dressing.doorways.iter().filter(|it| it.is_joined);
        let floor = dressing.room.area.cells().filter(|&cell| dressing.room.ground_at(cell) != Ground::Outside);
        let sides = floor.flat_map(|cell| STEPS.map(|step| (cell, step)));
        let sides = sides.filter(|&(cell, step)| {
            dressing.room.ground_at(moved(cell, step)) == Ground::Outside
                && dressing.ground_at(cell) == Ground::Floor
                && !joined().any(|it| it.distance(cell) == 0 && STEPS[it.facing] == step)
        });
        let sides: Vec<_> = sides.collect();
        let needed = if sides.is_empty() { FxHashSet::default() } else { ways(dressing, &sides) };
        let side = |(cell, step)| Self { cell, beyond: moved(cell, step), is_needed: needed.contains(&cell) };
        sides.into_iter().map(side).collect()
    }

    fn placed(self, turn: Turn, shift: [i32; 2]) -> Self {
        let [cell, beyond] = [self.cell, self.beyond].map(|cell| moved(turn.rectangle(cell, [1, 1]).0, shift));
        Self { cell, beyond, ..self }
    }
}

/// Cells that join the room's doorways and markers, and keep off its open `sides` where they can: a tree of a 0-1 search.
fn ways(dressing: &Dressing, sides: &[([i32; 2], [i32; 2])]) -> FxHashSet<[i32; 2]> {
    let is_floor = |cell: &[i32; 2]| dressing.ground_at(*cell) == Ground::Floor;
    let doorways = dressing.doorways.iter().filter(|it| it.is_joined).flat_map(|it| it.edge().cells());
    let rim: FxHashSet<_> = sides.iter().map(|side| side.0).collect();
    let (mut parents, mut ways) = (FxHashMap::default(), FxHashSet::default());
    for mut end in doorways.chain(dressing.room.marked.iter().copied()).filter(is_floor) {
        let mut open = VecDeque::from_iter((!parents.contains_key(&end)).then_some(end));
        parents.entry(end).or_insert(end);
        while let Some(cell) = open.pop_front() {
            for next in STEPS.map(|step| moved(cell, step)).into_iter().filter(is_floor) {
                if let Entry::Vacant(parent) = parents.entry(next) {
                    parent.insert(cell);
                    if rim.contains(&next) { open.push_back(next) } else { open.push_front(next) }
                }
            }
        }
        while ways.insert(end) {
            end = parents[&end];
        }
    }
    ways
}

pub(super) fn moved(cell: [i32; 2], step: [i32; 2]) -> [i32; 2] {
    [cell[0] + step[0], cell[1] + step[1]]
}

/// Gives the cells that bar the open sides of `rooms`, and makes walls of those that were floor. `owners` has the number
/// of each cell's room among them, from 1.
pub(super) fn close(
    level: &Level,
    rooms: &[PlacedLook],
    owners: &Grid<u32>,
    ground: &mut Grid<Ground>,
) -> Vec<[i32; 2]> {
    let free = level.doors.iter().filter(|door| door.lock.is_empty() && !door.one_way);
    let free: FxHashSet<_> = free.flat_map(|door| [door.rooms, [door.rooms[1], door.rooms[0]]]).collect();
    let mut barriers = Vec::new();
    // Of two rooms that touch, one that can be walked round the cell gives it up first.
    for (may_cut, placed) in [false, true].into_iter().flat_map(|it| rooms.iter().map(move |placed| (it, placed))) {
        for side in placed.look.open_sides.iter().map(|side| side.placed(placed.turn, placed.shift)) {
            let is_floor = |cell| ground.get(cell) == Ground::Floor;
            if !is_floor(side.cell) {
                continue;
            }
            let Some(other) = owners.get(side.beyond).checked_sub(1) else {
                barriers.extend((!may_cut).then_some(side.beyond));
                continue;
            };
            let is_leak = is_floor(side.beyond) && !free.contains(&[placed.room, rooms[other as usize].room]);
            let is_own_floor =
                |cell| is_floor(cell) && placed.look.holds(placed.turn, moved(cell, placed.shift.map(|it| -it)));
            if is_leak && !side.is_needed && (may_cut || !is_on_a_narrow_way(side.cell, is_own_floor)) {
                *ground.entry(side.cell) = Ground::Wall;
                barriers.push(side.cell);
            }
        }
    }
    barriers.sort_unstable();
    barriers.dedup();
    barriers
}

/// Whether the floor on two sides of `cell` is not joined round it.
fn is_on_a_narrow_way(cell: [i32; 2], is_floor: impl Fn([i32; 2]) -> bool) -> bool {
    let ring = RING.map(|step| is_floor(moved(cell, step)));
    let ends_a_stretch = |&side: &usize| ring[side] && !(ring[side + 1] && ring[(side + 2) % 8]);
    (0..8).step_by(2).filter(ends_a_stretch).count() > 1
}
