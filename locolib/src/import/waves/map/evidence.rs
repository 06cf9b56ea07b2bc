//! What a table's own numbers say about a column whose heading leaves it in doubt.

use std::cmp::Ordering;

use super::layout::{Layout, Mapped};
use crate::import::waves::cells::numbers::Numbers;
use crate::import::waves::meaning::Meaning::{Mission, Wave};
use crate::import::waves::read::table::{Line, SAMPLE};

/// A cell as a number, in seconds if its column has a unit.
fn number(line: Line, column: &Mapped) -> Option<f64> {
    Numbers::default().seconds(line.cells.get(column.index), column.unit.unwrap_or_default()).ok()
}

/// The numbers of `column` in each of the first waves of the first level.
pub(super) fn by_wave(layout: &Layout, column: &Mapped) -> Vec<Vec<f64>> {
    let (mut waves, mut level, mut above) = (Vec::<Vec<f64>>::new(), None, None);
    for line in layout.table.lines().take(SAMPLE) {
        let label = |meaning| layout.with(&meaning).map(|label| line.cells.get(label.index)).collect::<String>();
        if !label(Mission).is_empty() && *level.get_or_insert(label(Mission)) != label(Mission) {
            break;
        }
        let wave = if layout.has(&Wave) { label(Wave) } else { line.number.to_string() };
        if above.is_none() || !wave.is_empty() && above.as_ref() != Some(&wave) {
            waves.push(Vec::new());
            above = Some(wave);
        }
        if let Some(own) = waves.last_mut().filter(|_| column.depth >= line.fresh) {
            own.extend(number(line, column));
        }
    }
    waves.retain(|wave| !wave.is_empty());
    waves
}

pub(in crate::import::waves) fn varies_within_a_wave(layout: &Layout, column: &Mapped) -> bool {
    by_wave(layout, column).iter().any(|wave| wave.iter().any(|&own| own != wave[0]))
}

/// The first number of each wave.
pub(super) fn firsts(layout: &Layout, column: &Mapped) -> Vec<f64> {
    by_wave(layout, column).iter().map(|wave| wave[0]).collect()
}

/// Whether the numbers of `column` are greater where more enemies come or, if that does not tell, further down.
pub(super) fn trend(layout: &Layout, column: &Mapped) -> Ordering {
    let size = |line| layout.counts().filter_map(|counts| number(line, counts)).sum::<f64>();
    let rows = layout.table.lines().take(SAMPLE).filter_map(|line| Some((size(line), number(line, column)?)));
    let rows: Vec<_> = rows.collect();
    // Kendall's rank correlation.
    let pairs = || rows.iter().enumerate().flat_map(|(index, a)| rows[index + 1..].iter().map(move |b| (a, b)));
    let by_size: i32 = pairs().map(|(a, b)| a.0.total_cmp(&b.0) as i32 * a.1.total_cmp(&b.1) as i32).sum();
    let by_place: i32 = pairs().map(|(a, b)| b.1.total_cmp(&a.1) as i32).sum();
    // The size of one group says little about its whole wave.
    let is_of_group = layout.counts().all(|counts| counts.depth <= column.depth);
    (if is_of_group { by_size } else { 0 }, by_place).cmp(&(0, 0))
}

/// The median of the numbers that are above 0, or else 0.
pub(super) fn typical(numbers: impl IntoIterator<Item = f64>) -> f64 {
    let mut numbers: Vec<_> = numbers.into_iter().filter(|&number| number > 0.0).collect();
    numbers.sort_by(f64::total_cmp);
    numbers.get(numbers.len() / 2).copied().unwrap_or(0.0)
}
