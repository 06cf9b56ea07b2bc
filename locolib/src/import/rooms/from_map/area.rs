//! The rooms of a map, as outlines.

use super::enclosure::{self, Objects};
use super::regions::{Cells, Regions};
use crate::foreign::Fault;
use crate::foreign::words::quoted;
use crate::geometry::{Point, Polygon, Rect};
use crate::tiles::maps::Map;
use crate::tiles::meaning::Meanings;
use crate::tiles::plan::{Plan, fill};
use crate::tiles::{CellRect, MapObject, Meaning, Shape};

/// The most rooms that one map may hold.
const MAX_OUTLINES: usize = 1000;

pub(super) fn point([x, y]: [f64; 2]) -> Point {
    Point::new(x, 0.0 - y)
}

/// Where an object is, in the terms of its editor.
pub(super) fn place(object: &MapObject) -> String {
    match object.anchor {
        Some([x, y]) => format!("{} at {x}, {y}", quoted(&object.class)),
        None => format!("object {} of layer {}", object.key, quoted(&object.layer)),
    }
}

/// A map with what its cells and objects mean.
pub(super) struct Site<'a> {
    pub map: &'a Map,
    pub plan: Plan,
    pub objects: Vec<(Meaning, &'a MapObject)>,
    pub has_walls: bool,
}

/// One room of a map.
pub(super) struct Area<'a> {
    /// The shape that is its outline, if one is drawn.
    pub object: Option<&'a MapObject>,
    pub corners: Vec<Point>,
    pub polygon: Polygon,
    bounds: Rect,
}

impl<'a> Site<'a> {
    pub fn new(map: &'a Map, meanings: &Meanings) -> Self {
        let plan = Plan::new(map, meanings);
        let has_walls = plan.area.cells().any(|cell| plan.at(cell).wall);
        Self {
            map,
            objects: map.objects.iter().map(|object| (meanings.object(object), object)).collect(),
            plan,
            has_walls,
        }
    }

    pub fn cell(&self) -> [f64; 2] {
        self.map.cell.map(f64::from)
    }

    pub fn has_tiles(&self) -> bool {
        self.map.layers.iter().any(|layer| !layer.tiles.is_empty())
    }

    /// The top left corner of a cell.
    pub fn corner(&self, cell: [i32; 2]) -> Point {
        point([0, 1].map(|axis| f64::from(cell[axis]) * self.cell()[axis]))
    }

    pub fn cell_at(&self, point: Point) -> [i32; 2] {
        [point.x / self.cell()[0], -point.y / self.cell()[1]].map(|at| at.floor().clamp(-1e9, 1e9) as i32)
    }

    pub fn box_of(&self, CellRect { first: [left, top], size: [width, height] }: CellRect) -> Vec<Point> {
        let (right, bottom) = (left + width, top + height);
        [[left, bottom], [right, bottom], [right, top], [left, top]].map(|cell| self.corner(cell)).into()
    }

    /// Whether a cell stops the way through a doorway that is joined.
    pub fn is_wall(&self, cell: [i32; 2]) -> bool {
        let marks = self.plan.at(cell);
        marks.wall && !marks.open
    }

    pub fn objects(&self, meaning: Meaning) -> impl Iterator<Item = &'a MapObject> {
        self.objects.iter().filter(move |it| it.0 == meaning).map(|it| it.1)
    }

    pub fn areas(&self) -> Result<Vec<Area<'a>>, Fault> {
        let drawn: Vec<_> = self.objects(Meaning::Outline).collect();
        let tiles = Cells::new(self.plan.area, |cell| self.plan.at(cell).outline);
        if drawn.len() > MAX_OUTLINES {
            Err(Fault::new(format!("it has more than {MAX_OUTLINES} outlines"), "split it"))
        } else if !drawn.is_empty() {
            let area = |object| Area::new(Some(object), self.snapped(object)).map_err(|it| it.within(place(object)));
            drawn.into_iter().map(area).collect()
        } else if tiles.members.contains(&true) {
            Ok(vec![self.painted(&tiles).map_err(|fault| fault.within("the outline's tiles"))?])
        } else {
            let shapeless = || Fault::new("the map has no shape of its own", "draw a polygon with the class `outline`");
            let whole = self.box_of(self.map.bounds.ok_or_else(shapeless)?);
            let cells = |meaning| self.objects(meaning).map(|object| self.cell_at(point(object.centre))).collect();
            let found =
                enclosure::room(&self.plan, &Objects { doors: cells(Meaning::Door), markers: cells(Meaning::Marker) });
            Ok(vec![found.and_then(|cells| self.traced(&cells).ok()).map_or_else(|| Area::new(None, whole), Ok)?])
        }
    }

    /// The cells of the map that are in any of `areas`.
    pub fn cells_in(&self, areas: &[Area]) -> Cells {
        let mut cells = Cells::new(self.plan.area, |_| false);
        areas.iter().for_each(|area| fill(&area.in_cells(self), cells.area, |index| cells.members[index] = true));
        cells
    }

    pub fn has_tiles_outside(&self, areas: &[Area]) -> bool {
        let inside = self.cells_in(areas);
        self.plan.area.cells().any(|cell| !inside.has(cell) && self.plan.at(cell).shown)
    }

    /// An outline that was drawn freehand over tiles goes onto their grid.
    fn snapped(&self, object: &MapObject) -> Vec<Point> {
        let corners = object.corners();
        let nearest = |corner: &[f64; 2]| [0, 1].map(|it| (corner[it] / self.cell()[it]).round() * self.cell()[it]);
        let is_near =
            |corner: &[f64; 2]| (0..2).all(|it| (nearest(corner)[it] - corner[it]).abs() < self.cell()[it] / 3.0);
        let snaps =
            self.has_tiles() && !matches!(object.shape, Shape::Ellipse | Shape::Capsule) && corners.iter().all(is_near);
        corners.iter().map(|corner| point(if snaps { nearest(corner) } else { *corner })).collect()
    }

    /// Holes do not count.
    fn painted(&self, tiles: &Cells) -> Result<Area<'a>, Fault> {
        if let Some([column, row]) = tiles.pinches().next() {
            let message = format!("two tiles touch only by a corner, at column {column}, row {row}");
            return Err(Fault::new(message, "paint a tile beside them"));
        }
        let area = self.traced(tiles)?;
        let inside = area.cells(self);
        let apart = |[column, row]: [i32; 2]| {
            Fault::new(
                format!("the tile at column {column}, row {row} lies apart from the rest"),
                "join it, or erase it",
            )
        };
        tiles.iter().find(|&cell| !inside.has(cell)).map(apart).map_or(Ok(area), Err)
    }

    fn traced(&self, cells: &Cells) -> Result<Area<'a>, Fault> {
        Area::new(None, cells.trace().into_iter().map(|cell| self.corner(cell)).collect())
    }
}

impl<'a> Area<'a> {
    fn new(object: Option<&'a MapObject>, corners: Vec<Point>) -> Result<Self, Fault> {
        let polygon =
            Polygon::new(corners.iter().copied()).map_err(|error| Fault::new(error.to_string(), error.remedy()))?;
        let bounds = Rect::around(corners.iter().copied()).unwrap_or_default();
        Ok(Self { object, corners, polygon, bounds })
    }

    /// Whether `point` is within `reach` of its box.
    pub fn is_near(&self, point: Point, reach: f64) -> bool {
        let Rect { min, max } = self.bounds;
        (min[0] - reach..=max[0] + reach).contains(&point.x) && (min[1] - reach..=max[1] + reach).contains(&point.y)
    }

    pub fn holds(&self, point: Point) -> bool {
        self.is_near(point, 0.0)
            && (self.polygon.contains(point) || self.polygon.nearest_on_outline(point).distance(point) < 0.5)
    }

    /// The cells of the map that are in it.
    fn cells(&self, site: &Site) -> Cells {
        let map = site.plan.area;
        let on_map = |corner: &Point| [0, 1].map(|it| site.cell_at(*corner)[it].min(map.last()[it]).max(map.first[it]));
        let mut cells = Cells::new(CellRect::around(self.corners.iter().map(on_map)).unwrap_or_default(), |_| false);
        fill(&self.in_cells(site), cells.area, |index| cells.members[index] = true);
        cells
    }

    fn in_cells(&self, site: &Site) -> Vec<[f64; 2]> {
        self.corners.iter().map(|it| [it.x / site.cell()[0], -it.y / site.cell()[1]]).collect()
    }

    /// Whether it is its map's rectangle.
    pub fn is_whole(&self, site: &Site) -> bool {
        self.corners == site.box_of(site.plan.area)
    }

    /// The parts of it that can be walked.
    pub fn floors(&self, site: &Site) -> Regions {
        let inside = self.cells(site);
        Regions::new(&Cells::new(inside.area, |cell| inside.has(cell) && !site.is_wall(cell)))
    }
}
