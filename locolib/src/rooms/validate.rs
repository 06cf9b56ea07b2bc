//! Checks rooms, and compiles those that hold.

use std::collections::HashMap;
use std::ops::Bound::{Excluded, Included};

use super::elevations::{check_elevations, check_hatch};
use super::{Door, Hatch, Kit, Port, Room, Shape, Sockets};
use crate::geometry::{Point, Polygon, ShapeError};
use crate::problem::{Path, Problems};

/// Below this, rounding alone would part doors that meet.
const LEAST_TOLERANCE: f64 = 1e-6;
const MAX_OPENINGS: u32 = 1_000_000;

impl Kit<'_> {
    /// The tolerance to work with, or `None` once it is reported as unusable.
    pub(crate) fn checked_tolerance(&self, problems: &mut Problems) -> Option<f64> {
        let valid = problems.check_number(Path::section("tolerance"), self.tolerance, 0.0..=Polygon::MAX_COORDINATE);
        valid.then(|| self.tolerance.max(LEAST_TOLERANCE))
    }

    /// Checks every room. Gives their shapes, in the order of the file.
    pub(crate) fn validate(&self, tolerance: f64, problems: &mut Problems) -> Vec<Option<Shape>> {
        let shapes: Vec<_> =
            self.rooms.iter().map(|(name, room)| self.compile(name, room, tolerance, problems)).collect();
        if shapes.iter().all(Option::is_some) {
            self.warn_of_lone_doors(&shapes, tolerance, problems);
        }
        shapes
    }

    /// Checks one room. Gives its shape if it has no error.
    pub(crate) fn compile(&self, name: &str, room: &Room, tolerance: f64, problems: &mut Problems) -> Option<Shape> {
        let at = Path::section("rooms").key(name);
        let before = problems.len();
        if room.types.is_empty() {
            problems.warning(at.field("types"), "the room has no type, so no level can use it", "give it a type");
        }
        for (index, room_type) in room.types.iter().enumerate() {
            problems.check_name(at.field("types").index(index), "room type", room_type, self.room_types);
        }
        problems.check_number(at.field("weight"), room.weight, 0.0..);
        room.properties.validate(&at, problems);
        if let Some(art) = &room.art {
            check_point(at.field("art").field("position"), art.position, problems);
            problems.check_number(at.field("art").field("opacity"), art.opacity, 0.0..=1.0);
            problems.check_number(
                at.field("art").field("pixels_per_unit"),
                art.pixels_per_unit,
                (Excluded(0.0), Included(1e9)),
            );
        }

        let polygon = problems.check_shape(&at.field("outline"), Polygon::new(room.outline.iter().copied()));
        check_elevations(&at, room, tolerance, problems);
        check_markers(&at, room, polygon.as_ref(), tolerance, problems);
        let ports = check_doors(&at.field("doors"), room, polygon.as_ref(), tolerance, problems);
        let shape = problems.check_shape(&at.field("outline"), Shape::new(polygon?, ports?, room, tolerance));
        shape.filter(|_| !problems.has_errors_since(before))
    }

    fn warn_of_lone_doors(&self, shapes: &[Option<Shape>], tolerance: f64, problems: &mut Problems) {
        let doors = self.rooms.iter().zip(shapes.iter().flatten()).flat_map(|((name, room), shape)| {
            room.doors.iter().zip(&shape.ports).enumerate().map(move |(index, (door, port))| (name, index, door, port))
        });
        let sockets = Sockets::new(doors.clone().map(|(_, _, door, port)| (door, port.width)), tolerance);
        let mut serving: Vec<HashMap<Option<Hatch>, [usize; 2]>> = vec![HashMap::new(); sockets.count()];
        for (_, _, door, port) in doors.clone() {
            let [arriving, leaving] = serving[sockets.number(door, port.width) as usize].entry(door.hatch).or_default();
            *arriving += usize::from(port.serves(false));
            *leaving += usize::from(port.serves(true));
        }
        // A door can join its own copy in a second use of its room, but that is seldom what was meant.
        for (name, index, door, port) in doors {
            let partner = door.hatch.map(Hatch::opposite);
            let serving = serving[sockets.number(door, port.width) as usize].get(&partner).unwrap_or(&[0; 2]);
            let itself = |leaving: bool| usize::from(partner.is_none() && port.serves(leaving));
            let others = |leaving: bool| serving[usize::from(leaving)] > itself(leaving);
            if !(port.serves(true) && others(false) || port.serves(false) && others(true)) {
                let socket =
                    if door.socket.is_empty() { "no socket".into() } else { format!("the socket `{}`", door.socket) };
                let other = partner.map_or("other door".into(), |hatch| format!("{} hatch", hatch.name()));
                problems.warning(
                    Path::section("rooms").key(name).field("doors").index(index),
                    format!("no {other} matches this one, which is {:.3} wide with {socket}", port.width),
                    "give another door the same width and socket and a role that can join it, or change this one",
                );
            }
        }
    }
}

impl Problems {
    /// Reports why an outline is unusable, if it is.
    pub(crate) fn check_shape<T>(&mut self, at: &Path, shape: Result<T, ShapeError>) -> Option<T> {
        let report = |error: ShapeError| {
            let at = if let ShapeError::BadCorner(index) = error { at.index(index) } else { at.clone() };
            self.error(at, error.to_string(), error.remedy());
        };
        shape.map_err(report).ok()
    }
}

fn check_point(at: Path, point: [f64; 2], problems: &mut Problems) -> bool {
    point
        .into_iter()
        .all(|value| problems.check_number(at.clone(), value, -Polygon::MAX_COORDINATE..=Polygon::MAX_COORDINATE))
}

fn check_markers(room_at: &Path, room: &Room, polygon: Option<&Polygon>, tolerance: f64, problems: &mut Problems) {
    for (index, marker) in room.markers.iter().enumerate() {
        let at = room_at.field("markers").index(index);
        problems.check_number(at.field("rotation"), marker.rotation, ..);
        marker.properties.validate(&at, problems);
        check_point(at.field("size"), marker.size, problems);
        for (index, &point) in marker.points.iter().enumerate() {
            check_point(at.field("points").index(index), point, problems);
        }
        let point = Point::from(marker.position);
        let outside = |polygon: &Polygon| {
            !polygon.contains(point) && polygon.nearest_on_outline(point).distance(point) > tolerance
        };
        if check_point(at.field("position"), marker.position, problems) && polygon.is_some_and(outside) {
            problems.warning(at.field("position"), "the marker lies outside its room", "move it inside the outline");
        }
    }
}

fn check_doors(
    at: &Path,
    room: &Room,
    polygon: Option<&Polygon>,
    tolerance: f64,
    problems: &mut Problems,
) -> Option<Vec<Port>> {
    if room.doors.len() > Room::MAX_DOORS {
        problems.error(
            at.clone(),
            format!("the room has more than {} doors", Room::MAX_DOORS),
            "join rows of doors into sliding ones",
        );
        return None;
    }
    let check = |(index, door)| check_door(&at.index(index), door, polygon, tolerance, problems);
    let ports: Vec<_> = room.doors.iter().enumerate().map(check).collect();
    let ports: Vec<Port> = ports.into_iter().collect::<Option<_>>()?;
    for (index, (door, port)) in room.doors.iter().zip(&ports).enumerate() {
        let clashes = |(other_door, other): (&Door, &Port)| {
            let level = door.hatch == other_door.hatch && (room.sill(door) - room.sill(other_door)).abs() <= tolerance;
            // Sliding doors may share a stretch, as they get no walls.
            level && !(port.sliding && other.sliding) && share_a_stretch(port, other, tolerance)
        };
        if let Some(other) = room.doors.iter().zip(&ports[..index]).position(clashes) {
            // Not by its number, which files count from 0 and the editor from 1.
            let Door { from: [x0, y0], to: [x1, y1], .. } = room.doors[other];
            problems.error(
                at.index(index),
                format!("the door overlaps the one from ({x0}, {y0}) to ({x1}, {y1}), so a wall on one would block the other"),
                "move them apart, or make them one sliding door",
            );
        }
    }
    Some(ports)
}

fn share_a_stretch(a: &Port, b: &Port, tolerance: f64) -> bool {
    let middle = |port: &Port| port.first + port.along * (port.travel() / 2.0);
    let between = middle(b) - middle(a);
    let reach = (a.travel() + a.width + b.travel() + b.width) / 2.0;
    a.along.perp_dot(b.along).abs() < 1e-9
        && between.dot(a.along.perp()).abs() <= tolerance
        && between.length() < reach - tolerance
}

fn check_door(
    at: &Path,
    door: &Door,
    polygon: Option<&Polygon>,
    tolerance: f64,
    problems: &mut Problems,
) -> Option<Port> {
    let before = problems.len();
    door.properties.validate(at, problems);
    let ends_valid =
        check_point(at.field("from"), door.from, problems) & check_point(at.field("to"), door.to, problems);
    for (field, value, least) in [("width", door.width, tolerance), ("step", door.step, 0.0)] {
        if let Some(value) = value {
            problems.check_number(at.field(field), value, (Excluded(least), Included(Polygon::MAX_COORDINATE)));
        }
    }
    let length = Point::from(door.from).distance(door.to.into());
    if door.step.is_some() && door.width.is_none() {
        problems.error(
            at.field("step"),
            "the door has a step but no width",
            "give it a `width` to make it slide, or remove `step`",
        );
    } else if ends_valid && length <= tolerance {
        problems.error(at.clone(), "the door's two ends are the same point", "move `to` along the edge");
    } else if let Some(width) = door.width.filter(|width| *width > length + tolerance) {
        let message = format!("the opening is {width} wide, but the door is only {length:.3} long");
        problems.error(at.field("width"), message, "narrow the opening, or lengthen the door");
    }
    let polygon = polygon.filter(|_| !problems.has_errors_since(before))?;
    if door.hatch.is_some() && !check_hatch(at, door, polygon, tolerance, problems) {
        return None;
    }
    let Some(port) = Port::new(door, polygon, tolerance) else {
        let [from, to] = [door.from, door.to].map(Point::from);
        let miss = |end: Point| polygon.nearest_on_outline(end).distance(end);
        let (field, end) = if miss(from) >= miss(to) { ("from", from) } else { ("to", to) };
        if miss(end) > tolerance {
            let Point { x, y } = polygon.nearest_on_outline(end);
            let message = format!("this end of the door is {:.3} off the outline", miss(end));
            problems.error(
                at.field(field),
                message,
                format!("move it onto an edge; the nearest point is ({x:.3}, {y:.3})"),
            );
        } else {
            problems.error(
                at.clone(),
                "the door's ends are on different edges of the outline",
                "put both ends on one edge",
            );
        }
        return None;
    };
    if port.count > MAX_OPENINGS {
        problems.error(
            at.field("step"),
            format!("the opening can take more than {MAX_OPENINGS} places"),
            "use a larger step",
        );
        return None;
    }
    Some(port)
}
