//! The tile maps, the collision and the objects of a Godot scene.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use indexmap::IndexSet;

use super::names::Names;
use crate::Value;
use crate::export::error::ExportError;
use crate::export::text::{Quoted, put};
use crate::file::relative_path;
use crate::rounding::rounded;
use crate::tiles::maps::Layer;
use crate::tiles::{CellRect, FieldValue, Ground, MapObject, Shape, Tile, TileLayer, TileMap};

/// The parts of a scene's text that a tile map adds.
#[derive(Default)]
pub(in crate::export) struct Tiles {
    pub textures: String,
    pub resources: String,
    pub resource_count: usize,
    pub nodes: String,
}

/// `taken` is how many external resources the scene already has.
pub(in crate::export) fn tiles(
    map: &TileMap,
    is_four: bool,
    taken: usize,
    folder: &Path,
) -> Result<Tiles, ExportError> {
    if [map.bounds().first, map.bounds().last()].as_flattened().iter().any(|&at| i16::try_from(at).is_err()) {
        return Err(ExportError::Invalid(
            "Godot holds no tile more than 32767 cells from the origin; make the level smaller".into(),
        ));
    }
    let (parts, textures, names) = Default::default();
    let mut writer = Writer { parts, map, is_four, taken, folder, textures, names };
    writer.tile_set();
    writer.parts.nodes.push_str("\n[node name=\"Tiles\" type=\"Node2D\" parent=\".\"]\n");
    let mut objects = HashMap::<_, Vec<_>>::new();
    map.objects().for_each(|object| objects.entry(object.layer.clone()).or_default().push(object));
    for (index, source) in map.sources.iter().enumerate() {
        map.layers().iter().filter(|layer| layer.source == index).for_each(|layer| writer.layer(layer, source));
        if source.holds_objects {
            writer.objects(source, &objects.remove(&source.name).unwrap_or_default());
        }
    }
    map.int_grids().iter().for_each(|grid| writer.int_grid(grid));
    writer.collision();
    Ok(writer.parts)
}

struct Writer<'a> {
    parts: Tiles,
    map: &'a TileMap,
    is_four: bool,
    taken: usize,
    folder: &'a Path,
    textures: IndexSet<&'a Path>,
    /// Of the nodes under `Tiles`.
    names: Names,
}

impl<'a> Writer<'a> {
    fn either(&self, three: &'static str, four: &'static str) -> &'static str {
        if self.is_four { four } else { three }
    }

    fn id(&self, number: usize) -> String {
        format!("{quote}{number}{quote}", quote = self.either("", "\""))
    }

    /// The texture of a tile, and its region there. A missing image would stop the scene from loading, so it is none.
    fn texture(&mut self, tile: Tile) -> Option<(String, [u32; 4])> {
        let (tileset, id) = self.map.tileset_of(tile)?;
        let (image, region) = tileset.region(id)?;
        if !self.textures.contains(&*image.path) && image.path.is_file() {
            self.textures.insert(&image.path);
            let (class, id) = (self.either("Texture", "Texture2D"), self.id(self.taken + self.textures.len()));
            let path = relative_path(&image.path, self.folder);
            put!(self.parts.textures, "\n[ext_resource type=\"{class}\" path={} id={id}]\n", Quoted(&path));
            self.parts.resource_count += 1;
        }
        let number = self.taken + self.textures.get_index_of(&*image.path)? + 1;
        Some((format!("ExtResource({})", self.id(number)), region))
    }

    /// Godot 4's atlas for a tile, and the tile's column and row there.
    fn in_atlas(&self, tile: Tile) -> [u32; 3] {
        match self.map.tileset_of(tile) {
            Some((set, id)) if set.image.is_some() => [set.first_id, id % set.columns.max(1), id / set.columns.max(1)],
            _ => [tile.id(), 0, 0],
        }
    }

    fn tile_set(&mut self) {
        let used: BTreeSet<_> = self.map.layers().iter().flat_map(|it| it.tiles.iter()).map(|it| it.1.id()).collect();
        let (mut set, mut atlas) = (String::new(), None);
        for tile in used.into_iter().map(Tile) {
            let (Some((tileset, _)), id) = (self.map.tileset_of(tile), tile.id()) else { continue };
            let (texture, [source, column, row]) = (self.texture(tile), self.in_atlas(tile));
            if !self.is_four {
                put!(set, "{id}/name = \"{id}\"\n");
                texture.iter().for_each(|(it, [x, y, w, h])| {
                    put!(set, "{id}/texture = {it}\n{id}/region = Rect2({x}, {y}, {w}, {h})\n");
                });
            } else if let Some((texture, [_, _, width, height])) = texture {
                if atlas.replace(source) != Some(source) {
                    let (out, [margin, spacing]) = (&mut self.parts.resources, [tileset.margin, tileset.spacing]);
                    put!(
                        out,
                        "\n[sub_resource type=\"TileSetAtlasSource\" id=\"atlas_{source}\"]\ntexture = {texture}\n"
                    );
                    put!(out, "margins = Vector2i({margin}, {margin})\nseparation = Vector2i({spacing}, {spacing})\n");
                    put!(out, "texture_region_size = Vector2i({width}, {height})\n");
                    put!(set, "sources/{} = SubResource(\"atlas_{source}\")\n", self.source_id(source));
                    self.parts.resource_count += 1;
                }
                put!(self.parts.resources, "{column}:{row}/0 = 0\n");
            }
        }
        let (id, [width, height]) = (self.id(1), self.map.cell_size());
        let size = if self.is_four { format!("tile_size = Vector2i({width}, {height})\n") } else { String::new() };
        put!(self.parts.resources, "\n[sub_resource type=\"TileSet\" id={id}]\n{size}{set}");
        self.parts.resource_count += 1;
    }

    /// A cell has 16 bits for it, and the id of a tile may need more.
    fn source_id(&self, first_id: u32) -> u32 {
        let sets = self.map.tilesets().iter().take_while(|set| set.first_id <= first_id);
        sets.map(|set| if set.image.is_some() { 1 } else { set.count.min(first_id - set.first_id + 1) }).sum()
    }

    fn node(&mut self, name: &str, class: &str) -> String {
        let name = self.names.identifier(name);
        put!(self.parts.nodes, "\n[node name=\"{name}\" type=\"{class}\" parent=\"Tiles\"]\n");
        name
    }

    fn style(&mut self, source: &Layer, opacity: f64, visible: bool) {
        let [red, green, blue, alpha] = source.style.multiplier(opacity).map(|it| rounded(f64::from(it) / 255.0));
        put!(self.parts.nodes, "visible = {visible}\nmodulate = Color({red}, {green}, {blue}, {alpha})\n");
    }

    /// Godot anchors a tile otherwise than Tiled does, so each size of tile has a node that is moved to suit it.
    fn layer(&mut self, layer: &TileLayer, source: &Layer) {
        let cell = self.map.cell_size();
        let (mut by_shift, mut atlases) = (BTreeMap::<[i32; 2], Vec<u32>>::new(), HashMap::new());
        for ([x, y], tile) in layer.tiles.iter() {
            let Some((tileset, _)) = self.map.tileset_of(tile) else { continue };
            let [width, height] = tileset.drawn_size(tile);
            let [across, down] =
                if self.is_four { [width - cell[0], cell[1] - height] } else { [0, 2 * (cell[1] - height)] };
            let data = by_shift.entry([across + 2 * tileset.offset[0], down + 2 * tileset.offset[1]]).or_default();
            let flips: u32 =
                tile.flips().into_iter().zip(0..).map(|(is_set, bit): (bool, u32)| u32::from(is_set) << bit).sum();
            data.push((y as u32) << 16 | x as u32 & 0xffff);
            if self.is_four {
                let [atlas, column, row] = self.in_atlas(tile);
                data.extend([
                    *atlases.entry(atlas).or_insert_with(|| self.source_id(atlas)) | column << 16,
                    row | flips << 28,
                ]);
            } else {
                data.extend([tile.id() | flips << 29, 0]);
            }
        }
        if by_shift.is_empty() {
            by_shift.insert([0; 2], Vec::new());
        }
        for (half_pixels, data) in by_shift {
            self.node(&layer.name, "TileMap");
            self.style(source, layer.opacity, layer.visible);
            let [x, y] = [0, 1].map(|axis| f64::from(layer.offset[axis]) + f64::from(half_pixels[axis]) / 2.0);
            let (id, size) = (self.id(1), format!("cell_size = Vector2({}, {})", cell[0], cell[1]));
            let setting = if self.is_four { "texture_filter = 1" } else { &size };
            let field =
                self.either("format = 1\ntile_data = PoolIntArray", "format = 2\nlayer_0/tile_data = PackedInt32Array");
            put!(self.parts.nodes, "position = Vector2({x}, {y})\ntile_set = SubResource({id})\n{setting}\n");
            put!(self.parts.nodes, "{field}({})\n", listed(data.into_iter().map(|number| number as i32)));
        }
    }

    fn metadata(&mut self, entries: &[(&str, String)]) {
        let entry = |(name, value): &(&str, String)| match self.is_four {
            true => format!("metadata/{name} = {value}\n"),
            false => format!("\"{name}\": {value}"),
        };
        match self.is_four {
            true => self.parts.nodes.extend(entries.iter().map(entry)),
            false => put!(self.parts.nodes, "__meta__ = {{{}}}\n", listed(entries.iter().map(entry))),
        }
    }

    fn int_grid(&mut self, grid: &TileLayer) {
        self.node(&format!("{}_values", grid.name), "Node");
        let cells = grid.tiles.iter().flat_map(|([x, y], value)| [x, y, value.id() as i32]);
        self.metadata(&[("cells", format!("{}({})", self.either("PoolIntArray", "PackedInt32Array"), listed(cells)))]);
    }

    /// The walls and the barriers.
    fn collision(&mut self) {
        let (ground, [width, height]) = (self.map.ground(), self.map.cell_size());
        let walls = ground.iter().filter(|it| it.1 == Ground::Wall).map(|it| it.0);
        let barriers = self.map.barriers().into_iter().flat_map(CellRect::cells);
        let boxes = CellRect::covering(walls.chain(barriers.filter(|&cell| ground.get(cell) == Ground::Outside)));
        let (body, class) =
            (self.node("Collision", "StaticBody2D"), self.either("PoolVector2Array", "PackedVector2Array"));
        for (index, CellRect { first: [left, top], size }) in boxes.into_iter().enumerate() {
            let [right, bottom] = [left + size[0], top + size[1]];
            let corners =
                [[left, top], [right, top], [right, bottom], [left, bottom]].map(|[x, y]| [x * width, y * height]);
            put!(
                self.parts.nodes,
                "\n[node name=\"solid_{index}\" type=\"CollisionPolygon2D\" parent=\"Tiles/{body}\"]\n"
            );
            put!(self.parts.nodes, "polygon = {class}({})\n", listed(corners.as_flattened()));
        }
    }

    fn objects(&mut self, source: &Layer, objects: &[MapObject]) {
        let parent = self.node(&source.name, "Node2D");
        self.style(
            source,
            source.style.opacity,
            source.style.visible || objects.iter().all(|it| it.entity().is_some()),
        );
        for object in objects {
            let tile =
                if let Shape::Tile(tile) = object.shape { self.texture(tile).map(|it| (tile, it)) } else { None };
            let class =
                if tile.is_some() { self.either("Sprite", "Sprite2D") } else { self.either("Position2D", "Marker2D") };
            let ([x, y], radians) = (object.centre.map(rounded), rounded(object.rotation.to_radians()));
            let out = &mut self.parts.nodes;
            put!(out, "\n[node name=\"object_{}\" type=\"{class}\" parent=\"Tiles/{parent}\"]\n", object.id);
            put!(out, "visible = {}\nposition = Vector2({x}, {y})\nrotation = {radians:?}\n", object.visible);
            if let Some((tile, (texture, [left, top, width, height]))) = tile {
                let [x, y] =
                    [(0, width), (1, height)].map(|(axis, side)| rounded(object.size[axis] / f64::from(side.max(1))));
                put!(
                    out,
                    "scale = Vector2({x}, {y})\ntexture = {texture}\nflip_h = {}\nflip_v = {}\n",
                    tile.flips_x(),
                    tile.flips_y()
                );
                put!(out, "region_enabled = true\nregion_rect = Rect2({left}, {top}, {width}, {height})\n");
            }
            let mut fields = Vec::new();
            for field in &object.fields {
                field.leaves(&field.name, &mut |name, value| {
                    fields.push(format!("{}: {}", Quoted(name), self.literal(value)));
                });
            }
            let vector = |point: [f64; 2]| self.literal(&FieldValue::Point(point));
            let is_line = matches!(object.shape, Shape::Polygon(_) | Shape::Polyline(_));
            let points = listed(object.corners().into_iter().filter(|_| is_line).map(vector));
            let (name, class, size) = (Quoted(&object.name), Quoted(&object.class), vector(object.size));
            let facts = format!(
                r#"{{"name": {name}, "class": {class}, "room": {}, "size": {size}, "points": [{points}]}}"#,
                object.room
            );
            self.metadata(&[("loco", facts), ("properties", format!("{{{}}}", listed(fields)))]);
        }
    }

    /// A reference is the name of its object's node.
    fn literal(&self, value: &FieldValue) -> String {
        match value {
            FieldValue::Plain(Value::Number(number)) => format!("{number:?}"),
            FieldValue::Plain(Value::String(text)) | FieldValue::Colour(text) => Quoted(text).to_string(),
            FieldValue::Plain(value) => value.to_string(),
            FieldValue::File(path) => Quoted(&relative_path(path, self.folder)).to_string(),
            FieldValue::Object(id @ 1..) => format!("\"object_{id}\""),
            FieldValue::Point([x, y]) => format!("Vector2({}, {})", rounded(*x), rounded(*y)),
            _ => "\"\"".into(),
        }
    }
}

fn listed(items: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    let mut out = String::new();
    items.into_iter().for_each(|item| put!(out, "{item}, "));
    out.truncate(out.len().saturating_sub(2));
    out
}
