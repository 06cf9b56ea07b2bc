//! Opens the doorways of a room that are joined, and seals the others.

use std::collections::BTreeMap;

use super::examples::STEPS;
use super::grid::CellRect;
use super::meaning::Meaning;
use super::object::MapObject;
use super::room::{Laid, TileRoom};
use super::tile::Ground;
use super::wall_objects::{filling, opened};

/// The thickest wall that a doorway is cut through.
pub(crate) const DEEPEST: i32 = 12;

/// An opening or a wall of a level, on its room's own map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Doorway {
    /// Its cells at the room's edge.
    pub cells: ([i32; 2], [i32; 2]),
    /// The index of the step out of the room, among [`STEPS`].
    pub facing: usize,
    /// Its index among the template's doors.
    pub door: usize,
    pub is_joined: bool,
}

impl Doorway {
    /// `ends` are in cells, and `outward` is a unit vector. `None` if it is slanted, or misses the room's tiles.
    pub fn new(room: &TileRoom, ends: [[f64; 2]; 2], outward: [f64; 2], door: usize, is_joined: bool) -> Option<Self> {
        let facing =
            STEPS.iter().position(|step| f64::from(step[0]) * outward[0] + f64::from(step[1]) * outward[1] > 0.9999)?;
        let across = usize::from(STEPS[facing][0] == 0);
        let along = 1 - across;
        let [low, high] = [ends[0][along].min(ends[1][along]), ends[0][along].max(ends[1][along])];
        let (mut first, mut size) = ([0; 2], [1; 2]);
        first[along] = (low + 0.01).floor() as i32;
        size[along] = ((high - 0.01).ceil() as i32).saturating_sub(first[along]).clamp(1, room.area.size[along].max(1));
        first[across] = (ends[0][across] + outward[across] * (f64::from(room.overlap) / 2.0 - 0.5)).floor() as i32;
        let doorway = Self { cells: (first, size), facing, door, is_joined };
        room.area.grown(1).index(first).map(|_| doorway)
    }

    pub fn edge(self) -> CellRect {
        CellRect { first: self.cells.0, size: self.cells.1 }
    }

    pub fn inward(self, cell: [i32; 2], depth: i32) -> [i32; 2] {
        [0, 1].map(|axis| cell[axis] - STEPS[self.facing][axis] * depth)
    }

    /// The two cells beside it, `depth` cells in.
    pub fn posts(self, depth: i32) -> [[i32; 2]; 2] {
        let ([y, x], first, last) = (STEPS[self.facing].map(i32::abs), self.edge().first, self.edge().last());
        [[first[0] - x, first[1] - y], [last[0] + x, last[1] + y]].map(|cell| self.inward(cell, depth))
    }

    /// How many cells in from the edge `cell` is.
    pub fn depth_of(self, cell: [i32; 2]) -> i32 {
        (0..2).map(|axis| (self.cells.0[axis] - cell[axis]) * STEPS[self.facing][axis]).sum()
    }

    /// Whether `cell` is on the way in, or at most `slack` cells beside it.
    pub fn is_in_line(self, cell: [i32; 2], slack: i32) -> bool {
        self.distance(self.inward(cell, -self.depth_of(cell).clamp(0, DEEPEST - 1))) <= slack
    }

    pub fn distance(self, cell: [i32; 2]) -> i32 {
        let (first, last) = (self.edge().first, self.edge().last());
        (0..2).map(|axis| (first[axis] - cell[axis]).max(cell[axis] - last[axis]).max(0)).sum()
    }
}

/// A room with each of its doorways in one state.
pub(super) struct Dressing<'a> {
    pub room: &'a TileRoom,
    pub doorways: &'a [Doorway],
    /// The cells whose ground has changed, and whose tiles the examples must give.
    pub changed: BTreeMap<[i32; 2], Ground>,
    /// Those that the designer has drawn this state for.
    pub drawn: BTreeMap<[i32; 2], Ground>,
    /// The designer's pieces for these states.
    pub shown: Vec<Laid>,
}

impl<'a> Dressing<'a> {
    pub fn new(room: &'a TileRoom, doorways: &'a [Doorway], thickness: impl Fn(usize) -> i32) -> Self {
        let mut dressing = Self { room, doorways, changed: BTreeMap::new(), drawn: BTreeMap::new(), shown: Vec::new() };
        let mut is_drawn = vec![false; doorways.len()];
        for &(meaning, laid) in &room.of_doorways {
            let nearest = (0..doorways.len()).min_by_key(|&index| doorways[index].distance(laid.cell));
            // A door within the room is there whatever becomes of the doorways.
            let nearest = nearest.filter(|&index| meaning != Meaning::Door || doorways[index].is_in_line(laid.cell, 1));
            if (meaning == Meaning::Closed) == nearest.is_none_or(|index| doorways[index].is_joined) {
                continue;
            }
            dressing.shown.push(laid);
            let Some(index) = nearest.filter(|_| meaning != Meaning::Door) else { continue };
            let doorway = doorways[index];
            is_drawn[index] = true;
            // An arch or a shadow beside the way through blocks nothing and opens nothing.
            if doorway.is_in_line(laid.cell, 0) && room.ground_at(laid.cell) != Ground::Outside {
                let is_in_wall =
                    doorway.posts(doorway.distance(laid.cell)).iter().any(|&it| room.ground_at(it) != Ground::Floor);
                let ground = if doorway.is_joined { Ground::Floor } else { Ground::Wall };
                dressing.drawn.extend(is_in_wall.then_some((laid.cell, ground)));
            }
        }
        for (&doorway, is_drawn) in doorways.iter().zip(is_drawn) {
            match doorway.is_joined {
                true => dressing.open(doorway),
                false => {
                    dressing.seal(doorway, if is_drawn { 1 } else { thickness(doorway.facing) });
                    dressing.wall_up_door_tiles(doorway);
                }
            }
        }
        dressing
    }

    pub fn ground_at(&self, cell: [i32; 2]) -> Ground {
        self.changed.get(&cell).or(self.drawn.get(&cell)).copied().unwrap_or_else(|| self.room.ground_at(cell))
    }

    /// Cuts through whatever wall is left between the doorway and the floor.
    fn open(&mut self, doorway: Doorway) {
        for cell in doorway.edge().cells() {
            let ground = |depth: i32| self.ground_at(doorway.inward(cell, depth));
            let behind = (0..=DEEPEST).find(|&depth| ground(depth) != Ground::Wall);
            let depth = behind.filter(|&depth| depth == 0 || ground(depth) == Ground::Floor).unwrap_or(1);
            self.changed.extend((0..depth).map(|depth| (doorway.inward(cell, depth), Ground::Floor)));
        }
    }

    /// Fills the doorway for as deep as it has a wall on both sides, up to `thickness`.
    fn seal(&mut self, doorway: Doorway, thickness: i32) {
        let row = |depth: i32| doorway.edge().cells().map(move |cell| doorway.inward(cell, depth));
        let is_shut = |depth: i32| row(depth).all(|cell| self.ground_at(cell) != Ground::Floor);
        let is_drawn_shut =
            (0..DEEPEST).any(|depth| is_shut(depth) && row(depth).any(|cell| self.drawn.contains_key(&cell)));
        // With no wall on either side there is none to close.
        if is_shut(0) || is_drawn_shut || doorway.posts(0).iter().all(|&cell| self.room.ground_at(cell) != Ground::Wall)
        {
            return;
        }
        let is_needed = |cell| self.doorways.iter().any(|other| other.is_joined && other.distance(cell) == 0);
        let can_fill = |depth: &i32| {
            doorway.posts(*depth).iter().all(|&cell| self.room.ground_at(cell) == Ground::Wall)
                && !row(*depth).any(|cell| is_needed(cell) || self.room.marked.contains(&cell))
        };
        let depth = 1 + (1..thickness).take_while(can_fill).count() as i32;
        let cells = (0..depth).flat_map(row).filter(|&cell| self.ground_at(cell) == Ground::Floor && !is_needed(cell));
        let cells: Vec<_> = cells.collect();
        self.changed.extend(cells.into_iter().map(|cell| (cell, Ground::Wall)));
    }

    /// The door of a sealed doorway is left out, and would leave a notch in its wall.
    fn wall_up_door_tiles(&mut self, doorway: Doorway) {
        let doors = self.room.of_doorways.iter().filter(|it| it.0 == Meaning::Door).map(|it| it.1.cell);
        let is_in_wall = |cell: &[i32; 2]| {
            let posts = doorway.posts(doorway.distance(*cell));
            doorway.is_in_line(*cell, 0) && posts.iter().all(|&post| self.room.ground_at(post) == Ground::Wall)
        };
        let is_own =
            |cell: &[i32; 2]| self.doorways.iter().all(|other| other.distance(*cell) >= doorway.distance(*cell));
        let is_bare = |cell: &[i32; 2]| !self.drawn.contains_key(cell) && self.room.ground_at(*cell) != Ground::Outside;
        let cells: Vec<_> = doors.filter(is_in_wall).filter(is_own).filter(is_bare).collect();
        // From the edge inward, for as long as the wall is unbroken.
        for depth in 0..DEEPEST {
            let row = cells.iter().filter(|&&cell| doorway.distance(cell) == depth);
            let closes = |cell: &&[i32; 2]| depth == 0 || self.ground_at(doorway.inward(**cell, -1)) != Ground::Floor;
            let row: Vec<_> = row.filter(closes).map(|&cell| (cell, Ground::Wall)).collect();
            self.changed.extend(row);
        }
    }

    /// The objects that are walls, cut where a doorway was opened and with more where one was sealed.
    fn refitted(&self, mut walls: Vec<MapObject>) -> Vec<MapObject> {
        let cell = self.room.map.cell;
        let cells: BTreeMap<_, _> = self.drawn.iter().chain(&self.changed).collect();
        let now = |ground: Ground| CellRect::covering(cells.iter().filter(|it| **it.1 == ground).map(|it| **it.0));
        let sealed = now(Ground::Wall).into_iter().flat_map(|block| filling(&walls, block, cell)).collect::<Vec<_>>();
        for block in now(Ground::Floor) {
            let doorway = self.doorways.iter().min_by_key(|it| it.distance(block.first));
            let through = doorway.map_or(0, |it| usize::from(STEPS[it.facing][0] == 0));
            walls = opened(walls, block, through, cell);
        }
        [walls, sealed].concat()
    }

    /// The room's objects without the doors that are sealed. Walls that are objects open and close as tiles do.
    pub fn objects(&self) -> Vec<MapObject> {
        let (room, mut next_id) = (self.room, self.room.map.objects.len() as u32);
        let sealed = self.doorways.iter().filter(|it| !it.is_joined).filter_map(|it| room.door_keys.get(it.door));
        let kept = room.objects.iter().filter(|(_, object)| !sealed.clone().any(|key| *key == object.key));
        let (mut walls, mut objects): (Vec<_>, Vec<_>) = (Vec::new(), Vec::new());
        for (meaning, object) in kept {
            if *meaning == Meaning::Wall { &mut walls } else { &mut objects }.push(object.clone());
        }
        if !walls.is_empty() {
            walls = self.refitted(walls);
        }
        objects.append(&mut walls);
        for object in objects.iter_mut().filter(|object| object.id == 0) {
            next_id += 1;
            object.id = next_id;
        }
        objects.sort_by_key(|object| object.id);
        let ids: Vec<_> = objects.iter().map(|object| object.id).collect();
        objects.iter_mut().for_each(|object| object.forget_references(|id| ids.binary_search(&id).is_err()));
        objects
    }
}
