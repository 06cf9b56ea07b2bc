//! Finds the boxes that hold a point, among boxes that never change.
//!
//! In a large level the time goes in waiting for memory. So unlike the generator's index, which must also remove boxes,
//! this keeps all that a cell holds side by side, and a search reads only two places.

use crate::geometry::{Aabb, Cells, Vector};

/// It keeps rooms on a lattice off the cells' borders.
const OFFSET: f64 = 0.37;

/// A hashed grid, whose buckets are ranges of one list.
#[derive(Debug)]
pub(super) struct Grid<T> {
    cells_per_unit: f64,
    /// 0 if a cell holds every elevation.
    layers_per_unit: f64,
    /// Where each bucket's entries begin, and at last their number.
    starts: Vec<u32>,
    /// Each with the lowest and the highest corner of its box, rounded outward.
    entries: Vec<([[f32; 2]; 2], T)>,
}

impl<T: Copy + Default> Grid<T> {
    /// Each of `boxes` comes with the elevations that it fills. Most should be no larger than a cell.
    pub fn new(boxes: &[(Aabb, [f64; 2], T)], cells: Cells) -> Self {
        let mut grid = Self {
            cells_per_unit: 1.0 / cells.width,
            layers_per_unit: cells.height.map_or(0.0, |height| 1.0 / height),
            starts: vec![0; (4 * boxes.len()).next_power_of_two() + 1],
            entries: Vec::new(),
        };
        let mut places = Vec::new();
        for (index, &(aabb, span, _)) in boxes.iter().enumerate() {
            let (low, high) = (grid.cell(aabb.min, span[0]), grid.cell(aabb.max, span[1]));
            for z in low[2]..=high[2] {
                for y in low[1]..=high[1] {
                    places.extend((low[0]..=high[0]).map(|x| (grid.bucket([x, y, z]), index)));
                }
            }
        }
        // A counting sort. Each start is first its bucket's end, and moves back as that fills.
        places.iter().for_each(|&(bucket, _)| grid.starts[bucket] += 1);
        (1..grid.starts.len()).for_each(|bucket| grid.starts[bucket] += grid.starts[bucket - 1]);
        grid.entries = vec![Default::default(); places.len()];
        for (bucket, index) in places {
            let (Aabb { min, max }, _, item) = boxes[index];
            let corners =
                [min.to_array().map(|at| (at as f32).next_down()), max.to_array().map(|at| (at as f32).next_up())];
            grid.starts[bucket] -= 1;
            grid.entries[grid.starts[bucket] as usize] = (corners, item);
        }
        grid
    }

    /// The items of all boxes that hold a point. Some may come twice, and some others may come too.
    pub fn at(&self, point: Vector, elevation: f64) -> impl Iterator<Item = T> + Clone {
        let (bucket, [x, y]) = (self.bucket(self.cell(point, elevation)), point.to_array().map(|at| at as f32));
        let entries = self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize].iter();
        entries
            .filter(move |([min, max], _)| min[0] <= x && x <= max[0] && min[1] <= y && y <= max[1])
            .map(|entry| entry.1)
    }

    fn cell(&self, point: Vector, elevation: f64) -> [i64; 3] {
        let point = point * self.cells_per_unit;
        [point.x, point.y, elevation * self.layers_per_unit].map(|at| (at + OFFSET) as i64)
    }

    fn bucket(&self, [x, y, z]: [i64; 3]) -> usize {
        let mixed = x.wrapping_add(y.wrapping_mul(0x9e37_79b1)).wrapping_add(z.wrapping_mul(0x85eb_ca6b));
        (mixed & (self.starts.len() as i64 - 2)) as usize
    }
}
