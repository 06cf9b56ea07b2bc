//! The faults of a file that contradicts itself.

use gltf::json::Index;

use crate::foreign::Fault;

pub(super) fn damaged(what: impl std::fmt::Display) -> Fault {
    Fault::new(format!("the file is damaged: {what}"), "export it again")
}

/// An item of one of the file's lists.
pub(super) fn item<'a, T>(list: &'a [T], index: Index<T>, kind: &str) -> Result<&'a T, Fault> {
    list.get(index.value()).ok_or_else(|| damaged(format_args!("it has no {kind} {index}")))
}
