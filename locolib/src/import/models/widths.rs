//! One width for the doorways that differ only by trim, so that they join.

use super::doorways::median;

/// Doorways of one kind are at most this many times as wide as each other.
const SPREAD: f64 = 1.3;

/// A doorway as it was measured.
#[derive(Clone, Copy)]
pub(super) struct Measure {
    pub width: f64,
    /// The widest door that its side of the outline holds there.
    pub most: f64,
}

/// A width for each of `measures`. One that doors have already is `known`, and is taken where it fits.
pub(super) fn common(measures: &[Measure], known: &[f64]) -> Vec<f64> {
    let mut order: Vec<_> = (0..measures.len()).collect();
    order.sort_by(|&a, &b| measures[a].width.total_cmp(&measures[b].width));
    let (mut widths, mut pending) = (vec![0.0; measures.len()], vec![&order[..]]);
    while let Some(kind) = pending.pop() {
        let ratio = |a: usize, b: usize| measures[kind[b]].width / measures[kind[a]].width;
        let widest_gap = (1..kind.len()).max_by(|&a, &b| ratio(a - 1, a).total_cmp(&ratio(b - 1, b)));
        if let Some(gap) = widest_gap.filter(|_| ratio(0, kind.len() - 1) > SPREAD) {
            pending.extend(<[_; 2]>::from(kind.split_at(gap)));
        } else if let Some(usual) = median(kind.iter().map(|&index| measures[index].width)) {
            let most = kind.iter().map(|&index| measures[index].most).fold(f64::MAX, f64::min);
            let misfit = |width: &f64| (width / usual).max(usual / width);
            let fitting =
                known.iter().copied().filter(|width| misfit(width) <= SPREAD && *width <= most * (1.0 + 1e-4));
            let width =
                fitting.min_by(|a, b| misfit(a).total_cmp(&misfit(b))).unwrap_or(to_two_digits(usual).min(most));
            kind.iter().for_each(|&index| widths[index] = width);
        }
    }
    widths
}

fn to_two_digits(width: f64) -> f64 {
    let unit = libm::pow(10.0, libm::floor(libm::log10(width)) - 1.0);
    libm::round(width / unit) * unit
}
