//! A result that follows its inputs, worked out off the UI thread.

use std::time::{Duration, Instant};

use egui::Ui;
use locolib::analysis::{Cancelled, LabError};

use crate::job::{self, Job, Worker};

/// Work that ends within this shows in the frame that asked for it.
const PATIENCE: Duration = Duration::from_millis(3);
/// Work that ends within this shows no progress bar, which would only flicker.
pub const QUIET: Duration = Duration::from_millis(200);
/// Work that is out of date and does not stop is left to itself after this long.
const GRACE: Duration = Duration::from_secs(2);

/// The newest result for inputs `K`. The one before stays until it is replaced, so that nothing flickers.
pub struct Live<K, T> {
    /// The inputs last asked for, and since when.
    wanted: Option<(K, Instant)>,
    /// Whether the work for them has yet to start.
    is_owed: bool,
    run: Option<Run<K, T>>,
    /// Whether the last work was too slow for a frame to wait for the next.
    was_slow: bool,
    result: Option<T>,
    /// The inputs of the last result.
    result_of: Option<K>,
    /// Whether the user cancelled the work for the wanted inputs.
    is_stopped: bool,
}

struct Run<K, T> {
    inputs: K,
    job: Job<Result<T, Cancelled>>,
}

impl<K, T> Default for Live<K, T> {
    fn default() -> Self {
        let (wanted, is_owed, run, was_slow, result, result_of, is_stopped) = Default::default();
        Self { wanted, is_owed, run, was_slow, result, result_of, is_stopped }
    }
}

impl<K: Clone + PartialEq + Send + 'static, T: Send + 'static> Live<K, T> {
    /// Asks, every frame, for the result of `work` on `inputs`. Returns whether one for them has just come.
    ///
    /// One job runs at a time, so a drag skips values and piles up no threads.
    pub fn update(
        &mut self,
        ctx: &egui::Context,
        inputs: K,
        work: impl FnOnce(K, &Worker<Result<T, Cancelled>>) -> Result<T, Cancelled> + Send + 'static,
    ) -> bool {
        if self.wanted.as_ref().is_none_or(|(wanted, _)| *wanted != inputs) {
            (self.wanted, self.is_owed, self.is_stopped) = (Some((inputs.clone(), Instant::now())), true, false);
            self.run.iter().for_each(|run| run.job.cancel());
        }
        let has_come = self.collect(Duration::ZERO);
        if !self.is_owed {
            return has_come;
        }
        if let Some(left) = self.run.as_ref().and_then(|run| GRACE.checked_sub(run.job.duration())) {
            ctx.request_repaint_after(left);
            return false;
        }
        let run = Run { inputs: inputs.clone(), job: Job::spawn(ctx, move |worker| work(inputs, worker)) };
        (self.run, self.is_owed) = (Some(run), false);
        self.collect(if self.was_slow { Duration::ZERO } else { PATIENCE })
    }

    /// The same for work that is known to be quick, which it does at once.
    pub fn update_here(&mut self, inputs: K, work: impl FnOnce() -> T) {
        if self.result_of.as_ref() != Some(&inputs) {
            self.settle_on(inputs);
            self.result = Some(work());
        }
    }

    /// Stops any work that is under way, until the next [`Live::update`].
    pub fn pause(&mut self) {
        self.collect(Duration::ZERO);
        self.is_owed |= self.run.take().is_some();
    }

    /// Takes these inputs as dealt with, and gives up any work under way.
    pub fn settle_on(&mut self, inputs: K) {
        let wanted = Some((inputs.clone(), Instant::now()));
        *self = Self { wanted, result_of: Some(inputs), ..Self::default() };
    }

    /// The newest result, which may be partial or for earlier inputs.
    pub fn get(&self) -> Option<&T> {
        self.result.as_ref()
    }

    /// The same, to change.
    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.result.as_mut()
    }

    /// The same, to keep.
    pub fn take(&mut self) -> Option<T> {
        self.result.take()
    }

    /// Whether the last result, partial or whole, is for the inputs last asked for.
    pub fn is_current(&self) -> bool {
        !self.is_owed && self.result_of.as_ref() == self.wanted.as_ref().map(|(wanted, _)| wanted)
    }

    /// Whether [`Live::show_progress`] has anything to show. If it soon may, the window wakes then.
    pub fn is_slow(&self, ctx: &egui::Context) -> bool {
        let Some((_, since)) = self.wanted.as_ref().filter(|_| self.run.is_some()) else { return self.is_stopped };
        QUIET.checked_sub(since.elapsed()).inspect(|&left| ctx.request_repaint_after(left)).is_none()
    }

    /// A progress bar that can cancel the work, and after that a button that starts it again.
    pub fn show_progress(&mut self, ui: &mut Ui, doing: &str) {
        match &self.run {
            _ if !self.is_slow(ui) => {}
            Some(run) => run.job.show(ui, doing),
            None => {
                ui.weak("Stopped.");
                if ui.button("Start again").clicked() {
                    self.wanted = None;
                    ui.request_repaint();
                }
            }
        }
    }

    /// Returns whether a result has come.
    fn collect(&mut self, patience: Duration) -> bool {
        let Some(Run { inputs, job }) = &mut self.run else { return false };
        let outcome = job.wait(patience);
        let (has_come, was_cancelled) = (matches!(outcome, Some(Ok(_))), matches!(outcome, Some(Err(Cancelled))));
        if let Some(Ok(result)) = outcome {
            // What took long to make may take long to free.
            let earlier = self.result.replace(result).filter(|_| job.duration() > PATIENCE);
            earlier.into_iter().for_each(job::discard);
            self.result_of = Some(inputs.clone());
        }
        if job.is_done() {
            // Work that was cut short says nothing of how long it takes.
            self.was_slow = job.duration() > PATIENCE || self.was_slow && was_cancelled;
            (self.run, self.is_stopped) = (None, was_cancelled && !self.is_owed);
        }
        has_come
    }
}

/// What the lab gave, unless it was stopped.
pub fn unless_cancelled<T>(result: Result<T, LabError>) -> Result<Result<T, LabError>, Cancelled> {
    match result {
        Err(LabError::Cancelled(cancelled)) => Err(cancelled),
        result => Ok(result),
    }
}
