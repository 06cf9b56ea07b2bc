//! A room's geometry in the form that the search reads.

use super::port::{DoorId, Doors, Port};
use super::template::Room;
use crate::geometry::{Aabb, Collider, Point, Polygon, ShapeError, Transform, Vector};
use crate::random::Random;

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
    /// The elevations that it fills, from its origin. They are infinite if it has no height.
    pub span: [f64; 2],
    /// One for each door, in order.
    pub ports: Vec<Port>,
    /// The doors that do not slide.
    pub fixed: Doors,
    pub rotate: bool,
    pub mirrored: bool,
    /// No two of its points are further apart.
    pub diameter: f64,
    /// The shorter side of its box.
    pub girth: f64,
    pub capacity: Capacity,
    /// The doors that a link may arrive by, and those that it may leave by.
    serving: [Vec<DoorId>; 2],
    /// Those of them that might face a door that points right, left, up or down.
    facing: [[Vec<DoorId>; 4]; 2],
}

impl Shape {
    pub fn new(polygon: Polygon, mut ports: Vec<Port>, room: &Room, tolerance: f64) -> Result<Self, ShapeError> {
        ports.iter_mut().zip(&room.doors).for_each(|(port, door)| port.sill = room.sill(door));
        let span = room.span().unwrap_or([f64::NEG_INFINITY, f64::INFINITY]);
        Self::of_parts(polygon, span, ports, room.rotate, tolerance)
    }

    fn of_parts(
        polygon: Polygon,
        span: [f64; 2],
        ports: Vec<Port>,
        rotate: bool,
        tolerance: f64,
    ) -> Result<Self, ShapeError> {
        let aabb = Aabb::around(polygon.corners.iter().copied());
        let capacity = |counts: fn(&Port) -> bool| ports.iter().filter(|port| counts(port)).map(Port::capacity).sum();
        let doors = |leaving: bool, toward: Option<Vector>| {
            let might_face = |port: &Port| rotate || toward.is_none_or(|toward| port.normal.dot(toward) < -0.6);
            (0..)
                .zip(&ports)
                .filter(|(_, port)| port.serves(leaving) && might_face(port))
                .map(|(door, _)| DoorId(door))
                .collect()
        };
        let compass = [Vector::X, Vector::NEG_X, Vector::Y, Vector::NEG_Y];
        let mut fixed = Doors::NONE;
        (0..ports.len()).filter(|&door| !ports[door].sliding).for_each(|door| fixed.insert_index(door));
        Ok(Self {
            fixed,
            collider: Collider::shrunk(&polygon, tolerance)?,
            capacity: Capacity([
                capacity(|port| port.serves(false)),
                capacity(|port| port.serves(true)),
                capacity(|_| true),
            ]),
            serving: [false, true].map(|leaving| doors(leaving, None)),
            facing: [false, true].map(|leaving| compass.map(|toward| doors(leaving, Some(toward)))),
            diameter: aabb.min.distance(aabb.max),
            girth: (aabb.max - aabb.min).min_element(),
            rotate,
            mirrored: false,
            polygon,
            span,
            ports,
        })
    }

    pub fn mirror(&self, tolerance: f64) -> Result<Self, ShapeError> {
        let flip = |vector: Vector| Vector::new(-vector.x, vector.y);
        let polygon = Polygon { corners: self.polygon.corners.iter().rev().copied().map(flip).collect() };
        let port = |port: &Port| Port {
            first: flip(port.first),
            along: flip(port.along),
            normal: port.socket.orient(flip(port.normal)),
            ..*port
        };
        Ok(Self {
            mirrored: true,
            ..Self::of_parts(polygon, self.span, self.ports.iter().map(port).collect(), self.rotate, tolerance)?
        })
    }

    #[inline]
    pub fn port(&self, door: DoorId) -> &Port {
        &self.ports[door.index()]
    }

    #[inline]
    pub fn each_port(&self) -> impl Iterator<Item = (DoorId, &Port)> + Clone {
        (0..=u8::MAX).map(DoorId).zip(&self.ports)
    }

    /// The doors that a link may leave by, or arrive by.
    #[inline]
    pub fn doors(&self, leaving: bool) -> &[DoorId] {
        &self.serving[usize::from(leaving)]
    }

    /// Each entry with each exit, for a room that is entered and left along its links or against them.
    pub fn ways_through(&self, forward: [bool; 2]) -> impl Iterator<Item = [DoorId; 2]> + Clone {
        let pairs = self
            .doors(!forward[0])
            .iter()
            .flat_map(move |&entry| self.doors(forward[1]).iter().map(move |&exit| [entry, exit]));
        pairs.filter(|&[entry, exit]| entry != exit || self.port(entry).count > 1)
    }

    /// How far its highest door is above its lowest.
    pub fn rise(&self) -> f64 {
        let sills = self.ports.iter().map(|port| port.sill);
        sills.clone().reduce(f64::max).zip(sills.reduce(f64::min)).map_or(0.0, |(high, low)| high - low)
    }

    /// The least distance from the middle of a doorway, straight in, to the far side. Infinite if it has no doorway.
    pub fn least_depth(&self) -> f64 {
        let rays = self.ports.iter().filter(|port| !port.socket.is_hatch());
        let rays = rays.flat_map(|port| port.some_openings().map(|middle| (middle, -port.normal)));
        let depths = rays.flat_map(|(start, inward)| {
            self.polygon.edges().filter_map(move |(from, to)| {
                let across = inward.perp_dot(to - from);
                let (depth, along) =
                    ((from - start).perp_dot(to - from) / across, (from - start).perp_dot(inward) / across);
                // Only an edge that the ray crosses from the inside counts.
                (across > 0.0 && depth > 0.0 && (-1e-9..=1.0 + 1e-9).contains(&along)).then_some(depth)
            })
        });
        depths.fold(f64::INFINITY, f64::min)
    }

    /// The doors that are worth trying against one that points along `normal`.
    #[inline]
    pub fn doors_toward(&self, leaving: bool, normal: Vector) -> &[DoorId] {
        self.doors_facing(leaving, Self::quarter(normal))
    }

    /// The same for a door that points into a [`quarter`](Self::quarter).
    #[inline]
    pub fn doors_facing(&self, leaving: bool, quarter: usize) -> &[DoorId] {
        &self.facing[usize::from(leaving)][quarter]
    }

    /// Whether a direction is nearest to right, left, up or down, from 0 to 3.
    #[inline]
    pub fn quarter(normal: Vector) -> usize {
        2 * usize::from(normal.y.abs() > normal.x.abs()) + usize::from(normal.x + normal.y < 0.0)
    }

    /// Where a point of the template lies in this shape.
    #[inline]
    pub fn local(&self, [x, y]: [f64; 2]) -> Vector {
        Vector::new(if self.mirrored { -x } else { x }, y)
    }

    /// Whether it can stand so that its `port` faces a door that points along `normal`.
    #[inline]
    pub fn can_face(&self, port: &Port, normal: Vector, tolerance: f64) -> bool {
        self.rotate || Self::faces(port.normal, normal, port.width, tolerance)
    }

    /// The turn at which it does.
    #[inline]
    pub fn turn_to(&self, port: &Port, normal: Vector) -> Vector {
        if self.rotate { Transform::turn_between(port.normal, -normal) } else { Vector::X }
    }

    /// At how many turns it does. A hatch joins either way round.
    #[inline]
    pub fn turns_at(&self, port: &Port) -> usize {
        1 + usize::from(self.rotate && port.socket.is_hatch())
    }

    /// One of those turns.
    #[inline]
    pub fn draw_turn(&self, port: &Port, normal: Vector, random: &mut Random) -> Vector {
        let turn = self.turn_to(port, normal);
        if self.turns_at(port) > 1 && random.chance(0.5) { -turn } else { turn }
    }

    /// Whether two doors are so nearly opposite that their ends meet if their middles do.
    #[inline]
    pub fn faces(a: Vector, b: Vector, width: f64, tolerance: f64) -> bool {
        a.dot(b) < 0.0 && a.perp_dot(b).abs() * width <= tolerance / 2.0
    }

    /// Where a key lies if no marker says: in its middle, level with its lowest door.
    pub fn key_place(&self) -> (Vector, f64) {
        (self.middle(), self.ports.iter().map(|port| port.sill).reduce(f64::min).unwrap_or(0.0))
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
