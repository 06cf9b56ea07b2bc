//! Endless levels.

use std::sync::Arc;

use locolib::level;
use locolib::models::{Measures, PlainMesh};
use locolib::playthrough::Savable;
use locolib::scene::Scene;
use wasm_bindgen::prelude::*;

use crate::level::{Level, RoomMesh, axes};
use crate::values::{Result, plain};

/// An endless level, one section at a time.
#[wasm_bindgen]
pub struct Stream {
    pub(crate) stream: level::Stream,
    pub(crate) measures: Measures,
}

#[wasm_bindgen]
impl Stream {
    /// Works ahead for about `tries` tries. Gives `true` once `next` would answer at once.
    pub fn step(&mut self, tries: u32) -> bool {
        self.stream.step(tries.into())
    }

    /// Does the work that is left, and gives the next section.
    #[wasm_bindgen(js_name = next)]
    pub fn next_section(&mut self) -> Result<Section> {
        let section = self.stream.next_section()?;
        Ok(Section { section, before: self.stream.sections().nth_back(1).cloned(), measures: self.measures })
    }

    /// The sections that stand, the oldest first.
    pub fn sections(&self) -> Vec<Section> {
        let before = [None].into_iter().chain(self.stream.sections().cloned().map(Some));
        let pairs = self.stream.sections().cloned().zip(before);
        pairs.map(|(section, before)| Section { section, before, measures: self.measures }).collect()
    }

    /// The text for `Generator.resume`.
    pub fn save(&self) -> Result<String> {
        Ok(self.stream.save().to_save()?)
    }
}

/// A part of an endless level, in a space of its own. Its scene and its blockout leave its goal room to the next
/// section, which starts there, so each can be removed whole.
#[wasm_bindgen]
pub struct Section {
    section: Arc<level::Section>,
    before: Option<Arc<level::Section>>,
    measures: Measures,
}

#[wasm_bindgen]
impl Section {
    /// Its place in the stream, from 0.
    #[wasm_bindgen(getter)]
    pub fn number(&self) -> u32 {
        self.section.number()
    }

    /// Where its scene lies in the world.
    #[wasm_bindgen(unchecked_return_type = "Vector3")]
    pub fn origin(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "Preset")] preset: Option<String>,
        #[wasm_bindgen(js_name = pixelsPerUnit, unchecked_optional_param_type = "number")] pixels_per_unit: Option<f64>,
    ) -> Result<JsValue> {
        let (preset, scale) = axes(preset, pixels_per_unit, self.measures)?;
        Ok(plain(&preset.position_at(self.section.origin, self.section.elevation, scale)))
    }

    /// One list of things to place, as for a level.
    #[wasm_bindgen(unchecked_return_type = "Scene")]
    pub fn scene(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "Preset")] preset: Option<String>,
        #[wasm_bindgen(js_name = pixelsPerUnit, unchecked_optional_param_type = "number")] pixels_per_unit: Option<f64>,
    ) -> Result<JsValue> {
        let (preset, scale) = axes(preset, pixels_per_unit, self.measures)?;
        Ok(plain(&Scene::of_section(&self.section, preset, scale)))
    }

    /// Floors, walls and ramps for each room, in metres and with y up.
    pub fn blockout(&self) -> Vec<RoomMesh> {
        let rooms = PlainMesh::section_blockout(&self.section, self.before.as_deref(), self.measures);
        rooms.into_iter().map(RoomMesh).collect()
    }

    /// A copy of its level, to walk and to ask, with the start room at the origin.
    pub fn level(&self) -> Level {
        Level::new(self.section.level.clone(), self.measures)
    }

    /// The same in the space that all sections share, as `locogen stream` prints it.
    #[wasm_bindgen(js_name = inWorld)]
    pub fn in_world(&self) -> Level {
        Level::new(self.section.in_world(), self.measures)
    }
}
