//! Checks a wave table.

use super::{After, Wave};
use crate::Named;
use crate::problem::{Path, Problems};

/// The latest time that a table may name, in seconds.
pub const MAX_SECONDS: f64 = 1e7;

/// The most enemies that one table may bring.
pub const MAX_ENEMIES: u64 = 10_000_000;

/// Checks all but the names. `at` is the place of the list.
pub(crate) fn validate(waves: &[Wave], at: &Path, problems: &mut Problems) {
    let mut total = 0u64;
    for (row, wave) in waves.iter().enumerate() {
        let here = at.index(row);
        let mut times_valid = true;
        for (field, seconds) in [("at", wave.at), ("spacing", wave.spacing), ("every", wave.every)] {
            if seconds < 0.0 {
                problems.error(here.field(field), format!("the time {seconds} is negative"), "use 0 or more seconds");
                times_valid = false;
            } else if !(..=MAX_SECONDS).contains(&seconds) {
                times_valid &= problems.check_number(here.field(field), seconds, 0.0..=MAX_SECONDS);
            }
        }
        if times_valid && wave.at + wave.duration() > MAX_SECONDS {
            let message = format!("its last enemy would come later than {MAX_SECONDS} seconds");
            problems.error(here.clone(), message, "lower `spacing`, `repeats` or `every`");
        }
        if wave.side.is_some() && !wave.marker.is_empty() {
            problems.error(here.field("marker"), "the wave names both a side and a marker", "remove one of them");
        }
        if wave.size() == 0 {
            problems.warning(here.field("spawns"), "the wave has no enemies", "add some, or remove the wave");
        }
        if wave.repeats > 0 && wave.every == 0.0 {
            let remedy = "set `every` to the seconds between them";
            problems.warning(here.field("repeats"), "all its repeats arrive at the same moment", remedy);
        }
        if row == 0 && wave.after == After::PreviousCleared {
            let message = "no wave comes before the first, so its time counts from the start";
            problems.warning(here.field("after"), message, "remove `after`, or move the wave down");
        }
        wave.properties.validate(&here, problems);

        let before = total;
        total = total.saturating_add(wave.total());
        if before <= MAX_ENEMIES && total > MAX_ENEMIES {
            let message = format!("with this wave the table brings more than {MAX_ENEMIES} enemies");
            problems.error(here.field("spawns"), message, "lower the counts or the repeats");
        }
    }
}

/// Checks that every enemy of the table is one of `enemies`.
pub(crate) fn validate_enemies<T>(waves: &[Wave], enemies: &Named<T>, at: &Path, problems: &mut Problems) {
    for (row, wave) in waves.iter().enumerate() {
        for (entry, spawn) in wave.spawns.iter().enumerate().filter(|(_, spawn)| !enemies.contains_key(&spawn.enemy)) {
            let here = at.index(row).field("spawns").index(entry).field("enemy");
            problems.check_name(here, "enemy", &spawn.enemy, enemies);
        }
    }
}

/// `owner` is the place of the mission or encounter.
pub(crate) fn validate_cap(cap: Option<u32>, owner: &Path, problems: &mut Problems) {
    if cap == Some(0) {
        problems.error(owner.field("cap"), "with a cap of 0 no enemy can spawn", "use 1 or more, or remove `cap`");
    }
}
