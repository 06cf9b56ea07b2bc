//! The project's templates, each compiled when it is first needed, and one of them standing somewhere.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::change::ReworkError;
use crate::geometry::{Body, Location, Point, Transform, Vector, direction};
use crate::level::compile::Variant;
use crate::level::ids::TemplateId;
use crate::level::output::{DoorSide, PlacedRoom};
use crate::problem::{Path, Problems};
use crate::rooms::{Kit, Port, Room, Shape};

/// A sliding door is tried at no more places than this, the nearest to where it was.
const MOST_OPENINGS: u32 = 24;

/// A template, mirrored or not.
pub(super) struct Template<'a> {
    pub name: &'a str,
    pub room: &'a Room,
    pub variant: Variant,
}

/// Unlike a recipe's catalogue it has every room of the project, whatever its type and its weight.
pub(super) struct Templates<'a> {
    pub kit: Kit<'a>,
    pub tolerance: f64,
    compiled: RefCell<FxHashMap<(&'a str, bool), Rc<Template<'a>>>>,
}

impl<'a> Templates<'a> {
    pub fn new(kit: Kit<'a>) -> Result<Self, ReworkError> {
        let mut problems = Problems::default();
        let tolerance = kit.checked_tolerance(&mut problems).ok_or(problems)?;
        Ok(Self { kit, tolerance, compiled: RefCell::default() })
    }

    pub fn get(&self, name: &str, mirrored: bool) -> Result<Rc<Template<'a>>, ReworkError> {
        let mut problems = Problems::default();
        let Some((name, room)) = self.kit.rooms.get_key_value(name) else {
            problems.check_name(Path::section("rooms"), "room", name, self.kit.rooms);
            return Err(problems.into());
        };
        if let Some(known) = self.compiled.borrow().get(&(name.as_str(), mirrored)) {
            return Ok(Rc::clone(known));
        }
        let shape = self.kit.compile(name, room, self.tolerance, &mut problems).and_then(|shape| match mirrored {
            true => problems.check_shape(&Path::section("rooms").key(name), shape.mirror(self.tolerance)),
            false => Some(shape),
        });
        let variant = Variant::new(TemplateId::new(0), room, shape.ok_or(problems)?, true);
        let template = Rc::new(Template { name, room, variant });
        self.compiled.borrow_mut().insert((name, mirrored), Rc::clone(&template));
        Ok(template)
    }

    /// A template as it is drawn, and mirrored too if it may be.
    pub fn either_way(&self, name: &str) -> Result<Vec<Rc<Template<'a>>>, ReworkError> {
        let plain = self.get(name, false)?;
        let mirrored = plain.room.mirror.then(|| self.get(name, true)).transpose()?;
        Ok([plain].into_iter().chain(mirrored).collect())
    }

    /// Those that the generator may draw for a type, by name.
    pub fn of_type(&self, room_type: &str) -> Vec<&'a str> {
        let rooms = self.kit.rooms.sorted().into_iter();
        rooms.filter(|(_, it)| it.weight > 0.0 && it.types.iter().any(|own| own == room_type)).map(|it| it.0).collect()
    }
}

impl Template<'_> {
    pub fn shape(&self) -> &Shape {
        &self.variant.shape
    }

    pub fn side(&self, door: usize) -> DoorSide {
        let drawn = &self.room.doors[door];
        DoorSide { door, name: drawn.name.as_str().into(), properties: drawn.properties.to_list() }
    }

    /// Whether a link may leave by its `door` and arrive by that of `other`.
    pub fn leads_into(&self, door: usize, other: &Self, other_door: usize, tolerance: f64) -> bool {
        let (own, theirs) = (&self.shape().ports[door], &other.shape().ports[other_door]);
        own.serves(true)
            && theirs.serves(false)
            && own.matches(theirs, tolerance)
            && self.room.doors[door].socket == other.room.doors[other_door].socket
    }
}

/// A template somewhere in the level.
#[derive(Clone)]
pub(super) struct Seat<'a> {
    pub template: Rc<Template<'a>>,
    pub transform: Transform,
    pub elevation: f64,
}

/// One place of one door of a [`Seat`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Doorway {
    pub door: usize,
    pub middle: Vector,
    pub normal: Vector,
    pub sill: f64,
}

impl Doorway {
    pub fn location(&self) -> Location {
        (Point::of(self.middle), self.sill).into()
    }

    pub fn distance(&self, to: Location) -> f64 {
        self.middle.distance(to.position.vector()).max((self.sill - to.elevation).abs())
    }
}

impl<'a> Seat<'a> {
    /// At the pose of a placed room.
    pub fn at(template: Rc<Template<'a>>, room: &PlacedRoom) -> Self {
        let transform = Transform { turn: direction(room.rotation), shift: room.position.vector() };
        Self { template, transform, elevation: room.elevation }
    }

    pub fn port(&self, door: usize) -> &Port {
        &self.template.shape().ports[door]
    }

    pub fn doors(&self) -> std::ops::Range<usize> {
        0..self.template.shape().ports.len()
    }

    pub fn body(&self) -> Body<'_> {
        self.template.shape().collider.at(self.transform)
    }

    pub fn span(&self) -> [f64; 2] {
        self.template.shape().span.map(|end| end + self.elevation)
    }

    pub fn outline(&self) -> impl ExactSizeIterator<Item = Vector> {
        self.template.variant.outline.iter().map(|&corner| self.transform.apply(corner))
    }

    /// The places that a door can take, from the nearest to `point` on.
    pub fn doorways(&self, door: usize, point: Point) -> impl Iterator<Item = Doorway> + Clone {
        let port = self.port(door);
        let nearest = port.opening_near(&self.transform, point.vector());
        let outward = (1..MOST_OPENINGS).flat_map(move |step| [nearest.checked_sub(step), nearest.checked_add(step)]);
        let indices = [nearest].into_iter().chain(outward.flatten().filter(|&index| index < port.count));
        indices.take(port.count.min(MOST_OPENINGS) as usize).map(move |index| self.doorway_at(door, index))
    }

    /// The place of a door that is nearest to `point`.
    pub fn doorway(&self, door: usize, point: Point) -> Doorway {
        self.doorway_at(door, self.port(door).opening_near(&self.transform, point.vector()))
    }

    /// The place halfway along a door.
    pub fn middle_of(&self, door: usize) -> Doorway {
        self.doorway_at(door, self.port(door).count / 2)
    }

    fn doorway_at(&self, door: usize, index: u32) -> Doorway {
        let port = self.port(door);
        let (middle, normal) = (self.transform.apply(port.opening(index)), port.normal_at(self.transform.turn));
        Doorway { door, middle, normal, sill: self.elevation + port.sill }
    }

    /// Where a link can leave it and arrive in `other` as they stand, by doors for which `is_free(end, door)` holds.
    /// Of several such places, it is the nearest to `near`.
    pub fn meeting(
        &self,
        other: &Self,
        near: Location,
        tolerance: f64,
        is_free: impl Fn(usize, usize) -> bool,
    ) -> Option<[Doorway; 2]> {
        let pairs = self.doors().flat_map(|door| other.doors().map(move |theirs| (door, theirs)));
        let pairs = pairs.filter(|&(own, theirs)| {
            self.template.leads_into(own, &other.template, theirs, tolerance) && is_free(0, own) && is_free(1, theirs)
        });
        let met = pairs.filter_map(|(own, theirs)| {
            let towards = other.doorway(theirs, near.position).location().position;
            let places = self.doorways(own, towards).map(|it| [it, other.doorway(theirs, Point::of(it.middle))]);
            { places }.find(|[a, b]| {
                a.middle.distance(b.middle) <= tolerance
                    && (a.sill - b.sill).abs() <= tolerance / 2.0
                    && Shape::faces(a.normal, b.normal, self.port(own).width, tolerance)
            })
        });
        met.min_by(|a, b| a[0].distance(near).total_cmp(&b[0].distance(near)))
    }
}
