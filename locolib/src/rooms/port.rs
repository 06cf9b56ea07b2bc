//! A door in the form that the search reads.

use super::socket::Socket;
use super::template::{Door, DoorRole};
use crate::geometry::{Polygon, Transform, Vector, nearest_on};

/// One of a room's doors, by its place in the template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DoorId(pub(super) u8);

impl DoorId {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of a room's doors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Doors([u64; 2]);

impl Doors {
    pub const NONE: Self = Self([0; 2]);

    #[inline]
    pub fn has(&self, DoorId(door): DoorId) -> bool {
        self.0[usize::from(door >> 6 & 1)] >> (door & 63) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, DoorId(door): DoorId, has: bool) {
        let word = &mut self.0[usize::from(door >> 6 & 1)];
        *word = *word & !(1 << (door & 63)) | u64::from(has) << (door & 63);
    }

    #[inline]
    pub fn without(self, others: Self) -> Self {
        Self([0, 1].map(|word| self.0[word] & !others.0[word]))
    }

    #[inline]
    pub fn each(self) -> impl Iterator<Item = DoorId> {
        let mut left = u128::from(self.0[1]) << 64 | u128::from(self.0[0]);
        std::iter::from_fn(move || {
            let door = (left != 0).then(|| DoorId(left.trailing_zeros() as u8))?;
            left &= left - 1;
            Some(door)
        })
    }

    /// Adds the door with an index that was read from a file, if a room can have so many.
    pub fn insert_index(&mut self, index: usize) {
        if index < 128 {
            self.set(DoorId(index as u8), true);
        }
    }
}

/// A door, moved exactly onto its edge so that joined rooms sit flush.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Port {
    /// The middle of its first opening.
    pub first: Vector,
    /// The direction of its later openings.
    pub along: Vector,
    /// Out of the room. For a hatch, see [`Socket::orient`].
    pub normal: Vector,
    /// How far it is above the room's origin.
    pub sill: f64,
    pub step: f64,
    pub width: f64,
    /// How many places its opening can take.
    pub count: u32,
    pub socket: Socket,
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
        let socket = Socket::new(door.hatch);
        let normal = socket.orient(-direction.perp());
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
            sill: 0.0,
            socket,
            role: door.role,
            sliding: door.width.is_some(),
            on_hull: door.hatch.is_none()
                && polygon.corners.iter().all(|&corner| (corner - edge.0).dot(normal) <= tolerance / 4.0),
        })
    }

    /// Whether a link may leave by it (`true`) or arrive by it (`false`).
    #[inline]
    pub fn serves(&self, leaving: bool) -> bool {
        self.role != if leaving { DoorRole::Entry } else { DoorRole::Exit }
    }

    #[inline]
    pub fn matches(&self, other: &Self, tolerance: f64) -> bool {
        self.socket == other.socket.mate() && (self.width - other.width).abs() <= tolerance
    }

    /// Its direction in the world, when its room has `turn`.
    #[inline]
    pub fn normal_at(&self, turn: Vector) -> Vector {
        self.socket.orient(turn.rotate(self.normal))
    }

    /// The middles of its openings: all of them, or the first, the middle and the last.
    pub fn some_openings(&self) -> impl Iterator<Item = Vector> + Clone {
        let taken = self.count.min(3);
        (0..taken).map(move |index| self.opening(index * (self.count - 1) / (taken - 1).max(1)))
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

    /// The number of its opening that is nearest to `point` when its room stands at `transform`.
    pub fn opening_near(&self, transform: &Transform, point: Vector) -> u32 {
        let offset = (point - transform.apply(self.first)).dot(transform.turn.rotate(self.along));
        ((offset / self.step + 0.5) as u32).min(self.count - 1)
    }

    /// Whether one of its openings lies at `point` when its room stands at `transform`.
    pub fn opens_at(&self, transform: &Transform, point: Vector, tolerance: f64) -> bool {
        transform.apply(self.opening(self.opening_near(transform, point))).distance(point) <= tolerance
    }
}
