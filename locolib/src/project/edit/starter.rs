//! First guesses for new levels, nodes and links, so that what is added works at once.

use std::collections::HashSet;

use crate::level::{BranchRule, Link, Node, PropRule, Recipe, Run, Special};
use crate::project::GraphPiece;
use crate::rooms::{Door, DoorRole, Room};
use crate::{Named, Project};

/// What the names of types for the two ends of a level begin with.
const STARTS: &[&str] = &["start"];
const GOALS: &[&str] = &["goal", "end", "exit", "finish"];

/// Whether the first word of a name is one of `words`, in any case.
fn is_called(name: &str, words: &[&str]) -> bool {
    let first = name.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    words.iter().any(|word| first.eq_ignore_ascii_case(word))
}

fn arrives(door: &Door) -> bool {
    door.role != DoorRole::Exit
}

fn leaves(door: &Door) -> bool {
    door.role != DoorRole::Entry
}

fn can_be_passed(room: &Room) -> bool {
    let has_two = room.doors.len() > 1 || room.doors.iter().any(|door| door.width.is_some());
    has_two && room.doors.iter().any(arrives) && room.doors.iter().any(leaves)
}

/// The types that have a room which `fits`, or else the first type. Those named for an end count only if no other does.
fn types_with(project: &Project, fits: impl Fn(&Room) -> bool) -> Vec<&str> {
    let served: HashSet<_> = project.rooms.values().filter(|room| fits(room)).flat_map(|room| &room.types).collect();
    let is_end = |name: &&String| is_called(name, STARTS) || is_called(name, GOALS);
    let (ends, others): (Vec<_>, Vec<_>) = project.room_types.keys().partition(is_end);
    let all = if others.is_empty() { ends } else { others };
    let types: Vec<_> = all.iter().filter(|name| served.contains(*name)).map(|name| name.as_str()).collect();
    if types.is_empty() { all.into_iter().take(1).map(String::as_str).collect() } else { types }
}

/// The type for an end of a level: one that is `called` so, or a dead end with a door that suits, or any that suits.
fn end<'a>(project: &'a Project, called: &[&str], suits: fn(&Door) -> bool) -> &'a str {
    if let Some(named) = project.room_types.names().filter(|name| is_called(name, called)).min_by_key(|name| name.len())
    {
        return named;
    }
    let usable = |room: &Room| room.doors.iter().any(suits);
    let has_dead_end = project.rooms.values().any(|room| usable(room) && !can_be_passed(room));
    let types = types_with(project, |room| usable(room) && !(has_dead_end && can_be_passed(room)));
    types.first().copied().unwrap_or_default()
}

fn weighted(types: Vec<&str>) -> Named<f64> {
    types.into_iter().map(|name| (name, 1.0)).collect()
}

/// A line from a start to a goal. Types called `start` and `goal` are its ends, and stay out of its run.
pub fn recipe(project: &Project) -> Recipe {
    let run = Run::new(4, 8, weighted(types_with(project, can_be_passed)));
    Recipe::line(end(project, STARTS, leaves), run, end(project, GOALS, arrives))
}

/// A node of the type whose rooms have the most doors, since more links may follow.
pub fn node(project: &Project) -> Node {
    let most = project.rooms.values().map(|room| room.doors.len()).max();
    Node::new(types_with(project, |room| Some(room.doors.len()) == most).first().copied().unwrap_or_default())
}

/// A link with a short run of the types that the runs of the level's other `links` have.
pub fn link(project: &Project, links: &[Link], from: &str, to: &str) -> Link {
    Link::new(from, to).with_run(run(project, first_run(links)))
}

/// The run that new ones take after.
pub fn first_run(links: &[Link]) -> Option<&Run> {
    links.iter().find_map(|link| link.run.as_ref())
}

/// A short run of the types that `like` has, or else of all that can be passed through.
pub fn run(project: &Project, like: Option<&Run>) -> Run {
    Run::new(2, 5, like.map_or_else(|| weighted(types_with(project, can_be_passed)), |run| run.types.clone()))
}

/// Two nodes that further links can arrive at and leave.
pub fn piece(project: &Project) -> GraphPiece {
    let room_type = node(project).room_type;
    Recipe::line(&room_type, Run::new(1, 3, run(project, None).types), &room_type).into()
}

/// A few short branches, of the types that the runs of the level's `links` have.
pub fn branches(project: &Project, links: &[Link]) -> BranchRule {
    BranchRule::new([2, 4], [1, 3], run(project, first_run(links)).types)
}

/// One shortcut of the types that these branches have.
pub fn shortcut(like: BranchRule) -> BranchRule {
    BranchRule { count: [1, 1], length: [1, 6], rejoin: Some(4), ..like }
}

/// One special room, in 60% of seeds.
pub fn side_room(project: &Project) -> Special {
    Special { types: special_types(project), chance: 0.0, max: Some(1), level_chance: Some(0.6) }
}

/// Props on markers tagged `loot`, or else on the first kind that the library gives no meaning.
pub fn prop(project: &Project) -> PropRule {
    let tags = project.rooms.values().flat_map(|room| &room.markers).map(|marker| marker.tag.as_str());
    let free = tags.filter(|tag| !["", "key", "spawn"].contains(tag));
    let tag = free.min_by_key(|&tag| tag != "loot").unwrap_or("loot");
    PropRule {
        tag: tag.into(),
        chance: Some(0.5),
        assets: [(format!("props/{tag}"), 1.0)].into(),
        ..PropRule::default()
    }
}

/// A type whose rooms are dead ends.
pub fn special_types(project: &Project) -> Named<f64> {
    weighted(
        types_with(project, |room| room.doors.iter().any(arrives) && !can_be_passed(room)).pop().into_iter().collect(),
    )
}
