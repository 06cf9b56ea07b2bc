//! Rooms are their templates, keep clear of each other, and meet at their doors.

use std::collections::BTreeMap;

use locolib::Project;
use locolib::geometry::Point;
use locolib::level::{Level, Opening, PlacedRoom, Recipe};
use locolib::rooms::{Door, DoorRole, Hatch};

use super::shapes::{Solid, area, between, contains, distance, to_world};

pub struct Space<'a> {
    pub project: &'a Project,
    pub level: &'a Level,
    pub recipe: &'a Recipe,
    pub slack: f64,
}

fn shared_height(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[1].min(b[1]) - a[0].max(b[0])
}

impl Space<'_> {
    pub fn check(&self) {
        self.rooms();
        self.spacing();
        self.doors();
    }

    fn rooms(&self) {
        let start = &self.level.rooms[self.level.start];
        assert_eq!((start.position, start.elevation), (Point::default(), 0.0));
        for room in &self.level.rooms {
            let template = &self.project.rooms[room.room.as_str()];
            assert!(template.types.iter().any(|name| *name == room.room_type));
            assert_eq!(room.group, self.project.room_types[room.room_type.as_str()].group);
            assert!((template.rotate || room.rotation == 0.0) && (template.mirror || !room.mirrored));
            let mut outline: Vec<Point> = template.outline.iter().map(|&corner| to_world(room, corner)).collect();
            if area(&outline) < 0.0 {
                outline.reverse();
            }
            assert_eq!(outline.len(), room.outline.len());
            assert!(
                outline.iter().zip(&room.outline).all(|(&a, &b)| distance(a, b) < 1e-6),
                "counter-clockwise, at its pose"
            );
            assert!(room.asset.is_empty() == template.asset.is_empty());
            assert!(room.asset.is_empty() || self.level.assets.contains(&room.asset));
            let of_node = self.recipe.nodes.get(room.node.as_str()).and_then(|node| node.elevation);
            for [low, high] in [self.recipe.elevation, of_node].into_iter().flatten() {
                assert!(
                    (low - self.slack..=high + self.slack).contains(&room.elevation),
                    "room {}'s elevation",
                    room.id
                );
            }
            if let Some(bounds) = self.recipe.constraints.bounds {
                let inside = |axis: usize, value| {
                    (bounds.min[axis] - self.slack..=bounds.max[axis] + self.slack).contains(&value)
                };
                assert!(room.outline.iter().all(|corner| inside(0, corner.x) && inside(1, corner.y)));
            }
        }
    }

    fn span(&self, room: &PlacedRoom) -> [f64; 2] {
        let template = &self.project.rooms[room.room.as_str()];
        let low = room.elevation + template.bottom;
        template.height.map_or([f64::MIN / 2.0, f64::MAX / 2.0], |height| [low, low + height])
    }

    fn spacing(&self) {
        let (rooms, constraints, seed) = (&self.level.rooms, &self.recipe.constraints, self.level.seed);
        let solids: Vec<_> = rooms.iter().map(|room| (Solid::new(room.outline.clone()), self.span(room))).collect();
        let areas = constraints.keep_out.iter().map(|outline| (outline, [f64::MIN, f64::MAX]));
        let areas = areas.chain(constraints.keep_out_volumes.iter().map(|volume| (&volume.outline, volume.elevation)));
        let areas: Vec<_> =
            areas.map(|(outline, span)| (Solid::new(outline.iter().map(|&c| c.into()).collect()), span)).collect();
        // A sharp corner may reach further in than an edge.
        let overlap = |a: &(Solid, _), b: &(Solid, _)| {
            shared_height(a.1, b.1) > self.slack && a.0.overlap(&b.0) > 3.0 * self.slack
        };
        for (a, own) in solids.iter().enumerate() {
            assert!(!areas.iter().any(|area| overlap(own, area)), "seed {seed}: room {a} is kept out");
            for (b, other) in
                solids[..a].iter().enumerate().filter(|(_, other)| !own.0.is_far_from(&other.0, constraints.gap))
            {
                assert!(!overlap(own, other), "seed {seed}: rooms {a} and {b} overlap");
                if constraints.gap > 0.0
                    && !self.level.doors.iter().any(|door| door.rooms == [a, b] || door.rooms == [b, a])
                {
                    let apart = own.0.distance(&other.0).hypot(shared_height(own.1, other.1).min(0.0));
                    assert!(apart >= constraints.gap - self.slack, "seed {seed}: rooms {a} and {b} are {apart} apart");
                }
            }
        }
    }

    /// The template's door, once it is seen to have an opening with these ends at this elevation.
    fn door_at(&self, room: &PlacedRoom, index: usize, ends: [Point; 2], elevation: f64) -> &Door {
        let door = &self.project.rooms[room.room.as_str()].doors[index];
        let (from, to) = (to_world(room, door.from), to_world(room, door.to));
        let length = distance(from, to);
        let width = door.width.unwrap_or(length);
        let step = door.step.unwrap_or(width);
        let [near, far] = if distance(from, ends[0]) < distance(from, ends[1]) { ends } else { [ends[1], ends[0]] };
        let offset = (distance(from, near) / step).round() * step;
        assert!(offset + width <= length + self.slack);
        assert!(distance(between(from, to, offset / length), near) <= self.slack);
        assert!(distance(between(from, to, (offset + width) / length), far) <= self.slack);
        let sill = door
            .hatch
            .map_or(room.elevation + door.elevation, |hatch| self.span(room)[usize::from(hatch == Hatch::Ceiling)]);
        assert!((sill - elevation).abs() <= self.slack);
        door
    }

    fn doors(&self) {
        let rooms = &self.level.rooms;
        let mut uses = BTreeMap::<_, usize>::new();
        for door in &self.level.doors {
            let at = |end: usize| {
                self.door_at(&rooms[door.rooms[end]], door.sides[end].door, [door.from, door.to], door.elevation)
            };
            let (out, into) = (at(0), at(1));
            assert!(out.role != DoorRole::Entry && into.role != DoorRole::Exit && out.socket == into.socket);
            (0..2).for_each(|end| *uses.entry((door.rooms[end], door.sides[end].door)).or_default() += 1);
            let (sin, cos) = door.rotation.to_radians().sin_cos();
            let ahead = Point::new(door.position.x + 0.2 * cos, door.position.y + 0.2 * sin);
            match (door.opening, out.hatch, into.hatch) {
                (Opening::Wall, None, None) => assert!(contains(&rooms[door.rooms[1]].outline, ahead)),
                (Opening::Floor, Some(Hatch::Floor), Some(Hatch::Ceiling)) => {}
                (Opening::Ceiling, Some(Hatch::Ceiling), Some(Hatch::Floor)) => {}
                kinds => panic!("a door joins {kinds:?}"),
            }
        }
        for wall in &self.level.walls {
            assert_eq!(
                self.door_at(&rooms[wall.room], wall.side.door, [wall.from, wall.to], wall.elevation).width,
                None
            );
            *uses.entry((wall.room, wall.side.door)).or_default() += 1;
        }
        for room in rooms {
            let doors = self.project.rooms[room.room.as_str()].doors.iter().enumerate();
            for (index, _) in doors.filter(|(_, door)| door.width.is_none()) {
                assert_eq!(uses.get(&(room.id, index)), Some(&1), "joined or walled, once");
            }
        }
    }
}
