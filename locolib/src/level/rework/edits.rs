//! What each change does to a draft.

use super::change::{ReworkError, called, room_of};
use super::draft::{Draft, Wish};
use super::proof;
use super::templates::{Doorway, Seat};
use crate::geometry::{Point, Polygon, degrees};
use crate::level::finish::ends;
use crate::level::output::{DoorKind, PlacedDoor, PlacedRoom, RoomRole};

impl<'a> Draft<'a> {
    /// A room that keeps its template, as all do once a level is up to date.
    pub fn seat(&self, room: usize) -> Result<&Seat<'a>, ReworkError> {
        let placed = room_of(&self.level, room)?;
        let gone = || ReworkError::new(format!("the template of {} is gone", called(placed)), "refresh the level");
        self.own(room).ok_or_else(gone)
    }

    /// Whether a door of a room's template can take one more opening.
    pub fn is_free(&self, room: usize, door: usize) -> bool {
        let mut ends = self.level.doors.iter().flat_map(|it| [0, 1].map(|end| (it.rooms[end], it.sides[end].door)));
        self.own(room).is_some_and(|seat| seat.port(door).sliding) || ends.all(|end| end != (room, door))
    }

    pub fn add(&mut self, host: usize, door: usize, wish: Wish<'a>) -> Result<(), ReworkError> {
        let (seat, name) = (self.seat(host)?.clone(), called(&self.level.rooms[host]));
        if !(seat.doors().contains(&door) && seat.port(door).serves(true) && self.is_free(host, door)) {
            return Err(ReworkError::new(format!("{name} has no unused exit {door}"), "choose a door that is walled"));
        }
        let id = self.level.rooms.len();
        let (room, room_type, node, outline, markers) = Default::default();
        let like = self.level.rooms[host].clone();
        let (role, link) = (RoomRole::Special, -1);
        self.level.rooms.push(PlacedRoom { id, room, room_type, role, node, link, outline, markers, ..like });
        self.wishes.push(wish);
        self.join([host, id], DoorKind::Special, &seat, [seat.middle_of(door); 2]);
        Ok(())
    }

    /// The two rooms in a direction that their doors allow, and those doors, if they have unused ones that meet.
    pub fn meeting(&self, [a, b]: [usize; 2]) -> Option<([usize; 2], [Doorway; 2])> {
        if a == b || self.level.doors.iter().any(|door| door.opposite(a) == Some(b)) {
            return None;
        }
        [[a, b], [b, a]].into_iter().find_map(|rooms| {
            let (from, to) = (self.own(rooms[0])?, self.own(rooms[1])?);
            let near = (Point::of(from.body().aabb.centre().midpoint(to.body().aabb.centre())), from.elevation);
            Some((rooms, from.meeting(to, near.into(), self.tolerance, |end, door| self.is_free(rooms[end], door))?))
        })
    }

    pub fn open(&mut self, rooms: [usize; 2]) -> Result<(), ReworkError> {
        let names =
            format!("{} and {}", called(room_of(&self.level, rooms[0])?), called(room_of(&self.level, rooms[1])?));
        let (rooms, doorways) = self.meeting(rooms).ok_or_else(|| {
            let remedy = "swap one for a room that has a door there, or add such a door to its template";
            ReworkError::new(format!("{names} are joined already, or have no unused doors that meet"), remedy)
        })?;
        if !proof::lie_on_one_side(&self.level, rooms) {
            let reason = format!("a door between {names} would lead around a lock or a one-way door");
            return Err(ReworkError::new(reason, "open a wall between rooms on the same side of it"));
        }
        self.join(rooms, DoorKind::Join, &self.seat(rooms[0])?.clone(), doorways);
        Ok(())
    }

    /// `seat` is that of the first room.
    fn join(&mut self, rooms: [usize; 2], kind: DoorKind, seat: &Seat<'_>, doorways: [Doorway; 2]) {
        let Doorway { door, middle, normal, sill } = doorways[0];
        let [from, to] = ends(middle, normal, seat.port(door).width);
        let (opening, socket, asset, lock) = Default::default();
        let mut sides = [(); 2].map(|()| seat.template.side(door));
        sides[1].door = doorways[1].door;
        let (position, rotation) = (Point::of(middle), degrees(normal));
        self.ends.push([doorways[0].location(); 2]);
        self.level.doors.push(PlacedDoor {
            rooms,
            sides,
            kind,
            link: -1,
            from,
            to,
            position,
            elevation: sill,
            opening,
            rotation,
            socket,
            asset,
            lock,
            one_way: false,
        });
    }

    /// Joins the rooms before and after a passage to each other, so that it can go. Gives whether it is one.
    pub fn bypass(&mut self, room: usize) -> bool {
        let doors = &self.level.doors;
        let at = |end: usize| Vec::from_iter((0..doors.len()).filter(|&door| doors[door].rooms[end] == room));
        let (&[way_in], &[way_out]) = (&at(1)[..], &at(0)[..]) else { return false };
        let (before, after) = (doors[way_in].clone(), &doors[way_out]);
        let [from, to] = [before.rooms[0], after.rooms[1]];
        let has_two_locks = before.lock().zip(after.lock()).is_some_and(|(a, b)| a != b);
        if has_two_locks || from == to || doors.iter().any(|door| door.opposite(from) == Some(to)) {
            return false;
        }
        let door = &mut self.level.doors[way_out];
        door.lock = before.lock().map_or(door.lock.clone(), Into::into);
        (door.rooms[0], door.sides[0], door.one_way) = (from, before.sides[0].clone(), door.one_way || before.one_way);
        self.ends[way_out][0] = self.ends[way_in][0];
        self.level.branches.iter_mut().filter(|branch| branch.from == room).for_each(|branch| branch.from = from);
        true
    }

    pub fn remove(&mut self, room: usize) -> Result<(), ReworkError> {
        let (level, name) = (&self.level, called(room_of(&self.level, room)?));
        if let Some((_, end)) = [(level.start, "start"), (level.goal, "goal")].into_iter().find(|it| it.0 == room) {
            return Err(ReworkError::new(format!("{name} is the {end}"), "swap it for another room instead"));
        }
        let held: Vec<_> = level.keys.iter().filter(|key| key.room == room).map(|key| key.name.clone()).collect();
        self.remove_rooms(|id| id == room);
        match held.iter().find(|&key| self.level.doors.iter().any(|door| door.lock == *key)) {
            Some(key) => Err(ReworkError::new(format!("{name} holds the key `{key}`"), "move the key first")),
            None => Ok(()),
        }
    }

    pub fn close(&mut self, door: usize) -> Result<(), ReworkError> {
        self.level.doors.get(door).ok_or_else(|| ReworkError::absent(format_args!("door {door}")))?;
        self.remove_door(door);
        Ok(())
    }

    /// Without a `position` it is put outside every room, from where the writing takes it to the room's usual place.
    pub fn move_key(&mut self, name: &str, room: usize, position: Option<Point>) -> Result<(), ReworkError> {
        let placed = room_of(&self.level, room)?;
        let is_inside = |point: Point| Polygon::new(placed.outline.iter().copied()).is_ok_and(|it| it.contains(point));
        if position.is_some_and(|position| !is_inside(position)) {
            return Err(ReworkError::new(format!("that place is outside {}", called(placed)), "choose one inside it"));
        }
        let elevation = crate::floors::Floors::new(&self.level).ground(room);
        let key = self.level.keys.iter_mut().find(|key| key.name == name);
        let key = key.ok_or_else(|| ReworkError::absent(format_args!("key `{name}`")))?;
        (key.room, key.position, key.elevation) = (room, position.unwrap_or(Point::new(f64::MAX, f64::MAX)), elevation);
        Ok(())
    }

    pub fn move_prop(&mut self, prop: usize, room: usize, near: Point) -> Result<(), ReworkError> {
        let (level, target) = (&self.level, room_of(&self.level, room)?);
        let moved = level.props.get(prop).ok_or_else(|| ReworkError::absent(format_args!("prop {prop}")))?;
        let tag = &level.rooms[moved.room].markers[moved.marker].tag;
        let others = level.props.iter().enumerate().filter(|&(index, other)| index != prop && other.room == room);
        let taken: Vec<_> = others.map(|(_, other)| other.marker).collect();
        let free = target.markers.iter().enumerate().filter(|(index, it)| it.tag == *tag && !taken.contains(index));
        let nearest = free.min_by(|a, b| a.1.position.distance(near).total_cmp(&b.1.position.distance(near)));
        let (marker, _) = nearest.ok_or_else(|| {
            let reason = format!("{} has no free marker tagged `{tag}`", called(target));
            ReworkError::new(reason, "choose another room, or add such a marker to its template")
        })?;
        (self.level.props[prop].room, self.level.props[prop].marker) = (room, marker);
        Ok(())
    }
}
