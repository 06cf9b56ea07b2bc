//! The commands for the selected parts of a room, or else for all the selected rooms.

use egui::Ui;
use locolib::geometry::Rect;
use locolib::problem::Path;
use locolib::rooms::Room;
use locolib::rooms::edit::{self, Motion, Parts};

use super::drag::name_of;
use super::grip::Grip;
use super::select::select_parts;
use crate::cx::Dialog;
use crate::document::patch::Entries;
use crate::text::{sentence, some};
use crate::widgets::{Form, answers, nudge};
use crate::{Command, Cx, Place};

/// Offers what can be done to rooms that are in no canvas, such as those picked in the gallery.
pub fn offer_room_commands(cx: &mut Cx<'_>) {
    offer(cx, 1.0);
}

/// `step` is the grid's.
pub fn offer(cx: &mut Cx<'_>, step: f64) {
    let Some(room) =
        cx.item().filter(|_| cx.selection.key_at(0) == Some("rooms")).and_then(|it| cx.project.rooms.get(it))
    else {
        return;
    };
    if room.outline.is_empty() && !cx.selection.is_several() {
        return;
    }
    let middle = |Rect { min, max }| edit::between(min, max, 0.5);
    for (command, degrees) in [(Command::TurnLeft, 90.0), (Command::TurnRight, -90.0)] {
        if cx.command(command) {
            transform(cx, "rotate", |bounds| {
                // The lower left corner moves by whole steps, so that what was on the grid stays on it.
                let half = (bounds.size()[0] - bounds.size()[1]) / 2.0;
                let over = (half / step).trunc() * step - half;
                [Motion::turn(middle(bounds), degrees).shifted([over, -over])]
            });
        }
    }
    for (command, factors) in [(Command::FlipAcross, [-1.0, 1.0]), (Command::FlipOver, [1.0, -1.0])] {
        if cx.command(command) {
            transform(cx, "flip", |bounds| [Motion::scale(middle(bounds), factors)]);
        }
    }
    if cx.command(Command::Transform) {
        cx.open(Numbers { shift: [0.0; 2], degrees: 0.0, percent: [100.0; 2] });
    }
    if cx.command(Command::DoorsOnEveryWall) {
        let (door, tolerance, mut added) = (edit::usual_door(cx.project.kit()), cx.project.tolerance, 0);
        change_rooms(cx, "put doors on every wall", |room| {
            added += edit::add_door_to_every_wall(room, &door, tolerance);
        });
        cx.notify(match added {
            0 => "Every wall that is long enough has a door already.".to_owned(),
            _ => format!("Added {}.", some(added, "door")),
        });
    }
    if !cx.selection.room_parts(room).is_empty()
        && let Some(by) = nudge(cx)
    {
        transform(cx, "nudge", |_| [Motion::shift(by.map(|steps| steps * step))]);
    }
    if cx.selection.0.len() > 2 {
        remove_or_duplicate(cx, room);
    }
}

/// Edits a copy of each selected room.
fn change_rooms(cx: &mut Cx<'_>, label: &str, change: impl FnMut(&mut Room)) {
    let (all, names) = (&cx.project.rooms, cx.selection.names_in(&Path::section("rooms")));
    let indices: Vec<_> = names.into_iter().filter_map(|name| all.get_index_of(name)).collect();
    let mut rooms: Vec<_> = indices.iter().map(|&index| all[index].clone()).collect();
    rooms.iter_mut().for_each(change);
    cx.patch(label, [Entries::of_map(|project| &mut project.rooms, indices).set(|room| room, rooms)]);
}

/// The selected parts of a room, if it has any, and what to call those or the rooms.
fn subject(cx: &Cx<'_>) -> (Option<Parts>, String) {
    let room = cx.item().and_then(|name| cx.project.rooms.get(name));
    let parts = room.map(|room| cx.selection.room_parts(room)).filter(|parts| !parts.is_empty());
    let name = parts.as_ref().map_or_else(|| some(cx.selection.count(), "room"), name_of);
    (parts, name)
}

/// `motions` gives what to do, one after the other, to what lies in a rectangle.
fn transform<const N: usize>(cx: &mut Cx<'_>, verb: &str, motions: impl Fn(Rect) -> [Motion; N]) {
    let ((picked, name), tolerance) = (subject(cx), cx.project.tolerance);
    change_rooms(cx, &format!("{verb} {name}"), |room| {
        let bounds = picked.as_ref().map_or_else(|| edit::bounds(&room.outline), |parts| parts.bounds(room));
        let parts = picked.clone().unwrap_or_else(|| Parts::all(room));
        bounds.into_iter().flat_map(&motions).for_each(|motion| parts.transform(room, motion, tolerance));
    });
}

fn remove_or_duplicate(cx: &mut Cx<'_>, room: &Room) {
    let (parts, grip, tolerance) =
        (cx.selection.room_parts(room), Grip::selected(cx.selection, room), cx.project.tolerance);
    let (name, mut changed) = (cx.item().unwrap_or_default(), room.clone());
    let (verb, outcome) = if grip == Some(Grip::Art) && cx.command(Command::Delete) {
        return cx.set("remove the picture", |project| &mut project.rooms, name, Room { art: None, ..changed });
    } else if !parts.is_empty() && cx.command(Command::Delete) {
        if matches!(grip, Some(Grip::Edge(_))) {
            return cx.notify("An edge goes with one of its corners: select that, and press Delete.");
        }
        ("remove", parts.remove(&mut changed, tolerance).map(|()| Parts::default()))
    } else if parts.len() > parts.corners.len() && cx.command(Command::Duplicate) {
        ("duplicate", Parts { corners: Default::default(), ..parts.clone() }.copy(room).insert(&mut changed, tolerance))
    } else {
        return;
    };
    match outcome {
        Ok(new) => {
            select_parts(cx, &new);
            cx.set(&format!("{verb} {}", name_of(&parts)), |project| &mut project.rooms, name, changed);
        }
        Err(why) => cx.notify(format!("{}.", sentence(&why.to_string()))),
    }
}

/// The dialog that moves, rotates and scales by exact amounts.
struct Numbers {
    shift: [f64; 2],
    degrees: f64,
    percent: [f64; 2],
}

impl Dialog for Numbers {
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        ui.heading(format!("Move, rotate or scale {}", subject(cx).1));
        Form::show(ui, cx, Path::section("transform"), |form| {
            let tip = "From the middle. Doors keep their width, and a negative scale flips.";
            form.field("scale", "Scale", tip).unit("%").speed(1.0).pair(["x", "y"], &mut self.percent, -1e6..=1e6);
            let tip = "Counter-clockwise, around the middle.";
            form.field("rotate", "Rotate", tip).unit("°").speed(1.0).number(&mut self.degrees, -360.0..=360.0);
            form.field("move", "Move", "To the right, and up.").pair(["x", "y"], &mut self.shift, -1e6..=1e6);
        });
        if answers(ui, &["Apply", "Cancel"]).inspect(|_| ui.close()) != Some(0) {
            return;
        }
        if self.percent.contains(&0.0) {
            return cx.notify("Nothing changed: a scale of 0% would leave nothing.");
        }
        transform(cx, "transform", |Rect { min, max }| {
            let middle = edit::between(min, max, 0.5);
            let scale = Motion::scale(middle, self.percent.map(|percent| percent / 100.0));
            [scale, Motion::turn(middle, self.degrees).shifted(self.shift)]
        });
    }
}
