//! Which levels can have which rooms.

use std::collections::BTreeSet;

use crate::level::Recipe;
use crate::{Named, Project};

/// For each room, in the order of the project, the indices of the levels that can have it: those that require it, and
/// those that ask for one of its types, unless its weight is 0.
pub fn levels_by_room(project: &Project) -> Vec<Vec<usize>> {
    let mut levels = vec![Vec::new(); project.rooms.len()];
    for (index, (level, written)) in project.levels.iter().enumerate() {
        let flat = project.flat_recipe(level).ok();
        let recipe = flat.as_ref().map_or(written, |flat| &flat.recipe);
        let types = types_asked_for(recipe);
        for ((name, room), levels) in project.rooms.iter().zip(&mut levels) {
            let is_drawn = room.weight > 0.0 && room.types.iter().any(|own| types.contains(own.as_str()));
            if is_drawn || recipe.constraints.required.iter().any(|required| required.room == *name) {
                levels.push(index);
            }
        }
    }
    levels
}

fn types_asked_for(recipe: &Recipe) -> BTreeSet<&str> {
    let runs = recipe.links.iter().filter_map(|link| Some(&link.run.as_ref()?.types));
    let branches = recipe.branches.iter().flat_map(|rule| [&rule.types, &rule.end]);
    let weights = runs.chain(branches).chain(recipe.special_rules().map(|rule| &rule.types));
    let drawn = weights.flat_map(|weights: &Named<f64>| weights.iter()).filter(|(_, weight)| **weight > 0.0);
    drawn.map(|(name, _)| name).chain(recipe.nodes.values().map(|node| &node.room_type)).map(String::as_str).collect()
}
