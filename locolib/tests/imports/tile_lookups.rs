//! What a game looks up in the map of one room, it finds in the map of a level.

use std::fs;

use locolib::Project;
use locolib::export::{Format, Options};
use locolib::import::{ImportedRooms, RoomFile, RoomOptions};
use serde_json::{Value, json};

use crate::tile_maps::{Drawing, ldtk};

fn exported(format: Format, project: &Project, folder: &std::path::Path) -> Value {
    let level = project.generator("imported").unwrap().generate(1).unwrap();
    let options = Options { out_folder: folder.into(), ..Options::new(project).with_sources(project, folder) };
    serde_json::from_str(&format.level(&level, &options).unwrap()).unwrap()
}

fn each(list: &Value, member: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[member].clone()).collect()
}

fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|item| item["name"] == name).unwrap_or_else(|| panic!("no {name} in {list}"))
}

fn tiled(edit: impl Fn(String) -> String) -> Value {
    let drawing = Drawing::new(&["##.##", "#...#", ".....", "#...#", "##.##"]).edited(edit);
    exported(Format::Tmj, &drawing.import(&RoomOptions::default()), drawing.0.path())
}

#[test]
fn layers_stay_in_their_groups_and_no_layer_of_the_level_takes_their_names() {
    let map = tiled(|tmx| {
        let lit = r#"<properties><property name="lit" type="bool" value="true"/></properties>"#;
        tmx.replace(r#"<layer name="floor""#, &format!(r#"<group name="Level">{lit}<layer class="soil" name="floor""#))
            .replace(r#"<layer name="walls""#, r#"<group name="Solid"><layer name="Walls""#)
            .replace(r#"<layer name="door_open""#, r#"</group></group><layer name="door_open""#)
            .replace("</map>", r#"<group name="Top"><objectgroup name="Doors"/></group></map>"#)
    });
    let layers = &map["layers"];
    let names = ["Level", "door_open", "door_closed", "Top", "Rooms", "Level Doors", "Level Walls"];
    assert_eq!(each(layers, "name"), json!(names));
    assert_eq!(each(&layers[0]["layers"], "name"), json!(["floor", "Solid"]));
    assert_eq!(layers[0]["layers"][1]["layers"][0]["name"], "Walls");
    assert_eq!(
        (&layers[0]["properties"][0]["name"], &layers[0]["layers"][0]["class"]),
        (&json!("lit"), &json!("soil"))
    );
    assert_eq!(each(layers, "visible").as_array().unwrap()[4..], [false; 3]);
    assert_eq!(map["nextlayerid"], layers[6]["id"].as_u64().unwrap() + 1);
}

#[test]
fn no_property_of_a_room_has_the_name_of_an_attribute() {
    let own = r#"<properties><property name="closed" value="yes"/></properties><tileset"#;
    let map = tiled(|tmx| tmx.replacen("<tileset", own, 1));
    let room = &named(&map["layers"], "Rooms")["objects"][0];
    let values =
        ["level.type", "level.rotation", "properties.closed"].map(|name| &named(&room["properties"], name)["value"]);
    assert_eq!(values, [&json!("imported"), &json!(0), &json!("yes")]);
    for property in room["properties"].as_array().unwrap() {
        assert_eq!(room.get(property["name"].as_str().unwrap()), None);
    }
}

#[test]
fn a_tileset_in_a_file_of_its_own_is_embedded_in_json() {
    let drawing = Drawing::new(&["##.##", "#...#", "##.##"]);
    let folder = drawing.0.path().to_owned();
    let tsx = r#"<tileset name="far" tilewidth="4" tileheight="4" tilecount="256" columns="32"><image source="t.png" width="128" height="32"/></tileset>"#;
    fs::write(folder.join("art/far.tsx"), tsx).unwrap();
    let drawing =
        drawing.edited(|tmx| tmx.replacen("<layer", r#"<tileset firstgid="501" source="art/far.tsx"/><layer"#, 1));
    let map = exported(Format::Tmj, &drawing.import(&RoomOptions::default()), &folder);
    assert_eq!(named(&map["tilesets"], "far")["image"], "art/t.png");
}

#[test]
fn the_values_of_an_int_grid_are_tiles_with_pictures() {
    let (folder, project) = ldtk();
    let map = exported(Format::Tmj, &project, folder.path());
    let tileset = named(&map["tilesets"], "Walls_values");
    let stated = ["image", "columns", "tilecount", "margin", "spacing"].map(|name| &tileset[name]);
    assert_eq!(json!(stated), json!(["art/t.png", 32, 256, 0, 0]));
    let wall = json!(tileset["firstgid"].as_u64().unwrap() + 1);
    let cells = named(&map["layers"], "Walls_values")["data"].as_array().unwrap();
    assert!(cells.contains(&wall) && cells.iter().all(|cell| *cell == wall || *cell == 0));
}

#[test]
fn a_map_has_the_properties_and_the_tilesets_of_its_rooms() {
    let map = tiled(|tmx| {
        let own = r#"<properties><property name="music" value="cave"/><property name="level" type="int" value="3"/></properties>"#;
        let unused = r#"<tileset firstgid="501" name="unused" tilewidth="4" tileheight="4" tilecount="128" columns="32"><image source="art/t.png" width="128" height="32"/></tileset>"#;
        tmx.replace("<map ", r##"<map backgroundcolor="#102030" class="cave" "##)
            .replace("<tileset ", &format!("{own}<tileset "))
            .replace("</tileset>", &format!("</tileset>{unused}"))
    });
    assert_eq!((&map["backgroundcolor"], &map["class"]), (&json!("#102030"), &json!("cave")));
    let values = ["music", "level", "level.level"].map(|name| named(&map["properties"], name)["value"].clone());
    assert_eq!(values, [json!("cave"), json!(3), json!("imported")]);
    assert_eq!(named(&map["tilesets"], "unused")["firstgid"], 501);
}

#[test]
fn an_ldtk_project_has_the_layers_and_the_level_fields_of_its_rooms() {
    let (folder, _) = ldtk();
    let path = folder.path().join("w.ldtk");
    let mut source: Value = serde_json::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
    let layer =
        |name: &str, kind: &str, uid: u8| json!({"identifier": name, "__type": kind, "uid": uid, "gridSize": 4});
    let mut walls = layer("Walls", "IntGrid", 1);
    walls["tilesetDefUid"] = 7.into();
    walls["autoRuleGroups"] =
        json!([{"rules": [{"uid": 20, "tileRectsIds": [[0], [1], [2]]}, {"uid": 21, "tileIds": [3]}]}]);
    source["defs"]["layers"] = json!([layer("Things", "Entities", 2), layer("Unused", "Tiles", 3), walls]);
    source["defs"]["levelFields"] = json!([{"identifier": "seed", "uid": 30}]);
    for level in source["levels"].as_array_mut().unwrap() {
        level["fieldInstances"] = json!([{"__identifier": "seed", "__type": "Int", "__value": 9, "defUid": 30}]);
        level["__bgColor"] = "#102030".into();
    }
    fs::write(&path, source.to_string()).unwrap();
    let (files, mut project) = ([RoomFile::open(path, folder.path()).unwrap()], Project::default());
    let imported = ImportedRooms::new(&files, &project, &RoomOptions::default()).unwrap();
    imported.apply(&mut project);
    imported.add_level(&mut project).unwrap();

    let export = exported(Format::Ldtk, &project, folder.path());
    let (level, definitions) = (&export["levels"][0], &export["defs"]["layers"]);
    let layers = &level["layerInstances"];
    assert_eq!(each(layers, "__identifier"), json!(["Things", "Unused", "Walls", "Level"]));
    assert_eq!(each(layers, "layerDefUid"), each(definitions, "uid"));
    assert_eq!(each(layers, "layerDefUid").as_array().unwrap()[..3], [2, 3, 1]);
    assert_eq!(definitions[2]["autoRuleGroups"], walls["autoRuleGroups"]);

    let (values, tiles) = (&layers[2]["intGridCsv"], layers[2]["autoLayerTiles"].as_array().unwrap());
    let rims: Vec<_> = tiles.iter().filter(|tile| tile["t"] == 3).collect();
    assert_eq!(rims.len(), values.as_array().unwrap().iter().filter(|&value| *value == 1).count());
    assert!(rims.iter().all(|tile| tile["d"][0] == 21 && values[tile["d"][1].as_u64().unwrap() as usize] == 1));
    assert!(tiles.len() > 2 * rims.len() && layers[2]["__tilesetRelPath"] == "art/t.png");

    let reference = &layers[0]["entityInstances"][0]["fieldInstances"][0]["__value"];
    assert_eq!(reference["layerIid"], layers[0]["iid"]);
    assert_eq!((&level["fieldInstances"][0]["__value"], &level["__bgColor"]), (&json!(9), &json!("#102030")));
    assert_eq!(each(&level["fieldInstances"], "defUid"), each(&export["defs"]["levelFields"], "uid"));
    assert_eq!(level["fieldInstances"][2]["__identifier"], "seed_2");
}
