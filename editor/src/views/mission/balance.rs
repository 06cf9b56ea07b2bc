//! Win rate and profit for every sensible loadout at every skill.

use egui::{Align2, ComboBox, Id, Rect, RichText, ScrollArea, Sense, Ui, pos2, vec2};
use locolib::Project;
use locolib::analysis::{Balance, Cancelled, LabError, LoadoutBalance, sensible_loadouts};
use locolib::mission::Skill;

use super::screening::Setup;
use super::{ARENA, MissionView};
use crate::Cx;
use crate::job::Worker;
use crate::live::{Live, unless_cancelled};
use crate::look::roster;
use crate::theme::{CANVAS_FONT, Colours, GAP, MARGIN, RADIUS};
use crate::views::refusal::show_refusal;
use crate::widgets::{Icon, empty_state, glyph, sentence, toolbar, truncated};

const ROW: f32 = 24.0;
const SEED_COUNTS: [u64; 3] = [20, 100, 1000];

/// A lost game opens this many seconds before its deadliest wave.
const RUN_UP: f64 = 2.0;

type Measured = Result<Vec<Balance>, LabError>;

pub struct Lab {
    seeds: u64,
    /// One for each skill that has begun, in the order of [`Skill::ALL`].
    results: Live<(u64, u64), Measured>,
}

impl Default for Lab {
    fn default() -> Self {
        Self { seeds: SEED_COUNTS[1], results: Live::default() }
    }
}

impl Lab {
    pub fn pause(&mut self) {
        self.results.pause();
    }

    pub fn results(&self) -> &[Balance] {
        self.results.get().and_then(|results| results.as_deref().ok()).unwrap_or_default()
    }
}

/// A few seeds at every skill come first, so that the whole table fills in before it sharpens.
fn measure(project: &Project, mission: &str, seeds: u64, worker: &Worker<Result<Measured, Cancelled>>) -> Measured {
    const GLIMPSE: u64 = 4;
    let (arena, mut loadouts) = (project.arena(mission)?, sensible_loadouts(project.roster())?);
    if !loadouts.contains(&arena.default_loadout()) {
        loadouts.insert(0, arena.default_loadout());
    }
    let play = |skill, seeds, so_far: &mut dyn FnMut(&Balance)| {
        Balance::measure(&arena, &loadouts, skill, 0..seeds, &worker.progress, so_far)
    };
    let mut all: Vec<_> =
        Skill::ALL.into_iter().map(|skill| play(skill, GLIMPSE, &mut |_| {})).collect::<Result<_, _>>()?;
    for (index, skill) in Skill::ALL.into_iter().enumerate() {
        play(skill, seeds, &mut |so_far| {
            all[index] = so_far.clone();
            worker.publish(Ok(Ok(all.clone())));
        })?;
    }
    Ok(all)
}

impl MissionView {
    pub(super) fn show_balance(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let (lab, project, mission) = (&mut self.lab, cx.snapshot(), self.of.clone());
        let seeds = lab.seeds;
        lab.results.update(ui, (cx.revision, seeds), move |(_, seeds), worker| {
            unless_cancelled(measure(&project, &mission, seeds, worker))
        });
        toolbar(ui, |ui| self.show_tuner(ui, cx));
        let (colours, lab) = (Colours::of(ui), &mut self.lab);
        let frame = egui::Frame::new().inner_margin(vec2(MARGIN, 4.0));
        let clicked = frame.show(ui, |ui| {
            ui.horizontal(|ui| {
                let menu = ComboBox::from_id_salt("seeds").width(0.0).selected_text(format!("{seeds} seeds"));
                let menu = menu.show_ui(ui, |ui| {
                    for count in SEED_COUNTS {
                        ui.selectable_value(&mut lab.seeds, count, format!("{count} seeds"));
                    }
                });
                menu.response.accessible_name("Seeds");
                lab.results.show_progress(ui, "Playing");
                let hint = "Win rate and profit. Click one to watch a lost game.";
                ui.add(egui::Label::new(RichText::new(hint).small().color(colours.weak)).truncate());
            });
            if let Some(Err(error)) = lab.results.get() {
                empty_state(ui, Icon::TriangleAlert, "There is nothing to measure", "", |ui| {
                    show_refusal(ui, cx, error);
                });
            }
            ui.multiply_opacity(if lab.results.is_current() { 1.0 } else { 0.5 });
            show_table(ui, cx, lab.results())
        });
        if let Some((skill, loadout)) = clicked.inner {
            self.watch(cx, skill, &loadout);
        }
    }

    /// Opens a game that was lost at the deadliest wave, or the first game if none was lost.
    fn watch(&mut self, cx: &mut Cx<'_>, skill: Skill, loadout: &LoadoutBalance) {
        let (screening, lost) = (&mut self.screening, loadout.deadliest_wave());
        let timeline = cx.project.roster().timeline(&cx.project.missions[&self.of].waves);
        let start = lost.and_then(|lost| timeline.blocks.get(lost.wave)).map_or(0.0, |block| block.start);
        screening.setup = Setup { skill, loadout: Some(loadout.carts.clone()) };
        (screening.seed, screening.playhead) = (lost.map_or(0, |lost| lost.seed), (start - RUN_UP).max(0.0));
        (screening.shows_recording, screening.running) = (false, true);
        cx.show_tab(ARENA);
    }
}

/// Gives the result that was clicked.
fn show_table(ui: &mut Ui, cx: &Cx<'_>, results: &[Balance]) -> Option<(Skill, LoadoutBalance)> {
    let (first, colours, width) = (results.first()?, Colours::of(ui), ui.available_width() - MARGIN);
    let (column, mut clicked) = ((width * 0.16).min(240.0), None);
    let names = width - column * Skill::ALL.len() as f32;
    let cell = |row: Rect, index: usize| {
        Rect::from_min_size(row.min + vec2(names + index as f32 * column, 0.0), vec2(column, row.height()))
            .shrink2(vec2(3.0, 1.5))
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    let (_, header) = ui.allocate_space(vec2(width, 20.0));
    truncated(ui, header.left_center(), names, RichText::new("Loadout, the most profitable first").weak());
    for (index, balance) in results.iter().enumerate() {
        truncated(
            ui,
            cell(header, index).left_center() + vec2(GAP, 0.0),
            column,
            RichText::new(sentence(balance.skill.name())).weak(),
        );
    }
    // The most profitable come first.
    let profit = |row: &usize| results.iter().map(|balance| balance.loadouts[*row].profit).sum::<f64>();
    let mut order: Vec<_> = (0..first.loadouts.len()).collect();
    order.sort_by(|a, b| profit(b).total_cmp(&profit(a)));
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, first.loadouts.len(), |ui, rows| {
        for &row in &order[rows] {
            let ((_, rect), carts) = (ui.allocate_space(vec2(width, ROW)), &first.loadouts[row].carts);
            let words = roster::loadout_in_words(carts);
            let right = roster::loadout_tiles(ui.painter(), cx.project, carts, rect.left_center(), names * 0.4) + GAP;
            let text = RichText::new(&words).size(12.0).color(colours.weak);
            truncated(ui, pos2(right, rect.center().y), rect.left() + names - right, text);
            for (index, balance) in results.iter().enumerate() {
                let (rect, result) = (cell(rect, index), &balance.loadouts[row]);
                let response = ui.interact(rect, Id::unique(("balance", row, index)), Sense::click());
                response.widget_info(|| {
                    egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{}: {words}", balance.skill))
                });
                paint_result(
                    ui,
                    rect,
                    result,
                    balance.best().is_some_and(|best| best.carts == *carts),
                    response.hovered(),
                );
                if response.on_hover_ui(|ui| drop(ui.label(explain(result)))).clicked() {
                    clicked = Some((balance.skill, result.clone()));
                }
            }
        }
    });
    clicked
}

fn paint_result(ui: &Ui, rect: Rect, result: &LoadoutBalance, best: bool, hovered: bool) {
    let (colours, painter) = (Colours::of(ui), ui.painter());
    let x = |share: f64| rect.left() + rect.width() * share as f32;
    painter.rect_filled(rect, RADIUS, colours.panel);
    painter.rect_filled(rect.with_max_x(x(result.win_rate)), RADIUS, colours.tint(colours.good));
    painter.hline(
        x(result.confidence.low)..=x(result.confidence.high),
        rect.bottom() - 1.0,
        (1.0, colours.weak.gamma_multiply(0.6)),
    );
    if hovered {
        painter.rect_stroke(rect, RADIUS, (1.0, colours.text), egui::StrokeKind::Inside);
    }
    let rate = format!("{:.0}%", result.win_rate * 100.0);
    painter.text(rect.left_center() + vec2(GAP, 0.0), Align2::LEFT_CENTER, rate, CANVAS_FONT, colours.text);
    let profit = format!("{}{:+.0}", if best { glyph(Icon::Crown) + " " } else { String::new() }, result.profit);
    let colour = if result.profit < 0.0 { colours.error } else { colours.text };
    painter.text(rect.right_center() - vec2(GAP, 0.0), Align2::RIGHT_CENTER, profit, CANVAS_FONT, colour);
}

fn explain(result: &LoadoutBalance) -> String {
    let LoadoutBalance { carts, wins, runs, confidence, profit, carts_lost, .. } = result;
    let lost = result.deadliest_wave().map_or("Click to watch a game.".to_owned(), |lost| {
        format!("Most losses, {}, came after wave {}. Click to watch one.", lost.runs, lost.wave + 1)
    });
    format!(
        "{}\nWon {wins} of {runs}; the true rate is likely {:.0}% to {:.0}%.\n\
         Profit {profit:+.0} credits and {carts_lost:.1} carts lost, on average.\n{lost}",
        roster::loadout_in_words(carts),
        confidence.low * 100.0,
        confidence.high * 100.0,
    )
}
