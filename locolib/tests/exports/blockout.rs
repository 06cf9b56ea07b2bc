//! The glTF blockout has floors, walls, and gaps where the doors are.

use base64::Engine;
use locolib::Project;
use locolib::export::{Format, Options, Preset};
use locolib::geometry::{Point, Polygon};
use serde_json::Value;

use crate::{awkward, export, first_level, json};

/// The triangles of one primitive of a node that face up, in the level's own plane and units.
fn tops(gltf: &Value, bytes: &[u8], node: &Value, primitive: usize, metres: f64) -> Vec<[Point; 3]> {
    let index = |value: &Value| value.as_u64().unwrap() as usize;
    let mesh = &gltf["meshes"][index(&node["mesh"])];
    let accessor = &gltf["accessors"][index(&mesh["primitives"][primitive]["attributes"]["POSITION"])];
    let floats = bytes[index(&accessor["byteOffset"])..].as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
    let floats: Vec<f64> = floats.take(6 * index(&accessor["count"])).map(f64::from).collect();
    let number = |field: &str, at: usize, default| node[field][at].as_f64().unwrap_or(default);
    let (sin, cos) = (2.0 * number("rotation", 1, 0.0).atan2(number("rotation", 3, 1.0))).sin_cos();
    let placed = |vertex: &[f64]| {
        let (x, z) = (vertex[0] * number("scale", 0, 1.0), vertex[2]);
        let (x, z) =
            (x * cos + z * sin + number("translation", 0, 0.0), z * cos - x * sin + number("translation", 2, 0.0));
        Point::new(x / metres, -z / metres)
    };
    let facing_up = floats.chunks(18).filter(|triangle| triangle[4] == 1.0);
    facing_up.map(|triangle| [0, 6, 12].map(|at| placed(&triangle[at..]))).collect()
}

#[test]
fn floors_fill_the_rooms_and_walls_stop_only_at_doors() {
    for project in [awkward(), Project::sample()] {
        let level = first_level(&project, 3);
        let gltf = json(&export(Format::Gltf, &project, &level));
        let data = gltf["buffers"][0]["uri"].as_str().unwrap().split_once(',').unwrap().1;
        let bytes = base64::engine::general_purpose::STANDARD.decode(data).unwrap();
        for room in &level.rooms {
            let [floor, walls] = [0, 1].map(|primitive| {
                let triangles = tops(&gltf, &bytes, &gltf["nodes"][room.id], primitive, project.metres_per_unit);
                triangles.into_iter().filter_map(|corners| Polygon::new(corners).ok()).collect::<Vec<_>>()
            });
            let outline = Polygon::new(room.outline.iter().copied()).unwrap();
            assert!((floor.iter().map(Polygon::area).sum::<f64>() - outline.area()).abs() < 0.05);

            let doors: Vec<_> = level.doors.iter().filter(|door| door.rooms.contains(&room.id)).collect();
            for (a, b) in room.outline.iter().zip(room.outline.iter().cycle().skip(1)) {
                for share in (0..20).map(|step| 0.0263 + f64::from(step) * 0.05) {
                    let on_edge = Point::new(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share);
                    let is_open = doors.iter().any(|door| {
                        on_edge.distance(door.from) + on_edge.distance(door.to) < door.from.distance(door.to) + 1e-3
                    });
                    let is_walled = walls.iter().any(|top| top.nearest_on_outline(on_edge).distance(on_edge) < 1e-3);
                    assert_ne!(is_open, is_walled, "room {} at {on_edge:?}", room.id);
                }
            }
        }
    }
}

#[test]
fn under_the_unity_preset_it_lands_where_the_json_says_once_unity_has_negated_x() {
    let project = Project::sample();
    let level = first_level(&project, 7);
    let options = Options { preset: Some(Preset::Unity3d), ..Options::new(&project) };
    let gltf = json(&Format::Gltf.level(&level, &options).unwrap());
    let root = &gltf["nodes"][gltf["scenes"][0]["nodes"][0].as_u64().unwrap() as usize];
    let (sin, cos) =
        (2.0 * root["rotation"][1].as_f64().unwrap().atan2(root["rotation"][3].as_f64().unwrap())).sin_cos();
    for (index, room) in level.rooms.iter().enumerate() {
        let [x, z] = [0, 2].map(|axis| gltf["nodes"][index]["translation"][axis].as_f64().unwrap_or(0.0));
        let wanted = Preset::Unity3d.position(room.position, &options);
        assert!((-(x * cos + z * sin) - wanted.x).abs() + (z * cos - x * sin - wanted.z).abs() < 1e-6);
    }
}
