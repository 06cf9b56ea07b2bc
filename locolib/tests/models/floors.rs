//! Levels with floors: their blockout can be climbed, and every export has the elevations.

use locolib::Project;
use locolib::export::{Format, Options, PlacementKind, Preset, Scene};
use locolib::file::Syntax;
use locolib::floors::Floors;
use locolib::level::Level;
use locolib::models::Models;

use crate::walking::explore;

fn generated(name: &str) -> (Project, Level) {
    let project = Project::parse(include_str!("floors.ron"), Syntax::Ron).unwrap();
    let level = project.generator(name).unwrap().generate(1).unwrap();
    (project, level)
}

#[test]
fn ramps_galleries_and_ladders_lead_to_the_upper_doors() {
    for (name, top) in [("ramp", 4.0), ("well", 8.0), ("spiral", 5.0), ("shaft", 4.0)] {
        let (project, level) = generated(name);
        let (reached, _) = explore(level, &project, &Models::default());
        let at_goal = reached.iter().find(|walker| walker.walk().is_finished()).unwrap_or_else(|| panic!("{name}"));
        assert!((at_goal.position().z - top).abs() < 1e-3 && at_goal.walk().elevation() == top, "{name}");
    }
}

#[test]
fn a_stair_is_on_each_of_its_floors_and_a_hatch_on_two() {
    let (_, level) = generated("well");
    let (floors, well) = (Floors::new(&level), level.rooms.iter().find(|room| room.room == "well").unwrap().id);
    assert_eq!([level.start, well, level.goal].map(|id| floors.of_room(id)), [0..=0, 0..=2, 2..=2]);
    let (_, level) = generated("shaft");
    let climbs = Floors::new(&level).climbs(&level);
    assert_eq!(climbs.iter().map(|climb| (climb.floor, climb.is_up)).collect::<Vec<_>>(), [(0, true), (1, false)]);
}

#[test]
fn every_preset_has_elevations_on_its_own_axis() {
    let (project, level) = generated("shaft");
    let options = Options { metres_per_unit: 0.5, pixels_per_unit: 8.0, ..Options::new(&project) };
    for preset in Preset::ALL {
        let (unit, [y, z]) = match preset {
            Preset::Unreal => (50.0, [false, true]),
            Preset::Unity2d | Preset::Godot2d => (8.0, [false; 2]),
            _ => (0.5, [true, false]),
        };
        let scene = Scene::new(&level, preset, &options);
        let lamp =
            scene.placements.iter().find(|it| it.kind == PlacementKind::Marker && it.room == level.goal).unwrap();
        let hatch = scene.placements.iter().find(|it| it.kind == PlacementKind::Door && it.hatch == "ceiling").unwrap();
        for (placement, elevation, floor) in [(&scene.placements[level.goal], 4.0, 1), (lamp, 6.0, 1), (hatch, 4.0, 0)]
        {
            assert_eq!((placement.elevation, placement.floor), (elevation * unit, floor), "{preset}");
            assert_eq!(
                [placement.position.y, placement.position.z].map(|it| it == elevation * unit),
                [y, z],
                "{preset}"
            );
        }
        assert_eq!((hatch.floors_above, scene.placements[0].height), (1, 4.0 * unit));
    }
}

#[test]
fn pictures_and_maps_have_a_layer_for_each_floor() {
    let (project, level) = generated("ramp");
    let rooms_by_floor = |format: Format, is_floor: fn(&roxmltree::Node) -> bool| {
        let text = format.level(&level, &Options::new(&project)).unwrap();
        let document = roxmltree::Document::parse(&text).unwrap();
        let rooms = |floor: roxmltree::Node| floor.descendants().filter(|it| it.tag_name().name() == "polygon").count();
        document.descendants().filter(is_floor).map(rooms).collect::<Vec<_>>()
    };
    assert_eq!(rooms_by_floor(Format::Svg, |it| it.attribute("id").is_some_and(|id| id.starts_with("floor_"))), [2, 2]);
    assert_eq!(rooms_by_floor(Format::Tmx, |it| it.has_tag_name("group")), [2, 1]);
}
