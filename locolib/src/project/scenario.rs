//! A mission or an encounter, taken out of its project.

use std::fmt;

use super::Project;
use crate::level::{Encounter, Objective, PlacedEncounter};
use crate::mission::{Enemy, GridShape, Mission, Roster};
use crate::problem::{Path, Problems};
use crate::waves::{Defence, Spawner, Timeline, Wave, WaveTable};
use crate::{Named, Properties};

/// Something in a project that has waves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject<'a> {
    /// The mission with this name.
    Mission(&'a str),
    /// The encounter with this name.
    Encounter(&'a str),
}

impl<'a> Subject<'a> {
    /// Its name.
    pub fn name(self) -> &'a str {
        let (Self::Mission(name) | Self::Encounter(name)) = self;
        name
    }

    /// Its place in the project.
    pub fn place(self) -> Path {
        Path::section(if let Self::Mission(_) = self { "missions" } else { "encounters" }).key(self.name())
    }
}

impl fmt::Display for Subject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A checked mission or encounter with its enemies: what a game plays, the lab measures and an export holds.
///
/// ```
/// use locolib::project::Subject;
/// use locolib::waves::OpenLanes;
///
/// let scenario = locolib::Project::sample().scenario(Subject::Encounter("skirmish"))?;
/// let mut spawner = scenario.spawner(7)?.with_players(2);
/// spawner.advance(5.0);
/// let first = spawner.spawn(&mut OpenLanes).expect("its first wave has come");
/// assert!(scenario.enemies[first.kind].durability.health * first.strength > 0.0);
/// # Ok::<(), locolib::problem::Problems>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// Its name in the project.
    pub name: String,
    /// Its waves, lanes and limits.
    pub table: WaveTable,
    /// The enemies that the table names, in alphabetical order, which is that of a spawner's kinds.
    pub enemies: Named<Enemy>,
    /// When it is over, if it says.
    pub time_limit: Option<f64>,
    /// What the lab's own model takes its defenders to be.
    pub defence: Option<Defence>,
    /// Where it is played.
    pub setting: Setting,
}

/// Where a [`Scenario`] is played, with what only that place has.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    /// Beside a train.
    Train {
        /// The grid on each side.
        grid: GridShape,
        /// The carts that it is played with when none are chosen.
        loadout: Vec<String>,
        /// Credits for winning.
        reward: u32,
    },
    /// In the lanes of a game's own.
    Lanes {
        /// Credits for winning.
        reward: u32,
    },
    /// In a room, whose marker tags are its lanes.
    Room {
        /// What opens the way forward.
        objective: Objective,
        /// Whether the door that the player came in by shuts too.
        seal: bool,
        /// The game's own data.
        properties: Properties,
    },
}

impl Scenario {
    /// How long an endless table is played for when it has no time limit, in seconds.
    pub const ENDLESS_SECONDS: f64 = 600.0;

    /// `mission` must be valid.
    pub(crate) fn of_mission(name: &str, mission: &Mission, roster: Roster) -> Self {
        let (table, &Mission { grid, reward, time_limit, .. }) = (mission.table(roster), mission);
        let setting = match mission.has_train() {
            true => Setting::Train { grid, loadout: roster.default_loadout(mission), reward },
            false => Setting::Lanes { reward },
        };
        let (enemies, defence) = (roster.enemies_of(&table), mission.defence.clone());
        Self { name: name.into(), table, enemies, time_limit, defence, setting }
    }

    /// Its spawner at time 0, for one player. It fails only if the table has been changed into a wrong one.
    pub fn spawner(&self, seed: u64) -> Result<Spawner, Problems> {
        Spawner::of(self.table.clone(), seed)
    }

    /// The threat of one of its enemies.
    pub fn threat(&self, enemy: &str) -> f64 {
        self.enemies.get(enemy).map_or(1.0, |enemy| enemy.threat)
    }

    /// Its table laid out in time, with endless waves as far as its time limit.
    pub fn timeline(&self) -> Timeline {
        Timeline::until(&self.table.waves, |enemy| self.threat(enemy), self.time_limit)
    }

    /// Whether some wave of it never ends.
    pub fn is_endless(&self) -> bool {
        self.table.waves.iter().any(Wave::goes_on)
    }

    /// When a trial of it is over: at its time limit or, if it is endless and has none, after ten minutes.
    pub fn ends_at(&self) -> Option<f64> {
        self.time_limit.or(self.is_endless().then_some(Self::ENDLESS_SECONDS))
    }

    /// Whether it is won by lasting until its time limit, and not by killing every enemy before then.
    pub fn is_survival(&self) -> bool {
        match &self.setting {
            Setting::Room { objective: Objective::Survive { .. }, .. } => true,
            _ => self.is_endless(),
        }
    }

    /// A project that holds it as its one mission, with lanes unless it has a train, and the enemies that it needs.
    pub fn to_project(&self) -> Project {
        let WaveTable { lanes, cap, strength, per_player, stress, waves, threat: _ } = self.table.clone();
        let by_lanes = |wave: Wave| Wave { lanes: wave.named_lanes().into(), marker: String::new(), ..wave };
        let grid = if let Setting::Train { grid, .. } = self.setting { grid } else { GridShape::default() };
        let (waves, time_limit) = (Vec::from_iter(waves.into_iter().map(by_lanes)), self.time_limit);
        let mission = Mission { lanes, cap, strength, per_player, stress, grid, time_limit, ..Mission::new(waves) };
        Project { enemies: self.enemies.clone(), missions: [(&self.name, mission)].into(), ..Project::default() }
    }
}

impl Project {
    /// A mission or an encounter with its enemies. It checks only what that needs.
    pub fn scenario(&self, subject: Subject) -> Result<Scenario, Problems> {
        let mut problems = Problems::default();
        let scenario = match subject {
            Subject::Mission(name) => problems
                .check_name(Path::section("missions"), "mission", name, &self.missions)
                .inspect(|mission| mission.validate(name, self.roster(), &mut problems))
                .map(|mission| Scenario::of_mission(name, mission, self.roster())),
            Subject::Encounter(name) => problems
                .check_name(Path::section("encounters"), "encounter", name, &self.encounters)
                .inspect(|encounter| self.encounter_kit().check_encounter(name, encounter, &mut problems))
                .map(|encounter| self.encounter_scenario(name, encounter)),
        };
        let Some(scenario) = scenario else { return Err(problems) };
        scenario.enemies.iter().for_each(|(name, enemy)| enemy.validate(name, &mut problems));
        problems.into_result().map(|()| scenario)
    }

    /// The encounter of a room of one of its levels, at the strength that it has there.
    pub fn scenario_in(&self, placed: &PlacedEncounter) -> Result<Scenario, Problems> {
        let mut scenario = self.scenario(Subject::Encounter(&placed.name))?;
        scenario.table.strength = placed.strength;
        Ok(scenario)
    }

    /// The waves of a mission or an encounter, to change.
    pub fn waves_mut(&mut self, subject: Subject) -> Option<&mut Vec<Wave>> {
        match subject {
            Subject::Mission(name) => Some(&mut self.missions.get_mut(name)?.waves),
            Subject::Encounter(name) => Some(&mut self.encounters.get_mut(name)?.waves),
        }
    }

    fn encounter_scenario(&self, name: &str, encounter: &Encounter) -> Scenario {
        let table = encounter.table(|enemy| self.roster().threat(enemy));
        let time_limit = if let Objective::Survive { seconds } = encounter.objective { Some(seconds) } else { None };
        let (objective, properties) = (encounter.objective.clone(), encounter.properties.clone());
        let (enemies, defence) = (self.roster().enemies_of(&table), encounter.defence.clone());
        let setting = Setting::Room { objective, seal: encounter.seal, properties };
        Scenario { name: name.into(), table, enemies, time_limit, defence, setting }
    }
}
