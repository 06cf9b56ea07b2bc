//! The project's missions.

use super::Project;
#[cfg(feature = "train")]
use crate::campaign::Economy;
#[cfg(feature = "train")]
use crate::mission::Arena;
use crate::mission::{Mission, Roster};
use crate::problem::{Path, Problems};
use crate::waves::{self, WaveTable};

impl Project {
    /// The enemies and carts that its missions are made from.
    pub fn roster(&self) -> Roster<'_> {
        Roster { enemies: &self.enemies, carts: &self.carts, train: &self.train }
    }

    /// Whether it has anything of the train game: a mission without lanes, a cart, a campaign or a train of its own.
    pub fn has_train(&self) -> bool {
        let is_set = !self.carts.is_empty() || self.campaign != Default::default() || self.train != Default::default();
        is_set || self.missions.values().any(Mission::has_train)
    }

    /// The mission called `name`, ready to play. It checks only what that mission needs.
    #[cfg(feature = "train")]
    pub fn arena(&self, name: &str) -> Result<Arena, Problems> {
        Arena::new(self.roster(), name, self.mission(name)?)
    }

    /// The waves of the mission called `name`, as `locogen export waves` prints them. It checks only the table.
    pub fn wave_table(&self, name: &str) -> Result<WaveTable, Problems> {
        let (table, at) = (self.mission(name)?.table(self.roster()), Path::section("missions").key(name));
        let mut problems = Problems::default();
        table.validate(&at, &mut problems);
        waves::validate_enemies(&table.waves, &self.enemies, &at.field("waves"), &mut problems);
        problems.into_result().map(|()| table.for_export())
    }

    /// The campaign, ready to play. It checks only what the campaign needs.
    #[cfg(feature = "train")]
    pub fn economy(&self) -> Result<Economy, Problems> {
        Economy::new(&self.campaign, self.roster(), &self.missions)
    }

    fn mission(&self, name: &str) -> Result<&Mission, Problems> {
        let mut problems = Problems::default();
        problems.check_name(Path::section("missions"), "mission", name, &self.missions).ok_or(problems)
    }

    pub(super) fn validate_missions(&self, problems: &mut Problems) {
        self.roster().validate(problems);
        for (name, mission) in &self.missions {
            mission.validate(name, self.roster(), problems);
        }
        self.campaign.validate(&self.carts, &self.missions, problems);
    }
}
