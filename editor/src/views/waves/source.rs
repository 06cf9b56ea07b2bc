//! The wave table in view, and where its changes go.

use std::sync::Arc;

use locolib::problem::Path;
use locolib::waves::edit::{Plan, Rows};
use locolib::waves::{Block, Timeline, Wave};

use super::summary::{Summaries, Summary, lanes_of, lay_out};
use crate::document::table::Table;
use crate::look::lanes::Lane;
use crate::{Cx, Selection};

/// The waves of the selected mission or encounter.
pub struct Source<'a> {
    pub table: Table,
    /// The place of the list.
    pub place: Path,
    pub waves: &'a [Wave],
    /// For a very long table it may be a moment behind, and so have other rows.
    pub summary: Arc<Summary>,
    /// There is at least one.
    pub lanes: Vec<Lane>,
    /// How far its endless waves are laid out.
    limit: Option<f64>,
}

impl<'a> Source<'a> {
    /// Call it once a frame.
    pub fn new(cx: &Cx<'a>, summaries: &mut Summaries, lanes: Vec<Lane>, limit: Option<f64>) -> Option<Self> {
        let table = Table::at(cx.selection)?;
        let summary = summaries.update(cx, &table, &lanes, limit);
        Some(Self { place: table.place(), waves: table.waves(cx.project), table, summary, lanes, limit })
    }

    /// The timeline of other waves in place of its own.
    pub fn timeline_of(&self, cx: &Cx<'_>, waves: &[Wave]) -> Timeline {
        lay_out(cx.project, waves, self.limit)
    }

    pub fn block(&self, row: usize) -> Option<&Block> {
        self.summary.timeline.blocks.get(row)
    }

    /// The names of a mission's own lanes.
    pub fn lane_names(&self) -> Vec<String> {
        self.lanes.iter().filter(|lane| matches!(lane, Lane::Named(_))).map(|lane| lane.title().to_owned()).collect()
    }

    /// The lane of a table's first wave.
    pub fn usual_lane(&self) -> usize {
        self.lanes.iter().position(|lane| *lane == Lane::All).unwrap_or(0)
    }

    pub fn len(&self) -> usize {
        self.waves.len()
    }

    pub fn has_sides(&self) -> bool {
        matches!(self.lanes[0], Lane::Side(_))
    }

    pub fn lane_of(&self, wave: &Wave) -> usize {
        lanes_of(&self.lanes, wave).next().unwrap_or(0)
    }

    /// Edits the table, and gives the rows of any new waves.
    pub fn carry_out(&self, cx: &mut Cx<'_>, label: &str, plan: Plan) -> Rows {
        let rows = plan.new_rows();
        cx.patch(label, self.table.patches(plan));
        rows
    }

    /// Edits a copy of the whole table on another thread, and selects the rows that `change` gives.
    pub fn rewrite(&self, cx: &mut Cx<'_>, label: &str, change: impl FnOnce(&mut Vec<Wave>) -> Rows + Send + 'static) {
        let table = self.table.clone();
        cx.patch_slowly(label, move |project| {
            let mut waves = table.waves(project).to_vec();
            let rows = change(&mut waves);
            (vec![table.replace(waves)], Selection::of_rows(&table.place(), rows.into(), None))
        });
    }

    /// Edits copies of some rows.
    pub fn change(
        &self,
        cx: &mut Cx<'_>,
        label: &str,
        rows: impl Iterator<Item = usize> + Clone,
        change: impl FnOnce(&mut Vec<Wave>),
    ) {
        let mut waves = rows.clone().map(|row| self.waves[row].clone()).collect();
        change(&mut waves);
        cx.patch(label, [self.table.entries(rows).set(|wave| wave, waves)]);
    }
}
