//! Which room to build next.

mod blame;

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;
use serde::Serialize;

use self::blame::{Cost, Need, Stock, Watch};
use super::{Cancelled, Progress};
use crate::Name;
use crate::level::Generator;

/// The retries and repeats of many seeds, each blamed on the room type or the socket that there is too little of.
///
/// A socket takes the blame where it ruled out at least half of the rooms of the type that was needed.
/// Elsewhere the type does.
///
/// ```
/// use locolib::analysis::{KitReport, Progress};
///
/// let generator = locolib::Project::sample().generator("sector")?;
/// let report = KitReport::measure(&generator, 0..100, &Progress::new())?;
/// if let Some(worst) = report.shortages.first() {
///     println!("{}", worst.advice());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct KitReport {
    /// The name of the recipe.
    pub level: Name,
    /// How many seeds were tried.
    pub levels: u64,
    /// How many of them gave no level.
    pub failed: u64,
    /// Whatever caused a retry or a repeat, the worst first.
    pub shortages: Vec<Shortage>,
}

/// What the lack of one type or one socket cost, over all the seeds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Shortage {
    /// The type of room to build. For a socket, it is the type that was most missed at it.
    #[serde(rename = "type")]
    pub room_type: Name,
    /// The socket that is short, if it is not the type. It may be `""`, that of doors which name none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub socket: Option<Name>,
    /// The rooms that there are now: of that type, and with that socket.
    pub rooms: Vec<Name>,
    /// Pieces rejected, and rooms undone at a dead end.
    pub retries: u64,
    /// Times that nothing fitted.
    pub dead_ends: u64,
    /// Rooms whose template is also among the [`NEAR`](KitReport::NEAR) rooms before them, on the way from the start.
    pub repeats: u64,
    /// The seed at which it cost the most.
    #[serde(with = "crate::random::seed_text")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub worst_seed: u64,
}

impl Shortage {
    /// Retries and repeats together, by which shortages are ranked.
    pub fn cost(&self) -> u64 {
        self.retries + self.repeats
    }

    /// What is short, such as ``type `arena` `` or ``socket `vent` ``.
    pub fn subject(&self) -> String {
        match self.socket.as_deref() {
            None => format!("type `{}`", self.room_type),
            Some("") => "doors with no socket".into(),
            Some(socket) => format!("socket `{socket}`"),
        }
    }

    /// What to build, in a sentence.
    pub fn advice(&self) -> String {
        let detail = match self.socket.as_deref() {
            Some("") => "with a door that has no socket".into(),
            Some(socket) => format!("with a `{socket}` door"),
            None if self.retries > self.repeats => "that is smaller, or has doors on other sides".into(),
            None => "that looks unlike the others".into(),
        };
        format!("Build a room of type `{}` {detail}.", self.room_type)
    }
}

impl KitReport {
    /// How many rooms back a template still counts as repeated.
    pub const NEAR: usize = 5;

    /// Generates the level of every seed.
    pub fn measure(generator: &Generator, seeds: Range<u64>, progress: &Progress) -> Result<Self, Cancelled> {
        let (stock, levels) = (Stock::new(generator), seeds.end.saturating_sub(seeds.start));
        progress.start(levels);
        let tallies = seeds.into_par_iter().map(|seed| Tally::of(&stock, generator, seed, progress));
        let tally = tallies.try_reduce(Tally::default, |sum, tally| Ok(sum.plus(tally)))?;

        let mut costs: Vec<_> = tally.costs.into_iter().collect();
        costs.sort_by_key(|(_, cost)| std::cmp::Reverse(cost.total()));
        let mut merged: BTreeMap<Result<Name, Name>, (Need, Cost)> = BTreeMap::new();
        for (need, cost) in costs {
            let subject = need.socket.clone().ok_or_else(|| need.room_type.clone());
            merged.entry(subject).or_insert((need, Cost::default())).1.add(cost);
        }
        let shortages = merged.into_values().map(|(need, cost)| Shortage {
            rooms: stock.rooms.get(&need).cloned().unwrap_or_default(),
            room_type: need.room_type,
            socket: need.socket,
            retries: cost.retries,
            dead_ends: cost.dead_ends,
            repeats: cost.repeats,
            worst_seed: cost.worst.1,
        });
        let mut shortages: Vec<_> = shortages.filter(|shortage| shortage.cost() > 0).collect();
        shortages.sort_by_key(|shortage| std::cmp::Reverse(shortage.cost()));
        Ok(Self { level: generator.name().into(), levels, failed: tally.failed, shortages })
    }

    /// A count over all the seeds, for each of them.
    pub fn per_level(&self, count: u64) -> f64 {
        count as f64 / self.levels.max(1) as f64
    }
}

#[derive(Default)]
struct Tally {
    failed: u64,
    costs: BTreeMap<Need, Cost>,
}

impl Tally {
    fn of(stock: &Stock, generator: &Generator, seed: u64, progress: &Progress) -> Result<Self, Cancelled> {
        let (mut watch, mut generation) = (Watch::new(stock), generator.start(seed));
        let outcome = progress.repeat(|tries| generation.step_traced(tries, &mut |event| watch.follow(event)))?;
        let mut costs = watch.finish(outcome.as_ref().ok());
        costs.values_mut().for_each(|cost| cost.worst = (cost.total(), seed));
        progress.advance(1);
        Ok(Self { failed: outcome.is_err().into(), costs })
    }

    fn plus(mut self, other: Self) -> Self {
        self.failed += other.failed;
        other.costs.into_iter().for_each(|(need, cost)| self.costs.entry(need).or_default().add(cost));
        self
    }
}
