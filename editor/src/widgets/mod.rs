//! Pieces that every view shares.

mod canvas;
mod cards;
mod field;
mod form;
mod inputs;
mod lists;
mod numbers;
mod order;
mod picking;
mod properties;
mod sets;
mod several;

use egui::{Button, Color32, Response, RichText, Sense, Ui, vec2};
use locolib::problem::{Path, Problem, Severity};

pub use canvas::Canvas;
pub use cards::{card, page};
pub use field::Field;
pub use form::Form;
pub use inputs::{name_menu, number, parse_number, seed_input, settled_text};
pub use order::Order;
pub use picking::{Band, Grid, is_adding, paint_band, paint_row, pick};
pub use sets::SetMenu;
pub use several::MIXED;

pub use crate::scene::{Camera, Scene};
pub use crate::text::{Icon, count, glyph, sentence};
use crate::theme::{Colours, GAP, MARGIN, ROW};
use crate::{Command, Cx, Selection};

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

/// The menu of a right click on a named thing. It acts on the selection, if the thing is part of that.
pub fn item_menu(response: &Response, cx: &mut Cx<'_>, item: &Path) {
    response.context_menu(|ui| {
        let items = if cx.selection.contains(item) { cx.selection.items() } else { vec![item.clone()] };
        if items.len() == 1 && ui.button("Rename").clicked() {
            cx.reveal(item.field("name"));
        }
        for command in [Command::Cut, Command::Copy] {
            if ui.button(command.title()).clicked() {
                let page = cx.selection.page().cloned().unwrap_or_else(|| item.clone());
                cx.select(Selection::of(items.clone(), item.clone()).on_page(page));
                cx.run(command);
            }
        }
        if ui.button("Duplicate").clicked() {
            cx.duplicate(items);
        } else if ui.button("Delete").clicked() {
            cx.delete(items);
        }
    });
}

/// The field in which things are searched for. There is one search, wherever it is typed.
pub fn search_field(ui: &mut Ui, cx: &mut Cx<'_>, name: &str, width: f32) {
    let field = egui::TextEdit::singleline(cx.search).hint_text("Name, type or #tag").desired_width(width);
    let field = ui.add(field.prefix(RichText::new(glyph(Icon::Search)).weak())).accessible_name(name);
    if !cx.search.is_empty() {
        let end = field.rect.with_min_x(field.rect.right() - ROW);
        if icon_button(&mut ui.new_child(egui::UiBuilder::new().max_rect(end)), Icon::X, "Clear the search").clicked() {
            cx.search.clear();
        }
    }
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

/// Offers the four commands that nudge. Gives the steps to the right and up that were asked for: five with Shift.
pub fn nudge(cx: &mut Cx<'_>) -> Option<[f64; 2]> {
    let ways = [Command::NudgeLeft, Command::NudgeRight, Command::NudgeDown, Command::NudgeUp];
    let stride = if cx.ctx.input(|input| input.modifiers.shift) { 5.0 } else { 1.0 };
    let [left, right, down, up] = ways.map(|way| std::iter::from_fn(|| cx.command(way).then_some(stride)).sum::<f64>());
    Some([right - left, up - down]).filter(|steps| *steps != [0.0; 2])
}
