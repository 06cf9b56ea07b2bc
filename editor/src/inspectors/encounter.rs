//! The fields of an encounter, and the curves that make its enemies stronger.

use std::collections::BTreeSet;

use egui::Ui;
use locolib::level::{Encounter, Objective};
use locolib::problem::Path;
use locolib::waves::Wave;

use super::{POSITIVE, table};
use crate::Cx;
use crate::document::table::rules as rules_patch;
use crate::widgets::Form;

pub fn add(cx: &mut Cx<'_>, name: &str) {
    cx.set("add an encounter", |project| &mut project.encounters, name, Encounter::default());
}

pub fn inspect(ui: &mut Ui, cx: &mut Cx<'_>) {
    let Some((name, encounter)) = cx.item().and_then(|name| cx.project.encounters.get_key_value(name)) else { return };
    let mut rules = encounter.without_waves();
    if let Some(label) = Form::show(ui, cx, cx.item_place(), |form| fields(form, &mut rules, &encounter.waves)) {
        cx.patch(&label, [rules_patch(|project| &mut project.encounters, name, |it| &mut it.waves, rules)]);
    }
}

/// The row of a room type or a node that names its encounter. `none` says what having none means.
pub fn choose(form: &mut Form<'_, '_>, encounter: &mut Option<String>, none: &str) {
    let names = form.cx.project.encounters.names();
    let tip = "The waves and the objective that the player meets here.";
    form.field("encounter", "Encounter", tip).hint(none).optional_name(encounter, names);
}

fn fields(form: &mut Form<'_, '_>, encounter: &mut Encounter, waves: &[Wave]) {
    form.at(form.place.field("waves"), |form| form.own_problems());
    form.section("", "Rules", true, |form| {
        let objectives = [
            (Objective::Clear, "Clear the room"),
            (Objective::Survive { seconds: 30.0 }, "Survive for a time"),
            (Objective::Report { name: "done".into() }, "The game reports it"),
            (Objective::Optional, "None: no door shuts"),
        ];
        super::variant(
            form,
            ("objective", "Objective", "What opens the way forward."),
            &mut encounter.objective,
            &objectives,
        );
        let objective = form.place.field("objective");
        match &mut encounter.objective {
            Objective::Survive { seconds } => form.at(objective.field("survive"), |form| {
                let tip = "No more enemies come after this.";
                form.field("seconds", "Survive for", tip).unit("s").speed(0.5).number(seconds, POSITIVE);
            }),
            Objective::Report { name } => form.at(objective.field("report"), |form| {
                form.field("name", "Reported as", "The name that the game gives when it is done.").text(name);
            }),
            Objective::Clear | Objective::Optional => {}
        }
        form.field("seal", "Seal", "Whether the door that the player came in by shuts too.").check(&mut encounter.seal);
        let cap = form.field("cap", "Most alive", "The most enemies alive at once. Others wait for room.");
        cap.hint("no limit").optional(&mut encounter.cap, 10, 1..=u32::MAX);
        form.properties(&mut encounter.properties);
        form.note("To use it, choose it as the encounter of a room type, or of a level's node.");
    });
    table::players_and_stress(form, &mut encounter.per_player, &mut encounter.stress);
    // The waves are gone through only if the section is open.
    let tags = std::iter::once_with(|| BTreeSet::from_iter(waves.iter().flat_map(Encounter::tags_of)));
    table::defence(form, &mut encounter.defence, tags.flatten());
}

pub fn inspect_difficulty(ui: &mut Ui, cx: &mut Cx<'_>) {
    let mut difficulty = cx.project.difficulty.clone();
    let edit = Form::show(ui, cx, Path::section("difficulty"), |form| {
        form.note("The two factors multiply the health and damage of the enemies of encounters.");
        form.section("by_depth", "By doors from the start", true, |form| form.curve("depth", &mut difficulty.by_depth));
        form.section("by_level", "By the level's number", true, |form| form.curve("level", &mut difficulty.by_level));
    });
    if let Some(label) = edit {
        cx.put(&label, |project| &mut project.difficulty, difficulty);
    }
}
