//! A spawner at one moment, to save and to go on from.

use serde::{Deserialize, Serialize};

use super::queue::{Due, Entry, What};
use super::{Node, Spawner};
use crate::Name;
use crate::random::{Fingerprint, Random, seed_text};
use crate::waves::{FlatWave, WaveTable};

/// All that has changed in a [`Spawner`] since its start. Its size does not grow with the time played.
///
/// Keep it with serde, or as a checked save through [`Savable`](crate::playthrough::Savable).
///
/// ```
/// use locolib::waves::{OpenLanes, Spawner, Wave};
///
/// let waves = [Wave::at_marker(0.0, "vent").with("rat", 2)];
/// let mut spawner = Spawner::new(&waves, 7)?;
/// spawner.spawn(&mut OpenLanes);
/// let mut loaded = Spawner::new(&waves, 0)?.restored(&spawner.state())?;
/// assert_eq!(loaded.spawn(&mut OpenLanes), spawner.spawn(&mut OpenLanes));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpawnerState {
    /// A hash of the table.
    table: Name,
    #[serde(with = "seed_text")]
    seed: u64,
    players: u32,
    cap: Option<u32>,
    random: Random,
    time: f64,
    last_due: f64,
    held_since: Option<f64>,
    nodes: Vec<Node>,
    pending: Vec<Pending>,
    uncleared: usize,
    /// The id and the row of each living enemy.
    living: Vec<(u32, u32)>,
    spawned: u32,
    latest_wave: Option<usize>,
}

/// An entry of a queue, without what the table and the seed give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pending {
    row: u32,
    arrival: u32,
    slot: u32,
    what: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Kind {
    Arrival,
    Share { turn: u32 },
    Enemy { place: u32 },
}

/// Why a spawner cannot go on from a [`SpawnerState`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// The state is of another table.
    #[error("the save is of another wave table, or this one has been edited since; restore it, or start again")]
    OtherTable,
    /// No spawner can have been in that state.
    #[error("the save is damaged: it does not fit its wave table")]
    Damaged,
}

impl Spawner {
    /// Its state, at any moment. The game saves its living enemies itself, with their ids.
    pub fn state(&self) -> SpawnerState {
        let entries = self.queues.iter().chain([&self.arrivals]).flatten().chain(self.parked.values().flatten());
        let pending = entries.map(|&Entry { due: Due { row, arrival, place, .. }, slot, ref what }| {
            let what = match *what {
                What::Arrival => Kind::Arrival,
                What::Share { turn } => Kind::Share { turn },
                What::Enemy { .. } => Kind::Enemy { place },
            };
            Pending { row, arrival, slot, what }
        });
        let mut pending: Vec<_> = pending.collect();
        pending.sort_unstable();
        let &Self { seed, players, cap, time, last_due, held_since, uncleared, spawned, latest_wave, .. } = self;
        SpawnerState {
            table: fingerprint(self.table()),
            seed,
            players,
            cap,
            random: self.random.clone(),
            time,
            last_due,
            held_since,
            nodes: self.nodes.clone(),
            pending,
            uncleared,
            living: self.living.iter().map(|(&id, &row)| (id, row)).collect(),
            spawned,
            latest_wave,
        }
    }

    /// A spawner of this one's table that goes on from `state` exactly as the saved one would have.
    pub fn restored(&self, state: &SpawnerState) -> Result<Self, RestoreError> {
        if state.table != fingerprint(self.table()) {
            return Err(RestoreError::OtherTable);
        }
        let &SpawnerState { seed, players, cap, time, last_due, held_since, uncleared, spawned, latest_wave, .. } =
            state;
        let mut times = state.nodes.iter().map(|node| node.start).chain([time, last_due]).chain(held_since);
        let mut rows = state.living.iter().map(|&(_, row)| row as usize).chain(latest_wave);
        if state.nodes.len() != self.nodes.len()
            || state.nodes.iter().any(|node| node.living as usize > state.living.len())
            || !times.all(|time| time.is_finite() && time.is_sign_positive())
            || !rows.all(|row| row < self.schedule.rows.len())
        {
            return Err(RestoreError::Damaged);
        }
        let mut spawner = Self {
            random: state.random.clone(),
            time,
            last_due,
            held_since,
            nodes: state.nodes.clone(),
            arrivals: Default::default(),
            uncleared,
            living: state.living.iter().copied().collect(),
            spawned,
            latest_wave,
            ..Self::start(self.schedule.clone(), seed, players, cap)
        };
        for &pending in &state.pending {
            let entry = spawner.entry(pending).ok_or(RestoreError::Damaged)?;
            spawner.enqueue(entry);
        }
        Ok(spawner)
    }

    fn entry(&self, Pending { row, arrival, slot, what }: Pending) -> Option<Entry> {
        self.schedule.rows.get(row as usize).filter(|compiled| u64::from(arrival) < compiled.arrivals)?;
        let (slots, due) = (self.schedule.route(row, self.seed).0.len() as u32, self.due(row, arrival, 0));
        match what {
            _ if slot >= slots => None,
            Kind::Arrival => Some(Entry { due, slot, what: What::Arrival }),
            Kind::Share { turn } => (turn < slots).then_some(Entry { due, slot, what: What::Share { turn } }),
            Kind::Enemy { place } => self.enemy(row, arrival, place, slot),
        }
    }
}

/// Of what the state counts by. The game's own data, the strength and the caps may change between saves.
fn fingerprint(table: &WaveTable) -> Name {
    let flat = table.waves.iter().map(|wave| FlatWave {
        properties: Vec::new(),
        strength: 1.0,
        strength_growth: 0.0,
        cap: 0,
        ..FlatWave::new(wave, |enemy| table.threat[enemy])
    });
    let text = crate::file::Syntax::Json.compact(&(&table.lanes, &table.per_player, flat.collect::<Vec<_>>()));
    Fingerprint::default().with_text(&text).to_name()
}
