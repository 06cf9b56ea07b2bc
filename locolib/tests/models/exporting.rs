//! glTF and GLB place the real meshes.

use locolib::export::{Format, Options};
use locolib::geometry::{Point, Rect};
use locolib::level::PropRule;
use locolib::models::ModelFile;
use locolib::rooms::Marker;
use serde_json::Value;

use crate::importing::imported_kit;

#[test]
fn models_stand_where_their_rooms_do_with_each_mesh_and_texture_stored_once() {
    let (mut project, folder) = imported_kit();
    project.metres_per_unit = 2.0;
    project.levels["imported"].props.set("arch", PropRule::counted("spot", [1, 1], [("gate.gltf", 1.0)]));
    for room in project.rooms.values_mut() {
        room.mirror = true;
        room.markers.push(Marker { tag: "spot".into(), position: [1.0, 1.0], elevation: 1.0, ..Marker::default() });
        room.doors.iter_mut().for_each(|door| door.door_asset = "gate.gltf".into());
    }
    let (options, mut mirrored) = (Options::new(&project).with_sources(&project, folder.path()), 0);
    for seed in 0..3 {
        let level = project.generator("imported").unwrap().generate(seed).unwrap();
        let gltf: Value = serde_json::from_str(&Format::Gltf.level(&level, &options).unwrap()).unwrap();
        let counts = ["meshes", "materials", "textures", "images"].map(|list| gltf[list].as_array().unwrap().len());
        assert_eq!(counts, [2, 2, 1, 1], "the kit's cube and the plug");

        // Read back, the parts come in the order of the nodes: rooms, doors, walls.
        let file = ModelFile::parse(&Format::Glb.level_bytes(&level, &options).unwrap(), "level.glb").unwrap();
        assert!(file.notes.is_empty() && file.models.len() == 1);
        let mut parts = file.models[0].parts.iter();
        let mut next = |count: usize| {
            let corners: Vec<_> = parts.by_ref().take(count).flat_map(|part| part.triangles()).flatten().collect();
            let bottom = corners.iter().map(|corner| corner.z / 2.0).fold(f64::MAX, f64::min);
            (Rect::around(corners.iter().map(|corner| Point::new(corner.x / 2.0, corner.y / 2.0))).unwrap(), bottom)
        };
        let is_near = |a: Rect, b: Rect, slack| {
            Point::from(a.min).distance(b.min.into()) + Point::from(a.max).distance(b.max.into()) < slack
        };
        for room in &level.rooms {
            let (around, bottom) = next(options.models.room(&room.room, "").unwrap().unwrap().parts.len());
            assert!(is_near(around, Rect::around(room.outline.iter().copied()).unwrap(), 1e-3), "room {}", room.id);
            assert!((bottom - room.span().unwrap()[0]).abs() < 1e-3);
            mirrored += usize::from(room.mirrored && room.room == "ell");
        }
        let doors = level.doors.iter().map(|door| (3, [door.from, door.to], door.elevation));
        for (count, ends, sill) in doors.chain(level.walls.iter().map(|wall| (1, [wall.from, wall.to], wall.elevation)))
        {
            let (around, bottom) = next(count);
            assert!(is_near(around, Rect::around(ends).unwrap(), 0.8) && (bottom - sill).abs() < 1e-3, "{around:?}");
        }
        let (Rect { min, max }, bottom) = next(3);
        assert!(Point::new(min[0].midpoint(max[0]), min[1].midpoint(max[1])).distance(level.props[0].position) < 1e-3);
        assert!((bottom - level.props[0].elevation).abs() < 1e-3);
        assert!(parts.next().is_none() && !level.walls.is_empty());
    }
    assert!(mirrored > 0);
}

#[test]
fn a_lost_model_fails_only_the_exports_that_need_it() {
    let (project, folder) = imported_kit();
    std::fs::remove_file(folder.path().join("stairs.gltf")).unwrap();
    let options = Options::new(&project).with_sources(&project, folder.path());
    let level = project.generator("imported").unwrap().generate(0).unwrap();
    assert!(Format::Glb.level_bytes(&level, &options).unwrap_err().to_string().contains("stairs.gltf"));
    assert!(Format::Json.level(&level, &options).is_ok());
}
