//! How enemies and carts look. The shape of each comes from what it does, so a new one explains itself.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use locolib::Project;
use locolib::health::Health;
use locolib::mission::{Cart, Enemy, Shot};

use crate::theme::Colours;
use crate::widgets::{Icon, glyph};

/// The light theme's own yellow is too like its orange to tell two enemies apart.
const GOLD: Color32 = Color32::from_rgb(0xe6, 0xc4, 0x2e);

/// Black or white, whichever reads on `fill`.
pub fn ink_on(fill: Color32) -> Color32 {
    if fill.intensity() > 0.52 { Color32::BLACK } else { Color32::WHITE }
}

/// An enemy's colour, by its place in the project. One that does not exist is grey.
pub fn enemy_colour(project: &Project, name: &str, colours: &Colours) -> Color32 {
    let hues = [colours.aggressive, colours.special, GOLD, colours.passive, colours.door, colours.error];
    project.enemies.get_index_of(name).map_or(colours.weak, |index| {
        // Later rounds of the hues are paler.
        hues[index % hues.len()].lerp_to_gamma(colours.text, [0.0, 0.45, 0.25][index / hues.len() % 3])
    })
}

/// What an enemy does, in a word or two.
pub fn enemy_role(enemy: &Enemy) -> String {
    let traits = [
        (enemy.explosion.is_some(), "explodes"),
        (enemy.laser.is_some(), "laser"),
        (enemy.gun.is_some(), "shoots"),
        (enemy.plates.is_some(), "armoured"),
    ];
    let words: Vec<_> = traits.into_iter().filter(|(has, _)| *has).map(|(_, word)| word).collect();
    if words.is_empty() { "harmless".to_owned() } else { words.join(", ") }
}

/// An enemy's body: a dart if it explodes, a hexagon with a laser, a diamond with a gun, or else a disc.
pub fn enemy_body(painter: &Painter, enemy: &Enemy, at: Pos2, radius: f32, heading: Vec2, colour: Color32) {
    let (corners, reach, first) = match enemy {
        Enemy { explosion: Some(_), .. } => (3, 1.3, heading.angle()),
        Enemy { laser: Some(_), .. } => (6, 1.1, 0.0),
        Enemy { gun: Some(_), .. } => (4, 1.2, 0.0),
        _ => {
            painter.circle_filled(at, radius, colour);
            return;
        }
    };
    let corner =
        |index| at + Vec2::angled(first + std::f32::consts::TAU * index as f32 / corners as f32) * radius * reach;
    painter.add(Shape::convex_polygon((0..corners).map(corner).collect(), colour, Stroke::NONE));
}

/// Plates on a ring of `radius`, from arcs in degrees counter-clockwise from straight up.
pub fn plates(painter: &Painter, at: Pos2, radius: f32, arcs: impl Iterator<Item = [f64; 2]>, colour: Color32) {
    for [from, to] in arcs {
        let steps = ((to - from) / 15.0).clamp(1.0, 24.0).ceil();
        let point = |step| at + heading(from + (to - from) * f64::from(step) / steps) * radius;
        painter.line((0..=steps as u32).map(point).collect(), ((radius * 0.2).clamp(1.2, 6.0), colour));
    }
}

/// The way on screen of an angle in the arena, where the train heads up.
pub fn heading(degrees: f64) -> Vec2 {
    let (sin, cos) = degrees.to_radians().sin_cos();
    vec2(-sin as f32, -cos as f32)
}

/// A small picture of the enemy with this name, for a legend or a heading.
pub fn enemy_mark(painter: &Painter, project: &Project, name: &str, at: Pos2, radius: f32) {
    let colours = Colours::of(painter.ctx());
    let colour = enemy_colour(project, name, colours);
    let Some(enemy) = project.enemies.get(name) else {
        painter.circle_stroke(at, radius, (1.0, colour));
        return;
    };
    let body = if enemy.plates.is_some() { 0.62 } else { 0.9 };
    enemy_body(painter, enemy, at, radius * body, -Vec2::Y, colour);
    if let Some(armour) = enemy.plates {
        plates(painter, at, radius * 1.15, armour.arcs(15.0).take(64), colours.text);
    }
}

/// A bar of health, under one of shield if there is any.
pub fn health_bars(painter: &Painter, rect: Rect, health: &Health, colours: &Colours) {
    let whole = health.durability();
    let above = rect.translate(vec2(0.0, -rect.height() - 1.0));
    for (rect, left, whole, colour) in
        [(rect, health.health(), whole.health, colours.good), (above, health.shield(), whole.shield, colours.passive)]
    {
        if whole > 0.0 {
            bar(painter, rect, left / whole, colour);
        }
    }
}

/// A bar that is filled to `share`, from 0 to 1.
pub fn bar(painter: &Painter, rect: Rect, share: f64, colour: Color32) {
    let rounding = (rect.height() / 2.0).min(3.0).floor();
    painter.rect_filled(rect, rounding, Colours::of(painter.ctx()).line);
    if share > 0.0 {
        painter.rect_filled(rect.with_max_x(rect.left() + rect.width() * share.min(1.0) as f32), rounding, colour);
    }
}

pub fn cart_icon(cart: &Cart) -> Icon {
    match cart.weapon.map(|weapon| weapon.shot) {
        Some(Shot::Bullet { .. }) => Icon::Crosshair,
        Some(Shot::Beam { .. }) => Icon::Zap,
        Some(Shot::Missile { .. }) => Icon::Rocket,
        None if cart.shield_generator.is_some() => Icon::Shield,
        None => Icon::Package,
    }
}

pub fn cart_colour(cart: &Cart, colours: &Colours) -> Color32 {
    match cart {
        Cart { weapon: Some(_), .. } => colours.accent,
        Cart { shield_generator: Some(_), .. } => colours.passive,
        _ => colours.weak,
    }
}

/// A cart as a tile with its icon.
pub fn cart_tile(painter: &Painter, rect: Rect, cart: &Cart, colours: &Colours) {
    let (colour, size) = (cart_colour(cart, colours), rect.size().min_elem());
    painter.rect(rect, (size * 0.2).min(6.0), colours.tint(colour), (1.0, colour), egui::StrokeKind::Inside);
    if size >= 9.0 {
        let font = FontId::proportional((size * 0.68).round().clamp(8.0, 36.0));
        painter.text(rect.center(), Align2::CENTER_CENTER, glyph(cart_icon(cart)), font, colours.text);
    }
}

/// A row of tiles from the middle of its left edge, as many as fit in `width`. Gives its right edge.
pub fn loadout_tiles(painter: &Painter, project: &Project, loadout: &[String], left: Pos2, width: f32) -> f32 {
    let pitch = (width / loadout.len() as f32).min(20.0);
    for (slot, cart) in loadout.iter().enumerate().filter_map(|(slot, name)| Some((slot, project.carts.get(name)?))) {
        let tile = Rect::from_center_size(left + vec2((slot as f32 + 0.5) * pitch, 0.0), Vec2::splat(pitch * 0.9));
        cart_tile(painter, tile, cart, Colours::of(painter.ctx()));
    }
    left.x + pitch * loadout.len() as f32
}

/// Such as "machine_gun, 4 cargo".
pub fn loadout_in_words(loadout: &[String]) -> String {
    let words = |run: &[String]| if run.len() == 1 { run[0].clone() } else { format!("{} {}", run.len(), run[0]) };
    loadout.chunk_by(|a, b| a == b).map(words).collect::<Vec<_>>().join(", ")
}
