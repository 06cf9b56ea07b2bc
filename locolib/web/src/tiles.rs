//! One tile map for a level whose rooms were drawn in Tiled or LDtk.

use locolib::tiles;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::level::Level;
use crate::project::Project;
use crate::values::{Result, plain};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** What a tile map has but for its cells. Columns count rightward and rows downward; lengths are in pixels. */
export interface TileMapData {
  cellSize: [number, number];
  pixelsPerUnit: number;
  /** The column and the row of its top left cell, from the level's origin. */
  first: [number, number];
  /** How many columns and rows it has. */
  size: [number, number];
  /** From the lowest. */
  layers: { name: string; offset: [number, number]; opacity: number; visible: boolean }[];
  /** A tile is from the last one whose `firstId` is at most its id. */
  tilesets: {
    name: string;
    image: string | null;
    firstId: number;
    tileSize: [number, number];
    columns: number;
    margin: number;
    spacing: number;
  }[];
  objects: {
    id: number;
    room: number;
    name: string;
    class: string;
    centre: [number, number];
    size: [number, number];
    rotation: number;
    properties: Record<string, string | number | boolean>;
  }[];
}
"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "ReadonlyMap<string, Uint8Array>")]
    pub type Files;

    #[wasm_bindgen(method)]
    fn get(this: &Files, path: &str) -> Option<Vec<u8>>;
}

/// The tiles of a project's rooms.
#[wasm_bindgen]
pub struct TileKit(pub(crate) tiles::TileKit);

#[wasm_bindgen]
impl TileKit {
    /// `files` has the maps, tilesets and templates, by their paths from the project file. It needs no image.
    #[wasm_bindgen(constructor)]
    pub fn new(project: &Project, files: &Files) -> Self {
        Self(tiles::TileKit::read(&project.0, |path| files.get(path)))
    }

    /// The map of a level. The error names any file that it needs and the kit lacks.
    pub fn compose(&self, level: &Level) -> Result<TileMap> {
        Ok(TileMap(self.0.compose(&level.level)?))
    }
}

/// A level as one map.
#[wasm_bindgen]
pub struct TileMap(tiles::TileMap);

#[wasm_bindgen]
impl TileMap {
    /// Its size, layers, tilesets and objects.
    #[wasm_bindgen(unchecked_return_type = "TileMapData")]
    pub fn data(&self) -> JsValue {
        let map = &self.0;
        let layers = map.layers().iter();
        let layers = layers
            .map(|it| json!({"name": it.name, "offset": it.offset, "opacity": it.opacity, "visible": it.visible}));
        let tilesets = map.tilesets().iter().map(|it| {
            json!({
                "name": it.name, "image": it.image.as_ref().map(|image| &image.path), "firstId": it.first_id,
                "tileSize": it.tile_size, "columns": it.columns, "margin": it.margin, "spacing": it.spacing,
            })
        });
        let objects = map.objects().map(|it| {
            json!({
                "id": it.id, "room": it.room, "name": it.name, "class": it.class, "centre": it.centre, "size": it.size,
                "rotation": it.rotation, "properties": it.properties(map.cell_size()),
            })
        });
        plain(&json!({
            "cellSize": map.cell_size(), "pixelsPerUnit": map.pixels_per_unit(), "first": map.bounds().first,
            "size": map.bounds().size, "layers": Vec::from_iter(layers), "tilesets": Vec::from_iter(tilesets),
            "objects": Vec::from_iter(objects),
        }))
    }

    /// The tiles of the layer with this index, row by row, as Tiled has them: 0 is none, and the top bits are flips.
    pub fn tiles(&self, layer: usize) -> Result<Vec<u32>> {
        let layer = self.0.layers().get(layer).ok_or_else(|| JsError::new(&format!("there is no layer {layer}")))?;
        Ok(layer.tiles.within(self.0.bounds()).into_iter().map(|tile| tile.0).collect())
    }

    /// The collision grid, row by row: 0 outside every room, 1 for floor and 2 for wall.
    pub fn ground(&self) -> Vec<u8> {
        self.0.ground().within(self.0.bounds()).into_iter().map(|ground| ground as u8).collect()
    }
}
