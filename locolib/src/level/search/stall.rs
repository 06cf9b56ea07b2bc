//! How long the search has been held up, and where.

use crate::level::ids::{SlotId, StepId};
use crate::level::place::Miss;
use crate::level::plan::Plan;

/// The dead ends since the level was last larger than ever before.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stall {
    pub dead_ends: u32,
    /// Those of them at which no room could be drawn, or no door could join.
    pub misfits: u32,
    /// The furthest step among them.
    pub frontier: Option<StepId>,
    /// How far back from the frontier the rooms in the way reach, in steps.
    pub span: usize,
    /// The length of the longest unbranched stretch in which they were.
    pub line: usize,
}

impl Stall {
    /// Counts a dead end of `step`, which lies in an unbranched stretch of `line` rooms.
    pub fn add(&mut self, plan: &Plan, step: StepId, miss: Miss, line: usize) {
        let frontier = self.frontier.map_or(step, |frontier| frontier.max(step));
        let step_of = |slot: SlotId| plan.slots[slot].step.map_or(0, StepId::index);
        *self = Self {
            dead_ends: self.dead_ends + 1,
            misfits: self.misfits + u32::from(!matches!(miss, Miss::Space(_))),
            frontier: Some(frontier),
            span: self.span.max(match miss {
                Miss::Space(Some(other)) => frontier.index().saturating_sub(step_of(other)),
                _ => usize::MAX,
            }),
            line: self.line.max(line),
        };
    }
}

/// How far to go back at dead end number `count`: 1, except at every `period`-th, where it is 2, 4, 2, 8, 2, 4, 2, 16.
///
/// As in Luby's restarts, each distance gets an equal share of the work, so the right one is found without knowing it.
pub(crate) fn luby(count: u32, period: u32) -> usize {
    if count > 0 && count.is_multiple_of(period) { 2 << (count / period).trailing_zeros() } else { 1 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_distance_gets_an_equal_share_of_the_work() {
        assert_eq!(Vec::from_iter((1..=8).map(|count| luby(count, 2))), [1, 2, 1, 4, 1, 2, 1, 8]);
        for distance in [2, 4, 8, 16] {
            assert_eq!((1..=256).map(|count| luby(count, 2)).filter(|&own| own == distance).sum::<usize>(), 128);
        }
    }
}
