//! Why rooms give no tile map.

/// Why a level has no tile map. It names the room, and says what to do.
#[derive(Clone, PartialEq, Eq)]
pub struct TileError(pub(crate) String);

impl std::fmt::Display for TileError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

crate::problem::readable_error!(TileError);
