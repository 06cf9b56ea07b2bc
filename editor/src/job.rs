//! Work that runs off the UI thread.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use locolib::analysis::Progress;

/// Progress and partial results wake the window at most this often.
const REDRAW_EVERY: Duration = Duration::from_millis(100);

/// Work on a thread of its own. Dropping it cancels it.
pub struct Job<T> {
    worker: Arc<Worker<T>>,
}

/// The worker's side of a [`Job`].
pub struct Worker<T> {
    /// How far it has come, and whether it should stop. The library's long calls take it.
    pub progress: Progress,
    ctx: egui::Context,
    started: Instant,
    state: Mutex<State<T>>,
    ended: Condvar,
}

struct State<T> {
    newest: Option<T>,
    /// How long it ran, once it has ended.
    took: Option<Duration>,
}

impl<T: Send + 'static> Job<T> {
    /// Starts `work`. The window wakes when it ends.
    pub fn spawn(ctx: &egui::Context, work: impl FnOnce(&Worker<T>) -> T + Send + 'static) -> Self {
        let worker = Arc::new(Worker {
            progress: Progress::new(),
            ctx: ctx.clone(),
            started: Instant::now(),
            state: Mutex::new(State { newest: None, took: None }),
            ended: Condvar::new(),
        });
        census(ctx).fetch_add(1, Relaxed);
        let ending = Ending(Arc::clone(&worker));
        std::thread::spawn(move || {
            let result = work(&ending.0);
            *ending.0.state() = State { newest: Some(result), took: Some(ending.0.started.elapsed()) };
        });
        Self { worker }
    }

    /// Takes the result, or the newest partial one, if any has come since the last call.
    pub fn poll(&mut self) -> Option<T> {
        self.worker.state().newest.take()
    }

    /// Like [`Job::poll`], after waiting up to `patience` for the end, so that quick work shows in the same frame.
    pub fn wait(&mut self, patience: Duration) -> Option<T> {
        let waited = self.worker.ended.wait_timeout_while(self.worker.state(), patience, |state| state.took.is_none());
        waited.unwrap_or_else(PoisonError::into_inner).0.newest.take()
    }

    /// Whether it has ended and [`Job::poll`] has nothing more to give.
    pub fn is_done(&self) -> bool {
        let state = self.worker.state();
        state.took.is_some() && state.newest.is_none()
    }

    /// How long it ran, or has run so far.
    pub fn duration(&self) -> Duration {
        self.worker.state().took.unwrap_or_else(|| self.worker.started.elapsed())
    }

    /// Asks it to stop. What it returns can still be polled.
    pub fn cancel(&self) {
        self.worker.progress.cancel();
    }

    /// Shows a progress bar and a button that cancels. The window redraws for progress only while this is shown.
    pub fn show(&self, ui: &mut egui::Ui, doing: &str) {
        if self.worker.state().took.is_none() {
            ui.request_repaint_after(REDRAW_EVERY);
        }
        ui.horizontal(|ui| {
            let fraction = self.worker.progress.fraction();
            let text = format!("{doing} {:.0}%", fraction * 100.0);
            ui.add(egui::ProgressBar::new(fraction).desired_width(200.0).text(text));
            if ui.button("Cancel").clicked() {
                self.cancel();
            }
        });
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.worker.progress.cancel();
    }
}

impl<T> Worker<T> {
    /// Hands over a partial result, in place of any that was not yet taken.
    pub fn publish(&self, partial: T) {
        self.state().newest = Some(partial);
        self.ctx.request_repaint_after(REDRAW_EVERY);
    }

    fn state(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Ends the job when its thread ends, even by a panic, so that nothing waits for it for ever.
struct Ending<T>(Arc<Worker<T>>);

impl<T> Drop for Ending<T> {
    fn drop(&mut self) {
        self.0.state().took.get_or_insert(self.0.started.elapsed());
        self.0.ended.notify_all();
        self.0.ctx.request_repaint();
        census(&self.0.ctx).fetch_sub(1, Relaxed);
    }
}

/// Drops something large off the UI thread.
pub fn discard(value: impl Send + 'static) {
    std::thread::spawn(move || drop(value));
}

/// How many jobs of this window are running.
pub fn running(ctx: &egui::Context) -> usize {
    census(ctx).load(Relaxed)
}

fn census(ctx: &egui::Context) -> Arc<AtomicUsize> {
    ctx.data_mut(|data| Arc::clone(data.get_temp_mut_or_default(egui::Id::unique("running jobs"))))
}
