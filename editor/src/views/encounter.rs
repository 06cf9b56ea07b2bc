//! An encounter: the table and the timeline of a mission, with a lane for each tag of markers.

use std::collections::BTreeSet;

use egui::Ui;
use locolib::Project;
use locolib::level::{Encounter, Objective};
use locolib::problem::Path;

use super::View;
use super::waves::{End, Lane, Overlay, WaveEditor, timeline_panel};
use crate::widgets::toolbar;
use crate::{Command, Cx, Place};

/// The encounter editor.
#[derive(Default)]
pub struct EncounterView {
    /// The encounter that the rest belongs to.
    of: String,
    waves: WaveEditor,
    /// Every tag that it has used while in view, so that a lane stays when its last wave is dragged out.
    tags: BTreeSet<String>,
}

impl View for EncounterView {
    fn tabs(&self, selection: &Path) -> &'static [&'static str] {
        if selection.key_at(0) == Some("encounters") && selection.key_at(1).is_some() { &["Waves"] } else { &[] }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, _: &str) {
        let Some((name, encounter)) = cx.item().and_then(|name| cx.project.encounters.get_key_value(name)) else {
            return;
        };
        if self.of != *name {
            *self = Self { of: name.clone(), ..Self::default() };
        }
        if !ui.input(|input| input.pointer.any_down() || input.pointer.any_released()) {
            self.tags = tags(cx.project, name);
        }
        self.tags.extend(
            encounter.waves.iter().flat_map(Encounter::tags_of).chain([Encounter::DEFAULT_MARKER]).map(String::from),
        );
        let lanes = self.tags.iter().cloned().map(Lane::Marker).collect();
        let source =
            self.waves.source(cx, &encounter.waves, lanes, |p, name| Some(&mut p.encounters.get_mut(name)?.waves));
        self.waves.begin(ui, cx, &source, true);
        if cx.command(Command::Frame) {
            self.waves.frame();
        }
        timeline_panel(ui, 220.0, |ui| {
            toolbar(ui, |ui| self.waves.show_tools(ui, cx));
            let limit = if let Objective::Survive { seconds } = encounter.objective { Some(seconds) } else { None };
            let end = limit.map(|seconds| End { seconds, word: "survived", is_good: true });
            self.waves.show_timeline(ui, cx, &source, Overlay { end, ..Overlay::default() });
        });
        self.waves.show_table(ui, cx, &source);
    }
}

impl EncounterView {
    /// The timeline and the table.
    pub fn waves(&self) -> &WaveEditor {
        &self.waves
    }
}

/// The tags of the markers in the rooms of the types that have this encounter.
fn tags(project: &Project, encounter: &str) -> BTreeSet<String> {
    let hosts =
        |name: &String| project.room_types.get(name).is_some_and(|host| host.encounter.as_deref() == Some(encounter));
    let rooms = project.rooms.values().filter(|room| room.types.iter().any(hosts));
    rooms.flat_map(|room| &room.markers).map(|marker| marker.tag.clone()).filter(|tag| !tag.is_empty()).collect()
}
