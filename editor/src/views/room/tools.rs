//! What the pointer does on the room canvas, tool by tool, and the tools that place doors and markers.

use egui::{Align2, CursorIcon, Key, PointerButton, vec2};
use locolib::rooms::edit::{self, At};
use locolib::rooms::{Door, Marker, Room};

use super::drag::{Change, Drag, pointer};
use super::grip::{Grip, REACH};
use super::snap::Snap;
use super::{RoomView, Tool};
use crate::Cx;
use crate::look::room as paint;
use crate::theme::MARGIN;
use crate::widgets::Canvas;

/// How near an edge the door tool must be, in points on screen.
const DOOR_REACH: f64 = 40.0;

impl RoomView {
    pub(super) fn use_tool(&mut self, canvas: &mut Canvas, cx: &mut Cx<'_>, room: &Room, snap: Snap) -> Change {
        let ctx = canvas.response.ctx.clone();
        let covered = ctx.any_popup_open() || ctx.memory(|memory| memory.top_modal_layer().is_some());
        let pressed = |key| !covered && !ctx.text_edit_focused() && ctx.input(|input| input.key_pressed(key));
        if pressed(Key::Escape) {
            let undone = self.drag.take().and_then(|drag| drag.held);
            if self.draft.is_empty() && undone.is_none() {
                (self.tool, self.combine) = (Tool::Select, None);
                cx.select(cx.item_place());
            }
            self.draft.clear();
            return undone.map(|held| (held.label(), held.room));
        }
        if canvas.response.drag_started_by(PointerButton::Primary) && !canvas.panning {
            let origin = ctx.input(|input| input.pointer.press_origin()).map(|at| At::from(canvas.to_world(at)));
            self.drag = origin.map(|from| Drag { from, held: None });
        }
        let change = match self.tool {
            Tool::Select => self.select(canvas, cx, room, snap),
            Tool::Outline | Tool::Circle | Tool::Polygon => self.draw(canvas, cx, room, snap, pressed(Key::Enter)),
            Tool::Arc => self.bend(canvas, cx, room, snap),
            Tool::Door => self.place_door(canvas, cx, room, snap),
            Tool::Marker => pointer(canvas).filter(|_| canvas.response.clicked()).map(|at| {
                let mut room = room.clone();
                cx.select(Grip::Marker(room.markers.len()).place(&cx.item_place()));
                let new = edit::new_marker(snap.point(at));
                room.markers.push(Marker { tag: room.markers.last().unwrap_or(&new).tag.clone(), ..new });
                ("add a marker".to_owned(), room)
            }),
        };
        if !canvas.response.dragged() {
            self.drag = None;
        }
        change
    }

    pub(super) fn grip_at(&self, canvas: &Canvas, cx: &Cx<'_>, room: &Room, point: At) -> Option<Grip> {
        let art = self.picture.rect(room.art.as_ref());
        Grip::at(point, REACH / canvas.camera.zoom, room, Grip::selected(cx.selection, room), art)
    }

    /// The door that a click would place, or that the drag spans.
    fn next_door(&self, canvas: &Canvas, cx: &Cx<'_>, room: &Room, snap: Snap) -> Option<Door> {
        let to = pointer(canvas)?;
        let from = self.drag.as_ref().map_or(to, |drag| drag.from);
        let edge = edit::nearest_edge(&room.outline, from);
        let edge = edge.filter(|edge| edge.distance(from) * canvas.camera.zoom <= DOOR_REACH)?;
        let mut door = edit::usual_door(cx.project.kit());
        let ends = [from, to].map(|end| snap.length(edge.offset(end)).min(edge.length()));
        if (ends[0] - ends[1]).abs() * canvas.camera.zoom > REACH {
            (door.from, door.to) = (edge.at(ends[0]), edge.at(ends[1]));
        } else {
            door.to[0] = door.to[0].min(edge.length());
            let start = snap.length(edge.offset(from) - door.to[0] / 2.0);
            edge.seat(&mut door, start);
        }
        Some(door)
    }

    fn door_pointed_at(&self, canvas: &Canvas, cx: &Cx<'_>, room: &Room) -> Option<Grip> {
        self.grip_at(canvas, cx, room, pointer(canvas)?)
            .filter(|grip| matches!(grip, Grip::Door(_) | Grip::DoorEnd(..)))
    }

    fn place_door(&self, canvas: &Canvas, cx: &mut Cx<'_>, room: &Room, snap: Snap) -> Change {
        let released = canvas.response.clicked() || canvas.response.drag_stopped() && self.drag.is_some();
        let door = self.next_door(canvas, cx, room, snap).filter(|_| released)?;
        // A click on a door that is there already is for that door.
        if let Some(grip) = self.door_pointed_at(canvas, cx, room).filter(|_| canvas.response.clicked()) {
            cx.select(grip.place(&cx.item_place()));
            return None;
        }
        cx.select(Grip::Door(room.doors.len()).place(&cx.item_place()));
        Some(("add a door".to_owned(), room.clone().with_door(door)))
    }

    pub(super) fn paint_tool(&self, canvas: &Canvas, cx: &Cx<'_>, room: &Room, snap: Snap) {
        let (at, colours) = (pointer(canvas), canvas.colours);
        let hint = match self.tool {
            Tool::Select => self.paint_grips(canvas, cx, room),
            Tool::Outline | Tool::Circle | Tool::Polygon => self.paint_draft(canvas, cx, room, snap),
            Tool::Arc => self.paint_arc(canvas, room),
            Tool::Door => {
                let is_free = self.drag.is_some() || self.door_pointed_at(canvas, cx, room).is_none();
                if let Some(door) = self.next_door(canvas, cx, room, snap).filter(|_| is_free) {
                    let label = format!("{} wide", crate::text::brief(edit::distance(door.from, door.to)));
                    paint::door(canvas, &room.outline, &door, &label, colours.door.gamma_multiply(0.7));
                }
                "Click an edge to put a door on it, or drag along it for another width. Shift+D puts one on every wall. Esc when done."
            }
            Tool::Marker => {
                if let Some(at) = at {
                    let marker = Marker { position: snap.point(at), ..Marker::default() };
                    paint::marker(canvas, &marker, colours.key.gamma_multiply(0.6));
                }
                "Click inside the room to mark a point, such as a spawn, loot or a key. Esc when done."
            }
        };
        canvas.hint(hint);
        if let Some([x, y]) = at.map(|at| snap.point(at).map(crate::text::brief)) {
            let corner = canvas.rect.right_top() + vec2(-MARGIN, MARGIN);
            canvas.label(corner, Align2::RIGHT_TOP, format!("x {x}   y {y}"), colours.weak);
            if self.tool != Tool::Select {
                canvas.response.ctx.set_cursor_icon(CursorIcon::Crosshair);
            }
        }
    }
}
