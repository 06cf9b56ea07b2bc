//! One level of a stream, and where it lies in the world.

use serde::{Deserialize, Serialize};

use crate::geometry::{Point, Transform, Vector, direction};
use crate::level::blueprint::Blueprint;
use crate::level::compile::Catalogue;
use crate::level::finish::tidy;
use crate::level::layout::{Layout, Placement};
use crate::level::output::{Level, PlacedRoom, Wall};
use crate::level::seam::{Entry, Seam};
use crate::rooms::Doors;

/// A part of an endless level.
///
/// After the first, its start room is the goal room of the section before, which a game has built already.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Section {
    /// Where its start room lies in the world.
    pub origin: Point,
    /// How high its start room lies in the world.
    pub elevation: f64,
    /// Its rooms, with the start room at the origin, so that its numbers stay small however far the stream has come.
    /// It is not turned against the world.
    pub level: Level,
    /// The fixed doors of its start and goal rooms that the section before or after it joins or walls.
    pub passages: Vec<Wall>,
}

impl Section {
    /// The section that `level` makes after `before`.
    pub(super) fn new(mut level: Level, before: Option<&Self>) -> Self {
        let passages = level.walls.extract_if(.., |wall| wall.shared).collect();
        let Some(before) = before else { return Self { origin: Point::default(), elevation: 0.0, level, passages } };
        // It is one room, so it keeps its angle to the last digit, and the variant of its asset.
        let (goal, start) = (before.goal(), &mut level.rooms[level.start]);
        (start.rotation, start.asset) = (goal.rotation, goal.asset.clone());
        if let (Err(place), false) = (level.assets.binary_search(&goal.asset), goal.asset.is_empty()) {
            level.assets.insert(place, goal.asset.clone());
        }
        let origin = Point::of(before.origin.vector() + goal.position.vector());
        Self { origin, elevation: tidy(before.elevation + goal.elevation), level, passages }
    }

    /// Its place in the stream, from 0.
    pub fn number(&self) -> u32 {
        self.level.section
    }

    /// The rooms that a game has yet to build: all but the one that it shares with the section before.
    pub fn new_rooms(&self) -> impl Iterator<Item = &PlacedRoom> {
        self.level.rooms.iter().filter(|room| self.number() == 0 || room.id != self.level.start)
    }

    /// Its level in the space that all sections share, as `locogen stream` prints it.
    /// Its passages are among the walls there, marked `shared`.
    pub fn in_world(&self) -> Level {
        let mut level = self.level.clone();
        level.walls.extend_from_slice(&self.passages);
        let shift = |points: &mut dyn Iterator<Item = &mut Point>, elevation: &mut f64| {
            points.for_each(|point| *point = Point::of(self.origin.vector() + point.vector()));
            *elevation = tidy(self.elevation + *elevation);
        };
        for room in &mut level.rooms {
            shift(&mut room.outline.iter_mut().chain([&mut room.position]), &mut room.elevation);
            for marker in &mut room.markers {
                shift(&mut marker.points.iter_mut().chain([&mut marker.position]), &mut marker.elevation);
            }
        }
        for door in &mut level.doors {
            shift(&mut [&mut door.from, &mut door.to, &mut door.position].into_iter(), &mut door.elevation);
        }
        for wall in &mut level.walls {
            shift(&mut [&mut wall.from, &mut wall.to, &mut wall.position].into_iter(), &mut wall.elevation);
        }
        for key in &mut level.keys {
            shift(&mut [&mut key.position].into_iter(), &mut key.elevation);
        }
        for prop in &mut level.props {
            shift(&mut [&mut prop.position].into_iter(), &mut prop.elevation);
        }
        level
    }

    fn goal(&self) -> &PlacedRoom {
        &self.level.rooms[self.level.goal]
    }

    /// Its goal room, as the start of the next. That has the start's own type if it can serve as one.
    fn exit(&self, blueprint: &Blueprint) -> Option<Entry> {
        let (catalogue, graph, goal) = (&blueprint.catalogue, &blueprint.graph, self.goal());
        let placement = placement_of(catalogue, goal, -goal.position.vector(), -goal.elevation)?;
        let [of_start, of_goal] = [0, graph.goal.index()].map(|node| graph.nodes.raw[node].room_type);
        let serves = catalogue.serves(catalogue.variants[placement.variant].template, of_start);
        let mut taken = Doors::NONE;
        for door in &self.level.doors {
            for (_, side) in door.rooms.iter().zip(&door.sides).filter(|(room, _)| **room == goal.id) {
                if catalogue.shape(placement.variant).ports.get(side.door).is_some_and(|port| !port.sliding) {
                    taken.insert_index(side.door);
                }
            }
        }
        Some(Entry { room_type: if serves { of_start } else { of_goal }, placement, taken })
    }
}

/// The seam of the section that follows `behind`, whose rooms it must keep clear of. The newest comes first.
pub(super) fn seam_after<'a>(
    blueprint: &Blueprint,
    seed: u64,
    behind: impl Iterator<Item = &'a Section> + Clone,
) -> Seam {
    let Some(last) = behind.clone().next() else { return Seam { seed, ..Seam::default() } };
    let mut rooms = Vec::with_capacity(behind.clone().map(|section| section.level.rooms.len()).sum());
    // Offsets are summed from section to section, so that no large number is ever subtracted from another.
    let (mut shift, mut rise) = (Vector::ZERO, 0.0);
    for section in behind.clone() {
        (shift, rise) = (shift - section.goal().position.vector(), rise - section.goal().elevation);
        let others = section.level.rooms.iter().filter(|room| room.id != section.level.goal);
        rooms.extend(others.filter_map(|room| placement_of(&blueprint.catalogue, room, shift, rise)));
    }
    let behind = Layout::of_obstacles(&blueprint.catalogue, &rooms);
    Seam { section: last.number().saturating_add(1), seed, entry: last.exit(blueprint), behind, ..Seam::default() }
}

/// `None` if the kit has no such room.
pub(super) fn placement_of(catalogue: &Catalogue, room: &PlacedRoom, shift: Vector, rise: f64) -> Option<Placement> {
    let template = catalogue.template_named(&room.room)?;
    let variant = catalogue.templates[template].variant + usize::from(room.mirrored);
    let transform = Transform { turn: direction(room.rotation), shift: room.position.vector() + shift };
    let is_known = catalogue.variants.get(variant)?.template == template;
    is_known.then_some(Placement { variant, transform, elevation: room.elevation + rise })
}
