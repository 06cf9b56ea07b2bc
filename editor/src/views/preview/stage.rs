//! The canvas of a level, generated or frozen, and what the pointer does on it.

use std::collections::BTreeSet;

use egui::{Align2, Color32, CursorIcon, Panel, Popup, PopupCloseBehavior, Pos2, Stroke, Ui, vec2};
use locolib::Name;
use locolib::level::{Constraints, Recipe};
use locolib::problem::Path;

use super::figure::{MOST_IN_DETAIL, Tone};
use super::notes::{self, Mark};
use super::picture::{self, Layers, Picture};
use super::{intensity, tools};
use crate::widgets::{Camera, Canvas, Icon, Scene, command_button};
use crate::{Command, Cx};

/// What the designer asks for a room, by its id.
pub enum Ask {
    TogglePin(usize),
    PinTheWayTo(usize),
    Swap(usize),
}

/// A level to show.
pub struct Subject<'a> {
    pub picture: &'a Picture,
    /// A frozen level has neither recipe nor pins.
    pub recipe: Option<&'a Recipe>,
    pub pins: Option<&'a BTreeSet<usize>>,
    /// Whether it is only the last level that there was, so that it is dimmed and takes no clicks.
    pub stale: bool,
}

pub struct Stage {
    pub camera: Camera,
    /// Where the canvas was last drawn.
    pub rect: egui::Rect,
    /// Whether a click pins a room, and does not open it.
    pub pinning: bool,
    /// Templates whose rooms are marked, because a chart led here.
    pub marked: Vec<Name>,
    layers: Layers,
    /// The room whose menu is open.
    menu: Option<usize>,
}

impl Default for Stage {
    fn default() -> Self {
        let (camera, marked, layers) = Default::default();
        Self { camera, rect: egui::Rect::ZERO, pinning: false, marked, layers, menu: None }
    }
}

impl Stage {
    /// The toolbar's controls for what is drawn.
    pub fn show_tools(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let stays_open = PopupCloseBehavior::CloseOnClickOutside;
        let menu = Popup::menu(&tools::menu_button(ui, Icon::Layers, "What to draw")).close_behavior(stays_open);
        menu.show(|ui| {
            ui.checkbox(&mut self.layers.main_path, "Main path");
            ui.checkbox(&mut self.layers.names, "Names");
            ui.checkbox(&mut self.layers.markers, "Markers");
            ui.checkbox(&mut self.layers.intensity, "Intensity");
        });
        command_button(ui, cx, Command::Frame, Icon::Scan, "", false);
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, subject: &Subject<'_>) -> Option<Ask> {
        let (picture, no_limits) = (subject.picture, Constraints::default());
        let limits = subject.recipe.map_or(&no_limits, |recipe| &recipe.constraints);
        let strip = (self.layers.intensity && !subject.stale).then(|| {
            let panel = Panel::bottom("intensity").resizable(false).exact_size(intensity::HEIGHT);
            panel.frame(egui::Frame::NONE).show(ui, |ui| intensity::Strip::new(ui, picture)).inner
        });
        let frame = || Some(picture::framed(picture.bounds, limits));
        let mut canvas = Canvas::show(ui, cx, "Level canvas", &mut self.camera, frame);
        if canvas.response.dragged() && !canvas.panning {
            canvas.pan(&mut self.camera);
        }
        self.rect = canvas.rect;
        let pointer = canvas.pointer().filter(|_| !subject.stale && !canvas.response.dragged());
        let under_pointer = pointer.and_then(|point| picture.room_at(point));
        if canvas.response.secondary_clicked() {
            self.menu = under_pointer;
        }
        let in_menu = self.menu.filter(|&id| id < picture.figures.len() && canvas.response.context_menu_opened());
        let lit = in_menu.or(under_pointer).or(strip.as_ref().and_then(|strip| strip.hovered));

        picture::paint_limits(&canvas, limits);
        self.paint(&canvas, subject, lit);
        if subject.stale {
            canvas.painter.rect_filled(canvas.rect, 0.0, canvas.colours.canvas.gamma_multiply(0.75));
            return None;
        }
        self.annotate(&canvas, subject);
        if let Some(strip) = &strip {
            strip.paint(picture, lit);
        }

        let mut ask = None;
        let pins = subject.pins.is_some() && (self.pinning || ui.input(|input| input.modifiers.shift));
        let targets = [(&canvas.response, under_pointer)].into_iter();
        for (response, id) in targets.chain(strip.iter().map(|strip| (&strip.response, strip.hovered))) {
            let Some(id) = id.filter(|_| in_menu.is_none() && !canvas.panning) else { continue };
            ui.set_cursor_icon(CursorIcon::PointingHand);
            response.clone().on_hover_ui_at_pointer(|ui| notes::explain(ui, &picture.level, subject.recipe, id));
            match (response.clicked(), pins) {
                (true, true) => ask = Some(Ask::TogglePin(id)),
                (true, false) => open_template(cx, &picture.level.rooms[id].room),
                _ => {}
            }
        }
        if let Some(id) = self.menu.filter(|&id| id < picture.figures.len()) {
            canvas.response.context_menu(|ui| ask = room_menu(ui, cx, subject, id));
        }
        ask
    }

    fn paint(&self, scene: &Scene, subject: &Subject<'_>, lit: Option<usize>) {
        let (picture, colours) = (subject.picture, scene.colours);
        let (rooms, in_view) = (&picture.level.rooms, picture.paint_rooms(scene));
        let is_pinned = |id: &usize| subject.pins.is_some_and(|pins| pins.contains(id));
        let pinned: Vec<_> = in_view.iter().copied().filter(is_pinned).take(MOST_IN_DETAIL).collect();
        let is_marked = |&&id: &&usize| self.marked.contains(&rooms[id].room);
        for &id in in_view.iter().take_while(|_| !self.marked.is_empty()).filter(is_marked).take(MOST_IN_DETAIL) {
            picture.figures[id].paint(scene, Color32::TRANSPARENT, Stroke::new(3.0, colours.warning));
        }
        for &id in &pinned {
            picture.figures[id].paint(scene, Color32::TRANSPARENT, Stroke::new(2.5, colours.text));
        }
        if let Some(id) = lit {
            picture.figures[id].paint(scene, colours.text.gamma_multiply(0.1), Stroke::new(2.5, colours.accent));
        }
        picture.paint_details(scene, &in_view, &pinned, self.layers);
    }

    /// The legend, the scale and what to do next.
    fn annotate(&self, scene: &Scene, subject: &Subject<'_>) {
        let (picture, colours) = (subject.picture, scene.colours);
        let tones = Tone::ALL.into_iter().zip(picture.tones).filter(|&(_, rooms)| rooms > 0);
        let tones = tones.map(|(tone, rooms)| (Mark::Area, tone.colour(colours), format!("{rooms} {}", tone.name())));
        let marked = (!self.marked.is_empty()).then(|| (Mark::Area, colours.warning, self.marked.join(", ")));
        let lines = [
            (true, (Mark::Line(3.0), colours.door, "door".into())),
            (!picture.level.walls.is_empty(), (Mark::Line(3.0), colours.weak, "walled door".into())),
            (self.layers.main_path, (Mark::Line(1.0), colours.text.gamma_multiply(0.7), "main path".into())),
        ];
        let lines = lines.into_iter().filter_map(|(drawn, entry)| drawn.then_some(entry));
        notes::legend(scene, tones.chain(marked).chain(lines));
        paint_scale(scene);
        scene.hint(match (subject.pins, self.pinning) {
            (None, _) => "Click a room to open its template. Drag to pan, scroll to zoom.",
            (Some(pins), _) if !pins.is_empty() => "Redraw keeps the pinned rooms and draws the others again.",
            (_, true) => "Click the rooms to keep, then Redraw.",
            (_, false) => "Click a room to open its template. Right-click to pin or swap it.",
        });
    }
}

/// A bar of a round length, in the lower right corner.
fn paint_scale(scene: &Scene) {
    let longest = 90.0 / scene.camera.zoom;
    let power = 10f64.powf(longest.log10().floor());
    let length = [5.0, 2.0].into_iter().map(|step| step * power).find(|&length| length <= longest).unwrap_or(power);
    let right = scene.rect.right_bottom() - vec2(12.0, 12.0);
    let left = Pos2 { x: right.x - (length * scene.camera.zoom) as f32, ..right };
    scene.label(right - vec2(0.0, 3.0), Align2::RIGHT_BOTTOM, format!("{} units", length as f32), scene.colours.weak);
    scene.painter.line_segment([left, right], (2.0, scene.colours.weak));
}

fn open_template(cx: &mut Cx<'_>, name: &str) {
    let template = Path::section("rooms").key(name);
    if cx.project.has(&template) {
        cx.select(template);
    } else {
        cx.notify(format!("The project no longer has the room {name}."));
    }
}

fn room_menu(ui: &mut Ui, cx: &mut Cx<'_>, subject: &Subject<'_>, id: usize) -> Option<Ask> {
    let name = &subject.picture.level.rooms[id].room;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    if ui.button(format!("Open the template {name}")).clicked() {
        open_template(cx, name);
    }
    let pin = if subject.pins?.contains(&id) { "Unpin this room" } else { "Pin this room" };
    ui.separator();
    let asks = [
        (pin, Ask::TogglePin(id)),
        ("Pin the way from the start to here", Ask::PinTheWayTo(id)),
        ("Swap it for another room", Ask::Swap(id)),
    ];
    asks.into_iter().filter(|(text, _)| ui.button(*text).clicked()).last().map(|(_, ask)| ask)
}
