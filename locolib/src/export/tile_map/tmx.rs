//! A tile map as TMX.

use std::collections::HashMap;
use std::path::Path;

use crate::Value;
use crate::export::details::{Detail, facts};
use crate::export::options::Options;
use crate::export::text::{Xml, put};
use crate::export::tiled::{Frame, write_properties};
use crate::file::relative_path;
use crate::geometry::Preset;
use crate::level::Level;
use crate::rounding::rounded;
use crate::scene::Placements;
use crate::tiles::maps::{Layer, Projection};
use crate::tiles::{CellRect, Field, FieldValue, Image, MapObject, Shape, Tile, TileLayer, TileMap, Tileset};

/// A map that would have more cells than this in all its layers, most of them empty, is written in chunks.
const MOST_CELLS: u64 = 4_000_000;

pub(in crate::export) fn frame<'a>(map: &TileMap, level: &'a Level, options: &Options) -> Frame<'a> {
    let layers = (map.layers().len() + map.int_grids().len()) as u64;
    let is_sparse = map.bounds().area() > 4 * 256 * map.ground().chunks().len() as u64;
    let is_infinite = is_sparse && map.bounds().area().saturating_mul(layers) > MOST_CELLS;
    let first = if is_infinite { [0; 2] } else { map.bounds().first };
    let origin = [0, 1].map(|axis| -f64::from(first[axis]) * f64::from(map.cell_size()[axis]) + 0.0);
    let mut writer = Writer { out: String::new(), map, folder: &options.out_folder, origin, is_infinite, layers: 0 };

    let mut objects = HashMap::<_, Vec<_>>::new();
    map.objects().for_each(|object| objects.entry(object.layer.clone()).or_default().push(object));
    let last_object = objects.values().flatten().map(|object| object.id).max().unwrap_or(0) as usize;
    map.used_tilesets().into_iter().for_each(|tileset| writer.tileset(tileset));
    let mut first_value = map.tilesets().last().map_or(1, |last| last.first_id + last.count.max(1));
    let mut tilesets = std::mem::take(&mut writer.out);
    for (index, source) in map.sources.iter().enumerate() {
        map.layers().iter().filter(|it| it.source == index).for_each(|layer| writer.tile_layer(layer, source, 0));
        if source.values.is_some() {
            let grids: Vec<_> = map.int_grids().iter().filter(|grid| grid.source == index).collect();
            let highest = grids.iter().flat_map(|grid| grid.tiles.iter()).map(|it| it.1.id()).max().unwrap_or(0);
            tilesets += &values_tileset(source, first_value);
            let has_tiles = map.layers().iter().any(|layer| layer.name == source.name);
            for grid in grids {
                let name = if has_tiles {
                    grid.name.replacen(&source.name, &format!("{}_values", source.name), 1)
                } else {
                    grid.name.clone()
                };
                writer.tile_layer(&TileLayer { name, visible: false, ..grid.clone() }, source, first_value);
            }
            let defined =
                source.values.iter().flat_map(|values| values.iter()).map(|it| it.value).fold(highest, u32::max);
            first_value = first_value.saturating_add(defined).saturating_add(1);
        } else if source.holds_objects {
            writer.object_layer(source, &objects.remove(&source.name).unwrap_or_default());
        }
    }

    // The level's own rooms, doors and keys would cover the picture.
    let scale = &Options { pixels_per_unit: map.pixels_per_unit(), ..options.clone() };
    let placements = Placements::new(level, Preset::Godot2d, scale);
    let is_shown = map.layers().iter().all(|layer| !layer.visible);
    let (orientation, width) = match map.projection {
        Projection::Orthogonal => ("orthogonal", map.cell_size()[0]),
        Projection::Isometric(width) => ("isometric", width),
    };
    put!(writer.out, " <group id=\"{}\" name=\"Level\" visible=\"{}\">\n", writer.layers + 1, u8::from(is_shown));
    let mut next_layer = writer.layers + 2;
    for (kind, _) in placements.layers() {
        put!(writer.out, " <objectgroup id=\"{next_layer}\" name=\"{}\">\n", kind.names().1);
        writer.out.extend([Frame::GAP, " </objectgroup>\n"]);
        next_layer += 1;
    }

    let mut out = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    let [columns, rows] = map.bounds().size;
    put!(
        out,
        r#"<map version="1.8" orientation="{orientation}" renderorder="right-down" width="{columns}" height="{rows}""#
    );
    put!(out, r#" tilewidth="{width}" tileheight="{}" infinite="{}""#, map.cell_size()[1], u8::from(is_infinite));
    put!(out, " nextlayerid=\"{next_layer}\" nextobjectid=\"{}\">\n", last_object + placements.count() + 1);
    let own = [("origin_x", origin[0]), ("origin_y", origin[1])].map(|(name, at)| (name, Detail::Whole(at as i64)));
    write_properties(&mut out, " ", facts(level, &level.seed.to_string()).into_iter().chain(own), &[]);
    let text = out + &tilesets + &writer.out + " </group>\n</map>\n";
    let layers = placements.layers().map(|(_, indices)| indices.collect()).collect();
    Frame { text, placements, layers, first_id: last_object + 1, origin }
}

/// A tile with no picture for each value of an IntGrid. A tile's number is its value.
fn values_tileset(source: &Layer, first_id: u32) -> String {
    let (mut out, values) = (String::new(), source.values.as_deref().unwrap_or_default());
    put!(out, " <tileset firstgid=\"{first_id}\" name=\"{}_values\"", Xml(&source.name));
    put!(out, " tilewidth=\"{0}\" tileheight=\"{0}\" tilecount=\"{1}\" columns=\"0\">\n", source.cell[0], values.len());
    values.iter().for_each(|it| put!(out, "  <tile id=\"{}\" type=\"{}\"/>\n", it.value, Xml(&it.name)));
    out + " </tileset>\n"
}

struct Writer<'a> {
    out: String,
    map: &'a TileMap,
    folder: &'a Path,
    /// Where the level's origin is on the map, in pixels.
    origin: [f64; 2],
    is_infinite: bool,
    /// How many layers have been written.
    layers: usize,
}

impl Writer<'_> {
    fn tileset(&mut self, tileset: &Tileset) {
        put!(self.out, " <tileset firstgid=\"{}\"", tileset.first_id);
        if let Some(file) = &tileset.file {
            return put!(self.out, " source=\"{}\"/>\n", Xml(&relative_path(file, self.folder)));
        }
        let Tileset { tile_size: [width, height], spacing, margin, count, columns, offset: [x, y], .. } = tileset;
        put!(self.out, r#" name="{}" tilewidth="{width}" tileheight="{height}""#, Xml(&tileset.name));
        put!(self.out, r#" spacing="{spacing}" margin="{margin}" tilecount="{count}" columns="{columns}""#);
        self.attribute("objectalignment", &tileset.alignment);
        self.out.push_str(">\n");
        if tileset.offset != [0; 2] {
            put!(self.out, "  <tileoffset x=\"{x}\" y=\"{y}\"/>\n");
        }
        self.fields(&tileset.fields, false);
        self.image(tileset.image.as_ref());
        for tile in &tileset.details {
            put!(self.out, "  <tile id=\"{}\"", tile.id);
            self.attribute("type", &tile.class);
            self.out.push_str(">\n");
            self.fields(&tile.fields, false);
            self.image(tile.image.as_ref());
            if !tile.collision.is_empty() {
                self.out.push_str("   <objectgroup draworder=\"index\">\n");
                tile.collision
                    .iter()
                    .zip(1..)
                    .for_each(|(shape, id)| self.object(&MapObject { id, ..shape.clone() }, [0.0; 2]));
                self.out.push_str("   </objectgroup>\n");
            }
            if !tile.frames.is_empty() {
                self.out.push_str("   <animation>\n");
                tile.frames
                    .iter()
                    .for_each(|[id, time]| put!(self.out, "    <frame tileid=\"{id}\" duration=\"{time}\"/>\n"));
                self.out.push_str("   </animation>\n");
            }
            self.out.push_str("  </tile>\n");
        }
        self.out.push_str(" </tileset>\n");
    }

    fn image(&mut self, image: Option<&Image>) {
        let Some(Image { path, size: [width, height], transparent }) = image else { return };
        put!(
            self.out,
            r#"  <image source="{}" width="{width}" height="{height}""#,
            Xml(&relative_path(path, self.folder))
        );
        self.attribute("trans", transparent);
        self.out.push_str("/>\n");
    }

    /// Writes nothing for an empty value.
    fn attribute(&mut self, name: &str, value: &str) {
        if !value.is_empty() {
            put!(self.out, " {name}=\"{}\"", Xml(value));
        }
    }

    fn begin_layer(&mut self, element: &str, name: &str, source: &Layer, opacity: f64, visible: bool) {
        self.layers += 1;
        put!(self.out, " <{element} id=\"{}\" name=\"{}\"", self.layers, Xml(name));
        self.attribute("visible", if visible { "" } else { "0" });
        self.attribute("tintcolor", &source.style.tint);
        if opacity != 1.0 {
            put!(self.out, " opacity=\"{}\"", rounded(opacity));
        }
    }

    /// `first_id` is added to each tile.
    fn tile_layer(&mut self, layer: &TileLayer, source: &Layer, first_id: u32) {
        self.begin_layer("layer", &layer.name, source, layer.opacity, layer.visible);
        if let [x, y] = layer.offset
            && layer.offset != [0; 2]
        {
            put!(self.out, " offsetx=\"{x}\" offsety=\"{y}\"");
        }
        let bounds = self.map.bounds();
        put!(self.out, " width=\"{}\" height=\"{}\">\n", bounds.size[0], bounds.size[1]);
        self.fields(&source.style.fields, false);
        self.out.push_str("  <data encoding=\"csv\">\n");
        if self.is_infinite {
            for (area @ CellRect { first: [x, y], size: [width, height] }, tiles) in layer.tiles.chunks() {
                put!(self.out, "   <chunk x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\">\n");
                self.rows(tiles, area, first_id);
                self.out.push_str("</chunk>\n");
            }
        } else {
            self.rows(&layer.tiles.within(bounds), bounds, first_id);
        }
        self.out.push_str("</data>\n </layer>\n");
    }

    fn rows(&mut self, tiles: &[Tile], area: CellRect, first_id: u32) {
        for row in tiles.chunks(area.size[0].max(1) as usize) {
            for &Tile(tile) in row {
                match tile {
                    0 => self.out.push_str("0,"),
                    _ => put!(self.out, "{},", tile.saturating_add(first_id)),
                }
            }
            self.out.push('\n');
        }
        if self.out.ends_with(",\n") {
            self.out.replace_range(self.out.len() - 2.., "\n");
        }
    }

    fn object_layer(&mut self, source: &Layer, objects: &[MapObject]) {
        self.begin_layer("objectgroup", &source.name, source, source.style.opacity, source.style.visible);
        self.out.push_str(">\n");
        self.fields(&source.style.fields, false);
        objects.iter().for_each(|object| self.object(object, self.origin));
        self.out.push_str(" </objectgroup>\n");
    }

    fn object(&mut self, object: &MapObject, origin: [f64; 2]) {
        let at = |shares: [f64; 2]| object.at([0, 1].map(|axis| (shares[axis] - 0.5) * object.size[axis]));
        let position = match &object.shape {
            Shape::Polygon(corners) | Shape::Polyline(corners) => corners[0],
            Shape::Tile(_) if self.map.projection != Projection::Orthogonal => object.centre,
            Shape::Tile(tile) => at(self.map.tileset_of(*tile).map_or([0.0, 1.0], |it| it.0.origin_shares())),
            _ => at([0.0; 2]),
        };
        put!(self.out, "  <object id=\"{}\"", object.id);
        self.attribute("name", &object.name);
        self.attribute("type", &object.class);
        put!(self.out, " x=\"{}\" y=\"{}\"", rounded(position[0] + origin[0]), rounded(position[1] + origin[1]));
        if let Shape::Tile(Tile(tile)) = object.shape {
            put!(self.out, " gid=\"{tile}\"");
        }
        if !matches!(object.shape, Shape::Point | Shape::Polygon(_) | Shape::Polyline(_)) {
            put!(self.out, " width=\"{}\" height=\"{}\"", rounded(object.size[0]), rounded(object.size[1]));
        }
        if object.rotation != 0.0 && !matches!(object.shape, Shape::Polygon(_) | Shape::Polyline(_)) {
            put!(self.out, " rotation=\"{}\"", rounded(object.rotation));
        }
        self.attribute("visible", if object.visible { "" } else { "0" });
        self.out.push_str(">\n");
        self.fields(&object.fields, object.entity().is_some());
        match &object.shape {
            Shape::Rectangle | Shape::Tile(_) => {}
            Shape::Point => self.out.push_str("   <point/>\n"),
            Shape::Ellipse => self.out.push_str("   <ellipse/>\n"),
            Shape::Capsule => self.out.push_str("   <capsule/>\n"),
            Shape::Text => self.text(object.raw.as_deref().unwrap_or_default()),
            Shape::Polygon(corners) | Shape::Polyline(corners) => {
                let element = if matches!(object.shape, Shape::Polygon(_)) { "polygon" } else { "polyline" };
                let corner = |[x, y]: &[f64; 2]| format!("{},{}", rounded(x - position[0]), rounded(y - position[1]));
                put!(
                    self.out,
                    "   <{element} points=\"{}\"/>\n",
                    corners.iter().map(corner).collect::<Vec<_>>().join(" ")
                );
            }
        }
        self.out.push_str("  </object>\n");
    }

    fn text(&mut self, text: &serde_json::Value) {
        self.out.push_str("   <text");
        for name in "fontfamily pixelsize wrap color bold italic underline strikeout kerning halign valign".split(' ') {
            let value = &text[name];
            let number = value.as_bool().map(u64::from).or(value.as_u64()).map(|number| number.to_string());
            self.attribute(name, number.as_deref().or(value.as_str()).unwrap_or_default());
        }
        put!(self.out, ">{}</text>\n", Xml(text["text"].as_str().unwrap_or_default()));
    }

    /// LDtk's lists are written `flat`, as `name.0`, since only the newest Tiled reads a list.
    fn fields(&mut self, fields: &[Field], flat: bool) {
        if fields.is_empty() {
            return;
        }
        self.out.push_str("   <properties>\n");
        for field in fields {
            match flat {
                true => field.leaves(&field.name, &mut |name, value| self.field("property", name, "", value)),
                false => self.field("property", &field.name, &field.class, &field.value),
            }
        }
        self.out.push_str("   </properties>\n");
    }

    fn field(&mut self, element: &str, name: &str, class: &str, value: &FieldValue) {
        let (kind, text) = match value {
            FieldValue::Plain(Value::Bool(flag)) => ("bool", flag.to_string()),
            FieldValue::Plain(Value::Integer(whole)) if i32::try_from(*whole).is_ok() => ("int", whole.to_string()),
            FieldValue::Plain(Value::Number(number)) => ("float", number.to_string()),
            FieldValue::Plain(text) => ("", text.to_string()),
            FieldValue::Colour(colour) => ("color", colour.clone()),
            FieldValue::File(path) => ("file", relative_path(path, self.folder)),
            FieldValue::Object(id) => ("object", id.to_string()),
            FieldValue::Members(_) => ("class", String::new()),
            FieldValue::List(_) => ("list", String::new()),
            FieldValue::Point(point) => {
                for (axis, suffix) in ["cx", "cy"].into_iter().enumerate() {
                    let cell = ((point[axis] + self.origin[axis]) / f64::from(self.map.cell_size()[axis])).floor();
                    self.field(
                        element,
                        &format!("{name}.{suffix}"),
                        "",
                        &FieldValue::Plain(Value::Integer(cell as i64)),
                    );
                }
                return;
            }
        };
        put!(self.out, "    <{element}");
        [("name", name), ("type", kind), ("propertytype", class)].into_iter().for_each(|it| self.attribute(it.0, it.1));
        let (FieldValue::Members(inner) | FieldValue::List(inner)) = value else {
            return put!(self.out, " value=\"{}\"/>\n", Xml(&text));
        };
        self.out.push_str(">\n");
        match kind {
            "class" => self.fields(inner, false),
            _ => inner.iter().for_each(|item| self.field("item", "", &item.class, &item.value)),
        }
        put!(self.out, "    </{element}>\n");
    }
}
