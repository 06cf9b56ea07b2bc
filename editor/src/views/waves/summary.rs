//! All that drawing a table needs to know of every one of its waves, worked out once for each edit.

use std::sync::Arc;

use locolib::Project;
use locolib::waves::{Timeline, Wave};

use crate::Cx;
use crate::document::table::Table;
use crate::live::Live;
use crate::look::lanes::Lane;

/// A table with more waves than this is summed up off the UI thread.
const SHORT: usize = 5000;

#[derive(Default)]
pub struct Summary {
    pub timeline: Timeline,
    /// For each lane, its waves in the order of their starts.
    pub lanes: Vec<Vec<Span>>,
    /// Whether any wave is endless, and whether any waits.
    pub goes_on: bool,
    pub waits: bool,
    /// Whether any wave has a name, names to wait for, a pool or growth.
    pub uses: Uses,
}

#[derive(Clone, Copy)]
pub struct Span {
    pub row: usize,
    pub start: f64,
    /// Infinite for an endless wave.
    pub end: f64,
}

#[derive(Default)]
pub struct Uses {
    pub names: bool,
    pub waits: bool,
    pub pools: bool,
    pub growth: bool,
}

pub fn lay_out(project: &Project, waves: &[Wave], limit: Option<f64>) -> Timeline {
    Timeline::until(waves, |enemy| project.roster().threat(enemy), limit)
}

/// Every lane that a wave has a block in. One that names none of these has it in the first.
pub fn lanes_of(lanes: &[Lane], wave: &Wave) -> impl Iterator<Item = usize> {
    let first = lanes.iter().position(|lane| lane.holds(wave)).unwrap_or(0);
    (first..lanes.len()).filter(move |&lane| lane == first || lanes[lane].holds(wave))
}

impl Summary {
    fn new(project: &Project, table: &Table, lanes: &[Lane], limit: Option<f64>) -> Self {
        let waves = table.waves(project);
        let mut summary = Self { lanes: vec![Vec::new(); lanes.len()], ..Self::default() };
        let timeline = lay_out(project, waves, limit);
        for (row, (wave, block)) in waves.iter().zip(&timeline.blocks).enumerate() {
            let span = Span { row, start: block.start, end: if wave.goes_on() { f64::INFINITY } else { block.end } };
            lanes_of(lanes, wave).for_each(|lane| summary.lanes[lane].push(span));
            summary.goes_on |= wave.goes_on();
            summary.waits |= block.waits;
            summary.uses.names |= !wave.name.is_empty();
            summary.uses.waits |= !wave.wait_for.is_empty();
            summary.uses.pools |= wave.draw.is_some();
            summary.uses.growth |= wave.growth != 0.0;
        }
        summary.lanes.iter_mut().for_each(|lane| lane.sort_by(|a, b| a.start.total_cmp(&b.start)));
        Self { timeline, ..summary }
    }
}

/// The summary of the table in view, by the revision and the lanes.
#[derive(Default)]
pub struct Summaries(Live<(u64, Vec<Lane>), Arc<Summary>>);

impl Summaries {
    pub fn update(&mut self, cx: &Cx<'_>, table: &Table, lanes: &[Lane], limit: Option<f64>) -> Arc<Summary> {
        let inputs = (cx.revision, lanes.to_vec());
        if table.waves(cx.project).len() <= SHORT {
            self.0.update_here(inputs, || Summary::new(cx.project, table, lanes, limit).into());
        } else {
            let (project, table) = (cx.snapshot(), table.clone());
            self.0.update(
                cx.ctx,
                inputs,
                move |(_, lanes), _| Ok(Summary::new(&project, &table, &lanes, limit).into()),
            );
        }
        self.0.get().cloned().unwrap_or_default()
    }
}
