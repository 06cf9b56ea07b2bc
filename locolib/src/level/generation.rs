//! One seed on its way through the stages.

use std::fmt;
use std::sync::Arc;

use super::compile::Blueprint;
use super::finish::Finish;
use super::keep::Keep;
use super::place::{Log, Restart, Search};
use super::plan::{Again, Plan};
use super::specials::Specials;
use super::{Cause, Effort, Event, Failure, Level};
use crate::random::Random;

/// The work that any level may take, and the work that each step placed adds to it.
/// Only progress earns more, so a huge level that cannot be built fails as quickly as a small one.
const BASE_WORK: f64 = 3e6;
const WORK_PER_STEP: f64 = 400.0;

/// The further share of the work over which a failing search lowers its demand for a telling dead end.
const GRACE: f64 = 0.25;

enum Stage {
    Plan(Restart),
    Place,
    Specials(Specials),
    Finish(Box<Finish>),
    Done,
}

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
    blueprint: Arc<Blueprint>,
    work: Work,
}

/// The state of a [`Generation`], apart from the blueprint that it reads.
struct Work {
    seed: u64,
    keep: Option<Box<Keep>>,
    patience: f64,
    stage: Stage,
    search: Search,
    /// Each stage has its own stream, so that retries never disturb the plan.
    plan_random: Random,
    place_random: Random,
    log: Log,
    /// The most steps that any attempt has placed.
    furthest: usize,
    /// The exits where no special room fitted.
    blocked: u64,
}

type Outcome = Result<Level, Box<Failure>>;

impl Generation {
    pub(super) fn new(blueprint: Arc<Blueprint>, seed: u64, keep: Option<Keep>, patience: f64) -> Self {
        let work = Work {
            seed,
            keep: keep.map(Box::new),
            patience,
            stage: Stage::Plan(Restart::All),
            search: Search::default(),
            plan_random: Random::new(seed, "plan"),
            place_random: Random::new(seed, "place"),
            log: Log::default(),
            furthest: 0,
            blocked: 0,
        };
        Self { blueprint, work }
    }

    /// Works for about `tries` tries, and gives the result once there is one. After that it gives `None`.
    ///
    /// A try takes about a tenth of a microsecond to a microsecond. Planning, and one attempt to close a loop, are not split.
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
        self.work.log.effort
    }

    /// About how far it has come, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let (placed, steps) = self.work.search.progress();
        match self.work.stage {
            Stage::Done => 1.0,
            _ => 0.95 * (placed.max(self.work.furthest) as f32 / steps.max(1) as f32).min(1.0),
        }
    }

    /// How many special rooms of the finished level did not fit. The level shows only those that left a wall.
    #[cfg(feature = "analysis")]
    pub(crate) fn blocked_specials(&self) -> u64 {
        self.work.blocked
    }

    fn run(&mut self, tries: u64, mut observer: Option<&mut dyn FnMut(Event)>) -> Option<Outcome> {
        let until = self.work.log.work.saturating_add(tries.max(1));
        while self.work.log.work < until && !matches!(self.work.stage, Stage::Done) {
            self.work.log.recording = observer.is_some();
            let outcome = self.work.advance(&self.blueprint);
            if self.work.log.recording {
                let events = self.work.log.events.drain(..);
                if let Some(observer) = &mut observer {
                    events.for_each(observer);
                }
            }
            if outcome.is_some() {
                self.work.stage = Stage::Done;
                return outcome.map(|outcome| outcome.map(|level| *level));
            }
        }
        None
    }
}

impl fmt::Debug for Generation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generation")
            .field("level", &self.blueprint.name)
            .field("seed", &self.work.seed)
            .finish_non_exhaustive()
    }
}

impl Work {
    #[inline]
    fn advance(&mut self, blueprint: &Blueprint) -> Option<Result<Box<Level>, Box<Failure>>> {
        let Self { search, log, .. } = self;
        let setback = match &mut self.stage {
            Stage::Plan(_) => self.plan(blueprint).err(),
            Stage::Place if search.is_complete() => {
                let mut specials =
                    Specials::new(blueprint, search, self.keep.as_deref(), self.seed ^ log.effort.restarts << 48);
                let settled = specials.settle_debts(blueprint, search, log);
                self.stage = Stage::Specials(specials);
                settled.err().map(|template| missing(blueprint, template))
            }
            Stage::Place => return self.place(blueprint).map(Err),
            Stage::Specials(specials) => {
                if !specials.advance(blueprint, search, log) {
                    let blocked = std::mem::take(&mut specials.blocked);
                    self.blocked = blocked.iter().map(|doors| u64::from(doors.count_ones())).sum();
                    self.stage = Stage::Finish(Box::new(Finish::new(blueprint, search, blocked, self.seed)));
                }
                None
            }
            Stage::Finish(finish) => {
                log.work += 1;
                if finish.advance(blueprint, search) {
                    return None;
                }
                let Stage::Finish(finish) = std::mem::replace(&mut self.stage, Stage::Done) else { return None };
                let level = finish.into_level(blueprint, search, self.keep.as_deref());
                match blueprint.custom.iter().find(|constraint| !constraint.accepts(&level)) {
                    None => return Some(Ok(Box::new(level))),
                    Some(constraint) => Some(Cause::Refused(constraint.name().into())),
                }
            }
            Stage::Done => None,
        };
        let cause = setback?;
        if matches!(cause, Cause::Stale(_)) || self.spent() >= 1.0 {
            return Some(Err(Box::new(Failure::new(blueprint, self.seed, cause))));
        }
        self.restart(Restart::All);
        None
    }

    /// The share of the allowed work that is used.
    #[inline]
    fn spent(&self) -> f64 {
        let furthest = self.furthest.max(self.search.progress().0);
        self.log.work as f64 / (self.patience * BASE_WORK + self.patience.max(1.0) * WORK_PER_STEP * furthest as f64)
    }

    fn plan(&mut self, blueprint: &Blueprint) -> Result<(), Cause> {
        let again = match &self.stage {
            Stage::Plan(Restart::Links(links)) => Some(Again { plan: &self.search.plan, except: links }),
            _ => None,
        };
        let drawn = Plan::draw(blueprint, self.keep.as_deref(), again, &mut self.plan_random);
        self.log.work += blueprint.typical_rooms + 16;
        let plan = drawn.map_err(|template| missing(blueprint, template))?;
        self.search = Search::new(blueprint, plan, u32::from(self.log.effort.restarts > 0));
        self.stage = Stage::Place;
        let Some(keep) = &self.keep else { return Ok(()) };
        keep.put_down(blueprint, &mut self.search, &mut self.place_random, &mut self.log).map_err(Cause::Stale)
    }

    /// Once the work is spent, the search goes on to a dead end about as far on as its furthest, and reports that.
    #[inline]
    fn place(&mut self, blueprint: &Blueprint) -> Option<Box<Failure>> {
        let spent = if self.log.effort.dead_ends > 0 { self.spent() } else { 0.0 };
        self.log.recording |= spent >= 1.0;
        let miss = self.search.advance(blueprint, &mut self.place_random, &mut self.log).err()?;
        if spent >= 1.0 {
            let far_enough = self.furthest.max(self.search.progress().0) as f64 * (1.0 - (spent - 1.0) / GRACE);
            if self.search.placed() as f64 >= far_enough.ceil() {
                return Some(Box::new(self.search.failure(blueprint, self.seed, &self.log.events)));
            }
        }
        if let Some(restart) = self.search.retreat(miss, blueprint, &mut self.place_random, &mut self.log) {
            self.restart(restart);
        }
        None
    }

    fn restart(&mut self, restart: Restart) {
        self.furthest = self.furthest.max(self.search.progress().0);
        self.log.effort.restarts += 1;
        self.log.record(|| Event::Restarted);
        self.stage = Stage::Plan(restart);
    }
}

fn missing(blueprint: &Blueprint, template: usize) -> Cause {
    Cause::Missing(blueprint.catalogue.templates[template].name.clone())
}
