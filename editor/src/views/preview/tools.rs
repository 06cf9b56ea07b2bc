//! The toolbar's controls for seeds, speeds and floors, which several tabs share.

use std::hash::{BuildHasher, RandomState};

use egui::{Button, ComboBox, Id, Popup, Response, ScrollArea, Ui};
use locolib::level::{Favourite, GENERATOR};

use super::picture::Picture;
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

/// A choice of how many steps play in a second.
pub fn speed_menu(ui: &mut Ui, speed: &mut u32, speeds: &[u32]) -> Response {
    let name = |speed: u32| format!("{speed} a second");
    let menu = ComboBox::from_id_salt("speed").selected_text(name(*speed)).show_ui(ui, |ui| {
        speeds.iter().for_each(|&choice| drop(ui.selectable_value(speed, choice, name(choice))));
    });
    menu.response.accessible_name("Speed")
}

/// Changes the `number` of the floor in view if that is asked for, and gives whether it was.
pub fn step_floor(ui: &Ui, cx: &mut Cx<'_>, picture: &Picture, number: &mut i32) -> bool {
    let floor = picture.floor(*number);
    let step = i32::from(floor + 1 < picture.floors.count() && cx.command(Command::FloorUp))
        - i32::from(floor > 0 && cx.command(Command::FloorDown));
    if step != 0 {
        *number = picture.floors.number(floor) + step;
        ui.request_repaint();
    }
    step != 0
}

/// The buttons for that, if the level has floors.
pub fn floor_tools(ui: &mut Ui, cx: &mut Cx<'_>, picture: &Picture, number: i32) {
    let (floor, count) = (picture.floor(number), picture.floors.count());
    if count > 1 {
        command_button(ui, cx, Command::FloorUp, Icon::ChevronUp, "", false);
        let about = format!("One of {count}, at elevation {}", picture.floors.elevation(floor) as f32);
        ui.label(format!("Floor {}", picture.floors.number(floor))).on_hover_text(about);
        command_button(ui, cx, Command::FloorDown, Icon::ChevronDown, "", false);
    }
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
