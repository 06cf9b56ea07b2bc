//! The level as a graph of rooms and doors.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::Serialize;

use super::index::LevelIndex;
use crate::level::PlacedDoor;

/// A way from one room to another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Route {
    /// Its rooms, with both ends.
    pub rooms: Vec<usize>,
    /// The door from each room to the next.
    pub doors: Vec<usize>,
}

/// How a breadth-first search came to a room.
struct Arrival {
    depth: usize,
    /// The room before, and the door from it.
    by: Option<(usize, usize)>,
}

impl LevelIndex {
    /// The rooms that share a door with `room`, by rising id, whether the door opens or not.
    pub fn neighbours(&self, room: usize) -> Vec<usize> {
        let mut rooms: Vec<_> = self.exits(room).map(|(.., beyond)| beyond).collect();
        rooms.sort_unstable();
        rooms.dedup();
        rooms
    }

    /// The rooms that are at most `doors` doors from `room`, the nearest first, each with how many doors away it is.
    /// Locked and one-way doors count like any other, as they do for loading rooms ahead of the player.
    pub fn within(&self, room: usize, doors: usize) -> Vec<(usize, usize)> {
        let reached = self.spread(room, |_, _| true, |_, depth| depth >= doors);
        reached.into_iter().map(|(room, arrival)| (room, arrival.depth)).collect()
    }

    /// A way through the fewest doors for someone who holds `keys` and picks up no more, if there is one.
    pub fn route(&self, from: usize, to: usize, keys: &[&str]) -> Option<Route> {
        let reached = self.spread(from, |door, room| opens(door, room, keys), |room, _| room == to);
        let steps = std::iter::successors(reached.get(&to)?.by, |(room, _)| reached[room].by);
        let (mut rooms, mut doors): (Vec<_>, Vec<_>) = steps.unzip();
        rooms.reverse();
        doors.reverse();
        rooms.push(to);
        Some(Route { rooms, doors })
    }

    /// A breadth-first search that ends at the first room for which `is_last` holds. It costs only what it reaches.
    fn spread(
        &self,
        from: usize,
        passes: impl Fn(&PlacedDoor, usize) -> bool,
        is_last: impl Fn(usize, usize) -> bool,
    ) -> IndexMap<usize, Arrival, FxBuildHasher> {
        let start = self.level().rooms.get(from).map(|_| (from, Arrival { depth: 0, by: None }));
        let (mut reached, mut next) = (IndexMap::from_iter(start), 0);
        while let Some((&room, &Arrival { depth, .. })) = reached.get_index(next)
            && !is_last(room, depth)
        {
            for (door, _, beyond) in self.exits(room).filter(|(_, door, _)| passes(door, room)) {
                reached.entry(beyond).or_insert(Arrival { depth: depth + 1, by: Some((room, door)) });
            }
            next += 1;
        }
        reached
    }
}

/// Whether someone in `room` who holds `keys` can go through `door`.
pub(super) fn opens(door: &PlacedDoor, room: usize, keys: &[&str]) -> bool {
    door.leads_from(room).is_some() && door.lock().is_none_or(|key| keys.contains(&key))
}
