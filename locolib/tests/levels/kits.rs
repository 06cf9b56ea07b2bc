//! Whole kits: every seed works, and the odds are those that were asked for.

use std::collections::BTreeMap;

use locolib::Project;
use locolib::level::{Pacing, RoomRole, Special, Streak, WallReason};
use locolib::rooms::{DoorRole, Group, Room};

use crate::support::*;

#[test]
fn every_seed_of_the_kits_gives_a_valid_level() {
    for (project, name) in
        [(station(), "sector"), (station(), "deep"), (station(), "branching"), (tight(), "sector"), (tight(), "deep")]
    {
        levels(&project, name, 15);
        let generator = project.generator(name).unwrap();
        assert_eq!((0..400).find(|&seed| generator.generate(seed).is_err()), None, "{name}");
    }
}

#[test]
fn the_sample_has_no_problem_and_each_level_uses_all_its_rooms() {
    let sample = Project::sample();
    assert_eq!(sample.validate().to_string(), "");
    for name in sample.levels.names() {
        levels(&sample, name, 10);
        let generator = sample.generator(name).unwrap();
        let all: Vec<_> = (0..200).map(|seed| generator.generate(seed).unwrap()).collect();
        let unused: Vec<_> = generator.rooms().filter(|room| all.iter().all(|level| uses(level, room) == 0)).collect();
        // The stash is reached only through a vent, and the hive has none.
        assert_eq!(unused, if name == "hive" { &["stash"][..] } else { &[] }, "{name}");
    }
}

#[test]
fn retries_do_not_skew_the_pacing() {
    for project in [station(), tight()] {
        let generator = project.generator("sector").unwrap();
        let mut draws = BTreeMap::<u64, (usize, usize)>::new();
        for seed in 0..3000 {
            let mut streak = Streak::new(Group::Passive);
            for room in generator.generate(seed).unwrap().rooms.iter().filter(|room| room.role == RoomRole::Run) {
                let (hits, count) = draws.entry(Pacing::default().odds(streak).to_bits()).or_default();
                (*hits, *count) = (*hits + usize::from(room.group == Group::Aggressive), *count + 1);
                streak = streak.then(room.group);
            }
        }
        assert_eq!(draws.keys().map(|&odds| f64::from_bits(odds)).collect::<Vec<_>>(), [0.2, 0.4, 0.8]);
        draws.into_iter().for_each(|(odds, (hits, count))| assert_odds(hits, count, f64::from_bits(odds)));
    }
}

#[test]
fn odds_of_zero_hold_even_where_stretches_are_drawn_again() {
    let mut project = tight();
    let deep = recipe(&mut project, "deep");
    deep.links[0].run.as_mut().unwrap().length = [600, 600];
    deep.pacing.streaks[1].aggressive = 0.0;
    let generator = project.generator("deep").unwrap();
    let mut redraws = 0;
    for seed in 0..20 {
        let mut generation = generator.start(seed);
        let level = generation.finish().unwrap();
        assert!(level.rooms.windows(3).all(|three| three.iter().any(|room| room.group == Group::Passive)));
        redraws += generation.effort().redraws;
    }
    assert!(redraws > 0);
}

#[test]
fn specials_are_drawn_at_their_chance() {
    let project = station();
    let generator = project.generator("sector").unwrap();
    let (mut placed, mut blocked, mut unused) = (0, 0, 0);
    for level in (0..1000).map(|seed| generator.generate(seed).unwrap()) {
        placed += level.rooms.iter().filter(|room| room.role == RoomRole::Special).count();
        for wall in &level.walls {
            assert_eq!(project.rooms[level.rooms[wall.room].room.as_str()].doors[wall.side.door].role, DoorRole::Exit);
            *if wall.reason == WallReason::Blocked { &mut blocked } else { &mut unused } += 1;
        }
    }
    assert!(blocked > 0 && placed > blocked);
    assert_odds(placed + blocked, placed + blocked + unused, 0.5);
}

#[test]
fn an_exit_where_no_special_fits_gets_a_blocked_wall() {
    let mut main = line(0);
    main.special = Some(Special { types: [("vault", 1.0)].into(), chance: 1.0, max: None, level_chance: None });
    main.constraints.bounds = Some(locolib::geometry::Rect { min: [-30.0, -30.0], max: [30.0, 30.0] });
    let project = project(
        [("room", straight("room", 4.0, 4.0)), ("vault", Room { rotate: true, ..straight("vault", 4.0, 99.0) })],
        main,
    );
    for level in levels(&project, "main", 5) {
        assert_eq!(level.walls.iter().map(|wall| wall.reason).collect::<Vec<_>>(), [WallReason::Blocked; 2]);
    }
}

#[test]
fn a_limit_on_specials_does_not_favour_the_first_rooms() {
    let mut project = station();
    recipe(&mut project, "deep").special =
        Some(Special { types: [("vault", 1.0)].into(), chance: 1.0, max: Some(1), level_chance: None });
    let generator = project.generator("deep").unwrap();
    let deep = (0..200).filter(|&seed| generator.generate(seed).unwrap().rooms[100].depth > 50).count();
    assert_odds(deep, 200, 0.5);
}

#[test]
fn work_grows_in_step_with_the_level() {
    for mut project in [station(), tight()] {
        let [short, long] = [1000, 20_000].map(|length| {
            recipe(&mut project, "deep").links[0].run.as_mut().unwrap().length = [length; 2];
            let mut generation = project.generator("deep").unwrap().start(1);
            generation.finish().unwrap();
            generation.effort().tries as f64 / f64::from(length)
        });
        assert!(long < 2.0 * short, "{short} tries per room, then {long}");
    }
}
