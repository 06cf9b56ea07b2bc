//! What a player is told before a mission.

use serde::{Deserialize, Serialize};

use crate::waves::Timeline;

/// The enemies of a wave table, the greatest threat first.
///
/// ```
/// use locolib::campaign::Briefing;
///
/// let project = locolib::Project::sample();
/// let briefing = Briefing::new(&project.roster().timeline(&project.missions["first_run"].waves));
/// assert_eq!(briefing.dominant().collect::<Vec<_>>(), ["seeker"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Briefing {
    /// Every enemy that comes.
    pub enemies: Vec<Expected>,
}

/// One enemy of a [`Briefing`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Expected {
    /// Its name.
    pub enemy: String,
    /// How many come.
    pub count: u64,
    /// Their share of the table's threat, from 0 to 1.
    pub share: f64,
    /// Whether they bring at least half the threat of the greatest.
    pub dominant: bool,
}

impl Briefing {
    /// The briefing for the table that `timeline` lays out.
    pub fn new(timeline: &Timeline) -> Self {
        let greatest = timeline.enemies.values().map(|tally| tally.threat).fold(0.0, f64::max);
        let expected = timeline.enemies.iter().map(|(enemy, tally)| Expected {
            enemy: enemy.clone(),
            count: tally.count,
            share: if greatest > 0.0 { tally.threat / timeline.total.threat } else { 0.0 },
            dominant: tally.threat >= greatest / 2.0,
        });
        let mut enemies: Vec<_> = expected.collect();
        enemies.sort_by(|a, b| b.share.total_cmp(&a.share));
        Self { enemies }
    }

    /// The names of the dominant enemies.
    pub fn dominant(&self) -> impl Iterator<Item = &str> {
        self.enemies.iter().filter(|expected| expected.dominant).map(|expected| expected.enemy.as_str())
    }
}
