//! One wave, as a designer writes it.

use serde::{Deserialize, Serialize};

use super::{Rhythm, Side, WaveSide};
use crate::defaults::{is_default, is_one, one, without_spare_room};
use crate::{Named, Properties};

/// One row of a wave table.
///
/// ```
/// use locolib::waves::{Wave, WaveSide};
///
/// let wave = Wave::new(12.5, WaveSide::Left).with("seeker", 3).with("obelisk", 1);
/// assert_eq!(Wave { repeats: 2, every: 10.0, ..wave }.total(), 12);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Wave {
    /// What other waves call it in `wait_for`. Rows may share a name.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// When it arrives, in seconds from the start or from the last of the things that it waits for.
    pub at: f64,
    /// Whether it waits for the row before.
    #[serde(default, skip_serializing_if = "is_default")]
    pub after: After,
    /// It waits for the death of the last enemy of all the rows that have these names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wait_for: Vec<String>,
    /// It waits until the game reports this.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub event: String,
    /// The side of the train that it comes from. Default: both.
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: Option<WaveSide>,
    /// In an encounter, the tag of the markers that it spawns at.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub marker: String,
    /// The lanes that its enemies take in turn: a mission's, or marker tags. Default: all of the mission's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lanes: Vec<String>,
    /// Its enemies, in the order that they appear.
    #[serde(default, deserialize_with = "without_spare_room")]
    pub spawns: Vec<Spawn>,
    /// More enemies, drawn from a pool. They come after those of `spawns`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub draw: Option<Box<Draw>>,
    /// The odds that it comes, drawn for each arrival.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[cfg_attr(feature = "schema", schemars(extend("default" = one())))]
    pub chance: f64,
    /// Seconds between one enemy and the next. With 0 they appear together.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spacing: f64,
    /// How many more times it arrives after the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeats: u32,
    /// Whether it repeats for good.
    #[serde(default, skip_serializing_if = "is_default")]
    pub endless: bool,
    /// Seconds from one arrival to the next, when it repeats.
    #[serde(default, skip_serializing_if = "is_default")]
    pub every: f64,
    /// Each gap between arrivals is this many seconds shorter than the one before, down to `min_every`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub quicken: f64,
    /// The shortest gap that `quicken` leads to, in seconds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub min_every: f64,
    /// Arrival n, from 0, has its counts and budget times 1 + `growth` · n.
    #[serde(default, skip_serializing_if = "is_default")]
    pub growth: f64,
    /// Multiplies its enemies' health, shield and damage.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[cfg_attr(feature = "schema", schemars(extend("default" = one())))]
    pub strength: f64,
    /// Arrival n, from 0, has its strength times 1 + `strength_growth` · n.
    #[serde(default, skip_serializing_if = "is_default")]
    pub strength_growth: f64,
    /// Its enemies are bosses: the table's `cap` never holds them back, and more players make them stronger, not more.
    #[serde(default, skip_serializing_if = "is_default")]
    pub boss: bool,
    /// The most of its own enemies alive at once. Others wait.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cap: Option<u32>,
    /// The game's own data.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl Default for Wave {
    fn default() -> Self {
        Self {
            name: String::new(),
            at: 0.0,
            after: After::Start,
            wait_for: Vec::new(),
            event: String::new(),
            side: None,
            marker: String::new(),
            lanes: Vec::new(),
            spawns: Vec::new(),
            draw: None,
            chance: 1.0,
            spacing: 0.0,
            repeats: 0,
            endless: false,
            every: 0.0,
            quicken: 0.0,
            min_every: 0.0,
            growth: 0.0,
            strength: 1.0,
            strength_growth: 0.0,
            boss: false,
            cap: None,
            properties: Properties::default(),
        }
    }
}

impl Wave {
    /// A train's wave, with no enemies yet.
    pub fn new(at: f64, side: WaveSide) -> Self {
        Self { at, side: Some(side), ..Self::default() }
    }

    /// An encounter's wave, with no enemies yet.
    pub fn at_marker(at: f64, tag: impl Into<String>) -> Self {
        Self { at, marker: tag.into(), ..Self::default() }
    }

    /// A wave in these lanes, or in all if there are none, with no enemies yet.
    pub fn in_lanes(at: f64, lanes: &[&str]) -> Self {
        Self { at, lanes: lanes.iter().map(|&lane| lane.into()).collect(), ..Self::default() }
    }

    /// Adds enemies.
    #[must_use]
    pub fn with(mut self, enemy: impl Into<String>, count: u32) -> Self {
        self.spawns.push(Spawn::new(enemy, count));
        self
    }

    /// The enemies that it names, in its spawns and then in its pool.
    pub fn enemies(&self) -> impl Iterator<Item = &str> {
        let drawn = self.draw.iter().flat_map(|draw| draw.pool.names());
        self.spawns.iter().map(|spawn| spawn.enemy.as_str()).chain(drawn)
    }

    /// Its `lanes`, or else its `marker`, if it has either.
    pub(crate) fn named_lanes(&self) -> &[String] {
        if self.lanes.is_empty() && !self.marker.is_empty() { std::slice::from_ref(&self.marker) } else { &self.lanes }
    }

    /// The lanes that it may come by, in a table that has `lanes`, or in a train's if there are none.
    pub(crate) fn lanes_among<'a>(&'a self, lanes: &'a [String]) -> Vec<&'a str> {
        let own = if self.named_lanes().is_empty() { lanes } else { self.named_lanes() };
        match self.side.unwrap_or_default() {
            _ if !own.is_empty() => own.iter().map(String::as_str).collect(),
            WaveSide::Left => vec![Side::Left.name()],
            WaveSide::Right => vec![Side::Right.name()],
            WaveSide::Both | WaveSide::Random => Side::ALL.map(Side::name).into(),
        }
    }

    /// Whether no seed gives it an enemy.
    pub fn is_empty(&self) -> bool {
        let has_budget = self.draw.as_ref().is_some_and(|draw| draw.budget > 0.0);
        self.chance == 0.0 || !(has_budget || self.spawns.iter().any(|spawn| spawn.most() > 0))
    }

    /// Whether it is endless, and has enemies to bring.
    pub fn goes_on(&self) -> bool {
        self.endless && !self.is_empty()
    }

    /// Whether its enemies depend on the seed.
    pub fn varies(&self) -> bool {
        self.chance < 1.0 || self.draw.is_some() || self.spawns.iter().any(|spawn| spawn.most() > spawn.count)
    }

    /// How many times it arrives: `u32::MAX` if it is endless. A wave with no enemies has nothing to repeat.
    pub fn arrivals(&self) -> u64 {
        if self.is_empty() { 1 } else { self.rhythm().arrivals }
    }

    /// The sum of its counts, as they are written.
    pub fn size(&self) -> u64 {
        self.spawns.iter().map(|spawn| u64::from(spawn.count)).sum()
    }

    /// That, for all its arrivals. A [`Timeline`](super::Timeline) also counts what is drawn, and growth.
    pub fn total(&self) -> u64 {
        self.size().saturating_mul(self.arrivals())
    }

    /// When its arrivals come.
    #[inline]
    pub fn rhythm(&self) -> Rhythm {
        let arrivals = if self.endless { u32::MAX.into() } else { u64::from(self.repeats) + 1 };
        Rhythm { arrivals, every: self.every, quicken: self.quicken, min_every: self.min_every }
    }

    /// The factor on the counts and the budget of one arrival. `crowd` is the factor for the number of players.
    #[inline]
    pub(super) fn scale(&self, arrival: u64, crowd: f64) -> f64 {
        (1.0 + self.growth * arrival as f64) * if self.boss { 1.0 } else { crowd }
    }

    /// The strength of the enemies of one arrival. `crowd` is the factor for the number of players.
    #[inline]
    pub(super) fn strength_of(&self, arrival: u64, crowd: f64) -> f64 {
        self.strength * (1.0 + self.strength_growth * arrival as f64) * if self.boss { crowd } else { 1.0 }
    }
}

/// Some enemies of one kind.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Spawn {
    /// The enemy's name.
    pub enemy: String,
    /// How many.
    pub count: u32,
    /// The count is drawn evenly from `count` to this, for each arrival.
    #[serde(default, skip_serializing_if = "is_default")]
    pub up_to: Option<u32>,
}

impl Spawn {
    /// Exactly `count` of `enemy`.
    pub fn new(enemy: impl Into<String>, count: u32) -> Self {
        Self { enemy: enemy.into(), count, up_to: None }
    }

    /// The largest count that can be drawn.
    pub fn most(&self) -> u32 {
        self.count.max(self.up_to.unwrap_or(0))
    }
}

/// A budget to spend. Enemies are drawn by weight, among those whose `threat` still fits it, until none does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Draw {
    /// The threat to spend on each arrival.
    pub budget: f64,
    /// The weight of each enemy. 0 means never.
    pub pool: Named<f64>,
    /// For some of them, the time before which no arrival draws them: seconds, counted as the wave's `at` is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unlock: Named<f64>,
}

impl Draw {
    /// `budget` to spend on `pool`, with nothing locked.
    pub fn new(budget: f64, pool: impl Into<Named<f64>>) -> Self {
        Self { budget, pool: pool.into(), unlock: Named::default() }
    }

    /// The time from which `enemy` can be drawn.
    pub fn unlocks_at(&self, enemy: &str) -> f64 {
        self.unlock.get(enemy).copied().unwrap_or(0.0)
    }
}

/// The moment that a wave's time counts from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum After {
    /// The start of the mission or encounter.
    #[default]
    Start,
    /// The death of the last enemy of the row before.
    PreviousCleared,
}

/// `count` times `scale`, to the nearest whole number. A count above 0 stays above 0.
#[inline]
pub(super) fn scaled_count(count: u32, scale: f64) -> u32 {
    // 1.1 · 5 is a little over 5.5 and 1.15 · 10 a little under 11.5, and both should round up.
    if scale == 1.0 { count } else { (libm::round(f64::from(count) * scale + 1e-9) as u32).max(count.min(1)) }
}
