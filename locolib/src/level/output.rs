//! A generated level. It has no maps, nested arrays or nulls, so that any engine's JSON reader takes it.

use serde::{Deserialize, Serialize};

use super::placed_encounter::{Intensity, PlacedEncounter};
use crate::defaults::is_default;
use crate::geometry::{Point, Pose, Rect};
use crate::rooms::Group;
use crate::{Name, Property};

/// Rises whenever any seed's level changes. Levels, saves and favourite seeds record it.
pub const GENERATOR: u32 = 2;

/// A complete level. Outlines, doors, walls, markers and keys are in world space.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Level {
    /// The version of this format.
    pub format: u32,
    /// The generator number. A seed gives the same level only within one.
    pub generator: u32,
    /// The name of its recipe.
    pub level: Name,
    /// The seed that gave it.
    #[serde(with = "crate::random::seed_text")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub seed: u64,
    /// Whether it was changed by hand. Its `seed` then gives only the level that it began as.
    #[serde(default, skip_serializing_if = "crate::defaults::is_default")]
    pub reworked: bool,
    /// Its place in a stream, from 0. Left out if it is 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub section: u32,
    /// A hash of all that a game builds from it, encounters included. Networked peers compare it to confirm that they agree.
    pub fingerprint: Name,
    /// The id of the room where the player begins.
    pub start: usize,
    /// The id of the room where the level ends.
    pub goal: usize,
    /// Every room. A room's id is its index.
    pub rooms: Vec<PlacedRoom>,
    /// Every opening between two rooms.
    #[serde(deserialize_with = "doors_with_kinds")]
    #[cfg_attr(feature = "schema", schemars(with = "Vec<PlacedDoor>"))]
    pub doors: Vec<PlacedDoor>,
    /// Every fixed door that leads nowhere.
    pub walls: Vec<Wall>,
    /// The keys to its locks.
    pub keys: Vec<Key>,
    /// Its side branches and shortcuts.
    #[serde(default)]
    pub branches: Vec<Branch>,
    /// What stands on its markers, by room.
    #[serde(default)]
    pub props: Vec<PlacedProp>,
    /// The encounters, by the id of their room.
    #[serde(default)]
    pub encounters: Vec<PlacedEncounter>,
    /// A point for each room of the main path, from the start to the goal. Empty if its recipe uses no encounter.
    #[serde(default)]
    pub intensity: Vec<Intensity>,
    /// Everything that the game must load for it, sorted, each once.
    pub assets: Vec<Name>,
}

impl Level {
    /// The version of the format that levels are written in.
    pub const FORMAT: u32 = 1;

    /// The encounter in the room `id`, if it has one.
    pub fn encounter_in(&self, id: usize) -> Option<&PlacedEncounter> {
        let found = self.encounters.binary_search_by_key(&id, |encounter| encounter.room);
        found.ok().map(|index| &self.encounters[index])
    }

    /// The smallest rectangle that holds every room.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.rooms.iter().flat_map(|room| room.outline.iter().copied())).unwrap_or_default()
    }
}

/// A room of a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PlacedRoom {
    /// Its index in the level.
    pub id: usize,
    /// The name of its template.
    pub room: Name,
    /// The type that it serves as.
    #[serde(rename = "type")]
    pub room_type: Name,
    /// That type's group.
    pub group: Group,
    /// Why it is there.
    pub role: RoomRole,
    /// The name of its node, or `""`.
    pub node: Name,
    /// The index of the link whose run it is in, or -1.
    pub link: i32,
    /// The fewest doors between it and the start.
    pub depth: u32,
    /// Whether it lies on the shortest way from the start to the goal, locks aside.
    pub main_path: bool,
    /// What the game loads for it.
    pub asset: Name,
    /// Where its template's origin lies.
    pub position: Point,
    /// How high its template's origin lies.
    #[serde(default, skip_serializing_if = "is_default")]
    pub elevation: f64,
    /// Where it begins, above its origin.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bottom: f64,
    /// How far up it reaches from there, or 0 if it fills every elevation.
    #[serde(default, skip_serializing_if = "is_default")]
    pub height: f64,
    /// Degrees counter-clockwise.
    pub rotation: f64,
    /// Whether its template's x is negated before it is rotated.
    pub mirrored: bool,
    /// The corners of its template's outline, counter-clockwise whether it is mirrored or not.
    pub outline: Vec<Point>,
    /// Its template's markers.
    pub markers: Vec<PlacedMarker>,
    /// The properties of its template and of its node.
    pub properties: Vec<Property>,
}

impl PlacedRoom {
    /// Takes points of its template into the world.
    pub fn pose(&self) -> Pose {
        Pose { position: self.position, rotation: self.rotation, mirrored: self.mirrored }
    }

    /// The lowest and the highest elevation that it fills. `None` if it fills them all.
    pub fn span(&self) -> Option<[f64; 2]> {
        let low = self.elevation + self.bottom;
        (self.height > 0.0).then_some([low, low + self.height])
    }
}

/// Why a room is in a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum RoomRole {
    /// It is a node of the recipe.
    Node,
    /// It lies along a link.
    Run,
    /// It lies along a side branch or a shortcut.
    Branch,
    /// It is an offshoot.
    Special,
}

/// A marker of a placed room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PlacedMarker {
    /// Its name in the template.
    pub name: Name,
    /// What it is for.
    pub tag: Name,
    /// Where it is.
    pub position: Point,
    /// How high it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub elevation: f64,
    /// Which way it faces, in degrees counter-clockwise from +x.
    pub rotation: f64,
    /// The width and height of the area that it marks, along its own axes. Left out for a point.
    #[serde(default, skip_serializing_if = "crate::defaults::is_default")]
    pub size: Point,
    /// The corners of the path or the polygon that it marks. Left out if it has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<Point>,
    /// The game's own data.
    pub properties: Vec<Property>,
}

/// An opening between two rooms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PlacedDoor {
    /// The two rooms' ids, in the direction of its link or its branch.
    pub rooms: [usize; 2],
    /// Which door of each room it is, in the same order.
    pub sides: [DoorSide; 2],
    /// Why it is there.
    #[serde(default)]
    pub kind: DoorKind,
    /// The index of its link, or -1 if it is of another kind.
    pub link: i32,
    /// One end.
    pub from: Point,
    /// The other end.
    pub to: Point,
    /// Its middle.
    pub position: Point,
    /// How high its sill is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub elevation: f64,
    /// Whether it is in a wall, the floor or the ceiling of the first room.
    #[serde(default, skip_serializing_if = "is_default")]
    pub opening: Opening,
    /// The direction from the first room into the second, in degrees counter-clockwise from +x.
    /// For a hatch, a direction square to it.
    pub rotation: f64,
    /// The socket of both doors.
    pub socket: Name,
    /// What to put here: the first room's `door_asset`, or else the second's.
    pub asset: Name,
    /// The name of the key that opens it, or `""`.
    pub lock: Name,
    /// Whether it opens only from the first room into the second.
    pub one_way: bool,
}

/// Why a door is in a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum DoorKind {
    /// It lies along a link.
    #[default]
    Link,
    /// It lies along a side branch or a shortcut.
    Branch,
    /// It leads to a special room.
    Special,
    /// Two unused doors coincided.
    Join,
}

/// A door that was written without a kind is a link's, or else a special room's.
fn doors_with_kinds<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<PlacedDoor>, D::Error> {
    let mut doors = Vec::<PlacedDoor>::deserialize(deserializer)?;
    for door in doors.iter_mut().filter(|door| door.kind == DoorKind::Link && door.link < 0) {
        door.kind = DoorKind::Special;
    }
    Ok(doors)
}

/// The side of a room that a door is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Opening {
    /// An edge of the outline.
    #[default]
    Wall,
    /// A hatch that leads down.
    Floor,
    /// A hatch that leads up.
    Ceiling,
}

/// One door of a room's template.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct DoorSide {
    /// Its index among the template's doors.
    pub door: usize,
    /// Its name.
    pub name: Name,
    /// The game's own data.
    pub properties: Vec<Property>,
}

/// A fixed door that leads nowhere.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Wall {
    /// The id of its room.
    pub room: usize,
    /// Which door it closes.
    pub side: DoorSide,
    /// One end.
    pub from: Point,
    /// The other end.
    pub to: Point,
    /// Its middle.
    pub position: Point,
    /// How high its sill is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub elevation: f64,
    /// Whether it closes a door in a wall, or a hatch.
    #[serde(default, skip_serializing_if = "is_default")]
    pub opening: Opening,
    /// The direction out of the room, in degrees counter-clockwise from +x. For a hatch, a direction square to it.
    pub rotation: f64,
    /// The door's socket.
    pub socket: Name,
    /// What to put here: the door's `wall_asset`.
    pub asset: Name,
    /// Why it is closed.
    pub reason: WallReason,
    /// Whether the section before or after this one joins or walls the door, so that nothing is to be built for it
    /// here. Only a stream's levels have these.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shared: bool,
}

/// Why a door is walled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum WallReason {
    /// Nothing was drawn for it.
    Unused,
    /// A special room was drawn for it, and none fitted.
    Blocked,
}

/// A key, which opens every door whose `lock` is its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Key {
    /// Its name.
    pub name: Name,
    /// The id of the room that holds it.
    pub room: usize,
    /// Where it lies: on a marker tagged `key` if the room has one, else in the room's middle.
    pub position: Point,
    /// How high it lies.
    #[serde(default, skip_serializing_if = "is_default")]
    pub elevation: f64,
}

/// A side branch or a shortcut.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Branch {
    /// The index of its rule among the recipe's `branches`.
    pub rule: usize,
    /// The id of the room that it leaves.
    pub from: usize,
    /// The ids of its rooms, from there on.
    pub rooms: Vec<usize>,
    /// The id of the room that it rejoins, or -1.
    pub to: i32,
}

/// A prop on a marker.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PlacedProp {
    /// Its name among the recipe's `props`.
    pub prop: Name,
    /// The id of its room.
    pub room: usize,
    /// The index of its marker among that room's.
    pub marker: usize,
    /// What the game loads for it.
    pub asset: Name,
    /// Where it is.
    pub position: Point,
    /// How high it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub elevation: f64,
    /// Which way it faces, in degrees counter-clockwise from +x.
    pub rotation: f64,
}
