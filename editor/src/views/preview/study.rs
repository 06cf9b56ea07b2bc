//! Work over thousands of seeds, as the statistics and the kit report need it.

use std::ops::Range;

use egui::Ui;
use locolib::Name;
use locolib::analysis::{Cancelled, Progress};
use locolib::level::Generator;

use super::notes;
use super::source::Source;
use crate::Cx;
use crate::live::Live;
use crate::widgets::{Icon, empty_state, toolbar};

const COUNTS: [(u64, &str); 4] = [(100, "100"), (2_000, "2,000"), (10_000, "10,000"), (100_000, "100,000")];

/// One of the library's studies.
pub type Run<T> = fn(&Generator, Range<u64>, &Progress) -> Result<T, Cancelled>;

/// A seed that a chart leads to.
pub struct Lead {
    pub seed: u64,
    /// The tab that shows it best.
    pub tab: &'static str,
    /// The templates whose rooms to mark in it.
    pub marked: Vec<Name>,
}

pub struct Study<T> {
    seeds: u64,
    /// With the source that it is of, as it stays in view while the next is worked out.
    pub result: Live<(Source, u64), Option<(Source, T)>>,
}

impl<T> Default for Study<T> {
    fn default() -> Self {
        Self { seeds: COUNTS[1].0, result: Live::default() }
    }
}

impl<T: Send + 'static> Study<T> {
    /// Shows the toolbar and keeps the work going. Returns the newest result.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, source: &Source, run: Run<T>) -> Option<&(Source, T)> {
        toolbar(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.weak("Seeds ");
            for (seeds, name) in COUNTS {
                ui.selectable_value(&mut self.seeds, seeds, name).on_hover_text(format!("Seeds 0 to {}", seeds - 1));
            }
            self.result.update(ui, (source.clone(), self.seeds), move |(source, seeds), worker| {
                let Ok(generator) = source.generator() else { return Ok(None) };
                let study = |seeds| Ok(Some((source.clone(), run(generator, 0..seeds, &worker.progress)?)));
                // Where seeds are slow, as when they fail, a first few tell the most.
                let started = std::time::Instant::now();
                let first = study(8)?;
                if started.elapsed() * seeds as u32 / 8 > std::time::Duration::from_secs(2) {
                    worker.publish(Ok(first));
                }
                study(seeds)
            });
            ui.add_space(8.0);
            self.result.show_progress(ui, "Generating");
        });
        if let Some(problems) = source.problems() {
            notes::problems_banner(ui, cx, problems);
            return None;
        }
        let result = self.result.get().and_then(Option::as_ref);
        if result.is_none() && self.result.is_slow(ui) {
            let advice = "The work runs in the background, so you can go on editing.";
            empty_state(ui, Icon::ChartColumn, "No figures yet", advice, |_| {});
        }
        if result.is_some_and(|(of, _)| of != source) && self.result.is_slow(ui) {
            ui.multiply_opacity(0.5);
        }
        result
    }
}
