//! A playthrough: its legs in order, each a way to what it plays.

use egui::{Align2, Rect, RichText, Ui, vec2};
use locolib::playthrough::Leg;
use locolib::problem::Path;

use super::view::View;
use crate::inspectors::playthrough::describe;
use crate::theme::{CANVAS_FONT, Colours};
use crate::widgets::{Icon, Order, button, card, glyph, page, truncated};
use crate::{Cx, Place};

pub struct PlaythroughView;

impl View for PlaythroughView {
    fn tabs(&self, selection: &Path) -> &'static [&'static str] {
        if selection.key_at(0) == Some("playthroughs") && selection.key_at(1).is_some() { &["Legs"] } else { &[] }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, _: &str) {
        let Some((name, playthrough)) = cx.item().and_then(|name| cx.project.playthroughs.get_key_value(name)) else {
            return;
        };
        page(ui, |ui| {
            card(ui, "Legs", "In the order that they are played. Drag a row to move it.", |ui| {
                let (mut changed, order) =
                    (playthrough.clone(), Order { place: cx.item_place().field("legs"), noun: "leg" });
                if let Some(label) = order.show(ui, cx, &mut changed.legs, show_leg) {
                    cx.set(&label, |project| &mut project.playthroughs, name, changed);
                }
                ui.weak(if playthrough.endless {
                    "Then the first again, with stronger enemies."
                } else {
                    "Then it is won."
                });
            });
        });
    }
}

fn show_leg(ui: &mut Ui, cx: &mut Cx<'_>, rect: Rect, leg: &Leg) {
    let (icon, place) = match leg {
        Leg::Level(name) => (Icon::Map, Path::section("levels").key(name)),
        Leg::Frozen(name) => (Icon::Snowflake, Path::section("frozen").key(name)),
        Leg::CampaignUntil(_) | Leg::Campaign => (Icon::Flag, Path::section("campaign")),
    };
    let ((name, kind), colours, third) = (describe(leg), Colours::of(ui), rect.width() / 3.0);
    ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, glyph(icon), CANVAS_FONT, colours.accent);
    truncated(ui, rect.left_center() + vec2(22.0, 0.0), third - 22.0, name.into());
    truncated(ui, rect.left_center() + vec2(third, 0.0), third, RichText::new(kind).weak());
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        if button(ui, Icon::ArrowRight, "Open").clicked() {
            cx.select(place);
        }
    });
}
