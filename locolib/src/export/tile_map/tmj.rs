//! A Tiled map as JSON: the same map as the TMX, by way of the reader that gives TMX this shape.

use serde_json::{Value, json};

use crate::export::details::Detail;
use crate::export::error::ExportError;
use crate::export::out::Out;
use crate::export::text::put;
use crate::export::tiled::{Frame, object_details, properties};
use crate::file::Syntax;
use crate::geometry::Point;
use crate::level::Level;
use crate::rounding::rounded;
use crate::scene::Placement;
use crate::tiles::maps::tiled::xml::to_json;

pub(in crate::export) fn write(out: &mut Out, frame: &Frame) -> Result<(), ExportError> {
    let mut map = json_of(&frame.text)?;
    complete(&mut map, json!({"type": "map", "renderorder": "right-down", "tilesets": [], "layers": []}));
    each(&mut map, "layers").for_each(layer);
    for tileset in each(&mut map, "tilesets") {
        each(tileset, "tiles").filter_map(|tile| tile.get_mut("objectgroup")).for_each(layer);
    }
    let mut gap = json_of(Frame::GAP)?;
    object(&mut gap);
    frame.fill(out, &(map.to_string() + "\n"), &gap.to_string(), ",", |out, id, placement| {
        write_object(out, id, placement, frame.placements.level);
    });
    Ok(())
}

/// A level's placements are most of the file, and would be slow by way of XML.
fn write_object(out: &mut Out, id: usize, placement: &Placement, level: &Level) {
    let Placement { name, kind, position: at, outline, .. } = placement;
    put!(out, r#"{{"height":0,"id":{id},"name":"{name}","#);
    if outline.is_empty() {
        out.push_str(r#""point":true,"#);
    } else {
        out.push_str(if outline.len() > 2 { r#""polygon":"# } else { r#""polyline":"# });
        let corners = outline.iter().map(|point| Point::new(rounded(point.x - at.x), rounded(point.y - at.y)));
        out.push_json(&Vec::from_iter(corners));
        out.push_str(",");
    }
    out.push_str(r#""properties":["#);
    for (index, (name, kind, value)) in properties(object_details(placement, level), &placement.properties).enumerate()
    {
        out.push_str(if index > 0 { r#",{"name":"# } else { r#"{"name":"# });
        out.push_json(&name);
        put!(out, r#","type":"{kind}","value":"#);
        match value {
            Detail::Encounter(encounter) => out.push_json(&Syntax::Json.compact(encounter)),
            plain => out.push_json(&plain),
        }
        out.push_str("}");
    }
    let (kind, x, y) = (kind.names().0, at.x, at.y);
    put!(out, r#"],"rotation":0,"type":"{kind}","visible":true,"width":0,"x":{x},"y":{y}}}"#);
}

fn json_of(tmx: &str) -> Result<Value, ExportError> {
    to_json(tmx).map_err(|fault| ExportError::Invalid(fault.to_string()))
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
    each(own, "objects").for_each(object);
}

fn object(own: &mut Value) {
    complete(own, json!({"name": "", "type": "", "width": 0, "height": 0, "rotation": 0, "visible": true}));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::export::{Format, Options};

    /// With every number as a float, since TMX does not tell 1 from 1.0.
    fn level_objects(mut map: Value) -> Vec<Value> {
        fn floats(value: &mut Value) {
            match value {
                Value::Number(number) => *value = json!(number.as_f64()),
                Value::Array(items) => items.iter_mut().for_each(floats),
                Value::Object(fields) => fields.values_mut().for_each(floats),
                _ => {}
            }
        }
        each(&mut map, "layers").for_each(layer);
        floats(&mut map);
        each(&mut map, "layers").flat_map(|own| each(own, "objects")).map(Value::take).collect()
    }

    #[test]
    fn placements_are_as_in_tmx() {
        let project = crate::Project::sample();
        let level = project.generator("citadel").unwrap().generate(1).unwrap();
        let [tmx, tmj] =
            [Format::Tmx, Format::Tmj].map(|format| format.level(&level, &Options::new(&project)).unwrap());
        let objects = level_objects(serde_json::from_str(&tmj).unwrap());
        assert!(objects.len() > level.rooms.len() && !level.encounters.is_empty());
        assert_eq!(objects, level_objects(json_of(&tmx).unwrap()));
    }
}
