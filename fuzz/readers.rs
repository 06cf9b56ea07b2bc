//! Fuzzes one reader. The tests of mutations write valid files for each to begin with.
//!
//! ```sh
//! CORPUS=$PWD/fuzz/corpus cargo test -p locolib --test mutations
//! READER=tables cargo fuzz run --sanitizer none readers fuzz/corpus/tables -- -max_total_time=300
//! ```
#![no_main]

#[path = "../locolib/tests/mutations/readers.rs"]
mod readers;

use std::sync::LazyLock;

type Reader = fn(&[u8]) -> bool;

/// Each has the name of its test.
const READERS: [(&str, Reader); 10] = [
    ("projects", readers::project),
    ("tables", readers::waves),
    ("maps", readers::rooms),
    ("tiles", readers::tiles),
    ("models", readers::models),
    ("saves", readers::save),
    ("streams", readers::stream),
    ("spawners", readers::spawner),
    ("walks", readers::walk),
    ("conditions", readers::conditions),
];

static READER: LazyLock<Reader> = LazyLock::new(|| {
    let wanted = std::env::var("READER").unwrap_or_default();
    let found = READERS.into_iter().find(|(name, _)| *name == wanted);
    found.unwrap_or_else(|| panic!("set READER to one of {:?}", READERS.map(|(name, _)| name))).1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    READER(bytes);
});
