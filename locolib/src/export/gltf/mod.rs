//! glTF and GLB: a node for each placement, with its model or its blockout.

mod store;

use std::ops::Range;

use base64::Engine;
use glam::{DAffine3, DVec3};
use indexmap::IndexMap;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::json;

use self::store::Store;
use super::details::{Detail, facts};
use super::out::{Measured, Out};
use super::text::put;
use super::{ExportError, Options, Placement, Preset};
use crate::Property;
use crate::defaults::is_default;
use crate::geometry::direction;
use crate::level::Level;
use crate::models::{Assembly, Instance, Measures, Subject};
use crate::scene::Placements;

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

/// Writes a `.glb` file, or a `.gltf` file with its buffer in it.
pub(super) fn write(out: &mut Out, level: &Level, options: &Options, is_binary: bool) -> Result<(), ExportError> {
    let placements = Placements::new(level, Preset::Gltf, options);
    let measures = Measures { metres_per_unit: options.metres_per_unit, wall_height: options.wall_height };
    let assembly = Assembly::new(level, &options.models, measures);
    if let Some(error) = assembly.error {
        return Err(ExportError::Invalid(error.to_string()));
    }
    let first_layer = placements.count();
    let root = first_layer + placements.layers().count();

    let to_metres = DAffine3::from_scale(DVec3::splat(options.metres_per_unit));
    let (mut store, mut contents, mut meshes) = (Store::default(), Vec::new(), Vec::new());
    for Instance { subject, model, fit, .. } in &assembly.instances {
        let placement = match *subject {
            Subject::Room(id) => id,
            Subject::Door(index) => level.rooms.len() + index,
            Subject::Wall(index) => level.rooms.len() + level.doors.len() + index,
            Subject::Prop(index) => placements.count() - level.props.len() + index,
        };
        let content = match &model.parts[..] {
            [only] if (to_metres * *fit * only.transform).abs_diff_eq(DAffine3::IDENTITY, 1e-9) => {
                Content::Mesh(store.mesh(&only.mesh))
            }
            several => {
                let first = root + 1 + meshes.len();
                meshes.extend(several.iter().map(|part| store.mesh(&part.mesh)));
                Content::Children(first..first + several.len())
            }
        };
        contents.push((placement, content));
    }

    let (mut rest, buffer) = store.finish();
    if !buffer.is_empty() {
        let mut entry = json!({"byteLength": buffer.len()});
        if !is_binary {
            let data = base64::engine::general_purpose::STANDARD.encode(&buffer);
            entry["uri"] = format!("data:application/octet-stream;base64,{data}").into();
        }
        rest.insert("buffers".into(), vec![entry].into());
    }
    rest.insert("scene".into(), 0.into());
    rest.insert("scenes".into(), json!([{"name": level.level, "nodes": [root]}]));

    // Each node is made as it is written, because all of them together outweigh the rest.
    let write_json = |out: &mut Out| {
        // An earlier export is known by its start.
        out.push_str(r#"{"asset":{"generator":"locolib","version":"2.0"},"#);
        rest.iter().for_each(|(name, value)| put!(out, "\"{name}\":{value},"));
        let mut before = "\"nodes\":[";
        let mut write = |node: Node| {
            out.push_str(std::mem::replace(&mut before, ","));
            out.push_json(&node);
        };
        let mut unwritten = contents.iter().peekable();
        for (index, placement) in placements.iter().enumerate() {
            let node = node(&placement, level);
            write(match unwritten.next_if(|(own, _)| *own == index) {
                Some((_, Content::Mesh(mesh))) => Node { mesh: Some(*mesh), ..node },
                Some((_, Content::Children(children))) => Node { children: children.clone().collect(), ..node },
                None => node,
            });
        }
        for (kind, layer) in placements.layers() {
            write(Node { name: kind.names().1, children: layer.collect(), ..Node::default() });
        }
        let seed = level.seed.to_string();
        let extras = Some(Extras(facts(level, &seed).into(), &[]));
        // Unity's importers negate x, and its preset negates z. The two differ by a half turn.
        let rotation = (options.preset == Some(Preset::Unity3d)).then_some([0.0, 1.0, 0.0, 0.0]);
        write(Node { name: "Level", children: (first_layer..root).collect(), rotation, extras, ..Node::default() });
        let parents =
            assembly.instances.iter().zip(&contents).filter(|(_, (_, own))| matches!(own, Content::Children(_)));
        let parts = parents.flat_map(|(instance, _)| instance.model.parts.iter().map(move |part| (instance, part)));
        for ((instance, part), &mesh) in parts.zip(&meshes) {
            write(part_node(&part.name, mesh, to_metres * instance.fit * part.transform));
        }
        out.push_str("]}");
    };
    if is_binary {
        return write_glb(out, Measured::new(write_json), &buffer);
    }
    write_json(out);
    out.push_str("\n");
    Ok(())
}

/// A header, and a chunk for the JSON and for the buffer, each filled up to a multiple of four bytes.
fn write_glb(out: &mut Out, json: Measured<impl Fn(&mut Out)>, buffer: &[u8]) -> Result<(), ExportError> {
    let [json_size, buffer_size] = [json.length, buffer.len()].map(|length| length.next_multiple_of(4));
    let size = u32::try_from(20 + json_size + if buffer.is_empty() { 0 } else { 8 + buffer_size });
    let size = size.map_err(|_| ExportError::Invalid("the level is too large for GLB, which holds 4 GiB".into()))?;
    out.push_bytes(
        &[*b"glTF", 2u32.to_le_bytes(), size.to_le_bytes(), (json_size as u32).to_le_bytes(), *b"JSON"].concat(),
    );
    let spaces = &b"   "[..json_size - json.length];
    json.write(out);
    out.push_bytes(spaces);
    if !buffer.is_empty() {
        out.push_bytes(&[(buffer_size as u32).to_le_bytes(), *b"BIN\0"].concat());
        out.push_bytes(buffer);
        out.push_bytes(&[0; 3][..buffer_size - buffer.len()]);
    }
    Ok(())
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

fn part_node(name: &str, mesh: usize, transform: DAffine3) -> Node<'_> {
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
