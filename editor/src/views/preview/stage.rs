//! The canvas of a level, generated or frozen, and what the pointer does on it.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{Align2, Color32, CursorIcon, Panel, Popup, PopupCloseBehavior, Pos2, Response, Stroke, Ui, vec2};
use locolib::level::{Change, Constraints, Recipe};
use locolib::{Name, Project};

use super::carry::Hand;
use super::figure::MOST_IN_DETAIL;
use super::legend::{self, Mark};
use super::menu::{Ask, RoomMenu, open_template};
use super::notes;
use super::picture::{self, Layers, Picture};
use super::solid::Solid;
use super::tour::Tour;
use super::{intensity, tools};
use crate::live::Live;
use crate::solid::Same;
use crate::solid::{Look, Viewport};
use crate::theme::{Colours, MARGIN, RADIUS};
use crate::tiles::{Sprite, TileArt, paint_sprites};
use crate::widgets::{Camera, Canvas, Icon, Scene, command_button, toolbar};
use crate::{Command, Cx};

/// With more rooms than this in view, each is too small for its tiles to show.
const MOST_WITH_TILES: usize = 4000;

/// The picture of each room of a level, by id.
type Tiles = Live<(Same<Picture>, Same<TileArt>), Vec<Option<Sprite>>>;

/// A level to show.
pub struct Subject<'a> {
    pub picture: &'a Arc<Picture>,
    /// A frozen level has no recipe.
    pub recipe: Option<&'a Recipe>,
    pub pins: &'a BTreeSet<usize>,
    /// Whether it is only the last level that there was, so that it is dimmed and takes no clicks.
    pub stale: bool,
}

/// A canvas or a viewport that has been drawn.
struct Shown {
    scene: Scene,
    response: Response,
    under_pointer: Option<usize>,
    lit: Option<usize>,
    /// What a drag that has just ended asks for.
    dropped: Option<Change>,
}

pub struct Stage {
    pub camera: Camera,
    /// Where the canvas was last drawn.
    pub rect: egui::Rect,
    /// Whether a click pins a room, and does not open it.
    pub pinning: bool,
    /// Templates whose rooms are marked, because a chart led here.
    pub marked: Vec<Name>,
    pub solid: Solid,
    /// The walk that takes the place of the canvas, while there is one.
    pub tour: Option<Tour>,
    is_3d: bool,
    /// Whether what lies above the floor is cut away in 3D.
    is_cut: bool,
    /// The number of the floor in view.
    floor: i32,
    layers: Layers,
    menu: RoomMenu,
    hand: Hand,
    tiles: Tiles,
}

impl Default for Stage {
    fn default() -> Self {
        let (camera, pinning, marked, solid, tour, is_3d, is_cut, floor, layers, menu, hand) = Default::default();
        Self {
            camera,
            rect: egui::Rect::ZERO,
            tiles: Live::default(),
            pinning,
            marked,
            solid,
            tour,
            is_3d,
            is_cut,
            floor,
            layers,
            menu,
            hand,
        }
    }
}

impl Stage {
    /// The toolbar's controls for what is drawn.
    pub fn show_tools(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let stays_open = PopupCloseBehavior::CloseOnClickOutside;
        let menu = Popup::menu(&tools::menu_button(ui, Icon::Layers, "What to draw")).close_behavior(stays_open);
        menu.show(|ui| {
            ui.checkbox(&mut self.layers.main_path, "Main path");
            ui.checkbox(&mut self.layers.branches, "Branches and joins");
            ui.checkbox(&mut self.layers.props, "Props");
            ui.checkbox(&mut self.layers.names, "Names");
            ui.checkbox(&mut self.layers.markers, "Markers");
            ui.checkbox(&mut self.layers.intensity, "Intensity");
            ui.checkbox(&mut self.layers.models, "Tiles and models in the plan");
        });
        command_button(ui, cx, Command::Frame, Icon::Scan, "", false);
        self.is_3d ^= cx.command(Command::ThreeD);
        command_button(ui, cx, Command::ThreeD, Icon::Box, "3D", self.is_3d);
    }

    /// Shows the walk in place of the whole tab, and tells whether there is one.
    pub fn show_tour(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> bool {
        let escapes = !ui.any_popup_open() && ui.input(|input| input.key_pressed(egui::Key::Escape));
        self.tour.take_if(|_| cx.command(Command::WalkLevel) || escapes);
        let Some(tour) = &mut self.tour else { return false };
        toolbar(ui, |ui| {
            command_button(ui, cx, Command::WalkLevel, Icon::Footprints, "Stop walking", true);
            ui.separator();
            tour.show_tools(ui, cx);
        });
        tour.show(ui, cx);
        true
    }

    /// The controls in the canvas's corner, for floors and for what only 3D has.
    fn show_corner(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, picture: &Picture) {
        self.is_cut |= tools::step_floor(ui, cx, picture, &mut self.floor) && self.is_3d;
        if picture.floors.count() == 1 && !self.is_3d {
            return;
        }
        let layout = egui::Layout::right_to_left(egui::Align::Min);
        let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(self.rect.shrink(MARGIN)).layout(layout));
        egui::Frame::new().fill(Colours::of(&ui).panel).corner_radius(RADIUS).inner_margin(3).show(&mut ui, |ui| {
            ui.horizontal(|ui| {
                tools::floor_tools(ui, cx, picture, self.floor);
                if self.is_3d {
                    command_button(ui, cx, Command::CutAway, Icon::Scissors, "Cut away", self.is_cut);
                    command_button(ui, cx, Command::WalkLevel, Icon::Footprints, "Walk", false);
                }
            });
        });
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, subject: &Subject<'_>) -> Option<Ask> {
        let picture = subject.picture;
        let strip = (self.layers.intensity && !subject.stale).then(|| {
            let panel = Panel::bottom("intensity").resizable(false).exact_size(intensity::HEIGHT);
            panel.frame(egui::Frame::NONE).show(ui, |ui| intensity::Strip::new(ui, picture)).inner
        });
        let pointed = strip.as_ref().and_then(|strip| strip.hovered);
        let shown = if self.is_3d {
            self.show_solid(ui, cx, subject, pointed)?
        } else {
            self.show_plan(ui, cx, subject, pointed)
        };
        let Shown { scene, response, under_pointer, lit, dropped } = shown;
        self.rect = scene.rect;
        if subject.stale {
            scene.painter.rect_filled(scene.rect, 0.0, scene.colours.canvas.gamma_multiply(0.75));
            return None;
        }
        self.show_corner(ui, cx, picture);
        if response.secondary_clicked() {
            self.menu.room = under_pointer;
        }
        if let Some(strip) = &strip {
            strip.paint(picture, lit);
        }

        let mut ask = dropped.map(Ask::Change);
        let pins = self.pinning || ui.input(|input| input.modifiers.shift);
        let targets = [(&response, under_pointer)].into_iter();
        for (target, id) in targets.chain(strip.iter().map(|strip| (&strip.response, strip.hovered))) {
            let Some(id) = id.filter(|_| !response.context_menu_opened() && !response.dragged()) else { continue };
            ui.set_cursor_icon(CursorIcon::PointingHand);
            target.clone().on_hover_ui_at_pointer(|ui| notes::explain(ui, &picture.level, subject.recipe, id));
            match (target.clicked(), pins) {
                (true, true) => ask = Some(Ask::TogglePin(id)),
                (true, false) => open_template(cx, &picture.level.rooms[id].room),
                _ => {}
            }
        }
        self.menu.pointed = None;
        if let Some(id) = self.menu.room.filter(|&id| id < picture.figures.len()) {
            response.context_menu(|ui| ask = self.menu.show(ui, cx, picture, id, subject.pins.contains(&id)));
        }
        ask
    }

    /// The room whose menu is open, or else the one under the pointer.
    fn lit(&self, response: &Response, picture: &Picture, pointed: Option<usize>) -> Option<usize> {
        self.menu.room.filter(|&id| id < picture.figures.len() && response.context_menu_opened()).or(pointed)
    }

    /// `pointed` is a room that is pointed at elsewhere.
    fn show_plan(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, subject: &Subject<'_>, pointed: Option<usize>) -> Shown {
        let (picture, no_limits) = (subject.picture, Constraints::default());
        let limits = subject.recipe.map_or(&no_limits, |recipe| &recipe.constraints);
        if !subject.stale && cx.command(Command::WalkLevel) {
            self.is_3d = true;
            cx.run(Command::WalkLevel);
        }
        let frame = || Some(picture::framed(picture.bounds, limits));
        let mut canvas = Canvas::show(ui, cx, "Level canvas", &mut self.camera, frame);
        let carries = !subject.stale && self.hand.grasp(&canvas, picture, picture.floor(self.floor), self.layers.props);
        let pans = canvas.response.dragged() && !carries;
        if pans && !canvas.panning {
            canvas.pan(&mut self.camera);
        }
        let pointer = canvas.pointer().filter(|_| !subject.stale && !pans && !canvas.panning);
        let under_pointer = pointer.and_then(|point| picture.room_at(point, Some(picture.floor(self.floor))));
        let lit = self.lit(&canvas.response, picture, under_pointer.or(pointed));
        picture::paint_limits(&canvas, limits);
        self.ask_for_tiles(ui, cx, picture);
        self.paint(&canvas, cx, subject, lit);
        if !subject.stale {
            self.annotate(&canvas, cx.project, subject);
        }
        if let Some(point) = self.menu.pointed {
            canvas.painter.circle_stroke(canvas.to_screen(point), 12.0, (2.5, canvas.colours.accent));
        }
        let dropped = self.hand.show(&canvas, picture, under_pointer);
        Shown { scene: canvas.scene, response: canvas.response, under_pointer, lit, dropped }
    }

    /// `None` until the first drawing is ready.
    fn show_solid(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx<'_>,
        subject: &Subject<'_>,
        pointed: Option<usize>,
    ) -> Option<Shown> {
        let built = self.solid.update(ui, cx, subject.picture);
        let is_current = built.as_ref().is_some_and(|built| Arc::ptr_eq(&built.picture, subject.picture));
        if !subject.stale && cx.command(Command::WalkLevel) {
            match built.clone().filter(|_| is_current) {
                Some(built) => self.tour = Tour::new(built),
                None => cx.run(Command::WalkLevel),
            }
            ui.request_repaint();
        }
        let (built, viewport) = (built?, Viewport::new(ui, "Level in 3D"));
        self.is_cut ^= cx.command(Command::CutAway);
        self.solid.orbit.follows |= cx.command(Command::Frame);
        self.solid.orbit.steer(&viewport.response, built.drawing.bounds);
        let eye = self.solid.orbit.eye();
        let cut = if self.is_cut { built.cut(built.picture.floor(self.floor)) } else { f64::INFINITY };
        let pointer =
            viewport.response.hover_pos().filter(|_| is_current && !subject.stale && !viewport.response.dragged());
        let under_pointer =
            pointer.and_then(|at| built.drawing.assembly.pick(eye.position, eye.ray(viewport.scene.rect, at), cut));
        let lit = self.lit(&viewport.response, subject.picture, under_pointer.or(pointed));
        let look = Look { eye, cut, lit, heat: self.layers.intensity };
        viewport.draw(cx.shelves, &built.drawing, look);
        built.mark(&viewport, &look, self.layers, subject.pins.iter().copied().filter(|_| is_current));
        viewport.scene.hint("Drag to turn, right-drag to pan, scroll to zoom. Click a room to open its template.");
        Some(Shown { scene: viewport.scene, response: viewport.response, under_pointer, lit, dropped: None })
    }

    fn ask_for_tiles(&mut self, ctx: &egui::Context, cx: &Cx<'_>, picture: &Arc<Picture>) {
        if cx.tiles.is_empty() {
            return self.tiles = Live::default();
        }
        let (inputs, context) = ((Same(Arc::clone(picture)), Same(Arc::clone(cx.tiles))), ctx.clone());
        self.tiles.update(ctx, inputs, move |(picture, art), _| Ok(art.0.level(&context, &picture.0.level, 1024)));
    }

    fn paint(&self, scene: &Scene, cx: &Cx<'_>, subject: &Subject<'_>, lit: Option<usize>) {
        let (picture, colours) = (subject.picture, scene.colours);
        let (rooms, floor) = (&picture.level.rooms, picture.floor(self.floor));
        let in_view = picture.paint_rooms(scene, cx.project, floor, self.layers.models.then_some(&*cx.shelves.shelf));
        if let Some(sprites) = self.tiles.get().filter(|_| self.layers.models && self.tiles.is_current()) {
            let near = in_view.iter().filter(|_| in_view.len() <= MOST_WITH_TILES);
            paint_sprites(scene, near.filter_map(|&id| Some((sprites[id].as_ref()?, rooms[id].pose()))));
        }
        let is_pinned = |id: &usize| subject.pins.contains(id);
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
        picture.paint_details(scene, floor, &in_view, &pinned, self.layers);
    }

    /// The legend, the scale and what to do next.
    fn annotate(&self, scene: &Scene, project: &Project, subject: &Subject<'_>) {
        let (picture, colours) = (subject.picture, scene.colours);
        let marked = (!self.marked.is_empty()).then(|| (Mark::Ring, colours.warning, self.marked.join(", ")));
        let has_pins = !subject.pins.is_empty();
        let pinned = has_pins.then(|| (Mark::Badge(Icon::Pin), colours.accent, "pinned".to_owned()));
        let entries = picture.legend(project, self.layers, colours).into_iter().chain(marked).chain(pinned);
        legend::paint(scene, picture.floors.count() > 1, entries);
        paint_scale(scene);
        scene.hint(match (has_pins, self.pinning) {
            (true, _) => "Redraw keeps the pinned rooms and draws the others again.",
            (_, true) => "Click the rooms to keep, then Redraw.",
            (_, false) => {
                "Click a room to open its template. Right-click to rework it. Drag a key or a prop to move it."
            }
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
    let unit = if length == 1.0 { "unit" } else { "units" };
    scene.label(right - vec2(0.0, 3.0), Align2::RIGHT_BOTTOM, format!("{} {unit}", length as f32), scene.colours.weak);
    scene.painter.line_segment([left, right], (2.0, scene.colours.weak));
}
