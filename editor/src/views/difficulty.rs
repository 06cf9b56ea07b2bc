//! How strong the enemies of encounters are, by depth and from level to level.

use egui::Ui;
use egui_plot::{Legend, Line, Plot};
use locolib::problem::Path;

use super::view::View;
use crate::theme::Colours;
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
        let (difficulty, colours, height) = (&cx.project.difficulty, Colours::of(ui), ui.available_height() - 100.0);
        let deepest = difficulty.by_depth.0.iter().map(|point| point[0]).fold(20.0, f64::max).min(1e6) * 1.1;
        page(ui, |ui| {
            card(ui, "Strength of enemies in encounters", "The inspector has the points of both curves.", |ui| {
                let plot = Plot::new("strength").height(height.max(160.0)).include_y(0.0).allow_scroll(false);
                let plot = plot.legend(Legend::default().position(egui_plot::Corner::LeftTop));
                plot.x_axis_label("doors from the start").y_axis_label("× health and damage").show(ui, |plot| {
                    for (index, level) in LEVELS.into_iter().enumerate() {
                        let depths = (0..=200).map(|step| (deepest * f64::from(step) / 200.0).round());
                        let points = depths.map(|depth| [depth, difficulty.strength(depth as u32, level)]);
                        let points: Vec<_> = points.filter(|point| point[1].abs() < 1e12).collect();
                        let colour = colours.passive.lerp_to_gamma(colours.aggressive, index as f32 / 3.0);
                        plot.line(Line::new(format!("level {level}"), points).color(colour).width(2.0));
                    }
                });
            });
        });
    }
}
