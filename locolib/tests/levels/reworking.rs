//! Changing a level by hand.

use std::collections::BTreeMap;

use locolib::Project;
use locolib::geometry::Point;
use locolib::level::{Change, DoorKind, Level, Link, Lock, PlacedRoom, PropRule, Recipe};
use locolib::random::Random;
use locolib::rooms::{Door, Marker, Room};

use crate::checker::check_reworked;
use crate::support::*;

#[track_caller]
fn rework(project: &Project, level: &Level, change: Change) -> Level {
    let reworked = project.rework(level, &change, 1).unwrap_or_else(|error| panic!("{error}")).level;
    check_reworked(project, &reworked);
    reworked
}

#[track_caller]
fn assert_refused(project: &Project, level: &Level, change: Change, words: &str) {
    let error = project.rework(level, &change, 1).unwrap_err();
    assert!(error.reason.contains(words) && !error.remedy.is_empty(), "{error}");
}

fn is_in(room: &PlacedRoom, level: &Level) -> bool {
    let is_same = |a: &[Point]| a.iter().zip(&room.outline).all(|(a, b)| a.distance(*b) < 1e-6);
    level.rooms.iter().any(|other| other.room == room.room && is_same(&other.outline))
}

fn cases() -> [(Project, &'static str); 7] {
    let sample = ["hive", "spire", "dungeon"].map(|name| (Project::sample(), name));
    let [a, b, c] = sample;
    [a, b, c, (station(), "branching"), (grid(), "keep"), (facility(), "heist"), (facility(), "descent")]
}

fn any<T: Clone>(all: &[T], random: &mut Random) -> Option<T> {
    all.get(random.below(all.len())).cloned()
}

fn any_change(project: &Project, level: &Level, random: &mut Random) -> Option<Change> {
    let room = random.below(level.rooms.len());
    let options = project.rework_options(level, room).unwrap();
    Some(match random.below(9) {
        0 => Change::Swap { room, with: Some(any(&options.swaps.concat(), random)?) },
        1 => Change::Swap { room, with: None },
        2 => any(&options.exits, random).and_then(|exit| {
            Some(Change::Add { host: room, door: exit.door, template: any(&exit.templates, random)? })
        })?,
        3 => Change::Remove { room },
        4 => (0..level.rooms.len()).map(|id| (id + room) % level.rooms.len()).take(12).find_map(|room| {
            Some(Change::Open {
                rooms: [room, any(&project.rework_options(level, room).unwrap().behind_walls, random)?],
            })
        })?,
        5 => Change::Close { door: random.below(level.doors.len()) },
        6 => Change::MoveKey { key: any(&level.keys, random)?.name, room, position: None },
        7 => Change::MoveProp { prop: random.below(level.props.len()), room, near: Point::default() },
        _ => Change::Redraw { keep: vec![room, level.rooms.len() - 1] },
    })
}

/// What the change promised, beyond a valid level.
fn assert_done(old: &Level, new: &Level, change: &Change) {
    let nothing_moved = || old.rooms.iter().all(|room| new.rooms[room.id].outline == room.outline);
    match change {
        Change::Swap { with: Some(with), .. } => assert!(uses(new, with) > 0 && new.reworked),
        Change::Swap { room, .. } => assert!(!is_in(&old.rooms[*room], new)),
        Change::Add { template, .. } => assert!(nothing_moved() && new.rooms[old.rooms.len()].room == *template),
        Change::Remove { .. } => assert_eq!(new.rooms.len() + 1, old.rooms.len()),
        Change::Open { .. } => assert!(nothing_moved() && new.doors.len() == old.doors.len() + 1),
        Change::Close { .. } => assert!(nothing_moved() && new.doors.len() + 1 == old.doors.len()),
        Change::MoveKey { key, room, .. } => assert!(nothing_moved() && new.key(key).unwrap().room == *room),
        Change::MoveProp { room, .. } => {
            assert!(new.props.len() == old.props.len() && new.props.iter().any(|prop| prop.room == *room));
        }
        Change::Redraw { keep } => assert!(keep.iter().all(|&id| is_in(&old.rooms[id], new))),
        _ => {}
    }
}

#[test]
fn any_row_of_changes_leaves_a_valid_level_that_can_be_finished() {
    let seeds = std::env::var("LOCO_SEEDS").map_or(1, |seeds| seeds.parse().unwrap());
    let mut outcomes = BTreeMap::<_, [usize; 2]>::new();
    for (project, name) in cases() {
        for mut level in many(&project, name, seeds) {
            let random = &mut Random::new(level.seed, name);
            for step in 0..16 {
                let Some(change) = any_change(&project, &level, random) else { continue };
                println!("{name} {} {step}: {change:?}", level.seed);
                let outcome = project.rework(&level, &change, step);
                let kind = format!("{change:?}").split(' ').next().unwrap().to_owned();
                outcomes.entry(kind).or_default()[usize::from(outcome.is_ok())] += 1;
                let Ok(reworked) = outcome.inspect_err(|error| println!("  {error}")) else { continue };
                check_reworked(&project, &reworked.level);
                assert_done(&level, &reworked.level, &change);
                assert_eq!(reworked.level == level, reworked.level.fingerprint == level.fingerprint);
                level = reworked.level;
            }
        }
    }
    println!("{outcomes:?}");
    assert!(["Swap", "Add", "Remove", "MoveKey", "Redraw"].iter().all(|&kind| outcomes[kind][1] > 0), "{outcomes:?}");
}

#[test]
fn a_refresh_with_nothing_changed_gives_the_very_level() {
    for (project, name) in cases() {
        for level in many(&project, name, 4) {
            assert_eq!(project.rework(&level, &Change::Refresh, 0).unwrap().level, level, "{name}");
        }
    }
}

#[test]
fn a_level_follows_any_template_that_is_stretched() {
    let mut outcomes = [0, 0];
    for (mut project, name) in cases() {
        let level = many(&project, name, 1).remove(0);
        for placed in level.rooms.iter().step_by(11) {
            let before = project.rooms[placed.room.as_str()].clone();
            let template = &mut project.rooms[placed.room.as_str()];
            // Each wall and door moves out by the same step, so rooms on a grid stay on one.
            let middle = template.outline.iter().map(|corner| corner[1]).sum::<f64>() / template.outline.len() as f64;
            let of_doors = template.doors.iter_mut().filter(|door| (door.from[1] > middle) == (door.to[1] > middle));
            let points = template.outline.iter_mut().chain(of_doors.flat_map(|door| [&mut door.from, &mut door.to]));
            points.filter(|point| point[1] > middle).for_each(|point| point[1] += 2.0);
            if let Some(outcome) = project.generator(name).is_ok().then(|| project.rework(&level, &Change::Refresh, 0))
            {
                println!("{name} {}: {:?}", placed.room, outcome.as_ref().map(|it| &it.notes));
                outcome.iter().for_each(|refreshed| check_reworked(&project, &refreshed.level));
                outcomes[usize::from(outcome.is_ok())] += 1;
            }
            project.rooms.set(placed.room.as_str(), before);
        }
    }
    assert!(outcomes[1] > 3 * outcomes[0], "{outcomes:?}");
}

/// A line of five halls that are 4 long, with markers and props, and a `long` one that is never drawn.
fn corridor() -> (Project, Level) {
    let loot = |x| Marker { tag: "loot".into(), position: [x, 2.0], ..Marker::default() };
    let hall = Room { markers: vec![loot(1.0), loot(3.0)], rotate: false, ..square("room") };
    let long = Room { weight: 0.0, rotate: false, ..straight("other", 4.0, 9.0) };
    let mut main = line(3);
    main.constraints.bounds = Some(locolib::geometry::Rect { min: [-0.5, -0.5], max: [4.5, 99.0] });
    let chest =
        PropRule { tag: "loot".into(), count: Some([3, 3]), assets: [("chest", 1.0)].into(), ..Default::default() };
    main.props.set("chest", chest);
    let mut project = project([("hall", hall), ("long", long)], main);
    let level = levels(&project, "main", 1).remove(0);
    recipe(&mut project, "main").constraints.bounds = None;
    (project, level)
}

fn heights(level: &Level) -> Vec<f64> {
    level.rooms.iter().map(|room| room.position.y).collect()
}

#[test]
fn the_rooms_behind_move_up_or_away() {
    let (mut project, level) = corridor();
    let swapped = rework(&project, &level, Change::Swap { room: 2, with: Some("long".into()) });
    assert_eq!((heights(&swapped), swapped.rooms[2].room_type.as_str()), (vec![0.0, 4.0, 8.0, 17.0, 21.0], "other"));
    assert_eq!(heights(&rework(&project, &swapped, Change::Remove { room: 1 })), [0.0, 4.0, 13.0, 17.0]);

    project.freeze("kept", swapped.clone());
    project.rooms.set("long", Room { weight: 0.0, rotate: false, ..straight("other", 4.0, 6.0) });
    assert_eq!(project.frozen["kept"].outdated(project.kit()), ["long"]);
    let refreshed = project.rework(&swapped, &Change::Refresh, 0).unwrap();
    assert_eq!(heights(&refreshed.level), [0.0, 4.0, 8.0, 14.0, 18.0]);
    assert_eq!(refreshed.notes, ["2 rooms moved, or gave way to another"]);
    project.freeze("kept", refreshed.level);
    assert!(project.frozen["kept"].outdated(project.kit()).is_empty());

    // Any other change catches up too, and a template that is gone gives way to another of its type.
    let added = rework(&project, &swapped, Change::Add { host: 4, door: 1, template: "hall".into() });
    assert_eq!(heights(&added), [0.0, 4.0, 8.0, 14.0, 18.0, 22.0]);
    let hall = project.rooms.shift_remove("hall").unwrap();
    assert_refused(&project, &level, Change::Refresh, "none is left of its type");
    project.rooms.set("new_hall", hall);
    let replaced = rework(&project, &level, Change::Refresh);
    assert!(uses(&replaced, "new_hall") == 5 && replaced.props.len() == 3);
}

#[test]
fn props_keep_to_their_markers() {
    let (mut project, level) = corridor();
    let to = |prop, x| Change::MoveProp { prop, room: 4, near: Point::new(x, 18.0) };
    let elsewhere = |level: &Level| level.props.iter().position(|prop| prop.room != 4).unwrap();
    let mut full = level.clone();
    while full.props.iter().filter(|prop| prop.room == 4).count() < 2 {
        full = rework(&project, &full, to(elsewhere(&full), 3.0));
    }
    assert_refused(&project, &full, to(elsewhere(&full), 3.0), "no free marker tagged `loot`");

    project.rooms["hall"].markers.insert(0, Marker { tag: "loot".into(), position: [2.0, 1.0], ..Marker::default() });
    let places = |level: &Level| Vec::from_iter(level.props.iter().map(|prop| prop.position));
    assert_eq!(places(&rework(&project, &full, Change::Refresh)), places(&full));
    project.rooms["hall"].markers.clear();
    assert_eq!(project.rework(&full, &Change::Refresh, 0).unwrap().notes, ["3 props had no marker left to stand on"]);
}

#[test]
fn what_was_added_by_hand_outlives_a_redraw_if_it_is_kept() {
    let (project, level) = corridor();
    let add = |level: &Level, host, door, template: &str| {
        rework(&project, level, Change::Add { host, door, template: template.into() })
    };
    let wing = add(&add(&add(&level, 1, 3, "hall"), 5, 1, "hall"), 6, 1, "long");
    assert_eq!(project.rework_options(&wing, 6).unwrap().behind_walls, [2]);
    let opened = rework(&project, &wing, Change::Open { rooms: [2, 6] });
    assert_eq!((opened.rooms[6].depth, opened.doors.last().unwrap().kind), (3, DoorKind::Join));
    assert_refused(&project, &opened, Change::Open { rooms: [2, 6] }, "joined already");

    let redrawn = rework(&project, &opened, Change::Redraw { keep: vec![2, 6] });
    assert!([5, 6].iter().all(|&id| is_in(&opened.rooms[id], &redrawn)) && uses(&redrawn, "long") == 0);
    assert!(redrawn.doors.iter().any(|door| door.kind == DoorKind::Join));
    let shorter = rework(&project, &level, Change::Remove { room: 2 });
    assert_eq!(rework(&project, &shorter, Change::Redraw { keep: vec![1] }).rooms.len(), 4);
}

fn with_lock(mut recipe: Recipe, link: usize, key_in: &str) -> Recipe {
    let lock = Some(Lock { key: "gold".into(), key_in: Some(key_in.into()) });
    recipe.links[link] = Link { lock, ..recipe.links[link].clone() };
    recipe
}

#[test]
fn nothing_is_allowed_that_would_keep_a_player_from_finishing() {
    let project = project([("square", square("room"))], with_lock(graph("a-b b-c b-d d>e e-z"), 4, "b"));
    let level = levels(&project, "main", 1).remove(0);
    let id = |node| level.node(node).unwrap().id;
    let key_to = |node| Change::MoveKey { key: "gold".into(), room: id(node), position: None };
    assert_refused(&project, &level, key_to("z"), "could not be reached before its lock");
    assert_refused(&project, &level, key_to("c"), "could be trapped in");
    assert_eq!(rework(&project, &level, key_to("e")).keys[0].room, id("e"));
    let outside = Change::MoveKey { key: "gold".into(), room: 0, position: Some(Point::new(-9.0, 0.0)) };
    assert_refused(&project, &level, outside, "outside");

    assert_refused(&project, &level, Change::Remove { room: id("b") }, "holds the key `gold`");
    assert_refused(&project, &level, Change::Remove { room: id("z") }, "is the goal");
    assert_refused(&project, &level, Change::Close { door: 1 }, "would be cut off");
    let without = rework(&project, &level, Change::Remove { room: id("e") });
    assert!(without.doors.iter().any(|door| door.one_way && door.lock == "gold"));
    for change in [Change::Remove { room: 99 }, Change::Close { door: 99 }, Change::Open { rooms: [0, 99] }] {
        assert_refused(&project, &level, change, "has no");
    }
    assert_refused(&project, &level, Change::Swap { room: 1, with: Some("sqare".into()) }, "sqare");
}

#[test]
fn a_new_room_needs_space_and_a_new_door_leads_around_no_lock() {
    let (mut project, mut level) = corridor();
    let add = |host, door, template: &str| Change::Add { host, door, template: template.into() };
    level = rework(&project, &rework(&project, &level, add(1, 3, "hall")), add(3, 3, "hall"));
    assert_refused(&project, &level, add(5, 1, "long"), "would overlap room 6");
    assert_refused(&project, &level, add(1, 1, "hall"), "no unused exit");
    project.rooms.set("narrow", Room::rectangle("room", 1.0, 1.0).with_door(Door::fixed([0.0, 0.0], [1.0, 0.0])));
    assert_refused(&project, &level, add(4, 1, "narrow"), "no door is left");
    recipe(&mut project, "main").constraints.keep_out.push(vec![[-9.0, 0.0], [-1.0, 0.0], [-1.0, 99.0], [-9.0, 99.0]]);
    assert_refused(&project, &level, add(1, 2, "hall"), "keep-out");

    level = rework(&project, &level, add(5, 1, "hall"));
    level.doors[2].one_way = true;
    assert_refused(&project, &level, Change::Open { rooms: [6, 7] }, "lead around");
    project.levels.clear();
    assert_refused(&project, &level, Change::Refresh, "main");
}
