//! Users' text stays text, and reaches every format.

use std::collections::BTreeSet;

use locolib::export::{Format, Options, Preset, ROW_STRUCTS};

use crate::{awkward, export, first_level, json, rows};

const ROOM: &str = "../部屋 \"one\" <b>";

#[test]
fn svg_keeps_names_as_text() {
    let project = awkward();
    let mut level = first_level(&project, 0);
    level.rooms[1].room = "bell\u{7}".into();
    let svg = export(Format::Svg, &project, &level);
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<_> = document.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()).collect();
    for expected in
        [ROOM, "../<Level> \"1\"", "lock: +key <1>", "key: +key <1>", "one way", "'); boss(\"", "bell\u{fffd}"]
    {
        assert!(texts.iter().any(|text| text.contains(expected)), "{expected}");
    }
    assert_eq!(document.descendants().filter(|node| node.has_tag_name("polygon")).count(), level.rooms.len());
}

#[test]
fn tiled_objects_have_their_shapes_and_properties() {
    let project = awkward();
    let level = first_level(&project, 0);
    let tmx = export(Format::Tmx, &project, &level);
    let document = roxmltree::Document::parse(&tmx).unwrap();
    let object = |name: &str| document.descendants().find(|node| node.attribute("name") == Some(name)).unwrap();
    let property = |owner: &str, name| {
        let found = object(owner).descendants().find(|node| node.attribute("name") == Some(name));
        found.and_then(|node| node.attribute("value")).unwrap()
    };
    assert_eq!(property("room_0", "label"), ROOM);
    assert_eq!(property("room_0", "]\n[node]"), "</svg>");
    assert_eq!((property("room_0", "type"), property("room_0", "properties.type")), ("<calm> & \"co\"", "mine"));
    assert_eq!(property("key_0", "label"), "+key <1>");
    assert_eq!(json(property(&format!("room_{}", level.goal), "encounter"))["waves"][0]["spawns"][0]["count"], 2);
    for room in &level.rooms {
        let object = object(&format!("room_{}", room.id));
        let [x, y] = ["x", "y"].map(|axis| object.attribute(axis).unwrap().parse::<f64>().unwrap());
        let points = object.last_element_child().unwrap().attribute("points").unwrap().split([' ', ',']);
        let points: Vec<f64> = points.map(|number| number.parse().unwrap()).collect();
        assert_eq!(points.len(), 2 * room.outline.len());
        for (point, corner) in points.chunks(2).zip(&room.outline) {
            assert!((x + point[0] - corner.x).hypot(y + point[1] + corner.y) < 1e-5);
        }
    }
}

#[test]
fn godot_scenes_instance_assets_and_gain_no_section_from_a_name() {
    let project = awkward();
    let level = first_level(&project, 0);
    let options = Options { preset: Some(Preset::Godot3d), ..Options::new(&project) };
    let (four, three) = (Format::Tscn.level(&level, &options).unwrap(), export(Format::Tscn3, &project, &level));
    assert!(four.contains("[ext_resource type=\"PackedScene\" path=\"res://rooms/it's here.tscn\" id=\"1\"]"));
    assert!(
        four.contains("[node name=\"room_0\" parent=\"Rooms\" instance=ExtResource(\"1\")]\ntransform = Transform3D(")
    );
    assert!(
        three.contains("[node name=\"room_0\" parent=\"Rooms\" instance=ExtResource(1)]\nposition = Vector2(0, 0)")
    );
    for (scene, header) in [(four, "[gd_scene load_steps=5 format=3]"), (three, "[gd_scene load_steps=2 format=2]")] {
        assert!(scene.starts_with(header) && scene.contains(r#""]\n[node]": "</svg>""#) && !scene.contains("\n[node]"));
    }
    let options = Options { asset_path: Some("res://props/{}.tscn".into()), ..options };
    assert!(Format::Tscn.level(&level, &options).unwrap().contains("path=\"res://props/gate.tscn\""));
}

#[test]
fn no_cell_of_a_table_begins_like_a_formula() {
    let project = awkward();
    let options = Options::new(&project);
    let placements = export(Format::UnrealCsv, &project, &first_level(&project, 0));
    assert!(placements.starts_with("\u{feff}---,"));
    assert_eq!(rows(&placements)[0]["Label"], ROOM);
    assert_eq!(rows(&placements)[0]["Node"], "'-a");
    let names: BTreeSet<_> = rows(&placements).into_iter().map(|row| row["---"].to_lowercase()).collect();
    assert_eq!(names.len(), rows(&placements).len());

    let waves = [Format::Csv, Format::UnrealCsv].map(|format| format.mission(&project, "CON", &options).unwrap());
    for cell in waves.iter().chain([&placements]).flat_map(|table| rows(table)).flat_map(|row| row.into_values()) {
        assert!(!cell.starts_with(['=', '+', '-', '@']) || cell.parse::<f64>().is_ok(), "{cell}");
    }
}

/// The `UPROPERTY`s of the struct `name`, and of its base, each with whether a table may lack it.
fn declarations(name: &str) -> Vec<(&'static str, bool)> {
    let Some(body) = ROW_STRUCTS.split("\nstruct ").find(|body| body.split_whitespace().next() == Some(name)) else {
        return Vec::new();
    };
    let base = body.lines().next().unwrap().split_once(": public ").map(|(_, base)| declarations(base.trim()));
    let own = body.lines().filter_map(|line| line.split_once("UPROPERTY(")?.1.split_once(") "));
    let own = own.map(|(specifiers, field)| (field, specifiers.contains("DataTableImportOptional")));
    base.into_iter().flatten().chain(own).collect()
}

/// Checks that `value` has exactly the `UPROPERTY`s of the struct `name`, each of its type, and so on down.
fn check_struct(name: &str, value: &serde_json::Value, checked: &mut BTreeSet<String>) {
    let mut fields = value.as_object().unwrap().clone();
    if name == "FVector" {
        return assert!(fields.keys().eq(["X", "Y", "Z"]));
    }
    if name.ends_with("Row") {
        fields.remove("Name").unwrap();
    }
    for (declaration, is_optional) in declarations(name) {
        let [class, field] = declaration.split([' ', ';']).take(2).collect::<Vec<_>>()[..] else { panic!() };
        let Some(value) = fields.remove(field) else {
            assert!(is_optional, "{name} lacks {field}");
            continue;
        };
        let (class, values) = match class.strip_prefix("TArray<") {
            Some(item) => (item.trim_end_matches('>'), value.as_array().unwrap().clone()),
            None => (class, vec![value]),
        };
        for value in values {
            match class {
                "FString" => assert!(value.is_string()),
                "int32" => assert!(value.is_u64()),
                "double" => assert!(value.is_f64()),
                "bool" => assert!(value.is_boolean()),
                _ => check_struct(class, &value, checked),
            }
        }
    }
    assert!(fields.is_empty(), "{name} has no place for {fields:?}");
    checked.insert(name.into());
}

#[test]
fn data_tables_match_their_row_structs() {
    let project = awkward();
    let placements = json(&export(Format::UnrealJson, &project, &first_level(&project, 0)));
    let waves = json(&Format::UnrealJson.mission(&project, "CON", &Options::new(&project)).unwrap());
    let lanes = json(&crate::missions::export_lanes(Format::UnrealJson));
    let mut checked = BTreeSet::new();
    for (name, table) in [("FLocoPlacementRow", placements), ("FLocoWaveRow", waves), ("FLocoFullWaveRow", lanes)] {
        table.as_array().unwrap().iter().for_each(|row| check_struct(name, row, &mut checked));
    }
    assert_eq!(checked.len(), ROW_STRUCTS.matches("USTRUCT").count());
}
