//! The parts of a room that can be picked up, and what dragging each does.

use locolib::geometry::Rect;
use locolib::problem::Path;
use locolib::rooms::Room;

use super::snap::Snap;
use crate::{Place, Selection};
use locolib::rooms::edit::{self, At, Parts};

/// How near the pointer must be, in points on screen.
pub const REACH: f64 = 9.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    Corner(usize),
    /// The middle of an edge, which pulls out a new corner.
    Split(usize),
    Edge(usize),
    Door(usize),
    /// One end of a door: its `to` if true.
    DoorEnd(usize, bool),
    Marker(usize),
    Art,
}

impl Grip {
    /// The part that a selection inside a room stands for, unless it has several.
    pub fn selected(selection: &Selection, room: &Room) -> Option<Self> {
        match (selection.key_at(2).filter(|_| !selection.is_several())?, selection.index_at(3)) {
            ("outline", Some(index)) if index < room.outline.len() => Some(Self::Corner(index)),
            ("edges", Some(index)) if index < room.outline.len() => Some(Self::Edge(index)),
            ("doors", Some(index)) if index < room.doors.len() => Some(Self::Door(index)),
            ("markers", Some(index)) if index < room.markers.len() => Some(Self::Marker(index)),
            ("art", _) => Some(Self::Art),
            _ => None,
        }
    }

    /// What lies within `reach` of a point. The picture counts only once it is selected, as it lies under everything.
    pub fn at(point: At, reach: f64, room: &Room, selected: Option<Self>, art: Option<Rect>) -> Option<Self> {
        let nearest = |candidates: &mut dyn Iterator<Item = (Self, f64)>| {
            candidates
                .filter(|&(_, distance)| distance <= reach)
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .map(|(grip, _)| grip)
        };
        let to = |at: At| edit::distance(at, point);
        let doors = room.doors.iter().enumerate();
        let ends = doors.clone().filter(|&(index, _)| selected == Some(Self::Door(index))).flat_map(|(index, door)| {
            [(Self::DoorEnd(index, false), to(door.from)), (Self::DoorEnd(index, true), to(door.to))]
        });
        let corners = room.outline.iter().enumerate().map(|(index, &corner)| (Self::Corner(index), to(corner)));
        let markers = room.markers.iter().enumerate().map(|(index, marker)| (Self::Marker(index), to(marker.position)));
        let span = |index, door: &locolib::rooms::Door| edit::Edge { index, from: door.from, to: door.to };
        let edges = edit::edges(&room.outline);
        let on_art = art.is_some_and(|art| (0..2).all(|axis| (art.min[axis]..art.max[axis]).contains(&point[axis])));

        nearest(&mut ends.chain(corners).chain(markers))
            .or_else(|| nearest(&mut doors.map(|(index, door)| (Self::Door(index), span(index, door).distance(point)))))
            .or_else(|| {
                nearest(&mut edges.clone().map(|e| (Self::Split(e.index), to(edit::between(e.from, e.to, 0.5)))))
            })
            .or_else(|| nearest(&mut edges.map(|edge| (Self::Edge(edge.index), edge.distance(point)))))
            .or(selected.filter(|&selected| selected == Self::Art && on_art))
    }

    /// Its place, given the room's. Edges are in no file, and have one only so that they can be selected.
    pub fn place(self, room: &Path) -> Path {
        match self {
            Self::Corner(index) => room.field("outline").index(index),
            Self::Door(index) | Self::DoorEnd(index, _) => room.field("doors").index(index),
            Self::Marker(index) => room.field("markers").index(index),
            Self::Art => room.field("art"),
            Self::Split(index) | Self::Edge(index) => room.field("edges").index(index),
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Corner(_) | Self::Split(_) => "a corner",
            Self::Edge(_) => "an edge",
            Self::Door(_) | Self::DoorEnd(..) => "a door",
            Self::Marker(_) => "a marker",
            Self::Art => "the picture",
        }
    }

    /// The room after a drag between two points. It always starts from the room as it was, so nothing drifts.
    pub fn dragged(self, original: &Room, [from, to]: [At; 2], snap: Snap, tolerance: f64) -> Option<Room> {
        let mut room = original.clone();
        let shifted = |point: At| [point[0] + to[0] - from[0], point[1] + to[1] - from[1]];
        let count = room.outline.len();
        match self {
            Self::Corner(index) => {
                let anchor = original.outline[(index + count - 1) % count];
                room.outline[index] = snap.corner(Some(anchor), shifted(original.outline[index]));
            }
            Self::Split(index) => room.outline.insert(index + 1, snap.corner(Some(original.outline[index]), to)),
            Self::Edge(index) => {
                let [x, y] = edit::edges(&original.outline).nth(index)?.normal();
                let push = snap.length((to[0] - from[0]) * x + (to[1] - from[1]) * y);
                for corner in [index, (index + 1) % count] {
                    let [cx, cy] = original.outline[corner];
                    room.outline[corner] = [cx + x * push, cy + y * push].map(edit::tidy);
                }
            }
            Self::Door(index) if room.doors[index].hatch.is_some() => {
                let door = &mut room.doors[index];
                let moved = snap.point(shifted(door.from));
                (door.from, door.to) =
                    (moved, [0, 1].map(|axis| edit::tidy(moved[axis] + door.to[axis] - door.from[axis])));
            }
            Self::DoorEnd(index, far) if room.doors[index].hatch.is_some() => {
                let door = &mut room.doors[index];
                let (end, other) = if far { (&mut door.to, door.from) } else { (&mut door.from, door.to) };
                *end = Some(snap.corner(Some(other), to)).filter(|&end| end != other)?;
            }
            Self::Door(index) => {
                let (edge, door) = (edit::nearest_edge(&room.outline, to)?, &mut room.doors[index]);
                let half = edit::distance(door.from, door.to) / 2.0;
                edge.seat(door, snap.length(edge.offset(shifted(edit::door_middle(door))) - half));
            }
            Self::DoorEnd(index, far) => {
                let door = &mut room.doors[index];
                let edge = edit::nearest_edge(&room.outline, edit::door_middle(door))?;
                let (end, other) = if far { (&mut door.to, door.from) } else { (&mut door.from, door.to) };
                // The width snaps, and not the end, since it is widths that must match.
                let width = snap.length(edge.offset(to) - edge.offset(other));
                *end = edge.at((edge.offset(other) + width).clamp(0.0, edge.length()));
                (edit::distance(*end, other) > 1e-5).then_some(())?;
            }
            Self::Marker(index) => room.markers[index].position = snap.point(shifted(original.markers[index].position)),
            Self::Art => room.art.iter_mut().for_each(|art| art.position = snap.point(shifted(art.position))),
        }
        edit::carry_doors(&original.outline, &mut room, tolerance);
        Some(room)
    }

    /// Adds it to some parts, or takes it out if it is among them. An edge stands for its two corners.
    pub fn toggle_in(self, parts: &mut Parts, room: &Room) {
        let is_in = self.is_in(parts, room);
        let (set, indices) = match self {
            Self::Corner(index) => (&mut parts.corners, [index; 2]),
            Self::Split(index) | Self::Edge(index) => (&mut parts.corners, [index, (index + 1) % room.outline.len()]),
            Self::Door(index) | Self::DoorEnd(index, _) => (&mut parts.doors, [index; 2]),
            Self::Marker(index) => (&mut parts.markers, [index; 2]),
            Self::Art => return,
        };
        indices.into_iter().for_each(|index| _ = if is_in { set.remove(&index) } else { set.insert(index) });
    }

    pub fn is_in(self, parts: &Parts, room: &Room) -> bool {
        match self {
            Self::Corner(index) => parts.corners.contains(&index),
            Self::Split(index) | Self::Edge(index) => {
                [index, (index + 1) % room.outline.len()].iter().all(|corner| parts.corners.contains(corner))
            }
            Self::Door(index) | Self::DoorEnd(index, _) => parts.doors.contains(&index),
            Self::Marker(index) => parts.markers.contains(&index),
            Self::Art => false,
        }
    }
}
