//! The waves of a mission.

use godot::prelude::*;
use locolib::waves::{OpenLanes, Spawned, Spawner};
use serde_json::json;

use crate::to_variant;

/// Plays waves for a game with its own combat.
#[derive(GodotClass)]
#[class(no_init)]
pub struct LocoWaves {
    pub spawner: Spawner,
}

#[godot_api]
impl LocoWaves {
    /// Lets `seconds` pass, and gives a dictionary for each enemy that is due.
    #[func]
    fn advance(&mut self, seconds: f64) -> VarArray {
        self.spawner.advance(seconds);
        let due = std::iter::from_fn(|| self.spawner.spawn(&mut OpenLanes));
        due.map(|Spawned { id, enemy, point, wave, strength, boss, .. }| {
            to_variant(
                &json!({"id": id, "enemy": enemy, "lane": point, "wave": wave, "strength": strength, "boss": boss}),
            )
        })
        .collect()
    }

    /// Reports a death, by any cause. Gives whether that cleared its wave.
    #[func]
    fn killed(&mut self, id: u32) -> bool {
        self.spawner.killed(id).is_some()
    }

    /// Reports something that has happened in the game. Gives whether a wave was waiting for it.
    #[func]
    fn report(&mut self, event: GString) -> bool {
        self.spawner.report(&event.to_string())
    }

    /// Whether every wave has come, and every enemy has died.
    #[func]
    fn is_cleared(&self) -> bool {
        self.spawner.is_cleared()
    }
}
