//! The Preview tab, of a recipe.

use egui::{Align2, Label, RichText, Ui, vec2};
use locolib::problem::Path;

use super::draft::Version;
use super::picture;
use super::source::Source;
use super::stage::Subject;
use super::{PreviewView, REPLAY, notes, pins, replay, tools};
use crate::theme::{Colours, MARGIN, ROW};
use crate::widgets::{Canvas, Icon, button, command_button, toolbar};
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
        } else if let Some(Version { picture, pins, .. }) = &mut self.draft.version {
            let stale = source.problems().is_some() || self.draft.work.is_slow(ui);
            let subject = Subject { picture, recipe: Some(source.recipe()), pins, stale };
            if let Some(ask) = self.stage.show(ui, cx, &subject) {
                pins::carry_out(ask, pins, picture).into_iter().for_each(|change| self.draft.rework(change));
                ui.request_repaint();
            }
        }
        if self.draft.current().is_some_and(|version| version.is_unfrozen(cx.project)) {
            let corner = self.stage.rect.right_bottom() - vec2(MARGIN, 40.0);
            let text = RichText::new("Reworked").color(Colours::of(ui).warning);
            ui.place(Align2::RIGHT_BOTTOM.anchor_size(corner, vec2(72.0, ROW)), Label::new(text).extend())
                .on_hover_text("The seed alone gives another level. Freeze this one to keep it in the project.");
        }
        if self.draft.work.is_slow(ui) {
            notes::overlay(ui, area, |ui| self.draft.work.show_progress(ui, "Generating"));
        }
    }

    fn show_level_tools(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        tools::seed_tools(ui, cx, &mut self.draft.seed);
        pins::show_tools(ui, cx, &self.stage);
        command_button(ui, cx, Command::EarlierLayout, Icon::History, "", false);
        ui.separator();
        command_button(ui, cx, Command::Freeze, Icon::Snowflake, "Freeze", false);
        command_button(ui, cx, Command::ExportLevel, Icon::Download, "Export", false);
        ui.separator();
        self.stage.show_tools(ui, cx);
    }

    fn run_rework_commands(&mut self, cx: &mut Cx<'_>) {
        // Rework is not in the project, but Undo should take it back while it is the last thing done.
        if let Some(is_latest) = self.draft.way_back(cx.revision)
            && (cx.command(Command::EarlierLayout) | (is_latest && cx.command(Command::Undo)))
        {
            self.draft.go_back();
        }
        let (is_current, no_pins) = (self.draft.current().is_some(), &mut Default::default());
        let pins = self.draft.version.as_mut().filter(|_| is_current).map_or(no_pins, |version| &mut version.pins);
        if let Some(redraw) = pins::run_commands(cx, &mut self.stage, pins) {
            self.draft.rework(redraw);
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
