//! A table played with no game around it.

use std::collections::VecDeque;

use super::{OpenLanes, Spawned, Spawner};
use crate::Name;

/// Runs a spawner alone, with room in every lane and each enemy dying a fixed time after it appears.
///
/// It gives each enemy with its exact time, and skips the time in between. An endless table needs
/// [`until`](Self::until).
///
/// ```
/// use locolib::waves::{Rehearsal, Spawner, Wave};
///
/// let wave = Wave { endless: true, every: 10.0, growth: 1.0, ..Wave::at_marker(5.0, "gate").with("rat", 1) };
/// let rehearsal = Rehearsal::new(Spawner::new(&[wave], 7)?, 0.0).until(20.0);
/// assert_eq!(rehearsal.map(|(time, _rat)| time).collect::<Vec<_>>(), [5.0, 15.0, 15.0]);
/// # Ok::<(), locolib::problem::Problems>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rehearsal {
    spawner: Spawner,
    lifetime: f64,
    until: f64,
    /// When each living enemy dies, the earliest first.
    deaths: VecDeque<(f64, u32)>,
    /// What the game is to report, the latest first.
    events: Vec<(f64, String)>,
}

impl Rehearsal {
    /// Each enemy of `spawner` lives for `lifetime` seconds.
    pub fn new(spawner: Spawner, lifetime: f64) -> Self {
        Self { spawner, lifetime, until: f64::INFINITY, deaths: VecDeque::new(), events: Vec::new() }
    }

    /// Stops after the enemies of that moment.
    #[must_use]
    pub fn until(self, seconds: f64) -> Self {
        // Three gaps of 0.1 s end a little after 0.3 s.
        Self { until: seconds + 1e-9, ..self }
    }

    /// Reports `event` at that time.
    #[must_use]
    pub fn reporting(mut self, event: impl Into<String>, seconds: f64) -> Self {
        let place = self.events.partition_point(|&(time, _)| time > seconds);
        self.events.insert(place, (seconds, event.into()));
        self
    }

    /// The spawner, as far as it has come.
    pub fn spawner(&self) -> &Spawner {
        &self.spawner
    }
}

impl Iterator for Rehearsal {
    type Item = (f64, Spawned<Name>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let now = self.spawner.time();
            while let Some((_, id)) = self.deaths.pop_front_if(|&mut (time, _)| time <= now) {
                self.spawner.killed(id);
            }
            while let Some((_, event)) = self.events.pop_if(|&mut (time, _)| time <= now) {
                self.spawner.report(&event);
            }
            if let Some(enemy) = self.spawner.spawn(&mut OpenLanes) {
                self.deaths.push_back((now + self.lifetime, enemy.id));
                return Some((now, enemy));
            }
            let (death, event) = (self.deaths.front().map(|death| death.0), self.events.last().map(|event| event.0));
            let times = [self.spawner.next_due(), death, event].into_iter().flatten();
            let next = times.filter(|&time| time.is_finite() && time <= self.until).min_by(f64::total_cmp)?;
            self.spawner.advance_to(next);
        }
    }
}
