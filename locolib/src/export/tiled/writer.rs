//! What a Tiled map is made of, in either syntax.

use std::borrow::Cow;

use crate::export::out::Out;
use crate::export::text::put;
use crate::tiles::Tile;

/// That of the format. It also stands for Tiled's, which some loaders need, and which has three parts when Tiled writes it.
pub(in crate::export) const VERSION: &str = "1.8";

/// A part of a map that has attributes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Element {
    Map,
    Tileset,
    TileOffset,
    Tile,
    /// The object layer that holds a tile's collision shapes.
    Collision,
    Frame,
    TileLayer,
    Chunk,
    ObjectLayer,
    Group,
    Object,
}

/// Elements of one kind, within another.
#[derive(Clone, Copy)]
pub(super) enum List {
    Tilesets,
    Tiles,
    Animation,
    Layers,
    Chunks,
    Objects,
}

/// The value of an attribute.
pub(super) enum Scalar<'a> {
    Text(Cow<'a, str>),
    Whole(i64),
    Number(f64),
    Flag(bool),
}

macro_rules! scalars {
    ($($type:ty: $value:ident => $scalar:expr),*) => {$(
        impl<'a> From<$type> for Scalar<'a> {
            fn from($value: $type) -> Self {
                $scalar
            }
        }
    )*};
}
scalars!(
    &'a str: text => Self::Text(text.into()),
    String: text => Self::Text(text.into()),
    i32: whole => Self::Whole(whole.into()),
    u32: whole => Self::Whole(whole.into()),
    usize: whole => Self::Whole(whole as i64),
    f64: number => Self::Number(number),
    bool: flag => Self::Flag(flag)
);

/// A custom property, a member of a class or an item of a list.
pub(super) struct Property<'a> {
    pub name: Cow<'a, str>,
    /// Its type in Tiled.
    pub kind: &'static str,
    /// Its custom type, or empty.
    pub class: &'a str,
    pub content: Content<'a>,
}

pub(super) enum Content<'a> {
    One(Scalar<'a>),
    Members(Vec<Property<'a>>),
    Items(Vec<Property<'a>>),
}

/// Spells a map. All of an element's attributes come before anything else in it.
pub(super) trait Writer {
    /// Whether a tileset that has its own file is written out all the same, if it is one image. Phaser reads no other.
    const EMBEDS_TILESETS: bool = false;

    fn begin(&mut self, element: Element);
    fn end(&mut self);
    fn begin_list(&mut self, list: List);
    fn end_list(&mut self);
    /// Sets an attribute.
    fn set<'a>(&mut self, name: &str, value: impl Into<Scalar<'a>>);
    /// Sets an attribute that TMX leaves out while it has the `usual` value, and that TMJ always states.
    fn set_unless<'a, T: Into<Scalar<'a>> + PartialEq>(&mut self, name: &str, value: T, usual: T);
    /// Writes nothing if there are none.
    fn properties(&mut self, properties: &[Property]);
    /// `transparent` is a colour with no `#`, or empty.
    fn image(&mut self, path: &str, size: [u32; 2], transparent: &str);
    /// The tiles of a layer or a chunk, row by row. `first_id` is added to each.
    fn cells(&mut self, tiles: &[Tile], columns: usize, first_id: u32);
    /// Makes an object a `point`, an `ellipse` or a `capsule`.
    fn shape(&mut self, name: &'static str);
    /// Makes an object a `polygon` or a `polyline`.
    fn points(&mut self, name: &'static str, points: impl Iterator<Item = [f64; 2]>);
    /// Makes an object a text.
    fn text(&mut self, text: &str, style: Vec<(&str, Scalar)>);

    /// Sets an attribute unless it is empty.
    fn set_text(&mut self, name: &str, text: &str) {
        if !text.is_empty() {
            self.set(name, text);
        }
    }

    fn begin_map(&mut self) {
        self.begin(Element::Map);
        self.set("version", VERSION);
        self.set("tiledversion", VERSION);
        self.set_unless("compressionlevel", -1, -1);
    }

    fn begin_layer(&mut self, element: Element, id: usize, name: &str, opacity: f64, visible: bool) {
        self.begin(element);
        self.set("id", id);
        self.set("name", name);
        self.set_unless("x", 0, 0);
        self.set_unless("y", 0, 0);
        self.set_unless("visible", visible, true);
        self.set_unless("opacity", opacity, 1.0);
        if element == Element::ObjectLayer {
            self.set_unless("draworder", "topdown", "topdown");
        }
    }
}

/// The numbers of `tiles` with commas between them, and `after_row` after each row.
pub(super) fn write_cells(out: &mut Out, tiles: &[Tile], columns: usize, first_id: u32, after_row: &str) {
    let (mut text, mut rows) = (String::new(), tiles.chunks(columns.max(1)).peekable());
    while let Some(row) = rows.next() {
        text.clear();
        for &Tile(tile) in row {
            match tile {
                0 => text.push_str("0,"),
                _ => put!(text, "{},", tile.saturating_add(first_id)),
            }
        }
        out.push_str(&text[..text.len() - usize::from(rows.peek().is_none())]);
        out.push_str(after_row);
    }
}
