//! Checks a wave table.

use std::collections::{BTreeMap, BTreeSet};

use super::waits::Waits;
use super::{After, Draw, Wave, WaveTable};
use crate::Named;
use crate::problem::{Path, Problems, suggest};

/// The latest time that a table may name, in seconds.
pub const MAX_SECONDS: f64 = 1e7;

/// The most enemies that one table may bring, or one arrival of an endless wave.
pub const MAX_ENEMIES: u64 = 10_000_000;

/// The most lanes that one wave may take.
pub const MAX_LANES: usize = 256;

/// The least seconds between the arrivals of an endless wave.
const MIN_EVERY: f64 = 0.01;

/// The most that a strength, a growth or a factor for players may be.
const MAX_FACTOR: f64 = 1e3;

impl WaveTable {
    /// Checks all but the enemies' names and the strength. `owner` is the place of the mission or encounter.
    pub(crate) fn validate(&self, owner: &Path, problems: &mut Problems) {
        let (at, before) = (owner.field("waves"), problems.len());
        validate_cap(self.cap, owner, problems);
        for (index, &factor) in self.per_player.iter().enumerate() {
            problems.check_number(owner.field("per_player").index(index), factor, 1e-3..=MAX_FACTOR);
        }
        if let Some(stress) = self.stress
            && problems.check_number(owner.field("stress").field("high"), stress.high, ..)
        {
            problems.check_number(owner.field("stress").field("low"), stress.low, ..stress.high);
            if self.waves.iter().all(|wave| wave.draw.is_none()) {
                let remedy = "give a wave a `draw`, or remove `stress`";
                problems.warning(
                    owner.field("stress"),
                    "stress holds back only drawn waves, and there is none",
                    remedy,
                );
            }
        }
        validate(&self.waves, &at, problems);
        self.validate_lanes(owner, problems);
        for (row, wave) in self.waves.iter().enumerate() {
            if let Some(draw) = &wave.draw {
                self.validate_threat(wave, draw, &at.index(row).field("draw"), problems);
            }
        }
        if !problems.has_errors_since(before) {
            let crowd = self.per_player.iter().copied().fold(1.0, f64::max);
            validate_size(&self.waves, crowd, &self.threat, &at, problems);
        }
    }

    fn validate_lanes(&self, owner: &Path, problems: &mut Problems) {
        let mut lanes = BTreeSet::new();
        for (index, lane) in self.lanes.iter().enumerate().filter(|(_, lane)| lane.is_empty() || !lanes.insert(*lane)) {
            let fault =
                if lane.is_empty() { "the lane has no name".into() } else { format!("`{lane}` is listed twice") };
            problems.error(owner.field("lanes").index(index), fault, "give each lane a name of its own");
        }
        for (row, wave) in self.waves.iter().enumerate() {
            let here = || owner.field("waves").index(row);
            if if wave.named_lanes().is_empty() { self.lanes.len() } else { wave.lanes.len() } > MAX_LANES {
                problems.error(here().field("lanes"), format!("the wave takes over {MAX_LANES} lanes"), "name fewer");
            }
            if self.lanes.is_empty() {
                continue;
            }
            if wave.side.is_some() && wave.named_lanes().is_empty() {
                let remedy = "remove `side`, and name the wave's `lanes` unless it takes them all";
                problems.error(here().field("side"), "with `lanes` there is no train, and so no side", remedy);
            }
            for (index, lane) in wave.named_lanes().iter().enumerate().filter(|(_, lane)| !lanes.contains(lane)) {
                let at =
                    if wave.lanes.is_empty() { here().field("marker") } else { here().field("lanes").index(index) };
                unknown(at, "lane", lane, self.lanes.iter().map(String::as_str), problems);
            }
        }
    }

    fn validate_threat(&self, wave: &Wave, draw: &Draw, at: &Path, problems: &mut Problems) {
        let mut cheapest = f64::INFINITY;
        for (enemy, &weight) in &draw.pool {
            let (message, remedy) = match self.threat.get(enemy) {
                Some(&threat) if threat > 0.0 || weight == 0.0 => {
                    cheapest = if weight > 0.0 { cheapest.min(threat) } else { cheapest };
                    continue;
                }
                Some(_) => ("has no threat, so no budget would ever be spent on it", "give it a `threat` above 0"),
                None => ("has no known threat", "use `Spawner::of`, with a table that has the `threat` of its pools"),
            };
            problems.error(at.field("pool").key(enemy), format!("`{enemy}` {message}"), remedy);
        }
        if cheapest.is_finite() && cheapest > draw.budget && wave.growth == 0.0 {
            let message = format!("no enemy fits the budget: the least threat in the pool is {cheapest}");
            problems.warning(at.field("budget"), message, "raise the budget");
        }
    }
}

/// Checks the rows by themselves: all but the names of enemies and lanes. `at` is the place of the list.
pub(crate) fn validate(waves: &[Wave], at: &Path, problems: &mut Problems) {
    let before = problems.len();
    for (row, wave) in waves.iter().enumerate() {
        let here = at.index(row);
        validate_times(wave, &here, problems);
        validate_enemies_of(wave, &here, problems);
        let places =
            [("side", wave.side.is_some()), ("marker", !wave.marker.is_empty()), ("lanes", !wave.lanes.is_empty())];
        let mut named = places.into_iter().filter(|&(_, is_named)| is_named).map(|(field, _)| field);
        if let (Some(first), Some(second)) = (named.next(), named.next()) {
            let second_named = if second == "lanes" { second } else { "a marker" };
            let message = format!("the wave names both a {first} and {second_named}");
            problems.error(here.field(second), message, "remove one of them");
        }
        if let Some(index) = wave.lanes.iter().position(String::is_empty) {
            problems.error(here.field("lanes").index(index), "the lane has no name", "name it, or remove it");
        }
        if row == 0 && wave.after == After::PreviousCleared {
            let message = "no wave comes before the first, so its time counts from the start";
            problems.warning(here.field("after"), message, "remove `after`, or move the wave down");
        }
        validate_cap(wave.cap, &here, problems);
        wave.properties.validate(&here, problems);
    }
    validate_waits(waves, at, problems);
    if !problems.has_errors_since(before) {
        validate_size(waves, 1.0, &Named::default(), at, problems);
    }
}

/// Whether a field's `value` is from 0 to `most`. Reports it if not.
fn check(value: f64, most: f64, wave: &Path, field: &str, problems: &mut Problems) -> bool {
    (0.0..=most).contains(&value) || problems.check_number(wave.field(field), value, 0.0..=most)
}

fn validate_times(wave: &Wave, here: &Path, problems: &mut Problems) {
    let before = problems.len();
    let &Wave { at, spacing, every, quicken, min_every, .. } = wave;
    for (field, seconds) in
        [("at", at), ("spacing", spacing), ("every", every), ("quicken", quicken), ("min_every", min_every)]
    {
        if seconds < 0.0 {
            problems.error(here.field(field), format!("the time {seconds} is negative"), "use 0 or more seconds");
        } else {
            check(seconds, MAX_SECONDS, here, field, problems);
        }
    }
    if problems.has_errors_since(before) {
        return;
    }
    let last = if wave.endless { 0 } else { wave.arrivals() - 1 };
    if at + wave.rhythm().offset(last) + wave.size().saturating_sub(1) as f64 * spacing > MAX_SECONDS {
        let message = format!("its last enemy would come later than {MAX_SECONDS} seconds");
        problems.error(here.clone(), message, "lower `spacing`, `repeats` or `every`");
    }
    if wave.endless && (every < MIN_EVERY || quicken > 0.0 && min_every < MIN_EVERY) {
        let field = if every < MIN_EVERY { "every" } else { "min_every" };
        let remedy = format!("set `{field}` to {MIN_EVERY} seconds or more");
        problems.error(here.field(field), "an endless wave needs time between its arrivals", remedy);
    } else if wave.endless && wave.repeats > 0 {
        problems.warning(here.field("repeats"), "an endless wave repeats for good", "remove `repeats` or `endless`");
    } else if wave.repeats > 0 && every == 0.0 {
        let remedy = "set `every` to the seconds between them";
        problems.warning(here.field("repeats"), "all its repeats arrive at the same moment", remedy);
    }
    let changes = [("growth", wave.growth), ("strength_growth", wave.strength_growth), ("quicken", quicken)];
    for (field, _) in changes.into_iter().filter(|&(_, change)| change > 0.0 && !wave.endless && wave.repeats == 0) {
        let remedy = format!("give it `repeats` or make it `endless`, or remove `{field}`");
        problems.warning(here.field(field), "the wave arrives only once, so this changes nothing", remedy);
    }
}

fn validate_enemies_of(wave: &Wave, here: &Path, problems: &mut Problems) {
    check(wave.chance, 1.0, here, "chance", problems);
    check(wave.growth, MAX_FACTOR, here, "growth", problems);
    check(wave.strength_growth, MAX_FACTOR, here, "strength_growth", problems);
    if wave.strength != 1.0 {
        problems.check_number(here.field("strength"), wave.strength, 1e-3..=MAX_FACTOR);
    }
    for (entry, spawn) in wave.spawns.iter().enumerate() {
        if let Some(most) = spawn.up_to.filter(|&most| most < spawn.count) {
            let (at, message) =
                (here.field("spawns").index(entry), format!("{most} is below the count, {}", spawn.count));
            problems.error(at.field("up_to"), message, "put the least in `count` and the most in `up_to`");
        }
    }
    if let Some(draw) = &wave.draw {
        let at = here.field("draw");
        check(draw.budget, 1e15, &at, "budget", problems);
        for (enemy, &weight) in &draw.pool {
            check(weight, 1e15, &at.field("pool"), enemy, problems);
        }
        if draw.pool.values().all(|&weight| weight == 0.0) {
            problems.error(
                at.field("pool"),
                "the pool has no enemy with a weight above 0",
                "add one, or remove `draw`",
            );
        }
        for (enemy, &seconds) in &draw.unlock {
            check(seconds, MAX_SECONDS, &at.field("unlock"), enemy, problems);
            if !draw.pool.contains_key(enemy) {
                problems.error(at.field("unlock").key(enemy), format!("`{enemy}` is not in the pool"), "add it there");
            }
        }
    } else if wave.spawns.iter().all(|spawn| spawn.most() == 0) {
        problems.warning(here.field("spawns"), "the wave has no enemies", "add some, or remove the wave");
    }
}

/// Checks that every wave can come.
fn validate_waits(waves: &[Wave], at: &Path, problems: &mut Problems) {
    const ENDLESS: &str = "wait for a wave that ends, or give this one a time of its own";
    // For each name, whether a row that has it is endless.
    let mut names: BTreeMap<&str, bool> = BTreeMap::new();
    for wave in waves.iter().filter(|wave| !wave.name.is_empty()) {
        *names.entry(&wave.name).or_default() |= wave.goes_on();
    }
    for (row, wave) in waves.iter().enumerate() {
        for (index, name) in wave.wait_for.iter().enumerate() {
            let here = at.index(row).field("wait_for").index(index);
            match names.get(name.as_str()) {
                None => unknown(here, "wave named", name, names.keys().copied(), problems),
                Some(true) => problems.error(here, format!("`{name}` is endless, so this wave never comes"), ENDLESS),
                Some(false) => {}
            }
        }
        if row > 0 && wave.after == After::PreviousCleared && waves[row - 1].goes_on() {
            problems.error(
                at.index(row).field("after"),
                "the row before is endless, so this wave never comes",
                ENDLESS,
            );
        }
    }
    if waves.iter().any(|wave| !wave.wait_for.is_empty()) {
        let mut comes = vec![false; waves.len()];
        Waits::new(waves).walk(|row, _| {
            comes[row] = true;
            0.0
        });
        if let Some(row) = (0..waves.len()).find(|&row| !comes[row] && !waves[row].wait_for.is_empty()) {
            let message = "the wave never comes: it waits for itself, or for waves that wait for each other";
            problems.error(at.index(row).field("wait_for"), message, "remove one of those waits");
        }
    }
}

/// Checks the most enemies that the table can bring, if each budget went to the cheapest enemy that has a `threat`.
fn validate_size(waves: &[Wave], crowd: f64, threat: &Named<f64>, at: &Path, problems: &mut Problems) {
    let mut total = 0.0;
    for (row, wave) in waves.iter().enumerate().filter(|(_, wave)| !wave.is_empty()) {
        let drawn = wave.draw.iter().flat_map(|draw| {
            let pool = draw.pool.iter().filter(|&(_, &weight)| weight > 0.0);
            pool.filter_map(|(enemy, _)| Some(draw.budget / threat.get(enemy)?))
        });
        let size = wave.spawns.iter().map(|spawn| f64::from(spawn.most())).sum::<f64>() + drawn.fold(0.0, f64::max);
        let arrivals = if wave.endless { 1 } else { wave.arrivals() };
        total += size.max(1.0) * arrivals as f64 * (wave.scale(0, crowd) + wave.scale(arrivals - 1, crowd)) / 2.0;
        if total > MAX_ENEMIES as f64 {
            let field = if wave.spawns.is_empty() { "draw" } else { "spawns" };
            let message = format!("with this wave the table brings more than {MAX_ENEMIES} enemies");
            return problems.error(at.index(row).field(field), message, "lower the counts, the budgets or the repeats");
        }
    }
}

/// Checks that every enemy of the table is one of `enemies`.
pub(crate) fn validate_enemies<T>(waves: &[Wave], enemies: &Named<T>, at: &Path, problems: &mut Problems) {
    for (row, wave) in waves.iter().enumerate() {
        for (entry, enemy) in wave.enemies().enumerate().filter(|(_, enemy)| !enemies.contains_key(*enemy)) {
            let here = match entry < wave.spawns.len() {
                true => at.index(row).field("spawns").index(entry).field("enemy"),
                false => at.index(row).field("draw").field("pool").key(enemy),
            };
            problems.check_name(here, "enemy", enemy, enemies);
        }
    }
}

/// `owner` is the place of the mission, the encounter or the wave.
fn validate_cap(cap: Option<u32>, owner: &Path, problems: &mut Problems) {
    if cap == Some(0) {
        problems.error(owner.field("cap"), "with a cap of 0 no enemy can spawn", "use 1 or more, or remove `cap`");
    }
}

fn unknown<'a>(
    at: Path,
    kind: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
    problems: &mut Problems,
) {
    // Each suggestion reads every name, so a table with very many mistakes gets only the first few.
    let remedy = if problems.len() < 100 { suggest(name, known) } else { None };
    problems.error(
        at,
        format!("there is no {kind} `{name}`"),
        remedy.unwrap_or_else(|| "add it, or remove this".into()),
    );
}
