//! A Tiled map as XML.

use super::writer::{Content, Element, List, Property, Scalar, Writer, write_cells};
use crate::export::out::Out;
use crate::export::text::{Xml, put};
use crate::tiles::Tile;

pub(super) struct Tmx<'a, 'b> {
    out: &'a mut Out<'b>,
    /// The tags that have begun and not ended.
    open: Vec<&'static str>,
    /// For each list that has begun, whether it has a tag of its own.
    lists: Vec<bool>,
    /// Whether the last tag can still take attributes.
    is_in_tag: bool,
}

impl<'a, 'b> Tmx<'a, 'b> {
    pub fn new(out: &'a mut Out<'b>) -> Self {
        out.push_str("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        Self { out, open: Vec::new(), lists: Vec::new(), is_in_tag: false }
    }

    fn leave_tag(&mut self) {
        if std::mem::take(&mut self.is_in_tag) {
            self.out.push_str(">\n");
        }
    }

    fn indented(&mut self, parts: [&str; 3]) {
        const SPACES: &str = "            ";
        self.out.push_str(&SPACES[..self.open.len().min(SPACES.len())]);
        parts.into_iter().for_each(|part| self.out.push_str(part));
    }

    fn tag(&mut self, tag: &'static str) {
        self.leave_tag();
        self.indented(["<", tag, ""]);
        self.open.push(tag);
        self.is_in_tag = true;
    }

    fn data(&mut self) {
        self.tag("data");
        self.set("encoding", "csv");
    }

    fn attribute(&mut self, name: &str, value: &Scalar) {
        [" ", name, "=\""].into_iter().for_each(|part| self.out.push_str(part));
        match value {
            Scalar::Text(text) if text.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_') => {
                self.out.push_str(text);
            }
            Scalar::Text(text) => put!(self.out, "{}", Xml(text)),
            Scalar::Whole(whole) => put!(self.out, "{whole}"),
            Scalar::Number(number) => put!(self.out, "{number}"),
            Scalar::Flag(flag) => self.out.push_str(if *flag { "1" } else { "0" }),
        }
        self.out.push_str("\"");
    }

    fn property(&mut self, tag: &'static str, Property { name, kind, class, content }: &Property) {
        self.tag(tag);
        if tag == "property" {
            self.set("name", &**name);
        }
        self.set_unless("type", *kind, "string");
        self.set_text("propertytype", class);
        match content {
            Content::One(Scalar::Flag(flag)) => self.set("value", if *flag { "true" } else { "false" }),
            Content::One(value) => self.attribute("value", value),
            Content::Members(members) => self.properties(members),
            Content::Items(items) => items.iter().for_each(|item| self.property("item", item)),
        }
        self.end();
    }
}

impl Writer for Tmx<'_, '_> {
    fn begin(&mut self, element: Element) {
        self.tag(match element {
            Element::Map => "map",
            Element::Tileset => "tileset",
            Element::TileOffset => "tileoffset",
            Element::Tile => "tile",
            Element::Collision | Element::ObjectLayer => "objectgroup",
            Element::Frame => "frame",
            Element::TileLayer => "layer",
            Element::Chunk => "chunk",
            Element::Group => "group",
            Element::Object => "object",
        });
    }

    fn end(&mut self) {
        let tag = self.open.pop().unwrap_or_default();
        if std::mem::take(&mut self.is_in_tag) { self.out.push_str("/>\n") } else { self.indented(["</", tag, ">\n"]) }
    }

    fn begin_list(&mut self, list: List) {
        self.lists.push(matches!(list, List::Animation | List::Chunks));
        match list {
            List::Animation => self.tag("animation"),
            List::Chunks => self.data(),
            _ => {}
        }
    }

    fn end_list(&mut self) {
        if self.lists.pop() == Some(true) {
            self.end();
        }
    }

    fn set<'a>(&mut self, name: &str, value: impl Into<Scalar<'a>>) {
        self.attribute(name, &value.into());
    }

    fn set_unless<'a, T: Into<Scalar<'a>> + PartialEq>(&mut self, name: &str, value: T, usual: T) {
        if value != usual {
            self.set(name, value);
        }
    }

    fn properties(&mut self, properties: &[Property]) {
        if !properties.is_empty() {
            self.tag("properties");
            properties.iter().for_each(|property| self.property("property", property));
            self.end();
        }
    }

    fn image(&mut self, path: &str, [width, height]: [u32; 2], transparent: &str) {
        self.tag("image");
        self.set("source", path);
        self.set("width", width);
        self.set("height", height);
        self.set_text("trans", transparent);
        self.end();
    }

    fn cells(&mut self, tiles: &[Tile], columns: usize, first_id: u32) {
        let is_whole_layer = self.open.last() == Some(&"layer");
        if is_whole_layer {
            self.data();
        }
        self.leave_tag();
        write_cells(self.out, tiles, columns, first_id, "\n");
        if is_whole_layer {
            self.open.pop();
            self.out.push_str("</data>\n");
        }
    }

    fn shape(&mut self, name: &'static str) {
        self.tag(name);
        self.end();
    }

    fn points(&mut self, name: &'static str, points: impl Iterator<Item = [f64; 2]>) {
        self.tag(name);
        self.out.push_str(" points=\"");
        points.enumerate().for_each(|(index, [x, y])| put!(self.out, "{}{x},{y}", if index > 0 { " " } else { "" }));
        self.out.push_str("\"");
        self.end();
    }

    fn text(&mut self, text: &str, style: Vec<(&str, Scalar)>) {
        self.tag("text");
        style.into_iter().for_each(|(name, value)| self.set(name, value));
        put!(self.out, ">{}</text>\n", Xml(text));
        self.open.pop();
        self.is_in_tag = false;
    }
}
