//! The ways that designers draw rooms. Each file of `maps/kinds` stands for one.

use locolib::import::{Change, ImportedRooms, MapFile, RoomFile, RoomOptions};
use locolib::rooms::{DoorRole, Room};
use locolib::tiles::{Meaning, Part};
use locolib::{Project, Value};

use crate::maps::FOLDER;
use crate::tile_maps::{Drawing, drawn};

fn open(name: &str) -> [RoomFile; 1] {
    [RoomFile::open(format!("{FOLDER}/kinds/{name}"), FOLDER).unwrap()]
}

fn import(name: &str, options: &RoomOptions) -> (ImportedRooms, Project) {
    let (imported, mut project) =
        (ImportedRooms::new(&open(name), &Project::default(), options).unwrap(), Project::default());
    imported.apply(&mut project);
    (imported, project)
}

fn room(name: &str) -> Room {
    import(name, &RoomOptions::default()).0.rooms.remove(0).room
}

/// Each as its left, top, right and bottom, in tiles from the top left corner.
pub fn doors(room: &Room) -> Vec<[f64; 4]> {
    let span = |[a, b]: [[f64; 2]; 2]| [a[0].min(b[0]), -a[1].max(b[1]), a[0].max(b[0]), -a[1].min(b[1])];
    let mut doors: Vec<_> = room.doors.iter().map(|door| span([door.from, door.to])).collect();
    doors.sort_by(|a, b| a.partial_cmp(b).unwrap());
    doors
}

#[test]
fn doors_are_found_however_they_are_drawn_and_give_a_level() {
    let (across, down) =
        (vec![[0.0, 2.0, 0.0, 4.0], [6.0, 2.0, 6.0, 4.0]], vec![[2.0, 0.0, 4.0, 0.0], [2.0, 6.0, 4.0, 6.0]]);
    let cases = [
        ("thin.tmx", vec![[0.0, 0.0, 1.0, 0.0], [0.0, 4.0, 1.0, 4.0]]),
        ("notch.tmx", vec![[0.0, 3.0, 0.0, 4.0], [9.0, 3.0, 9.0, 4.0]]),
        ("groups.ldtk", vec![[2.0, 0.0, 3.0, 0.0], [2.0, 3.0, 3.0, 3.0]]),
        ("inset.tmx", vec![[0.0, 3.5, 0.0, 4.5], [8.0, 3.5, 8.0, 4.5]]),
        ("margin.tmx", vec![[1.0, 3.0, 1.0, 5.0], [3.0, 1.0, 5.0, 1.0], [3.0, 7.0, 5.0, 7.0], [7.0, 3.0, 7.0, 5.0]]),
        ("exits.tmx", across.clone()),
        ("offgrid.tmx", across),
        ("freehand.tmx", down.clone()),
        ("door_tiles.tmx", down.clone()),
        ("door_names.tmx", down),
    ];
    for (name, wanted) in cases {
        let (imported, mut project) = import(name, &RoomOptions::default());
        assert_eq!(doors(&imported.rooms[0].room), wanted, "{name}");
        assert_eq!(imported.try_level(&mut project), Ok(Some("imported".into())), "{name}");
    }
    assert!(import("offgrid.tmx", &RoomOptions::default()).0.notes[0].starts_with("doors were snapped"));
}

#[test]
fn the_outline_follows_the_walls() {
    let notched = [[0.0, 0.0], [3.0, 0.0], [3.0, -2.0], [6.0, -2.0], [6.0, 0.0], [9.0, 0.0], [9.0, -6.0], [0.0, -6.0]];
    assert_eq!(room("notch.tmx").outline, notched);
    let ell = drawn(&["#####   ", "#...#   ", "#....   ", "#...####", "#......#", "##..####"], &RoomOptions::default());
    assert_eq!(ell.rooms["room"].outline, [[0.0, 0.0], [5.0, 0.0], [5.0, -3.0], [8.0, -3.0], [8.0, -6.0], [0.0, -6.0]]);
    assert_eq!(doors(&ell.rooms["room"]), [[2.0, 6.0, 4.0, 6.0], [5.0, 2.0, 5.0, 3.0]]);
    let under_the_sky = drawn(&["      ", "  ##  ", "      ", "######"], &RoomOptions::default());
    assert_eq!((under_the_sky.rooms["room"].outline.len(), under_the_sky.rooms["room"].doors.len()), (4, 0));
}

#[test]
fn a_door_at_the_foot_of_a_tall_wall_is_found_and_the_space_between_obstacles_is_none() {
    let wall = "######";
    let tall = [wall, wall, wall, wall, wall, "##DD##", "##DD##", "#....#", "#....#", "#....#", "##DD##"];
    let found = doors(&drawn(&tall, &RoomOptions::default()).rooms["room"]);
    assert_eq!(found, [[2.0, 0.0, 4.0, 0.0], [2.0, 11.0, 4.0, 11.0]]);
    let field = drawn(&[".#...#..", "........", "...##...", "........", "#......."], &RoomOptions::default());
    assert!(field.rooms["room"].doors.is_empty());
}

#[test]
fn a_door_that_stands_before_a_wall_is_found_and_one_in_an_inner_wall_is_not() {
    let with_doors = |rows: &[&str], cells: &[[u32; 2]]| {
        let objects: Vec<_> = cells.iter().map(|&[x, y]| ("door", [x.into(), y.into(), 1.0, 1.0])).collect();
        doors(&with_objects(rows, &objects).rooms(&RoomOptions::default()).1.rooms["room"])
    };
    let (wall, floor, parted) = ("#########", "#.......#", "#...#...#");
    let tall = [wall, wall, wall, wall, wall, floor, floor, floor, wall];
    assert_eq!(with_doors(&tall, &[[4, 5]]), [[4.0, 0.0, 5.0, 0.0]]);
    let on_the_ground: Vec<_> = tall.into_iter().rev().collect();
    assert!(with_doors(&on_the_ground, &[[4, 3]]).is_empty());
    let halves = [wall, parted, parted, parted, parted, floor, floor, parted, parted, parted, parted, wall];
    assert!(with_doors(&halves, &[[4, 5], [4, 6]]).is_empty());
}

#[test]
fn a_cave_that_is_open_at_a_corner_keeps_its_whole_map_and_the_open_edge_is_told() {
    let (roof, open) = ("..##########", "...........#");
    let cave = Drawing::new(&[roof, open, open, open, open, open, "#...........", "############"]);
    let (imported, project) = cave.rooms(&RoomOptions::default());
    assert_eq!(project.rooms["room"].outline.len(), 4);
    assert_eq!(doors(&project.rooms["room"]), [[12.0, 6.0, 12.0, 7.0]]);
    assert!(imported.notes[0].starts_with("a part of the edge has neither a wall nor a door"));
}

#[test]
fn the_sky_over_a_valley_is_no_door_and_a_marker_outside_the_walls_is_told() {
    let (sky, valley) = ("           ", " #       # ");
    let hills = drawn(&[sky, sky, valley, valley, valley, " ######### ", sky], &RoomOptions::default());
    assert_eq!(hills.rooms["room"].outline, [[0.0, -7.0], [11.0, -7.0], [11.0, 0.0], [0.0, 0.0]]);
    assert!(hills.rooms["room"].doors.is_empty());
    let lamps = [[2.0, 2.0], [2.0, 3.0], [3.0, 2.0], [7.0, 2.0]].map(|[x, y]| ("lamp", [x, y, 0.0, 0.0]));
    let hut = with_objects(&["#####   ", "#...#   ", "#...#   ", "#...#   ", "##.##   "], &lamps);
    assert!(hut.rooms(&RoomOptions::default()).0.notes[0].starts_with("markers lie outside the outline"));
}

#[test]
fn a_tile_among_the_walls_is_a_door_by_a_property_or_by_its_number() {
    let room = |tileset: &str, options: &RoomOptions| {
        let drawing = Drawing::new(&["####", "#..#", "#..#", "####"])
            .edited(|tmx| tmx.replacen(">2,2,2,2,", ">2,9,2,2,", 1).replace("<image", &format!("{tileset}<image")));
        doors(&drawing.rooms(options).1.rooms["room"])
    };
    let flag = r#"<tile id="8"><properties><property name="isDoor" type="bool" value="true"/></properties></tile>"#;
    let (usual, wanted) = (RoomOptions::default(), [[1.0, 0.0, 2.0, 0.0]]);
    assert_eq!(room(flag, &usual), wanted);
    assert!(room(&flag.replace("true", "false"), &usual).is_empty());
    assert_eq!(room("", &RoomOptions { doors: vec!["t:8".into()], ..usual }), wanted);
}

/// `rows` with objects, each as its class and its left, top, width and height in tiles.
fn with_objects(rows: &[&str], objects: &[(&str, [f64; 4])]) -> Drawing {
    let object = |(id, (class, place)): (usize, &(&str, [f64; 4]))| {
        let [x, y, width, height] = place.map(|tiles| 4.0 * tiles);
        format!(r#"<object id="{}" type="{class}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#, id + 1)
    };
    let objects: String = objects.iter().enumerate().map(object).collect();
    Drawing::new(rows).edited(|tmx| tmx.replace("</map>", &format!("<objectgroup>{objects}</objectgroup></map>")))
}

#[test]
fn a_gate_under_an_open_roof_and_a_crack_between_boxes_are_no_doors() {
    let open = "#........#";
    let yard = with_objects(&[open, open, open, "##########"], &[("door", [4.0, 0.0, 1.0, 3.0])]);
    let (imported, project) = yard.rooms(&RoomOptions::default());
    assert!(project.rooms["room"].doors.is_empty());
    assert!(imported.notes[1].contains("may be the sky or pits"));
    let asked = yard.rooms(&RoomOptions { doors: vec!["gaps".into()], ..RoomOptions::default() }).1;
    assert_eq!(doors(&asked.rooms["room"]), [[1.0, 0.0, 9.0, 0.0]]);
    let boxes = [("wall", [0.0, 0.0, 2.4, 1.0]), ("wall", [2.6, 0.0, 2.4, 1.0])];
    let cracked = with_objects(&[".....", "#...#", "#...#", "#####"], &boxes);
    assert!(cracked.rooms(&RoomOptions::default()).1.rooms["room"].doors.is_empty());
}

#[test]
fn a_door_in_a_corner_is_in_the_wall_that_has_floor_behind_it() {
    let room = with_objects(&["#####", "#####", "#...#", "#...#", "#####"], &[("door", [1.0, 1.0, 1.0, 1.0])]);
    assert_eq!(doors(&room.rooms(&RoomOptions::default()).1.rooms["room"]), [[1.0, 0.0, 2.0, 0.0]]);
}

#[test]
fn the_doors_of_an_earlier_import_do_not_decide_the_roles_of_the_next() {
    let ways = [("entry", [1.0, 0.0, 1.0, 1.0]), ("exit", [0.0, 1.0, 1.0, 1.0]), ("exit", [2.0, 1.0, 1.0, 1.0])];
    let drawing = with_objects(&["#.#", "...", "###"], &ways);
    let (_, project) = drawing.rooms(&RoomOptions::default());
    let files = [RoomFile::open(drawing.0.path().join("room.tmx"), drawing.0.path()).unwrap()];
    let options = RoomOptions { doors: vec!["exit".into()], ..RoomOptions::default() };
    let again = ImportedRooms::new(&files, &project, &options).unwrap();
    assert!(again.rooms[0].room.doors.iter().map(|door| door.role).eq([DoorRole::Any; 2]));
}

#[test]
fn advice_keeps_the_walls_and_doors_that_are_named_if_mirroring_will_do() {
    let ways = [("exit_1", [0.0, 1.0, 1.0, 1.0]), ("exit_2", [4.0, 4.0, 1.0, 1.0]), ("crab", [8.0, 1.0, 1.0, 1.0])];
    let (wall, floor) = ("#########", "#.......#");
    let drawing = with_objects(&[wall, ".........", floor, floor, floor, floor, floor, floor, wall], &ways);
    let (imported, project) = drawing.rooms(&RoomOptions::default());
    let files = [RoomFile::open(drawing.0.path().join("room.tmx"), drawing.0.path()).unwrap()];
    assert_eq!(imported.advice(&files, &project), Some(RoomOptions { mirror: true, ..RoomOptions::default() }));
    let (mut options, parts) = (RoomOptions::default(), ImportedRooms::parts(&files, &RoomOptions::default()));
    Part::gaps(&options).set_meaning(Meaning::Door, &parts, &mut options);
    assert_eq!(drawing.rooms(&options).1.rooms["room"].doors.len(), 2);
}

#[test]
fn tiles_have_their_properties_in_the_json_of_early_tiled() {
    let json = r#"{"orientation": "orthogonal", "width": 3, "height": 3, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "tileproperties": {"1": {"collides": true}}}],
        "layers": [{"name": "art", "width": 3, "height": 3, "data": [2, 2, 2, 1, 1, 1, 2, 2, 2]}]}"#;
    let files = [MapFile::parse(json, "old.json").unwrap()];
    let imported = ImportedRooms::new(&files, &Project::default(), &RoomOptions::default()).unwrap();
    assert_eq!(doors(&imported.rooms[0].room), [[0.0, 1.0, 0.0, 2.0], [3.0, 1.0, 3.0, 2.0]]);
}

#[test]
fn a_gap_into_a_pocket_is_no_door_and_a_blank_map_gets_no_sliding_ones() {
    let (wall, floor) = ("##########", "#.......##");
    let pocket = with_objects(&[wall, floor, "#.......#.", floor, wall], &[("lamp", [9.5, 2.5, 0.0, 0.0])]);
    let (imported, project) = pocket.rooms(&RoomOptions::default());
    assert!(project.rooms["room"].doors.is_empty() && imported.notes[1].starts_with("gaps that cannot reach"));
    let blank = drawn(&["      "; 6], &RoomOptions { sliding_doors: Some(2), ..RoomOptions::default() });
    assert!(blank.rooms["room"].doors.is_empty());
}

#[test]
fn what_cannot_be_walked_or_read_is_told() {
    let (split, mut project) = import("split.tmx", &RoomOptions::default());
    assert!(split.notes[0].starts_with("the doors of `split` cannot reach each other"));
    assert!(split.try_level(&mut project).is_err());
    let error = RoomFile::open(format!("{FOLDER}/kinds/short_grid.ldtk"), "").unwrap_err();
    assert!(error.to_string().contains("layer `Walls`: it has 25 values for 36 cells"));
}

#[test]
fn rooms_that_give_no_level_come_with_options_that_do() {
    let (imported, mut project) = import("wall_objects.tmx", &RoomOptions::default());
    assert_eq!(imported.try_level(&mut project), Err("no room has a door".into()));
    let advice = imported.advice(&open("wall_objects.tmx"), &project).unwrap();
    assert_eq!(advice, RoomOptions { walls: vec!["blockers".into()], ..RoomOptions::default() });
    let (advised, project) = import("wall_objects.tmx", &advice);
    assert_eq!(doors(&advised.rooms[0].room), [[2.0, 0.0, 4.0, 0.0], [2.0, 4.0, 4.0, 4.0]]);
    assert_eq!(project.import_options("kinds/wall_objects.tmx"), Some(&advice));
    assert_eq!(advised.advice(&open("wall_objects.tmx"), &project), None);
}

#[test]
fn a_part_can_be_given_another_meaning_and_the_rest_keep_theirs() {
    let (files, mut options) = (open("door_names.tmx"), RoomOptions::default());
    let parts = ImportedRooms::parts(&files, &options);
    parts[0].set_meaning(Meaning::Marker, &parts, &mut options);
    let room = import("door_names.tmx", &options).0.rooms.remove(0).room;
    assert_eq!((&*room.markers[0].name, &*room.doors[0].name, room.doors.len()), ("door_north", "DoorSouth", 1));
}

#[test]
fn a_layer_of_walls_is_known_however_it_is_spelled() {
    for (name, wanted) in [("collIsion", 2), ("Colisiones", 2), ("ground_collision", 2), ("spike_collision", 0)] {
        let drawing = Drawing::new(&["####", "....", "####"]).edited(|tmx| tmx.replace("walls", name));
        assert_eq!(drawing.rooms(&RoomOptions::default()).1.rooms["room"].doors.len(), wanted, "{name}");
    }
}

#[test]
fn whatever_lies_outside_the_outlines_is_told() {
    let told = |rows: &[&str], objects: &[_], words: &str| {
        with_objects(rows, objects).rooms(&RoomOptions::default()).0.notes.iter().any(|note| note.contains(words))
    };
    let [left, right] = [0.0, 3.0].map(|x| ("outline", [x, 0.0, 2.0, 2.0]));
    assert!(!told(&[".. ..", ".. .."], &[left, right], "are left out"));
    assert!(told(&[".....", ".. .."], &[left, right], "are left out"));
    assert!(told(&[".. ..", ".. .."], &[left, right, ("lamp", [2.5, 1.0, 0.0, 0.0])], "are left out"));
    assert!(told(&["#####  ", "#...#  ", "#...# .", "#...#  ", "##.##  "], &[], "tiles lie outside the outline"));
}

#[test]
fn a_layer_can_say_that_it_is_solid_and_a_box_past_the_edge_closes_it() {
    let flag = r#"name="rocks" width="4" height="3"><properties><property name="solid" type="bool" value="true"/></properties>"#;
    let drawing = with_objects(&["####", "....", "####"], &[("wall", [4.0, 0.0, 3.0, 3.0])])
        .edited(|tmx| tmx.replace(r#"name="walls" width="4" height="3">"#, flag));
    assert_eq!(doors(&drawing.rooms(&RoomOptions::default()).1.rooms["room"]), [[0.0, 1.0, 0.0, 2.0]]);
}

#[test]
fn a_door_in_a_niche_is_found_behind_a_sill() {
    let (wall, floor) = ("########", "###....#");
    let room = with_objects(&[wall, floor, floor, "#.#....#", floor, floor, wall], &[("door", [1.0, 3.0, 1.0, 1.0])]);
    assert_eq!(doors(&room.rooms(&RoomOptions::default()).1.rooms["room"]), [[0.0, 3.0, 0.0, 4.0]]);
}

#[test]
fn a_painted_room_with_no_front_wall_ends_where_its_tiles_do() {
    let (blank, floor) = ("         ", " #.....# ");
    let rows = [blank, blank, blank, blank, " ####### ", floor, floor, floor, floor, ".........", "........."];
    let room = with_objects(&rows, &[("door", [4.0, 4.0, 1.0, 1.0])]).rooms(&RoomOptions::default()).1;
    assert_eq!(doors(&room.rooms["room"]), [[4.0, 4.0, 5.0, 4.0]]);
}

#[test]
fn advice_makes_no_walls_of_a_picture_beside_collision_or_of_a_layer_of_many_classes() {
    let advised_walls = |drawing: Drawing| {
        let files = [RoomFile::open(drawing.0.path().join("room.tmx"), drawing.0.path()).unwrap()];
        let (imported, project) = drawing.rooms(&RoomOptions::default());
        imported.advice(&files, &project).map(|it| it.walls).unwrap_or_default()
    };
    let rows = ["######", "......", "......", "######"];
    let art = |objects| with_objects(&rows, objects).edited(|tmx| tmx.replace("walls", "art"));
    assert_eq!(advised_walls(art(&[])), ["art"]);
    assert!(advised_walls(art(&[("collision", [2.0, 1.0, 1.0, 1.0])])).is_empty());
    let things = [("", [0.0, 0.0, 6.0, 1.0]), ("player", [0.0, 3.0, 3.0, 1.0]), ("enemy", [3.0, 3.0, 3.0, 1.0])];
    let mixed =
        with_objects(&["......"; 4], &things).edited(|tmx| tmx.replace("<objectgroup", r#"<objectgroup name="all""#));
    assert!(advised_walls(mixed).is_empty());
}

#[test]
fn a_tileset_can_say_what_is_solid() {
    let solid = r#"<tile id="1"><objectgroup><object id="1" width="4" height="4"/></objectgroup></tile>"#;
    let drawing = Drawing::new(&["####", "....", "####"])
        .edited(|tmx| tmx.replace("walls", "art").replace("<image", &format!("{solid}<image")));
    assert_eq!(drawing.import(&RoomOptions::default()).rooms["room"].doors.len(), 2);
}

#[test]
fn classes_lists_capsules_and_isometric_maps_are_read_as_tiled_shows_them() {
    assert!(room("classes/room.tmx").doors.iter().map(|door| &door.socket).eq(["big", "small"]));
    for list in ["list.tmx", "list.tmj"].map(room) {
        assert_eq!(
            (list.types, &list.properties["loot.0"]),
            (vec!["boss".into(), "arena".into()], &Value::Integer(10))
        );
    }
    assert!(room("capsule.tmx").outline.contains(&[1.602175, 0.0]));
    assert!(room("iso.tmx").markers.iter().map(|it| it.position).eq([[4.0, -4.0], [4.0, -4.0], [5.0, -3.0]]));
}

#[test]
fn markers_keep_their_size_points_and_references_in_a_level() {
    let (imported, mut project) = import("ref.tmx", &RoomOptions { sliding_doors: Some(2), ..RoomOptions::default() });
    let name = imported.add_level(&mut project).unwrap();
    let level = project.generator(&name).unwrap().generate(1).unwrap();
    let room = &level.rooms[1];
    let [gate, lever, trap, _] = &room.markers[..] else { panic!() };
    assert_eq!((&lever.properties[0].text, <[f64; 2]>::from(gate.size)), (&gate.name, [3.0, 1.0]));
    assert!(!gate.name.is_empty() && room.asset == "ref");
    assert_eq!(trap.points, [[1.0, -4.0], [3.0, -4.0], [3.0, -5.0]].map(|point| room.pose().apply(point)));
}

#[test]
fn a_setting_that_is_cleared_in_the_map_is_cleared() {
    let (_, project) = import("before/w.ldtk", &RoomOptions::default());
    assert_eq!((&*project.rooms["A"].asset, project.rooms["A"].doors[0].role), ("rooms/a", DoorRole::Exit));
    let after = ImportedRooms::new(&open("after/w.ldtk"), &project, &RoomOptions::default()).unwrap().rooms.remove(0);
    assert_eq!((after.change, &*after.room.asset), (Change::Updated, "A"));
    assert_eq!((&*after.room.doors[0].socket, after.room.doors[0].role), ("", DoorRole::Any));
}

#[test]
fn the_samples_rooms_are_what_their_map_gives() {
    let (project, folder) = (Project::sample(), env!("CARGO_MANIFEST_DIR"));
    let record = &project.room_imports[0];
    let files = [RoomFile::open(format!("{folder}/{}", record.files[0]), folder).unwrap()];
    let imported = ImportedRooms::new(&files, &project, &record.options).unwrap();
    assert_eq!(
        (imported.rooms.iter().map(|it| it.change).collect(), imported.notes),
        (vec![Change::Unchanged; 6], vec![])
    );
}

#[test]
fn a_marker_that_is_then_called_a_door_becomes_one_and_back() {
    let (_, mut project) = import("ref.tmx", &RoomOptions::default());
    for (names, wanted) in [(vec!["gate".into()], (1, 3)), (vec![], (0, 4))] {
        let options = RoomOptions { doors: names, ..RoomOptions::default() };
        ImportedRooms::new(&open("ref.tmx"), &project, &options).unwrap().apply(&mut project);
        assert_eq!((project.rooms["ref"].doors.len(), project.rooms["ref"].markers.len()), wanted);
    }
}

#[test]
fn a_room_with_only_exits_can_be_entered_whatever_the_other_rooms_have() {
    let files = [open("exits.tmx"), open("notch.tmx")].concat();
    let imported = ImportedRooms::new(&files, &Project::default(), &RoomOptions::default()).unwrap();
    assert!(imported.rooms[0].room.doors.iter().map(|door| door.role).eq([DoorRole::Any; 2]));
}
