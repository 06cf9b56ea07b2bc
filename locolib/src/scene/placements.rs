//! A level's placements, each made when it is asked for.

use std::ops::Range;

use smol_str::format_smolstr;

use super::placement::{Placement, PlacementKind};
use crate::Name;
use crate::floors::Floors;
use crate::geometry::{Point, Preset, Scale, Vector3};
use crate::level::{
    DoorKind, Level, Opening, PlacedDoor, PlacedMarker, PlacedProp, PlacedRoom, RoomRole, Wall, WallReason,
};
use crate::rounding::rounded;

/// The placements of a [`Scene`](super::Scene), in its order. All of them at once would outweigh the level twice.
pub(crate) struct Placements<'a> {
    pub level: &'a Level,
    pub preset: Preset,
    pub floors: Floors,
    scale: Scale,
    /// By room, the indices of its branch and of that branch's rule.
    branches: Vec<Option<(usize, usize)>>,
    /// By room, how many markers it and the rooms before it have.
    marker_ends: Vec<usize>,
    /// The indices of each kind.
    layers: [(PlacementKind, Range<usize>); 6],
}

impl<'a> Placements<'a> {
    pub fn new(level: &'a Level, preset: Preset, scale: impl Into<Scale>) -> Self {
        let mut branches = vec![None; level.rooms.len()];
        for (index, branch) in level.branches.iter().enumerate() {
            branch.rooms.iter().for_each(|&id| branches[id] = Some((index, branch.rule)));
        }
        let (mut markers, mut end) = (0, 0);
        let marker_ends = Vec::from_iter(level.rooms.iter().map(|room| {
            markers += room.markers.len();
            markers
        }));
        let counts = [
            (PlacementKind::Room, level.rooms.len()),
            (PlacementKind::Door, level.doors.len()),
            (PlacementKind::Wall, level.walls.len()),
            (PlacementKind::Marker, markers),
            (PlacementKind::Key, level.keys.len()),
            (PlacementKind::Prop, level.props.len()),
        ];
        let layers = counts.map(|(kind, count)| {
            end += count;
            (kind, end - count..end)
        });
        Self { level, preset, floors: Floors::new(level), scale: scale.into(), branches, marker_ends, layers }
    }

    pub fn count(&self) -> usize {
        self.layers[self.layers.len() - 1].1.end
    }

    /// The indices of each kind that it has.
    pub fn layers(&self) -> impl Iterator<Item = (PlacementKind, Range<usize>)> + Clone {
        self.layers.iter().filter(|(_, indices)| !indices.is_empty()).cloned()
    }

    pub fn iter(&self) -> impl Iterator<Item = Placement> + Clone {
        (0..self.count()).map(|index| self.get(index))
    }

    /// A room's id is its index.
    pub fn get(&self, index: usize) -> Placement {
        let (kind, indices) = self.layers().find(|(_, indices)| indices.contains(&index)).expect("it is in range");
        let (level, index) = (self.level, index - indices.start);
        match kind {
            PlacementKind::Room => self.room(&level.rooms[index]),
            PlacementKind::Door => self.door(index, &level.doors[index]),
            PlacementKind::Wall => self.wall(index, &level.walls[index]),
            PlacementKind::Marker => {
                let room = self.marker_ends.partition_point(|&end| end <= index);
                let markers = &level.rooms[room].markers;
                self.marker(index, room, &markers[index + markers.len() - self.marker_ends[room]])
            }
            PlacementKind::Key => {
                let key = &level.keys[index];
                let place = self.place(kind, index, key.room, (key.position, key.elevation), 0.0);
                Placement { label: key.name.clone(), ..place }
            }
            PlacementKind::Prop => self.prop(index, &level.props[index]),
        }
    }

    fn place(
        &self,
        kind: PlacementKind,
        index: usize,
        room: usize,
        (position, elevation): (Point, f64),
        rotation: f64,
    ) -> Placement {
        Placement {
            name: format_smolstr!("{}_{index}", kind.names().0),
            kind,
            room,
            position: self.preset.position_at(position, elevation, self.scale),
            elevation: self.length(elevation),
            floor: self.floors.number(self.floors.within(room, elevation)),
            rotation: self.preset.rotation(rotation),
            ..Placement::default()
        }
    }

    fn length(&self, length: f64) -> f64 {
        rounded(self.preset.length(length, self.scale))
    }

    fn points(&self, points: &[Point], elevation: f64) -> Vec<Vector3> {
        points.iter().map(|&point| self.preset.position_at(point, elevation, self.scale)).collect()
    }

    fn room(&self, room: &PlacedRoom) -> Placement {
        let (lowest, highest) = self.floors.of_room(room.id).into_inner();
        let (branch, branch_rule) = self.branches[room.id].unwrap_or_default();
        Placement {
            branch,
            branch_rule,
            label: room.room.clone(),
            asset: room.asset.clone(),
            mirrored: room.mirrored,
            floor: self.floors.number(lowest),
            floors_above: (highest - lowest) as u32,
            bottom: self.length(room.bottom),
            height: self.length(room.height),
            outline: self.points(&room.outline, self.floors.ground(room.id)),
            room_type: room.room_type.clone(),
            group: Name::new_static(room.group.name()),
            role: Name::new_static(match room.role {
                RoomRole::Node => "node",
                RoomRole::Run => "run",
                RoomRole::Branch => "branch",
                RoomRole::Special => "special",
            }),
            node: room.node.clone(),
            depth: room.depth,
            main_path: room.main_path,
            properties: room.properties.clone(),
            ..self.place(PlacementKind::Room, room.id, room.id, (room.position, room.elevation), room.rotation)
        }
    }

    fn door(&self, index: usize, door: &PlacedDoor) -> Placement {
        let ([from, to], [first, second]) = (&door.sides, self.floors.of_door(door));
        let unique =
            to.properties.iter().filter(|second| from.properties.iter().all(|first| first.name != second.name));
        // A branch leaves and rejoins only rooms that were there before it.
        let latest = door.rooms.iter().filter_map(|&id| self.branches[id]).max();
        let (branch, branch_rule) = latest.filter(|_| door.kind == DoorKind::Branch).unwrap_or_default();
        Placement {
            branch,
            branch_rule,
            door_kind: Name::new_static(match door.kind {
                DoorKind::Link => "link",
                DoorKind::Branch => "branch",
                DoorKind::Special => "special",
                DoorKind::Join => "join",
            }),
            label: from.name.clone(),
            asset: door.asset.clone(),
            floor: self.floors.number(first.min(second)),
            floors_above: first.abs_diff(second) as u32,
            hatch: hatch(door.opening),
            outline: self.points(&[door.from, door.to], door.elevation),
            door: from.door,
            to_room: door.rooms[1],
            to_door: to.door,
            to_label: to.name.clone(),
            socket: door.socket.clone(),
            lock: door.lock.clone(),
            one_way: door.one_way,
            properties: from.properties.iter().chain(unique).cloned().collect(),
            ..self.place(PlacementKind::Door, index, door.rooms[0], (door.position, door.elevation), door.rotation)
        }
    }

    fn wall(&self, index: usize, wall: &Wall) -> Placement {
        Placement {
            label: wall.side.name.clone(),
            asset: wall.asset.clone(),
            hatch: hatch(wall.opening),
            outline: self.points(&[wall.from, wall.to], wall.elevation),
            door: wall.side.door,
            socket: wall.socket.clone(),
            blocked: wall.reason == WallReason::Blocked,
            properties: wall.side.properties.clone(),
            ..self.place(PlacementKind::Wall, index, wall.room, (wall.position, wall.elevation), wall.rotation)
        }
    }

    fn prop(&self, index: usize, prop: &PlacedProp) -> Placement {
        let marker = self.level.rooms[prop.room].markers.get(prop.marker);
        Placement {
            label: prop.prop.clone(),
            asset: prop.asset.clone(),
            marker: prop.marker,
            tag: marker.map(|marker| marker.tag.clone()).unwrap_or_default(),
            properties: marker.map(|marker| marker.properties.clone()).unwrap_or_default(),
            ..self.place(PlacementKind::Prop, index, prop.room, (prop.position, prop.elevation), prop.rotation)
        }
    }

    fn marker(&self, index: usize, room: usize, marker: &PlacedMarker) -> Placement {
        Placement {
            label: marker.name.clone(),
            tag: marker.tag.clone(),
            properties: marker.properties.clone(),
            ..self.place(PlacementKind::Marker, index, room, (marker.position, marker.elevation), marker.rotation)
        }
    }
}

fn hatch(opening: Opening) -> Name {
    Name::new_static(match opening {
        Opening::Wall => "",
        Opening::Floor => "floor",
        Opening::Ceiling => "ceiling",
    })
}
