//! A drag on the room canvas.

use locolib::rooms::Room;
use locolib::rooms::edit::{At, Parts};

use super::frame::Handle;
use super::grip::Grip;
use crate::text::some;
use crate::widgets::Canvas;

/// A changed room, and what to call the change.
pub type Change = Option<(String, Room)>;

pub struct Drag {
    pub from: At,
    pub held: Option<Held>,
}

/// What a drag has picked up, with the room and its selected parts as they were then, so that nothing drifts.
pub struct Held {
    pub hold: Hold,
    pub room: Room,
    pub parts: Parts,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Hold {
    One(Grip),
    /// All the selected parts.
    Parts,
    Frame(Handle),
    /// A box that selects.
    Band,
    /// The edge with this index, to bend.
    Arc(usize),
}

impl Held {
    pub fn label(&self) -> String {
        let parts = name_of(&self.parts);
        match self.hold {
            Hold::One(grip) => format!("move {}", grip.noun()),
            Hold::Parts | Hold::Band => format!("move {parts}"),
            Hold::Frame(Handle::Turn) => format!("rotate {parts}"),
            Hold::Frame(Handle::Side(_)) => format!("scale {parts}"),
            Hold::Arc(_) => "bend a wall".to_owned(),
        }
    }
}

/// Such as "a door", "3 corners" or "5 parts".
pub fn name_of(parts: &Parts) -> String {
    let sorts = [(&parts.corners, "corner"), (&parts.doors, "door"), (&parts.markers, "marker")];
    some(parts.len(), sorts.into_iter().find(|(sort, _)| sort.len() == parts.len()).map_or("part", |(_, noun)| noun))
}

pub fn pointer(canvas: &Canvas) -> Option<At> {
    canvas.pointer().filter(|_| !canvas.panning).map(At::from)
}
