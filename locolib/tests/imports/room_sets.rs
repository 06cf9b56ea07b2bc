//! What only a whole set of rooms can show: which gaps are doors, and which options are worth advising.

use locolib::Project;
use locolib::import::{ImportedRooms, MapFile, RoomFile, RoomOptions};
use serde_json::{Value, json};

use crate::map_kinds::doors;
use crate::tile_maps::Drawing;

/// A level of LDtk with its corner at `at`, in tiles of `size` pixels. `#` is a wall, and a capital is an entity.
fn level(name: &str, at: [usize; 2], size: usize, rows: &[&str]) -> Value {
    let (width, signs) = (rows[0].len(), rows.concat());
    let walls: Vec<_> = signs.chars().map(|sign| u8::from(sign == '#')).collect();
    let entity = |(index, sign): (usize, char)| {
        let class = [('C', "Crab"), ('P', "Portal"), ('E', "Exit")].into_iter().find(|it| it.0 == sign)?.1;
        Some(json!({"__identifier": class, "px": [index % width * size + size / 2, (index / width + 1) * size - 1]}))
    };
    let entities: Vec<_> = signs.char_indices().filter_map(entity).collect();
    json!({"identifier": name, "uid": name.as_bytes()[0], "worldX": at[0] * size, "worldY": at[1] * size,
        "pxWid": width * size, "pxHei": rows.len() * size, "layerInstances": [
        {"__identifier": "Things", "__type": "Entities", "__gridSize": size, "entityInstances": entities},
        {"__identifier": "Walls", "__cWid": width, "__gridSize": size, "intGridCsv": walls}]})
}

fn world(layout: &str, levels: &[Value]) -> [RoomFile; 1] {
    [MapFile::parse(&json!({"worldLayout": layout, "levels": levels}).to_string(), "w.ldtk").unwrap().into()]
}

/// Levels that do not stand side by side, called `a`, `b` and so on.
fn set(levels: &[&[&str]]) -> [RoomFile; 1] {
    let named = levels.iter().zip('a'..).map(|(rows, name)| level(&name.to_string(), [0, 0], 8, rows));
    world("LinearHorizontal", &Vec::from_iter(named))
}

fn import(files: &[RoomFile]) -> ImportedRooms {
    ImportedRooms::new(files, &Project::default(), &RoomOptions::default()).unwrap()
}

fn is_told(imported: &ImportedRooms, words: &str, room: &str) -> bool {
    imported.notes.iter().any(|note| note.contains(words) && note.contains(&format!("`{room}`")))
}

#[test]
fn open_ground_that_goes_on_into_the_next_level_is_a_door_and_a_pit_is_none() {
    let left = level("a", [0, 0], 8, &["#.....", "#.....", "#.....", "##.###"]);
    let right = level("b", [6, 0], 8, &[".....#", ".....#", ".....#", "######"]);
    let imported = import(&world("Free", &[left, right]));
    assert_eq!(doors(&imported.rooms[0].room), [[6.0, 0.0, 6.0, 3.0]]);
    assert_eq!(doors(&imported.rooms[1].room), [[0.0, 0.0, 0.0, 3.0]]);
}

#[test]
fn a_shaft_is_a_door_if_a_level_lies_under_it() {
    let upper = level("a", [0, 0], 8, &["#######", "#.....#", "#.....#", "#.###.#"]);
    let lower = level("b", [0, 4], 8, &["#.#", "#.#", "###"]);
    let imported = import(&world("GridVania", &[upper, lower]));
    assert_eq!(doors(&imported.rooms[0].room), [[1.0, 4.0, 2.0, 4.0]]);
    assert!(is_told(&imported, "lead to no other level", "a"));
}

#[test]
fn the_space_outside_a_neighbours_walls_is_no_way_on() {
    let open = level("a", [0, 0], 8, &["######", "#.....", "#.....", "###.##", "......", "......"]);
    let closed = level("b", [6, 0], 8, &["######", ".....#", ".....#", "######", "......", "......"]);
    let east = |door: &&[f64; 4]| door[0] == 6.0;
    let found = doors(&import(&world("Free", &[open, closed])).rooms[0].room);
    assert!(found.iter().filter(east).eq(&[[6.0, 1.0, 6.0, 3.0]]));
}

#[test]
fn pits_are_no_doors_among_rooms_that_lead_left_and_right() {
    let (plain, pit) = (["######", "......", "......", "######"], ["######", "......", "......", "##..##"]);
    let imported = import(&set(&[&plain, &pit, &plain, &pit]));
    assert!(imported.rooms.iter().all(|it| doors(&it.room) == [[0.0, 1.0, 0.0, 3.0], [6.0, 1.0, 6.0, 3.0]]));
    assert!(is_told(&imported, "sky or pits", "b") && !is_told(&imported, "sky or pits", "a"));
    let shaft = ["##..##", "......", "......", "######"];
    assert_eq!(import(&set(&[&plain, &pit, &plain, &shaft])).rooms[1].room.doors.len(), 3);
}

#[test]
fn a_pit_in_a_cave_is_no_door_if_the_other_maps_are_landscapes() {
    let (cave, hills) = (["#..###", "......", "......", "###..#"], ["......", "......", "..##..", "######"]);
    assert_eq!(import(&set(&[&cave])).rooms[0].room.doors.len(), 4);
    assert_eq!(doors(&import(&set(&[&cave, &hills])).rooms[0].room), [[0.0, 1.0, 0.0, 3.0], [6.0, 1.0, 6.0, 3.0]]);
}

#[test]
fn advice_takes_neither_a_crab_nor_a_portal_on_the_ground_for_a_door() {
    let (wall, air) = ("########", "#......#");
    for rows in [[wall, air, air, "#C....C#", wall], [wall, air, air, "#..P...#", wall]] {
        let files = set(&[&rows]);
        let advice = import(&files).advice(&files, &Project::default());
        assert_eq!(advice, Some(RoomOptions { sliding_doors: Some(2), ..RoomOptions::default() }));
    }
}

#[test]
fn a_room_with_tiles_of_another_size_stays_out_of_the_level() {
    let hall = |name, size| level(name, [0, 0], size, &["####", "....", "####"]);
    let imported = import(&world("LinearHorizontal", &[hall("a", 16), hall("b", 8), hall("c", 8)]));
    assert!(imported.rooms.iter().map(|it| it.room.weight).eq([0.0, 1.0, 1.0]));
    assert!(is_told(&imported, "another size", "a"));
}

#[test]
fn a_grid_of_collision_may_mark_the_floor_and_a_kind_of_wall_is_a_wall() {
    for (layer, value, rows) in
        [("Collision", "WALKABLE", ["....", "####", "...."]), ("IceWalls", "", ["####", "....", "####"])]
    {
        let mut level = level("a", [0, 0], 8, &rows);
        level["layerInstances"][1]["__identifier"] = layer.into();
        let layers = json!([{"uid": 0, "intGridValues": [{"value": 1, "identifier": value}]}]);
        let ldtk = json!({"defs": {"layers": layers}, "levels": [level]}).to_string();
        let imported = import(&[MapFile::parse(&ldtk, "w.ldtk").unwrap().into()]);
        assert_eq!(doors(&imported.rooms[0].room), [[0.0, 1.0, 0.0, 2.0], [4.0, 1.0, 4.0, 2.0]], "{layer}");
    }
}

#[test]
fn an_exit_against_a_wall_is_a_goal_where_most_exits_stand_in_the_open() {
    let (rock, air) = ("###########", "###.....###");
    let within: &[&str] = &[rock, air, air, air, "###..E..###", air, air, air, rock];
    let against: &[&str] = &[rock, air, air, air, "###E....###", air, air, air, rock];
    assert_eq!(doors(&import(&set(&[against; 4])).rooms[0].room).len(), 1);

    let imported = import(&set(&[against, within, within, within]));
    assert!(imported.rooms[0].room.doors.is_empty());
    assert_eq!(imported.rooms[0].room.markers[0].tag, "exit");
    assert!(is_told(&imported, "are markers", "a"));
}

#[test]
fn a_world_of_tiled_lists_its_maps_and_says_which_gaps_lead_on() {
    let folder = tempfile::tempdir().unwrap();
    let maps =
        [("a", ["#######", "#.....#", "#.....#", "#.###.#"]), ("b", ["#.#####", "#.....#", "#.....#", "#######"])];
    for (name, rows) in maps {
        std::fs::copy(Drawing::new(&rows).0.path().join("room.tmx"), folder.path().join(format!("{name}.tmx")))
            .unwrap();
    }
    let world = folder.path().join("caves.world");
    let listed = json!({"maps": [{"fileName": "a.tmx", "x": -8, "y": 0}, {"fileName": "b.tmx", "x": -8, "y": 16}]});
    std::fs::write(&world, listed.to_string()).unwrap();
    let paths = RoomFile::listed(&[world.clone(), folder.path().join("b.tmx")]).unwrap();
    let imported = import(&Vec::from_iter(paths.iter().map(|path| RoomFile::open(path, folder.path()).unwrap())));
    assert_eq!(imported.rooms.len(), 2);
    assert_eq!(doors(&imported.rooms[0].room), [[1.0, 4.0, 2.0, 4.0]]);
    assert!(is_told(&imported, "lead to no other level", "a"));

    std::fs::write(&world, r#"{"patterns": []}"#).unwrap();
    assert!(RoomFile::listed(&[world]).unwrap_err().to_string().contains("lists no map by name"));
}

/// The doors of a walled room of 9 by 7 tiles that has a door in its west wall, and `more` on the layer of doors.
fn doors_beside(more: &str, names: &[&str]) -> Vec<[f64; 4]> {
    let rows = [&["#########"][..], &["#.......#"; 5], &["#########"]].concat();
    let door = r#"<object id="1" type="door" x="0" y="8" width="4" height="8"/>"#;
    let objects = format!(r#"<objectgroup name="doors">{door}{more}</objectgroup></map>"#);
    let options = RoomOptions { doors: names.iter().map(|&name| name.into()).collect(), ..RoomOptions::default() };
    let (imported, _) = Drawing::new(&rows).edited(|tmx| tmx.replace("</map>", &objects)).rooms(&options);
    assert_eq!(imported.rooms[0].room.markers.len(), 1);
    doors(&imported.rooms[0].room)
}

#[test]
fn an_enemy_or_a_point_of_arrival_on_the_layer_of_doors_is_a_marker() {
    let enemy = r#"<object id="2" type="rat" x="32" y="12" width="4" height="4"/>"#;
    let arrival = |x: u32| format!(r#"<object id="2" type="entrance" x="{x}" y="10"><point/></object>"#);
    for (more, names) in [(enemy.into(), &[][..]), (enemy.into(), &["door"]), (arrival(2), &[]), (arrival(33), &[])] {
        assert_eq!(doors_beside(&more, names), [[0.0, 2.0, 0.0, 4.0]], "{more}");
    }
}

#[test]
fn a_wide_gap_is_a_door_although_the_floor_stops_short_of_it() {
    let (wall, side, gap) = ("############", "##........##", "  ........  ");
    let drawing = Drawing::new(&[&[wall][..], &[side; 5], &[gap; 6], &[side; 5], &[wall]].concat());
    let drawing = drawing.edited(|tmx| tmx.replace(r#""walls""#, r#""walls_with_collisions""#));
    let (imported, _) = drawing.rooms(&RoomOptions::default());
    assert_eq!(doors(&imported.rooms[0].room), [[0.0, 6.0, 0.0, 12.0], [12.0, 6.0, 12.0, 12.0]]);
}

#[test]
fn a_stairwell_is_not_all_the_room_of_a_painted_map() {
    let rows =
        [&["...................."; 10][..], &["#..#................", "#..#................", "####................"]];
    let (imported, _) = Drawing::new(&rows.concat()).rooms(&RoomOptions::default());
    assert!(imported.rooms[0].room.outline.contains(&[20.0, 0.0]));
}

#[test]
fn advice_for_sliding_doors_finds_the_walls_of_the_maps_that_call_them_otherwise() {
    let rows = [&["########"][..], &["#......#"; 6], &["########"]].concat();
    let (drawing, files) = (Drawing::new(&rows), [("a", "walls"), ("b", "layer_2"), ("c", "layer_2")]);
    let tmx = std::fs::read_to_string(drawing.0.path().join("room.tmx")).unwrap();
    let files = files.map(|(name, layer)| {
        MapFile::parse(&tmx.replace("walls", layer), format!("{name}.tmx")).map(RoomFile::from).unwrap()
    });
    let advice = import(&files).advice(&files, &Project::default()).unwrap();
    assert_eq!((advice.walls, advice.sliding_doors), (vec!["walls".into(), "layer_2".into()], Some(2)));
}
