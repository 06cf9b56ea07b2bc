//! What the centre and the bottom panel show. The views are public so that tests and benchmarks can look into them.

mod campaign;
mod difficulty;
mod encounter;
mod gallery;
pub(crate) mod lanes;
pub(crate) mod mission;
mod playthrough;
mod preview;
pub(crate) mod recipe;
mod refusal;
pub(crate) mod room;
pub(crate) mod roster;
pub(crate) mod waves;

use egui::Ui;
use locolib::problem::Path;

use crate::Cx;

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
        Box::new(gallery::Gallery),
        Box::<MissionView>::default(),
        Box::<RosterView>::default(),
        Box::<CampaignView>::default(),
        Box::<EncounterView>::default(),
        Box::new(difficulty::DifficultyView),
        Box::new(playthrough::PlaythroughView),
    ]
}

/// One or more tabs that share their state. Views are made afresh when another project is opened.
pub(crate) trait View: std::any::Any {
    /// Its tabs in the centre, for a selection such as `levels.sector`. An item that is selected exists.
    fn tabs(&self, selection: &Path) -> &'static [&'static str];

    /// Draws the tab in front.
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, tab: &str);

    /// The tab that edits `place`, to which a problem's row leads.
    fn tab_for(&self, _place: &Path) -> Option<&'static str> {
        None
    }

    /// Its tabs in the bottom panel while `tab` is in front. The first opens by itself.
    fn panels(&self, _tab: &str) -> &'static [&'static str] {
        &[]
    }

    /// Draws one of its tabs of the bottom panel. This comes before [`View::show`] in a frame.
    fn panel(&mut self, _ui: &mut Ui, _cx: &mut Cx<'_>, _panel: &str) {}

    /// Hears that a thing has another name, for a view that holds work which is not in the project.
    fn follow_rename(&mut self, _thing: &Path, _renamed: &Path) {}

    /// Draws at the top of the inspector while `tab` is in front. Returns whether the item's own fields follow.
    fn inspect(&mut self, _ui: &mut Ui, _cx: &mut Cx<'_>, _tab: &str) -> bool {
        true
    }
}
