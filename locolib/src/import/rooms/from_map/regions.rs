//! Sets of cells: their connected parts, and the line around them.

use std::ops::Range;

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
        let (CellRect { first: [left, top], size: [width, height] }, mut members) = (area, Vec::new());
        members.reserve_exact(area.area() as usize);
        (0..height).for_each(|y| members.extend((0..width).map(|x| is_member([left + x, top + y]))));
        Self { area, members }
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
    /// Labels the runs of each row, and unites those that touch. Regions are numbered as their first cells come.
    pub fn new(cells: &Cells) -> Self {
        let width = cells.area.size[0].max(1) as usize;
        let (mut runs, mut parents, mut above) = (Vec::<Range<usize>>::new(), Vec::new(), 0);
        for (row, members) in cells.members.chunks(width).enumerate() {
            let (first, mut start) = (runs.len(), row * width);
            for run in members.chunk_by(|a, b| a == b) {
                let own = start..start + run.len();
                start = own.end;
                if !run[0] {
                    continue;
                }
                parents.push(runs.len());
                above += runs[above..first].iter().take_while(|it| it.end + width <= own.start).count();
                for other in (above..first).take_while(|&it| runs[it].start + width < own.end) {
                    let [a, b] = [other, runs.len()].map(|run| root(&mut parents, run));
                    parents[a.max(b)] = a.min(b);
                }
                runs.push(own);
            }
            above = first;
        }
        let (mut labels, mut sizes) = (vec![0; cells.members.len()], Vec::new());
        for (index, run) in runs.iter().enumerate() {
            let first = root(&mut parents, index);
            sizes.extend((first == index).then_some(0));
            let label = if first == index { sizes.len() as u32 } else { labels[runs[first].start] };
            labels[run.clone()].fill(label);
            sizes[label as usize - 1] += run.len();
        }
        Self { area: cells.area, labels, sizes }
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

/// The first run of those that `run` is united with.
fn root(parents: &mut [usize], mut run: usize) -> usize {
    while parents[run] != run {
        parents[run] = parents[parents[run]];
        run = parents[run];
    }
    run
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regions_join_by_sides_and_not_by_corners_or_round_the_edge() {
        let rows = ["#.#.#", "#.#.#", "###.#", "...#.", "#...#"];
        let area = CellRect { first: [0, 0], size: [5, 5] };
        let regions = Regions::new(&Cells::new(area, |[x, y]| rows[y as usize].as_bytes()[x as usize] == b'#'));
        assert_eq!(regions.sizes, [7, 3, 1, 1, 1]);
        assert_eq!([[2, 0], [4, 2], [1, 0]].map(|cell| regions.of(cell)), [Some(0), Some(1), None]);
    }
}
