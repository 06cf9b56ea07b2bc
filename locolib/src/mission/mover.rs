//! Moves one enemy over the grid and on to the train.

use super::{Cell, Grid, Latches, Movement};
use crate::geometry::{Point, Vector};
use crate::random::Random;
use crate::waves::Side;

/// Seconds that an enemy with nowhere to go waits before it looks again.
const PATIENCE: f64 = 0.25;

/// The movement of one enemy. It never leaves its side.
///
/// ```
/// use locolib::mission::{Grid, GridShape, Latches, Movement, Mover};
/// use locolib::random::Random;
/// use locolib::waves::Side;
///
/// let (mut grid, mut random) = (Grid::new(GridShape::default())?, Random::new(7, "movement"));
/// let cell = grid.claim_spawn_cell(Side::Left, 0, &mut random).expect("the grid is empty");
/// let mut mover = Mover::new(0, Movement::default(), &grid, Side::Left, cell);
/// for _ in 0..600 {
///     mover.advance(1.0 / 60.0, &mut grid, &mut Latches::default(), &mut random);
/// }
/// assert!(mover.cell().y < cell.y);
/// # Ok::<(), locolib::problem::Problems>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
// What changes with every step comes first.
#[repr(C)]
pub struct Mover {
    position: Vector,
    velocity: Vector,
    /// Seconds until it arrives, or ends its rest.
    busy: f64,
    place: Place,
    destination: Vector,
    id: u32,
    side: Side,
    cell: Cell,
    movement: Movement,
    /// For a close attacker, how far from its latch point it stops.
    standoff: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Walking,
    Resting,
    Closing(usize),
    Latched(usize),
    /// Its cart is gone, and every other latch point is taken.
    Adrift,
}

/// A decision of a [`Mover`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// It claimed this cell, released the one before, and set off.
    Step(Cell),
    /// It claimed this latch point, released its cell, and set off. It never returns to the grid.
    Latch(usize),
    /// Its cart was destroyed, and it set off for this other latch point.
    Relatch(usize),
}

impl Mover {
    /// An enemy that stands on a cell that it has claimed.
    pub fn new(id: u32, movement: Movement, grid: &Grid, side: Side, cell: Cell) -> Self {
        let position = grid.position(side, cell).vector();
        let (velocity, place) = (Vector::ZERO, Place::Resting);
        Self { position, velocity, busy: 0.0, place, destination: position, id, side, cell, movement, standoff: None }
    }

    /// Makes it a close attacker, which stops `standoff` units out from a latch point.
    #[must_use]
    pub fn latching(self, standoff: f64) -> Self {
        Self { standoff: Some(standoff), ..self }
    }

    /// The enemy's id.
    #[inline]
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Its side.
    #[inline]
    pub fn side(&self) -> Side {
        self.side
    }

    /// The cell that it holds: the one it stands on or is heading for. Off the grid, the last one that it held.
    #[inline]
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// Whether it still holds a cell.
    pub fn is_on_grid(&self) -> bool {
        matches!(self.place, Place::Walking | Place::Resting)
    }

    /// The latch point that it has reached.
    #[inline]
    pub fn latched(&self) -> Option<usize> {
        if let Place::Latched(point) = self.place { Some(point) } else { None }
    }

    /// Where it is.
    #[inline]
    pub fn position(&self) -> Point {
        Point::new(self.position.x, self.position.y)
    }

    /// How far it moves along each axis in a second.
    #[inline]
    pub fn velocity(&self) -> Point {
        Point::new(self.velocity.x, self.velocity.y)
    }

    /// Lets `seconds` pass. It makes at most one decision in a call.
    #[inline]
    pub fn advance(
        &mut self,
        seconds: f64,
        grid: &mut Grid,
        latches: &mut Latches,
        random: &mut Random,
    ) -> Option<Move> {
        if let Place::Closing(point) | Place::Latched(point) = self.place
            && latches.points().get(point).is_none_or(|point| !point.open)
        {
            self.stand(Place::Adrift, 0.0);
        }
        if self.coast(seconds, true) { None } else { self.decide(seconds - self.busy, grid, latches, random) }
    }

    /// Lets `seconds` pass if it `may` and has no decision to make in them, and says whether it did.
    #[inline]
    pub(super) fn coast(&mut self, seconds: f64, may: bool) -> bool {
        let coasts = may & (seconds < self.busy);
        let passed = seconds * f64::from(u8::from(coasts));
        self.busy -= passed;
        self.position += self.velocity * passed;
        coasts
    }

    /// Gives up its cell or its latch point, as when it dies.
    pub fn leave(&mut self, grid: &mut Grid, latches: &mut Latches) {
        match self.place {
            Place::Walking | Place::Resting => drop(grid.release(self.side, self.cell)),
            Place::Closing(point) | Place::Latched(point) => latches.release(point),
            Place::Adrift => {}
        }
        self.standoff = None;
        self.stand(Place::Adrift, f64::INFINITY);
    }

    /// `spare` is the time left over from what it was doing. It goes to what comes next, so speed is the same at any
    /// frame rate.
    fn decide(&mut self, spare: f64, grid: &mut Grid, latches: &mut Latches, random: &mut Random) -> Option<Move> {
        let mut spare = spare;
        match self.place {
            Place::Closing(point) => {
                self.position = self.destination;
                self.stand(Place::Latched(point), f64::INFINITY);
                return None;
            }
            Place::Walking if spare < self.movement.pause => {
                self.position = self.destination;
                self.stand(Place::Resting, self.movement.pause - spare);
                return None;
            }
            Place::Walking => {
                self.position = self.destination;
                spare -= self.movement.pause;
            }
            Place::Latched(_) => return None,
            Place::Resting | Place::Adrift => {}
        }

        let on_grid = self.is_on_grid();
        if let Some(standoff) = self.standoff
            && self.cell.y <= self.movement.nearest_row_in(grid)
            && let Some(point) = latches.claim(self.side, self.id, random)
        {
            if on_grid {
                grid.release(self.side, self.cell);
            }
            let beside = latches.points()[point].position.vector() + Vector::Y * (self.side.sign() * standoff);
            self.set_off(Place::Closing(point), beside, spare);
            return Some(if on_grid { Move::Latch(point) } else { Move::Relatch(point) });
        }
        if on_grid && let Some(cell) = self.movement.draw_step(grid, self.side, self.cell, random) {
            grid.release(self.side, self.cell);
            grid.claim(self.side, cell, self.id);
            self.cell = cell;
            self.set_off(Place::Walking, grid.position(self.side, cell).vector(), spare);
            return Some(Move::Step(cell));
        }
        self.stand(if on_grid { Place::Resting } else { Place::Adrift }, PATIENCE);
        None
    }

    fn stand(&mut self, place: Place, seconds: f64) {
        (self.place, self.busy, self.velocity) = (place, seconds, Vector::ZERO);
    }

    fn set_off(&mut self, place: Place, destination: Vector, head_start: f64) {
        let way = destination - self.position;
        let seconds = way.length() / self.movement.speed;
        let head_start = head_start.min(seconds);
        self.velocity = if seconds > 0.0 { way / seconds } else { Vector::ZERO };
        self.position += self.velocity * head_start;
        (self.place, self.destination, self.busy) = (place, destination, seconds - head_start);
    }
}
