//! Plays every way through a level.

use std::collections::{BTreeSet, VecDeque};

use locolib::level::{Branch, DoorKind, Level, PlacedDoor};

use super::shapes::contains;

/// By room, the fewest doors from `from`. Each door is its two rooms, and whether it is one-way.
pub fn distances(level: &Level, from: usize, doors: impl Iterator<Item = ([usize; 2], bool)>) -> Vec<Option<u32>> {
    let mut beside = vec![Vec::new(); level.rooms.len()];
    for ([a, b], one_way) in doors {
        beside[a].push(b);
        beside[b].extend((!one_way).then_some(a));
    }
    let (mut found, mut queue) = (vec![None; level.rooms.len()], VecDeque::from([(from, 0)]));
    while let Some((room, depth)) = queue.pop_front() {
        if found[room].is_none() {
            found[room] = Some(depth);
            queue.extend(beside[room].iter().map(|&next| (next, depth + 1)));
        }
    }
    found
}

pub fn is_shortcut(level: &Level, door: &PlacedDoor) -> bool {
    let closes = |branch: &Branch| branch.rooms.last() == Some(&door.rooms[0]) && branch.to == door.rooms[1] as i32;
    door.kind == DoorKind::Join || level.branches.iter().any(closes)
}

fn bit_of(level: &Level, lock: &str) -> u64 {
    if lock.is_empty() { 0 } else { 1 << level.keys.iter().position(|key| key.name == lock).unwrap() }
}

/// Each room can be reached, and the goal can from wherever a player gets to.
pub fn check(level: &Level) {
    if level.doors.iter().all(|door| door.lock.is_empty() && !door.one_way) {
        return;
    }
    let bit = |lock: &str| bit_of(level, lock);
    let keys_in = |room| level.keys.iter().filter(|key| key.room == room).map(|key| bit(&key.name)).sum::<u64>();
    let mut onward = vec![Vec::new(); level.rooms.len()];
    for door @ &PlacedDoor { rooms: [from, to], .. } in &level.doors {
        onward[from].push((to, bit(&door.lock)));
        onward[to].extend((!door.one_way).then_some((from, bit(&door.lock))));
    }
    let explore = |from: (usize, u64), stop_at_goal: bool| {
        let (mut seen, mut open) = (BTreeSet::from([from]), vec![from]);
        while let Some((room, ring)) = open.pop() {
            let ways =
                onward[room].iter().filter(|&&(_, lock)| lock & !ring == 0 && !(stop_at_goal && room == level.goal));
            open.extend(ways.map(|&(next, _)| (next, ring | keys_in(next))).filter(|&state| seen.insert(state)));
        }
        seen
    };
    let start = (level.start, keys_in(level.start));
    assert_eq!(explore(start, false).iter().map(|state| state.0).collect::<BTreeSet<_>>().len(), level.rooms.len());
    for state in explore(start, true) {
        assert!(
            explore(state, true).iter().any(|state| state.0 == level.goal),
            "seed {}: stuck at {state:?}",
            level.seed
        );
    }
    assert!(level.keys.iter().all(|key| contains(&level.rooms[key.room].outline, key.position)));
}

/// No shortcut leads around a lock.
pub fn check_shortcuts(level: &Level) {
    let bit = |lock: &str| bit_of(level, lock);
    for ring in 0..1u64 << level.keys.len().min(6) {
        let [with, without] = [true, false].map(|shortcuts| {
            let open = level
                .doors
                .iter()
                .filter(|door| bit(&door.lock) & !ring == 0 && (shortcuts || !is_shortcut(level, door)));
            Vec::from_iter(
                distances(level, level.start, open.map(|door| (door.rooms, door.one_way))).iter().map(Option::is_some),
            )
        });
        assert_eq!(with, without, "seed {}: a shortcut leads around a lock", level.seed);
    }
}
