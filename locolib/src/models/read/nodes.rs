//! The tree of a glTF scene, flattened.

use glam::{DAffine3, DQuat, DVec3, Mat4, Quat, Vec3};
use gltf::json::{self, Index, Root};

use super::extensions::INSTANCING;
use super::fault::{damaged, item};
use super::limits::{NODES, NUMBERS, TEXT, TRIANGLES};
use super::meshes::Meshes;
use crate::Value;
use crate::foreign::Fault;
use crate::foreign::words::quoted;
use crate::models::model::{Empty, Extras};
use crate::models::{Model, Part, Primitive};

/// A node near the top of a scene, with all that is under it in the scene's space.
pub(super) struct Branch {
    pub model: Model,
    pub origin: DVec3,
}

pub(super) struct Nodes<'a> {
    pub meshes: Meshes<'a>,
    root: &'a Root,
    triangles: u64,
    visited: u64,
    /// How many bytes of names and extras have been copied.
    pub text: u64,
}

impl<'a> Nodes<'a> {
    pub fn new(root: &'a Root, meshes: Meshes<'a>) -> Self {
        Self { meshes, root, triangles: 0, visited: 0, text: 0 }
    }

    /// The branches of a scene, and the `extras` of the nodes that only wrap them.
    pub fn branches(&mut self, mut tops: &'a [Index<json::Node>]) -> Result<(Vec<Branch>, Extras), Fault> {
        let (mut above, mut shared) = (DAffine3::IDENTITY, Vec::new());
        while let [only] = tops
            && let node @ json::Node { mesh: None, children: Some(children), .. } = self.visit(*only)?
        {
            (above, tops) = (above * transform(node), children);
            shared.extend(extras(&node.extras));
        }
        let branches = tops.iter().map(|&top| self.branch(top, above)).collect::<Result<_, _>>()?;
        Ok((branches, shared))
    }

    fn visit(&mut self, index: Index<json::Node>) -> Result<&'a json::Node, Fault> {
        NODES.add(&mut self.visited, 1)?;
        let node = item(&self.root.nodes, index, "node")?;
        let texts = [node.name.as_deref(), node.extras.as_deref().map(|extras| extras.get())];
        TEXT.add(&mut self.text, texts.into_iter().flatten().map(|text| text.len() as u64).sum())?;
        Ok(node)
    }

    fn branch(&mut self, top: Index<json::Node>, above: DAffine3) -> Result<Branch, Fault> {
        let node = item(&self.root.nodes, top, "node")?;
        let origin = (above * transform(node)).translation;
        let mut model = Model { name: node.name.clone().unwrap_or_default(), ..Model::default() };
        let mut pending = vec![(top, above)];
        while let Some((index, above)) = pending.pop() {
            let node = self.visit(index)?;
            let (name, transform) = (node.name.clone().unwrap_or_default(), above * transform(node));
            if !transform.is_finite() {
                return Err(damaged(format_args!("the transform of node {} is not finite", quoted(&name))));
            }
            let children = node.children.as_deref().unwrap_or_default();
            NODES.check(self.visited + (pending.len() + children.len()) as u64)?;
            pending.extend(children.iter().rev().map(|&child| (child, transform)));
            let extension = |name: &str| node.extensions.as_ref().and_then(|all| all.others.get(name));
            if let Some(mesh) = node.mesh {
                for instance in self.instances(extension(INSTANCING))? {
                    model.parts.extend(self.part(&name, mesh, transform * instance)?);
                }
            } else if children.is_empty() && node.camera.is_none() && extension("KHR_lights_punctual").is_none() {
                model.empties.push(Empty { name, transform, extras: extras(&node.extras) });
            }
        }
        if !model.parts.is_empty() {
            model.extras = extras(&node.extras);
        }
        Ok(Branch { model, origin })
    }

    /// `None` if nothing of it can be seen.
    fn part(&mut self, name: &str, mesh: Index<json::Mesh>, transform: DAffine3) -> Result<Option<Part>, Fault> {
        TEXT.add(&mut self.text, name.len() as u64)?;
        let (mesh, name) = (self.meshes.get(mesh)?, name.into());
        TRIANGLES.add(&mut self.triangles, mesh.triangle_count().max(mesh.primitives.len()) as u64)?;
        if mesh.primitives.is_empty() || !transform.matrix3.determinant().is_normal() {
            return Ok(None);
        }
        let [x, y, z] = [0, 1, 2].map(|axis| transform.matrix3.col(axis).normalize());
        // One glTF node cannot hold a shear, which a scale above a turn gives.
        Ok(Some(if [x.dot(y), y.dot(z), z.dot(x)].iter().any(|cosine| cosine.abs() > 1e-4) {
            NUMBERS.add(&mut self.meshes.buffers.numbers, mesh.primitives.iter().map(numbers_in).sum())?;
            Part { mesh: mesh.transformed(transform).into(), transform: DAffine3::IDENTITY, name }
        } else {
            Part { mesh, transform, name }
        }))
    }

    fn instances(&mut self, extension: Option<&serde_json::Value>) -> Result<Vec<DAffine3>, Fault> {
        let Some(extension) = extension else { return Ok(vec![DAffine3::IDENTITY]) };
        let accessor = |name: &str| extension["attributes"][name].as_u64().map(|index| Index::new(index as u32));
        let declared =
            ["TRANSLATION", "ROTATION", "SCALE"].into_iter().filter_map(|name| self.root.get(accessor(name)?));
        NODES.add(&mut self.visited, declared.map(|it: &json::Accessor| it.count.0).max().unwrap_or(0))?;
        let buffers = &mut self.meshes.buffers;
        let moves = accessor("TRANSLATION").map(|it| buffers.floats(it)).transpose()?.unwrap_or_default();
        let turns = accessor("ROTATION").map(|it| buffers.floats(it)).transpose()?.unwrap_or_default();
        let scales = accessor("SCALE").map(|it| buffers.floats(it)).transpose()?.unwrap_or_default();
        let count = moves.len().max(turns.len()).max(scales.len());
        Ok((0..count)
            .map(|at| composed(scales.get(at).copied(), turns.get(at).copied(), moves.get(at).copied()))
            .collect())
    }
}

fn numbers_in(Primitive { positions, normals, colours, indices, tangents, coordinates, .. }: &Primitive) -> u64 {
    let each = 2 * coordinates.len() + 3;
    (each * positions.len() + 3 * normals.len() + 4 * (colours.len() + tangents.len()) + indices.len()) as u64
}

fn transform(node: &json::Node) -> DAffine3 {
    match node.matrix {
        Some(matrix) => DAffine3::from_mat4(Mat4::from_cols_array(&matrix).as_dmat4()),
        None => composed(node.scale, node.rotation.map(|turn| turn.0), node.translation),
    }
}

fn composed(scale: Option<[f32; 3]>, turn: Option<[f32; 4]>, translation: Option<[f32; 3]>) -> DAffine3 {
    DAffine3::from_scale_rotation_translation(
        scale.map_or(Vec3::ONE, Vec3::from).as_dvec3(),
        turn.map_or(DQuat::IDENTITY, |turn| Quat::from_array(turn).as_dquat().normalize()),
        translation.map_or(Vec3::ZERO, Vec3::from).as_dvec3(),
    )
}

/// The texts, numbers and flags among `extras`. A list of texts is joined by commas, and anything else stays JSON.
pub(super) fn extras(extras: &json::Extras) -> Extras {
    let fields: Option<indexmap::IndexMap<String, serde_json::Value>> =
        extras.as_ref().and_then(|raw| serde_json::from_str(raw.get()).ok());
    let value = |json: serde_json::Value| match serde_json::from_value::<Vec<String>>(json.clone()) {
        Ok(texts) => Value::String(texts.join(",")),
        Err(_) => serde_json::from_value(json.clone()).unwrap_or_else(|_| Value::String(json.to_string())),
    };
    // Blender and Godot keep their own notes under names that begin with an underscore.
    let stated = fields.into_iter().flatten().filter(|(name, json)| !name.starts_with('_') && !json.is_null());
    stated.map(|(name, json)| (name, value(json))).collect()
}
