//! An encounter: the table and the timeline of a mission, with a lane for each tag of markers.

use std::collections::BTreeSet;

use egui::Ui;
use locolib::Project;
use locolib::level::{Encounter, Objective};
use locolib::problem::Path;

use super::lanes::LaneEditor;
use super::view::View;
use super::waves::WaveEditor;
use crate::look::lanes::Lane;
use crate::tabs::{ARENA, BALANCE, TABLE};
use crate::{Cx, Place};

/// The encounter editor.
#[derive(Default)]
pub struct EncounterView {
    /// The encounter that the rest belongs to.
    of: String,
    lanes: LaneEditor,
    /// Those of its lanes. A lane stays while its last wave is being dragged out.
    tags: BTreeSet<String>,
    /// The revision that they were gathered at.
    gathered: Option<u64>,
}

impl View for EncounterView {
    fn tabs(&self, selection: &Path) -> &'static [&'static str] {
        if selection.key_at(0) == Some("encounters") && selection.key_at(1).is_some() {
            &[TABLE, ARENA, BALANCE]
        } else {
            &[]
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, tab: &str) {
        let Some((name, encounter)) = cx.item().and_then(|name| cx.project.encounters.get_key_value(name)) else {
            return;
        };
        if self.of != *name {
            *self = Self { of: name.clone(), ..Self::default() };
        }
        let is_held = ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
        // A drag only moves waves among the lanes that there are.
        if self.gathered.is_none_or(|then| then != cx.revision && !is_held) {
            let mut own = BTreeSet::new();
            own.extend(encounter.waves.iter().flat_map(Encounter::tags_of));
            self.tags = tags(cx.project, name);
            self.tags.extend(own.into_iter().chain([Encounter::DEFAULT_MARKER]).map(String::from));
            self.gathered = Some(cx.revision);
        }
        let lanes = self.tags.iter().cloned().map(Lane::Marker).collect();
        let limit = if let Objective::Survive { seconds } = encounter.objective { Some(seconds) } else { None };
        let Some(source) = self.lanes.waves.source(cx, lanes, limit) else { return };
        self.lanes.show(ui, cx, &source, limit, tab);
    }
}

impl EncounterView {
    /// The timeline and the table.
    pub fn waves(&self) -> &WaveEditor {
        &self.lanes.waves
    }
}

/// The tags of the markers in the rooms of the types that have this encounter.
fn tags(project: &Project, encounter: &str) -> BTreeSet<String> {
    let hosts =
        |name: &String| project.room_types.get(name).is_some_and(|host| host.encounter.as_deref() == Some(encounter));
    let rooms = project.rooms.values().filter(|room| room.types.iter().any(hosts));
    rooms.flat_map(|room| &room.markers).map(|marker| marker.tag.clone()).filter(|tag| !tag.is_empty()).collect()
}
