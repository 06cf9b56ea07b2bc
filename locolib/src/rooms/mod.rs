//! Room templates: the pieces that levels are built from.

mod elevations;
mod import;
mod shape;
mod template;
mod validate;

pub use import::{RoomImport, RoomOptions};
pub use template::{Art, Door, DoorRole, Group, Hatch, Kit, Marker, Room, RoomType};

pub(crate) use shape::{Capacity, Port, Shape, Sockets};
