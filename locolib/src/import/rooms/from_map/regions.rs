//! Sets of cells: their connected parts, and the line around them.

use crate::tiles::CellRect;

const STEPS: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

pub(super) fn neighbours([x, y]: [i32; 2]) -> [[i32; 2]; 4] {
    STEPS.map(|step| [x + step[0], y + step[1]])
}

/// Some of the cells of an area.
#[derive(Clone)]
pub(super) struct Cells {
    pub area: CellRect,
    pub members: Vec<bool>,
}

impl Cells {
    pub fn new(area: CellRect, is_member: impl Fn([i32; 2]) -> bool) -> Self {
        Self { area, members: area.cells().map(is_member).collect() }
    }

    pub fn has(&self, cell: [i32; 2]) -> bool {
        self.area.index(cell).is_some_and(|index| self.members[index])
    }

    pub fn iter(&self) -> impl Iterator<Item = [i32; 2]> + Clone {
        self.area.cells().zip(&self.members).filter(|it| *it.1).map(|it| it.0)
    }

    /// The lower right cell of a square of four whose two members touch only by a corner.
    pub fn pinches(&self) -> impl Iterator<Item = [i32; 2]> {
        self.area.cells().filter(|&[x, y]| {
            let [a, b, c, d] = [[x - 1, y - 1], [x, y - 1], [x - 1, y], [x, y]].map(|cell| self.has(cell));
            a == d && b == c && a != b
        })
    }

    /// The corners of the outer edge of the part that has the first cell, clockwise as the map is shown.
    pub fn trace(&self) -> Vec<[i32; 2]> {
        let Some(start) = self.iter().next() else { return Vec::new() };
        let (mut corners, mut at, mut heading) = (vec![start], start, 0);
        loop {
            at = neighbours(at)[heading];
            if at == start {
                return corners;
            }
            // The four cells around a corner, clockwise from the one on the left of a step east.
            let around = [[0, -1], [0, 0], [-1, 0], [-1, -1]].map(|[x, y]| self.has([at[0] + x, at[1] + y]));
            let next = match (around[heading], around[(heading + 1) % 4]) {
                (_, false) => (heading + 1) % 4,
                (true, true) => (heading + 3) % 4,
                (false, true) => heading,
            };
            corners.extend((next != heading).then_some(at));
            heading = next;
        }
    }
}

/// The connected parts of some cells.
pub(super) struct Regions {
    area: CellRect,
    /// For each cell: its region plus one, or 0.
    labels: Vec<u32>,
    /// How many cells each has.
    pub sizes: Vec<usize>,
}

impl Regions {
    pub fn new(cells: &Cells) -> Self {
        let mut regions = Self { area: cells.area, labels: vec![0; cells.members.len()], sizes: Vec::new() };
        let mut open = Vec::new();
        for first in cells.iter() {
            let mut size = 0;
            open.push(first);
            while let Some(cell) = open.pop() {
                if let Some(index) = cells.area.index(cell).filter(|&it| cells.members[it] && regions.labels[it] == 0) {
                    regions.labels[index] = regions.sizes.len() as u32 + 1;
                    size += 1;
                    open.extend(neighbours(cell));
                }
            }
            regions.sizes.extend((size > 0).then_some(size));
        }
        regions
    }

    pub fn of(&self, cell: [i32; 2]) -> Option<usize> {
        (self.labels[self.area.index(cell)?] as usize).checked_sub(1)
    }

    pub fn largest(&self) -> Option<usize> {
        (0..self.sizes.len()).rev().max_by_key(|&region| self.sizes[region])
    }

    /// For each region, whether it has any of `cells`.
    pub fn holding(&self, cells: impl Iterator<Item = [i32; 2]>) -> Vec<bool> {
        let mut holds = vec![false; self.sizes.len()];
        cells.filter_map(|cell| self.of(cell)).for_each(|region| holds[region] = true);
        holds
    }

    /// The box around each region.
    pub fn bounds(&self) -> Vec<CellRect> {
        let mut bounds = vec![None::<CellRect>; self.sizes.len()];
        for (cell, region) in self.area.cells().filter_map(|cell| Some((cell, self.of(cell)?))) {
            let old = bounds[region].into_iter().flat_map(|old| [old.first, old.last()]);
            bounds[region] = CellRect::around(old.chain([cell]));
        }
        bounds.into_iter().flatten().collect()
    }
}
