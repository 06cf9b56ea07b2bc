//! Finds how many enemies give a wanted win rate.

use std::ops::Range;

use serde::Serialize;

use super::lab::{each, listed};
use super::{Interval, LabError, Progress};
use crate::mission::{Arena, Mission, Skill};
use crate::waves::{Wave, scaled};

/// The scale is doubled or halved at most this often, until the wanted rate lies between two tries.
const DOUBLINGS: u64 = 6;

/// The range between those two is then halved this often, which finds the scale to under 1%.
const HALVINGS: u64 = 7;

/// A mission's table, scaled to give a wanted win rate.
///
/// ```
/// use locolib::analysis::{Progress, Tuning};
/// use locolib::mission::Skill;
///
/// let arena = locolib::Project::sample().arena("first_run")?;
/// let tuning = Tuning::find(&arena, &arena.default_loadout(), Skill::Novice, 0.5, 0..20, &Progress::new())?;
/// assert!(tuning.reached && tuning.scale > 1.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Tuning {
    /// What the counts are multiplied by.
    pub scale: f64,
    /// The win rate with the table as it was.
    pub win_rate_before: f64,
    /// The win rate with the new table: the nearest to the wanted one of those tried.
    pub win_rate: f64,
    /// How sure that is.
    pub confidence: Interval,
    /// Whether the wanted rate lies in that interval. If not, it falls between two whole counts, or no scale from
    /// 1/64 to 64 gives it.
    pub reached: bool,
    /// The new table. Its rows are the old one's, with other counts.
    pub waves: Vec<Wave>,
}

impl Tuning {
    /// Searches for the scale at which `skill` wins the share `wanted` of `seeds` with `loadout`.
    pub fn find(
        arena: &Arena,
        loadout: &[impl AsRef<str> + Sync],
        skill: Skill,
        wanted: f64,
        seeds: Range<u64>,
        progress: &Progress,
    ) -> Result<Self, LabError> {
        if !(0.0..=1.0).contains(&wanted) {
            return Err(LabError::WinRate(wanted));
        }
        let seeds = listed(seeds)?;
        let runs = seeds.len() as u64;
        progress.start(runs * (1 + DOUBLINGS + HALVINGS));
        // Every scale meets the same seeds, so that luck does not hide which of two is harder.
        let try_scale = |scale: f64| -> Result<Self, LabError> {
            let mission = Mission { waves: scaled(&arena.mission().waves, scale), ..arena.mission().clone() };
            let arena = Arena::new(arena.roster(), arena.name(), &mission)?;
            let wins = each(&seeds, progress, |&seed| Ok(u64::from(arena.play(loadout, skill, seed)?.won())))?;
            let wins: u64 = wins.iter().sum();
            let (win_rate, confidence) = (wins as f64 / runs as f64, Interval::of(wins, runs));
            let reached = (confidence.low..=confidence.high).contains(&wanted);
            Ok(Self { scale, win_rate_before: win_rate, win_rate, confidence, reached, waves: mission.waves })
        };

        let mut best = try_scale(1.0)?;
        let win_rate_before = best.win_rate;
        let (mut easy, mut hard) = if best.win_rate > wanted { (Some(1.0), None) } else { (None, Some(1.0)) };
        let (mut doublings, mut halvings) = (0..DOUBLINGS, 0..HALVINGS);
        while (best.win_rate - wanted).abs() * (runs as f64) > 0.5 {
            let scale = match (easy, hard) {
                (Some(easy), Some(hard)) => halvings.next().map(|_| f64::sqrt(easy * hard)),
                (Some(easy), None) => doublings.next().map(|_| easy * 2.0),
                (None, hard) => doublings.next().and(hard).map(|hard| hard / 2.0),
            };
            let Some(scale) = scale else { break };
            let tried = try_scale(scale)?;
            *(if tried.win_rate > wanted { &mut easy } else { &mut hard }) = Some(scale);
            if (tried.win_rate - wanted).abs() < (best.win_rate - wanted).abs() {
                best = tried;
            }
        }
        progress.advance(progress.total().saturating_sub(progress.done()));
        Ok(Self { win_rate_before, ..best })
    }
}
