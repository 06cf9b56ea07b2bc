//! The wave table in view, and where its changes go.

use std::rc::Rc;

use locolib::Project;
use locolib::level::Encounter;
use locolib::problem::Path;
use locolib::waves::{Timeline, Wave, WaveSide};

use super::WaveEditor;
use crate::{Cx, Place};

/// The sides, in the order of their lanes.
pub const SIDES: [(WaveSide, &str); 4] =
    [(WaveSide::Left, "Left"), (WaveSide::Right, "Right"), (WaveSide::Both, "Both"), (WaveSide::Random, "Random")];

/// Where the waves of one lane come from.
#[derive(Clone, Debug, PartialEq)]
pub enum Lane {
    /// A side of the train.
    Side(WaveSide),
    /// The markers of a room that have this tag.
    Marker(String),
}

impl Lane {
    pub fn title(&self) -> &str {
        match self {
            Self::Side(side) => SIDES.iter().find(|(other, _)| other == side).map_or("", |(_, title)| title),
            Self::Marker(tag) => tag,
        }
    }

    pub fn holds(&self, wave: &Wave) -> bool {
        match self {
            Self::Side(side) => wave.side.unwrap_or_default() == *side,
            Self::Marker(tag) => Encounter::tags_of(wave).any(|own| own == tag),
        }
    }

    /// Makes a wave come from here.
    pub fn take(&self, wave: &mut Wave) {
        (wave.side, wave.marker) = match self {
            Self::Side(side) => (Some(*side), String::new()),
            Self::Marker(tag) => (None, tag.clone()),
        };
    }
}

/// Finds the waves of the item with a name.
type Finder = for<'p> fn(&'p mut Project, &str) -> Option<&'p mut Vec<Wave>>;

/// The waves of the selected mission or encounter.
pub struct Source<'a> {
    /// The place of the list.
    pub place: Path,
    pub waves: &'a [Wave],
    pub timeline: Rc<Timeline>,
    /// There is at least one.
    pub lanes: Vec<Lane>,
    find: Finder,
}

impl WaveEditor {
    /// Call it once a frame.
    pub(crate) fn source<'a>(&mut self, cx: &Cx<'_>, waves: &'a [Wave], lanes: Vec<Lane>, find: Finder) -> Source<'a> {
        self.timeline.take_if(|(revision, _)| *revision != cx.revision);
        let (_, timeline) =
            self.timeline.get_or_insert_with(|| (cx.revision, cx.project.roster().timeline(waves).into()));
        Source { place: cx.item_place().field("waves"), waves, timeline: Rc::clone(timeline), lanes, find }
    }
}

impl Source<'_> {
    pub fn len(&self) -> usize {
        self.waves.len()
    }

    pub fn has_sides(&self) -> bool {
        matches!(self.lanes[0], Lane::Side(_))
    }

    pub fn lane_of(&self, wave: &Wave) -> usize {
        self.lanes.iter().position(|lane| lane.holds(wave)).unwrap_or(0)
    }

    /// Edits the table.
    pub fn edit(&self, cx: &mut Cx<'_>, label: &str, change: impl FnOnce(&mut Vec<Wave>) + 'static) {
        let (find, name) = (self.find, self.place.key_at(1).unwrap_or_default().to_owned());
        cx.edit(label, move |project| {
            if let Some(waves) = find(project, &name) {
                change(waves);
            }
        });
    }

    /// The same on a copy, at once, to give what `change` gives.
    pub fn change<R>(&self, cx: &mut Cx<'_>, label: &str, change: impl FnOnce(&mut Vec<Wave>) -> R) -> R {
        let mut waves = self.waves.to_vec();
        let result = change(&mut waves);
        self.edit(cx, label, |table| *table = waves);
        result
    }
}
