//! Seeded random numbers that are the same on every platform.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// A stream of random numbers.
///
/// ```
/// use locolib::random::Random;
///
/// let (mut a, mut b) = (Random::new(7, "loot"), Random::new(7, "loot"));
/// assert_eq!(a.below(100), b.below(100));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Random(Pcg32);

impl Random {
    /// The stream of `seed` for one `purpose`. Draws for one purpose never disturb another.
    #[inline]
    pub fn new(seed: u64, purpose: &str) -> Self {
        let stream = purpose.bytes().fold(Fingerprint::default(), |hash, byte| hash.with(byte.into()));
        // PCG gives related output for neighbouring states, and seeds are usually neighbours.
        Self(Pcg32::new(stream.with(seed).0, stream.0))
    }

    /// Any `u64`, such as a seed for something else.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A whole number from 0 to `count - 1`, or 0 if `count` is 0. `count` must fit in 32 bits.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// A whole number from the first of a range to the second, both included.
    #[inline]
    pub(crate) fn within(&mut self, [min, max]: [usize; 2]) -> usize {
        if min == max { min } else { min + self.below(max - min + 1) }
    }

    /// A stream of its own that follows from this one.
    pub(crate) fn split(&mut self) -> Self {
        Self(Pcg32::new(self.seed(), 0))
    }

    /// A number from 0 to just under 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (1u64 << 32) as f64
    }

    /// `true` with the given odds, from 0 to 1.
    #[inline]
    pub fn chance(&mut self, odds: f64) -> bool {
        self.unit() < odds
    }

    /// An index drawn by weight, or `None` if no weight is above 0. The weights' sum must be finite.
    #[inline]
    pub fn weighted(&mut self, weights: impl Iterator<Item = f64> + Clone) -> Option<usize> {
        let mut left = self.unit() * weights.clone().sum::<f64>();
        let mut drawn = None;
        for (index, weight) in weights.enumerate().filter(|&(_, weight)| weight > 0.0) {
            drawn = Some(index);
            left -= weight;
            if left < 0.0 {
                break;
            }
        }
        drawn
    }

    /// Like [`weighted`](Self::weighted), and sets the weight that was drawn to 0.
    #[inline]
    pub(crate) fn take_weighted(&mut self, weights: &mut [f64]) -> Option<usize> {
        self.weighted(weights.iter().copied()).inspect(|&drawn| weights[drawn] = 0.0)
    }

    /// An entry of a table that is not empty, by weight.
    #[inline]
    pub(crate) fn pick<T: Copy>(&mut self, table: &[(T, f64)]) -> T {
        let drawn = if table.len() > 1 { self.weighted(table.iter().map(|&(_, weight)| weight)) } else { None };
        table[drawn.unwrap_or(0)].0
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// A weight as a share of the heaviest. That keeps sums finite, and a weight above 0 stays above it.
pub(crate) fn scaled(weight: f64, heaviest: f64) -> f64 {
    (weight / heaviest).max(1e-200)
}

/// The entries of a table that have a weight and that `find` knows, in the order of their names, with scaled weights.
pub(crate) fn weights_of<T>(table: &crate::Named<f64>, find: impl Fn(&str) -> Option<T>) -> Vec<(T, f64)> {
    let drawable = table.sorted().into_iter().filter(|&(_, weight)| *weight > 0.0);
    let known: Vec<_> = drawable.filter_map(|(name, weight)| Some((find(name)?, *weight))).collect();
    let heaviest = known.iter().map(|&(_, weight)| weight).fold(0.0, f64::max);
    known.into_iter().map(|(entry, weight)| (entry, scaled(weight, heaviest))).collect()
}

/// A 64-bit hash that is the same on every platform and in every release.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fingerprint(pub u64);

impl Fingerprint {
    /// Adds a word, with the SplitMix64 mixer.
    #[inline]
    pub fn with(self, word: u64) -> Self {
        let mut mixed = (self.0 ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(mixed ^ (mixed >> 31))
    }

    pub fn with_text(self, text: &str) -> Self {
        text.bytes().fold(self.with(text.len() as u64), |hash, byte| hash.with(byte.into()))
    }

    /// Adds a value as its JSON reads.
    pub(crate) fn with_json(self, value: &impl serde::Serialize) -> Self {
        self.with_text(&serde_json::to_string(value).unwrap_or_default())
    }

    /// Sixteen hexadecimal digits.
    pub fn to_name(self) -> crate::Name {
        smol_str::format_smolstr!("{:016x}", self.0)
    }
}

/// For `#[serde(with)]`: a seed as a string, because JavaScript and GDScript round large numbers.
/// A plain whole number is read too.
pub(crate) mod seed_text {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    #[derive(Deserialize)]
    #[serde(untagged, expecting = "a seed must be a whole number from 0 to 18446744073709551615, best in quotes")]
    enum Seed {
        Number(u64),
        Text(String),
    }

    pub fn serialize<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(seed)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        match Seed::deserialize(deserializer)? {
            Seed::Number(seed) => Ok(seed),
            Seed::Text(text) => text.parse().map_err(|_| {
                D::Error::custom(format!("`{text}` is not a seed; use a whole number from 0 to {}", u64::MAX))
            }),
        }
    }
}
