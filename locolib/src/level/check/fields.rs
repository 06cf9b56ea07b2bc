//! Checks that each field of a recipe makes sense by itself.

use std::collections::{BTreeMap, BTreeSet};

use super::constraints::check_room_uses;
use super::extras;
use super::tables::{check_elevations, check_range, check_types};
use crate::level::output::GENERATOR;
use crate::level::recipe::{Link, Node, Pacing, Recipe, Run};
use crate::problem::{Path, Problems};
use crate::rooms::{Group, Kit};

pub(crate) fn fields(at: &Path, kit: Kit<'_>, recipe: &Recipe, problems: &mut Problems) {
    if !check_size(at, recipe, problems) {
        return;
    }
    problems.check_name(at.field("start"), "node", &recipe.start, &recipe.nodes);
    problems.check_name(at.field("goal"), "node", &recipe.goal, &recipe.nodes);
    for (name, node) in &recipe.nodes {
        let at = at.field("nodes").key(name);
        if name.is_empty() {
            problems.error(at.clone(), "a node has an empty name", "give it a name");
        }
        if node.piece.is_some() {
            problems.error(at.field("piece"), "pieces belong to a project", "compile it with `Project::generator`");
        } else if node.room_type.is_empty() {
            problems.error(at.field("type"), "the node has no room type", "give it a `type`, or a `piece`");
        } else {
            problems.check_name(at.field("type"), "room type", &node.room_type, kit.room_types);
        }
        node.properties.validate(&at, problems);
        check_odds(&at, recipe, name, node, problems);
        check_node_elevation(&at, recipe, node, problems);
        for value in node.canvas.into_iter().flatten() {
            problems.check_number(at.field("canvas"), value, ..);
        }
    }
    for (index, link) in recipe.links.iter().enumerate() {
        check_link(&at.field("links").index(index), kit, recipe, link, problems);
    }
    check_choices(&at.field("nodes"), recipe, problems);
    check_locks(at, recipe, problems);
    if let Some(range @ [low, high]) = recipe.elevation {
        check_elevations(at.field("elevation"), range, problems);
        if low <= high && !(low..=high).contains(&0.0) {
            problems.error(at.field("elevation"), "the start room is at elevation 0", "widen the range to hold 0");
        }
    }
    check_pacing(&at.field("pacing"), &recipe.pacing, problems);
    check_room_uses(&at.field("uses"), kit, &recipe.uses, problems);
    for name in recipe.uses.names().filter(|&name| recipe.constraints.uses.contains_key(name)) {
        problems.error(at.field("uses").key(name), "the room is in `constraints.uses` too", "remove one of the two");
    }
    extras::check(at, kit, recipe, problems);
    for (index, favourite) in
        recipe.favourites.iter().enumerate().filter(|(_, favourite)| favourite.generator != GENERATOR)
    {
        problems.warning(
            at.field("favourites").index(index),
            format!(
                "seed {} was chosen under generator {}, and may give another level under {GENERATOR}",
                favourite.seed, favourite.generator
            ),
            "look at it again and keep it anew; freeze a level to keep it for good",
        );
    }
}

fn check_size(at: &Path, recipe: &Recipe, problems: &mut Problems) -> bool {
    let in_runs: u64 =
        recipe.links.iter().filter_map(|link| link.run.as_ref()).map(|run| u64::from(run.length[1])).sum();
    let in_branches = recipe.branches.iter().map(|rule| u64::from(rule.count[1]) * u64::from(rule.length[1].max(1)));
    let in_branches = in_branches.fold(0, u64::saturating_add);
    let nodes = recipe.nodes.len() as u64;
    let sizes = [
        ("nodes", nodes, Recipe::MAX_NODES, "nodes"),
        (
            if in_branches > in_runs { "branches" } else { "links" },
            in_branches.saturating_add(nodes + in_runs),
            Recipe::MAX_ROOMS,
            "rooms",
        ),
        ("links", (recipe.links.len() as u64 + 1).saturating_sub(nodes), Recipe::MAX_LOOPS, "loops"),
        ("branches", recipe.branches.len() as u64, Recipe::MAX_BRANCH_RULES, "rules for branches"),
    ];
    let before = problems.len();
    for (field, count, limit, what) in sizes.into_iter().filter(|&(_, count, limit, _)| count > limit as u64) {
        problems.error(
            at.field(field),
            format!("the level has up to {count} {what}, and the limit is {limit}"),
            "split it into several levels",
        );
    }
    problems.len() == before
}

fn check_link(at: &Path, kit: Kit<'_>, recipe: &Recipe, link: &Link, problems: &mut Problems) {
    problems.check_name(at.field("from"), "node", &link.from, &recipe.nodes);
    problems.check_name(at.field("to"), "node", &link.to, &recipe.nodes);
    problems.check_number(at.field("chance"), link.chance, 0.0..=1.0);
    let least = link.run.as_ref().map_or(0, |run| run.length[0]);
    if link.from == link.to && least < 2 {
        problems.error(
            at.field("to"),
            format!("the link leads from `{}` back to itself", link.from),
            "give it a run of at least two rooms, or another end",
        );
    }
    if let Some(run) = &link.run {
        check_range(at.field("run").field("length"), "length", run.length, problems);
        check_types(&at.field("run").field("types"), kit, &run.types, run.length[1] > 0, problems);
        warn_of_unpaced_weights(&at.field("run").field("types"), kit, &recipe.pacing, run, problems);
    }
}

/// Weights count only within a group. Uneven ones that ask for quite another mix than pacing gives were not meant so.
fn warn_of_unpaced_weights(at: &Path, kit: Kit<'_>, pacing: &Pacing, run: &Run, problems: &mut Problems) {
    const NOTICEABLE: f64 = 0.35;
    let weight = |group: Group| -> f64 {
        let own = run.types.iter().filter(|(name, _)| kit.room_types.get(*name).is_some_and(|own| own.group == group));
        own.map(|(_, weight)| weight).sum()
    };
    let [passive, aggressive] = [Group::Passive, Group::Aggressive].map(weight);
    let is_even = run.types.values().all(|weight| *weight == run.types[0]);
    if run.length[1] == 0 || is_even || passive <= 0.0 || aggressive <= 0.0 {
        return;
    }
    let (by_weight, by_pacing) = (aggressive / (passive + aggressive), pacing.aggressive_share());
    if (by_weight - by_pacing).abs() > NOTICEABLE {
        problems.warning(
            at.clone(),
            format!(
                "these weights suggest {:.0}% aggressive rooms, but pacing sets that share, at about {:.0}%",
                100.0 * by_weight,
                100.0 * by_pacing
            ),
            "change the recipe's `pacing`; weights only choose between the types of one group",
        );
    }
}

fn check_odds(at: &Path, recipe: &Recipe, name: &str, node: &Node, problems: &mut Problems) {
    problems.check_number(at.field("chance"), node.chance, 0.0..=1.0);
    problems.check_number(at.field("weight"), node.weight, 0.0..);
    let field = if node.choice.is_empty() { "chance" } else { "choice" };
    if (node.chance < 1.0 || !node.choice.is_empty()) && (name == recipe.start || name == recipe.goal) {
        problems.error(at.field(field), "every level has its start and its goal", format!("remove `{field}`"));
    }
    if node.weight != 1.0 && node.choice.is_empty() {
        let remedy = "give it and its alternatives one `choice` name, or use `chance`";
        problems.warning(at.field("weight"), "a node's weight counts only within a choice", remedy);
    }
}

fn check_choices(at: &Path, recipe: &Recipe, problems: &mut Problems) {
    let mut choices = BTreeMap::<&str, (&str, f64)>::new();
    for (name, node) in recipe.nodes.iter().filter(|(_, node)| !node.choice.is_empty()) {
        choices.entry(&node.choice).or_insert((name, 0.0)).1 += node.weight;
    }
    for (choice, (first, _)) in choices.into_iter().filter(|&(_, (_, weight))| weight == 0.0) {
        let message = format!("no node of the choice `{choice}` has a weight above 0, so none can be drawn");
        problems.error(at.key(first).field("weight"), message, "give one a weight");
    }
}

fn check_node_elevation(at: &Path, recipe: &Recipe, node: &Node, problems: &mut Problems) {
    let Some(own) = node.elevation else { return };
    check_elevations(at.field("elevation"), own, problems);
    if let Some([low, high]) = recipe.elevation.filter(|&[low, high]| own[1] < low || own[0] > high) {
        let message = format!("the recipe keeps every room between the elevations {low} and {high}");
        problems.error(at.field("elevation"), message, "change one of the two ranges so that they meet");
    }
}

fn check_locks(at: &Path, recipe: &Recipe, problems: &mut Problems) {
    let mut homes = BTreeMap::new();
    let of_links = recipe.links.iter().enumerate().map(|(index, link)| ("links", index, &link.lock));
    let of_branches = recipe.branches.iter().enumerate().map(|(index, rule)| ("branches", index, &rule.lock));
    for (field, index, lock) in of_links.chain(of_branches) {
        let Some(lock) = lock else { continue };
        let at = at.field(field).index(index).field("lock");
        if lock.key.is_empty() {
            problems.error(at.field("key"), "the key has no name", "give it one, such as `red`");
        }
        let home = homes.entry(&lock.key).or_insert(None);
        let Some(node) = &lock.key_in else { continue };
        problems.check_name(at.field("key_in"), "node", node, &recipe.nodes);
        let first = *home.get_or_insert(node);
        if first != node {
            let message = format!("the key `{}` is already in `{first}`", lock.key);
            problems.error(at.field("key_in"), message, "name one node for it, or use two keys");
        }
    }
    if homes.len() > Recipe::MAX_KEYS {
        problems.error(
            at.field("links"),
            format!("the level has {} keys, and the limit is {}", homes.len(), Recipe::MAX_KEYS),
            "let locks share keys",
        );
    }
}

fn check_pacing(at: &Path, pacing: &Pacing, problems: &mut Problems) {
    problems.check_number(at.field("aggressive"), pacing.aggressive, 0.0..=1.0);
    let mut seen = BTreeSet::new();
    for (index, rule) in pacing.streaks.iter().enumerate() {
        let at = at.field("streaks").index(index);
        problems.check_number(at.field("aggressive"), rule.aggressive, 0.0..=1.0);
        problems.check_number(at.field("count"), rule.count.into(), 1.0..);
        if !seen.insert((rule.after as u8, rule.count)) {
            problems.error(at, "an earlier rule has the same group and count", "remove one of the two");
        }
    }
}
