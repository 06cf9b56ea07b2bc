//! Asks the tuner for a win rate, and holds its proposal until the user decides.

use egui::{Frame, Panel, Sides, Ui, vec2};
use locolib::analysis::{LabError, Progress, Tuning};
use locolib::project::Scenario;
use locolib::waves::Wave;

use super::Source;
use crate::Cx;
use crate::job::Job;
use crate::live::unless_cancelled;
use crate::text::sentence;
use crate::theme::{Colours, MARGIN};
use crate::widgets::{Icon, button, count, number};

pub struct Tuner {
    /// The wanted win rate, in percent.
    wanted: u32,
    /// The revision that the job or the proposal is for.
    revision: u64,
    job: Option<Job<Result<Proposal, LabError>>>,
    proposal: Option<Proposal>,
}

struct Proposal {
    tuning: Tuning,
    warning: Option<String>,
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
            Some(Ok(proposal)) => self.proposal = Some(proposal),
            Some(Err(error)) => cx.alert("The tuner has no proposal", error),
            None => {}
        }
        self.job.take_if(|job| job.is_done());
    }

    pub fn proposal(&self) -> Option<&[Wave]> {
        self.proposal.as_ref().map(|proposal| &proposal.tuning.waves[..])
    }

    /// Shows the progress of the search, and says whether one is under way.
    pub fn show_job(&self, ui: &mut Ui) -> bool {
        self.job.as_ref().inspect(|job| job.show(ui, "Tuning")).is_some()
    }

    /// Lets the user set the wanted win rate, and gives it from 0 to 1.
    pub fn show_wanted(&mut self, ui: &mut Ui) -> f64 {
        ui.add(number(&mut self.wanted, 0..=100).speed(0.5).suffix("%")).accessible_name("Wanted win rate");
        f64::from(self.wanted) / 100.0
    }

    /// The button that starts `search`, which gives its result and what it tuned.
    pub fn show_button(
        &mut self,
        ui: &mut Ui,
        cx: &Cx<'_>,
        search: impl FnOnce(&Progress) -> Result<(Tuning, Scenario), LabError> + Send + 'static,
    ) {
        let tip = "Finds how many enemies give that win rate, and shows them on the timeline. Nothing changes yet.";
        if button(ui, Icon::WandSparkles, "Propose").on_hover_text(tip).clicked() {
            (self.revision, self.proposal) = (cx.revision, None);
            let propose = |(tuning, before): (Tuning, Scenario)| Proposal { warning: tuning.warning(&before), tuning };
            self.job = Some(Job::spawn(ui, move |worker| search(&worker.progress).map(propose)));
        }
    }

    /// A strip above the lanes, while there is a proposal.
    pub fn show_proposal(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, source: &Source<'_>) {
        let Some(Proposal { tuning, warning }) = &self.proposal else { return };
        let total = source.timeline_of(cx, &tuning.waves).total.count;
        let text = format!(
            "{}: {} → {}, and wins go from {:.0}% to {:.0}%.",
            if tuning.reached { "Proposal" } else { "The nearest that counts can give" },
            source.summary.timeline.total.count,
            count(total as usize, "enemy"),
            tuning.win_rate_before * 100.0,
            tuning.win_rate * 100.0,
        );
        let frame = Frame::new().fill(Colours::of(ui).selected()).inner_margin(vec2(MARGIN, 3.0));
        let strip = Panel::top("proposal").frame(frame).show(ui, |ui| {
            let answers =
                |ui: &mut Ui| (button(ui, Icon::X, "Discard").clicked(), button(ui, Icon::Check, "Accept").clicked());
            let (_, answers) = Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(text), answers);
            if let Some(warning) = warning {
                ui.colored_label(Colours::of(ui).warning, sentence(warning) + ".");
            }
            answers
        });
        let (discarded, accepted) = strip.inner;
        if let Some(Proposal { tuning, .. }) = self.proposal.take_if(|_| discarded || accepted).filter(|_| accepted) {
            source.change(cx, "accept the tuner's proposal", 0..source.len(), |waves| tuning.apply(waves));
        }
    }
}
