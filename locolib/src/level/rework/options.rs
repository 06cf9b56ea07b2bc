//! What is worth offering for one room of a level.

use super::change::{ReworkError, room_of};
use super::draft::Draft;
use super::templates::{Template, Templates};
use crate::Name;
use crate::geometry::Location;

/// What can be tried at one room. Doors match in all of it, but a [`Change`](super::Change) may still find no space.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ReworkOptions {
    /// The other templates that have a door for each of its neighbours: those of its type, and then the rest.
    pub swaps: [Vec<Name>; 2],
    /// Where a room can be added to it.
    pub exits: Vec<FreeExit>,
    /// The rooms that a wall can be opened to.
    pub behind_walls: Vec<usize>,
}

/// An exit that is not in use.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FreeExit {
    /// Its index among the doors of its room's template.
    pub door: usize,
    /// Its middle.
    pub at: Location,
    /// The templates that have a door to join it.
    pub templates: Vec<Name>,
}

pub(super) fn at<'a>(templates: &Templates<'a>, draft: &Draft<'a>, room: usize) -> Result<ReworkOptions, ReworkError> {
    let (level, placed, tolerance) = (&draft.level, room_of(&draft.level, room)?, draft.tolerance);
    let all: Vec<_> =
        templates.kit.rooms.sorted().into_iter().filter_map(|it| templates.get(it.0, false).ok()).collect();
    let doors = |template: &Template<'_>| 0..template.room.doors.len();
    let joined: Vec<_> = level.doors.iter().filter(|door| door.rooms.contains(&room)).collect();
    let leaving = joined.iter().filter(|door| door.rooms[0] == room).count() as u32;
    let serves = |template: &Template<'a>| {
        template.shape().capacity.hosts([joined.len() as u32 - leaving, leaving])
            && joined.iter().all(|door| {
                let is_first = door.rooms[0] == room;
                draft.own(door.rooms[usize::from(is_first)]).is_none_or(|other| {
                    let mut pairs = doors(template).flat_map(|own| other.doors().map(move |theirs| (own, theirs)));
                    pairs.any(|(own, theirs)| match is_first {
                        true => template.leads_into(own, &other.template, theirs, tolerance),
                        false => other.template.leads_into(theirs, template, own, tolerance),
                    })
                })
            })
    };
    let mut options = ReworkOptions::default();
    for template in all.iter().filter(|template| template.name != placed.room && serves(template)) {
        let is_alike = template.room.types.iter().any(|own| *own == placed.room_type);
        options.swaps[usize::from(!is_alike)].push(template.name.into());
    }
    let Some(seat) = draft.own(room) else { return Ok(options) };
    for door in seat.doors().filter(|&door| draft.is_free(room, door)) {
        let joins = |other: &Template<'a>| doors(other).any(|it| seat.template.leads_into(door, other, it, tolerance));
        let templates: Vec<_> = all.iter().filter(|other| joins(other)).map(|other| other.name.into()).collect();
        options.exits.extend((!templates.is_empty()).then(|| FreeExit {
            door,
            at: seat.middle_of(door).location(),
            templates,
        }));
    }
    let around = seat.body().aabb.grown(64.0 * tolerance);
    let near = (0..level.rooms.len()).filter(|&other| draft.own(other).is_some_and(|it| it.body().aabb.meets(&around)));
    options.behind_walls = near.filter(|&other| draft.meeting([room, other]).is_some()).collect();
    Ok(options)
}
