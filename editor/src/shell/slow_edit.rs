//! An edit that takes longer than a frame to work out.

use super::Editor;
use crate::Selection;
use crate::cx::SlowWork;
use crate::document::{Edit, Twins};
use crate::job::{self, Job};

pub(super) struct SlowEdit {
    label: String,
    /// That of the project which it is worked out for.
    revision: u64,
    job: Job<(Vec<Twins>, Selection)>,
}

impl Editor {
    pub(super) fn start_slow_edit(&mut self, label: String, work: SlowWork) {
        let project = self.document.snapshot();
        let job = Job::spawn(&self.ctx, move |_| {
            let (patches, selection) = work(&project);
            (patches.into_iter().map(Twins::of).collect(), selection)
        });
        self.notice = format!("Working: {label}…");
        self.slow_edit = Some(SlowEdit { label, revision: self.document.revision(), job });
    }

    /// Makes the edit once it is ready, unless another has come first.
    pub(super) fn finish_slow_edit(&mut self) {
        let Some((patches, selection)) = self.slow_edit.as_mut().and_then(|edit| edit.job.poll()) else { return };
        let Some(SlowEdit { label, revision, .. }) = self.slow_edit.take() else { return };
        if revision != self.document.revision() {
            self.notice = format!("Did not {label}, because the project changed meanwhile.");
            return job::discard(patches);
        }
        self.apply(Edit::prepared(label, patches));
        self.select(selection);
        if revision != self.document.revision() {
            self.document.selection_follows_edit();
        }
        self.settle();
    }
}
