//! The level in view: a seed's, or one reworked from it by hand.

use std::collections::BTreeSet;
use std::sync::Arc;

use locolib::Project;
use locolib::analysis::{Cancelled, Moment, Progress};
use locolib::level::{Change, Failure, Level, ReworkError, Reworked};

use super::figure::Stencils;
use super::picture::Picture;
use super::sketch::Sketch;
use super::source::{Source, generate};
use super::{notes, pins};
use crate::Cx;
use crate::live::Live;

/// How many steps of rework can be taken back.
const STEPS_KEPT: usize = 50;

/// A level that was built, and what the designer has made of it.
#[derive(Clone)]
pub struct Version {
    pub picture: Arc<Picture>,
    pub pins: BTreeSet<usize>,
    /// The seed's own level, which it began as, and what that was generated from.
    origin: Arc<Picture>,
    source: Source,
}

impl Version {
    /// Whether its seed alone would give another level.
    pub fn is_reworked(&self) -> bool {
        self.picture.level.fingerprint != self.origin.level.fingerprint
    }

    /// Whether it is rework that `project` does not hold, and so would be lost with the window.
    pub fn is_unfrozen(&self, project: &Project) -> bool {
        let fingerprint = &self.picture.level.fingerprint;
        self.is_reworked() && !project.frozen.values().any(|frozen| frozen.layout.fingerprint == *fingerprint)
    }

    /// Whether an edit changed neither the seed's own level, now `level`, nor a template that rework brought in.
    fn is_untouched(&self, source: &Source, level: &Level) -> bool {
        let [old, new] = [&self.source, source].map(|source| &source.project().rooms);
        let mut templates = self.picture.level.rooms.iter().map(|room| room.room.as_str());
        self.origin.level == *level && templates.all(|name| old.get(name) == new.get(name))
    }

    /// Its level after a change, under the name that its recipe has now.
    fn changed(&self, source: &Source, change: &Change, seed: u64) -> Result<Reworked, ReworkError> {
        source.project().rework(&Level { level: source.name().into(), ..self.picture.level.clone() }, change, seed)
    }

    /// `level`, with the pins that are still on the same rooms.
    fn then(&self, level: Level) -> Self {
        let pins = pins::followed(&self.pins, &self.picture.level, &level);
        Self {
            picture: Arc::new(Picture::new(level)),
            pins,
            origin: Arc::clone(&self.origin),
            source: self.source.clone(),
        }
    }
}

/// A seed that gave no level.
pub struct Stuck {
    pub failure: Box<Failure>,
    pub sketch: Sketch,
}

/// What is asked for. The number tells one request from the next, and seeds a rework.
#[derive(Clone, PartialEq)]
pub struct Order {
    source: Source,
    seed: u64,
    rework: Option<Change>,
    number: u64,
}

pub enum Made {
    /// With the reason why the pins had to go, if they did.
    Level(Version, Option<String>),
    /// With what was done, and what else came of it.
    Reworked(Version, String, Vec<String>),
    Stuck(Stuck),
    /// A rework found no way, and the level stays.
    Refused(ReworkError),
    /// The recipe has errors, which its source tells.
    Invalid,
}

pub struct Draft {
    pub seed: u64,
    /// The level last built. It stays while the recipe has errors, or the next is on its way.
    pub version: Option<Version>,
    pub stuck: Option<Stuck>,
    pub work: Live<Order, Made>,
    order: Option<Order>,
    /// Versions that a seed cannot bring back, each with the revision at which it was left, unless an edit ended it.
    earlier: Vec<(Version, Option<u64>)>,
}

impl Default for Draft {
    fn default() -> Self {
        Self::on(1)
    }
}

impl Draft {
    pub fn on(seed: u64) -> Self {
        Self { seed, version: None, stuck: None, work: Live::default(), order: None, earlier: Vec::new() }
    }

    /// Whether it has anything that its seed would not give again.
    pub fn holds_rework(&self) -> bool {
        self.version.as_ref().is_some_and(|version| version.is_reworked() || !version.pins.is_empty())
    }

    /// Follows the seed and the project.
    pub fn update(&mut self, cx: &mut Cx<'_>, source: &Source) {
        let number = self.order.as_ref().map_or(0, |order| order.number);
        let order = match self.order.take() {
            Some(order) if order.source == *source && order.seed == self.seed => order,
            _ => Order { source: source.clone(), seed: self.seed, rework: None, number },
        };
        self.order = Some(order.clone());
        let version = self.version.as_ref().filter(|version| version.origin.level.seed == self.seed).cloned();
        let has_come = self.work.update(cx.ctx, order, |order, worker| make(&order, version, &worker.progress));
        match self.work.take().filter(|_| has_come) {
            Some(Made::Level(version, unpinned)) => {
                if let Some(reason) = unpinned {
                    cx.notify(format!("The pins are off: {reason}."));
                }
                self.take_up(cx, version, false);
            }
            Some(Made::Reworked(version, label, notes)) => match self.take_up(cx, version, true) {
                true => notes::tell_of(cx, &label, &notes),
                false => cx.notify("Nothing changed: no other rooms fit there."),
            },
            Some(Made::Stuck(stuck)) => self.stuck = Some(stuck),
            Some(Made::Refused(refusal)) => notes::refuse(cx, &refusal),
            Some(Made::Invalid) => self.stuck = None,
            None => {}
        }
    }

    /// Puts a version in view. Gives whether it replaces one that no seed brings back, or that a rework has changed.
    fn take_up(&mut self, cx: &Cx<'_>, version: Version, is_rework: bool) -> bool {
        self.stuck = None;
        let fingerprint = version.picture.level.fingerprint.clone();
        let left = self.version.replace(version).filter(|left| left.picture.level.fingerprint != fingerprint);
        let Some(left) = left.filter(|left| is_rework || left.is_reworked()) else { return false };
        let by_edit = !is_rework && left.origin.level.seed == self.seed;
        self.remember(left, (!by_edit).then_some(cx.revision));
        true
    }

    /// The level that the project, the seed and the rework give now, if they give one.
    pub fn current(&self) -> Option<&Version> {
        let sound = self.stuck.is_none() && self.order.as_ref().is_some_and(|order| order.source.problems().is_none());
        self.version
            .as_ref()
            .filter(|version| sound && self.work.is_current() && version.origin.level.seed == self.seed)
    }

    pub fn rework(&mut self, rework: Change) {
        if let Some(order) = &mut self.order {
            (order.rework, order.number) = (Some(rework), order.number + 1);
        }
    }

    fn remember(&mut self, version: Version, revision: Option<u64>) {
        // Of a row of edits, such as a drag, only the first replaces something that was made by hand.
        if revision.is_some() || self.earlier.last().is_none_or(|(_, before)| before.is_some()) {
            self.earlier.drain(..self.earlier.len().saturating_sub(STEPS_KEPT - 1));
            self.earlier.push((version, revision));
        }
    }

    /// If there is a version to go back to, whether leaving it is the last thing that was done at `revision`.
    pub fn way_back(&self, revision: u64) -> Option<bool> {
        self.earlier.last().map(|&(_, left_at)| left_at == Some(revision))
    }

    pub fn go_back(&mut self) {
        if let (Some((version, _)), Some(order)) = (self.earlier.pop(), &mut self.order) {
            (self.seed, order.seed, order.rework) = (version.origin.level.seed, version.origin.level.seed, None);
            self.work.settle_on(order.clone());
            (self.version, self.stuck) = (Some(version), None);
        }
    }
}

fn make(order: &Order, version: Option<Version>, progress: &Progress) -> Result<Made, Cancelled> {
    let Ok(generator) = order.source.generator() else { return Ok(Made::Invalid) };
    if let (Some(change), Some(version)) = (&order.rework, &version) {
        let outcome = version.changed(&order.source, change, order.seed.wrapping_add(order.number));
        progress.check()?;
        let label = change.describe(&version.picture.level);
        return Ok(outcome.map_or_else(Made::Refused, |new| Made::Reworked(version.then(new.level), label, new.notes)));
    }
    progress.start(100);
    let level = match generate(generator, order.seed, progress)? {
        Ok(level) => level,
        Err(failure) => {
            let sketch = Sketch::new(&mut Stencils::default(), order.source.project(), None, &Moment::from(&*failure));
            return Ok(Made::Stuck(Stuck { failure, sketch }));
        }
    };
    if let Some(version) = version.as_ref().filter(|version| version.is_untouched(&order.source, &level)) {
        return Ok(Made::Level(version.clone(), None));
    }
    let origin = Arc::new(Picture::new(level));
    let fresh = Version { picture: Arc::clone(&origin), pins: BTreeSet::new(), origin, source: order.source.clone() };
    Ok(match version {
        Some(version) => carry_over(&version, fresh),
        None => Made::Level(fresh, None),
    })
}

/// What becomes of `old` after an edit. If the seed's layout is as it was, every room stays; else only the pinned.
fn carry_over(old: &Version, fresh: Version) -> Made {
    let change = match (fresh.origin.level.fingerprint == old.origin.level.fingerprint, old.is_reworked()) {
        (true, false) => return Made::Level(Version { pins: old.pins.clone(), ..fresh }, None),
        (true, true) => Change::Refresh,
        (false, _) if old.pins.is_empty() => return Made::Level(fresh, None),
        (false, _) => Change::Redraw { keep: old.pins.iter().copied().collect() },
    };
    match old.changed(&fresh.source, &change, old.picture.level.seed) {
        Ok(kept) => Made::Level(Version { origin: fresh.origin, source: fresh.source, ..old.then(kept.level) }, None),
        Err(refusal) => Made::Level(fresh, (!old.pins.is_empty()).then_some(refusal.reason)),
    }
}
