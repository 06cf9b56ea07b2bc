//! A level as plain structs.

use std::ffi::c_char;

/// A point.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoPoint {
    /// To the right.
    pub x: f64,
    /// Up.
    pub y: f64,
}

/// One value of the game's own data.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoProperty {
    /// Its name.
    pub name: *const c_char,
    /// What kind of value it is.
    pub kind: LocoPropertyKind,
    /// The value as text.
    pub text: *const c_char,
    /// The value as a number: 1 for true, 0 for false and for a string.
    pub number: f64,
}

/// A named point in a room.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoMarker {
    /// Its name in the template.
    pub name: *const c_char,
    /// What it is for.
    pub tag: *const c_char,
    /// Where it is.
    pub position: LocoPoint,
    /// Which way it faces.
    pub rotation: f64,
    /// The game's own data, by name.
    pub properties: *const LocoProperty,
    /// How many.
    pub property_count: usize,
    /// How high it is.
    pub elevation: f64,
    /// The width and height of the area that it marks, along its own axes. 0 for a point.
    pub size: LocoPoint,
    /// The corners of the path or the polygon that it marks, in the world.
    pub points: *const LocoPoint,
    /// How many.
    pub point_count: usize,
}

/// A room of a level. Its id is its index.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoRoom {
    /// The name of its template.
    pub room: *const c_char,
    /// The type that it serves as.
    pub room_type: *const c_char,
    /// The name of its node, or "".
    pub node: *const c_char,
    /// What the game loads for it.
    pub asset: *const c_char,
    /// Where its template's origin lies.
    pub position: LocoPoint,
    /// Degrees counter-clockwise.
    pub rotation: f64,
    /// Why it is there.
    pub role: LocoRole,
    /// The index of the link whose run it is in, or -1.
    pub link: i32,
    /// The fewest doors between it and the start.
    pub depth: u32,
    /// Whether its template's x is negated before it is rotated.
    pub mirrored: bool,
    /// Whether its type's group is aggressive.
    pub aggressive: bool,
    /// Whether it lies on the shortest way from the start to the goal.
    pub main_path: bool,
    /// Its corners.
    pub outline: *const LocoPoint,
    /// How many.
    pub corner_count: usize,
    /// Its markers.
    pub markers: *const LocoMarker,
    /// How many.
    pub marker_count: usize,
    /// The game's own data, by name.
    pub properties: *const LocoProperty,
    /// How many.
    pub property_count: usize,
    /// How high its template's origin lies.
    pub elevation: f64,
    /// Where it begins, above its origin.
    pub bottom: f64,
    /// How far up it reaches from there, or 0 if it fills every elevation.
    pub height: f64,
}

/// One door of a room's template.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoDoorSide {
    /// The room's id.
    pub room: u32,
    /// Its index among the template's doors.
    pub door: u32,
    /// Its name.
    pub name: *const c_char,
    /// The game's own data, by name.
    pub properties: *const LocoProperty,
    /// How many.
    pub property_count: usize,
}

/// An opening between two rooms.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoDoor {
    /// The room that its link leaves.
    pub first: LocoDoorSide,
    /// The room that its link reaches.
    pub second: LocoDoorSide,
    /// One end.
    pub from: LocoPoint,
    /// The other end.
    pub to: LocoPoint,
    /// Its middle.
    pub position: LocoPoint,
    /// The direction from the first room into the second.
    pub rotation: f64,
    /// The socket of both doors.
    pub socket: *const c_char,
    /// What to put here.
    pub asset: *const c_char,
    /// The name of the key that opens it, or "".
    pub lock: *const c_char,
    /// The index of its link, or -1 if it is of another kind.
    pub link: i32,
    /// Whether it opens only from the first room into the second.
    pub one_way: bool,
    /// How high its sill is.
    pub elevation: f64,
    /// Whether it is in a wall, the floor or the ceiling of the first room.
    pub opening: LocoOpening,
    /// Why it is there.
    pub kind: LocoDoorKind,
}

/// A fixed door that leads nowhere.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoWall {
    /// Which door it closes.
    pub side: LocoDoorSide,
    /// One end.
    pub from: LocoPoint,
    /// The other end.
    pub to: LocoPoint,
    /// Its middle.
    pub position: LocoPoint,
    /// The direction out of the room.
    pub rotation: f64,
    /// The door's socket.
    pub socket: *const c_char,
    /// What to put here.
    pub asset: *const c_char,
    /// Whether a special room was drawn for it, and none fitted.
    pub blocked: bool,
    /// How high its sill is.
    pub elevation: f64,
    /// Whether it closes a door in a wall, or a hatch.
    pub opening: LocoOpening,
}

/// A key, which opens every door whose lock is its name.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoKey {
    /// Its name.
    pub name: *const c_char,
    /// Where it lies.
    pub position: LocoPoint,
    /// The id of the room that holds it.
    pub room: u32,
    /// How high it lies.
    pub elevation: f64,
}

/// A side branch or a shortcut.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoBranch {
    /// The index of its rule in the recipe.
    pub rule: u32,
    /// The id of the room that it leaves.
    pub from: u32,
    /// The id of the room that it rejoins, or -1.
    pub to: i32,
    /// The ids of its rooms, in order.
    pub rooms: *const u32,
    /// How many.
    pub room_count: usize,
}

/// Something that the recipe put on a marker.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoProp {
    /// Its name in the recipe.
    pub prop: *const c_char,
    /// What the game loads for it.
    pub asset: *const c_char,
    /// Where it is.
    pub position: LocoPoint,
    /// How high it is.
    pub elevation: f64,
    /// Which way it faces.
    pub rotation: f64,
    /// The id of its room.
    pub room: u32,
    /// The index of its marker among that room's.
    pub marker: u32,
}

/// An encounter in one room. A `LocoWalk` plays its waves, and the level's JSON lists them.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoEncounter {
    /// Its name in the project.
    pub name: *const c_char,
    /// For a reported objective, what the game reports.
    pub report: *const c_char,
    /// For survival, how long.
    pub seconds: f64,
    /// The factor on its enemies' health and damage.
    pub strength: f64,
    /// The sum of its enemies' threat, at a strength of 1.
    pub threat: f64,
    /// The id of its room.
    pub room: u32,
    /// What opens the way forward.
    pub objective: LocoObjective,
    /// Whether the door that the player came in by shuts too.
    pub seal: bool,
    /// The game's own data, by name.
    pub properties: *const LocoProperty,
    /// How many.
    pub property_count: usize,
}

/// A complete level, in world space. It owns all that it points to. Pass on the pointer, never a copy of the struct.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoLevel {
    /// The name of its recipe.
    pub level: *const c_char,
    /// A hash of the layout. Networked peers compare it.
    pub fingerprint: *const c_char,
    /// The seed that gave it.
    pub seed: u64,
    /// The id of the room where the player begins.
    pub start: u32,
    /// The id of the room where the level ends.
    pub goal: u32,
    /// Every room.
    pub rooms: *const LocoRoom,
    /// How many.
    pub room_count: usize,
    /// Every opening between two rooms.
    pub doors: *const LocoDoor,
    /// How many.
    pub door_count: usize,
    /// Every fixed door that leads nowhere.
    pub walls: *const LocoWall,
    /// How many.
    pub wall_count: usize,
    /// The keys to its locks.
    pub keys: *const LocoKey,
    /// How many.
    pub key_count: usize,
    /// The encounters, by the id of their room.
    pub encounters: *const LocoEncounter,
    /// How many.
    pub encounter_count: usize,
    /// The intensity of each room of the main path, from the start to the goal.
    pub intensity: *const f64,
    /// How many.
    pub intensity_count: usize,
    /// Everything that the game must load for it, sorted.
    pub assets: *const *const c_char,
    /// How many.
    pub asset_count: usize,
    /// Its side branches and shortcuts.
    pub branches: *const LocoBranch,
    /// How many.
    pub branch_count: usize,
    /// What stands on its markers, by room.
    pub props: *const LocoProp,
    /// How many.
    pub prop_count: usize,
}

/// The kind of a `LocoProperty`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocoPropertyKind {
    /// Text.
    String,
    /// A number.
    Number,
    /// True or false.
    Bool,
}

/// Why a room is in a level.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocoRole {
    /// It is a node of the recipe.
    Node,
    /// It lies along a link.
    Run,
    /// It is an offshoot.
    Special,
    /// It lies along a side branch or a shortcut.
    Branch,
}

/// Why a door is in a level.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocoDoorKind {
    /// It lies along a link.
    Link,
    /// It lies along a side branch or a shortcut.
    Branch,
    /// It leads to a special room.
    Special,
    /// Two unused doors coincided.
    Join,
}

/// The side of a room that a door is in.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocoOpening {
    /// An edge of the outline.
    Wall,
    /// A hatch that leads down.
    Floor,
    /// A hatch that leads up.
    Ceiling,
}

/// What the player must do in an encounter.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocoObjective {
    /// Kill every enemy.
    Clear,
    /// Stay for a time.
    Survive,
    /// Something that the game reports.
    Report,
    /// Nothing.
    Optional,
}

impl From<locolib::geometry::Point> for LocoPoint {
    fn from(point: locolib::geometry::Point) -> Self {
        Self { x: point.x, y: point.y }
    }
}

impl From<locolib::level::Opening> for LocoOpening {
    fn from(opening: locolib::level::Opening) -> Self {
        match opening {
            locolib::level::Opening::Wall => Self::Wall,
            locolib::level::Opening::Floor => Self::Floor,
            locolib::level::Opening::Ceiling => Self::Ceiling,
        }
    }
}
