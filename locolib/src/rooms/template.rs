//! Rooms as a designer writes them.

use serde::{Deserialize, Serialize};

use crate::colour::Colour;
use crate::defaults::{is_default, is_one, is_yes, one, yes};
use crate::{Named, Properties};

/// The rooms that a level may use. [`Project::kit`](crate::Project::kit) gives a project's.
#[derive(Clone, Copy, Debug)]
pub struct Kit<'a> {
    /// How far rooms may overlap, and doors may miss their edge and each other.
    pub tolerance: f64,
    /// The room types, by name.
    pub room_types: &'a Named<RoomType>,
    /// The room templates, by name.
    pub rooms: &'a Named<Room>,
}

/// The two kinds of room that pacing alternates between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Group {
    /// Calm: corridors, rest stops, treasure.
    #[default]
    Passive,
    /// Intense: fights.
    Aggressive,
}

impl Group {
    /// Its name in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Passive => "passive",
            Self::Aggressive => "aggressive",
        }
    }
}

/// A purpose that a room can serve, such as `corridor` or `arena`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RoomType {
    /// Whether pacing counts it as calm or intense.
    pub group: Group,
    /// The encounter in every room of this type.
    #[serde(default, skip_serializing_if = "is_default")]
    pub encounter: Option<String>,
    /// The colour of its rooms in the editor, as `#rrggbb`. Default: that of its group.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub colour: Option<Colour>,
}

impl RoomType {
    /// A type in `group`.
    pub fn new(group: Group) -> Self {
        Self { group, ..Self::default() }
    }
}

/// A room template.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Room {
    /// The room types that it can serve as.
    pub types: Vec<String>,
    /// Words to find it by in the editor. They have no effect on levels.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<String>,
    /// A simple polygon of either winding, concave or not. It is the collider.
    pub outline: Vec<[f64; 2]>,
    /// How far it reaches up from `bottom`. Without one it fills every elevation, so nothing stands above or below it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub height: Option<f64>,
    /// Where it begins, above its origin.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bottom: f64,
    /// Where it can join other rooms.
    #[serde(default, skip_serializing_if = "is_default")]
    pub doors: Vec<Door>,
    /// How often it is drawn, against other rooms of its type. 0 means never.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[cfg_attr(feature = "schema", schemars(extend("default" = one())))]
    pub weight: f64,
    /// Whether it may turn to whatever angle aligns its door.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    #[cfg_attr(feature = "schema", schemars(extend("default" = yes())))]
    pub rotate: bool,
    /// Whether it may be mirrored.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mirror: bool,
    /// What the game loads for it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub asset: String,
    /// Named points in it: spawns, loot, keys.
    #[serde(default, skip_serializing_if = "is_default")]
    pub markers: Vec<Marker>,
    /// A picture to draw the outline over in the editor.
    #[serde(default, skip_serializing_if = "is_default")]
    pub art: Option<Art>,
    /// The game's own data.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
    /// The map or model that it was imported from, relative to the project file. Its art is read from there.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub file: String,
    /// What an import made it from. Importing again goes by this, to keep what was set here.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub source: String,
}

impl Default for Room {
    fn default() -> Self {
        Self {
            types: Vec::new(),
            tags: Vec::new(),
            outline: Vec::new(),
            height: None,
            bottom: 0.0,
            doors: Vec::new(),
            weight: 1.0,
            rotate: true,
            mirror: false,
            asset: String::new(),
            markers: Vec::new(),
            art: None,
            properties: Properties::default(),
            file: String::new(),
            source: String::new(),
        }
    }
}

impl Room {
    /// The most doors that a room may have. A sliding door counts once.
    pub const MAX_DOORS: usize = 128;

    /// A room of one type, with no doors yet.
    pub fn new(room_type: impl Into<String>, outline: impl Into<Vec<[f64; 2]>>) -> Self {
        Self { types: vec![room_type.into()], outline: outline.into(), ..Self::default() }
    }

    /// A rectangle with its lower left corner at the origin.
    pub fn rectangle(room_type: impl Into<String>, width: f64, height: f64) -> Self {
        Self::new(room_type, [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]])
    }

    /// Adds a door.
    #[must_use]
    pub fn with_door(mut self, door: Door) -> Self {
        self.doors.push(door);
        self
    }

    /// Sets the height.
    #[must_use]
    pub fn with_height(self, height: f64) -> Self {
        Self { height: Some(height), ..self }
    }

    /// Its bottom and its top, above its origin. `None` if it fills every elevation.
    pub fn span(&self) -> Option<[f64; 2]> {
        self.height.map(|height| [self.bottom, self.bottom + height])
    }

    /// How far one of its doors lies above its origin: a doorway's sill, or the floor or ceiling that a hatch is in.
    pub fn sill(&self, door: &Door) -> f64 {
        match door.hatch {
            None => door.elevation,
            Some(Hatch::Floor) => self.bottom,
            Some(Hatch::Ceiling) => self.bottom + self.height.unwrap_or(0.0),
        }
    }
}

/// Where another room can join: a stretch of one edge of the outline, or a hatch.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Door {
    /// One end.
    pub from: [f64; 2],
    /// The other end.
    pub to: [f64; 2],
    /// Its sill, above the room's origin. Joined doors have one elevation in the world.
    #[serde(default, skip_serializing_if = "is_default")]
    pub elevation: f64,
    /// Puts it in the floor or the ceiling, with both ends inside the outline.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hatch: Option<Hatch>,
    /// Makes the door slide: an opening this wide may start at `from` plus any multiple of `step`.
    /// Without it the door is fixed, and is the whole segment.
    #[serde(default, skip_serializing_if = "is_default")]
    pub width: Option<f64>,
    /// How far apart a sliding door's openings may start. Default: the width.
    #[serde(default, skip_serializing_if = "is_default")]
    pub step: Option<f64>,
    /// Whether links may arrive by it, leave by it, or both.
    #[serde(default, skip_serializing_if = "is_default")]
    pub role: DoorRole,
    /// Two doors join only if their sockets and their widths are equal.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub socket: String,
    /// Which doorway of the game's prefab this is.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// What the game puts here when it is joined.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub door_asset: String,
    /// What the game puts here when it is walled.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub wall_asset: String,
    /// The game's own data.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
    /// What an import made it from. Importing again goes by this, to keep what was set here.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub source: String,
}

impl Door {
    /// A door that is the whole segment.
    pub fn fixed(from: [f64; 2], to: [f64; 2]) -> Self {
        Self { from, to, ..Self::default() }
    }

    /// A door whose opening of `width` may start at any multiple of `step` along the segment.
    pub fn sliding(from: [f64; 2], to: [f64; 2], width: f64, step: f64) -> Self {
        Self { width: Some(width), step: Some(step), ..Self::fixed(from, to) }
    }

    /// Sets the role.
    #[must_use]
    pub fn with_role(self, role: DoorRole) -> Self {
        Self { role, ..self }
    }

    /// Sets the elevation.
    #[must_use]
    pub fn with_elevation(self, elevation: f64) -> Self {
        Self { elevation, ..self }
    }

    /// Makes it a hatch.
    #[must_use]
    pub fn with_hatch(self, hatch: Hatch) -> Self {
        Self { hatch: Some(hatch), ..self }
    }
}

/// Where a hatch is. One in a ceiling joins one in a floor, segment on segment, either way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Hatch {
    /// At the room's bottom.
    Floor,
    /// At the room's top.
    Ceiling,
}

impl Hatch {
    /// Its name in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Ceiling => "ceiling",
        }
    }

    /// The kind that it joins.
    pub fn opposite(self) -> Self {
        match self {
            Self::Floor => Self::Ceiling,
            Self::Ceiling => Self::Floor,
        }
    }
}

/// Which way a link may pass through a door.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum DoorRole {
    /// Either way.
    #[default]
    Any,
    /// A link may only arrive by it.
    Entry,
    /// A link may only leave by it.
    Exit,
}

/// A named point in a room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Marker {
    /// What the game calls this one point.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// What it is for, such as `spawn` or `loot`. Waves spawn at markers by tag, and a key lies on a `key` marker.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub tag: String,
    /// Where it is in the room.
    pub position: [f64; 2],
    /// How far it is above the room's origin.
    #[serde(default, skip_serializing_if = "is_default")]
    pub elevation: f64,
    /// Which way it faces, in degrees counter-clockwise from +x.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rotation: f64,
    /// The width and height of the area that it marks, around its position and turned with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: [f64; 2],
    /// The corners of the path or the polygon that it marks, in the room.
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: Vec<[f64; 2]>,
    /// The game's own data.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
    /// What an import made it from. Importing again goes by this, to keep what was set here.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub source: String,
}

/// A picture of a room, for the editor only.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Art {
    /// A PNG or JPEG file, relative to the project file.
    pub image: String,
    /// Where its lower left corner lies in the room.
    #[serde(default, skip_serializing_if = "is_default")]
    pub position: [f64; 2],
    /// How many of its pixels make one unit.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[cfg_attr(feature = "schema", schemars(extend("default" = one())))]
    pub pixels_per_unit: f64,
    /// How strongly it shows, from 0 to 1.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[cfg_attr(feature = "schema", schemars(extend("default" = one())))]
    pub opacity: f64,
}
