//! The meshes, materials and textures of a glTF file, each stored once, and the buffer that holds them.

use std::collections::{BTreeSet, HashMap};

use bytemuck::cast_slice;
use gltf::json::accessor::{FLOAT, UNSIGNED_INT, UNSIGNED_SHORT};
use gltf::json::buffer::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER};
use indexmap::IndexSet;
use serde_json::{Map, Value, json};

use crate::models::mesh::retain_textures;
use crate::models::{Material, Mesh, Primitive, Texture};

/// A list of the file, and where each digest is in it.
#[derive(Default)]
struct List {
    items: Vec<Value>,
    places: HashMap<u64, usize>,
}

impl List {
    fn add(&mut self, digest: u64, item: Value) -> usize {
        self.items.push(item);
        *self.places.entry(digest).or_insert(self.items.len() - 1)
    }
}

#[derive(Default)]
pub(super) struct Store {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    meshes: List,
    materials: List,
    images: List,
    samplers: IndexSet<Value>,
    textures: IndexSet<Value>,
}

impl Store {
    /// The index of a mesh.
    pub fn mesh(&mut self, mesh: &Mesh) -> usize {
        self.meshes.places.get(&mesh.digest).copied().unwrap_or_else(|| {
            let primitives: Vec<_> = mesh.primitives.iter().map(|primitive| self.primitive(primitive)).collect();
            self.meshes.add(mesh.digest, json!({"name": mesh.name, "primitives": primitives}))
        })
    }

    /// The file's lists, and its buffer. glTF allows no empty list.
    pub fn finish(self) -> (Map<String, Value>, Vec<u8>) {
        let mut extensions = BTreeSet::new();
        self.materials.items.iter().for_each(|material| add_extensions(material, &mut extensions));
        let lists = [
            ("extensionsUsed", extensions.into_iter().map(Value::from).collect()),
            ("meshes", self.meshes.items),
            ("materials", self.materials.items),
            ("textures", self.textures.into_iter().collect()),
            ("samplers", self.samplers.into_iter().collect()),
            ("images", self.images.items),
            ("accessors", self.accessors),
            ("bufferViews", self.views),
        ];
        let lists = lists.into_iter().filter(|(_, list)| !list.is_empty());
        (lists.map(|(name, list)| (name.into(), list.into())).collect(), self.bytes)
    }

    fn primitive(&mut self, primitive: &Primitive) -> Value {
        let Primitive { positions, normals, colours, indices, material, tangents, coordinates } = primitive;
        let mut attributes = Map::new();
        self.attribute(&mut attributes, "POSITION".into(), positions);
        if let Some(accessor) = self.accessors.last_mut() {
            let extreme =
                |pick: fn(f32, f32) -> f32| [0, 1, 2].map(|axis| positions.iter().map(|it| it[axis]).reduce(pick));
            (accessor["min"], accessor["max"]) = (json!(extreme(f32::min)), json!(extreme(f32::max)));
        }
        self.attribute(&mut attributes, "NORMAL".into(), normals);
        self.attribute(&mut attributes, "TANGENT".into(), tangents);
        self.attribute(&mut attributes, "COLOR_0".into(), colours);
        for (set, coordinates) in coordinates.iter().enumerate() {
            self.attribute(&mut attributes, format!("TEXCOORD_{set}"), coordinates);
        }
        let (view, component) = if positions.len() < usize::from(u16::MAX) {
            let short: Vec<_> = indices.iter().map(|&index| index as u16).collect();
            (self.view(cast_slice(&short), Some(ELEMENT_ARRAY_BUFFER)), UNSIGNED_SHORT)
        } else {
            (self.view(cast_slice(indices), Some(ELEMENT_ARRAY_BUFFER)), UNSIGNED_INT)
        };
        let indices = self.accessor(view, component, indices.len(), "SCALAR");
        json!({"attributes": attributes, "indices": indices, "material": self.material(material)})
    }

    fn attribute<const N: usize>(&mut self, attributes: &mut Map<String, Value>, name: String, data: &[[f32; N]]) {
        if !data.is_empty() {
            let view = self.view(cast_slice(data.as_flattened()), Some(ARRAY_BUFFER));
            attributes.insert(name, self.accessor(view, FLOAT, data.len(), &format!("VEC{N}")).into());
        }
    }

    fn accessor(&mut self, view: usize, component: u32, count: usize, shape: &str) -> usize {
        self.accessors.push(json!({"bufferView": view, "componentType": component, "count": count, "type": shape}));
        self.accessors.len() - 1
    }

    fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let mut view = json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len()});
        target.inspect(|&target| view["target"] = target.into());
        self.views.push(view);
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    fn material(&mut self, material: &Material) -> usize {
        self.materials.places.get(&material.digest).copied().unwrap_or_else(|| {
            let mut json = material.json.clone();
            retain_textures(&mut json, &mut |index| {
                let texture = index.as_u64().and_then(|index| material.textures.get(index as usize));
                texture.map(|texture| *index = self.texture(texture).into()).is_some()
            });
            self.materials.add(material.digest, json)
        })
    }

    fn texture(&mut self, Texture { image, sampler }: &Texture) -> usize {
        let source = self.images.places.get(&image.digest).copied().unwrap_or_else(|| {
            let view = self.view(&image.bytes, None);
            self.images.add(image.digest, json!({"name": image.name, "mimeType": image.media_type, "bufferView": view}))
        });
        let sampler = self.samplers.insert_full(sampler.clone()).0;
        self.textures.insert_full(json!({"source": source, "sampler": sampler})).0
    }
}

fn add_extensions(json: &Value, names: &mut BTreeSet<String>) {
    names.extend(json["extensions"].as_object().into_iter().flat_map(Map::keys).cloned());
    json.as_object().into_iter().flat_map(Map::values).for_each(|inner| add_extensions(inner, names));
}
