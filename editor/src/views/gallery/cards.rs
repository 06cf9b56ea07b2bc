//! Rooms as thumbnails.

use egui::{Response, RichText, Ui, Vec2, vec2};
use locolib::problem::Path;
use locolib::rooms::{Room, edit};

use super::name_at;
use crate::theme::{Colours, MARGIN, RADIUS};
use crate::widgets::{Band, Grid, count, severity_icon, truncated};
use crate::{Cx, look};

/// The least size of a card.
const CARD: Vec2 = vec2(136.0, 148.0);

/// `rooms` are indices in the project.
pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, band: &mut Band, rooms: &[usize]) {
    let (all, width) = (&cx.project.rooms, ui.available_width() - MARGIN - 4.0);
    let columns = ((width / (CARD.x + MARGIN)) as usize).max(1);
    let names: Vec<_> = rooms.iter().map(|&index| name_at(all, index)).collect();
    let cell = vec2((width / columns as f32 - MARGIN).floor(), CARD.y);
    let grid = Grid { section: Path::section("rooms"), noun: "room", names: &names, columns, cell, gap: MARGIN };
    grid.show(ui, cx, band, |ui, cx, response, index, selected| {
        card(ui, cx, response, (names[index], &all[rooms[index]]), selected);
    });
}

fn card(ui: &Ui, cx: &Cx<'_>, response: &Response, (name, room): (&str, &Room), selected: bool) {
    let (colours, rect) = (Colours::of(ui), response.rect);
    let border = if selected || response.hovered() || response.has_focus() { colours.accent } else { colours.line };
    let (fill, width) =
        if selected { (colours.panel.lerp_to_gamma(colours.accent, 0.14), 2.0) } else { (colours.panel, 1.0) };
    ui.painter().rect(rect, RADIUS + 2.0, fill, (width, border), egui::StrokeKind::Inside);

    let (picture, text) = rect.shrink(MARGIN).split_top_bottom_at_y(rect.bottom() - 44.0);
    let (above, tiles) = (cx.shelves.shelf.above(name, &room.asset), cx.tiles.room(name));
    look::room::thumbnail(ui, picture.shrink(4.0), cx.project, room, above, tiles);
    let [width, height] = edit::bounds(&room.outline).unwrap_or_default().size().map(f64::round);
    let facts = format!("{width} × {height}, {}", count(room.doors.len(), "door"));
    truncated(ui, text.left_top() + vec2(0.0, 11.0), text.width(), name.into());
    truncated(ui, text.left_top() + vec2(0.0, 28.0), text.width(), RichText::new(facts).small().weak());
    if let Some(severity) = cx.problems.severity_in(&Path::section("rooms").key(name)) {
        truncated(ui, rect.right_top() + vec2(-22.0, 14.0), 20.0, severity_icon(ui, severity));
    }
    response.clone().on_hover_ui(|ui| {
        ui.label(format!("{name} serves as {}, with weight {}.", room.types.join(", "), room.weight));
        ui.weak("Double-click to open it. Shift, Ctrl or a drag selects several.");
    });
}
