//! Pages of titled cards.

use egui::{Frame, Label, RichText, ScrollArea, Ui, Vec2, vec2};

use crate::theme::{Colours, GAP, MARGIN, RADIUS};

/// A scrolling page of cards.
pub fn page<R>(ui: &mut Ui, cards: impl FnOnce(&mut Ui) -> R) -> R {
    let page = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(MARGIN);
        Frame::new().inner_margin(MARGIN).show(ui, cards).inner
    });
    page.inner
}

/// A card as wide as there is room for. `about` says how to read it.
pub fn card<R>(ui: &mut Ui, title: &str, about: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let colours = Colours::of(ui);
    let frame = Frame::new().fill(colours.panel).stroke((1.0, colours.line)).corner_radius(RADIUS + 2.0);
    let card = frame.inner_margin(MARGIN).show(ui, |ui| {
        ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
            ui.take_available_width();
            ui.spacing_mut().item_spacing = vec2(GAP, 2.0);
            ui.add(Label::new(RichText::new(title).size(15.5)).truncate());
            if !about.is_empty() {
                ui.label(RichText::new(about).small().weak());
            }
            ui.add_space(GAP / 2.0);
            contents(ui)
        })
    });
    card.inner.inner
}
