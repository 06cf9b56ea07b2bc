//! The Preview tab, of a recipe or of a frozen level.

use std::sync::Arc;

use egui::{RichText, Ui};
use locolib::problem::Path;

use super::draft::{Rework, Version};
use super::picture::{self, Picture};
use super::source::Source;
use super::stage::{Ask, Subject};
use super::{PreviewView, REPLAY, notes, replay, tools};
use crate::theme::Colours;
use crate::widgets::{Canvas, Icon, button, command_button, empty_state, sentence, toolbar};
use crate::{Command, Cx, export};

impl PreviewView {
    pub(super) fn show_level(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, source: &Source) {
        if self.stage.show_tour(ui, cx) {
            return;
        }
        let seed = self.draft.seed;
        toolbar(ui, |ui| self.show_level_tools(ui, cx));
        self.run_rework_commands(cx);
        if self.draft.seed != seed {
            self.open(self.draft.seed, Vec::new());
        }
        self.draft.update(cx, source);
        if let Some(version) = self.draft.current() {
            if cx.command(Command::Freeze) {
                freeze(cx, version, self.draft.seed);
            }
            export::offer_level(cx, &version.picture);
        }

        let limits = &source.recipe().constraints;
        if let Some(problems) = source.problems() {
            notes::problems_banner(ui, cx, problems);
        }
        let area = ui.available_rect_before_wrap();
        if let Some(stuck) = &self.draft.stuck {
            notes::failure_banner(ui, cx, &stuck.failure, |ui, cx| {
                if button(ui, Icon::Play, "Replay the search").clicked() {
                    cx.show_tab(REPLAY);
                }
            });
            let frame = || stuck.sketch.bounds().map(|rooms| picture::framed(rooms, limits)).or(limits.bounds);
            let mut canvas = Canvas::show(ui, cx, "Level canvas", &mut self.stage.camera, frame);
            replay::show_sketch(&mut canvas, &mut self.stage.camera, &stuck.sketch, limits);
        } else if let Some(Version { picture, pins, .. }) = &self.draft.version {
            let stale = source.problems().is_some() || self.draft.work.is_slow(ui);
            let subject = Subject { picture, recipe: Some(source.recipe()), pins: Some(pins), stale };
            if let Some(ask) = self.stage.show(ui, cx, &subject) {
                self.carry_out(ask);
                ui.request_repaint();
            }
        }
        if self.draft.work.is_slow(ui) {
            notes::overlay(ui, area, |ui| self.draft.work.show_progress(ui, "Generating"));
        }
    }

    fn show_level_tools(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        tools::seed_tools(ui, cx, &mut self.draft.seed);
        command_button(ui, cx, Command::PinTool, Icon::Pin, "Pin", self.stage.pinning);
        command_button(ui, cx, Command::Redraw, Icon::RefreshCw, "Redraw", false)
            .on_disabled_hover_text("Pin the rooms to keep first.");
        command_button(ui, cx, Command::Unpin, Icon::PinOff, "", false);
        command_button(ui, cx, Command::EarlierLayout, Icon::History, "", false);
        ui.separator();
        command_button(ui, cx, Command::Freeze, Icon::Snowflake, "Freeze", false);
        command_button(ui, cx, Command::ExportLevel, Icon::Download, "Export", false);
        ui.separator();
        self.stage.show_tools(ui, cx);
        if self.draft.current().is_some_and(|version| version.is_unfrozen(cx.project)) {
            ui.label(RichText::new("Reworked").small().color(Colours::of(ui).warning))
                .on_hover_text("The seed alone gives another level. Freeze this one to keep it in the project.");
        }
    }

    fn run_rework_commands(&mut self, cx: &mut Cx<'_>) {
        self.stage.pinning ^= cx.command(Command::PinTool);
        // Rework is not in the project, but Undo should take it back while it is the last thing done.
        if let Some(is_latest) = self.draft.way_back(cx.revision)
            && (cx.command(Command::EarlierLayout) | (is_latest && cx.command(Command::Undo)))
        {
            self.draft.go_back();
        }
        if self.draft.current().is_some_and(|version| !version.pins.is_empty()) {
            if cx.command(Command::Redraw) {
                self.draft.rework(Rework::Redraw);
            }
            if cx.command(Command::Unpin) {
                self.draft.version.iter_mut().for_each(|version| version.pins.clear());
            }
        }
    }

    fn carry_out(&mut self, ask: Ask) {
        let Some(Version { picture, pins, .. }) = &mut self.draft.version else { return };
        match ask {
            Ask::TogglePin(id) if pins.remove(&id) => {}
            Ask::TogglePin(id) => pins.extend([id]),
            Ask::PinTheWayTo(id) => pins.extend(picture.way_to(id)),
            Ask::Swap(id) => self.draft.rework(Rework::Swap(id)),
        }
    }

    pub(super) fn show_frozen(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, name: &str) {
        if self.stage.show_tour(ui, cx) {
            return;
        }
        let project = cx.snapshot();
        self.frozen.update(ui, (name.to_owned(), cx.revision), move |(name, _), _| {
            let level = &project.frozen[name.as_str()].layout;
            Ok(level.check().map_err(|damage| damage.0).map(|()| Arc::new(Picture::new(level.clone()))))
        });
        toolbar(ui, |ui| {
            command_button(ui, cx, Command::ExportLevel, Icon::Download, "Export", false);
            ui.separator();
            self.stage.show_tools(ui, cx);
        });
        match self.frozen.get() {
            Some(Ok(picture)) => {
                if self.frozen.is_current() {
                    export::offer_level(cx, picture);
                }
                self.stage.show(ui, cx, &Subject { picture, recipe: None, pins: None, stale: false });
            }
            Some(Err(fault)) => {
                empty_state(ui, Icon::CircleX, "This frozen level is damaged", &sentence(fault), |_| {});
            }
            None => {}
        }
    }
}

fn freeze(cx: &mut Cx<'_>, version: &Version, seed: u64) {
    let level = version.picture.level.clone();
    let mut name = format!("{}_{seed}", level.level);
    if cx.project.frozen.contains_key(&name) {
        // The seed must not be taken for the number of a copy, and counted up.
        name = cx.project.unused_name(&Path::section("frozen"), &format!("{name}_2"));
    }
    cx.notify(format!("Frozen as {name}, under Frozen levels."));
    cx.edit_in(format!("freeze {name}"), &["frozen"], |project| project.freeze(name, level));
}
