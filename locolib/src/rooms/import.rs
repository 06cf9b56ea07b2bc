//! What a project remembers of its room imports.

use serde::{Deserialize, Serialize};

use crate::defaults::is_default;

/// Files that rooms were imported from, and how, so that the next import needs no options.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RoomImport {
    /// The files, relative to the project file.
    pub files: Vec<String>,
    /// How they are read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub options: RoomOptions,
}

/// How files become rooms. Each list names layers or classes, in any case. An empty one goes by the usual names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct RoomOptions {
    /// A shape, or a layer of tiles, that is the outline.
    #[serde(skip_serializing_if = "is_default")]
    pub outline: Vec<String>,
    /// The objects or tiles that are doors.
    #[serde(skip_serializing_if = "is_default")]
    pub doors: Vec<String>,
    /// The tiles, IntGrid values or objects that cannot be walked through.
    #[serde(skip_serializing_if = "is_default")]
    pub walls: Vec<String>,
    /// The objects that are markers.
    #[serde(skip_serializing_if = "is_default")]
    pub markers: Vec<String>,
    /// The layers that are drawn only at a doorway that is joined.
    #[serde(skip_serializing_if = "is_default")]
    pub open: Vec<String>,
    /// The layers that are drawn only at a doorway that is sealed.
    #[serde(skip_serializing_if = "is_default")]
    pub closed: Vec<String>,
    /// What is drawn and means nothing more, whatever its name.
    #[serde(skip_serializing_if = "is_default")]
    pub scenery: Vec<String>,
    /// Gives a room that has no doors sliding ones, this many tiles wide, along its straight walls.
    #[serde(skip_serializing_if = "is_default")]
    pub sliding_doors: Option<u32>,
    /// How many tiles deep two joined rooms overlap, so that they share a wall.
    #[serde(skip_serializing_if = "is_default")]
    pub overlap: u32,
    /// Lets the rooms of maps be turned, unless a map says otherwise.
    #[serde(skip_serializing_if = "is_default")]
    pub rotate: bool,
    /// Lets them be mirrored, unless a map says otherwise.
    #[serde(skip_serializing_if = "is_default")]
    pub mirror: bool,
    /// How many pixels of a map make one unit. Default: the width of a tile.
    #[serde(skip_serializing_if = "is_default")]
    pub pixels_per_unit: Option<f64>,
    /// The type of a new room whose file gives it none. Default: `imported`.
    #[serde(skip_serializing_if = "is_default")]
    pub room_type: String,
    /// Goes before the name of each room.
    #[serde(skip_serializing_if = "is_default")]
    pub prefix: String,
    /// The `door_asset` of each door whose file gives it none.
    #[serde(skip_serializing_if = "is_default")]
    pub door_asset: String,
    /// The `wall_asset` of each door whose file gives it none.
    #[serde(skip_serializing_if = "is_default")]
    pub wall_asset: String,
}

/// What the file calls a room, a door or a marker, out of its `source`.
#[cfg(feature = "tiles")]
pub(crate) fn source_id(source: &str) -> &str {
    source.rsplit_once('@').map_or(source, |(id, _)| id)
}
