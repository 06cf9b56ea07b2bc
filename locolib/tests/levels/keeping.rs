//! Keeping part of a level, swapping a room, and freezing the result.

use locolib::Project;
use locolib::level::{Cause, Level, PlacedRoom};
use locolib::project::Syntax;

use crate::checker::check;
use crate::support::*;

fn stands_in(room: &PlacedRoom, level: &Level) -> bool {
    let same_place = |other: &PlacedRoom| other.outline.iter().zip(&room.outline).all(|(a, b)| a.distance(*b) < 1e-9);
    level.rooms.iter().any(|other| other.room == room.room && same_place(other))
}

fn cases() -> [(Project, &'static str); 5] {
    [
        (station(), "sector"),
        (station(), "branching"),
        (grid(), "keep"),
        (Project::sample(), "hive"),
        (Project::sample(), "spire"),
    ]
}

#[test]
fn kept_rooms_stay_and_the_rest_is_drawn_again() {
    for (project, name) in cases() {
        let generator = project.generator(name).unwrap();
        let mut changed = 0;
        for (seed, level) in (0..).zip(levels(&project, name, 6)) {
            let keep = [2, 3, if seed % 2 == 0 { 7 } else { level.rooms.len() - 1 }];
            let redrawn = generator.redraw(&level, &keep, seed + 100).unwrap_or_else(|failure| panic!("{failure}"));
            check(&project, &redrawn);
            assert!(keep.iter().all(|&id| stands_in(&level.rooms[id], &redrawn)));
            changed += usize::from(!level.rooms.iter().all(|room| stands_in(room, &redrawn)));
        }
        assert!(changed >= 5, "{name}");
    }
}

#[test]
fn on_a_grid_the_way_to_a_kept_room_is_drawn_again() {
    let project = on_grid(line(6));
    let level = &levels(&project, "main", 1)[0];
    let redrawn = project.generator("main").unwrap().redraw(level, &[level.goal], 1).unwrap();
    check(&project, &redrawn);
    assert!(stands_in(&level.rooms[level.goal], &redrawn));
    assert!(level.rooms.iter().filter(|room| stands_in(room, &redrawn)).count() < 4);
}

#[test]
fn a_swap_changes_that_room_and_leaves_those_before_it() {
    for (project, name) in cases() {
        let generator = project.generator(name).unwrap().with_patience(0.02);
        let level = generator.generate(1).unwrap();
        let mut swaps = 0;
        for room in &level.rooms {
            let Ok(swapped) = generator.swap(&level, room.id, 9) else { continue };
            check(&project, &swapped);
            assert!(!stands_in(room, &swapped), "{name}: room {} stays", room.id);
            assert!(
                level.rooms.iter().filter(|other| other.depth < room.depth).all(|other| stands_in(other, &swapped))
            );
            swaps += 1;
        }
        assert!(swaps > level.rooms.len() / 2, "{name}: {swaps} of {}", level.rooms.len());
    }
}

#[test]
fn a_swap_moves_nothing_else_if_a_room_fits_the_gap() {
    let project = project([("thin", straight("room", 2.0, 5.0)), ("wide", straight("room", 6.0, 5.0))], line(5));
    let level = &levels(&project, "main", 1)[0];
    let swapped = project.generator("main").unwrap().swap(level, 3, 0).unwrap();
    let moved: Vec<_> = level.rooms.iter().filter(|room| !stands_in(room, &swapped)).map(|room| room.id).collect();
    assert_eq!(moved, [3]);
}

#[test]
fn rooms_of_a_changed_project_are_not_kept() {
    let mut project = project([("hall", straight("room", 4.0, 4.0))], line(3));
    let level = levels(&project, "main", 1).remove(0);
    let stale = |project: &Project, keep: &[usize]| {
        matches!(project.generator("main").unwrap().redraw(&level, keep, 0).unwrap_err().cause, Cause::Stale(_))
    };
    assert!(stale(&project, &[99]));
    project.rooms.set("hall", straight("room", 4.0, 3.0));
    assert!(stale(&project, &[1, 2]));
    project.levels.set("main", line(4));
    assert!(stale(&project, &[1]));
}

#[test]
fn a_frozen_level_survives_a_save_and_reports_changed_rooms() {
    let mut project = Project::sample();
    let level = project.generator("hive").unwrap().generate(3).unwrap();
    project.freeze("favourite", level.clone());
    for syntax in [Syntax::Ron, Syntax::Json] {
        assert_eq!(Project::parse(&project.to_text(syntax), syntax).unwrap().frozen["favourite"].layout, level);
    }
    project.rooms["airlock"].weight = 5.0;
    project.rooms["airlock"].properties.reverse();
    assert_eq!(project.validate().to_string(), "");
    project.rooms["airlock"].outline[0][1] -= 1.0;
    assert!(
        project.validate().to_string().starts_with("frozen.favourite.rooms.airlock: the room `airlock` has changed")
    );
    project.frozen["favourite"].layout.doors[0].rooms[1] = 999;
    assert!(project.validate().has_errors());
}

#[test]
fn with_every_room_kept_nothing_is_added() {
    let generator = Project::sample().generator("sector").unwrap();
    for seed in 0..20 {
        let level = generator.generate(seed).unwrap();
        let again = generator.redraw(&level, &Vec::from_iter(0..level.rooms.len()), seed + 100).unwrap();
        assert_eq!((again.rooms.len(), again.walls.len()), (level.rooms.len(), level.walls.len()));
    }
}
