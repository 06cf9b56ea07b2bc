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
    /// One of a mission's own lanes.
    Named(String),
    /// All of those in turn.
    All,
}

impl Lane {
    pub fn title(&self) -> &str {
        match self {
            Self::Side(side) => SIDES.iter().find(|(other, _)| other == side).map_or("", |(_, title)| title),
            Self::Marker(name) | Self::Named(name) => name,
            Self::All => "All lanes",
        }
    }

    pub fn holds(&self, wave: &Wave) -> bool {
        match self {
            Self::Side(side) if wave.lanes.is_empty() => wave.side.unwrap_or_default() == *side,
            Self::Side(side) => wave.lanes.contains(&side.to_string()),
            Self::Named(name) => wave.lanes.contains(name),
            Self::All => wave.lanes.is_empty(),
            Self::Marker(tag) => Encounter::tags_of(wave).any(|own| own == tag),
        }
    }

    /// Makes a wave come from here.
    pub fn take(&self, wave: &mut Wave) {
        (wave.side, wave.marker, wave.lanes) = Default::default();
        match self {
            Self::Side(side) => wave.side = Some(*side),
            Self::Marker(tag) => wave.marker.clone_from(tag),
            Self::Named(name) => wave.lanes.push(name.clone()),
            Self::All => {}
        }
    }
}

/// Finds the waves of the item with a name.
pub type Finder = for<'p> fn(&'p mut Project, &str) -> Option<&'p mut Vec<Wave>>;

/// The waves of the selected mission or encounter.
pub struct Source<'a> {
    /// The place of the list.
    pub place: Path,
    pub waves: &'a [Wave],
    pub timeline: Rc<Timeline>,
    /// There is at least one.
    pub lanes: Vec<Lane>,
    /// How far its endless waves are laid out.
    limit: Option<f64>,
    find: Finder,
}

impl WaveEditor {
    /// Call it once a frame.
    pub(crate) fn source<'a>(
        &mut self,
        cx: &Cx<'_>,
        waves: &'a [Wave],
        lanes: Vec<Lane>,
        limit: Option<f64>,
        find: Finder,
    ) -> Source<'a> {
        self.timeline.take_if(|(revision, _)| *revision != cx.revision);
        let (_, timeline) = self.timeline.get_or_insert_with(|| (cx.revision, lay_out(cx, waves, limit).into()));
        Source { place: cx.item_place().field("waves"), waves, timeline: Rc::clone(timeline), lanes, limit, find }
    }
}

fn lay_out(cx: &Cx<'_>, waves: &[Wave], limit: Option<f64>) -> Timeline {
    Timeline::until(waves, |enemy| cx.project.roster().threat(enemy), limit)
}

impl Source<'_> {
    /// The timeline of other waves in place of its own.
    pub fn timeline_of(&self, cx: &Cx<'_>, waves: &[Wave]) -> Timeline {
        lay_out(cx, waves, self.limit)
    }

    /// The names of a mission's own lanes.
    pub fn lane_names(&self) -> Vec<String> {
        self.lanes.iter().filter(|lane| matches!(lane, Lane::Named(_))).map(|lane| lane.title().to_owned()).collect()
    }

    /// The lane of a table's first wave.
    pub fn usual_lane(&self) -> usize {
        self.lanes.iter().position(|lane| *lane == Lane::All).unwrap_or(0)
    }

    /// Every lane that a wave has a block in. One that names no lane of these has it in the first.
    pub fn lanes_of(&self, wave: &Wave) -> impl Iterator<Item = usize> {
        let first = self.lane_of(wave);
        (first..self.lanes.len()).filter(move |&lane| lane == first || self.lanes[lane].holds(wave))
    }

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
