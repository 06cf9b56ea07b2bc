//! Wave tables, and the spawner that plays them.
//!
//! A table is a list of [`Wave`]s. A [`Spawner`] turns it into enemies, at whatever [`SpawnPoints`] it is given:
//! the sides of a [`Grid`](crate::mission::Grid), the markers of a room, or a game's own. A [`Timeline`] sums it up
//! without playing it.

pub mod edit;

mod scale;
mod schedule;
mod spawner;
mod table;
mod timeline;
mod validate;

pub use scale::scaled;
pub use spawner::{Origin, SpawnPoints, Spawned, Spawner};
pub use table::{After, Side, Spawn, Wave, WaveSide, WaveTable, in_time_order};
pub use timeline::{Block, Tally, Timeline};
pub use validate::{MAX_ENEMIES, MAX_SECONDS};

pub(crate) use validate::{validate, validate_cap, validate_enemies};
