//! Optional nodes and links, and choices.

use locolib::Project;
use locolib::level::{Level, Lock, Recipe};

use crate::support::*;

fn has(level: &Level, node: &str) -> bool {
    level.rooms.iter().any(|room| room.node == node)
}

fn varied(links: &str, change: impl FnOnce(&mut Recipe)) -> Project {
    let mut recipe = graph(links);
    change(&mut recipe);
    on_grid(recipe)
}

fn choose(recipe: &mut Recipe, choice: &str, nodes: &[&str]) {
    nodes.iter().for_each(|&node| recipe.nodes[node].choice = choice.into());
}

#[test]
fn nodes_links_and_choices_come_at_their_odds_and_take_along_what_hangs_on_them() {
    let project = varied("a-b b-shop shop-cellar b-x b-y x-z y-z a-c c-b", |recipe| {
        recipe.nodes["shop"].chance = 0.6;
        recipe.nodes["x"].weight = 3.0;
        recipe.links[8].chance = 0.3;
        choose(recipe, "way", &["x", "y"]);
    });
    levels(&project, "main", 30);
    let all = many(&project, "main", 600);
    let count = |holds: &dyn Fn(&Level) -> bool| all.iter().filter(|level| holds(level)).count();
    assert_odds(count(&|level| has(level, "shop")), 600, 0.6);
    assert_odds(count(&|level| has(level, "x")), 600, 0.75);
    assert_odds(count(&|level| level.doors.iter().any(|door| door.link == 8)), 600, 0.3);
    assert!(all.iter().all(|level| has(level, "shop") == has(level, "cellar") && has(level, "x") != has(level, "y")));
}

#[test]
fn an_outcome_without_the_goal_or_a_key_is_refused() {
    let cut_off = varied("a-b b-z", |recipe| recipe.nodes["b"].chance = 0.5);
    assert_error(&cut_off, "levels.main.nodes.z", "in a level without `b`");
    let wrong_turn = varied("a-x a-y x-z", |recipe| choose(recipe, "way", &["x", "y"]));
    assert_error(&wrong_turn, "levels.main.nodes.z", "without `x`");
    let keyless = varied("a-b a-z", |recipe| {
        recipe.links[0].chance = 0.9;
        recipe.links[1].lock = Some(Lock { key: "red".into(), key_in: Some("b".into()) });
    });
    assert_error(&keyless, "levels.main.links[1].lock", "without `links[0]`");
    let trap = varied("a-z a>b b-z", |recipe| recipe.links[2].chance = 0.5);
    assert_error(&trap, "levels.main.links[1].one_way", "may never reach the goal");
    assert_error(&varied("a-z", |recipe| recipe.nodes["z"].chance = 0.5), "levels.main.nodes.z.chance", "every level");
}

#[test]
fn dozens_of_side_rooms_and_choices_are_checked_at_once() {
    let links =
        (0..40).map(|at| format!("n{at}-x{at} n{at}-y{at} x{at}-n{next} y{at}-n{next} n{at}-side{at}", next = at + 1));
    let project = varied(&format!("a-n0 {} n40-z", Vec::from_iter(links).join(" ")), |recipe| {
        for at in 0..40 {
            choose(recipe, &at.to_string(), &[&format!("x{at}"), &format!("y{at}")]);
            recipe.nodes[&format!("side{at}")].chance = 0.5;
        }
        recipe.links[0].lock = Some(Lock { key: "red".into(), key_in: Some("a".into()) });
    });
    levels(&project, "main", 2);
}
