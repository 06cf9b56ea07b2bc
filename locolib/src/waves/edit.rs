//! Changes to a wave table that leave its other waves where they are.
//!
//! A wave that waits for the row before depends on the order of the rows, so a plain `insert` or `remove` would
//! give it another wave to wait for.

use std::collections::BTreeSet;

use super::{After, Spawn, Timeline, Wave};
use crate::rounding::rounded;

/// Rows of a table, counted from 0.
pub type Rows = BTreeSet<usize>;

impl Wave {
    /// How many of `enemy` one arrival brings.
    pub fn count(&self, enemy: &str) -> u64 {
        self.spawns.iter().filter(|spawn| spawn.enemy == enemy).map(|spawn| u64::from(spawn.count)).sum()
    }

    /// The least and the most of `enemy` that its spawns can bring in one arrival.
    pub fn range(&self, enemy: &str) -> [u64; 2] {
        let own = self.spawns.iter().filter(|spawn| spawn.enemy == enemy);
        [self.count(enemy), own.map(|spawn| u64::from(spawn.most())).sum()]
    }

    /// Makes one arrival bring `count` of `enemy`, where the first of them came before or else last.
    pub fn set_count(&mut self, enemy: &str, count: u32) {
        self.set_range(enemy, count, count);
    }

    /// The same with a count that is drawn from `least` to `most`.
    pub fn set_range(&mut self, enemy: &str, least: u32, most: u32) {
        let place = self.spawns.iter().position(|spawn| spawn.enemy == enemy);
        self.spawns.retain(|spawn| spawn.enemy != enemy);
        if least.max(most) > 0 {
            let spawn = Spawn { up_to: (most > least).then_some(most), ..Spawn::new(enemy, least) };
            self.spawns.insert(place.unwrap_or(self.spawns.len()), spawn);
        }
    }
}

/// Puts `wave` in place of a row. If that renames the only wave of a name, those that waited for it still do.
pub fn replace(waves: &mut [Wave], row: usize, wave: Wave) {
    let (new, old) = (wave.name.clone(), std::mem::replace(&mut waves[row], wave).name);
    if !new.is_empty() && waves.iter().all(|wave| wave.name != old) {
        waves
            .iter_mut()
            .flat_map(|wave| &mut wave.wait_for)
            .filter(|name| **name == old)
            .for_each(|name| name.clone_from(&new));
    }
}

/// Makes `rows` come `seconds` later, or as much earlier as the earliest of them can.
///
/// One that waits for another of `rows` moves with that one, and keeps its own delay.
///
/// ```
/// use locolib::waves::{Wave, WaveSide, edit};
///
/// let mut waves = [4.0, 10.0].map(|at| Wave::new(at, WaveSide::Left));
/// edit::shift(&mut waves, &[0, 1].into(), -60.0);
/// assert_eq!(waves.map(|wave| wave.at), [0.0, 6.0]);
/// ```
pub fn shift(waves: &mut [Wave], rows: &Rows, seconds: f64) {
    let moved: BTreeSet<&str> = rows.range(..waves.len()).map(|&row| waves[row].name.as_str()).collect();
    let (mut leaders, mut carried) = (Vec::new(), false);
    for row in 0..waves.len() {
        carried &= waits(waves, row);
        carried |= waves[row].wait_for.iter().any(|name| moved.contains(name.as_str()));
        if !carried && rows.contains(&row) {
            leaders.push(row);
            carried = true;
        }
    }
    let seconds = leaders.iter().map(|&row| -waves[row].at).fold(seconds, f64::max);
    for row in leaders.into_iter().filter(|_| seconds != 0.0) {
        waves[row].at = rounded(waves[row].at + seconds);
    }
}

/// Adds `new` ahead of the first wave that is timed later, and gives their rows.
pub fn insert(waves: &mut Vec<Wave>, new: Vec<Wave>) -> Rows {
    let Some(first) = new.first() else { return Rows::new() };
    let is_later = |&row: &usize| first.after == After::Start && !waits(waves, row) && waves[row].at > first.at;
    let place = (0..waves.len()).find(is_later).unwrap_or(waves.len());
    if let Some(first) = waves.first_mut().filter(|_| place == 0) {
        first.after = After::Start;
    }
    let rows = (place..place + new.len()).collect();
    waves.splice(place..place, new);
    rows
}

/// `rows` as a table of their own. One that waits for a row before that is left out gets its earliest time instead.
pub fn extract(waves: &[Wave], rows: &Rows) -> Vec<Wave> {
    let timeline = Timeline::new(waves, |_| 0.0);
    let copy = |&row: &usize| match waits(waves, row) && !rows.contains(&(row - 1)) {
        true => Wave { at: rounded(timeline.blocks[row].start), after: After::Start, ..waves[row].clone() },
        false => waves[row].clone(),
    };
    rows.range(..waves.len()).map(copy).collect()
}

/// Adds copies of `rows` that begin `gap` seconds after the last of them ends, and gives the copies' rows.
pub fn duplicate(waves: &mut Vec<Wave>, rows: &Rows, gap: f64) -> Rows {
    let mut copies = extract(waves, rows);
    let Some(first) = copies.first_mut() else { return Rows::new() };
    first.after = After::Start;
    let timeline = Timeline::new(&copies, |_| 0.0);
    let start = timeline.blocks.iter().map(|block| block.start).fold(f64::INFINITY, f64::min);
    let all = (0..copies.len()).collect();
    shift(&mut copies, &all, timeline.end - start + gap);
    insert(waves, copies)
}

/// Removes `rows`. A wave that waited for one of them waits for the one before that in its chain; if none is left,
/// it gets its earliest time instead. So does one that is left with no name to wait for.
pub fn remove(waves: &mut Vec<Wave>, rows: &Rows) {
    let timeline = Timeline::new(waves, |_| 0.0);
    let names = |is_removed: bool| -> BTreeSet<String> {
        let own = waves.iter().enumerate().filter(|(row, _)| rows.contains(row) == is_removed);
        own.map(|(_, wave)| wave.name.clone()).collect()
    };
    let gone = &names(true) - &names(false);
    let (mut kept, mut has_leader) = (Vec::new(), false);
    for (row, (mut wave, block)) in waves.drain(..).zip(timeline.blocks).enumerate() {
        let follows = row > 0 && wave.after == After::PreviousCleared;
        has_leader &= follows;
        if rows.contains(&row) {
            continue;
        }
        wave.wait_for.retain(|name| !gone.contains(name));
        if follows && !has_leader {
            wave.after = After::Start;
        }
        if block.waits && !has_leader && wave.wait_for.is_empty() && wave.event.is_empty() {
            wave.at = rounded(block.start);
        }
        kept.push(wave);
        has_leader = true;
    }
    *waves = kept;
}

fn waits(waves: &[Wave], row: usize) -> bool {
    row > 0 && waves[row].after == After::PreviousCleared
}
