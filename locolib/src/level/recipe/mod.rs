//! Level recipes as a designer writes them.

mod branches;
mod constraints;
mod graph;
mod lock;
mod pacing;
mod props;

pub use branches::{BranchRule, Joins};
pub use constraints::{Constraints, Heading, KeepOutVolume, Neighbours, Required, Uses};
pub use graph::{Favourite, Link, Node, Recipe, Run, Special};
pub use lock::Lock;
pub use pacing::{Pacing, Streak, StreakRule};
pub use props::PropRule;
