//! Seeded kits of the kinds that games have. Every door is fixed.

use locolib::Named;
use locolib::geometry::Pose;
use locolib::random::Random;
use locolib::rooms::{Door, Room};

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// Rooms of one size that do not rotate, with every combination of doors.
    Screens,
    /// Rectangles of mixed sizes, with doors at the centres of their walls.
    Prefabs,
    /// The same, but every room of a run has just two doors.
    TwoDoors,
    Hexagons,
    /// Prefabs, and a few rooms with doors at 45°.
    Angled,
}

pub const KINDS: [Kind; 5] = [Kind::Screens, Kind::Prefabs, Kind::TwoDoors, Kind::Hexagons, Kind::Angled];

/// A room with a door 2 wide in the middle of each edge whose bit is set in `edges`.
fn room(room_type: &str, outline: Vec<[f64; 2]>, edges: usize) -> Room {
    let door = |edge: usize| {
        let (a, b) = (outline[edge], outline[(edge + 1) % outline.len()]);
        let length = (b[0] - a[0]).hypot(b[1] - a[1]);
        let at = |offset: f64| [0, 1].map(|axis| (a[axis] + b[axis]) / 2.0 + offset * (b[axis] - a[axis]) / length);
        Door::fixed(at(-1.0), at(1.0))
    };
    let doors = (0..outline.len()).filter(|edge| edges >> edge & 1 == 1).map(door).collect();
    Room { doors, ..Room::new(room_type, outline) }
}

fn rectangle(room_type: &str, width: usize, height: usize, edges: usize) -> Room {
    room(room_type, Room::rectangle("", width as f64, height as f64).outline, edges)
}

/// Its corners are rounded to four places, as a file would have them.
fn regular(room_type: &str, sides: usize, side: f64, edges: usize) -> Room {
    let turn = 360.0 / sides as f64;
    let radius = side / 2.0 / (turn / 2.0).to_radians().sin();
    let corner = |index| Pose { rotation: turn * (index as f64 + 0.5), ..Pose::default() }.apply([radius, 0.0]);
    let corners = (0..sides).map(|index| <[f64; 2]>::from(corner(index)).map(|value| (value * 1e4).round() / 1e4));
    room(room_type, corners.collect(), edges)
}

/// From `least` to `most` of `sides` edges, as bits.
fn some_edges(random: &mut Random, sides: usize, least: u32, most: u32) -> usize {
    let mut draws = std::iter::repeat_with(|| random.below(1 << sides));
    draws.find(|edges| (least..=most).contains(&edges.count_ones())).unwrap()
}

/// Rooms of the types `start`, `hub`, `corridor`, `fight`, `treasure` and `boss`.
pub fn kit(kind: Kind, random: &mut Random) -> Named<Room> {
    let rooms = match kind {
        Kind::Screens => screens(random),
        Kind::Hexagons => hexagons(random),
        Kind::Prefabs => prefabs(random, 4),
        Kind::TwoDoors => prefabs(random, 2),
        Kind::Angled => {
            let bend = vec![[4.0, 0.0], [8.0, 0.0], [5.6569, 5.6569], [2.8284, 2.8284]];
            let pit = regular("fight", 8, 6.0, some_edges(random, 8, 2, 3));
            [prefabs(random, 4), vec![room("corridor", bend, 0b0101), regular("hub", 8, 8.0, 255), pit]].concat()
        }
    };
    rooms.into_iter().enumerate().map(|(index, room)| (format!("{}_{index}", room.types[0]), room)).collect()
}

fn screens(random: &mut Random) -> Vec<Room> {
    let (width, height) = (10 + random.below(12), 8 + random.below(8));
    let types = |edges: usize| match edges.count_ones() {
        1 => &["boss", "treasure"][..],
        2 => &["corridor", "fight"],
        3 => &["corridor", "fight", "hub"],
        _ => &["corridor", "fight", "hub", "start"],
    };
    let all = (1..16).flat_map(|edges| types(edges).iter().map(move |name| rectangle(name, width, height, edges)));
    all.map(|room| Room { rotate: false, ..room }).collect()
}

fn hexagons(random: &mut Random) -> Vec<Room> {
    let side = (5 + random.below(6)) as f64;
    let fixed = [("start", 63), ("hub", 63), ("boss", 1), ("treasure", 1), ("corridor", 0b1001), ("corridor", 0b0101)];
    let mut rooms: Vec<_> = fixed.map(|(room_type, edges)| regular(room_type, 6, side, edges)).into();
    rooms.push(regular("hub", 6, side, some_edges(random, 6, 4, 5)));
    rooms.extend((0..3 + random.below(3)).map(|_| regular("fight", 6, side, some_edges(random, 6, 2, 4))));
    rooms
}

fn prefabs(random: &mut Random, most_doors: u32) -> Vec<Room> {
    let mut rooms = vec![
        rectangle("start", 10, 10, 15),
        rectangle("boss", 30, 30, 1),
        rectangle("hub", 12, 12, 15),
        rectangle("hub", 16 + 2 * random.below(4), 12 + 2 * random.below(4), 15),
        rectangle("corridor", 4, 4, 0b0101),
        rectangle("corridor", 4, 8 + 2 * random.below(4), 0b0101),
        rectangle("corridor", 4, 4, 0b0011),
        rectangle("treasure", 6, 6, 1),
    ];
    for _ in 0..4 + random.below(4) {
        let [width, height] = [(); 2].map(|()| 8 + 2 * random.below(9));
        rooms.push(rectangle("fight", width, height, some_edges(random, 4, 2, most_doors)));
    }
    rooms
}
