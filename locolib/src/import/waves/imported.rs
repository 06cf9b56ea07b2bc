//! The result of an import, and how it enters a project.

use std::ops::Range;

use indexmap::IndexSet;

use crate::Project;
use crate::import::sheets::Rules;
use crate::import::words::key;
use crate::waves::{Side, Wave, WaveSide};

/// The waves that a table holds.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ImportedWaves {
    /// The waves, in the order of the table.
    pub waves: Vec<Wave>,
    /// With [`all_levels`](super::WaveOptions::all_levels), each level's name and its part of `waves`.
    pub levels: Vec<(String, Range<usize>)>,
    pub(super) rules: Rules,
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
    /// The mission takes the table's `total_cap` and `per_player`, if it has them.
    pub fn apply(self, project: &mut Project, mission: &str) {
        self.apply_each(project, mission, |project, name, waves, rules| {
            let mission = project.missions.entry(name).or_default();
            mission.waves = waves;
            rules.apply(&mut mission.cap, &mut mission.per_player);
            if mission.lanes.is_empty() {
                mission.lanes.clone_from(&rules.lanes);
            }
            fit_lanes(&mut mission.waves, &mut mission.lanes);
        });
    }

    /// As [`apply`](Self::apply), for waves that were read with [`markers`](super::WaveOptions::markers).
    pub fn apply_to_encounter(self, project: &mut Project, encounter: &str) {
        self.apply_each(project, encounter, |project, name, waves, rules| {
            let encounter = project.encounters.entry(name).or_default();
            encounter.waves = waves;
            rules.apply(&mut encounter.cap, &mut encounter.per_player);
        });
    }

    fn apply_each(self, project: &mut Project, name: &str, apply: impl Fn(&mut Project, String, Vec<Wave>, &Rules)) {
        for enemy in &self.new_enemies {
            project.enemies.entry(enemy.clone()).or_default();
        }
        if self.levels.is_empty() {
            return apply(project, name.into(), self.waves, &self.rules);
        }
        self.parts(name).into_iter().for_each(|(name, waves)| apply(project, name, waves.to_vec(), &self.rules));
    }
}

impl Rules {
    fn apply(&self, cap: &mut Option<u32>, per_player: &mut Vec<f64>) {
        *cap = self.cap.or(*cap);
        if !self.per_player.is_empty() {
            per_player.clone_from(&self.per_player);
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
