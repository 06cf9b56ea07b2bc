//! glTF and GLB: a node for each placement, with its model or its blockout.

mod store;

use std::collections::HashMap;
use std::ops::Range;

use base64::Engine;
use glam::{DAffine3, DVec3};
use indexmap::IndexMap;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use self::store::Store;
use super::details::Detail;
use super::{ExportError, Options, Placement, Preset, Scene};
use crate::Property;
use crate::defaults::is_default;
use crate::file::Syntax;
use crate::geometry::direction;
use crate::level::Level;
use crate::models::{Assembly, Instance, Measures, Part, Subject};

/// Each node is made as it is written, because all of them together outweigh the rest.
#[derive(Serialize)]
#[serde(bound = "Nodes: Iterator<Item: Serialize> + Clone")]
struct Document<Nodes> {
    #[serde(flatten)]
    rest: Map<String, Value>,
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
    scale: Option<[f32; 3]>,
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

/// What a placement's node holds: one mesh as it is, or a child for each part of its model.
enum Content {
    Mesh(usize),
    Children(Range<usize>),
}

/// A `.gltf` file, with its buffer in it.
pub(super) fn text(level: &Level, options: &Options) -> Result<String, ExportError> {
    Ok(write(level, options, true)?.0 + "\n")
}

/// A `.glb` file.
pub(super) fn binary(level: &Level, options: &Options) -> Result<Vec<u8>, ExportError> {
    let (json, buffer) = write(level, options, false)?;
    let too_large = || ExportError::Invalid("the level is too large for GLB, which holds 4 GiB".into());
    let length = u32::try_from(json.len() + buffer.len() + 32).map_err(|_| too_large())?;
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length };
    let bin = (!buffer.is_empty()).then(|| buffer.into());
    gltf::Glb { header, json: json.into_bytes().into(), bin }.to_vec().map_err(|_| too_large())
}

/// The JSON and the buffer.
fn write(level: &Level, options: &Options, embeds: bool) -> Result<(String, Vec<u8>), ExportError> {
    let scene = Scene::new(level, Preset::Gltf, options);
    let measures = Measures { metres_per_unit: options.metres_per_unit, wall_height: options.wall_height };
    let assembly = Assembly::new(level, &options.models, measures);
    if let Some(error) = assembly.error {
        return Err(ExportError::Invalid(error.to_string()));
    }
    let layers: Vec<_> = scene.layers().collect();
    let (first_layer, root) = (scene.placements.len(), scene.placements.len() + layers.len());

    let to_metres = DAffine3::from_scale(DVec3::splat(options.metres_per_unit));
    let (mut store, mut contents, mut parts) = (Store::default(), HashMap::new(), Vec::new());
    for Instance { subject, model, fit, .. } in &assembly.instances {
        let placement = match *subject {
            Subject::Room(id) => id,
            Subject::Door(index) => level.rooms.len() + index,
            Subject::Wall(index) => level.rooms.len() + level.doors.len() + index,
            Subject::Prop(index) => scene.placements.len() - level.props.len() + index,
        };
        let placed = |part: &Part| to_metres * *fit * part.transform;
        let content = match &model.parts[..] {
            [only] if placed(only).abs_diff_eq(DAffine3::IDENTITY, 1e-9) => Content::Mesh(store.mesh(&only.mesh)),
            several => {
                let first = root + 1 + parts.len();
                parts.extend(several.iter().map(|part| (&*part.name, store.mesh(&part.mesh), placed(part))));
                Content::Children(first..first + several.len())
            }
        };
        contents.insert(placement, content);
    }

    let placements = scene.placements.iter().enumerate().map(|(index, placement)| match contents.get(&index) {
        Some(Content::Mesh(mesh)) => Node { mesh: Some(*mesh), ..node(placement, level) },
        Some(Content::Children(children)) => Node { children: children.clone().collect(), ..node(placement, level) },
        None => node(placement, level),
    });
    let layers = layers.iter().scan(0, |end, (kind, layer)| {
        *end += layer.len();
        Some(Node { name: kind.names().1, children: (*end - layer.len()..*end).collect(), ..Node::default() })
    });
    let top = std::iter::once_with(|| {
        let extras = Some(Extras(scene.details().into(), &[]));
        // Unity's importers negate x, and its preset negates z. The two differ by a half turn.
        let rotation = (options.preset == Some(Preset::Unity3d)).then_some([0.0, 1.0, 0.0, 0.0]);
        Node { name: "Level", children: (first_layer..root).collect(), rotation, extras, ..Node::default() }
    });
    let nodes = placements.chain(layers).chain(top).chain(parts.iter().map(part_node));

    let (mut rest, buffer) = store.finish();
    if !buffer.is_empty() {
        let mut entry = json!({"byteLength": buffer.len()});
        if embeds {
            let data = base64::engine::general_purpose::STANDARD.encode(&buffer);
            entry["uri"] = format!("data:application/octet-stream;base64,{data}").into();
        }
        rest.insert("buffers".into(), vec![entry].into());
    }
    rest.insert("asset".into(), json!({"version": "2.0", "generator": "locolib"}));
    rest.insert("scene".into(), 0.into());
    rest.insert("scenes".into(), json!([{"name": level.level, "nodes": [root]}]));
    Ok((Syntax::Json.compact(&Document { rest, nodes }), buffer))
}

fn node<'a>(placement: &'a Placement, level: &'a Level) -> Node<'a> {
    let (at, half_turn) = (placement.position, direction(placement.rotation / 2.0));
    Node {
        name: &placement.name,
        translation: [at.x, at.y, at.z],
        rotation: (placement.rotation != 0.0).then_some([0.0, half_turn.y as f32, 0.0, half_turn.x as f32]),
        scale: placement.mirrored.then_some([-1.0, 1.0, 1.0]),
        extras: Some(Extras(placement.details(level).collect(), &placement.properties)),
        ..Node::default()
    }
}

fn part_node<'a>(&(name, mesh, transform): &(&'a str, usize, DAffine3)) -> Node<'a> {
    let (scale, rotation, translation) = transform.to_scale_rotation_translation();
    let (scale, rotation) = (scale.as_vec3().to_array(), rotation.normalize().as_quat().to_array());
    Node {
        name,
        mesh: Some(mesh),
        translation: translation.into(),
        rotation: (rotation != [0.0, 0.0, 0.0, 1.0]).then_some(rotation),
        scale: (scale != [1.0; 3]).then_some(scale),
        ..Node::default()
    }
}
