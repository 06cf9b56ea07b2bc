//! Keeping up with a project file that changes on disk.

use std::path::Path;
use std::sync::Arc;

use locolib::Project;
use locolib::file::{FileError, Syntax};
use locolib::project::ProjectFile;

use super::Outcome;
use crate::document::Edit;
use crate::shell::Editor;
use crate::shell::dialogs::Dialog;

/// `None` for a file that cannot be read.
pub(super) type Stamp = Option<locolib::file::Stamp>;

impl Editor {
    pub(super) fn meet_change(&mut self, stamp: Stamp, theirs: Result<ProjectFile, FileError>, saving: bool) {
        let known = self.files.source.text.as_deref().map(ProjectFile::project);
        // `==` overlooks the order of names, which the next save would then take back.
        let is = |a: &Project, b: &Project| a == b && a.to_text(Syntax::Ron) == b.to_text(Syntax::Ron);
        let same =
            |theirs: &Project| known.is_some_and(|known| is(theirs, known)) || is(theirs, self.document.project());
        let harmless = theirs.as_ref().is_ok_and(|theirs| same(theirs.project()));
        let readable = theirs.is_ok();
        if let (Err(error), false) = (&theirs, saving) {
            // Most likely someone is halfway through editing it. A save asks before replacing it.
            self.notice = format!("The file changed on disk and cannot be read: {error}");
            return;
        }
        self.files.theirs = Some((stamp, theirs, saving));
        if harmless {
            self.keep_mine();
        } else if readable && !self.document.is_dirty() {
            self.take_theirs();
        } else {
            self.dialogs.push(Dialog::Conflict);
        }
    }

    /// Keeps the project, and the comments of the file's new text.
    pub(in crate::shell) fn keep_mine(&mut self) {
        let Some((stamp, theirs, saving)) = self.files.theirs.take() else { return };
        self.files.source.stamp = stamp;
        if let Ok(theirs) = theirs {
            let known = self.files.source.text.as_deref().map(ProjectFile::project);
            if theirs.project() == self.document.project() {
                self.document.mark_saved(Some(self.document.now()));
            } else if known != Some(theirs.project()) {
                self.document.mark_saved(None);
            }
            self.files.source.text = Some(Arc::new(theirs));
        }
        if saving {
            let then = self.files.afterwards.take();
            self.save(then);
        }
    }

    /// Loads the file's side, as an edit that can be undone. A side that cannot be read is left alone.
    pub(in crate::shell) fn take_theirs(&mut self) {
        let Some((stamp, Ok(theirs), _)) = self.files.theirs.take() else { return };
        self.apply(Edit::replacing("load the changed file", theirs.project().clone()));
        self.document.mark_saved(Some(self.document.now()));
        (self.files.source.stamp, self.files.source.text) = (stamp, Some(Arc::new(theirs)));
        self.notice = format!("Loaded {} again: it changed on disk.", self.files.name());
        self.settle();
    }
}

/// A file that is gone counts as unchanged: there is nothing to load, and a save brings it back.
pub(super) fn look_at(path: &Path, known: Stamp) -> Outcome {
    match locolib::file::Stamp::of(path) {
        now @ Some(_) if now != known => Outcome::Changed(now, ProjectFile::open(path)),
        _ => Outcome::Unchanged,
    }
}
