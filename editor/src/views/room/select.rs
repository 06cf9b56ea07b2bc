//! The tool that selects and moves.

use egui::{Align2, CursorIcon, Stroke, vec2};
use locolib::geometry::Rect;
use locolib::rooms::Room;
use locolib::rooms::edit::{self, At, Motion, Parts};

use super::RoomView;
use super::drag::{Change, Held, Hold, pointer};
use super::frame::{Frame, Handle};
use super::grip::Grip;
use super::snap::Snap;
use crate::look::room as paint;
use crate::widgets::{Canvas, is_adding, paint_band};
use crate::{Cx, Selection};

/// That of the selection, if it has several parts.
fn frame(cx: &Cx<'_>, room: &Room) -> Option<Frame> {
    cx.selection.room_parts(room).bounds(room).filter(|_| cx.selection.is_several()).map(Frame)
}

/// With no part it is the doors as a whole, and not the room, which Delete would remove.
pub fn select_parts(cx: &mut Cx<'_>, parts: &Parts) {
    let place = cx.item_place();
    let selection =
        if parts.is_empty() { place.field("doors").into() } else { Selection::of_room_parts(&place, parts) };
    if selection != *cx.selection {
        cx.select(selection);
    }
}

impl RoomView {
    pub(super) fn select(&mut self, canvas: &mut Canvas, cx: &mut Cx<'_>, room: &Room, snap: Snap) -> Change {
        let to = pointer(canvas)?;
        if canvas.response.clicked() {
            return self.click(canvas, cx, room, to, snap);
        }
        let from = self.drag.as_ref()?.from;
        if canvas.response.drag_started() {
            let held = self.pick_up(canvas, cx, room, from);
            self.drag.as_mut()?.held = Some(held);
        }
        let (held, tolerance) = (self.drag.as_ref()?.held.as_ref()?, cx.project.tolerance);
        let transformed = |motion| {
            let mut moved = held.room.clone();
            held.parts.transform(&mut moved, motion, tolerance);
            moved
        };
        self.readout.clear();
        let moved = match held.hold {
            Hold::One(grip) => grip.dragged(&held.room, [from, to], snap, tolerance)?,
            Hold::Parts => transformed(Motion::shift([0, 1].map(|axis| snap.length(to[axis] - from[axis])))),
            Hold::Frame(handle) => {
                let evenly = canvas.response.ctx.input(|input| input.modifiers.shift);
                let (motion, readout) =
                    Frame(held.parts.bounds(&held.room)?).dragged(handle, [from, to], snap, evenly)?;
                self.readout = readout;
                transformed(motion)
            }
            Hold::Band | Hold::Arc(_) => {
                let Parts { corners, doors, markers } = Parts::within(room, Rect::around([from.into(), to.into()])?);
                let kept = &held.parts;
                let (corners, doors, markers) =
                    (&corners | &kept.corners, &doors | &kept.doors, &markers | &kept.markers);
                select_parts(cx, &Parts { corners, doors, markers });
                return None;
            }
        };
        (moved != *room).then(|| (held.label(), moved))
    }

    fn click(&self, canvas: &Canvas, cx: &mut Cx<'_>, room: &Room, at: At, snap: Snap) -> Change {
        let (place, twice) = (cx.item_place(), canvas.response.double_clicked());
        let on_art = || Grip::at(at, 0.0, room, Some(Grip::Art), self.picture.rect(room.art.as_ref()));
        let grip = self.grip_at(canvas, cx, room, at).or_else(|| on_art().filter(|_| twice));
        match grip {
            _ if is_adding(&canvas.response.ctx) => {
                let mut parts = cx.selection.room_parts(room);
                grip?.toggle_in(&mut parts, room);
                select_parts(cx, &parts);
            }
            Some(Grip::Split(index) | Grip::Edge(index)) if twice => {
                let (edge, mut room) = (edit::edges(&room.outline).nth(index)?, room.clone());
                room.outline.insert(index + 1, edge.at(snap.length(edge.offset(at))));
                cx.select(Grip::Corner(index + 1).place(&place));
                return Some(("add a corner".to_owned(), room));
            }
            _ => cx.select(grip.map_or(place.clone(), |grip| grip.place(&place))),
        }
        None
    }

    fn pick_up(&self, canvas: &Canvas, cx: &mut Cx<'_>, room: &Room, at: At) -> Held {
        let (mut parts, frame, adding) =
            (cx.selection.room_parts(room), frame(cx, room), is_adding(&canvas.response.ctx));
        let is_inside = frame.is_some_and(|frame| frame.on_screen(canvas).contains(canvas.to_screen(at)));
        let hold = match (frame.and_then(|frame| frame.handle_at(canvas, at)), self.grip_at(canvas, cx, room, at)) {
            (Some(handle), _) => Hold::Frame(handle),
            (_, Some(grip)) if frame.is_some() && grip.is_in(&parts, room) => Hold::Parts,
            (_, Some(grip)) => {
                let own = if let Grip::Split(edge) = grip { Grip::Corner(edge + 1) } else { grip };
                cx.select(own.place(&cx.item_place()));
                Hold::One(grip)
            }
            (_, None) if is_inside && !adding => Hold::Parts,
            (_, None) => {
                parts = if adding { parts } else { Parts::default() };
                Hold::Band
            }
        };
        Held { hold, room: room.clone(), parts }
    }

    /// The frame or the box, if there is one. Gives the hint that goes with it.
    fn paint_frame(&self, canvas: &Canvas, cx: &Cx<'_>, room: &Room) -> Option<&'static str> {
        let (hold, at) = (self.drag.as_ref().and_then(|drag| Some(drag.held.as_ref()?.hold)), pointer(canvas));
        if let (Some(Hold::Band), Some(drag), Some(to)) = (hold, &self.drag, at) {
            paint_band(&canvas.painter, egui::Rect::from_two_pos(canvas.to_screen(drag.from), canvas.to_screen(to)));
            return Some("Let go to select the corners, doors and markers in the box.");
        }
        let frame = frame(cx, room)?;
        let lit = match hold {
            Some(Hold::Frame(handle)) => Some(handle),
            _ => at.and_then(|at| frame.handle_at(canvas, at)),
        };
        frame.paint(canvas, lit);
        lit.inspect(|handle| canvas.response.ctx.set_cursor_icon(handle.cursor()));
        if let Some(at) = at.filter(|_| hold.is_some() && !self.readout.is_empty()) {
            canvas.label(canvas.to_screen(at) + vec2(16.0, 16.0), Align2::LEFT_TOP, &self.readout, canvas.colours.text);
        }
        Some(match lit {
            Some(Handle::Turn) => "Drag to rotate in steps of 15°, or freely with Ctrl.",
            Some(Handle::Side(_)) => "Drag to scale, in proportion with Shift. Doors keep their width.",
            None => "Drag inside the frame to move them, or nudge with the arrows. The handles scale and rotate.",
        })
    }

    pub(super) fn paint_grips(&self, canvas: &Canvas, cx: &Cx<'_>, room: &Room) -> &'static str {
        let hold = self.drag.as_ref().and_then(|drag| Some(drag.held.as_ref()?.hold));
        let held = match hold {
            Some(Hold::One(Grip::Split(index))) => Some(Grip::Corner(index + 1)),
            Some(Hold::One(grip)) => Some(grip),
            _ => None,
        };
        let lit = held.or_else(|| self.grip_at(canvas, cx, room, pointer(canvas).filter(|_| hold.is_none())?));
        let parts = cx.selection.room_parts(room);
        let (selected, count) = (Grip::selected(cx.selection, room), room.outline.len());
        for edge in edit::edges(&room.outline) {
            let ends = [edge.index, (edge.index + 1) % count].map(|corner| Some(Grip::Corner(corner)));
            let is_lit = [Grip::Edge(edge.index), Grip::Split(edge.index)].map(Some).contains(&lit);
            if is_lit || Grip::Edge(edge.index).is_in(&parts, room) {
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
            paint::handle(canvas, corner, lit == Some(Grip::Corner(index)) || parts.corners.contains(&index));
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
        if let Some(hint) = self.paint_frame(canvas, cx, room) {
            return hint;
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
            None => {
                "Drag corners, edges, doors and markers. A box, Shift or Ctrl selects several. Right-drag pans, scroll zooms."
            }
        }
    }
}
