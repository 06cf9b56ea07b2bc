//! A recipe and its rooms as indices and tables, so that the search never sees a name.

mod catalogue;
mod extras;
mod graph;
mod menus;
mod rules;
mod setting;
mod template;

pub(crate) use catalogue::{Catalogue, Choice, TypeSpec};
pub(crate) use extras::{BranchSpec, Extras, PropSpec};
pub(crate) use graph::{Graph, LinkSpec};
pub(crate) use menus::{Menu, Menus, Weights};
pub(crate) use rules::{Demand, Rules, Subject};
pub(crate) use setting::{ChoiceSet, Setting};
pub(crate) use template::{DoorSpec, Variant, content_hash};
