//! The campaign: missions in a row, and the credits that carry from one to the next.
//!
//! An [`Economy`] holds the rules, and a [`CampaignState`] holds one player's progress as plain data.
//! The rules need the `train` feature.

mod briefing;
mod definition;
#[cfg(feature = "train")]
mod economy;
mod state;
#[cfg(feature = "train")]
mod takings;

pub use briefing::{Briefing, Expected};
pub use definition::{Campaign, Stage};
#[cfg(feature = "train")]
pub use economy::{CampaignError, Economy, Offer};
pub use state::{CampaignState, Next, Receipt};
#[cfg(feature = "train")]
pub use takings::profit;
