//! Which cell an enemy steps to next.

use smallvec::SmallVec;

use super::{Cell, Grid, Movement};
use crate::random::Random;
use crate::waves::Side;

/// Free cells with their weights. Up to a reach of 2 they need no allocation.
type Steps = SmallVec<[(Cell, f64); 25]>;

impl Movement {
    /// Each free cell that an enemy at `from` can step to, with the odds that it does. None if it is boxed in.
    ///
    /// ```
    /// use locolib::mission::{Cell, Grid, GridShape, Movement};
    /// use locolib::waves::Side;
    ///
    /// let grid = Grid::new(GridShape::default())?;
    /// let odds = Movement::default().step_odds(&grid, Side::Left, Cell::new(3, 3));
    /// let likeliest = odds.iter().max_by(|a, b| a.1.total_cmp(&b.1));
    /// assert_eq!(likeliest.map(|step| step.0), Some(Cell::new(2, 2)));
    /// # Ok::<(), locolib::problem::Problems>(())
    /// ```
    pub fn step_odds(&self, grid: &Grid, side: Side, from: Cell) -> Vec<(Cell, f64)> {
        let mut steps = Steps::new();
        self.list_steps(grid, side, from, &mut steps);
        let total: f64 = steps.iter().map(|step| step.1).sum();
        steps.iter().map(|&(cell, weight)| (cell, weight / total)).collect()
    }

    /// Draws a step with those odds. They are the odds of drawing any step again until it is valid, but this ends
    /// even when none is.
    pub fn draw_step(&self, grid: &Grid, side: Side, from: Cell, random: &mut Random) -> Option<Cell> {
        let mut steps = Steps::new();
        self.list_steps(grid, side, from, &mut steps);
        random.weighted(steps.iter().map(|step| step.1)).map(|index| steps[index].0)
    }

    /// `nearest_row`, or the furthest row of a grid too small to have it.
    pub(super) fn nearest_row_in(&self, grid: &Grid) -> i32 {
        self.nearest_row.min(grid.shape().rows - 1) as i32
    }

    fn list_steps(&self, grid: &Grid, side: Side, from: Cell, steps: &mut Steps) {
        if !grid.contains(from) {
            return;
        }
        let ([low, high], reach) = (grid.corners(), self.reach.min(Self::MAX_REACH) as i32);
        let weights = [self.bias, 1.0, 1.0 / self.bias];
        let pull = |from: i32, to: i32| weights[((to.abs() - from.abs()).signum() + 1) as usize];
        let nearest = self.nearest_row_in(grid).min(from.y);
        let columns = (from.x - reach).max(low.x)..(from.x + reach).min(high.x) + 1;
        let mut along = [0.0; 2 * Self::MAX_REACH as usize + 1];
        along.iter_mut().zip(columns.clone()).for_each(|(weight, x)| *weight = pull(from.x, x));
        // Each cell is written, and kept only if it is free: in a crowd, a branch on that is often mispredicted.
        steps.resize(columns.len() * (2 * reach as usize + 1), (from, 0.0));
        let (slots, mut count) = (steps.as_mut_slice(), 0);
        for y in (from.y - reach).max(nearest)..(from.y + reach).min(high.y) + 1 {
            let (across, Some(first)) = (pull(from.y, y), grid.index(side, Cell::new(columns.start, y))) else {
                continue;
            };
            for ((x, index), along) in columns.clone().zip(first..).zip(&along) {
                let cell = Cell::new(x, y);
                slots[count] = (cell, across * along);
                count += usize::from((cell != from) & !grid.is_held(index));
            }
        }
        steps.truncate(count);
    }
}
