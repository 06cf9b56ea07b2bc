//! A mission's fields.

use egui::Ui;
use locolib::mission::{GridShape, Mission};
use locolib::problem::Path;
use locolib::waves::Wave;

use super::{COUNT, POSITIVE, table};
use crate::document::table::rules as rules_patch;
use crate::tabs::{ARENA, TABLE};
use crate::widgets::{Form, Icon, button, settled_text};
use crate::{Command, Cx};

/// What a new lane is called.
const LANE: &str = "lane";

pub fn add(cx: &mut Cx<'_>, name: &str) {
    cx.set("add a mission", |project| &mut project.missions, name, Mission::default());
    cx.show_tab(ARENA);
}

/// Says that a mission with lanes can be added now.
pub fn offer_lanes(cx: &mut Cx<'_>) {
    if cx.command(Command::AddLaneMission) {
        let (missions, mut mission) = (Path::section("missions"), Mission::default());
        let name = cx.project.unused_name(&missions, "mission");
        mission.add_lane(LANE);
        cx.reveal(missions.key(&name).field("name"));
        cx.set("add a mission", |project| &mut project.missions, &name, mission);
        cx.show_tab(TABLE);
    }
}

pub fn inspect(ui: &mut Ui, cx: &mut Cx<'_>) {
    let Some((name, mission)) = cx.item().and_then(|name| cx.project.missions.get_key_value(name)) else { return };
    // A table may be far too long to copy in every frame.
    let mut rules = mission.without_waves();
    if let Some(label) = Form::show(ui, cx, cx.item_place(), |form| fields(form, &mut rules, &mission.waves)) {
        cx.patch(&label, [rules_patch(|project| &mut project.missions, name, |it| &mut it.waves, rules)]);
    }
}

fn fields(form: &mut Form<'_, '_>, mission: &mut Mission, waves: &[Wave]) {
    form.at(form.place.field("waves"), |form| form.own_problems());
    form.section("", "Rules", true, |form| {
        let tip = "Credits for winning, besides those for cargo.";
        form.field("reward", "Reward", tip).unit("credits").speed(2.0).number(&mut mission.reward, COUNT);
        let tip = "Multiplies every enemy's health, shield and damage.";
        form.field("strength", "Strength", tip).unit("×").speed(0.01).number(&mut mission.strength, POSITIVE);
        let cap = form.field("cap", "Most alive", "The most enemies alive at once. Others wait for room.");
        cap.hint("no limit").optional(&mut mission.cap, 20, 1..=u32::MAX);
        let (roster, had_none) = (form.cx.project.roster(), mission.time_limit.is_none());
        let tip = match mission.has_train() {
            true => "The mission is lost at this time. Without one, it is lost ten minutes after the last wave.",
            false => "An endless mission is won by lasting this long, and any other is lost if it takes longer.",
        };
        let limit = form.field("time_limit", "Time limit", tip).hint("none").unit("s").speed(1.0);
        if limit.optional(&mut mission.time_limit, 0.0, POSITIVE) && had_none {
            mission.time_limit = Some(roster.timeline(waves).end.ceil() + 60.0);
        }
    });
    form.section("lanes", "Lanes", !mission.has_train(), |form| lanes(form, &mission.lanes));
    if mission.has_train() || !mission.loadout.is_empty() {
        form.section("loadout", "Loadout", true, |form| loadout(form, &mut mission.loadout));
    }
    if mission.has_train() || mission.grid != GridShape::default() {
        form.section("grid", "Grid", true, |form| grid(form, &mut mission.grid));
    }
    table::players_and_stress(form, &mut mission.per_player, &mut mission.stress);
    if !mission.has_train() || mission.defence.is_some() {
        table::defence(form, &mut mission.defence, mission.lanes.iter().map(String::as_str));
    }
}

/// Its waves follow each change, so these edit the mission itself and not the form's copy.
fn lanes(form: &mut Form<'_, '_>, lanes: &[String]) {
    fn change(form: &mut Form<'_, '_>, label: &str, change: impl FnOnce(&mut Mission) + 'static) {
        let name = form.cx.item().unwrap_or_default().to_owned();
        form.cx.edit_in(label, &["missions"], move |project| change(&mut project.missions[&name]));
    }
    if lanes.is_empty() {
        form.note("With lanes, the waves come by places of your own game, and there is no train.");
    }
    for (index, lane) in lanes.iter().enumerate() {
        let (mut removed, mut renamed, place) = (false, None, form.place.index(index));
        let read = |new: &str| match new {
            "" => Err("a name cannot be empty".to_owned()),
            _ if new != lane && lanes.iter().any(|other| other == new) => Err(format!("the name `{new}` is taken")),
            _ => Ok(new.to_owned()),
        };
        let (id, label) = (egui::Id::unique(("lane", &place)), format!("Lane {}", index + 1));
        // A form of its own, whose note of an edit is dropped.
        Form::show(form.ui, form.cx, place, |form| {
            form.field("", &label, "A place where enemies appear.").removable(&mut removed).custom(|ui, width| {
                let (response, name) = settled_text(ui, id, lane, width, read);
                renamed = name;
                response
            });
        });
        let old = lane.clone();
        match renamed {
            _ if removed => change(form, "remove a lane", move |mission| mission.remove_lane(&old)),
            Some(new) => change(form, "rename a lane", move |mission| mission.rename_lane(&old, &new)),
            None => {}
        }
    }
    if button(form.ui, Icon::Plus, "Add a lane").clicked() {
        change(form, "add a lane", |mission| mission.add_lane(LANE));
    }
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
