//! The map of a level of tile rooms.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

use super::placements::{Objects, properties};
use super::writer::{Content, Element, List, Property, Scalar, Writer};
use crate::Value;
use crate::export::details::{Detail, facts};
use crate::export::options::Options;
use crate::file::relative_path;
use crate::geometry::Preset;
use crate::level::Level;
use crate::rounding::rounded;
use crate::scene::Placements;
use crate::tiles::maps::{Layer, Projection};
use crate::tiles::{CellRect, Field, FieldValue, Image, MapObject, Shape, Tile, TileLayer, TileMap, Tileset};

/// A map that would have more cells than this in all its layers, most of them empty, is written in chunks.
const MOST_CELLS: u64 = 4_000_000;

pub(super) fn write(to: &mut impl Writer, map: &TileMap, level: &Level, options: &Options) {
    let tile_layers = map.layers().len() + map.int_grids().len();
    let is_sparse = map.bounds().area() > 4 * 256 * map.ground().chunks().len() as u64;
    let is_infinite = is_sparse && map.bounds().area().saturating_mul(tile_layers as u64) > MOST_CELLS;
    let first = if is_infinite { [0; 2] } else { map.bounds().first };
    let origin = [0, 1].map(|axis| -f64::from(first[axis]) * f64::from(map.cell_size()[axis]) + 0.0);
    let mut objects = HashMap::<_, Vec<_>>::new();
    map.objects().for_each(|object| objects.entry(object.layer.clone()).or_default().push(object));
    let next_id = objects.values().flatten().map(|object| object.id).max().unwrap_or(0) as usize + 1;
    let scale = &Options { pixels_per_unit: map.pixels_per_unit(), ..options.clone() };
    let placements = &Placements::new(level, Preset::Godot2d, scale);
    let object_layers = map.sources.iter().filter(|source| source.holds_objects).count() + placements.layers().count();
    let (orientation, width) = match map.projection {
        Projection::Orthogonal => ("orthogonal", map.cell_size()[0]),
        Projection::Isometric(width) => ("isometric", width),
    };

    to.begin(Element::Map);
    to.set("version", "1.8");
    to.set("orientation", orientation);
    to.set("renderorder", "right-down");
    to.set("width", map.bounds().size[0]);
    to.set("height", map.bounds().size[1]);
    to.set("tilewidth", width);
    to.set("tileheight", map.cell_size()[1]);
    to.set("infinite", is_infinite);
    to.set("nextlayerid", tile_layers + object_layers + 2);
    to.set("nextobjectid", next_id + placements.count());
    let own = [("origin_x", origin[0]), ("origin_y", origin[1])].map(|(name, at)| (name, Detail::Whole(at as i64)));
    to.properties(&properties(facts(level, &level.seed.to_string()).into_iter().chain(own), &[]));

    let mut parts = Parts { to, map, folder: &options.out_folder, origin, is_infinite, layers: 0 };
    let first_values = parts.tilesets();
    parts.to.begin_list(List::Layers);
    for ((index, source), first_value) in map.sources.iter().enumerate().zip(first_values) {
        for layer in map.layers().iter().filter(|it| it.source == index) {
            parts.tile_layer(layer, &layer.name, source, None);
        }
        let has_tiles = map.layers().iter().any(|layer| layer.name == source.name);
        let renamed = if has_tiles { format!("{}_values", source.name) } else { source.name.clone() };
        for grid in map.int_grids().iter().filter(|grid| grid.source == index) {
            parts.tile_layer(grid, &grid.name.replacen(&source.name, &renamed, 1), source, Some(first_value));
        }
        if source.holds_objects {
            parts.object_layer(source, &objects.remove(&source.name).unwrap_or_default());
        }
    }

    // The level's own rooms, doors and keys would cover the picture.
    let group = parts.layers + 1;
    to.begin_layer(Element::Group, group, "Level", 1.0, map.layers().iter().all(|layer| !layer.visible));
    to.begin_list(List::Layers);
    let mut objects = Objects { placements, next_id, origin };
    for ((kind, indices), id) in placements.layers().zip(group + 1..) {
        to.begin_layer(Element::ObjectLayer, id, kind.names().1, 1.0, true);
        objects.write(to, indices);
        to.end();
    }
    for _group_and_map in 0..2 {
        to.end_list();
        to.end();
    }
}

/// Writes what the rooms' own maps hold.
struct Parts<'a, W> {
    to: &'a mut W,
    map: &'a TileMap,
    folder: &'a Path,
    /// Where the level's origin is on the map, in pixels.
    origin: [f64; 2],
    is_infinite: bool,
    /// How many layers have been written.
    layers: usize,
}

impl<W: Writer> Parts<'_, W> {
    /// Gives the id that the values of each source layer start at.
    fn tilesets(&mut self) -> Vec<u32> {
        let (map, mut first_values) = (self.map, Vec::new());
        self.to.begin_list(List::Tilesets);
        map.used_tilesets().into_iter().for_each(|tileset| self.tileset(tileset));
        let mut first_id = map.tilesets().last().map_or(1, |last| last.first_id + last.count.max(1));
        for (index, source) in map.sources.iter().enumerate() {
            first_values.push(first_id);
            if let Some(values) = &source.values {
                self.values_tileset(source, first_id);
                let grids = map.int_grids().iter().filter(|grid| grid.source == index);
                let used = grids.flat_map(|grid| grid.tiles.iter()).map(|it| it.1.id());
                let highest = used.chain(values.iter().map(|it| it.value)).max().unwrap_or(0);
                first_id = first_id.saturating_add(highest).saturating_add(1);
            }
        }
        self.to.end_list();
        first_values
    }

    /// A tile with no picture for each value of an IntGrid. A tile's number is its value.
    fn values_tileset(&mut self, source: &Layer, first_id: u32) {
        let (to, values) = (&mut *self.to, source.values.as_deref().unwrap_or_default());
        to.begin(Element::Tileset);
        to.set("firstgid", first_id);
        to.set("name", format!("{}_values", source.name));
        to.set("tilewidth", source.cell[0]);
        to.set("tileheight", source.cell[0]);
        to.set("tilecount", values.len());
        to.set("columns", 0);
        to.begin_list(List::Tiles);
        for value in values {
            to.begin(Element::Tile);
            to.set("id", value.value);
            to.set("type", &*value.name);
            to.end();
        }
        to.end_list();
        to.end();
    }

    fn tileset(&mut self, tileset: &Tileset) {
        self.to.begin(Element::Tileset);
        self.to.set("firstgid", tileset.first_id);
        if let Some(file) = &tileset.file {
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
        self.fields(&tileset.fields, false);
        self.image(tileset.image.as_ref());
        self.to.begin_list(List::Tiles);
        for tile in &tileset.details {
            self.to.begin(Element::Tile);
            self.to.set("id", tile.id);
            self.to.set_text("type", &tile.class);
            self.fields(&tile.fields, false);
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

    fn begin_layer(&mut self, element: Element, name: &str, source: &Layer, opacity: f64, visible: bool) {
        self.layers += 1;
        self.to.begin_layer(element, self.layers, name, rounded(opacity), visible);
        self.to.set_text("tintcolor", &source.style.tint);
    }

    /// An IntGrid has a `first_value`, which is added to each of its own, and is hidden.
    fn tile_layer(&mut self, layer: &TileLayer, name: &str, source: &Layer, first_value: Option<u32>) {
        self.begin_layer(Element::TileLayer, name, source, layer.opacity, layer.visible && first_value.is_none());
        if layer.offset != [0; 2] {
            self.to.set("offsetx", layer.offset[0]);
            self.to.set("offsety", layer.offset[1]);
        }
        let (bounds, first_id) = (self.map.bounds(), first_value.unwrap_or(0));
        self.to.set("width", bounds.size[0]);
        self.to.set("height", bounds.size[1]);
        self.fields(&source.style.fields, false);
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

    fn object_layer(&mut self, source: &Layer, objects: &[MapObject]) {
        self.begin_layer(Element::ObjectLayer, &source.name, source, source.style.opacity, source.style.visible);
        self.fields(&source.style.fields, false);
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
        self.fields(&object.fields, object.entity().is_some());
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

    /// LDtk's lists are written `flat`, as `name.0`, since only the newest Tiled reads a list.
    fn fields(&mut self, fields: &[Field], flat: bool) {
        if !flat {
            return self.to.properties(&self.properties(fields));
        }
        let mut leaves = Vec::new();
        for field in fields {
            field.leaves(&field.name, &mut |name, value| leaves.push(Field::new(name, value.clone())));
        }
        self.fields(&leaves, false);
    }

    fn properties<'a>(&self, fields: &'a [Field]) -> Vec<Property<'a>> {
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
