//! A Tiled map as JSON.

use super::writer::{Content, Element, List, Property, Scalar, Writer, write_cells};
use crate::export::out::Out;
use crate::export::text::put;
use crate::tiles::Tile;

pub(super) struct Tmj<'a, 'b> {
    out: &'a mut Out<'b>,
    /// How many brackets are open.
    depth: usize,
    /// Whether a value has just ended, so that the next needs a comma.
    is_after_value: bool,
}

impl<'a, 'b> Tmj<'a, 'b> {
    pub fn new(out: &'a mut Out<'b>) -> Self {
        Self { out, depth: 0, is_after_value: false }
    }

    fn next(&mut self) {
        if std::mem::take(&mut self.is_after_value) {
            self.out.push_str(",");
        }
    }

    /// `name` is one of Tiled's own, and needs no escapes.
    fn key(&mut self, name: &str) {
        self.next();
        ["\"", name, "\":"].into_iter().for_each(|part| self.out.push_str(part));
    }

    fn open(&mut self, bracket: &str) {
        self.next();
        self.out.push_str(bracket);
        self.depth += 1;
    }

    fn close(&mut self, bracket: &str) {
        self.out.push_str(bracket);
        self.depth -= 1;
        self.is_after_value = true;
        if self.depth == 0 {
            self.out.push_str("\n");
        }
    }

    fn scalar(&mut self, value: &Scalar) {
        match value {
            Scalar::Text(text) => self.out.push_json(text),
            Scalar::Whole(whole) => self.out.push_json(whole),
            Scalar::Number(number) if number.is_finite() => put!(self.out, "{number}"),
            Scalar::Number(number) => self.out.push_json(number),
            Scalar::Flag(flag) => self.out.push_json(flag),
        }
        self.is_after_value = true;
    }

    fn items(&mut self, items: &[Property], are_named: bool) {
        self.open("[");
        for Property { name, kind, class, content } in items {
            self.open("{");
            if are_named {
                self.set("name", &**name);
            }
            self.set_text("propertytype", class);
            self.set("type", *kind);
            self.key("value");
            self.content(content);
            self.end();
        }
        self.close("]");
    }

    fn content(&mut self, content: &Content) {
        match content {
            Content::One(value) => self.scalar(value),
            Content::Items(items) => self.items(items, false),
            Content::Members(members) => {
                self.open("{");
                for member in members {
                    self.next();
                    self.out.push_json(&member.name);
                    self.out.push_str(":");
                    self.content(&member.content);
                }
                self.end();
            }
        }
    }
}

impl Writer for Tmj<'_, '_> {
    const EMBEDS_TILESETS: bool = true;

    fn begin(&mut self, element: Element) {
        match element {
            Element::TileOffset => self.key("tileoffset"),
            Element::Collision => self.key("objectgroup"),
            _ => {}
        }
        self.open("{");
        match element {
            Element::Map => self.set("type", "map"),
            Element::Collision | Element::ObjectLayer => self.set("type", "objectgroup"),
            Element::TileLayer => self.set("type", "tilelayer"),
            Element::Group => self.set("type", "group"),
            _ => {}
        }
    }

    fn end(&mut self) {
        self.close("}");
    }

    fn begin_list(&mut self, list: List) {
        self.key(match list {
            List::Tilesets => "tilesets",
            List::Tiles => "tiles",
            List::Animation => "animation",
            List::Layers => "layers",
            List::Chunks => "chunks",
            List::Objects => "objects",
        });
        self.open("[");
    }

    fn end_list(&mut self) {
        self.close("]");
    }

    fn set<'a>(&mut self, name: &str, value: impl Into<Scalar<'a>>) {
        self.key(name);
        self.scalar(&value.into());
    }

    fn set_unless<'a, T: Into<Scalar<'a>> + PartialEq>(&mut self, name: &str, value: T, _: T) {
        self.set(name, value);
    }

    fn properties(&mut self, properties: &[Property]) {
        if !properties.is_empty() {
            self.key("properties");
            self.items(properties, true);
        }
    }

    fn image(&mut self, path: &str, [width, height]: [u32; 2], transparent: &str) {
        self.set("image", path);
        self.set("imagewidth", width);
        self.set("imageheight", height);
        if !transparent.is_empty() {
            self.set("transparentcolor", format!("#{transparent}"));
        }
    }

    fn cells(&mut self, tiles: &[Tile], columns: usize, first_id: u32) {
        self.key("data");
        self.open("[");
        write_cells(self.out, tiles, columns, first_id, "");
        self.close("]");
    }

    fn shape(&mut self, name: &'static str) {
        self.set(name, true);
    }

    fn points(&mut self, name: &'static str, points: impl Iterator<Item = [f64; 2]>) {
        self.key(name);
        self.open("[");
        for [x, y] in points {
            self.open("{");
            self.set("x", x);
            self.set("y", y);
            self.end();
        }
        self.close("]");
    }

    fn text(&mut self, text: &str, style: Vec<(&str, Scalar)>) {
        self.key("text");
        self.open("{");
        style.into_iter().for_each(|(name, value)| self.set(name, value));
        self.set("text", text);
        self.end();
    }
}
