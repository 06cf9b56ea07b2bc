//! Words over a canvas: what a room is, why there is no level, and what the colours mean.

use egui::text::LayoutJob;
use egui::{Color32, Frame, Label, RichText, TextFormat, TextStyle, Ui, UiBuilder, vec2};
use locolib::analysis::Moment;
use locolib::level::{DoorKind, Failure, Level, Recipe, ReworkError, RoomRole, WallReason};
use locolib::problem::{Path, Problems};

use super::figure::Tone;
use super::sketch::refusal;
use crate::theme::{Colours, GAP, MARGIN, RADIUS};
use crate::widgets::{Icon, button, count, glyph, sentence, swatch};
use crate::{Cx, Place};

/// The library's text, with the names that it puts between backticks in the accent colour instead.
pub fn prose(ui: &Ui, text: &str, colour: Color32) -> LayoutJob {
    let (mut job, font) = (LayoutJob::default(), TextStyle::Body.resolve(ui.style()));
    for (index, part) in text.split('`').enumerate() {
        job.append(
            part,
            0.0,
            TextFormat::simple(font.clone(), if index % 2 == 0 { colour } else { Colours::of(ui).accent }),
        );
    }
    job
}

/// The tooltip of a room.
pub fn explain(ui: &mut Ui, level: &Level, recipe: Option<&Recipe>, id: usize) {
    let (room, colours) = (&level.rooms[id], Colours::of(ui));
    ui.set_max_width(400.0);
    ui.horizontal(|ui| {
        swatch(ui, Tone::of(room).colour(colours));
        ui.label(RichText::new(room.room.as_str()).size(15.5));
        ui.weak(format!("{}, {}", room.room_type, Tone::Group(room.group).name()));
    });
    let link = recipe.and_then(|recipe| recipe.links.get(usize::try_from(room.link).ok()?));
    let mut lines = vec![match (room.role, link) {
        (RoomRole::Node, _) => format!("Room {id} is the node `{}`.", room.node),
        (RoomRole::Run, Some(link)) => {
            format!("Room {id} was drawn for the run from `{}` to `{}`.", link.from, link.to)
        }
        (RoomRole::Run, None) => format!("Room {id} was drawn for a run."),
        (RoomRole::Branch, _) => match level.branches.iter().find(|branch| branch.rooms.contains(&id)) {
            Some(branch) if branch.to >= 0 => {
                format!(
                    "Room {id} lies on a shortcut from room {} to room {}, by rule {}.",
                    branch.from,
                    branch.to,
                    branch.rule + 1
                )
            }
            Some(branch) => {
                format!("Room {id} lies on a branch from room {}, by rule {}.", branch.from, branch.rule + 1)
            }
            None => format!("Room {id} lies on a branch."),
        },
        (RoomRole::Special, _) => format!("Room {id} is a special room, on an exit that was left unused."),
    }];
    if id != level.start {
        let side = if room.main_path { "on" } else { "off" };
        lines.push(format!("It is {} from the start, {side} the main path.", count(room.depth as usize, "door")));
    }
    let twins = level.rooms.iter().filter(|other| other.room == room.room).count();
    if twins > 1 {
        lines.push(format!("The level uses this template {twins} times."));
    }
    if let Some(encounter) = level.encounter_in(id) {
        let (name, waves, intensity) = (&encounter.name, count(encounter.waves.len(), "wave"), encounter.intensity());
        lines.push(format!("Its encounter is `{name}`: {waves}, intensity {intensity:.1}."));
    }
    lines.extend(level.keys.iter().filter(|key| key.room == id).map(|key| format!("It holds the key `{}`.", key.name)));
    let props = level.props.iter().filter(|prop| prop.room == id);
    lines.extend(props.map(|prop| format!("It has the prop `{}`, as `{}`.", prop.prop, prop.asset)));
    for door in level.doors.iter().filter(|door| door.rooms.contains(&id)) {
        let [from, to] = door.rooms.map(|id| &level.rooms[id].room);
        if !door.lock.is_empty() {
            lines.push(format!("The door from `{from}` to `{to}` needs the key `{}`.", door.lock));
        }
        if door.kind == DoorKind::Join {
            lines.push(format!("The doors of `{from}` and `{to}` happened to meet, and were joined."));
        }
        if door.one_way {
            lines.push(format!("The door from `{from}` to `{to}` opens only that way."));
        }
    }
    for (reason, why) in [(WallReason::Unused, "nothing leads there"), (WallReason::Blocked, "no special room fitted")]
    {
        let walls = level.walls.iter().filter(|wall| wall.room == id && wall.reason == reason).count();
        lines.extend((walls > 0).then(|| format!("It has {} walled up: {why}.", count(walls, "door"))));
    }
    ui.label(prose(ui, &lines.join("\n"), colours.text));
}

/// A strip above a canvas, for what is wrong.
fn banner(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    strip(ui, (Icon::CircleX, Colours::of(ui).error), title, contents);
}

/// The same for what only needs attention.
pub fn warning_banner(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    strip(ui, (Icon::TriangleAlert, Colours::of(ui).warning), title, contents);
}

fn strip(ui: &mut Ui, (icon, colour): (Icon, Color32), title: &str, contents: impl FnOnce(&mut Ui)) {
    let colours = Colours::of(ui);
    let frame = Frame::new().fill(colours.panel.lerp_to_gamma(colour, 0.1)).inner_margin(vec2(MARGIN, GAP));
    frame.show(ui, |ui| {
        ui.take_available_width();
        ui.horizontal_top(|ui| {
            ui.label(RichText::new(glyph(icon)).color(colour));
            ui.add(Label::new(prose(ui, title, colours.text)).wrap());
        });
        contents(ui);
    });
    ui.add_space(-ui.spacing().item_spacing.y);
}

/// Says why a change by hand cannot be made.
pub fn refuse(cx: &mut Cx<'_>, refusal: &ReworkError) {
    cx.alert("The level stays as it is", format!("{}. {}.", sentence(&refusal.reason), sentence(&refusal.remedy)));
}

/// Says that one was made, and what else came of it.
pub fn tell_of(cx: &mut Cx<'_>, label: &str, notes: &[String]) {
    cx.notify(notes.iter().fold(format!("Done: {label}."), |text, note| format!("{text} {}.", sentence(note))));
}

/// Says why a seed fails. `actions` adds buttons.
pub fn failure_banner(ui: &mut Ui, cx: &mut Cx<'_>, failure: &Failure, actions: impl FnOnce(&mut Ui, &mut Cx<'_>)) {
    let place = if failure.place.is_empty() { String::new() } else { format!(" at {}", failure.place) };
    banner(ui, &format!("Seed {} gives no level: {}{place}.", failure.seed, failure.cause), |ui| {
        let moment = Moment::from(failure);
        let last = moment.rejected.last().and_then(|tried| refusal(&moment, tried));
        let last = last.map(|refusal| format!("Last of {}: {refusal}. ", count(moment.rejected.len(), "rejection")));
        let advice = format!("{}{}.", last.unwrap_or_default(), sentence(failure.cause.remedy()));
        ui.label(prose(ui, &advice, Colours::of(ui).weak));
        ui.horizontal_wrapped(|ui| {
            actions(ui, cx);
            let level = Path::section("levels").key(&failure.level);
            if let Some(link) = failure.link.filter(|_| button(ui, Icon::Spline, "Go to the link").clicked()) {
                let place = level.field("links").index(link);
                cx.reveal(cx.project.flat_recipe(&failure.level).map(|flat| flat.written_at(&place)).unwrap_or(place));
            }
            if button(ui, Icon::Ruler, "Go to the constraints").clicked() {
                cx.reveal(level.field("constraints"));
            }
        });
    });
}

/// Says which error keeps a level from being generated, and leads to it.
pub fn problems_banner(ui: &mut Ui, cx: &mut Cx<'_>, problems: &Problems) {
    errors_banner(ui, cx, "No level can be generated", problems);
}

/// The same for any `consequence` of errors.
pub fn errors_banner(ui: &mut Ui, cx: &mut Cx<'_>, consequence: &str, problems: &Problems) {
    let Some(first) = problems.errors().next() else { return };
    banner(ui, &format!("{consequence}: {}.", first.message), |ui| {
        ui.label(prose(ui, &format!("{}.", sentence(&first.remedy)), Colours::of(ui).weak));
        ui.horizontal_wrapped(|ui| {
            if button(ui, Icon::ArrowRight, "Go to the error").clicked() {
                cx.reveal(first.path.clone());
            }
            let others = problems.errors().count() - 1;
            let others = if others > 0 { format!(", and {} more", count(others, "error")) } else { String::new() };
            ui.weak(format!("{}{others}", first.path.in_words()));
        });
    });
}

/// Widgets on a plate in the middle of a canvas.
pub fn overlay(ui: &mut Ui, canvas: egui::Rect, contents: impl FnOnce(&mut Ui)) {
    let mut ui =
        ui.new_child(UiBuilder::new().max_rect(egui::Rect::from_center_size(canvas.center(), vec2(290.0, 40.0))));
    let colours = Colours::of(&ui);
    let frame = Frame::new().fill(colours.card).stroke((1.0, colours.line)).corner_radius(RADIUS).inner_margin(GAP);
    frame.show(&mut ui, |ui| ui.horizontal(contents));
}
