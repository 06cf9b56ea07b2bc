//! A mission that is ready to play.

use std::sync::Arc;

use super::{Cart, Enemy, Grid, LoadoutError, Mission, Outcome, Pilot, Roster, Simulation, Skill, Train};
use crate::Named;
use crate::geometry::Rect;
use crate::problem::{Path, Problems};
use crate::waves::{Spawner, WaveTable};

/// A checked mission with its enemies and carts. Cloning it is cheap, and threads can share it.
///
/// ```
/// use locolib::mission::Skill;
///
/// let arena = locolib::Project::sample().arena("first_run")?;
/// let outcome = arena.play(&["machine_gun", "cargo"], Skill::Expert, 7)?;
/// assert!(outcome.won());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Arena(pub(super) Arc<Compiled>);

#[derive(Debug)]
pub(super) struct Compiled {
    name: String,
    pub mission: Mission,
    /// As written, and only those that the waves name.
    enemies: Named<Enemy>,
    carts: Named<Cart>,
    pub train: Train,
    /// By the spawner's kind, with the mission's strength applied.
    pub kinds: Vec<Enemy>,
    pub spawner: Spawner,
    pub grid: Grid,
    pub bounds: Rect,
}

impl Arena {
    /// Checks `mission` and what it needs of `roster`. Problems are placed under `missions.<name>`.
    pub fn new(roster: Roster, name: &str, mission: &Mission) -> Result<Self, Problems> {
        let mut problems = Problems::default();
        mission.validate(name, roster, &mut problems);
        roster.validate_train(&mut problems);
        check_playable(name, mission, &mut problems);
        // The simulation applies the mission's strength to each kind of enemy, once.
        let table = WaveTable { strength: 1.0, ..mission.table(roster) };
        let enemies = roster.enemies_of(&table);
        for (name, enemy) in &enemies {
            enemy.validate(name, &mut problems);
        }
        problems.into_result()?;

        let grid = Grid::new(mission.grid)?;
        Ok(Self(Arc::new(Compiled {
            name: name.into(),
            mission: mission.clone(),
            carts: roster.carts.clone(),
            train: *roster.train,
            kinds: enemies.values().map(|enemy| enemy.strengthened(mission.strength)).collect(),
            spawner: Spawner::of(table, 0)?,
            bounds: bounds(&grid, roster.train, &enemies),
            enemies,
            grid,
        })))
    }

    /// The mission's name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The mission as it was written.
    pub fn mission(&self) -> &Mission {
        &self.0.mission
    }

    /// The enemies of its waves, in alphabetical order, and every cart.
    pub fn roster(&self) -> Roster<'_> {
        Roster { enemies: &self.0.enemies, carts: &self.0.carts, train: &self.0.train }
    }

    /// Its grid, with every cell free.
    pub fn grid(&self) -> &Grid {
        &self.0.grid
    }

    /// A rectangle that holds the train, the grids and every enemy on them.
    pub fn bounds(&self) -> Rect {
        self.0.bounds
    }

    /// The mission's own loadout, or else one cart of each kind while slots last, weapons first.
    pub fn default_loadout(&self) -> Vec<String> {
        self.roster().default_loadout(self.mission())
    }

    /// The mission at time 0, with these carts from front to back.
    pub fn start(&self, loadout: &[impl AsRef<str>], seed: u64) -> Result<Simulation, LoadoutError> {
        let carts = self.roster().check_loadout(loadout)?;
        Ok(Simulation::new(self, loadout.iter().map(AsRef::as_ref).zip(carts), seed))
    }

    /// Has a pilot play it to the end.
    pub fn play(&self, loadout: &[impl AsRef<str>], skill: Skill, seed: u64) -> Result<Outcome, LoadoutError> {
        Ok(Pilot::new(skill, seed).finish(&mut self.start(loadout, seed)?.without_events()))
    }
}

/// Reports what a spawner can play, and a train cannot.
fn check_playable(name: &str, mission: &Mission, problems: &mut Problems) {
    let at = Path::section("missions").key(name);
    if !mission.has_train() {
        let remedy = "play it with a spawner, as `locogen spawns` does, or measure it with `locogen balance`";
        problems.error(at.field("lanes"), "the mission has lanes, and so no train to play it", remedy);
    } else if let Some(row) = mission.waves.iter().position(|wave| !wave.event.is_empty()) {
        let remedy = "remove `event`, or play the mission with a spawner in your own game";
        problems.error(at.field("waves").index(row).field("event"), "the train reports no events", remedy);
    }
}

fn bounds(grid: &Grid, train: &Train, enemies: &Named<Enemy>) -> Rect {
    let margin = enemies.values().map(Enemy::outer_radius).fold(0.0, f64::max);
    let standoff = enemies.values().filter_map(Enemy::standoff).fold(0.0, f64::max);
    let [x, y] = grid.bounds().max;
    let x = x.max(f64::from(train.slots) * train.cart_length / 2.0) + margin;
    let y = y.max(train.cart_width / 2.0 + standoff) + margin;
    Rect { min: [-x, -y], max: [x, y] }
}
