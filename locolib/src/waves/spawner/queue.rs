//! What is waiting to happen, in the order of spawning.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::waves::arrival::Arrival;

/// The earliest entry is on top.
pub(super) type Queue = BinaryHeap<Entry>;

/// One thing that is to happen.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub due: Due,
    /// The position of its lane among those that its wave takes in turn.
    pub slot: u32,
    pub what: What,
}

#[derive(Clone, Debug)]
pub(super) enum What {
    /// The wave arrives.
    Arrival,
    /// A lane's share of this arrival and of all later ones, which is not worked out until it heads the lane's queue.
    /// So a lane that is held up for hours has one entry for them, not thousands. `turn` is the slot of the
    /// arrival's first enemy.
    Share { turn: u32 },
    /// An enemy, and the rest of its arrival.
    Enemy { kind: u32, rest: Arrival },
}

/// The order of the fields is the order of spawning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Due {
    /// Seconds are never negative, so their bits sort as they do.
    pub time: u64,
    pub row: u32,
    pub arrival: u32,
    pub place: u32,
}

impl Due {
    #[inline]
    pub fn seconds(self) -> f64 {
        f64::from_bits(self.time)
    }
}

impl Ord for Entry {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (other.due, other.slot).cmp(&(self.due, self.slot))
    }
}

impl PartialOrd for Entry {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Entry {}
