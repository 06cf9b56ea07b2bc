//! The list of problems. A row leads to the field at fault.

use egui::{AtomExt, Button, RichText, ScrollArea, Ui, vec2};
use locolib::problem::Problem;

use crate::theme::{Colours, ROW};
use crate::widgets::{sentence, severity_icon};
use crate::{Cx, Place};

/// Rows wrap, so each costs a layout. Past this many, the first are the ones to fix.
const SHOWN: usize = 200;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    if cx.problems.is_empty() {
        ui.weak("Nothing is wrong. The project is checked after every edit, and what is found shows here.");
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let colours = Colours::of(ui);
        for problem in cx.problems.iter().take(SHOWN) {
            let mut text = egui::text::LayoutJob::default();
            for (part, colour) in [
                (format!("{}   ", problem.path.in_words()), colours.accent),
                (format!("{}. ", sentence(&problem.message)), colours.text),
                (sentence(&problem.remedy), colours.weak),
            ] {
                RichText::new(part).color(colour).append_to(
                    &mut text,
                    ui.style(),
                    Default::default(),
                    egui::Align::Min,
                );
            }
            let row = Button::selectable(
                **cx.selection == problem.path,
                (severity_icon(ui, problem.severity), text.atom_shrink(true)),
            );
            let row = ui.add(row.right_text("").wrap().min_size(vec2(ui.available_width(), ROW)));
            if row.accessible_name(problem.to_string()).clicked() {
                cx.reveal(problem.path.clone());
            }
        }
        if cx.problems.len() > SHOWN {
            ui.weak(format!("and {} more", cx.problems.len() - SHOWN));
        }
    });
}

/// One problem on one line, for the status bar.
pub(super) fn show_brief(ui: &mut Ui, cx: &mut Cx<'_>, problem: &Problem) {
    let text = RichText::new(format!("{}: {}", problem.path.in_words(), problem.message)).weak();
    if ui.add(Button::new(text).frame(false).truncate()).on_hover_text("Go to this problem").clicked() {
        cx.reveal(problem.path.clone());
    }
}
