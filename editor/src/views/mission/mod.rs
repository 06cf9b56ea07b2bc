//! A mission: its arena, its table and its balance, each above its timeline.

mod arena;
mod balance;
mod controls;
mod fight;
mod ground;
mod hud;
mod play;
mod screening;
mod stage;

use egui::Ui;
use locolib::analysis::Balance;
use locolib::mission::{Playback, Simulation};
use locolib::problem::Path;
use locolib::project::Subject;

use super::lanes::LaneEditor;
use super::view::View;
use super::waves::{End, Overlay, Source, Tuner, WaveEditor, timeline_panel, transport_buttons};
use crate::look::lanes::{Lane, SIDES};
use crate::tabs::{ARENA, BALANCE, TABLE};
use crate::widgets::toolbar;
use crate::{Command, Cx, Place, export};
use screening::Screening;

/// The mission editor.
#[derive(Default)]
pub struct MissionView {
    /// The mission that the rest belongs to.
    of: String,
    waves: WaveEditor,
    screening: Screening,
    arena: arena::ArenaCanvas,
    /// The game that the user is playing.
    session: Option<play::Session>,
    lab: balance::Lab,
    tuner: Tuner,
    /// In place of all that, for a mission with lanes.
    lanes: LaneEditor,
}

impl View for MissionView {
    fn tabs(&self, selection: &Path) -> &'static [&'static str] {
        let is_mission = selection.key_at(0) == Some("missions") && selection.key_at(1).is_some();
        if is_mission { &[ARENA, TABLE, BALANCE] } else { &[] }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, tab: &str) {
        let Some((name, mission)) = cx.item().and_then(|name| cx.project.missions.get_key_value(name)) else { return };
        if self.of != *name {
            let (screening, arena) = (self.screening.for_another_mission(), self.arena.for_another_mission());
            *self = Self { of: name.clone(), screening, arena, ..Self::default() };
        }
        if !mission.has_train() {
            self.session = None;
            let lanes = mission.lanes.iter().cloned().map(Lane::Named).chain([Lane::All]).collect();
            let Some(source) = self.lanes.waves.source(cx, lanes, mission.time_limit) else { return };
            return self.lanes.show(ui, cx, &source, mission.time_limit, tab);
        }
        if self.session.as_ref().is_some_and(|session| tab != ARENA || !session.is_of(cx.revision)) {
            self.stop_playing(cx);
        }
        let lanes = SIDES.map(|(side, _)| Lane::Side(side)).into();
        let Some(source) = self.waves.source(cx, lanes, mission.time_limit) else { return };
        if self.session.is_none() {
            export::offer_scenario(cx, Subject::Mission(name));
            self.waves.begin(cx, &source, tab == TABLE);
            self.run_commands(cx, tab);
        }
        if cx.command(Command::Frame) {
            self.waves.frame();
            self.arena.frame();
        }
        self.screening.update(ui, cx, name);
        self.tuner.update(cx);
        if tab != BALANCE {
            self.lab.pause();
        }

        timeline_panel(ui, 250.0, |ui| self.show_timeline(ui, cx, &source, tab));
        match tab {
            TABLE => self.waves.show_table(ui, cx, &source),
            BALANCE => self.show_balance(ui, cx),
            _ => self.show_arena(ui, cx),
        }
    }
}

impl MissionView {
    /// The timeline and the table.
    pub fn waves(&self) -> &WaveEditor {
        &self.waves
    }

    /// What it shows of a mission with lanes.
    pub fn lanes(&self) -> &LaneEditor {
        &self.lanes
    }

    /// The time of the playhead, in seconds.
    pub fn playhead(&self) -> f64 {
        self.screening.playhead
    }

    /// The whole game that the playhead moves through.
    pub fn playback(&self) -> Option<&Playback> {
        self.screening.playback()
    }

    /// The moment that the arena shows.
    pub fn game(&self) -> Option<&Simulation> {
        self.session.as_ref().map(play::Session::game).or(self.screening.game())
    }

    /// Where a point of the arena is on screen.
    pub fn point_on_screen(&self, point: locolib::geometry::Point) -> egui::Pos2 {
        self.arena.to_screen(point)
    }

    /// What the balance tab shows, for each skill that has results.
    pub fn balance(&self) -> &[Balance] {
        self.lab.results()
    }

    fn show_timeline(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, source: &Source<'_>, tab: &str) {
        toolbar(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            if tab == ARENA {
                transport_buttons(ui, cx, self.screening.running, &mut self.screening.speed);
                ui.separator();
            }
            self.waves.show_tools(ui, cx);
            self.show_odds(ui, cx);
            self.screening.show_progress(ui);
        });
        self.tuner.show_proposal(ui, cx, source);
        let (screening, session) = (&self.screening, self.session.as_ref());
        let overlay = Overlay {
            playhead: Some(screening.playhead),
            running: screening.running || session.is_some(),
            course: session.map(play::Session::course).or(screening.playback().map(Playback::course)),
            end: screening.playback().and_then(Playback::outcome).filter(|_| session.is_none()).map(|outcome| End {
                seconds: outcome.seconds,
                word: if outcome.won() { "won" } else { "lost" },
                is_good: outcome.won(),
            }),
            spread: screening.spread(),
            proposal: self.tuner.proposal(),
            ..Overlay::default()
        };
        let locked = session.is_some();
        let scrubbed = ui.add_enabled_ui(!locked, |ui| self.waves.show_timeline(ui, cx, source, overlay)).inner;
        if let Some(time) = scrubbed {
            (self.screening.playhead, self.screening.running) = (time, false);
            ui.request_repaint();
        }
    }
}
