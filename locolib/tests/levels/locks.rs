//! Locks, keys and one-way links. The checker plays every level in every possible way.

use std::collections::BTreeSet;

use locolib::Project;
use locolib::level::{Lock, Run};

use crate::support::*;

/// Each lock is a link's index, its key, and the node that holds the key or `""`.
fn locked(links: &str, locks: &[(usize, &str, &str)]) -> Project {
    let mut recipe = graph(links);
    for &(link, key, node) in locks {
        recipe.links[link].lock = Some(Lock { key: key.into(), key_in: (!node.is_empty()).then(|| node.into()) });
    }
    recipe.links.iter_mut().for_each(|link| link.run = Some(Run::new(1, 1, [("corridor", 1.0)])));
    on_grid(recipe)
}

fn homes(project: &Project) -> BTreeSet<String> {
    let all = levels(project, "main", 60);
    all.iter().map(|level| level.rooms[level.keys[0].room].node.to_string()).filter(|node| !node.is_empty()).collect()
}

#[test]
fn a_key_lies_anywhere_before_its_lock() {
    assert_eq!(homes(&locked("a-b b-c b-d d-z z-e", &[(3, "red", "")])), ["b", "c", "d"].map(String::from).into());
    assert_eq!(homes(&locked("a-b b-c b-z", &[(2, "red", "c")])), ["c".into()].into());
}

#[test]
fn a_key_is_never_left_behind_a_one_way_link() {
    assert_eq!(homes(&locked("a-b b-c b>d d-e d-z", &[(4, "red", "")])), ["d", "e"].map(String::from).into());
}

#[test]
fn a_key_may_lie_before_a_one_way_link_that_it_opens_or_where_every_player_passes() {
    let mut project = locked("a-b b-c b>z z-y", &[(2, "red", "")]);
    recipe(&mut project, "main").goal = "y".into();
    assert_eq!(homes(&project), ["b", "c"].map(String::from).into());
    let mut project = on_grid(graph("a-b b-c b>d d>z"));
    recipe(&mut project, "main").links[3].lock = Some(Lock { key: "red".into(), key_in: Some("b".into()) });
    assert_eq!(homes(&project), ["b".into()].into());
}

#[test]
fn keys_may_lie_behind_other_locks_and_open_several() {
    let project = locked("a-b a-c a-d a-z", &[(0, "red", ""), (1, "blue", ""), (2, "red", ""), (3, "gold", "")]);
    let all = levels(&project, "main", 60);
    assert!(all.iter().all(|level| level.keys.len() == 3));
    assert!(all.iter().any(|level| level.keys.iter().any(|key| level.rooms[key.room].node == "c")));
}

#[test]
fn recipes_that_might_not_be_finished_are_refused() {
    assert_error(&locked("a-b b-z", &[(0, "red", "b")]), "levels.main.links[0].lock", "`red` cannot be reached");
    assert_error(
        &locked("a-b a-z", &[(0, "red", "z"), (1, "blue", "b")]),
        "levels.main.links[0].lock",
        "cannot be reached",
    );
    assert_error(&locked("a>b a-z", &[(1, "red", "b")]), "levels.main.links[1].lock", "cannot be reached");
    assert_error(&locked("a-z a>pit", &[]), "levels.main.links[1].one_way", "may never reach the goal");
    assert_error(
        &locked("a-c a>b b-z", &[(2, "red", "c")]),
        "levels.main.links[1].one_way",
        "may never reach the goal",
    );
    assert_error(&locked("z>a", &[]), "levels.main.nodes.z", "one-way");
    assert_error(
        &locked("a-b b-z", &[(0, "red", "a"), (1, "red", "b")]),
        "levels.main.links[1].lock.key_in",
        "already in `a`",
    );
}

#[test]
fn one_way_links_with_a_way_on_are_accepted() {
    levels(&locked("a>b b>c c>d d>a c-z", &[(4, "red", "d")]), "main", 5);
    levels(&locked("a-z z>after", &[]), "main", 5);
    levels(&locked("a-b b-c a>d d-z", &[(2, "red", "c"), (3, "blue", "b")]), "main", 5);
}

#[test]
fn either_of_two_keys_will_do() {
    let locks = [(5, "red", "b"), (6, "blue", "c")];
    levels(&locked("a-b a-c b>d c>d d>e e-z e-z", &locks), "main", 5);
    assert_error(&locked("a-b a-c b>d c>d d>e e-z e-y", &locks), "levels.main.links[4].one_way", "may never reach");
}
