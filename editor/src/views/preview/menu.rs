//! The menu of a room of a level: all that can be done to it by hand.

use std::sync::Arc;

use egui::{ScrollArea, Sense, Ui, Vec2};
use locolib::Name;
use locolib::geometry::Point;
use locolib::level::{Change, FreeExit, Level, ReworkError, ReworkOptions};
use locolib::problem::Path;

use super::picture::Picture;
use crate::Cx;
use crate::live::Live;
use crate::solid::Same;
use crate::widgets::sentence;

const LIST_HEIGHT: f32 = 320.0;
/// Of more props than this, the menu lists the nearest. Any can be dragged.
const MOST_PROPS: usize = 20;

/// What the designer asks for a room, by its id.
pub enum Ask {
    TogglePin(usize),
    PinTheWayTo(usize),
    Change(Change),
}

#[derive(Default)]
pub struct RoomMenu {
    /// The room that it was last opened on.
    pub room: Option<usize>,
    /// The exit or the door that its pointed item is about.
    pub pointed: Option<Point>,
    options: Live<(Same<Picture>, usize, u64), Result<ReworkOptions, ReworkError>>,
}

impl RoomMenu {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx<'_>,
        picture: &Arc<Picture>,
        id: usize,
        is_pinned: bool,
    ) -> Option<Ask> {
        let (level, project) = (&picture.level, cx.snapshot());
        self.options.update(ui, (Same(Arc::clone(picture)), id, cx.revision), move |(picture, id, _), _| {
            Ok(project.rework_options(&picture.0.level, id))
        });
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        if ui.button(format!("Open the template {}", level.rooms[id].room)).clicked() {
            open_template(cx, &level.rooms[id].room);
        }
        ui.separator();
        let pin = if is_pinned { "Unpin this room" } else { "Pin this room" };
        let asks = [(pin, Ask::TogglePin(id)), ("Pin the way from the start to here", Ask::PinTheWayTo(id))];
        let ask = asks.into_iter().filter(|(text, _)| ui.button(*text).clicked()).last().map(|(_, ask)| ask);
        ui.separator();
        let no_options = ReworkOptions::default();
        let options = match self.options.get().filter(|_| self.options.is_current()) {
            Some(Err(refusal)) => {
                ui.set_max_width(320.0);
                ui.add(egui::Label::new(egui::RichText::new(sentence(&refusal.to_string())).weak()).wrap());
                return ask;
            }
            Some(Ok(options)) => options,
            None => &no_options,
        };
        let mut items = Items { cx, picture, id, change: None, pointed: None };
        items.rooms(ui, options);
        items.doors(ui, options);
        items.contents(ui);
        self.pointed = items.pointed;
        ask.or(items.change.map(Ask::Change))
    }
}

pub fn open_template(cx: &mut Cx<'_>, name: &str) {
    let template = Path::section("rooms").key(name);
    if cx.project.has(&template) {
        cx.select(template);
    } else {
        cx.notify(format!("The project no longer has the room {name}."));
    }
}

struct Items<'m, 'a> {
    cx: &'m Cx<'a>,
    picture: &'m Picture,
    id: usize,
    change: Option<Change>,
    pointed: Option<Point>,
}

/// A submenu that scrolls. With nothing in it, it is greyed, and its tooltip says `why`.
fn submenu(ui: &mut Ui, title: &str, why: Option<&str>, items: impl FnOnce(&mut Ui)) -> egui::Response {
    let list = |ui: &mut Ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ScrollArea::vertical().max_height(LIST_HEIGHT).min_scrolled_height(LIST_HEIGHT).show(ui, items);
    };
    match why {
        Some(why) => ui.add_enabled(false, egui::Button::new(title)).on_disabled_hover_text(why),
        None => ui.menu_button(title, list).response.accessible_name(title),
    }
}

fn room_name(level: &Level, id: usize) -> String {
    format!("{} (room {id})", level.rooms[id].room)
}

impl Items<'_, '_> {
    fn item(
        &mut self,
        ui: &mut Ui,
        text: String,
        at: Option<Point>,
        change: impl FnOnce() -> Change,
    ) -> egui::Response {
        let response = ui.button(text);
        self.pointed = at.filter(|_| response.hovered()).or(self.pointed);
        if response.clicked() {
            self.change = Some(change());
        }
        response
    }

    /// A list of templates, each with its picture as its tooltip.
    fn templates(&mut self, ui: &mut Ui, names: &[Name], change: impl Fn(Name) -> Change) {
        let project = self.cx.project;
        for (name, room) in names.iter().filter_map(|name| Some((name, project.rooms.get(name.as_str())?))) {
            self.item(ui, name.to_string(), None, || change(name.clone())).on_hover_ui(|ui| {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(96.0), Sense::hover());
                crate::look::room::thumbnail(ui, rect, project, room, None, None);
                ui.weak(room.types.join(", "));
            });
        }
    }

    fn rooms(&mut self, ui: &mut Ui, options: &ReworkOptions) {
        let (room, level) = (self.id, &self.picture.level);
        self.item(ui, "Swap it for another room".into(), None, || Change::Swap { room, with: None });
        let why =
            options.swaps.iter().all(Vec::is_empty).then_some("No other room has doors that match its neighbours'.");
        submenu(ui, "Swap it for", why, |ui| {
            let titles = [format!("Of the type {}", level.rooms[room].room_type), "Of other types".into()];
            for (title, names) in titles.into_iter().zip(&options.swaps).filter(|(_, names)| !names.is_empty()) {
                ui.weak(title);
                self.templates(ui, names, |with| Change::Swap { room, with: Some(with) });
            }
        });
        let why = options.exits.is_empty().then_some("It has no unused exit that another room can join.");
        submenu(ui, "Add a room", why, |ui| {
            for exit in &options.exits {
                let mut is_open = false;
                let response = submenu(ui, &self.exit_name(exit), None, |ui| {
                    is_open = true;
                    self.templates(ui, &exit.templates, |template| Change::Add {
                        host: room,
                        door: exit.door,
                        template,
                    });
                });
                self.pointed = (is_open || response.hovered()).then_some(exit.at.position).or(self.pointed);
            }
        });
        self.item(ui, "Remove this room".into(), None, || Change::Remove { room });
    }

    /// By where it lies on screen, and by its name or its number in the template.
    fn exit_name(&self, exit: &FreeExit) -> String {
        const SIDES: [&str; 8] =
            ["right", "upper right", "top", "upper left", "left", "lower left", "bottom", "lower right"];
        let (middle, at) = (self.picture.figures[self.id].middle, exit.at.position);
        let eighths = ((at.y - middle.y).atan2(at.x - middle.x) / std::f64::consts::FRAC_PI_4).round() as i32;
        let template = self.cx.project.rooms.get(self.picture.level.rooms[self.id].room.as_str());
        let door = template.and_then(|room| room.doors.get(exit.door));
        let side = door.and_then(|door| door.hatch).map_or(SIDES[eighths.rem_euclid(8) as usize], |hatch| hatch.name());
        let name = door.map(|door| door.name.clone()).filter(|name| !name.is_empty());
        format!("At the {side}: {}", name.unwrap_or_else(|| format!("door {}", exit.door + 1)))
    }

    fn doors(&mut self, ui: &mut Ui, options: &ReworkOptions) {
        let (id, picture) = (self.id, self.picture);
        let why = options.behind_walls.is_empty().then_some("None of its unused doors meets one of another room.");
        submenu(ui, "Open the wall to", why, |ui| {
            for &other in &options.behind_walls {
                let at = Some(picture.figures[other].middle);
                self.item(ui, room_name(&picture.level, other), at, || Change::Open { rooms: [id, other] });
            }
        });
        submenu(ui, "Wall up the door to", None, |ui| {
            for (door, placed) in picture.level.doors.iter().enumerate() {
                let Some(other) = placed.opposite(id) else { continue };
                self.item(ui, room_name(&picture.level, other), Some(placed.position), || Change::Close { door });
            }
        });
    }

    fn contents(&mut self, ui: &mut Ui) {
        let (room, level, near) = (self.id, &self.picture.level, self.picture.figures[self.id].middle);
        if !level.keys.is_empty() {
            let keys: Vec<_> = level.keys.iter().filter(|key| key.room != room).collect();
            submenu(ui, "Bring a key here", keys.is_empty().then_some("Every key is here."), |ui| {
                for key in keys {
                    let change = || Change::MoveKey { key: key.name.clone(), room, position: None };
                    self.item(ui, format!("The key {}", key.name), Some(key.position), change);
                }
            });
        }
        if !level.props.is_empty() {
            let why = level.props.iter().all(|prop| prop.room == room).then_some("Every prop is here.");
            submenu(ui, "Bring a prop here", why, |ui| {
                let mut props: Vec<_> = level.props.iter().enumerate().filter(|(_, prop)| prop.room != room).collect();
                props.sort_by(|a, b| a.1.position.distance(near).total_cmp(&b.1.position.distance(near)));
                for (prop, placed) in props.into_iter().take(MOST_PROPS) {
                    let text = format!("{}, from {}", placed.prop, room_name(level, placed.room));
                    self.item(ui, text, Some(placed.position), || Change::MoveProp { prop, room, near });
                }
            });
        }
    }
}
