//! Enemies that arrive together, before their place in time is settled.

use crate::waves::Wave;

#[derive(Clone, Default)]
pub(super) struct Group {
    /// Its `at` is that of the time or gap column alone.
    pub wave: Wave,
    pub waits: Waits,
    /// What the wave columns call it. It may be empty.
    pub label: String,
    /// The row of the file that it begins on.
    pub number: usize,
}

/// The times of a row that a wave has no field for.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Waits {
    pub delay: f64,
    pub pause: f64,
    pub until: Option<f64>,
    pub duration: Option<f64>,
}
