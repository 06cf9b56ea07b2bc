//! What every part of the project is written against: the level's rectangle, and the ids.

use std::path::Path;

use serde_json::{Value, json};

use super::blanks::{LAYER, LAYER_INSTANCE, filled, set};
use crate::export::tile_map::names::Names;

pub(super) struct Sheet<'a> {
    /// Where the level's top left corner is, in the tile map's pixels.
    pub corner: [i32; 2],
    pub size: [i32; 2],
    pub folder: &'a Path,
    /// Makes its ids differ from those of other levels.
    pub salt: u64,
    pub next_uid: i64,
    pub level_uid: i64,
    pub layer_names: Names,
    /// Each layer's definition and instance, from the lowest.
    pub layers: Vec<(Value, Value)>,
    /// Where among them the next goes.
    pub next_layer: usize,
}

/// How a layer is laid out and shown.
pub(super) struct Frame {
    pub grid: i32,
    pub offset: [i32; 2],
    pub opacity: f64,
}

impl Frame {
    pub fn of(definition: &Value) -> Self {
        let whole = |name: &str| definition[name].as_i64().unwrap_or(0).clamp(-(1 << 20), 1 << 20) as i32;
        let opacity = definition["displayOpacity"].as_f64().unwrap_or(1.0);
        Self { grid: whole("gridSize").max(1), offset: ["pxOffsetX", "pxOffsetY"].map(whole), opacity }
    }
}

impl Sheet<'_> {
    pub fn uid(&mut self) -> i64 {
        self.next_uid += 1;
        self.next_uid - 1
    }

    /// An id that is unique for each `kind` and `number`.
    pub fn iid(&self, kind: u16, number: i64) -> String {
        format!("{number:08x}-{kind:04x}-4000-8000-{:012x}", self.salt >> 16)
    }

    pub fn cells(&self, grid: i32) -> [i32; 2] {
        self.size.map(|side| (side + grid - 1) / grid)
    }

    /// Adds an empty layer above the last that was added or found, and gives its index. `uid` is new, and
    /// `definition` is what the layer has besides its frame.
    pub fn add_layer(&mut self, uid: i64, name: &str, kind: &str, frame: Frame, mut definition: Value) -> usize {
        let (name, Frame { grid, offset: [x, y], opacity }) = (self.layer_names.identifier(name), frame);
        let framed = json!({"__type": kind, "type": kind, "identifier": name, "uid": uid, "gridSize": grid,
            "displayOpacity": opacity, "pxOffsetX": x, "pxOffsetY": y});
        set(&mut definition, framed);
        self.insert(definition)
    }

    /// Begins with the layers of the rooms' own project, all empty. A game asks for them by name, uid or position.
    pub fn add_own_layers(&mut self, definitions: Vec<Value>, tilesets: &[Value]) {
        let is_whole = |it: &Value| it["identifier"].is_string() && it["__type"].is_string() && it["gridSize"].is_u64();
        for mut definition in definitions.into_iter().rev().filter(is_whole) {
            self.layer_names.reserve(definition["identifier"].as_str().unwrap_or_default());
            if definition["__type"] == "Entities" {
                set(&mut definition, json!({"pxOffsetX": 0, "pxOffsetY": 0}));
            }
            let tileset = tilesets.iter().find(|tileset| tileset["uid"] == definition["tilesetDefUid"]);
            let index = self.insert(definition);
            tileset.into_iter().for_each(|tileset| self.set_tileset(index, tileset));
        }
    }

    /// The index of a layer of the rooms' own project. The next new one goes just above it.
    pub fn find_own_layer(&mut self, name: &str) -> Option<usize> {
        let is_own = |it: &Value| it["identifier"] == name && it["uid"].as_i64().is_some_and(|it| it < self.level_uid);
        let index = self.layers.iter().position(|(definition, _)| is_own(definition))?;
        self.next_layer = index + 1;
        Some(index)
    }

    fn insert(&mut self, definition: Value) -> usize {
        let definition = filled(LAYER, definition);
        let (Frame { grid, offset: [x, y], opacity }, uid) =
            (Frame::of(&definition), definition["uid"].as_i64().unwrap_or_default());
        let [columns, rows] = self.cells(grid);
        let instance = json!({"__type": definition["__type"], "__identifier": definition["identifier"],
            "__cWid": columns, "__cHei": rows, "__gridSize": grid, "__opacity": opacity,
            "__pxTotalOffsetX": x, "__pxTotalOffsetY": y,
            "iid": self.iid(1, uid), "levelId": self.level_uid, "layerDefUid": uid});
        self.layers.insert(self.next_layer, (definition, filled(LAYER_INSTANCE, instance)));
        self.next_layer += 1;
        self.next_layer - 1
    }

    /// Sets members of the instance of a layer.
    pub fn fill(&mut self, index: usize, members: Value) {
        set(&mut self.layers[index].1, members);
    }

    pub fn set_tileset(&mut self, index: usize, tileset: &Value) {
        let other = Some(&tileset["uid"]).filter(|&uid| *uid != self.layers[index].0["tilesetDefUid"]);
        let members = json!({"__tilesetDefUid": tileset["uid"], "__tilesetRelPath": tileset["relPath"], "overrideTilesetUid": other});
        self.fill(index, members);
    }
}
