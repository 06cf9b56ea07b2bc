//! What can be asked of a rework, and what comes of it.

use crate::Name;
use crate::geometry::Point;
use crate::level::output::{Level, PlacedRoom};
use crate::problem::Problems;

/// A change to a finished level, for [`Project::rework`](crate::Project::rework). Rooms go by their ids.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// Brings every room up to date with its template. Rooms move only where their doors no longer meet.
    Refresh,
    /// Keeps some rooms and the start, and draws the rest again.
    Redraw {
        /// The rooms that stay.
        keep: Vec<usize>,
    },
    /// Puts another template in a room's place. The rooms behind it move if they must.
    Swap {
        /// The room to replace.
        room: usize,
        /// Any template of the project. Without one, another of the room's type is drawn.
        with: Option<Name>,
    },
    /// Adds a room as an offshoot. No other room moves.
    Add {
        /// The room that it hangs on.
        host: usize,
        /// An unused exit, by its index among the doors of the host's template.
        door: usize,
        /// Any template of the project.
        template: Name,
    },
    /// Takes a room away. If it was a passage, the rooms behind it move up.
    Remove {
        /// Neither the start nor the goal.
        room: usize,
    },
    /// Opens the wall between two rooms, where each has an unused door that meets the other's.
    Open {
        /// In either order.
        rooms: [usize; 2],
    },
    /// Walls a door up.
    Close {
        /// Its index in the level.
        door: usize,
    },
    /// Moves a key.
    MoveKey {
        /// Its name.
        key: Name,
        /// Its new room.
        room: usize,
        /// Where in that room. Without it, on a marker tagged `key`, or else in the middle.
        position: Option<Point>,
    },
    /// Moves a prop to a free marker with the tag of its own.
    MoveProp {
        /// Its index in the level.
        prop: usize,
        /// Its new room.
        room: usize,
        /// It takes the marker that is nearest to this.
        near: Point,
    },
}

impl Change {
    /// What it does to `level`, in a few words, such as for the name of a step of undo.
    pub fn describe(&self, level: &Level) -> String {
        let name = |id: &usize| level.rooms.get(*id).map_or("a room", |room| &room.room);
        match self {
            Self::Refresh => "refresh".into(),
            Self::Redraw { .. } => "redraw".into(),
            Self::Swap { room, with: None } => format!("swap {}", name(room)),
            Self::Swap { room, with: Some(with) } => format!("swap {} for {with}", name(room)),
            Self::Add { template, .. } => format!("add {template}"),
            Self::Remove { room } => format!("remove {}", name(room)),
            Self::Open { .. } => "open a wall".into(),
            Self::Close { .. } => "wall up a door".into(),
            Self::MoveKey { key, .. } => format!("move the key {key}"),
            Self::MoveProp { prop, .. } => format!("move {}", level.props.get(*prop).map_or("a prop", |it| &it.prop)),
        }
    }
}

/// A level after a [`Change`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reworked {
    /// The level. If nothing had to change, it is the old one.
    pub level: Level,
    /// What else came of the change, such as `3 other rooms moved`.
    pub notes: Vec<String>,
}

/// Why a [`Change`] cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}; {remedy}")]
#[non_exhaustive]
pub struct ReworkError {
    /// What stands in its way.
    pub reason: String,
    /// What a designer can do about it.
    pub remedy: String,
}

impl ReworkError {
    pub(super) fn new(reason: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { reason: reason.into(), remedy: remedy.into() }
    }

    /// For an id or a name that the level does not have.
    pub(super) fn absent(what: impl std::fmt::Display) -> Self {
        Self::new(format!("the level has no {what}"), "choose one that it has")
    }
}

impl From<Problems> for ReworkError {
    fn from(problems: Problems) -> Self {
        let first = problems.errors().next().map(|it| (format!("{}: {}", it.path, it.message), it.remedy.clone()));
        let (reason, remedy) = first.unwrap_or_default();
        Self { reason, remedy }
    }
}

/// A room as a message names it.
pub(super) fn called(room: &PlacedRoom) -> String {
    format!("room {} (`{}`)", room.id, room.room)
}

pub(super) fn room_of(level: &Level, id: usize) -> Result<&PlacedRoom, ReworkError> {
    level.rooms.get(id).ok_or_else(|| ReworkError::absent(format_args!("room {id}")))
}
