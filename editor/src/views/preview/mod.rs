//! What a level's recipe gives: one seed, a sheet of them, the replay of a search, a stream, and figures over
//! thousands.
//!
//! Every tab works from one [`source::Source`], and keeps its result in a [`Live`](crate::live::Live), which does the
//! work off the UI thread and again after each edit that matters.

mod branches;
mod carry;
mod charts;
mod draft;
mod figure;
mod finder;
mod frozen;
mod intensity;
mod kit;
mod labels;
mod legend;
mod level;
mod menu;
mod notes;
mod picture;
mod pins;
mod replay;
mod sheet;
mod sketch;
mod solid;
mod source;
mod stage;
mod statistics;
mod stream;
mod stretch;
mod study;
mod tools;
mod tour;

use std::sync::Arc;

use egui::{Pos2, Ui};
use locolib::Name;
use locolib::analysis::{KitReport, Sweep};
use locolib::level::{Level, Section};
use locolib::problem::Path;

use super::view::View;
use crate::{Cx, Place};
use picture::Picture;
use source::Source;
use study::{Lead, Study};

const PREVIEW: &str = "Preview";
const SEEDS: &str = "Seeds";
const REPLAY: &str = "Replay";
const STREAM: &str = "Stream";
const STATISTICS: &str = "Statistics";
const KIT_REPORT: &str = "Kit report";

/// The preview of a level or a frozen level, and the tabs that share its seed.
#[derive(Default)]
pub struct PreviewView {
    /// The level or frozen level that all else here belongs to.
    item: Path,
    /// With the revision that it was taken at.
    source: Option<(Source, u64)>,
    draft: draft::Draft,
    /// The reworked levels of other recipes, which would be lost otherwise.
    set_aside: Vec<(Path, draft::Draft)>,
    frozen: frozen::FrozenLevel,
    stage: stage::Stage,
    sheet: sheet::Sheet,
    replay: replay::Replay,
    stream: stream::StreamPreview,
    sweep: Study<Sweep>,
    kit_report: Study<KitReport>,
}

impl View for PreviewView {
    fn tabs(&self, selection: &Path) -> &'static [&'static str] {
        match (selection.key_at(0), selection.key_at(1)) {
            (Some("levels"), Some(_)) => &[PREVIEW, SEEDS, REPLAY, STREAM, STATISTICS, KIT_REPORT],
            (Some("frozen"), Some(_)) => &[PREVIEW],
            _ => &[],
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, tab: &str) {
        let Some(name) = cx.item() else { return };
        if self.item != cx.item_place() {
            self.turn_to(cx.item_place());
        }
        if cx.selection.key_at(0) == Some("frozen") {
            self.frozen.show(ui, cx, &mut self.stage, name);
        } else {
            let source = match self.source.take() {
                Some((source, revision)) if revision == cx.revision => source,
                earlier => Source::new(cx.project, name, earlier.map(|(source, _)| source)),
            };
            self.source = Some((source.clone(), cx.revision));
            if let Some(Lead { seed, tab, marked }) = self.show_tab(ui, cx, &source, tab) {
                self.open(seed, marked);
                cx.show_tab(tab);
            }
        }
    }

    fn follow_rename(&mut self, thing: &Path, renamed: &Path) {
        let items = self.set_aside.iter_mut().map(|(item, _)| item).chain([&mut self.item]);
        items.filter(|item| *item == thing).for_each(|item| item.clone_from(renamed));
    }
}

impl PreviewView {
    /// The seed in view.
    pub fn seed(&self) -> u64 {
        self.draft.seed
    }

    /// The names of the levels whose rework is not frozen in `project`, and so would be lost with the window.
    pub(crate) fn unfrozen(&self, project: &locolib::Project) -> Vec<String> {
        let drafts = self.set_aside.iter().map(|(item, draft)| (item, draft)).chain([(&self.item, &self.draft)]);
        let is_unfrozen = |draft: &draft::Draft| draft.version.as_ref().is_some_and(|it| it.is_unfrozen(project));
        drafts
            .filter(|(item, draft)| project.has(item) && is_unfrozen(draft))
            .filter_map(|(item, _)| item.key_at(1))
            .map(String::from)
            .collect()
    }

    /// The level in view, once there is one.
    pub fn level(&self) -> Option<&Level> {
        self.picture().map(|picture| &picture.level)
    }

    /// The sections that stand in the Stream tab, the oldest first.
    pub fn sections(&self) -> impl Iterator<Item = &Arc<Section>> {
        self.stream.stretch().into_iter().flat_map(|stretch| &stretch.standing).map(|laid| &laid.section)
    }

    /// Where the room with this id is on screen.
    pub fn room_on_screen(&self, id: usize) -> Option<Pos2> {
        Some(self.on_screen(self.picture()?.figures.get(id)?.middle))
    }

    /// Where a point of the level is on screen.
    pub fn on_screen(&self, point: locolib::geometry::Point) -> Pos2 {
        self.stage.camera.to_screen(self.stage.rect, point)
    }

    /// The one who walks through the level, while someone does.
    pub fn walker(&self) -> Option<&locolib::models::Walker> {
        self.stage.tour.as_ref().map(|tour| &tour.walker)
    }

    /// How many draw calls the level last shown in 3D takes.
    pub fn draw_calls(&self) -> Option<usize> {
        self.stage.solid.built().map(|built| built.drawing.draw_calls())
    }

    fn picture(&self) -> Option<&Arc<Picture>> {
        self.frozen.picture().or(self.draft.current().map(|version| &version.picture))
    }

    /// Leaves one item for another. The seed stays, so that two recipes can be compared on it.
    fn turn_to(&mut self, item: Path) {
        let kept =
            self.set_aside.iter().position(|(of, _)| *of == item).map(|index| self.set_aside.swap_remove(index).1);
        let draft = kept.unwrap_or_else(|| draft::Draft::on(self.draft.seed));
        let left = (std::mem::replace(&mut self.item, item), std::mem::replace(&mut self.draft, draft));
        self.set_aside.extend(Some(left).filter(|(_, draft)| draft.holds_rework()));
        (self.source, self.frozen, self.replay, self.sheet.cards, self.sheet.finder.found) = Default::default();
        (self.stream, self.sweep.result, self.kit_report.result) = Default::default();
        self.open(self.draft.seed, Vec::new());
    }

    /// Brings a seed into view, with the rooms of some templates marked.
    fn open(&mut self, seed: u64, marked: Vec<Name>) {
        (self.draft.seed, self.stage.marked, self.stage.camera.follows) = (seed, marked, true);
        (self.stage.solid.orbit.follows, self.stage.tour) = (true, None);
    }

    fn show_tab(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, source: &Source, tab: &str) -> Option<Lead> {
        match tab {
            SEEDS => {
                let seed = self.sheet.show(ui, cx, source, self.draft.seed)?;
                return Some(Lead { seed, tab: PREVIEW, marked: Vec::new() });
            }
            // A study takes every core, so the one in view goes first.
            STATISTICS => {
                self.kit_report.result.pause();
                let (source, sweep) = self.sweep.show(ui, cx, source, Sweep::measure)?;
                return statistics::show(ui, cx, source, sweep);
            }
            KIT_REPORT => {
                self.sweep.result.pause();
                let (_, report) = self.kit_report.show(ui, cx, source, KitReport::measure)?;
                return kit::show(ui, cx, report);
            }
            REPLAY | STREAM => {
                let mut seed = self.draft.seed;
                match tab {
                    REPLAY => self.replay.show(ui, cx, source, &mut seed),
                    _ => self.stream.show(ui, cx, source, &mut seed),
                }
                if seed != self.draft.seed {
                    self.open(seed, Vec::new());
                }
            }
            _ => self.show_level(ui, cx, source),
        }
        None
    }
}
