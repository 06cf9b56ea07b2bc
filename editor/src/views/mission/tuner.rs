//! Asks the tuner for a win rate, and holds its proposal until the user decides.

use std::sync::Arc;

use egui::{ComboBox, Frame, Panel, Sides, Ui, vec2};
use locolib::analysis::{LabError, Tuning};
use locolib::mission::Skill;
use locolib::waves::Wave;

use super::controls::loadout_menu;
use super::screening::{SEEDS, Setup};
use crate::Cx;
use crate::job::Job;
use crate::live::unless_cancelled;
use crate::theme::{Colours, MARGIN};
use crate::views::waves::Source;
use crate::widgets::{Icon, button, number, sentence};

pub struct Tuner {
    /// The wanted win rate, in percent.
    wanted: u32,
    /// The revision that the job or the proposal is for.
    revision: u64,
    job: Option<Job<Result<Tuning, LabError>>>,
    proposal: Option<Tuning>,
}

impl Default for Tuner {
    fn default() -> Self {
        Self { wanted: 60, revision: 0, job: None, proposal: None }
    }
}

impl Tuner {
    pub fn update(&mut self, cx: &mut Cx<'_>) {
        // Accepting a proposal for an older table would undo the edits made since.
        if self.revision != cx.revision {
            (self.job, self.proposal) = (None, None);
        }
        match self.job.as_mut().and_then(Job::poll).and_then(|result| unless_cancelled(result).ok()) {
            Some(Ok(tuning)) => self.proposal = Some(tuning),
            Some(Err(error)) => cx.alert("The tuner has no proposal", error),
            None => {}
        }
        self.job.take_if(|job| job.is_done());
    }

    pub fn proposal(&self) -> Option<&[Wave]> {
        self.proposal.as_ref().map(|tuning| &tuning.waves[..])
    }

    pub fn show_tools(&mut self, ui: &mut Ui, cx: &Cx<'_>, mission: &str, setup: &mut Setup) {
        if let Some(job) = &self.job {
            return job.show(ui, "Tuning");
        }
        ui.label("Tune so that");
        let menu = ComboBox::from_id_salt("skill").width(0.0).selected_text(sentence(setup.skill.name()));
        let menu = menu.show_ui(ui, |ui| {
            for skill in Skill::ALL {
                ui.selectable_value(&mut setup.skill, skill, sentence(skill.name()));
            }
        });
        menu.response.accessible_name("Skill");
        ui.label("wins");
        ui.add(number(&mut self.wanted, 0..=100).speed(0.5).suffix("%")).accessible_name("Wanted win rate");
        ui.label("with");
        loadout_menu(ui, cx, mission, setup, 200.0);
        let tip = "Finds how many enemies give that win rate, and shows them on the timeline. Nothing changes yet.";
        if button(ui, Icon::WandSparkles, "Propose").on_hover_text(tip).clicked() {
            let (project, mission, setup) = (Arc::clone(cx.project), mission.to_owned(), setup.clone());
            let wanted = f64::from(self.wanted) / 100.0;
            (self.revision, self.proposal) = (cx.revision, None);
            self.job = Some(Job::spawn(ui, move |worker| {
                let arena = project.arena(&mission)?;
                Tuning::find(&arena, &setup.loadout_in(&arena), setup.skill, wanted, 0..SEEDS, &worker.progress)
            }));
        }
    }

    /// A strip above the lanes, while there is a proposal.
    pub fn show_proposal(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, source: &Source<'_>) {
        let Some(tuning) = &self.proposal else { return };
        let total = cx.project.roster().timeline(&tuning.waves).total.count;
        let text = format!(
            "{}: {} → {total} enemies, and wins go from {:.0}% to {:.0}%.",
            if tuning.reached { "Proposal" } else { "The nearest that counts can give" },
            source.timeline.total.count,
            tuning.win_rate_before * 100.0,
            tuning.win_rate * 100.0,
        );
        let frame = Frame::new().fill(Colours::of(ui).selected()).inner_margin(vec2(MARGIN, 3.0));
        let strip = Panel::top("proposal").frame(frame).show(ui, |ui| {
            let answers =
                |ui: &mut Ui| (button(ui, Icon::X, "Discard").clicked(), button(ui, Icon::Check, "Accept").clicked());
            Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(text), answers).1
        });
        let (discarded, accepted) = strip.inner;
        if let Some(tuning) = self.proposal.take_if(|_| discarded || accepted).filter(|_| accepted) {
            source.edit(cx, "accept the tuner's proposal", |waves| *waves = tuning.waves);
        }
    }
}
