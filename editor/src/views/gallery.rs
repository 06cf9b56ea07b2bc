//! Thumbnails of every room, or of those that serve as one type.

use egui::{Align2, Frame, Rect, ScrollArea, Sense, Ui, Vec2, vec2};
use locolib::problem::Path;
use locolib::rooms::Room;

use super::view::View;
use crate::look::room as paint;
use crate::theme::{CANVAS_FONT, Colours, MARGIN, RADIUS};
use crate::widgets::{Icon, button, count, empty_state, glyph, item_menu, severity_icon, truncated};
use crate::{Command, Cx, Place};
use locolib::rooms::edit;

/// The least size of a card.
const CARD: Vec2 = vec2(136.0, 148.0);

pub struct Gallery;

impl View for Gallery {
    fn tabs(&self, selection: &Path) -> &'static [&'static str] {
        match (selection.key_at(0), selection.key_at(1)) {
            (Some("rooms"), None) | (Some("room_types"), Some(_)) => &["Gallery"],
            _ => &[],
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, _: &str) {
        let serves = |room: &Room| cx.item().is_none_or(|wanted| room.types.iter().any(|name| name == wanted));
        let rooms: Vec<_> = cx.project.rooms.iter().filter(|(_, room)| serves(room)).collect();
        if rooms.is_empty() {
            let title = cx.item().map_or("No rooms yet".to_owned(), |name| format!("No room serves as {name} yet"));
            let advice = "Draw a room and put doors on its edges. Then add a level, which joins rooms door to door.";
            return empty_state(ui, Icon::Shapes, &title, advice, |ui| {
                if button(ui, Icon::Plus, "Draw a room").clicked() {
                    cx.run(Command::AddRoom);
                }
            });
        }
        ui.spacing_mut().item_spacing = Vec2::splat(MARGIN);
        Frame::new().inner_margin(MARGIN).show(ui, |ui| {
            let width = ui.available_width() + MARGIN;
            let columns = ((width / (CARD.x + MARGIN)) as usize).max(1);
            let size = vec2((width / columns as f32 - MARGIN).floor(), CARD.y);
            let rows = (rooms.len() + 1).div_ceil(columns);
            ScrollArea::vertical().auto_shrink(false).show_rows(ui, size.y, rows, |ui, rows| {
                for row in rows {
                    ui.horizontal(|ui| {
                        for index in (row * columns..=rooms.len()).take(columns) {
                            let (_, rect) = ui.allocate_space(size);
                            match rooms.get(index) {
                                Some((name, room)) => room_card(ui, cx, rect, name, room),
                                None => new_card(ui, cx, rect),
                            }
                        }
                    });
                }
            });
        });
    }
}

fn card(ui: &Ui, rect: Rect, name: &str) -> egui::Response {
    let colours = Colours::of(ui);
    let response = ui.interact(rect, egui::Id::unique(("card", name)), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
    let border = if response.hovered() || response.has_focus() { colours.accent } else { colours.line };
    ui.painter().rect(rect, RADIUS + 2.0, colours.panel, (1.0, border), egui::StrokeKind::Inside);
    response
}

fn room_card(ui: &Ui, cx: &mut Cx<'_>, rect: Rect, name: &str, room: &Room) {
    let place = Path::section("rooms").key(name);
    let response = card(ui, rect, &format!("Open {name}"));
    if response.clicked() {
        cx.select(place.clone());
    }
    item_menu(&response, cx, &place);

    let (picture, text) = rect.shrink(MARGIN).split_top_bottom_at_y(rect.bottom() - 44.0);
    paint::thumbnail(
        ui,
        picture.shrink(4.0),
        cx.project,
        room,
        cx.shelves.shelf.above(name, &room.asset),
        cx.tiles.room(name),
    );
    let [width, height] = edit::bounds(&room.outline).unwrap_or_default().size().map(f64::round);
    let facts = format!("{width} × {height}, {}", count(room.doors.len(), "door"));
    truncated(ui, text.left_top() + vec2(0.0, 11.0), text.width(), name.into());
    truncated(ui, text.left_top() + vec2(0.0, 28.0), text.width(), egui::RichText::new(facts).small().weak());
    if let Some(severity) = cx.problems.severity_in(&place) {
        truncated(ui, rect.right_top() + vec2(-22.0, 14.0), 20.0, severity_icon(ui, severity));
    }
    response.on_hover_text(format!("{name} serves as {}, with weight {}", room.types.join(", "), room.weight));
}

fn new_card(ui: &Ui, cx: &mut Cx<'_>, rect: Rect) {
    if card(ui, rect, "Draw a room").clicked() {
        cx.run(Command::AddRoom);
    }
    let text = format!("{} Draw a room", glyph(Icon::Plus));
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, CANVAS_FONT, Colours::of(ui).weak);
}
