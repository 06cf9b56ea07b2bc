//! Links that form loops.

use std::collections::BTreeSet;

use locolib::Project;
use locolib::level::{Cause, Link, Run};

use crate::support::*;

fn with_runs(links: &str, min: u32, max: u32, room_type: &str) -> locolib::level::Recipe {
    let mut recipe = graph(links);
    recipe.links.iter_mut().for_each(|link| link.run = Some(Run::new(min, max, [(room_type, 1.0)])));
    recipe
}

#[test]
fn loops_close_on_a_grid_and_vary() {
    let project = grid();
    for name in project.levels.names() {
        let all = levels(&project, name, 40);
        assert_eq!(all.iter().map(|level| &level.fingerprint).collect::<BTreeSet<_>>().len(), 40);
        let corners = all.iter().flat_map(|level| &level.rooms).flat_map(|room| &room.outline);
        assert!(
            corners.into_iter().all(|corner| corner.x.fract() == 0.0 && corner.y.fract() == 0.0),
            "{name} leaves the grid"
        );
    }
}

#[test]
fn loops_close_with_rooms_that_may_not_rotate() {
    let mut project = on_grid(graph("a-b b-c c-d d-a c-e e-f f-d"));
    project.rooms.values_mut().for_each(|room| room.rotate = false);
    levels(&project, "main", 20);
}

#[test]
fn loops_close_off_the_grid() {
    let all = levels(&Project::sample(), "hive", 40);
    assert!(all.iter().all(|level| level.rooms.iter().any(|room| (room.rotation % 90.0).abs() > 1.0)));
}

#[test]
fn unusual_loops_close() {
    for links in ["a-b a-b", "a-b b-c c-a", "a-b b-c c-d d-a a-c", "a-b a-c a-d b-c c-d d-b"] {
        levels(&on_grid(graph(links)), "main", 10);
    }
    levels(&on_grid(with_runs("a-a", 3, 6, "room")), "main", 10);
    levels(&on_grid(with_runs("a-b b-b b-z", 4, 4, "room")), "main", 10);
    levels(&on_grid(with_runs("a-z z-a", 60, 70, "room")), "main", 5);
}

#[test]
fn a_run_takes_a_length_at_which_its_loop_can_close() {
    // Squares that meet at the middles of their sides can only form loops of an even number.
    let project = project([("square", square("room"))], with_runs("a-z z-a", 1, 6, "room"));
    let sizes: BTreeSet<_> = levels(&project, "main", 80).iter().map(|level| level.rooms.len()).collect();
    assert!(sizes.len() >= 4 && sizes.iter().all(|size| size % 2 == 0), "{sizes:?}");
}

#[test]
fn a_loop_that_cannot_close_is_named() {
    let mut main = graph("a-b b-c c-d d-b");
    main.nodes["b"].room_type = "hub".into();
    main.links[3] = Link::new("d", "b").with_run(Run::new(1, 3, [("room", 1.0)]));
    let hub = straight("hub", 4.0, 4.0).with_door(locolib::rooms::Door::fixed([0.0, 1.0], [0.0, 3.0]));
    let project = project([("room", straight("room", 4.0, 4.0)), ("hub", hub)], main);
    let failure = project.generator("main").unwrap().with_patience(0.01).generate(0).unwrap_err();
    let Cause::OpenLoop(nodes) = &failure.cause else { panic!("{failure}") };
    assert_eq!(nodes.iter().map(|node| node.as_str()).collect::<BTreeSet<_>>(), ["b", "c", "d"].into());
}
