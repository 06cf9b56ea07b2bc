//! A room type's fields.

use egui::Ui;
use locolib::rooms::{Group, RoomType};

use crate::Cx;
use crate::widgets::Form;

pub const GROUPS: &[(Group, &str)] = &[(Group::Passive, "Passive"), (Group::Aggressive, "Aggressive")];

pub fn add(cx: &mut Cx<'_>, name: &str) {
    cx.set("add a room type", |project| &mut project.room_types, name, RoomType::default());
}

pub fn inspect(ui: &mut Ui, cx: &mut Cx<'_>) {
    Form::item(ui, cx, |project| &project.room_types, |project| &mut project.room_types, fields);
}

fn fields(form: &mut Form<'_, '_>, room_type: &mut RoomType) {
    let tip = "Pacing alternates between passive rooms, which are calm, and aggressive ones, which are fights.";
    form.field("group", "Group", tip).choice(&mut room_type.group, GROUPS);
    super::encounter::choose(form, &mut room_type.encounter, "none");
}
