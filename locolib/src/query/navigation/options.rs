//! Who walks a navigation mesh, and what is in their way.

use crate::geometry::{Point, Rect};
use crate::level::{Level, PlacedMarker};

/// Who walks a [`NavMesh`](super::NavMesh), and what is in their way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NavOptions {
    /// How far the walker's middle stays from walls and obstacles, in the project's units.
    pub radius: f64,
    /// Markers with these tags are obstacles: their polygon, or else their area, or else their point.
    /// Default: `obstacle`.
    pub obstacle_tags: Vec<String>,
    /// Further obstacles: the game's own, or the walls of tile rooms from `TileKit::obstacles`.
    pub obstacles: Vec<Obstacle>,
    /// The project's scale. Ramps have landings of a size in metres, as in a blockout. Default: 1.
    pub metres_per_unit: f64,
}

/// Something in a room that cannot be walked through.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Obstacle {
    /// The id of its room.
    pub room: usize,
    /// A polygon of either winding, a segment or a point, in the level's space.
    pub outline: Vec<Point>,
    /// How high it stands. It counts only in a room with floors above each other. Without one, it is on them all.
    pub elevation: Option<f64>,
}

/// What is wrong with some [`NavOptions`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no navigation mesh can be made: {0}")]
pub struct NavError(String);

impl NavOptions {
    /// The defaults, for a walker of this radius.
    pub fn new(radius: f64) -> Self {
        Self { radius, obstacle_tags: vec!["obstacle".into()], obstacles: Vec::new(), metres_per_unit: 1.0 }
    }

    /// Adds obstacles.
    #[must_use]
    pub fn with_obstacles(mut self, obstacles: impl IntoIterator<Item = Obstacle>) -> Self {
        self.obstacles.extend(obstacles);
        self
    }

    pub(super) fn check(&self, level: &Level) -> Result<(), NavError> {
        let is_finite = |obstacle: &Obstacle| {
            obstacle.outline.iter().all(|corner| corner.vector().is_finite())
                && obstacle.elevation.is_none_or(f64::is_finite)
        };
        let fault = if !(0.0..=f64::MAX).contains(&self.radius) {
            format!("the radius is {}; use a number from 0", self.radius)
        } else if !(self.metres_per_unit > 0.0 && self.metres_per_unit.is_finite()) {
            format!("metres per unit is {}; use a number above 0", self.metres_per_unit)
        } else if let Some(index) = self.obstacles.iter().position(|it| it.room >= level.rooms.len()) {
            format!("obstacle {index} is in room {}, which the level lacks", self.obstacles[index].room)
        } else if let Some(index) = self.obstacles.iter().position(|it| !is_finite(it)) {
            format!("obstacle {index} has a number that is not finite")
        } else {
            return Ok(());
        };
        Err(NavError(fault))
    }

    /// Those of one room. `obstacles` must be sorted by room.
    pub(super) fn obstacles_in(&self, level: &Level, room: usize) -> impl Iterator<Item = Obstacle> {
        let [first, end] = [room, room + 1].map(|room| self.obstacles.partition_point(|it| it.room < room));
        let markers = level.rooms[room].markers.iter();
        let markers = markers.filter(|marker| self.obstacle_tags.iter().any(|tag| *tag == marker.tag));
        markers.map(move |marker| Obstacle::of_marker(room, marker)).chain(self.obstacles[first..end].iter().cloned())
    }
}

impl Obstacle {
    /// An obstacle on every floor of a room.
    pub fn new<P: Into<Point>>(room: usize, outline: impl IntoIterator<Item = P>) -> Self {
        Self { room, outline: outline.into_iter().map(Into::into).collect(), elevation: None }
    }

    fn of_marker(room: usize, marker: &PlacedMarker) -> Self {
        let outline = match marker.size() {
            _ if !marker.points.is_empty() => marker.points.clone(),
            Some(size) => {
                let area = Rect { min: size.map(|side| -side / 2.0), max: size.map(|side| side / 2.0) };
                area.corners().map(|corner| marker.pose().apply(corner)).into()
            }
            None => vec![marker.position],
        };
        Self { room, outline, elevation: Some(marker.elevation) }
    }
}
