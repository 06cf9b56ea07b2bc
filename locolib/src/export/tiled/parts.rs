//! The tilesets, layers, objects and properties that a map has from its rooms.

use std::borrow::Cow;
use std::path::Path;

use super::writer::{Content, Element, List, Property, Scalar, Writer};
use crate::Value;
use crate::file::relative_path;
use crate::rounding::rounded;
use crate::tiles::maps::{Group, Layer, Projection};
use crate::tiles::{
    CellRect, Field, FieldValue, Image, MapObject, Shape, Tile, TileDetails, TileLayer, TileMap, Tileset,
};

pub(super) struct Parts<'a, W> {
    pub to: &'a mut W,
    pub map: &'a TileMap,
    pub folder: &'a Path,
    /// Where the level's origin is on the map, in pixels.
    pub origin: [f64; 2],
    pub is_infinite: bool,
    /// How many layers have been written.
    pub layers: usize,
}

impl<W: Writer> Parts<'_, W> {
    /// Gives the id that the values of each source layer start at.
    pub fn tilesets(&mut self) -> Vec<u32> {
        let (map, mut first_values) = (self.map, Vec::new());
        self.to.begin_list(List::Tilesets);
        let listed: Vec<_> = map.listed_tilesets().collect();
        listed.iter().for_each(|tileset| self.tileset(tileset));
        let mut first_id = map.tilesets().last().map_or(1, |last| last.first_id + last.count.max(1));
        for (index, source) in map.sources.iter().enumerate() {
            first_values.push(first_id);
            if let Some(values) = &source.values {
                let grids = map.int_grids().iter().filter(|grid| grid.source == index);
                let used = grids.flat_map(|grid| grid.tiles.iter()).map(|it| it.1.id());
                let highest = used.chain(values.iter().map(|it| it.value)).max().unwrap_or(0);
                let tileset = Self::values_tileset(source, &listed, first_id, highest);
                self.tileset(&tileset);
                first_id = first_id.saturating_add(tileset.count.max(highest.saturating_add(1)));
            }
        }
        self.to.end_list();
        first_values
    }

    /// A tile for each value of an IntGrid, whose number is that value. Some loaders refuse a tile with no picture, even
    /// on a hidden layer, so they are cut from any image of the map that has enough.
    fn values_tileset(source: &Layer, listed: &[&Tileset], first_id: u32, highest: u32) -> Tileset {
        let (side, values) = (source.cell[0].max(1) as u32, source.values.as_deref().unwrap_or_default());
        let count = |image: &Image| (image.size[0] / side).saturating_mul(image.size[1] / side);
        let image = listed.iter().filter_map(|it| it.image.as_ref()).find(|it| count(it) > highest);
        let details =
            values.iter().map(|it| TileDetails { id: it.value, class: it.name.clone(), ..Default::default() });
        Tileset {
            name: format!("{}_values", source.name),
            first_id,
            count: image.map_or(values.len() as u32, count),
            columns: image.map_or(0, |image| image.size[0] / side),
            image: image.cloned(),
            tile_size: [side; 2],
            details: details.collect(),
            ..Tileset::default()
        }
    }

    fn tileset(&mut self, tileset: &Tileset) {
        self.to.begin(Element::Tileset);
        self.to.set("firstgid", tileset.first_id);
        if let Some(file) = tileset.file.as_ref().filter(|_| !W::EMBEDS_TILESETS || tileset.image.is_none()) {
            self.to.set("source", relative_path(file, self.folder));
            return self.to.end();
        }
        let Tileset { tile_size: [width, height], spacing, margin, count, columns, offset: [x, y], .. } = *tileset;
        self.to.set("name", &*tileset.name);
        let names = ["tilewidth", "tileheight", "spacing", "margin", "tilecount", "columns"];
        names.into_iter().zip([width, height, spacing, margin, count, columns]).for_each(|it| self.to.set(it.0, it.1));
        self.to.set_text("objectalignment", &tileset.alignment);
        if tileset.offset != [0; 2] {
            self.to.begin(Element::TileOffset);
            self.to.set("x", x);
            self.to.set("y", y);
            self.to.end();
        }
        self.fields(&tileset.fields);
        self.image(tileset.image.as_ref());
        self.to.begin_list(List::Tiles);
        for tile in &tileset.details {
            self.to.begin(Element::Tile);
            self.to.set("id", tile.id);
            self.to.set_text("type", &tile.class);
            self.fields(&tile.fields);
            self.image(tile.image.as_ref());
            if !tile.collision.is_empty() {
                self.collision(&tile.collision);
            }
            if !tile.frames.is_empty() {
                self.to.begin_list(List::Animation);
                for &[id, time] in &tile.frames {
                    self.to.begin(Element::Frame);
                    self.to.set("tileid", id);
                    self.to.set("duration", time);
                    self.to.end();
                }
                self.to.end_list();
            }
            self.to.end();
        }
        self.to.end_list();
        self.to.end();
    }

    fn collision(&mut self, shapes: &[MapObject]) {
        self.to.begin(Element::Collision);
        self.to.set("draworder", "index");
        self.to.set_unless("name", "", "");
        [("x", 0), ("y", 0), ("opacity", 1)].into_iter().for_each(|(name, it)| self.to.set_unless(name, it, it));
        self.to.set_unless("visible", true, true);
        self.to.begin_list(List::Objects);
        shapes.iter().zip(1..).for_each(|(shape, id)| self.object(shape, id, [0.0; 2]));
        self.to.end_list();
        self.to.end();
    }

    fn image(&mut self, image: Option<&Image>) {
        if let Some(Image { path, size, transparent }) = image {
            self.to.image(&relative_path(path, self.folder), *size, transparent.trim_start_matches('#'));
        }
    }

    pub fn begin_group(&mut self, group: &Group) {
        self.layers += 1;
        self.to.begin_layer(Element::Group, self.layers, &group.name, 1.0, true);
        self.to.set_text("class", &group.class);
        self.fields(&group.fields);
        self.to.begin_list(List::Layers);
    }

    pub fn end_groups(&mut self, count: usize) {
        for _ in 0..count {
            self.to.end_list();
            self.to.end();
        }
    }

    fn begin_layer(&mut self, element: Element, name: &str, source: &Layer, opacity: f64, visible: bool) {
        self.layers += 1;
        self.to.begin_layer(element, self.layers, name, rounded(opacity), visible);
        self.to.set_text("class", &source.class);
        self.to.set_text("tintcolor", &source.style.tint);
    }

    /// An IntGrid has a `first_value`, which is added to each of its own, and is hidden.
    pub fn tile_layer(&mut self, layer: &TileLayer, name: &str, source: &Layer, first_value: Option<u32>) {
        self.begin_layer(Element::TileLayer, name, source, layer.opacity, layer.visible && first_value.is_none());
        if layer.offset != [0; 2] {
            self.to.set("offsetx", layer.offset[0]);
            self.to.set("offsety", layer.offset[1]);
        }
        let (mut bounds, first_id) = (self.map.bounds(), first_value.unwrap_or(0));
        if self.is_infinite {
            let corners = layer.tiles.chunks().flat_map(|(chunk, _)| [chunk.first, chunk.last()]);
            bounds = CellRect::around(corners).unwrap_or_default();
            ["startx", "starty"].into_iter().zip(bounds.first).for_each(|(name, at)| self.to.set_unless(name, at, at));
        }
        self.to.set("width", bounds.size[0]);
        self.to.set("height", bounds.size[1]);
        self.fields(&source.style.fields);
        if self.is_infinite {
            self.to.begin_list(List::Chunks);
            for (CellRect { first: [x, y], size: [width, height] }, tiles) in layer.tiles.chunks() {
                self.to.begin(Element::Chunk);
                let place = [("x", x), ("y", y), ("width", width), ("height", height)];
                place.into_iter().for_each(|(name, cells)| self.to.set(name, cells));
                self.to.cells(tiles, width as usize, first_id);
                self.to.end();
            }
            self.to.end_list();
        } else {
            self.to.cells(&layer.tiles.within(bounds), bounds.size[0] as usize, first_id);
        }
        self.to.end();
    }

    pub fn object_layer(&mut self, source: &Layer, objects: &[MapObject]) {
        self.begin_layer(Element::ObjectLayer, &source.name, source, source.style.opacity, source.style.visible);
        self.fields(&source.style.fields);
        self.to.begin_list(List::Objects);
        objects.iter().for_each(|object| self.object(object, object.id, self.origin));
        self.to.end_list();
        self.to.end();
    }

    fn object(&mut self, object: &MapObject, id: u32, origin: [f64; 2]) {
        let at = |shares: [f64; 2]| object.at([0, 1].map(|axis| (shares[axis] - 0.5) * object.size[axis]));
        let position = match &object.shape {
            Shape::Polygon(corners) | Shape::Polyline(corners) => corners[0],
            Shape::Tile(_) if self.map.projection != Projection::Orthogonal => object.centre,
            Shape::Tile(tile) => at(self.map.tileset_of(*tile).map_or([0.0, 1.0], |it| it.0.origin_shares())),
            _ => at([0.0; 2]),
        };
        let (size, rotation) = match object.shape {
            Shape::Polygon(_) | Shape::Polyline(_) => ([0.0; 2], 0.0),
            Shape::Point => ([0.0; 2], object.rotation),
            _ => (object.size, object.rotation),
        };
        self.to.begin(Element::Object);
        self.to.set("id", id);
        self.to.set_unless("name", &*object.name, "");
        self.to.set_unless("type", &*object.class, "");
        self.to.set("x", rounded(position[0] + origin[0]));
        self.to.set("y", rounded(position[1] + origin[1]));
        if let Shape::Tile(Tile(tile)) = object.shape {
            self.to.set("gid", tile);
        }
        for (name, value) in [("width", size[0]), ("height", size[1]), ("rotation", rotation)] {
            self.to.set_unless(name, rounded(value), 0.0);
        }
        self.to.set_unless("visible", object.visible, true);
        self.fields(&if object.entity().is_some() {
            Cow::Owned(flat(&object.fields))
        } else {
            Cow::from(&object.fields)
        });
        let relative = |[x, y]: &[f64; 2]| [x - position[0], y - position[1]].map(rounded);
        match &object.shape {
            Shape::Rectangle | Shape::Tile(_) => {}
            Shape::Point => self.to.shape("point"),
            Shape::Ellipse => self.to.shape("ellipse"),
            Shape::Capsule => self.to.shape("capsule"),
            Shape::Text => self.text(object.raw.as_deref().unwrap_or_default()),
            Shape::Polygon(corners) => self.to.points("polygon", corners.iter().map(relative)),
            Shape::Polyline(corners) => self.to.points("polyline", corners.iter().map(relative)),
        }
        self.to.end();
    }

    fn text(&mut self, text: &serde_json::Value) {
        const STYLE: &str = "fontfamily pixelsize wrap color bold italic underline strikeout kerning halign valign";
        let stated = |name: &'static str| {
            let value = &text[name];
            let plain = value.as_bool().map(Scalar::Flag).or(value.as_i64().map(Scalar::Whole));
            Some((name, plain.or(value.as_str().filter(|it| !it.is_empty()).map(Into::into))?))
        };
        self.to.text(text["text"].as_str().unwrap_or_default(), STYLE.split(' ').filter_map(stated).collect());
    }

    fn fields(&mut self, fields: &[Field]) {
        self.to.properties(&self.properties(fields));
    }

    pub fn properties<'a>(&self, fields: &'a [Field]) -> Vec<Property<'a>> {
        let mut properties = Vec::with_capacity(fields.len());
        for Field { name, class, value } in fields {
            let (kind, content) = match value {
                FieldValue::Plain(Value::Bool(flag)) => ("bool", Content::One((*flag).into())),
                FieldValue::Plain(Value::Integer(whole)) if i32::try_from(*whole).is_ok() => {
                    ("int", Content::One((*whole as i32).into()))
                }
                FieldValue::Plain(Value::Number(number)) => ("float", Content::One((*number).into())),
                FieldValue::Plain(text) => ("string", Content::One(text.to_string().into())),
                FieldValue::Colour(colour) => ("color", Content::One(colour.as_str().into())),
                FieldValue::File(path) => ("file", Content::One(relative_path(path, self.folder).into())),
                FieldValue::Object(id) => ("object", Content::One((*id).into())),
                FieldValue::Members(members) => ("class", Content::Members(self.properties(members))),
                FieldValue::List(items) => ("list", Content::Items(self.properties(items))),
                FieldValue::Point(point) => {
                    properties.extend(["cx", "cy"].into_iter().enumerate().map(|(axis, suffix)| {
                        let cell = ((point[axis] + self.origin[axis]) / f64::from(self.map.cell_size()[axis])).floor();
                        let content = Content::One(Scalar::Whole(cell as i64));
                        Property { name: format!("{name}.{suffix}").into(), kind: "int", class: "", content }
                    }));
                    continue;
                }
            };
            properties.push(Property { name: Cow::Borrowed(name), kind, class, content });
        }
        properties
    }
}

/// LDtk's lists are written as `name.0`, since only the newest Tiled reads a list.
pub(super) fn flat(fields: &[Field]) -> Vec<Field> {
    let mut leaves = Vec::new();
    for field in fields {
        field.leaves(&field.name, &mut |name, value| leaves.push(Field::new(name, value.clone())));
    }
    leaves
}
