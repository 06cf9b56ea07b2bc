//! The search over sections.
//!
//! It is depth-first, with a whole section as its step. A section is given to the game only once several more are known
//! to fit after it. Until then, one whose successors keep failing is drawn again.

use std::fmt;
use std::sync::Arc;

use super::check::can_stream;
use super::save::{Draft, SavedStream};
use super::section::{Section, seam_after};
use crate::level::attempt::Setup;
use crate::level::failure::{Cause, Failure};
use crate::level::generation::Generation;
use crate::level::output::Level;
use crate::level::parameters::PARAMETERS;
use crate::level::seam::Seam;
use crate::problem::{Path, Problems};
use crate::random::{Fingerprint, Random};

/// How a [`Stream`] runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StreamOptions {
    /// How many earlier sections each keeps clear of, and so how many a game may leave standing. The default is 8.
    /// A section always keeps clear of the one before it.
    pub behind: usize,
}

impl Default for StreamOptions {
    fn default() -> Self {
        Self { behind: 8 }
    }
}

impl StreamOptions {
    /// The most sections that can be kept behind.
    pub const MAX_BEHIND: usize = 10_000;

    /// Sets [`behind`](Self::behind).
    #[must_use]
    pub fn with_behind(mut self, behind: usize) -> Self {
        self.behind = behind;
        self
    }
}

/// An endless level, one [`Section`] at a time. [`Generator::stream`](crate::level::Generator::stream) makes one.
///
/// The sections follow from the recipe, the seed and the options, however the work is split and whenever it is saved.
///
/// ```
/// let generator = locolib::Project::sample().generator("endless")?;
/// let mut stream = generator.stream(7, Default::default())?;
/// let first = stream.next_section()?;
/// while !stream.step(200) {
///     // Draw a frame here.
/// }
/// let second = stream.next_section()?;
/// assert_eq!(second.origin, first.level.rooms[first.level.goal].position);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Stream {
    setup: Arc<Setup>,
    state: SavedStream,
    /// The search in hand. It is not saved, as it gives the same when it is begun again.
    search: Option<Generation>,
}

impl Stream {
    pub(in crate::level) fn new(setup: Arc<Setup>, seed: u64, options: StreamOptions) -> Result<Self, Problems> {
        let state = SavedStream {
            level: setup.blueprint.name.clone(),
            seed,
            behind: options.behind,
            standing: Default::default(),
            ahead: Default::default(),
            searches: 0,
            usual_work: 0,
            runway: 0,
            furthest: 0,
            stalled_work: 0,
        };
        Self::resume(setup, state)
    }

    pub(in crate::level) fn resume(setup: Arc<Setup>, state: SavedStream) -> Result<Self, Problems> {
        can_stream(&setup.blueprint)?;
        let (mut problems, at) = (Problems::default(), Path::section("levels").key(&setup.blueprint.name));
        if state.behind > StreamOptions::MAX_BEHIND {
            let most = StreamOptions::MAX_BEHIND;
            let message = format!("a stream keeps at most {most} sections behind, not {}", state.behind);
            problems.error(at, message, "lower `behind`");
        } else if let Err(reason) = state.check(&setup.blueprint) {
            problems.error(at, format!("the stream cannot go on: {reason}"), "begin a new stream");
        }
        problems.into_result().map(|()| Self { setup, state, search: None })
    }

    /// Works ahead for about `tries` tries, as [`Generation::step`] does. Gives `true` once
    /// [`next_section`](Self::next_section) would answer at once. Until that is called it then does nothing.
    pub fn step(&mut self, tries: u64) -> bool {
        let mut left = tries.max(1);
        while left > 0 && !self.is_ready() && !self.is_stuck() {
            left = left.saturating_sub(self.work(left));
        }
        self.is_ready() || self.is_stuck()
    }

    /// Does the work that is left, and gives the next section. The oldest is dropped if more than `behind` precede it.
    pub fn next_section(&mut self) -> Result<Arc<Section>, Box<Failure>> {
        self.step(u64::MAX);
        let is_ready = self.is_ready();
        let section = self.state.ahead.pop_front_if(|_| is_ready).ok_or_else(|| self.failure())?.section;
        let standing = &mut self.state.standing;
        standing.push_back(section.clone());
        standing.drain(..standing.len().saturating_sub(self.state.behind + 1));
        Ok(section)
    }

    /// The sections that were given and not yet dropped, the oldest first. No two of them overlap.
    pub fn sections(&self) -> impl DoubleEndedIterator<Item = &Arc<Section>> + ExactSizeIterator {
        self.state.standing.iter()
    }

    /// What [`Generator::resume`](crate::level::Generator::resume) goes on from.
    pub fn save(&self) -> SavedStream {
        self.state.clone()
    }

    fn is_ready(&self) -> bool {
        self.state.ahead.len() > PARAMETERS.sections_ahead
    }

    fn is_stuck(&self) -> bool {
        let allowed = self.setup.patience * 2.0 * PARAMETERS.base_work;
        self.state.stalled_work as f64 > allowed + 64.0 * self.usual_work() as f64
    }

    /// Before any section is made, it is a guess from the recipe's size.
    fn usual_work(&self) -> u64 {
        let guess = || 8 * self.setup.blueprint.typical_rooms() as u64;
        Some(self.state.usual_work).filter(|&work| work > 0).unwrap_or_else(guess)
    }

    /// Some kits can never give their goal a wide view, so the width that worked last is tried, and now and then a wider.
    fn runway(&self) -> usize {
        let (mut random, widths) = (Random::new(self.state.searches, "runway"), PARAMETERS.runway_spreads.len());
        if self.state.stalled_work > PARAMETERS.any_runway_after * self.usual_work() {
            return random.below(widths);
        }
        self.state.runway.min(widths - 1).saturating_sub(random.chance(0.25).into())
    }

    /// Goes on with the search in hand, or begins one. Gives the work that this took.
    fn work(&mut self, tries: u64) -> u64 {
        // A walled-in section looks like a hard one, so a search is cut short, and the later the longer a stall lasts.
        let allowed = PARAMETERS.section_work * self.usual_work() + self.state.stalled_work / PARAMETERS.stall_share;
        let Some(search) = &mut self.search else {
            let behind = self.state.sections().rev().take(self.state.behind.max(1));
            let spread = PARAMETERS.runway_spreads[self.runway()];
            let seam = Seam { spread, ..seam_after(&self.setup.blueprint, self.state.seed, behind) };
            let plans = self.state.stalled_work / (PARAMETERS.replan_section_after * self.usual_work());
            let seed = Fingerprint(seam.seed).with(seam.section.into()).with(plans).0;
            let rooms = seam.behind.spots.len();
            self.search = Some(Generation::of_section(self.setup.clone(), seed, seam, self.state.searches));
            return 1 + rooms as u64;
        };
        let before = search.work();
        let outcome = search.step(tries.min(allowed - before));
        let work = search.work();
        if outcome.is_some() || work >= allowed {
            self.state.runway = if matches!(outcome, Some(Ok(_))) { self.runway() } else { self.state.runway };
            (self.search, self.state.searches) = (None, self.state.searches + 1);
            self.state.stalled_work += work;
            match outcome {
                Some(Ok(level)) => self.append(level, work),
                _ => self.back_out(),
            }
        }
        (work - before).max(1)
    }

    fn append(&mut self, level: Level, work: u64) {
        self.state.usual_work = (7 * self.usual_work() + work).div_ceil(8);
        let (state, [untried, proven]) = (&mut self.state, PARAMETERS.section_chances);
        let section = Arc::new(Section::new(level, state.sections().next_back()));
        if section.number() >= state.furthest {
            (state.furthest, state.stalled_work) = (section.number().saturating_add(1), 0);
            state.ahead.iter_mut().for_each(|draft| draft.chances = proven);
        }
        state.ahead.push_back(Draft { section, chances: untried });
    }

    /// Counts a failure against the newest section. One that has had its chances goes, which counts against the next.
    fn back_out(&mut self) {
        while let Some(draft) = self.state.ahead.back_mut() {
            draft.chances = draft.chances.saturating_sub(1);
            if draft.chances > 0 {
                return;
            }
            self.state.ahead.pop_back();
        }
    }

    /// Where not even the first section could be made, the recipe's own failure says more.
    fn failure(&self) -> Box<Failure> {
        let alone = || Generation::new(self.setup.clone(), self.state.seed, None, 1.0).finish().err();
        let walled_in = || Box::new(Failure::new(&self.state.level, self.state.seed, Cause::NoWayOn));
        (self.state.furthest == 0).then(alone).flatten().unwrap_or_else(walled_in)
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (level, seed) = (&self.state.level, &self.state.seed);
        f.debug_struct("Stream").field("level", level).field("seed", seed).finish_non_exhaustive()
    }
}
