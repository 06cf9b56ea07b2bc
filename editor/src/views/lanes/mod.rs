//! A table with lanes, of a mission or an encounter: its playback, its table and its balance, above its timeline.

mod balance;
mod playback;

use egui::Ui;
use locolib::analysis::{Forecast, Lab, LabError, ModelGame, Report};
use locolib::project::{Scenario, Subject};

use super::waves::{End, Overlay, Source, Tuner, WaveEditor, timeline_panel};
use crate::document::Snapshot;
use crate::live::{Live, unless_cancelled};
use crate::tabs::{ARENA, BALANCE, TABLE};
use crate::widgets::{number, toolbar};
use crate::{Command, Cx, Place, export};

/// The seeds behind the odds and the spread of threat.
const SEEDS: u64 = 100;

/// A result of the lab, for the inputs `K`.
type Measured<K, T> = Live<K, Result<T, LabError>>;

/// What the mission editor and the encounter editor share.
pub struct LaneEditor {
    /// The timeline and the table.
    pub waves: WaveEditor,
    players: u32,
    seed: u64,
    transport: playback::Transport,
    tuner: Tuner,
    /// In percent, how many players the tuner should leave half-way, if it is to fit a curve.
    half_way: Option<u32>,
    /// Each by the revision and the players, and then by the seed or the span of time.
    game: Measured<(u64, u32, u64), ModelGame>,
    report: Measured<(u64, u32), (Scenario, Report)>,
    forecast: Measured<(u64, u32, [f64; 2]), Vec<Forecast>>,
}

impl Default for LaneEditor {
    fn default() -> Self {
        let (waves, seed, transport, tuner, half_way, game, report, forecast) = Default::default();
        Self { waves, players: 1, seed, transport, tuner, half_way, game, report, forecast }
    }
}

/// The selected mission or encounter, to take to another thread.
#[derive(Clone)]
struct Selected {
    project: Snapshot,
    is_mission: bool,
    name: String,
}

impl Selected {
    fn of(cx: &Cx<'_>) -> Self {
        let (is_mission, name) = (cx.selection.key_at(0) == Some("missions"), cx.item().unwrap_or_default().into());
        Self { project: cx.snapshot(), is_mission, name }
    }

    fn subject(&self) -> Subject<'_> {
        if self.is_mission { Subject::Mission(&self.name) } else { Subject::Encounter(&self.name) }
    }

    /// Does `work` with the lab for it, whose combat is the model of its defence.
    fn in_lab<T>(&self, players: u32, work: impl FnOnce(Lab<'_>) -> Result<T, LabError>) -> Result<T, LabError> {
        let scenario = self.project.scenario(self.subject())?;
        let defence = scenario.defence.clone().unwrap_or_default();
        work(Lab { players, ..Lab::new(&scenario, &defence, 0..SEEDS) })
    }
}

impl LaneEditor {
    /// `limit` is the time at which the table is over, if it has one.
    pub(crate) fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, source: &Source<'_>, limit: Option<f64>, tab: &str) {
        export::offer_scenario(cx, Selected::of(cx).subject());
        self.waves.begin(cx, source, tab == TABLE);
        if cx.command(Command::Frame) {
            self.waves.frame();
        }
        self.measure(ui, cx);
        self.tuner.update(cx);
        let length = self.game().filter(|_| tab == ARENA).map(|game| game.verdict.seconds);
        self.transport.update(ui, cx, length);

        let height = (130.0 + 30.0 * source.lanes.len() as f32).clamp(250.0, 340.0);
        timeline_panel(ui, height, |ui| self.show_timeline(ui, cx, source, limit, tab));
        match tab {
            TABLE => self.waves.show_table(ui, cx, source),
            BALANCE => self.show_balance(ui, cx, source),
            _ => self.show_playback(ui, cx),
        }
    }

    /// The game that the playhead moves through.
    pub fn game(&self) -> Option<&ModelGame> {
        self.game.get()?.as_ref().ok()
    }

    /// The time of the playhead, in seconds.
    pub fn playhead(&self) -> f64 {
        self.transport.playhead
    }

    /// The threat of the arrivals in view.
    pub fn forecast(&self) -> &[Forecast] {
        self.forecast.get().and_then(|result| result.as_deref().ok()).unwrap_or_default()
    }

    /// How the model fares over many seeds.
    pub fn report(&self) -> Option<&Report> {
        self.report.get()?.as_ref().ok().map(|(_, report)| report)
    }

    fn measure(&mut self, ui: &Ui, cx: &Cx<'_>) {
        let (revision, players, selected) = (cx.revision, self.players, Selected::of(cx));
        let of = selected.clone();
        self.game.update(ui, (revision, players, self.seed), move |(.., seed), worker| {
            let record = |lab: Lab<'_>| ModelGame::play(lab.scenario, seed, players, &worker.progress);
            unless_cancelled(of.in_lab(players, record))
        });
        let of = selected.clone();
        self.forecast.update(ui, (revision, players, self.waves.visible()), move |(.., [from, to]), worker| {
            // A little beyond the view, so that the curves run out of it.
            let span = from - (to - from) / 4.0..to + (to - from) / 4.0;
            let measure = |lab: Lab<'_>| Forecast::measure(lab.scenario, span, players, lab.seeds, &worker.progress);
            unless_cancelled(of.in_lab(players, measure))
        });
        self.report.update(ui, (revision, players), move |_, worker| {
            let measure = |lab: Lab<'_>| Ok((lab.scenario.clone(), lab.measure(&worker.progress)?));
            unless_cancelled(selected.in_lab(players, measure))
        });
    }

    fn show_timeline(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, source: &Source<'_>, limit: Option<f64>, tab: &str) {
        toolbar(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            if tab == ARENA {
                self.transport.show(ui, cx);
                ui.separator();
            }
            self.waves.show_tools(ui, cx);
            self.waves.show_span(ui, source);
            ui.weak(" Players");
            ui.add(number(&mut self.players, 1..=64)).accessible_name("Players");
            if let Some(report) = self.report() {
                let odds = egui::Button::new(format!(" Model wins {:.0}%", report.win_rate * 100.0));
                if ui.add(odds.frame_when_inactive(false)).on_hover_text("Click for where it is lost.").clicked() {
                    cx.show_tab(BALANCE);
                }
            }
        });
        self.tuner.show_proposal(ui, cx, source);
        let played = self.game().filter(|_| tab == ARENA).map(|game| &game.verdict).map(|verdict| End {
            seconds: verdict.seconds,
            word: if verdict.won { "won" } else { "lost" },
            is_good: verdict.won,
        });
        let overlay = Overlay {
            playhead: (tab == ARENA).then_some(self.transport.playhead),
            running: self.transport.running,
            end: played.or(limit.map(|seconds| End { seconds, word: "time limit", is_good: true })),
            limit,
            forecast: Some(self.forecast.get().and_then(|result| result.as_deref().ok()).unwrap_or_default()),
            proposal: self.tuner.proposal(),
            ..Overlay::default()
        };
        let before = self.waves.visible();
        if let Some(time) = self.waves.show_timeline(ui, cx, source, overlay) {
            (self.transport.playhead, self.transport.running) = (time, false);
            ui.request_repaint();
        }
        if before != self.waves.visible() {
            ui.request_repaint();
        }
    }
}
