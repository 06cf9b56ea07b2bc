//! An index type for each table of the generator. An `Option` of one costs nothing.

use std::ops::Range;

use oxc_index::Idx;
pub(crate) use oxc_index::{IndexVec, index_vec};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        $(oxc_index::define_nonmax_u32_index_type! { $(#[$doc])* pub(crate) struct $name; })*
    };
}

ids! {
    /// A room type of the catalogue.
    RoomTypeId,
    /// A room template of the catalogue.
    TemplateId,
    /// A template, mirrored or not.
    VariantId,
    /// An asset of the catalogue.
    AssetId,
    /// A table of room types that a slot draws from.
    MenuId,
    /// A node of the recipe.
    NodeId,
    /// A link of the recipe, by its place in the file.
    LinkId,
    /// A room of a plan.
    SlotId,
    /// A door of a plan.
    EdgeId,
    /// A branch of a plan.
    BranchId,
    /// A step of a schedule.
    StepId,
    /// An ear of a schedule.
    EarId,
}

impl NodeId {
    pub const START: Self = Self::new(0);
}

impl SlotId {
    pub const START: Self = Self::new(0);
}

/// Every id of a range.
#[inline]
pub(crate) fn each<I: Idx>(range: Range<I>) -> impl DoubleEndedIterator<Item = I> + ExactSizeIterator + Clone {
    (range.start.index()..range.end.index()).map(I::from_usize)
}
