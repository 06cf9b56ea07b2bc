//! Adds up the gaps of a table that tells the time since the row above.

use std::collections::HashMap;

use super::settings::sum;
use crate::import::waves::map::evidence::varies_within_a_wave;
use crate::import::waves::map::layout::Layout;
use crate::import::waves::meaning::Meaning::{Gap, Time, Wave};
use crate::import::waves::read::table::Line;

pub(super) struct Gaps {
    /// That of their column.
    depth: usize,
    clock: f64,
    /// Where each row of a wave repeats the wave's gap: that gap and its time, by label.
    of_waves: Option<HashMap<String, [f64; 2]>>,
}

impl Gaps {
    pub fn new(layout: &Layout) -> Option<Self> {
        let column = layout.with(&Gap).next().filter(|_| !layout.has(&Time))?;
        let is_of_waves =
            layout.with(&Wave).any(|wave| wave.depth >= column.depth) && !varies_within_a_wave(layout, column);
        Some(Self { depth: column.depth, clock: 0.0, of_waves: is_of_waves.then(HashMap::new) })
    }

    /// The time of the next line, which has this `gap`.
    pub fn time(&mut self, line: Line, label: &str, gap: f64) -> f64 {
        let of_waves = self.of_waves.as_mut().filter(|_| !label.is_empty());
        if let Some(&[_, time]) = of_waves.as_ref().and_then(|waves| waves.get(label)).filter(|wave| wave[0] == gap) {
            return time;
        }
        if self.depth >= line.fresh {
            self.clock = sum(self.clock, gap);
            of_waves.into_iter().for_each(|waves| _ = waves.insert(label.into(), [gap, self.clock]));
        }
        self.clock
    }
}
