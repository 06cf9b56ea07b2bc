//! The navigation mesh of a level.

use std::sync::{Arc, OnceLock};

use super::options::{NavError, NavOptions};
use super::room_mesh::{RoomMesh, Spot};
use super::triangulate::Face;
use crate::geometry::Location;
use crate::query::index::LevelIndex;
use crate::random::Random;

/// Where the middle of a round walker can be in a level: triangles over its rooms, doorways and floors.
///
/// A room's triangles are made when they are first needed, so a huge level costs only what is asked of it. Threads may
/// share a mesh.
#[derive(Debug)]
pub struct NavMesh {
    index: Arc<LevelIndex>,
    options: NavOptions,
    rooms: Vec<OnceLock<Box<RoomMesh>>>,
}

impl NavMesh {
    /// The mesh for the walker and the obstacles of `options`.
    pub fn new(index: impl Into<Arc<LevelIndex>>, mut options: NavOptions) -> Result<Self, NavError> {
        let index = index.into();
        let level = index.level();
        options.check(level)?;
        options.obstacles.sort_by_key(|obstacle| obstacle.room);
        let rooms = level.rooms.iter().map(|_| OnceLock::new()).collect();
        Ok(Self { index, options, rooms })
    }

    /// The index of its level.
    pub fn index(&self) -> &LevelIndex {
        &self.index
    }

    /// A room's triangles, each counter-clockwise from above.
    pub fn triangles(&self, room: usize) -> Vec<[Location; 3]> {
        let Some(mesh) = self.room(room) else { return Vec::new() };
        let triangle =
            |(face, Face { corners, .. }): (usize, &Face)| corners.map(|point| mesh.location(Spot { face, point }));
        mesh.faces.iter().enumerate().map(triangle).collect()
    }

    /// A point of a room where the walker fits, drawn evenly. `None` if it fits nowhere there.
    /// It is never in a pocket that obstacles cut off from the room's doors.
    pub fn random_point(&self, room: usize, random: &mut Random) -> Option<Location> {
        let mesh = self.room(room)?;
        let face = random.weighted(mesh.weights.iter().copied())?;
        let ([a, b, c], (first, second)) = (mesh.faces[face].corners, (random.unit(), random.unit()));
        // A point in the far half of the parallelogram is folded back into the triangle.
        let (first, second) = if first + second > 1.0 { (1.0 - first, 1.0 - second) } else { (first, second) };
        Some(mesh.location(Spot { face, point: a + (b - a) * first + (c - a) * second }))
    }

    /// The nearest point where the walker fits, in the room that holds `location`.
    pub fn nearest(&self, location: impl Into<Location>) -> Option<Location> {
        let (room, spot) = self.locate(location.into())?;
        Some(self.room(room)?.location(spot))
    }

    pub(super) fn locate(&self, location: Location) -> Option<(usize, Spot)> {
        let room = self.index.room_at(location)?;
        Some((room, self.room(room)?.locate(location)?))
    }

    pub(super) fn room(&self, room: usize) -> Option<&RoomMesh> {
        let new = || Box::new(RoomMesh::new(&self.index, &self.options, room));
        Some(self.rooms.get(room)?.get_or_init(new))
    }
}
