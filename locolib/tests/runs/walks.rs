//! Playing a level: doors, objectives and spawns.

use locolib::Project;
use locolib::level::{Barrier, Encounter, Fight, Level, Link, Lock, Node, Objective, Walk};
use locolib::random::Random;
use locolib::waves::{After, Draw, Stress, Wave};

use crate::player::wander;
use crate::{generate, row_with};

/// The doors of the level `row`.
const BACK: usize = 0;
const FORWARD: usize = 1;

fn endless_rats(objective: Objective) -> Encounter {
    let wave = Wave { repeats: 1000, every: 1.0, ..Wave::at_marker(0.0, "spawn").with("rat", 1) };
    Encounter { objective, ..Encounter::new([wave]) }
}

/// A player who has just walked into the encounter.
fn enter(encounter: Encounter) -> Walk {
    let mut walk = Walk::new(generate(&row_with(encounter), "row", 1)).unwrap();
    assert_eq!(walk.go_through(FORWARD), Err(Barrier::Elsewhere));
    walk.go_through(BACK).unwrap();
    walk
}

/// The ids of the enemies that come within `seconds`.
fn wait(fight: &mut Fight, seconds: f64) -> Vec<u32> {
    fight.advance(seconds);
    std::iter::from_fn(|| fight.spawn()).map(|enemy| enemy.id).collect()
}

#[test]
fn the_way_forward_is_shut_until_the_last_wave_is_dead() {
    let second = Wave { after: After::PreviousCleared, ..Wave::at_marker(2.0, "vent").with("ogre", 1) };
    let mut walk = enter(Encounter::new([Wave::at_marker(1.0, "spawn").with("rat", 3), second]));
    assert_eq!(walk.shut_doors().collect::<Vec<_>>(), [FORWARD]);
    let fight = walk.fight_mut().unwrap();
    assert_eq!((wait(fight, 0.5), wait(fight, 50.0)), (vec![], vec![0, 1, 2]));
    assert_eq!([0, 1, 2, 2, 9].map(|id| fight.killed(id)), [true, true, true, false, false]);
    assert_eq!((fight.progress(), wait(fight, 1.0), wait(fight, 1.0)), (0.75, vec![], vec![3]));
    assert_eq!(walk.go_through(FORWARD), Err(Barrier::Objective));
    walk.fight_mut().unwrap().killed(3);
    assert_eq!(walk.shut_doors().count(), 0);
    walk.go_through(FORWARD).unwrap();
    assert!(walk.is_finished());
    walk.go_through(FORWARD).unwrap();
    assert!(walk.fight().unwrap().is_met(), "a cleared room stays cleared");
}

#[test]
fn survival_ends_on_time_and_stops_the_waves() {
    let mut walk = enter(Encounter { seal: true, ..endless_rats(Objective::Survive { seconds: 3.0 }) });
    let mut spawned = 0;
    for _ in 0..30 {
        assert_eq!([walk.beyond(BACK), walk.beyond(FORWARD)], [Err(Barrier::Objective), Err(Barrier::Objective)]);
        spawned += wait(walk.fight_mut().unwrap(), 0.1).len();
    }
    assert!(walk.beyond(BACK).is_ok() && walk.beyond(FORWARD).is_ok());
    assert_eq!((spawned, wait(walk.fight_mut().unwrap(), 10.0).len()), (3, 0));
}

#[test]
fn only_the_right_report_opens_the_door() {
    let mut walk = enter(endless_rats(Objective::Report { name: "hacked".into() }));
    assert!(!walk.fight_mut().unwrap().report("looted"));
    assert_eq!(walk.beyond(FORWARD), Err(Barrier::Objective));
    assert!(walk.fight_mut().unwrap().report("hacked"));
    assert!(walk.beyond(FORWARD).is_ok());
}

#[test]
fn an_optional_encounter_spawns_and_shuts_nothing() {
    let mut walk = enter(endless_rats(Objective::Optional));
    assert_eq!(wait(walk.fight_mut().unwrap(), 1.0).len(), 2);
    assert!(walk.beyond(FORWARD).is_ok() && walk.level().encounters[0].shuts.is_empty());
}

#[test]
fn a_fight_goes_on_where_the_player_left_it() {
    let mut walk = enter(endless_rats(Objective::Clear));
    wait(walk.fight_mut().unwrap(), 2.0);
    let (room, before) = (walk.room(), walk.fight().cloned());
    walk.go_through(BACK).unwrap();
    assert!(walk.fight().is_none() && walk.fight_in_mut(room).is_some());
    walk.go_through(BACK).unwrap();
    assert_eq!(walk.fight().cloned(), before);
}

#[test]
fn enemies_share_the_markers_and_wait_for_a_free_one_or_the_cap() {
    let unmarked = Wave::default().with("rat", 6);
    let mut walk = enter(Encounter { cap: Some(4), ..Encounter::new([unmarked]) });
    let markers = walk.level().rooms[walk.room()].markers.clone();
    let fight = walk.fight_mut().unwrap();
    assert_eq!(fight.spawn_where(|_| false), None);
    let points: Vec<_> = std::iter::from_fn(|| fight.spawn()).map(|enemy| enemy.point).collect();
    assert_eq!(
        markers.iter().map(|own| points.iter().filter(|&point| point == own).count()).collect::<Vec<_>>(),
        [2, 2, 0]
    );
    for id in 0..2 {
        fight.killed(id);
        assert_eq!(fight.spawn_where(|marker| *marker == markers[1]).unwrap().point, markers[1]);
    }
}

/// A loop with a lock, a one-way door, and a fight in every room.
fn maze() -> Project {
    let mut project = row_with(Encounter::new([Wave::at_marker(1.0, "spawn").with("rat", 2)]));
    project.room_types[0].encounter = Some("fight".into());
    let recipe = &mut project.levels[0];
    recipe.nodes.extend(["d", "e"].map(|name| (name.to_owned(), Node::new("hall"))));
    recipe.links[1].lock = Some(Lock { key: "red".into(), key_in: Some("e".into()) });
    recipe.links.extend([Link::new("a", "d"), Link::new("d", "e"), Link { one_way: true, ..Link::new("e", "b") }]);
    project
}

#[test]
fn a_wandering_player_always_reaches_the_goal() {
    let mut barriers = String::new();
    for (project, name) in [(maze(), "row"), (Project::sample(), "citadel"), (Project::sample(), "sector")] {
        for seed in 0..15 {
            let (mut walk, mut random) =
                (Walk::new(generate(&project, name, seed)).unwrap(), Random::new(seed, "walk"));
            let finished = (0..200_000).any(|_| {
                let seen = wander(&mut walk, &mut random);
                barriers.extend(seen.split("Err(").nth(1).filter(|barrier| !barriers.contains(barrier)));
                walk.is_finished()
            });
            assert!(finished, "{name}, seed {seed}");
            assert_eq!(walk.keys().count(), walk.level().keys.len());
        }
    }
    assert!(["Objective", "OneWay", "Locked"].iter().all(|barrier| barriers.contains(barrier)), "{barriers}");
}

#[test]
fn a_damaged_level_is_refused_and_not_played() {
    let edits: [fn(&mut Level); 5] = [
        |level| level.encounters[0].room = 99,
        |level| level.encounters[0].shuts.push(99),
        |level| level.encounters.push(level.encounters[0].clone()),
        |level| level.rooms.iter_mut().for_each(|room| room.markers.clear()),
        |level| std::sync::Arc::make_mut(&mut level.encounters[0].waves)[0].spawns[0].count = u32::MAX,
    ];
    for edit in edits {
        let mut level = generate(&row_with(endless_rats(Objective::Clear)), "row", 1);
        edit(&mut level);
        assert!(Walk::new(level).unwrap_err().to_string().contains("encounter"));
    }
}

#[test]
fn a_fight_with_players_events_and_stress_goes_on_from_a_save() {
    let draw = Some(Draw::new(1.0, [("rat", 1.0), ("ogre", 1.0)]).into());
    let pool = Wave { draw, endless: true, every: 10.0, ..Wave::in_lanes(0.0, &["spawn", "vent"]) };
    let boss = Wave { event: "alarm".into(), boss: true, ..Wave::at_marker(1.0, "vent").with("ogre", 1) };
    let (objective, stress) = (Objective::Survive { seconds: 99.0 }, Some(Stress::default()));
    let mut walk = enter(Encounter { objective, stress, per_player: vec![1.0, 2.0], ..Encounter::new([pool, boss]) });
    let fight = walk.fight_mut().unwrap();
    assert!(fight.set_players(2));
    assert_eq!(wait(fight, 0.0), [0, 1]);
    assert!(fight.living().map(|enemy| enemy.point.tag.as_str()).eq(["spawn", "vent"]));
    fight.set_stress(1.0);
    assert!(fight.report("alarm") && !fight.set_players(3));

    let mut loaded: Walk = serde_json::from_str(&serde_json::to_string(&walk).unwrap()).unwrap();
    let fight = loaded.fight_mut().unwrap();
    assert_eq!((wait(fight, 30.0), fight.living().last().map(|boss| boss.strength)), (vec![2], Some(2.0)));
    fight.set_stress(0.0);
    assert_eq!((wait(fight, 9.0), wait(fight, 1.0)), (vec![], vec![3, 4]));
}
