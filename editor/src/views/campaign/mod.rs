//! The campaign: its missions in order with their briefings, and how players fare over it.

mod credits;
mod stages;

use std::ops::Range;

use egui::Ui;
use locolib::analysis::{CampaignOdds, LabError};
use locolib::mission::Skill;
use locolib::problem::Path;

use super::refusal::show_refusal;
use super::view::View;
use crate::live::{Live, unless_cancelled};
use crate::widgets::{card, page, sentence, toolbar};
use crate::{Cx, Place};

/// One player for each.
const SEEDS: Range<u64> = 0..200;

/// The campaign's page.
#[derive(Default)]
pub struct CampaignView {
    skill: Skill,
    odds: Live<(u64, Skill), Result<CampaignOdds, LabError>>,
}

impl View for CampaignView {
    fn tabs(&self, selection: &Path) -> &'static [&'static str] {
        if selection.key_at(0) == Some("campaign") { &["Campaign"] } else { &[] }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, _: &str) {
        let has_stages = !cx.project.campaign.stages.is_empty();
        if has_stages {
            let project = cx.snapshot();
            self.odds.update(ui, (cx.revision, self.skill), move |(_, skill), worker| {
                let measure = || CampaignOdds::measure(&project.economy()?, skill, SEEDS, &worker.progress);
                unless_cancelled(measure())
            });
            toolbar(ui, |ui| {
                ui.label(format!("{} players, of skill", SEEDS.end));
                for skill in Skill::ALL {
                    ui.selectable_value(&mut self.skill, skill, sentence(skill.name()));
                }
                ui.separator();
                self.odds.show_progress(ui, "Playing");
            });
        }
        page(ui, |ui| {
            if has_stages {
                let about = "On reaching each mission: the median, and the range of 8 players in 10.";
                card(ui, "Credits over a run", about, |ui| match self.odds.get() {
                    Some(Err(error)) => show_refusal(ui, cx, error),
                    odds => credits::show(ui, odds.and_then(|odds| odds.as_ref().ok()), self.odds.is_current()),
                });
            }
            card(ui, "Missions", "In the order that they are played. Drag a row to move it.", |ui| {
                stages::show(ui, cx);
            });
        });
    }
}

impl CampaignView {
    /// The odds in view.
    pub fn odds(&self) -> Option<&CampaignOdds> {
        self.odds.get()?.as_ref().ok()
    }
}
