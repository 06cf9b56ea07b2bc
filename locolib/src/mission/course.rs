//! How one game went, over time and over the grid.

use super::{Arena, Simulation};

/// The most samples that a table's own length leads to.
const MOST_SAMPLES: f64 = 3600.0;

/// Samples of one game, for charts and heat maps.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct Course {
    /// Seconds between samples: 1, or more for a mission of over an hour.
    pub interval: f64,
    /// The game at time 0, after each interval, and last at its end.
    pub samples: Vec<Sample>,
    /// Seconds that enemies held each cell, by [`Grid::index`](super::Grid::index).
    pub heat: Vec<f64>,
}

/// A game at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct Sample {
    /// How many enemies are alive.
    pub living: u32,
    /// The health of all carts together, from 0 to 1.
    pub train_health: f64,
}

impl Course {
    /// No samples yet.
    pub fn new(arena: &Arena) -> Self {
        let interval = libm::ceil(arena.0.spawner.last_due() / MOST_SAMPLES).max(1.0);
        Self { interval, samples: Vec::new(), heat: vec![0.0; 2 * arena.grid().cells().count()] }
    }

    /// Takes a sample if one is due. Call it before the first step and after each.
    pub fn observe(&mut self, game: &Simulation) {
        if game.time() >= self.samples.len() as f64 * self.interval || game.outcome().is_some() {
            self.samples.push(Sample { living: game.enemies().len() as u32, train_health: game.train_health() });
            let movers = game.enemies().iter().map(|enemy| &enemy.mover).filter(|mover| mover.is_on_grid());
            for index in movers.filter_map(|mover| game.grid().index(mover.side(), mover.cell())) {
                self.heat[index] += self.interval;
            }
        }
    }
}
