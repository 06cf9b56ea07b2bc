//! Checks a level that was read from a file.

use super::output::{Level, PlacedRoom};
use super::placed_encounter::PlacedEncounter;
use crate::geometry::Point;
use crate::problem::{Path, Problems};

/// What is wrong with a level that was edited or cut short.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the level is damaged: {0}")]
pub struct DamagedLevel(pub String);

impl Level {
    /// Whether a level that was read from a file is whole: every id names a room, and every number is finite.
    /// Generated levels always are.
    pub fn check(&self) -> Result<(), DamagedLevel> {
        self.find_damage().map_err(DamagedLevel)
    }

    fn find_damage(&self) -> Result<(), String> {
        if self.format > Self::FORMAT {
            return Err(format!("it has format {}, so it needs a newer release", self.format));
        }
        if let Some((index, room)) = self.rooms.iter().enumerate().find(|(index, room)| room.id != *index) {
            return Err(format!("room {index} has the id {}", room.id));
        }
        let of_doors = self.doors.iter().flat_map(|door| door.rooms);
        let mut ids =
            of_doors
                .chain(self.walls.iter().map(|wall| wall.room))
                .chain(self.keys.iter().map(|key| key.room))
                .chain(self.props.iter().map(|prop| prop.room))
                .chain(self.branches.iter().flat_map(|branch| {
                    branch.rooms.iter().copied().chain([branch.from]).chain(usize::try_from(branch.to))
                }))
                .chain([self.start, self.goal]);
        if let Some(id) = ids.find(|&id| id >= self.rooms.len()) {
            return Err(format!("it refers to room {id}, and has only {}", self.rooms.len()));
        }
        if let Some(prop) = self.props.iter().find(|prop| prop.marker >= self.rooms[prop.room].markers.len()) {
            return Err(format!("a prop stands on marker {} of room {}, which has none such", prop.marker, prop.room));
        }
        self.check_encounters()?;
        let finite =
            |points: &[Point], number: f64| number.is_finite() && points.iter().all(|point| point.vector().is_finite());
        let room_holds = |room: &&PlacedRoom| {
            room.outline.len() >= 3
                && finite(&room.outline, room.rotation)
                && finite(&[room.position], 0.0)
                && [room.elevation, room.bottom, room.height].iter().all(|number| number.is_finite())
                && room.markers.iter().all(|marker| finite(&[marker.position], marker.rotation + marker.elevation))
        };
        if let Some(room) = self.rooms.iter().find(|room| !room_holds(room)) {
            return Err(format!("room {} has too few corners, or a number that is not finite", room.id));
        }
        let rest_holds =
            self.doors.iter().all(|door| finite(&[door.from, door.to, door.position], door.rotation + door.elevation))
                && self
                    .walls
                    .iter()
                    .all(|wall| finite(&[wall.from, wall.to, wall.position], wall.rotation + wall.elevation))
                && self.props.iter().all(|prop| finite(&[prop.position], prop.rotation + prop.elevation))
                && self.keys.iter().all(|key| finite(&[key.position], key.elevation));
        if rest_holds { Ok(()) } else { Err("a door, wall, key or prop has a number that is not finite".into()) }
    }

    fn check_encounters(&self) -> Result<(), String> {
        if !self.encounters.is_sorted_by(|a, b| a.room < b.room) {
            return Err("its encounters are not in the order of their rooms, one to a room".into());
        }
        if !self.intensity.iter().all(|point| point.room < self.rooms.len() && point.value.is_finite()) {
            return Err("its intensity names a room that it lacks, or has a number that is not finite".into());
        }
        self.encounters.iter().try_for_each(|encounter| {
            encounter.check(self).map_err(|fault| format!("the encounter of room {} {fault}", encounter.room))
        })
    }
}

impl PlacedEncounter {
    /// For one that was read from a file: whether it can be played in `level`.
    fn check(&self, level: &Level) -> Result<(), String> {
        let room = level.rooms.get(self.room).ok_or("is in no room of the level")?;
        let is_of_room = |door: usize| level.doors.get(door).is_some_and(|door| door.rooms.contains(&self.room));
        if let Some(door) = self.shuts.iter().find(|&&door| !is_of_room(door)) {
            return Err(format!("shuts door {door}, which is not one of that room's"));
        }
        let table = self.table();
        let mut tags = table.waves.iter().flat_map(|wave| wave.named_lanes());
        if let Some(tag) = tags.find(|&tag| !room.markers.iter().any(|marker| marker.tag == tag)) {
            return Err(format!("spawns at `{tag}`, and that room has no such marker"));
        }
        if self.waves.iter().any(|wave| wave.marker.is_empty()) {
            return Err("has a wave with no marker".into());
        }
        if ![self.seconds, self.strength, self.threat].iter().all(|number| (0.0..=f64::MAX).contains(number)) {
            return Err("has a number that is negative or not finite".into());
        }
        let mut problems = Problems::default();
        table.validate(&Path::default(), &mut problems);
        problems
            .errors()
            .next()
            .map_or(Ok(()), |first| Err(format!("has an error in {}: {}", first.path, first.message)))
    }
}
