//! A Tiled map as JSON: the same map as the TMX, by way of the reader that gives TMX this shape.

use serde_json::{Value, json};

use crate::export::error::ExportError;
use crate::tiles::maps::tiled::xml::to_json;

pub(in crate::export) fn from_tmx(tmx: &str) -> Result<String, ExportError> {
    let mut map = to_json(tmx).map_err(|fault| ExportError::Invalid(fault.to_string()))?;
    complete(&mut map, json!({"type": "map", "renderorder": "right-down", "tilesets": [], "layers": []}));
    each(&mut map, "layers").for_each(layer);
    for tileset in each(&mut map, "tilesets") {
        each(tileset, "tiles").filter_map(|tile| tile.get_mut("objectgroup")).for_each(layer);
    }
    Ok(map.to_string() + "\n")
}

fn each<'a>(owner: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    owner.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten()
}

/// JSON states what XML leaves out.
fn complete(value: &mut Value, defaults: Value) {
    if let (Value::Object(members), Value::Object(defaults)) = (value, defaults) {
        defaults.into_iter().for_each(|(name, default)| _ = members.entry(name).or_insert(default));
    }
}

fn layer(own: &mut Value) {
    complete(own, json!({"type": "objectgroup", "name": "", "x": 0, "y": 0, "opacity": 1, "visible": true}));
    match own["type"].as_str() {
        Some("objectgroup") => complete(own, json!({"draworder": "topdown", "objects": []})),
        Some("tilelayer") if own.get("data").is_none() => complete(own, json!({"chunks": []})),
        _ => {}
    }
    each(own, "layers").for_each(layer);
    for object in each(own, "objects") {
        complete(object, json!({"name": "", "type": "", "width": 0, "height": 0, "rotation": 0, "visible": true}));
    }
}
