//! How fast each weapon clears each enemy.

use std::ops::Range;

use serde::Serialize;

use super::lab::{each, listed};
use super::{LabError, Progress};
use crate::Named;
use crate::health::{Durability, MAX_POINTS};
use crate::mission::{Arena, Cart, Enemy, Gun, Mission, Pilot, Roster, Skill};
use crate::problem::Problems;
use crate::waves::{After, Wave, WaveSide};

/// The size of a group, for an enemy that no mission uses.
const USUAL_GROUP: u32 = 4;

/// A trial stops after this many seconds, or this many groups.
const LONGEST_TRIAL: f64 = 600.0;
const MOST_GROUPS: usize = 200;

/// The time that an expert needs to kill a typical group of each enemy, with each weapon alone.
///
/// The cart cannot be hurt. An enemy that blows itself up is not a kill: when its group is gone another comes,
/// until the weapon has killed as many as a group holds.
///
/// ```
/// use locolib::analysis::{Progress, WeaponMatrix};
///
/// let project = locolib::Project::sample();
/// let matrix = WeaponMatrix::measure(project.roster(), &project.missions, 0..10, &Progress::new())?;
/// let disruptor = matrix.enemies.iter().find(|row| row.enemy == "disruptor");
/// assert_eq!(disruptor.and_then(|row| row.counter()).map(|(weapon, _)| &*matrix.weapons[weapon]), Some("rail_gun"));
/// # Ok::<(), locolib::analysis::LabError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct WeaponMatrix {
    /// The carts that have a weapon, in alphabetical order.
    pub weapons: Vec<String>,
    /// The enemies, in alphabetical order.
    pub enemies: Vec<MatrixRow>,
}

/// One enemy against every weapon.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MatrixRow {
    /// Its name.
    pub enemy: String,
    /// The size of a typical group: its median count in the waves of the train's missions.
    pub group: u32,
    /// For each weapon, mean seconds to kill that many. With none, the weapon never killed one.
    pub seconds: Vec<Option<f64>>,
}

impl MatrixRow {
    /// The fastest weapon's column, and how many times as fast as the next it is: infinitely, if no other kills.
    pub fn counter(&self) -> Option<(usize, f64)> {
        let timed = self.seconds.iter().enumerate().filter_map(|(weapon, seconds)| Some((weapon, (*seconds)?)));
        let (fastest, seconds) = timed.clone().min_by(|a, b| a.1.total_cmp(&b.1))?;
        let next = timed.filter(|&(weapon, _)| weapon != fastest).map(|timed| timed.1).fold(f64::INFINITY, f64::min);
        Some((fastest, next / seconds))
    }
}

impl WeaponMatrix {
    /// Plays each pair with each seed. `missions` give each enemy's typical group, and the grid that it is met on.
    pub fn measure(
        roster: Roster,
        missions: &Named<Mission>,
        seeds: Range<u64>,
        progress: &Progress,
    ) -> Result<Self, LabError> {
        let seeds = listed(seeds)?;
        let mut problems = Problems::default();
        roster.validate(&mut problems);
        problems.into_result()?;

        let armed = roster.carts.sorted().into_iter().filter(|(_, cart)| cart.weapon.is_some());
        let unhurt =
            |cart: &Cart| Cart { weapon: cart.weapon, durability: Durability::new(MAX_POINTS), ..Cart::default() };
        let carts: Named<Cart> = armed.map(|(name, cart)| (name, unhurt(cart))).collect();
        // Harmless projectiles still get in the way, but the pilot spends no time on them.
        let disarmed = |enemy: &Enemy| Enemy { gun: enemy.gun.map(|gun| Gun { damage: 0.0, ..gun }), ..enemy.clone() };
        let enemies: Named<Enemy> =
            roster.enemies.sorted().into_iter().map(|(name, enemy)| (name, disarmed(enemy))).collect();
        let roster = Roster { enemies: &enemies, carts: &carts, train: roster.train };
        progress.start((enemies.len() * carts.len()) as u64 * seeds.len() as u64);

        let row = |enemy: &str| {
            let (arena, group) = trial(roster, enemy, missions)?;
            let seconds = carts.names().map(|weapon| {
                let trials = each(&seeds, progress, |&seed| time_kills(&arena, weapon, group, seed))?;
                let (seconds, kills) = trials.iter().fold((0.0, 0.0), |sum, trial| (sum.0 + trial.0, sum.1 + trial.1));
                Ok((kills > 0.0).then(|| seconds / kills * f64::from(group)))
            });
            Ok(MatrixRow { enemy: enemy.into(), group, seconds: seconds.collect::<Result<_, LabError>>()? })
        };
        let enemies = enemies.names().map(row).collect::<Result<_, LabError>>()?;
        Ok(Self { weapons: carts.names().map(String::from).collect(), enemies })
    }
}

/// Group after group of `enemy`, on the grid of the first mission that uses it; and the size of a group.
fn trial(roster: Roster, enemy: &str, missions: &Named<Mission>) -> Result<(Arena, u32), Problems> {
    let (mut counts, mut first) = (Vec::new(), None);
    for (name, mission) in missions.sorted().into_iter().filter(|(_, mission)| mission.has_train()) {
        for spawn in mission.waves.iter().flat_map(|wave| &wave.spawns) {
            if spawn.enemy == enemy && spawn.count > 0 {
                counts.push(spawn.count);
                first.get_or_insert((name, mission.grid));
            }
        }
    }
    counts.sort_unstable();
    let (name, grid) = first.unwrap_or_default();
    let group = counts.get(counts.len() / 2).map_or(USUAL_GROUP, |&median| median.min(grid.columns.clamp(1, 1000)));
    let wave = Wave { after: After::PreviousCleared, ..Wave::new(0.0, WaveSide::Random).with(enemy, group) };
    let mission = Mission { grid, time_limit: Some(LONGEST_TRIAL), ..Mission::new(vec![wave; MOST_GROUPS]) };
    Ok((Arena::new(roster, name, &mission)?, group))
}

/// The seconds played and the kills made, until there are `group` kills.
fn time_kills(arena: &Arena, weapon: &str, group: u32, seed: u64) -> Result<(f64, f64), LabError> {
    let (mut game, mut pilot) = (arena.start(&[weapon], seed)?.without_events(), Pilot::new(Skill::Expert, seed));
    while game.kills() < group && game.outcome().is_none() {
        game.step(pilot.input(game.view()));
    }
    Ok((game.time(), game.kills().min(group).into()))
}
