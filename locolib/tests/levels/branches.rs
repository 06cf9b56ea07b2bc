//! Side branches, shortcuts, joins, and the rules on types and special rooms.

use locolib::Project;
use locolib::level::{
    BranchRule, Cause, DoorKind, Joins, Level, Lock, Neighbours, Recipe, RoomRole, Rule, Run, Special, Uses,
};

use crate::checker::check;
use crate::support::*;

fn plant(change: impl FnOnce(&mut Recipe)) -> Project {
    let mut project = facility();
    change(recipe(&mut project, "plant"));
    project
}

fn squares(main: Recipe) -> Project {
    project([("square", square("room"))], main)
}

fn count_of(level: &Level, room_type: &str) -> usize {
    level.rooms.iter().filter(|room| room.room_type == room_type).count()
}

#[test]
fn every_level_of_the_facility_holds() {
    for (name, seeds) in [("plant", 30), ("heist", 30), ("descent", 10), ("plant_x10", 1)] {
        levels(&facility(), name, seeds);
    }
}

#[test]
fn counts_and_lengths_are_drawn_evenly() {
    let all = many(&facility(), "plant", 500);
    let lengths =
        |level: &Level| Vec::from_iter(level.branches.iter().filter(|one| one.rule == 0).map(|one| one.rooms.len()));
    let lengths: Vec<Vec<usize>> = all.iter().map(lengths).collect();
    (5..=8).for_each(|count| assert_odds(lengths.iter().filter(|own| own.len() == count).count(), 500, 0.25));
    let lengths = lengths.concat();
    (1..=5).for_each(|length| assert_odds(lengths.iter().filter(|&&own| own == length).count(), lengths.len(), 0.2));
}

#[test]
fn branches_leave_at_their_depths_and_behind_their_locks() {
    let lock = |key: &str| Some(Lock { key: key.into(), key_in: None });
    let project = plant(|plant| {
        plant.links[0].lock = lock("power");
        plant.constraints.no_keys = vec!["corridor".into(), "stairs".into()];
        (plant.branches[1].lock, plant.branches[2].lock) = (lock("store"), lock("fire"));
        plant.branches[2].depth = Some([4, 8]);
    });
    let all = levels(&project, "plant", 25);
    assert!(all.iter().all(|level| level.keys.len() == 3));
    assert!(all.iter().any(|level| level.rooms[level.keys[0].room].role == RoomRole::Branch));
}

#[test]
fn with_a_chance_of_one_no_two_walls_stand_back_to_back() {
    let dense = |chance| Recipe {
        branches: vec![BranchRule::new([8, 8], [1, 3], [("room", 1.0)])],
        joins: Some(Joins { chance }),
        ..line(6)
    };
    let pairs = |level: &Level| {
        let walls = level.walls.iter().enumerate();
        walls.filter(|(index, wall)| level.walls[..*index].iter().any(|other| other.position == wall.position)).count()
    };
    assert!(levels(&squares(dense(1.0)), "main", 20).iter().all(|level| pairs(level) == 0));
    let some = levels(&squares(dense(0.3)), "main", 60);
    let joined = some.iter().flat_map(|level| &level.doors).filter(|door| door.kind == DoorKind::Join).count();
    assert_odds(joined, joined + some.iter().map(pairs).sum::<usize>(), 0.3);
}

/// The checker plays each level with every ring of keys.
#[test]
fn shortcuts_and_joins_lead_around_no_lock_and_past_no_key() {
    let mut main = graph("a-b b-c c>d d-z");
    main.links.iter_mut().for_each(|link| link.run = Some(Run::new(3, 5, [("room", 1.0)])));
    main.links[0].lock = Some(Lock { key: "red".into(), key_in: None });
    main.links[3].lock = Some(Lock { key: "blue".into(), key_in: Some("b".into()) });
    let rule = BranchRule::new([2, 2], [1, 6], [("room", 1.0)]);
    main.branches = vec![
        rule.clone(),
        BranchRule { rejoin: Some(2), ..rule.clone() },
        BranchRule { rejoin: Some(5), one_way: true, ..rule },
    ];
    main.joins = Some(Joins { chance: 1.0 });
    let all = levels(&squares(main), "main", 25);
    assert!(all.iter().all(|level| level.branches.iter().filter(|branch| branch.to >= 0).count() == 4));
}

#[test]
fn a_branch_that_has_no_place_is_named() {
    let main = Recipe { branches: vec![BranchRule::new([3, 3], [1, 1], [("end", 1.0)])], ..line(2) };
    let mut end = straight("end", 4.0, 4.0);
    end.doors.pop();
    let project = project([("hall", straight("room", 4.0, 4.0)), ("end", end)], main);
    assert_eq!(
        project.generator("main").unwrap().with_patience(0.005).generate(0).unwrap_err().cause,
        Cause::NoBranch(0)
    );
    let one_way = Recipe {
        branches: vec![BranchRule { one_way: true, ..BranchRule::new([1, 1], [1, 1], [("room", 1.0)]) }],
        ..line(2)
    };
    assert_error(&squares(one_way), "levels.main.branches[0].one_way", "could not get out");
}

#[test]
fn counts_and_neighbours_of_types_hold_in_runs_and_branches() {
    let project = plant(|plant| {
        let uses = |min, max| Uses { min, max: Some(max) };
        plant.constraints.type_uses = [("hall", uses(4, 6)), ("stairs", uses(0, 1))].into();
        plant.uses = [("pantry", uses(2, 2))].into();
        let only = Neighbours { only: vec!["corridor".into()], ..Neighbours::default() };
        plant.constraints.neighbours = [("hall", only)].into();
    });
    levels(&project, "plant", 20);
    let mut apart = line(2);
    apart.constraints.neighbours.set("room", Neighbours { never: vec!["room".into()], ..Neighbours::default() });
    assert_error(&squares(apart), "levels.main.constraints.neighbours", "keeps `room` from `room`");
}

#[test]
fn a_key_that_may_lie_nowhere_names_the_rule() {
    let mut main = line(2);
    main.links[0].lock = Some(Lock { key: "red".into(), key_in: None });
    main.constraints.no_keys.push("room".into());
    let failure = squares(main).generator("main").unwrap().with_patience(0.002).generate(0).unwrap_err();
    assert_eq!(failure.cause, Cause::Rule(Rule::NoKeys));
}

#[test]
fn each_special_rule_has_its_odds_for_the_level() {
    let rule = |name, level_chance| Special { types: [(name, 1.0)].into(), chance: 0.0, max: Some(1), level_chance };
    let project =
        plant(|plant| plant.specials = vec![rule("shop", Some(0.6)), rule("shrine", Some(0.2)), rule("forge", None)]);
    levels(&project, "plant", 5);
    let all = many(&project, "plant", 400);
    for (room_type, odds) in [("shop", 0.6), ("shrine", 0.2), ("forge", 0.0)] {
        assert_odds(all.iter().map(|level| count_of(level, room_type)).sum(), 400, odds);
    }
}

#[test]
fn a_rework_keeps_branches_joins_and_props() {
    let project = facility();
    for name in ["plant", "heist"] {
        let generator = project.generator(name).unwrap();
        for level in (0..4).map(|seed| generator.generate(seed).unwrap()) {
            let same = generator.redraw(&level, &Vec::from_iter(0..level.rooms.len()), 99).unwrap();
            assert_eq!((&same.rooms, &same.doors, &same.props), (&level.rooms, &level.doors, &level.props));

            let tip = &level.rooms[*level.branches[1].rooms.last().unwrap()];
            let redrawn = generator.redraw(&level, &[tip.id], 5).unwrap_or_else(|failure| panic!("{failure}"));
            check(&project, &redrawn);
            assert!(redrawn.rooms.iter().any(|room| room.outline == tip.outline && room.role == RoomRole::Branch));
            assert_eq!(redrawn.branches.len(), level.branches.len());

            let corridor =
                level.rooms.iter().rfind(|room| room.room_type == "corridor" && room.role == RoomRole::Run).unwrap();
            check(&project, &generator.swap(&level, corridor.id, 5).unwrap_or_else(|failure| panic!("{failure}")));
        }
    }
}
