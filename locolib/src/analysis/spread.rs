//! How a mission unfolds, over many seeds.

use std::ops::Range;

use super::lab::{each, listed};
use super::{Band, LabError, Progress};
use crate::mission::{Arena, Course, Pilot, Sample, Skill};

/// The most games whose heat maps are held at once, and about the most cells of those maps.
const ROUND: usize = 256;
const ROUND_CELLS: usize = 1 << 23;

/// Living enemies and train health over time, and where enemies go, for one loadout and skill.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spread {
    /// Seconds from one band to the next. The first is at time 0.
    pub interval: f64,
    /// Living enemies. A game that has ended stays as it ended.
    pub living: Vec<Band>,
    /// The health of all carts together, from 0 to 1.
    pub train_health: Vec<Band>,
    /// Mean seconds that enemies held each cell, by [`Grid::index`](crate::mission::Grid::index).
    pub heat: Vec<f64>,
    /// The share of games that were won.
    pub win_rate: f64,
}

impl Spread {
    /// Plays each seed.
    pub fn measure(
        arena: &Arena,
        loadout: &[impl AsRef<str> + Sync],
        skill: Skill,
        seeds: Range<u64>,
        progress: &Progress,
    ) -> Result<Self, LabError> {
        let seeds = listed(seeds)?;
        progress.start(seeds.len() as u64);
        let play = |&seed: &u64| {
            let (mut game, mut pilot) = (arena.start(loadout, seed)?.without_events(), Pilot::new(skill, seed));
            let mut course = Course::new(arena);
            loop {
                course.observe(&game);
                match game.outcome() {
                    Some(outcome) => return Ok((course, outcome.won())),
                    None => game.step(pilot.input(game.view())),
                }
            }
        };

        let Course { interval, mut heat, .. } = Course::new(arena);
        let (mut games, mut wins, count) = (Vec::new(), 0.0, seeds.len() as f64);
        for round in seeds.chunks((ROUND_CELLS / heat.len()).clamp(1, ROUND)) {
            for (course, won) in each(round, progress, play)? {
                heat.iter_mut().zip(course.heat).for_each(|(mean, seconds)| *mean += seconds / count);
                games.push(course.samples);
                wins += f64::from(won);
            }
        }
        let longest = games.iter().map(Vec::len).max().unwrap_or(0);
        let bands = |value: fn(&Sample) -> f64| {
            let at = |index: usize| games.iter().filter_map(move |samples| samples.get(index).or(samples.last()));
            (0..longest).map(|index| Band::of(at(index).map(value))).collect()
        };
        let (living, train_health) = (bands(|sample| sample.living.into()), bands(|sample| sample.train_health));
        Ok(Self { interval, living, train_health, heat, win_rate: wins / count })
    }
}
