//! The odds of a calm or an intense room, given the rooms before it.

use serde::{Deserialize, Serialize};

use crate::defaults::is_default;
use crate::random::Random;
use crate::rooms::Group;

/// The odds that the next room of a run is aggressive.
///
/// ```
/// use locolib::level::{Pacing, Streak};
/// use locolib::rooms::Group;
///
/// let two_calm = Streak::new(Group::Passive).then(Group::Passive);
/// assert_eq!(Pacing::default().odds(two_calm), 0.8);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Pacing {
    /// The odds, from 0 to 1, when no streak rule applies.
    pub aggressive: f64,
    /// Other odds after several rooms of one group. The rule with the largest `count` that the streak reaches applies.
    #[serde(default, skip_serializing_if = "is_default")]
    pub streaks: Vec<StreakRule>,
}

/// Odds that apply after a streak.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct StreakRule {
    /// The group of the streak.
    pub after: Group,
    /// How long it must be.
    pub count: u32,
    /// The odds, from 0 to 1, that the next room is aggressive.
    pub aggressive: f64,
}

/// The latest rooms of one group in a row. A link's `from` node begins it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Streak {
    /// Their group.
    pub group: Group,
    /// How many there are.
    pub count: u32,
}

impl Streak {
    /// One room of `group`.
    pub fn new(group: Group) -> Self {
        Self { group, count: 1 }
    }

    /// The streak after one more room.
    #[must_use]
    pub fn then(self, group: Group) -> Self {
        Self { group, count: if group == self.group { self.count + 1 } else { 1 } }
    }
}

impl Default for Pacing {
    fn default() -> Self {
        let rule = |after, aggressive| StreakRule { after, count: 2, aggressive };
        Self { aggressive: 0.4, streaks: vec![rule(Group::Passive, 0.8), rule(Group::Aggressive, 0.2)] }
    }
}

impl Pacing {
    /// The index of the rule that applies after `streak`, if any does.
    pub fn rule(&self, streak: Streak) -> Option<usize> {
        let reached = self
            .streaks
            .iter()
            .enumerate()
            .filter(|(_, rule)| rule.after == streak.group && rule.count <= streak.count);
        reached.max_by_key(|(_, rule)| rule.count).map(|(index, _)| index)
    }

    /// The odds that the room after `streak` is aggressive.
    pub fn odds(&self, streak: Streak) -> f64 {
        self.rule(streak).map_or(self.aggressive, |index| self.streaks[index].aggressive)
    }

    /// The share of aggressive rooms in a long run, to about a hundredth.
    pub(crate) fn aggressive_share(&self) -> f64 {
        // A streak's mean length is the sum of the odds that it reaches each length.
        let [passive, aggressive] = [Group::Passive, Group::Aggressive].map(|group| {
            let goes_on = |count| (self.odds(Streak { group, count }) - f64::from(group == Group::Passive)).abs();
            (1..=100).fold((0.0, 1.0), |(mean, reached), count| (mean + reached, reached * goes_on(count))).0
        });
        aggressive / (passive + aggressive)
    }

    /// Whether some order of groups is ruled out, by odds of 0 or 1.
    pub(crate) fn is_strict(&self) -> bool {
        self.streaks.iter().map(|rule| rule.aggressive).chain([self.aggressive]).any(|odds| odds <= 0.0 || odds >= 1.0)
    }

    /// Draws the group of the room after `streak`.
    pub fn draw(&self, streak: Streak, random: &mut Random) -> Group {
        if random.chance(self.odds(streak)) { Group::Aggressive } else { Group::Passive }
    }
}
