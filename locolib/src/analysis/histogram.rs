//! How a number is spread over seeds.

use std::collections::BTreeMap;

use serde::Serialize;

/// How a whole number is spread over seeds. With no seeds, everything is 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Histogram {
    /// The least value.
    pub min: u64,
    /// Half of the seeds give at most this.
    pub median: u64,
    /// The mean.
    pub mean: f64,
    /// 99 seeds in 100 give at most this.
    pub p99: u64,
    /// The greatest value.
    pub max: u64,
    /// About 16 bars at most, in rising order. Where the values have a long tail, the bars widen along it.
    pub bars: Vec<Bar>,
}

/// A bar of a [`Histogram`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Bar {
    /// The least value that it covers.
    pub from: u64,
    /// The greatest value that it covers.
    pub to: u64,
    /// How many seeds give such a value. A bar with none is left out.
    pub count: u64,
    /// A seed that gives its greatest value.
    #[serde(with = "crate::random::seed_text")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub seed: u64,
}

/// How many seeds have something in common, and the least of them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seeds {
    pub count: u64,
    pub least: u64,
}

impl Seeds {
    #[inline]
    pub fn add(&mut self, seed: u64) {
        self.merge(Self { count: 1, least: seed });
    }

    #[inline]
    pub fn merge(&mut self, other: Self) {
        if self.count == 0 || (other.count > 0 && other.least < self.least) {
            self.least = other.least;
        }
        self.count += other.count;
    }
}

/// The seeds that gave each value.
#[derive(Clone, Debug, Default)]
pub(super) struct Values(BTreeMap<u64, Seeds>);

impl Values {
    #[inline]
    pub fn add(&mut self, value: u64, seed: u64) {
        self.0.entry(value).or_default().add(seed);
    }

    pub fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(value, seeds)| self.0.entry(value).or_default().merge(seeds));
    }

    /// How many values were added.
    pub fn count(&self) -> u64 {
        self.0.values().map(|seeds| seeds.count).sum()
    }

    pub fn sum(&self) -> u64 {
        self.0.iter().map(|(value, seeds)| value * seeds.count).sum()
    }

    pub fn histogram(&self) -> Histogram {
        const BARS: u64 = 16;
        let (Some(&min), Some(&max)) = (self.0.keys().next(), self.0.keys().next_back()) else {
            return Histogram::default();
        };
        let total = self.count();
        let percentile = |percent: u64| {
            let (rank, mut seen) = ((u128::from(total) * u128::from(percent)).div_ceil(100), 0);
            let reached = self.0.iter().find(|(_, seeds)| {
                seen += u128::from(seeds.count);
                seen >= rank
            });
            reached.map_or(max, |(&value, _)| value)
        };
        let median = percentile(50);
        let growth = libm::pow((max + 1) as f64 / min.max(1) as f64, 1.0 / BARS as f64);
        let width = |from: u64| match max > BARS && max / 4 > median {
            true => (libm::ceil(from as f64 * (growth - 1.0)) as u64).max(1),
            false => (max - min + 1).div_ceil(BARS),
        };
        let (mut bars, mut from) = (Vec::new(), min);
        while from <= max {
            let to = (from + width(from) - 1).min(max);
            let within = self.0.range(from..=to).map(|(_, seeds)| seeds);
            let count = within.clone().map(|seeds| seeds.count).sum();
            bars.extend({ within }.next_back().map(|seeds| Bar { from, to, count, seed: seeds.least }));
            from = to + 1;
        }
        let sum: f64 = self.0.iter().map(|(&value, seeds)| value as f64 * seeds.count as f64).sum();
        Histogram { min, median, mean: sum / total as f64, p99: percentile(99), max, bars }
    }
}
