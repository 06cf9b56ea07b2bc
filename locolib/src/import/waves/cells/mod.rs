//! What one cell can hold.

pub(super) mod nested;
pub(super) mod numbers;
pub(super) mod values;
