//! The open project. It changes only here, which gives every view undo, the dirty flag and validation.

mod difference;
mod findings;
mod history;

use std::sync::Arc;

use locolib::Project;
use locolib::problem::Path;

pub(crate) use findings::Findings;
use history::History;

/// One change to a project.
pub(crate) struct Edit {
    label: String,
    change: Box<dyn FnOnce(&mut Project)>,
    /// Whether it counts even if it changes only the order of names, which `==` overlooks.
    replaces: bool,
}

impl Edit {
    /// `label` completes "Undo …".
    pub fn new(label: impl Into<String>, change: impl FnOnce(&mut Project) + 'static) -> Self {
        Self { label: label.into(), change: Box::new(change), replaces: false }
    }

    /// Puts another project in place of the one there is.
    pub fn replacing(label: impl Into<String>, project: Project) -> Self {
        Self { replaces: true, ..Self::new(label, |old| *old = project) }
    }
}

/// A project, its history and what is selected in it.
pub struct Document {
    project: Arc<Project>,
    /// What is selected. Undo and redo return to where their edit was made.
    pub selection: Path,
    revision: u64,
    history: History,
    /// The project as its file has it, or as it was new.
    saved: Arc<Project>,
    dirty: bool,
}

impl Default for Document {
    fn default() -> Self {
        let project = Arc::<Project>::default();
        let (selection, history) = Default::default();
        Self { saved: Arc::clone(&project), project, selection, revision: 0, history, dirty: false }
    }
}

impl Document {
    /// Starts afresh on another project, with no history and nothing to save.
    pub(crate) fn open(&mut self, project: Project) {
        let project = Arc::new(project);
        *self = Self { saved: Arc::clone(&project), project, revision: self.revision + 1, ..Self::default() };
    }

    /// The project.
    pub fn project(&self) -> &Arc<Project> {
        &self.project
    }

    /// Rises whenever the project changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether the project differs from the one last opened or saved.
    pub fn is_dirty(&self) -> bool {
        self.dirty
    }

    /// Notes that the project's file now holds `saved`.
    pub(crate) fn mark_saved(&mut self, saved: Arc<Project>) {
        self.saved = saved;
        self.dirty = !Arc::ptr_eq(&self.project, &self.saved) && self.project != self.saved;
    }

    /// Makes an edit. It joins the step before if both have one label and one `gesture`.
    pub(crate) fn apply(&mut self, edit: Edit, gesture: Option<u64>) {
        let mut project = Project::clone(&self.project);
        (edit.change)(&mut project);
        if edit.replaces || project != *self.project {
            let before = std::mem::replace(&mut self.project, Arc::new(project));
            self.history.record(before, &self.selection, edit.label, gesture);
            self.note_change();
        }
    }

    /// The label of the step that undo would take back.
    pub fn undo_label(&self) -> Option<&str> {
        self.history.undo_label()
    }

    /// The label of the step that redo would make again.
    pub(crate) fn redo_label(&self) -> Option<&str> {
        self.history.redo_label()
    }

    /// Takes back one step, if there is one.
    pub(crate) fn undo(&mut self) {
        self.history.undo(&mut self.project, &mut self.selection);
        self.note_change();
    }

    /// Makes again the step last taken back, if there is one.
    pub(crate) fn redo(&mut self) {
        self.history.redo(&mut self.project, &mut self.selection);
        self.note_change();
    }

    /// Notes that the latest edit itself moved the selection, so that redo does too.
    pub(crate) fn selection_follows_edit(&mut self) {
        self.history.set_selection_after(&self.selection);
    }

    fn note_change(&mut self) {
        self.revision += 1;
        self.mark_saved(Arc::clone(&self.saved));
    }
}
