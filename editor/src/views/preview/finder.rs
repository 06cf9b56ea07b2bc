//! Narrows the sheet of seeds to those whose levels hold something.

use egui::{Id, RichText, TextEdit, Ui};
use locolib::analysis::{FoundSeeds, SeedFilter};

use super::notes;
use super::source::Source;
use crate::live::Live;
use crate::theme::{Colours, GAP};
use crate::widgets::{Icon, count, empty_state, glyph, sentence};
use crate::{Command, Cx};

/// How many seeds are tried for one page.
const SEEDS_TO_A_PAGE: u64 = 100_000;

const HELP: &str = "Conditions, joined by commas, `and` or `or`. Each says how many, of what, and where:
`a shop`, `no arena`, `3 or more keys`, `at most 30 rooms`, `2 floors`
`the key at depth 5 or more`, `a chest off the main path`, `a key in a vault`";

#[derive(Default)]
pub struct Finder {
    text: String,
    /// The first seed of each page that was turned from.
    earlier: Vec<u64>,
    pub found: Live<(Source, String, u64, usize), Result<FoundSeeds, String>>,
}

impl Finder {
    pub fn is_on(&self) -> bool {
        !self.text.trim().is_empty()
    }

    /// A row of the toolbar, which also says how rare such seeds are.
    pub fn show_field(&mut self, ui: &mut Ui, is_enabled: bool) {
        ui.spacing_mut().item_spacing.x = GAP;
        ui.label(RichText::new(glyph(Icon::Search)).weak());
        let field = TextEdit::singleline(&mut self.text).hint_text("has a shop, and the key at depth 5 or more");
        // With an id of its own, it keeps the focus when a progress bar comes or goes before it.
        let field = field.id(Id::unique("Find seeds")).desired_width(420.0);
        let response = ui.add_enabled(is_enabled, field).accessible_name("Find seeds");
        if response.on_hover_text(notes::prose(ui, HELP, Colours::of(ui).text)).changed() {
            self.earlier.clear();
        }
        if let Some(Ok(found)) = self.result().filter(|_| is_enabled && self.is_on()) {
            ui.weak(format!("{} among {}", found.seeds.len(), count(found.tried as usize, "seed")));
        }
    }

    /// The seeds of the page that begins at `first`, after turning it if asked to.
    pub fn page(&mut self, cx: &mut Cx<'_>, source: &Source, first: &mut u64, cards: usize) -> Vec<u64> {
        let tried = self.result().and_then(|found| found.as_ref().ok()).map(|found| found.tried);
        if *first > 0 && cx.command(Command::PreviousSeed) {
            *first = self.earlier.pop().filter(|earlier| earlier < first).unwrap_or(0);
        } else if let Some(tried) = tried.filter(|&tried| tried > 0 && cx.command(Command::NextSeed)) {
            self.earlier.push(*first);
            *first += tried;
        }
        self.found.update(cx.ctx, (source.clone(), self.text.clone(), *first, cards), |inputs, worker| {
            let (source, text, first, cards) = inputs;
            let Ok(generator) = source.generator() else { return Ok(Ok(FoundSeeds::default())) };
            match SeedFilter::parse(&text, generator) {
                Ok(filter) => filter
                    .search(generator, first..first.saturating_add(SEEDS_TO_A_PAGE), cards, &worker.progress)
                    .map(Ok),
                Err(error) => Ok(Err(error.to_string())),
            }
        });
        let stays = self.found.get().filter(|_| self.found.is_current() || !self.found.is_slow(cx.ctx));
        stays.and_then(|found| found.as_ref().ok()).map(|found| found.seeds.clone()).unwrap_or_default()
    }

    fn result(&self) -> Option<&Result<FoundSeeds, String>> {
        self.found.get().filter(|_| self.found.is_current())
    }

    /// In place of a page that has no cards.
    pub fn show_why_none(&mut self, ui: &mut Ui) {
        match self.result() {
            Some(Err(error)) => empty_state(ui, Icon::Search, &sentence(&error.replace('`', "")), "", |ui| {
                ui.label(notes::prose(ui, HELP, Colours::of(ui).weak));
            }),
            Some(Ok(_)) => {
                empty_state(ui, Icon::Search, "No such seed", "Ask for less, or turn the page to try more.", |_| {});
            }
            None if self.found.is_slow(ui) => {
                notes::overlay(ui, ui.available_rect_before_wrap(), |ui| self.found.show_progress(ui, "Searching"));
            }
            None => {}
        }
    }
}
