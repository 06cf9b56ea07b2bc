//! One room's part of a navigation mesh.

use petgraph::unionfind::UnionFind;

use super::free_space::{self, Solid};
use super::options::NavOptions;
use super::triangulate::{self, Face};
use crate::geometry::{Aabb, Location, Point, Slope, Storey, Vector, barycentric, distance_to, edges, nearest_on};
use crate::level::{Opening, PlacedDoor};
use crate::query::index::LevelIndex;
use crate::query::walls::Gap;

/// As a share of a room's size: what the overlay may round by, with a margin.
const PRECISION: f64 = 1e-6;

/// Where a walker's middle can be in a room.
///
/// A room with doors at several elevations has a ramp between them if a walkable one fits. If none does, it has a
/// level deck for each, and a ladder from each deck to the next.
#[derive(Debug)]
pub(super) struct RoomMesh {
    pub faces: Vec<Face>,
    /// How often a random point falls in each face.
    pub weights: Vec<f64>,
    /// Each face's deck.
    decks: Vec<usize>,
    /// Each deck's elevation, from the lowest up.
    sills: Vec<f64>,
    slope: Option<Slope>,
    /// Faces, doors and all else are measured from here, which keeps their precision far from the level's origin.
    pub origin: Vector,
    /// Points nearer than this are one.
    pub precision: f64,
    pub thresholds: Vec<Threshold>,
    /// Each hatch that can be reached, and where.
    pub hatches: Vec<(usize, Spot)>,
    pub ladders: Vec<[Spot; 2]>,
}

/// A point of a face.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub face: usize,
    pub point: Vector,
}

/// The part of a face's edge that lies in a doorway.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threshold {
    pub door: usize,
    pub face: usize,
    /// Distances from the door's `from`.
    pub range: [f64; 2],
}

impl RoomMesh {
    pub fn new(index: &LevelIndex, options: &NavOptions, room: usize) -> Self {
        let origin = index.outline(room)[0];
        let outline: Vec<_> = index.outline(room).iter().map(|&corner| corner - origin).collect();
        let Aabb { min, max } = Aabb::around(outline.iter().copied());
        let (size, metre) = (min.distance(max), options.metres_per_unit.recip());
        let storeys = storeys(index, room, origin, metre);
        let slope = (storeys.len() > 1).then(|| Slope::gentlest(&outline, &storeys, metre)).flatten();
        let slope = slope.filter(Slope::can_be_walked);
        let sills =
            storeys.iter().map(|storey| storey.sill).take(if slope.is_some() { 1 } else { usize::MAX }).collect();
        let (faces, weights, decks, thresholds, hatches, ladders) = Default::default();
        let precision = PRECISION * size + index.seam(room);
        let mut mesh = Self { faces, weights, decks, sills, slope, origin, precision, thresholds, hatches, ladders };

        let crease = |slope: &Slope, distance: f64| {
            let (middle, along) = (slope.uphill * distance, slope.uphill.perp() * 2.0 * size);
            (middle - along, middle + along)
        };
        let creases = mesh.slope.iter().flat_map(|slope| slope.knots.iter().map(|knot| crease(slope, knot[0])));
        let creases: Vec<_> = creases.collect();
        // Even a walker of no size must not slip through a wall that has none.
        let radius = options.radius.max(10.0 * PRECISION * size);
        for deck in 0..mesh.sills.len() {
            let rings = free_space::rings(&outline, &mesh.solids(index, options, room, deck), radius);
            let faces = triangulate::faces(&rings, &creases).unwrap_or_default();
            let first = mesh.faces.len();
            mesh.faces.extend(faces.into_iter().map(|it| Face { across: it.across.map(|it| Some(it? + first)), ..it }));
            mesh.decks.resize(mesh.faces.len(), deck);
            mesh.add_ways_out(first, index, room, deck);
            if deck > 0 {
                let on =
                    |deck: usize| (0..mesh.faces.len()).filter(|&face| mesh.decks[face] == deck).collect::<Vec<_>>();
                let foot = nearest(&mesh.faces, on(deck - 1), min.midpoint(max));
                let head = foot.and_then(|foot| nearest(&mesh.faces, on(deck), foot.point));
                mesh.ladders.extend(foot.zip(head).map(<[_; 2]>::from));
            }
        }
        Self { weights: mesh.open_areas(), ..mesh }
    }

    /// Where a point of a face is in the level.
    pub fn location(&self, Spot { face, point }: Spot) -> Location {
        let elevation = self.slope.as_ref().map_or(self.sills[self.decks[face]], |slope| slope.elevation_at(point));
        Location { position: Point::of(self.origin + point), elevation }
    }

    /// The nearest point to `location`, on the deck that it is on or above.
    pub fn locate(&self, location: Location) -> Option<Spot> {
        let deck = self.deck_at(location.elevation);
        let faces = (0..self.faces.len()).filter(|&face| self.decks[face] == deck);
        nearest(&self.faces, faces, location.position.vector() - self.origin)
    }

    fn deck_at(&self, elevation: f64) -> usize {
        self.sills.partition_point(|&sill| sill <= elevation + self.precision).saturating_sub(1)
    }

    /// What a walker on one deck must keep clear of: its walls and obstacles, and those just beyond its doorways.
    fn solids(&self, index: &LevelIndex, options: &NavOptions, room: usize, deck: usize) -> Vec<Solid> {
        let is_doorway = |door: &PlacedDoor| door.opening == Opening::Wall && self.deck_at(door.elevation) == deck;
        let walls_of = |id: usize| {
            let is_open = |gap: &Gap| !gap.rooms.contains(&room) || self.deck_at(gap.sill) == deck;
            index.stretches(id).into_iter().filter(move |it| !it.gaps.iter().any(is_open)).map(|it| it.ends)
        };
        let obstacles_of = |id: usize| {
            let obstacles = options.obstacles_in(index.level(), id);
            obstacles.filter(|it| it.elevation.is_none_or(|it| self.deck_at(it) == deck)).map(|it| Solid {
                corners: it.outline.iter().map(|corner| corner.vector()).collect(),
                is_filled: it.outline.len() > 2,
            })
        };
        let own = lines(walls_of(room));
        let is_jamb = |point: Vector| {
            let mut ends = own.iter().flat_map(|line| [line.corners.first(), line.corners.last()]).flatten();
            ends.any(|end| end.distance(point) <= self.precision)
        };
        let mut solids: Vec<_> = obstacles_of(room).collect();
        for (_, door, beyond) in index.exits(room).filter(|(_, door, _)| is_doorway(door)) {
            let (from, to) = (door.from.vector(), door.to.vector());
            // Seen through the doorway, a wall beside it is never nearer than the jamb on that side.
            let sides = [(from, to), (to, from)].into_iter().filter(|side| is_jamb(side.0));
            let is_beside = |wall: &(Vector, Vector)| {
                let is_behind = |(jamb, other): (Vector, Vector), end: Vector| {
                    (end - jamb).dot((other - jamb).normalize()) <= self.precision
                };
                sides.clone().any(|side| is_behind(side, wall.0) && is_behind(side, wall.1))
            };
            let near = Aabb::around([from, to].into_iter()).grown(options.radius);
            let walls = walls_of(beyond).filter(|wall| !is_beside(wall)).map(Solid::segment);
            solids.extend(
                walls.chain(obstacles_of(beyond)).filter(|it| Aabb::around(it.corners.iter().copied()).meets(&near)),
            );
        }
        solids.extend(own);
        solids.iter_mut().flat_map(|it| &mut it.corners).for_each(|corner| *corner -= self.origin);
        solids
    }

    /// Adds the doorways and hatches that the faces from `first` on, which are those of `deck`, come to.
    fn add_ways_out(&mut self, first: usize, index: &LevelIndex, room: usize, deck: usize) {
        let (faces, mut thresholds, mut hatches) = (&self.faces, Vec::new(), Vec::new());
        let rounding = self.precision - index.seam(room);
        let is_on_outline =
            |point: Vector| edges(index.outline(room)).any(|edge| distance_to(edge, self.origin + point) <= rounding);
        for (door, placed, _) in index.exits(room).filter(|(_, door, _)| self.deck_at(door.elevation) == deck) {
            let ends = (placed.from.vector() - self.origin, placed.to.vector() - self.origin);
            let (along, width) = (ends.1 - ends.0).normalize_and_length();
            if placed.opening != Opening::Wall {
                let spot = nearest(faces, first..faces.len(), ends.0.midpoint(ends.1));
                hatches.extend(spot.filter(|spot| distance_to(ends, spot.point) <= width / 2.0).map(|it| (door, it)));
                continue;
            }
            for (face, side) in (first..faces.len()).flat_map(|face| (0..3).map(move |side| (face, side))) {
                let edge = <[_; 2]>::from(faces[face].edge(side));
                let [a, b] = edge.map(|end| (end - ends.0).dot(along).clamp(0.0, width));
                let is_in_line = edge.iter().all(|&end| along.perp_dot(end - ends.0).abs() <= self.precision);
                if faces[face].across[side].is_none() && is_in_line && a != b && edge.into_iter().all(is_on_outline) {
                    thresholds.push(Threshold { door, face, range: [a.min(b), a.max(b)] });
                }
            }
        }
        self.thresholds.extend(thresholds);
        self.hatches.extend(hatches);
    }

    /// By face, its area if the walker can come to it from a door, and else 0. With no way in, every face counts.
    fn open_areas(&self) -> Vec<f64> {
        let (mut parts, outside) = (UnionFind::new(self.faces.len() + 1), self.faces.len());
        for face in self.thresholds.iter().map(|it| it.face).chain(self.hatches.iter().map(|it| it.1.face)) {
            parts.union(face, outside);
        }
        let beside =
            self.faces.iter().enumerate().flat_map(|(id, face)| face.across.iter().flatten().map(move |&it| [id, it]));
        for [face, other] in beside.chain(self.ladders.iter().map(|ends| ends.map(|end| end.face))) {
            parts.union(face, other);
        }
        let is_shut = self.thresholds.is_empty() && self.hatches.is_empty();
        self.faces
            .iter()
            .enumerate()
            .map(|(id, it)| if is_shut || parts.equiv(id, outside) { it.area() } else { 0.0 })
            .collect()
    }
}

/// The `walls` around an outline, with those that follow each other made one line.
fn lines(walls: impl Iterator<Item = (Vector, Vector)>) -> Vec<Solid> {
    let mut lines = Vec::<Solid>::new();
    for wall in walls {
        match lines.last_mut().filter(|line| line.corners.last() == Some(&wall.0)) {
            Some(line) => line.corners.push(wall.1),
            None => lines.push(Solid::segment(wall)),
        }
    }
    if let [first, .., last] = &mut lines[..]
        && last.corners.last() == first.corners.first()
    {
        last.corners.extend(&first.corners[1..]);
        lines.swap_remove(0);
    }
    lines
}

/// A room's doorways, joined or walled, by sill from the lowest up. A room with none has one storey, at its bottom.
fn storeys(index: &LevelIndex, room: usize, origin: Vector, metre: f64) -> Vec<Storey> {
    let level = index.level();
    let joined = index.exits(room).map(|(_, it, _)| (it.opening, it.elevation, [it.from, it.to]));
    let walled = index.walled(room).map(|it| (it.opening, it.elevation, [it.from, it.to]));
    let mut doorways: Vec<_> = joined.chain(walled).filter(|it| it.0 == Opening::Wall).collect();
    if doorways.is_empty() {
        return vec![Storey { sill: level.rooms[room].elevation + level.rooms[room].bottom, ends: Vec::new() }];
    }
    doorways.sort_by(|a, b| a.1.total_cmp(&b.1));
    let storey = |doors: &[(Opening, f64, [Point; 2])]| Storey {
        sill: doors[0].1,
        ends: doors.iter().flat_map(|door| door.2).map(|end| end.vector() - origin).collect(),
    };
    doorways.chunk_by(|a, b| b.1 - a.1 < Storey::LEVEL * metre).map(storey).collect()
}

/// The nearest point to `point` of the faces with these `ids`.
fn nearest(faces: &[Face], ids: impl IntoIterator<Item = usize>, point: Vector) -> Option<Spot> {
    let mut best: Option<Spot> = None;
    for face in ids {
        if barycentric(faces[face].corners.map(Point::of), Point::of(point)).is_some() {
            return Some(Spot { face, point });
        }
        for near in (0..3).map(|edge| nearest_on(faces[face].edge(edge), point)) {
            best =
                best.filter(|it| it.point.distance(point) <= near.distance(point)).or(Some(Spot { face, point: near }));
        }
    }
    best
}
