//! The options that an import offers for maps whose walls or doors have no usual name.

use locolib::Project;
use locolib::geometry::Polygon;
use locolib::import::{ImportedRooms, MapFile, RoomFile, RoomOptions};

use crate::map_kinds::doors;

const BOX: [&str; 5] = ["#####", "#...#", "#...#", "#...#", "#####"];

fn map(name: &str, rows: &[&str], layers: &[(&str, &str)], objects: &str) -> RoomFile {
    MapFile::parse(&tmx(rows, layers, objects), format!("{name}.tmx")).unwrap().into()
}

/// A map with tiles of 10 pixels. Each layer has its name, and the signs that are its tiles 0, 1 and so on.
fn tmx(rows: &[&str], layers: &[(&str, &str)], objects: &str) -> String {
    let size = format!(r#"width="{}" height="{}""#, rows[0].len(), rows.len());
    let layer = |&(name, signs): &(&str, &str)| {
        let tiles: Vec<_> = rows.concat().chars().map(|it| signs.find(it).map_or(0, |id| id + 1).to_string()).collect();
        format!(r#"<layer name="{name}" {size}><data encoding="csv">{}</data></layer>"#, tiles.join(","))
    };
    format!(
        r#"<map orientation="orthogonal" {size} tilewidth="10" tileheight="10">
        <tileset firstgid="1" name="t" tilewidth="10" tileheight="10" tilecount="4" columns="4"/>
        {}<objectgroup name="things">{objects}</objectgroup></map>"#,
        layers.iter().map(layer).collect::<String>()
    )
}

/// An object that fills a cell of the third row. `property` is a name and a value.
fn object(column: u32, name: &str, [property, value]: [&str; 2]) -> String {
    format!(
        r#"<object id="{}" name="{name}" x="{}" y="20" width="10" height="10">
        <properties><property name="{property}" value="{value}"/></properties></object>"#,
        column + 1,
        10 * column
    )
}

fn import(files: &[RoomFile], options: &RoomOptions) -> ImportedRooms {
    ImportedRooms::new(files, &Project::default(), options).unwrap()
}

fn advice(files: &[RoomFile]) -> RoomOptions {
    import(files, &RoomOptions::default()).advice(files, &Project::default()).unwrap()
}

const ACROSS: [[f64; 4]; 2] = [[0.0, 2.0, 0.0, 3.0], [5.0, 2.0, 5.0, 3.0]];

#[test]
fn objects_that_name_a_side_a_door_or_another_map_are_offered_as_doors() {
    let chests = object(1, "chest", ["gold", "3"]) + &object(2, "chest", ["gold", "5"]);
    for ([west, east], value, others, wanted) in [
        (["west", "east"], "", &*chests, &["west", "east"][..]),
        (["door_to_yard", "gate2"], "", &chests, &["door_to_yard", "gate2"]),
        (["", ""], "maps/yard.tmx", "", &["things"]),
    ] {
        let objects = object(0, west, ["to", value]) + &object(4, east, ["to", value]) + others;
        let files = [map("hall", &BOX, &[("walls", "#")], &objects), map("yard", &BOX, &[("walls", "#")], "")];
        let advice = advice(&files);
        assert_eq!(advice.doors, wanted);
        assert_eq!(doors(&import(&files, &advice).rooms[0].room), ACROSS);
    }
}

#[test]
fn an_object_with_no_class_goes_by_its_property_type() {
    let objects = object(0, "", ["type", "door"]) + &object(4, "", ["Type", "Door"]) + &object(2, "", ["type", "bat"]);
    let files = [map("hall", &BOX, &[("walls", "#")], &objects)];
    assert_eq!(doors(&import(&files, &RoomOptions::default()).rooms[0].room), ACROSS);
}

#[test]
fn doors_under_another_name_are_offered_although_the_rest_give_a_level() {
    let open = map("hall", &["#####", "#...#", ".....", "#...#", "#####"], &[("walls", "#")], "");
    let shut = map("vault", &BOX, &[("walls", "#")], &object(0, "warp", ["", ""]));
    assert_eq!(advice(&[open.clone(), shut]).doors, ["things"]);
    let files = [open, map("vault", &BOX, &[("walls", "#")], &object(0, "torch", ["", ""]))];
    assert_eq!(import(&files, &RoomOptions::default()).advice(&files, &Project::default()), None);
}

#[test]
fn the_tiles_of_the_rim_are_offered_as_walls_where_one_layer_holds_everything() {
    let files = [map("hall", &["+###+", "#...#", ".....", "#...#", "+###+"], &[("picture", ".#+")], "")];
    let advice = advice(&files);
    assert_eq!(advice.walls, ["t:1", "t:2"]);
    assert_eq!(doors(&import(&files, &advice).rooms[0].room), ACROSS);
}

#[test]
fn a_stated_type_is_offered_in_place_of_its_layer() {
    let link = |column| object(column, "yard", ["type", "link"]);
    let files = [map("hall", &BOX, &[("walls", "#")], &(link(0) + &link(4))), map("yard", &BOX, &[("walls", "#")], "")];
    assert_eq!(advice(&files).doors, ["link"]);
}

#[test]
fn a_door_deep_in_a_tunnel_is_that_of_its_gap_and_one_in_the_hall_is_not() {
    let (roof, side, way) = ("###############", "########......#", "..............#");
    for (column, markers) in [(6, 0), (11, 1)] {
        let door = object(column, "door", ["lock", "red"]);
        let files = [map("cave", &[roof, side, way, side, side, side, roof], &[("walls", "#")], &door)];
        let room = &import(&files, &RoomOptions::default()).rooms[0].room;
        assert_eq!((doors(room), room.markers.len()), (vec![[0.0, 2.0, 0.0, 3.0]], markers));
    }
}

#[test]
fn layers_that_enclose_a_room_together_are_offered_together() {
    let rows = ["+++++", "+   +", "     ", "#   #", "#####"];
    let files = [map("hall", &rows, &[("terrain_coarse", "#"), ("terrain_fine", "+")], "")];
    assert_eq!(advice(&files).walls, ["terrain_coarse", "terrain_fine"]);
}

#[test]
fn blank_maps_do_not_outvote_the_drawn_ones() {
    let hall = ["#####", "#   #", "     ", "#   #", "#####"];
    let mut files = vec![map("hall", &hall, &[("rock", "#")], "")];
    files.extend((0..5).map(|number| map(&format!("later{number}"), &hall, &[("rock", "")], "")));
    assert_eq!(advice(&files).walls, ["rock"]);
}

#[test]
fn sliding_doors_of_an_open_landscape_lie_in_the_air_at_its_sides() {
    let rows = ["        ", "        ", "   ##   ", "        ", "########"];
    let options = RoomOptions { sliding_doors: Some(2), ..RoomOptions::default() };
    let imported = import(&[map("hill", &rows, &[("walls", "#")], "")], &options);
    assert_eq!(doors(&imported.rooms[0].room), [[0.0, 1.0, 0.0, 4.0], [8.0, 1.0, 8.0, 4.0]]);
}

#[test]
fn an_exit_that_mostly_stands_within_its_level_is_a_marker_near_the_edge_too() {
    let stage = |(name, column): (&str, u32)| {
        let objects = object(column, "exit", ["", ""]).replace(r#"y="20""#, r#"y="40""#);
        map(name, &["........."; 9], &[("ice", ".")], &objects)
    };
    let files = [("a", 1), ("b", 4), ("c", 4), ("d", 4)].map(stage);
    let goals = import(&files, &RoomOptions::default());
    assert!(goals.rooms.iter().all(|it| it.room.doors.is_empty() && it.room.markers.len() == 1));
    assert_eq!(import(&files[..1], &RoomOptions::default()).rooms[0].room.doors.len(), 1);
}

#[test]
fn a_gap_in_a_painted_floor_that_is_like_the_other_doorways_is_no_pit() {
    let (hall, porch) = (["#####", "#...#", ".....", "#...#", "#####"], ["#####", "#...#", "....#", "#...#", "##.##"]);
    for (floor, wanted) in [(".", 2), ("", 1)] {
        let files = [("a", hall), ("b", hall), ("c", hall), ("d", porch)]
            .map(|(name, rows)| map(name, &rows, &[("floor", floor), ("walls", "#")], ""));
        assert_eq!(import(&files, &RoomOptions::default()).rooms[3].room.doors.len(), wanted);
    }
}

#[test]
fn one_line_of_wall_is_no_room() {
    let files = [map("yard", &["#...", "#...", "....", "#..."], &[("floor", "."), ("walls", "#")], "")];
    let outline = [[0.0, -4.0], [4.0, -4.0], [4.0, 0.0], [0.0, 0.0]];
    assert_eq!(import(&files, &RoomOptions::default()).rooms[0].room.outline, outline);
}

#[test]
fn a_pad_in_the_ground_under_the_sky_is_not_offered_as_a_door() {
    let (sky, ground) = ("       ", "#######");
    let pads = object(1, "warp", ["", ""]) + &object(6, "warp", ["", ""]) + &object(0, "warp", ["", ""]);
    let files = [map("hill", &[sky, sky, ground, ground, ground], &[("walls", "#")], &pads)];
    let advice = import(&files, &RoomOptions::default()).advice(&files, &Project::default());
    assert!(advice.is_none_or(|advice| advice.doors.is_empty()));
}

#[test]
fn doors_that_were_drawn_freehand_at_nearly_one_width_get_one_width() {
    let door = |column, height: &str| object(column, "door", ["", ""]).replace(r#"height="10""#, height);
    let objects = door(0, r#"height="14""#) + &door(4, r#"height="16""#);
    let imported = import(&[map("hall", &BOX, &[("walls", "#")], &objects)], &RoomOptions::default());
    assert_eq!(doors(&imported.rooms[0].room), [[0.0, 2.0, 0.0, 4.0], [5.0, 2.0, 5.0, 4.0]]);
}

#[test]
fn a_roof_on_a_hill_does_not_cut_off_the_sky() {
    let (sky, roof, hall, ground) =
        (" ".repeat(24), "    ################    ", "                   #    ", "#".repeat(24));
    let rows = [vec![&*sky; 2], vec![roof], vec![hall; 5], vec![&*ground; 12]].concat();
    let imported = import(&[map("hill", &rows, &[("walls", "#")], "")], &RoomOptions::default());
    assert_eq!(imported.rooms[0].room.outline, [[0.0, -20.0], [24.0, -20.0], [24.0, 0.0], [0.0, 0.0]]);
}

#[test]
fn hidden_walls_that_fill_the_map_around_a_room_are_outside_it() {
    let rows = ["xxxxxxx", "xxxxxxx", "xx###xx", "xx#.#xx", "xx###xx", "xxxxxxx", "xxxxxxx"];
    let area = |visible: u8| {
        let tmx = tmx(&rows, &[("picture", ".#"), ("paredes", "x#")], "");
        let tmx = tmx.replace(r#"name="paredes""#, &format!(r#"name="paredes" visible="{visible}""#));
        let files = [MapFile::parse(&tmx, "cell.tmx").unwrap().into()];
        let outline = &import(&files, &RoomOptions::default()).rooms[0].room.outline;
        Polygon::new(outline.clone()).unwrap().area()
    };
    assert_eq!([area(0), area(1)], [9.0, 49.0]);
}

#[test]
fn an_event_that_changes_the_map_is_offered_as_a_door() {
    let event = |column, kind| object(column, "", ["eventType", kind]);
    let files =
        [map("hall", &BOX, &[("muri", "#")], &(event(0, "ChangeMap") + &event(4, "ChangeMap") + &event(2, "Light")))];
    assert_eq!(doors(&import(&files, &advice(&files)).rooms[0].room), ACROSS);
}

#[test]
fn a_screen_is_left_by_its_open_side_and_not_through_its_fence() {
    let rows = [&["#########."][..], &["#........."; 8], &["#########."]].concat();
    let files = [map("field", &rows, &[("grass", ".#"), ("walls", "#")], "")];
    let options = RoomOptions { sliding_doors: Some(2), ..RoomOptions::default() };
    let doors = doors(&import(&files, &options).rooms[0].room);
    assert!(!doors.is_empty() && doors.iter().all(|door| door[0] == 10.0 && door[2] == 10.0), "{doors:?}");
}

#[test]
fn open_sides_are_no_doors_where_the_other_rooms_have_theirs_drawn() {
    let walled =
        |name| map(name, &BOX, &[("walls", "#")], &(object(0, "door", ["", ""]) + &object(4, "door", ["", ""])));
    let rows = [&["##########"][..], &[".........."; 8], &["##########"]].concat();
    let files = [walled("a"), walled("b"), walled("c"), map("unfinished", &rows, &[("walls", "#")], "")];
    let counts = import(&files, &RoomOptions::default()).rooms.into_iter().map(|it| it.room.doors.len());
    assert_eq!(Vec::from_iter(counts), [2, 2, 2, 0]);
}

#[test]
fn a_wall_tile_that_is_common_inside_too_closes_the_rim_where_doors_are_marked() {
    let hall = [
        "#############",
        "#...........#",
        ".............",
        "#.|||.......#",
        "|...........#",
        "|...........#",
        "#...........#",
        "#############",
    ];
    let files = [map("hall", &hall, &[("art", ".#|")], &(object(0, "door", ["", ""]) + &object(12, "door", ["", ""])))];
    assert_eq!(advice(&files).walls, ["t:1", "t:2"]);
}

#[test]
fn every_kind_of_wall_closes_a_room_but_not_what_is_drawn_above_them() {
    let rows = ["#####", "|...|", ".....", "|...|", "#####"];
    let found = |name| {
        doors(&import(&[map("hall", &rows, &[("walls", "#"), (name, "|")], "")], &RoomOptions::default()).rooms[0].room)
    };
    assert_eq!(found("half_walls"), ACROSS);
    assert_eq!(found("above_walls"), [[0.0, 1.0, 0.0, 4.0], [5.0, 1.0, 5.0, 4.0]]);
}

#[test]
fn a_one_way_platform_does_not_part_a_room() {
    let weight = |name| {
        let tmx = tmx(&["#####", "....#", "#---#", "#....", "#####"], &[("ground", "#"), (name, "-")], "");
        let solid = r#"columns="4"><tile id="0"><properties><property name="solid" value="true"/></properties></tile></tileset>"#;
        let files = [MapFile::parse(&tmx.replace(r#"columns="4"/>"#, solid), "shaft.tmx").unwrap().into()];
        import(&files, &RoomOptions::default()).rooms[0].room.weight
    };
    assert_eq!([weight("one_way"), weight("girders")], [1.0, 0.0]);
}

#[test]
fn an_exit_that_reaches_into_the_ground_ends_at_it() {
    let found = |rows: &[&str], door| {
        doors(&import(&[map("hall", rows, &[("walls", "#")], door)], &RoomOptions::default()).rooms[0].room)
    };
    let exit = r#"<object id="1" name="door" x="-10" y="10" width="10" height="40"/>"#;
    assert_eq!(found(&[".....", ".....", ".....", ".....", "#####"], exit), [[0.0, 1.0, 0.0, 4.0]]);
}

#[test]
fn rooms_that_join_are_offered_the_layer_that_encloses_them() {
    // The walls are only the faces that can be seen from the front.
    let rows = ["rrrrrrrrr", "r#######r", ".........", "r.......r", "rrrrrrrrr"];
    let objects = [0, 8].map(|column| object(column, "door", ["note", ""])).concat();
    let files = [map("a", &rows, &[("floor", "."), ("walls", "#"), ("roof", "r")], &objects)];
    assert_eq!(import(&files, &RoomOptions::default()).rooms[0].room.doors.len(), 2);
    assert_eq!(advice(&files).walls, ["walls", "roof"]);
}

/// A hall in one layer. The tiles of its sides, of its ends and of its doorways each have some flags, `!` for off.
fn flagged(flags: [&str; 3]) -> [RoomFile; 1] {
    let property = |flag: &str| {
        format!(r#"<property name="{}" type="bool" value="{}"/>"#, flag.replace('!', ""), !flag.contains('!'))
    };
    let tile = |(flags, id): (&str, u8)| {
        format!(
            r#"<tile id="{id}"><properties>{}</properties></tile>"#,
            String::from_iter(flags.split(' ').map(property))
        )
    };
    let tiles = String::from_iter(flags.into_iter().zip(1..).map(tile));
    let tmx = tmx(&["#####", "|...|", "D...D", "|...|", "#####"], &[("picture", ".|#D")], "")
        .replace(r#"columns="4"/>"#, &format!(r#"columns="4">{tiles}</tileset>"#));
    [MapFile::parse(&tmx, "hall.tmx").unwrap().into()]
}

#[test]
fn a_tile_whose_flags_of_collision_are_all_on_is_a_wall() {
    let files = flagged(["CollideLeft CollideRight", "collision_all", "collideUp !collideDown"]);
    assert_eq!(doors(&import(&files, &RoomOptions::default()).rooms[0].room), ACROSS);
}

#[test]
fn tiles_whose_flags_speak_of_walls_and_exits_are_offered_as_those() {
    let files = flagged(["SideWall", "EndWall", "RoomExit"]);
    let advice = advice(&files);
    assert_eq!([&advice.walls[..], &advice.doors].concat(), ["SideWall", "EndWall", "RoomExit"]);
    assert_eq!(doors(&import(&files, &advice).rooms[0].room), ACROSS);
}

#[test]
fn a_door_and_the_exit_over_it_are_one_door() {
    let exit = object(0, "exit", ["", ""]).replace(r#"id="1""#, r#"id="9" type="exit""#);
    let objects = object(0, "door", ["", ""]) + &exit + &object(4, "door", ["", ""]);
    let imported = import(&[map("hall", &BOX, &[("walls", "#")], &objects)], &RoomOptions::default());
    assert_eq!((doors(&imported.rooms[0].room), imported.rooms[0].room.markers.len()), (ACROSS.into(), 1));
}
