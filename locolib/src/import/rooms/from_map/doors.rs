//! Where the doors of an outline are: drawn, left as gaps in the walls, or sliding along them.

use super::area::{Area, Site};
use super::regions::Regions;
use super::world::World;
use crate::foreign::words::is_one_of;
use crate::geometry::{Point, Vector, nearest_on};
use crate::rooms::Room;
use crate::tiles::Ground;
use crate::tiles::doorways::DEEPEST;

/// The longest edge that is searched, in cells.
const LONGEST: f64 = 1e5;
/// How many tiles in from the edge a door may be: anywhere, in a doorway, and in a wall or on the designer's word.
const REACH_ANYWHERE: f64 = 2.0;
const REACH_IN_DOORWAY: f64 = 4.0;
const REACH_IN_WALL: f64 = 3.0;
/// A drawn door takes the width of its gap in the wall, if that is at most this many tiles wider.
pub(super) const SLACK: f64 = 3.0;
/// A gap of more tiles than this may be the sky.
const WIDEST_DOORWAY: f64 = 6.0;
/// The thickest wall that gets a sliding door.
const THICKEST_SLIDING: i32 = 4;
/// Walls that run along less of the outline than this are obstacles in the open, and the space between is no door.
const LEAST_WALLED: f64 = 0.3;

/// The shares of its outline that have walls in a map that is mostly open. With less, its edge is only blank canvas.
const MOSTLY_OPEN: std::ops::Range<f64> = 0.03..0.5;

/// An edge of an outline, with the room on its left.
#[derive(Clone, Copy, PartialEq)]
struct Edge {
    from: Vector,
    along: Vector,
    length: f64,
    /// The size of a cell along it, and across it.
    cell: [f64; 2],
    /// The words for the way that it faces, if it lies along an axis.
    facing: Option<&'static str>,
}

impl Edge {
    fn all(area: &Area, site: &Site) -> Vec<Self> {
        let [width, height] = site.cell();
        let edge = |(from, to): (Vector, Vector)| {
            let along = (to - from).normalize();
            let (facing, cell) = match (along.x.round(), along.y.round()) {
                _ if along.abs().min_element() > 1e-9 => (None, [width; 2]),
                (1.0, _) => (Some("south s bottom down d"), [width, height]),
                (-1.0, _) => (Some("north n top up u"), [width, height]),
                (_, 1.0) => (Some("east e right r"), [height, width]),
                _ => (Some("west w left l"), [height, width]),
            };
            Self { from, along, length: from.distance(to), cell, facing }
        };
        area.polygon.edges().map(edge).collect()
    }

    fn at(&self, along: f64, inward: f64) -> Point {
        Point::of(self.from + self.along * along + self.along.perp() * inward)
    }

    /// How far along it the line of the grid that is nearest to its start lies.
    fn start(&self) -> f64 {
        let skew = -self.from.dot(self.along);
        skew - (skew / self.cell[0]).round() * self.cell[0]
    }

    fn count(&self) -> i32 {
        ((self.length - self.start()) / self.cell[0]).round().min(LONGEST) as i32
    }

    /// The middle of the cell that is `index` along it and `depth` inward.
    fn middle(&self, index: i32, depth: i32) -> Point {
        self.at(self.start() + (f64::from(index) + 0.5) * self.cell[0], (f64::from(depth) + 0.5) * self.cell[1])
    }

    fn stretch(self, cells: std::ops::Range<i32>) -> Stretch {
        let ends = [cells.start, cells.end]
            .map(|cells| (self.start() + f64::from(cells) * self.cell[0]).clamp(0.0, self.length));
        Stretch { edge: self, ends }
    }
}

/// A part of an edge.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stretch {
    edge: Edge,
    ends: [f64; 2],
}

impl Stretch {
    /// Its ends, `inward` pixels into the room.
    pub fn ends(&self, inward: f64) -> [Point; 2] {
        self.ends.map(|along| self.edge.at(along, inward))
    }

    pub fn facing(&self) -> &'static str {
        self.edge.facing.and_then(|words| words.split(' ').next()).unwrap_or("slanted")
    }

    /// The length of one tile along it.
    pub fn tile(&self) -> f64 {
        self.edge.cell[0]
    }

    pub fn tiles(&self) -> f64 {
        (self.ends[1] - self.ends[0]) / self.tile()
    }

    /// Where it starts along its axis from `origin`, and how long it is, in whole pixels.
    pub fn span(&self, origin: Point) -> [i64; 2] {
        let [a, b] = self.ends(0.0).map(|end| (end.vector() - origin.vector()).dot(self.edge.along.abs()));
        [a.min(b), self.ends[1] - self.ends[0]].map(|length| length.round() as i64)
    }

    /// Whether it is wider than a doorway, alone or with the other `gaps` if they take most of its edge.
    pub fn is_wide(&self, gaps: &[Self]) -> bool {
        let tiles: f64 = gaps.iter().filter(|gap| gap.edge == self.edge).map(Self::tiles).sum();
        self.tiles() > 2.0 * WIDEST_DOORWAY || tiles > WIDEST_DOORWAY && 2.0 * tiles * self.tile() > self.edge.length
    }

    /// Whether another level has floor just beyond it.
    pub fn is_met(&self, site: &Site, world: &World) -> bool {
        let beyond =
            |lane: u32| self.edge.at(self.ends[0] + (f64::from(lane) + 0.5) * self.tile(), -0.5 * self.edge.cell[1]);
        (0..self.tiles().round() as u32).any(|lane| world.beyond(site.map, site.cell_at(beyond(lane))) == Ground::Floor)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.edge == other.edge && self.ends[0].max(other.ends[0]) + 0.01 < self.ends[1].min(other.ends[1])
    }

    /// On the grid, with a whole number of tiles. In a map with no tiles, quarters of a tile are taken to be meant.
    /// A width that is close to the `usual` one is rounded as that is.
    pub fn snapped(self, site: &Site, usual: Option<f64>) -> Self {
        let (edge, fineness) = (self.edge, if site.has_tiles() { 1.0 } else { 4.0 });
        let is_whole = |length: f64| (length / self.tile() - (length / self.tile()).round()).abs() < 1e-6;
        let is_on_grid = edge.facing.is_some() && is_whole(edge.start()) && is_whole(edge.length);
        if !is_on_grid || self.ends.iter().all(|end| is_whole(end * fineness)) {
            return self;
        }
        let is_between_two = self.tiles() == 1.0 && is_whole(self.ends[0] + self.tile() / 2.0);
        let is_usual = |usual: &f64| (usual - self.tiles()).abs() < 0.5 || is_between_two && *usual == 2.0;
        let tiles = usual.filter(is_usual).unwrap_or(self.tiles());
        let width = (tiles.round() as i32).clamp(1, edge.count().max(1));
        // Rounding goes the same way on opposite edges, so that doors which face each other stay in line.
        let first = self.ends[0].midpoint(self.ends[1]) / self.tile() - f64::from(width) / 2.0
            + 1e-6 * edge.along.element_sum();
        let first = (first.round() as i32).min(edge.count() - width).max(0);
        edge.stretch(first..first + width)
    }

    /// Without the one tile of wall that it may overshoot at either end, as an exit that reaches into the ground does.
    pub fn trimmed(self, site: &Site) -> Self {
        let lanes = self.tiles().round() as i32;
        let is_wall = |lane: i32| {
            let along = self.ends[0] + (f64::from(lane) + 0.5) * self.tile();
            site.is_wall(site.cell_at(self.edge.at(along, 0.5 * self.edge.cell[1])))
        };
        if lanes < 3 || (1..lanes - 1).any(is_wall) {
            return self;
        }
        let [first, last] = [0, lanes - 1].map(|lane| if is_wall(lane) { self.tile() } else { 0.0 });
        Self { ends: [self.ends[0] + first, self.ends[1] - last], ..self }
    }

    /// The region of the first floor behind it.
    pub fn leads_to(&self, site: &Site, floors: &Regions) -> Option<usize> {
        let lanes = (self.tiles().round() as i32).max(1);
        let behind = |depth: i32| {
            let along = move |lane: i32| {
                self.ends[0] + (self.ends[1] - self.ends[0]) * (f64::from(lane) + 0.5) / f64::from(lanes)
            };
            (0..lanes.min(1024))
                .map(move |lane| self.edge.at(along(lane), (f64::from(depth) + 0.5) * self.edge.cell[1]))
        };
        (0..=DEEPEST).flat_map(behind).find_map(|point| floors.of(site.cell_at(point)))
    }
}

/// The gaps in the walls along the outline. An open stretch that reaches a corner is sky or outside, and no gap.
pub(super) fn gaps(area: &Area, site: &Site) -> Vec<Stretch> {
    let mut gaps = Vec::new();
    let is_walled = walled_share(area, site) >= LEAST_WALLED;
    for edge in Edge::all(area, site).into_iter().filter(|edge| is_walled && edge.facing.is_some()) {
        let is_post = |&index: &i32| {
            let middle = edge.middle(index, 0);
            site.is_wall(site.cell_at(middle)) && ((0..edge.count()).contains(&index) || area.polygon.contains(middle))
        };
        let posts: Vec<_> = (-1..=edge.count()).filter(is_post).collect();
        gaps.extend(
            posts.windows(2).filter(|pair| pair[0] + 1 < pair[1]).map(|pair| edge.stretch(pair[0] + 1..pair[1])),
        );
    }
    gaps
}

/// The share of the outline that has a wall along it.
pub(super) fn walled_share(area: &Area, site: &Site) -> f64 {
    share_walled(&Edge::all(area, site), site)
}

/// Whether it has ground along most of its bottom and nothing along most of its top, as a landscape from the side has.
pub(super) fn has_sky(area: &Area, site: &Site) -> bool {
    let edges = Edge::all(area, site);
    let share = |x: f64| share_walled(&Vec::from_iter(edges.iter().copied().filter(|it| it.along.x == x)), site);
    share(-1.0) < 0.5 && share(1.0) > 0.5
}

fn share_walled(edges: &[Edge], site: &Site) -> f64 {
    let cells = edges.iter().flat_map(|edge| (0..edge.count()).map(|index| site.cell_at(edge.middle(index, 0))));
    cells.clone().filter(|&cell| site.is_wall(cell)).count() as f64 / cells.count().max(1) as f64
}

/// The stretches that are open on both sides of the map's edge, and end at a wall that goes on into the next level.
pub(super) fn passages(area: &Area, site: &Site, world: &World) -> Vec<Stretch> {
    let mut passages = Vec::new();
    for edge in Edge::all(area, site).into_iter().filter(|edge| edge.facing.is_some()) {
        let sides = |index: i32| {
            let [own, other] = [0, -1].map(|depth| site.cell_at(edge.middle(index, depth)));
            (site.is_wall(own), world.beyond(site.map, other))
        };
        let cells: Vec<_> = (0..edge.count()).map(|index| (index, sides(index))).collect();
        for run in cells.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 == (false, Ground::Floor)) {
            let (start, end) = (run[0].0, run[0].0 + run.len() as i32);
            let posts = [start - 1, end].into_iter().filter(|&index| sides(index) == (true, Ground::Wall));
            passages.extend((posts.count() > 0).then(|| edge.stretch(start..end)));
        }
    }
    passages
}

/// For each region of `floors`, whether it reaches the outline anywhere but at `openings`.
pub(super) fn open_floors(area: &Area, site: &Site, floors: &Regions, openings: &[Stretch]) -> Vec<bool> {
    let edges = Edge::all(area, site).into_iter().filter(|edge| edge.facing.is_some());
    let cells = edges.flat_map(|edge| (0..edge.count()).map(move |it| (edge, it, site.cell_at(edge.middle(it, 0)))));
    let open = cells.filter(|&(edge, index, cell)| {
        !site.is_wall(cell) && !openings.iter().any(|opening| opening.overlaps(&edge.stretch(index..index + 1)))
    });
    floors.holding(open.map(|it| it.2))
}

/// Whether floor lies behind a wall of the outline that is less than `tiles` thick.
pub(super) fn has_thinner_wall(area: &Area, site: &Site, floors: &Regions, tiles: u32) -> bool {
    tiles > 1
        && Edge::all(area, site).iter().any(|edge| {
            let cell = |index: i32, depth: u32| site.cell_at(edge.middle(index, depth as i32));
            let mut walls = (0..edge.count()).filter(|&index| site.is_wall(cell(index, 0)));
            walls.any(|index| (1..tiles.min(DEEPEST as u32)).any(|depth| floors.of(cell(index, depth)).is_some()))
        })
}

/// The straight walls of even thickness that have the room's main floor behind them, and are `width` tiles or more.
///
/// A map that is mostly open, or open along a side, is left where its floor meets the edge, so those stretches take the place of the walls.
/// Under the sky, they are only those on the left and the right.
pub(super) fn straight_walls(area: &Area, site: &Site, floors: &Regions, width: u32) -> Vec<Stretch> {
    let (mut walls, main, share) = (Vec::new(), floors.largest(), walled_share(area, site));
    let (edges, has_sky) = (Edge::all(area, site), has_sky(area, site));
    let is_way_out = |edge: &Edge| !(has_sky && edge.along.x.abs() > 0.5);
    let is_open_side = |edge: &Edge| {
        let cells = (0..edge.count()).map(|index| site.cell_at(edge.middle(index, 0)));
        let floor = cells.filter(|&cell| site.plan.at(cell).painted && floors.of(cell) == main).count() as f64;
        floor > WIDEST_DOORWAY.max(f64::from(edge.count()) / 2.0)
    };
    let is_open = MOSTLY_OPEN.contains(&share) || edges.iter().any(|edge| is_way_out(edge) && is_open_side(edge));
    for edge in edges.into_iter().filter(|edge| edge.facing.is_some() && (!is_open || is_way_out(edge))) {
        let thickness = |index: i32| {
            let cell = |depth: i32| site.cell_at(edge.middle(index, depth));
            let depth = (0..=THICKEST_SLIDING).find(|&depth| !site.is_wall(cell(depth)));
            // A post stays at each end.
            depth.filter(|&depth| {
                (1..edge.count() - 1).contains(&index)
                    && (!site.has_walls || (depth == 0) == is_open && floors.of(cell(depth)) == main)
            })
        };
        let cells: Vec<_> = (0..edge.count()).map(|index| (index, thickness(index))).collect();
        let runs = cells.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1.is_some() && run.len() >= width as usize);
        walls.extend(runs.map(|run| edge.stretch(run[0].0..run[0].0 + run.len() as i32)));
    }
    walls.sort_by(|a, b| b.tiles().total_cmp(&a.tiles()));
    walls.truncate(Room::MAX_DOORS);
    walls
}

/// A door as it is drawn.
pub(super) struct Drawn {
    /// One for a point, and otherwise the corners of its shape.
    pub points: Vec<Point>,
    /// The width of a point, if it states one.
    pub width: Option<f64>,
    /// The words of its names, which may say which way it faces.
    pub words: Vec<String>,
    /// Whether the designer has said that it is a door.
    pub is_certain: bool,
}

impl Drawn {
    /// The stretch of the outline that it is the door of, and whether it is set in from there.
    pub fn on(&self, area: &Area, site: &Site, gaps: &[Stretch]) -> Option<(Stretch, bool)> {
        let on_edge = |edge: Edge| {
            let (stretch, distance, depth) = self.shadow(edge)?;
            let is_in_gap = gaps.iter().any(|gap| gap.overlaps(&stretch));
            let is_named = edge.facing.is_some_and(|facing| self.words.iter().any(|word| is_one_of(word, facing)));
            let (tiles, length) = (distance / edge.cell[1], stretch.ends[1] - stretch.ends[0]);
            let is_inset = tiles > 0.5;
            let middle = stretch.ends[0].midpoint(stretch.ends[1]);
            let is_wall = |tiles: f64| site.is_wall(site.cell_at(edge.at(middle, tiles * edge.cell[1])));
            let way_out = || {
                (0..=tiles.min(REACH_IN_DOORWAY) as u32).map(|step| is_wall((f64::from(step) + 0.5).min(tiles + 0.1)))
            };
            // Seen from the front, a wall shows its top and its face. The door is in the foot of that, or just before it.
            let foot = ((distance + depth) / edge.cell[1]).round().clamp(0.0, (DEEPEST + 1).into()) as i32;
            let posts = [stretch.ends[0] - edge.cell[0] / 2.0, stretch.ends[1] + edge.cell[0] / 2.0];
            let has_posts = |inward: f64| posts.iter().all(|&it| site.is_wall(site.cell_at(edge.at(it, inward))));
            let is_framed = has_posts(distance + depth / 2.0);
            let (is_solid, behind) = (|step: i32| is_wall(f64::from(step) + 0.5), (tiles + 0.25).floor());
            let is_in_niche = || is_framed && behind > 0.0 && (0..behind.min(REACH_IN_WALL) as i32).all(is_solid);
            let is_at_foot = is_inset && site.has_walls && {
                // In a side view the south wall is the ground, and what is not flat may just stand on it.
                let is_against = behind > 0.0 && (stretch.facing() != "south" || depth < 0.75 * length);
                foot <= DEEPEST
                    && (0..behind as i32).all(is_solid)
                    && !is_solid(foot)
                    && area.polygon.contains(edge.at(middle, (f64::from(foot) + 0.5) * edge.cell[1]))
                    && (is_framed || is_against && has_posts((behind - 0.5) * edge.cell[1]))
            };
            let reach = match site.has_walls {
                true if is_at_foot => DEEPEST.into(),
                true if is_in_gap && !way_out().any(|is_wall| is_wall) => REACH_IN_DOORWAY,
                _ if self.is_certain || is_named || site.has_walls && way_out().all(|is_wall| is_wall) => REACH_IN_WALL,
                true if is_in_niche() => REACH_IN_WALL,
                true => 0.5,
                false => REACH_ANYWHERE,
            };
            // A gate between two parts of a room may reach up to its open roof.
            let is_in_the_open = gaps.iter().any(|gap| gap.overlaps(&stretch) && gap.tiles() > stretch.tiles() + SLACK);
            let lies_across = (is_inset || is_in_the_open) && !is_named && depth > length + 0.5 * edge.cell[0];
            // It must be in the room, and in the nearer half.
            let is_behind = is_inset
                && !is_at_foot
                && ![distance, 2.0 * distance + depth].iter().all(|&it| area.polygon.contains(edge.at(middle, it)));
            // In a corner, a door belongs to the wall that has floor behind it.
            let leads_in = (0..=DEEPEST)
                .map(|step| f64::from(step) + 0.5)
                .take_while(|tiles| area.polygon.contains(edge.at(middle, tiles * edge.cell[1])))
                .any(|tiles| !is_wall(tiles));
            // Of edges that are as good, the end of a corridor is the one that the door fills most of.
            let merit =
                if self.points.len() == 1 { -distance } else { length - distance } + 1e-3 * length / edge.length;
            (tiles <= reach + 1e-6 && !lies_across && !is_behind).then_some((
                (is_named, is_at_foot && is_framed, is_in_gap, leads_in),
                merit,
                stretch,
                is_inset,
            ))
        };
        let best = Edge::all(area, site)
            .into_iter()
            .filter_map(on_edge)
            .max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        best.map(|(_, _, stretch, is_inset)| (stretch, is_inset))
    }

    /// The stretch of `edge` that it lies along, how far from it, and how deep it is.
    fn shadow(&self, edge: Edge) -> Option<(Stretch, f64, f64)> {
        let extent = |axis: Vector| {
            let shadows = self.points.iter().map(|point| (point.vector() - edge.from).dot(axis));
            shadows.fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)))
        };
        let ((mut low, mut high), (near, far)) = (extent(edge.along), extent(edge.along.perp()));
        let mut distance = near.max(-far).max(0.0);
        if let [point] = self.points[..] {
            let width = self.width.unwrap_or(edge.cell[0]);
            distance =
                nearest_on((edge.from, edge.from + edge.along * edge.length), point.vector()).distance(point.vector());
            low = (low - width / 2.0).min(edge.length - width).max(0.0);
            high = low + width;
        }
        let ends = [low.max(0.0), high.min(edge.length)];
        let is_outside = -far > edge.cell[1];
        (ends[1] - ends[0] > edge.cell[0] / 200.0 && !is_outside).then_some((
            Stretch { edge, ends },
            distance,
            far - near,
        ))
    }
}
