//! A room's fields, with those of its doors, markers and art.

use egui::{RichText, Ui};
use locolib::rooms::{Door, DoorRole, Hatch, Marker, Room, RoomType};

use super::{ANY, POSITIVE, picture};
use crate::look;
use crate::theme::Colours;
use crate::widgets::{Form, Icon, glyph};
use crate::{Cx, Place};
use locolib::rooms::edit;

const ROLES: &[(DoorRole, &str)] = &[(DoorRole::Any, "Any"), (DoorRole::Entry, "Entry"), (DoorRole::Exit, "Exit")];

const HATCHES: &[(Option<Hatch>, &str)] =
    &[(None, "Wall"), (Some(Hatch::Floor), "Floor"), (Some(Hatch::Ceiling), "Ceiling")];

/// A new room has no outline, so that its author draws one. It takes the type in view, or else the first.
pub fn add(cx: &mut Cx<'_>, name: &str) {
    let in_view = cx.item().filter(|_| cx.selection.key_at(0) == Some("room_types"));
    let room_type = in_view.or(cx.project.room_types.names().next()).unwrap_or("basic").to_owned();
    let name = name.to_owned();
    cx.edit_in("add a room", &["rooms", "room_types"], move |project| {
        project.room_types.entry(room_type.clone()).or_default();
        project.rooms.set(name, Room::new(room_type, []));
    });
}

pub fn inspect(ui: &mut Ui, cx: &mut Cx<'_>) {
    Form::item(ui, cx, |project| &project.rooms, |project| &mut project.rooms, fields);
}

fn fields(form: &mut Form<'_, '_>, room: &mut Room) {
    types(form, &mut room.types);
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

    form.section("doors", &format!("Doors ({})", room.doors.len()), true, |form| {
        let hatches = |room: &Room| room.doors.iter().filter(|door| door.hatch.is_some()).count();
        let hatches_before = hatches(room);
        form.cards(&mut room.doors, door_title, |form, entry| door(form, entry, &room.outline));
        if hatches(room) > hatches_before {
            room.height.get_or_insert(height);
        }
        let before = room.clone();
        form.add("a door", &mut room.doors, || edit::next_door(project.kit(), &before));
    });
    form.section("markers", &format!("Markers ({})", room.markers.len()), true, |form| {
        let title =
            |index, marker: &Marker| (format!("Marker {}", index + 1), format!("{} {}", marker.tag, marker.name));
        form.cards(&mut room.markers, title, marker);
        form.add("a marker", &mut room.markers, || edit::new_marker(edit::middle(&room.outline)));
    });
    form.section("outline", &format!("Outline ({} corners)", room.outline.len()), false, |form| {
        let before = room.outline.clone();
        form.points("a corner", ["x", "y"], &mut room.outline, edit::next_corner);
        edit::carry_doors(&before, room, form.cx.project.tolerance);
    });
    form.section("art", "Picture to trace", false, |form| picture::fields(form, &mut room.art));
    form.properties_section(&mut room.properties);
}

fn types(form: &mut Form<'_, '_>, types: &mut Vec<String>) {
    let project = form.cx.project;
    let mut wants_new = false;
    form.field("types", "Serves as", "The room types that it can serve as. Levels ask for rooms by type.").custom(
        |ui, width| {
            let shown = if types.is_empty() { "Choose…".to_owned() } else { types.join(", ") };
            let menu = egui::ComboBox::from_id_salt("types").width(width).truncate().selected_text(shown);
            let menu = menu.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
                let unknown: Vec<_> =
                    types.iter().filter(|name| !project.room_types.contains_key(*name)).cloned().collect();
                let mut changed = false;
                for name in project.room_types.keys().chain(&unknown) {
                    let mut serves = types.contains(name);
                    let text = RichText::new(name).color(look::type_colour(project, name, Colours::of(ui)));
                    if ui.checkbox(&mut serves, text).changed() {
                        types.retain(|other| other != name);
                        types.extend(serves.then(|| name.clone()));
                        changed = true;
                    }
                }
                ui.separator();
                wants_new = ui.button((glyph(Icon::Plus), "A new type…")).accessible_name("A new type…").clicked();
                changed
            });
            let mut response = menu.response;
            if menu.inner == Some(true) {
                response.mark_changed();
            }
            response
        },
    );
    if wants_new {
        let (map, room) =
            (locolib::problem::Path::section("room_types"), form.cx.item().unwrap_or_default().to_owned());
        let name = project.unused_name(&map, "room_type");
        form.cx.reveal(map.key(&name).field("name"));
        form.cx.edit_in("add a room type", &["rooms", "room_types"], move |project| {
            project.room_types.set(name.clone(), RoomType::default());
            project.rooms.entry(room).and_modify(|room| room.types.push(name));
        });
    }
}

fn door_title(index: usize, door: &Door) -> (String, String) {
    let role = match door.role {
        DoorRole::Any => "",
        DoorRole::Entry => "entry",
        DoorRole::Exit => "exit",
    };
    let width = crate::text::brief(edit::door_width(door));
    let width = format!("{width} wide{}", if door.width.is_some() { ", slides" } else { "" });
    let place = match door.hatch {
        Some(hatch) => format!("{} hatch", hatch.name()),
        None if door.elevation != 0.0 => format!("at {}", crate::text::brief(door.elevation)),
        None => String::new(),
    };
    let parts = [door.name.as_str(), role, &place, &width, &door.socket].into_iter().filter(|part| !part.is_empty());
    (format!("Door {}", index + 1), parts.collect::<Vec<_>>().join(", "))
}

fn door(form: &mut Form<'_, '_>, door: &mut Door, outline: &[[f64; 2]]) {
    let tip = "A link arrives by an entry and leaves by an exit. Any serves as both.";
    form.field("role", "Role", tip).choice(&mut door.role, ROLES);
    let (tip, was_hatch) = ("A hatch in a ceiling joins one in a floor.", door.hatch.is_some());
    if form.field("hatch", "Lies in", tip).choice(&mut door.hatch, HATCHES) && door.hatch.is_some() != was_hatch {
        edit::reseat(door, outline);
    }
    if door.hatch.is_none() || door.elevation != 0.0 {
        let tip = "Its sill, above the room's origin. A room with doors at two elevations is a stair.";
        form.field("elevation", "Elevation", tip).unit("units").number(&mut door.elevation, ANY);
    }
    form.field("from", "From", "One end. Both lie on one edge of the outline or, for a hatch, inside it.")
        .point(&mut door.from);
    form.field("to", "To", "The other end.").point(&mut door.to);
    let length = edit::distance(door.from, door.to);
    // Its ends are rounded, so on a slanted edge the last digits of their distance are noise.
    let mut typed = (length * 1e4).round() / 1e4;
    let tip = "The distance between its ends. Two fixed doors join only if they are equally wide.";
    if form.field("length", "Length", tip).unit("units").number(&mut typed, 0.01..=f64::MAX) {
        door.to = edit::along(door.from, door.to, typed);
    }
    let tip = "Makes the door slide: an opening this wide may lie anywhere between its ends.";
    let width = form.field("width", "Slides", tip).hint("no, it is fixed").unit("wide");
    if width.optional(&mut door.width, edit::tidy(length / 2.0), POSITIVE) && door.width.is_none() {
        door.step = None;
    }
    if door.width.is_some() || door.step.is_some() {
        let tip = "How far apart its openings may start.";
        form.field("step", "In steps of", tip).hint("its width").unit("units").optional(&mut door.step, 1.0, POSITIVE);
    }
    let tip = "Two doors join only if their sockets are the same.";
    form.field("socket", "Socket", tip).hint("none").text(&mut door.socket);
    form.field("name", "Door name", "Which doorway of the game's prefab this is.").text(&mut door.name);
    form.field("door_asset", "Door asset", "What the game puts here when it is joined.").text(&mut door.door_asset);
    form.field("wall_asset", "Wall asset", "What the game puts here when it is walled.").text(&mut door.wall_asset);
    form.properties(&mut door.properties);
}

fn marker(form: &mut Form<'_, '_>, marker: &mut Marker) {
    let tip = "What it is for. Waves spawn at markers by tag, and a key lies on a marker tagged key.";
    form.field("tag", "Tag", tip).hint("spawn, loot, key…").text(&mut marker.tag);
    form.field("name", "Marker name", "What the game calls this one point.").text(&mut marker.name);
    form.field("position", "Position", "Where it is in the room.").point(&mut marker.position);
    let tip = "How far it is above the room's origin.";
    form.field("elevation", "Elevation", tip).unit("units").number(&mut marker.elevation, ANY);
    let tip = "Which way it faces: 0 is right and 90 is up.";
    form.field("rotation", "Facing", tip).unit("°").speed(1.0).number(&mut marker.rotation, ANY);
    form.properties(&mut marker.properties);
}
