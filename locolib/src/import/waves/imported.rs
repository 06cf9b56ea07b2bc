//! The result of an import, and how it enters a project.

use std::ops::Range;

use indexmap::IndexSet;

use crate::Project;
use crate::import::words::key;
use crate::waves::{Side, Wave, WaveSide};

/// The waves that a table holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportedWaves {
    /// The waves, in the order of the table.
    pub waves: Vec<Wave>,
    /// With [`all_levels`](super::WaveOptions::all_levels), each level's name and its part of `waves`.
    pub levels: Vec<(String, Range<usize>)>,
    /// The lanes that the file lists apart from its waves, as an export does.
    pub lanes: Vec<String>,
    /// The enemies that the project lacks, with [`add_enemies`](super::WaveOptions::add_enemies).
    pub new_enemies: Vec<String>,
    /// What was left out or assumed.
    pub notes: Vec<String>,
}

impl ImportedWaves {
    /// Each mission that an import into `name` writes, with its waves: `name` itself, or `name_LEVEL` for each level.
    pub fn parts(&self, name: &str) -> Vec<(String, &[Wave])> {
        if self.levels.is_empty() {
            return vec![(name.into(), &self.waves)];
        }
        self.levels.iter().map(|(level, rows)| (format!("{name}_{level}"), &self.waves[rows.clone()])).collect()
    }

    /// Replaces the waves of `mission`. It adds the mission, its new lanes, and new enemies with default settings.
    pub fn apply(self, project: &mut Project, mission: &str) {
        self.add_enemies(project);
        for (name, waves) in self.parts(mission) {
            let mission = project.missions.entry(name).or_default();
            mission.waves = waves.to_vec();
            if mission.lanes.is_empty() {
                mission.lanes.clone_from(&self.lanes);
            }
            fit_lanes(&mut mission.waves, &mut mission.lanes);
        }
    }

    /// As [`apply`](Self::apply), for waves that were read with [`markers`](super::WaveOptions::markers).
    pub fn apply_to_encounter(self, project: &mut Project, encounter: &str) {
        self.add_enemies(project);
        for (name, waves) in self.parts(encounter) {
            project.encounters.entry(name).or_default().waves = waves.to_vec();
        }
    }

    fn add_enemies(&self, project: &mut Project) {
        for enemy in &self.new_enemies {
            project.enemies.entry(enemy.clone()).or_default();
        }
    }
}

/// Gives a mission the lanes that its waves name, in its own spelling. Where there are lanes, a side is one.
fn fit_lanes(waves: &mut [Wave], lanes: &mut Vec<String>) {
    if lanes.is_empty() && waves.iter().all(|wave| wave.lanes.is_empty()) {
        return;
    }
    let (own, mut all): (Vec<_>, IndexSet<_>) =
        (lanes.iter().map(|lane| key(lane)).collect(), lanes.drain(..).collect());
    for wave in waves {
        match wave.side.take() {
            Some(WaveSide::Left) => wave.lanes.push(Side::Left.name().into()),
            Some(WaveSide::Right) => wave.lanes.push(Side::Right.name().into()),
            _ => {}
        }
        for lane in wave.lanes.iter_mut().filter(|lane| !lane.is_empty()) {
            let alike = || own.iter().position(|own| !own.is_empty() && *own == key(lane));
            let index = all.get_index_of(lane).or_else(alike).unwrap_or_else(|| all.insert_full(lane.clone()).0);
            lane.clone_from(&all[index]);
        }
    }
    lanes.extend(all);
}
