//! What a view is.

use egui::Ui;
use locolib::problem::Path;

use crate::Cx;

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
