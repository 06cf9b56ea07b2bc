//! Paths.

use locolib::query::{self, NavOptions};
use locolib::random::Random;
use wasm_bindgen::prelude::*;

use crate::level::Level;
use crate::tiles::TileKit;
use crate::values::{JsLocation, Result, Seed, plain};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** A point of a path. The way from one to the next is straight. */
export interface Waypoint extends Required<Location> {
  /** The room that the path goes on in. */
  room: number;
  /** The doorway that it lies in, or the hatch that the path has just come through. */
  door: number | null;
  /** Whether it is reached by climbing. */
  climb: boolean;
}
"#;

/// Where the middle of a round walker can be in a level. Markers tagged `obstacle` are in its way.
#[wasm_bindgen]
pub struct NavMesh(query::NavMesh);

impl NavMesh {
    fn of(level: &Level, mut options: NavOptions) -> Result<Self> {
        options.metres_per_unit = level.measures.metres_per_unit;
        Ok(Self(query::NavMesh::new(level.index().clone(), options)?))
    }
}

#[wasm_bindgen]
impl NavMesh {
    /// `radius` is in the level's units.
    #[wasm_bindgen(constructor)]
    pub fn new(level: &Level, radius: f64) -> Result<Self> {
        Self::of(level, NavOptions::new(radius))
    }

    /// The same, around the walls of its tiles too.
    #[wasm_bindgen(js_name = withTiles)]
    pub fn with_tiles(level: &Level, radius: f64, kit: &TileKit) -> Result<Self> {
        Self::of(level, NavOptions::new(radius).with_obstacles(kit.0.obstacles(&level.level)?))
    }

    /// A path for someone who holds `keys`.
    #[wasm_bindgen(unchecked_return_type = "Waypoint[] | null")]
    pub fn path(&self, from: &JsLocation, to: &JsLocation, keys: Option<Vec<String>>) -> Result<JsValue> {
        let keys = Vec::from_iter(keys.iter().flatten().map(String::as_str));
        Ok(plain(&self.0.path(from.location()?, to.location()?, &keys)))
    }

    /// A point of a room where the walker fits. Each seed draws its own.
    #[wasm_bindgen(js_name = randomPoint, unchecked_return_type = "Required<Location> | null")]
    pub fn random_point(&self, room: usize, seed: &Seed) -> Result<JsValue> {
        Ok(plain(&self.0.random_point(room, &mut Random::new(seed.number()?, "point"))))
    }

    /// The nearest point where the walker fits, in the room that holds a place.
    #[wasm_bindgen(unchecked_return_type = "Required<Location> | null")]
    pub fn nearest(&self, location: &JsLocation) -> Result<JsValue> {
        Ok(plain(&self.0.nearest(location.location()?)))
    }

    /// A room's triangles, each counter-clockwise from above.
    #[wasm_bindgen(unchecked_return_type = "Required<Location>[][]")]
    pub fn triangles(&self, room: usize) -> JsValue {
        plain(&self.0.triangles(room))
    }
}
