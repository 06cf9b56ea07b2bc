//! More or fewer enemies, in the same pattern.

use std::collections::BTreeMap;

use super::Wave;

/// The table with its counts and budgets multiplied by `factor`. Bosses stay as they are.
///
/// What rounding takes from one wave goes to the next with that enemy, so that totals follow the factor closely
/// even when counts are small. A count above 0 stays above 0, unless `factor` is not: 0, less, or NaN leave no enemies.
///
/// ```
/// use locolib::waves::{Wave, WaveSide, scaled};
///
/// let waves = vec![Wave::new(0.0, WaveSide::Left).with("seeker", 1); 4];
/// assert_eq!(scaled(&waves, 1.5).iter().map(Wave::total).sum::<u64>(), 6);
/// ```
pub fn scaled(waves: &[Wave], factor: f64) -> Vec<Wave> {
    let mut owed: BTreeMap<&str, f64> = BTreeMap::new();
    let mut table = waves.to_vec();
    for (wave, new) in waves.iter().zip(&mut table).filter(|(wave, _)| !wave.boss && factor != 1.0) {
        let arrivals = if wave.endless { 1.0 } else { wave.arrivals() as f64 };
        for (spawn, new) in wave.spawns.iter().zip(&mut new.spawns).filter(|(spawn, _)| spawn.count > 0) {
            let owed = owed.entry(&spawn.enemy).or_default();
            let exact = f64::from(spawn.count) * factor;
            // However much is owed, a wave only rounds up or down, and so keeps its character.
            let rounded = libm::round(exact + *owed / arrivals).max(libm::floor(exact)).min(libm::ceil(exact));
            new.count = if factor > 0.0 { (rounded as u32).max(1) } else { 0 };
            *owed += (exact - f64::from(new.count)) * arrivals;
        }
        for spawn in &mut new.spawns {
            let most = spawn.up_to.map(|most| libm::round(f64::from(most) * factor) as u32);
            spawn.up_to = most.filter(|&most| most > spawn.count);
        }
        if let Some(draw) = &mut new.draw {
            draw.budget = libm::round(draw.budget * factor.max(0.0) * 100.0) / 100.0;
        }
    }
    table
}
