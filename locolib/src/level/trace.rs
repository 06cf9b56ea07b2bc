//! What the search reports as it works.

use std::fmt;

use crate::Name;
use crate::geometry::Pose;

/// One thing that the search did. Played in order, the events rebuild it.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A piece was tried. With no rejection, it now stands.
    Tried(Try),
    /// Nothing fitted for the room with this id, so others will be undone.
    DeadEnd {
        /// The room's id.
        id: usize,
        /// The type that it needed.
        room_type: Name,
        /// The socket of the door that it was to join, or `""`.
        socket: Name,
    },
    /// The room with this id was taken away.
    Undone(usize),
    /// The planned type of the room with this id was drawn again.
    Redrawn(usize),
    /// Every room was taken away, and ids may now mean other rooms.
    Restarted,
    /// The rooms that stand got the ids from 0 up, in the order of those that they had. Until then a run on a loop
    /// keeps ids free, so that it can take another length.
    Renumbered,
    /// A special room was drawn for a door of the room with this id, and none fitted.
    Blocked(usize),
}

/// A room template at a pose.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// The id of the room that it stands for.
    pub id: usize,
    /// The name of the template.
    pub room: Name,
    /// The type that it serves as.
    pub room_type: Name,
    /// Where it is.
    pub pose: Pose,
    /// How high its origin lies.
    pub elevation: f64,
}

/// A piece that was tried, and what came of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Try {
    /// The piece.
    pub piece: Piece,
    /// Why it could not stand there, if it could not.
    pub rejection: Option<Rejection>,
}

/// Why a piece could not stand where it was tried.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rejection {
    /// It overlaps the room with this id.
    Overlaps(usize),
    /// It is nearer than the least gap to the room with this id.
    TooNear(usize),
    /// It leaves the bounds.
    OutOfBounds,
    /// It lies outside the elevations of its node or its recipe.
    Elevation,
    /// It overlaps the keep-out area with this index. The volumes come after the areas.
    KeptOut(usize),
    /// It overlaps an earlier section of its stream, or lies within the gap of one.
    Behind,
    /// It would leave its stream no way on from the goal.
    BlocksWayOn,
    /// It strays so far that its loop could not close.
    Strays,
    /// A constraint with this name refused it.
    Constraint(Name),
}

impl Rejection {
    /// The id of the room in its way, if that is the reason.
    pub fn other_room(&self) -> Option<usize> {
        match self {
            Self::Overlaps(id) | Self::TooNear(id) => Some(*id),
            _ => None,
        }
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Overlaps(id) => write!(f, "overlaps room {id}"),
            Self::TooNear(id) => write!(f, "is within the least gap of room {id}"),
            Self::OutOfBounds => f.write_str("leaves the bounds"),
            Self::Elevation => f.write_str("lies at the wrong elevation"),
            Self::KeptOut(index) => write!(f, "overlaps keep-out area {}", index + 1),
            Self::Behind => f.write_str("runs into an earlier section"),
            Self::BlocksWayOn => f.write_str("blocks the way on from the goal"),
            Self::Strays => f.write_str("strays too far for its loop to close"),
            Self::Constraint(name) => write!(f, "breaks the constraint `{name}`"),
        }
    }
}

/// How much work a level took. It is counted, never timed, so it is the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// Pieces tested against the rooms that stood.
    pub tries: u64,
    /// Times that nothing fitted and rooms were undone.
    pub dead_ends: u64,
    /// Planned room types that were drawn again.
    pub redraws: u64,
    /// Times that the search began again.
    pub restarts: u64,
}
