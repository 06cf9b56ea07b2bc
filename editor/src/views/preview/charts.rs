//! Bars for the statistics and the kit report.

use egui::{Align2, Color32, CursorIcon, Rect, Response, RichText, Sense, Ui, pos2, vec2};
use locolib::analysis::Histogram;

use crate::theme::{CANVAS_FONT, Colours, GAP, RADIUS};
use crate::widgets::{count, truncated};

/// The most rows that a chart lists.
const MOST_ROWS: usize = 200;

/// Shows each of the first rows, and says how many more there are.
pub fn rows<T>(ui: &mut Ui, rows: impl IntoIterator<Item = T>, mut show: impl FnMut(&mut Ui, T)) {
    let mut rows = rows.into_iter();
    rows.by_ref().take(MOST_ROWS).for_each(|row| show(ui, row));
    match rows.count() {
        0 => {}
        more => drop(ui.weak(format!("and {more} more"))),
    }
}

/// One bar on its side, between its label and its value.
pub struct Row<'a> {
    pub label: &'a str,
    /// Each part's share of the full length.
    pub parts: &'a [(f64, Color32)],
    /// Where a mark stands, as a share of the full length.
    pub mark: Option<f64>,
    pub value: RichText,
    /// The width kept for the value.
    pub value_width: f32,
}

impl Row<'_> {
    pub fn show(self, ui: &mut Ui) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 19.0), Sense::click());
        let name = format!("{}: {}", self.label, self.value.text());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let (colours, painter) = (Colours::of(ui), ui.painter());
        if response.hovered() || response.has_focus() {
            painter.rect_filled(rect.expand2(vec2(4.0, 0.0)), RADIUS, colours.selected());
        }
        let label_width = (rect.width() * 0.42).min(190.0);
        truncated(ui, rect.left_center(), label_width - GAP, RichText::new(self.label).size(12.5));
        let track = Rect::from_x_y_ranges(rect.left() + label_width..=rect.right() - self.value_width, rect.y_range());
        let track = track.shrink2(vec2(0.0, 4.5));
        painter.rect_filled(track, 2.0, colours.canvas);
        let mut left = track.left();
        for &(share, colour) in self.parts.iter().filter(|part| part.0 > 0.0) {
            let right = (left + (share as f32 * track.width()).max(2.0)).min(track.right());
            painter.rect_filled(Rect::from_x_y_ranges(left..=right, track.y_range()), 2.0, colour);
            left = right;
        }
        if let Some(mark) = self.mark {
            painter.vline(egui::lerp(track.x_range(), mark as f32), track.y_range().expand(3.0), (2.0, colours.text));
        }
        truncated(ui, track.right_center() + vec2(GAP, 0.0), self.value_width - GAP, self.value.size(12.0));
        response.on_hover_cursor(CursorIcon::PointingHand)
    }
}

/// Upright bars. `unit` is what the values count. Returns the seed of the bar that was clicked.
pub fn histogram(ui: &mut Ui, histogram: &Histogram, unit: &str) -> Option<u64> {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 112.0), Sense::hover());
    let (colours, bars) = (Colours::of(ui), &histogram.bars);
    let tallest = bars.iter().map(|bar| bar.count).max()?;
    let (width, floor) = ((rect.width() / bars.len() as f32).min(72.0), rect.bottom() - 17.0);
    let left = rect.center().x - width * bars.len() as f32 / 2.0;
    let label_every = (7.5 * (histogram.max.to_string().len() + 1) as f32 / width).ceil() as usize;
    let mut clicked = None;
    for (index, bar) in bars.iter().enumerate() {
        let column =
            Rect::from_min_size(pos2(left + index as f32 * width, rect.top()), vec2(width, floor - rect.top()));
        let values = if bar.from == bar.to { bar.to.to_string() } else { format!("{} to {}", bar.from, bar.to) };
        let name = format!("{values} {unit}: {}", count(bar.count as usize, "seed"));
        let response = ui.interact(column, ui.make_persistent_id((unit, index)), Sense::click());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
        let lit = response.hovered() || response.has_focus();
        if lit {
            ui.painter().rect_filled(column, RADIUS, colours.selected());
        }
        // The rarest bar is often the one worth a click, so it never vanishes.
        let height = (column.height() * bar.count as f32 / tallest as f32).max(2.0);
        let drawn = column.with_min_y(floor - height).shrink2(vec2(1.0, 0.0));
        ui.painter().rect_filled(drawn, 2.0, colours.accent.gamma_multiply(if lit { 1.0 } else { 0.8 }));
        if index % label_every == 0 {
            let under = pos2(column.center().x, floor + 3.0);
            ui.painter().text(under, Align2::CENTER_TOP, bar.from, CANVAS_FONT, colours.weak);
        }
        let tip = format!("{name}.\nClick to open seed {}.", bar.seed);
        if response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(tip).clicked() {
            clicked = Some(bar.seed);
        }
    }
    clicked
}
