//! What the centre and the bottom panel show. The views are public so that tests and benchmarks can look into them.

mod campaign;
mod difficulty;
mod encounter;
mod gallery;
mod lanes;
mod mission;
mod overview;
mod playthrough;
mod preview;
mod recipe;
mod refusal;
mod room;
mod roster;
mod view;
mod waves;

pub(crate) use room::offer_room_commands;
pub(crate) use view::View;

pub use campaign::CampaignView;
pub use encounter::EncounterView;
pub use lanes::LaneEditor;
pub use mission::MissionView;
pub use preview::PreviewView;
pub use recipe::RecipeView;
pub use room::RoomView;
pub use roster::RosterView;
pub use waves::WaveEditor;

/// Every view. Where several have tabs for one selection, the tabs come in this order.
pub(crate) fn all() -> Vec<Box<dyn View>> {
    vec![
        // A level's preview goes before its recipe, so that it is the tab that opens.
        Box::<PreviewView>::default(),
        Box::<RecipeView>::default(),
        Box::<RoomView>::default(),
        Box::<gallery::Gallery>::default(),
        Box::<MissionView>::default(),
        Box::<RosterView>::default(),
        Box::<CampaignView>::default(),
        Box::<EncounterView>::default(),
        Box::new(difficulty::DifficultyView),
        Box::new(playthrough::PlaythroughView),
        Box::<overview::Overview>::default(),
    ]
}
