//! A room's fields, or those that several share.

use std::collections::BTreeSet;

use egui::{Id, Ui};
use locolib::problem::Path;
use locolib::rooms::{Marker, Room, edit};

use super::room_parts::door_title;
use super::{ANY, POSITIVE, picture};
use crate::text::count;
use crate::theme::Colours;
use crate::widgets::{Form, Icon, SetMenu, button, glyph, settled_text};
use crate::{Command, Cx, Place, look};

/// A new room has no outline, so that its author draws one. It takes the type in view, or else the first.
pub fn add(cx: &mut Cx<'_>, name: &str) {
    let page = cx.selection.in_view();
    let in_view = page.key_at(1).filter(|_| page.key_at(0) == Some("room_types"));
    let room_type = in_view.or(cx.project.room_types.names().next()).unwrap_or("basic").to_owned();
    let name = name.to_owned();
    cx.edit_in("add a room", &["rooms", "room_types"], move |project| {
        project.room_types.entry(room_type.clone()).or_default();
        project.rooms.set(name, Room::new(room_type, []));
    });
}

pub fn inspect(ui: &mut Ui, cx: &mut Cx<'_>) {
    Form::items(ui, cx, "room", (|project| &project.rooms, |project| &mut project.rooms), fields);
}

fn fields(form: &mut Form<'_, '_>, room: &mut Room) {
    types(form, &mut room.types);
    tags(form, &mut room.tags);
    let tip = "How often it is drawn, against other rooms of its type. 0 means never.";
    form.field("weight", "Weight", tip).number(&mut room.weight, POSITIVE);
    let tip = "Whether it may turn to whatever angle aligns its door.";
    form.field("rotate", "May rotate", tip).check(&mut room.rotate);
    form.field("mirror", "May mirror", "Whether it may be flipped left to right.").check(&mut room.mirror);
    let project = form.cx.project;
    let (tip, height) = (
        "How far up it reaches. Rooms that have a height can stand above each other.",
        edit::usual_height(project.kit(), project.metres_per_unit),
    );
    let field = form.field("height", "Height", tip).hint("every elevation").unit("units");
    if field.optional(&mut room.height, height, POSITIVE) && room.height.is_none() {
        room.bottom = 0.0;
    }
    if room.height.is_some() || room.bottom != 0.0 {
        form.field("bottom", "Bottom", "Where it begins, above its origin.")
            .unit("units")
            .number(&mut room.bottom, ANY);
    }
    let tip = "What the game loads for it. It reaches every export.";
    form.field("asset", "Asset", tip).hint("prefab or scene").text(&mut room.asset);

    if form.is_several() {
        return form.properties_section(&mut room.properties);
    }

    form.section("doors", &format!("Doors ({})", room.doors.len()), true, |form| {
        form.entries(&mut room.doors, door_title);
        let before = room.clone();
        form.add("a door", &mut room.doors, || edit::next_door(project.kit(), &before));
        if !room.outline.is_empty() && button(form.ui, Icon::Plus, Command::DoorsOnEveryWall.title()).clicked() {
            form.cx.run(Command::DoorsOnEveryWall);
        }
    });
    form.section("markers", &format!("Markers ({})", room.markers.len()), true, |form| {
        let title =
            |index, marker: &Marker| (format!("Marker {}", index + 1), format!("{} {}", marker.tag, marker.name));
        form.entries(&mut room.markers, title);
        form.add("a marker", &mut room.markers, || edit::new_marker(edit::middle(&room.outline)));
    });
    form.section("outline", &format!("Outline ({})", count(room.outline.len(), "corner")), false, |form| {
        let before = room.outline.clone();
        form.points("a corner", ["x", "y"], &mut room.outline, edit::next_corner);
        edit::carry_doors(&before, room, form.cx.project.tolerance);
    });
    form.section("art", "Picture to trace", false, |form| picture::fields(form, &mut room.art));
    form.properties_section(&mut room.properties);
}

fn types(form: &mut Form<'_, '_>, types: &mut Vec<String>) {
    let (project, colours, mut wants_new) = (form.cx.project, Colours::of(form.ui), false);
    let tip = "The room types that it can serve as. Levels ask for rooms by type.";
    let known = || project.room_types.keys().map(|it| (it.clone(), look::type_colour(project, it, colours))).collect();
    SetMenu { key: "types", label: "Serves as", tip, hint: "Choose…" }.show(form, types, known, |ui| {
        ui.separator();
        wants_new = ui.button((glyph(Icon::Plus), "A new type…")).accessible_name("A new type…").clicked();
        None
    });
    if wants_new {
        let (map, rooms) = (Path::section("room_types"), form.cx.selection.items());
        let name = project.unused_name(&map, "room_type");
        form.cx.reveal(map.key(&name).field("name"));
        form.cx.edit_in("add a room type", &["rooms", "room_types"], move |project| {
            project.room_types.entry(name.clone()).or_default();
            for room in rooms.iter().filter_map(|room| room.key_at(1)) {
                project.rooms.entry(room.to_owned()).and_modify(|room| room.types.push(name.clone()));
            }
        });
    }
}

fn tags(form: &mut Form<'_, '_>, tags: &mut Vec<String>) {
    let (project, colour) = (form.cx.project, Colours::of(form.ui).text);
    let known = || {
        let tags: BTreeSet<_> = project.rooms.values().flat_map(|room| &room.tags).collect();
        tags.into_iter().map(|tag| (tag.clone(), colour)).collect()
    };
    let tip = "Words to find it by, such as its biome. They have no effect on levels.";
    SetMenu { key: "tags", label: "Tags", tip, hint: "none" }.show(form, tags, known, |ui| {
        ui.weak("A new tag:");
        let read = |tag: &str| Ok(tag.trim_start_matches('#').to_owned());
        let (response, tag) = settled_text(ui, Id::unique("new tag"), "", ui.available_width(), read);
        response.accessible_name("A new tag");
        tag.filter(|tag| !tag.is_empty())
    });
}
