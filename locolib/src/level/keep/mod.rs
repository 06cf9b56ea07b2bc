//! Keeps part of a level while the rest is drawn again.

mod holds;
mod kept;
mod old;

pub(crate) use holds::{Anew, Resorts, all_but, these_rooms};
pub(crate) use kept::Keep;
pub(crate) use old::Lengths;
