//! A level as one list of things to place, in an engine's axes and units.
//!
//! ```
//! use locolib::geometry::Preset;
//! use locolib::scene::Scene;
//!
//! let project = locolib::Project::sample();
//! let level = project.generator("sector")?.generate(7)?;
//! for placement in &Scene::new(&level, Preset::Gltf, &project).placements {
//!     println!("{} at {:?}, turned {}°", placement.asset, placement.position, placement.rotation);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod placement;

pub use placement::{Placement, PlacementKind};

use serde::{Deserialize, Serialize};
use smol_str::format_smolstr;

use crate::Name;
use crate::floors::Floors;
use crate::geometry::{Point, Preset, Scale, Vector3};
use crate::level::{
    Branch, DoorKind, Intensity, Level, Opening, PlacedDoor, PlacedEncounter, PlacedMarker, PlacedProp, PlacedRoom,
    RoomRole, Section, Wall, WallReason,
};
use crate::rounding::rounded;

/// A level in an engine's axes and units. A loader needs one loop: put each placement's asset at its pose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Scene {
    /// The version of this format.
    pub format: u32,
    /// The name of the preset whose axes and units it has.
    pub preset: Name,
    /// The generator number.
    pub generator: u32,
    /// The name of the level's recipe.
    pub level: Name,
    /// The seed that gave it.
    pub seed: String,
    /// Whether it was changed by hand. Its `seed` then gives only the level that it began as.
    #[serde(default)]
    pub reworked: bool,
    /// A hash of the layout. It is the same under every preset.
    pub fingerprint: Name,
    /// The id of the room where the player begins.
    pub start: usize,
    /// The id of the room where the level ends.
    pub goal: usize,
    /// Everything that the game must load for it.
    pub assets: Vec<Name>,
    /// Rooms, then doors, walls, markers, keys and props. A room's id is its index here.
    pub placements: Vec<Placement>,
    /// The side branches and shortcuts, by the ids of their rooms.
    #[serde(default)]
    pub branches: Vec<Branch>,
    /// The encounters, by the id of their room. Door 3 of their `shuts` is the placement `door_3`.
    pub encounters: Vec<PlacedEncounter>,
    /// A point for each room of the main path, from the start to the goal. Empty if its recipe uses no encounter.
    pub intensity: Vec<Intensity>,
}

impl Scene {
    /// `level` in the axes and units of `preset`. A `&Project` serves as the scale.
    pub fn new(level: &Level, preset: Preset, scale: impl Into<Scale>) -> Self {
        let mut branches = vec![None; level.rooms.len()];
        for (index, branch) in level.branches.iter().enumerate() {
            branch.rooms.iter().for_each(|&id| branches[id] = Some((index, branch.rule)));
        }
        let axes = Axes { preset, scale: scale.into(), floors: Floors::new(level), branches };
        let markers = level.rooms.iter().flat_map(|room| room.markers.iter().map(|marker| (room.id, marker)));
        let mut placements: Vec<_> = level.rooms.iter().map(|room| axes.room(room)).collect();
        placements.extend(level.doors.iter().enumerate().map(|(index, door)| axes.door(index, door)));
        placements.extend(level.walls.iter().enumerate().map(|(index, wall)| axes.wall(index, wall)));
        placements.extend(markers.enumerate().map(|(index, (room, marker))| axes.marker(index, room, marker)));
        placements.extend(level.keys.iter().enumerate().map(|(index, key)| Placement {
            label: key.name.clone(),
            ..axes.place(PlacementKind::Key, index, key.room, (key.position, key.elevation), 0.0)
        }));
        placements.extend(level.props.iter().enumerate().map(|(index, prop)| axes.prop(index, prop, level)));
        Self {
            format: Level::FORMAT,
            preset: preset.name().into(),
            generator: level.generator,
            level: level.level.clone(),
            seed: level.seed.to_string(),
            reworked: level.reworked,
            fingerprint: level.fingerprint.clone(),
            start: level.start,
            goal: level.goal,
            assets: level.assets.clone(),
            placements,
            branches: level.branches.clone(),
            encounters: level.encounters.clone(),
            intensity: level.intensity.clone(),
        }
    }

    /// A section of a stream, in its own space. It lacks the goal room and that room's markers, which the next section
    /// has as its start, so a game can remove each section whole. Find a room by its placement's `room`.
    pub fn of_section(section: &Section, preset: Preset, scale: impl Into<Scale>) -> Self {
        let mut scene = Self::new(&section.level, preset, scale);
        let is_shared = |it: &Placement| matches!(it.kind, PlacementKind::Room | PlacementKind::Marker);
        scene.placements.retain(|placement| placement.room != scene.goal || !is_shared(placement));
        scene
    }
}

struct Axes {
    preset: Preset,
    scale: Scale,
    floors: Floors,
    /// By room, the indices of its branch and of that branch's rule.
    branches: Vec<Option<(usize, usize)>>,
}

impl Axes {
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

    fn prop(&self, index: usize, prop: &PlacedProp, level: &Level) -> Placement {
        let marker = level.rooms[prop.room].markers.get(prop.marker);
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
