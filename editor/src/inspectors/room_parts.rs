//! The fields of a room's selected corners, doors and markers.

use std::collections::BTreeSet;

use egui::Ui;
use locolib::rooms::{Door, DoorRole, Hatch, Marker, Room, edit};

use super::{ANY, POSITIVE};
use crate::Cx;
use crate::text::{count, sentence};
use crate::widgets::Form;

const ROLES: &[(DoorRole, &str)] = &[(DoorRole::Any, "Any"), (DoorRole::Entry, "Entry"), (DoorRole::Exit, "Exit")];

const HATCHES: &[(Option<Hatch>, &str)] =
    &[(None, "Wall"), (Some(Hatch::Floor), "Floor"), (Some(Hatch::Ceiling), "Ceiling")];

pub fn inspect(ui: &mut Ui, cx: &mut Cx<'_>) {
    Form::item(ui, cx, |project| &project.rooms, |project| &mut project.rooms, fields);
}

fn picked<'a, T>(list: &'a mut [T], rows: &BTreeSet<usize>) -> Vec<&'a mut T> {
    list.iter_mut().enumerate().filter(|(row, _)| rows.contains(row)).map(|(_, entry)| entry).collect()
}

fn fields(form: &mut Form<'_, '_>, room: &mut Room) {
    let (project, parts) = (form.cx.project, form.cx.selection.room_parts(room));
    let lists =
        [("doors", "door", &parts.doors), ("markers", "marker", &parts.markers), ("outline", "corner", &parts.corners)];
    for (list, noun, rows) in lists {
        let Some(&first) = rows.first() else { continue };
        let title = if rows.len() == 1 { format!("{} {}", sentence(noun), first + 1) } else { count(rows.len(), noun) };
        let place = form.place.field(list).index(first);
        form.selected(list, &title, |form| match list {
            "doors" => {
                let had_hatch = room.doors[first].hatch.is_some();
                form.each(noun, place.clone(), picked(&mut room.doors, rows), |form, it| door(form, it, &room.outline));
                if rows.len() > 1 {
                    form.at(place, |form| length(form, picked(&mut room.doors, rows)));
                }
                if !had_hatch && room.doors[first].hatch.is_some() {
                    room.height.get_or_insert(edit::usual_height(project.kit(), project.metres_per_unit));
                }
            }
            "markers" => form.each(noun, place, picked(&mut room.markers, rows), marker),
            _ => {
                let before = room.outline.clone();
                form.each(noun, place, picked(&mut room.outline, rows), |form, corner| {
                    form.field("", "Position", "Where it is in the room.").point(corner);
                });
                edit::carry_doors(&before, room, project.tolerance);
            }
        });
    }
}

/// One door keeps its start, and each of several its middle.
fn length(form: &mut Form<'_, '_>, doors: Vec<&mut Door>) {
    // Its ends are rounded, so on a slanted edge the last digits of their distance are noise.
    let lengths: Vec<_> = doors.iter().map(|door| (edit::distance(door.from, door.to) * 1e4).round() / 1e4).collect();
    let (mut typed, tip) =
        (lengths[0], "The distance between its ends. Two fixed doors join only if they are equally wide.");
    let field = form.field("length", "Length", tip).mixed(lengths.iter().any(|&length| length != typed));
    if field.unit("units").number(&mut typed, 0.01..=f64::MAX) {
        for door in doors {
            let start =
                if lengths.len() > 1 { edit::along(edit::door_middle(door), door.to, -typed / 2.0) } else { door.from };
            (door.from, door.to) = (start, edit::along(start, door.to, typed));
        }
        if lengths.len() > 1 {
            // The label of the doors' other fields, so that all are one step.
            form.changed(format!("change {}", count(lengths.len(), "door")));
        }
    }
}

pub fn door_title(index: usize, door: &Door) -> (String, String) {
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
    if !form.is_several()
        && form.field("hatch", "Lies in", tip).choice(&mut door.hatch, HATCHES)
        && door.hatch.is_some() != was_hatch
    {
        edit::reseat(door, outline);
    }
    if door.hatch.is_none() || door.elevation != 0.0 {
        let tip = "Its sill, above the room's origin. A room with doors at two elevations is a stair.";
        form.field("elevation", "Elevation", tip).unit("units").number(&mut door.elevation, ANY);
    }
    if !form.is_several() {
        let tip = "One end. Both lie on one edge of the outline or, for a hatch, inside it.";
        form.field("from", "From", tip).point(&mut door.from);
        form.field("to", "To", "The other end.").point(&mut door.to);
        length(form, vec![door]);
    }
    let tip = "Makes the door slide: an opening this wide may lie anywhere between its ends.";
    let width = form.field("width", "Slides", tip).hint("no, it is fixed").unit("wide");
    if width.optional(&mut door.width, edit::tidy(edit::distance(door.from, door.to) / 2.0), POSITIVE)
        && door.width.is_none()
    {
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
