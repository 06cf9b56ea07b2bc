//! Which doors can join.

use super::template::{Door, Hatch};
use crate::geometry::Vector;

/// A kind of door: its socket and width, and whether it is in a wall, a floor or a ceiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Socket(u32);

impl Socket {
    const FLOOR: u32 = 2;
    const CEILING: u32 = 3;

    pub(super) fn new(hatch: Option<Hatch>) -> Self {
        Self(hatch.map_or(0, |hatch| if hatch == Hatch::Floor { Self::FLOOR } else { Self::CEILING }))
    }

    /// With the number that [`Sockets`] gives it.
    pub fn numbered(self, number: u32) -> Self {
        Self(number << 2 | self.0 & 3)
    }

    /// One more than the highest index, where there are so many numbers.
    pub fn count(numbers: usize) -> usize {
        numbers << 2
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn is_hatch(self) -> bool {
        self.0 & 2 != 0
    }

    #[inline]
    pub fn hatch(self) -> Option<Hatch> {
        self.is_hatch().then_some(if self.0 & 3 == Self::FLOOR { Hatch::Floor } else { Hatch::Ceiling })
    }

    /// The kind that it joins.
    #[inline]
    pub fn mate(self) -> Self {
        Self(self.0 ^ (self.0 >> 1 & 1))
    }

    /// A hatch joins either way round. Of the two directions square to it, ceilings take the one and floors the
    /// other, so two hatches that can join face each other as two doorways do.
    #[inline]
    pub fn orient(self, normal: Vector) -> Vector {
        // No kit has a hatch that is exactly square to this.
        const ODD: Vector = Vector::new(1.0, 0.371_9);
        if self.is_hatch() && (normal.dot(ODD) > 0.0) != (self.0 & 3 == Self::CEILING) { -normal } else { normal }
    }
}

/// Numbers the kinds of door in a set of rooms: one for each socket and width.
pub(crate) struct Sockets<'a> {
    /// The narrowest door of each kind, sorted.
    kinds: Vec<(Option<&'a str>, f64)>,
}

impl<'a> Sockets<'a> {
    pub fn new(doors: impl Iterator<Item = (&'a Door, f64)>, tolerance: f64) -> Self {
        let mut all: Vec<_> = doors.map(|(door, width)| (socket_of(door), width)).collect();
        all.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let begins_kind = |index: usize| {
            index == 0 || all[index - 1].0 != all[index].0 || all[index].1 - all[index - 1].1 > tolerance
        };
        Self { kinds: (0..all.len()).filter(|&index| begins_kind(index)).map(|index| all[index]).collect() }
    }

    /// The number of one of the doors that it was made from.
    pub fn number(&self, door: &Door, width: f64) -> u32 {
        self.kinds.partition_point(|&kind| kind <= (socket_of(door), width)) as u32 - 1
    }

    pub fn count(&self) -> usize {
        self.kinds.len()
    }
}

/// Most doors have none, and on some processors comparing two empty `String`s takes a hundred times as long as others.
fn socket_of(door: &Door) -> Option<&str> {
    Some(door.socket.as_str()).filter(|socket| !socket.is_empty())
}
