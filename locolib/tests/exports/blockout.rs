//! The glTF blockout has floors, walls, and gaps where the doors are.

use locolib::Project;
use locolib::export::{Format, Options, Preset};
use locolib::geometry::{Point, Polygon};
use locolib::models::{ModelFile, Part};

use crate::{awkward, export, first_level, json};

/// The triangles of a part that lie level at this height in metres, in the level's own plane and units.
fn level_at(part: &Part, height: f64, metres: f64) -> Vec<Polygon> {
    let level = part.triangles().filter(|corners| corners.iter().all(|corner| corner.z == height));
    level.filter_map(|corners| Polygon::new(corners.map(|it| Point::new(it.x / metres, it.y / metres))).ok()).collect()
}

#[test]
fn floors_fill_the_rooms_and_walls_stop_only_at_doors() {
    for project in [awkward(), Project::sample()] {
        let level = first_level(&project, 3);
        let file = ModelFile::parse(export(Format::Gltf, &project, &level).as_bytes(), "level.gltf").unwrap();
        for room in &level.rooms {
            let part = &file.models[0].parts[room.id];
            let [floor, walls] = [0.0, 3.0].map(|height| level_at(part, height, project.metres_per_unit));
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
