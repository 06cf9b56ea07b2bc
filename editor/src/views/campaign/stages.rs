//! The campaign's missions, each with its briefing, its gift and its reward.

use egui::{CursorIcon, Rect, RichText, Sense, Ui, Vec2, pos2, vec2};
use locolib::Project;
use locolib::campaign::{Briefing, Stage};
use locolib::problem::Path;

use crate::look::roster;
use crate::theme::{Colours, GAP, ROW};
use crate::widgets::{Form, Order, number, truncated};
use crate::{Cx, inspectors};

/// Each column, and where it begins as a share of the width.
const COLUMNS: [(&str, f32); 4] =
    [("Mission", 0.0), ("Briefing, and shares of the threat", 0.22), ("Free cart", 0.64), ("Reward", 0.88)];

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (mut stages, place) = (cx.project.campaign.stages.clone(), Path::section("campaign").field("stages"));
    if stages.is_empty() {
        ui.weak("A campaign plays missions in a row, with credits that carry over. Add the first.");
    } else {
        let header = Order::content(ui.allocate_space(vec2(ui.available_width(), 16.0)).1);
        for (column, (title, _)) in COLUMNS.into_iter().enumerate() {
            let cell = cell(header, column);
            truncated(ui, cell.left_center(), cell.width(), RichText::new(title).small().weak());
        }
    }
    let reordered = Order { place: place.clone(), noun: "stage" }.show(ui, cx, &mut stages, show_stage);
    let added = Form::show(ui, cx, place, |form| inspectors::campaign::add_stage(form, &mut stages));
    if let Some(label) = reordered.or(added) {
        cx.put(&label, |project| &mut project.campaign.stages, stages);
    }
}

fn cell(row: Rect, column: usize) -> Rect {
    let edge = |column: usize| row.left() + row.width() * COLUMNS.get(column).map_or(1.0, |&(_, share)| share);
    Rect::from_x_y_ranges(edge(column)..=edge(column + 1) - GAP, row.y_range())
}

fn show_stage(ui: &mut Ui, cx: &mut Cx<'_>, row: Rect, stage: &Stage) {
    let (colours, project) = (Colours::of(ui), cx.project);
    let within = |ui: &mut Ui, column| ui.new_child(egui::UiBuilder::new().id_salt(column).max_rect(cell(row, column)));
    let mission = project.missions.get(&stage.mission);
    let name = RichText::new(&stage.mission).color(if mission.is_some() { colours.accent } else { colours.error });
    let link = within(ui, 0).add(egui::Button::new(name).frame(false).truncate());
    let link = link.accessible_name(format!("Open {}", stage.mission)).on_hover_cursor(CursorIcon::PointingHand);
    if link.on_hover_text("Open this mission").clicked() {
        cx.select(Path::section("missions").key(&stage.mission));
    }
    if let Some(mission) = mission {
        paint_briefing(ui, project, cell(row, 1), &Briefing::new(&project.roster().timeline(&mission.waves)));
        let (mut reward, name) = (mission.reward, stage.mission.clone());
        let field = number(&mut reward, 0..=u32::MAX).speed(2.0).min_size(vec2(cell(row, 3).width(), ROW));
        if within(ui, 3).add(field).accessible_name(format!("Reward of {name}")).changed() {
            cx.put("change reward", move |project| &mut project.missions[&name].reward, reward);
        }
    }
    if let Some((name, cart)) = stage.gift.as_ref().and_then(|gift| project.carts.get_key_value(gift)) {
        let left = cell(row, 2).left_center();
        roster::cart_tile(
            ui.painter(),
            Rect::from_center_size(left + vec2(10.0, 0.0), Vec2::splat(20.0)),
            cart,
            colours,
        );
        truncated(ui, left + vec2(26.0, 0.0), cell(row, 2).width() - 26.0, RichText::new(name).size(12.5));
    }
}

/// A bar of each enemy's share of the threat, under the names of those that a player is warned of.
fn paint_briefing(ui: &Ui, project: &Project, cell: Rect, briefing: &Briefing) {
    let (colours, mut left) = (Colours::of(ui), cell.left());
    let warning = briefing.dominant().collect::<Vec<_>>().join(", ");
    let text = if warning.is_empty() { "No enemies".to_owned() } else { format!("Expect {warning}") };
    truncated(ui, pos2(left, cell.top() + 12.0), cell.width(), RichText::new(text).size(12.0));
    for expected in &briefing.enemies {
        let right = left + (cell.width() - GAP) * expected.share.clamp(0.0, 1.0) as f32;
        let part = Rect::from_x_y_ranges(left..=right - 1.0, cell.bottom() - 12.0..=cell.bottom() - 6.0);
        ui.painter().rect_filled(part, 2.0, roster::enemy_colour(project, &expected.enemy, colours));
        left = right;
    }
    ui.interact(cell, ui.scope_id().with("briefing"), Sense::hover()).on_hover_ui(|ui| {
        for expected in &briefing.enemies {
            ui.label(format!("{} {}: {:.0}% of the threat", expected.count, expected.enemy, expected.share * 100.0));
        }
    });
}
