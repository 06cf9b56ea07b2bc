//! Changes to a wave table that leave its other waves where they are.
//!
//! A wave that waits for the row before depends on the order of the rows, so a plain `insert` or `remove` would
//! give it another wave to wait for.

use std::cell::LazyCell;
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

/// A change to a table that is worked out but not yet made. It holds only the rows that it changes.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// First these rows get other waves.
    pub replaced: Vec<(usize, Wave)>,
    /// Then these rows go, in rising order.
    pub removed: Vec<usize>,
    /// Then these waves are added, ahead of this row.
    pub inserted: (usize, Vec<Wave>),
}

impl Plan {
    /// The plan of [`replace`].
    pub fn replace(waves: &[Wave], row: usize, mut wave: Wave) -> Self {
        let (old, new) = (&waves[row].name, wave.name.clone());
        let follow =
            |wave: &mut Wave| wave.wait_for.iter_mut().filter(|it| *it == old).for_each(|it| it.clone_from(&new));
        let (others, mut replaced) = (waves.iter().enumerate().filter(|&(other, _)| other != row), Vec::new());
        if !new.is_empty() && new != *old && others.clone().all(|(_, other)| other.name != *old) {
            replaced.extend(others.filter(|(_, it)| it.wait_for.contains(old)).map(|(row, it)| (row, it.clone())));
            replaced.iter_mut().map(|(_, waiting)| waiting).chain([&mut wave]).for_each(follow);
        }
        replaced.push((row, wave));
        Self { replaced, ..Self::default() }
    }

    /// The plan of [`insert`].
    pub fn insert(waves: &[Wave], new: Vec<Wave>) -> Self {
        let Some(first) = new.first() else { return Self::default() };
        let is_later = |&row: &usize| first.after == After::Start && !waits(waves, row) && waves[row].at > first.at;
        let place = (0..waves.len()).find(is_later).unwrap_or(waves.len());
        let displaced = waves.first().filter(|first| place == 0 && first.after != After::Start);
        let replaced = Vec::from_iter(displaced.map(|first| (0, Wave { after: After::Start, ..first.clone() })));
        Self { replaced, inserted: (place, new), ..Self::default() }
    }

    /// The plan of [`duplicate`].
    pub fn duplicate(waves: &[Wave], rows: &Rows, gap: f64) -> Self {
        let mut copies = extract(waves, rows);
        let Some(first) = copies.first_mut() else { return Self::default() };
        first.after = After::Start;
        let timeline = Timeline::new(&copies, |_| 0.0);
        let start = timeline.blocks.iter().map(|block| block.start).fold(f64::INFINITY, f64::min);
        let all = (0..copies.len()).collect();
        shift(&mut copies, &all, timeline.end - start + gap);
        Self::insert(waves, copies)
    }

    /// The plan of [`remove`].
    pub fn remove(waves: &[Wave], rows: &Rows) -> Self {
        let timeline = LazyCell::new(|| Timeline::new(waves, |_| 0.0));
        let kept = || marked(waves, rows).filter(|&(.., is_removed)| !is_removed);
        let mut gone = names(waves, rows);
        if !gone.is_empty() {
            kept().for_each(|(_, wave, _)| _ = gone.remove(wave.name.as_str()));
        }
        let (mut replaced, mut has_leader) = (Vec::new(), false);
        for (row, wave, is_removed) in marked(waves, rows) {
            has_leader &= waits(waves, row);
            let is_cut_off = waits(waves, row) && !has_leader;
            if !is_removed && (is_cut_off || wave.wait_for.iter().any(|name| gone.contains(name.as_str()))) {
                let mut wave = Wave { after: if is_cut_off { After::Start } else { wave.after }, ..wave.clone() };
                wave.wait_for.retain(|name| !gone.contains(name.as_str()));
                if !has_leader && wave.wait_for.is_empty() && wave.event.is_empty() {
                    wave.at = rounded(timeline.blocks[row].start);
                }
                replaced.push((row, wave));
            }
            has_leader |= !is_removed;
        }
        Self { replaced, removed: rows.range(..waves.len()).copied().collect(), ..Self::default() }
    }

    /// The rows that its new waves get.
    pub fn new_rows(&self) -> Rows {
        (self.inserted.0..self.inserted.0 + self.inserted.1.len()).collect()
    }

    /// Makes the change, and gives the rows of the new waves.
    fn apply(self, waves: &mut Vec<Wave>) -> Rows {
        let (new, (place, inserted)) = (self.new_rows(), self.inserted);
        self.replaced.into_iter().for_each(|(row, wave)| waves[row] = wave);
        let (mut rows, mut removed) = (0.., self.removed.into_iter().peekable());
        waves.retain(|_| rows.next().is_some_and(|row| removed.next_if_eq(&row).is_none()));
        waves.splice(place..place, inserted);
        new
    }
}

/// The rows that [`shift`] retimes, with their times as they were. A drag keeps one, so that rounding never builds up.
#[derive(Clone, Debug, PartialEq)]
pub struct Shift {
    rows: Vec<usize>,
    times: Vec<f64>,
}

impl Shift {
    /// For moving `rows`.
    pub fn new(waves: &[Wave], rows: &Rows) -> Self {
        let moved = LazyCell::new(|| names(waves, rows));
        let (mut shift, mut carried) = (Self { rows: Vec::new(), times: Vec::new() }, false);
        for (row, wave, is_moved) in marked(waves, rows).take(rows.last().map_or(0, |last| last.saturating_add(1))) {
            carried &= waits(waves, row);
            carried |= wave.wait_for.iter().any(|name| moved.contains(name.as_str()));
            if !carried && is_moved {
                shift.rows.push(row);
                shift.times.push(wave.at);
                carried = true;
            }
        }
        shift
    }

    /// The rows whose time changes. The others follow one of these.
    pub fn rows(&self) -> &[usize] {
        &self.rows
    }

    /// Their times once they are `seconds` later, or as much earlier as the earliest of them can be.
    pub fn times(&self, seconds: f64) -> Vec<f64> {
        let seconds = self.times.iter().map(|time| -time).fold(seconds, f64::max);
        self.times.iter().map(|&time| if seconds == 0.0 { time } else { rounded(time + seconds) }).collect()
    }
}

/// Puts `wave` in place of a row. If that renames the only wave of a name, those that waited for it still do.
pub fn replace(waves: &mut [Wave], row: usize, wave: Wave) {
    Plan::replace(waves, row, wave).replaced.into_iter().for_each(|(row, wave)| waves[row] = wave);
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
    let shift = Shift::new(waves, rows);
    shift.rows.iter().zip(shift.times(seconds)).for_each(|(&row, time)| waves[row].at = time);
}

/// Adds `new` ahead of the first wave that is timed later, and gives their rows.
pub fn insert(waves: &mut Vec<Wave>, new: Vec<Wave>) -> Rows {
    Plan::insert(waves, new).apply(waves)
}

/// `rows` as a table of their own. One that waits for a row before that is left out gets its earliest time instead.
pub fn extract(waves: &[Wave], rows: &Rows) -> Vec<Wave> {
    let timeline = LazyCell::new(|| Timeline::new(waves, |_| 0.0));
    let copy = |&row: &usize| match waits(waves, row) && !rows.contains(&(row - 1)) {
        true => Wave { at: rounded(timeline.blocks[row].start), after: After::Start, ..waves[row].clone() },
        false => waves[row].clone(),
    };
    rows.range(..waves.len()).map(copy).collect()
}

/// Adds copies of `rows` that begin `gap` seconds after the last of them ends, and gives the copies' rows.
pub fn duplicate(waves: &mut Vec<Wave>, rows: &Rows, gap: f64) -> Rows {
    Plan::duplicate(waves, rows, gap).apply(waves)
}

/// Removes `rows`. A wave that waited for one of them waits for the one before that in its chain; if none is left,
/// it gets its earliest time instead. So does one that is left with no name to wait for.
pub fn remove(waves: &mut Vec<Wave>, rows: &Rows) {
    Plan::remove(waves, rows).apply(waves);
}

/// Each row, with its wave and whether it is one of `rows`.
fn marked<'a>(waves: &'a [Wave], rows: &'a Rows) -> impl Iterator<Item = (usize, &'a Wave, bool)> {
    let mut rows = rows.iter().peekable();
    waves.iter().enumerate().map(move |(row, wave)| (row, wave, rows.next_if_eq(&&row).is_some()))
}

fn names<'a>(waves: &'a [Wave], rows: &Rows) -> BTreeSet<&'a str> {
    rows.range(..waves.len()).map(|&row| waves[row].name.as_str()).filter(|name| !name.is_empty()).collect()
}

fn waits(waves: &[Wave], row: usize) -> bool {
    row > 0 && waves[row].after == After::PreviousCleared
}
