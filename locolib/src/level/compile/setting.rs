//! The types around a slot, and the rooms that never fit between them.

use crate::level::ids::RoomTypeId;
use crate::random::Fingerprint;

/// A hash of the types of a slot's neighbours, in any order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Setting(u64);

impl Setting {
    #[inline]
    pub fn of(neighbours: impl Iterator<Item = RoomTypeId>) -> Self {
        Self(neighbours.map(|id| Fingerprint::default().with(id.index() as u64).0).fold(0, u64::wrapping_add))
    }
}

/// Some of the first 64 choices of a type. With more than that, pilots see too little of each to judge it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ChoiceSet(u64);

impl ChoiceSet {
    #[inline]
    pub fn has(self, index: usize) -> bool {
        index < 64 && self.0 >> index & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn insert(&mut self, index: usize) {
        self.0 |= if index < 64 { 1 << index } else { 0 };
    }
}
