//! What a wave table adds up to, without playing it.

use std::collections::BTreeMap;

use super::waits::Waits;
use super::wave::scaled_count;
use super::{Rhythm, Side, Wave};
use crate::Named;

/// How many arrivals of an endless wave a timeline holds, unless other waves go on for longer.
const ENDLESS_ARRIVALS: u64 = 10;

/// A wave that changes from one arrival to the next is summed from at most this many of them, evenly spread.
const MOST_SUMMED: u64 = 10_000;

/// A wave table laid out in time for one player, with its totals. What depends on the seed counts at its mean.
///
/// ```
/// use locolib::waves::{Timeline, Wave, WaveSide};
///
/// let waves = [Wave::new(5.0, WaveSide::Left).with("rat", 4), Wave::new(20.0, WaveSide::Both).with("ogre", 2)];
/// let timeline = Timeline::new(&waves, |enemy| if enemy == "ogre" { 10.0 } else { 1.0 });
/// assert_eq!(timeline.total.count, 6);
/// assert_eq!(timeline.threat_by_side(), [14.0, 10.0]);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Timeline {
    /// One for each row of the table.
    pub blocks: Vec<Block>,
    /// What each enemy adds up to, in alphabetical order.
    pub enemies: Named<Tally>,
    /// What the whole table adds up to.
    pub total: Tally,
    /// When the last enemy is due, in seconds.
    pub end: f64,
}

/// One wave on a [`Timeline`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Block {
    /// When its first enemy is due, in seconds from the start.
    pub start: f64,
    /// When its last enemy is due. For an endless wave, the last that the timeline holds.
    pub end: f64,
    /// Whether it waits for other waves or for the game. Its times are then the earliest possible.
    pub waits: bool,
    /// What it adds up to, with its repeats.
    pub total: Tally,
    /// The share of it expected on the left and on the right. A wave in other lanes counts half on each.
    pub shares: [f64; 2],
    /// How many of its arrivals the timeline holds.
    pub arrivals: u64,
    rhythm: Rhythm,
    /// Of its counts, and of its strength.
    growth: [f64; 2],
}

/// Some enemies, summed up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tally {
    /// How many there are.
    pub count: u64,
    /// The sum of their threat, each times its wave's strength.
    pub threat: f64,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.count = self.count.saturating_add(other.count);
        self.threat += other.threat;
    }
}

impl Timeline {
    /// Lays out `waves`. `threat` gives the threat of one enemy, by name. An endless wave has ten arrivals, or goes
    /// on for as long as the other waves do.
    pub fn new(waves: &[Wave], threat: impl Fn(&str) -> f64) -> Self {
        Self::until(waves, threat, None)
    }

    /// The same, with the arrivals of endless waves that come before `limit` seconds, if there is a limit.
    pub fn until(waves: &[Wave], threat: impl Fn(&str) -> f64, limit: Option<f64>) -> Self {
        let waits = Waits::new(waves);
        let mut starts: Vec<f64> = waves.iter().map(|wave| wave.at).collect();
        let mut horizon = 0.0_f64;
        waits.walk(|row, since| {
            let wave = &waves[row];
            starts[row] += since;
            let arrivals = if wave.goes_on() { ENDLESS_ARRIVALS } else { wave.arrivals() };
            let end = starts[row] + duration(wave, arrivals, &threat);
            horizon = horizon.max(end);
            end
        });
        let horizon = limit.unwrap_or(horizon + 1e-6);

        let mut timeline = Self::default();
        let mut enemies: BTreeMap<&str, Tally> = BTreeMap::new();
        for ((wave, start), &needs) in waves.iter().zip(starts).zip(&waits.needs) {
            let (rhythm, mut total) = (wave.rhythm(), Tally::default());
            let arrivals = if wave.goes_on() { rhythm.arrivals_before(horizon - start) } else { wave.arrivals() };
            for (enemy, tally) in tallies(wave, arrivals, &threat).filter(|(_, tally)| tally.count > 0) {
                enemies.entry(enemy).or_default().add(tally);
                total.add(tally);
            }
            let lanes = wave.lanes_among(&[]);
            let shares = match Side::ALL.map(|side| lanes.contains(&side.name())) {
                [true, false] => [1.0, 0.0],
                [false, true] => [0.0, 1.0],
                _ => [0.5, 0.5],
            };
            let (end, growth) = (start + duration(wave, arrivals, &threat), [wave.growth, wave.strength_growth]);
            timeline.total.add(total);
            timeline.end = timeline.end.max(end);
            timeline.blocks.push(Block { start, end, waits: needs > 0, total, shares, arrivals, rhythm, growth });
        }
        timeline.enemies = enemies.into_iter().collect();
        timeline
    }

    /// The threat expected on the left and on the right.
    pub fn threat_by_side(&self) -> [f64; 2] {
        [0, 1].map(|side| self.blocks.iter().map(|block| block.total.threat * block.shares[side]).sum())
    }

    /// The threat of the waves that are arriving on the left and on the right, in each of `count` periods of `seconds`
    /// from time 0. A spaced wave counts in full in every period that it spans, so a larger wave is always taller.
    pub fn threat_over_time(&self, seconds: f64, count: usize) -> Vec<[f64; 2]> {
        let mut periods = vec![[0.0; 2]; count];
        for block in self.blocks.iter().filter(|block| block.arrivals > 0) {
            let (first, last) = ((block.start / seconds) as usize, (block.end / seconds) as usize);
            let each = block.total.threat / block.weight(block.arrivals);
            for (index, period) in periods.iter_mut().enumerate().take(last.saturating_add(1)).skip(first) {
                let edge = |index: usize| index as f64 * seconds - block.start;
                let begun = if index == last { block.arrivals } else { block.begun_before(edge(index + 1)) };
                let over = if index == first { 0 } else { block.begun_before(edge(index) - block.stream()) };
                for (threat, share) in period.iter_mut().zip(block.shares) {
                    *threat += (block.weight(begun) - block.weight(over)) * each * share;
                }
            }
        }
        periods
    }
}

impl Block {
    /// Seconds from the first enemy of its last arrival to the last.
    pub fn stream(&self) -> f64 {
        (self.end - self.start - self.rhythm.offset(self.arrivals.saturating_sub(1))).max(0.0)
    }

    /// How many arrivals begin in its first `seconds`.
    fn begun_before(&self, seconds: f64) -> u64 {
        self.rhythm.arrivals_before(seconds).min(self.arrivals)
    }

    /// The threat of its first `arrivals`, in that of the first: the sum of (1 + g·n)(1 + s·n).
    fn weight(&self, arrivals: u64) -> f64 {
        let (n, [g, s]) = (arrivals as f64, self.growth);
        n + (g + s) * n * (n - 1.0) / 2.0 + g * s * n * (n - 1.0) * (2.0 * n - 1.0) / 6.0
    }
}

/// Seconds from the first enemy of that many arrivals to the last.
fn duration(wave: &Wave, arrivals: u64, threat: &impl Fn(&str) -> f64) -> f64 {
    let Some(last) = arrivals.checked_sub(1) else { return 0.0 };
    let size = libm::round(wave.mean_counts(last, threat).map(|(_, count)| count).sum());
    wave.rhythm().offset(last) + (size - 1.0).max(0.0) * wave.spacing
}

/// What each of [`Wave::enemies`] adds up to in that many arrivals.
fn tallies<'a>(wave: &'a Wave, arrivals: u64, threat: &impl Fn(&str) -> f64) -> impl Iterator<Item = (&'a str, Tally)> {
    let unlocks = wave.draw.as_ref().is_some_and(|draw| !draw.unlock.is_empty());
    let samples =
        arrivals.min(if unlocks || wave.growth != 0.0 || wave.strength_growth != 0.0 { MOST_SUMMED } else { 1 });
    let (step, mut sums) = (arrivals as f64 / samples as f64, vec![[0.0; 2]; wave.enemies().count()]);
    for arrival in (0..samples).map(|sample| ((sample as f64 + 0.5) * step) as u64) {
        for ([count, strength], (_, mean)) in sums.iter_mut().zip(wave.mean_counts(arrival, threat)) {
            *count += mean * wave.chance * step;
            *strength += mean * wave.chance * step * wave.strength_of(arrival, 1.0);
        }
    }
    // An enemy that may come counts as one at least, so that none is missing from a briefing or a list of assets.
    let whole = |count: f64| (libm::round(count) as u64).max((count > 0.0).into());
    let tally = move |(enemy, [count, strength]): (&'a str, [f64; 2])| {
        (enemy, Tally { count: whole(count), threat: strength * threat(enemy) })
    };
    wave.enemies().zip(sums).map(tally)
}

impl Wave {
    /// For one player and an arrival that comes, the mean count of each of its [`enemies`](Self::enemies).
    ///
    /// For a pool it is an estimate, which shares the whole budget out by weight.
    pub fn mean_counts<'a, T: Fn(&str) -> f64>(
        &'a self,
        arrival: u64,
        threat: &T,
    ) -> impl Iterator<Item = (&'a str, f64)> + use<'a, T> {
        let scale = self.scale(arrival, 1.0);
        let fixed = self.spawns.iter().map(move |spawn| {
            let [least, most] = [spawn.count, spawn.most()].map(|count| f64::from(scaled_count(count, scale)));
            (spawn.enemy.as_str(), (least + most) / 2.0)
        });
        let mut drawn = Vec::new();
        if let Some(draw) = &self.draw {
            let (budget, time) = (draw.budget * scale, self.at + self.rhythm().offset(arrival) + 1e-9);
            let is_open = |enemy: &str| threat(enemy) <= budget + 1e-9 && draw.unlocks_at(enemy) <= time;
            drawn
                .extend(draw.pool.iter().map(|(enemy, &weight)| (&**enemy, if is_open(enemy) { weight } else { 0.0 })));
            let cost: f64 = drawn.iter().map(|&(enemy, weight)| weight * threat(enemy)).sum();
            drawn.iter_mut().for_each(|(_, weight)| *weight = if cost > 0.0 { *weight / cost * budget } else { 0.0 });
        }
        fixed.chain(drawn)
    }
}
