//! The result of an import that has not been made yet.

use std::sync::{Arc, OnceLock};

use crate::Cx;
use crate::live::Live;

/// Reads a `File` once, and works out its `Outcome` off the UI thread whenever the `Options` or the project change.
pub(super) struct Preview<File, Options, Outcome> {
    file: Arc<OnceLock<File>>,
    outcome: Live<(Options, u64), Outcome>,
}

impl<File, Options, Outcome> Default for Preview<File, Options, Outcome> {
    fn default() -> Self {
        Self { file: Arc::default(), outcome: Live::default() }
    }
}

impl<File, Options, Outcome> Preview<File, Options, Outcome>
where
    File: Send + Sync + 'static,
    Options: Clone + PartialEq + Send + 'static,
    Outcome: Send + 'static,
{
    pub fn update(
        &mut self,
        cx: &Cx<'_>,
        options: &Options,
        open: impl FnOnce() -> File + Send + 'static,
        work: fn(&File, &locolib::Project, &Options) -> Outcome,
    ) {
        let (file, project) = (Arc::clone(&self.file), cx.snapshot());
        self.outcome.update(cx.ctx, (options.clone(), cx.revision), move |(options, _), _| {
            Ok(work(file.get_or_init(open), &project, &options))
        });
    }

    pub fn file(&self) -> Option<&File> {
        self.file.get()
    }

    /// The newest, which may be for earlier options.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.get()
    }

    /// The outcome, if it is that of the options as they stand.
    pub fn current(&mut self) -> Option<&mut Outcome> {
        let is_current = self.outcome.is_current();
        self.outcome.get_mut().filter(|_| is_current)
    }
}
