//! Rounding for numbers that people read.

/// To a millionth, so that 0.1 and 0.2 make 0.3 in a file. That is finer than engines keep. It has no -0.
pub(crate) fn rounded(number: f64) -> f64 {
    libm::round(number * 1e6) / 1e6 + 0.0
}
