//! Rooms from Tiled and LDtk. Tiled 1.8 made `maps/hall.tmj` from `maps/hall.tmx`.

use locolib::import::{ImportError, ImportedRooms, MapFile, RoomOptions};
use locolib::rooms::{DoorRole, Room};
use locolib::{Project, Value};
use serde_json::json;

pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/imports/maps");
pub const HALL: &str = include_str!("maps/hall.tmx");

pub fn import_into(project: &Project, text: &str, options: &RoomOptions) -> Result<ImportedRooms, ImportError> {
    ImportedRooms::new(&[MapFile::parse(text, format!("{FOLDER}/hall.tmx"))?], project, options)
}

#[track_caller]
fn import(text: &str) -> ImportedRooms {
    import_into(&Project::default(), text, &RoomOptions::default()).unwrap()
}

#[track_caller]
fn room(text: &str) -> Room {
    import(text).rooms.remove(0).room
}

#[track_caller]
fn refusal(text: &str) -> String {
    import_into(&Project::default(), text, &RoomOptions::default()).unwrap_err().to_string()
}

fn doors(room: &Room) -> Vec<[[f64; 2]; 2]> {
    room.doors.iter().map(|door| [door.from, door.to]).collect()
}

/// A map of 4 by 3 tiles, each 10 pixels wide.
pub fn tmx(layers: &str) -> String {
    format!(r#"<map orientation="orthogonal" width="4" height="3" tilewidth="10" tileheight="10">{layers}</map>"#)
}

/// A level of `rows`, where `#` is a wall and `~` is water.
pub fn level(uid: u32, rows: &[&str], entities: serde_json::Value) -> serde_json::Value {
    let cells: Vec<_> = rows.concat().chars().map(|cell| ".#~".find(cell).unwrap()).collect();
    json!({"identifier": format!("Cave_{uid}"), "uid": uid, "pxWid": rows[0].len() * 8, "pxHei": rows.len() * 8,
        "fieldInstances": [{"__identifier": "biome", "__value": "ice"}, {"__identifier": "boss", "__value": null}],
        "layerInstances": [
            {"__identifier": "Things", "__cWid": 1, "__gridSize": 8, "entityInstances": entities},
            {"__identifier": "Terrain", "__cWid": rows[0].len(), "__gridSize": 8, "layerDefUid": 1, "intGridCsv": cells}]})
}

pub fn ldtk(levels: serde_json::Value) -> String {
    let values = json!([{"value": 1, "identifier": "walls"}, {"value": 2, "identifier": "water"}]);
    json!({"defaultGridSize": 8, "defs": {"layers": [{"uid": 1, "intGridValues": values}]}, "levels": levels})
        .to_string()
}

pub const TUNNEL: [&str; 4] = ["..####", "#.....", "#....~", "##..##"];

#[test]
fn objects_give_the_outline_the_doors_and_the_markers() {
    let imported = import(HALL);
    assert_eq!((&imported.new_types[..], &imported.notes[..]), (&["hall".into(), "arena".into()][..], &[][..]));
    let hall = room(HALL);
    assert_eq!(hall.outline, [[0.0, 0.0], [12.0, 0.0], [12.0, -4.0], [8.0, -8.0], [0.0, -8.0]]);
    assert_eq!((hall.weight, hall.rotate), (2.5, false));
    assert_eq!(hall.properties["story"], Value::String("Ash & rust,\nin two lines".into()));
    let slanted = [[9.646447, -6.353553], [10.353553, -5.646447]];
    assert_eq!(
        doors(&hall),
        [[[0.0, -2.0], [0.0, -4.0]], [[8.0, 0.0], [2.0, 0.0]], slanted, [[2.0, -8.0], [4.0, -8.0]]]
    );
    let [west, sliding, _, turned] = &hall.doors[..] else { panic!() };
    assert_eq!((&*west.name, west.role, &*west.socket), ("west", DoorRole::Entry, "wide"));
    assert_eq!((sliding.width, turned.role), (Some(2.0), DoorRole::Exit));
    let [chest, grate] = &hall.markers[..] else { panic!("scenery is no marker: {:?}", hall.markers) };
    assert_eq!((&*chest.name, &*chest.tag, chest.position), ("chest", "loot", [3.0, -2.5]));
    assert_eq!(chest.properties, [("gold", Value::Integer(9)), ("locked", Value::Bool(true))].into());
    assert_eq!((&*grate.tag, grate.position, grate.rotation), ("spawn", [6.5, -4.5], -90.0));
}

#[test]
fn json_and_every_version_give_the_same_room() {
    let without_source = |room: Room| Room { source: String::new(), ..room };
    for text in [
        include_str!("maps/hall.tmj"),
        &HALL.replace(" type=\"outline", " class=\"outline"),
        &HALL.replace('\n', "\r\n"),
    ] {
        assert_eq!(without_source(room(text)), without_source(room(HALL)));
    }
}

#[test]
fn gaps_in_walls_are_doors_in_every_encoding() {
    let tiles = [1, 1, 1, 1, 0, 0, 0, 1, 1, 0, 0, 1].map(|gid| format!(r#"<tile gid="{gid}"/>"#)).concat();
    let encodings = [
        r#"<data encoding="csv">1,1,1,1,0,0,0,1,1,0,0,1</data>"#,
        r#"<data encoding="base64">AQAAAAEAAAABAAAAAQAAAAAAAAAAAAAAAAAAAAEAAAABAAAAAAAAAAAAAAABAAAA</data>"#,
        r#"<data encoding="base64" compression="zlib">eJxjZGBgYETCyABdDMQGAAEAAAg=</data>"#,
        r#"<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NkYGBgRMLIAF0MxAYAS+yWrDAAAAA=</data>"#,
        r#"<data encoding="csv"><chunk x="0" y="0" width="4" height="3">1,1,1,1,0,0,0,1,1,0,0,1</chunk></data>"#,
        &format!("<data>{tiles}</data>"),
    ];
    for data in encodings {
        let map = tmx(&format!(r#"<layer name="Wall" width="4" height="3">{data}</layer>"#));
        for map in [map.replace("<map ", r#"<map infinite="1" "#), map] {
            assert_eq!(doors(&room(&map)), [[[1.0, -3.0], [3.0, -3.0]], [[0.0, -1.0], [0.0, -2.0]]], "{data}");
        }
    }
}

#[test]
fn a_layer_of_tiles_can_be_the_outline() {
    let map = |tiles| {
        tmx(&format!(r#"<layer name="Floor" width="4" height="3"><data encoding="csv">{tiles}</data></layer>"#))
    };
    let options = RoomOptions { outline: vec!["floor".into()], pixels_per_unit: Some(5.0), ..RoomOptions::default() };
    let traced = |tiles| import_into(&Project::default(), &map(tiles), &options).map_err(|error| error.to_string());
    let ell = [[0.0, 0.0], [6.0, 0.0], [6.0, -4.0], [8.0, -4.0], [8.0, -6.0], [0.0, -6.0]];
    assert_eq!(traced("1,1,1,0,1,0,1,0,1,1,1,1").unwrap().rooms[0].room.outline, ell);
    assert!(traced("1,1,0,0,0,0,1,0,0,0,0,0").unwrap_err().contains("touch only by a corner, at column 2, row 1"));
    assert!(traced("1,1,0,0,0,0,0,0,0,0,0,1").unwrap_err().contains("column 3, row 2 lies apart"));
}

#[test]
fn each_outline_of_a_map_is_a_room() {
    let map = tmx(r#"<objectgroup name="Outlines"><object id="1" name="a" width="20" height="30"/>
           <object id="2" x="20" y="10" width="20" height="20"/></objectgroup>
           <objectgroup name="More"><object id="3" type="Portal" x="20" y="15"/><object id="4" name="Key" x="30" y="20"/></objectgroup>"#);
    let options = RoomOptions { doors: vec!["portals".into()], prefix: "ice_".into(), ..RoomOptions::default() };
    let [a, b] = &import_into(&Project::default(), &map, &options).unwrap().rooms[..] else { panic!() };
    assert_eq!((&*a.name, doors(&a.room), a.room.markers.len()), ("ice_a", vec![[[2.0, -2.0], [2.0, -1.0]]], 0));
    assert_eq!((&*b.name, doors(&b.room)), ("ice_hall_2", vec![[[0.0, 0.0], [0.0, -1.0]]]));
    assert_eq!((&*b.room.markers[0].tag, b.room.markers[0].position), ("key", [1.0, -1.0]));
}

#[test]
fn ldtk_levels_are_rooms_wherever_they_are_kept() {
    let inner = json!([{"__identifier": "Door", "iid": "a", "px": [12, 16], "__pivot": [0.5, 1], "width": 8, "height": 8,
        "fieldInstances": [{"__identifier": "to", "__value": [{"entityIid": "b", "layerIid": "c"}]}]}]);
    let cave = level(7, &TUNNEL, inner);
    let imported = import(&ldtk(json!([cave])));
    let (name, wanted) = (&imported.rooms[0].name, &imported.rooms[0].room);
    assert_eq!(doors(wanted), [[[2.0, -4.0], [4.0, -4.0]], [[6.0, -3.0], [6.0, -1.0]]]);
    assert_eq!((&**name, &wanted.properties), ("Cave_7", &[("biome", Value::String("ice".into()))].into()));
    assert_eq!(
        (wanted.markers[0].position, &wanted.markers[0].properties["to.0"]),
        ([1.5, -2.0], &Value::String(String::new()))
    );
    assert!(imported.notes[0].starts_with("a part of the edge has neither a wall nor a door, in `Cave_7`"));
    assert_eq!(imported.notes[1..], ["doors that are not on the outline are markers, in `Cave_7`"]);

    let worlds = format!(r#""levels":[],"worlds":[{}]"#, json!({"identifier": "W", "levels": [cave]}));
    assert_eq!(&room(&ldtk(json!([])).replace(r#""levels":[]"#, &worlds)), wanted);

    let folder = tempfile::tempdir().unwrap();
    let stub =
        json!({"identifier": "Cave_7", "pxWid": 1, "pxHei": 1, "layerInstances": null, "externalRelPath": "7.ldtkl"});
    let open = || MapFile::parse(&ldtk(json!([stub])), folder.path().join("hall.ldtk"));
    assert!(open().unwrap_err().to_string().contains("level `Cave_7`: the level file `7.ldtkl` is missing; put it at"));
    std::fs::write(folder.path().join("7.ldtkl"), cave.to_string()).unwrap();
    let mut split = ImportedRooms::new(&[open().unwrap()], &Project::default(), &RoomOptions::default()).unwrap();
    assert_eq!(&Room { file: wanted.file.clone(), ..split.rooms.remove(0).room }, wanted);
}

#[test]
fn new_rooms_come_with_a_level_that_generates() {
    let shapes = [["####", "....", "....", "####"], ["####", "#...", "#...", "####"], ["####", "#..#", "#..#", "####"]];
    let levels: Vec<_> = (0..).zip(shapes).map(|(uid, rows)| level(uid, &rows, json!([]))).collect();
    let (imported, mut project) = (import(&ldtk(levels.into())), Project::default());
    assert!(imported.notes[0].starts_with("no door was found in `Cave_2`; put an object of the class `door`"));
    imported.apply(&mut project);
    let name = imported.add_level(&mut project).unwrap();
    assert!(!project.validate().has_errors());
    assert!(project.generator(&name).unwrap().generate(99).unwrap().rooms.len() >= 6);

    let (shut, mut project) = (import(&tmx("")), Project::default());
    shut.apply(&mut project);
    assert_eq!(shut.add_level(&mut project), None);
}

#[test]
fn faults_say_where_they_are_and_what_to_do() {
    let walls = |data| tmx(&format!(r#"<layer name="walls" width="4" height="3">{data}</layer>"#));
    let vast = json!({"identifier": "Vast", "pxWid": 30_000, "pxHei": 30_000, "layerInstances": []});
    let faults = [
        (HALL.replace("Entry", "in"), "object 2 of layer `Doors`, property `role`: `in` is not any, entry or exit"),
        (HALL.replace("192,64 128,128", "128,128 192,64"), "object 1 of layer `Shape`: the outline crosses"),
        (HALL.replace(r#"x="160" y="80""#, r#"x="0" y="32""#), "object 4 of layer `Doors`: the door overlaps"),
        (HALL.replace("chest.tx", "crate.tx"), "object 6 of layer `Things`: the template `parts/crate.tx` is missing"),
        (HALL.replace(r#"y="112""#, r#"y="low""#), "line 35: `low` is not a number"),
        (HALL.replace("</map>", ""), "the file ends early"),
        (walls(r#"<data encoding="csv">1,1</data>"#), "layer `walls`: it has 2 tiles, for 4 by 3 cells"),
        (walls(r#"<data encoding="base64" compression="zstd">AAAA</data>"#), "Tile Layer Format to CSV or zlib"),
        (walls(r#"<data encoding="csv">1</data>"#).replace("\"3\">", "\"30000000\">"), "more than 16000000 tiles"),
        (tmx(&"<object/>".repeat(1_000_001)), "more than 1000000 XML tags"),
        (ldtk(json!([vast, vast])), "more than 16000000 cells in all"),
        (tmx("").replace("orthogonal", "hexagonal"), "draw a polygon with the class `outline`"),
        (tmx(&"<group>".repeat(100_000)), "more than 64 deep"),
        (ldtk(json!([])), "the project has no levels"),
        ("time,enemy".into(), "not a Tiled map or an LDtk project"),
    ];
    for (text, wanted) in faults {
        assert!(refusal(&text).contains(wanted), "{}", refusal(&text));
    }
    let options = RoomOptions { doors: vec!["gates".into()], ..RoomOptions::default() };
    let message = import_into(&Project::default(), HALL, &options).unwrap_err().to_string();
    assert!(message.starts_with("no layer or class is called `gates`; use one of"), "{message}");
    assert!(import(&HALL.replace("props.tsx", "gone.tsx")).notes[0].starts_with("the tileset `gone.tsx` is missing"));
}
