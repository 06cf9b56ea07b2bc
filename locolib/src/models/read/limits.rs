//! How much a glTF file may hold. What it declares is added up before any of its data is read.

use std::path::Path;

use gltf::json::mesh::{Mode, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index, Root};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::uri::file_of;
use crate::foreign::Fault;

/// The most of something in one file.
pub(super) struct Limit {
    most: u64,
    what: &'static str,
    remedy: &'static str,
}

const SIMPLIFY: &str = "simplify it, or split it";
/// Counting each use of a mesh.
pub(super) const TRIANGLES: Limit = Limit { most: 5_000_000, what: "triangles", remedy: SIMPLIFY };
/// Counting each instance.
pub(super) const NODES: Limit = Limit {
    most: 500_000,
    what: "nodes, or a node that contains itself",
    remedy: "join its small meshes, and export it again",
};
/// Counting each copy that is made of a mesh.
pub(super) const NUMBERS: Limit = Limit { most: 200_000_000, what: "numbers in its meshes", remedy: SIMPLIFY };
/// Counting each use of a node.
pub(super) const TEXT: Limit =
    Limit { most: 64 << 20, what: "bytes of names and extras", remedy: "export it without its custom properties" };
const BYTES: Limit =
    Limit { most: 1 << 30, what: "bytes of buffers and images", remedy: "split it into several files" };

impl Limit {
    pub fn check(&self, count: u64) -> Result<(), Fault> {
        match count > self.most {
            true => Err(Fault::new(format!("it has more than {} {}", self.most, self.what), self.remedy)),
            false => Ok(()),
        }
    }

    /// Adds `more` to `count`, and checks that.
    pub fn add(&self, count: &mut u64, more: u64) -> Result<(), Fault> {
        *count = count.saturating_add(more);
        self.check(*count)
    }
}

type List = Vec<IgnoredAny>;

/// The lengths of a file's lists. An item of two bytes in the file takes hundreds once it is read.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Lists {
    nodes: List,
    meshes: List,
    materials: List,
    accessors: List,
    buffer_views: List,
    buffers: List,
    images: List,
    textures: List,
    samplers: List,
    scenes: List,
    cameras: List,
}

pub(super) fn check_lists(json: &str) -> Result<(), Fault> {
    // A shorter text cannot pass the limit, and one that is not glTF is refused by what reads it.
    let is_long = json.len() as u64 > 2 * NODES.most;
    let Some(lists) = is_long.then(|| serde_json::from_str::<Lists>(json).ok()).flatten() else { return Ok(()) };
    let lists = [
        ("nodes", lists.nodes),
        ("meshes", lists.meshes),
        ("materials", lists.materials),
        ("accessors", lists.accessors),
        ("buffer views", lists.buffer_views),
        ("buffers", lists.buffers),
        ("images", lists.images),
        ("textures", lists.textures),
        ("samplers", lists.samplers),
        ("scenes", lists.scenes),
        ("cameras", lists.cameras),
    ];
    lists.into_iter().try_for_each(|(what, list)| Limit { what, ..NODES }.check(list.len() as u64))
}

/// The meshes, each counted once, and the files that it names from `folder`.
pub(super) fn check_data(root: &Root, folder: &Path) -> Result<(), Fault> {
    let (mut triangles, mut numbers, mut bytes) = (0, 0, 0);
    let count = |index: &Index<Accessor>| root.get(*index).map_or(0, |accessor| accessor.count.0);
    for primitive in root.meshes.iter().flat_map(|mesh| &mesh.primitives) {
        let positions = primitive.attributes.get(&Checked::Valid(Semantic::Positions));
        let corners = primitive.indices.as_ref().or(positions).map_or(0, count);
        let own = match primitive.mode {
            Checked::Valid(Mode::Triangles) => corners / 3,
            Checked::Valid(Mode::TriangleStrip | Mode::TriangleFan) => corners.saturating_sub(2),
            _ => continue,
        };
        for (semantic, accessor) in &primitive.attributes {
            let width = match semantic {
                Checked::Valid(Semantic::Tangents | Semantic::Colors(0)) => 4,
                Checked::Valid(Semantic::Positions | Semantic::Normals) => 3,
                Checked::Valid(Semantic::TexCoords(_)) => 2,
                _ => 0,
            };
            NUMBERS.add(&mut numbers, count(accessor).saturating_mul(width))?;
        }
        NUMBERS.add(&mut numbers, corners)?;
        TRIANGLES.add(&mut triangles, own)?;
    }
    let uris = root.buffers.iter().map(|buffer| &buffer.uri).chain(root.images.iter().map(|image| &image.uri));
    let files = uris.flatten().filter(|uri| !uri.starts_with("data:"));
    let files = files.filter_map(|uri| Some(file_of(uri, folder).ok()?.metadata().ok()?.len()));
    let views = root.images.iter().filter_map(|image| Some(root.get(image.buffer_view?)?.byte_length.0));
    files.chain(views).try_for_each(|length| BYTES.add(&mut bytes, length))
}
