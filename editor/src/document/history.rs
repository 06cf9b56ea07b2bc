//! Undo and redo, by keeping the project as it was: no edit needs an inverse, so none can have a wrong one.

use std::collections::VecDeque;
use std::sync::Arc;

use locolib::Project;
use locolib::problem::Path;

use super::difference::Difference;

/// The oldest steps are forgotten beyond this many.
const MAX_STEPS: usize = 1000;

#[derive(Default)]
pub(super) struct History {
    undo: VecDeque<Step>,
    redo: Vec<Step>,
    /// The gesture that made the newest step, while more edits may join it.
    gesture: Option<u64>,
}

struct Step {
    label: String,
    far_side: Kept,
    selection_before: Path,
    selection_after: Path,
}

/// The project on the far side of a step.
enum Kept {
    /// While edits may still change the near side.
    Whole(Arc<Project>),
    /// By how it differs from the near side.
    Thinned(Box<Difference>),
}

impl Kept {
    fn thinned(project: Arc<Project>, near_side: &Project) -> Self {
        Self::Thinned(Box::new(Difference::new(Arc::unwrap_or_clone(project), near_side)))
    }
}

impl History {
    /// Notes that `before` has just been replaced.
    pub fn record(&mut self, before: Arc<Project>, selection: &Path, label: String, gesture: Option<u64>) {
        let joins = gesture.is_some() && gesture == self.gesture && self.undo_label() == Some(&label);
        self.gesture = gesture;
        if joins {
            return;
        }
        if let Some(mut step) = self.undo.pop_back() {
            if let Kept::Whole(project) = step.far_side {
                step.far_side = Kept::thinned(project, &before);
            }
            self.undo.push_back(step);
        }
        let (selection_before, selection_after) = (selection.clone(), selection.clone());
        self.redo.clear();
        self.undo.push_back(Step { label, far_side: Kept::Whole(before), selection_before, selection_after });
        if self.undo.len() > MAX_STEPS {
            self.undo.pop_front();
        }
    }

    pub fn set_selection_after(&mut self, selection: &Path) {
        if let Some(step) = self.undo.back_mut() {
            step.selection_after = selection.clone();
        }
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.undo.back().map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.redo.last().map(|step| step.label.as_str())
    }

    pub fn undo(&mut self, project: &mut Arc<Project>, selection: &mut Path) {
        if let Some(step) = self.undo.pop_back() {
            (*selection, self.gesture) = (step.selection_before.clone(), None);
            self.redo.push(step.crossed(project));
        }
    }

    pub fn redo(&mut self, project: &mut Arc<Project>, selection: &mut Path) {
        if let Some(step) = self.redo.pop() {
            (*selection, self.gesture) = (step.selection_after.clone(), None);
            self.undo.push_back(step.crossed(project));
        }
    }
}

impl Step {
    /// Puts the far side in place of `project`, and keeps that one instead.
    fn crossed(self, project: &mut Arc<Project>) -> Self {
        let far_side = match self.far_side {
            Kept::Whole(whole) => whole,
            Kept::Thinned(difference) => Arc::new(difference.restore(project)),
        };
        let near_side = std::mem::replace(project, far_side);
        Self { far_side: Kept::thinned(near_side, project), ..self }
    }
}
