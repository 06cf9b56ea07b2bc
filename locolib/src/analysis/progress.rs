//! Watching and stopping long work.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::level::{Failure, Generation, Level, Section, Stream};

/// How far some work has come, and a way to stop it. Clones share one state: give one to the work and keep one.
///
/// ```
/// let watcher = locolib::analysis::Progress::new();
/// let worker = watcher.clone();
/// worker.start(200);
/// worker.advance(50);
/// assert_eq!(watcher.fraction(), 0.25);
/// watcher.cancel();
/// assert!(worker.is_cancelled());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<State>);

#[derive(Debug, Default)]
struct State {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

/// The work was stopped by [`Progress::cancel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

impl Progress {
    /// Nothing done, and not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// The units of work that are finished.
    pub fn done(&self) -> u64 {
        self.0.done.load(Relaxed)
    }

    /// The units of work in all, or 0 before the work starts.
    pub fn total(&self) -> u64 {
        self.0.total.load(Relaxed)
    }

    /// The share that is finished, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.done() as f64 / self.total().max(1) as f64).min(1.0) as f32
    }

    /// Asks the work to stop soon.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether the work was asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// For the work: begins `total` units.
    pub fn start(&self, total: u64) {
        self.0.done.store(0, Relaxed);
        self.0.total.store(total, Relaxed);
    }

    /// For the work: counts `units` more as finished.
    pub fn advance(&self, units: u64) {
        self.0.done.fetch_add(units, Relaxed);
    }

    /// For the work: an error if it should stop.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }

    /// For the work: finishes `generation`, unless it is cancelled first.
    pub fn finish(&self, generation: &mut Generation) -> Result<Result<Level, Box<Failure>>, Cancelled> {
        self.repeat(|tries| generation.step(tries))
    }

    /// For the work: takes the next section of `stream`, unless it is cancelled first.
    pub fn next_section(&self, stream: &mut Stream) -> Result<Result<Arc<Section>, Box<Failure>>, Cancelled> {
        self.repeat(|tries| stream.step(tries).then(|| stream.next_section()))
    }

    /// Has `step` generate for that many tries, until it gives a result or the work is cancelled.
    pub(super) fn repeat<T>(&self, mut step: impl FnMut(u64) -> Option<T>) -> Result<T, Cancelled> {
        const TRIES_BETWEEN_CHECKS: u64 = 10_000;
        loop {
            self.check()?;
            if let Some(outcome) = step(TRIES_BETWEEN_CHECKS) {
                return Ok(outcome);
            }
        }
    }
}
