//! Has the generator draw part of a reworked level again. It knows only levels of its recipe, so what was added by
//! hand is taken off first, and put back where its rooms are still there.

use super::change::{ReworkError, called};
use super::draft::{Draft, Wish};
use super::templates::{Seat, Templates};
use crate::level::blueprint::Blueprint;
use crate::level::failure::{Cause, Failure};
use crate::level::output::{DoorKind, Key, Level, PlacedDoor, PlacedProp, PlacedRoom, RoomRole};

/// A level without the offshoots that its recipe could not have.
pub(super) struct Stripped {
    pub level: Level,
    /// By old id, the new.
    ids: Vec<Option<usize>>,
    /// By old id, the index of the old door into each offshoot.
    ways_in: Vec<Option<usize>>,
}

impl Stripped {
    pub fn new(blueprint: &Blueprint, draft: &Draft<'_>) -> Self {
        let (level, catalogue) = (&draft.level, &blueprint.catalogue);
        let mut ways_in = vec![None; level.rooms.len()];
        for (index, door) in level.doors.iter().enumerate().filter(|(_, door)| door.kind == DoorKind::Special) {
            ways_in[door.rooms[1]] = Some(index);
        }
        let can_be_drawn = |room: &PlacedRoom| {
            let mut types = blueprint.extras.specials.iter().flat_map(|rule| blueprint.menus[rule.menu].types());
            let own = types.find(|&own| catalogue.types[own].name == room.room_type);
            catalogue.template_named(&room.room).zip(own).is_some_and(|(template, own)| catalogue.serves(template, own))
        };
        let is_foreign = |id: usize| {
            let host = ways_in[id].map(|door| &level.rooms[level.doors[door].rooms[0]]);
            host.is_some_and(|host| host.role == RoomRole::Special || !can_be_drawn(&level.rooms[id]))
        };
        let mut draft = draft.clone();
        let ids = draft.remove_rooms(is_foreign);
        Self { level: draft.level, ids, ways_in }
    }

    /// The new id of a room, unless it was taken off.
    pub fn id(&self, room: usize) -> Option<usize> {
        self.ids.get(room).copied().flatten()
    }

    /// A room of `old`, and then each that it hangs on, as far as one that was not taken off.
    pub fn with_hosts(&self, old: &Level, room: usize) -> impl Iterator<Item = usize> {
        let host = |&room: &usize| Some(old.doors[self.ways_in[room].filter(|_| self.id(room).is_none())?].rooms[0]);
        std::iter::successors(Some(room), host).take(self.ids.len())
    }

    /// Puts the work by hand of `old` back into `new`, a step at a time, each of which `finish` may refuse.
    /// Offshoots in `needed` must come back. With `all`, the others do too if they fit.
    pub fn restore<'a>(
        &self,
        templates: &Templates<'a>,
        [old, new]: [&Level; 2],
        (needed, all): (&[usize], bool),
        finish: impl Fn(&Draft<'a>) -> Result<Level, ReworkError>,
    ) -> Result<Level, ReworkError> {
        let mut ids = old.ids_in(new);
        let mut level = new.clone();
        let attempt = |level: &mut Level, edit: &dyn Fn(&mut Draft<'a>) -> Result<(), ReworkError>| {
            let mut draft = Draft::new(templates, level)?;
            edit(&mut draft).and_then(|()| finish(&draft)).map(|new| *level = new)
        };
        for room in old.rooms.iter().filter(|it| self.id(it.id).is_none() && (all || needed.contains(&it.id))) {
            let door = self.ways_in[room.id].map(|door| &old.doors[door]);
            let (id, host) = (level.rooms.len(), door.and_then(|door| ids[door.rooms[0]]));
            let outcome = attempt(&mut level, &|draft| {
                let gone =
                    || ReworkError::new(format!("{} has lost the room that it hung on", called(room)), "pin that too");
                let (door, host) = door.zip(host).ok_or_else(gone)?;
                draft.wishes.push(Wish::Own(Seat::at(templates.get(&room.room, room.mirrored)?, room)));
                draft.level.rooms.push(PlacedRoom { id, ..room.clone() });
                draft.level.doors.push(PlacedDoor { rooms: [host, id], ..door.clone() });
                draft.ends.push([(door.position, door.elevation).into(); 2]);
                // With no outline to compare, it is judged against all other rooms as a new one is.
                draft.level.rooms[id].outline.clear();
                let props = old.props.iter().filter(|prop| prop.room == room.id);
                draft.level.props.extend(props.map(|prop| PlacedProp { room: id, ..prop.clone() }));
                Ok(())
            });
            match outcome {
                Ok(()) => ids[room.id] = Some(id),
                Err(refusal) if needed.contains(&room.id) => return Err(refusal),
                Err(_) => {}
            }
        }
        for door in old.doors.iter().filter(|door| door.kind == DoorKind::Join) {
            let [Some(a), Some(b)] = door.rooms.map(|room| ids[room]) else { continue };
            if level.doors.iter().all(|door| door.opposite(a) != Some(b)) {
                attempt(&mut level, &|draft| draft.open([a, b])).ok();
            }
        }
        for key in &old.keys {
            let Some(kept) = ids[key.room].map(|room| Key { room, ..key.clone() }) else { continue };
            let moved =
                |it: &Key| it.name == key.name && (it.room != kept.room || it.position.distance(key.position) > 1e-6);
            if let Some(index) = level.keys.iter().position(moved) {
                let put_back = |draft: &mut Draft<'a>| {
                    draft.level.keys[index] = kept.clone();
                    Ok(())
                };
                attempt(&mut level, &put_back).ok();
            }
        }
        Ok(level)
    }
}

impl From<Box<Failure>> for ReworkError {
    fn from(failure: Box<Failure>) -> Self {
        let remedy = match failure.cause {
            Cause::Stale(_) => "change single rooms instead, or begin again from a seed",
            _ => failure.cause.remedy(),
        };
        Self::new(failure.cause.to_string(), remedy)
    }
}
