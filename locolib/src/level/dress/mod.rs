//! What a level gains once its links stand. None of it moves a room.

mod audit;
mod branches;
mod joins;
mod keys;
mod numbers;
mod props;
mod shortcut;
mod specials;
mod zones;

pub(crate) use audit::audit;
pub(crate) use branches::Branches;
pub(crate) use joins::join_doors;
pub(crate) use keys::hide_keys;
pub(crate) use numbers::{BranchOrder, draw_branches};
pub(crate) use props::{Prop, scatter_props};
pub(crate) use specials::Specials;
