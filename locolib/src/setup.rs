//! The set-up sequence: a checklist that holds the start of play until everything reports ready.

use std::fmt;

use indexmap::IndexMap;

use crate::Name;
use crate::level::{Generation, Level};
use crate::problem::nearest;

/// An item's progress is kept in these steps, so that sums are exact.
const WHOLE: u32 = 1 << 16;

/// Something that the start waits for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    /// The level being generated or read. Its assets join the list when it is ready.
    Level,
    /// One of the level's assets.
    Asset(Name),
    /// One of the game's own systems, such as audio or the navigation mesh.
    System(Name),
}

impl Item {
    /// The asset called `name`.
    pub fn asset(name: impl Into<Name>) -> Self {
        Self::Asset(name.into())
    }

    /// The system called `name`.
    pub fn system(name: impl Into<Name>) -> Self {
        Self::System(name.into())
    }

    fn group(&self) -> usize {
        match self {
            Self::Level => 0,
            Self::Asset(_) => 1,
            Self::System(_) => 2,
        }
    }

    fn name(&self) -> Option<&str> {
        match self {
            Self::Level => None,
            Self::Asset(name) | Self::System(name) => Some(name),
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level => f.write_str("the level"),
            Self::Asset(name) => write!(f, "the asset `{name}`"),
            Self::System(name) => write!(f, "the system `{name}`"),
        }
    }
}

/// Where a [`Checklist`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Something has yet to report.
    Waiting,
    /// Play may start.
    Ready,
    /// Something has failed. [`Checklist::failures`] names it.
    Failed,
}

/// A report on something that the checklist does not wait for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{item} is not on the checklist; {remedy}")]
#[non_exhaustive]
pub struct NotListed {
    /// What was reported on.
    pub item: Item,
    /// What to do about it.
    pub remedy: String,
}

/// Holds the start until the level, its assets and the game's systems are ready. It loads nothing itself.
///
/// ```
/// use locolib::setup::{Checklist, Item, Status};
///
/// let level = locolib::Project::sample().generator("sector")?.generate(7)?;
/// let mut checklist = Checklist::new([Item::Level, Item::system("audio")]);
/// checklist.level_ready(&level);
/// for asset in &level.assets {
///     checklist.ready(&Item::Asset(asset.clone()))?;
/// }
/// assert_eq!(checklist.to_string(), "waiting for the system `audio`");
/// checklist.ready(&Item::system("audio"))?;
/// assert_eq!(checklist.status(), Status::Ready);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Checklist {
    items: IndexMap<Item, Entry>,
    /// For the level, the assets and the systems: how many there are, and the sum of their progress.
    groups: [(u64, u64); 3],
    failed: usize,
    timeout: Option<f64>,
    /// Seconds since anything made progress.
    stalled: f64,
}

#[derive(Clone, Debug, Default)]
struct Entry {
    done: u32,
    failure: Option<String>,
}

impl Checklist {
    /// A checklist that waits for `items`.
    pub fn new(items: impl IntoIterator<Item = Item>) -> Self {
        let mut checklist = Self::default();
        items.into_iter().for_each(|item| checklist.add(item));
        checklist
    }

    /// Fails whatever is still waited for once nothing has made progress for `seconds` of [`advance`](Self::advance).
    #[must_use]
    pub fn with_timeout(self, seconds: f64) -> Self {
        Self { timeout: Some(seconds), ..self }
    }

    /// Waits for one more item. One that is listed already stays as it is.
    pub fn add(&mut self, item: Item) {
        self.entry(item);
    }

    /// Generates for about `tries` tries, and reports on [`Item::Level`]. Gives the level once it is complete.
    pub fn generate(&mut self, generation: &mut Generation, tries: u64) -> Option<Level> {
        let (index, result) = (self.entry(Item::Level), generation.step(tries));
        match &result {
            Some(Ok(level)) => self.level_ready(level),
            Some(Err(failure)) => self.set(index, 0, Some(failure.to_string())),
            // A generation that has given its result still gives `None`, which must not hide a failure.
            None if generation.progress() < 1.0 => self.raise(index, generation.progress().into()),
            None => {}
        }
        result?.ok()
    }

    /// Reports that the level is there, and waits for each of its assets.
    pub fn level_ready(&mut self, level: &Level) {
        let index = self.entry(Item::Level);
        self.set(index, WHOLE, None);
        level.assets.iter().for_each(|asset| self.add(Item::Asset(asset.clone())));
    }

    /// Reports how far an item has come, from 0 to 1. Even at 1 it is waited for until it is [`ready`](Self::ready).
    /// For an item that has failed, this begins another try.
    pub fn report(&mut self, item: &Item, progress: f64) -> Result<(), NotListed> {
        self.find(item).map(|index| self.raise(index, progress))
    }

    /// Reports that an item is ready, even one that had failed.
    pub fn ready(&mut self, item: &Item) -> Result<(), NotListed> {
        self.find(item).map(|index| self.set(index, WHOLE, None))
    }

    /// Reports that an item has failed, and why.
    pub fn fail(&mut self, item: &Item, reason: impl Into<String>) -> Result<(), NotListed> {
        self.find(item).map(|index| self.set(index, 0, Some(reason.into())))
    }

    /// Lets `seconds` pass, toward the timeout.
    pub fn advance(&mut self, seconds: f64) {
        self.stalled += seconds.max(0.0);
        let Some(timeout) = self.timeout.filter(|&timeout| self.stalled >= timeout) else { return };
        for index in 0..self.items.len() {
            if self.items[index].is_waiting() {
                self.set(index, 0, Some(format!("it made no progress for {timeout} seconds")));
            }
        }
    }

    /// Whether play may start.
    pub fn status(&self) -> Status {
        if self.failed > 0 {
            Status::Failed
        } else if self.groups.iter().all(|&(count, done)| done == count * u64::from(WHOLE)) {
            Status::Ready
        } else {
            Status::Waiting
        }
    }

    /// From 0 to 1, which it reaches only when all is ready. The level, the assets and the systems count equally,
    /// so the bar does not fall back when the level's assets become known.
    pub fn progress(&self) -> f64 {
        let [level, assets, systems] =
            self.groups.map(|(count, done)| (count > 0).then(|| done as f64 / (count * u64::from(WHOLE)) as f64));
        let assets = assets.or(level.map(|level| f64::from(level == 1.0)));
        let shares = [level, assets, systems].into_iter().flatten();
        match shares.clone().count() {
            0 => 1.0,
            count => shares.sum::<f64>() / count as f64,
        }
    }

    /// What has yet to report, in the order that it was listed.
    pub fn waiting(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|(_, entry)| entry.is_waiting()).map(|(item, _)| item)
    }

    /// What has failed, and why.
    pub fn failures(&self) -> impl Iterator<Item = (&Item, &str)> {
        self.items.iter().filter_map(|(item, entry)| Some((item, entry.failure.as_deref()?)))
    }

    fn entry(&mut self, item: Item) -> usize {
        self.items.get_index_of(&item).unwrap_or_else(|| {
            self.groups[item.group()].0 += 1;
            self.items.insert_full(item, Entry::default()).0
        })
    }

    fn find(&self, item: &Item) -> Result<usize, NotListed> {
        self.items.get_index_of(item).ok_or_else(|| {
            let known = self.items.keys().filter(|other| other.group() == item.group()).filter_map(Item::name);
            let near = item.name().and_then(|name| nearest(name, known));
            let remedy = near.map_or("add it first".into(), |near| format!("did you mean `{near}`?"));
            NotListed { item: item.clone(), remedy }
        })
    }

    fn raise(&mut self, index: usize, progress: f64) {
        let done = ((progress * f64::from(WHOLE)) as u32).min(WHOLE - 1);
        if done > self.items[index].done || self.items[index].failure.is_some() {
            self.set(index, done, None);
        }
    }

    fn set(&mut self, index: usize, done: u32, failure: Option<String>) {
        let Some((item, entry)) = self.items.get_index_mut(index) else { return };
        if failure.is_none() && (done != entry.done || entry.failure.is_some()) {
            self.stalled = 0.0;
        }
        let sum = &mut self.groups[item.group()].1;
        *sum = *sum + u64::from(done) - u64::from(entry.done);
        self.failed = self.failed + usize::from(failure.is_some()) - usize::from(entry.failure.is_some());
        *entry = Entry { done, failure };
    }
}

impl Entry {
    fn is_waiting(&self) -> bool {
        self.done < WHOLE && self.failure.is_none()
    }
}

/// A line for a loading screen or a log: what has failed, or else what is waited for.
impl fmt::Display for Checklist {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut waiting = self.waiting();
        match (self.status(), waiting.next(), waiting.count()) {
            (Status::Failed, ..) => {
                let lines: Vec<_> = self.failures().map(|(item, reason)| format!("{item} failed: {reason}")).collect();
                f.write_str(&lines.join("\n"))
            }
            (_, None, _) => f.write_str("ready"),
            (_, Some(item), 0) => write!(f, "waiting for {item}"),
            (_, Some(item), more) => write!(f, "waiting for {item} and {more} more"),
        }
    }
}
