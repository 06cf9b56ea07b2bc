//! Closes a loop: places a row of rooms between two that stand, so that every door meets.

use smallvec::SmallVec;

use super::dive::close_by_table;
use super::meet::{Scratch, close_by_chains};
use super::placer::{Miss, Placer};
use crate::level::plan::Hop;

/// Fixed doors meet only at exact fits, which tables find. Sliding doors are solved. Where a kit has only a few of
/// those, the two methods take turns.
#[inline]
pub(crate) fn close(placer: &mut Placer<'_>, hops: &[Hop], scratch: &mut Scratch) -> Result<(), Miss> {
    let slots = hops.iter().map(|hop| hop.from).chain(hops.last().map(|hop| hop.to));
    let mut types = slots.map(|slot| &placer.blueprint.catalogue.types[placer.plan.slots[slot].room_type]);
    let slides =
        types.clone().any(|spec| spec.slides) || (types.any(|spec| spec.may_slide) && placer.random.chance(0.3));
    let by_table = if slides {
        None
    } else if placer.tactics.stall > 0 && placer.random.chance(0.5) {
        // A row is free to wind only at its beginning, and either end may be the one that needs it.
        close_by_table(placer, &hops.iter().rev().map(|hop| hop.reversed()).collect::<SmallVec<[Hop; 12]>>())
    } else {
        close_by_table(placer, hops)
    };
    by_table.unwrap_or_else(|| close_by_chains(placer, hops, scratch))
}
