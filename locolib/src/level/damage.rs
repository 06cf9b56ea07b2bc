//! Checks a level that was read from a file.

use super::{Level, PlacedRoom};
use crate::geometry::Point;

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
        let mut ids = of_doors
            .chain(self.walls.iter().map(|wall| wall.room))
            .chain(self.keys.iter().map(|key| key.room))
            .chain([self.start, self.goal]);
        if let Some(id) = ids.find(|&id| id >= self.rooms.len()) {
            return Err(format!("it refers to room {id}, and has only {}", self.rooms.len()));
        }
        self.check_encounters()?;
        let finite =
            |points: &[Point], angle: f64| angle.is_finite() && points.iter().all(|point| point.vector().is_finite());
        let room_holds = |room: &&PlacedRoom| {
            room.outline.len() >= 3
                && finite(&room.outline, room.rotation)
                && finite(&[room.position], 0.0)
                && room.markers.iter().all(|marker| finite(&[marker.position], marker.rotation))
        };
        if let Some(room) = self.rooms.iter().find(|room| !room_holds(room)) {
            return Err(format!("room {} has too few corners, or a number that is not finite", room.id));
        }
        let rest_holds = self.doors.iter().all(|door| finite(&[door.from, door.to, door.position], door.rotation))
            && self.walls.iter().all(|wall| finite(&[wall.from, wall.to, wall.position], wall.rotation))
            && self.keys.iter().all(|key| finite(&[key.position], 0.0));
        if rest_holds { Ok(()) } else { Err("a door, wall or key has a number that is not finite".into()) }
    }
}
