//! The room at a point, and a room's walls.

use locolib::Project;
use locolib::geometry::{Location, Point};
use locolib::level::{Level, PlacedRoom};
use locolib::query::LevelIndex;

use crate::support::*;

fn miss(room: &PlacedRoom, at: Location) -> f64 {
    let above = room.span().map_or(0.0, |[low, high]| (low - at.elevation).max(at.elevation - high));
    outside(&room.outline, at.position).max(above)
}

#[test]
fn a_point_is_in_the_room_that_reading_every_room_finds() {
    for_levels(every_kind(), 2, |index, random| {
        let rooms = &index.level().rooms;
        for _ in 0..150 {
            let at = near(&rooms[random.below(rooms.len())], random);
            match index.room_at(at) {
                Some(room) => assert!(miss(&rooms[room], at) <= TOLERANCE, "{at:?} is not in {room}"),
                None => assert!(rooms.iter().all(|room| miss(room, at) > 0.0), "{at:?} is in a room"),
            }
        }
    });
}

#[test]
fn every_doorway_and_every_corner_is_in_a_room() {
    for_levels(every_kind(), 12, |index, _| {
        for door in &index.level().doors {
            for share in [0.01, 0.3, 0.5, 0.99] {
                let room = index.room_at((between([door.from, door.to], share), door.elevation));
                assert!(room.is_some_and(|room| door.rooms.contains(&room)), "{door:?} is in {room:?}");
            }
        }
        for room in &index.level().rooms {
            assert!(room.outline.iter().all(|&it| index.room_at((it, room.elevation + room.bottom)).is_some()));
        }
    });
}

#[test]
fn a_floor_belongs_to_the_room_above_it() {
    let level = floors().generator("shaft").unwrap().generate(0).unwrap();
    let hatch = level.doors.iter().find(|door| door.elevation == 4.0 && door.opening != Default::default());
    let hatch = hatch.unwrap().clone();
    let index = LevelIndex::new(level).unwrap();
    let rooms = [3.99, 4.0, 8.01, -0.01].map(|elevation| index.room_at((hatch.position, elevation)));
    assert_eq!(rooms, [Some(hatch.rooms[0]), Some(hatch.rooms[1]), None, None]);
}

#[test]
fn odd_points_rooms_and_levels_get_plain_answers() {
    let mut level: Level = STACKED[3].generate(0).unwrap();
    let index = LevelIndex::new(level.clone()).unwrap();
    for odd in [f64::NAN, f64::INFINITY, -1e300] {
        assert_eq!([[odd, 1.0, 1.0], [1.0, odd, 1.0], [1.0, 1.0, odd]].map(|at| index.room_at(at)), [None; 3]);
    }
    let absent = level.rooms.len();
    assert!(
        index.walls(absent).is_empty() && index.neighbours(absent).is_empty() && index.within(absent, 3).is_empty()
    );
    assert_eq!([index.route(absent, absent, &[]), index.route(0, absent, &[])], [None, None]);

    // One huge room must not cost a cell for each small one that would fit in it.
    level.rooms[5].outline = vec![Point::new(1e4, 0.0), Point::new(1e12, 0.0), Point::new(1e4, 1e12)];
    let elevation = level.rooms[5].elevation;
    assert_eq!(LevelIndex::new(level.clone()).unwrap().room_at([1e9, 1e9, elevation]), Some(5));
    level.doors[0].rooms[1] = absent;
    assert!(LevelIndex::new(level).is_err());
}

#[test]
fn an_outline_is_wall_wherever_it_is_no_doorway() {
    for_levels(every_kind(), 2, |index, random| {
        let level = index.level();
        for room in &level.rooms {
            let (walls, [low, high]) = (index.walls(room.id), room.span().unwrap_or([0.0, 9.0]));
            assert!(walls.iter().all(|wall| edges(&room.outline).any(|edge| {
                distance(edge, wall.from).max(distance(edge, wall.to)) < 1e-9
                    && edge[0].distance(wall.from) < edge[0].distance(wall.to)
            })));
            for edge in edges(&room.outline).flat_map(|edge| [edge; 3]) {
                let (point, elevation) = (between(edge, random.unit()), low + (high - low) * random.unit());
                let doors: Vec<_> = doorways_at(level, room.id, point).map(|door| &level.doors[door]).collect();
                if doors.iter().any(|door| point.distance(door.from).min(point.distance(door.to)) < 2.0 * TOLERANCE) {
                    continue;
                }
                let is_below_ceiling = |room: &usize| level.rooms[*room].span().is_none_or(|span| elevation < span[1]);
                let is_open = doors.iter().any(|it| elevation >= it.elevation && it.rooms.iter().all(is_below_ceiling));
                let here = walls.iter().filter(|it| it.is_at(elevation) && distance([it.from, it.to], point) < 1e-9);
                assert_eq!(here.count(), usize::from(!is_open), "room {} at {point:?}, {elevation}", room.id);
            }
        }
    });
}

#[test]
fn a_doorway_is_cut_across_corners_that_are_in_line() {
    let mut level = Project::sample().generator("sector").unwrap().generate(1).unwrap();
    let length = |level: &Level| -> f64 {
        LevelIndex::new(level.clone()).unwrap().walls(0).iter().map(|wall| wall.from.distance(wall.to)).sum()
    };
    let (before, middle) = (length(&level), level.doors[0].position);
    let edge = edges(&level.rooms[0].outline).position(|edge| distance(edge, middle) < 1e-6).unwrap();
    level.rooms[0].outline.insert(edge + 1, middle);
    assert!((length(&level) - before).abs() < 1e-6);
}

#[test]
fn the_doorway_between_two_sections_of_a_stream_is_open_in_both() {
    let mut stream = Project::sample().generator("endless").unwrap().stream(1, Default::default()).unwrap();
    let levels = [(); 2].map(|()| stream.next_section().unwrap().in_world());
    let way_in = levels[0].doors.iter().find(|door| door.rooms[1] == levels[0].goal).unwrap().position;
    let way_on = levels[1].doors.iter().find(|door| door.rooms[0] == levels[1].start).unwrap().position;
    for (room, level) in [levels[0].goal, levels[1].start].into_iter().zip(levels) {
        let walls = LevelIndex::new(level).unwrap().walls(room);
        assert!(walls.iter().all(|it| [way_in, way_on].iter().all(|&door| distance([it.from, it.to], door) > 0.5)));
    }
}
