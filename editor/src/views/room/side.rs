//! The side view of a room: its walls unrolled, with the elevation of everything on them.

use egui::{Align2, CursorIcon, Pos2, Rect, Sense, Ui, emath::RectTransform, pos2, vec2};
use locolib::rooms::{Hatch, Room};

use super::grip::Grip;
use super::snap::Snap;
use crate::Cx;
use crate::theme::{CANVAS_FONT, Colours, MARGIN};
use locolib::rooms::edit::{self, At};

pub const HEIGHT: f32 = 170.0;
/// How near the pointer must be, in points.
const REACH: f32 = 6.0;

/// What can be dragged up and down.
#[derive(Clone, Copy, PartialEq)]
enum Handle {
    Bottom,
    Top,
    Part(Grip),
}

#[derive(Default)]
pub struct Side {
    /// What a drag holds, with the elevations that were in view when it began.
    drag: Option<(Handle, [f64; 2])>,
    /// From the distance around and the elevation to the screen, as last drawn.
    to_screen: Option<RectTransform>,
}

/// Whether a room has anything to show from the side.
pub fn is_needed(room: &Room) -> bool {
    room.outline.len() >= 3 && (room.height.is_some() || room.doors.iter().any(|door| door.elevation != 0.0))
}

/// How far around the outline the nearest place to a point is.
fn around(outline: &[At], point: At) -> f64 {
    let Some(edge) = edit::nearest_edge(outline, point) else { return 0.0 };
    edit::edges(outline).take(edge.index).map(edit::Edge::length).sum::<f64>() + edge.offset(point)
}

/// Each handle, with the stretch that it spans and its elevation. The later ones lie on top.
fn handles(room: &Room, lap: f64) -> Vec<(Handle, [f64; 2], f64)> {
    let span = room.span().into_iter().flat_map(|[bottom, top]| [(Handle::Bottom, bottom), (Handle::Top, top)]);
    let doors = room.doors.iter().enumerate().map(|(index, door)| {
        let (middle, half) = (around(&room.outline, edit::door_middle(door)), edit::distance(door.from, door.to) / 2.0);
        (Handle::Part(Grip::Door(index)), [middle - half, middle + half], room.sill(door))
    });
    let markers = room.markers.iter().enumerate().map(|(index, marker)| {
        (Handle::Part(Grip::Marker(index)), [around(&room.outline, marker.position); 2], marker.elevation)
    });
    let all = span.map(|(handle, elevation)| (handle, [0.0, lap], elevation)).chain(doors).chain(markers);
    all.filter(|(_, [from, to], elevation)| (from + to + elevation).abs() < 1e9).collect()
}

fn moved(room: &Room, handle: Handle, to: f64, least: f64) -> Room {
    let (mut room, [bottom, top]) = (room.clone(), room.span().unwrap_or([f64::MIN, f64::MAX]));
    let within = to.min(top).max(bottom);
    match handle {
        Handle::Top => room.height = Some(edit::tidy(to - bottom).max(least)),
        Handle::Bottom => (room.bottom, room.height) = (to.min(top - least), Some(edit::tidy(top - to).max(least))),
        Handle::Part(Grip::Marker(index)) => room.markers[index].elevation = within,
        Handle::Part(Grip::Door(index)) => match &mut room.doors[index].hatch {
            Some(hatch) => *hatch = if to < bottom.midpoint(top) { Hatch::Floor } else { Hatch::Ceiling },
            None => room.doors[index].elevation = within,
        },
        Handle::Part(_) => {}
    }
    room
}

impl Side {
    /// Where a place of the unrolled walls is on screen.
    pub fn on_screen(&self, around: f64, elevation: f64) -> Option<Pos2> {
        Some(self.to_screen? * pos2(around as f32, -elevation as f32))
    }

    /// Gives the room as a drag has changed it.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, room: &Room, snap: Snap) -> Option<Room> {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Side view"));
        let lap: f64 = edit::edges(&room.outline).map(edit::Edge::length).sum();
        let handles = handles(room, lap);
        let [low, high] = handles.iter().fold([0.0f64; 2], |[low, high], &(.., at)| [low.min(at), high.max(at)]);
        let margin = 0.2 * (high - low).max(lap / 100.0).max(1e-3);
        let range @ [low, high] = self.drag.map_or([low - margin, high + margin], |(_, range)| range);
        let plot = Rect::from_min_max(response.rect.min + vec2(48.0, 24.0), response.rect.max - vec2(MARGIN, 4.0));
        let world = Rect::from_min_max(pos2(0.0, -high as f32), pos2(lap as f32, -low as f32));
        if !(world.is_finite() && world.is_positive() && plot.is_positive()) {
            return None;
        }
        let to_screen = *self.to_screen.insert(RectTransform::from_to(world, plot));
        let bar = |[from, to]: [f64; 2], at: f64| {
            Rect::from_two_pos(to_screen * pos2(from as f32, -at as f32), to_screen * pos2(to as f32, -at as f32))
        };
        let under = |point: Pos2| {
            let mut near = handles.iter().filter(|&&(_, stretch, at)| bar(stretch, at).expand(REACH).contains(point));
            near.next_back().map(|&(handle, ..)| handle)
        };

        let pointed = response.hover_pos().and_then(under);
        if response.drag_started() || response.clicked() {
            let held = ui.input(|input| input.pointer.press_origin()).and_then(under).or(pointed);
            self.drag = held.map(|handle| (handle, range));
            if let Some(Handle::Part(grip)) = held {
                cx.select(grip.place(&cx.item_place()));
            }
        }
        self.drag.take_if(|(held, _)| !response.dragged() || handles.iter().all(|(handle, ..)| handle != held));
        let lit =
            self.drag.map(|(handle, _)| handle).or(pointed).inspect(|_| ui.set_cursor_icon(CursorIcon::ResizeVertical));

        let colours = Colours::of(ui);
        painter.rect_filled(response.rect, 0.0, colours.panel);
        let title = "From the side, with the walls unrolled. Drag a door, a marker, the top or the bottom.";
        painter.text(response.rect.min + vec2(MARGIN, 6.0), Align2::LEFT_TOP, title, CANVAS_FONT, colours.weak);
        let [bottom, top] = room.span().unwrap_or(range).map(|at| bar([0.0, lap], at));
        let (walls, colour) =
            (bottom.union(top).intersect(response.rect), crate::look::room_colour(cx.project, room, colours));
        painter.rect_filled(walls, 0.0, colour.gamma_multiply(0.2));
        edit::edges(&room.outline).fold(0.0, |start, edge| {
            painter.vline(bar([start; 2], 0.0).left(), walls.y_range(), (1.0, colours.line));
            start + edge.length()
        });
        let selected = Grip::selected(cx.selection, room).map(Handle::Part);
        for &(handle, stretch, at) in &handles {
            let (bar, is_lit) = (bar(stretch, at), [lit, selected].contains(&Some(handle)));
            let colour = |usual| if is_lit { colours.accent } else { usual };
            match handle {
                Handle::Bottom | Handle::Top => {
                    painter.hline(bar.x_range(), bar.top(), (2.0, colour(colours.text)));
                    painter.text(
                        bar.left_top() - vec2(6.0, 0.0),
                        Align2::RIGHT_CENTER,
                        crate::text::brief(at),
                        CANVAS_FONT,
                        colour(colours.text),
                    );
                }
                Handle::Part(Grip::Door(index)) => {
                    painter.hline(bar.x_range(), bar.top(), (6.0, colour(colours.door)));
                    let kind = room.doors[index].hatch.map_or("Door", |_| "Hatch");
                    let label = format!("{kind} {} at {}", index + 1, crate::text::brief(at));
                    painter.text(
                        bar.center() - vec2(0.0, 5.0),
                        Align2::CENTER_BOTTOM,
                        label,
                        CANVAS_FONT,
                        colour(colours.door),
                    );
                }
                Handle::Part(_) => _ = painter.circle_filled(bar.center(), 4.0, colour(colours.key)),
            }
        }

        let ((handle, _), pointer) = self.drag.zip(response.interact_pointer_pos())?;
        let to = snap.length(-f64::from((to_screen.inverse() * pointer).y));
        Some(moved(room, handle, to, snap.grid.unwrap_or(0.1))).filter(|moved| moved != room)
    }
}
