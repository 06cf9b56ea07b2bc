//! Draws a room template.

use egui::{Align2, Color32, Pos2, Shape, Stroke, Vec2, vec2};
use locolib::Project;
use locolib::geometry::{Polygon, ShapeError};
use locolib::rooms::{Door, DoorRole, Hatch, Marker, Room};

use super::room_colour;
use crate::solid::Above;
use crate::tiles::{Sprite, paint_sprites};
use crate::widgets::{Scene, sentence};
use locolib::rooms::edit::{self, At, Edge};

/// The outline and the doors, small.
pub fn thumbnail(
    ui: &egui::Ui,
    rect: egui::Rect,
    project: &Project,
    room: &Room,
    above: Option<&Above>,
    tiles: Option<&Sprite>,
) {
    let Some(scene) = edit::bounds(&room.outline).map(|bounds| Scene::thumbnail(ui, rect, bounds)) else { return };
    let colour = room_colour(project, room, scene.colours);
    scene.polygon(&room.outline, scene.colours.tint(colour), Stroke::new(1.2, colour));
    above.inspect(|above| above.paint(&scene, Default::default()));
    paint_sprites(&scene, tiles.map(|sprite| (sprite, Default::default())));
    for door in &room.doors {
        scene.line(door.from, door.to, Stroke::new(if door.width.is_some() { 2.0 } else { 3.5 }, scene.colours.door));
    }
}

/// The outline alone, the size of a line of text.
pub fn icon(ui: &egui::Ui, rect: egui::Rect, project: &Project, room: &Room) {
    if let Some(scene) = edit::bounds(&room.outline).map(|bounds| Scene::thumbnail(ui, rect, bounds)) {
        let colour = room_colour(project, room, scene.colours);
        scene.polygon(&room.outline, scene.colours.tint(colour), Stroke::new(1.0, colour));
    }
}

/// An outline in `colour` or, if it is not a usable polygon, in red with the fault marked.
pub fn outline(scene: &Scene, outline: &[At], colour: Color32, over_art: bool) {
    let fault = Polygon::new(outline.iter().copied()).err();
    let colour = if fault.is_some() { scene.colours.error } else { colour };
    scene.polygon(outline, colour.gamma_multiply(if over_art { 0.1 } else { 0.2 }), Stroke::new(2.0, colour));
    if let Some(fault) = fault.filter(|_| !outline.is_empty()) {
        mark_fault(scene, fault, outline[0]);
    }
}

pub fn mark_fault(scene: &Scene, fault: ShapeError, otherwise_at: At) {
    let (at, text) = match fault {
        ShapeError::Crossing(point) => (scene.to_screen(point), "Edges cross here".to_owned()),
        _ => (scene.to_screen(otherwise_at), sentence(&fault.to_string())),
    };
    scene.painter.circle_stroke(at, 10.0, (2.0, scene.colours.error));
    scene.label(at + vec2(14.0, -14.0), Align2::LEFT_BOTTOM, text, scene.colours.error);
}

/// The direction out of the room, on screen, at the edge nearest to a point.
fn outward(outline: &[At], point: At) -> Vec2 {
    let [x, y] = edit::nearest_edge(outline, point).map_or([0.0, 1.0], Edge::normal);
    vec2(-x as f32, y as f32) * edit::winding(outline) as f32
}

/// A label that keeps clear of `at`, on the side that `direction` gives.
fn label_beside(scene: &Scene, at: Pos2, direction: Vec2, text: impl ToString, colour: Color32) {
    let side = |along: f32| match along {
        ..-0.4 => egui::Align::Max,
        0.4.. => egui::Align::Min,
        _ => egui::Align::Center,
    };
    scene.label(at, Align2([side(direction.x), side(direction.y)]), text, colour);
}

/// A door, with arrows for the ways that it may be passed. A sliding one is a track with one opening on it.
pub fn door(scene: &Scene, outline: &[At], door: &Door, label: &str, colour: Color32) {
    let mut opening = [door.from, door.to];
    if let Some(width) = door.width {
        let length = edit::distance(door.from, door.to);
        scene.line(door.from, door.to, Stroke::new(7.0, colour.gamma_multiply(0.35)));
        opening[1] = edit::along(door.from, door.to, width.min(length));
    }
    scene.line(opening[0], opening[1], Stroke::new(6.0, colour));

    let middle = edit::door_middle(door);
    if let Some(hatch) = door.hatch {
        let [from, to] = opening.map(|end| scene.to_screen(end));
        let across = (to - from).rot90() / 2.0;
        scene
            .painter
            .add(Shape::closed_line(vec![from - across, to - across, to + across, from + across], (1.5, colour)));
        let (side, way) = if hatch == Hatch::Ceiling { (Vec2::UP, "up") } else { (Vec2::DOWN, "down") };
        let at = from.lerp(to, 0.5) + side * (across.length() + 4.0);
        return label_beside(scene, at, side, format!("{label}, {way}"), colour);
    }
    let (at, out) = (scene.to_screen(middle), outward(outline, middle));
    let arrow = |base: Pos2, direction: Vec2| {
        let corners = vec![base + direction * 8.0, base + direction.rot90() * 6.0, base - direction.rot90() * 6.0];
        scene.painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
    };
    if door.role != DoorRole::Entry {
        arrow(at + out * 6.0, out);
    }
    if door.role != DoorRole::Exit {
        arrow(at - out * 6.0, -out);
    }
    // The label of an upper door keeps clear of that of a door below it.
    match crate::text::brief(door.elevation) {
        0.0 => label_beside(scene, at + out * 18.0, out, label, colour),
        sill => label_beside(scene, at - out * 18.0, -out, format!("{label}, at {sill}"), colour),
    }
}

pub fn marker(scene: &Scene, marker: &Marker, colour: Color32) {
    let at = scene.to_screen(marker.position);
    scene.painter.line_segment([at, at + Vec2::angled(-marker.rotation.to_radians() as f32) * 14.0], (2.0, colour));
    scene.painter.circle(at, 6.0, colour, (1.5, scene.colours.canvas));
    let text = if marker.name.is_empty() { &marker.tag } else { &marker.name };
    if !text.is_empty() && scene.camera.zoom > 4.0 {
        scene.label(at + vec2(0.0, 9.0), Align2::CENTER_TOP, text, colour);
    }
}

pub fn handle(scene: &Scene, at: At, lit: bool) {
    let rect = egui::Rect::from_center_size(scene.to_screen(at), Vec2::splat(if lit { 10.0 } else { 8.0 }));
    let fill = if lit { scene.colours.accent } else { scene.colours.canvas };
    scene.painter.rect(rect, 1.5, fill, (1.5, scene.colours.text), egui::StrokeKind::Inside);
}

/// The grip in the middle of an edge that makes a new corner.
pub fn plus(scene: &Scene, at: At) {
    let at = scene.to_screen(at);
    scene.painter.circle_filled(at, 7.0, scene.colours.accent);
    for arm in [Vec2::X, Vec2::Y] {
        scene.painter.line_segment([at - arm * 4.0, at + arm * 4.0], (1.5, scene.colours.canvas));
    }
}

/// An edge's length and, unless it runs along an axis, its angle.
pub fn measure(scene: &Scene, edge: Edge, winding: f64) {
    if edge.length() * scene.camera.zoom < 24.0 {
        return;
    }
    let degrees = (edge.to[1] - edge.from[1]).atan2(edge.to[0] - edge.from[0]).to_degrees().rem_euclid(180.0);
    let degrees = (degrees * 10.0).round() / 10.0;
    let angle = if degrees % 90.0 == 0.0 { String::new() } else { format!(" at {degrees}°") };
    let [x, y] = edge.normal();
    let inward = vec2(x as f32, -y as f32) * winding as f32;
    let at = scene.to_screen(edit::between(edge.from, edge.to, 0.5)) + inward * 16.0;
    label_beside(scene, at, inward, format!("{}{angle}", crate::text::brief(edge.length())), scene.colours.text);
}
