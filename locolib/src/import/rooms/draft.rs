//! Rooms as a file has them, before they meet the project.

use crate::Value;
use crate::import::Fault;
use crate::import::words::key;
use crate::rooms::{Door, Marker, Room};

/// The second type of a new room that has doors at several elevations.
pub(in crate::import) const STAIRS: &str = "stairs";

/// A room, door or marker as its file has it.
#[derive(Clone, Debug, Default)]
pub(in crate::import) struct Draft<T> {
    /// What tells it from the others in its file or room, even once it is renamed.
    pub id: String,
    /// Where it is in the file, for messages.
    pub place: String,
    /// Its geometry, which always replaces the project's. The settings here are those of a new one.
    pub shape: T,
    /// What the file states of it. Each replaces the project's value only when it has changed in the file.
    pub fields: Vec<(String, Value)>,
}

impl<T> Draft<T> {
    /// Lets an option stand in for a field that the file leaves out or empty.
    pub fn state_unless_stated(&mut self, name: &str, text: &str) {
        let is_own = |own: &str| key(own) == key(name);
        if !text.is_empty() && !self.fields.iter().any(|(own, value)| is_own(own) && !value.to_string().is_empty()) {
            self.fields.retain(|(own, _)| !is_own(own));
            self.fields.push((name.into(), Value::String(text.into())));
        }
    }
}

/// A room with its parts.
#[derive(Clone, Debug, Default)]
pub(in crate::import) struct RoomDraft {
    pub name: String,
    pub room: Draft<Room>,
    /// A door that was found, not drawn, has an id of the way that it faces, a space, and its place.
    pub doors: Vec<Draft<Door>>,
    pub markers: Vec<Draft<Marker>>,
    /// How far such a door may move, in units, and still be the same door.
    pub reach: f64,
}

/// What one file holds.
#[derive(Debug, Default)]
pub(in crate::import) struct Drafts {
    pub rooms: Vec<RoomDraft>,
    /// What was assumed or left out.
    pub notes: Vec<String>,
    /// Any of these stops the import.
    pub faults: Vec<Fault>,
}
