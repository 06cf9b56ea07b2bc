//! A room's geometry in the form that the search reads.

use super::{Door, DoorRole};
use crate::geometry::{Aabb, Collider, Point, Polygon, ShapeError, Transform, Vector, nearest_on};

/// A door, moved exactly onto its edge so that joined rooms sit flush.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Port {
    /// The middle of its first opening.
    pub first: Vector,
    /// The direction of its later openings.
    pub along: Vector,
    /// Out of the room.
    pub normal: Vector,
    pub step: f64,
    pub width: f64,
    /// How many places its opening can take.
    pub count: u32,
    /// Doors with different numbers never join. [`Sockets`] gives it.
    pub socket: u32,
    pub role: DoorRole,
    pub sliding: bool,
    /// Whether the whole room lies behind this door's edge.
    pub on_hull: bool,
}

impl Port {
    /// `None` if the door is not on one edge of `polygon`.
    pub fn new(door: &Door, polygon: &Polygon, tolerance: f64) -> Option<Self> {
        let ends = [door.from, door.to].map(Vector::from);
        let miss = |edge| ends.iter().map(|&end| nearest_on(edge, end).distance(end)).fold(0.0, f64::max);
        let edge = if door.hatch.is_some() {
            ends.into()
        } else {
            polygon.edges().min_by(|&a, &b| miss(a).total_cmp(&miss(b))).filter(|&edge| miss(edge) <= tolerance)?
        };
        let direction = (edge.1 - edge.0).normalize();
        let normal = -direction.perp();
        let [from, to] = ends.map(|end| (end - edge.0).dot(direction));
        let length = (to - from).abs();
        let along = direction * (to - from).signum();
        let width = door.width.unwrap_or(length);
        let step = door.step.unwrap_or(width);
        let spare = length - width + 0.9 * tolerance.min(step / 2.0);
        Some(Self {
            first: edge.0 + direction * from + along * (width / 2.0),
            along,
            normal,
            step,
            width,
            count: ((spare / step) as u32).saturating_add(1),
            socket: 0,
            role: door.role,
            sliding: door.width.is_some(),
            on_hull: polygon.corners.iter().all(|&corner| (corner - edge.0).dot(normal) <= tolerance / 4.0),
        })
    }

    /// Whether a link may leave by it (`true`) or arrive by it (`false`).
    #[inline]
    pub fn serves(&self, leaving: bool) -> bool {
        self.role != if leaving { DoorRole::Entry } else { DoorRole::Exit }
    }

    #[inline]
    pub fn matches(&self, other: &Self, tolerance: f64) -> bool {
        self.socket == other.socket && (self.width - other.width).abs() <= tolerance
    }

    /// The middle of opening number `index`.
    #[inline]
    pub fn opening(&self, index: u32) -> Vector {
        self.first + self.along * (self.step * f64::from(index))
    }

    /// How far the middle of its opening can travel.
    #[inline]
    pub fn travel(&self) -> f64 {
        self.step * f64::from(self.count - 1)
    }

    /// How many openings it can hold at once.
    pub fn capacity(&self) -> u32 {
        self.count.min(((self.travel() / self.width + 1e-6) as u32).saturating_add(1))
    }

    /// Whether one of its openings lies at `point` when its room stands at `transform`.
    pub fn opens_at(&self, transform: &Transform, point: Vector, tolerance: f64) -> bool {
        let offset = (point - transform.apply(self.first)).dot(transform.turn.rotate(self.along));
        let index = ((offset / self.step + 0.5) as u32).min(self.count - 1);
        transform.apply(self.opening(index)).distance(point) <= tolerance
    }
}

/// Numbers the kinds of door in a set of rooms: one for each socket and width.
pub(crate) struct Sockets<'a> {
    /// The narrowest door of each kind, sorted.
    kinds: Vec<(Option<&'a str>, f64)>,
}

impl<'a> Sockets<'a> {
    pub fn new(doors: impl Iterator<Item = (&'a Door, f64)>, tolerance: f64) -> Self {
        let mut all: Vec<_> = doors.map(|(door, width)| (socket_of(door), width)).collect();
        all.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let begins_kind = |index: usize| {
            index == 0 || all[index - 1].0 != all[index].0 || all[index].1 - all[index - 1].1 > tolerance
        };
        Self { kinds: (0..all.len()).filter(|&index| begins_kind(index)).map(|index| all[index]).collect() }
    }

    /// The number of one of the doors that it was made from.
    pub fn number(&self, door: &Door, width: f64) -> u32 {
        self.kinds.partition_point(|&kind| kind <= (socket_of(door), width)) as u32 - 1
    }

    pub fn count(&self) -> usize {
        self.kinds.len()
    }
}

/// Most doors have none, and on some processors comparing two empty `String`s takes a hundred times as long as others.
fn socket_of(door: &Door) -> Option<&str> {
    Some(door.socket.as_str()).filter(|socket| !socket.is_empty())
}

/// How many links a room can take: arriving, leaving, and in all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capacity([u32; 3]);

impl Capacity {
    /// Whether it has openings for that many arriving and leaving links.
    #[inline]
    pub fn hosts(self, [arriving, leaving]: [u32; 2]) -> bool {
        arriving <= self.0[0] && leaving <= self.0[1] && arriving + leaving <= self.0[2]
    }
}

/// A room, mirrored or not.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub polygon: Polygon,
    /// Shrunk by half the tolerance, so that two rooms may touch and overlap by the whole of it.
    pub collider: Collider,
    /// One for each door, in order.
    pub ports: Vec<Port>,
    pub rotate: bool,
    pub mirrored: bool,
    /// No two of its points are further apart.
    pub diameter: f64,
    pub capacity: Capacity,
    /// The doors that a link may arrive by, and those that it may leave by.
    pub serving: [Vec<u8>; 2],
    /// Those of them that might face a door that points right, left, up or down.
    facing: [[Vec<u8>; 4]; 2],
}

impl Shape {
    pub fn new(polygon: Polygon, ports: Vec<Port>, rotate: bool, tolerance: f64) -> Result<Self, ShapeError> {
        let aabb = Aabb::around(polygon.corners.iter().copied());
        let capacity = |counts: fn(&Port) -> bool| ports.iter().filter(|port| counts(port)).map(Port::capacity).sum();
        let doors = |leaving: bool, toward: Option<Vector>| {
            let might_face = |port: &Port| rotate || toward.is_none_or(|toward| port.normal.dot(toward) < -0.6);
            (0..)
                .zip(&ports)
                .filter(|(_, port)| port.serves(leaving) && might_face(port))
                .map(|(door, _)| door)
                .collect()
        };
        let compass = [Vector::X, Vector::NEG_X, Vector::Y, Vector::NEG_Y];
        Ok(Self {
            collider: Collider::shrunk(&polygon, tolerance)?,
            capacity: Capacity([
                capacity(|port| port.serves(false)),
                capacity(|port| port.serves(true)),
                capacity(|_| true),
            ]),
            serving: [false, true].map(|leaving| doors(leaving, None)),
            facing: [false, true].map(|leaving| compass.map(|toward| doors(leaving, Some(toward)))),
            diameter: aabb.min.distance(aabb.max),
            rotate,
            mirrored: false,
            polygon,
            ports,
        })
    }

    pub fn mirror(&self, tolerance: f64) -> Result<Self, ShapeError> {
        let flip = |vector: Vector| Vector::new(-vector.x, vector.y);
        let polygon = Polygon { corners: self.polygon.corners.iter().rev().copied().map(flip).collect() };
        let port =
            |port: &Port| Port { first: flip(port.first), along: flip(port.along), normal: flip(port.normal), ..*port };
        Ok(Self {
            mirrored: true,
            ..Self::new(polygon, self.ports.iter().map(port).collect(), self.rotate, tolerance)?
        })
    }

    /// The doors that are worth trying against one that points along `normal`.
    #[inline]
    pub fn doors_for(&self, leaving: bool, normal: Vector) -> &[u8] {
        let upright = normal.y.abs() > normal.x.abs();
        &self.facing[usize::from(leaving)][2 * usize::from(upright) + usize::from(normal.x + normal.y < 0.0)]
    }

    /// Where a point of the template lies in this shape.
    #[inline]
    pub fn local(&self, [x, y]: [f64; 2]) -> Vector {
        Vector::new(if self.mirrored { -x } else { x }, y)
    }

    /// The turn at which its `port` faces a door that points along `normal`, if it may take that turn.
    #[inline]
    pub fn turn_to_face(&self, port: &Port, normal: Vector, tolerance: f64) -> Option<Vector> {
        if self.rotate {
            Some(Transform::turn_between(port.normal, -normal))
        } else {
            Self::faces(port.normal, normal, port.width, tolerance).then_some(Vector::X)
        }
    }

    /// Whether two doors are so nearly opposite that their ends meet if their middles do.
    #[inline]
    pub fn faces(a: Vector, b: Vector, width: f64, tolerance: f64) -> bool {
        a.dot(b) < 0.0 && a.perp_dot(b).abs() * width <= tolerance / 2.0
    }

    /// A point well inside it.
    pub fn middle(&self) -> Vector {
        let centre = Aabb::around(self.polygon.corners.iter().copied()).centre();
        let clearance = |point: Point| {
            if self.polygon.contains(point) { self.polygon.nearest_on_outline(point).distance(point) } else { 0.0 }
        };
        let centroids = self
            .polygon
            .triangles()
            .into_iter()
            .map(|corners| corners.iter().map(|c| c.vector()).sum::<Vector>() / 3.0);
        let scored = centroids.chain([centre]).map(|point| (clearance(Point::of(point)), point));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(centre, |(_, point)| point)
    }
}
