//! What a sweep reports.

use serde::Serialize;

use crate::Name;
use crate::analysis::histogram::{Histogram, Values};

/// Statistics of a recipe over a range of seeds. Every level is built in full.
///
/// ```
/// use locolib::analysis::{Progress, Sweep};
///
/// let generator = locolib::Project::sample().generator("sector")?;
/// let sweep = Sweep::measure(&generator, 0..100, &Progress::new())?;
/// assert_eq!((sweep.levels, sweep.failed), (100, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Sweep {
    /// The name of the recipe.
    pub level: Name,
    /// How many seeds were tried.
    pub levels: u64,
    /// How many gave no level.
    pub failed: u64,
    /// The failures by cause, the most frequent first.
    pub failures: Vec<FailureGroup>,
    /// Rooms in a level.
    pub sizes: Histogram,
    /// Pieces tried for a seed, whether it failed or not.
    pub tries: Histogram,
    /// Times that nothing fitted and rooms were undone, over all seeds.
    pub dead_ends: u64,
    /// Planned room types that were drawn again, over all seeds.
    pub redraws: u64,
    /// Times that the search began again, over all seeds.
    pub restarts: u64,
    /// Every room that the recipe can use, by name, even if no seed used it.
    pub rooms: Vec<RoomUse>,
    /// The odds of an aggressive room: first where no streak rule applies, then under each rule.
    /// Only runs and side branches that have both groups count.
    pub pacing: Vec<Odds>,
    /// For each link with a run, each type's share of its group.
    pub types: Vec<TypeOdds>,
    /// Each room's share of its type, where it had a rival. Special rooms do not count.
    pub weights: Vec<RoomOdds>,
    /// Each node that has a `chance` or a `choice`.
    pub nodes: Vec<NodeOdds>,
    /// Each link that has a `chance`.
    pub links: Vec<LinkOdds>,
    /// Each rule for branches.
    pub branches: Vec<BranchAmounts>,
    /// The share that was joined of the doors which coincide and may be, if the recipe has `joins`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub joins: Option<Odds>,
    /// The rooms of the recipe's `special`, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub special: Option<SpecialOdds>,
    /// The rooms of each rule in its `specials`.
    pub specials: Vec<SpecialOdds>,
    /// Each kind of prop.
    pub props: Vec<PropAmounts>,
}

/// The seeds that failed for one cause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FailureGroup {
    /// What went wrong.
    pub cause: String,
    /// How many seeds it stopped.
    pub count: u64,
    /// The first of them.
    #[serde(with = "crate::random::seed_text")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub seed: u64,
    /// Where that seed stuck, what it tried, and what to do about it.
    pub explanation: String,
}

/// How often a room appears.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RoomUse {
    /// The name of its template.
    pub room: Name,
    /// How often it was placed.
    pub uses: u64,
    /// How many levels have it.
    pub levels: u64,
    /// The first seed that has it, or 0 if none does.
    #[serde(with = "crate::random::seed_text")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub seed: u64,
}

/// Odds that were asked for, beside what the levels have.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Odds {
    /// The odds in the recipe, from 0 to 1.
    pub asked: f64,
    /// The share of the draws that came out so, or 0 if there were none.
    pub delivered: f64,
    /// How often the odds applied.
    pub draws: u64,
}

impl Odds {
    pub(super) fn new(asked: f64, hits: u64, draws: u64) -> Self {
        Self { asked, delivered: hits as f64 / draws.max(1) as f64, draws }
    }

    /// Whether the difference is more than chance explains: over four standard errors.
    pub fn is_skewed(&self) -> bool {
        let miss = self.delivered - self.asked;
        miss * miss * self.draws as f64 > 16.0 * self.asked * (1.0 - self.asked)
    }
}

/// A room type's share of its group, along one link.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TypeOdds {
    /// The index of the link.
    pub link: usize,
    /// The room type.
    #[serde(rename = "type")]
    pub room_type: Name,
    /// Its share of the run's rooms of its group.
    pub odds: Odds,
}

/// Special rooms against their chance.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SpecialOdds {
    /// The share of unused exits for which a special room was drawn, whether it fitted or not.
    pub odds: Odds,
    /// How many were placed.
    pub placed: u64,
    /// How many did not fit.
    pub blocked: u64,
    /// How many levels reached the recipe's `max`, which holds the share below the chance.
    pub capped: u64,
    /// How many levels have at least one.
    pub levels: u64,
    /// Their share of all levels, if the rule has a `level_chance`. The room that each is owed is no part of `odds`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level_odds: Option<Odds>,
}

impl SpecialOdds {
    /// Whether they are further from their chance than chance and the recipe's `max` explain.
    pub fn is_skewed(&self) -> bool {
        self.odds.is_skewed() && (self.capped == 0 || self.odds.delivered > self.odds.asked)
    }
}

/// A room's share of the places of one type that it has doors enough for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RoomOdds {
    /// The room type.
    #[serde(rename = "type")]
    pub room_type: Name,
    /// The name of its template.
    pub room: Name,
    /// What its weight asks for, with `depth_weights`, and what it got.
    pub odds: Odds,
    /// Whether `uses`, `required` or `no_repeat` overrule the weights of this type.
    pub constrained: bool,
}

impl RoomOdds {
    /// The least and the most that a room should get, as multiples of its share.
    pub const FAIR: [f64; 2] = [0.8, 1.25];

    /// Whether it lies further outside [`FAIR`](Self::FAIR) than chance and the constraints explain.
    pub fn is_skewed(&self) -> bool {
        let [least, most] = Self::FAIR.map(|factor| (factor * self.odds.asked).min(1.0));
        !self.constrained && Odds { asked: self.odds.delivered.clamp(least, most), ..self.odds }.is_skewed()
    }
}

/// How often an optional node is there.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct NodeOdds {
    /// Its name.
    pub node: Name,
    /// The name of its choice, or `""`.
    pub choice: Name,
    /// Its share of the levels that have the node before it. The chance of the link between the two is included.
    pub odds: Odds,
}

/// How often an optional link is there.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LinkOdds {
    /// Its index.
    pub link: usize,
    /// Its share of the levels that have its end nearer the start. The odds of its other end are included.
    pub odds: Odds,
}

/// A range that was asked for, beside the numbers that the levels have.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Amount {
    /// The least and the most in the recipe.
    pub asked: [u32; 2],
    /// Whether each number in that range should be as likely.
    pub even: bool,
    /// The least and the most that came out.
    pub delivered: [u64; 2],
    /// Their mean.
    pub mean: f64,
    /// How many numbers that is.
    pub draws: u64,
}

impl Amount {
    pub(super) fn new(asked: [u32; 2], even: bool, values: &Values) -> Self {
        let Histogram { min, max, mean, .. } = values.histogram();
        Self { asked, even, delivered: [min, max], mean, draws: values.count() }
    }

    /// Whether a number lies outside the range, or the mean of even draws over four standard errors from its middle.
    pub fn is_skewed(&self) -> bool {
        let [min, max] = self.asked.map(f64::from);
        let (miss, variance) = (self.mean - min.midpoint(max), (max - min) * (max - min + 2.0) / 12.0);
        let strays = self.draws > 0 && self.delivered.iter().any(|&value| !(min..=max).contains(&(value as f64)));
        strays || self.even && miss * miss * self.draws as f64 > 16.0 * variance
    }
}

/// The branches of one rule.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct BranchAmounts {
    /// How many a level has.
    pub count: Amount,
    /// How many rooms each has.
    pub length: Amount,
}

/// One kind of prop.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PropAmounts {
    /// Its name.
    pub prop: Name,
    /// How many a level has, if it has a `count`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<Amount>,
    /// Its share of the markers that were free for it, if it has a `chance`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub odds: Option<Odds>,
}
