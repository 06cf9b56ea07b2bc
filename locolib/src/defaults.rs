//! Defaults for serde attributes, so that a file holds only what its author chose.

use serde::{Deserialize, Deserializer};

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(crate) fn one() -> f64 {
    1.0
}

pub(crate) fn is_one(value: &f64) -> bool {
    *value == 1.0
}

pub(crate) fn yes() -> bool {
    true
}

pub(crate) fn is_yes(value: &bool) -> bool {
    *value
}

/// Reads a list that a file may have millions of. A `Vec` would otherwise keep room for four items.
pub(crate) fn without_spare_room<'de, D: Deserializer<'de>, T: Deserialize<'de>>(text: D) -> Result<Vec<T>, D::Error> {
    // A new list, because the allocator cannot use again what shrinking in place leaves between them.
    let mut items = Vec::deserialize(text)?;
    let mut exact = Vec::with_capacity(items.len());
    exact.append(&mut items);
    Ok(exact)
}
