//! A Godot scene: an instance of each asset, the rooms' tiles, and a plain floor for each room that has neither.

use indexmap::IndexSet;

use super::details::{Detail, facts};
use super::error::ExportError;
use super::out::Out;
use super::text::{Quoted, put};
use super::tile_map::godot::{Tiles, tiles};
use super::{Options, Placement, PlacementKind, Preset, Vector3};
use crate::Property;
use crate::geometry::direction;
use crate::level::Level;
use crate::palette::{Colour, Palette};
use crate::rounding::rounded;
use crate::scene::Placements;
use crate::tiles::TileMap;
use crate::tiles::maps::Projection;

/// The major version, which decides the names of nodes and arrays.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Godot {
    Three,
    Four,
}

impl Godot {
    pub fn write(self, out: &mut Out, map: &TileMap, level: &Level, options: &Options) -> Result<(), ExportError> {
        let map = Some(map).filter(|map| !map.is_empty() && map.projection == Projection::Orthogonal);
        let options = &Options {
            pixels_per_unit: map.map_or(options.pixels_per_unit, TileMap::pixels_per_unit),
            ..options.clone()
        };
        let is_3d = options.preset.is_some_and(Preset::is_3d);
        let placements = Placements::new(level, if is_3d { Preset::Godot3d } else { Preset::Godot2d }, options);
        let assets = level.rooms.iter().map(|room| &room.asset).chain(level.doors.iter().map(|door| &door.asset));
        let assets = assets.chain(level.walls.iter().map(|wall| &wall.asset));
        let assets: IndexSet<_> = assets.chain(level.props.iter().map(|prop| &prop.asset)).collect();
        let assets = assets.into_iter().filter_map(|asset| scene_path(asset, options)).collect();
        let mut writer = Writer { out, version: self, is_3d, assets, options };
        let tiles = map.map(|map| tiles(map, self == Self::Four, writer.assets.len(), &options.out_folder));
        let tiles = tiles.transpose()?.unwrap_or_default();
        writer.header(&tiles);

        put!(writer.out, "\n[node name=\"Level\" type=\"{}\"]\n", writer.plain_node());
        writer.metadata(facts(level, &level.seed.to_string()).into_iter(), &[]);
        writer.out.push_str(&tiles.nodes);
        writer.blockout(&placements, |id| map.is_some_and(|map| map.has_room(id)));
        for (kind, layer) in placements.layers() {
            writer.group(kind.names().1);
            layer.for_each(|index| writer.placement(&placements.get(index), level));
        }
        Ok(())
    }
}

/// The path of the scene that `asset` names. A guess would stop the whole level from loading, so there is none.
fn scene_path(asset: &str, options: &Options) -> Option<String> {
    const ENDINGS: [&str; 6] = [".tscn", ".scn", ".escn", ".glb", ".gltf", ".blend"];
    let is_file = ENDINGS.iter().any(|end| asset.ends_with(end));
    match &options.asset_path {
        _ if asset.is_empty() => None,
        _ if asset.starts_with("res://") => Some(asset.into()),
        Some(pattern) => {
            // An asset that has an extension keeps it, and gets no second one.
            let bare = ENDINGS.iter().find_map(|end| pattern.strip_suffix(end)).filter(|_| is_file);
            Some(bare.unwrap_or(pattern).replace("{}", asset))
        }
        None => is_file.then(|| format!("res://{asset}")),
    }
}

const FLOORS: [Colour; 3] = [Palette::DARK.passive, Palette::DARK.aggressive, Palette::DARK.special];

struct Writer<'a, 'o> {
    out: &'a mut Out<'o>,
    version: Godot,
    is_3d: bool,
    assets: IndexSet<String>,
    options: &'a Options,
}

impl Writer<'_, '_> {
    /// The name of something in Godot 3, or in Godot 4.
    fn either(&self, three: &'static str, four: &'static str) -> &'static str {
        if self.version == Godot::Three { three } else { four }
    }

    fn plain_node(&self) -> &'static str {
        if self.is_3d { self.either("Spatial", "Node3D") } else { "Node2D" }
    }

    /// Godot 3 numbers its resources, and Godot 4 names them.
    fn id(&self, index: usize) -> String {
        format!("{quote}{}{quote}", index + 1, quote = self.either("", "\""))
    }

    fn header(&mut self, tiles: &Tiles) {
        let materials = if self.is_3d { &FLOORS[..] } else { &[] };
        let (steps, format) = (self.assets.len() + materials.len() + tiles.resource_count + 1, self.either("2", "3"));
        put!(self.out, "[gd_scene load_steps={steps} format={format}]\n");
        for (index, path) in self.assets.iter().enumerate() {
            let id = self.id(index);
            put!(self.out, "\n[ext_resource type=\"PackedScene\" path={} id={id}]\n", Quoted(path));
        }
        put!(self.out, "{}{}", tiles.textures, tiles.resources);
        for (index, &colour) in materials.iter().enumerate() {
            let (class, id) = (self.either("SpatialMaterial", "StandardMaterial3D"), self.id(index));
            put!(self.out, "\n[sub_resource type=\"{class}\" id={id}]\nalbedo_color = {}\n", literal(colour));
        }
    }

    fn group(&mut self, name: &str) {
        let class = self.plain_node();
        put!(self.out, "\n[node name=\"{name}\" type=\"{class}\" parent=\".\"]\n");
    }

    fn instance(&self, asset: &str) -> Option<usize> {
        self.assets.get_index_of(&scene_path(asset, self.options)?)
    }

    fn placement(&mut self, placement: &Placement, level: &Level) {
        let (name, parent) = (&placement.name, placement.kind.names().1);
        let made_of = match (self.instance(&placement.asset), placement.kind, self.is_3d) {
            (Some(index), ..) => format!("instance=ExtResource({})", self.id(index)),
            (None, PlacementKind::Room, _) => format!("type=\"{}\"", self.plain_node()),
            (None, _, true) => format!("type=\"{}\"", self.either("Position3D", "Marker3D")),
            (None, _, false) => format!("type=\"{}\"", self.either("Position2D", "Marker2D")),
        };
        put!(self.out, "\n[node name=\"{name}\" parent=\"{parent}\" {made_of}]\n");
        let Vector3 { x, y, z } = placement.position;
        let flip = if placement.mirrored { -1.0 } else { 1.0 };
        if self.is_3d {
            let turn = direction(placement.rotation);
            let [xx, xz, zx, zz] = [flip * turn.x, turn.y, -flip * turn.y, turn.x].map(rounded);
            let class = self.either("Transform", "Transform3D");
            put!(self.out, "transform = {class}({xx}, 0, {xz}, 0, 1, 0, {zx}, 0, {zz}, {x}, {y}, {z})\n");
        } else {
            let radians = rounded(placement.rotation.to_radians());
            put!(self.out, "position = Vector2({x}, {y})\nrotation = {radians:?}\nscale = Vector2({flip}, 1)\n");
            self.stack(placement);
        }
        self.metadata(placement.details(level), &placement.properties);
    }

    /// In 2D, higher floors are drawn over lower ones.
    fn stack(&mut self, placement: &Placement) {
        const MOST: i32 = 4096;
        if placement.floor != 0 {
            put!(self.out, "z_index = {}\n", placement.floor.clamp(-MOST, MOST));
        }
    }

    /// `loco` holds what the level says of a node, and `properties` the game's own data.
    fn metadata<'a>(&mut self, details: impl Iterator<Item = (&'a str, Detail<'a>)>, own: &'a [Property]) {
        let [before, between, after] = match self.version {
            Godot::Three => ["__meta__ = {\"loco\": ", ", \"properties\": ", "}\n"],
            Godot::Four => ["metadata/loco = ", "\nmetadata/properties = ", "\n"],
        };
        self.out.push_str(before);
        self.dictionary(details);
        self.out.push_str(between);
        self.dictionary(own.iter().map(Detail::of));
        self.out.push_str(after);
    }

    fn dictionary<'a>(&mut self, entries: impl Iterator<Item = (&'a str, Detail<'a>)>) {
        self.out.push_str("{");
        for (index, (name, value)) in entries.enumerate() {
            put!(self.out, "{}{}: ", if index > 0 { ", " } else { "" }, Quoted(name));
            match value {
                Detail::Text(text) => put!(self.out, "{}", Quoted(text)),
                Detail::Whole(whole) => put!(self.out, "{whole}"),
                Detail::Number(number) => put!(self.out, "{number:?}"),
                // JSON is also how Godot writes a dictionary.
                Detail::Encounter(encounter) => self.out.push_json(encounter),
                Detail::Flag(flag) => put!(self.out, "{flag}"),
            }
        }
        self.out.push_str("}");
    }

    fn blockout(&mut self, placements: &Placements, has_tiles: impl Fn(usize) -> bool) {
        let rooms = placements.level.rooms.iter();
        let bare: Vec<_> = rooms.filter(|room| !has_tiles(room.id) && self.instance(&room.asset).is_none()).collect();
        if !bare.is_empty() {
            self.group("Blockout");
        }
        for room in bare {
            let placement @ Placement { name, outline, .. } = &placements.get(room.id);
            let colour = Palette::DARK.room(room);
            let class = if self.is_3d { self.either("CSGPolygon", "CSGPolygon3D") } else { "Polygon2D" };
            put!(self.out, "\n[node name=\"{name}\" type=\"{class}\" parent=\"Blockout\"]\n");
            if self.is_3d {
                // The polygon lies in x and y, and is extruded along -z: a quarter turn makes it a floor.
                let material = self.id(FLOORS.iter().position(|&floor| floor == colour).unwrap_or_default());
                let class = self.either("Transform", "Transform3D");
                put!(
                    self.out,
                    "transform = {class}(1, 0, 0, 0, 0, 1, 0, -1, 0, 0, {}, 0)\ndepth = 0.1\n",
                    outline[0].y
                );
                put!(self.out, "use_collision = true\nmaterial = SubResource({material})\n");
            } else {
                put!(self.out, "color = {}\n", literal(colour));
                self.stack(placement);
            }
            let class = self.either("PoolVector2Array", "PackedVector2Array");
            put!(self.out, "polygon = {class}(");
            for (index, corner) in outline.iter().enumerate() {
                let y = if self.is_3d { 0.0 - corner.z } else { corner.y };
                put!(self.out, "{}{}, {y}", if index > 0 { ", " } else { "" }, corner.x);
            }
            self.out.push_str(")\n");
        }
    }
}

fn literal(colour: Colour) -> String {
    let [red, green, blue] = colour.0.map(|channel| f64::from(channel) / 255.0);
    format!("Color({red:.3}, {green:.3}, {blue:.3}, 1)")
}
