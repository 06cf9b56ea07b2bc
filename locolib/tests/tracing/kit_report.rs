//! Kit reports, on kits whose shortage is known.

use locolib::Project;
use locolib::analysis::{Cancelled, KitReport, Progress};
use locolib::level::{Event, Recipe, Run, Try};
use locolib::rooms::{Door, DoorRole, Group, Room, RoomType};

use crate::cramped;

/// A room that leads straight on, so that it never meets another.
fn straight(room_type: &str, length: f64, [entry, exit]: [&str; 2]) -> Room {
    let door =
        |x, role, socket: &str| Door { socket: socket.into(), ..Door::fixed([x, 1.0], [x, 3.0]).with_role(role) };
    Room::rectangle(room_type, length, 4.0).with_door(door(0.0, DoorRole::Entry, entry)).with_door(door(
        length,
        DoorRole::Exit,
        exit,
    ))
}

/// A level `line` whose run draws evenly from types that have so many rooms each.
fn line(length: u32, types: &[(&str, usize)]) -> Project {
    let mut project = Project::default();
    for &(room_type, rooms) in [("first", 1), ("last", 1)].iter().chain(types) {
        project.room_types.set(room_type, RoomType::new(Group::Passive));
        for index in 0..rooms {
            project.rooms.set(format!("{room_type}{index}"), straight(room_type, 5.0 + index as f64, ["", ""]));
        }
    }
    let mut run = Run { length: [length; 2], ..Run::default() };
    types.iter().for_each(|&(room_type, _)| run.types.set(room_type, 1.0));
    project.levels.set("line", Recipe::line("first", run, "last"));
    project
}

fn report(project: &Project, level: &str, seeds: u64) -> KitReport {
    KitReport::measure(&project.generator(level).unwrap(), 0..seeds, &Progress::new()).unwrap()
}

#[test]
fn the_only_room_of_a_type_repeats_at_every_use_but_the_first() {
    let report = report(&line(8, &[("hall", 1)]), "line", 10);
    let [shortage] = &report.shortages[..] else { panic!("{report:?}") };
    assert_eq!((shortage.repeats, shortage.retries, shortage.dead_ends, shortage.worst_seed), (70, 0, 0, 0));
    assert_eq!((shortage.subject().as_str(), &shortage.rooms[..]), ("type `hall`", &["hall0".into()][..]));
    assert_eq!(report.per_level(shortage.repeats), 7.0);
}

#[test]
fn a_kit_with_no_trouble_has_no_shortage() {
    assert_eq!(report(&line(1, &[("hall", 3)]), "line", 10).shortages, []);
}

#[test]
fn building_the_advised_room_moves_the_advice_on() {
    for (dens, worst) in [(1, "den"), (8, "hall")] {
        let report = report(&line(20, &[("hall", 3), ("den", dens)]), "line", 100);
        assert_eq!(
            report.shortages[0].advice(),
            format!("Build a room of type `{worst}` that looks unlike the others.")
        );
    }
}

#[test]
fn a_socket_that_few_rooms_have_is_blamed_and_not_their_type() {
    let mut project = line(12, &[("hall", 40), ("den", 40)]);
    project.rooms.set("to_vent", Room { weight: 20.0, ..straight("hall", 4.0, ["", "vent"]) });
    project.rooms.set("from_vent", straight("hall", 4.0, ["vent", ""]));
    let before = report(&project, "line", 100);
    let worst = &before.shortages[0];
    assert_eq!(worst.advice(), "Build a room of type `den` with a `vent` door.");
    assert!(worst.rooms.is_empty() && worst.dead_ends > 0);

    project.rooms.set("vented_den", straight("den", 4.0, ["vent", ""]));
    let vent = report(&project, "line", 100).shortages.into_iter().find(|shortage| shortage.socket.is_some());
    assert!(vent.unwrap().dead_ends < worst.dead_ends / 2);
}

#[test]
fn every_rejection_and_dead_end_is_blamed_once() {
    for (project, level, seeds) in [(Project::sample(), "descent", 0..20), (cramped(), "sector", 0..2)] {
        let generator = project.generator(level).unwrap().with_patience(0.01);
        let (mut retries, mut dead_ends, mut failed, mut retreating) = (0, 0, 0, false);
        for seed in seeds.clone() {
            let outcome = generator.start(seed).step_traced(u64::MAX, &mut |event| match event {
                Event::Tried(Try { rejection, .. }) => {
                    (retries, retreating) = (retries + u64::from(rejection.is_some()), false);
                }
                Event::DeadEnd { .. } => (dead_ends, retreating) = (dead_ends + 1, true),
                Event::Undone(_) => retries += u64::from(retreating),
                _ => {}
            });
            failed += u64::from(outcome.unwrap().is_err());
        }
        let report = KitReport::measure(&generator, seeds, &Progress::new()).unwrap();
        let sums = report.shortages.iter().fold((0, 0), |sums, s| (sums.0 + s.retries, sums.1 + s.dead_ends));
        assert!(retries > 0);
        assert_eq!((sums, report.failed), ((retries, dead_ends), failed));
        assert!(report.shortages.is_sorted_by(|worse, better| worse.cost() >= better.cost()));
    }
}

#[test]
fn it_can_be_cancelled() {
    let (project, progress) = (Project::sample(), Progress::new());
    progress.cancel();
    let report = KitReport::measure(&project.generator("sector").unwrap(), 0..u64::MAX, &progress);
    assert_eq!(report, Err(Cancelled));
}
