//! The open project. It changes only here, which gives every view undo, the dirty flag and validation.

pub(crate) mod fields;
pub(crate) mod patch;
pub(crate) mod table;

mod findings;
mod history;
mod sections;
mod snapshot;

use locolib::Project;

use crate::job;
use crate::selection::Selection;
pub(crate) use findings::Findings;
use history::History;
pub(crate) use history::Moment;
use patch::Patch;
use sections::{Before, Scope};
use snapshot::Twin;
pub(crate) use snapshot::{Snapshot, Twins};

/// One change to a project. Its label completes "Undo …".
pub(crate) struct Edit<'a> {
    label: String,
    change: Change<'a>,
}

enum Change<'a> {
    Patches(Vec<Box<dyn Patch>>),
    Prepared(Vec<Twins>),
    Function(Scope, Box<dyn FnOnce(&mut Project) + 'a>),
}

impl<'a> Edit<'a> {
    /// It costs what the patches hold.
    pub fn of(label: impl Into<String>, patches: impl IntoIterator<Item = Box<dyn Patch>>) -> Self {
        Self { label: label.into(), change: Change::Patches(patches.into_iter().collect()) }
    }

    /// Its patches have been copied already, by a job.
    pub fn prepared(label: impl Into<String>, patches: Vec<Twins>) -> Self {
        Self { label: label.into(), change: Change::Prepared(patches) }
    }

    /// It may read anything but change only `sections`, and costs a copy of those.
    pub fn within(
        label: impl Into<String>,
        sections: impl IntoIterator<Item: ToString>,
        change: impl FnOnce(&mut Project) + 'a,
    ) -> Self {
        let scope = Some(sections.into_iter().map(|section| section.to_string()).collect());
        Self { label: label.into(), change: Change::Function(scope, Box::new(change)) }
    }

    /// It may change anything, and costs a copy of the project.
    pub fn anywhere(label: impl Into<String>, change: impl FnOnce(&mut Project) + 'a) -> Self {
        Self { label: label.into(), change: Change::Function(None, Box::new(change)) }
    }

    /// Puts another project in place of the one there is.
    pub fn replacing(label: impl Into<String>, project: Project) -> Self {
        Self::of(label, [Box::new(patch::Whole(project)) as Box<dyn Patch>])
    }
}

/// A project, its history and what is selected in it.
pub struct Document {
    project: Project,
    snapshot: Snapshot,
    /// What is selected. Undo and redo return to where their edit was made.
    pub selection: Selection,
    revision: u64,
    history: History,
    /// When the project was as its file has it, or new.
    saved: Option<Moment>,
}

impl Default for Document {
    fn default() -> Self {
        Self::new(Project::default(), 0)
    }
}

impl Document {
    fn new(project: Project, revision: u64) -> Self {
        let (snapshot, history) = (Snapshot::new(project.clone()), History::default());
        Self { project, snapshot, selection: Selection::default(), revision, saved: Some(history.now()), history }
    }

    /// Starts afresh on another project, with no history and nothing to save.
    pub(crate) fn open(&mut self, project: Project) {
        job::discard(std::mem::replace(self, Self::new(project, self.revision + 1)));
    }

    /// The project.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// The project as it is now, for a job.
    pub(crate) fn snapshot(&self) -> Snapshot {
        self.snapshot.clone()
    }

    /// Rises whenever the project changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Where it is in its history.
    pub(crate) fn now(&self) -> Moment {
        self.history.now()
    }

    /// Whether it has steps of history between itself and the project last opened or saved.
    pub fn is_dirty(&self) -> bool {
        self.saved != Some(self.now())
    }

    /// Notes that the project's file now holds the project of that moment, or of none.
    pub(crate) fn mark_saved(&mut self, saved: Option<Moment>) {
        self.saved = saved;
    }

    /// Makes an edit. It joins the step before if both have one label and one `gesture`.
    pub(crate) fn apply(&mut self, edit: Edit<'_>, gesture: u64) {
        let mut patches = match edit.change {
            Change::Patches(patches) => patches.into_iter().map(Twins::of).collect(),
            Change::Prepared(patches) => patches,
            Change::Function(scope, change) => self.patches_of(&scope, change).into_iter().map(Twins::of).collect(),
        };
        patches.retain_mut(|Twins { own, .. }| {
            let changes = !own.is_idle(&mut self.project);
            if changes {
                own.swap(&mut self.project);
            }
            changes
        });
        if !patches.is_empty() {
            let twins = patches.iter().map(|patch| Twin::clone(&patch.twin)).collect();
            self.history.record(&mut self.project, patches, &self.selection, edit.label, gesture);
            self.note_change(twins);
        }
    }

    /// Makes a change and takes it back, which leaves the patches that make it.
    fn patches_of(&mut self, scope: &Scope, change: impl FnOnce(&mut Project)) -> Vec<Box<dyn Patch>> {
        let is_in = |section: &str| scope.as_ref().is_none_or(|scope| scope.iter().any(|own| own == section));
        // A NaN differs from itself, so the rest is checked only if it is equal to its own copy.
        let rest = |project: &Project| Before::of(project, |section| !is_in(section));
        let checked = cfg!(debug_assertions) && rest(&self.project).patches(&mut self.project).is_empty();
        let (before, rest) = (Before::of(&self.project, is_in), checked.then(|| rest(&self.project)));
        change(&mut self.project);
        assert!(rest.is_none_or(|rest| rest.patches(&mut self.project).is_empty()), "an edit left {scope:?}");
        let mut patches = before.patches(&mut self.project);
        patches.iter_mut().for_each(|patch| patch.swap(&mut self.project));
        patches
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
        let patches = self.history.undo(&mut self.project, &mut self.selection);
        self.note_change(patches);
    }

    /// Makes again the step last taken back, if there is one.
    pub(crate) fn redo(&mut self) {
        let patches = self.history.redo(&mut self.project, &mut self.selection);
        self.note_change(patches);
    }

    /// Notes that the latest edit itself moved the selection, so that redo does too.
    pub(crate) fn selection_follows_edit(&mut self) {
        self.history.set_selection_after(&self.selection);
    }

    fn note_change(&mut self, patches: Vec<Twin>) {
        self.revision += 1;
        self.snapshot = self.snapshot.after(patches);
    }
}
