//! A level as a Tiled map. `outlines` and `tiles` describe the map, and `tmx` and `tmj` spell what they say.

mod outlines;
mod parts;
mod placements;
mod tiles;
mod tmj;
mod tmx;
mod writer;

pub(super) use self::writer::VERSION;
use super::Options;
use super::out::Out;
use crate::level::Level;
use crate::tiles::TileMap;

pub(super) fn write_tmx(out: &mut Out, map: &TileMap, level: &Level, options: &Options) {
    write(tmx::Tmx::new(out), map, level, options);
}

pub(super) fn write_tmj(out: &mut Out, map: &TileMap, level: &Level, options: &Options) {
    write(tmj::Tmj::new(out), map, level, options);
}

fn write(mut to: impl writer::Writer, map: &TileMap, level: &Level, options: &Options) {
    if map.is_empty() { outlines::write(&mut to, level, options) } else { tiles::write(&mut to, map, level, options) }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::export::{Format, Options};
    use crate::tiles::maps::tiled::xml::to_json;

    /// Whether `json` says what `xml` does, and beside that only what XML leaves out.
    fn compare(xml: &Value, json: &Value, path: &str) {
        let usual = json!({"x": 0, "y": 0, "width": 0, "height": 0, "rotation": 0, "opacity": 1, "visible": true,
            "name": "", "type": "", "draworder": "topdown", "renderorder": "right-down", "compressionlevel": -1});
        match (xml, json) {
            (Value::Object(xml), Value::Object(json)) => {
                let stated = xml.iter().filter(|(name, _)| *name != "encoding");
                stated.for_each(|(name, value)| compare(value, &json[name], &format!("{path}/{name}")));
                for (name, value) in json.iter().filter(|(name, _)| !xml.contains_key(*name)) {
                    let is_kind = name == "type" && (path.is_empty() || path.ends_with("objectgroup"));
                    assert!(is_kind || *value == json!([]) || *value == usual[name], "{path}/{name}");
                }
            }
            (Value::Array(xml), Value::Array(json)) => {
                assert_eq!(xml.len(), json.len(), "{path}");
                xml.iter().zip(json).for_each(|(xml, json)| compare(xml, json, path));
            }
            _ => assert_eq!(xml, json, "{path}"),
        }
    }

    #[test]
    fn both_syntaxes_hold_the_same_map() {
        let project = crate::Project::sample();
        let options = Options::new(&project).with_sources(&project, "");
        for name in ["citadel", "facility", "crypt"] {
            let level = project.generator(name).unwrap().generate(1).unwrap();
            let [tmx, tmj] = [Format::Tmx, Format::Tmj].map(|format| format.level(&level, &options).unwrap());
            compare(&to_json(&tmx).unwrap(), &serde_json::from_str(&tmj).unwrap(), "");
        }
    }
}
