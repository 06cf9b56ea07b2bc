//! The tools that draw: corner by corner, rectangles, circles, regular polygons and arcs.

use egui::{Align2, Stroke, vec2};
use locolib::geometry::{Polygon, ShapeError};
use locolib::rooms::Room;
use locolib::rooms::edit::{self, At, Combine, CombineError, Edge};

use super::drag::{Change, Held, Hold, pointer};
use super::grip::REACH;
use super::snap::Snap;
use super::{RoomView, Tool};
use crate::look::room as paint;
use crate::text::{brief, count, sentence};
use crate::theme::MARGIN;
use crate::widgets::Canvas;
use crate::{Command, Cx};

/// How near a wall the arc tool must be, in points on screen.
const WALL_REACH: f64 = 30.0;

fn wall_at(canvas: &Canvas, room: &Room, point: At) -> Option<Edge> {
    edit::nearest_edge(&room.outline, point).filter(|edge| edge.distance(point) * canvas.camera.zoom <= WALL_REACH)
}

fn door_width(cx: &Cx<'_>) -> f64 {
    edit::door_width(&edit::usual_door(cx.project.kit()))
}

impl RoomView {
    /// The shape that a drag spans so far, and for a round one its radius.
    fn dragged_shape(&self, canvas: &Canvas, cx: &Cx<'_>, snap: Snap) -> Option<(Vec<At>, Option<f64>)> {
        let (from, to) = (snap.point(self.drag.as_ref().filter(|_| self.draft.is_empty())?.from), pointer(canvas)?);
        let (radius, corner) = (Some(snap.length(edit::distance(from, to))).filter(|&it| it > 0.0), snap.point(to));
        match self.tool {
            Tool::Circle => Some((edit::circle(from, radius?, door_width(cx)), radius)),
            Tool::Polygon => Some((edit::regular_polygon(from, radius?, self.sides), radius)),
            _ => (from[0] != corner[0] && from[1] != corner[1]).then(|| (edit::rectangle(from, corner), None)),
        }
    }

    /// Where the next corner would go: on the first, if that is near enough to close the outline.
    fn next_corner(&self, canvas: &Canvas, snap: Snap) -> Option<At> {
        let at = pointer(canvas)?;
        let first = self.draft.first().filter(|&&first| edit::distance(first, at) * canvas.camera.zoom <= REACH);
        Some(first.copied().unwrap_or_else(|| snap.corner(self.draft.last().copied(), at)))
    }

    /// The outline that the room would have with a shape drawn.
    fn outline_with(&self, room: &Room, shape: Vec<At>) -> Result<Vec<At>, CombineError> {
        self.combine.map_or_else(|| Ok(shape.clone()), |how| edit::combine(&room.outline, &shape, how))
    }

    pub(super) fn draw(&mut self, canvas: &Canvas, cx: &mut Cx<'_>, room: &Room, snap: Snap, enter: bool) -> Change {
        // Delete is taken even with no corner left, so that one press too many does not delete the room.
        if cx.command(Command::Delete) || !self.draft.is_empty() && cx.command(Command::Undo) {
            self.draft.pop();
        }
        let released = canvas.response.clicked() || canvas.response.drag_stopped() && self.drag.is_some();
        let mut closes = enter;
        if let Some(corner) = self.next_corner(canvas, snap).filter(|_| released) {
            if let Some((shape, _)) = self.dragged_shape(canvas, cx, snap) {
                (self.draft, closes) = (shape, true);
            } else if self.draft.first() == Some(&corner) || self.draft.last() == Some(&corner) {
                closes = true;
            } else if self.tool == Tool::Outline {
                self.draft.push(corner);
            }
        }
        if !closes || self.draft.len() < 3 {
            return None;
        }
        let (shape, mut drawn) = (std::mem::take(&mut self.draft), room.clone());
        let outline = self.outline_with(room, shape).inspect_err(|why| cx.notify(format!("Nothing changed: {why}.")));
        edit::set_outline(&mut drawn, outline.ok()?, cx.project.tolerance);
        cx.select(cx.item_place());
        let label = match (self.combine, self.tool) {
            (Some(Combine::Add), _) => "add to the outline",
            (Some(Combine::Cut), _) => "cut from the outline",
            (None, Tool::Circle) => "draw a circle",
            (None, _) => "draw the outline",
        };
        if self.combine.is_none() {
            let usable = Polygon::new(drawn.outline.iter().copied()).is_ok();
            self.tool = if usable && room.doors.is_empty() { Tool::Door } else { Tool::Select };
        }
        Some((label.to_owned(), drawn))
    }

    pub(super) fn bend(&mut self, canvas: &Canvas, cx: &Cx<'_>, room: &Room, snap: Snap) -> Change {
        let (drag, to) = self.drag.as_mut().zip(pointer(canvas))?;
        if canvas.response.drag_started() {
            let held = |wall: Edge| Held { hold: Hold::Arc(wall.index), room: room.clone(), parts: Default::default() };
            drag.held = wall_at(canvas, room, drag.from).map(held);
        }
        let held @ &Held { hold: Hold::Arc(index), .. } = drag.held.as_ref()? else { return None };
        let (wall, mut bent) = (edit::edges(&held.room.outline).nth(index)?, held.room.clone());
        let ([x, y], mut outline) = (wall.normal(), bent.outline.clone());
        let bulge = snap.length((to[0] - wall.from[0]) * x + (to[1] - wall.from[1]) * y);
        outline.splice(index + 1..index + 1, edit::bend(wall, bulge, door_width(cx)));
        edit::set_outline(&mut bent, outline, cx.project.tolerance);
        (bent != *room).then(|| (held.label(), bent))
    }

    pub(super) fn paint_arc(&self, canvas: &Canvas, room: &Room) -> &'static str {
        if let Some(wall) = pointer(canvas).filter(|_| self.drag.is_none()).and_then(|at| wall_at(canvas, room, at)) {
            canvas.line(wall.from, wall.to, Stroke::new(3.0, canvas.colours.accent));
        }
        room.outline.iter().for_each(|&corner| paint::handle(canvas, corner, false));
        "Drag a wall out or in to bend it into an arc. Its pieces stay long enough for a door. Esc when done."
    }

    pub(super) fn paint_draft(&self, canvas: &Canvas, cx: &Cx<'_>, room: &Room, snap: Snap) -> &'static str {
        let (next, colours) = (self.next_corner(canvas, snap), canvas.colours);
        let (dragged, radius) = self.dragged_shape(canvas, cx, snap).unzip();
        let mut corners = dragged.clone().unwrap_or_else(|| self.draft.iter().copied().chain(next).collect());
        corners.dedup();
        let shape = Polygon::new(corners.iter().copied());
        let result = shape.is_ok().then(|| self.outline_with(room, corners.clone())).filter(|_| self.combine.is_some());
        let crossing = shape.as_ref().err().copied().filter(|fault| matches!(fault, ShapeError::Crossing(_)));
        let colour = if crossing.is_some() || matches!(result, Some(Err(_))) { colours.error } else { colours.accent };
        match (&result, &shape) {
            (Some(Ok(outline)), _) => canvas.polygon(outline, colour.gamma_multiply(0.2), Stroke::new(2.5, colour)),
            (_, Ok(polygon)) => canvas.triangles(polygon.triangles(), colour.gamma_multiply(0.15)),
            _ => {}
        }
        for edge @ Edge { index, from, to } in edit::edges(&corners) {
            let closing = index + 1 == corners.len() && dragged.is_none();
            let is_faint = closing || matches!(result, Some(Ok(_)));
            canvas.line(
                from,
                to,
                if is_faint { Stroke::new(1.0, colour.gamma_multiply(0.5)) } else { Stroke::new(2.0, colour) },
            );
            if !closing && radius.flatten().is_none() {
                paint::measure(canvas, edge, edit::winding(&corners));
            }
        }
        match radius.flatten().zip(self.drag.as_ref()) {
            Some((radius, drag)) => {
                let text = format!("{} across, {}", brief(2.0 * radius), count(corners.len(), "wall"));
                canvas.label(canvas.to_screen(snap.point(drag.from)), Align2::CENTER_CENTER, text, colours.text);
            }
            None => corners.iter().for_each(|&corner| paint::handle(canvas, corner, Some(corner) == next)),
        }
        if let Some(fault) = crossing {
            paint::mark_fault(canvas, fault, corners[0]);
        }
        let (advice, ink) = match (&result, self.tool) {
            (Some(Err(why)), _) => (sentence(&why.to_string()), colours.error),
            _ if dragged.is_some() || !self.draft.is_empty() => (String::new(), colours.text),
            (_, Tool::Outline) => ("Drag out a rectangle, or click corner by corner".to_owned(), colours.text),
            _ => ("Drag from the centre outward".to_owned(), colours.text),
        };
        if !advice.is_empty() {
            canvas.label(canvas.rect.center_top() + vec2(0.0, MARGIN), Align2::CENTER_TOP, advice, ink);
        }
        match self.combine {
            _ if !self.draft.is_empty() => {
                "Click the first corner, or press Enter, to close the outline. Backspace takes back a corner, Esc gives up."
            }
            Some(Combine::Add) => "What you draw is added to the outline. Esc when done.",
            Some(Combine::Cut) => "What you draw is cut from the outline. Esc when done.",
            None => {
                "Hold Ctrl to leave the grid, and Shift to keep to angles. Scroll to zoom; drag with the right button to pan."
            }
        }
    }
}
