//! Measuring along an outline.

use crate::geometry::{Point, Polygon, Rect};
use crate::rooms::Door;
use crate::rounding::rounded;

/// A point of a room.
pub type At = [f64; 2];

/// Rounds away the noise of arithmetic, so that files stay readable.
pub fn tidy(number: f64) -> f64 {
    rounded(number)
}

/// The distance between two points.
pub fn distance(a: At, b: At) -> f64 {
    Point::from(a).distance(b.into())
}

/// The point a share of the way from `a` to `b`.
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

/// The rectangle around those of the points that are finite.
pub fn bounds(outline: &[At]) -> Option<Rect> {
    Rect::around(outline.iter().filter(|corner| corner.iter().all(|x| x.is_finite())).map(|&corner| corner.into()))
}

/// One side of an outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// That of the corner at which it begins.
    pub index: usize,
    /// Where it begins.
    pub from: At,
    /// Where it ends.
    pub to: At,
}

impl Edge {
    /// The distance between its ends.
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

    /// The point that far along it.
    pub fn at(self, offset: f64) -> At {
        along(self.from, self.to, offset)
    }

    /// How far a point is from it.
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
    pub(super) fn room_for(self, length: f64, doors: &[Door], tolerance: f64) -> Option<f64> {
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

    pub(super) fn holds(self, door: &Door, tolerance: f64) -> bool {
        door.hatch.is_none() && self.distance(door.from).max(self.distance(door.to)) <= tolerance.max(1e-5)
    }
}

/// The sides of an outline, in order.
pub fn edges(outline: &[At]) -> impl Iterator<Item = Edge> + Clone {
    (0..outline.len()).map(|index| Edge { index, from: outline[index], to: outline[(index + 1) % outline.len()] })
}

/// The side that is nearest to a point.
pub fn nearest_edge(outline: &[At], point: At) -> Option<Edge> {
    edges(outline).min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
}

/// 1 if the inside is on the left of each edge, or else -1.
pub fn winding(outline: &[At]) -> f64 {
    edges(outline).map(|Edge { from, to, .. }| from[0] * to[1] - to[0] * from[1]).sum::<f64>().signum()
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
