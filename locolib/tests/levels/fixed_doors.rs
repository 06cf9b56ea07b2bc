//! Loops on the kits that games have. The recipes are those that the benchmark `kits` tunes on.

#[path = "../../benches/kits/recipes.rs"]
pub mod recipes;
#[path = "../../benches/kits/rooms.rs"]
mod rooms;

use crate::checker;
use crate::support::*;

#[test]
fn loops_close_on_every_kind_of_kit() {
    for number in (40..=70).step_by(2) {
        let (project, words) = recipes::project(number);
        assert!(levels(&project, "main", 2).iter().all(|level| level.doors.len() >= level.rooms.len()), "{words}");
    }
}

/// In 12 four forks are each joined to the other three. In 102 one of three ways must be enclosed with its branch.
#[test]
fn a_tangle_is_laid_with_its_long_runs_outside() {
    for number in [12, 102] {
        let (project, words) = recipes::project(number);
        let generator = project.generator("main").unwrap().with_patience(0.2);
        for seed in 0..3 {
            let level = generator.generate(seed).unwrap_or_else(|failure| panic!("{words}: {failure}"));
            checker::check(&project, &level);
        }
    }
}

/// Tables are built as seeds come to need them.
#[test]
fn a_level_does_not_depend_on_the_seeds_before_it() {
    let (project, _) = recipes::project(58);
    let in_turn = many(&project, "main", 6);
    assert_eq!(project.generator("main").unwrap().generate(5).unwrap(), in_turn[5]);
}
