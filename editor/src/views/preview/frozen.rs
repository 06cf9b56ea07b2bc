//! The Preview tab of a frozen level. Its rework goes straight into the project, each change as one step of undo.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use egui::Ui;
use locolib::Name;
use locolib::analysis::Cancelled;
use locolib::level::{Change, Frozen, ReworkError};

use super::picture::Picture;
use super::stage::{Stage, Subject};
use super::{notes, pins};
use crate::job::Job;
use crate::live::{Live, QUIET};
use crate::look::words;
use crate::widgets::{Icon, command_button, empty_state, sentence, toolbar};
use crate::{Command, Cx, export};

/// The level, and the templates that have changed since it was frozen.
type Shown = Result<(Arc<Picture>, Vec<Name>), String>;

/// The new level, with what else came of the change.
type Outcome = Result<(Frozen, Vec<String>), ReworkError>;

/// A change on its way.
struct Work {
    job: Job<Result<Outcome, Cancelled>>,
    label: String,
    /// Of the project that it began from.
    revision: u64,
}

#[derive(Default)]
pub struct FrozenLevel {
    shown: Live<(String, u64), Shown>,
    /// With the picture whose ids they are.
    pins: Option<(Arc<Picture>, BTreeSet<usize>)>,
    work: Option<Work>,
    /// How many changes were asked for, so that each draws another seed.
    changes: u64,
}

impl FrozenLevel {
    pub fn picture(&self) -> Option<&Arc<Picture>> {
        self.shown.get()?.as_ref().ok().map(|(picture, _)| picture)
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, stage: &mut Stage, name: &str) {
        if stage.show_tour(ui, cx) {
            return;
        }
        let project = cx.snapshot();
        self.shown.update(ui, (name.to_owned(), cx.revision), move |(name, _), _| {
            let frozen = &project.frozen[name.as_str()];
            let outdated = frozen.outdated(project.kit()).into_iter().map(Name::from).collect();
            let shown = || (Arc::new(Picture::new(frozen.layout.clone())), outdated);
            Ok(frozen.layout.check().map_err(|damage| damage.0).map(|()| shown()))
        });
        toolbar(ui, |ui| {
            pins::show_tools(ui, cx, stage);
            ui.separator();
            command_button(ui, cx, Command::RefreshFrozen, Icon::RefreshCcwDot, "Refresh", false);
            command_button(ui, cx, Command::ExportLevel, Icon::Download, "Export", false);
            ui.separator();
            stage.show_tools(ui, cx);
        });
        let (picture, outdated) = match self.shown.get() {
            Some(Ok(shown)) => shown.clone(),
            Some(Err(fault)) => {
                return empty_state(ui, Icon::CircleX, "This frozen level is damaged", &sentence(fault), |_| {});
            }
            None => return,
        };
        let (before, pins) = self.pins.get_or_insert_with(|| (Arc::clone(&picture), BTreeSet::new()));
        if !Arc::ptr_eq(before, &picture) {
            (*pins, *before) = (pins::followed(pins, &before.level, &picture.level), Arc::clone(&picture));
        }
        if !outdated.is_empty() {
            let names = words::list(outdated.iter().map(Name::as_str));
            let which = if outdated.len() == 1 { "A template has" } else { "Templates have" };
            notes::warning_banner(ui, &format!("{which} changed since this level was frozen: `{names}`."), |ui| {
                ui.weak("Refresh catches up, and so does any other change. Rooms move only where they must.");
            });
        }
        stage.marked = outdated;

        let (area, is_ready) = (ui.available_rect_before_wrap(), self.shown.is_current() && self.work.is_none());
        let is_slow = self.work.as_ref().is_some_and(|work| work.job.duration() > QUIET);
        let ask = stage.show(ui, cx, &Subject { picture: &picture, recipe: None, pins, stale: is_slow });
        let mut change = ask.and_then(|ask| pins::carry_out(ask, pins, &picture));
        if is_ready {
            export::offer_level(cx, &picture);
            change = pins::run_commands(cx, stage, pins)
                .or(cx.command(Command::RefreshFrozen).then_some(Change::Refresh))
                .or(change);
        }
        if let Some(change) = change.filter(|_| self.work.is_none()) {
            self.begin(cx, picture, change);
        }
        self.finish(cx, name);
        match &self.work {
            Some(work) if is_slow => notes::overlay(ui, area, |ui| work.job.show(ui, "Reworking")),
            Some(_) => ui.request_repaint_after(QUIET),
            None => {}
        }
    }

    fn begin(&mut self, cx: &Cx<'_>, picture: Arc<Picture>, change: Change) {
        self.changes += 1;
        let (project, label) = (cx.snapshot(), change.describe(&picture.level));
        let seed = picture.level.seed.wrapping_add(self.changes);
        let job = Job::spawn(cx.ctx, move |worker| {
            let reworked = project.rework(&picture.level, &change, seed);
            worker.progress.check()?;
            Ok(reworked.map(|reworked| (Frozen::new(project.kit(), reworked.level), reworked.notes)))
        });
        self.work = Some(Work { job, label, revision: cx.revision });
    }

    fn finish(&mut self, cx: &mut Cx<'_>, name: &str) {
        let outcome = self.work.as_mut().and_then(|work| work.job.wait(Duration::ZERO));
        let Some(Work { label, revision, .. }) = self.work.take_if(|work| outcome.is_some() || work.job.is_done())
        else {
            return;
        };
        match outcome {
            Some(Ok(_)) if revision != cx.revision => {
                cx.notify("The project changed meanwhile, so the level stays as it is.");
            }
            Some(Ok(Ok((frozen, _)))) if cx.project.frozen.get(name) == Some(&frozen) => {
                cx.notify("Nothing had to change.");
            }
            Some(Ok(Ok((frozen, notes)))) => {
                cx.set(&format!("{label} in {name}"), |project| &mut project.frozen, name, frozen);
                notes::tell_of(cx, &label, &notes);
            }
            Some(Ok(Err(refusal))) => notes::refuse(cx, &refusal),
            _ => {}
        }
    }
}
