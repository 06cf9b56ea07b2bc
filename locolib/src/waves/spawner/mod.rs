//! Turns a wave table into enemies as time passes.

mod flow;
mod queue;
pub(super) mod state;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::queue::{Entry, Queue};
use super::arrival::Dealer;
use super::schedule::Schedule;
use super::{SpawnPoints, Spawned, Wave, WaveTable};
use crate::Name;
use crate::problem::{Path, Problems};
use crate::random::Random;

/// Fifty frames of 0.1 s add up to a little under 5 s, and a wave at 5 s should not wait for another.
const SLACK: f64 = 1e-9;

/// Plays a wave table. Enemies come by time and then by row; one that finds no room waits, and none is dropped.
///
/// ```
/// use locolib::random::Random;
/// use locolib::waves::{Origin, Spawner, Wave};
///
/// let mut spawner = Spawner::new(&[Wave::at_marker(2.0, "vent").with("rat", 3)], 7)?;
/// let mut vents = |_: Origin, _: u32, random: &mut Random| Some(random.below(4));
/// while !spawner.is_cleared() {
///     spawner.advance(1.0 / 60.0);
///     while let Some(rat) = spawner.spawn(&mut vents) {
///         spawner.killed(rat.id);
///     }
/// }
/// assert_eq!(spawner.spawned(), 3);
/// # Ok::<(), locolib::problem::Problems>(())
/// ```
#[derive(Clone, Debug)]
pub struct Spawner {
    schedule: Arc<Schedule>,
    seed: u64,
    players: u32,
    /// The factor for that many players.
    crowd: f64,
    cap: Option<u32>,
    random: Random,
    time: f64,
    /// Nothing is due before this, so most frames do no more than compare it.
    quiet_until: f64,
    last_due: f64,
    /// Since when stress has held drawn waves back.
    held_since: Option<f64>,
    /// By node of the schedule's waits, so the rows come first.
    nodes: Vec<Node>,
    /// The next arrival of each wave.
    arrivals: Queue,
    /// One for each lane. If the table has bosses, they have as many again, which the cap does not stop.
    queues: Vec<Queue>,
    /// What came due while its wave was at its own cap or held back, by row.
    parked: BTreeMap<u32, Vec<Entry>>,
    uncleared: usize,
    /// The row of each living enemy.
    living: BTreeMap<u32, u32>,
    spawned: u32,
    latest_wave: Option<usize>,
}

/// How far a row has come, or a name or an event that rows wait for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Node {
    /// How many things it still waits for.
    needs: u32,
    /// When the last of the others happened, and once there are none left, when the row first arrives.
    start: f64,
    /// How many of the row's enemies have yet to die, once it has arrived. An endless row keeps no count.
    left: u64,
    living: u32,
}

impl Spawner {
    /// A spawner at time 0 for waves alone, or what is wrong with them. It takes the enemies' names on trust.
    pub fn new(waves: &[Wave], seed: u64) -> Result<Self, Problems> {
        Self::of(WaveTable::new(waves), seed)
    }

    /// The same for a whole table, with its lanes, its cap and the threat of the enemies in its pools.
    pub fn of(table: WaveTable, seed: u64) -> Result<Self, Problems> {
        let mut problems = Problems::default();
        table.validate(&Path::default(), &mut problems);
        problems.into_result()?;
        let cap = table.cap;
        Ok(Self::start(Arc::new(Schedule::new(table)), seed, 1, cap))
    }

    /// Holds enemies back while `cap` of them are alive. With `None` there is no cap; 0 counts as 1.
    #[must_use]
    pub fn with_cap(self, cap: Option<u32>) -> Self {
        Self { cap: cap.map(|cap| cap.max(1)), ..self }
    }

    /// The same spawner at time 0, for that many players. 0 counts as 1.
    #[must_use]
    pub fn with_players(self, players: u32) -> Self {
        Self::start(self.schedule, self.seed, players.max(1), self.cap)
    }

    /// Says how many play. Gives `false`, and changes nothing, once time has passed or anything has been reported.
    pub fn set_players(&mut self, players: u32) -> bool {
        let is_unreported = self.held_since.is_none() && self.awaited().count() == self.schedule.waits.events.len();
        let is_fresh = self.time == 0.0 && self.spawned == 0 && is_unreported;
        if is_fresh {
            *self = Self::start(self.schedule.clone(), self.seed, players.max(1), self.cap);
        }
        is_fresh
    }

    /// The same table, cap and players at time 0, with another seed.
    #[must_use]
    pub fn restarted(&self, seed: u64) -> Self {
        Self::start(self.schedule.clone(), seed, self.players, self.cap)
    }

    fn start(schedule: Arc<Schedule>, seed: u64, players: u32, cap: Option<u32>) -> Self {
        let mut spawner = Self {
            seed,
            players,
            crowd: schedule.table.factor(players),
            cap,
            random: Random::new(seed, "spawn points"),
            time: 0.0,
            quiet_until: 0.0,
            last_due: 0.0,
            held_since: None,
            nodes: schedule.waits.needs.iter().map(|&needs| Node { needs, ..Node::default() }).collect(),
            arrivals: Queue::with_capacity(schedule.rows.len()),
            queues: vec![Queue::new(); schedule.lanes.len() * (1 + usize::from(schedule.has_bosses))],
            parked: BTreeMap::new(),
            uncleared: schedule.rows.len(),
            living: BTreeMap::new(),
            spawned: 0,
            latest_wave: None,
            schedule,
        };
        for row in 0..spawner.uncleared {
            if spawner.nodes[row].needs == 0 {
                spawner.begin(row as u32);
            }
        }
        spawner
    }

    /// Lets `seconds` pass. Then call [`spawn`](Self::spawn) until it gives `None`.
    #[inline]
    pub fn advance(&mut self, seconds: f64) {
        self.advance_to(self.time + seconds);
    }

    /// Sets the clock, for a game that keeps its own. It never goes back, and ignores a time that is not finite.
    #[inline]
    pub fn advance_to(&mut self, time: f64) {
        if time > self.time && time.is_finite() {
            self.time = time;
        }
    }

    /// The next enemy that is due and has room.
    #[inline]
    pub fn spawn<P: SpawnPoints>(&mut self, points: &mut P) -> Option<Spawned<P::Point>> {
        if self.time + SLACK < self.quiet_until { None } else { self.spawn_due(points) }
    }

    /// Reports a death, by any cause. Gives the row of the wave if that cleared it. A second report changes nothing.
    pub fn killed(&mut self, id: u32) -> Option<usize> {
        let row = self.living.remove(&id)?;
        let node = &mut self.nodes[row as usize];
        let is_last = node.left == 1;
        (node.left, node.living) = (node.left.saturating_sub(1), node.living.saturating_sub(1));
        if !self.parked.is_empty() && !self.is_held(row) {
            self.unpark(row);
        }
        is_last.then(|| {
            self.clear(row, self.time);
            row as usize
        })
    }

    /// Reports something that has happened in the game. Gives whether a wave was waiting for it.
    pub fn report(&mut self, event: &str) -> bool {
        let awaited = self.schedule.waits.events.get(event).filter(|&&node| self.nodes[node as usize].needs > 0);
        let Some(&node) = awaited else { return false };
        self.satisfy(node, self.time);
        true
    }

    /// Reports every event that a wave waits for.
    pub fn report_all(&mut self) {
        for event in self.schedule.clone().waits.events.keys() {
            self.report(event);
        }
    }

    /// Reports how hard pressed the players are. It matters only to a table with [`Stress`](super::Stress).
    pub fn set_stress(&mut self, stress: f64) {
        match (self.schedule.table.stress, self.held_since) {
            (Some(limits), None) if stress >= limits.high => self.held_since = Some(self.time),
            (Some(limits), Some(since)) if stress <= limits.low => self.resume(since),
            _ => {}
        }
    }

    /// Whether stress is holding drawn waves back.
    pub fn is_holding_back(&self) -> bool {
        self.held_since.is_some()
    }

    /// The events that waves wait for and that have not been reported, in alphabetical order.
    pub fn awaited(&self) -> impl Iterator<Item = &str> {
        let events = self.schedule.waits.events.iter();
        events.filter(|&(_, &node)| self.nodes[node as usize].needs > 0).map(|(event, _)| event.as_str())
    }

    /// Whether every wave has come, and every enemy has died. An endless table never is.
    #[inline]
    pub fn is_cleared(&self) -> bool {
        self.uncleared == 0
    }

    /// Seconds since the start.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The next time at which something comes due, once [`spawn`](Self::spawn) has given `None`. Before it, only a
    /// death, a report or a free point can bring an enemy.
    pub fn next_due(&self) -> Option<f64> {
        let firsts = self.queues.iter().chain([&self.arrivals]).filter_map(Queue::peek);
        firsts.map(|entry| entry.due.seconds()).filter(|&time| time > self.time + SLACK).min_by(f64::total_cmp)
    }

    /// How many enemies have appeared.
    pub fn spawned(&self) -> u32 {
        self.spawned
    }

    /// How many of them are alive.
    pub fn living(&self) -> usize {
        self.living.len()
    }

    /// How many enemies it brings in all with this seed, unless it is endless. That draws them all.
    pub fn total(&self) -> Option<u64> {
        let rows = (0..).zip(&self.schedule.table.waves);
        rows.map(|(row, wave)| (!wave.goes_on()).then(|| self.dealer().extent(row).0)).sum()
    }

    /// The enemies that one arrival of a wave brings with some seed: runs of a kind, each with how many.
    pub fn enemies_of(&self, row: usize, arrival: u32, seed: u64) -> impl Iterator<Item = (usize, u32)> {
        Dealer { seed, ..self.dealer() }.runs(row as u32, arrival).map(|(kind, count)| (kind as usize, count))
    }

    /// The strength of the enemies of one arrival of a wave.
    pub fn strength_of(&self, row: usize, arrival: u32) -> f64 {
        self.schedule.table.strength * self.schedule.table.waves[row].strength_of(arrival.into(), self.crowd)
    }

    /// When a wave first arrives, unless it still waits for something.
    pub fn start_of(&self, row: usize) -> Option<f64> {
        self.nodes[..self.schedule.rows.len()].get(row).filter(|node| node.needs == 0).map(|node| node.start)
    }

    /// The row of the wave that arrived last, if any has.
    pub fn latest_wave(&self) -> Option<usize> {
        self.latest_wave
    }

    /// When the last enemy is due, leaving out waves that still wait, and the repeats of endless ones.
    #[inline]
    pub fn last_due(&self) -> f64 {
        self.last_due
    }

    /// The names of the table's enemies, in alphabetical order.
    pub fn enemies(&self) -> &[Name] {
        &self.schedule.enemies
    }

    /// The names of the table's lanes, as [`WaveTable::all_lanes`] gives them.
    pub fn lanes(&self) -> &[Name] {
        &self.schedule.lanes
    }

    /// What it plays.
    pub fn table(&self) -> &WaveTable {
        &self.schedule.table
    }

    #[inline]
    fn dealer(&self) -> Dealer<'_> {
        Dealer { schedule: &self.schedule, seed: self.seed, crowd: self.crowd }
    }
}
