//! How the layers above the generator add to its levels.

use super::output::Level;

/// Adds to a finished level. It reads the layout, and never moves a room.
pub(crate) trait Dressing: Send + Sync {
    fn dress(&self, level: &mut Level);
}
