//! One thing for an engine to place.

use serde::{Deserialize, Serialize};

use crate::defaults::is_default;
use crate::geometry::Vector3;
use crate::{Name, Property};

/// What a [`Placement`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum PlacementKind {
    /// A room.
    #[default]
    Room,
    /// An opening between two rooms.
    Door,
    /// A door that leads nowhere.
    Wall,
    /// A named point in a room.
    Marker,
    /// The key to some locks.
    Key,
    /// What a recipe has put on a marker.
    Prop,
}

impl PlacementKind {
    /// Its name in files, and the name of the layer or node that groups such placements.
    pub(crate) fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Room => ("room", "Rooms"),
            Self::Door => ("door", "Doors"),
            Self::Wall => ("wall", "Walls"),
            Self::Marker => ("marker", "Markers"),
            Self::Key => ("key", "Keys"),
            Self::Prop => ("prop", "Props"),
        }
    }
}

/// One thing to place. Scale it, then turn it, then move it. A field that is empty, 0 or false may be left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Placement {
    /// A plain name that no other has, such as `door_3`.
    pub name: Name,
    /// What it is.
    pub kind: PlacementKind,
    /// The designer's name for the room's template, the door, the marker, the key or the prop.
    pub label: Name,
    /// What the game loads for it, or `""`.
    pub asset: Name,
    /// The id of the room that it is, lies in, or leads from.
    pub room: usize,
    /// Where it is.
    pub position: Vector3,
    /// Degrees about the engine's up axis, or about z in 2D. Its +x leads through a door and out of a wall.
    pub rotation: f64,
    /// Whether its x is scaled by -1.
    pub mirrored: bool,
    /// How high it is, in the engine's units. In 3D, `position` has that too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub elevation: f64,
    /// The floor that it is on, where the start's is 0. For a stair, the lowest.
    #[serde(default, skip_serializing_if = "is_default")]
    pub floor: i32,
    /// How many floors further up a stair or a hatch is seen too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub floors_above: u32,
    /// Where a room begins, above its position.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bottom: f64,
    /// How far up a room reaches from there, or 0 if it fills every elevation.
    #[serde(default, skip_serializing_if = "is_default")]
    pub height: f64,
    /// For a door or a wall that is a hatch, `floor` or `ceiling`: which of `room`'s it is in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hatch: Name,
    /// A room's corners at its lowest doorway, or the two ends of a door or a wall, in world space.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outline: Vec<Vector3>,
    /// A room's type.
    #[serde(rename = "type", default, skip_serializing_if = "is_default")]
    pub room_type: Name,
    /// A room's group: `passive` or `aggressive`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: Name,
    /// A room's role: `node`, `run`, `branch` or `special`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub role: Name,
    /// The name of a room's node.
    #[serde(default, skip_serializing_if = "is_default")]
    pub node: Name,
    /// For a room or a door of a branch, that branch's index in the level.
    #[serde(default, skip_serializing_if = "is_default")]
    pub branch: usize,
    /// The index of that branch's rule in the recipe.
    #[serde(default, skip_serializing_if = "is_default")]
    pub branch_rule: usize,
    /// The fewest doors between a room and the start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub depth: u32,
    /// Whether a room lies on the shortest way from the start to the goal.
    #[serde(default, skip_serializing_if = "is_default")]
    pub main_path: bool,
    /// For a door or a wall, its index among the doors of `room`'s template.
    #[serde(default, skip_serializing_if = "is_default")]
    pub door: usize,
    /// Why a door is there: `link`, `branch`, `special` or `join`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub door_kind: Name,
    /// The id of the room that a door leads to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to_room: usize,
    /// A door's index in the template of `to_room`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to_door: usize,
    /// A door's name in the template of `to_room`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to_label: Name,
    /// The socket of a door or a wall.
    #[serde(default, skip_serializing_if = "is_default")]
    pub socket: Name,
    /// The label of the key that opens a door.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lock: Name,
    /// Whether a door opens only toward `to_room`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub one_way: bool,
    /// Whether a wall stands where a special room did not fit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blocked: bool,
    /// The index of a prop's marker among those of its room.
    #[serde(default, skip_serializing_if = "is_default")]
    pub marker: usize,
    /// The tag of a marker, or of a prop's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tag: Name,
    /// The game's own data. A door has that of both rooms' doors, and the first room's wins. A prop has its marker's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Vec<Property>,
}
