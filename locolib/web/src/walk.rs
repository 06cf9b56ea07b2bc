//! A player in a level.

use std::sync::Arc;

use locolib::level::{self, Barrier, Fight, PlacedMarker};
use locolib::models::{Assembly, Measures, Models, Walker};
use locolib::playthrough::Savable;
use locolib::waves::Spawned;
use serde::Serialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::level::Level;
use crate::spawner::Spawn;
use crate::values::{Result, list, plain};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** An enemy of a room's encounter. */
export interface RoomSpawn extends Spawn {
  room: number;
  marker: PlacedMarker;
}
"#;

/// A player in a level: the room, the keys, the fights, and which doors open.
#[wasm_bindgen]
pub struct Walk {
    player: Player,
    measures: Measures,
    /// The blockout, once the player has walked in it.
    assembly: Option<Arc<Assembly>>,
}

/// A game with its own physics never needs the body, which costs a blockout of the level.
enum Player {
    InRoom(level::Walk),
    OnFoot(Walker),
}

impl Walk {
    pub(crate) fn new(walk: level::Walk, measures: Measures) -> Self {
        Self { player: Player::InRoom(walk), measures, assembly: None }
    }

    fn walk(&self) -> &level::Walk {
        match &self.player {
            Player::InRoom(walk) => walk,
            Player::OnFoot(walker) => walker.walk(),
        }
    }

    fn walk_mut(&mut self) -> &mut level::Walk {
        match &mut self.player {
            Player::InRoom(walk) => walk,
            Player::OnFoot(walker) => walker.walk_mut(),
        }
    }

    fn walker(&mut self) -> &mut Walker {
        if let Player::InRoom(walk) = &self.player {
            let blockout = || Assembly::new(walk.level(), &Models::default(), self.measures).into();
            let assembly = self.assembly.get_or_insert_with(blockout).clone();
            self.player = Player::OnFoot(Walker::new(walk.clone(), assembly, self.measures));
        }
        let Player::OnFoot(walker) = &mut self.player else { unreachable!("it has just been given a body") };
        walker
    }

    /// The body stands up again in the new room when it is next needed.
    fn leave_body(&mut self) {
        if let Player::OnFoot(walker) = &self.player {
            self.player = Player::InRoom(walker.walk().clone());
        }
    }
}

#[derive(Serialize)]
struct InRoom<'a> {
    room: usize,
    marker: &'a PlacedMarker,
}

fn room_spawn(room: usize, spawned: &Spawned<PlacedMarker>) -> Spawn<'_, InRoom<'_>> {
    Spawn::new(spawned, InRoom { room, marker: &spawned.point })
}

fn reason<T>(outcome: std::result::Result<T, Barrier>) -> Option<String> {
    outcome.err().map(|barrier| barrier.to_string())
}

#[wasm_bindgen]
impl Walk {
    /// A copy of its level, to build after loading.
    pub fn level(&self) -> Level {
        Level::new(self.walk().level().clone(), self.measures)
    }

    /// The id of the room that the player is in.
    #[wasm_bindgen(getter)]
    pub fn room(&self) -> usize {
        self.walk().room()
    }

    /// The rooms that the player has been in.
    #[wasm_bindgen(getter, unchecked_return_type = "number[]")]
    pub fn visited(&self) -> JsValue {
        list(self.walk().visited())
    }

    /// The keys that the player holds.
    #[wasm_bindgen(getter)]
    pub fn keys(&self) -> Vec<String> {
        self.walk().keys().map(String::from).collect()
    }

    /// Why the player cannot go through a door now, or nothing if they can.
    pub fn barrier(&self, door: usize) -> Option<String> {
        reason(self.walk().beyond(door))
    }

    /// Moves the player through a door, and gives the room beyond. It throws at a barrier.
    #[wasm_bindgen(js_name = goThrough)]
    pub fn go_through(&mut self, door: usize) -> Result<usize> {
        let room = self.walk_mut().go_through(door)?;
        self.leave_body();
        Ok(room)
    }

    /// Puts the player in any room. Gives whether the level has it.
    pub fn teleport(&mut self, room: usize) -> bool {
        let exists = self.walk_mut().teleport(room);
        if exists {
            self.leave_body();
        }
        exists
    }

    /// Picks up a key. Gives whether it lay in the player's room.
    #[wasm_bindgen(js_name = takeKey)]
    pub fn take_key(&mut self, name: &str) -> bool {
        self.walk_mut().take_key(name)
    }

    /// Where the player's feet are in the blockout, in metres and with y up.
    #[wasm_bindgen(unchecked_return_type = "Vector3")]
    pub fn feet(&mut self) -> JsValue {
        let feet = self.walker().position() * self.measures.metres_per_unit;
        plain(&json!({"x": feet.x, "y": feet.z, "z": -feet.y}))
    }

    /// Walks that many metres in the blockout: along walls, up ramps, through doors and over keys, which it takes.
    /// Gives why a door that it came to stayed shut, if one did.
    pub fn step(&mut self, x: f64, z: f64) -> Option<String> {
        let way = [x, -z].map(|metres| metres / self.measures.metres_per_unit);
        reason(self.walker().step(way.into()))
    }

    /// Climbs through a hatch within reach, if there is one. Gives why it stayed shut, if it did.
    pub fn climb(&mut self, upward: bool) -> Option<String> {
        reason(self.walker().climb(upward))
    }

    /// Lets `seconds` pass in the player's room, and gives the enemies that are due.
    #[wasm_bindgen(unchecked_return_type = "RoomSpawn[]")]
    pub fn advance(&mut self, seconds: f64) -> JsValue {
        let (room, mut due) = (self.room(), Vec::new());
        if let Some(fight) = self.walk_mut().fight_mut() {
            fight.advance(seconds);
            due.extend(std::iter::from_fn(|| fight.spawn()));
        }
        list(due.iter().map(|spawned| room_spawn(room, spawned)))
    }

    /// The enemies that are alive in any room. After loading, create these again.
    #[wasm_bindgen(unchecked_return_type = "RoomSpawn[]")]
    pub fn living(&self) -> JsValue {
        let fights = self.walk().fights();
        list(fights.flat_map(|fight| fight.living().map(|it| room_spawn(fight.encounter().room, it))))
    }

    /// Reports a death, by any cause. Gives whether that enemy was alive.
    pub fn killed(&mut self, room: usize, id: u32) -> bool {
        self.walk_mut().fight_in_mut(room).is_some_and(|fight| fight.killed(id))
    }

    /// Reports something that the player has done. Gives whether the room's encounter waited for it.
    pub fn report(&mut self, name: &str) -> bool {
        self.walk_mut().fight_mut().is_some_and(|fight| fight.report(name))
    }

    /// Says how many play the room's encounter. Call it on entering: it gives `false` once that has begun.
    #[wasm_bindgen(js_name = setPlayers)]
    pub fn set_players(&mut self, players: u32) -> bool {
        self.walk_mut().fight_mut().is_some_and(|fight| fight.set_players(players))
    }

    /// How much of the room's objective is met, from 0 to 1.
    #[wasm_bindgen(getter)]
    pub fn progress(&self) -> f64 {
        self.walk().fight().map_or(1.0, Fight::progress)
    }

    /// Whether the player is in the goal, and has met its objective.
    #[wasm_bindgen(getter, js_name = isFinished)]
    pub fn is_finished(&self) -> bool {
        self.walk().is_finished()
    }

    /// Its level, the player's room, the keys and the fights, as text for `Project.loadWalk`.
    pub fn save(&self) -> Result<String> {
        Ok(self.walk().to_save()?)
    }
}
