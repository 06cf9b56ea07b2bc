//! Where the model loses a table, and the tuner's controls.

use egui::{Align2, Rect, RichText, Ui, pos2, vec2};
use locolib::analysis::Report;
use locolib::project::Scenario;

use super::{LaneEditor, SEEDS, Selected};
use crate::Cx;
use crate::look::roster;
use crate::theme::{CANVAS_FONT, Colours, GAP, ROW};
use crate::views::refusal::show_refusal;
use crate::views::waves::{Source, clock};
use crate::widgets::{card, number, page, toolbar, truncated};

/// The widths of a wave's title and of its figures.
const TITLE: f32 = 170.0;
const FIGURES: f32 = 190.0;

impl LaneEditor {
    pub(super) fn show_balance(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, source: &Source<'_>) {
        toolbar(ui, |ui| {
            self.show_tuner(ui, cx);
            self.report.show_progress(ui, "Playing");
        });
        page(ui, |ui| match self.report.get() {
            Some(Ok((scenario, report))) => {
                let about = format!(
                    "{SEEDS} seeds, played by the model under Defence. `locogen balance` takes your own combat."
                );
                card(ui, &summary(scenario, report), &about, |ui| show_waves(ui, cx, source, scenario, report));
            }
            Some(Err(error)) => card(ui, "This cannot be played yet", "", |ui| show_refusal(ui, cx, error)),
            None => {}
        });
    }

    fn show_tuner(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        if self.tuner.show_job(ui) {
            return;
        }
        ui.label("Tune so that");
        let wanted = self.tuner.show_wanted(ui);
        ui.label("win,");
        let mut has_curve = self.half_way.is_some();
        let tip = "Fits the first and the second half apart. For an endless table, it fits the size and the growth.";
        ui.checkbox(&mut has_curve, "and half-way there are").on_hover_text(tip);
        self.half_way = has_curve.then(|| self.half_way.unwrap_or(90));
        if let Some(half_way) = &mut self.half_way {
            ui.add(number(half_way, 0..=100).speed(0.5).suffix("%")).accessible_name("Left half-way");
        }
        let rates: Vec<_> = self.half_way.map(|left| f64::from(left) / 100.0).into_iter().chain([wanted]).collect();
        let (selected, players) = (Selected::of(cx), self.players);
        self.tuner.show_button(ui, cx, move |progress| {
            selected.in_lab(players, |lab| Ok((lab.tune(&rates, progress)?, lab.scenario.clone())))
        });
    }
}

fn summary(scenario: &Scenario, report: &Report) -> String {
    let won = match scenario.ends_at().filter(|_| scenario.is_survival()) {
        Some(limit) => format!("{:.0}% last until {}", report.win_rate * 100.0, clock(limit, false)),
        None => format!("{:.0}% are won", report.win_rate * 100.0),
    };
    let [low, high] = [report.lost_after.low, report.lost_after.high].map(|seconds| clock(seconds, false));
    if report.wins == report.runs { won } else { format!("{won}. Most losses come from {low} to {high}") }
}

/// A bar for each wave, of the lives that it costs.
fn show_waves(ui: &mut Ui, cx: &mut Cx<'_>, source: &Source<'_>, scenario: &Scenario, report: &Report) {
    let (colours, waves) = (Colours::of(ui), &scenario.table.waves);
    let (_, whole) = ui.allocate_space(vec2(ui.available_width(), ROW * waves.len() as f32));
    let most = report.harm.iter().copied().fold(1.0, f64::max);
    let [first, last] = [ui.clip_rect().top(), ui.clip_rect().bottom()].map(|y| ((y - whole.top()) / ROW) as usize);
    for (row, (wave, &harm)) in waves.iter().zip(&report.harm).enumerate().take(last + 1).skip(first) {
        let rect = Rect::from_min_size(pos2(whole.left(), whole.top() + row as f32 * ROW), vec2(whole.width(), ROW));
        let title = format!("Wave {}  {}", row + 1, wave.name);
        truncated(ui, rect.left_center(), TITLE - GAP, RichText::new(&title));
        let bar = rect.with_min_x(rect.left() + TITLE).with_max_x(rect.right() - FIGURES).shrink2(vec2(0.0, 6.0));
        roster::bar(ui.painter(), bar, harm / most, colours.aggressive);
        let lost = report.losses.iter().find(|losses| losses.wave == row);
        let lost = lost
            .map(|losses| format!(", ends {}", crate::text::count(losses.runs as usize, "game")))
            .unwrap_or_default();
        let figures = format!("{harm:.1} lives{lost}");
        ui.painter().text(bar.right_center() + vec2(GAP, 0.0), Align2::LEFT_CENTER, figures, CANVAS_FONT, colours.weak);
        let response = ui.interact(rect, egui::Id::unique(("wave harm", row)), egui::Sense::click());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &title));
        if response.clicked() {
            cx.select(source.place.index(row));
        }
    }
}
