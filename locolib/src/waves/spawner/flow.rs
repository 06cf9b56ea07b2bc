//! A wave's way through the spawner: it begins, arrives, queues in its lanes, comes out, and is cleared.

use super::queue::{Due, Entry, What};
use super::{SLACK, Spawner};
use crate::waves::{Origin, SpawnPoints, Spawned, Wave};

impl Spawner {
    pub(super) fn spawn_due<P: SpawnPoints>(&mut self, points: &mut P) -> Option<Spawned<P::Point>> {
        let now = self.time + SLACK;
        while let Some(entry) = pop_if(&mut self.arrivals, |entry| entry.due.seconds() <= now) {
            self.arrive(entry, now);
        }
        let lanes = self.schedule.lanes.len();
        let is_full = self.cap.is_some_and(|cap| self.living.len() >= cap as usize);
        let open = if is_full { lanes } else { 0 }..self.queues.len();
        open.clone().for_each(|queue| self.settle(queue, now));

        // A full lane holds up only its own enemies, so each lane's first is offered a point in turn.
        let mut refused = None;
        loop {
            let firsts = open.clone().filter_map(|queue| Some((self.queues[queue].peek()?.due, queue)));
            let Some((due, queue)) = firsts.filter(|&(due, _)| due.seconds() <= now && Some(due) > refused).min()
            else {
                break;
            };
            let lane = queue % lanes;
            let origin = self.schedule.side(lane).map_or(Origin::Marker(&self.schedule.lanes[lane]), Origin::Side);
            match points.claim(origin, self.spawned, &mut self.random) {
                Some(point) => return self.release(queue, point),
                None => refused = Some(due),
            }
        }
        let firsts = self.queues.iter().chain([&self.arrivals]).filter_map(|queue| queue.peek());
        self.quiet_until = firsts.map(|entry| entry.due.seconds()).fold(f64::INFINITY, f64::min);
        None
    }

    /// A row has nothing more to wait for.
    pub(super) fn begin(&mut self, row: u32) {
        let wave = self.wave(row);
        let (total, seconds) = if wave.goes_on() { (0, 0.0) } else { self.dealer().extent(row) };
        let start = self.nodes[row as usize].start + wave.at;
        (self.nodes[row as usize].start, self.nodes[row as usize].left) = (start, total);
        self.last_due = self.last_due.max(start + seconds);
        self.enqueue(Entry { due: self.due(row, 0, 0), slot: 0, what: What::Arrival });
    }

    fn arrive(&mut self, entry: Entry, now: f64) {
        let Due { row, arrival, .. } = entry.due;
        if self.is_held_by_stress(row) {
            return self.parked.entry(row).or_default().push(entry);
        }
        if arrival == 0 {
            if self.nodes[row as usize].left == 0 && !self.wave(row).goes_on() {
                return self.clear(row, entry.due.seconds());
            }
            let (lanes, turn) = self.schedule.route(row, self.seed);
            for slot in 0..lanes.len() as u32 {
                self.enqueue(Entry { due: entry.due, slot, what: What::Share { turn } });
            }
        }
        self.latest_wave = Some(row as usize);
        let mut next = u64::from(arrival) + 1;
        if next < self.schedule.rows[row as usize].arrivals {
            // Of the arrivals that a long frame has passed, only the last can be the latest.
            if self.due(row, next as u32, 0).seconds() <= now {
                next = next.max(
                    self.wave(row).rhythm().arrivals_before(now - self.nodes[row as usize].start).saturating_sub(1),
                );
            }
            self.enqueue(Entry { due: self.due(row, next as u32, 0), ..entry });
        }
    }

    /// Works on a queue until what heads it is an enemy that may come, or is not yet due.
    #[inline]
    fn settle(&mut self, queue: usize, now: f64) {
        while let Some(first) = self.queues[queue].peek().filter(|first| first.due.seconds() <= now) {
            let is_held = self.is_held(first.due.row);
            let Some(entry) = pop_if(&mut self.queues[queue], |first| is_held || !first.is_enemy()) else { return };
            match entry.what {
                What::Share { turn } if !is_held => self.unfold(entry.due, entry.slot, turn),
                _ => self.parked.entry(entry.due.row).or_default().push(entry),
            }
        }
    }

    /// Queues the first enemy of a lane's share of an arrival, and its share of the later ones.
    fn unfold(&mut self, Due { row, arrival, .. }: Due, slot: u32, turn: u32) {
        let slots = self.schedule.route(row, self.seed).0.len() as u32;
        if let Some(enemy) = self.enemy(row, arrival, (slot + slots - turn) % slots, slot) {
            self.enqueue(enemy);
        }
        if u64::from(arrival) + 1 < self.schedule.rows[row as usize].arrivals {
            // Enemies take the lanes in turn, from one arrival into the next.
            let turn = if slots == 1 { 0 } else { (turn + self.dealer().size(row, arrival)) % slots };
            self.enqueue(Entry { due: self.due(row, arrival + 1, 0), slot, what: What::Share { turn } });
        }
    }

    /// The entry for the enemy at `place` in an arrival, if that has so many.
    pub(super) fn enemy(&self, row: u32, arrival: u32, place: u32, slot: u32) -> Option<Entry> {
        let mut rest = self.dealer().deal(row, arrival);
        let kind = self.dealer().nth(row, &mut rest, place)?;
        Some(Entry { due: self.due(row, arrival, place), slot, what: What::Enemy { kind, rest } })
    }

    /// Lets the enemy that heads a queue out.
    fn release<P>(&mut self, queue: usize, point: P) -> Option<Spawned<P>> {
        let Entry { due: Due { row, arrival, place, .. }, slot, what } = self.queues[queue].pop()?;
        let What::Enemy { kind, mut rest } = what else { return None };
        let slots = self.schedule.route(row, self.seed).0.len() as u32;
        if let Some(kind) = self.dealer().nth(row, &mut rest, slots - 1) {
            let due = self.due(row, arrival, place + slots);
            self.queues[queue].push(Entry { due, slot, what: What::Enemy { kind, rest } });
        }
        let (id, kind, wave) = (self.spawned, kind as usize, row as usize);
        self.spawned = id.wrapping_add(1);
        self.living.insert(id, row);
        self.nodes[wave].living += 1;
        let (enemy, lane) = (self.schedule.enemies[kind].clone(), queue % self.schedule.lanes.len());
        let (strength, boss) = (self.strength_of(wave, arrival), self.wave(row).boss);
        Some(Spawned { id, enemy, kind, wave, arrival, lane, strength, boss, point })
    }

    pub(super) fn clear(&mut self, row: u32, time: f64) {
        self.uncleared = self.uncleared.saturating_sub(1);
        self.tell_followers(row, time);
    }

    /// One of the things that a node waits for happened at `time`.
    pub(super) fn satisfy(&mut self, index: u32, time: f64) {
        let node = &mut self.nodes[index as usize];
        let Some(needs) = node.needs.checked_sub(1) else { return };
        (node.needs, node.start) = (needs, node.start.max(time));
        match needs {
            0 if (index as usize) < self.schedule.rows.len() => self.begin(index),
            0 => self.tell_followers(index, self.nodes[index as usize].start),
            _ => {}
        }
    }

    fn tell_followers(&mut self, node: u32, time: f64) {
        for follower in 0..self.schedule.waits.followers[node as usize].len() {
            self.satisfy(self.schedule.waits.followers[node as usize][follower], time);
        }
    }

    /// Starts the clocks that stress stopped at `since`. What they held comes at its own pace, not all at once.
    pub(super) fn resume(&mut self, since: f64) {
        self.held_since = None;
        for (node, wave) in self.nodes.iter_mut().zip(&self.schedule.table.waves) {
            if wave.draw.is_some() && node.needs == 0 && node.start < self.time {
                node.start += self.time - node.start.max(since);
            }
        }
        let mut entries: Vec<Entry> = std::mem::take(&mut self.parked).into_values().flatten().collect();
        entries.extend(self.queues.iter_mut().chain([&mut self.arrivals]).flat_map(|queue| queue.drain()));
        for entry in entries {
            let Due { row, arrival, place, .. } = entry.due;
            self.enqueue(Entry { due: self.due(row, arrival, place), ..entry });
        }
    }

    pub(super) fn unpark(&mut self, row: u32) {
        self.parked.remove(&row).into_iter().flatten().for_each(|entry| self.enqueue(entry));
    }

    /// Whether a row may bring no enemy now, whatever room there is.
    #[inline]
    pub(super) fn is_held(&self, row: u32) -> bool {
        self.wave(row).cap.is_some_and(|cap| self.nodes[row as usize].living >= cap) || self.is_held_by_stress(row)
    }

    #[inline]
    fn is_held_by_stress(&self, row: u32) -> bool {
        self.held_since.is_some() && self.wave(row).draw.is_some()
    }

    pub(super) fn enqueue(&mut self, entry: Entry) {
        self.quiet_until = self.quiet_until.min(entry.due.seconds());
        if let What::Arrival = entry.what {
            return self.arrivals.push(entry);
        }
        let lane = self.schedule.route(entry.due.row, self.seed).0[entry.slot as usize] as usize;
        let first = if self.wave(entry.due.row).boss { self.schedule.lanes.len() } else { 0 };
        self.queues[first + lane].push(entry);
    }

    #[inline]
    pub(super) fn due(&self, row: u32, arrival: u32, place: u32) -> Due {
        let wave = self.wave(row);
        let time =
            self.nodes[row as usize].start + wave.rhythm().offset(arrival.into()) + f64::from(place) * wave.spacing;
        Due { time: time.to_bits(), row, arrival, place }
    }

    #[inline]
    fn wave(&self, row: u32) -> &Wave {
        &self.schedule.table.waves[row as usize]
    }
}

impl Entry {
    fn is_enemy(&self) -> bool {
        matches!(self.what, What::Enemy { .. })
    }
}

#[inline]
fn pop_if(queue: &mut super::Queue, wanted: impl FnOnce(&Entry) -> bool) -> Option<Entry> {
    if queue.peek().is_some_and(wanted) { queue.pop() } else { None }
}
