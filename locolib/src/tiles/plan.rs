//! A map as one grid of what its cells mean.

use rustc_hash::{FxHashMap, FxHashSet};

use super::grid::CellRect;
use super::maps::{Layer, Map, Projection, SourceTile};
use super::meaning::{Meaning, Meanings};
use super::object::{MapObject, Shape};
use crate::geometry::{Vector, signed_area};

/// What lies on a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks {
    pub wall: bool,
    /// Anything but a wall is drawn here.
    pub painted: bool,
    /// A layer that is not hidden has a tile here.
    pub shown: bool,
    pub door: bool,
    pub outline: bool,
    /// A tile for the joined state of a doorway.
    pub open: bool,
    /// A tile for the sealed state.
    pub closed: bool,
}

pub(crate) struct Plan {
    pub area: CellRect,
    marks: Vec<Marks>,
}

impl Plan {
    pub fn new(map: &Map, meanings: &Meanings) -> Self {
        let area = map.bounds.unwrap_or_default();
        let mut plan = Self { area, marks: vec![Marks::default(); area.area() as usize] };
        for layer in &map.layers {
            let (of_layer, mut known) = (meanings.layer(layer), FxHashMap::default());
            if meanings.marks_the_floor(layer, of_layer) {
                let floor = layer.tiles.iter().flat_map(|tile| covered(map, layer, of_layer, tile).cells());
                let floor: FxHashSet<_> = floor.collect();
                area.cells().zip(&mut plan.marks).for_each(|(cell, marks)| marks.wall |= !floor.contains(&cell));
            }
            for tile in &layer.tiles {
                let meaning = *known.entry(tile.tile.id()).or_insert_with(|| meanings.tile(layer, of_layer, tile.tile));
                for index in covered(map, layer, of_layer, tile).cells().filter_map(|cell| area.index(cell)) {
                    let marks = &mut plan.marks[index];
                    marks.outline |= of_layer == Some(Meaning::Outline);
                    marks.shown |= layer.style.visible;
                    match meaning {
                        Some(Meaning::Wall) => marks.wall = true,
                        Some(Meaning::Door) => marks.door = true,
                        Some(Meaning::Open) => marks.open = true,
                        Some(Meaning::Closed) => marks.closed = true,
                        Some(Meaning::Outline) => (marks.outline, marks.painted) = (true, true),
                        _ => marks.painted = true,
                    }
                }
            }
        }
        // A cell is also blocked if the middles of its four quarters are, so a crack between two boxes is no way through.
        let mut quarters = FxHashMap::<usize, u8>::default();
        let (walls, others): (Vec<_>, Vec<_>) = map.objects.iter().partition(|it| meanings.object(it) == Meaning::Wall);
        for wall in walls {
            let line = as_boundary(wall, &others);
            let object = line.as_ref().unwrap_or(wall);
            under(object, map.cell, area, |index| plan.marks[index].wall = true);
            let corners = if matches!(object.shape, Shape::Polyline(_)) { Vec::new() } else { object.corners() };
            for (bit, shift) in [[-0.25, -0.25], [0.25, -0.25], [-0.25, 0.25], [0.25, 0.25]].into_iter().enumerate() {
                let moved = |corner: &[f64; 2]| [0, 1].map(|it| corner[it] / f64::from(map.cell[it]) + shift[it]);
                fill(&corners.iter().map(moved).collect::<Vec<_>>(), area, |index| {
                    if !plan.marks[index].wall {
                        *quarters.entry(index).or_default() |= 1 << bit;
                    }
                });
            }
        }
        quarters.into_iter().filter(|it| it.1 == 0b1111).for_each(|(index, _)| plan.marks[index].wall = true);
        plan
    }

    pub fn at(&self, cell: [i32; 2]) -> Marks {
        self.area.index(cell).map_or_else(Marks::default, |index| self.marks[index])
    }
}

/// A polygon of wall that holds most of the `others` is no block, but the line around the floor.
pub(crate) fn as_boundary(wall: &MapObject, others: &[&MapObject]) -> Option<MapObject> {
    const SAMPLE: usize = 32;
    let Shape::Polygon(corners) = &wall.shape else { return None };
    let sample = || others.iter().step_by(others.len().div_ceil(SAMPLE).max(1));
    let is_held =
        |object: &&&MapObject| crossings(corners, object.centre[1]).filter(|&x| x < object.centre[0]).count() % 2 == 1;
    let held = sample().filter(is_held).count();
    (held > 1 && 2 * held > sample().count())
        .then(|| MapObject { shape: Shape::Polyline([corners, &corners[..1]].concat()), ..wall.clone() })
}

/// Where the sides of a polygon cross the level `y`.
fn crossings(corners: &[[f64; 2]], y: f64) -> impl Iterator<Item = f64> {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1)).filter(move |(a, b)| (a[1] > y) != (b[1] > y));
    edges.map(move |(a, b)| a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]))
}

/// The map's cells that a tile stands for. Only a layer with a meaning moves with its offset: on any other it is a
/// trick of the picture, such as the tops of walls.
pub(crate) fn covered(map: &Map, layer: &Layer, meaning: Option<Meaning>, tile: &SourceTile) -> CellRect {
    let moves = meaning.is_some_and(|it| it != Meaning::Scenery) && map.projection == Projection::Orthogonal;
    let span = |axis: usize| {
        let (own, cell) = (layer.cell[axis], map.cell[axis]);
        let start = tile.cell[axis] * own + if moves { layer.offset[axis] } else { 0 };
        ((start + own.min(cell) / 2).div_euclid(cell), (own / cell).clamp(1, 64))
    };
    let [(left, width), (top, height)] = [0, 1].map(span);
    CellRect { first: [left, top], size: [width, height] }
}

/// Visits the index in `area` of each cell whose middle is inside `corners`, which are in cells.
pub(crate) fn fill(corners: &[[f64; 2]], area: CellRect, mut visit: impl FnMut(usize)) {
    let within = |axis: usize, low: f64, high: f64| {
        let [low, high] = [low, high].map(|at| (at - 0.5).ceil() as i32);
        low.max(area.first[axis])..high.min(area.first[axis] + area.size[axis])
    };
    let (top, bottom) =
        corners.iter().fold((f64::MAX, f64::MIN), |(top, bottom), it| (top.min(it[1]), bottom.max(it[1])));
    for row in within(1, top, bottom) {
        let mut crossings: Vec<_> = crossings(corners, f64::from(row) + 0.5).collect();
        crossings.sort_by(f64::total_cmp);
        for &[left, right] in crossings.as_chunks().0 {
            within(0, left, right).filter_map(|column| area.index([column, row])).for_each(&mut visit);
        }
    }
}

/// A line that runs between two rows of cells has its wall on one side: away from the map's middle, or within a loop that
/// is too small to be the room. It is 1 or -1.
fn wall_side(line: &[[f64; 2]], area: CellRect) -> f64 {
    let middle = [0, 1].map(|axis| f64::from(area.first[axis]) + f64::from(area.size[axis]) / 2.0);
    let swept = signed_area([middle].iter().chain(line).copied());
    let is_pillar = line.first() == line.last() && swept.abs() < area.area() as f64 / 8.0;
    if is_pillar == (swept > 0.0) { 1.0 } else { -1.0 }
}

/// Visits the index of each cell that `object` blocks. One that is thinner than a cell blocks those along it.
fn under(object: &MapObject, cell: [i32; 2], area: CellRect, mut visit: impl FnMut(usize)) {
    let in_cells = |points: Vec<[f64; 2]>| -> Vec<_> {
        points.into_iter().map(|point| [0, 1].map(|axis| point[axis] / f64::from(cell[axis]))).collect()
    };
    let [width, height] = object.size;
    let line = match &object.shape {
        Shape::Polyline(points) => points.clone(),
        Shape::Rectangle if width.min(height) < f64::from(cell[0].min(cell[1])) => {
            let reach = (width - height).abs() / 2.0;
            [-reach, reach].map(|at| object.at(if width > height { [at, 0.0] } else { [0.0, at] })).into()
        }
        // A box just past the map's edge closes the cells there.
        _ => {
            let (around, last) = (area.grown(1), area.last());
            return fill(&in_cells(object.corners()), around, |index| {
                let cell = [index % around.size[0] as usize, index / around.size[0] as usize];
                let cell = [0, 1].map(|it| (around.first[it] + cell[it] as i32).min(last[it]).max(area.first[it]));
                area.index(cell).into_iter().for_each(&mut visit);
            });
        }
    };
    let longest = f64::from(area.size[0] + area.size[1]);
    let line = in_cells(line);
    let outward = 1e-4 * wall_side(&line, area);
    let aside =
        |pair: &[[f64; 2]]| (Vector::from(pair[1]) - Vector::from(pair[0])).perp().normalize_or_zero() * outward;
    let mut block = |at: Vector| {
        // A wall that is drawn just past the map's edge is the wall of the cells there.
        let nearest = |axis: usize| {
            let cell = at[axis].floor() as i32;
            cell.saturating_add(i32::from(cell == area.first[axis] - 1) - i32::from(cell == area.last()[axis] + 1))
        };
        area.index([0, 1].map(nearest)).into_iter().for_each(&mut visit);
    };
    let mut before = line.windows(2).next_back().filter(|_| line.first() == line.last()).map(aside);
    for pair in line.windows(2) {
        let ([from, to], aside) = ([pair[0], pair[1]].map(Vector::from), aside(pair));
        before.replace(aside).into_iter().for_each(|before| block(from + before + aside));
        let steps = (2.0 * (to - from).abs().max_element().min(longest)).ceil().max(1.0);
        // A line that ends on a line of the grid does not reach the cell beyond.
        (0..=steps as u32)
            .for_each(|step| block(from.lerp(to, (f64::from(step) / steps).clamp(1e-6, 1.0 - 1e-6)) + aside));
    }
}
