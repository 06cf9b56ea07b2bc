//! One thing for an engine to place.

use serde::{Deserialize, Serialize};

use super::Vector3;
use crate::defaults::is_default;
use crate::level::{Level, PlacedEncounter};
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
}

impl PlacementKind {
    /// Its name in files, and the name of the layer or node that groups such placements.
    pub(super) fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Room => ("room", "Rooms"),
            Self::Door => ("door", "Doors"),
            Self::Wall => ("wall", "Walls"),
            Self::Marker => ("marker", "Markers"),
            Self::Key => ("key", "Keys"),
        }
    }
}

/// One thing to place. Scale it, then turn it, then move it. A field that is empty, 0 or false may be left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Placement {
    /// A plain name that no other has, such as `door_3`.
    pub name: Name,
    /// What it is.
    pub kind: PlacementKind,
    /// The designer's name for the room's template, the door, the marker or the key.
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
    /// A room's corners, or the two ends of a door or a wall, in world space.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outline: Vec<Vector3>,
    /// A room's type.
    #[serde(rename = "type", default, skip_serializing_if = "is_default")]
    pub room_type: Name,
    /// A room's group: `passive` or `aggressive`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: Name,
    /// A room's role: `node`, `run` or `special`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub role: Name,
    /// The name of a room's node.
    #[serde(default, skip_serializing_if = "is_default")]
    pub node: Name,
    /// The fewest doors between a room and the start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub depth: u32,
    /// Whether a room lies on the shortest way from the start to the goal.
    #[serde(default, skip_serializing_if = "is_default")]
    pub main_path: bool,
    /// For a door or a wall, its index among the doors of `room`'s template.
    #[serde(default, skip_serializing_if = "is_default")]
    pub door: usize,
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
    /// A marker's tag.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tag: Name,
    /// The game's own data. A door has that of both rooms' doors, and the first room's wins.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Vec<Property>,
}

/// A value that formats without a fixed shape attach to an object.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
pub(super) enum Detail<'a> {
    Text(&'a str),
    Whole(i64),
    Number(f64),
    Flag(bool),
    Encounter(&'a PlacedEncounter),
}

impl<'a> Detail<'a> {
    pub fn of(property: &'a Property) -> (&'a str, Self) {
        let value = match property.kind {
            crate::PropertyKind::String => Self::Text(&property.text),
            crate::PropertyKind::Bool => Self::Flag(property.number != 0.0),
            crate::PropertyKind::Number => match property.text.parse() {
                Ok(whole) => Self::Whole(whole),
                // The engines' numbers would round it.
                Err(_) if property.text.parse::<u64>().is_ok() => Self::Text(&property.text),
                Err(_) => Self::Number(property.number),
            },
        };
        (&property.name, value)
    }
}

impl Placement {
    /// A room's encounter. `level` is the one that it comes from.
    pub(super) fn encounter<'a>(&self, level: &'a Level) -> Option<&'a PlacedEncounter> {
        level.encounter_in(self.room).filter(|_| self.kind == PlacementKind::Room)
    }

    /// The fields of its kind, but for its pose and empty text, and a room's encounter.
    pub(super) fn details<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = (&'a str, Detail<'a>)> {
        use Detail::{Flag, Text, Whole};
        use PlacementKind::{Door, Marker, Room, Wall};
        let kind = self.kind;
        let details = [
            ("label", Text(&self.label), true),
            ("asset", Text(&self.asset), true),
            ("room", Whole(self.room as i64), true),
            ("type", Text(&self.room_type), kind == Room),
            ("group", Text(&self.group), kind == Room),
            ("role", Text(&self.role), kind == Room),
            ("node", Text(&self.node), kind == Room),
            ("depth", Whole(self.depth.into()), kind == Room),
            ("main_path", Flag(self.main_path), kind == Room),
            ("door", Whole(self.door as i64), kind == Door || kind == Wall),
            ("to_room", Whole(self.to_room as i64), kind == Door),
            ("to_door", Whole(self.to_door as i64), kind == Door),
            ("to_label", Text(&self.to_label), kind == Door),
            ("socket", Text(&self.socket), kind == Door || kind == Wall),
            ("lock", Text(&self.lock), kind == Door),
            ("one_way", Flag(self.one_way), kind == Door),
            ("blocked", Flag(self.blocked), kind == Wall),
            ("tag", Text(&self.tag), kind == Marker),
        ];
        let applies = details.into_iter().filter(|(_, value, applies)| *applies && !matches!(value, Text("")));
        let encounter = self.encounter(level).map(|encounter| ("encounter", Detail::Encounter(encounter)));
        applies.map(|(name, value, _)| (name, value)).chain(encounter)
    }
}
