//! Waves.

use locolib::playthrough::Savable;
use locolib::waves::{self, OpenLanes, Spawned, SpawnerState};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::values::{Result, list};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** An enemy that has appeared. */
export interface Spawn {
  /** Give it to `killed` when the enemy dies. */
  id: number;
  /** Its name in the project. */
  enemy: string;
  /** The row of its wave. */
  wave: number;
  /** Which arrival of that wave it is of, from 0. */
  arrival: number;
  /** The factor on its health, shield and damage. */
  strength: number;
  boss: boolean;
}
"#;

/// A `Spawn`, with the fields of its place.
#[derive(Serialize)]
pub struct Spawn<'a, Place> {
    id: u32,
    enemy: &'a str,
    wave: usize,
    arrival: u32,
    strength: f64,
    boss: bool,
    #[serde(flatten)]
    place: Place,
}

impl<'a, Place> Spawn<'a, Place> {
    pub fn new<P>(spawned: &'a Spawned<P>, place: Place) -> Self {
        let &Spawned { id, ref enemy, wave, arrival, strength, boss, .. } = spawned;
        Self { id, enemy, wave, arrival, strength, boss, place }
    }
}

#[derive(Serialize)]
struct InLane<'a> {
    lane: &'a str,
}

/// Plays the waves of a mission, for a game with its own combat.
#[wasm_bindgen]
pub struct Spawner(pub(crate) waves::Spawner);

#[wasm_bindgen]
impl Spawner {
    /// Lets `seconds` pass, and gives the enemies that are due.
    #[wasm_bindgen(unchecked_return_type = "(Spawn & { lane: string })[]")]
    pub fn advance(&mut self, seconds: f64) -> JsValue {
        self.0.advance(seconds);
        let due = Vec::from_iter(std::iter::from_fn(|| self.0.spawn(&mut OpenLanes)));
        list(due.iter().map(|spawned| Spawn::new(spawned, InLane { lane: &spawned.point })))
    }

    /// Reports a death, by any cause. Gives the row of the wave if that cleared it.
    pub fn killed(&mut self, id: u32) -> Option<usize> {
        self.0.killed(id)
    }

    /// Reports something that has happened in the game. Gives whether a wave was waiting for it.
    pub fn report(&mut self, event: &str) -> bool {
        self.0.report(event)
    }

    /// Reports how hard pressed the players are.
    #[wasm_bindgen(js_name = setStress)]
    pub fn set_stress(&mut self, stress: f64) {
        self.0.set_stress(stress);
    }

    /// Whether every wave has come, and every enemy has died.
    #[wasm_bindgen(getter, js_name = isCleared)]
    pub fn is_cleared(&self) -> bool {
        self.0.is_cleared()
    }

    /// Its state, as text with a checksum. The game saves its living enemies itself.
    pub fn save(&self) -> Result<String> {
        Ok(self.0.state().to_save()?)
    }

    /// Goes on from a save of the same waves.
    pub fn load(&mut self, save: &str) -> Result<()> {
        self.0 = self.0.restored(&SpawnerState::from_save(save)?)?;
        Ok(())
    }
}
