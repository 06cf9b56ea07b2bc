//! The geometry of editing an outline and the doors on it.

use std::collections::BTreeMap;

use locolib::Project;
use locolib::geometry::{Point, Polygon, Rect};
use locolib::rooms::{Door, Marker, Room};

/// A point of a room.
pub type At = [f64; 2];

/// The width of the first door of a project.
const FIRST_DOOR: f64 = 2.0;

/// Rounds away the noise of arithmetic, so that files stay readable.
pub fn tidy(number: f64) -> f64 {
    (number * 1e6).round() / 1e6 + 0.0
}

/// A length for a label.
pub fn brief(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

pub fn distance(a: At, b: At) -> f64 {
    Point::from(a).distance(b.into())
}

pub fn between(a: At, b: At, share: f64) -> At {
    [0, 1].map(|axis| tidy(a[axis] + (b[axis] - a[axis]) * share))
}

/// The point at a distance from `from`, toward `to`.
pub fn along(from: At, to: At, length: f64) -> At {
    match distance(from, to) {
        0.0 => [tidy(from[0] + length), from[1]],
        whole => between(from, to, length / whole),
    }
}

pub fn bounds(outline: &[At]) -> Option<Rect> {
    Rect::around(outline.iter().filter(|corner| corner.iter().all(|x| x.is_finite())).map(|&corner| corner.into()))
}

/// One side of an outline.
#[derive(Clone, Copy, PartialEq)]
pub struct Edge {
    pub index: usize,
    pub from: At,
    pub to: At,
}

impl Edge {
    pub fn length(self) -> f64 {
        distance(self.from, self.to)
    }

    /// The unit vector to its left.
    pub fn normal(self) -> At {
        let length = self.length().max(f64::MIN_POSITIVE);
        [(self.from[1] - self.to[1]) / length, (self.to[0] - self.from[0]) / length]
    }

    /// How far along it the nearest point to `point` lies.
    pub fn offset(self, point: At) -> f64 {
        let [x, y] = self.normal();
        ((point[0] - self.from[0]) * y - (point[1] - self.from[1]) * x).min(self.length()).max(0.0)
    }

    pub fn at(self, offset: f64) -> At {
        along(self.from, self.to, offset)
    }

    pub fn distance(self, point: At) -> f64 {
        distance(self.at(self.offset(point)), point)
    }

    /// Puts a door on it, as wide as before and facing the same way along it, starting as near to `start` as fits.
    pub fn seat(self, door: &mut Door, start: f64) {
        let length = distance(door.from, door.to);
        let start = start.min(self.length() - length).max(0.0);
        let (near, far) = (self.at(start), self.at(start + length));
        let backward = self.offset(door.from) > self.offset(door.to);
        (door.from, door.to) = if backward { (far, near) } else { (near, far) };
    }

    /// Where a door of this length starts in the middle of its widest stretch without `doors`, if one fits there.
    pub fn room_for(self, length: f64, doors: &[Door], tolerance: f64) -> Option<f64> {
        let on_it = doors.iter().filter(|door| self.holds(door, tolerance));
        let ends = on_it.map(|door| [door.from, door.to].map(|end| self.offset(end)));
        let mut taken: Vec<_> = ends.map(|[a, b]| [a.min(b), a.max(b)]).chain([[self.length(); 2]]).collect();
        taken.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let free = taken.iter().scan(0.0, |from: &mut f64, &[start, end]| {
            let stretch = [*from, start];
            *from = from.max(end);
            Some(stretch)
        });
        let [from, to] = free.max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])))?;
        (to - from >= length - 1e-6).then_some((from + to - length) / 2.0)
    }

    fn holds(self, door: &Door, tolerance: f64) -> bool {
        self.distance(door.from).max(self.distance(door.to)) <= tolerance.max(1e-5)
    }
}

pub fn edges(outline: &[At]) -> impl Iterator<Item = Edge> + Clone {
    (0..outline.len()).map(|index| Edge { index, from: outline[index], to: outline[(index + 1) % outline.len()] })
}

pub fn nearest_edge(outline: &[At], point: At) -> Option<Edge> {
    edges(outline).min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
}

/// 1 if the inside is on the left of each edge, or else -1.
pub fn winding(outline: &[At]) -> f64 {
    edges(outline).map(|Edge { from, to, .. }| from[0] * to[1] - to[0] * from[1]).sum::<f64>().signum()
}

/// The width of its opening.
pub fn door_width(door: &Door) -> f64 {
    door.width.unwrap_or_else(|| distance(door.from, door.to))
}

pub fn door_middle(door: &Door) -> At {
    between(door.from, door.to, 0.5)
}

/// Keeps the doors that lay on the outline `before` on the room's new outline, each as wide as it was.
pub fn carry_doors(before: &[At], room: &mut Room, tolerance: f64) {
    if before == room.outline {
        return;
    }
    for door in room.doors.iter_mut().filter(|door| door.hatch.is_none()) {
        let (middle, half) = (door_middle(door), distance(door.from, door.to) / 2.0);
        let lay_on = nearest_edge(before, middle).filter(|edge| edge.distance(middle) <= tolerance.max(1e-5));
        let Some(old) = lay_on.filter(|_| !edges(&room.outline).any(|edge| edge.holds(door, tolerance))) else {
            continue;
        };
        if before.len() == room.outline.len() {
            if let Some(new) = edges(&room.outline).nth(old.index) {
                new.seat(door, old.offset(middle) / old.length().max(f64::MIN_POSITIVE) * new.length() - half);
            }
        } else if let Some(new) = nearest_edge(&room.outline, middle) {
            new.seat(door, new.offset(middle) - half);
        }
    }
}

/// Moves a door that has become a hatch to the room's middle, or one that is a hatch no more onto the nearest edge.
pub fn reseat(door: &mut Door, outline: &[At]) {
    let half = distance(door.from, door.to) / 2.0;
    if door.hatch.is_some() {
        let [x, y] = middle(outline);
        (door.from, door.to, door.elevation) = ([tidy(x - half), y], [tidy(x + half), y], 0.0);
    } else if let Some(edge) = nearest_edge(outline, door_middle(door)) {
        edge.seat(door, edge.offset(door_middle(door)) - half);
    }
}

/// The height of the project's first room that has one, or else that of a storey.
pub fn usual_height(project: &Project) -> f64 {
    project.rooms.values().find_map(|room| room.height).unwrap_or(tidy(4.0 / project.metres_per_unit.max(1e-6)))
}

/// A door of the width and socket that the project uses most, so that it has something to join.
pub fn usual_door(project: &Project) -> Door {
    let mut kinds = BTreeMap::new();
    for door in project.rooms.values().flat_map(|room| &room.doors) {
        let width = door_width(door);
        *kinds.entry(((width * 1e3).round() as u64, door.socket.as_str())).or_insert(0) += 1;
    }
    let usual = kinds.into_iter().filter(|&((width, _), _)| width > 0).max_by_key(|&(_, count)| count);
    let (width, socket) = usual.map_or((FIRST_DOOR, ""), |((width, socket), _)| (width as f64 / 1e3, socket));
    Door { socket: socket.to_owned(), ..Door::fixed([0.0, 0.0], [width, 0.0]) }
}

/// The usual door, in the middle of the longest edge that has none.
pub fn next_door(project: &Project, room: &Room) -> Door {
    let mut door = usual_door(project);
    let is_free = |edge: &Edge| !room.doors.iter().any(|door| edge.holds(door, project.tolerance));
    let best = edges(&room.outline).max_by(|a, b| is_free(a).cmp(&is_free(b)).then(a.length().total_cmp(&b.length())));
    if let Some(edge) = best {
        let start = (edge.length() - door.to[0]) / 2.0;
        edge.seat(&mut door, start);
    }
    door
}

/// A corner for the end of the list: the first three make a triangle, and later ones split the closing edge.
pub fn next_corner(outline: &[At]) -> At {
    match *outline {
        [] => [0.0, 0.0],
        [[x, y]] => [x + 10.0, y],
        [_, [x, y]] => [x, y + 10.0],
        [first, .., last] => between(first, last, 0.5),
    }
}

/// A point well inside.
pub fn middle(outline: &[At]) -> At {
    let Ok(polygon) = Polygon::new(outline.iter().copied()) else { return [0.0, 0.0] };
    let centre = bounds(outline).map_or([0.0; 2], |bounds| between(bounds.min, bounds.max, 0.5));
    match polygon.triangles().first().filter(|_| !polygon.contains(centre.into())) {
        Some(&[a, b, c]) => between(a.into(), between(b.into(), c.into(), 0.5), 2.0 / 3.0),
        None => centre,
    }
}

pub fn new_marker(position: At) -> Marker {
    Marker { tag: "spawn".to_owned(), position, ..Marker::default() }
}

/// How the pointer's position becomes a point.
#[derive(Clone, Copy)]
pub struct Snap {
    /// The grid's step, or none.
    pub grid: Option<f64>,
    /// Whether an edge keeps to multiples of [`Snap::ANGLE`].
    pub angles: bool,
}

impl Snap {
    pub const ANGLE: f64 = 15.0;

    pub fn length(self, length: f64) -> f64 {
        self.grid.map_or((length * 1e3).round() / 1e3 + 0.0, |step| tidy((length / step).round() * step))
    }

    pub fn point(self, point: At) -> At {
        point.map(|coordinate| self.length(coordinate))
    }

    /// The far end of an edge from `anchor`.
    pub fn corner(self, anchor: Option<At>, point: At) -> At {
        let Some(anchor) = anchor.filter(|_| self.angles) else { return self.point(point) };
        let [x, y] = [point[0] - anchor[0], point[1] - anchor[1]];
        let degrees = (y.atan2(x).to_degrees() / Self::ANGLE).round() * Self::ANGLE;
        let (sin, cos) = degrees.to_radians().sin_cos();
        // A diagonal steps from one grid point to the next.
        let stride = if degrees % 45.0 == 0.0 { cos.abs().max(sin.abs()) } else { 1.0 };
        let length = self.length((x * cos + y * sin) * stride) / stride;
        [tidy(anchor[0] + cos * length), tidy(anchor[1] + sin * length)]
    }
}
