//! Whether a level can be finished, however it is played. A player picks up the keys of each room on entering it.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Reversed, Walker};
use rustc_hash::{FxHashMap, FxHashSet};

use super::change::{ReworkError, called};
use crate::level::output::{Level, PlacedDoor};

/// Behind one-way doors, each set of keys that a player can hold in each room is played. There may be this many.
const MOST_STATES: usize = 1_000_000;

/// Every room can be reached, and the goal can from wherever a player gets to.
pub(super) fn check(level: &Level) -> Result<(), ReworkError> {
    let doors = level.doors_by_room();
    let reached = flood(level, &doors, level.start, |_| true);
    if let Some(room) = level.rooms.iter().find(|room| !reached.contains(&room.id)) {
        return Err(ReworkError::new(
            format!("{} would be cut off", called(room)),
            "remove it first, or open another way to it",
        ));
    }
    let mut keys_in: FxHashMap<usize, Vec<&str>> = FxHashMap::default();
    level.keys.iter().for_each(|key| keys_in.entry(key.room).or_default().push(&key.name));
    let keys_in = |room: &usize| keys_in.get(room).into_iter().flatten().copied();

    let mut held = BTreeSet::new();
    let reached = loop {
        let reached = flood(level, &doors, level.start, |door| door.lock().is_none_or(|key| held.contains(key)));
        let found: BTreeSet<_> = reached.iter().flat_map(keys_in).collect();
        if std::mem::replace(&mut held, found).len() == held.len() {
            break reached;
        }
    };
    let is_shut = |door: &&PlacedDoor| door.rooms.iter().any(|room| reached.contains(room));
    if let Some(key) = level.doors.iter().filter(is_shut).filter_map(PlacedDoor::lock).find(|key| !held.contains(key)) {
        let reason = format!("the key `{key}` could not be reached before its lock");
        return Err(ReworkError::new(reason, "put it in a room that a player comes to without it"));
    }
    if !level.doors.iter().any(|door| door.one_way) {
        return Ok(());
    }

    let mut states = IndexSet::from([(level.start, BTreeSet::from_iter(keys_in(&level.start)))]);
    let (mut moves, mut next) = (Vec::new(), 0);
    while let Some((room, held)) = states.get_index(next).cloned() {
        let open = doors[room].iter().map(|&door| &level.doors[door]);
        let open = open.filter(|door| room != level.goal && door.lock().is_none_or(|key| held.contains(key)));
        for beyond in open.filter_map(|door| door.leads_from(room)) {
            let (state, _) = states.insert_full((beyond, held.iter().copied().chain(keys_in(&beyond)).collect()));
            moves.push((next as u32 + 1, state as u32 + 1));
        }
        // Node 0 stands for having finished.
        moves.extend((room == level.goal).then_some((next as u32 + 1, 0)));
        next += 1;
        if next > MOST_STATES {
            let reason = "there are too many ways to gather its keys to prove that none ends in a trap";
            return Err(ReworkError::new(reason, "use fewer keys, or no one-way doors"));
        }
    }
    let graph = DiGraph::<(), ()>::from_edges(moves.into_iter().chain([(0, 0)]));
    let finishing = Dfs::new(Reversed(&graph), NodeIndex::new(0)).iter(Reversed(&graph));
    let finishing: FxHashSet<_> = finishing.map(NodeIndex::index).collect();
    match states.iter().enumerate().find(|(state, _)| !finishing.contains(&(state + 1))) {
        None => Ok(()),
        Some((_, &(room, _))) => Err(ReworkError::new(
            format!("a player could be trapped in {}, behind a one-way door", called(&level.rooms[room])),
            "leave a way on from there, and the keys to it on the way there",
        )),
    }
}

/// Whether a player can go from either room to the other with no key, so that a door between them opens nothing new.
pub(super) fn lie_on_one_side(level: &Level, [a, b]: [usize; 2]) -> bool {
    let doors = level.doors_by_room();
    [[a, b], [b, a]].iter().all(|[from, to]| flood(level, &doors, *from, |door| door.lock().is_none()).contains(to))
}

/// The rooms that can be reached from one, through the doors that `opens`.
fn flood(level: &Level, doors: &[Vec<usize>], from: usize, opens: impl Fn(&PlacedDoor) -> bool) -> FxHashSet<usize> {
    let (mut reached, mut open) = (FxHashSet::from_iter([from]), vec![from]);
    while let Some(room) = open.pop() {
        let ways = doors[room].iter().map(|&door| &level.doors[door]).filter(|door| opens(door));
        open.extend(ways.filter_map(|door| door.leads_from(room)).filter(|&beyond| reached.insert(beyond)));
    }
    reached
}
