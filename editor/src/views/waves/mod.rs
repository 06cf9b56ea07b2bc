//! The timeline and the table of waves, for missions and encounters alike.

mod axis;
mod blocks;
mod cells;
mod charts;
mod forecast;
mod lanes;
mod overlay;
mod source;
mod summary;
mod table;
mod timeline;
mod transport;
mod tuner;

use std::sync::Arc;

use egui::Ui;
use locolib::waves::edit::{self, Plan, Rows, Shift};
use locolib::waves::{Wave, in_time_order};

pub use axis::clock;
pub use overlay::{End, Overlay};
pub use source::Source;
pub use timeline::timeline_panel;
pub use transport::{frame_seconds, transport_buttons};
pub use tuner::Tuner;

use crate::look::lanes::Lane;
use crate::text::some;
use crate::widgets::{Icon, command_button, settled_text};
use crate::{Command, Cx, Place, Selection};

/// Seconds between the last wave and a new one, or between waves and their copies.
const GAP_SECONDS: f64 = 5.0;

/// Copying more waves than this takes too much of a frame.
const MANY: usize = 5000;

/// The steps that dragged waves snap to, in seconds. With 0 they do not snap.
const SNAPS: [f64; 5] = [0.0, 0.1, 0.5, 1.0, 5.0];

/// What the timeline and the table share: which waves are selected, and what can be done to them.
pub struct WaveEditor {
    /// The selected rows and their lead, with what this frame has selected so far.
    selected: Arc<Rows>,
    lead: Option<usize>,
    snap: f64,
    summaries: summary::Summaries,
    axis: axis::Axis,
    lanes: blocks::Lanes,
    pointer: lanes::Pointer,
    table: table::Table,
}

impl Default for WaveEditor {
    fn default() -> Self {
        let (selected, lead, summaries, axis, lanes, pointer, table) = Default::default();
        Self { selected, lead, snap: 1.0, summaries, axis, lanes, pointer, table }
    }
}

impl WaveEditor {
    /// The rows that are selected.
    pub fn selected(&self) -> &Rows {
        &self.selected
    }

    /// Where a wave's block is on screen, if it is in view.
    pub fn wave_on_screen(&self, row: usize) -> Option<egui::Rect> {
        self.lanes.blocks.iter().find(|block| block.0 == row).map(|block| block.1)
    }

    /// Where a time is on screen, in the middle of a lane.
    pub fn time_on_screen(&self, seconds: f64, lane: usize) -> egui::Pos2 {
        egui::pos2(self.axis.x(seconds), self.lanes.band(lane).center())
    }

    /// The times at the two ends of the timeline.
    pub fn visible(&self) -> [f64; 2] {
        self.axis.visible()
    }

    /// For an endless table, fields for the span of time in view.
    pub(crate) fn show_span(&mut self, ui: &mut Ui, source: &Source<'_>) {
        if !source.summary.goes_on {
            return;
        }
        let [from, to] = self.axis.visible();
        let [start, span] =
            [(" From", "Show from", from), ("for", "Show for", to - from)].map(|(label, name, time)| {
                ui.weak(label);
                let (response, typed) =
                    settled_text(ui, egui::Id::unique(name), &clock(time, false), 80.0, cells::seconds);
                response.accessible_name(name).on_hover_text("Seconds, m:ss or h:mm:ss");
                typed
            });
        if start.is_some() || span.is_some() {
            self.axis.show(start.unwrap_or(from), span.unwrap_or(to - from));
        }
    }

    /// Fits the whole table into the timeline again.
    pub(crate) fn frame(&mut self) {
        self.axis.follows = true;
    }

    /// The table of the selected mission or encounter. Call it once a frame.
    pub(crate) fn source<'a>(&mut self, cx: &Cx<'a>, lanes: Vec<Lane>, limit: Option<f64>) -> Option<Source<'a>> {
        Source::new(cx, &mut self.summaries, lanes, limit)
    }

    /// Follows the document's selection, and carries out the commands on waves. Call it first in a frame.
    pub(crate) fn begin(&mut self, cx: &mut Cx<'_>, source: &Source<'_>, in_table: bool) {
        let lead = cx.selection.index_at(3).filter(|&row| cx.selection.is_within(&source.place) && row < source.len());
        (self.selected, self.lead) = (cx.selection.rows_in(&source.place), lead);
        if self.selected.last().is_some_and(|&last| last >= source.len()) {
            self.selected = Arc::new(lead.into_iter().collect());
        }
        if cx.command(Command::AddWave) {
            let model = lead.or(source.len().checked_sub(1));
            let end = |row| source.block(row).map(|it| if source.waves[row].endless { it.start } else { it.end });
            let at = model.and_then(end).unwrap_or(0.0).ceil() + GAP_SECONDS;
            self.add(cx, source, at, model.map_or(source.usual_lane(), |row| source.lane_of(&source.waves[row])));
        }
        if source.len() == 0 {
            return;
        }
        if cx.command(Command::SelectAll) {
            self.select(cx, source, (0..source.len()).collect(), lead);
        }
        if cx.command(Command::SortWaves) {
            source.rewrite(cx, "sort the waves", |waves| {
                *waves = in_time_order(waves);
                Rows::new()
            });
        }
        if !self.selected.is_empty() {
            self.run_commands_on_selected(cx, source, in_table);
        }
    }

    fn run_commands_on_selected(&mut self, cx: &mut Cx<'_>, source: &Source<'_>, in_table: bool) {
        let what = self.what();
        if cx.command(Command::Duplicate) | cx.command(Command::DuplicateWaves) {
            let label = format!("duplicate {what}");
            if self.selected.len() > MANY {
                let rows = Arc::clone(&self.selected);
                source.rewrite(cx, &label, move |waves| edit::duplicate(waves, &rows, GAP_SECONDS));
            } else {
                let copies = source.carry_out(cx, &label, Plan::duplicate(source.waves, &self.selected, GAP_SECONDS));
                self.select(cx, source, copies, None);
            }
        }
        // In a cell, Delete clears the cell, as it does in a spreadsheet.
        let in_cell = in_table && self.table.is_in_cell();
        if (!in_cell && cx.command(Command::Delete)) | cx.command(Command::DeleteWaves) {
            self.delete(cx, source);
        }
        for (command, sign) in [(Command::WavesEarlier, -1.0), (Command::WavesLater, 1.0)] {
            if !in_table && cx.command(command) {
                let seconds = sign * self.snap.max(SNAPS[1]);
                let shift = Shift::new(source.waves, &self.selected);
                let moved = source.table.entries(shift.rows().iter().copied());
                cx.patch(&format!("move {what}"), [moved.set(|wave| &mut wave.at, shift.times(seconds))]);
            }
        }
    }

    fn delete(&mut self, cx: &mut Cx<'_>, source: &Source<'_>) {
        source.carry_out(cx, &format!("delete {}", self.what()), Plan::remove(source.waves, &self.selected));
        self.select(cx, source, Rows::new(), None);
    }

    /// "a wave" or "3 waves".
    fn what(&self) -> String {
        some(self.selected.len(), "wave")
    }

    /// Selects `rows`. The inspector shows `lead`, or else the first.
    fn select(&mut self, cx: &mut Cx<'_>, source: &Source<'_>, rows: Rows, lead: Option<usize>) {
        self.selected = rows.into();
        // With no row it is the list and not the item, so that a second Delete does not take the whole mission.
        let selection = Selection::of_rows(&source.place, Arc::clone(&self.selected), lead);
        self.lead = selection.index_at(3);
        if selection != *cx.selection {
            cx.select(selection);
        }
    }

    /// Adds a wave with the enemies of the selected one, or of the last.
    fn add(&mut self, cx: &mut Cx<'_>, source: &Source<'_>, at: f64, lane: usize) {
        let model = self.lead.and_then(|row| source.waves.get(row)).or(source.waves.last());
        let mut wave =
            Wave { at, spawns: model.map(|wave| wave.spawns.clone()).unwrap_or_default(), ..Wave::default() };
        wave.draw = model.and_then(|wave| wave.draw.clone());
        if let Some(enemy) = cx.project.enemies.names().next().filter(|_| wave.is_empty()) {
            wave.set_count(enemy, 3);
        }
        source.lanes[lane].take(&mut wave);
        let rows = source.carry_out(cx, "add a wave", Plan::insert(source.waves, vec![wave]));
        self.select(cx, source, rows, None);
    }

    /// The buttons that act on waves, for a toolbar.
    pub(crate) fn show_tools(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        command_button(ui, cx, Command::AddWave, Icon::Plus, "Wave", false);
        command_button(ui, cx, Command::DuplicateWaves, Icon::Copy, "", false);
        command_button(ui, cx, Command::DeleteWaves, Icon::Trash2, "", false);
        let name = |step: f64| if step == 0.0 { "No snap".to_owned() } else { format!("Snap {step} s") };
        let menu = egui::ComboBox::from_id_salt("snap").width(0.0).selected_text(name(self.snap)).show_ui(ui, |ui| {
            for step in SNAPS {
                ui.selectable_value(&mut self.snap, step, name(step));
            }
        });
        menu.response.accessible_name("Snap").on_hover_text("Dragged waves snap to this step. Alt suspends it.");
        command_button(ui, cx, Command::Frame, Icon::Scan, "", false);
    }
}
