//! Triangles and what covers them, as glTF has them: y is up.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use glam::{Affine2, DAffine3, DMat3, Vec2, Vec3};
use serde_json::{Value, json};

use crate::palette::Colour;

/// Equal things have equal digests, whichever file they come from.
fn digest(thing: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    thing.hash(&mut hasher);
    hasher.finish()
}

/// A PNG or JPEG file.
#[derive(Debug)]
#[cfg_attr(not(feature = "export"), expect(dead_code))]
#[non_exhaustive]
pub struct Image {
    /// The file's bytes.
    pub bytes: Vec<u8>,
    /// The same for equal images.
    pub digest: u64,
    pub(crate) name: String,
    pub(crate) media_type: &'static str,
}

impl Image {
    pub(crate) fn new(name: String, bytes: Vec<u8>) -> Option<Self> {
        let media_type = match bytes[..] {
            [0x89, b'P', b'N', b'G', ..] => "image/png",
            [0xff, 0xd8, 0xff, ..] => "image/jpeg",
            _ => return None,
        };
        Some(Self { digest: digest(&bytes), bytes, name, media_type })
    }
}

/// An image, and how it is sampled.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Texture {
    /// The image.
    pub image: Arc<Image>,
    /// glTF's sampler.
    pub(crate) sampler: Value,
}

impl Texture {
    /// Whether its pixels stay square when it is enlarged.
    pub fn is_pixelated(&self) -> bool {
        self.sampler["magFilter"] == gltf::json::texture::NEAREST
    }
}

/// A glTF material. It is kept whole for exports, and tells what a simple renderer needs.
#[derive(Debug)]
pub struct Material {
    /// The `index` of each texture in it is one of `textures`.
    pub(crate) json: Value,
    pub(crate) textures: Vec<Texture>,
    pub(crate) digest: u64,
}

impl Material {
    pub(crate) fn new(json: Value, textures: Vec<Texture>) -> Self {
        let sources: Vec<_> = textures.iter().map(|texture| (texture.image.digest, &texture.sampler)).collect();
        Self { digest: digest((&json, sources)), json, textures }
    }

    /// One dull colour, on both sides.
    pub(crate) fn plain(name: &str, colour: Colour) -> Self {
        let [red, green, blue] = colour.0.map(|channel| libm::powf(f32::from(channel) / 255.0, 2.2));
        let surface = json!({"baseColorFactor": [red, green, blue, 1], "metallicFactor": 0});
        Self::new(json!({"name": name, "doubleSided": true, "pbrMetallicRoughness": surface}), Vec::new())
    }

    /// Linear red, green, blue and alpha, which multiply the texture.
    pub fn colour(&self) -> [f32; 4] {
        numbers(&self.json["pbrMetallicRoughness"]["baseColorFactor"], 1.0)
    }

    /// The texture of its colour.
    pub fn texture(&self) -> Option<&Texture> {
        self.textures.get(self.texture_use()["index"].as_u64()? as usize)
    }

    /// Whether its triangles are seen from behind too.
    pub fn is_double_sided(&self) -> bool {
        self.json["doubleSided"] == true
    }

    /// Whether it is left out where its alpha is low.
    pub fn has_holes(&self) -> bool {
        self.json["alphaMode"].as_str().is_some_and(|mode| mode != "OPAQUE")
    }

    fn texture_use(&self) -> &Value {
        &self.json["pbrMetallicRoughness"]["baseColorTexture"]
    }
}

fn numbers<const N: usize>(list: &Value, default: f32) -> [f32; N] {
    std::array::from_fn(|index| list[index].as_f64().map_or(default, |number| number as f32))
}

/// Calls `keep` with the `index` of each texture that a material's JSON uses, and drops the use if it says so.
pub(crate) fn retain_textures(json: &mut Value, keep: &mut impl FnMut(&mut Value) -> bool) {
    let Value::Object(fields) = json else { return };
    fields.retain(|name, value| match value.get_mut("index") {
        Some(index) if name.ends_with("Texture") => keep(index),
        _ => {
            retain_textures(value, keep);
            true
        }
    });
}

/// Triangles of one material. Each list of vertex data is empty or as long as `positions`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Primitive {
    /// Where its vertices are.
    pub positions: Vec<[f32; 3]>,
    /// Which way they face.
    pub normals: Vec<[f32; 3]>,
    /// Their linear colours.
    pub colours: Vec<[f32; 4]>,
    /// Three to a triangle, counter-clockwise from its front.
    pub indices: Vec<u32>,
    /// What covers it.
    pub material: Arc<Material>,
    pub(crate) tangents: Vec<[f32; 4]>,
    /// Each set of texture coordinates.
    pub(crate) coordinates: Vec<Vec<[f32; 2]>>,
}

impl Primitive {
    pub(crate) fn empty(material: Arc<Material>) -> Self {
        let (positions, normals, colours, indices, tangents, coordinates) = Default::default();
        Self { positions, normals, colours, indices, material, tangents, coordinates }
    }

    /// Where each vertex lies in [`Material::texture`]. Empty if it has none.
    pub fn texture_coordinates(&self) -> Vec<[f32; 2]> {
        let usage = self.material.texture_use();
        let change = &usage["extensions"]["KHR_texture_transform"];
        let set = change["texCoord"].as_u64().or(usage["texCoord"].as_u64()).unwrap_or(0);
        let transform = Affine2::from_scale_angle_translation(
            numbers(&change["scale"], 1.0).into(),
            -change["rotation"].as_f64().unwrap_or(0.0) as f32,
            numbers(&change["offset"], 0.0).into(),
        );
        let set = self.coordinates.get(set as usize).filter(|_| self.material.texture().is_some());
        set.into_iter().flatten().map(|&at| transform.transform_point2(Vec2::from(at)).into()).collect()
    }

    pub(super) fn transformed(&self, transform: DAffine3) -> Self {
        let turn = |by: DMat3, way: Vec3| (by * way.as_dvec3()).normalize_or(glam::DVec3::Y).as_vec3();
        let (mut moved, for_normals) = (self.clone(), transform.matrix3.inverse().transpose());
        let side = transform.matrix3.determinant().signum() as f32;
        for position in &mut moved.positions {
            *position = transform.transform_point3(Vec3::from(*position).as_dvec3()).as_vec3().into();
        }
        moved.normals.iter_mut().for_each(|normal| *normal = turn(for_normals, (*normal).into()).into());
        for tangent in &mut moved.tangents {
            *tangent = turn(transform.matrix3, Vec3::from_slice(tangent)).extend(side * tangent[3]).into();
        }
        if side < 0.0 {
            moved.indices.reverse();
        }
        moved
    }
}

/// Primitives that are placed together.
#[derive(Debug)]
#[non_exhaustive]
pub struct Mesh {
    /// Each has at least one triangle.
    pub primitives: Vec<Primitive>,
    /// The same for equal meshes, whatever their names and files.
    pub digest: u64,
    pub(crate) name: String,
}

impl Mesh {
    pub(crate) fn new(name: impl Into<String>, mut primitives: Vec<Primitive>) -> Self {
        primitives.retain(|primitive| !primitive.indices.is_empty());
        let digest_of = |it: &Primitive| {
            let numbers = [it.positions.as_flattened(), it.normals.as_flattened(), it.colours.as_flattened()];
            let numbers = numbers.into_iter().chain([it.tangents.as_flattened()]);
            let numbers = numbers.chain(it.coordinates.iter().map(|set| set.as_flattened()));
            let bits: Vec<&[u32]> = numbers.map(bytemuck::cast_slice).collect();
            digest((bits, &it.indices, it.material.digest))
        };
        Self { digest: digest(primitives.iter().map(digest_of).collect::<Vec<_>>()), primitives, name: name.into() }
    }

    /// How many triangles it has.
    pub(crate) fn triangle_count(&self) -> usize {
        self.primitives.iter().map(|primitive| primitive.indices.len() / 3).sum()
    }

    pub(crate) fn transformed(&self, transform: DAffine3) -> Self {
        Self::new(&self.name, self.primitives.iter().map(|primitive| primitive.transformed(transform)).collect())
    }
}
