//! Projects.

use locolib::file::Syntax;
use locolib::mission::{Pilot, Skill};
use locolib::models::Measures;
use locolib::playthrough::Savable;
use locolib::project::Subject;
use wasm_bindgen::prelude::*;

use crate::generator::Generator;
use crate::level::Level;
use crate::spawner::Spawner;
use crate::values::{Result, Seed, one_of, plain};
use crate::walk::Walk;

/// Rooms, recipes and waves. What is made from it lives on when it is freed.
#[wasm_bindgen]
pub struct Project(pub(crate) locolib::Project);

#[wasm_bindgen]
impl Project {
    /// Reads the text of a project file, which is RON unless `syntax` says otherwise.
    #[wasm_bindgen(constructor)]
    pub fn new(
        text: &str,
        #[wasm_bindgen(unchecked_optional_param_type = "'ron' | 'json'")] syntax: Option<String>,
    ) -> Result<Self> {
        let syntax = one_of(&[("ron", Syntax::Ron), ("json", Syntax::Json)], syntax.as_deref().unwrap_or("ron"))?;
        Ok(Self(locolib::Project::parse(text, syntax)?))
    }

    /// Every error and warning in it.
    pub fn check(&self) -> Vec<String> {
        self.0.validate().iter().map(|problem| format!("{}: {problem}", problem.severity)).collect()
    }

    /// The names of its recipes.
    #[wasm_bindgen(getter)]
    pub fn levels(&self) -> Vec<String> {
        self.0.levels.keys().map(ToString::to_string).collect()
    }

    /// Checks and compiles a recipe. Keep it for every seed.
    pub fn generator(&self, level: &str) -> Result<Generator> {
        Generator::new(&self.0, level)
    }

    /// A frozen level.
    #[wasm_bindgen(js_name = frozenLevel)]
    pub fn frozen_level(&self, name: &str) -> Result<Level> {
        Ok(Level::new(self.0.frozen_level(name)?.clone(), Measures::of(&self.0)))
    }

    /// Reads a level's JSON, as from `toJson` or `locogen generate`.
    #[wasm_bindgen(js_name = parseLevel)]
    pub fn parse_level(&self, json: &str) -> Result<Level> {
        let level: locolib::level::Level = Syntax::Json.read(json)?;
        level.check()?;
        Ok(Level::new(level, Measures::of(&self.0)))
    }

    /// Goes on from the save of a walk, which holds its level.
    #[wasm_bindgen(js_name = loadWalk)]
    pub fn load_walk(&self, save: &str) -> Result<Walk> {
        Ok(Walk::new(Savable::from_save(save)?, Measures::of(&self.0)))
    }

    /// The waves of a mission, at time 0.
    pub fn spawner(&self, mission: &str, seed: &Seed, players: Option<u32>) -> Result<Spawner> {
        let spawner = self.0.scenario(Subject::Mission(mission))?.spawner(seed.number()?)?;
        Ok(Spawner(spawner.with_players(players.unwrap_or(1))))
    }

    /// Has a pilot play a train's mission with its default carts, as `locogen play --events` does.
    #[wasm_bindgen(unchecked_return_type = "MissionEvent[]")]
    pub fn play(
        &self,
        mission: &str,
        seed: &Seed,
        #[wasm_bindgen(unchecked_param_type = "'novice' | 'average' | 'expert'")] skill: &str,
    ) -> Result<JsValue> {
        let skill =
            one_of(&[("novice", Skill::Novice), ("average", Skill::Average), ("expert", Skill::Expert)], skill)?;
        let (arena, seed) = (self.0.arena(mission)?, seed.number()?);
        let (mut game, mut pilot) = (arena.start(&arena.default_loadout(), seed)?, Pilot::new(skill, seed));
        let mut events = Vec::new();
        while game.outcome().is_none() {
            game.step(pilot.input(game.view()));
            events.extend_from_slice(game.events());
        }
        Ok(plain(&events))
    }
}
