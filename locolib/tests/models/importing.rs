//! Rooms, doors and markers from models.

use std::path::{Path, PathBuf};

use locolib::geometry::{Point, Polygon, Pose};
use locolib::import::{Change, ImportedRooms, RoomFile, RoomOptions};
use locolib::rooms::{Door, DoorRole, Hatch};
use locolib::{Project, Value};
use serde_json::json;

use crate::kit::{self, block};

pub fn import(project: &mut Project, folder: &Path, files: &[PathBuf]) -> ImportedRooms {
    let files: Vec<_> = files.iter().map(|file| RoomFile::open(file, folder).unwrap()).collect();
    let imported = ImportedRooms::new(&files, project, &RoomOptions::default()).unwrap();
    imported.apply(project);
    imported
}

/// The kit in a project, with its level.
pub fn imported_kit() -> (Project, tempfile::TempDir) {
    let (mut project, folder) = (Project::default(), tempfile::tempdir().unwrap());
    let imported = import(&mut project, folder.path(), &kit::write_all(folder.path(), &json!({})));
    assert_eq!(imported.add_level(&mut project).as_deref(), Some("imported"));
    (project, folder)
}

fn import_one(gltf: &serde_json::Value) -> (Project, ImportedRooms) {
    let (mut project, folder) = (Project::default(), tempfile::tempdir().unwrap());
    let imported = import(&mut project, folder.path(), &[kit::write(folder.path(), "file", gltf)]);
    (project, imported)
}

fn middle(door: &Door) -> Point {
    Point::new(door.from[0].midpoint(door.to[0]), door.from[1].midpoint(door.to[1]))
}

fn width(door: &Door) -> f64 {
    Point::from(door.from).distance(door.to.into())
}

#[test]
fn doorways_are_found_however_a_kit_is_turned_scaled_and_moved() {
    let doors = [
        ("corridor", [[-2.0, 0.0, 0.0], [2.0, 0.0, 0.0]], 16.0),
        ("trimmed", [[-2.0, 0.0, 0.0], [2.0, 0.0, 0.0]], 16.0),
        ("ell", [[2.0, 0.0, 0.0], [8.0, 6.0, 0.0]], 48.0),
        ("stairs", [[0.0, 0.0, 0.0], [8.0, 0.0, 3.0]], 32.0),
    ];
    for (degrees, scale, metres) in [(0.0, 1.0, 1.0), (37.0, 1.0, 1.0), (-101.5, 0.4, 1.0), (200.0, 100.0, 0.01f64)] {
        let ((sin, cos), [x, y, up]) =
            (f64::to_radians(degrees / 2.0).sin_cos(), [7.3, -12.9, 4.1].map(|it| it * scale));
        let top = json!({"rotation": [0, sin, 0, cos], "scale": [scale, scale, scale], "translation": [x, up, -y]});
        let (mut project, folder) = (Project::default(), tempfile::tempdir().unwrap());
        let imported = import(&mut project, folder.path(), &kit::write_all(folder.path(), &top));
        assert_eq!((project.rooms.len(), project.metres_per_unit), (4, metres));
        assert!(imported.notes.iter().any(|note| note.contains("no rooms") && note.contains("`gate.gltf`")));
        assert_eq!(project.validate().iter().next(), None);

        let pose = Pose { position: Point::new(x, y), rotation: degrees, mirrored: false };
        for (name, wanted, area) in doors {
            let room = &project.rooms[name];
            let outline = Polygon::new(room.outline.iter().copied()).unwrap();
            assert!((outline.area() / scale / scale - area).abs() < 0.05, "{name} at {degrees}°: {:?}", room.outline);
            assert!((room.bottom - up + 0.2 * scale).abs() < 1e-3 * scale);
            assert_eq!(room.doors.len(), 2, "{name} at {degrees}°: {:?}", room.doors);
            for [x, y, sill] in wanted.map(|door| door.map(|it| it * scale)) {
                let miss = |door: &Door| middle(door).distance(pose.apply([x, y])) + (door.elevation - up - sill).abs();
                let door = room.doors.iter().find(|door| miss(door) < 0.01 * scale);
                assert!(door.is_some_and(|door| (width(door) / scale - 3.0).abs() < 0.01), "{name}: {:?}", room.doors);
            }
        }
    }
}

#[test]
fn trim_that_stands_out_beside_a_doorway_does_not_keep_rooms_apart() {
    let posts = [-2.0, 1.5].map(|y| block([1.8, y, 0.0], [2.2, y + 0.5, 3.0]));
    let (project, _) = import_one(&kit::gltf(vec![(json!({}), kit::corridor(0.5).into_iter().chain(posts).collect())]));
    let room = &project.rooms["file"];
    assert_eq!(room.doors.iter().map(|door| middle(door).x.abs()).collect::<Vec<_>>(), [2.0, 2.0]);
    assert!(room.outline.iter().all(|[x, _]| x.abs() <= 2.0), "{:?}", room.outline);
}

#[test]
fn empties_and_extras_mark_doors_hatches_markers_and_settings() {
    let empties = [
        json!({"name": "Exit.001", "translation": [1.9, 1.2, 0], "extras": {"socket": "vent", "width": 2, "locked": true}}),
        json!({"name": "HatchUp", "translation": [0, 3, 0], "extras": {"width": 1}}),
        json!({"name": "Loot (2)", "translation": [1, 0.5, -1], "rotation": [0, 1, 0, 0], "extras": {"gold": 5}}),
        json!({"name": "door", "translation": [0, 0, 0]}),
    ];
    let top = json!({"extras": {"types": ["hall", "start"], "weight": 2.5, "music": "calm", "_RNA_UI": {}}});
    let (project, imported) =
        import_one(&kit::gltf(vec![(top, kit::corridor(0.5).into_iter().chain(empties).collect())]));
    let room = &project.rooms["file"];
    assert_eq!((&room.types[..], room.weight), (&["hall".to_owned(), "start".into()][..], 2.5));
    assert_eq!(room.properties, [("music", Value::String("calm".into()))].into());
    let [exit, hatch] = &room.doors[..] else { panic!("{:?}", room.doors) };
    assert_eq!((middle(exit), width(exit), exit.elevation, exit.width), (Point::new(2.0, 0.0), 2.0, 0.0, None));
    assert_eq!((exit.role, &*exit.socket, &exit.properties["locked"]), (DoorRole::Exit, "vent", &Value::Bool(true)));
    assert_eq!((hatch.hatch, width(hatch)), (Some(Hatch::Ceiling), 1.0));
    let loot = &room.markers[0];
    assert_eq!((&*loot.tag, loot.position, loot.elevation, loot.rotation.abs()), ("loot", [1.0, 1.0], 0.5, 180.0));
    assert!(room.markers[1].tag == "door" && imported.notes.iter().any(|note| note.contains("far from the outline")));
}

#[test]
fn the_extra_type_sets_a_rooms_type_as_in_a_map() {
    for name in ["type", "Room Type"] {
        let (project, _) = import_one(&kit::gltf(vec![(json!({"extras": {name: "hall"}}), kit::corridor(0.5))]));
        assert_eq!(project.rooms["file"].types, ["hall"]);
        assert!(project.rooms["file"].properties.is_empty());
    }
}

#[test]
fn an_option_gives_a_wall_asset_to_each_door_whose_file_gives_none() {
    let (mut project, folder) = (Project::default(), tempfile::tempdir().unwrap());
    let doors = [
        json!({"name": "door", "translation": [2, 0, 0], "extras": {"wall_asset": "own"}}),
        json!({"name": "door", "translation": [-2, 0, 0]}),
    ];
    let gltf = kit::gltf(vec![(json!({}), kit::corridor(0.5).into_iter().chain(doors).collect())]);
    let files = [RoomFile::open(kit::write(folder.path(), "file", &gltf), folder.path()).unwrap()];
    for wall in ["", "bricks", "planks", ""] {
        let options = RoomOptions { wall_asset: wall.into(), ..RoomOptions::default() };
        ImportedRooms::new(&files, &project, &options).unwrap().apply(&mut project);
        assert_eq!(project.rooms["file"].doors.iter().map(|door| &door.wall_asset).collect::<Vec<_>>(), ["own", wall]);
    }
}

#[test]
fn a_file_may_hold_several_rooms_apart_or_on_one_spot_or_one_room_of_many_nodes() {
    for apart in [0.0, 20.0] {
        let top = |name: &str, nth: f64| json!({"name": name, "translation": [apart * nth, 0, 0]});
        let groups = vec![(top("Hall", 1.0), kit::corridor(0.5)), (top("Bend", 2.0), kit::ell())];
        let (project, _) = import_one(&kit::gltf(groups));
        assert_eq!(project.rooms.names().collect::<Vec<_>>(), ["Hall", "Bend"]);
        assert!(project.rooms["Bend"].doors.iter().any(|door| middle(door) == Point::new(8.0, 6.0)));
    }
    let (project, _) = import_one(&kit::gltf(kit::ell().into_iter().map(|node| (json!({}), vec![node])).collect()));
    assert_eq!((project.rooms.len(), project.rooms["file"].doors.len()), (1, 2));
}

#[test]
fn importing_again_keeps_what_the_designer_set_and_the_width_of_the_kit() {
    let (mut project, folder) = imported_kit();
    let room = &mut project.rooms["trimmed"];
    (room.weight, room.doors[0].socket, room.doors[0].door_asset) = (3.0, "wide".into(), "gate.gltf".into());
    room.doors.pop();
    let (before, file) = (project.clone(), folder.path().join("trimmed.gltf"));
    assert_eq!(import(&mut project, folder.path(), std::slice::from_ref(&file)).rooms[0].change, Change::Unchanged);

    kit::write(folder.path(), "trimmed", &kit::gltf(vec![(json!({"translation": [0.5, 1, 0]}), kit::corridor(0.6))]));
    assert_eq!(import(&mut project, folder.path(), &[file]).rooms[0].change, Change::Updated);
    let (old, new) = (&before.rooms["trimmed"], &project.rooms["trimmed"]);
    assert_eq!((new.weight, new.bottom, new.doors.len()), (3.0, 0.8, 1));
    assert_eq!((&*new.doors[0].socket, new.doors[0].elevation), ("wide", 1.0));
    assert_eq!((middle(&new.doors[0]).x, width(&new.doors[0])), (middle(&old.doors[0]).x + 0.5, 3.0));
}
