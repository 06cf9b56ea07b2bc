//! How much of each room to keep. There are several resorts, which are tried in turn.

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashSet;

use super::kept::{Hold, Keep};
use super::old::Old;
use crate::level::blueprint::Blueprint;
use crate::level::output::{DoorKind, Level};

/// The ways to keep these rooms, from the one that draws the most again.
pub(crate) fn these_rooms(blueprint: &Blueprint, level: &Level, ids: &[usize]) -> Result<Vec<Keep>, String> {
    let old = Old::new(blueprint, level, ids)?;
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
    resorts.dedup();
    resorts.iter().map(|holds| old.keep(holds, None)).collect()
}

/// The ways to change one room, from the one that keeps the most.
pub(crate) fn all_but(blueprint: &Blueprint, level: &Level, id: usize) -> Result<Vec<Keep>, String> {
    let old = Old::new(blueprint, level, &[id])?;
    let mut joined = UnionFind::new(level.rooms.len());
    for [a, b] in planned_doors(level).filter(|rooms| !rooms.contains(&id)) {
        joined.union(a, b);
    }
    let is_behind = |room: usize| !joined.equiv(0, room);
    let holds = |behind: Hold, deeper: Hold| {
        let hold = |room: usize| match old.hosts[room] {
            _ if room == id => Hold::Type,
            Some(host) if host == id => Hold::Nothing,
            _ if is_behind(room) => behind,
            _ if level.rooms[room].depth >= level.rooms[id].depth => deeper,
            _ => Hold::Everything,
        };
        let is_orphan = |room: usize| room != id && old.hosts[room].is_some_and(|host| hold(host) < Hold::Place);
        (0..level.rooms.len()).map(|room| if is_orphan(room) { Hold::Nothing } else { hold(room) }).collect::<Vec<_>>()
    };
    let all = Hold::Everything;
    // The start room fixes the origin, so nothing can stay where it is once that changes.
    let mut resorts: Vec<_> = [(all, all), (Hold::Template, all), (Hold::Type, all), (Hold::Type, Hold::Type)]
        .into_iter()
        .skip(usize::from(id == 0))
        .map(|(behind, deeper)| holds(behind, deeper))
        .collect();
    resorts.dedup();
    resorts.iter().map(|holds| old.keep(holds, Some(id))).collect()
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
