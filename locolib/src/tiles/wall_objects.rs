//! Cuts and adds to walls that are objects, so that a game which collides with them finds the doorways as they are drawn.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;

use super::grid::CellRect;
use super::object::{MapObject, Shape};
use crate::geometry::{Point, Rect, Vector};
use crate::rounding::rounded;

/// The pixels of some cells.
fn pixels(cells: CellRect, cell: [i32; 2]) -> Rect {
    let corner = |end: i32| [0, 1].map(|axis| f64::from((cells.first[axis] + end * cells.size[axis]) * cell[axis]));
    Rect { min: corner(0), max: corner(1) }
}

/// `walls` with a way along the axis `through` cut out of them, at `cells`.
pub(super) fn opened(walls: Vec<MapObject>, cells: CellRect, through: usize, cell: [i32; 2]) -> Vec<MapObject> {
    // A wall that is a little thicker than its cells must leave no sliver across the way.
    let exact = pixels(cells, cell);
    let (mut long, reach) = (exact, f64::from(cell[through]) / 2.0);
    (long.min[through], long.max[through]) = (exact.min[through] - reach, exact.max[through] + reach);
    let (mut parts, mut cut_line) = (Vec::new(), None);
    for wall in walls {
        let Some(own) = without(&wall, if matches!(wall.shape, Shape::Tile(_)) { exact } else { long }) else {
            parts.push(wall);
            continue;
        };
        if matches!(wall.shape, Shape::Polyline(_)) && own.iter().map(|part| &part.shape).ne([&wall.shape]) {
            cut_line = Some(wall);
        }
        parts.extend(own);
    }
    // A line has no thickness, so the way through its wall needs sides.
    for (like, side) in cut_line.iter().flat_map(|like| [exact.min, exact.max].map(|side| (like, side))) {
        let mut ends = vec![side; 2];
        (ends[0][through], ends[1][through]) = (exact.min[through], exact.max[through]);
        parts.push(MapObject { id: 0, shape: Shape::Polyline(ends.clone()), ..placed(like, bounds(&ends)) });
    }
    parts
}

/// What is left of `wall` outside `hole`, unless it is clear of it. Only the first part keeps the id.
fn without(wall: &MapObject, hole: Rect) -> Option<Vec<MapObject>> {
    let corners = wall.corners();
    let bounds = bounds(&corners);
    if (0..2).any(|axis| hole.min[axis] >= bounds.max[axis] || hole.max[axis] <= bounds.min[axis]) {
        return None;
    }
    let line = |shape: Shape, corners: &[[f64; 2]]| MapObject { shape, ..placed(wall, self::bounds(corners)) };
    let mut parts: Vec<MapObject> = match wall.shape {
        Shape::Polyline(_) => outside(&corners, hole).iter().map(|it| line(Shape::Polyline(it.clone()), it)).collect(),
        Shape::Rectangle | Shape::Tile(_) if wall.rotation % 90.0 == 0.0 => {
            around(bounds, hole).map(|part| placed(wall, part)).collect()
        }
        _ => {
            let Rect { min, max } = hole;
            let hole = [min, [max[0], min[1]], max, [min[0], max[1]]];
            let shapes = corners.overlay(&hole.to_vec(), OverlayRule::Difference, FillRule::NonZero);
            let outlines = shapes.into_iter().flat_map(|shape| shape.into_iter().take(1));
            let outlines = outlines.map(|it| Vec::from_iter(it.into_iter().map(|at| at.map(to_thousandths))));
            outlines.map(|it| line(Shape::Polygon(it.clone()), &it)).collect()
        }
    };
    parts.iter_mut().skip(1).for_each(|part| part.id = 0);
    Some(parts)
}

/// Walls that fill `cells`, like the nearest of `walls`. Where that is one tile, each cell gets one.
pub(super) fn filling(walls: &[MapObject], cells: CellRect, cell: [i32; 2]) -> Vec<MapObject> {
    let (rect, size) = (pixels(cells, cell), cell.map(f64::from));
    let middle = Vector::from(rect.min).midpoint(rect.max.into());
    let distance = |wall: &&MapObject| middle.distance(wall.centre.into());
    let Some(like) = walls.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))) else { return Vec::new() };
    let like = MapObject { id: 0, raw: None, ..like.clone() };
    if matches!(like.shape, Shape::Tile(_)) && like.size == size {
        return cells.cells().map(|first| placed(&like, pixels(CellRect { first, size: [1, 1] }, cell))).collect();
    }
    // A wall that was drawn freehand may end short of its last cell.
    let mut sealed = rect;
    for Rect { min, max } in walls.iter().map(|wall| bounds(&wall.corners())) {
        for (along, across) in [(0, 1), (1, 0)] {
            let is_beside = min[across] < rect.max[across] && max[across] > rect.min[across];
            let is_slit = |width: f64| is_beside && width > 0.0 && width <= size[along] / 2.0;
            if is_slit(rect.min[along] - max[along]) {
                sealed.min[along] = max[along].min(sealed.min[along]);
            } else if is_slit(min[along] - rect.max[along]) {
                sealed.max[along] = min[along].max(sealed.max[along]);
            }
        }
    }
    vec![MapObject { shape: Shape::Rectangle, ..placed(&like, sealed) }]
}

/// The overlay counts in steps that are no round number.
fn to_thousandths(at: f64) -> f64 {
    (at * 1000.0).round() / 1000.0
}

fn bounds(corners: &[[f64; 2]]) -> Rect {
    Rect::around(corners.iter().map(|corner| Point::from(corner.map(rounded)))).unwrap_or_default()
}

fn placed(like: &MapObject, Rect { min, max }: Rect) -> MapObject {
    let (centre, size) = ([0, 1].map(|it| min[it].midpoint(max[it])), [0, 1].map(|it| max[it] - min[it]));
    MapObject { centre, size, rotation: 0.0, ..like.clone() }
}

/// The parts of `wall` to the left and right of `hole`, and above and below it.
fn around(wall: Rect, hole: Rect) -> impl Iterator<Item = Rect> {
    let Rect { min: [left, top], max: [right, bottom] } = wall;
    let (from, to) = (hole.min[0].max(left), hole.max[0].min(right));
    let parts = [
        [left, top, from, bottom],
        [to, top, right, bottom],
        [from, top, to, hole.min[1]],
        [from, hole.max[1], to, bottom],
    ];
    let parts = parts.into_iter().filter(|[left, top, right, bottom]| left < right && top < bottom);
    parts.map(|[left, top, right, bottom]| Rect { min: [left, top], max: [right, bottom] })
}

/// The stretches of a line that are not within `hole`, by Liang and Barsky's clipping.
fn outside(line: &[[f64; 2]], hole: Rect) -> Vec<Vec<[f64; 2]>> {
    let (mut stretches, mut current) = (Vec::new(), Vec::from_iter(line.first().copied()));
    for (&from, &to) in line.iter().zip(line.iter().skip(1)) {
        let (mut enters, mut leaves) = (0.0f64, 1.0f64);
        for axis in 0..2 {
            if from[axis] != to[axis] {
                let [a, b] = [hole.min, hole.max].map(|side| (side[axis] - from[axis]) / (to[axis] - from[axis]));
                (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
            } else if from[axis] <= hole.min[axis] || from[axis] >= hole.max[axis] {
                leaves = 0.0;
            }
        }
        if enters < leaves {
            let at = |share: f64| <[f64; 2]>::from(Vector::from(from).lerp(to.into(), share)).map(rounded);
            current.push(at(enters));
            stretches.push(std::mem::replace(&mut current, vec![at(leaves)]));
        }
        current.push(to);
    }
    stretches.push(current);
    stretches.iter_mut().for_each(Vec::dedup);
    stretches.retain(|stretch| stretch.len() > 1);
    stretches
}
