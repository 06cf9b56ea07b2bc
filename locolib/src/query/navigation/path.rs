//! Paths: A* finds a row of triangles, and the funnel pulls a line taut through it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::funnel;
use super::mesh::NavMesh;
use super::room_mesh::{RoomMesh, Spot};
use crate::geometry::{Location, Point, Vector, nearest_on};
use crate::query::routes::opens;

/// A point of a path. The way from one to the next is straight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Waypoint {
    /// Where it is.
    pub position: Point,
    /// How high the floor is there.
    pub elevation: f64,
    /// The room that the path goes on in.
    pub room: usize,
    /// The doorway that it lies in, or the hatch that the path has just come through.
    pub door: Option<usize>,
    /// Whether it is reached by climbing: through a hatch, or between two floors of a room that has no ramp.
    pub climb: bool,
}

/// A move into a face.
#[derive(Clone, Copy)]
struct Step {
    room: usize,
    face: usize,
    door: Option<usize>,
    way: Way,
}

/// Its points are in the level's space.
#[derive(Clone, Copy)]
enum Way {
    /// Between a left and a right end. A path has a waypoint on each portal that is `marked`.
    Portal {
        ends: [Vector; 2],
        marked: bool,
    },
    Climb {
        from: Location,
        to: Location,
    },
}

/// A step that the search has come to.
struct Node {
    step: Step,
    before: Option<usize>,
    /// Where it is thought to come into its face, and how far it has come by then.
    at: Location,
    length: f64,
}

impl NavMesh {
    /// A path for someone who holds `keys`, or `None` if there is none or either end is in no room.
    /// It begins and ends at the [`nearest`](Self::nearest) points to `from` and `to`.
    ///
    /// Where there is one way to go, it is the shortest. Among several, around a pillar or a loop of rooms, it may
    /// take one that is a little longer than the best.
    pub fn path(&self, from: impl Into<Location>, to: impl Into<Location>, keys: &[&str]) -> Option<Vec<Waypoint>> {
        let (from, to) = (self.locate(from.into())?, self.locate(to.into())?);
        // Without this, a search for what is out of reach would make the triangles of every room in reach.
        self.index().route(from.0, to.0, keys)?;
        let end = self.room(to.0)?.location(to.1);
        let steps = self.search(from, (to.0, to.1.face), end, keys)?;
        let legs: Vec<_> = steps.chunk_by(|_, next| matches!(next.way, Way::Portal { .. })).collect();
        let mut path = Vec::new();
        for (index, leg) in legs.iter().enumerate() {
            let end = match legs.get(index + 1).map(|next| next[0].way) {
                Some(Way::Climb { from, .. }) => from,
                _ => end,
            };
            self.pull_taut(leg, end, &mut path)?;
        }
        path[0].climb = false;
        Some(path)
    }

    /// The steps to the face `goal`. The first is a climb onto the start.
    fn search(&self, start: (usize, Spot), goal: (usize, usize), end: Location, keys: &[&str]) -> Option<Vec<Step>> {
        let at = self.room(start.0)?.location(start.1);
        let step = Step { room: start.0, face: start.1.face, door: None, way: Way::Climb { from: at, to: at } };
        let mut nodes = vec![Node { step, before: None, at, length: 0.0 }];
        // The bits of numbers that are not negative sort as the numbers do.
        let (mut open, mut closed) = (BinaryHeap::from([Reverse((0, 0))]), FxHashSet::default());
        while let Some(Reverse((_, id))) = open.pop() {
            let Node { step: Step { room, face, .. }, at, length, .. } = nodes[id];
            if (room, face) == goal {
                let back = std::iter::successors(Some(&nodes[id]), |node| Some(&nodes[node.before?]));
                let mut steps: Vec<_> = back.map(|node| node.step).collect();
                steps.reverse();
                return Some(steps);
            }
            if !closed.insert((room, face)) {
                continue;
            }
            for step in self.steps(room, face, keys)?.into_iter().filter(|it| !closed.contains(&(it.room, it.face))) {
                let (next, further) = match step.way {
                    Way::Portal { ends, .. } => {
                        let point = nearest_on(ends.into(), at.position.vector());
                        let next = on_floor(self.room(step.room)?, step.face, point);
                        (next, distance(at, next))
                    }
                    Way::Climb { from, to } => (to, distance(at, from) + distance(from, to)),
                };
                open.push(Reverse(((length + further + distance(next, end)).to_bits(), nodes.len())));
                nodes.push(Node { step, before: Some(id), at: next, length: length + further });
            }
        }
        None
    }

    /// Every move out of a face.
    fn steps(&self, room: usize, face: usize, keys: &[&str]) -> Option<Vec<Step>> {
        let (mesh, doors, mut steps) = (self.room(room)?, &self.index().level().doors, Vec::new());
        let here = &mesh.faces[face];
        for (side, face) in here.across.iter().enumerate().filter_map(|(side, face)| Some((side, (*face)?))) {
            let (right, left) = here.edge(side);
            let way = Way::Portal { ends: [left, right].map(|end| mesh.origin + end), marked: here.creased[side] };
            steps.push(Step { room, face, door: None, way });
        }
        for own in mesh.thresholds.iter().filter(|it| it.face == face && opens(&doors[it.door], room, keys)) {
            let (door, beyond) = (&doors[own.door], doors[own.door].opposite(room)?);
            let along = (door.to.vector() - door.from.vector()).normalize();
            for other in self.room(beyond)?.thresholds.iter().filter(|other| other.door == own.door) {
                let (first, last) = (own.range[0].max(other.range[0]), own.range[1].min(other.range[1]));
                // The first room is on the left of a door's segment, so from there `to` is the left end.
                let ends = if door.rooms[0] == room { [last, first] } else { [first, last] };
                let way = Way::Portal { ends: ends.map(|end| door.from.vector() + along * end), marked: true };
                steps.extend((first < last).then_some(Step {
                    room: beyond,
                    face: other.face,
                    door: Some(own.door),
                    way,
                }));
            }
        }
        let mut climb = |from: Spot, room: usize, to: Spot, door: Option<usize>| {
            let way = Way::Climb { from: mesh.location(from), to: self.room(room)?.location(to) };
            steps.push(Step { room, face: to.face, door, way });
            Some(())
        };
        for &(door, from) in mesh.hatches.iter().filter(|it| it.1.face == face && opens(&doors[it.0], room, keys)) {
            let beyond = doors[door].opposite(room)?;
            if let Some(&(_, to)) = self.room(beyond)?.hatches.iter().find(|it| it.0 == door) {
                climb(from, beyond, to, Some(door))?;
            }
        }
        for [from, to] in mesh.ladders.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).filter(|it| it[0].face == face) {
            climb(from, room, to, None)?;
        }
        Some(steps)
    }

    /// Adds the waypoints of a leg, which is a climb and then portals, up to `end`.
    fn pull_taut(&self, leg: &[Step], end: Location, path: &mut Vec<Waypoint>) -> Option<()> {
        let (Step { room, door, way: Way::Climb { to: start, .. }, .. }, rest) = leg.split_first()? else {
            return None;
        };
        let portal =
            |step: &Step| if let Way::Portal { ends, marked } = step.way { Some((ends, marked)) } else { None };
        let (portals, marked): (Vec<_>, Vec<_>) = rest.iter().filter_map(portal).unzip();
        let precision = leg.iter().filter_map(|step| Some(self.room(step.room)?.precision)).fold(0.0, f64::max);
        path.push(Waypoint {
            position: start.position,
            elevation: start.elevation,
            room: *room,
            door: *door,
            climb: true,
        });
        let mut add = |Location { position, elevation }, room, door: Option<usize>| {
            if door.is_some() || path.last().is_none_or(|last| last.position.distance(position) > precision) {
                path.push(Waypoint { position, elevation, room, door, climb: false });
            }
        };
        let crossings = funnel::crossings(start.position.vector(), &portals, end.position.vector(), precision);
        for ((step, marked), (point, bends)) in rest.iter().zip(marked).zip(crossings) {
            if marked || bends {
                add(on_floor(self.room(step.room)?, step.face, point), step.room, step.door);
            }
        }
        add(end, leg.last()?.room, None);
        Some(())
    }
}

/// `point` is in the level's space.
fn on_floor(mesh: &RoomMesh, face: usize, point: Vector) -> Location {
    mesh.location(Spot { face, point: point - mesh.origin })
}

fn distance(a: Location, b: Location) -> f64 {
    Vector::new(a.position.distance(b.position), a.elevation - b.elevation).length()
}
