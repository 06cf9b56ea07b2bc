//! How much of each room to keep. There are several resorts, which are tried in turn.

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashSet;

use super::kept::{Hold, Keep};
use super::old::{Lengths, Old};
use crate::level::blueprint::Blueprint;
use crate::level::output::{DoorKind, Level};

/// Ways to keep part of a level. Each is a whole plan, so it is built only when its turn comes.
pub(crate) struct Resorts<'a> {
    old: Old<'a>,
    holds: std::vec::IntoIter<Vec<Hold>>,
    swapped: Option<usize>,
}

impl<'a> Resorts<'a> {
    fn new(old: Old<'a>, mut holds: Vec<Vec<Hold>>, swapped: Option<usize>) -> Self {
        holds.dedup();
        Self { old, holds: holds.into_iter(), swapped }
    }

    pub fn is_spent(&self) -> bool {
        self.holds.len() == 0
    }
}

impl Iterator for Resorts<'_> {
    type Item = Result<Keep, String>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.old.keep(&self.holds.next()?, self.swapped))
    }
}

/// The ways to keep these rooms, from the one that draws the most again.
pub(crate) fn these_rooms<'a>(
    blueprint: &'a Blueprint,
    level: &Level,
    ids: &[usize],
    lengths: Lengths,
) -> Result<Resorts<'a>, String> {
    let old = Old::new(blueprint, level, ids, lengths)?;
    let mut holds = vec![Hold::Nothing; level.rooms.len()];
    for &id in ids.iter().chain([&0]) {
        holds[id] = Hold::Place;
        holds[old.hosts[id].unwrap_or(id)] = Hold::Place;
    }
    if !holds.contains(&Hold::Nothing) {
        holds.fill(Hold::Everything);
    }
    let tree = spanning_tree(level);
    let with_ways = |mut holds: Vec<Hold>| {
        tree.iter().rev().for_each(|&[near, far]| holds[near] = holds[near].max(holds[far]));
        holds
    };
    // Some kits close a loop in very few ways, and the old one is known.
    let (mut with_loops, in_tree): (_, FxHashSet<_>) = (holds.clone(), tree.iter().collect());
    for [a, b] in planned_doors(level).filter(|&[a, b]| !in_tree.contains(&[a, b]) && !in_tree.contains(&[b, a])) {
        [a, b].into_iter().for_each(|id| with_loops[id] = with_loops[id].max(Hold::Place));
    }
    let mut resorts = vec![holds.clone(), with_ways(holds), with_ways(with_loops)];
    resorts.iter_mut().for_each(|holds| hold_branches(level, holds));
    Ok(Resorts::new(old, resorts, None))
}

/// What is drawn anew for the rooms that change.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Anew {
    /// Another template of the same type.
    Template,
    /// Only a place, for the template that each room names. One whose template the recipe lacks gets another.
    Place,
}

/// The ways to change some rooms, from the one that keeps the most.
pub(crate) fn all_but<'a>(
    blueprint: &'a Blueprint,
    level: &Level,
    ids: &[usize],
    anew: Anew,
    lengths: Lengths,
) -> Result<Resorts<'a>, String> {
    let (old, changing) = (Old::new(blueprint, level, ids, lengths)?, FxHashSet::from_iter(ids.iter().copied()));
    let mut joined = UnionFind::new(level.rooms.len());
    for [a, b] in planned_doors(level).filter(|rooms| !rooms.iter().any(|id| changing.contains(id))) {
        joined.union(a, b);
    }
    let is_behind = |room: usize| !joined.equiv(0, room);
    let is_named =
        |id: usize| anew == Anew::Place && blueprint.catalogue.template_named(&level.rooms[id].room).is_some();
    let first_depth = ids.iter().map(|&id| level.rooms[id].depth).min().unwrap_or(u32::MAX);
    let holds = |behind: Hold, deeper: Hold| {
        let hold = |room: usize| match old.hosts[room] {
            _ if changing.contains(&room) => {
                if is_named(room) {
                    Hold::Template
                } else {
                    Hold::Type
                }
            }
            Some(host) if changing.contains(&host) => Hold::Nothing,
            _ if is_behind(room) => behind,
            _ if level.rooms[room].depth >= first_depth => deeper,
            _ => Hold::Everything,
        };
        let is_orphan =
            |room: usize| !changing.contains(&room) && old.hosts[room].is_some_and(|host| hold(host) < Hold::Place);
        (0..level.rooms.len()).map(|room| if is_orphan(room) { Hold::Nothing } else { hold(room) }).collect::<Vec<_>>()
    };
    let all = Hold::Everything;
    // The start room fixes the origin, so nothing can stay where it is once that changes.
    let resorts = [(all, all), (Hold::Template, all), (Hold::Type, all), (Hold::Type, Hold::Type)];
    let resorts = resorts.into_iter().skip(usize::from(changing.contains(&0)));
    let resorts = resorts.map(|(behind, deeper)| holds(behind, deeper)).collect();
    Ok(Resorts::new(old, resorts, ids.first().copied().filter(|_| anew == Anew::Template)))
}

/// The rooms of each door that a plan has. Joins come later, by chance.
fn planned_doors(level: &Level) -> impl Iterator<Item = [usize; 2]> {
    level.doors.iter().filter(|door| door.kind != DoorKind::Join).map(|door| door.rooms)
}

/// Each room but the start with the one before it, breadth first.
fn spanning_tree(level: &Level) -> Vec<[usize; 2]> {
    let mut beside = vec![Vec::new(); level.rooms.len()];
    for [a, b] in planned_doors(level) {
        beside[a].push(b);
        beside[b].push(a);
    }
    let (mut tree, mut seen, mut next) = (vec![[0, 0]], vec![false; level.rooms.len()], 0);
    seen[0] = true;
    while let Some(&[_, room]) = tree.get(next) {
        tree.extend(
            beside[room]
                .iter()
                .filter(|&&other| !std::mem::replace(&mut seen[other], true))
                .map(|&other| [room, other]),
        );
        next += 1;
    }
    tree.split_off(1)
}

/// A branch with a room that is kept keeps its types, and those of the rooms that it leaves and rejoins.
fn hold_branches(level: &Level, holds: &mut [Hold]) {
    for branch in level.branches.iter().rev() {
        if branch.rooms.iter().any(|&id| holds[id] > Hold::Nothing) {
            let rooms = branch.rooms.iter().copied().chain([branch.from]).chain(usize::try_from(branch.to));
            rooms.for_each(|id| holds[id] = holds[id].max(Hold::Type));
        }
    }
}
