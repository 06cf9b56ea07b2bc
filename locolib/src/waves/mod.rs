//! Wave tables, and the spawner that plays them.
//!
//! A [`WaveTable`] is a list of [`Wave`]s with its lanes and limits. A [`Spawner`] turns it into enemies, at whatever
//! [`SpawnPoints`] it is given: [`OpenLanes`], the sides of a train's grid, the markers of a room, or a game's own.
//! A [`Rehearsal`] plays it with no game, and a [`Timeline`] sums it up without playing it.

#[doc(hidden)]
pub mod edit;

mod arrival;
mod defence;
mod flat;
mod points;
mod rehearsal;
mod rhythm;
mod scale;
mod schedule;
mod side;
mod spawner;
mod table;
mod timeline;
mod validate;
mod waits;
mod wave;

pub use defence::{Defence, LaneDefence};
pub use flat::{FlatWave, PoolEnemy};
pub use points::{OpenLanes, Origin, SpawnPoints, Spawned};
pub use rehearsal::Rehearsal;
pub use rhythm::Rhythm;
pub use scale::scaled;
pub use side::{Side, WaveSide};
pub use spawner::Spawner;
pub use spawner::state::{RestoreError, SpawnerState};
pub use table::{Stress, WaveTable, in_time_order};
pub use timeline::{Block, Tally, Timeline};
pub use validate::{MAX_ENEMIES, MAX_LANES, MAX_SECONDS};
pub use wave::{After, Draw, Spawn, Wave};

#[cfg(feature = "import")]
pub(crate) use validate::validate;
pub(crate) use validate::validate_enemies;
