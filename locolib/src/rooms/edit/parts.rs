//! Some of a room's corners, doors and markers, taken together.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::doors::{carry_doors, door_middle, length, reseat, seat_where_free, set_outline, wall_of};
use super::edges::{At, along, bounds, distance, edges, middle};
use super::motion::Motion;
use crate::geometry::{Polygon, Rect};
use crate::rooms::{Door, Marker, Room};

/// Corners, doors and markers of one room, by their indices. Those that the room lacks are passed over.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Parts {
    /// In its outline.
    pub corners: BTreeSet<usize>,
    /// Among its doors.
    pub doors: BTreeSet<usize>,
    /// Among its markers.
    pub markers: BTreeSet<usize>,
}

/// Copies of [`Parts`], to put into any room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fragment {
    corners: Vec<At>,
    /// Whether the corners are a whole outline.
    is_outline: bool,
    doors: Vec<Door>,
    markers: Vec<Marker>,
}

/// Why parts cannot be removed or added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PartsError {
    /// Fewer than three corners would be left.
    #[error("an outline needs at least three corners")]
    TooFewCorners,
    /// A door has nowhere to go.
    #[error("no stretch of the outline is free for another door of this width")]
    NoWall,
    /// Corners have nowhere to go.
    #[error("the corners fit into no edge of this outline without crossing another")]
    NoEdge,
}

/// A marker at which waves can spawn.
pub fn new_marker(position: At) -> Marker {
    Marker { tag: "spawn".to_owned(), position, ..Marker::default() }
}

fn picked<'a, T>(list: &'a [T], indices: &'a BTreeSet<usize>) -> impl Iterator<Item = &'a T> {
    indices.range(..list.len()).map(|&index| &list[index])
}

fn without<T: Clone>(list: &[T], indices: &BTreeSet<usize>) -> Vec<T> {
    list.iter().enumerate().filter(|(index, _)| !indices.contains(index)).map(|(_, entry)| entry.clone()).collect()
}

impl Parts {
    /// The whole room.
    pub fn all(room: &Room) -> Self {
        let [corners, doors, markers] =
            [room.outline.len(), room.doors.len(), room.markers.len()].map(|count| (0..count).collect());
        Self { corners, doors, markers }
    }

    /// The corners and markers in a rectangle, and the doors whose middles are.
    pub fn within(room: &Room, area: Rect) -> Self {
        let inside = |points: &mut dyn Iterator<Item = At>| {
            let is_inside = |point: &At| (0..2).all(|axis| (area.min[axis]..=area.max[axis]).contains(&point[axis]));
            points.enumerate().filter(|(_, point)| is_inside(point)).map(|(index, _)| index).collect()
        };
        Self {
            corners: inside(&mut room.outline.iter().copied()),
            doors: inside(&mut room.doors.iter().map(door_middle)),
            markers: inside(&mut room.markers.iter().map(|marker| marker.position)),
        }
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.corners.len() + self.doors.len() + self.markers.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The rectangle around them.
    pub fn bounds(&self, room: &Room) -> Option<Rect> {
        let doors = picked(&room.doors, &self.doors).flat_map(|door| [door.from, door.to]);
        let markers = picked(&room.markers, &self.markers).map(|marker| marker.position);
        bounds(&picked(&room.outline, &self.corners).copied().chain(doors).chain(markers).collect::<Vec<_>>())
    }

    /// Moves them. A door goes with a wall whose two corners move, stays on the outline and keeps its opening's width.
    pub fn transform(&self, room: &mut Room, motion: Motion, tolerance: f64) {
        let before = room.outline.clone();
        for &corner in self.corners.range(..before.len()) {
            room.outline[corner] = motion.apply(before[corner]);
        }
        let moves = |edge: usize| [edge, (edge + 1) % before.len()].iter().all(|end| self.corners.contains(end));
        for (index, door) in room.doors.iter_mut().enumerate() {
            if self.doors.contains(&index) || wall_of(&before, door, tolerance).is_some_and(|wall| moves(wall.index)) {
                move_door(door, motion);
                if door.hatch.is_none() && !edges(&room.outline).any(|edge| edge.holds(door, 0.0)) {
                    reseat(door, &room.outline);
                }
            }
        }
        carry_doors(&before, room, tolerance);
        for &index in self.markers.range(..room.markers.len()) {
            move_marker(&mut room.markers[index], motion);
        }
    }

    /// Takes them out of the room.
    pub fn remove(&self, room: &mut Room, tolerance: f64) -> Result<(), PartsError> {
        let outline = without(&room.outline, &self.corners);
        if (1..3).contains(&outline.len()) && outline.len() < room.outline.len() {
            return Err(PartsError::TooFewCorners);
        }
        (room.doors, room.markers) = (without(&room.doors, &self.doors), without(&room.markers, &self.markers));
        if outline.len() < room.outline.len() {
            set_outline(room, outline, tolerance);
        }
        Ok(())
    }

    /// Copies them.
    pub fn copy(&self, room: &Room) -> Fragment {
        let mut corners: Vec<_> = picked(&room.outline, &self.corners).copied().collect();
        // A run of corners may pass the end of the list.
        let leading = (0..room.outline.len()).take_while(|corner| self.corners.contains(corner)).count();
        corners.rotate_left(leading);
        let doors = picked(&room.doors, &self.doors).map(|door| Door { source: String::new(), ..door.clone() });
        let markers = picked(&room.markers, &self.markers).map(|it| Marker { source: String::new(), ..it.clone() });
        let is_outline = leading == room.outline.len() && leading > 0;
        Fragment { corners, is_outline, doors: doors.collect(), markers: markers.collect() }
    }
}

fn move_door(door: &mut Door, motion: Motion) {
    let (wanted, middle) = (length(door), motion.apply(door_middle(door)));
    (door.from, door.to) = (motion.apply(door.from), motion.apply(door.to));
    // The track of a sliding door grows with its wall.
    let wanted = door.width.map_or(wanted, |width| length(door).max(width));
    if (length(door) - wanted).abs() > 1e-5 {
        let toward = door.to;
        (door.from, door.to) = (along(middle, toward, -wanted / 2.0), along(middle, toward, wanted / 2.0));
    }
}

fn move_marker(marker: &mut Marker, motion: Motion) {
    let ((rotation, wider), (_, deeper)) = (motion.heading(marker.rotation), motion.heading(marker.rotation + 90.0));
    marker.size = [marker.size[0] * wider, marker.size[1] * deeper].map(super::tidy);
    (marker.position, marker.rotation) = (motion.apply(marker.position), rotation);
    marker.points.iter_mut().for_each(|point| *point = motion.apply(*point));
}

impl Fragment {
    /// Adds it to a room, and gives the new parts. On an error the room is as it was.
    ///
    /// A whole outline replaces the room's, and other corners go into the edge that they lengthen least. A door goes on
    /// the nearest free stretch of wall, and a hatch that is there already above or below. Markers step aside from others.
    pub fn insert(&self, room: &mut Room, tolerance: f64) -> Result<Parts, PartsError> {
        let (mut changed, mut parts) = (room.clone(), Parts::default());
        if !self.corners.is_empty() {
            let (outline, first) = match self.is_outline || room.outline.is_empty() {
                true => (self.corners.clone(), 0),
                false => self.spliced(&room.outline).ok_or(PartsError::NoEdge)?,
            };
            set_outline(&mut changed, outline, tolerance);
            parts.corners.extend(first..first + self.corners.len());
        }
        for mut door in self.doors.iter().cloned() {
            if door.hatch.is_none() {
                seat_where_free(&changed, &mut door, tolerance).then_some(()).ok_or(PartsError::NoWall)?;
            } else if changed.doors.iter().any(|own| (own.from, own.to, own.hatch) == (door.from, door.to, door.hatch))
            {
                door.hatch = door.hatch.map(crate::rooms::Hatch::opposite);
            } else if !is_inside(&changed, door_middle(&door)) {
                reseat(&mut door, &changed.outline);
            }
            parts.doors.insert(changed.doors.len());
            changed.doors.push(door);
        }
        let motion = self.way_for_markers(&changed);
        for mut marker in self.markers.iter().cloned() {
            move_marker(&mut marker, motion);
            parts.markers.insert(changed.markers.len());
            changed.markers.push(marker);
        }
        *room = changed;
        Ok(parts)
    }

    /// The outline with these corners in it, and the index of the first of them.
    fn spliced(&self, outline: &[At]) -> Option<(Vec<At>, usize)> {
        let reversed: Vec<_> = self.corners.iter().rev().copied().collect();
        let mut ways = Vec::new();
        for (edge, run) in edges(outline).flat_map(|edge| [(edge, &self.corners), (edge, &reversed)]) {
            let (first, last) = (run[0], run[run.len() - 1]);
            if run.iter().any(|corner| outline.contains(corner)) {
                // They are there already, so the copies go to the middle of an edge.
                let [x, y] = super::between(edge.from, edge.to, 0.5);
                let [from_x, from_y] = super::between(first, last, 0.5);
                ways.push((edge.distance(first) - 1e-3 * edge.length(), edge, run, [x - from_x, y - from_y]));
            } else {
                ways.push((distance(edge.from, first) + distance(last, edge.to) - edge.length(), edge, run, [0.0; 2]));
            }
        }
        ways.sort_by(|a, b| a.0.total_cmp(&b.0));
        ways.into_iter().take(64).find_map(|(_, edge, run, shift)| {
            let (mut corners, at) = (outline.to_vec(), edge.index + 1);
            corners.splice(at..at, run.iter().map(|&corner| Motion::shift(shift).apply(corner)));
            let is_simple = edges(&corners).all(|edge| edge.length() > 0.0) && Polygon::new(corners.clone()).is_ok();
            is_simple.then_some((corners, at))
        })
    }

    /// Into the room if they would lie outside it, and then along until none lies on another.
    fn way_for_markers(&self, room: &Room) -> Motion {
        let positions: Vec<_> = self.markers.iter().map(|marker| marker.position).collect();
        let mut motion = Motion::shift([0.0; 2]);
        if let Some(Rect { min, max }) = bounds(&positions).filter(|_| !positions.iter().any(|&at| is_inside(room, at)))
        {
            let ([x, y], [from_x, from_y]) = (middle(&room.outline), super::between(min, max, 0.5));
            motion = Motion::shift([x - from_x, y - from_y]);
        }
        for _ in 0..room.markers.len() {
            if !room.markers.iter().any(|own| positions.iter().any(|&at| motion.apply(at) == own.position)) {
                break;
            }
            motion = motion.shifted([1.0, 0.0]);
        }
        motion
    }
}

/// Anything is, while the room has no usable outline.
fn is_inside(room: &Room, point: At) -> bool {
    Polygon::new(room.outline.iter().copied()).ok().is_none_or(|polygon| polygon.contains(point.into()))
}
