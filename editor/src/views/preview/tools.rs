//! The toolbar's controls for seeds, which several tabs share.

use std::hash::{BuildHasher, RandomState};

use egui::{Button, Id, Popup, Response, ScrollArea, Ui};
use locolib::level::{Favourite, GENERATOR};

use crate::widgets::{Icon, command_button, glyph, seed_input};
use crate::{Command, Cx};

/// Random seeds stay short enough to read out.
const RANDOM_SEEDS: u64 = 1_000_000;

/// The selected level's favourite seeds.
pub fn favourites<'a>(cx: &Cx<'a>) -> &'a [Favourite] {
    cx.item().and_then(|name| cx.project.levels.get(name)).map_or(&[], |recipe| &recipe.favourites)
}

pub fn is_favourite(cx: &Cx<'_>, seed: u64) -> bool {
    favourites(cx).iter().any(|favourite| favourite.seed == seed)
}

pub fn toggle_favourite(cx: &mut Cx<'_>, seed: u64) {
    let (name, kept) = (cx.item().unwrap_or_default().to_owned(), is_favourite(cx, seed));
    cx.edit_in(format!("{} seed {seed}", if kept { "forget" } else { "keep" }), &["levels"], move |project| {
        let Some(recipe) = project.levels.get_mut(&name) else { return };
        recipe.favourites.retain(|favourite| favourite.seed != seed);
        recipe.favourites.extend((!kept).then(|| Favourite::new(seed)));
    });
}

/// A toolbar's button that opens a menu.
pub fn menu_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    ui.add(Button::new(glyph(icon)).frame_when_inactive(false)).accessible_name(name).on_hover_text(name)
}

/// A field for a seed.
pub fn seed_field(ui: &mut Ui, name: &str, seed: &mut u64) {
    let width = 8.0 * seed.to_string().len().max(7) as f32;
    let response = seed_input(ui, Id::unique(name), seed, width);
    response.accessible_name(name).on_hover_text("Any whole number from 0. A seed always gives the same level.");
}

/// Steps through seeds, and keeps favourites.
pub fn seed_tools(ui: &mut Ui, cx: &mut Cx<'_>, seed: &mut u64) {
    if *seed > 0 && cx.command(Command::PreviousSeed) {
        *seed -= 1;
    }
    if *seed < u64::MAX && cx.command(Command::NextSeed) {
        *seed += 1;
    }
    if cx.command(Command::RandomSeed) {
        *seed = RandomState::new().hash_one(*seed) % RANDOM_SEEDS;
    }
    if cx.command(Command::Favourite) {
        toggle_favourite(cx, *seed);
    }
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.weak("Seed");
    command_button(ui, cx, Command::PreviousSeed, Icon::ChevronLeft, "", false);
    seed_field(ui, "Seed in view", seed);
    command_button(ui, cx, Command::NextSeed, Icon::ChevronRight, "", false);
    command_button(ui, cx, Command::RandomSeed, Icon::Dices, "", false);
    command_button(ui, cx, Command::Favourite, Icon::Star, "", is_favourite(cx, *seed));
    Popup::menu(&menu_button(ui, Icon::ChevronDown, "Favourite seeds")).show(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        if favourites(cx).is_empty() {
            ui.weak("No favourites yet. The star keeps the seed in view.");
        }
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for favourite in favourites(cx) {
                let note = match favourite.generator {
                    GENERATOR => favourite.note.clone(),
                    other => format!("{} (kept under generator {other}, so it may differ now)", favourite.note),
                };
                let title = format!("Seed {}", favourite.seed);
                let row = Button::selectable(favourite.seed == *seed, title.as_str()).shortcut_text(note);
                if ui.add(row).accessible_name(title).clicked() {
                    *seed = favourite.seed;
                }
            }
        });
    });
    ui.separator();
}
