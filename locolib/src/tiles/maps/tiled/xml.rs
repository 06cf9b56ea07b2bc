//! Tiled's XML in the shape of its JSON, so that one model serves both.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::{Map, Value, json};

use crate::file::Position;
use crate::foreign::Fault;
use crate::foreign::words::{is_one_of, quoted};

const MAX_DEPTH: usize = 64;
const NUMBERS: &str = "id x y width height tilewidth tileheight offsetx offsety rotation gid firstgid opacity \
    margin spacing columns tilecount tileid duration nextlayerid nextobjectid pixelsize";
const FLAGS: &str = "infinite visible wrap bold italic underline strikeout kerning";

#[derive(Default)]
struct Element {
    tag: String,
    members: Map<String, Value>,
    text: String,
}

pub(crate) fn to_json(text: &str) -> Result<Value, Fault> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    loop {
        match step(&mut reader, &mut open) {
            Ok(None) => {}
            Ok(Some(root)) => return Ok(root),
            Err(message) => {
                let line = Position::of(text, reader.buffer_position() as usize).line;
                return Err(Fault::new(message, "save it again in Tiled").within(format_args!("line {line}")));
            }
        }
    }
}

/// Gives the root once it is closed.
fn step(reader: &mut Reader<&[u8]>, open: &mut Vec<Element>) -> Result<Option<Value>, String> {
    match (reader.read_event().map_err(|error| error.to_string())?, open.len()) {
        (Event::Eof, _) => return Err("the file ends early".into()),
        (Event::Start(_), MAX_DEPTH) => return Err(format!("its elements are more than {MAX_DEPTH} deep")),
        (Event::Start(start), _) => open.push(Element::new(&start)?),
        (Event::Text(text), depth @ 1..) => open[depth - 1].text += &text.xml10_content(),
        (Event::CData(text), depth @ 1..) => open[depth - 1].text += &text,
        (Event::GeneralRef(name), depth @ 1..) => {
            open[depth - 1].text +=
                &quick_xml::escape::unescape(&format!("&{};", &*name)).map_err(|e| e.to_string())?;
        }
        (Event::End(_), _) => match (open.pop(), open.last_mut()) {
            (Some(child), Some(parent)) => parent.adopt(child)?,
            (root, _) => return Ok(root.map(|root| root.members.into())),
        },
        _ => {}
    }
    Ok(None)
}

fn number(text: &str) -> Result<Value, String> {
    let whole = text.trim().parse::<i64>().ok().map(Value::from);
    let number = || text.trim().parse().ok().and_then(serde_json::Number::from_f64).map(Value::from);
    whole.or_else(number).ok_or_else(|| format!("{} is not a number", quoted(text)))
}

impl Element {
    fn new(start: &BytesStart) -> Result<Self, String> {
        let mut element = Self { tag: start.name().as_ref().into(), ..Self::default() };
        for attribute in start.attributes() {
            let attribute = attribute.map_err(|error| error.to_string())?;
            let text = attribute.normalized_value(XmlVersion::Explicit1_0).map_err(|error| error.to_string())?;
            let name: &str = attribute.key.as_ref();
            let value = match name {
                _ if is_one_of(name, FLAGS) => (text != "0").into(),
                _ if is_one_of(name, NUMBERS) => number(&text)?,
                _ => text.into(),
            };
            element.members.insert(name.into(), value);
        }
        Ok(element)
    }

    fn attribute(&self, name: &str) -> &str {
        self.members.get(name).and_then(Value::as_str).unwrap_or_default()
    }

    fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.members.insert(name.into(), value.into());
    }

    fn push(&mut self, list: &str, item: impl Into<Value>) {
        if let Value::Array(items) = self.members.entry(list).or_insert(json!([])) {
            items.push(item.into());
        }
    }

    fn adopt(&mut self, mut child: Self) -> Result<(), String> {
        match (self.tag.as_str(), child.tag.as_str()) {
            ("template", tag) => self.set(tag, child.members),
            ("map" | "group", tag @ ("layer" | "objectgroup" | "group" | "imagelayer")) => {
                let kind = if tag == "layer" { "tilelayer" } else { tag }.to_owned();
                child.set("type", kind);
                self.push("layers", child.members);
            }
            (_, tag @ ("tileoffset" | "objectgroup")) => self.set(tag, child.members),
            (_, "image") => {
                let names = [("source", "image"), ("width", "imagewidth"), ("height", "imageheight")];
                self.members.extend(
                    names.into_iter().filter_map(|(own, name)| Some((name.into(), child.members.remove(own)?))),
                );
                if child.members.contains_key("trans") {
                    self.set("transparentcolor", format!("#{}", child.attribute("trans").trim_start_matches('#')));
                }
            }
            (_, "frame") => self.push("animation", child.members),
            (_, "text") => {
                let text = std::mem::take(&mut child.text);
                child.set("text", text);
                self.set("text", child.members);
            }
            (_, "tileset") => self.push("tilesets", child.members),
            (_, "object") => self.push("objects", child.members),
            ("tileset", "tile") => self.push("tiles", child.members),
            (_, "tile") => self.push("data", child.members.remove("gid").unwrap_or(0.into())),
            (_, "chunk") => {
                child.read_tiles(self.attribute("encoding"))?;
                self.push("chunks", child.members);
            }
            (_, "data") => {
                let encoding = child.attribute("encoding").to_owned();
                child.read_tiles(&encoding)?;
                self.members.append(&mut child.members);
            }
            (_, "properties" | "animation") => self.members.append(&mut child.members),
            (_, "property" | "item") => {
                let kind = Some(child.attribute("type")).filter(|kind| !kind.is_empty()).unwrap_or("string");
                let mut property = Map::from_iter([("type".into(), kind.into()), ("value".into(), child.value()?)]);
                property
                    .extend(["name", "propertytype"].into_iter().filter_map(|name| child.members.remove_entry(name)));
                self.push(if child.tag == "item" { "items" } else { "properties" }, property);
            }
            (_, tag @ ("ellipse" | "capsule" | "point")) => self.set(tag, true),
            (_, tag @ ("polygon" | "polyline")) => {
                let corner = |pair: &str| {
                    let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
                    Ok(json!({"x": number(x)?, "y": number(y)?}))
                };
                self.set(
                    tag,
                    child.attribute("points").split_whitespace().map(corner).collect::<Result<Value, String>>()?,
                );
            }
            _ => {}
        }
        Ok(())
    }

    fn read_tiles(&mut self, encoding: &str) -> Result<(), String> {
        let text = std::mem::take(&mut self.text);
        match encoding {
            _ if text.trim().is_empty() => {}
            "csv" => self.set("data", text.trim().split_terminator(',').map(number).collect::<Result<Value, _>>()?),
            _ => self.set("data", text),
        }
        Ok(())
    }

    /// The value of a property.
    fn value(&self) -> Result<Value, String> {
        let text = if self.members.contains_key("value") { self.attribute("value") } else { &self.text };
        Ok(match self.attribute("type") {
            "int" | "float" | "object" => number(text)?,
            "bool" => (text == "true").into(),
            "list" => self.members.get("items").cloned().unwrap_or(json!([])),
            "class" => {
                let members = self.members.get("properties").and_then(Value::as_array).into_iter().flatten();
                members.map(|member| (member["name"].as_str().unwrap_or_default(), member["value"].clone())).collect()
            }
            _ => text.into(),
        })
    }
}
