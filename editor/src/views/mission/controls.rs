//! The mission's commands and toolbars.

use egui::{Align, ComboBox, Id, Layout, RichText, Ui};
use locolib::analysis::{Tuning, sensible_loadouts};
use locolib::file::Syntax;
use locolib::mission::Skill;
use locolib::project::Subject;

use super::screening::{SEEDS, Setup};
use super::{ARENA, BALANCE, MissionView, play};
use crate::look::roster;
use crate::theme::Colours;
use crate::widgets::{Icon, command_button, icon_button, seed_input, sentence};
use crate::{Command, Cx, Pick};

impl MissionView {
    pub(super) fn run_commands(&mut self, cx: &mut Cx<'_>, tab: &str) {
        if let Some(playback) = self.screening.current_playback()
            && cx.command(Command::SaveReplay)
        {
            let pick = Pick::export("Save the replay", &format!("{}-replay", self.of), Syntax::Json.extension());
            let replay = playback.replay().clone();
            cx.export(pick, move |path, forced| crate::export::write_text(path, forced, Syntax::Json.write(&replay)));
        }
        let screening = &mut self.screening;
        if tab != ARENA || screening.playback().is_none() {
            screening.running = false;
            return;
        }
        if cx.command(Command::PlayOrPause) {
            screening.toggle();
        }
        for (command, steps) in [(Command::Rewind, f64::MIN), (Command::StepBack, -1.0), (Command::StepForward, 1.0)] {
            if cx.command(command) {
                screening.step(steps);
            }
        }
        self.arena.shows_heat ^= cx.command(Command::HeatMap);
        let (from_start, from_here) = (cx.command(Command::PlayYourself), cx.command(Command::TakeOver));
        if from_start || from_here {
            screening.playhead = if from_start { 0.0 } else { screening.playhead };
            screening.running = false;
            screening.seek(cx.ctx);
            match screening.at_playhead() {
                Some((playback, game)) => self.session = Some(play::Session::new(playback, game, cx.revision)),
                None => cx.run(Command::TakeOver),
            }
        }
    }

    /// Ends the user's game, and keeps it to watch.
    pub(super) fn stop_playing(&mut self, cx: &mut Cx<'_>) {
        if let Some(replay) = self.session.take().and_then(play::Session::into_replay) {
            self.screening.show_recording(replay);
            cx.notify("Your game is kept. Press Space to watch it, or choose a pilot again.");
        }
    }

    /// Asks the tuner for a win rate.
    pub(super) fn show_tuner(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        if self.tuner.show_job(ui) {
            return;
        }
        let setup = &mut self.screening.setup;
        ui.label("Tune so that");
        let menu = ComboBox::from_id_salt("skill").width(0.0).selected_text(sentence(setup.skill.name()));
        let menu = menu.show_ui(ui, |ui| {
            for skill in Skill::ALL {
                ui.selectable_value(&mut setup.skill, skill, sentence(skill.name()));
            }
        });
        menu.response.accessible_name("Skill");
        ui.label("wins");
        let wanted = self.tuner.show_wanted(ui);
        ui.label("with");
        loadout_menu(ui, cx, &self.of, setup, 200.0);
        let (project, mission, setup) = (cx.snapshot(), self.of.clone(), setup.clone());
        self.tuner.show_button(ui, cx, move |progress| {
            let arena = project.arena(&mission)?;
            let tuning = Tuning::find(&arena, &setup.loadout_in(&arena), setup.skill, wanted, 0..SEEDS, progress)?;
            Ok((tuning, project.scenario(Subject::Mission(&mission))?))
        });
    }

    /// The odds of winning, at the right end of the timeline's toolbar.
    pub(super) fn show_odds(&self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let Some((rate, seeds)) = self.screening.odds() else { return };
        let (colours, skill) = (Colours::of(ui), self.screening.setup.skill);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let (about, colour) = if seeds < SEEDS { ("~", colours.weak) } else { ("", colours.text) };
            let text = RichText::new(format!("{} pilot wins {about}{:.0}%", sentence(skill.name()), rate * 100.0))
                .color(colour);
            let tip = format!("Of {seeds} seeds, with this loadout. Click for every loadout and skill.");
            if ui.add(egui::Button::new(text).frame_when_inactive(false).truncate()).on_hover_text(tip).clicked() {
                cx.show_tab(BALANCE);
            }
            if ui.available_width() > 50.0 {
                let (_, rect) = ui.allocate_space(egui::vec2(44.0, 7.0));
                roster::bar(ui.painter(), rect, rate, colours.good);
            }
        });
    }

    /// Who plays in the arena.
    pub(super) fn show_setup(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        ui.spacing_mut().item_spacing.x = 3.0;
        if self.session.is_some() {
            if crate::widgets::button(ui, Icon::Square, "Stop").clicked() {
                self.stop_playing(cx);
            }
            ui.weak("  Aim with the mouse, and hold its button to fire. Number keys switch weapons. Esc stops.");
            return;
        }
        command_button(ui, cx, Command::PlayYourself, Icon::Gamepad2, "Play it yourself", true);
        ui.separator();
        let screening = &mut self.screening;
        let name = |skill: Skill| format!("{} pilot", sentence(skill.name()));
        let shown = if screening.shows_recording { "Your game".to_owned() } else { name(screening.setup.skill) };
        let menu = ComboBox::from_id_salt("player").width(0.0).selected_text(shown).show_ui(ui, |ui| {
            for skill in Skill::ALL {
                let chosen = !screening.shows_recording && skill == screening.setup.skill;
                if ui.selectable_label(chosen, name(skill)).clicked() {
                    (screening.setup.skill, screening.shows_recording) = (skill, false);
                }
            }
            if screening.recording.is_some() {
                ui.selectable_value(&mut screening.shows_recording, true, "Your game");
            }
        });
        menu.response.accessible_name("Player").on_hover_text("Who plays the game in the arena");

        let before = (screening.setup.clone(), screening.seed);
        loadout_menu(ui, cx, &self.of, &mut screening.setup, 150.0);
        ui.weak(" Seed");
        seed_input(ui, Id::unique("mission seed"), &mut screening.seed, 40.0).accessible_name("Seed");
        if icon_button(ui, Icon::Dices, "Next seed").clicked() {
            screening.seed = screening.seed.wrapping_add(1);
        }
        if before != (screening.setup.clone(), screening.seed) {
            screening.shows_recording = false;
            ui.request_repaint();
        }
        ui.separator();
        command_button(ui, cx, Command::HeatMap, Icon::Flame, "Heat", self.arena.shows_heat);
        command_button(ui, cx, Command::ExportMission, Icon::Download, "Export", false);
    }
}

/// Chooses among the mission's own loadout and the sensible ones.
fn loadout_menu(ui: &mut Ui, cx: &Cx<'_>, mission: &str, setup: &mut Setup, width: f32) {
    const OWN: &str = "Mission's loadout";
    let shown = setup.loadout.as_deref().map_or(OWN.to_owned(), roster::loadout_in_words);
    let menu = ui.allocate_ui(egui::vec2(width, crate::theme::ROW), |ui| {
        ComboBox::from_id_salt("loadout").width(width).truncate().selected_text(shown).show_ui(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let own = cx.project.arena(mission).map(|arena| roster::loadout_in_words(&arena.default_loadout()));
            ui.selectable_value(&mut setup.loadout, None, OWN).on_hover_text(own.unwrap_or_default());
            ui.separator();
            for loadout in sensible_loadouts(cx.project.roster()).unwrap_or_default() {
                let text = roster::loadout_in_words(&loadout);
                ui.selectable_value(&mut setup.loadout, Some(loadout), text);
            }
        })
    });
    menu.inner.response.accessible_name("Loadout").on_hover_text("The carts of the train");
}
