//! Levels of every kind, and geometry that shares no code with the library's.

use std::sync::LazyLock;

use locolib::Project;
use locolib::geometry::{Location, Point, Rect};
use locolib::level::{Generator, Level, Opening, PlacedRoom};
use locolib::project::Syntax;
use locolib::query::LevelIndex;
use locolib::random::Random;

pub type Segment = [Point; 2];

/// The tolerance of every kit here.
pub const TOLERANCE: f64 = 0.01;

fn generators(kits: &[(Project, &[&str])]) -> Vec<Generator> {
    kits.iter().flat_map(|(kit, levels)| levels.iter().map(|level| kit.generator(level).unwrap())).collect()
}

/// Off the grid and on it, with loops, sliding doors and concave rooms.
pub static FLAT: LazyLock<Vec<Generator>> = LazyLock::new(|| {
    generators(&[
        (Project::sample(), &["hive", "sector"]),
        (Project::parse(include_str!("../kits/station.json"), Syntax::Json).unwrap(), &["branching"]),
        (Project::parse(include_str!("../kits/grid.ron"), Syntax::Ron).unwrap(), &["keep", "block"]),
    ])
});

/// With ramps, stairwells, hatches, and more rooms than are read one by one.
pub static STACKED: LazyLock<Vec<Generator>> = LazyLock::new(|| {
    generators(&[
        (Project::sample(), &["spire"]),
        (Project::parse(include_str!("../kits/facility.json"), Syntax::Json).unwrap(), &["heist", "plant"]),
        (Project::parse(include_str!("../kits/mine.json"), Syntax::Json).unwrap(), &["deep"]),
        (floors(), &["ramp", "well", "spiral", "shaft"]),
    ])
});

pub fn floors() -> Project {
    Project::parse(include_str!("../models/floors.ron"), Syntax::Ron).unwrap()
}

/// Runs `check` on levels of each generator, with more doors locked and one-way than their recipes have.
/// `LOCO_SEEDS` multiplies their number.
pub fn for_levels<'a>(
    generators: impl IntoIterator<Item = &'a Generator>,
    seeds: u64,
    check: impl Fn(LevelIndex, &mut Random),
) {
    let seeds = seeds * std::env::var("LOCO_SEEDS").map_or(1, |times| times.parse().unwrap());
    for (generator, seed) in generators.into_iter().flat_map(|it| (0..seeds).map(move |seed| (it, seed))) {
        let (mut level, random) = (generator.generate(seed).unwrap(), &mut Random::new(seed, "queries"));
        println!("{} {seed}", level.level);
        for door in &mut level.doors {
            door.one_way |= random.chance(0.05);
            if random.chance(0.1) {
                door.lock = ["red", "blue"][random.below(2)].into();
            }
        }
        check(LevelIndex::new(level).unwrap(), random);
    }
}

pub fn every_kind() -> impl Iterator<Item = &'static Generator> {
    FLAT.iter().chain(&*STACKED)
}

pub fn some_keys<'a>(level: &'a Level, random: &mut Random) -> Vec<&'a str> {
    let names = level.keys.iter().map(|key| key.name.as_str()).chain(["red", "blue"]);
    names.filter(|_| random.chance(0.7)).collect()
}

/// A point in or near a room.
pub fn near(room: &PlacedRoom, random: &mut Random) -> Location {
    let (around, [low, high]) =
        (Rect::around(room.outline.iter().copied()).unwrap(), room.span().unwrap_or([-9.0, 9.0]));
    let mut within = |low: f64, high: f64| low + (high - low) * (1.2 * random.unit() - 0.1);
    [within(around.min[0], around.max[0]), within(around.min[1], around.max[1]), within(low, high)].into()
}

pub fn edges(outline: &[Point]) -> impl Iterator<Item = Segment> {
    (0..outline.len()).map(|corner| [outline[corner], outline[(corner + 1) % outline.len()]])
}

pub fn between([a, b]: Segment, share: f64) -> Point {
    Point::new(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share)
}

/// Above 0 if `point` is to the left.
pub fn side([a, b]: Segment, point: Point) -> f64 {
    (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x)
}

pub fn distance(segment @ [a, b]: Segment, point: Point) -> f64 {
    let along = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / a.distance(b).powi(2).max(1e-300);
    between(segment, along.clamp(0.0, 1.0)).distance(point)
}

/// How far along `path` it crosses `other`, as a share of its length.
pub fn crossing(path: Segment, other: Segment) -> Option<f64> {
    let [from, to] = path.map(|end| side(other, end));
    (from * to < 0.0 && side(path, other[0]) * side(path, other[1]) <= 0.0).then(|| from / (from - to))
}

/// By the winding number.
pub fn inside(outline: &[Point], point: Point) -> bool {
    let crossed = edges(outline).filter(|[a, b]| (a.y <= point.y) != (b.y <= point.y));
    crossed.map(|edge| if side(edge, point) > 0.0 { 1 } else { -1 }).sum::<i32>() != 0
}

/// How far a point is outside a polygon, a segment or a point.
pub fn outside(outline: &[Point], point: Point) -> f64 {
    let to_edge = edges(outline).map(|edge| distance(edge, point)).fold(f64::MAX, f64::min);
    if outline.len() > 2 && inside(outline, point) { 0.0 } else { to_edge }
}

/// The indices of the doorways of `room` that a point of its outline lies in.
pub fn doorways_at(level: &Level, room: usize, point: Point) -> impl Iterator<Item = usize> {
    (0..level.doors.len()).filter(move |&door| {
        let door = &level.doors[door];
        door.rooms.contains(&room) && door.opening == Opening::Wall && distance([door.from, door.to], point) < TOLERANCE
    })
}
