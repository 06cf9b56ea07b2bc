//! The meshes of a glTF file, with their materials and images. Each is read once, when it is first used.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use glam::Vec3;
use gltf::json::mesh::{Mode, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{self, Index, Root};
use serde_json::{Value, json};

use super::buffers::Buffers;
use super::extensions;
use super::fault::{damaged, item};
use super::uri::fetch;
use crate::foreign::Fault;
use crate::foreign::words::quoted;
use crate::models::mesh::retain_textures;
use crate::models::{Image, Material, Mesh, Primitive, Texture};

pub(super) struct Meshes<'a> {
    pub buffers: Buffers<'a>,
    pub notes: Vec<String>,
    root: &'a Root,
    folder: &'a Path,
    meshes: HashMap<usize, Arc<Mesh>>,
    /// By index, and by how many sets of texture coordinates it may use.
    materials: HashMap<(Option<usize>, usize), Arc<Material>>,
    images: HashMap<usize, Option<Arc<Image>>>,
}

impl<'a> Meshes<'a> {
    pub fn new(root: &'a Root, buffers: Buffers<'a>, folder: &'a Path) -> Self {
        let (notes, meshes, materials, images) = Default::default();
        Self { buffers, notes, root, folder, meshes, materials, images }
    }

    pub fn get(&mut self, index: Index<json::Mesh>) -> Result<Arc<Mesh>, Fault> {
        if let Some(mesh) = self.meshes.get(&index.value()) {
            return Ok(Arc::clone(mesh));
        }
        let mesh = item(&self.root.meshes, index, "mesh")?;
        let name = mesh.name.clone().unwrap_or_else(|| format!("mesh_{index}"));
        let primitives = mesh.primitives.iter().filter_map(|primitive| self.primitive(primitive).transpose());
        let primitives = primitives.collect::<Result<_, _>>();
        let primitives = primitives.map_err(|fault| fault.within(format_args!("mesh {}", quoted(&name))))?;
        Ok(Arc::clone(self.meshes.entry(index.value()).or_insert(Mesh::new(name, primitives).into())))
    }

    /// `None` for points and lines.
    fn primitive(&mut self, source: &json::mesh::Primitive) -> Result<Option<Primitive>, Fault> {
        let attribute = |semantic| source.attributes.get(&Checked::Valid(semantic)).copied();
        let (Some(positions), Checked::Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan))) =
            (attribute(Semantic::Positions), source.mode)
        else {
            return Ok(None);
        };
        let positions = self.buffers.floats(positions)?;
        let count = positions.len();
        let order = match source.indices {
            Some(indices) => self.buffers.indices(indices)?,
            None => (0..count as u32).collect(),
        };
        if order.iter().any(|&index| index as usize >= count) {
            return Err(damaged("a triangle has a corner that the mesh lacks"));
        }
        let indices = match mode {
            Mode::TriangleStrip => (2..order.len())
                .flat_map(|last| [order[last - 2 + last % 2], order[last - 1 - last % 2], order[last]])
                .collect(),
            Mode::TriangleFan => (2..order.len()).flat_map(|last| [order[0], order[last - 1], order[last]]).collect(),
            _ => order[..order.len() - order.len() % 3].into(),
        };

        let mut normals: Vec<[f32; 3]> = self.vertex_data(attribute(Semantic::Normals), count)?;
        normals.iter_mut().for_each(|normal| *normal = Vec3::from(*normal).normalize_or(Vec3::Y).into());
        let mut tangents: Vec<[f32; 4]> =
            self.vertex_data(attribute(Semantic::Tangents).filter(|_| !normals.is_empty()), count)?;
        for tangent in &mut tangents {
            *tangent = Vec3::from_slice(tangent).normalize_or(Vec3::X).extend(tangent[3].signum()).into();
        }
        let mut colours: Vec<[f32; 4]> = self.vertex_data(attribute(Semantic::Colors(0)), count)?;
        colours.as_flattened_mut().iter_mut().for_each(|channel| *channel = channel.clamp(0.0, 1.0));
        let sets = (0..).map_while(|set| attribute(Semantic::TexCoords(set)));
        let coordinates: Vec<_> = sets.map(|set| self.vertex_data(Some(set), count)).collect::<Result<_, _>>()?;
        let material = self.material(source.material, coordinates.len())?;
        Ok(Some(Primitive { positions, normals, colours, indices, material, tangents, coordinates }))
    }

    fn vertex_data<const N: usize>(
        &mut self,
        accessor: Option<Index<json::Accessor>>,
        count: usize,
    ) -> Result<Vec<[f32; N]>, Fault> {
        let Some(accessor) = accessor else { return Ok(Vec::new()) };
        let data = self.buffers.shading(accessor)?;
        if data.len() == count { Ok(data) } else { Err(damaged("its lists of vertex data differ in length")) }
    }

    /// The material for a primitive that has this many `sets` of texture coordinates.
    fn material(&mut self, index: Option<Index<json::Material>>, sets: usize) -> Result<Arc<Material>, Fault> {
        let key = (index.map(|index| index.value()), sets.min(1));
        if let Some(material) = self.materials.get(&key) {
            return Ok(Arc::clone(material));
        }
        let mut json = match index {
            Some(index) => serde_json::to_value(item(&self.root.materials, index, "material")?).map_err(damaged)?,
            None => json!({"pbrMetallicRoughness": {"metallicFactor": 0}}),
        };
        extensions::strip_unknown(&mut json);
        let mut textures = Vec::new();
        retain_textures(&mut json, &mut |index| {
            let texture = index.as_u64().filter(|_| sets > 0).and_then(|index| self.texture(index as usize));
            *index = textures.len().into();
            texture.map(|texture| textures.push(texture)).is_some()
        });
        Ok(Arc::clone(self.materials.entry(key).or_insert(Material::new(json, textures).into())))
    }

    fn texture(&mut self, index: usize) -> Option<Texture> {
        let texture = self.root.textures.get(index)?;
        let sampler = texture.sampler.and_then(|sampler| self.root.get(sampler));
        let mut sampler = sampler.and_then(|sampler| serde_json::to_value(sampler).ok()).unwrap_or(json!({}));
        if let Value::Object(fields) = &mut sampler {
            fields.retain(|_, value| value.is_number());
        }
        if !self.images.contains_key(&texture.source.value()) {
            let image = self.image(texture.source);
            self.notes.extend(image.as_ref().err().map(|fault| format!("a texture is left out: {fault}")));
            self.images.insert(texture.source.value(), image.ok().map(Arc::new));
        }
        Some(Texture { image: self.images[&texture.source.value()].clone()?, sampler })
    }

    fn image(&self, index: Index<json::Image>) -> Result<Image, Fault> {
        let image = item(&self.root.images, index, "image")?;
        let bytes = match (&image.uri, image.buffer_view) {
            (Some(uri), _) => fetch(uri, self.folder)?,
            (None, Some(view)) => self.buffers.view(view, 0)?.0.into(),
            (None, None) => Vec::new(),
        };
        let name = image.name.clone().unwrap_or_else(|| format!("image_{index}"));
        let fault = Fault::new(format!("the image {} is no PNG or JPEG", quoted(&name)), "export it as one of those");
        Image::new(name, bytes).ok_or(fault)
    }
}
