//! One encounter, being played.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Name;
use crate::defaults::is_default;
use crate::level::{Level, ObjectiveKind, PlacedEncounter, PlacedMarker};
use crate::random::{Fingerprint, Random};
use crate::waves::{Origin, Spawned, Spawner};

/// Frames of 0.1 s add up to a little under 30 s, and the doors should not wait for one more.
const SLACK: f64 = 1e-9;

/// An encounter that is being played. The game brings the combat, and reports each death.
///
/// A [`Walk`](super::Walk) starts one in each room. A game that follows the player itself can use it alone.
///
/// ```
/// use locolib::level::Fight;
///
/// let level = locolib::Project::sample().generator("citadel")?.generate(7)?;
/// let boss = level.rooms.iter().find(|room| room.node == "boss").expect("every seed has its nodes");
/// let mut fight = Fight::new(&level, boss.id).expect("the node has an encounter");
/// while !fight.is_met() {
///     fight.advance(1.0 / 60.0);
///     while let Some(enemy) = fight.spawn() {
///         // Create `enemy.enemy` at `enemy.point.position`, and later:
///         fight.killed(enemy.id);
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Fight {
    encounter: PlacedEncounter,
    markers: Vec<PlacedMarker>,
    /// For each tag, its markers by index, and the position in that list of the one to try next.
    turns: BTreeMap<Name, (Vec<usize>, usize)>,
    spawner: Spawner,
    /// How many enemies come, unless a wave is endless.
    total: Option<u64>,
    living: BTreeMap<u32, Spawned<PlacedMarker>>,
    record: FightRecord,
}

/// All that has happened in a fight. A save holds this, and loading plays it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct FightRecord {
    /// The id of its room.
    pub room: usize,
    /// Seconds that it has run.
    time: f64,
    /// Whether the game has reported its objective.
    reported: bool,
    /// How many play, if the game has said.
    #[serde(default, skip_serializing_if = "is_default")]
    players: Option<u32>,
    /// Each spawn, death and report that changed what comes, in order.
    moments: Vec<Moment>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Moment {
    Spawn { t: f64, marker: usize },
    Killed { t: f64, id: u32 },
    Event { t: f64, name: String },
    Stress { t: f64, stress: f64 },
}

impl Fight {
    /// The encounter of the room `id`, at time 0. `None` if it has none, or one that [`Level::check`] refuses.
    pub fn new(level: &Level, id: usize) -> Option<Self> {
        let encounter = level.encounter_in(id)?.clone();
        let (markers, table) = (level.rooms.get(id)?.markers.clone(), encounter.table());
        let seed = Fingerprint::default().with(level.seed).with(id as u64 | u64::from(level.section) << 32).0;
        let mut turns = BTreeMap::<Name, (Vec<usize>, usize)>::new();
        for (index, marker) in markers.iter().enumerate() {
            turns.entry(marker.tag.clone()).or_default().0.push(index);
        }
        for (tag, (own, next)) in &mut turns {
            *next = Random::new(seed, tag).below(own.len());
        }
        let spawner = Spawner::of(table, seed).ok()?;
        let record = FightRecord { room: id, time: 0.0, reported: false, players: None, moments: Vec::new() };
        let total = spawner.total();
        Some(Self { encounter, markers, turns, spawner, total, living: BTreeMap::new(), record })
    }

    /// What is being played.
    pub fn encounter(&self) -> &PlacedEncounter {
        &self.encounter
    }

    /// Says how many play, for the encounter's `per_player`. Gives `false`, and changes nothing, once it has begun.
    pub fn set_players(&mut self, players: u32) -> bool {
        let is_fresh = self.record.moments.is_empty() && self.spawner.set_players(players);
        if is_fresh {
            (self.total, self.record.players) = (self.spawner.total(), Some(players));
        }
        is_fresh
    }

    /// Reports how hard pressed the players are, for the encounter's `stress`.
    pub fn set_stress(&mut self, stress: f64) {
        // JSON has no infinity.
        let (stress, was_holding) = (stress.clamp(f64::MIN, f64::MAX), self.spawner.is_holding_back());
        self.spawner.set_stress(stress);
        if self.spawner.is_holding_back() != was_holding {
            self.record.moments.push(Moment::Stress { t: self.record.time, stress });
        }
    }

    /// Lets `seconds` pass. Then call [`spawn`](Self::spawn) until it gives `None`.
    pub fn advance(&mut self, seconds: f64) {
        self.advance_to(self.record.time + seconds);
    }

    /// The next enemy that is due. Enemies take the markers of their tag in turn, from one that the seed draws.
    pub fn spawn(&mut self) -> Option<Spawned<PlacedMarker>> {
        self.spawn_where(|_| true)
    }

    /// Like [`spawn`](Self::spawn), but only at a marker that `is_free`. An enemy that finds none waits.
    pub fn spawn_where(&mut self, mut is_free: impl FnMut(&PlacedMarker) -> bool) -> Option<Spawned<PlacedMarker>> {
        self.spawn_at(|_, marker| is_free(marker))
    }

    /// Reports a death, by any cause. Gives whether that enemy was alive.
    pub fn killed(&mut self, id: u32) -> bool {
        let was_alive = self.living.remove(&id).is_some();
        if was_alive {
            self.spawner.killed(id);
            self.record.moments.push(Moment::Killed { t: self.record.time, id });
        }
        was_alive
    }

    /// Reports something that the player has done. Gives whether it is the objective, or a wave's `event`.
    pub fn report(&mut self, name: &str) -> bool {
        let is_objective = self.encounter.objective == ObjectiveKind::Report && self.encounter.report == name;
        self.record.reported |= is_objective;
        let was_awaited = self.spawner.report(name);
        if was_awaited {
            self.record.moments.push(Moment::Event { t: self.record.time, name: name.into() });
        }
        is_objective || was_awaited
    }

    /// Whether the objective is met, and the doors are open.
    pub fn is_met(&self) -> bool {
        match self.encounter.objective {
            ObjectiveKind::Clear => Some(self.dead()) == self.total,
            ObjectiveKind::Survive => self.record.time + SLACK >= self.encounter.seconds,
            ObjectiveKind::Report => self.record.reported,
            ObjectiveKind::Optional => true,
        }
    }

    /// How much of the objective is met, from 0 to 1.
    pub fn progress(&self) -> f64 {
        match self.encounter.objective {
            _ if self.is_met() => 1.0,
            ObjectiveKind::Clear => self.total.map_or(0.0, |total| self.dead() as f64 / total as f64),
            ObjectiveKind::Survive => self.record.time / self.encounter.seconds,
            ObjectiveKind::Report | ObjectiveKind::Optional => 0.0,
        }
    }

    /// Seconds that it has run.
    pub fn time(&self) -> f64 {
        self.record.time
    }

    /// The enemies that are alive, as they spawned. After loading a save, create these again.
    pub fn living(&self) -> impl ExactSizeIterator<Item = &Spawned<PlacedMarker>> {
        self.living.values()
    }

    pub(super) fn record(&self) -> &FightRecord {
        &self.record
    }

    /// The fight that `record` tells of, if that can have happened in `level`.
    pub(super) fn replay(level: &Level, record: &FightRecord) -> Option<Self> {
        let mut fight = Self::new(level, record.room)?;
        if let Some(players) = record.players {
            fight.set_players(players);
        }
        for moment in &record.moments {
            let (Moment::Spawn { t, .. }
            | Moment::Killed { t, .. }
            | Moment::Event { t, .. }
            | Moment::Stress { t, .. }) = *moment;
            fight.advance_to(t);
            match *moment {
                Moment::Event { ref name, .. } => drop(fight.report(name)),
                Moment::Stress { stress, .. } => fight.set_stress(stress),
                Moment::Spawn { marker, .. } => drop(fight.spawn_at(|index, _| index == marker)),
                Moment::Killed { id, .. } => drop(fight.killed(id)),
            }
        }
        fight.advance_to(record.time);
        fight.record.reported = record.reported;
        (fight.record == *record).then_some(fight)
    }

    fn dead(&self) -> u64 {
        u64::from(self.spawner.spawned()) - self.living.len() as u64
    }

    fn advance_to(&mut self, time: f64) {
        self.spawner.advance_to(time);
        self.record.time = self.spawner.time();
    }

    fn spawn_at(&mut self, mut is_free: impl FnMut(usize, &PlacedMarker) -> bool) -> Option<Spawned<PlacedMarker>> {
        if self.encounter.objective != ObjectiveKind::Optional && self.is_met() {
            return None;
        }
        let mut claim = |origin: Origin<'_>, _: u32, _: &mut Random| {
            let (own, next) = self.turns.get_mut(origin.lane())?;
            let turn = (*next..own.len()).chain(0..*next).find(|&turn| is_free(own[turn], &self.markers[own[turn]]))?;
            *next = turn + 1;
            Some(own[turn])
        };
        let spawned = self.spawner.spawn(&mut claim)?;
        let marker = spawned.point;
        self.record.moments.push(Moment::Spawn { t: self.record.time, marker });
        let spawned = spawned.at(self.markers[marker].clone());
        self.living.insert(spawned.id, spawned.clone());
        Some(spawned)
    }
}

impl PartialEq for Fight {
    fn eq(&self, other: &Self) -> bool {
        (&self.encounter, &self.markers, &self.record) == (&other.encounter, &other.markers, &other.record)
    }
}
