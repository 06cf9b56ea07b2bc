//! Room weights are a promise, and trees find their space.

use locolib::Project;
use locolib::level::{Link, Node, Recipe, RoomRole, Run, Uses};
use locolib::project::Syntax;
use locolib::random::Random;

use crate::fixed_doors::recipes;
use crate::support::*;

fn kit(text: &str) -> Project {
    Project::parse(text, Syntax::Json).unwrap()
}

/// Asserts that each room of a type is in the runs at 0.8 to 1.25 times its weight's share.
#[track_caller]
fn assert_shares(project: &Project, name: &str, room_type: &str, seeds: u64) {
    let all = many(project, name, seeds);
    let rooms = || {
        all.iter()
            .flat_map(|level| &level.rooms)
            .filter(|room| room.role == RoomRole::Run && room.room_type == room_type)
    };
    let templates = || project.rooms.iter().filter(|(_, room)| room.types.iter().any(|own| own == room_type));
    let due = rooms().count() as f64 / templates().map(|(_, room)| room.weight).sum::<f64>();
    for (template, room) in templates() {
        let share = rooms().filter(|placed| placed.room == template).count() as f64 / (due * room.weight);
        assert!((0.8..=1.25).contains(&share), "`{template}` has {share} of its share");
    }
}

#[test]
fn large_rooms_get_their_share_in_lines_and_crowded_trees() {
    ["corridor", "combat", "arena"].into_iter().for_each(|room_type| assert_shares(&station(), "deep", room_type, 100));
    assert_shares(&kit(include_str!("../kits/prefabs.json")), "tree", "fight", 80);
}

/// Such a line is steered away from itself, which favours straight rooms.
#[test]
fn a_very_long_line_keeps_its_shares() {
    let mut project = station();
    let run = recipe(&mut project, "deep").links[0].run.as_mut().unwrap();
    run.length = [10_000; 2];
    ["corridor", "combat"].into_iter().for_each(|room_type| assert_shares(&project, "deep", room_type, 1));
}

/// The corner is 4 wide, so two wider rooms on its doors would overlap.
#[test]
fn a_corner_that_needs_a_corridor_beside_it_gets_its_share_of_a_line() {
    for length in [15, 60] {
        let (mut project, _) = recipes::project(14);
        let run = Run::new(length, length + 10, [("corridor", 1.0), ("fight", 1.0)]);
        project.levels.set("main", Recipe::line("start", run, "boss"));
        assert_shares(&project, "main", "corridor", 200);
    }
}

/// A screen with two doors fits only where one of them faces the room before it.
#[test]
fn screens_that_do_not_rotate_get_their_share() {
    let (mut project, _) = recipes::project(0);
    project.levels.set("main", Recipe::line("start", Run::new(20, 20, [("fight", 1.0)]), "boss"));
    assert_shares(&project, "main", "fight", 200);
}

#[test]
fn a_rationed_room_is_as_likely_late_as_early() {
    let mut main = line(48);
    main.constraints.uses.set("rare", Uses { min: 0, max: Some(1) });
    let all =
        many(&project([("hall", straight("room", 4.0, 4.0)), ("rare", straight("room", 4.0, 4.0))], main), "main", 500);
    let fifths = || all.iter().map(|level| level.rooms.iter().position(|room| room.room == "rare").unwrap() / 10);
    (0..5).for_each(|fifth| assert_odds(fifths().filter(|&own| own == fifth).count(), 500, 0.2));
}

#[test]
fn weights_that_pacing_overrules_get_a_warning() {
    let mut project = station();
    recipe(&mut project, "sector").links[0].run = Some(Run::new(9, 9, [("corridor", 9.0), ("combat", 1.0)]));
    assert!(
        project.validate().to_string().contains("suggest 10% aggressive rooms, but pacing sets that share, at about 4")
    );
}

#[test]
fn a_tree_grows_from_a_corner_and_a_bushy_one_spreads_out() {
    let mut project = kit(include_str!("../kits/corner.json"));
    levels(&project, "main", 5);
    let (random, name) = (&mut Random::new(1, "tree"), |node: usize| format!("n{node}"));
    let (mut tree, mut links_at) = (Recipe { start: name(0), goal: name(299), ..Recipe::default() }, [0; 300]);
    tree.nodes = (0..300).map(|node| (name(node), Node::new("hub"))).collect();
    for node in 1..300 {
        let parent = std::iter::repeat_with(|| node - 1 - random.below(node.min(40)))
            .find(|&parent| links_at[parent] < 4)
            .unwrap();
        [parent, node].into_iter().for_each(|end| links_at[end] += 1);
        tree.links.push(Link::new(name(parent), name(node)).with_run(Run::new(
            1,
            3,
            [("corridor", 1.0), ("fight", 1.0)],
        )));
    }
    project.levels.set("main", tree);
    levels(&project, "main", 1);
}
