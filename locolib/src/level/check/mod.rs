//! Finds, before any search, what is wrong with a recipe and what cannot work at all.

mod constraints;
mod counts;
mod doors;
mod extras;
mod feasibility;
mod fields;
mod outcomes;
mod parity;
mod parts;
mod planar;
mod tables;
mod ways;

pub(crate) use constraints::constraints;
pub(crate) use feasibility::feasibility;
pub(crate) use fields::fields;
pub(crate) use parts::Parts;
