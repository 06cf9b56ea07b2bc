//! The rooms that can be seen from a point.

use std::collections::BTreeSet;

use locolib::geometry::Point;
use locolib::level::{Level, Opening};
use locolib::query::LevelIndex;

use crate::support::*;

const FAR: f64 = 1e4;

/// Follows one ray from the share `from` of its length on. `climb` is whether it has gone up or down a hatch.
fn follow(level: &Level, open: &[bool], ray: Segment, at: (usize, f64, Option<bool>), seen: &mut BTreeSet<usize>) {
    let (room, from, climb) = at;
    seen.insert(room);
    let outward = edges(&level.rooms[room].outline).filter(|&edge| side(edge, ray[1]) < 0.0);
    let exits = outward.filter_map(|edge| crossing(ray, edge)).filter(|&share| share > from - 1e-12);
    let Some(exit) = exits.min_by(f64::total_cmp) else { return };
    for (_, door) in level.doors.iter().enumerate().filter(|(id, door)| open[*id] && door.rooms.contains(&room)) {
        let (is_first, ends) = (door.rooms[0] == room, [door.from, door.to]);
        let beyond = door.rooms[usize::from(is_first)];
        if door.opening == Opening::Wall {
            let met = crossing(ray, ends).filter(|&it| it > from && distance(ends, between(ray, exit)) < TOLERANCE);
            met.into_iter().for_each(|share| follow(level, open, ray, (beyond, share, climb), seen));
            continue;
        }
        let (is_up, [x, y]) =
            ((door.opening == Opening::Ceiling) == is_first, [ends[0].y - ends[1].y, ends[1].x - ends[0].x]);
        let square = [(0, -0.5), (1, -0.5), (1, 0.5), (0, 0.5)];
        let square = square.map(|(end, by): (usize, f64)| Point::new(ends[end].x + x * by, ends[end].y + y * by));
        let mut shares: Vec<_> = edges(&square).filter_map(|edge| crossing(ray, edge)).collect();
        shares.extend(inside(&square, ray[0]).then_some(0.0));
        shares.sort_by(f64::total_cmp);
        if shares.len() == 2 && shares[0] < exit && shares[1] > from && climb != Some(!is_up) {
            follow(level, open, ray, (beyond, shares[0].max(from), Some(is_up)), seen);
        }
    }
}

#[test]
fn the_rooms_in_sight_are_those_that_rays_come_to() {
    for_levels(every_kind(), 2, |index, random| {
        let level = index.level();
        let open: Vec<_> = level.doors.iter().map(|_| random.chance(0.9)).collect();
        for _ in 0..4 {
            let eye = near(&level.rooms[random.below(level.rooms.len())], random);
            let found = index.visible_from(eye, |door| open[door]);
            let Some(room) = index.room_at(eye) else {
                assert!(found.is_empty());
                continue;
            };
            // Whatever can be seen is seen just beside some corner, or anywhere.
            let nearby = index.within(room, found.len()).into_iter().map(|(room, _)| room);
            let doors = nearby.clone().flat_map(|room| index.doors(room)).map(|&door| &level.doors[door]);
            let of_doors = doors.flat_map(|it| {
                [[-1.0, 0.0], [1.0, 0.0], [1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|corner| {
                    let half = it.from.distance(it.to) / 2.0;
                    it.pose().apply([corner[1] * half, corner[0] * half])
                })
            });
            let corners = nearby.flat_map(|room| level.rooms[room].outline.iter().copied()).chain(of_doors);
            let angles = corners.map(|corner| (corner.y - eye.position.y).atan2(corner.x - eye.position.x));
            let mut seen = BTreeSet::new();
            for angle in angles.flat_map(|angle| [angle - 1e-7, angle + 1e-7]) {
                let end = Point::new(eye.position.x + FAR * angle.cos(), eye.position.y + FAR * angle.sin());
                follow(level, &open, [eye.position, end], (room, 0.0, None), &mut seen);
            }
            assert_eq!(found, Vec::from_iter(seen), "from {eye:?}");
        }
    });
}

#[test]
fn from_a_doorway_both_its_rooms_are_seen_and_with_all_doors_shut_one() {
    for_levels(every_kind(), 2, |index: LevelIndex, _| {
        for door in &index.level().doors {
            let seen = index.visible_from((door.position, door.elevation), |_| true);
            assert!(door.rooms.iter().all(|room| seen.contains(room)), "{door:?} sees {seen:?}");
            assert_eq!(index.visible_from((door.position, door.elevation), |_| false).len(), 1);
        }
    });
}
