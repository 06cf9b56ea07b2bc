//! Where doors go.

use std::collections::BTreeMap;

use super::edges::{At, Edge, between, distance, edges, middle, nearest_edge, tidy};
use crate::rooms::{Door, Kit, Room};

/// The width of the first door of a kit.
const FIRST_DOOR: f64 = 2.0;
/// The height of a storey, in metres.
const STOREY: f64 = 4.0;

/// The width of a door's opening.
pub fn door_width(door: &Door) -> f64 {
    door.width.unwrap_or_else(|| length(door))
}

/// The point half-way between a door's ends.
pub fn door_middle(door: &Door) -> At {
    between(door.from, door.to, 0.5)
}

pub(super) fn length(door: &Door) -> f64 {
    distance(door.from, door.to)
}

/// The edge that a door lies on.
pub(super) fn wall_of(outline: &[At], door: &Door, tolerance: f64) -> Option<Edge> {
    let middle = door_middle(door);
    nearest_edge(outline, middle).filter(|edge| door.hatch.is_none() && edge.distance(middle) <= tolerance.max(1e-5))
}

/// After corners have moved, come or gone: keeps the doors that lay on the outline `before` on the room's new one.
pub fn carry_doors(before: &[At], room: &mut Room, tolerance: f64) {
    if before == room.outline {
        return;
    }
    for door in &mut room.doors {
        let (middle, half) = (door_middle(door), length(door) / 2.0);
        let is_adrift = !edges(&room.outline).any(|edge| edge.holds(door, tolerance));
        let Some(old) = wall_of(before, door, tolerance).filter(|_| is_adrift) else { continue };
        if before.len() == room.outline.len() {
            if let Some(new) = edges(&room.outline).nth(old.index) {
                new.seat(door, old.offset(middle) / old.length().max(f64::MIN_POSITIVE) * new.length() - half);
            }
        } else if let Some(new) = nearest_edge(&room.outline, middle) {
            new.seat(door, new.offset(middle) - half);
        }
    }
}

/// Gives a room another outline. A door whose wall is gone moves to the nearest that has room for it.
pub fn set_outline(room: &mut Room, outline: Vec<At>, tolerance: f64) {
    room.outline = outline;
    for index in 0..room.doors.len() {
        let door = &room.doors[index];
        if door.hatch.is_none() && !edges(&room.outline).any(|edge| edge.holds(door, tolerance)) {
            let mut door = room.doors.remove(index);
            if !seat_where_free(room, &mut door, tolerance) {
                reseat(&mut door, &room.outline);
            }
            room.doors.insert(index, door);
        }
    }
}

/// Puts a door that is not yet the room's on the nearest free stretch of wall. Returns whether there is one.
pub(super) fn seat_where_free(room: &Room, door: &mut Door, tolerance: f64) -> bool {
    let (middle, length) = (door_middle(door), length(door));
    let neighbours: Vec<_> = room.doors.iter().filter(|other| other.elevation == door.elevation).cloned().collect();
    let mut walls: Vec<_> = edges(&room.outline).filter(|edge| edge.length() >= length - 1e-6).collect();
    walls.sort_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
    let seat = walls.into_iter().find_map(|edge| {
        let wanted = (edge.offset(middle) - length / 2.0).min(edge.length() - length).max(0.0);
        let is_clear_of = |other: &Door| {
            let [a, b] = [other.from, other.to].map(|end| edge.offset(end));
            !edge.holds(other, tolerance) || a.max(b) <= wanted + 1e-6 || a.min(b) >= wanted + length - 1e-6
        };
        let start = neighbours.iter().all(is_clear_of).then_some(wanted);
        Some((edge, start.or_else(|| edge.room_for(length, &neighbours, tolerance))?))
    });
    seat.map(|(edge, start)| edge.seat(door, start)).is_some()
}

/// Moves a door that has become a hatch to the room's middle, or one that is a hatch no more onto the nearest edge.
pub fn reseat(door: &mut Door, outline: &[At]) {
    let half = length(door) / 2.0;
    if door.hatch.is_some() {
        let [x, y] = middle(outline);
        (door.from, door.to, door.elevation) = ([tidy(x - half), y], [tidy(x + half), y], 0.0);
    } else if let Some(edge) = nearest_edge(outline, door_middle(door)) {
        edge.seat(door, edge.offset(door_middle(door)) - half);
    }
}

/// The height of the kit's first room that has one, or else that of a storey.
pub fn usual_height(kit: Kit<'_>, metres_per_unit: f64) -> f64 {
    kit.rooms.values().find_map(|room| room.height).unwrap_or(tidy(STOREY / metres_per_unit.max(1e-6)))
}

/// A door of the width and socket that the kit uses most, so that it has something to join.
pub fn usual_door(kit: Kit<'_>) -> Door {
    let mut kinds = BTreeMap::new();
    for door in kit.rooms.values().flat_map(|room| &room.doors) {
        let socket = Some(door.socket.as_str()).filter(|socket| !socket.is_empty());
        *kinds.entry(((door_width(door) * 1e3).round() as u64, socket)).or_insert(0) += 1;
    }
    let usual = kinds.into_iter().filter(|&((width, _), _)| width > 0).max_by_key(|&(_, count)| count);
    let (width, socket) = usual.map_or((FIRST_DOOR, None), |((width, socket), _)| (width as f64 / 1e3, socket));
    Door { socket: socket.unwrap_or_default().to_owned(), ..Door::fixed([0.0, 0.0], [width, 0.0]) }
}

fn in_the_middle(edge: Edge, like: &Door) -> Door {
    let mut door = like.clone();
    edge.seat(&mut door, (edge.length() - length(like)) / 2.0);
    door
}

fn is_free(edge: &Edge, room: &Room, tolerance: f64) -> bool {
    !room.doors.iter().any(|door| edge.holds(door, tolerance))
}

/// The usual door, in the middle of the longest edge that has none.
pub fn next_door(kit: Kit<'_>, room: &Room) -> Door {
    let (door, free) = (usual_door(kit), |edge| is_free(&edge, room, kit.tolerance));
    let best = edges(&room.outline).max_by(|&a, &b| free(a).cmp(&free(b)).then(a.length().total_cmp(&b.length())));
    best.map(|edge| in_the_middle(edge, &door)).unwrap_or(door)
}

/// Puts a door `like` this one in the middle of each edge that has none and is long enough. Returns how many.
pub fn add_door_to_every_wall(room: &mut Room, like: &Door, tolerance: f64) -> usize {
    let fits = |edge: &Edge| edge.length() >= length(like) - 1e-6 && is_free(edge, room, tolerance);
    let walls = edges(&room.outline).filter(fits).take(Room::MAX_DOORS.saturating_sub(room.doors.len()));
    let doors: Vec<_> = walls.map(|edge| in_the_middle(edge, like)).collect();
    let count = doors.len();
    room.doors.extend(doors);
    count
}
