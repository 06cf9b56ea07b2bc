//! The timeline and the table of waves, for missions and encounters alike.

mod axis;
mod blocks;
mod cells;
mod charts;
mod clipboard;
mod forecast;
mod lanes;
mod source;
mod table;
mod timeline;
mod transport;
mod tuner;

use std::rc::Rc;

use egui::Ui;
use locolib::waves::edit::{self, Rows};
use locolib::waves::{Timeline, Wave, in_time_order};

pub use axis::clock;
pub use source::{Finder, Lane, SIDES, Source};
pub use timeline::{End, Overlay, timeline_panel};
pub use transport::{frame_seconds, transport_buttons};
pub use tuner::Tuner;

use crate::widgets::{Icon, command_button, count, settled_text};
use crate::{Command, Cx, Place};

/// Seconds between the last wave and a new one, or between waves and their copies.
const GAP_SECONDS: f64 = 5.0;

/// The steps that dragged waves snap to, in seconds. With 0 they do not snap.
const SNAPS: [f64; 5] = [0.0, 0.1, 0.5, 1.0, 5.0];

/// What the timeline and the table share: which waves are selected, and what can be done to them.
pub struct WaveEditor {
    /// It holds the document's selected wave, and is empty without one.
    selected: Rows,
    /// The document's selected wave when last seen or set.
    lead: Option<usize>,
    snap: f64,
    /// With the revision that it is of.
    timeline: Option<(u64, Rc<Timeline>)>,
    axis: axis::Axis,
    lanes: blocks::Lanes,
    pointer: lanes::Pointer,
    table: table::Table,
}

impl Default for WaveEditor {
    fn default() -> Self {
        let (selected, lead, axis, lanes, pointer, table) = Default::default();
        Self { selected, lead, snap: 1.0, timeline: None, axis, lanes, pointer, table }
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
        if !source.waves.iter().any(Wave::goes_on) {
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

    /// Follows the document's selection, and carries out the commands on waves. Call it first in a frame.
    pub(crate) fn begin(&mut self, ui: &Ui, cx: &mut Cx<'_>, source: &Source<'_>, in_table: bool) {
        let lead = cx.selection.index_at(3).filter(|&row| cx.selection.is_within(&source.place) && row < source.len());
        if lead != self.lead || self.selected.last().is_some_and(|&last| last >= source.len()) {
            (self.selected, self.lead) = (lead.into_iter().collect(), lead);
        }
        if cx.command(Command::AddWave) {
            let model = lead.or(source.len().checked_sub(1));
            let at = model.map_or(0.0, |row| {
                let block = &source.timeline.blocks[row];
                if source.waves[row].endless { block.start } else { block.end }.ceil()
            }) + GAP_SECONDS;
            self.add(cx, source, at, model.map_or(source.usual_lane(), |row| source.lane_of(&source.waves[row])));
        }
        clipboard::exchange(self, ui, cx, source);
        if source.len() == 0 {
            return;
        }
        if cx.command(Command::SelectAllWaves) {
            self.select(cx, source, (0..source.len()).collect(), lead);
        }
        if cx.command(Command::SortWaves) {
            source.edit(cx, "sort the waves", |waves| *waves = in_time_order(waves));
            self.select(cx, source, Rows::new(), None);
        }
        if !self.selected.is_empty() {
            self.run_commands_on_selected(cx, source, in_table);
        }
    }

    fn run_commands_on_selected(&mut self, cx: &mut Cx<'_>, source: &Source<'_>, in_table: bool) {
        let what = self.what();
        if cx.command(Command::Duplicate) | cx.command(Command::DuplicateWaves) {
            let label = format!("duplicate {what}");
            let copies = source.change(cx, &label, |waves| edit::duplicate(waves, &self.selected, GAP_SECONDS));
            self.select(cx, source, copies, None);
        }
        // In a cell, Delete clears the cell, as it does in a spreadsheet.
        let in_cell = in_table && self.table.is_in_cell();
        if (!in_cell && cx.command(Command::Delete)) | cx.command(Command::DeleteWaves) {
            self.delete(cx, source);
        }
        for (command, sign) in [(Command::WavesEarlier, -1.0), (Command::WavesLater, 1.0)] {
            if !in_table && cx.command(command) {
                let seconds = sign * self.snap.max(SNAPS[1]);
                source.change(cx, &format!("move {what}"), |waves| edit::shift(waves, &self.selected, seconds));
            }
        }
    }

    fn delete(&mut self, cx: &mut Cx<'_>, source: &Source<'_>) {
        source.change(cx, &format!("delete {}", self.what()), |waves| edit::remove(waves, &self.selected));
        self.select(cx, source, Rows::new(), None);
    }

    /// "a wave" or "3 waves".
    fn what(&self) -> String {
        if self.selected.len() == 1 { "a wave".to_owned() } else { count(self.selected.len(), "wave") }
    }

    /// Selects `rows`. The inspector shows `lead`, or else the first.
    fn select(&mut self, cx: &mut Cx<'_>, source: &Source<'_>, rows: Rows, lead: Option<usize>) {
        self.lead = lead.filter(|lead| rows.contains(lead)).or(rows.first().copied());
        self.selected = rows;
        // Not the item itself, so that a second Delete does not take the whole mission.
        let place = self.lead.map_or_else(|| source.place.clone(), |row| source.place.index(row));
        if place != *cx.selection {
            cx.select(place);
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
        let rows = source.change(cx, "add a wave", |waves| edit::insert(waves, vec![wave]));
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
