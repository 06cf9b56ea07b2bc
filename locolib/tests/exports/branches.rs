//! Branches, joins and props reach every format.

use locolib::Project;
use locolib::export::{Format, Options, PlacementKind, Preset, Scene};
use locolib::level::{DoorKind, Level};

use crate::{export, json, rows};

fn joins(level: &Level) -> usize {
    level.doors.iter().filter(|door| door.kind == DoorKind::Join).count()
}

fn facility(project: &Project) -> Level {
    let generator = project.generator("facility").unwrap();
    (0..100).map(|seed| generator.generate(seed).unwrap()).find(|level| joins(level) > 0).unwrap()
}

#[test]
fn a_scene_tells_each_branch_by_its_rooms_and_doors_and_puts_props_on_their_markers() {
    let project = Project::sample();
    let level = facility(&project);
    let scene = Scene::new(&level, Preset::Unity3d, &Options::new(&project));
    for (index, branch) in level.branches.iter().enumerate() {
        let own = scene.placements.iter().filter(|it| (it.branch, it.branch_rule) == (index, branch.rule));
        let rooms: Vec<_> = own.clone().filter(|it| it.role == "branch").map(|it| it.room).collect();
        let doors: Vec<_> = own.filter(|it| it.door_kind == "branch").map(|it| it.to_room).collect();
        let reached: Vec<_> = branch.rooms.iter().copied().chain(usize::try_from(branch.to)).collect();
        assert_eq!((&rooms, doors), (&branch.rooms, reached));
    }
    let of_kind = |kind| scene.placements.iter().filter(move |it| it.kind == kind);
    assert_eq!(of_kind(PlacementKind::Prop).count(), level.props.len());
    for (placed, prop) in of_kind(PlacementKind::Prop).zip(&level.props) {
        let marker = of_kind(PlacementKind::Marker).filter(|it| it.room == placed.room).nth(placed.marker).unwrap();
        assert_eq!((placed.position, &placed.tag, &placed.asset), (marker.position, &marker.tag, &prop.asset));
    }
}

#[test]
fn every_format_has_every_prop_and_every_join() {
    let project = Project::sample();
    let level = facility(&project);
    let (expected, text) = ([level.props.len(), joins(&level)], |format| export(format, &project, &level));
    for (format, marks) in [
        (Format::Svg, [r#"class="prop""#, r#"class="join""#]),
        (Format::Tmx, [r#"type="prop""#, r#"name="door_kind" value="join""#]),
        (Format::Tscn, [r#"parent="Props""#, r#""door_kind": "join""#]),
    ] {
        assert_eq!(marks.map(|mark| text(format).matches(mark).count()), expected, "{format:?}");
    }
    let table = rows(&text(Format::UnrealCsv));
    let cells = [("Kind", "prop"), ("DoorKind", "join")];
    assert_eq!(cells.map(|(column, value)| table.iter().filter(|row| row[column] == value).count()), expected);
    let gltf = json(&text(Format::Gltf));
    let nodes = gltf["nodes"].as_array().unwrap();
    let props = nodes.iter().find(|node| node["name"] == "Props").unwrap()["children"].as_array().unwrap().len();
    assert_eq!([props, nodes.iter().filter(|node| node["extras"]["door_kind"] == "join").count()], expected);
}
