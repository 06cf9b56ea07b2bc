//! Where a person could stand in a model: a heightfield of solid spans, as navigation meshes are built from.

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;

use crate::geometry::Polygon;
use crate::models::Triangle;
use crate::models::triangles::{extent, normal, slice};

/// The most cells along one side.
const MOST_CELLS: f64 = 256.0;
/// The cosine of the steepest slope that is a floor.
const LEAST_UPWARD: f64 = 0.6;

/// The measures of someone who fits a model. Kits come at any scale, so all follow from the height of a storey.
#[derive(Clone, Copy, Debug)]
pub(super) struct Body {
    pub storey: f64,
}

impl Body {
    /// The highest step.
    pub fn step(self) -> f64 {
        0.17 * self.storey
    }

    /// The lowest passage.
    pub fn headroom(self) -> f64 {
        0.25 * self.storey
    }

    /// The narrowest passage.
    pub fn width(self) -> f64 {
        0.15 * self.storey
    }
}

/// Solid from `low` to `high` in one cell.
#[derive(Clone, Copy)]
struct Span {
    low: f64,
    high: f64,
    /// The top of the highest floor in it.
    floor: f64,
}

/// A place to stand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub elevation: f64,
    pub headroom: f64,
    /// Whether it can be walked to from the largest floor.
    pub is_main: bool,
    pub region: Option<usize>,
}

/// The floors of a model that are broad enough to be meant as such.
pub(super) struct Floors {
    /// The side of a cell.
    pub cell: f64,
    /// The area of the largest.
    pub main_area: f64,
    /// Takes the plan's axes to those of the cells.
    turn: DVec2,
    origin: DVec2,
    counts: [usize; 2],
    spots: Vec<SmallVec<[Spot; 1]>>,
}

impl Floors {
    /// The cells lie `along` the outline's longest side, so a model gives the same floors however it is turned.
    pub fn new(triangles: &[Triangle], outline: &Polygon, along: DVec2, top: f64, body: Body) -> Self {
        let turn = DVec2::new(along.x, -along.y);
        let corners = outline.corners.iter().map(|&corner| [turn.rotate(corner); 2]);
        let [low, high] = corners.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
        let cell = (body.storey / 16.0).max((high - low).max_element() / MOST_CELLS);
        // No wall of a model that was built on a grid then lies on the line between two cells.
        let origin = low - 0.37 * cell;
        let counts = ((high - origin) / cell).to_array().map(|cells| cells as usize + 1);
        let mut floors = Self { cell, main_area: 0.0, turn, origin, counts, spots: Vec::new() };
        floors.spots = floors.spans(triangles).into_iter().map(|spans| spots(spans, top, body)).collect();
        floors.keep_broad_regions(body.step().max(1.2 * cell));
        floors
    }

    /// The places to stand at a point of the plan.
    pub fn at(&self, point: DVec2) -> &[Spot] {
        let [x, y] = self.in_cells(point).to_array().map(|at| at.floor() as isize);
        self.index(x, y).map_or(&[], |index| &self.spots[index])
    }

    fn in_cells(&self, point: DVec2) -> DVec2 {
        (self.turn.rotate(point) - self.origin) / self.cell
    }

    fn index(&self, x: isize, y: isize) -> Option<usize> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < self.counts[0] && y < self.counts[1]).then(|| y * self.counts[0] + x)
    }

    fn spans(&self, triangles: &[Triangle]) -> Vec<Vec<Span>> {
        let mut cells: Vec<Vec<Span>> = vec![Vec::new(); self.counts[0] * self.counts[1]];
        let crossed = |face: &[DVec3], axis: usize| {
            let [low, high] = extent(face, axis).unwrap_or([1.0, -1.0]);
            low as usize..((high + 1.0) as usize).min(self.counts[axis])
        };
        for triangle in triangles {
            let is_floor = normal(triangle).normalize_or_zero().z >= LEAST_UPWARD;
            let face = triangle.map(|corner| self.in_cells(corner.xy()).extend(corner.z));
            for y in crossed(&face, 1) {
                let row = slice(&face, 1, [y as f64, y as f64 + 1.0]);
                for x in crossed(&row, 0) {
                    let Some([low, high]) = extent(&slice(&row, 0, [x as f64, x as f64 + 1.0]), 2) else { continue };
                    let span = Span { low, high, floor: if is_floor { high } else { f64::NEG_INFINITY } };
                    cells[y * self.counts[0] + x].push(span);
                }
            }
        }
        cells
    }

    /// Numbers the regions that can be walked, and drops those that are only the top of a wall or a ledge.
    fn keep_broad_regions(&mut self, step: f64) {
        /// A broad region holds a square of twice this many cells, and one.
        const RADIUS: isize = 3;
        let place = |index: usize, columns: usize| ((index % columns) as isize, (index / columns) as isize);
        let mut sizes = Vec::new();
        for (first, nth) in (0..self.spots.len())
            .flat_map(|index| (0..self.spots[index].len()).map(move |nth| (index, nth)))
            .collect::<Vec<_>>()
        {
            if self.spots[first][nth].region.is_some() {
                continue;
            }
            self.spots[first][nth].region = Some(sizes.len());
            let (mut pending, mut size) = (vec![(first, self.spots[first][nth].elevation)], 0);
            while let Some((index, elevation)) = pending.pop() {
                size += 1;
                let (x, y) = place(index, self.counts[0]);
                for next in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
                    .map(|(x, y)| self.index(x, y))
                    .into_iter()
                    .flatten()
                {
                    let reached =
                        |spot: &&mut Spot| spot.region.is_none() && (spot.elevation - elevation).abs() <= step;
                    for spot in self.spots[next].iter_mut().filter(reached) {
                        spot.region = Some(sizes.len());
                        pending.push((next, spot.elevation));
                    }
                }
            }
            sizes.push(size);
        }

        let mut is_broad = vec![false; sizes.len()];
        for (index, spots) in self.spots.iter().enumerate() {
            let (x, y) = place(index, self.counts[0]);
            for region in spots.iter().filter_map(|spot| spot.region) {
                let holds = |index: usize| self.spots[index].iter().any(|spot| spot.region == Some(region));
                let mut square = (-RADIUS..=RADIUS).flat_map(|dx| (-RADIUS..=RADIUS).map(move |dy| (x + dx, y + dy)));
                is_broad[region] = is_broad[region] || square.all(|(x, y)| self.index(x, y).is_some_and(holds));
            }
        }
        let main = (0..sizes.len()).filter(|&region| is_broad[region]).max_by_key(|&region| sizes[region]);
        self.main_area = main.map_or(0.0, |main| f64::from(sizes[main]) * self.cell * self.cell);
        for spots in &mut self.spots {
            spots.retain(|spot| spot.region.is_some_and(|region| is_broad[region]));
            spots.iter_mut().for_each(|spot| spot.is_main = spot.region == main);
        }
    }
}

/// The places to stand in one cell. Headroom ends at the model's `top`, so a roof is none.
fn spots(mut spans: Vec<Span>, top: f64, body: Body) -> SmallVec<[Spot; 1]> {
    spans.sort_by(|a, b| a.low.total_cmp(&b.low));
    spans.dedup_by(|upper, lower| {
        let joins = upper.low - lower.high < body.headroom();
        if joins {
            (lower.high, lower.floor) = (lower.high.max(upper.high), lower.floor.max(upper.floor));
        }
        joins
    });
    let ceilings = spans.iter().skip(1).map(|span| span.low).chain([top]);
    let floors = spans.iter().zip(ceilings).filter(|(span, _)| span.high - span.floor <= body.step() / 2.0);
    let spots = floors.map(|(span, ceiling)| Spot {
        elevation: span.floor,
        headroom: ceiling - span.high,
        is_main: false,
        region: None,
    });
    spots.filter(|spot| spot.headroom >= body.headroom()).collect()
}
