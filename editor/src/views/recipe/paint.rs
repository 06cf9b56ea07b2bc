//! Draws a recipe's nodes and links.

use egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, StrokeKind, text::LayoutJob, vec2};
use locolib::level::{Link, Recipe};

use super::layout::{NODE, along};
use crate::look::words;
use crate::widgets::{Icon, Scene, glyph};

/// How many straight pieces a link's curve is made of.
const PIECES: usize = 32;

pub fn on_screen(scene: &Scene, point: Pos2) -> Pos2 {
    scene.to_screen([f64::from(point.x), f64::from(point.y)])
}

pub fn node_rect(scene: &Scene, middle: Pos2) -> Rect {
    Rect::from_center_size(on_screen(scene, middle), NODE * scene.camera.zoom as f32)
}

/// A link's curve on screen, from the border of one node to that of the other.
pub fn link_line(scene: &Scene, curve: [Pos2; 3]) -> Vec<Pos2> {
    let ends = [curve[0], curve[2]].map(|middle| node_rect(scene, middle).expand(2.0));
    let at = |share: f32| on_screen(scene, along(curve, share));
    let border = |mut inside: f32, rect: Rect| {
        let mut outside = 0.5;
        for _ in 0..12 {
            let middle = (inside + outside) / 2.0;
            *if rect.contains(at(middle)) { &mut inside } else { &mut outside } = middle;
        }
        outside
    };
    let shares = border(0.0, ends[0])..=border(1.0, ends[1]);
    (0..=PIECES).map(|piece| at(egui::lerp(shares.clone(), piece as f32 / PIECES as f32))).collect()
}

/// What only some seeds have is drawn in dashes. They grow with the line, so that their number is bounded.
fn dashes(scene: &Scene, line: &[Pos2], stroke: Stroke) {
    let length: f32 = line.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
    let dash = (length / 300.0).max(6.0);
    scene.painter.extend(Shape::dashed_line(line, stroke, dash, 0.7 * dash));
}

/// Ties two nodes of one choice together.
pub fn choice(scene: &Scene, [a, b]: [Pos2; 2]) {
    // It bows to the right or downward, clear of the badges over each node.
    let side = (a - b).normalized().rot90();
    let line = link_line(scene, [a, a.lerp(b, 0.5) + side * (side.x - side.y).signum() * 1.6 * NODE.x, b]);
    scene.painter.line(line.clone(), Stroke::new(3.5, scene.colours.special.gamma_multiply(0.35)));
    if scene.camera.zoom >= 0.45 {
        scene.label(line[PIECES / 2], Align2::CENTER_CENTER, "or", scene.colours.special);
    }
}

/// A thin line from a node to the plate of the branches that may leave it.
pub fn offshoot(scene: &Scene, node: Rect, plate: Rect) {
    dashes(
        scene,
        &[node.center_bottom(), plate.center_top()],
        Stroke::new(1.0, scene.colours.accent.gamma_multiply(0.6)),
    );
}

pub fn link(scene: &Scene, line: &[Pos2], link: &Link, colour: Color32) {
    let stroke = Stroke::new(if link.run.is_some() { 2.5 } else { 1.5 }, colour);
    match link.chance < 1.0 {
        true => dashes(scene, line, stroke),
        false => drop(scene.painter.line(line.to_vec(), stroke)),
    }
    let (tip, direction) = (line[PIECES], (line[PIECES] - line[PIECES - 2]).normalized());
    let size = (10.0 * scene.camera.zoom as f32).clamp(4.0, 11.0);
    let wings = [0.5, -0.5].map(|side| tip - direction * size + direction.rot90() * size * side);
    scene.painter.add(Shape::convex_polygon(vec![tip + direction, wings[0], wings[1]], colour, Stroke::NONE));
}

/// What a link is, on a plate at its middle: its run, its lock and whether it is one way.
pub fn link_label(scene: &Scene, line: &[Pos2], link: &Link, colour: Color32) {
    let zoom = scene.camera.zoom as f32;
    if zoom < 0.45 {
        return;
    }
    let font = FontId::proportional((12.5 * zoom).round().clamp(10.0, 14.0));
    let mut text = LayoutJob { halign: egui::Align::Center, ..LayoutJob::default() };
    let mut append = |part: &str, colour| text.append(part, 0.0, egui::TextFormat::simple(font.clone(), colour));
    let summary = words::link(link);
    append(
        if zoom < 0.7 { summary.trim_end_matches(" rooms").trim_start_matches("shared ") } else { &summary },
        scene.colours.text,
    );
    if let Some(lock) = &link.lock {
        append(&format!("\n{} {}", glyph(Icon::Lock), lock.key), scene.colours.key);
    }
    if link.one_way {
        append("\none way", scene.colours.weak);
    }
    if link.chance < 1.0 {
        append(&format!("\n{} of seeds", words::percent(link.chance)), scene.colours.special);
    }
    let galley = scene.painter.layout_job(text);
    let plate = Rect::from_center_size(line[PIECES / 2], galley.size() + vec2(10.0, 5.0));
    scene.painter.rect(plate, 6.0, scene.colours.panel, (1.0, colour), StrokeKind::Inside);
    scene.painter.galley(plate.center_top() + vec2(0.0, 2.5), galley, colour);
}

/// A node in its type's colour, with `ring` around it if it is selected or at fault.
/// `share` is its odds within its choice, if it has one.
pub fn node(
    scene: &Scene,
    rect: Rect,
    recipe: &Recipe,
    name: &str,
    share: Option<f64>,
    colour: Color32,
    ring: Option<Color32>,
) {
    let (colours, zoom) = (scene.colours, scene.camera.zoom as f32);
    let radius = (7.0 * zoom).min(12.0);
    let node = &recipe.nodes[name];
    let odds = share.map(|share| share * node.chance).or((node.chance < 1.0).then_some(node.chance));
    if node.piece.is_some() {
        let behind = rect.translate(vec2(5.0, 5.0) * zoom);
        scene.painter.rect(behind, radius, colours.canvas, (1.0, colour), StrokeKind::Inside);
    }
    if odds.is_some() {
        scene.painter.rect_filled(rect, 0.0, colours.canvas.lerp_to_gamma(colours.tint(colour), 0.45));
        let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
        dashes(scene, &corners, Stroke::new(1.5, colour));
    } else {
        scene.painter.rect(rect, radius, colours.tint(colour), (1.5, colour), StrokeKind::Inside);
    }
    if let Some(ring) = ring {
        scene.painter.rect_stroke(rect.expand(2.0), radius + 2.0, (2.0, ring), StrokeKind::Outside);
    }
    let write = |text: &str, size: f32, y: f32, colour| {
        let font = FontId::proportional((size * zoom).round().clamp(10.0, 28.0));
        let mut job = LayoutJob::simple_singleline(text.to_owned(), font, colour);
        job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - 6.0);
        let galley = scene.painter.layout_job(job);
        scene.painter.galley(rect.center() + vec2(0.0, y * zoom) - galley.size() / 2.0, galley, colour);
    };
    if zoom >= 0.6 {
        write(name, 14.5, -9.0, colours.text);
        write(&words::node(node), 12.0, 10.0, colours.weak);
    } else if zoom >= 0.25 {
        write(name, 14.5, 0.0, colours.text);
    }

    let locks =
        recipe.links.iter().map(|link| &link.lock).chain(recipe.branches.iter().map(|rule| &rule.lock)).flatten();
    let keys =
        locks.filter(|lock| lock.key_in.as_deref() == Some(name)).map(|lock| (Icon::KeyRound, lock.key.as_str()));
    let ends = [(&recipe.start, Icon::Play, "start"), (&recipe.goal, Icon::Flag, "goal")];
    let ends = ends.into_iter().filter(|end| end.0 == name).map(|(_, icon, text)| (icon, text));
    let mut badges: Vec<_> = ends.chain(keys.filter(|_| zoom >= 0.45)).collect();
    badges.dedup_by_key(|(_, text)| *text);
    let mut at = rect.left_top() - vec2(0.0, 4.0);
    for (icon, text) in badges {
        let colour = if matches!(icon, Icon::KeyRound) { colours.key } else { colours.text };
        at.x = scene.label(at, Align2::LEFT_BOTTOM, format!("{} {text}", glyph(icon)), colour).right() + 2.0;
    }
    if let Some(odds) = odds.filter(|_| zoom >= 0.45) {
        scene.label(
            at,
            Align2::LEFT_BOTTOM,
            format!("{} {}", glyph(Icon::Dices), words::percent(odds)),
            colours.special,
        );
    }
}
