//! Values on their way to and from JavaScript.

use locolib::file::Syntax;
use locolib::geometry::{Location, Point};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

/// An error becomes a JavaScript `Error` with the same message.
pub type Result<T> = std::result::Result<T, JsError>;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
import type { Event as MissionEvent } from "./event.js";
import type { Level as LevelData, PlacedMarker, Point } from "./level.js";
import type { Scene, Vector3 } from "./scene.js";
export type { LevelData, MissionEvent, Point, Scene, Vector3 };
export type { Placement } from "./scene.js";

/** A whole number from 0 to 2⁶⁴ − 1. Above 2⁵³ it must be a bigint or a string. */
export type Seed = number | bigint | string;

/** A place in the level's own space, where x is right and y is up in the plan. */
export interface Location {
  position: Point;
  elevation?: number;
}

/** An engine's axes and units. three.js has those of `gltf`, and a canvas those of `godot-2d`. */
export type Preset = "gltf" | "godot-2d" | "godot-3d" | "unity-2d" | "unity-3d" | "unreal";
"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = JSON)]
    fn parse(text: &str) -> JsValue;

    #[wasm_bindgen(js_namespace = JSON, catch)]
    fn stringify(value: &JsValue) -> std::result::Result<Option<String>, JsValue>;

    #[wasm_bindgen(js_namespace = Array, js_name = of)]
    fn empty_array() -> JsValue;

    #[wasm_bindgen(typescript_type = "Seed")]
    pub type Seed;

    #[wasm_bindgen(typescript_type = "Location")]
    pub type JsLocation;
}

impl Seed {
    pub fn number(&self) -> Result<u64> {
        const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
        let seed = match (self.as_f64(), self.as_string()) {
            (Some(number), _) => ((0.0..EXACT).contains(&number) && number.fract() == 0.0).then_some(number as u64),
            (_, Some(text)) => text.parse().ok(),
            _ => JsValue::from(self).try_into().ok(),
        };
        seed.ok_or_else(|| {
            JsError::new("a seed is a whole number from 0 to 2^64 - 1, as a bigint or a string from 2^53")
        })
    }
}

impl JsLocation {
    pub fn location(&self) -> Result<Location> {
        #[derive(Deserialize)]
        struct Fields {
            position: Point,
            #[serde(default)]
            elevation: f64,
        }
        read(self).map(|Fields { position, elevation }| Location { position, elevation })
    }
}

/// Reads a plain object. The error names the field that is wrong.
pub fn read<T: DeserializeOwned>(value: &JsValue) -> Result<T> {
    let text =
        stringify(value).ok().flatten().ok_or_else(|| JsError::new("an argument is missing, or is not plain data"))?;
    Ok(Syntax::Json.read(&text)?)
}

/// Plain objects and arrays, with the fields that our files have.
pub fn plain(value: &impl Serialize) -> JsValue {
    parse(&serde_json::to_string(value).expect("its map keys are strings"))
}

/// An array of plain objects. What a game asks for in each frame is mostly empty, and is then spared the text.
pub fn list(items: impl Iterator<Item = impl Serialize>) -> JsValue {
    let items = Vec::from_iter(items);
    if items.is_empty() { empty_array() } else { plain(&items) }
}

/// The option whose name is `given`.
pub fn one_of<T: Copy>(options: &[(&str, T)], given: &str) -> Result<T> {
    let names = || options.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
    let found = options.iter().find(|(name, _)| *name == given);
    found.map(|(_, option)| *option).ok_or_else(|| JsError::new(&format!("`{given}` is none of {}", names())))
}
