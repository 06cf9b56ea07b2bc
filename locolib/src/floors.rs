//! The floors of a level, for pictures that show one at a time.

use std::ops::RangeInclusive;

use crate::geometry::{Point, Rect};
use crate::level::{Level, Opening, PlacedDoor};

/// A level's rooms, sorted into floors. A flat level has one.
///
/// A room is on each floor from that of its lowest doorway to that of its highest, so a stair is on two.
/// Elevations that are closer than three quarters of the lowest room's height are one floor.
///
/// ```
/// let level = locolib::Project::sample().generator("sector")?.generate(7)?;
/// let floors = locolib::floors::Floors::new(&level);
/// assert_eq!((floors.count(), floors.of_room(level.goal)), (1, 0..=0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Floors {
    /// Where each begins, from the lowest up.
    elevations: Vec<f64>,
    /// The lowest and the highest elevation that each room is walked at.
    sills: Vec<[f64; 2]>,
    start: usize,
}

/// A way from one floor to another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Climb {
    /// The floor that it leaves.
    pub floor: usize,
    /// A hatch, or the middle of the box around a stair.
    pub position: Point,
    /// Whether it leads up.
    pub is_up: bool,
}

impl Floors {
    /// The level must be [whole](Level::check).
    pub fn new(level: &Level) -> Self {
        let doors = level.doors.iter().flat_map(|door| door.rooms.map(|room| (room, door.opening, door.elevation)));
        let doors = doors.chain(level.walls.iter().map(|wall| (wall.room, wall.opening, wall.elevation)));
        let doorways = doors.filter(|&(_, opening, _)| opening == Opening::Wall);
        let mut sills: Vec<Option<[f64; 2]>> = vec![None; level.rooms.len()];
        for (room, _, sill) in doorways.clone() {
            sills[room] = Some(sills[room].map_or([sill; 2], |[low, high]| [low.min(sill), high.max(sill)]));
        }
        let sills = sills.into_iter().zip(&level.rooms);
        let sills: Vec<_> = sills.map(|(sills, room)| sills.unwrap_or([room.elevation + room.bottom; 2])).collect();

        let heights = level.rooms.iter().map(|room| room.height).filter(|&height| height > 0.0);
        let gap = 0.75 * heights.fold(f64::INFINITY, f64::min);
        let mut elevations: Vec<_> = sills.iter().map(|[low, _]| *low).chain(doorways.map(|(.., sill)| sill)).collect();
        elevations.sort_by(f64::total_cmp);
        elevations.dedup_by(|next, first| *next - *first < gap);
        Self { elevations, sills, start: level.start }
    }

    /// How many there are. They are counted from the lowest.
    pub fn count(&self) -> usize {
        self.elevations.len()
    }

    /// The elevation where one begins.
    pub fn elevation(&self, floor: usize) -> f64 {
        self.elevations[floor]
    }

    /// What people call it: the start is on floor 0, and the one below is -1.
    pub fn number(&self, floor: usize) -> i32 {
        floor as i32 - *self.of_room(self.start).start() as i32
    }

    /// The lowest elevation that a room is walked at.
    pub fn ground(&self, room: usize) -> f64 {
        self.sills[room][0]
    }

    /// The floors that a room is on.
    pub fn of_room(&self, room: usize) -> RangeInclusive<usize> {
        let [low, high] = self.sills[room].map(|sill| self.at(sill));
        low..=high
    }

    /// The floor of something in a room, such as a marker.
    pub fn within(&self, room: usize, elevation: f64) -> usize {
        let [low, high] = self.sills[room];
        self.at(elevation.clamp(low, high))
    }

    /// The floor that a door is on in each of its rooms. Only those of a hatch differ.
    pub fn of_door(&self, door: &PlacedDoor) -> [usize; 2] {
        door.rooms.map(|room| self.within(room, door.elevation))
    }

    /// Every way up and down: each stair on each of its floors, and each hatch from both sides.
    pub fn climbs(&self, level: &Level) -> Vec<Climb> {
        let both_ways = |[low, high]: [usize; 2], position| {
            [Climb { floor: low, position, is_up: true }, Climb { floor: high, position, is_up: false }]
        };
        let stairs = level.rooms.iter().flat_map(|room| {
            let (low, high) = self.of_room(room.id).into_inner();
            (low..high).flat_map(|floor| {
                let Rect { min, max } = Rect::around(room.outline.iter().copied()).unwrap_or_default();
                both_ways([floor, floor + 1], Point::new(min[0].midpoint(max[0]), min[1].midpoint(max[1])))
            })
        });
        let hatches = level.doors.iter().map(|door| (self.of_door(door), door.position)).filter(|([a, b], _)| a != b);
        stairs.chain(hatches.flat_map(|([a, b], position)| both_ways([a.min(b), a.max(b)], position))).collect()
    }

    fn at(&self, elevation: f64) -> usize {
        self.elevations.partition_point(|&first| first <= elevation).saturating_sub(1)
    }
}
