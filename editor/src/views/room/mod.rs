//! The room editor: an outline, its doors and its markers, on a canvas.

mod art;
mod commands;
mod drag;
mod draw;
mod frame;
mod grip;
mod select;
mod side;
mod snap;
mod solid;
mod tools;

use egui::{Align2, Panel, Ui, vec2};
use locolib::geometry::Rect;
use locolib::problem::Path;
use locolib::rooms::Room;

use super::view::View;
use crate::look::{room as paint, room_colour};
use crate::theme::MARGIN;
use crate::tiles::paint_sprites;
use crate::widgets::{Camera, Canvas, Icon, command_button, glyph, number, toolbar};
use crate::{Command, Cx, Place};
pub use commands::offer_room_commands;
use grip::Grip;
use locolib::rooms::edit::{self, At, Combine, Parts};
use snap::Snap;

const SOLID: &str = "3D";

/// What the canvas shows of a room that has no outline yet.
const BLANK: Rect = Rect { min: [-2.0, -2.0], max: [22.0, 16.0] };

#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Select,
    Outline,
    Circle,
    Polygon,
    Arc,
    Door,
    Marker,
}

impl Tool {
    /// Whether it draws a whole shape.
    fn draws(self) -> bool {
        matches!(self, Self::Outline | Self::Circle | Self::Polygon)
    }
}

const TOOLS: [(Tool, Command, Icon, &str); 7] = [
    (Tool::Select, Command::SelectTool, Icon::MousePointer2, ""),
    (Tool::Door, Command::DoorTool, Icon::DoorOpen, "Door"),
    (Tool::Marker, Command::MarkerTool, Icon::MapPin, "Marker"),
    (Tool::Outline, Command::OutlineTool, Icon::PenTool, "Outline"),
    (Tool::Circle, Command::CircleTool, Icon::Circle, ""),
    (Tool::Polygon, Command::PolygonTool, Icon::Hexagon, ""),
    (Tool::Arc, Command::ArcTool, Icon::Spline, ""),
];

const COMBINATIONS: [(Combine, Command, Icon); 2] =
    [(Combine::Add, Command::AddShape, Icon::SquaresUnite), (Combine::Cut, Command::CutShape, Icon::SquaresSubtract)];

const ARRANGEMENTS: [(Command, Icon); 3] = [
    (Command::TurnRight, Icon::RotateCw),
    (Command::FlipAcross, Icon::FlipHorizontal2),
    (Command::FlipOver, Icon::FlipVertical2),
];

/// The room editor.
pub struct RoomView {
    /// The room that the camera, the tool and the draft belong to.
    room: String,
    camera: Camera,
    /// Where the canvas was last drawn.
    rect: egui::Rect,
    tool: Tool,
    /// The corners of an outline that is not yet closed.
    draft: Vec<At>,
    /// What a shape that is drawn does to the outline, if it does not replace it.
    combine: Option<Combine>,
    /// Of the next regular polygon.
    sides: usize,
    drag: Option<drag::Drag>,
    /// The size or the angle that a drag of the frame has come to.
    readout: String,
    picture: art::Picture,
    side: side::Side,
    solid: solid::Solid,
    step: f64,
    to_grid: bool,
    to_angles: bool,
}

impl Default for RoomView {
    fn default() -> Self {
        let (room, camera, tool, draft, combine, drag, readout, picture, side, solid) = Default::default();
        let rect = egui::Rect::ZERO;
        Self {
            room,
            camera,
            rect,
            tool,
            draft,
            combine,
            sides: 6,
            drag,
            readout,
            picture,
            side,
            solid,
            step: 1.0,
            to_grid: true,
            to_angles: false,
        }
    }
}

impl View for RoomView {
    fn tabs(&self, selection: &Path) -> &'static [&'static str] {
        if selection.key_at(0) == Some("rooms") && selection.key_at(1).is_some() { &["Shape", SOLID] } else { &[] }
    }

    fn tab_for(&self, place: &Path) -> Option<&'static str> {
        (place.key_at(0) == Some("rooms") && place.key_at(2).is_some()).then_some("Shape")
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, tab: &str) {
        let Some((name, room)) = cx.item().and_then(|name| cx.project.rooms.get_key_value(name)) else { return };
        if self.room != *name {
            self.room.clone_from(name);
            (self.camera, self.tool, self.draft, self.combine, self.drag, self.side, self.solid) = Default::default();
        }
        if tab == SOLID {
            return self.solid.show(ui, cx, name, room);
        }
        self.picture.update(ui, cx.folder, room.art.as_ref());
        toolbar(ui, |ui| self.show_tools(ui, cx, room));
        let (free, shift) = ui.input(|i| (i.modifiers.command || i.modifiers.alt, i.modifiers.shift));
        let grid = (self.to_grid && !free).then_some(self.step);
        let snap = Snap { grid, angles: shift || self.to_angles && !free };
        let lifted = side::is_needed(room).then(|| {
            let panel = Panel::bottom("side view").resizable(false).exact_size(side::HEIGHT).frame(egui::Frame::NONE);
            panel.show(ui, |ui| self.side.show(ui, cx, room, snap)).inner
        });

        let art = self.picture.rect(room.art.as_ref());
        let content = || {
            let corners = room.outline.iter().copied().chain(art.into_iter().flat_map(|art| [art.min, art.max]));
            edit::bounds(&corners.collect::<Vec<_>>()).or(Some(BLANK))
        };
        let mut canvas = Canvas::show(ui, cx, "Room canvas", &mut self.camera, content);
        self.rect = canvas.rect;
        // Once work begins, the view must hold still under the pointer.
        self.camera.follows &= !canvas.response.is_pointer_button_down_on() && !canvas.response.clicked();

        let lifted = lifted.flatten().map(|room| ("change an elevation".to_owned(), room));
        let changed = self.use_tool(&mut canvas, cx, room, snap).or(lifted);
        let shown = changed.as_ref().map_or(room, |(_, room)| room);
        self.paint(&canvas, cx, shown);
        self.paint_tool(&canvas, cx, shown, snap);
        if let Some((label, room)) = changed {
            cx.set(&label, |project| &mut project.rooms, name, room);
        } else if self.drag.is_none() {
            commands::offer(cx, self.step);
        }
        if !room.outline.is_empty() && cx.command(Command::SelectAll) {
            (self.tool, self.combine) = (Tool::Select, None);
            select::select_parts(cx, &Parts::all(room));
        }
    }
}

impl RoomView {
    /// Where a point of the room in view is on screen.
    pub fn on_screen(&self, point: [f64; 2]) -> egui::Pos2 {
        self.camera.to_screen(self.rect, point.into())
    }

    /// Where an elevation is in the side view, at a distance around the outline from its first corner.
    pub fn on_side(&self, around: f64, elevation: f64) -> Option<egui::Pos2> {
        self.side.on_screen(around, elevation)
    }

    fn show_tools(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, room: &Room) {
        // Until there is an outline, drawing one is all that can be done.
        let blank = room.outline.is_empty();
        if blank {
            (self.tool, self.combine) = (if self.tool.draws() { self.tool } else { Tool::Outline }, None);
        }
        for (tool, command, ..) in TOOLS {
            if (tool.draws() || !blank) && cx.command(command) {
                self.draft.retain(|_| tool == Tool::Outline);
                (self.tool, self.combine) = (tool, self.combine.filter(|_| tool.draws()));
            }
        }
        for (how, command, _) in COMBINATIONS {
            if !blank && cx.command(command) {
                self.combine = Some(how).filter(|_| self.combine != Some(how));
                self.tool = if self.tool.draws() { self.tool } else { Tool::Outline };
            }
        }
        ui.spacing_mut().item_spacing.x = 2.0;
        for (tool, command, icon, text) in TOOLS {
            if tool == Tool::Outline {
                ui.separator();
            }
            command_button(ui, cx, command, icon, text, self.tool == tool);
            if tool == Tool::Polygon && self.tool == tool {
                ui.add(number(&mut self.sides, 3..=64).suffix(" sides")).accessible_name("Sides");
            }
        }
        for (how, command, icon) in COMBINATIONS {
            command_button(ui, cx, command, icon, "", self.combine == Some(how));
        }
        ui.separator();
        ARRANGEMENTS.into_iter().for_each(|(command, icon)| drop(command_button(ui, cx, command, icon, "", false)));
        ui.separator();
        let grid = ui.toggle_value(&mut self.to_grid, glyph(Icon::Magnet)).accessible_name("Snap to the grid");
        grid.on_hover_text("Snap to the grid. Hold Ctrl to move freely.");
        let step = ui.add(number(&mut self.step, 0.001..=1000.0).speed(0.01).min_size(vec2(40.0, 0.0)));
        step.accessible_name("Grid step").on_hover_text("The grid's step, in units.");
        let angles = ui.toggle_value(&mut self.to_angles, glyph(Icon::TriangleRight));
        let tip = format!("Keep edges to multiples of {}°. Holding Shift does the same.", Snap::ANGLE);
        angles.accessible_name("Snap to angles").on_hover_text(tip);
        ui.separator();
        command_button(ui, cx, Command::Frame, Icon::Scan, "", false);
    }

    fn paint(&self, canvas: &Canvas, cx: &Cx<'_>, room: &Room) {
        let (colours, place) = (canvas.colours, cx.item_place());
        canvas.grid(self.step);
        let above =
            cx.shelves.shelf.above(&self.room, &room.asset).inspect(|above| above.paint(canvas, Default::default()));
        let tiles = cx.tiles.room(&self.room);
        paint_sprites(canvas, tiles.map(|sprite| (sprite, Default::default())));
        self.picture.draw(canvas, room.art.as_ref());
        let replacing = self.tool.draws() && (self.combine.is_none() || self.drag.is_some());
        let colour = room_colour(cx.project, room, colours).gamma_multiply(if replacing { 0.4 } else { 1.0 });
        paint::outline(canvas, &room.outline, colour, room.art.is_some() || above.is_some() || tiles.is_some());

        let (selected, parts) = (Grip::selected(cx.selection, room), cx.selection.room_parts(room));
        let colour_of = |grip: Grip, usual| match cx.problems.severity_in(&grip.place(&place)) {
            Some(severity) => colours.severity(severity),
            None if grip.is_in(&parts, room) => colours.accent,
            None => usual,
        };
        for (index, door) in room.doors.iter().enumerate() {
            let width = crate::text::brief(edit::door_width(door));
            let name = if door.name.is_empty() { format!("Door {}", index + 1) } else { door.name.clone() };
            let label = if selected == Some(Grip::Door(index)) { format!("{name}, {width} wide") } else { name };
            paint::door(canvas, &room.outline, door, &label, colour_of(Grip::Door(index), colours.door));
        }
        for (index, marker) in room.markers.iter().enumerate() {
            paint::marker(canvas, marker, colour_of(Grip::Marker(index), colours.key));
        }
        if let Some([width, height]) = edit::bounds(&room.outline).map(|it| it.size().map(crate::text::brief)) {
            canvas.label(
                canvas.rect.min + vec2(MARGIN, MARGIN),
                Align2::LEFT_TOP,
                format!("{width} × {height} units"),
                colours.weak,
            );
        }
        if let Some(fault) = self
            .picture
            .fault()
            .map(|it| it.to_string())
            .or_else(|| Some(crate::widgets::sentence(&cx.tiles.fault(&self.room)?)))
        {
            canvas.label(canvas.rect.min + vec2(MARGIN, 3.0 * MARGIN), Align2::LEFT_TOP, fault, colours.warning);
        }
    }
}
