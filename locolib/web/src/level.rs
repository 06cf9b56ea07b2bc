//! A level, and what can be asked of it.

use std::cell::OnceCell;
use std::sync::Arc;

use locolib::geometry::{Preset, Scale, Vector3};
use locolib::level;
use locolib::models::{Measures, PlainMesh};
use locolib::query::LevelIndex;
use locolib::scene::Scene;
use wasm_bindgen::prelude::*;

use crate::values::{JsLocation, Result, plain, read};
use crate::walk::Walk;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** Rooms with both ends, and the door from each to the next. */
export interface Route {
  rooms: number[];
  doors: number[];
}

/** An upright rectangle of wall, with its room on the left. In a room with no height, `top` is null. */
export interface WallSegment {
  from: Point;
  to: Point;
  bottom: number;
  top: number | null;
}

/** Visited rooms and their doors. A door is explored once the player has been on both sides. */
export interface Minimap {
  bounds: { min: Point; max: Point };
  rooms: { room: number; outline: Point[] }[];
  doors: { door: number; from: Point; to: Point; explored: boolean }[];
}
"#;

/// A complete level. Rooms go by their ids, and doors by their indices in `data().doors`.
#[wasm_bindgen]
pub struct Level {
    pub(crate) level: Arc<level::Level>,
    pub(crate) measures: Measures,
    /// Made for the first question.
    index: OnceCell<Arc<LevelIndex>>,
}

impl Level {
    /// `level` must be whole.
    pub(crate) fn new(level: level::Level, measures: Measures) -> Self {
        Self { level: level.into(), measures, index: OnceCell::new() }
    }

    pub(crate) fn index(&self) -> &Arc<LevelIndex> {
        self.index.get_or_init(|| LevelIndex::new(self.level.clone()).expect("the level is whole").into())
    }
}

/// The axes and units that optional arguments name.
pub fn axes(preset: Option<String>, pixels_per_unit: Option<f64>, measures: Measures) -> Result<(Preset, Scale)> {
    let scale = Scale::new(measures.metres_per_unit, pixels_per_unit.unwrap_or(1.0))?;
    Ok((preset.as_deref().unwrap_or("gltf").parse()?, scale))
}

#[wasm_bindgen]
impl Level {
    /// A hash of all that a game builds from it. Networked peers compare it.
    #[wasm_bindgen(getter)]
    pub fn fingerprint(&self) -> String {
        self.level.fingerprint.to_string()
    }

    /// A copy of its rooms, doors and the rest, in its own space.
    #[wasm_bindgen(unchecked_return_type = "LevelData")]
    pub fn data(&self) -> JsValue {
        plain(&self.level)
    }

    /// The same as text, as `locogen generate` prints it.
    #[wasm_bindgen(js_name = toJson)]
    pub fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string(&self.level)?)
    }

    /// One list of things to place, in the axes of a preset, which is `gltf` unless another is given.
    #[wasm_bindgen(unchecked_return_type = "Scene")]
    pub fn scene(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "Preset")] preset: Option<String>,
        #[wasm_bindgen(js_name = pixelsPerUnit, unchecked_optional_param_type = "number")] pixels_per_unit: Option<f64>,
    ) -> Result<JsValue> {
        let (preset, scale) = axes(preset, pixels_per_unit, self.measures)?;
        Ok(plain(&Scene::new(&self.level, preset, scale)))
    }

    /// The place in the level of a point of that scene.
    #[wasm_bindgen(unchecked_return_type = "Required<Location>")]
    pub fn locate(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Vector3")] point: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Preset")] preset: Option<String>,
        #[wasm_bindgen(js_name = pixelsPerUnit, unchecked_optional_param_type = "number")] pixels_per_unit: Option<f64>,
    ) -> Result<JsValue> {
        let (preset, scale) = axes(preset, pixels_per_unit, self.measures)?;
        Ok(plain(&preset.location(read::<Vector3>(point)?, scale)))
    }

    /// The point of that scene for a place in the level.
    #[wasm_bindgen(js_name = inScene, unchecked_return_type = "Vector3")]
    pub fn in_scene(
        &self,
        location: &JsLocation,
        #[wasm_bindgen(unchecked_optional_param_type = "Preset")] preset: Option<String>,
        #[wasm_bindgen(js_name = pixelsPerUnit, unchecked_optional_param_type = "number")] pixels_per_unit: Option<f64>,
    ) -> Result<JsValue> {
        let ((preset, scale), location) = (axes(preset, pixels_per_unit, self.measures)?, location.location()?);
        Ok(plain(&preset.position_at(location.position, location.elevation, scale)))
    }

    /// Floors, walls and ramps for each room, in metres and with y up.
    pub fn blockout(&self) -> Vec<RoomMesh> {
        PlainMesh::blockout(&self.level, self.measures).into_iter().map(RoomMesh).collect()
    }

    /// A player in the start room.
    pub fn walk(&self) -> Result<Walk> {
        Ok(Walk::new(level::Walk::new(self.level.clone())?, self.measures))
    }

    /// The room that holds a place.
    #[wasm_bindgen(js_name = roomAt)]
    pub fn room_at(&self, location: &JsLocation) -> Result<Option<usize>> {
        Ok(self.index().room_at(location.location()?))
    }

    /// The rooms that share a door with a room.
    #[wasm_bindgen(unchecked_return_type = "number[]")]
    pub fn neighbours(&self, room: usize) -> JsValue {
        plain(&self.index().neighbours(room))
    }

    /// The rooms that are at most `doors` doors from a room, the nearest first, each with how many.
    #[wasm_bindgen(unchecked_return_type = "[room: number, doors: number][]")]
    pub fn within(&self, room: usize, doors: usize) -> JsValue {
        plain(&self.index().within(room, doors))
    }

    /// A way through the fewest doors for someone who holds `keys`.
    #[wasm_bindgen(unchecked_return_type = "Route | null")]
    pub fn route(&self, from: usize, to: usize, keys: Option<Vec<String>>) -> JsValue {
        plain(&self.index().route(from, to, &Vec::from_iter(keys.iter().flatten().map(String::as_str))))
    }

    /// The rooms that can be seen from a place, through every door but those that are `shut`.
    #[wasm_bindgen(js_name = visibleFrom, unchecked_return_type = "number[]")]
    pub fn visible_from(
        &self,
        eye: &JsLocation,
        #[wasm_bindgen(unchecked_optional_param_type = "ArrayLike<number>")] shut: Option<Vec<usize>>,
    ) -> Result<JsValue> {
        let mut shut = shut.unwrap_or_default();
        shut.sort_unstable();
        Ok(plain(&self.index().visible_from(eye.location()?, |door| shut.binary_search(&door).is_err())))
    }

    /// A room's walls with the doorways cut out, for collision.
    #[wasm_bindgen(unchecked_return_type = "WallSegment[]")]
    pub fn walls(&self, room: usize) -> JsValue {
        plain(&self.index().walls(room))
    }

    /// A map of some rooms, such as a walk's `visited`. With a `floor`, from 0 for the lowest, it has only that one.
    #[wasm_bindgen(unchecked_return_type = "Minimap")]
    pub fn minimap(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] visited: Vec<usize>,
        floor: Option<usize>,
    ) -> JsValue {
        plain(&self.index().minimap(visited, floor))
    }
}

/// The blockout of a room. Each getter makes a copy.
#[wasm_bindgen]
pub struct RoomMesh(pub(crate) PlainMesh);

#[wasm_bindgen]
impl RoomMesh {
    /// x, y and z of each vertex.
    #[wasm_bindgen(getter)]
    pub fn positions(&self) -> Vec<f32> {
        self.0.positions.concat()
    }

    /// Which way each faces.
    #[wasm_bindgen(getter)]
    pub fn normals(&self) -> Vec<f32> {
        self.0.normals.concat()
    }

    /// Linear red, green, blue and alpha of each.
    #[wasm_bindgen(getter)]
    pub fn colours(&self) -> Vec<f32> {
        self.0.colours.concat()
    }

    /// Three to a triangle, counter-clockwise from its front.
    #[wasm_bindgen(getter)]
    pub fn indices(&self) -> Vec<u32> {
        self.0.indices.clone()
    }
}
