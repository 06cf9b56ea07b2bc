//! What a recipe gives over a range of seeds.

mod census;
mod figures;
mod measure;
mod report;
mod structure;
mod tally;
mod weights;

pub use figures::{Figure, Measure};
pub use report::{
    Amount, BranchAmounts, FailureGroup, LinkOdds, NodeOdds, Odds, PropAmounts, RoomOdds, RoomUse, SpecialOdds, Sweep,
    TypeOdds,
};
