//! What the pointer does on the room canvas, tool by tool.

use egui::{Align2, CursorIcon, Key, PointerButton, Stroke, vec2};
use locolib::geometry::{Polygon, ShapeError};
use locolib::rooms::{Door, Marker, Room};

use super::grip::{Grip, REACH};
use super::snap::Snap;
use super::{RoomView, Tool};
use crate::look::room as paint;
use crate::theme::MARGIN;
use crate::widgets::Canvas;
use crate::{Command, Cx, Place};
use locolib::rooms::edit::{self, At, Edge};

/// A changed room, and what to call the change.
type Change = Option<(String, Room)>;

/// How near an edge the door tool must be, in points on screen.
const DOOR_REACH: f64 = 40.0;

fn pointer(canvas: &Canvas) -> Option<At> {
    canvas.pointer().filter(|_| !canvas.panning).map(At::from)
}

impl RoomView {
    pub(super) fn use_tool(&mut self, canvas: &mut Canvas, cx: &mut Cx<'_>, room: &Room, snap: Snap) -> Change {
        let ctx = canvas.response.ctx.clone();
        let covered = ctx.any_popup_open() || ctx.memory(|memory| memory.top_modal_layer().is_some());
        let pressed = |key| !covered && !ctx.text_edit_focused() && ctx.input(|input| input.key_pressed(key));
        if pressed(Key::Escape) {
            let undone = self.drag.take().and_then(|(_, held)| held);
            if self.draft.is_empty() && undone.is_none() {
                self.tool = Tool::Select;
                cx.select(cx.item_place());
            }
            self.draft.clear();
            return undone.map(|(grip, original)| (format!("move {}", grip.noun()), original));
        }
        if canvas.response.drag_started_by(PointerButton::Primary) && !canvas.panning {
            let origin = ctx.input(|input| input.pointer.press_origin()).map(|at| At::from(canvas.to_world(at)));
            self.drag = origin.map(|origin| (origin, None));
        }
        let change = match self.tool {
            Tool::Select => self.select(canvas, cx, room, snap),
            Tool::Outline => self.draw(canvas, cx, room, snap, pressed(Key::Enter)),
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
        change.or_else(|| act_on_selection(cx, room))
    }

    fn grip_at(&self, canvas: &Canvas, cx: &Cx<'_>, room: &Room, point: At) -> Option<Grip> {
        let art = self.picture.rect(room.art.as_ref());
        Grip::at(point, REACH / canvas.camera.zoom, room, Grip::selected(cx.selection, room), art)
    }

    fn select(&mut self, canvas: &mut Canvas, cx: &mut Cx<'_>, room: &Room, snap: Snap) -> Change {
        let (to, place) = (pointer(canvas)?, cx.item_place());
        if canvas.response.clicked() {
            let grip = self.grip_at(canvas, cx, room, to);
            let on_art = || Grip::at(to, 0.0, room, Some(Grip::Art), self.picture.rect(room.art.as_ref()));
            let grip = grip.or_else(|| on_art().filter(|_| canvas.response.double_clicked()));
            if let Some(Grip::Split(index) | Grip::Edge(index)) = grip.filter(|_| canvas.response.double_clicked()) {
                let edge = edit::edges(&room.outline).nth(index)?;
                let mut room = room.clone();
                room.outline.insert(index + 1, edge.at(snap.length(edge.offset(to))));
                cx.select(Grip::Corner(index + 1).place(&place));
                return Some(("add a corner".to_owned(), room));
            }
            cx.select(grip.map_or(place.clone(), |grip| grip.place(&place)));
        }
        let from = self.drag.as_ref()?.0;
        if canvas.response.drag_started() {
            let grip = self.grip_at(canvas, cx, room, from);
            self.drag = Some((from, grip.map(|grip| (grip, room.clone()))));
            // A selected corner would unfold its list in the inspector on every drag.
            if let Some(grip) = grip.filter(|grip| !matches!(grip, Grip::Corner(_))) {
                cx.select(grip.place(&place));
            }
        }
        let Some((_, Some((grip, original)))) = &self.drag else {
            canvas.pan(&mut self.camera);
            return None;
        };
        let moved = grip.dragged(original, [from, to], snap, cx.project.tolerance).filter(|moved| moved != room)?;
        Some((format!("move {}", grip.noun()), moved))
    }

    /// The rectangle that a drag with the outline tool spans so far.
    fn rectangle(&self, to: At, snap: Snap) -> Option<Vec<At>> {
        let (a, b) = (snap.point(self.drag.as_ref().filter(|_| self.draft.is_empty())?.0), snap.point(to));
        let ([x0, y0], [x1, y1]) = ([a[0].min(b[0]), a[1].min(b[1])], [a[0].max(b[0]), a[1].max(b[1])]);
        (x0 < x1 && y0 < y1).then(|| vec![[x0, y0], [x1, y0], [x1, y1], [x0, y1]])
    }

    /// Where the next corner would go: on the first, if that is near enough to close the outline.
    fn next_corner(&self, canvas: &Canvas, snap: Snap) -> Option<At> {
        let at = pointer(canvas)?;
        let first = self.draft.first().filter(|&&first| edit::distance(first, at) * canvas.camera.zoom <= REACH);
        Some(first.copied().unwrap_or_else(|| snap.corner(self.draft.last().copied(), at)))
    }

    fn draw(&mut self, canvas: &Canvas, cx: &mut Cx<'_>, room: &Room, snap: Snap, enter: bool) -> Change {
        // Delete is taken even with no corner left, so that one press too many does not delete the room.
        if cx.command(Command::Delete) || !self.draft.is_empty() && cx.command(Command::Undo) {
            self.draft.pop();
        }
        let released = canvas.response.clicked() || canvas.response.drag_stopped() && self.drag.is_some();
        let mut closes = enter;
        if let Some(corner) = self.next_corner(canvas, snap).filter(|_| released) {
            if let Some(rectangle) = pointer(canvas).and_then(|to| self.rectangle(to, snap)) {
                (self.draft, closes) = (rectangle, true);
            } else if self.draft.first() == Some(&corner) || self.draft.last() == Some(&corner) {
                closes = true;
            } else {
                self.draft.push(corner);
            }
        }
        if !closes || self.draft.len() < 3 {
            return None;
        }
        let mut drawn = Room { outline: std::mem::take(&mut self.draft), ..room.clone() };
        edit::carry_doors(&room.outline, &mut drawn, cx.project.tolerance);
        let usable = Polygon::new(drawn.outline.iter().copied()).is_ok();
        self.tool = if usable && room.doors.is_empty() { Tool::Door } else { Tool::Select };
        Some(("draw the outline".to_owned(), drawn))
    }

    /// The door that a click would place, or that the drag spans.
    fn next_door(&self, canvas: &Canvas, cx: &Cx<'_>, room: &Room, snap: Snap) -> Option<Door> {
        let to = pointer(canvas)?;
        let from = self.drag.as_ref().map_or(to, |&(from, _)| from);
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
            Tool::Outline => self.paint_draft(canvas, snap),
            Tool::Door => {
                let is_free = self.drag.is_some() || self.door_pointed_at(canvas, cx, room).is_none();
                if let Some(door) = self.next_door(canvas, cx, room, snap).filter(|_| is_free) {
                    let label = format!("{} wide", crate::text::brief(edit::distance(door.from, door.to)));
                    paint::door(canvas, &room.outline, &door, &label, colours.door.gamma_multiply(0.7));
                }
                "Click an edge to put a door on it, or drag along it for another width. Doors join only if they are equally wide. Esc when done."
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

    fn paint_grips(&self, canvas: &Canvas, cx: &Cx<'_>, room: &Room) -> &'static str {
        let held = self.drag.as_ref().and_then(|(_, held)| held.as_ref()).map(|&(grip, _)| match grip {
            Grip::Split(index) => Grip::Corner(index + 1),
            other => other,
        });
        let lit = held.or_else(|| self.grip_at(canvas, cx, room, pointer(canvas)?));
        let (selected, count) = (Grip::selected(cx.selection, room), room.outline.len());
        for edge in edit::edges(&room.outline) {
            let ends = [edge.index, (edge.index + 1) % count].map(|corner| Some(Grip::Corner(corner)));
            let is_lit = [Grip::Edge(edge.index), Grip::Split(edge.index)].map(Some).contains(&lit);
            if is_lit || selected == Some(Grip::Edge(edge.index)) {
                canvas.line(edge.from, edge.to, Stroke::new(2.5, canvas.colours.accent));
            }
            let middle = edit::between(edge.from, edge.to, 0.5);
            if is_lit && held.is_none() && self.grip_at(canvas, cx, room, middle) == Some(Grip::Split(edge.index)) {
                paint::plus(canvas, middle);
            }
            if is_lit || ends.contains(&lit) || matches!(held, Some(Grip::Edge(_))) {
                paint::measure(canvas, edge, edit::winding(&room.outline));
            }
        }
        for (index, &corner) in room.outline.iter().enumerate() {
            paint::handle(canvas, corner, [lit, selected].contains(&Some(Grip::Corner(index))));
        }
        match selected {
            Some(Grip::Door(index)) => {
                paint::handle(canvas, room.doors[index].from, lit == Some(Grip::DoorEnd(index, false)));
                paint::handle(canvas, room.doors[index].to, lit == Some(Grip::DoorEnd(index, true)));
            }
            Some(Grip::Art) => {
                if let Some(art) = self.picture.rect(room.art.as_ref()) {
                    let rect = egui::Rect::from_two_pos(canvas.to_screen(art.min), canvas.to_screen(art.max));
                    canvas.painter.rect_stroke(rect, 0.0, (1.5, canvas.colours.accent), egui::StrokeKind::Outside);
                }
            }
            _ => {}
        }
        if lit.is_some() {
            canvas.response.ctx.set_cursor_icon(if held.is_some() { CursorIcon::Grabbing } else { CursorIcon::Grab });
        }
        match lit.or(selected) {
            Some(Grip::Corner(_)) => {
                "Drag to move this corner: Ctrl frees it from the grid, Shift keeps to angles. Click it and press Delete to remove it."
            }
            Some(Grip::Edge(_) | Grip::Split(_)) => {
                "Drag to push this edge in or out. Drag the + or double-click for a new corner."
            }
            Some(Grip::Door(_) | Grip::DoorEnd(..)) => {
                "Drag the door along the outline, or drag an end of the selected door to change its width."
            }
            Some(Grip::Marker(_)) => "Drag to move the marker. Ctrl+D copies it and Delete removes it.",
            Some(Grip::Art) => "Drag to move the picture. Esc lets go of it.",
            None if room.art.is_some() => {
                "Drag corners, edges, doors and markers. Double-click the picture to move it."
            }
            None => "Drag corners, edges, doors and markers. Drag empty space to pan, scroll to zoom, F to see it all.",
        }
    }

    fn paint_draft(&self, canvas: &Canvas, snap: Snap) -> &'static str {
        let (next, colours) = (self.next_corner(canvas, snap), canvas.colours);
        let rectangle = pointer(canvas).and_then(|to| self.rectangle(to, snap));
        let mut corners = rectangle.clone().unwrap_or_else(|| self.draft.iter().copied().chain(next).collect());
        corners.dedup();
        let shape = Polygon::new(corners.iter().copied());
        if let Ok(polygon) = &shape {
            canvas.triangles(polygon.triangles(), colours.accent.gamma_multiply(0.15));
        }
        let crossing = shape.err().filter(|fault| matches!(fault, ShapeError::Crossing(_)));
        let colour = if crossing.is_some() { colours.error } else { colours.accent };
        for edge @ Edge { index, from, to } in edit::edges(&corners) {
            let closing = index + 1 == corners.len() && rectangle.is_none();
            canvas.line(
                from,
                to,
                if closing { Stroke::new(1.0, colour.gamma_multiply(0.5)) } else { Stroke::new(2.0, colour) },
            );
            if !closing {
                paint::measure(canvas, edge, edit::winding(&corners));
            }
        }
        corners.iter().for_each(|&corner| paint::handle(canvas, corner, Some(corner) == next));
        if let Some(fault) = crossing {
            paint::mark_fault(canvas, fault, corners[0]);
        }
        if !self.draft.is_empty() {
            return "Click the first corner, or press Enter, to close the outline. Backspace takes back a corner, Esc gives up.";
        }
        if rectangle.is_none() {
            let text = "Drag out a rectangle, or click corner by corner";
            canvas.label(canvas.rect.center_top() + vec2(0.0, MARGIN), Align2::CENTER_TOP, text, colours.text);
        }
        "Hold Ctrl to leave the grid, and Shift to keep to angles. Scroll to zoom; drag with the right button to pan."
    }
}

/// Delete and Duplicate, for the selected part.
fn act_on_selection(cx: &mut Cx<'_>, room: &Room) -> Change {
    let (grip, place) = (Grip::selected(cx.selection, room)?, cx.item_place());
    if cx.command(Command::Delete) {
        let Some(room) = grip.removed(room, cx.project.tolerance) else {
            cx.notify(match grip {
                Grip::Edge(_) => "An edge goes with one of its corners: select that, and press Delete.",
                _ => "An outline needs at least three corners.",
            });
            return None;
        };
        // Not the room itself, or a second press would delete it.
        cx.select(grip.place(&place).prefix(3));
        return Some((format!("remove {}", grip.noun()), room));
    }
    if matches!(grip, Grip::Door(_) | Grip::Marker(_)) && cx.command(Command::Duplicate) {
        let Some((room, copy)) = grip.duplicated(room, cx.project.tolerance) else {
            cx.notify("No stretch of the outline is free for another door of this width.");
            return None;
        };
        cx.select(copy.place(&place));
        return Some((format!("duplicate {}", grip.noun()), room));
    }
    None
}
