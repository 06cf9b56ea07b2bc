//! Loops on the kits that games have. The recipes are those that the benchmark `kits` tunes on.

#[path = "../../benches/kits/recipes.rs"]
mod recipes;
#[path = "../../benches/kits/rooms.rs"]
mod rooms;

use crate::support::*;

#[test]
fn loops_close_on_every_kind_of_kit() {
    for number in (40..=70).step_by(2) {
        let (project, words) = recipes::project(number);
        assert!(levels(&project, "main", 2).iter().all(|level| level.doors.len() >= level.rooms.len()), "{words}");
    }
}

/// Tables are built as seeds come to need them.
#[test]
fn a_level_does_not_depend_on_the_seeds_before_it() {
    let (project, _) = recipes::project(58);
    let in_turn = many(&project, "main", 6);
    assert_eq!(project.generator("main").unwrap().generate(5).unwrap(), in_turn[5]);
}
