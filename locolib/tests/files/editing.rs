//! What an editor does to a project: shapes, copy and paste, and first guesses.

use locolib::Project;
use locolib::file::Syntax;
use locolib::geometry::Polygon;
use locolib::problem::Path;
use locolib::project::edit::{Clip, GraphParts, starter};
use locolib::rooms::edit::{self, Combine, CombineError, Motion, Parts};
use locolib::rooms::{Door, Room, RoomType};
use proptest::prelude::*;

fn item(section: &str, name: &str) -> Path {
    Path::section(section).key(name)
}

fn area(outline: &[[f64; 2]]) -> f64 {
    Polygon::new(outline.iter().copied()).unwrap().area()
}

/// A project of one room, with a door of width 2 on each of its walls that is long enough.
fn with_doors(outline: Vec<[f64; 2]>) -> Project {
    let mut project = Project { room_types: [("any", RoomType::default())].into(), ..Project::default() };
    let mut room = Room::new("any", outline);
    edit::add_door_to_every_wall(&mut room, &Door::fixed([0.0; 2], [2.0, 0.0]), project.tolerance);
    project.rooms.set("room", room);
    project
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_circle_has_a_door_on_every_wall_however_it_is_turned_and_stretched(
        radius in 3.0..60.0, degrees in -180.0..180.0, stretch in 1.0..3.0f64, flips: bool,
    ) {
        let mut project = with_doors(edit::circle([1.0, 2.0], radius, 2.0));
        let room = &mut project.rooms["room"];
        prop_assert_eq!(room.doors.len(), room.outline.len());
        for motion in [Motion::turn([3.0, 0.0], degrees), Motion::scale([0.0; 2], [if flips { -stretch } else { stretch }, 1.0])] {
            Parts::all(room).transform(room, motion, 0.01);
        }
        prop_assert!(room.doors.iter().all(|door| (edit::door_width(door) - 2.0).abs() < 1e-4));
        prop_assert!(project.validate().is_empty(), "{}", project.validate());
    }

    #[test]
    fn adding_and_cutting_a_rectangle_change_the_area_by_what_they_should(x in 1..10, y in 1..8, out in 1..300) {
        let (room, [x, y, out]) = (edit::rectangle([0.0; 2], [10.0, 8.0]), [x, y, out].map(f64::from));
        let corner = edit::rectangle([x, y], [10.0 + out, 8.1]);
        let shared = (10.0 - x) * (8.0 - y);
        let [added, cut] = [Combine::Add, Combine::Cut].map(|how| edit::combine(&room, &corner, how).unwrap());
        prop_assert!((area(&added) - (80.0 + area(&corner) - shared)).abs() < 1e-9);
        prop_assert_eq!((area(&cut), cut.len()), (80.0 - shared, 6));
    }

    #[test]
    fn an_arc_lies_on_one_circle_and_bulges_to_the_side_asked_for(bulge in prop_oneof![-20.0..-0.5, 0.5..20.0f64]) {
        let wall = edit::Edge { index: 0, from: [0.0; 2], to: [10.0, 0.0] };
        let radius = (25.0 + bulge * bulge) / (2.0 * bulge);
        for corner in edit::bend(wall, bulge, 2.0) {
            prop_assert!((edit::distance(corner, [5.0, bulge - radius]) - radius.abs()).abs() < 1e-5);
            prop_assert!(corner[1] * bulge > 0.0);
        }
    }
}

#[test]
fn shapes_that_make_no_one_outline_are_refused_with_the_reason() {
    let room = edit::rectangle([0.0; 2], [10.0, 8.0]);
    for (from, to, how, why) in [
        ([12.0, 0.0], [14.0, 2.0], Combine::Add, CombineError::Apart),
        ([10.0, 8.0], [14.0, 9.0], Combine::Add, CombineError::Apart),
        ([10.0, 0.0], [14.0, 2.0], Combine::Cut, CombineError::Apart),
        ([2.0, 2.0], [4.0, 4.0], Combine::Cut, CombineError::Hole),
        ([2.0, -1.0], [4.0, 9.0], Combine::Cut, CombineError::Split),
        ([0.0, 0.0], [10.0, 8.0], Combine::Cut, CombineError::Nothing),
    ] {
        assert_eq!(edit::combine(&room, &edit::rectangle(from, to), how), Err(why));
    }
}

#[test]
fn copied_corners_go_into_the_nearest_edge_and_a_whole_outline_replaces_the_old() {
    let bay = Room::new("any", [[3.0, 8.0], [3.0, 11.0], [7.0, 11.0], [7.0, 8.0]]);
    let mut room = Room::rectangle("any", 10.0, 8.0);
    let new = Parts { corners: [1, 2].into(), ..Parts::default() }.copy(&bay).insert(&mut room, 0.01).unwrap();
    assert_eq!((&room.outline[3..5], new.corners), (&[[7.0, 11.0], [3.0, 11.0]][..], [3, 4].into()));
    Parts::all(&bay).copy(&bay).insert(&mut room, 0.01).unwrap();
    assert_eq!(room.outline, bay.outline);
}

#[test]
fn every_item_of_the_sample_works_alone_in_an_empty_project() {
    let sample = Project::sample();
    for section in ["levels", "pieces", "room_types", "encounters", "missions", "enemies"] {
        for name in sample.names(&Path::section(section)) {
            let text = Clip::of_items(&sample, &[item(section, name)]).to_text();
            let mut project = Project::default();
            let pasted = Clip::parse(&text).unwrap().unwrap().paste(&mut project, &Path::default()).unwrap();
            assert_eq!(pasted.places, [item(section, name)]);
            assert!(!project.validate().to_string().contains("there is no"), "{name}: {}", project.validate());
        }
    }
}

#[test]
fn pasting_into_the_same_project_adds_only_what_was_copied() {
    let mut project = Project::sample();
    let clip = Clip::of_items(&project, &[item("levels", "dungeon")]);
    let pasted = clip.paste(&mut project, &Path::default()).unwrap();
    assert_eq!((pasted.places, pasted.brought, pasted.differing), (vec![item("levels", "dungeon_2")], vec![], vec![]));
    assert_eq!(project.levels["dungeon_2"], project.levels["dungeon"]);
}

#[test]
fn another_room_of_the_same_name_is_renamed_and_the_level_follows() {
    let mut source = with_doors(edit::rectangle([0.0; 2], [6.0, 6.0]));
    source.levels.set("level", starter::recipe(&source));
    source.levels["level"].constraints.uses.set("room", Default::default());
    let mut target = Project { room_types: [("own", RoomType::default())].into(), ..Project::default() };
    target.room_types.set("any", RoomType::new(locolib::rooms::Group::Aggressive));
    target.rooms.set("room", Room::rectangle("own", 3.0, 3.0));

    let pasted = Clip::of_items(&source, &[item("levels", "level")]).paste(&mut target, &Path::default()).unwrap();
    assert_eq!((pasted.brought, pasted.differing), (vec![item("rooms", "room_2")], vec![item("room_types", "any")]));
    assert!(target.levels["level"].constraints.uses.names().eq(["room_2"]));
    assert_eq!(target.rooms["room_2"], source.rooms["room"]);
}

#[test]
fn a_link_alone_joins_the_nodes_that_are_there_and_brings_those_that_are_not() {
    let mut project = with_doors(edit::rectangle([0.0; 2], [6.0, 6.0]));
    project.levels.set("level", starter::recipe(&project));
    let clip =
        Clip::of_graph_parts(&project, &project.levels[0], &GraphParts { links: [0].into(), ..Default::default() });
    project.remove(&item("levels", "level").field("nodes").key("goal"));
    clip.paste(&mut project, &item("levels", "level")).unwrap();
    assert_eq!(project.levels["level"], starter::recipe(&project));
}

#[test]
fn a_new_level_starts_in_the_type_called_start_and_keeps_it_out_of_its_run() {
    let mut project = with_doors(edit::rectangle([0.0; 2], [6.0, 6.0]));
    for name in ["Goal", "dead_end", "start_hall", "start"] {
        project.room_types.set(name, RoomType::default());
        project.rooms["room"].types.push(name.into());
    }
    let recipe = starter::recipe(&project);
    assert!(recipe.nodes.values().map(|node| &node.room_type).eq(["start", "Goal"]));
    assert!(recipe.links[0].run.as_ref().unwrap().types.names().eq(["any", "dead_end"]));
}

#[test]
fn tags_and_colours_are_saved_and_change_no_level() {
    let mut project = Project::sample();
    let level = project.generator("sector").unwrap().generate(1).unwrap();
    project.freeze("kept", level.clone());
    project.rooms.values_mut().for_each(|room| room.tags.push("ice".into()));
    project.room_types[0].colour = Some(locolib::palette::Colour([1, 2, 255]));
    assert!(project.validate().is_empty() && project.generator("sector").unwrap().generate(1).unwrap() == level);

    let text = project.to_text(Syntax::Ron);
    assert_eq!(Project::parse(&text, Syntax::Ron).unwrap(), project);
    assert!(
        Project::parse(&text.replace("#0102ff", "blue"), Syntax::Ron).unwrap_err().to_string().contains("is no colour")
    );
}
