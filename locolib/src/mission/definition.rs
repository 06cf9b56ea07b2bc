//! Missions as a designer writes them.

use serde::{Deserialize, Serialize};

use super::{Cart, Enemy, Train};
use crate::Named;
use crate::defaults::{is_default, is_one, one};
use crate::waves::{Defence, Stress, Timeline, Wave, WaveTable};

/// The enemies and carts that a mission may use. [`Project::roster`](crate::Project::roster) gives a project's.
#[derive(Clone, Copy, Debug)]
pub struct Roster<'a> {
    /// The enemies, by name.
    pub enemies: &'a Named<Enemy>,
    /// The carts, by name.
    pub carts: &'a Named<Cart>,
    /// The train that pulls them.
    pub train: &'a Train,
}

impl<'a> Roster<'a> {
    /// The timeline of `waves`, with these enemies' threat. An unknown enemy counts as 1.
    pub fn timeline(&self, waves: &[Wave]) -> Timeline {
        Timeline::new(waves, |name| self.threat(name))
    }

    /// The threat of an enemy. An unknown one counts as 1.
    pub fn threat(&self, enemy: &str) -> f64 {
        self.enemies.get(enemy).map_or(1.0, |enemy| enemy.threat)
    }

    /// The mission's own loadout, or else one cart of each kind while slots last, weapons first.
    pub fn default_loadout(&self, mission: &Mission) -> Vec<String> {
        if !mission.loadout.is_empty() {
            return mission.loadout.clone();
        }
        self.carts_by_role().into_iter().take(self.train.slots as usize).map(|(name, _)| name.into()).collect()
    }

    /// The carts by name, but with weapons first and cargo last.
    pub(crate) fn carts_by_role(&self) -> Vec<(&'a str, &'a Cart)> {
        let mut carts = self.carts.sorted();
        carts.sort_by_key(|(_, cart)| (cart.weapon.is_none(), cart.is_cargo()));
        carts
    }

    /// The known enemies that `table` names, in alphabetical order.
    pub(crate) fn enemies_of(&self, table: &WaveTable) -> Named<Enemy> {
        table.enemies().into_iter().filter_map(|name| Some((name, self.enemies.get(name)?.clone()))).collect()
    }
}

/// A mission: waves that come by the `lanes` of your own game, or else at a train. It needs only `waves`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Mission {
    /// The names of the game's own places to spawn. A mission that has any has no train, carts or grid.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lanes: Vec<String>,
    /// Factors on counts and budgets for one player, two, and so on. More players take the last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub per_player: Vec<f64>,
    /// Makes drawn waves hold back while the game reports much stress.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stress: Option<Stress>,
    /// What the lab takes the game's combat to be, when it is given no other.
    #[serde(default, skip_serializing_if = "is_default")]
    pub defence: Option<Defence>,
    /// The grid on each side of the train.
    #[serde(default, skip_serializing_if = "is_default")]
    pub grid: GridShape,
    /// The most enemies alive at once. Others wait for room.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cap: Option<u32>,
    /// Multiplies every enemy's health, shield and damage.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[cfg_attr(feature = "schema", schemars(extend("default" = one())))]
    pub strength: f64,
    /// Seconds from the start at which it is lost, or won if it has lanes and is endless. For a train the default is
    /// ten minutes after the last wave.
    #[serde(default, skip_serializing_if = "is_default")]
    pub time_limit: Option<f64>,
    /// Credits for winning, besides those for cargo.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reward: u32,
    /// The carts that it is played with when none are chosen. Default: one of each, weapons first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub loadout: Vec<String>,
    /// What comes, and when.
    #[serde(default)]
    pub waves: Vec<Wave>,
}

impl Default for Mission {
    fn default() -> Self {
        Self::new([])
    }
}

impl Mission {
    /// A mission of `waves`, with every default.
    pub fn new(waves: impl Into<Vec<Wave>>) -> Self {
        Self {
            lanes: Vec::new(),
            per_player: Vec::new(),
            stress: None,
            defence: None,
            grid: GridShape::default(),
            cap: None,
            strength: 1.0,
            time_limit: None,
            reward: 0,
            loadout: Vec::new(),
            waves: waves.into(),
        }
    }

    /// A copy of all but its waves, which may be very many.
    #[must_use]
    pub fn without_waves(&self) -> Self {
        let (lanes, per_player, loadout) = (self.lanes.clone(), self.per_player.clone(), self.loadout.clone());
        Self { lanes, per_player, loadout, defence: self.defence.clone(), waves: Vec::new(), ..*self }
    }

    /// Whether its waves come at a train, and not by lanes of the game's own.
    pub fn has_train(&self) -> bool {
        self.lanes.is_empty()
    }

    /// What a [`Spawner`](crate::waves::Spawner) plays of it.
    pub fn table(&self, roster: Roster) -> WaveTable {
        let (&Self { cap, strength, stress, .. }, lanes, per_player) =
            (self, self.lanes.clone(), self.per_player.clone());
        let table = WaveTable { lanes, cap, strength, per_player, stress, ..WaveTable::new(self.waves.clone()) };
        table.with_threat(|enemy| roster.threat(enemy))
    }
}

/// The grid on one side of the train. The other side mirrors it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct GridShape {
    /// Cells along the train. With an even number, the extra column is at the front.
    pub columns: u32,
    /// Cells away from the train. Enemies spawn on the furthest row.
    pub rows: u32,
    /// Units from one cell to the next.
    pub spacing: f64,
    /// Units from the middle of the track to row 0.
    pub gap: f64,
}

impl Default for GridShape {
    fn default() -> Self {
        Self { columns: 13, rows: 8, spacing: 3.0, gap: 5.0 }
    }
}
