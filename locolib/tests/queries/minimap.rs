//! The map of the rooms visited, and the walk that tells which those are.

use locolib::Project;
use locolib::level::{Barrier, Walk};
use locolib::query::MapPixel;

use crate::support::*;

#[test]
fn a_minimap_shows_the_visited_rooms_of_its_floor_and_no_more() {
    for_levels(every_kind(), 2, |index, random| {
        let (level, floors) = (index.level(), index.floors());
        let first = random.below(level.rooms.len());
        let visited: Vec<_> = index.within(first, 3).into_iter().map(|it| it.0).collect();
        let floor = *floors.of_room(first).start();
        let map = index.minimap(visited.iter().copied(), Some(floor));

        let is_shown = |room: &usize| visited.contains(room) && floors.of_room(*room).contains(&floor);
        let shown: Vec<_> = (0..level.rooms.len()).filter(is_shown).collect();
        assert_eq!(Vec::from_iter(map.rooms.iter().map(|it| it.room)), shown);
        let doors = level.doors.iter().enumerate().filter(|(_, door)| {
            door.rooms.iter().zip(floors.of_door(door)).any(|(room, own)| is_shown(room) && own == floor)
        });
        let doors = doors.map(|(id, door)| (id, door.rooms.iter().all(|room| visited.contains(room))));
        assert_eq!(Vec::from_iter(map.doors.iter().map(|it| (it.door, it.explored))), Vec::from_iter(doors));
        assert_eq!(index.minimap(visited.iter().copied(), None).rooms.len(), visited.len());

        let size = [60, 40];
        let (pixels, on_map) = (map.pixels(size), |point| map.to_pixel(point, size));
        let outlines: Vec<Vec<_>> =
            map.rooms.iter().map(|it| it.outline.iter().copied().map(on_map).collect()).collect();
        for (at, pixel) in pixels.iter().enumerate() {
            let middle = [(at % 60) as f64 + 0.5, (at / 60) as f64 + 0.5].into();
            let is_on = |segment| distance(segment, middle) < 0.71;
            let is_door =
                |explored| map.doors.iter().any(|it| it.explored == explored && is_on([it.from, it.to].map(on_map)));
            assert!(match pixel {
                MapPixel::Empty => !outlines.iter().any(|outline| inside(outline, middle)),
                MapPixel::Floor => outlines.iter().any(|outline| inside(outline, middle)),
                MapPixel::Wall => outlines.iter().any(|outline| edges(outline).any(is_on)),
                MapPixel::Door => is_door(true),
                MapPixel::Unexplored => is_door(false),
            });
        }
        for corner in outlines.iter().flatten() {
            let pixel = pixels[(corner.y + 1e-6) as usize * 60 + (corner.x + 1e-6) as usize];
            assert!(!matches!(pixel, MapPixel::Empty | MapPixel::Floor));
        }
        assert!(index.minimap([], None).pixels([3, 2]) == [MapPixel::Empty; 6] && map.pixels([0, 9]).is_empty());
    });
}

#[test]
fn a_walk_goes_to_any_room_and_remembers_where_it_has_been() {
    let level = Project::sample().generator("sector").unwrap().generate(7).unwrap();
    let fight = level.encounters.iter().find(|it| it.shuts.len() > 1).unwrap().clone();
    let mut walk = Walk::new(level.clone()).unwrap();
    assert!(!walk.teleport(level.rooms.len()) && walk.room() == level.start);

    assert!(walk.teleport(fight.room));
    assert_eq!((walk.room(), walk.came_by()), (fight.room, None));
    assert_eq!(walk.beyond(fight.shuts[0]), Err(Barrier::Objective));
    walk.fight_mut().unwrap().advance(1.0);
    let begun = walk.fight().cloned();
    assert!(walk.teleport(level.start) && walk.shut_doors().count() == 0);
    assert!(walk.teleport(fight.room) && walk.fight() == begun.as_ref());

    assert!(walk.teleport(level.goal));
    let mut expected = [level.start, fight.room, level.goal];
    expected.sort_unstable();
    assert_eq!(Vec::from_iter(walk.visited()), expected);
    let mut saved = serde_json::to_value(&walk).unwrap();
    assert_eq!(serde_json::from_value::<Walk>(saved.clone()).unwrap(), walk);
    saved["visited"] = [level.rooms.len()].into();
    assert!(serde_json::from_value::<Walk>(saved).is_err());
}
