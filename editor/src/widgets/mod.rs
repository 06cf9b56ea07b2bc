//! Pieces that every view shares.

mod canvas;
mod cards;
mod field;
mod form;
mod inputs;
mod lists;
mod order;

use egui::{Button, Color32, Response, RichText, Sense, Ui, vec2};
use locolib::problem::{Path, Problem, Severity};

pub use canvas::Canvas;
pub use cards::{card, page};
pub use field::Field;
pub use form::Form;
pub use inputs::{name_menu, number, parse_number, seed_input, settled_text};
pub use order::Order;

pub use crate::scene::{Camera, Scene};
pub use crate::text::{Icon, count, glyph, sentence};
use crate::theme::{Colours, GAP, MARGIN, ROW};
use crate::{Command, Cx};

/// A button that is only an icon. `name` is its tooltip, and what screen readers and tests call it.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    ui.scope(|ui| {
        ui.spacing_mut().button_padding.x = 3.0;
        let text = RichText::new(glyph(icon)).color(Colours::of(ui).weak);
        ui.add(Button::new(text).frame_when_inactive(false).min_size(vec2(ROW, ROW)))
    })
    .inner
    .accessible_name(name)
    .on_hover_text(name)
}

/// A button with an icon and a text.
pub fn button(ui: &mut Ui, icon: Icon, text: &str) -> Response {
    ui.button((glyph(icon), text)).accessible_name(text)
}

/// A toolbar's button for a command, lit if `on`. Its `text` may be empty. Its tooltip has the title and the keys.
pub fn command_button(ui: &mut Ui, cx: &mut Cx<'_>, command: Command, icon: Icon, text: &str, on: bool) -> Response {
    let button = if text.is_empty() { Button::new(glyph(icon)) } else { Button::new((glyph(icon), text)) };
    let response = ui
        .add_enabled(cx.commands.is_available(command), button.selected(on).frame_when_inactive(on))
        .accessible_name(command.title())
        .on_hover_ui(|ui| {
            ui.horizontal(|ui| {
                ui.label(command.title());
                ui.weak(command.keys(ui));
            });
        });
    if response.clicked() {
        cx.run(command);
    }
    response
}

/// A strip of tools above a canvas. It wraps when the window is narrow.
pub fn toolbar<R>(ui: &mut Ui, tools: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = egui::Frame::new().fill(Colours::of(ui).panel).inner_margin(vec2(MARGIN, GAP - 1.0));
    egui::Panel::top("toolbar").frame(frame).show(ui, |ui| ui.horizontal_wrapped(tools).inner).inner
}

/// Fills an empty view with what to do next. `actions` adds buttons under the text.
pub fn empty_state(ui: &mut Ui, icon: Icon, title: &str, advice: &str, actions: impl FnOnce(&mut Ui)) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() / 2.0 - 90.0).max(MARGIN));
        ui.set_max_width(ui.available_width().min(420.0));
        ui.label(RichText::new(glyph(icon)).size(36.0).weak());
        ui.heading(title);
        ui.weak(advice);
        ui.add_space(MARGIN);
        actions(ui);
    });
}

/// What a double click and a right click on a named thing do.
pub fn item_menu(response: &Response, cx: &mut Cx<'_>, item: &Path) {
    if response.double_clicked() {
        cx.reveal(item.field("name"));
    }
    response.context_menu(|ui| {
        if ui.button("Rename").clicked() {
            cx.reveal(item.field("name"));
        }
        if ui.button("Duplicate").clicked() {
            cx.duplicate(vec![item.clone()]);
        }
        if ui.button("Delete").clicked() {
            cx.delete(vec![item.clone()]);
        }
    });
}

/// Paints one line of text from the middle of its left edge, cut short to fit. Returns whether it was.
pub fn truncated(ui: &Ui, left: egui::Pos2, width: f32, text: RichText) -> bool {
    let wrap = Some(egui::TextWrapMode::Truncate);
    let galley = egui::WidgetText::from(text).into_galley(ui, wrap, width, egui::TextStyle::Body);
    let elided = galley.elided;
    ui.painter().galley(left - vec2(0.0, galley.size().y / 2.0), galley, Colours::of(ui).text);
    elided
}

/// Fills the area between two lines, given as a point of each from left to right.
pub fn band(painter: &egui::Painter, edges: impl Iterator<Item = [egui::Pos2; 2]>, colour: Color32) {
    let mut mesh = egui::Mesh::default();
    for ends in edges {
        let first = mesh.vertices.len() as u32;
        ends.into_iter().for_each(|end| mesh.colored_vertex(end, colour));
        if first > 0 {
            mesh.indices.extend([first - 2, first - 1, first, first - 1, first, first + 1]);
        }
    }
    painter.add(mesh);
}

/// A small square of colour, for a legend or a list.
pub fn swatch(ui: &mut Ui, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
    ui.painter().rect_filled(rect, 2.5, colour);
}

/// The icon of an error or a warning. They differ in shape as well as colour.
pub fn severity_icon(ctx: &egui::Context, severity: Severity) -> RichText {
    let icon = match severity {
        Severity::Error => Icon::CircleX,
        Severity::Warning => Icon::TriangleAlert,
    };
    RichText::new(glyph(icon)).color(Colours::of(ctx).severity(severity))
}

/// A problem and its remedy, in small print under the field at fault.
pub fn problem_note(ui: &mut Ui, problem: &Problem) {
    let text = format!("{}; {}", sentence(&problem.message), problem.remedy);
    ui.add(egui::Label::new(RichText::new(text).small().color(Colours::of(ui).severity(problem.severity))).wrap());
}

/// A dialog's buttons, the main one first. Returns the index of the one clicked.
pub fn answers(ui: &mut Ui, texts: &[&str]) -> Option<usize> {
    ui.add_space(GAP);
    let colours = Colours::of(ui);
    let buttons = |ui: &mut Ui| {
        let clicked = texts.iter().enumerate().rev().filter(|&(index, &text)| {
            let button = match index {
                0 => Button::new(RichText::new(text).color(colours.canvas)).fill(colours.accent),
                _ => Button::new(text),
            };
            ui.add(button.min_size(vec2(84.0, 26.0))).clicked()
        });
        clicked.last().map(|(index, _)| index)
    };
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 26.0),
        egui::Layout::right_to_left(egui::Align::Center),
        buttons,
    )
    .inner
}
