//! Projects to test with.

use locolib::Project;
use locolib::level::{Level, Link, Node, Recipe, Run};
use locolib::project::Syntax;
use locolib::rooms::{Door, Group, Room, RoomType};

use crate::checker;

pub fn station() -> Project {
    Project::parse(include_str!("../kits/station.json"), Syntax::Json).unwrap()
}

pub fn tight() -> Project {
    Project::parse(include_str!("../kits/tight.json"), Syntax::Json).unwrap()
}

pub fn grid() -> Project {
    Project::parse(include_str!("../kits/grid.ron"), Syntax::Ron).unwrap()
}

/// A project of these rooms, with every type that they name passive, and the level `main`.
pub fn project(rooms: impl IntoIterator<Item = (&'static str, Room)>, main: Recipe) -> Project {
    let rooms: locolib::Named<Room> = rooms.into_iter().collect();
    let room_types =
        rooms.values().flat_map(|room| &room.types).map(|name| (name, RoomType::new(Group::Passive))).collect();
    Project { room_types, rooms, levels: [("main", main)].into(), ..Project::default() }
}

/// A rectangle with a door 2 wide at the bottom and one at the top.
pub fn straight(room_type: &str, width: f64, height: f64) -> Room {
    let door = |y| Door::fixed([width / 2.0 - 1.0, y], [width / 2.0 + 1.0, y]);
    Room::rectangle(room_type, width, height).with_door(door(0.0)).with_door(door(height))
}

/// `length` rooms of the type `room` between two more.
pub fn line(length: u32) -> Recipe {
    Recipe::line("room", Run::new(length, length, [("room", 1.0)]), "room")
}

/// Nodes of the type `room` from links such as `a-b b>c`, where `>` is one way. It starts at `a` and ends at `z`, if there is one.
pub fn graph(links: &str) -> Recipe {
    let mut recipe = Recipe { start: "a".into(), ..Recipe::default() };
    for link in links.split_whitespace() {
        let (from, to) = link.split_once(['-', '>']).unwrap();
        recipe.nodes.extend([from, to].map(|name| (name.into(), Node::new("room"))));
        recipe.links.push(Link { one_way: link.contains('>'), ..Link::new(from, to) });
    }
    recipe.goal = if recipe.nodes.contains_key("z") { "z" } else { "a" }.into();
    recipe
}

/// The grid kit with `recipe` as its level `main`.
pub fn on_grid(recipe: Recipe) -> Project {
    Project { levels: [("main", recipe)].into(), ..grid() }
}

pub fn recipe<'a>(project: &'a mut Project, name: &str) -> &'a mut Recipe {
    project.levels.get_mut(name).unwrap()
}

/// The levels of the first seeds, each held against every rule.
pub fn levels(project: &Project, name: &str, count: u64) -> Vec<Level> {
    let generator = project.generator(name).unwrap_or_else(|problems| panic!("{problems}"));
    let level = |seed| generator.generate(seed).unwrap_or_else(|failure| panic!("{failure}"));
    (0..count).map(level).inspect(|level| checker::check(project, level)).collect()
}

pub fn uses(level: &Level, room: &str) -> usize {
    level.rooms.iter().filter(|placed| placed.room == room).count()
}

/// Asserts that validation has an error at `path` that says `words`, and that no generator can be made.
#[track_caller]
pub fn assert_error(project: &Project, path: &str, words: &str) {
    let problems = project.validate();
    let found =
        problems.errors().any(|problem| problem.path.to_string() == path && problem.to_string().contains(words));
    assert!(found, "no error at {path} with `{words}` in:\n{problems}");
    assert!(problems.iter().all(|problem| !problem.remedy.is_empty()));
    assert!(project.generator("main").is_err());
}

/// Asserts that `hits` of `count` draws is within four standard deviations of `odds`.
#[track_caller]
pub fn assert_odds(hits: usize, count: usize, odds: f64) {
    let share = hits as f64 / count as f64;
    assert!(
        (share - odds).abs() <= 4.0 * (odds * (1.0 - odds) / count as f64).sqrt(),
        "asked {odds}, got {share} of {count}"
    );
}

/// On a grid, with stairs, a ladder and markers.
pub fn facility() -> Project {
    Project::parse(include_str!("../kits/facility.json"), Syntax::Json).unwrap()
}

/// A square of 4 with a door 2 wide in the middle of each side.
pub fn square(room_type: &str) -> Room {
    let mut square = straight(room_type, 4.0, 4.0);
    square.doors.extend([0.0, 4.0].map(|x| Door::fixed([x, 1.0], [x, 3.0])));
    square
}

/// The levels of the first seeds, unchecked.
pub fn many(project: &Project, name: &str, count: u64) -> Vec<Level> {
    let generator = project.generator(name).unwrap_or_else(|problems| panic!("{problems}"));
    (0..count).map(|seed| generator.generate(seed).unwrap_or_else(|failure| panic!("{failure}"))).collect()
}
