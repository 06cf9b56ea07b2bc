//! A mission's fields, under those of its selected wave.

use egui::Ui;
use locolib::mission::{GridShape, Mission};
use locolib::waves::Wave;

use super::{COUNT, POSITIVE, wave};
use crate::Cx;
use crate::views::mission::ARENA;
use crate::widgets::Form;

pub fn add(cx: &mut Cx<'_>, name: &str) {
    cx.set("add a mission", |project| &mut project.missions, name, Mission::default());
    cx.show_tab(ARENA);
}

pub fn inspect(ui: &mut Ui, cx: &mut Cx<'_>) {
    let Some((name, mission)) = cx.item().and_then(|name| cx.project.missions.get_key_value(name)) else { return };
    // A table may be far too long to copy in every frame.
    let (mut rules, mut wave) = (mission.without_waves(), None);
    let edit = Form::show(ui, cx, cx.item_place(), |form| {
        wave = wave::selected(form, &mission.waves, true);
        fields(form, &mut rules, &mission.waves);
    });
    if let Some(label) = edit {
        let name = name.clone();
        cx.edit(label, move |project| {
            let mission = &mut project.missions[&name];
            *mission = Mission { waves: std::mem::take(&mut mission.waves), ..rules };
            if let Some((row, wave)) = wave {
                mission.waves[row] = wave;
            }
        });
    }
}

fn fields(form: &mut Form<'_, '_>, mission: &mut Mission, waves: &[Wave]) {
    form.section("", "Rules", true, |form| {
        let tip = "Credits for winning, besides those for cargo.";
        form.field("reward", "Reward", tip).unit("credits").speed(2.0).number(&mut mission.reward, COUNT);
        let tip = "Multiplies every enemy's health, shield and damage.";
        form.field("strength", "Strength", tip).unit("×").speed(0.01).number(&mut mission.strength, POSITIVE);
        let cap = form.field("cap", "Most alive", "The most enemies alive at once. Others wait for room.");
        cap.hint("no limit").optional(&mut mission.cap, 20, 1..=u32::MAX);
        let (roster, had_none) = (form.cx.project.roster(), mission.time_limit.is_none());
        let tip = "The mission is lost at this time. Without one, it is lost ten minutes after the last wave.";
        let limit = form.field("time_limit", "Time limit", tip).hint("none").unit("s").speed(1.0);
        if limit.optional(&mut mission.time_limit, 0.0, POSITIVE) && had_none {
            mission.time_limit = Some(roster.timeline(waves).end.ceil() + 60.0);
        }
    });
    form.section("loadout", "Loadout", true, |form| loadout(form, &mut mission.loadout));
    form.section("grid", "Grid", true, |form| grid(form, &mut mission.grid));
}

fn loadout(form: &mut Form<'_, '_>, loadout: &mut Vec<String>) {
    let (project, mut slot) = (form.cx.project, 0);
    if loadout.is_empty() {
        form.note("With none chosen, it is played with one cart of each kind.");
    }
    loadout.retain_mut(|cart| {
        let (mut removed, place, label) = (false, form.place.index(slot), format!("Cart {}", slot + 1));
        let field = form.field("", &label, "The carts that it is played with when none are chosen, from the front.");
        field.at(place).removable(&mut removed).name_of(cart, project.carts.names());
        slot += 1;
        !removed
    });
    if loadout.len() < project.train.slots as usize {
        loadout.extend(form.add_name("a cart", project.carts.names()).map(String::from));
    }
}

fn grid(form: &mut Form<'_, '_>, grid: &mut GridShape) {
    let tip = "Cells along the train, on each side. With an even number, the extra one is at the front.";
    form.field("columns", "Along", tip).unit("cells").number(&mut grid.columns, 1..=1000);
    let tip = "Cells away from the train. Enemies spawn on the furthest.";
    form.field("rows", "Away", tip).unit("cells").number(&mut grid.rows, 1..=1000);
    form.field("spacing", "Cell size", "From one cell to the next.").unit("units").number(&mut grid.spacing, POSITIVE);
    let tip = "From the middle of the track to the nearest cells.";
    form.field("gap", "Gap", tip).unit("units").number(&mut grid.gap, POSITIVE);
}
