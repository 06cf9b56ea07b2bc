//! Checks the fields of a recipe's branches, special rooms, props and variants.

use super::tables::{check_range, check_type_list, check_types, check_weights};
use crate::Named;
use crate::level::recipe::{BranchRule, PropRule, Recipe};
use crate::problem::{Path, Problems};
use crate::rooms::Kit;

pub(super) fn check(at: &Path, kit: Kit<'_>, recipe: &Recipe, problems: &mut Problems) {
    for (index, rule) in recipe.branches.iter().enumerate() {
        check_branch(&at.field("branches").index(index), kit, recipe, rule, problems);
    }
    if let Some(joins) = &recipe.joins {
        problems.check_number(at.field("joins").field("chance"), joins.chance, 0.0..=1.0);
    }
    for (special, at) in recipe.special_rules().zip(special_paths(at, recipe)) {
        check_types(&at.field("types"), kit, &special.types, true, problems);
        problems.check_number(at.field("chance"), special.chance, 0.0..=1.0);
        problems.check_number(at.field("level_chance"), special.level_chance.unwrap_or(1.0), 0.0..=1.0);
    }
    for (name, prop) in &recipe.props {
        check_prop(&at.field("props").key(name), prop, problems);
    }
    for (name, table) in &recipe.variants {
        check_assets(&at.field("variants").key(name), table, problems);
    }
}

/// Where each rule for special rooms is.
pub(super) fn special_paths(at: &Path, recipe: &Recipe) -> impl Iterator<Item = Path> {
    let further = (0..recipe.specials.len()).map(|index| at.field("specials").index(index));
    recipe.special.iter().map(|_| at.field("special")).chain(further)
}

fn check_branch(at: &Path, kit: Kit<'_>, recipe: &Recipe, rule: &BranchRule, problems: &mut Problems) {
    check_range(at.field("count"), "count", rule.count, problems);
    check_range(at.field("length"), "length", rule.length, problems);
    check_range(at.field("depth"), "depth", rule.depth.unwrap_or_default(), problems);
    if rule.length[0] == 0 {
        problems.error(at.field("length"), "a branch has at least one room", "begin the range at 1");
    }
    check_types(&at.field("types"), kit, &rule.types, rule.end.is_empty() || rule.length[1] > 1, problems);
    check_types(&at.field("end"), kit, &rule.end, !rule.end.is_empty(), problems);
    check_type_list(&at.field("from"), kit, &rule.from, problems);
    if rule.one_way && rule.rejoin.is_none() {
        let message = "a player could not get out of a one-way branch that does not rejoin";
        problems.error(at.field("one_way"), message, "add `rejoin`, or remove `one_way`");
    }
    let Some(lock) = &rule.lock else { return };
    if rule.rejoin.is_some() && !rule.one_way {
        let message = "a player could enter this branch by its other end, without the key";
        problems.error(at.field("lock"), message, "make it `one_way`, or remove `lock` or `rejoin`");
    }
    let of_links = recipe.links.iter().filter_map(|link| link.lock.as_ref()).any(|other| other.key == lock.key);
    let home = recipe.key_homes().get(lock.key.as_str()).and_then(|&home| recipe.nodes.get(home));
    if (of_links || home.is_some()) && recipe.links.iter().any(|link| link.one_way) {
        let message = format!("one-way links may keep a player with the key `{}` from these branches", lock.key);
        problems.error(at.field("lock"), message, "give the branches a key of their own, with no `key_in`");
    }
}

fn check_prop(at: &Path, prop: &PropRule, problems: &mut Problems) {
    if prop.count.is_some() == prop.chance.is_some() {
        let remedy = "give it either a `count` for the level or a `chance` for each marker";
        problems.error(at.clone(), "a prop needs a count or a chance, and not both", remedy);
    }
    check_range(at.field("count"), "count", prop.count.unwrap_or_default(), problems);
    problems.check_number(at.field("chance"), prop.chance.unwrap_or(0.0), 0.0..=1.0);
    problems.check_number(at.field("per_room"), prop.per_room.unwrap_or(1).into(), 1.0..);
    prop.by_depth.validate(&at.field("by_depth"), 0.0..=1e12, problems);
    check_assets(&at.field("assets"), &prop.assets, problems);
}

fn check_assets(at: &Path, assets: &Named<f64>, problems: &mut Problems) {
    check_weights(at, "asset", assets, true, problems);
    if assets.contains_key("") {
        problems.error(at.key(""), "an asset has an empty name", "name what the game loads");
    }
}
