//! Tells whether a file is still what it was.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

use crate::file::Syntax;
use crate::file::text::read_bytes;

/// A hash of a file's bytes. It means nothing outside the program that took it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(u64);

impl Stamp {
    /// The stamp of the file as it is now, if it can be read.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        let path = Some(path.as_ref()).filter(|path| path.is_file())?;
        read_bytes(path).ok().map(|bytes| Self::of_bytes(&bytes))
    }

    /// That of a value's compact RON, which compares what `==` does not: the order of names, and NaN with itself.
    pub(crate) fn of_value(value: &impl serde::Serialize) -> Self {
        Self::of_bytes(Syntax::Ron.compact(value).as_bytes())
    }

    pub(crate) fn of_bytes(bytes: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        Self(hasher.finish())
    }
}
