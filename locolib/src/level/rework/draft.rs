//! A level under rework: which rooms it has, which doors join them, and where all of them were.

use std::rc::Rc;

use super::change::{ReworkError, called};
use super::templates::{Seat, Template, Templates};
use crate::geometry::Location;
use crate::level::output::{Branch, Level};

/// Points nearer than this differ only by rounding.
pub(super) const SAME: f64 = 1e-7;

/// What one room of a draft is to be.
#[derive(Clone)]
pub(super) enum Wish<'a> {
    /// Its own template, as today's project has it, at the pose that the room had.
    Own(Seat<'a>),
    /// The first of these that fits.
    OneOf(Vec<Rc<Template<'a>>>),
}

/// The poses, outlines and positions in its `level` are the old ones, and only say where things should stay.
#[derive(Clone)]
pub(super) struct Draft<'a> {
    pub level: Level,
    /// By room.
    pub wishes: Vec<Wish<'a>>,
    /// By door, where it was in each of its rooms. The two differ if the rooms were not joined.
    pub ends: Vec<[Location; 2]>,
    pub tolerance: f64,
}

impl<'a> Draft<'a> {
    /// A room whose template is gone wishes for any other of its type.
    pub fn new(templates: &Templates<'a>, level: &Level) -> Result<Self, ReworkError> {
        let mut wishes = Vec::with_capacity(level.rooms.len());
        for room in &level.rooms {
            wishes.push(match templates.kit.rooms.get(room.room.as_str()) {
                Some(_) => Wish::Own(Seat::at(templates.get(&room.room, room.mirrored)?, room)),
                None => Self::any_of(templates, &templates.of_type(&room.room_type))?.ok_or_else(|| {
                    let reason = format!("the template of {} is gone, and none is left of its type", called(room));
                    ReworkError::new(reason, format!("add a room of the type `{}`", room.room_type))
                })?,
            });
        }
        let ends = level.doors.iter().map(|door| [(door.position, door.elevation).into(); 2]).collect();
        let level = Level { encounters: Vec::new(), intensity: Vec::new(), ..level.clone() };
        Ok(Self { level, wishes, ends, tolerance: templates.tolerance })
    }

    /// `None` if there are no `names`.
    pub fn any_of(templates: &Templates<'a>, names: &[&str]) -> Result<Option<Wish<'a>>, ReworkError> {
        let all: Vec<_> = names.iter().map(|name| templates.either_way(name)).collect::<Result<_, _>>()?;
        Ok((!all.is_empty()).then(|| Wish::OneOf(all.concat())))
    }

    /// Where a room was, if it keeps its template.
    pub fn own(&self, room: usize) -> Option<&Seat<'a>> {
        if let Wish::Own(seat) = &self.wishes[room] { Some(seat) } else { None }
    }

    /// Whether a room fills just the space that it did.
    pub fn is_intact(&self, room: usize) -> bool {
        let old = &self.level.rooms[room];
        self.own(room).is_some_and(|seat| {
            let span = seat.template.room.span().map(|span| span.map(|end| end + old.elevation));
            let ends = span.into_iter().flatten().zip(old.span().into_iter().flatten());
            seat.outline().len() == old.outline.len()
                && seat.outline().zip(&old.outline).all(|(new, old)| new.distance(old.vector()) <= SAME)
                && span.is_some() == old.span().is_some()
                && { ends }.all(|(new, old)| (new - old).abs() <= SAME)
        })
    }

    /// Whether the template at one `end` of a door still has that door where it was.
    pub fn holds(&self, door: usize, end: usize) -> bool {
        let (old, at) = (&self.level.doors[door], self.ends[door][end]);
        let index = old.sides[end].door;
        self.own(old.rooms[end]).is_some_and(|seat| {
            seat.doors().contains(&index)
                && seat.doorway(index, at.position).distance(at) <= self.tolerance
                && (seat.port(index).width - old.from.distance(old.to)).abs() <= self.tolerance
        })
    }

    /// Whether a door joins its rooms just as it did.
    pub fn is_joined(&self, door: usize) -> bool {
        let (old, [first, second]) = (&self.level.doors[door], self.ends[door]);
        first == second
            && self.holds(door, 0)
            && self.holds(door, 1)
            && self.own(old.rooms[0]).zip(self.own(old.rooms[1])).is_some_and(|(from, to)| {
                from.template.leads_into(old.sides[0].door, &to.template, old.sides[1].door, self.tolerance)
            })
    }

    /// The rooms whose templates no longer fill their space, or no longer have their doors.
    pub fn outdated(&self) -> Vec<usize> {
        let mut is_outdated: Vec<_> = (0..self.wishes.len()).map(|room| !self.is_intact(room)).collect();
        for (id, door) in self.level.doors.iter().enumerate().filter(|&(id, _)| !self.is_joined(id)) {
            let holds = [0, 1].map(|end| self.holds(id, end));
            (0..2).for_each(|end| is_outdated[door.rooms[end]] |= !holds[end] || holds[1 - end]);
        }
        (0..is_outdated.len()).filter(|&room| is_outdated[room]).collect()
    }

    /// Takes a door away. Its rooms stay.
    pub fn remove_door(&mut self, door: usize) {
        self.level.doors.remove(door);
        self.ends.remove(door);
    }

    /// Takes rooms away, with their doors and all that is in them. Gives each room's new id.
    pub fn remove_rooms(&mut self, is_gone: impl Fn(usize) -> bool) -> Vec<Option<usize>> {
        let mut next = 0..;
        let ids: Vec<_> = (0..self.wishes.len()).map(|id| if is_gone(id) { None } else { next.next() }).collect();
        let renumber = |id: &mut usize| ids[*id].map(|new| *id = new).is_some();
        let level = &mut self.level;
        let mut stays = ids.iter().map(Option::is_some);
        self.wishes.retain(|_| stays.next() == Some(true));
        let mut stays = level.doors.iter().map(|door| door.rooms.iter().all(|&id| ids[id].is_some()));
        self.ends.retain(|_| stays.next() == Some(true));
        level.rooms.retain_mut(|room| renumber(&mut room.id));
        level.doors.retain_mut(|door| door.rooms.iter_mut().all(renumber));
        level.walls.retain_mut(|wall| renumber(&mut wall.room));
        level.keys.retain_mut(|key| renumber(&mut key.room));
        level.props.retain_mut(|prop| renumber(&mut prop.room));
        level.branches.retain_mut(|branch: &mut Branch| {
            branch.rooms.retain_mut(renumber);
            branch.to = branch.to().and_then(|to| ids[to]).map_or(-1, |to| to as i32);
            renumber(&mut branch.from) && !branch.rooms.is_empty()
        });
        for end in [&mut level.start, &mut level.goal] {
            renumber(end);
        }
        ids
    }
}
