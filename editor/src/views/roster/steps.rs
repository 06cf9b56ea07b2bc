//! Where an enemy steps next, as odds on the cells around it.

use egui::{Align2, FontId, Rect, Sense, Ui, Vec2, vec2};
use locolib::Project;
use locolib::mission::{Cell, Enemy, Grid, GridShape, Movement};
use locolib::waves::Side;

use super::portrait;
use crate::look::roster;
use crate::theme::{CANVAS_FONT, Colours};

#[derive(Default)]
pub struct Steps {
    /// Where the user stood it.
    from: Option<Cell>,
}

impl Steps {
    /// The right-hand grid, turned as in the arena: the train is on the left, heading up.
    pub fn show(&mut self, ui: &mut Ui, project: &Project, name: &str, enemy: &Enemy) {
        let size = vec2(ui.available_width(), portrait::height(ui));
        let (response, painter) = ui.allocate_painter(size, Sense::click());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Step odds"));
        let (colours, movement) = (Colours::of(ui), enemy.movement);
        let reach = movement.reach.min(Movement::MAX_REACH);
        let rows = movement.nearest_row.min(8) + (2 * reach).max(4) + 2;
        let Ok(grid) = Grid::new(GridShape { columns: (2 * reach + 3).max(7), rows, ..GridShape::default() }) else {
            return;
        };
        let [low, high] = grid.corners();
        let usual = Cell::new(1, high.y - reach.max(1) as i32);
        let from = self.from.filter(|&cell| grid.contains(cell)).unwrap_or(usual);

        let pitch = (size.x / (rows as f32 + 1.0)).min(size.y / (high.x - low.x + 1) as f32);
        let origin = response.rect.center() - vec2((rows as f32 - 2.0) / 2.0 * pitch, 0.0);
        let tile = |cell: Cell| {
            Rect::from_center_size(origin + vec2(cell.y as f32, -cell.x as f32) * pitch, Vec2::splat(pitch - 2.0))
        };
        let train = Rect::from_center_size(origin - vec2(pitch, 0.0), vec2(pitch * 0.7, pitch * 3.0));
        painter.rect(train, 4.0, colours.tint(colours.weak), (1.0, colours.weak), egui::StrokeKind::Inside);
        let label = painter.layout_no_wrap("train".into(), CANVAS_FONT, colours.text);
        let corner = train.center() + vec2(-label.size().y, label.size().x) / 2.0;
        painter.add(egui::epaint::TextShape::new(corner, label, colours.text).with_angle(-std::f32::consts::FRAC_PI_2));

        grid.cells().for_each(|cell| _ = painter.rect_filled(tile(cell), 3.0, colours.canvas));
        let (odds, colour) =
            (movement.step_odds(&grid, Side::Right, from), roster::enemy_colour(project, name, colours));
        let likeliest = odds.iter().map(|step| step.1).fold(0.0, f64::max);
        for &(cell, chance) in odds.iter().filter(|step| step.1.is_finite()) {
            let strength = 0.12 + 0.5 * (chance / likeliest) as f32;
            painter.rect_filled(tile(cell), 3.0, colours.canvas.lerp_to_gamma(colour, strength));
            if pitch > 20.0 {
                let text = if chance < 0.005 { "<1%".to_owned() } else { format!("{:.0}%", chance * 100.0) };
                let font = FontId::proportional((pitch * 0.36).round().clamp(9.0, 14.0));
                painter.text(tile(cell).center(), Align2::CENTER_CENTER, text, font, colours.text);
            }
        }
        roster::enemy_mark(&painter, project, name, tile(from).center(), pitch * 0.3);

        let under = |pointer| grid.cells().find(|&cell| tile(cell).expand(1.0).contains(pointer));
        if let Some(cell) = response.interact_pointer_pos().filter(|_| response.clicked()).and_then(under) {
            self.from = Some(cell);
            ui.request_repaint();
        }
        if let Some(cell) = response.hover_pos().and_then(under) {
            let chance = odds.iter().find(|step| step.0 == cell).map_or(0.0, |step| step.1);
            response.on_hover_text_at_pointer(format!("Cell ({}, {}): {:.1}%", cell.x, cell.y, chance * 100.0));
        }
    }
}
