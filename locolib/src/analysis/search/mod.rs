//! Finds seeds by what their levels hold.

mod condition;
mod parse;
mod words;

use std::ops::Range;

use rayon::prelude::*;

use super::progress::{Cancelled, Progress};
use crate::level::{Generator, Level};
use condition::Condition;
pub use words::FilterError;

/// The most seeds that are generated between two looks at whether enough are found.
const BATCH: u64 = 1024;

/// What a level must hold, read from words such as `has a shop, and the key at depth 5 or more`.
///
/// ```
/// use locolib::analysis::{Progress, SeedFilter};
///
/// let generator = locolib::Project::sample().generator("hive")?;
/// let filter = SeedFilter::parse("at least 2 keys, and the goal at depth 8 or more", &generator)?;
/// for seed in filter.search(&generator, 0..100, 3, &Progress::new())?.seeds {
///     assert!(filter.matches(&generator.generate(seed)?));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SeedFilter {
    /// Of each of these, at least one condition must hold.
    all: Vec<Vec<Condition>>,
}

/// The result of a [`SeedFilter::search`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FoundSeeds {
    /// Those whose levels match, rising.
    pub seeds: Vec<u64>,
    /// How many were tried, from the first on.
    pub tried: u64,
    /// How many of those gave no level.
    pub failed: u64,
}

impl SeedFilter {
    /// Reads conditions on the levels of `generator`. A name that they cannot hold is an error.
    pub fn parse(text: &str, generator: &Generator) -> Result<Self, FilterError> {
        Ok(Self { all: parse::conditions(text, generator)? })
    }

    /// Whether a level meets it.
    pub fn matches(&self, level: &Level) -> bool {
        self.all.iter().all(|any| any.iter().any(|condition| condition.holds(level)))
    }

    /// The first `most` of `seeds` whose levels match.
    pub fn search(
        &self,
        generator: &Generator,
        seeds: Range<u64>,
        most: usize,
        progress: &Progress,
    ) -> Result<FoundSeeds, Cancelled> {
        progress.start(seeds.end.saturating_sub(seeds.start));
        let mut found = FoundSeeds::default();
        let verdict = |seed: u64| {
            let level = progress.finish(&mut generator.start(seed))?;
            progress.advance(1);
            Ok(level.ok().map(|level| self.matches(&level)))
        };
        while found.seeds.len() < most && seeds.start + found.tried < seeds.end {
            // Small at first, since a few seeds may be enough and each may be slow.
            let first = seeds.start + found.tried;
            let batch = first..seeds.end.min(first.saturating_add(found.tried.clamp(8, BATCH)));
            let verdicts: Vec<_> = batch.clone().into_par_iter().map(verdict).collect::<Result<_, _>>()?;
            for (seed, verdict) in batch.zip(verdicts) {
                if found.seeds.len() < most {
                    (found.tried, found.failed) = (found.tried + 1, found.failed + u64::from(verdict.is_none()));
                    found.seeds.extend((verdict == Some(true)).then_some(seed));
                }
            }
        }
        Ok(found)
    }
}
