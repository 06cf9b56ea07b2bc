//! Seeds to levels.

use locolib::level::{self, Difficulty, StreamOptions};
use locolib::models::Measures;
use locolib::playthrough::Savable;
use wasm_bindgen::prelude::*;

use crate::level::Level;
use crate::stream::Stream;
use crate::values::{Result, Seed};

/// A compiled recipe. A level's `number` counts from 1, and changes only the strength of its enemies.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Generator {
    generator: level::Generator,
    difficulty: Difficulty,
    measures: Measures,
}

impl Generator {
    pub(crate) fn new(project: &locolib::Project, level: &str) -> Result<Self> {
        let (difficulty, measures) = (project.difficulty.clone(), Measures::of(project));
        Ok(Self { generator: project.generator(level)?, difficulty, measures })
    }

    fn numbered(&self, mut level: level::Level, number: Option<u32>) -> Level {
        self.difficulty.apply(&mut level, number.unwrap_or(1));
        Level::new(level, self.measures)
    }
}

#[wasm_bindgen]
impl Generator {
    /// The level of a seed: the same as on every other platform.
    pub fn generate(&self, seed: &Seed, number: Option<u32>) -> Result<Level> {
        Ok(self.numbered(self.generator.generate(seed.number()?)?, number))
    }

    /// Begins that level, to be spread over frames.
    pub fn start(&self, seed: &Seed, number: Option<u32>) -> Result<Generation> {
        Ok(Generation { running: Some(self.generator.start(seed.number()?)), generator: self.clone(), number })
    }

    /// An endless level, each of whose sections keeps clear of the `behind` before it, or of 8.
    pub fn stream(&self, seed: &Seed, behind: Option<usize>) -> Result<Stream> {
        let usual = StreamOptions::default();
        let options = usual.with_behind(behind.unwrap_or(usual.behind));
        Ok(Stream { stream: self.generator.stream(seed.number()?, options)?, measures: self.measures })
    }

    /// Goes on from the save of a stream.
    pub fn resume(&self, save: &str) -> Result<Stream> {
        Ok(Stream { stream: self.generator.resume(Savable::from_save(save)?)?, measures: self.measures })
    }

    /// A new level that keeps the start room and those whose ids are in `keep`, and draws the rest again.
    pub fn redraw(
        &self,
        level: &Level,
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] keep: &[usize],
        seed: &Seed,
        number: Option<u32>,
    ) -> Result<Level> {
        Ok(self.numbered(self.generator.redraw(&level.level, keep, seed.number()?)?, number))
    }

    /// A new level with another template in place of one room.
    pub fn swap(&self, level: &Level, room: usize, seed: &Seed, number: Option<u32>) -> Result<Level> {
        Ok(self.numbered(self.generator.swap(&level.level, room, seed.number()?)?, number))
    }
}

/// A level being generated.
#[wasm_bindgen]
pub struct Generation {
    /// `None` once it has given its result.
    running: Option<level::Generation>,
    generator: Generator,
    number: Option<u32>,
}

#[wasm_bindgen]
impl Generation {
    /// Works for about `tries` tries. Gives nothing until the level is complete.
    pub fn step(&mut self, tries: u32) -> Result<Option<Level>> {
        let running = self.running.as_mut().ok_or_else(|| JsError::new("it has given its result already"))?;
        let Some(outcome) = running.step(tries.into()) else { return Ok(None) };
        self.running = None;
        Ok(Some(self.generator.numbered(outcome?, self.number)))
    }

    /// About how far it has come, from 0 to 1.
    #[wasm_bindgen(getter)]
    pub fn progress(&self) -> f32 {
        self.running.as_ref().map_or(1.0, level::Generation::progress)
    }
}
