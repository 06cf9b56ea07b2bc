//! Putting the open project aside, and the questions that come first.

use std::path::PathBuf;
use std::sync::Arc;

use egui::ViewportCommand;
use locolib::Project;
use locolib::project::Sample;

use super::Task;
use crate::Command;
use crate::shell::Editor;
use crate::shell::dialogs::Dialog;

/// Something that would put the open project aside.
#[derive(Clone)]
pub(in crate::shell) enum Intent {
    New,
    Sample(Sample),
    Open(PathBuf),
    Quit,
}

impl Editor {
    /// Turns a click on the window's close button into the Quit command, which first takes in any typed text.
    pub(in crate::shell) fn guard_closing(&mut self) {
        if self.ctx.input(|input| input.viewport().close_requested()) && !self.files.may_close {
            if self.document.is_dirty()
                || !self.unfrozen().is_empty()
                || self.files.is_busy()
                || self.ctx.text_edit_focused()
            {
                self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
                self.ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
                self.ctx.memory_mut(egui::Memory::stop_text_input);
                self.commands.ask(&self.ctx, Command::Quit);
            } else {
                self.files.recovery.close();
            }
        }
    }

    /// Goes ahead, after asking if that would lose changes.
    pub(in crate::shell) fn intend(&mut self, intent: Intent) {
        let levels = self.unfrozen();
        if levels.is_empty() {
            return self.intend_despite_rework(intent);
        }
        self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Unfrozen(..)));
        self.dialogs.push(Dialog::Unfrozen(intent, levels));
    }

    fn unfrozen(&self) -> Vec<String> {
        self.view::<crate::views::PreviewView>().map(|view| view.unfrozen(self.document.project())).unwrap_or_default()
    }

    pub(in crate::shell) fn intend_despite_rework(&mut self, intent: Intent) {
        if matches!(self.files.doing, Some(Task::Save | Task::Export)) {
            self.files.afterwards = Some(intent);
        } else if self.document.is_dirty() {
            self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Unsaved(_)));
            self.dialogs.push(Dialog::Unsaved(intent));
        } else {
            self.go_ahead(intent);
        }
    }

    pub(in crate::shell) fn go_ahead(&mut self, intent: Intent) {
        match intent {
            Intent::New => self.open_project(Project::default()),
            Intent::Sample(sample) => {
                let sample = sample.file();
                self.open_project(sample.project().clone());
                self.files.source.text = Some(Arc::new(sample));
            }
            Intent::Open(path) => self.open(path),
            Intent::Quit => {
                self.files.may_close = true;
                self.files.recovery.close();
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }
}
