//! A map of the rooms that a player has been in.

use std::collections::BTreeSet;

use parry2d_f64::utils::point_in_poly2d;
use serde::Serialize;

use super::index::LevelIndex;
use crate::geometry::{Aabb, Point, Rect, Vector, edges};

/// The rooms that a player has been in, and their doors, in the level's space.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Minimap {
    /// The smallest rectangle that holds its rooms.
    pub bounds: Rect,
    /// By rising id.
    pub rooms: Vec<MapRoom>,
    /// By rising index.
    pub doors: Vec<MapDoor>,
}

/// A room of a [`Minimap`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MapRoom {
    /// Its id.
    pub room: usize,
    /// Its corners, counter-clockwise.
    pub outline: Vec<Point>,
}

/// A doorway or a hatch of a [`Minimap`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MapDoor {
    /// Its index in the level.
    pub door: usize,
    /// One end.
    pub from: Point,
    /// The other end.
    pub to: Point,
    /// Whether the player has been on both sides of it.
    pub explored: bool,
}

/// What a pixel of a [`Minimap`] shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum MapPixel {
    /// Nothing that the player has seen.
    #[default]
    Empty,
    /// The inside of a room.
    Floor,
    /// Its outline.
    Wall,
    /// A door that the player has been on both sides of.
    Door,
    /// A door to a room that the player has not been in.
    Unexplored,
}

impl LevelIndex {
    /// A map of the `visited` rooms, such as [`Walk::visited`](crate::level::Walk::visited) gives.
    /// With a `floor`, which is one of [`floors`](Self::floors), it has only the rooms and doors of that floor.
    pub fn minimap(&self, visited: impl IntoIterator<Item = usize>, floor: Option<usize>) -> Minimap {
        let level = self.level();
        let visited: BTreeSet<_> = visited.into_iter().filter(|&room| room < level.rooms.len()).collect();
        let shown = visited.iter().filter(|&&room| floor.is_none_or(|it| self.floors().of_room(room).contains(&it)));
        let mut map = Minimap::default();
        for &room in shown {
            map.rooms.push(MapRoom { room, outline: level.rooms[room].outline.clone() });
            for (door, placed, beyond) in self.exits(room) {
                if floor.is_none_or(|floor| self.floors().within(room, placed.elevation) == floor) {
                    map.doors.push(MapDoor {
                        door,
                        from: placed.from,
                        to: placed.to,
                        explored: visited.contains(&beyond),
                    });
                }
            }
        }
        map.doors.sort_by_key(|door| door.door);
        map.doors.dedup();
        map.bounds = Rect::around(map.rooms.iter().flat_map(|room| room.outline.iter().copied())).unwrap_or_default();
        map
    }
}

impl Minimap {
    /// The map as a picture of this width and height, row by row from the top. It fits whole, in the middle.
    pub fn pixels(&self, size: [u16; 2]) -> Vec<MapPixel> {
        let [width, height] = size.map(usize::from);
        let mut pixels = vec![MapPixel::Empty; width * height];
        let on_map = |point: Point| self.to_pixel(point, size).vector();
        let outlines: Vec<Vec<_>> =
            self.rooms.iter().map(|it| it.outline.iter().copied().map(on_map).collect()).collect();
        for outline in &outlines {
            let Aabb { min, max } = Aabb::around(outline.iter().copied());
            for y in min.y as usize..(max.y.ceil() as usize).min(height) {
                for x in min.x as usize..(max.x.ceil() as usize).min(width) {
                    if point_in_poly2d(Vector::new(x as f64, y as f64) + 0.5, outline) {
                        pixels[y * width + x] = MapPixel::Floor;
                    }
                }
            }
        }
        let walls = outlines.iter().flat_map(|outline| edges(outline)).map(|edge| (edge, MapPixel::Wall));
        let doors = self.doors.iter().map(|door| {
            ((on_map(door.from), on_map(door.to)), if door.explored { MapPixel::Door } else { MapPixel::Unexplored })
        });
        for ((from, to), pixel) in walls.chain(doors) {
            let steps = ((4.0 * from.distance(to)) as usize).clamp(1, 4 * (width + height) + 1);
            for at in (0..=steps).map(|step| from.lerp(to, step as f64 / steps as f64)) {
                // The margin keeps a door on the pixels of a wall that runs along the border between two.
                let [x, y] = (at + 1e-6).to_array().map(|it| it as usize);
                if x < width && y < height {
                    pixels[y * width + x] = pixel;
                }
            }
        }
        pixels
    }

    /// Where a point of the level is in [`pixels`](Self::pixels) of that size, from the top left corner.
    pub fn to_pixel(&self, point: impl Into<Point>, size: [u16; 2]) -> Point {
        let (size, Rect { min, max }) = (Vector::from(size.map(f64::from)), self.bounds);
        let scale = Some(((size - 1.0) / Vector::from(self.bounds.size())).min_element()).filter(|it| it.is_finite());
        let offset = point.into().vector() - Vector::from(min).midpoint(max.into());
        Point::of(size / 2.0 + offset * Vector::new(1.0, -1.0) * scale.unwrap_or(1.0))
    }
}
