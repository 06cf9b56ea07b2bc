//! What every part of the project is written against: the level's rectangle, and the ids.

use std::path::Path;

use serde_json::{Value, json};

use super::blanks::{LAYER, LAYER_INSTANCE, filled};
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
}

/// How a layer is laid out and shown.
pub(super) struct Frame {
    pub grid: i32,
    pub offset: [i32; 2],
    pub opacity: f64,
    pub visible: bool,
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

    /// `uid` is new. `definition` and `instance` are what the layer has besides its frame.
    pub fn add_layer(&mut self, uid: i64, name: &str, kind: &str, frame: Frame, [definition, instance]: [Value; 2]) {
        let (name, Frame { grid, offset: [x, y], opacity, visible }) = (self.layer_names.identifier(name), frame);
        let [columns, rows] = self.cells(grid);
        let mut own = [
            json!({"__type": kind, "type": kind, "identifier": name, "uid": uid, "gridSize": grid,
                "displayOpacity": opacity, "pxOffsetX": x, "pxOffsetY": y}),
            json!({"__type": kind, "__identifier": name, "__cWid": columns, "__cHei": rows, "__gridSize": grid,
                "__opacity": opacity, "__pxTotalOffsetX": x, "__pxTotalOffsetY": y, "iid": self.iid(1, uid),
                "levelId": self.level_uid, "layerDefUid": uid, "visible": visible}),
        ];
        for (own, more) in own.iter_mut().zip([definition, instance]) {
            if let (Value::Object(own), Value::Object(more)) = (own, more) {
                own.extend(more);
            }
        }
        let [definition, instance] = own;
        self.layers.push((filled(LAYER, definition), filled(LAYER_INSTANCE, instance)));
    }
}
