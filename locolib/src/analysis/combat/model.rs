//! The lab's own combat, for a game that has none to offer yet.

use std::collections::BTreeMap;

use super::{Combat, Trial, Verdict};
use crate::analysis::{LabError, Progress};
use crate::mission::Movement;
use crate::problem::{Path, Problems};
use crate::project::Scenario;
use crate::random::Random;
use crate::waves::{Defence, MAX_ENEMIES, OpenLanes};
use crate::{Curve, Name};

/// Steps in the time that an enemy takes through the shortest lane.
const STEPS: f64 = 100.0;

struct Lane<'a> {
    damage: &'a Curve,
    travel: f64,
    /// By the bits of the time at which each gets through, and then by id.
    enemies: BTreeMap<(u64, u32), Foe>,
}

struct Foe {
    health: f64,
    travel: f64,
    wave: usize,
    boss: bool,
}

/// One game of the model, kept so that it can be shown.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModelGame {
    /// The names of the lanes.
    pub lanes: Vec<Name>,
    /// Every enemy, in the order that they appeared.
    pub enemies: Vec<Passage>,
    /// How it went.
    pub verdict: Verdict,
}

/// One enemy's way down its lane.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Passage {
    /// Its name.
    pub enemy: Name,
    /// The position of its lane.
    pub lane: usize,
    /// Whether it is a boss.
    pub boss: bool,
    /// When it appeared, in seconds from the start.
    pub appeared: f64,
    /// When it died or got through, unless the game ended first.
    pub ended: Option<f64>,
    /// Whether it got through.
    pub got_through: bool,
    travel: f64,
}

impl Passage {
    /// The share of its lane that it has covered at `time`.
    pub fn progress(&self, time: f64) -> f64 {
        ((self.ended.map_or(time, |ended| ended.min(time)) - self.appeared) / self.travel).clamp(0.0, 1.0)
    }
}

impl ModelGame {
    /// Plays `scenario` against its own defence, or the default one.
    pub fn play(scenario: &Scenario, seed: u64, players: u32, progress: &Progress) -> Result<Self, LabError> {
        let (spawner, mut enemies) = (scenario.spawner(seed)?.with_players(players), Vec::new());
        let (lanes, defence) = (spawner.lanes().to_vec(), scenario.defence.clone().unwrap_or_default());
        let verdict = defence.fight(Trial { scenario, spawner, seed, players, progress }, Some(&mut enemies))?;
        Ok(Self { lanes, enemies, verdict })
    }
}

/// Every event is reported at the start. The stress is the share of its lane that the furthest enemy has covered.
impl Combat for Defence {
    fn play(&self, trial: Trial<'_>) -> Result<Verdict, LabError> {
        self.fight(trial, None)
    }
}

impl Defence {
    /// `record` gets each enemy, at the position of its id.
    fn fight(&self, trial: Trial<'_>, mut record: Option<&mut Vec<Passage>>) -> Result<Verdict, LabError> {
        let Trial { scenario, mut spawner, seed, progress, .. } = trial;
        let (names, mut problems) = (scenario.table.all_lanes(), Problems::default());
        self.validate(&names, &Path::default(), &mut problems);
        problems.into_result()?;
        let lanes = names.iter().map(|name| self.of_lane(name));
        let mut lanes: Vec<_> =
            lanes.map(|(damage, travel)| Lane { damage, travel, enemies: BTreeMap::new() }).collect();
        let step = lanes.iter().map(|lane| lane.travel).fold(f64::INFINITY, f64::min) / STEPS;
        let skill = 1.0 + self.spread * (2.0 * Random::new(seed, "defence").unit() - 1.0);
        let limit = scenario.ends_at().unwrap_or(f64::INFINITY);
        let (mut lives, mut harm) = (self.lives, vec![0.0; scenario.table.waves.len()]);
        spawner.report_all();

        loop {
            progress.check()?;
            let now = spawner.time();
            while let Some(enemy) = spawner.spawn(&mut OpenLanes) {
                let (kind, lane) = (&scenario.enemies[enemy.kind], &mut lanes[enemy.lane]);
                let health = (kind.durability.health + kind.durability.shield) * enemy.strength;
                let travel = lane.travel * Movement::default().speed / kind.movement.speed;
                let foe = Foe { health, travel, wave: enemy.wave, boss: enemy.boss };
                lane.enemies.insert(((now + travel).to_bits(), enemy.id), foe);
                if let Some(record) = &mut record {
                    let (enemy, lane, boss) = (enemy.enemy, enemy.lane, enemy.boss);
                    record.push(Passage { enemy, lane, boss, appeared: now, ended: None, got_through: false, travel });
                }
                if u64::from(spawner.spawned()) > MAX_ENEMIES {
                    return Err(LabError::TooManyEnemies(MAX_ENEMIES as usize));
                }
            }
            let next = if spawner.living() > 0 { Some(now + step) } else { spawner.next_due() };
            let Some(next) = next.filter(|_| now < limit).map(|next| next.min(limit)) else {
                let won = spawner.is_cleared() || scenario.is_survival();
                return Ok(Verdict { won, seconds: now, wave: spawner.latest_wave(), harm });
            };
            spawner.advance_to(next);
            let mut end = |id: u32, got_through: bool| {
                spawner.killed(id);
                if let Some(passage) = record.as_mut().map(|record| &mut record[id as usize]) {
                    (passage.ended, passage.got_through) = (Some(next), got_through);
                }
            };
            for lane in &mut lanes {
                lane.fire(lane.damage.at((now + next) / 2.0) * skill * (next - now), |id| end(id, false));
                while let Some(first) = lane.enemies.first_entry().filter(|it| f64::from_bits(it.key().0) <= next) {
                    let ((_, id), foe) = first.remove_entry();
                    let cost = if foe.boss { lives } else { 1 };
                    harm[foe.wave] += f64::from(cost);
                    lives -= cost;
                    end(id, true);
                    if lives == 0 {
                        return Ok(Verdict { won: false, seconds: next, wave: Some(foe.wave), harm });
                    }
                }
            }
            spawner.set_stress(lanes.iter().map(|lane| lane.furthest(next)).fold(0.0, f64::max));
        }
    }
}

impl Lane<'_> {
    /// Deals `damage` to the enemies that are nearest to getting through.
    fn fire(&mut self, mut damage: f64, mut kill: impl FnMut(u32)) {
        while let Some(mut first) = self.enemies.first_entry() {
            let health = first.get().health;
            if health > damage {
                first.get_mut().health -= damage;
                return;
            }
            damage -= health;
            kill(first.remove_entry().0.1);
        }
    }

    /// The share of its way that the next enemy to get through has covered.
    fn furthest(&self, now: f64) -> f64 {
        let first = self.enemies.first_key_value();
        first.map_or(0.0, |(&(through, _), foe)| 1.0 - (f64::from_bits(through) - now) / foe.travel)
    }
}
