//! Room templates: the pieces that levels are built from.

#[cfg(feature = "edit")]
#[doc(hidden)]
pub mod edit;

mod asset;
mod elevations;
mod import;
mod port;
mod shape;
mod socket;
mod template;
mod validate;

pub use import::{RoomImport, RoomOptions};
pub use template::{Art, Door, DoorRole, Group, Hatch, Kit, Marker, Room, RoomType};

pub(crate) use asset::model_asset;
#[cfg(feature = "tiles")]
pub(crate) use import::source_id;
pub(crate) use port::{DoorId, Doors, Port};
pub(crate) use shape::{Capacity, Shape};
pub(crate) use socket::{Socket, Sockets};
