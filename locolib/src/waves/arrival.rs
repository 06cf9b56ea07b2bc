//! The enemies of one arrival of a wave, drawn one at a time.

use super::schedule::{Candidate, Row, Schedule};
use super::wave::scaled_count;
use super::{MAX_ENEMIES, Wave};
use crate::random::{Fingerprint, Random};

/// Ten enemies of threat 0.1 add up to a little under or over 1, and should all fit a budget of 1.
const SLACK: f64 = 1e-9;

/// What decides the enemies of a table. Nothing that happens in play is among it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dealer<'a> {
    pub schedule: &'a Schedule,
    pub seed: u64,
    /// The factor for the number of players.
    pub crowd: f64,
}

/// What is left of an arrival. It takes the same memory however large that is.
#[derive(Clone, Debug)]
pub(super) struct Arrival {
    random: Random,
    scale: f64,
    /// When it comes, on the clock of its wave's `at`.
    time: f64,
    /// How many of the wave's spawns have begun, and how many enemies of the last are still to come.
    begun: u32,
    left: u32,
    budget: f64,
    /// How many more enemies it may give, so that growth without end stays within the limit on a table.
    room: u32,
}

impl<'a> Dealer<'a> {
    /// Arrival `number` of `row`, with all its enemies to come.
    #[inline]
    pub fn deal(self, row: u32, number: u32) -> Arrival {
        let wave = self.row(row).0;
        let seed = Fingerprint::default().with(self.seed).with(row.into()).with(number.into());
        let mut random = Random::new(seed.0, "a");
        let comes = wave.chance == 1.0 || random.chance(wave.chance);
        let scale = wave.scale(number.into(), self.crowd);
        let budget = wave.draw.as_ref().map_or(0.0, |draw| draw.budget * scale * (1.0 + SLACK));
        let (time, room) =
            (wave.at + wave.rhythm().offset(number.into()) + SLACK, if comes { MAX_ENEMIES as u32 } else { 0 });
        Arrival { random, scale, time, begun: 0, left: 0, budget, room }
    }

    /// The next run of enemies of one kind, of at most `most`: the kind, and how many.
    #[inline]
    pub fn take(self, row: u32, arrival: &mut Arrival, most: u32) -> Option<(u32, u32)> {
        let (wave, row) = self.row(row);
        if arrival.room == 0 {
            return None;
        }
        while arrival.left == 0 {
            let Some(spawn) = wave.spawns.get(arrival.begun as usize) else { return arrival.draw(&row.pool) };
            let range = (spawn.most() - spawn.count) as usize;
            let extra = if range == 0 { 0 } else { arrival.random.below(range + 1) as u32 };
            (arrival.begun, arrival.left) = (arrival.begun + 1, scaled_count(spawn.count + extra, arrival.scale));
        }
        let count = arrival.left.min(most).min(arrival.room);
        arrival.left -= count;
        arrival.room -= count;
        Some((row.kinds[arrival.begun as usize - 1], count))
    }

    /// Passes over `skipped` enemies, and gives the kind of the next.
    #[inline]
    pub fn nth(self, row: u32, arrival: &mut Arrival, skipped: u32) -> Option<u32> {
        let mut wanted = skipped.checked_add(1)?;
        loop {
            let (kind, count) = self.take(row, arrival, wanted)?;
            wanted -= count;
            if wanted == 0 {
                return Some(kind);
            }
        }
    }

    /// The enemies of an arrival, as runs of one kind.
    pub fn runs(self, row: u32, number: u32) -> impl Iterator<Item = (u32, u32)> + use<'a> {
        let mut arrival = self.deal(row, number);
        std::iter::from_fn(move || self.take(row, &mut arrival, u32::MAX))
    }

    /// How many enemies an arrival brings.
    #[inline]
    pub fn size(self, row: u32, number: u32) -> u32 {
        let known = self.row(row).1.size.filter(|_| self.crowd == 1.0);
        known.unwrap_or_else(|| self.runs(row, number).map(|(_, count)| count).sum())
    }

    /// How many enemies a row that ends brings in all, and the seconds from its first arrival to the last of them.
    pub fn extent(self, row: u32) -> (u64, f64) {
        let (wave, compiled) = self.row(row);
        let (first, alike) = if compiled.size.is_some() { (compiled.arrivals - 1, compiled.arrivals) } else { (0, 1) };
        let sizes = (first..compiled.arrivals).map(|number| (number, self.size(row, number as u32)));
        sizes.filter(|&(_, size)| size > 0).fold((0, 0.0), |(total, seconds), (number, size)| {
            (
                total + u64::from(size) * alike,
                seconds.max(wave.rhythm().offset(number) + f64::from(size - 1) * wave.spacing),
            )
        })
    }

    #[inline]
    fn row(self, row: u32) -> (&'a Wave, &'a Row) {
        (&self.schedule.table.waves[row as usize], &self.schedule.rows[row as usize])
    }
}

impl Arrival {
    fn draw(&mut self, pool: &[Candidate]) -> Option<(u32, u32)> {
        let (budget, time) = (self.budget, self.time);
        let weight =
            |enemy: &Candidate| if enemy.threat <= budget && enemy.unlock <= time { enemy.weight } else { 0.0 };
        let enemy = &pool[self.random.weighted(pool.iter().map(weight))?];
        self.budget -= enemy.threat;
        self.room -= 1;
        Some((enemy.kind, 1))
    }
}
