//! The walls of tile rooms, for a navigation mesh.

use super::error::TileError;
use super::kit::TileKit;
use crate::geometry::Rect;
use crate::level::Level;
use crate::query::Obstacle;

impl TileKit {
    /// The solid tiles of `level`, with its joined doorways open, for
    /// [`NavOptions::with_obstacles`](crate::query::NavOptions::with_obstacles). It takes rooms at any angle.
    pub fn obstacles(&self, level: &Level) -> Result<Vec<Obstacle>, TileError> {
        level.rooms.iter().try_for_each(|room| self.room(&room.room).map(drop))?;
        let mut obstacles = Vec::new();
        for (room, look) in level.rooms.iter().zip(self.looks(level)) {
            let blocks = stacked(look.map(|look| look.walls()).unwrap_or_default());
            obstacles
                .extend(blocks.iter().map(|it| Obstacle::new(room.id, it.corners().map(|it| room.pose().apply(it)))));
        }
        Ok(obstacles)
    }
}

/// Joins stretches of rows that stand exactly on each other.
fn stacked(mut rows: Vec<Rect>) -> Vec<Rect> {
    let order = |row: &Rect| [row.min[0], row.max[0], row.min[1]];
    rows.sort_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal));
    let columns = rows.chunk_by(|below, above| [below.min[0], below.max[0], below.max[1]] == order(above));
    columns.map(|column| Rect { min: column[0].min, max: column[column.len() - 1].max }).collect()
}
