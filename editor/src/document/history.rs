//! Undo and redo. A step keeps the patches that its edits swapped in, which now hold what those replaced.

use std::collections::VecDeque;

use locolib::Project;

use super::snapshot::{Twin, Twins};
use crate::job;
use crate::selection::Selection;

/// The oldest steps are forgotten beyond this many.
const MAX_STEPS: usize = 1000;

/// Names one state of the project. Undo and redo return to earlier names.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Moment(u64);

#[derive(Default)]
pub(super) struct History {
    undo: VecDeque<Step>,
    redo: Vec<Step>,
    /// The gesture that made the newest step, while more edits may join it, and what the last of them overwrote.
    open: Option<(u64, Option<Vec<u64>>)>,
    /// That before the oldest step, and the last that was named.
    first: Moment,
    last: Moment,
}

struct Step {
    label: String,
    /// In the order in which they are to be swapped next.
    patches: VecDeque<Twins>,
    after: Moment,
    selection_before: Selection,
    selection_after: Selection,
}

impl History {
    pub fn now(&self) -> Moment {
        self.undo.back().map_or(self.first, |step| step.after)
    }

    /// Notes that `patches` have just been swapped into `project`. They join the step before if both have one label
    /// and one `gesture`.
    pub fn record(
        &mut self,
        project: &mut Project,
        patches: Vec<Twins>,
        selection: &Selection,
        label: String,
        gesture: u64,
    ) {
        let targets: Option<Vec<_>> = patches.iter().map(|patch| patch.own.target()).collect();
        let open = self.open.take().filter(|(own, _)| *own == gesture && self.undo_label() == Some(&label));
        if open.is_none() {
            let (selection_before, selection_after) = (selection.clone(), selection.clone());
            self.undo.push_back(Step {
                label,
                patches: VecDeque::new(),
                after: self.last,
                selection_before,
                selection_after,
            });
        }
        if !self.redo.is_empty() {
            job::discard(std::mem::take(&mut self.redo));
        }
        let Some(step) = self.undo.back_mut() else { return };
        // A drag overwrites the same in every frame, and only what was there first is worth keeping.
        if open.as_ref().is_none_or(|(_, earlier)| earlier.is_none() || *earlier != targets) {
            patches.into_iter().for_each(|patch| step.patches.push_front(patch));
        }
        self.last.0 += 1;
        step.after = self.last;
        if open.is_some() && step.patches.iter().all(|Twins { own, .. }| own.target().is_some() && own.is_idle(project))
        {
            self.undo.pop_back();
        } else {
            self.open = Some((gesture, targets));
        }
        if self.undo.len() > MAX_STEPS {
            self.first = self.undo.pop_front().map_or(self.first, |oldest| oldest.after);
        }
    }

    pub fn set_selection_after(&mut self, selection: &Selection) {
        if let Some(step) = self.undo.back_mut().filter(|_| self.open.is_some()) {
            step.selection_after = selection.clone();
        }
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.undo.back().map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.redo.last().map(|step| step.label.as_str())
    }

    /// Gives the twins of the patches, in the order in which those went in.
    pub fn undo(&mut self, project: &mut Project, selection: &mut Selection) -> Vec<Twin> {
        let Some(mut step) = self.undo.pop_back() else { return Vec::new() };
        (*selection, self.open) = (step.selection_before.clone(), None);
        let twins = step.cross(project);
        self.redo.push(step);
        twins
    }

    /// Likewise.
    pub fn redo(&mut self, project: &mut Project, selection: &mut Selection) -> Vec<Twin> {
        let Some(mut step) = self.redo.pop() else { return Vec::new() };
        (*selection, self.open) = (step.selection_after.clone(), None);
        let twins = step.cross(project);
        self.undo.push_back(step);
        twins
    }
}

impl Step {
    fn cross(&mut self, project: &mut Project) -> Vec<Twin> {
        let twins = self.patches.iter().map(|patch| Twin::clone(&patch.twin)).collect();
        self.patches.iter_mut().for_each(|patch| patch.own.swap(project));
        self.patches.make_contiguous().reverse();
        twins
    }
}
