//! When the arrivals of a wave come.

/// The times of a wave's arrivals, from its first. Any of them is found without going through those before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rhythm {
    pub(super) arrivals: u64,
    pub(super) every: f64,
    pub(super) quicken: f64,
    pub(super) min_every: f64,
}

impl Rhythm {
    /// Seconds from the first arrival to the one numbered `arrival`.
    #[inline]
    pub fn offset(self, arrival: u64) -> f64 {
        let gaps = arrival as f64;
        if self.quicken == 0.0 || self.min_every >= self.every {
            return gaps * self.every;
        }
        let shrinking = libm::ceil((self.every - self.min_every) / self.quicken).min(gaps);
        shrinking * (self.every - self.quicken * (shrinking - 1.0) / 2.0) + (gaps - shrinking) * self.min_every
    }

    /// How many arrivals come less than `seconds` after the first.
    pub fn arrivals_before(self, seconds: f64) -> u64 {
        let (mut low, mut high) = (0, self.arrivals);
        while low < high {
            let middle = low + (high - low) / 2;
            if self.offset(middle) < seconds { low = middle + 1 } else { high = middle }
        }
        low
    }
}
