//! The level in view: a seed's, or one reworked from it by pinning, redrawing and swapping.

use std::collections::BTreeSet;
use std::sync::Arc;

use locolib::Project;
use locolib::analysis::{Cancelled, Moment, Progress};
use locolib::level::{Failure, Generator, Level};

use super::figure::Stencils;
use super::picture::Picture;
use super::sketch::Sketch;
use super::source::{Source, generate};
use crate::Cx;
use crate::live::Live;
use crate::widgets::sentence;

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

    /// `level`, with the pins that are still on the same rooms.
    fn then(&self, level: Level) -> Self {
        let find = |&id: &usize| {
            let old = &self.picture.level.rooms[id];
            // Special rooms may get other ids.
            let mut rooms = level.rooms.get(id).into_iter().chain(level.rooms.iter().rev());
            rooms.find(|new| new.room == old.room && new.position.distance(old.position) < 1e-6).map(|new| new.id)
        };
        let pins = self.pins.iter().filter_map(find).collect();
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

/// A change to the level in view.
#[derive(Clone, Copy, PartialEq)]
pub enum Rework {
    /// Draws all but the pinned rooms again.
    Redraw,
    /// Puts another template in place of the room with this id.
    Swap(usize),
}

/// What is asked for. The number tells one request from the next, and seeds a rework.
#[derive(Clone, PartialEq)]
pub struct Order {
    source: Source,
    seed: u64,
    rework: Option<Rework>,
    number: u64,
}

pub enum Made {
    /// With the reason why the pins had to go, if they did.
    Level(Version, Option<String>),
    Stuck(Stuck),
    /// A rework found no way, and the level stays.
    Refused(String),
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
        let is_rework = order.rework.is_some();
        let version = self.version.as_ref().filter(|version| version.origin.level.seed == self.seed).cloned();
        let has_come = self.work.update(cx.ctx, order, |order, worker| make(&order, version, &worker.progress));
        match self.work.take().filter(|_| has_come) {
            Some(Made::Level(version, unpinned)) => {
                if let Some(reason) = unpinned {
                    cx.notify(format!("The pins are off: {reason}."));
                }
                self.stuck = None;
                let fingerprint = version.picture.level.fingerprint.clone();
                let left = self.version.replace(version).filter(|left| left.picture.level.fingerprint != fingerprint);
                if let Some(left) = left.filter(|left| is_rework || left.is_reworked()) {
                    let by_edit = !is_rework && left.origin.level.seed == self.seed;
                    self.remember(left, (!by_edit).then_some(cx.revision));
                } else if is_rework {
                    cx.notify("Nothing changed: no other rooms fit there.");
                }
            }
            Some(Made::Stuck(stuck)) => self.stuck = Some(stuck),
            Some(Made::Refused(reason)) => cx.alert("The level stays as it is", sentence(&reason)),
            Some(Made::Invalid) => self.stuck = None,
            None => {}
        }
    }

    /// The level that the project, the seed and the rework give now, if they give one.
    pub fn current(&self) -> Option<&Version> {
        let sound = self.stuck.is_none() && self.order.as_ref().is_some_and(|order| order.source.problems().is_none());
        self.version
            .as_ref()
            .filter(|version| sound && self.work.is_current() && version.origin.level.seed == self.seed)
    }

    pub fn rework(&mut self, rework: Rework) {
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
    if let (Some(rework), Some(version)) = (order.rework, &version) {
        let (level, seed) = (&version.picture.level, order.seed.wrapping_add(order.number));
        let outcome = match rework {
            Rework::Redraw => generator.redraw(level, &Vec::from_iter(version.pins.iter().copied()), seed),
            Rework::Swap(id) => generator.swap(level, id, seed),
        };
        return Ok(match outcome {
            Ok(level) => Made::Level(version.then(level), None),
            Err(failure) => Made::Refused(format!("{}. Try this: {}.", failure.cause, failure.cause.remedy())),
        });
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
        Some(version) => carry_over(generator, &version, fresh),
        None => Made::Level(fresh, None),
    })
}

/// What becomes of `old` after an edit. If the seed's layout is as it was, every room stays; else only the pinned.
fn carry_over(generator: &Generator, old: &Version, fresh: Version) -> Made {
    let level = &old.picture.level;
    let keep: Vec<_> = match (fresh.origin.level.fingerprint == old.origin.level.fingerprint, old.is_reworked()) {
        (true, false) => return Made::Level(Version { pins: old.pins.clone(), ..fresh }, None),
        (true, true) => (0..level.rooms.len()).collect(),
        (false, _) if old.pins.is_empty() => return Made::Level(fresh, None),
        (false, _) => old.pins.iter().copied().collect(),
    };
    match generator.redraw(level, &keep, level.seed) {
        Ok(kept) => Made::Level(Version { origin: fresh.origin, source: fresh.source, ..old.then(kept) }, None),
        Err(failure) => Made::Level(fresh, (!old.pins.is_empty()).then(|| failure.cause.to_string())),
    }
}
