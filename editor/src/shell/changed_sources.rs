//! The offer to import rooms again when their files have changed.

use egui::{Frame, Panel, Ui};

use super::Editor;
use crate::import;
use crate::theme::Colours;

impl Editor {
    pub(super) fn offer_import(&mut self, ui: &mut Ui) {
        let Some(files) = self.sources.changed.first().cloned() else { return };
        let colours = Colours::of(ui);
        Panel::top("changed sources").frame(Frame::new().fill(colours.panel).inner_margin(6)).show(ui, |ui| {
            ui.horizontal(|ui| {
                let others = if files.len() > 1 { ", or another file of its import," } else { "" };
                ui.colored_label(colours.warning, format!("{}{others} has changed.", import::file_name(&files[0])));
                let again = ui.button("Import again…").clicked();
                if again | ui.button("Not now").clicked() {
                    self.sources.changed.remove(0);
                }
                if again {
                    self.act(|cx| import::open_rooms(files, cx));
                }
            });
        });
    }
}
