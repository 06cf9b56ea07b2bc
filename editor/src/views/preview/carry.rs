//! Dragging a key or a prop to another place.

use egui::{CursorIcon, Key, PointerButton, Pos2, Stroke};
use locolib::geometry::Point;
use locolib::level::Change;

use super::labels::Labels;
use super::legend;
use super::picture::Picture;
use crate::widgets::{Canvas, Icon};

/// How near the pointer must be, in points.
const REACH: f64 = 9.0;

/// By its index in the level.
#[derive(Clone, Copy)]
enum Thing {
    Key(usize),
    Prop(usize),
}

/// What the pointer holds.
#[derive(Default)]
pub struct Hand(Option<Thing>);

impl Hand {
    /// Takes what a drag begins on. Gives whether the drag is the hand's, and so no pan.
    pub fn grasp(&mut self, canvas: &Canvas, picture: &Picture, floor: usize, with_props: bool) -> bool {
        let (response, at) = (&canvas.response, |at: Pos2| thing_at(canvas, picture, floor, with_props, at));
        let (origin, escapes) =
            response.ctx.input(|input| (input.pointer.press_origin(), input.key_pressed(Key::Escape)));
        if response.drag_started_by(PointerButton::Primary) && !canvas.panning {
            self.0 = origin.and_then(at);
        } else if escapes || !(response.dragged() || response.drag_stopped()) {
            self.0 = None;
        }
        self.0.is_some()
    }

    /// Draws what it holds at the pointer. Gives the change once that is let go over `room`.
    pub fn show(&mut self, canvas: &Canvas, picture: &Picture, room: Option<usize>) -> Option<Change> {
        let (thing, point, level) = (self.0?, canvas.pointer()?, &picture.level);
        let (from, change) = match thing {
            Thing::Key(index) => {
                let key = level.keys.get(index)?;
                (key.position, room.map(|room| Change::MoveKey { key: key.name.clone(), room, position: Some(point) }))
            }
            Thing::Prop(prop) => {
                (level.props.get(prop)?.position, room.map(|room| Change::MoveProp { prop, room, near: point }))
            }
        };
        let (at, colour) = (canvas.to_screen(point), canvas.colours.key);
        canvas.painter.line_segment([canvas.to_screen(from), at], Stroke::new(1.0, colour.gamma_multiply(0.6)));
        match thing {
            Thing::Key(_) => _ = Labels::new(canvas).badge(at, Icon::KeyRound, colour),
            Thing::Prop(_) => _ = canvas.painter.add(legend::diamond(at, 7.0, colour)),
        }
        canvas.response.ctx.set_cursor_icon(if room.is_some() { CursorIcon::Grabbing } else { CursorIcon::NoDrop });
        self.0.take_if(|_| canvas.response.drag_stopped()).and(change)
    }
}

fn thing_at(canvas: &Canvas, picture: &Picture, floor: usize, with_props: bool, at: Pos2) -> Option<Thing> {
    let (level, point) = (&picture.level, canvas.to_world(at));
    let keys = level.keys.iter().enumerate().map(|(id, it)| (Thing::Key(id), it.room, it.position, it.elevation));
    let props = level.props.iter().enumerate().map(|(id, it)| (Thing::Prop(id), it.room, it.position, it.elevation));
    let points = |position: Point| position.distance(point) * canvas.camera.zoom;
    let near = keys.chain(props.filter(|_| with_props)).filter(|&(_, room, position, elevation)| {
        points(position) <= REACH && picture.floors.within(room, elevation) == floor
    });
    near.min_by(|a, b| points(a.2).total_cmp(&points(b.2))).map(|it| it.0)
}
