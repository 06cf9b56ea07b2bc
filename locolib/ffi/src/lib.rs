//! The C interface of locolib. `include/loco.h` is generated from this crate, and states the rules for its callers.
//!
//! # Safety
//! Every pointer must be null or valid for what the header says of it, and a handle must not be used once it is freed.

#![allow(unsafe_code, reason = "a C interface takes raw pointers")]
#![allow(clippy::missing_safety_doc, reason = "the same rules hold for every function, and the header states them")]

mod boundary;
mod generator;
mod grid;
mod level;
mod navigation;
mod plain;
mod playthrough;
mod project;
mod query;
mod setup;
mod spawner;
mod stream;
mod tiles;
mod walk;
#[cfg(target_family = "wasm")]
mod wasm;

pub use boundary::{LOCO_ABI, LOCO_ERROR, loco_abi, loco_last_error, loco_string_free};
pub use generator::*;
pub use grid::*;
pub use level::*;
pub use navigation::*;
pub use plain::*;
pub use playthrough::*;
pub use project::*;
pub use query::*;
pub use setup::*;
pub use spawner::*;
pub use stream::*;
pub use tiles::*;
pub use walk::*;
