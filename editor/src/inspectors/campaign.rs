//! The campaign's fields, and the prices that it depends on.

use egui::Ui;
use locolib::campaign::Stage;
use locolib::problem::Path;

use super::COUNT;
use crate::Cx;
use crate::widgets::Form;

pub fn inspect(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (project, mut campaign) = (cx.project, cx.project.campaign.clone());
    let edit = Form::show(ui, cx, Path::section("campaign"), |form| {
        let credits = form.field("credits", "Starts with", "The credits that a new player has.");
        credits.unit("credits").speed(2.0).number(&mut campaign.credits, COUNT);
        prices(form);
        form.section("stages", &format!("Missions ({})", campaign.stages.len()), true, |form| {
            let title = |index, stage: &Stage| (format!("{}. {}", index + 1, stage.mission), String::new());
            form.cards(&mut campaign.stages, title, |form, stage| {
                form.field("mission", "Mission", "What is played here.")
                    .name_of(&mut stage.mission, project.missions.names());
                let tip = "A cart that the player gets free on first getting here. Until then it cannot be bought.";
                form.field("gift", "Free cart", tip).hint("none").optional_name(&mut stage.gift, project.carts.names());
            });
            add_stage(form, &mut campaign.stages);
        });
    });
    if let Some(label) = edit {
        cx.put(&label, |project| &mut project.campaign, campaign);
    }
}

pub fn add_stage(form: &mut Form<'_, '_>, stages: &mut Vec<Stage>) {
    let mission = form.add_name("a mission", form.cx.project.missions.names());
    stages.extend(mission.map(|mission| Stage { mission: mission.into(), gift: None }));
}

/// The same fields as each cart's own inspector has, side by side.
fn prices(form: &mut Form<'_, '_>) {
    form.section("", "Prices and rewards", true, |form| {
        for (name, cart) in &form.cx.project.carts {
            let (mut price, mut reward, tip) = (cart.price, cart.reward, "What it costs to buy or replace.");
            let edit = Form::show(form.ui, form.cx, Path::section("carts").key(name), |form| {
                form.field("price", name, tip).unit("credits").speed(2.0).number(&mut price, COUNT);
                if cart.is_cargo() {
                    let pays = form.field("reward", "    pays", "What it pays when it arrives intact.");
                    pays.unit("credits").speed(2.0).number(&mut reward, 1..=u32::MAX);
                }
            });
            if edit.is_some() {
                let changed = locolib::mission::Cart { price, reward, ..cart.clone() };
                form.cx.set("change a price", |project| &mut project.carts, name, changed);
            }
        }
    });
}
