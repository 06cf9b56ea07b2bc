//! A glTF blockout in one file: a mesh for each room, and an empty node for every other placement.

mod blockout;

use std::collections::HashMap;

use base64::Engine;
use indexmap::IndexMap;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use self::blockout::{Shape, Vertex};
use super::format::Exporter;
use super::placement::Detail;
use super::{Options, Placement, Preset, Scene};
use crate::Property;
use crate::defaults::is_default;
use crate::geometry::direction;
use crate::level::Level;
use crate::palette::{Colour, Palette};

const MATERIALS: [(&str, Colour); 4] = [
    ("wall", Palette::DARK.weak),
    ("passive", Palette::DARK.passive),
    ("aggressive", Palette::DARK.aggressive),
    ("special", Palette::DARK.special),
];

/// glTF's numbers for a 32-bit float, and for a buffer of vertices.
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;

pub(super) struct Gltf;

/// Each node is made as it is written, because all of them together outweigh the file.
#[derive(Serialize)]
#[serde(bound = "Nodes: Iterator<Item: Serialize> + Clone")]
struct Document<Nodes> {
    #[serde(flatten)]
    rest: Value,
    #[serde(serialize_with = "as_list")]
    nodes: Nodes,
}

fn as_list<S: Serializer>(items: &(impl Iterator<Item: Serialize> + Clone), serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(items.clone())
}

#[derive(Default, Serialize)]
struct Node<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "is_default")]
    children: Vec<usize>,
    #[serde(skip_serializing_if = "is_default")]
    mesh: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    translation: [f64; 3],
    #[serde(skip_serializing_if = "is_default")]
    rotation: Option<[f32; 4]>,
    #[serde(skip_serializing_if = "is_default")]
    scale: Option<[i8; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    extras: Option<Extras<'a>>,
}

/// What the level says of a node, and the game's own data.
struct Extras<'a>(Vec<(&'a str, Detail<'a>)>, &'a [Property]);

impl Serialize for Extras<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.0.iter().try_for_each(|(name, detail)| map.serialize_entry(name, detail))?;
        if !self.1.is_empty() {
            map.serialize_entry("properties", &self.1.iter().map(Detail::of).collect::<IndexMap<_, _>>())?;
        }
        map.end()
    }
}

impl Exporter<Level> for Gltf {
    fn write(&self, level: &Level, options: &Options) -> String {
        let scene = Scene::new(level, Preset::Gltf, options);

        let mut openings = vec![Vec::new(); level.rooms.len()];
        for door in &level.doors {
            door.rooms.iter().for_each(|&room| openings[room].push([door.from, door.to]));
        }
        let mut geometry = Geometry::default();
        let mut known = HashMap::new();
        let meshes = level.rooms.iter().zip(&openings).map(|(room, openings)| {
            let key = (Shape::new(room, openings, options.metres_per_unit), Palette::DARK.room(room));
            *known.entry(key).or_insert_with_key(|(shape, colour)| {
                geometry.add_mesh(&room.room, shape.triangles(options.wall_height), *colour)
            })
        });
        let meshes: Vec<_> = meshes.collect();

        let layers: Vec<_> = scene.layers().collect();
        let (first_layer, root) = (scene.placements.len(), scene.placements.len() + layers.len());
        let placements = scene
            .placements
            .iter()
            .enumerate()
            .map(|(index, placement)| Node { mesh: meshes.get(index).copied().flatten(), ..node(placement, level) });
        let layers = layers.iter().scan(0, |end, (kind, layer)| {
            *end += layer.len();
            Some(Node { name: kind.names().1, children: (*end - layer.len()..*end).collect(), ..Node::default() })
        });
        let nodes = placements.chain(layers).chain(std::iter::once_with(|| {
            let extras = Some(Extras(scene.details().into(), &[]));
            // Unity's importers negate x, and its preset negates z. The two differ by a half turn.
            let rotation = (options.preset == Some(Preset::Unity3d)).then_some([0.0, 1.0, 0.0, 0.0]);
            Node { name: "Level", children: (first_layer..root).collect(), rotation, extras, ..Node::default() }
        }));

        let mut rest = geometry.finish();
        rest["asset"] = json!({"version": "2.0", "generator": "locolib"});
        rest["scene"] = json!(0);
        rest["scenes"] = json!([{"name": level.level, "nodes": [root]}]);
        crate::file::Syntax::Json.compact(&Document { rest, nodes }) + "\n"
    }
}

fn node<'a>(placement: &'a Placement, level: &'a Level) -> Node<'a> {
    let (at, half_turn) = (placement.position, direction(placement.rotation / 2.0));
    Node {
        name: &placement.name,
        translation: [at.x, at.y, at.z],
        rotation: (placement.rotation != 0.0).then_some([0.0, half_turn.y as f32, 0.0, half_turn.x as f32]),
        scale: placement.mirrored.then_some([-1, 1, 1]),
        extras: Some(Extras(placement.details(level).collect(), &placement.properties)),
        ..Node::default()
    }
}

#[derive(Default)]
struct Geometry {
    bytes: Vec<u8>,
    accessors: Vec<Value>,
    meshes: Vec<Value>,
}

impl Geometry {
    fn add_mesh(&mut self, name: &str, [floor, walls]: [Vec<Vertex>; 2], colour: Colour) -> Option<usize> {
        let material = MATERIALS.iter().position(|&(_, known)| known == colour).unwrap_or_default();
        let parts = [(floor, material), (walls, 0)].into_iter().filter(|(vertices, _)| !vertices.is_empty());
        let primitives: Vec<_> = parts.map(|(vertices, material)| self.add_primitive(&vertices, material)).collect();
        (!primitives.is_empty()).then(|| {
            self.meshes.push(json!({"name": name, "primitives": primitives}));
            self.meshes.len() - 1
        })
    }

    fn add_primitive(&mut self, vertices: &[Vertex], material: usize) -> Value {
        let (first, offset) = (self.accessors.len(), self.bytes.len());
        let accessor = |offset| json!({"bufferView": 0, "byteOffset": offset, "componentType": FLOAT, "count": vertices.len(), "type": "VEC3"});
        let extreme = |pick: fn(f32, f32) -> f32| {
            json!([0, 1, 2].map(|axis| vertices.iter().map(|[position, _]| position[axis]).reduce(pick)))
        };
        let mut positions = accessor(offset);
        (positions["min"], positions["max"]) = (extreme(f32::min), extreme(f32::max));
        self.accessors.extend([positions, accessor(offset + size_of::<[f32; 3]>())]);
        self.bytes.extend(vertices.as_flattened().as_flattened().iter().flat_map(|number| number.to_le_bytes()));
        json!({"attributes": {"POSITION": first, "NORMAL": first + 1}, "material": material})
    }

    /// glTF allows no empty list, so a level with no mesh has none of these.
    fn finish(self) -> Value {
        if self.meshes.is_empty() {
            return json!({});
        }
        let materials = MATERIALS.map(|(name, colour)| {
            let [red, green, blue] = colour.0.map(|channel| libm::powf(f32::from(channel) / 255.0, 2.2));
            json!({"name": name, "pbrMetallicRoughness": {"baseColorFactor": [red, green, blue, 1], "metallicFactor": 0}})
        });
        let (length, data) = (self.bytes.len(), base64::engine::general_purpose::STANDARD.encode(&self.bytes));
        json!({
            "materials": materials,
            "meshes": self.meshes,
            "accessors": self.accessors,
            "bufferViews": [{"buffer": 0, "byteLength": length, "byteStride": size_of::<Vertex>(), "target": ARRAY_BUFFER}],
            "buffers": [{"byteLength": length, "uri": format!("data:application/octet-stream;base64,{data}")}],
        })
    }
}
