//! What times are counted in.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use crate::import::words::is_one_of;
use crate::rounding::rounded;

/// What a column's times are in. It prints as, and parses from, `ms`, `s`, `min`, `h`, or such as `60fps`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unit {
    /// Thousandths of a second.
    Milliseconds,
    /// Seconds.
    #[default]
    Seconds,
    /// Minutes.
    Minutes,
    /// Hours.
    Hours,
    /// Frames or ticks, of which this many make a second.
    Frames(NonZeroU32),
}

impl Unit {
    /// Frames at 60 to the second.
    pub const USUAL_FRAMES: Self = Self::Frames(NonZeroU32::new(60).unwrap());

    /// The unit that a word names. The length of a frame is then only a guess.
    pub(super) fn named(key: &str) -> Option<Self> {
        let units = [
            (Self::Milliseconds, "ms msec msecs millis millisecond milliseconds"),
            (
                Self::Seconds,
                "s sec secs second seconds sek sekunden secondes segundos mss mmss minsec hmmss hhmmss 秒 сек с 초",
            ),
            (Self::Minutes, "m min mins minute minutes minuten minutos 分 мин"),
            (Self::Hours, "h hr hrs hour hours hmm hhmm"),
            (Self::USUAL_FRAMES, "frame frames tick ticks beat beats turns"),
        ];
        units.into_iter().find(|(_, words)| is_one_of(key, words)).map(|(unit, _)| unit)
    }

    pub(super) fn in_seconds(self, amount: f64) -> f64 {
        match self {
            Self::Milliseconds => amount / 1000.0,
            Self::Seconds => amount,
            Self::Minutes => rounded(amount * 60.0),
            Self::Hours => rounded(amount * 3600.0),
            Self::Frames(rate) => rounded(amount / f64::from(rate.get())),
        }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Milliseconds => f.write_str("ms"),
            Self::Seconds => f.write_str("s"),
            Self::Minutes => f.write_str("min"),
            Self::Hours => f.write_str("h"),
            Self::Frames(rate) => write!(f, "{rate}fps"),
        }
    }
}

impl FromStr for Unit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let frames = text.strip_suffix("fps").and_then(|rate| rate.parse().ok()).map(Self::Frames);
        let named = || Self::named(text).filter(|unit| !matches!(unit, Self::Frames(_)));
        frames.or_else(named).ok_or_else(|| "a unit is ms, s, min, h, or frames such as 60fps".into())
    }
}
