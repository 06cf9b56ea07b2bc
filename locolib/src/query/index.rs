//! Finds the room that holds a point.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use parry2d_f64::utils::point_in_poly2d;

use super::grid::Grid;
use crate::floors::Floors;
use crate::geometry::{Aabb, Cells, Location, Vector, distance_to, edges};
use crate::level::{DamagedLevel, Level, Opening, PlacedDoor, Wall};

/// Feet this little below a floor stand on it. Elevations are written to a ten-millionth.
const FOOTING: f64 = 1e-6;

/// A level, indexed for questions. It takes time linear in the level to make, and threads may share it.
#[derive(Debug)]
pub struct LevelIndex {
    level: Arc<Level>,
    prisms: Vec<Prism>,
    /// The outlines of all rooms, one after another, so that a search touches little memory.
    corners: Vec<Vector>,
    /// By room.
    doors: Vec<Vec<usize>>,
    /// By room, the indices of its walled doors.
    walled: Vec<Vec<usize>>,
    /// Each room's id and the range of its corners, which can so be fetched at the same time as its prism.
    grid: Grid<[u32; 3]>,
    bounds: Aabb,
    /// The lowest and the highest elevation of the rooms that have a height.
    span: [f64; 2],
    floors: OnceLock<Floors>,
}

#[derive(Debug)]
struct Prism {
    corners: Range<usize>,
    span: [f64; 2],
    /// How far its doors lie off it. Joined rooms need meet only within the tolerance, and turning them rounds.
    seam: f64,
}

impl Prism {
    fn distance_in_elevation(&self, elevation: f64) -> f64 {
        (self.span[0] - elevation).max(elevation - self.span[1]).max(0.0)
    }

    /// How far a door lies off its wall, floor or ceiling.
    fn misses(&self, door: &PlacedDoor, outline: &[Vector]) -> f64 {
        let in_plan = |end: Vector| match door.opening {
            Opening::Wall => distance_to_outline(outline, end),
            _ => distance_to_inside(outline, end),
        };
        let points = [door.from, door.position, door.to].map(|point| in_plan(point.vector()));
        points.into_iter().fold(self.distance_in_elevation(door.elevation), f64::max)
    }
}

impl LevelIndex {
    /// `Err` is what [`Level::check`] finds in a level that was changed or damaged.
    pub fn new(level: impl Into<Arc<Level>>) -> Result<Self, DamagedLevel> {
        let level = level.into();
        level.check()?;
        let doors = level.doors_by_room();
        let (mut prisms, mut corners, mut boxes) = (Vec::new(), Vec::new(), Vec::new());
        for (room, doors) in level.rooms.iter().zip(&doors) {
            let first = corners.len();
            corners.extend(room.outline.iter().map(|corner| corner.vector()));
            let (outline, span) = (&corners[first..], room.span().unwrap_or([f64::NEG_INFINITY, f64::INFINITY]));
            let aabb = Aabb::around(outline.iter().copied());
            let mut prism = Prism { corners: first..corners.len(), span, seam: 0.0 };
            let widest = doors.iter().map(|&door| prism.misses(&level.doors[door], outline)).fold(0.0, f64::max);
            prism.seam = widest + 1e-9 * (aabb.max - aabb.min).max_element() + 1e-14 * aabb.min.abs().max_element();
            boxes.push(aabb.grown(prism.seam));
            prisms.push(prism);
        }

        let bounds = Aabb::around(boxes.iter().flat_map(|aabb| [aabb.min, aabb.max]));
        let ends = prisms.iter().flat_map(|prism| prism.span).filter(|end| end.is_finite());
        let span = ends.map(|end| [end; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
        let reach = |prism: &Prism| {
            [prism.span[0] - prism.seam - FOOTING, prism.span[1] + prism.seam].map(|end| end.clamp(span[0], span[1]))
        };
        let furthest = bounds.min.abs().max(bounds.max.abs()).max_element();
        let heights = prisms.iter().map(reach).map(|[low, high]| high - low);
        let cells = Cells {
            width: cell_size(boxes.iter().map(|aabb| (aabb.max - aabb.min).max_element()), furthest),
            height: (span[0] < span[1]).then(|| cell_size(heights, span[0].abs().max(span[1].abs()))),
        };
        let item = |id: usize| [id, prisms[id].corners.start, prisms[id].corners.end].map(|it| it as u32);
        let items: Vec<_> = (0..boxes.len()).map(|id| (boxes[id], reach(&prisms[id]), item(id))).collect();
        let grid = Grid::new(&items, cells);
        let mut walled = vec![Vec::new(); level.rooms.len()];
        level.walls.iter().enumerate().for_each(|(id, wall)| walled[wall.room].push(id));
        Ok(Self { level, prisms, corners, doors, walled, grid, bounds, span, floors: OnceLock::new() })
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Its floors.
    pub fn floors(&self) -> &Floors {
        self.floors.get_or_init(|| Floors::new(&self.level))
    }

    /// The doors of a room.
    pub fn doors(&self, room: usize) -> &[usize] {
        self.doors.get(room).map_or(&[], Vec::as_slice)
    }

    /// The room that holds a point, in constant time. The elevation counts only among rooms that have a height.
    ///
    /// Outlines belong to their rooms, and so does the gap that the tolerance may leave at a door, so every point of
    /// a doorway is in a room. Where one room's floor is another's ceiling, it is the upper.
    pub fn room_at(&self, location: impl Into<Location>) -> Option<usize> {
        let Location { position, elevation } = location.into();
        let (point, feet) = (position.vector(), elevation + FOOTING);
        let probe = Aabb { min: point, max: point };
        if !self.bounds.meets(&probe) || elevation.is_nan() {
            return None;
        }
        let holds_feet = |prism: &Prism| (prism.span[0]..prism.span[1]).contains(&feet);
        let near = self.grid.at(point, elevation.clamp(self.span[0], self.span[1]));
        let nearest = |distance: &dyn Fn(&Prism, &[Vector]) -> Option<f64>| {
            let ranks = near.clone().filter_map(|item| {
                let [id, first, end] = item.map(|it| it as usize);
                let prism = &self.prisms[id];
                Some((!holds_feet(prism), distance(prism, &self.corners[first..end])?, -prism.span[0], id))
            });
            ranks.reduce(|best, rank| if best < rank { best } else { rank }).map(|(.., id)| id)
        };
        let inside =
            |prism: &Prism, outline: &[Vector]| (point_in_poly2d(point, outline) && holds_feet(prism)).then_some(0.0);
        let at_seam = |prism: &Prism, outline: &[Vector]| {
            let is_level = prism.distance_in_elevation(elevation) <= prism.seam + FOOTING;
            is_level.then(|| distance_to_inside(outline, point)).filter(|&it| it <= prism.seam)
        };
        nearest(&inside).or_else(|| nearest(&at_seam))
    }

    pub(super) fn outline(&self, room: usize) -> &[Vector] {
        &self.corners[self.prisms[room].corners.clone()]
    }

    /// How far a room's doors may lie off its outline.
    pub(super) fn seam(&self, room: usize) -> f64 {
        self.prisms[room].seam
    }

    /// The lowest and the highest elevation of a room, which are infinite if it has no height.
    pub(super) fn span(&self, room: usize) -> [f64; 2] {
        self.prisms[room].span
    }

    /// A room's doors that lead nowhere in this level.
    pub(super) fn walled(&self, room: usize) -> impl Iterator<Item = &Wall> {
        self.walled[room].iter().map(|&wall| &self.level.walls[wall])
    }

    /// A room's doors, each with its index and the room on its other side.
    pub(super) fn exits(&self, room: usize) -> impl Iterator<Item = (usize, &PlacedDoor, usize)> + Clone {
        let doors = self.doors(room).iter().map(|&index| (index, &self.level.doors[index]));
        doors.filter_map(move |(index, door)| Some((index, door, door.opposite(room)?)))
    }
}

/// The cubic mean of `sizes`. However they are spread, the rooms then fill a number of cells that is linear in theirs.
/// `furthest` is the largest coordinate, whose cell must have a number.
fn cell_size(sizes: impl ExactSizeIterator<Item = f64>, furthest: f64) -> f64 {
    let count = sizes.len() as f64;
    libm::cbrt(sizes.map(|size| size * size * size).sum::<f64>() / count).max(1e-12 * furthest).max(1e-12)
}

fn distance_to_outline(outline: &[Vector], point: Vector) -> f64 {
    edges(outline).map(|edge| distance_to(edge, point)).fold(f64::INFINITY, f64::min)
}

fn distance_to_inside(outline: &[Vector], point: Vector) -> f64 {
    if point_in_poly2d(point, outline) { 0.0 } else { distance_to_outline(outline, point) }
}
