//! Tells whether a file is still what it was.

use std::fmt;
use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

use crate::file::syntax::ron_options;
use crate::file::text::read_bytes;

/// A hash of a file's bytes. It means nothing outside the program that took it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Stamp(u64);

impl Stamp {
    /// The stamp of the file as it is now, if it can be read.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        let path = Some(path.as_ref()).filter(|path| path.is_file())?;
        read_bytes(path).ok().map(|bytes| Self::of_bytes(&bytes))
    }

    /// That of a value's compact RON, which compares what `==` does not: the order of names, and NaN with itself.
    pub(crate) fn of_value(value: &impl serde::Serialize) -> Self {
        let mut blocks = Blocks::default();
        ron_options().to_writer(&mut blocks, value).expect("RON holds every type");
        blocks.finish()
    }

    pub(crate) fn of_bytes(bytes: &[u8]) -> Self {
        let mut blocks = Blocks::default();
        blocks.add(bytes);
        blocks.finish()
    }
}

/// Hashes bytes as they come. They go to the hasher in blocks of one size, so it is no matter how they are cut.
#[derive(Default)]
struct Blocks {
    hasher: DefaultHasher,
    block: Vec<u8>,
}

impl Blocks {
    const SIZE: usize = 4096;

    fn add(&mut self, mut bytes: &[u8]) {
        while let Some(filling) = bytes.split_off(..Self::SIZE - self.block.len()) {
            self.block.extend_from_slice(filling);
            self.hasher.write(&self.block);
            self.block.clear();
        }
        self.block.extend_from_slice(bytes);
    }

    fn finish(mut self) -> Stamp {
        self.hasher.write(&self.block);
        Stamp(self.hasher.finish())
    }
}

impl fmt::Write for Blocks {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.add(text.as_bytes());
        Ok(())
    }
}
