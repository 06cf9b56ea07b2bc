//! What thousands of seeds give. The work runs on rayon's current thread pool, and no result depends on its size.

#[cfg(feature = "train")]
mod balance;
#[cfg(feature = "train")]
mod campaign;
mod combat;
mod forecast;
mod histogram;
mod kit_report;
mod lab;
#[cfg(feature = "train")]
mod loadouts;
#[cfg(feature = "train")]
mod matrix;
mod progress;
mod recording;
mod search;
#[cfg(feature = "train")]
mod spread;
mod sweep;

#[cfg(feature = "train")]
pub use balance::{Balance, LoadoutBalance};
#[cfg(feature = "train")]
pub use campaign::{CampaignOdds, StageOdds};
#[cfg(feature = "train")]
pub use combat::Piloted;
pub use combat::{Combat, Lab, Losses, ModelGame, Passage, Program, Report, Stretch, Trial, Tuning, Verdict};
pub use forecast::Forecast;
pub use histogram::{Bar, Histogram};
pub use kit_report::{KitReport, Shortage};
pub use lab::{Band, Interval, LabError, ProgramError, ProgramFault};
#[cfg(feature = "train")]
pub use loadouts::sensible_loadouts;
#[cfg(feature = "train")]
pub use matrix::{MatrixRow, WeaponMatrix};
pub use progress::{Cancelled, Progress};
pub use recording::{Cut, Moment, Recording};
pub use search::{FilterError, FoundSeeds, SeedFilter};
#[cfg(feature = "train")]
pub use spread::Spread;
pub use sweep::{
    Amount, BranchAmounts, FailureGroup, Figure, LinkOdds, Measure, NodeOdds, Odds, PropAmounts, RoomOdds, RoomUse,
    SpecialOdds, Sweep, TypeOdds,
};
