//! A small kit of glTF rooms, each made of boxes. The editor's tests share this file.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

/// A red pixel.
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x02\0\0\0\x90wS\xde\0\0\0\x0cIDATx\x9cc\xf8\xcf\xc0\0\0\x03\x01\x01\0\xc9\xfe\x92\xef\0\0\0\0IEND\xaeB`\x82";

/// A box between two corners, given in the plan and by elevation.
pub fn block([x0, y0, z0]: [f64; 3], [x1, y1, z1]: [f64; 3]) -> Value {
    json!({"mesh": 0, "translation": [x0, z0, -y1], "scale": [x1 - x0, z1 - z0, y1 - y0]})
}

/// 4 by 4 and 3 high, open to the west and the east between walls of this thickness.
pub fn corridor(wall: f64) -> Vec<Value> {
    let walls = [-2.0, 2.0 - wall].map(|y| block([-2.0, y, 0.0], [2.0, y + wall, 3.0]));
    [block([-2.0, -2.0, -0.2], [2.0, 2.0, 0.0])].into_iter().chain(walls).collect()
}

/// A roofed ell with a window, and doorways under lintels at (2, 0) and (8, 6).
pub fn ell() -> Vec<Value> {
    let slabs = [[-0.2, 0.0], [3.0, 3.2]]
        .map(|[low, high]| [block([0.0, 0.0, low], [4.0, 8.0, high]), block([4.0, 4.0, low], [8.0, 8.0, high])]);
    let walls = [
        block([0.0, 0.0, 0.0], [0.5, 8.0, 3.0]),
        block([3.5, 0.0, 0.0], [4.0, 4.5, 3.0]),
        block([4.0, 4.0, 0.0], [8.0, 4.5, 3.0]),
        block([0.5, 0.0, 2.4], [3.5, 0.3, 3.0]),
        block([7.7, 4.5, 2.4], [8.0, 7.5, 3.0]),
        block([0.5, 7.5, 0.0], [8.0, 8.0, 1.0]),
        block([0.5, 7.5, 1.0], [3.0, 8.0, 3.0]),
        block([5.0, 7.5, 1.0], [8.0, 8.0, 3.0]),
    ];
    slabs.into_iter().flatten().chain(walls).collect()
}

/// From (0, 0) up to (8, 0), which is 3 higher.
pub fn stairs() -> Vec<Value> {
    let steps =
        (0..=12).map(f64::from).map(|step| block([step * 0.5 + step.min(1.0), -2.0, -0.2], [8.0, 2.0, step * 0.25]));
    steps.chain([-2.0, 1.5].map(|y| block([0.0, y, 0.0], [8.0, y + 0.5, 6.0]))).collect()
}

/// Two posts and a beam.
pub fn gate() -> Vec<Value> {
    let posts = [-1.8, 1.4].map(|x| block([x, -0.2, 0.0], [x + 0.4, 0.2, 2.8]));
    posts.into_iter().chain([block([-1.8, -0.2, 2.8], [1.8, 0.2, 3.2])]).collect()
}

/// A file whose scene has a top node for each of `groups`: that node's own fields, and its children.
pub fn gltf(groups: Vec<(Value, Vec<Value>)>) -> Value {
    let (mut nodes, mut tops) = (Vec::new(), Vec::new());
    for (mut top, children) in groups {
        top["children"] = (nodes.len()..nodes.len() + children.len()).collect();
        nodes.extend(children);
        tops.push(nodes.len());
        nodes.push(top);
    }
    let views =
        [(0, 96), (96, 64), (160, 36)].map(|(at, length)| json!({"buffer": 0, "byteOffset": at, "byteLength": length}));
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": tops}],
        "nodes": nodes,
        "meshes": [{"name": "cube", "primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}]}],
        "materials": [{"name": "stone", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}],
        "images": [{"uri": "red%20stone.png"}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 1]},
            {"bufferView": 1, "componentType": 5126, "count": 8, "type": "VEC2"},
            {"bufferView": 2, "componentType": 5121, "count": 36, "type": "SCALAR"},
        ],
        "bufferViews": views,
        "buffers": [{"uri": "cube.bin", "byteLength": 196}],
    })
}

/// Writes `NAME.gltf`, with the buffer and the texture that every such file names.
pub fn write(folder: &Path, name: &str, gltf: &Value) -> PathBuf {
    let corners = (0..8).flat_map(|corner| [1, 2, 4].map(|bit| f32::from(corner & bit != 0)));
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let indices = faces.into_iter().flat_map(|face: [u8; 4]| [0, 1, 2, 0, 2, 3].map(|corner| face[corner]));
    let bytes: Vec<_> = corners.chain([0.5; 16]).flat_map(f32::to_le_bytes).chain(indices).collect();
    let path = folder.join(format!("{name}.gltf"));
    std::fs::write(folder.join("cube.bin"), bytes).unwrap();
    std::fs::write(folder.join("red stone.png"), PNG).unwrap();
    std::fs::write(&path, gltf.to_string()).unwrap();
    path
}

/// Writes the whole kit, each piece under a node with the fields of `top`.
pub fn write_all(folder: &Path, top: &Value) -> Vec<PathBuf> {
    let pieces = [
        ("corridor", corridor(0.5)),
        ("trimmed", corridor(0.6)),
        ("ell", ell()),
        ("stairs", stairs()),
        ("gate", gate()),
    ];
    pieces.into_iter().map(|(name, nodes)| write(folder, name, &gltf(vec![(top.clone(), nodes)]))).collect()
}
