//! Neighbours, routes and distances in doors.

use locolib::level::{Level, PlacedDoor};

use crate::support::*;

/// The fewest doors to each room, by going over every door until nothing changes.
fn depths(level: &Level, from: usize, passes: impl Fn(&PlacedDoor, bool) -> bool) -> Vec<Option<usize>> {
    let mut depths: Vec<_> = (0..level.rooms.len()).map(|room| (room == from).then_some(0)).collect();
    loop {
        let before = depths.clone();
        for (door, forward) in level.doors.iter().flat_map(|door| [(door, true), (door, false)]) {
            let [here, there] = [!forward, forward].map(|side| door.rooms[usize::from(side)]);
            let onward = depths[here].filter(|_| passes(door, forward)).map(|depth| depth + 1);
            depths[there] = depths[there].into_iter().chain(onward).min();
        }
        if depths == before {
            return depths;
        }
    }
}

#[test]
fn rooms_within_some_doors_are_those_that_are_no_deeper() {
    for_levels(every_kind(), 4, |index, random| {
        let (level, most) = (index.level(), random.below(6));
        let from = random.below(level.rooms.len());
        let depths = depths(level, from, |_, _| true).into_iter().flatten().enumerate();
        let mut found = index.within(from, most);
        assert!(found.is_sorted_by_key(|it| it.1));
        found.sort_unstable();
        assert_eq!(found, Vec::from_iter(depths.clone().filter(|it| it.1 <= most)));
        assert_eq!(index.neighbours(from), Vec::from_iter(depths.filter(|it| it.1 == 1).map(|it| it.0)));
    });
}

#[test]
fn a_route_is_a_shortest_way_that_the_keys_open() {
    for_levels(every_kind(), 4, |index, random| {
        let level = index.level();
        let (from, keys) = (random.below(level.rooms.len()), some_keys(level, random));
        let passes = |door: &PlacedDoor, forward| {
            (forward || !door.one_way) && (door.lock.is_empty() || keys.contains(&door.lock.as_str()))
        };
        for (to, depth) in depths(level, from, passes).into_iter().enumerate() {
            let route = index.route(from, to, &keys);
            assert_eq!(route.as_ref().map(|route| route.doors.len()), depth);
            let Some(route) = route else { continue };
            assert_eq!([route.rooms[0], route.rooms[route.doors.len()]], [from, to]);
            for (pair, door) in route.rooms.windows(2).zip(route.doors.iter().map(|&door| &level.doors[door])) {
                assert!(pair.iter().all(|room| door.rooms.contains(room)) && passes(door, door.rooms == pair));
            }
        }
    });
}
