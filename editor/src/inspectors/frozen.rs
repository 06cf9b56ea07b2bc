//! What a frozen level is. Its layout is changed in its preview.

use egui::Ui;
use locolib::problem::Path;

use crate::widgets::{Form, Icon, button, command_button, count, problem_note};
use crate::{Command, Cx};

pub fn inspect(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (project, place) = (cx.project, cx.item_place());
    let Some(frozen) = cx.item().and_then(|name| project.frozen.get(name)) else { return };
    let level = &frozen.layout;
    for problem in cx.problems.within(&place).filter(|problem| problem.path != place) {
        problem_note(ui, problem);
    }
    Form::show(ui, cx, place.field("facts"), |form| {
        form.field("level", "Level", "The recipe that it came from.").fact(&level.level);
        form.field("seed", "Seed", "The seed that it began as. Once it is reworked, no seed gives it.").fact(format!(
            "{}{}",
            level.seed,
            if level.reworked { ", reworked" } else { "" }
        ));
        form.field("generator", "Generator", "The generator number under which it was drawn.").fact(level.generator);
        form.field("fingerprint", "Fingerprint", "A hash of its layout.").fact(&level.fingerprint);
        let size = format!("{}, {}", count(level.rooms.len(), "room"), count(level.doors.len(), "door"));
        form.field("size", "Size", "").fact(size);
        form.note("No change to rooms, recipe or generator alters it. Right-click a room to rework it.");
        command_button(
            form.ui,
            form.cx,
            Command::RefreshFrozen,
            Icon::RefreshCcwDot,
            "Refresh from its templates",
            false,
        );
        let recipe = Path::section("levels").key(&level.level);
        if project.has(&recipe) && button(form.ui, Icon::Map, "Go to its level").clicked() {
            form.cx.select(recipe);
        }
    });
}
