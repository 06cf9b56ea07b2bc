//! Changes to a room's shape that keep its doors on its walls, and as wide as they were.
//!
//! ```
//! use locolib::rooms::{Door, Room, edit};
//!
//! let mut room = Room::rectangle("hall", 10.0, 8.0);
//! let notch = edit::rectangle([6.0, 4.0], [12.0, 12.0]);
//! let outline = edit::combine(&room.outline, &notch, edit::Combine::Cut)?;
//! edit::set_outline(&mut room, outline, 0.01);
//! edit::add_door_to_every_wall(&mut room, &Door::fixed([0.0, 0.0], [2.0, 0.0]), 0.01);
//! assert_eq!((room.outline.len(), room.doors.len()), (6, 6));
//! # Ok::<(), edit::CombineError>(())
//! ```

mod doors;
mod edges;
mod motion;
mod outlines;
mod parts;

pub use doors::{
    add_door_to_every_wall, carry_doors, door_middle, door_width, next_door, reseat, set_outline, usual_door,
    usual_height,
};
pub use edges::{At, Edge, along, between, bounds, distance, edges, middle, nearest_edge, next_corner, tidy, winding};
pub use motion::Motion;
pub use outlines::{Combine, CombineError, bend, circle, combine, rectangle, regular_polygon};
pub use parts::{Fragment, Parts, PartsError, new_marker};
