//! The hidden grid that enemies move on.

use serde::{Deserialize, Serialize};

use super::GridShape;
use crate::geometry::{Point, Rect};
use crate::problem::{Path, Problems};
use crate::random::Random;
use crate::waves::{Origin, Side, SpawnPoints};

/// A point of one side's grid. `(0, 0)` is nearest the train's centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Cell {
    /// Along the train, toward its front.
    pub x: i32,
    /// Away from the train.
    pub y: i32,
}

impl Cell {
    /// The cell `(x, y)`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

/// The cells on both sides of the train, and who holds each.
///
/// The train's centre is the world's origin, and it heads along +x.
///
/// ```
/// use locolib::mission::{Cell, Grid, GridShape};
/// use locolib::waves::Side;
///
/// let mut grid = Grid::new(GridShape::default())?;
/// let cell = Cell::new(-2, 1);
/// assert_eq!(grid.cell_at(grid.position(Side::Right, cell)), Some((Side::Right, cell)));
/// assert!(grid.claim(Side::Right, cell, 7));
/// assert!(!grid.claim(Side::Right, cell, 8));
/// # Ok::<(), locolib::problem::Problems>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    shape: GridShape,
    /// By side, then by row.
    occupants: Vec<u32>,
    /// One bit for each of those: whether it is held. Every step reads a block of them, and for the largest grid
    /// these still fit in the processor's cache.
    held: Vec<u64>,
}

impl Grid {
    /// A grid with every cell free, or what is wrong with its shape.
    pub fn new(shape: GridShape) -> Result<Self, Problems> {
        let mut problems = Problems::default();
        shape.validate(&Path::section("grid"), &mut problems);
        problems.into_result()?;
        let cells = Side::ALL.len() * (shape.columns * shape.rows) as usize;
        Ok(Self { shape, occupants: vec![0; cells], held: vec![0; cells.div_ceil(64)] })
    }

    /// What it was built from.
    pub fn shape(&self) -> &GridShape {
        &self.shape
    }

    /// The cell of each side with the lowest coordinates, and the one with the highest.
    #[inline]
    pub fn corners(&self) -> [Cell; 2] {
        let (columns, rows) = (self.shape.columns as i32, self.shape.rows as i32);
        [Cell::new(-((columns - 1) / 2), 0), Cell::new(columns / 2, rows - 1)]
    }

    /// The cells of one side, row by row from the train outward.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let [low, high] = self.corners();
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| Cell::new(x, y)))
    }

    /// The cells of one side where enemies appear: its furthest row.
    pub fn spawn_cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let [low, high] = self.corners();
        (low.x..=high.x).map(move |x| Cell::new(x, high.y))
    }

    /// Whether the cell exists.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let [low, high] = self.corners();
        (low.x..=high.x).contains(&cell.x) && (low.y..=high.y).contains(&cell.y)
    }

    /// Where a cell lies in the world.
    #[inline]
    pub fn position(&self, side: Side, cell: Cell) -> Point {
        let GridShape { spacing, gap, .. } = self.shape;
        Point::new(f64::from(cell.x) * spacing, side.sign() * (gap + f64::from(cell.y) * spacing))
    }

    /// The cell within half a spacing of `point` on each axis, if there is one.
    pub fn cell_at(&self, point: Point) -> Option<(Side, Cell)> {
        let GridShape { spacing, gap, .. } = self.shape;
        let (x, y) = (libm::round(point.x / spacing), libm::round((point.y.abs() - gap) / spacing));
        let cell = Cell::new(x as i32, y as i32);
        let side = if point.y >= 0.0 { Side::Left } else { Side::Right };
        (x.is_finite() && y.is_finite() && self.contains(cell)).then_some((side, cell))
    }

    /// The smallest rectangle that holds every cell of both sides.
    pub fn bounds(&self) -> Rect {
        let [low, high] = self.corners();
        Rect {
            min: self.position(Side::Right, Cell::new(low.x, high.y)).into(),
            max: self.position(Side::Left, high).into(),
        }
    }

    /// The id of the enemy that holds a cell.
    pub fn occupant(&self, side: Side, cell: Cell) -> Option<u32> {
        self.index(side, cell).filter(|&index| self.is_held(index)).map(|index| self.occupants[index])
    }

    /// Whether the cell exists and nobody holds it.
    #[inline]
    pub fn is_free(&self, side: Side, cell: Cell) -> bool {
        self.index(side, cell).is_some_and(|index| !self.is_held(index))
    }

    /// Whether the cell at an [`index`](Self::index) is held.
    #[inline]
    pub(super) fn is_held(&self, index: usize) -> bool {
        self.held[index / 64] >> (index % 64) & 1 == 1
    }

    /// Gives a cell to enemy `id` if it is free, and says whether it was.
    #[inline]
    pub fn claim(&mut self, side: Side, cell: Cell, id: u32) -> bool {
        let Some(index) = self.index(side, cell).filter(|&index| !self.is_held(index)) else { return false };
        self.held[index / 64] |= 1 << (index % 64);
        self.occupants[index] = id;
        true
    }

    /// Frees a cell, and gives the id of the enemy that held it.
    #[inline]
    pub fn release(&mut self, side: Side, cell: Cell) -> Option<u32> {
        let index = self.index(side, cell).filter(|&index| self.is_held(index))?;
        self.held[index / 64] &= !(1 << (index % 64));
        Some(std::mem::take(&mut self.occupants[index]))
    }

    /// Gives enemy `id` a random free spawn cell, if `side` has one.
    pub fn claim_spawn_cell(&mut self, side: Side, id: u32, random: &mut Random) -> Option<Cell> {
        let mut free = self.spawn_cells().filter(|&cell| self.is_free(side, cell));
        let count = free.clone().count();
        let cell = if count == 0 { None } else { free.nth(random.below(count)) }?;
        self.claim(side, cell, id).then_some(cell)
    }

    /// The position of a cell in a list of both sides' [`cells`](Self::cells), the left's first.
    #[inline]
    pub fn index(&self, side: Side, cell: Cell) -> Option<usize> {
        let (columns, rows) = (self.shape.columns as usize, self.shape.rows as usize);
        let index = || (side as usize * rows + cell.y as usize) * columns + (cell.x - self.corners()[0].x) as usize;
        self.contains(cell).then(index)
    }
}

/// A grid has no markers, so a wave that names one spawns on whichever side is drawn.
impl SpawnPoints for Grid {
    type Point = (Side, Cell);

    fn claim(&mut self, origin: Origin<'_>, id: u32, random: &mut Random) -> Option<(Side, Cell)> {
        let side = match origin {
            Origin::Side(side) => side,
            Origin::Marker(_) => Side::ALL[random.below(Side::ALL.len())],
        };
        Some((side, self.claim_spawn_cell(side, id, random)?))
    }
}
