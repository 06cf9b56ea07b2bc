//! The weapon-by-enemy matrix, measured again whenever the project changes.

use std::ops::Range;

use egui::{Align2, Id, Rect, RichText, ScrollArea, Sense, Ui, Vec2, vec2};
use locolib::analysis::{LabError, MatrixRow, WeaponMatrix};
use locolib::problem::Path;

use crate::Cx;
use crate::live::{Live, unless_cancelled};
use crate::look::roster;
use crate::theme::{CANVAS_FONT, Colours, GAP, RADIUS};
use crate::views::refusal::show_refusal;
use crate::widgets::truncated;

const SEEDS: Range<u64> = 0..50;
const ROW: f32 = 32.0;

#[derive(Default)]
pub struct Matrix(Live<u64, Result<WeaponMatrix, LabError>>);

impl Matrix {
    pub fn result(&self) -> Option<&WeaponMatrix> {
        self.0.get()?.as_ref().ok()
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let project = cx.snapshot();
        self.0.update(ui, cx.revision, move |_, worker| {
            unless_cancelled(WeaponMatrix::measure(project.roster(), &project.missions, SEEDS, &worker.progress))
        });
        match self.0.get() {
            Some(Ok(matrix)) if matrix.weapons.is_empty() || matrix.enemies.is_empty() => {
                ui.weak("It needs an enemy, and a cart with a weapon.");
            }
            Some(Ok(matrix)) => {
                let width = (ui.available_width() / (matrix.weapons.len() + 1) as f32).clamp(120.0, 260.0);
                ScrollArea::horizontal().show(ui, |ui| show_table(ui, cx, matrix, width));
            }
            Some(Err(error)) => show_refusal(ui, cx, error),
            None => {}
        }
        self.0.show_progress(ui, "Playing");
    }
}

fn show_table(ui: &mut Ui, cx: &mut Cx<'_>, matrix: &WeaponMatrix, width: f32) {
    let size = vec2(width * (matrix.weapons.len() + 1) as f32, ROW * (matrix.enemies.len() + 1) as f32);
    let (colours, (_, whole)) = (Colours::of(ui), ui.allocate_space(size));
    let cell = |row: usize, column: usize| {
        Rect::from_min_size(whole.min + vec2(column as f32 * width, row as f32 * ROW), vec2(width, ROW)).shrink(2.0)
    };
    for (column, name) in matrix.weapons.iter().enumerate() {
        let icon = heading(ui, cx, cell(0, column + 1), Path::section("carts").key(name), name);
        if let Some(cart) = cx.project.carts.get(name) {
            roster::cart_tile(ui.painter(), icon, cart, colours);
        }
    }
    for (index, row) in matrix.enemies.iter().enumerate() {
        let (place, text) = (Path::section("enemies").key(&row.enemy), format!("{} × {}", row.enemy, row.group));
        let icon = heading(ui, cx, cell(index + 1, 0), place, &text);
        roster::enemy_mark(ui.painter(), cx.project, &row.enemy, icon.center(), 7.5);
        for column in 0..row.seconds.len() {
            paint_time(ui, cell(index + 1, column + 1), row, column);
        }
    }
}

/// A name that leads to its item. Gives the room for its icon.
fn heading(ui: &Ui, cx: &mut Cx<'_>, rect: Rect, place: Path, text: &str) -> Rect {
    let (colours, response) = (Colours::of(ui), ui.interact(rect, Id::unique(("matrix", &place)), Sense::click()));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Link, true, text));
    if cx.item_place() == place || response.hovered() {
        ui.painter().rect_filled(rect, RADIUS, if response.hovered() { colours.control } else { colours.selected() });
    }
    if response.clicked() {
        cx.select(place);
    }
    truncated(ui, rect.left_center() + vec2(28.0, 0.0), rect.width() - 30.0, RichText::new(text));
    Rect::from_center_size(rect.left_center() + vec2(14.0, 0.0), Vec2::splat(18.0))
}

/// A bar as long as the time, against the slowest weapon's.
fn paint_time(ui: &Ui, rect: Rect, row: &MatrixRow, column: usize) {
    let (colours, painter) = (Colours::of(ui), ui.painter());
    let lead = row.counter().filter(|&(best, _)| best == column).map(|(_, lead)| lead);
    painter.rect_filled(rect, RADIUS, colours.canvas);
    let slowest = row.seconds.iter().flatten().fold(1e-9, |a, &b| f64::max(a, b));
    if let Some(seconds) = row.seconds[column] {
        let bar = rect.with_max_x(rect.left() + rect.width() * (seconds / slowest) as f32);
        painter.rect_filled(bar, RADIUS, if lead.is_some() { colours.tint(colours.good) } else { colours.control });
    }
    let text = row.seconds[column].map_or("never kills one".to_owned(), |seconds| format!("{seconds:.1} s"));
    painter.text(rect.left_center() + vec2(GAP, 0.0), Align2::LEFT_CENTER, text, CANVAS_FONT, colours.text);
    if let Some(lead) = lead {
        let text = if lead.is_finite() { format!("{lead:.1}× as fast") } else { "the only one".to_owned() };
        painter.rect_stroke(rect, RADIUS, (1.0, colours.good), egui::StrokeKind::Inside);
        painter.text(rect.right_center() - vec2(GAP, 0.0), Align2::RIGHT_CENTER, text, CANVAS_FONT, colours.good);
    }
}
