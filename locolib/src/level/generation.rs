//! A level that is generated a little at a time.

use std::fmt;
use std::sync::Arc;

use super::attempt::{Attempt, Outcome, Setup};
use super::keep::Keep;
use super::seam::Seam;
use super::trace::{Effort, Event};

/// A level being generated, a little at a time. [`Generator::start`](super::Generator::start) makes one.
///
/// However the work is split, the level is the one that [`Generator::generate`](super::Generator::generate) gives.
///
/// ```
/// let generator = locolib::Project::sample().generator("sector")?;
/// let mut generation = generator.start(7);
/// let level = loop {
///     // Draw a frame here.
///     if let Some(result) = generation.step(20) {
///         break result?;
///     }
/// };
/// assert_eq!(level, generator.generate(7)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Generation {
    setup: Arc<Setup>,
    attempt: Attempt,
}

impl Generation {
    /// It takes `share` of the work that the setup allows.
    pub(super) fn new(setup: Arc<Setup>, seed: u64, keep: Option<Keep>, share: f64) -> Self {
        Self { attempt: Attempt::new(&setup.blueprint, seed, keep, share * setup.patience), setup }
    }

    /// A section of a stream. It never gives up, as the stream decides when it has had its share of the work.
    pub(super) fn of_section(setup: Arc<Setup>, seed: u64, seam: Seam, search: u64) -> Self {
        Self { attempt: Attempt::new(&setup.blueprint, seed, None, f64::INFINITY).with_seam(seam, search), setup }
    }

    /// The tries so far, and other work of about their cost.
    pub(super) fn work(&self) -> u64 {
        self.attempt.log().work
    }

    /// Works for about `tries` tries, and gives the result once there is one. After that it gives `None`.
    ///
    /// A try takes about a tenth of a microsecond to a microsecond. Planning, one attempt to close a loop or to
    /// place a branch, and the joins, keys and props are not split.
    pub fn step(&mut self, tries: u64) -> Option<Outcome> {
        self.run(tries, None)
    }

    /// Like [`step`](Self::step), and reports everything that the search does.
    pub fn step_traced(&mut self, tries: u64, observer: &mut dyn FnMut(Event)) -> Option<Outcome> {
        self.run(tries, Some(observer))
    }

    /// Does all the work that is left.
    ///
    /// # Panics
    /// If the result was already given.
    pub fn finish(&mut self) -> Outcome {
        self.step(u64::MAX).expect("the result of a generation is given once")
    }

    /// The work so far.
    pub fn effort(&self) -> Effort {
        self.attempt.log().effort
    }

    /// About how far it has come, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.attempt.progress()
    }

    /// For each room of the finished level, its template's position in [`Generator::rooms`](super::Generator::rooms).
    #[cfg(feature = "analysis")]
    pub(crate) fn templates(&self) -> impl Iterator<Item = usize> {
        let variants = &self.setup.blueprint.catalogue.variants;
        self.attempt.layout().spots.iter().map(|spot| variants[spot.placement.variant].template.index())
    }

    /// By rule, how many special rooms of the finished level did not fit. The level shows only those that left a wall.
    #[cfg(feature = "analysis")]
    pub(crate) fn blocked_specials(&self) -> &[u64] {
        &self.attempt.special_misfits
    }

    /// By rule, how many special rooms the finished level has.
    #[cfg(feature = "analysis")]
    pub(crate) fn placed_specials(&self) -> &[u64] {
        &self.attempt.specials_placed
    }

    /// How many pairs of the finished level's doors coincided and were allowed to be joined.
    #[cfg(feature = "analysis")]
    pub(crate) fn joinable_doors(&self) -> u64 {
        self.attempt.joinable
    }

    fn run(&mut self, tries: u64, mut observer: Option<&mut dyn FnMut(Event)>) -> Option<Outcome> {
        let attempt = &mut self.attempt;
        let until = attempt.log().work.saturating_add(tries.max(1));
        while attempt.log().work < until && !attempt.is_done() {
            attempt.log_mut().recording = observer.is_some();
            let outcome = attempt.advance(&self.setup, if observer.is_some() { 0 } else { until });
            if attempt.log().recording {
                let events = attempt.log_mut().events.drain(..);
                if let Some(observer) = &mut observer {
                    events.for_each(observer);
                }
            }
            if let Some(outcome) = outcome {
                return Some(*outcome);
            }
        }
        None
    }
}

impl fmt::Debug for Generation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (level, seed) = (&self.setup.blueprint.name, &self.attempt.seed);
        f.debug_struct("Generation").field("level", level).field("seed", seed).finish_non_exhaustive()
    }
}
