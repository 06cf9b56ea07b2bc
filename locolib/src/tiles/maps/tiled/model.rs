//! What we need of a Tiled map, template or tileset, as its JSON form has it.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::xml;
use crate::file::Syntax;
use crate::foreign::Fault;
use crate::geometry::Point;
use crate::tiles::maps::model::{MAX_TILES, too_many_tiles};

/// The most elements, or JSON objects, in one file.
const MAX_ELEMENTS: usize = 1_000_000;

/// Reads either form.
pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    // A parsed value takes many times the memory of its text, so the text is measured first.
    let count = |signs: &[u8]| text.bytes().filter(|byte| signs.contains(byte)).count();
    if count(b",") > MAX_TILES {
        return Err(too_many_tiles());
    } else if count(b"<{") > MAX_ELEMENTS {
        let remedy = "split it, or set the map's Tile Layer Format to CSV or zlib";
        return Err(Fault::new(format!("it has more than {MAX_ELEMENTS} XML tags or JSON objects"), remedy));
    } else if !text.trim_start().starts_with('<') {
        return Ok(Syntax::Json.read(text)?);
    }
    serde_path_to_error::deserialize(xml::to_json(text)?)
        .map_err(|error| Fault::new(error.inner().to_string(), "save it again in Tiled").within(error.path()))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Map {
    pub orientation: String,
    pub class: String,
    pub backgroundcolor: String,
    pub infinite: bool,
    pub width: f64,
    pub height: f64,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub properties: Properties,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Property {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(alias = "propertyType")]
    pub propertytype: String,
    pub value: serde_json::Value,
}

/// Something that JSON from before Tiled 1.2 keeps in a map, by its name or its id.
pub(super) trait Keyed: DeserializeOwned {
    fn keyed(key: String, value: serde_json::Value) -> Option<Self>;
}

impl Keyed for Property {
    fn keyed(name: String, value: serde_json::Value) -> Option<Self> {
        Some(Self { name, value, ..Self::default() })
    }
}

impl Keyed for Tile {
    fn keyed(id: String, value: serde_json::Value) -> Option<Self> {
        Some(Self { id: id.parse().ok()?, ..serde_json::from_value(value).ok()? })
    }
}

/// A list, or such a map.
#[derive(Clone, Default)]
pub(super) struct List<T>(pub Vec<T>);

pub(super) type Properties = List<Property>;

impl<'de, T: Keyed> Deserialize<'de> for List<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match serde_json::Value::deserialize(deserializer)? {
            serde_json::Value::Object(map) => Ok(map.into_iter().filter_map(|(key, it)| T::keyed(key, it)).collect()),
            list => serde_json::from_value(list).map_err(serde::de::Error::custom),
        }
        .map(Self)
    }
}

impl<T> std::ops::Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub name: String,
    pub image: String,
    pub imagewidth: f64,
    pub imageheight: f64,
    pub transparentcolor: String,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub margin: f64,
    pub spacing: f64,
    pub columns: u32,
    pub tilecount: u32,
    pub tileoffset: Point,
    pub objectalignment: String,
    pub properties: Properties,
    pub tiles: List<Tile>,
    /// Before Tiled 1.2, the properties of each tile by its id.
    pub tileproperties: BTreeMap<u32, Properties>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(rename = "type", alias = "class")]
    pub class: String,
    pub image: String,
    pub imagewidth: f64,
    pub imageheight: f64,
    pub properties: Properties,
    pub objectgroup: Layer,
    pub animation: Vec<Frame>,
}

#[derive(Deserialize)]
pub(super) struct Frame {
    pub tileid: u32,
    pub duration: u32,
}

/// A group, a layer of objects or of tiles, or one chunk of an infinite layer.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub opacity: Option<f64>,
    pub visible: Option<bool>,
    pub tintcolor: String,
    pub properties: Properties,
    pub offsetx: f64,
    pub offsety: f64,
    pub layers: Vec<Layer>,
    pub objects: Vec<Object>,
    pub compression: String,
    pub chunks: Vec<Layer>,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub data: Option<Data>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "tiles must be a list of numbers, or base64")]
pub(super) enum Data {
    Tiles(Vec<u32>),
    Base64(String),
}

/// What an object leaves out comes from its template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub id: u32,
    pub template: Option<String>,
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// Tiled 1.9 calls `type` this.
    pub class: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub visible: Option<bool>,
    pub ellipse: bool,
    pub capsule: bool,
    pub text: Option<serde_json::Value>,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    pub properties: Properties,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub object: Object,
    pub tileset: Option<Tileset>,
}
