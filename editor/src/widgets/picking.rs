//! Selecting items with a click, with Shift or Ctrl, or with a box.

use egui::{Id, Key, Painter, PointerButton, Pos2, Rect, Response, ScrollArea, Sense, StrokeKind, Ui, Vec2, vec2};
use locolib::problem::Path;

use super::item_menu;
use crate::theme::Colours;
use crate::{Command, Cx, Place, Selection};

/// Whether a click or a box adds to the selection.
pub fn is_adding(ctx: &egui::Context) -> bool {
    ctx.input(|input| input.modifiers.command || input.modifiers.shift)
}

/// The box of a drag that selects.
pub fn paint_band(painter: &Painter, band: Rect) {
    let accent = Colours::of(painter.ctx()).accent;
    painter.rect(band, 0.0, accent.gamma_multiply(0.15), (1.0, accent), StrokeKind::Inside);
}

/// The background of a row of a [`Grid`] with one column.
pub fn paint_row(ui: &Ui, row: &Response, selected: bool) {
    let colours = Colours::of(ui);
    if selected || row.hovered() || row.has_focus() {
        let fill = if selected { colours.canvas.lerp_to_gamma(colours.accent, 0.2) } else { colours.panel };
        ui.painter().rect_filled(row.rect, 0.0, fill);
    }
    ui.painter().hline(row.rect.x_range(), row.rect.bottom(), (1.0, colours.grid));
}

/// What a click on an item selects, with `page` staying in view. Shift takes the `names` from the lead up to it.
pub fn pick(cx: &mut Cx<'_>, item: &Path, page: &Path, names: &[&str]) {
    let (modifiers, section) = (cx.ctx.input(|input| input.modifiers), item.prefix(1));
    let position = |place: &Path| names.iter().position(|&name| Some(name) == place.key_at(1));
    let ends = position(cx.selection).filter(|_| cx.selection.is_within(&section)).zip(position(item));
    let picked = match ends {
        Some((from, to)) if modifiers.shift => {
            let kept = if modifiers.command { cx.selection.items() } else { vec![section.key(names[from])] };
            let range = names[from.min(to)..=from.max(to)].iter().map(|name| section.key(name));
            Selection::of(kept.into_iter().chain(range), page.clone())
        }
        _ if modifiers.command => cx.selection.toggled(item),
        _ => item.clone().into(),
    };
    cx.select(if picked.key_at(1).is_some() { picked.on_page(page.clone()) } else { page.clone().into() });
}

/// What a [`Grid`] remembers from frame to frame.
#[derive(Default)]
pub struct Band {
    /// Of a box that is being dragged: where it began, from the first cell, and the items that stay selected.
    drag: Option<(Vec2, Vec<Path>)>,
    /// Whether a field or a menu had the keyboard.
    was_busy: bool,
}

/// Items of one section in scrolling rows of equal cells. A double click opens one.
pub struct Grid<'a> {
    pub section: Path,
    /// What one is called.
    pub noun: &'a str,
    pub names: &'a [&'a str],
    pub columns: usize,
    pub cell: Vec2,
    /// Between cells, and around them.
    pub gap: f32,
}

impl Grid<'_> {
    /// `paint` draws the cell of the name with an index, given whether that is selected.
    pub fn show(
        &self,
        ui: &mut Ui,
        cx: &mut Cx<'_>,
        band: &mut Band,
        mut paint: impl FnMut(&mut Ui, &mut Cx<'_>, &Response, usize, bool),
    ) {
        let (page, pitch) = (cx.selection.in_view().clone(), self.cell + Vec2::splat(self.gap));
        if cx.command(Command::SelectAll) {
            self.select(cx, self.names.iter().map(|name| self.section.key(name)));
        }
        let is_free = !ui.text_edit_focused() && !ui.any_popup_open() && ui.memory(|it| it.top_modal_layer().is_none());
        // An Escape that has just ended typing or closed a menu has done its work.
        let was_busy = std::mem::replace(&mut band.was_busy, !is_free);
        if is_free && cx.selection.page().is_some() && ui.input(|input| input.key_pressed(Key::Escape)) && !was_busy {
            cx.select(page.clone());
        }
        ScrollArea::vertical().auto_shrink(false).show_viewport(ui, |ui, view| {
            let height = self.names.len().div_ceil(self.columns) as f32 * pitch.y + self.gap;
            let (_, whole) = ui.allocate_space(vec2(ui.available_width(), height.max(view.height())));
            let (behind, first) =
                (ui.interact(whole, Id::unique("grid"), Sense::CLICK | Sense::DRAG), whole.min + Vec2::splat(self.gap));
            behind.widget_info(|| egui::WidgetInfo::labeled(egui::Role::List, true, "Items"));
            let [top, bottom] = [view.top(), view.bottom()].map(|y| (y / pitch.y) as usize);
            for index in top.saturating_sub(1) * self.columns..((bottom + 1) * self.columns).min(self.names.len()) {
                let (name, place) = (self.names[index], self.section.key(self.names[index]));
                let response = ui.interact(self.rect(first, index), Id::unique(("cell", &place)), Sense::click());
                let selected = cx.selection.page().is_some() && cx.selection.contains(&place);
                let label = || format!("The {} {name}", self.noun);
                response.widget_info(|| egui::WidgetInfo::selected(egui::Role::ListItem, true, selected, label()));
                // The keyboard's click has no second one.
                if response.double_clicked() && selected && !is_adding(ui) || response.clicked() && !response.hovered()
                {
                    cx.select(place.clone());
                } else if response.clicked() {
                    pick(cx, &place, &page, self.names);
                } else if response.secondary_clicked() && !selected {
                    cx.select(Selection::from(place.clone()).on_page(page.clone()));
                }
                item_menu(&response, cx, &place);
                paint(ui, cx, &response, index, selected);
            }
            if behind.clicked() && !is_adding(ui) {
                cx.select(page.clone());
            }
            self.drag_band(ui, cx, band, &behind, first);
        });
    }

    fn rect(&self, first: Pos2, index: usize) -> Rect {
        let steps = vec2((index % self.columns) as f32, (index / self.columns) as f32);
        Rect::from_min_size(first + steps * (self.cell + Vec2::splat(self.gap)), self.cell)
    }

    fn select(&self, cx: &mut Cx<'_>, items: impl Iterator<Item = Path>) {
        let page = cx.selection.in_view().clone();
        let selection = Selection::of(items, page.clone()).on_page(page);
        if selection != *cx.selection {
            cx.select(selection);
        }
    }

    fn drag_band(&self, ui: &Ui, cx: &mut Cx<'_>, Band { drag: band, .. }: &mut Band, behind: &Response, first: Pos2) {
        if behind.drag_started_by(PointerButton::Primary) {
            let kept = if is_adding(ui) && cx.selection.page().is_some() { cx.selection.items() } else { Vec::new() };
            *band = ui.input(|input| input.pointer.press_origin()).map(|origin| (origin - first, kept));
        }
        if let Some(((from, kept), to)) = band.as_ref().zip(behind.interact_pointer_pos()) {
            let area = Rect::from_two_pos(first + *from, to);
            let touched = (0..self.names.len()).filter(|&index| self.rect(first, index).intersects(area));
            self.select(cx, kept.iter().cloned().chain(touched.map(|index| self.section.key(self.names[index]))));
            paint_band(ui.painter(), area);
            let beyond = ui.clip_rect().y_range().clamp(to.y) - to.y;
            if beyond != 0.0 {
                ui.scroll_with_delta_animation(vec2(0.0, beyond / 3.0), egui::style::ScrollAnimation::none());
                ui.request_repaint();
            }
        }
        band.take_if(|_| !behind.dragged());
    }
}
