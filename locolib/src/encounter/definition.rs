//! Encounters as a designer writes them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::defaults::is_default;
use crate::level::ObjectiveKind;
use crate::waves::{Defence, Stress, Wave, WaveTable};
use crate::{Curve, Properties};

/// What happens in a room. A room type or a node names it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Encounter {
    /// What opens the way forward. Default: `clear`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub objective: Objective,
    /// Whether the door that the player came in by shuts too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seal: bool,
    /// The most enemies alive at once. The rest wait.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cap: Option<u32>,
    /// Factors on counts and budgets for one player, two, and so on. More players take the last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub per_player: Vec<f64>,
    /// Makes drawn waves hold back while the game reports much stress.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stress: Option<Stress>,
    /// What the lab takes the game's combat to be, when it is given no other.
    #[serde(default, skip_serializing_if = "is_default")]
    pub defence: Option<Defence>,
    /// Its waves. Time counts from when the player enters. One with no `marker` or `lanes` spawns at the tag `spawn`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub waves: Vec<Wave>,
    /// The game's own data.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl Encounter {
    /// The tag of the markers that a wave spawns at when it names none.
    pub const DEFAULT_MARKER: &str = "spawn";

    /// Waves that must all be killed.
    pub fn new(waves: impl Into<Vec<Wave>>) -> Self {
        Self { waves: waves.into(), ..Self::default() }
    }

    /// A copy of its rules alone.
    #[must_use]
    pub fn without_waves(&self) -> Self {
        let (objective, per_player, stress) =
            (self.objective.clone(), self.per_player.clone(), Clone::clone(&self.stress));
        let (defence, properties) = (self.defence.clone(), self.properties.clone());
        Self { objective, per_player, stress, defence, properties, waves: Vec::new(), ..*self }
    }

    /// The tags of the markers that one of its waves spawns at.
    pub fn tags_of(wave: &Wave) -> impl Iterator<Item = &str> {
        let named = wave.named_lanes();
        named.iter().map(String::as_str).chain(named.is_empty().then_some(Self::DEFAULT_MARKER))
    }

    /// What a [`Spawner`](crate::waves::Spawner) plays of it, with its tags as lanes. `threat` gives an enemy's.
    pub fn table(&self, threat: impl Fn(&str) -> f64) -> WaveTable {
        let mut table = WaveTable::new(self.waves.clone());
        for wave in table.waves.iter_mut().filter(|wave| wave.named_lanes().is_empty() && wave.side.is_none()) {
            wave.marker = Self::DEFAULT_MARKER.into();
        }
        let mut tags: BTreeSet<_> = self.waves.iter().flat_map(Self::tags_of).collect();
        tags.extend(tags.is_empty().then_some(Self::DEFAULT_MARKER));
        let (lanes, per_player) = (tags.into_iter().map(String::from).collect(), self.per_player.clone());
        WaveTable { lanes, cap: self.cap, per_player, stress: self.stress, ..table }.with_threat(threat)
    }
}

/// What the player must do before the way forward opens.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Objective {
    /// Kill every enemy of every wave.
    #[default]
    Clear,
    /// Stay in the room for a time. No more enemies come after it.
    Survive {
        /// How long.
        seconds: f64,
    },
    /// Something that the game reports, such as a hacked console. No more enemies come after it.
    Report {
        /// What the game reports.
        name: String,
    },
    /// Nothing: the waves come, and no door shuts.
    Optional,
}

impl Objective {
    /// Its kind, its seconds and the name of its report, as levels and exports hold them.
    pub(crate) fn parts(&self) -> (ObjectiveKind, f64, &str) {
        match self {
            Self::Clear => (ObjectiveKind::Clear, 0.0, ""),
            Self::Survive { seconds } => (ObjectiveKind::Survive, *seconds, ""),
            Self::Report { name } => (ObjectiveKind::Report, 0.0, name),
            Self::Optional => (ObjectiveKind::Optional, 0.0, ""),
        }
    }
}

/// How strong the enemies of encounters are. The two factors multiply, and each is 1 where it has no points.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Difficulty {
    /// By the room's depth: the fewest doors between it and the start.
    #[serde(skip_serializing_if = "is_default")]
    pub by_depth: Curve,
    /// By the level's number, from 1.
    #[serde(skip_serializing_if = "is_default")]
    pub by_level: Curve,
}

impl Difficulty {
    /// The strength of enemies at `depth` in the level whose number is `level`.
    pub fn strength(&self, depth: u32, level: u32) -> f64 {
        self.by_depth.at(depth.into()) * self.by_level.at(level.into())
    }
}
