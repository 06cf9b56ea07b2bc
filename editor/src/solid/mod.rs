//! Models on screen: reading them, their pictures from above, and the 3D viewport.

mod above;
mod drawing;
mod eye;
mod gpu;
mod shelf;
mod viewport;

pub use above::Above;
pub use drawing::Drawing;
pub use eye::{Eye, Orbit};
pub use shelf::{Same, Shelf, Shelves};
pub use viewport::{Look, Viewport};
