//! Finds how many enemies give a wanted win rate, or a wanted curve of them over the waves.

use serde::Serialize;

use super::{Lab, Report};
use crate::analysis::{Interval, LabError, Progress};
use crate::project::Scenario;
use crate::rounding::rounded;
use crate::waves::{Wave, scaled};

/// A factor is doubled or halved at most this often, until the wanted rate lies between two tries.
const DOUBLINGS: u64 = 6;

/// The range between those two is then halved this often, which finds the factor to under 1%.
const HALVINGS: u64 = 7;

/// How often the size and the growth of an endless table are each fitted. Each disturbs the other a little.
const ROUNDS: u64 = 3;

/// While growth is fitted, endless waves keep the size that they have at this share of the time limit. Survival to
/// half time depends most on the waves just before it.
const PIVOT: f64 = 0.4;

/// A table, changed to give wanted win rates. [`Lab::tune`] makes one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Tuning {
    /// What the counts and budgets are multiplied by. With a curve, those of its last stretch.
    pub scale: f64,
    /// The win rate with the table as it was.
    pub win_rate_before: f64,
    /// The win rate with the new table: the nearest to the wanted one of those tried.
    pub win_rate: f64,
    /// How sure that is.
    pub confidence: Interval,
    /// Whether every wanted rate lies in its interval. If not, it falls between two whole counts, or no scale from
    /// 1/64 to 64 gives it.
    pub reached: bool,
    /// One for each wanted rate.
    pub stretches: Vec<Stretch>,
    /// The new table. Its rows are the old one's, with other counts, budgets and growth.
    pub waves: Vec<Wave>,
}

/// A part of a tuned table, and how many players get to its end.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Stretch {
    /// Its rows. The two halves of an endless table each have them all.
    pub rows: Vec<usize>,
    /// What their counts and budgets are multiplied by. For the second half of an endless table, their growth.
    pub scale: f64,
    /// The share of players that should get through it, and all before it.
    pub wanted: f64,
    /// The share that does.
    pub win_rate: f64,
    /// How sure that is.
    pub confidence: Interval,
}

impl Tuning {
    /// Puts its counts, budgets and growth into the rows that were tuned, and leaves the rest as they were written.
    pub fn apply(&self, waves: &mut [Wave]) {
        for (wave, tuned) in waves.iter_mut().zip(&self.waves) {
            (wave.spawns, wave.draw, wave.growth) = (tuned.spawns.clone(), tuned.draw.clone(), tuned.growth);
        }
    }

    /// A warning, if the new table takes over twice as long to spawn as that of `before`. More enemies at the same
    /// `spacing` make a wave longer rather than denser.
    pub fn warning(&self, before: &Scenario) -> Option<String> {
        let mut after = before.clone();
        self.apply(&mut after.table.waves);
        let (old, new) = (before.timeline().end, after.timeline().end);
        let remedy = "to make them denser rather than longer, shorten their `spacing` and tune again";
        (new > 2.0 * old && !before.is_endless())
            .then(|| format!("its waves now take {new:.0} s to spawn, and took {old:.0} s; {remedy}"))
    }
}

impl Stretch {
    fn new(rows: Vec<usize>, scale: f64, wanted: f64, Report { win_rate, confidence, .. }: Report) -> Self {
        Self { rows, scale, wanted, win_rate, confidence }
    }
}

impl Lab<'_> {
    /// Searches for the table that the shares `rates` of players get through.
    ///
    /// With one rate, one factor scales every wave. With more, the rows are split, in time order, into that many
    /// stretches, and each gets the factor at which its rate of players are left at its end. An endless table takes
    /// two rates, for half its time limit and for all of it, which set its size and its growth.
    pub fn tune(&self, rates: &[f64], progress: &Progress) -> Result<Tuning, LabError> {
        if let Some(&rate) = rates.iter().find(|rate| !(0.0..=1.0).contains(*rate)) {
            return Err(LabError::WinRate(rate));
        }
        let most = if self.scenario.is_endless() { 2 } else { self.scenario.table.waves.len().max(1) };
        if !(1..=most).contains(&rates.len()) || !rates.is_sorted_by(|earlier, later| earlier >= later) {
            return Err(LabError::Curve(most));
        }
        let fits_growth = self.scenario.is_endless() && rates.len() == 2;
        let searches = rates.len() as u64 * if fits_growth { ROUNDS } else { 1 };
        let runs = self.seeds.end.saturating_sub(self.seeds.start);
        progress.start(runs.saturating_mul(2 + searches * (1 + DOUBLINGS + HALVINGS)));

        let win_rate_before = self.play(self.scenario, progress)?.win_rate;
        let (waves, stretches) = match fits_growth {
            true => self.fit_growth([rates[0], rates[1]], progress)?,
            false => self.fit_stretches(rates, progress)?,
        };
        progress.advance(progress.total().saturating_sub(progress.done()));
        let Stretch { scale, win_rate, confidence, .. } = stretches[stretches.len() - 1];
        let reached = stretches.iter().all(|it| (it.confidence.low..=it.confidence.high).contains(&it.wanted));
        Ok(Tuning { scale, win_rate_before, win_rate, confidence, reached, stretches, waves })
    }

    /// Each stretch is fitted with those after it left out, so a combat need tell no more than who won.
    fn fit_stretches(&self, rates: &[f64], progress: &Progress) -> Result<(Vec<Wave>, Vec<Stretch>), LabError> {
        let (original, blocks) = (&self.scenario.table.waves, self.scenario.timeline().blocks);
        let mut order: Vec<usize> = (0..original.len()).collect();
        order.sort_by(|&a, &b| blocks[a].start.total_cmp(&blocks[b].start));
        // A wave that never comes keeps its row, on which the draws of the others depend.
        let mut waves: Vec<_> = original.iter().map(|wave| Wave { chance: 0.0, ..wave.clone() }).collect();
        let mut stretches = Vec::new();
        for (index, &wanted) in rates.iter().enumerate() {
            let [first, end] = [index, index + 1].map(|edge| (edge * order.len()).div_ceil(rates.len()));
            let mut rows = order[first..end].to_vec();
            rows.sort_unstable();
            let own: Vec<_> = rows.iter().map(|&row| original[row].clone()).collect();
            let table = |scale: f64| {
                let mut table = waves.clone();
                rows.iter().zip(scaled(&own, scale)).for_each(|(&row, wave)| table[row] = wave);
                table
            };
            let (scale, report) = self.search(wanted, |scale| self.with(table(scale)), progress)?;
            waves = table(scale);
            stretches.push(Stretch::new(rows, scale, wanted, report));
        }
        Ok((waves, stretches))
    }

    fn fit_growth(&self, rates: [f64; 2], progress: &Progress) -> Result<(Vec<Wave>, Vec<Stretch>), LabError> {
        let (original, limit) = (&self.scenario.table.waves, self.scenario.ends_at().unwrap_or_default());
        let blocks = self.scenario.timeline().blocks;
        let table = |scale: f64, steepness: f64| -> Vec<Wave> {
            let rows = original.iter().zip(&blocks).map(|(wave, block)| {
                let before = wave.rhythm().arrivals_before(limit * PIVOT - block.start).max(1) as f64;
                // A wave with no growth starts from one that doubles it by the pivot.
                let usual = if wave.growth > 0.0 { wave.growth } else { 1.0 / before };
                let growth =
                    if wave.goes_on() && !wave.boss { rounded(usual * steepness).min(1e3) } else { wave.growth };
                let scale = scale * (1.0 + wave.growth * before) / (1.0 + growth * before);
                scaled(&[Wave { growth, ..wave.clone() }], scale)
            });
            rows.flatten().collect()
        };
        let first_half = |waves| Scenario { time_limit: Some(limit / 2.0), ..self.with(waves) };
        let (mut scale, mut steepness) = (1.0, 1.0);
        for _ in 0..ROUNDS {
            scale = self.search(rates[0], |scale| first_half(table(scale, steepness)), progress)?.0;
            steepness = self.search(rates[1], |steepness| self.with(table(scale, steepness)), progress)?.0;
        }
        let (waves, rows) = (table(scale, steepness), Vec::from_iter(0..original.len()));
        let halves = vec![
            Stretch::new(rows.clone(), scale, rates[0], self.play(&first_half(waves.clone()), progress)?),
            Stretch::new(rows, steepness, rates[1], self.play(&self.with(waves.clone()), progress)?),
        ];
        Ok((waves, halves))
    }

    /// Bisects for the factor at which the share `wanted` of games are won. A larger one must be harder.
    fn search(
        &self,
        wanted: f64,
        scenario: impl Fn(f64) -> Scenario,
        progress: &Progress,
    ) -> Result<(f64, Report), LabError> {
        // Every factor meets the same seeds, so that luck does not hide which of two is harder.
        let mut best = (1.0, self.play(&scenario(1.0), progress)?);
        let miss = |report: &Report| (report.win_rate - wanted).abs();
        let (mut easy, mut hard) = if best.1.win_rate > wanted { (Some(1.0), None) } else { (None, Some(1.0)) };
        let (mut doublings, mut halvings) = (0..DOUBLINGS, 0..HALVINGS);
        while miss(&best.1) * (best.1.runs as f64) > 0.5 {
            let factor = match (easy, hard) {
                (Some(easy), Some(hard)) => halvings.next().map(|_| f64::sqrt(easy * hard)),
                (Some(easy), None) => doublings.next().map(|_| easy * 2.0),
                (None, hard) => doublings.next().and(hard).map(|hard| hard / 2.0),
            };
            let Some(factor) = factor else { break };
            let tried = self.play(&scenario(factor), progress)?;
            *(if tried.win_rate > wanted { &mut easy } else { &mut hard }) = Some(factor);
            if miss(&tried) < miss(&best.1) {
                best = (factor, tried);
            }
        }
        Ok(best)
    }

    fn with(&self, waves: Vec<Wave>) -> Scenario {
        let mut scenario = self.scenario.clone();
        scenario.table.waves = waves;
        scenario
    }
}
