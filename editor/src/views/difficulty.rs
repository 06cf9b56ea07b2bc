//! How strong the enemies of encounters are, by depth and from level to level.

use egui::{Align2, Rect, Sense, Ui, pos2, vec2};
use locolib::level::Difficulty;
use locolib::problem::Path;

use super::view::View;
use crate::text::{brief, count};
use crate::theme::{CANVAS_FONT, Colours};
use crate::widgets::{card, page};
use crate::{Cx, Place};

/// The levels that get a line.
const LEVELS: [u32; 4] = [1, 2, 4, 8];

pub struct DifficultyView;

impl View for DifficultyView {
    fn tabs(&self, selection: &Path) -> &'static [&'static str] {
        if selection.key_at(0) == Some("difficulty") { &["Difficulty"] } else { &[] }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, _: &str) {
        let height = (ui.available_height() - 100.0).clamp(160.0, 380.0);
        page(ui, |ui| {
            let about = "The factor on health and damage. The inspector has the points of both curves.";
            card(ui, "Strength of enemies in encounters", about, |ui| chart(ui, &cx.project.difficulty, height));
        });
    }
}

/// A round step that parts `span` into about `parts`.
fn round_step(span: f64, parts: f64) -> f64 {
    let power = 10f64.powf((span / parts).log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|step| step * power).find(|step| step * parts >= span).unwrap_or(10.0 * power)
}

fn chart(ui: &mut Ui, difficulty: &Difficulty, height: f32) {
    let (whole, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Strength by depth"));
    let plot = Rect::from_min_max(whole.min + vec2(44.0, 10.0), whole.max - vec2(62.0, 40.0));
    let (painter, colours) = (ui.painter_at(whole), Colours::of(ui));
    let deepest = difficulty.by_depth.0.iter().map(|point| point[0]).fold(20.0, f64::max).min(1e6).ceil();
    let depths = (0..=200).map(|step| (deepest * f64::from(step) / 200.0).round());
    let curves = LEVELS.map(|level| {
        let points = depths.clone().map(|depth| [depth, difficulty.strength(depth as u32, level)]);
        let mut points: Vec<_> = points.filter(|point| (0.0..1e12).contains(&point[1])).collect();
        points.dedup();
        points
    });
    let highest = curves.iter().flatten().map(|point| point[1]).fold(1.0, f64::max);
    let (across, up) = (round_step(deepest, 10.0), round_step(highest, 5.0));
    let top = (highest / up).ceil() * up;
    let at =
        |[depth, strength]: [f64; 2]| plot.lerp_inside(vec2((depth / deepest) as f32, 1.0 - (strength / top) as f32));
    let note = |at, align, text: String, colour| painter.text(at, align, text, CANVAS_FONT, colour);

    for strength in (0..=(top / up).round() as u32).map(|line| f64::from(line) * up) {
        let left = at([0.0, strength]);
        painter.hline(plot.x_range(), left.y, (1.0, colours.line));
        note(left - vec2(8.0, 0.0), Align2::RIGHT_CENTER, format!("{}×", brief(strength)), colours.weak);
    }
    for depth in (0..=(deepest / across) as u32).map(|mark| f64::from(mark) * across) {
        note(at([depth, 0.0]) + vec2(0.0, 4.0), Align2::CENTER_TOP, depth.to_string(), colours.weak);
    }
    note(plot.center_bottom() + vec2(0.0, 22.0), Align2::CENTER_TOP, "doors from the start".into(), colours.weak);
    let mut lowest_free = f32::MAX;
    for (index, (level, curve)) in LEVELS.into_iter().zip(&curves).enumerate() {
        let colour = [colours.passive, colours.door, colours.key, colours.aggressive][index];
        painter.line(curve.iter().copied().map(at).collect(), (2.0, colour));
        if let Some(end) = curve.last().copied().map(at) {
            lowest_free = end.y.min(lowest_free - 14.0);
            note(pos2(end.x + 8.0, lowest_free), Align2::LEFT_CENTER, format!("level {level}"), colour);
        }
    }
    if let Some(pointer) = response.hover_pos().filter(|&pointer| plot.contains(pointer)) {
        let depth = (f64::from((pointer.x - plot.left()) / plot.width()) * deepest).round();
        painter.vline(at([depth, 0.0]).x, plot.y_range(), (1.0, colours.weak));
        let lines =
            LEVELS.map(|level| format!("\nLevel {level}: {}×", brief(difficulty.strength(depth as u32, level))));
        response.on_hover_text_at_pointer(format!(
            "{} from the start{}",
            count(depth as usize, "door"),
            lines.concat()
        ));
    }
}
