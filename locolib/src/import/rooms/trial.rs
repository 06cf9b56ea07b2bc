//! A level to try imported rooms with, or the reason that they give none.

use indexmap::IndexSet;

use super::draft::STAIRS;
use crate::geometry::Point;
use crate::import::words::{key, listed, quoted};
use crate::level::{Generator, Link, Node, Recipe, Run, Special};
use crate::rooms::{Door, DoorRole, Room};
use crate::{Named, Project};

/// How many seeds must all give a level.
const SEEDS: u64 = 8;
/// The share of the usual work that each may take. An import may try dozens of recipes that cannot be built.
const PATIENCE: f64 = 0.02;

/// A line through the types of `rooms`, which are in `project`: the longest that every seed builds.
pub(super) fn recipe(project: &Project, rooms: &[&Room]) -> Result<Recipe, String> {
    first_built(project, rooms, &[[8, 12], [4, 8], [1, 3], [1, 1], [0, 0]])
}

/// Whether [`recipe`] gives one. Short lines are the quickest to build, and to fail.
pub(super) fn gives_level(project: &Project, rooms: &[&Room]) -> bool {
    first_built(project, rooms, &[[0, 0], [1, 1], [1, 3]]).is_ok()
}

/// `lengths` are the least and the most rooms between the start and the goal.
fn first_built(project: &Project, rooms: &[&Room], lengths: &[[u32; 2]]) -> Result<Recipe, String> {
    let with_doors = |least: usize| -> IndexSet<&str> {
        let rooms = rooms.iter().filter(|room| room.weight > 0.0 && openings(room) >= least);
        rooms.flat_map(|room| &room.types).map(String::as_str).collect()
    };
    let (ends, through) = (with_doors(1), with_doors(2));
    if ends.is_empty() {
        let weighs = if rooms.iter().any(|room| !room.doors.is_empty()) { " and a weight above 0" } else { "" };
        return Err(format!("no room has a door{weighs}"));
    }
    let named = |words: &[&str]| ends.iter().copied().find(|name| words.iter().any(|word| key(name).contains(word)));
    let (named_start, named_goal) = (named(&["start", "entr", "spawn"]), named(&["goal", "boss", "exit"]));
    let start = named_start.unwrap_or(ends[0]);
    let goal = named_goal.or(ends.iter().copied().rfind(|&name| name != STAIRS)).unwrap_or(start);
    let is_between = |name: &&str| Some(*name) != named_start && Some(*name) != named_goal;
    let weighted = |names: Vec<&str>| -> Named<f64> { names.into_iter().map(|name| (name, 1.0)).collect() };
    let between: Vec<_> = through.iter().copied().filter(is_between).collect();
    let between = weighted(if between.is_empty() { through.iter().copied().collect() } else { between });
    let dead_ends = weighted(ends.difference(&through).copied().filter(is_between).collect());

    let mut reason = String::new();
    for &[min, max] in lengths.iter().filter(|&&[_, max]| max == 0 || !between.is_empty()) {
        let mut recipe = Recipe::line(start, Run::new(min, max, between.clone()), goal);
        recipe.links[0].run.take_if(|_| max == 0);
        recipe.special = (!dead_ends.is_empty()).then(|| Special {
            level_chance: None,
            types: dead_ends.clone(),
            chance: 0.5,
            max: None,
        });
        let climbing = between.contains_key(STAIRS).then(|| by_the_stairs(&recipe)).flatten();
        for recipe in climbing.into_iter().chain([recipe]) {
            match failure(project, &recipe) {
                None => return Ok(recipe),
                Some(failure) => reason = failure,
            }
        }
    }
    Err(mismatch(project, rooms).unwrap_or(reason))
}

/// `line` with a stair halfway, so that every seed has two floors.
fn by_the_stairs(line: &Recipe) -> Option<Recipe> {
    let mut recipe = line.clone();
    let run = recipe.links[0].run.as_mut()?;
    run.length = run.length.map(|rooms| rooms / 2);
    if run.types.len() > 1 {
        run.types.shift_remove(STAIRS);
    }
    let onward = Link { from: STAIRS.into(), ..recipe.links[0].clone() };
    recipe.links[0].to = STAIRS.into();
    recipe.links.push(onward);
    recipe.nodes.set(STAIRS, Node::new(STAIRS));
    Some(recipe)
}

/// Whether `recipe` can place a room of one of these types.
pub(super) fn uses(recipe: &Recipe, room_type: &str) -> bool {
    let in_runs = recipe.links.iter().filter_map(|link| link.run.as_ref()).map(|run| &run.types);
    let in_branches = recipe.branches.iter().flat_map(|rule| [&rule.types, &rule.end]);
    recipe.nodes.values().any(|node| node.room_type == room_type)
        || in_runs
            .chain(in_branches)
            .chain(recipe.special_rules().map(|special| &special.types))
            .any(|it| it.contains_key(room_type))
}

/// A sliding door may hold a second opening.
fn openings(room: &Room) -> usize {
    room.doors.iter().map(|door| 1 + usize::from(door.width.is_some())).sum()
}

fn failure(project: &Project, recipe: &Recipe) -> Option<String> {
    match Generator::new(project.kit(), "", recipe).map(|generator| generator.with_patience(PATIENCE)) {
        Err(problems) => Some(problems.errors().next().map(|problem| problem.message.to_string()).unwrap_or_default()),
        Ok(generator) => (0..SEEDS).find_map(|seed| generator.generate(seed).err()).map(|it| it.cause.to_string()),
    }
}

/// Why no two doors can join, if that is so.
fn mismatch(project: &Project, rooms: &[&Room]) -> Option<String> {
    let doors = || rooms.iter().flat_map(|room| &room.doors);
    let width = |door: &Door| door.width.unwrap_or(Point::from(door.from).distance(door.to.into()));
    for (role, name) in [(DoorRole::Entry, "entry"), (DoorRole::Exit, "exit")] {
        if doors().all(|door| door.role == role) {
            return Some(format!("every door has the role `{name}`; give some the role `any`"));
        }
    }
    if rooms.iter().any(|room| room.rotate) {
        return None;
    }
    let kinds: IndexSet<_> =
        doors().map(|door| (&*door.socket, (width(door) / project.tolerance.max(1e-6)).round() as i64)).collect();
    let described = |&(socket, steps): &(&str, i64)| {
        let width = crate::rounding::rounded(steps as f64 * project.tolerance.max(1e-6));
        if socket.is_empty() { format!("{width} wide") } else { format!("{width} wide for {}", quoted(socket)) }
    };
    Some(format!(
        "no door faces one of the same width and socket, and the rooms may not rotate (the doors are {}); \
         draw a matching door on the opposite side, or let the rooms `rotate`",
        listed(kinds.iter().map(described))
    ))
}
