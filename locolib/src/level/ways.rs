//! The way from a level's start to each of its rooms.

use super::output::{Level, PlacedDoor};

impl Level {
    /// By id, the room before each room on a shortest way from the start, and the door between the two.
    /// The start has none. The ways of the rooms on the main path keep to it.
    ///
    /// # Panics
    /// If the level is not [whole](Self::check).
    pub fn ways_in(&self) -> Vec<Option<(usize, &PlacedDoor)>> {
        let mut ways = vec![None; self.rooms.len()];
        for door in &self.doors {
            let [first, second] = door.rooms;
            for (from, to) in [(first, second), (second, first)].into_iter().take(if door.one_way { 1 } else { 2 }) {
                let (before, room) = (&self.rooms[from], &self.rooms[to]);
                if room.depth.checked_sub(1) == Some(before.depth) && (ways[to].is_none() || before.main_path) {
                    ways[to] = Some((from, door));
                }
            }
        }
        ways
    }
}
