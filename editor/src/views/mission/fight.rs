//! The train, the enemies and their shots at one moment.

use egui::{Color32, Rect, Shape, StrokeKind, Vec2, vec2};
use locolib::Project;
use locolib::geometry::Point;
use locolib::mission::{Flash, FlashShape, LiveCart, LiveEnemy, Simulation};
use locolib::waves::edit::Rows;

use super::stage::Stage;
use crate::look::roster;

/// The least radius of an enemy on screen.
const LEAST_RADIUS: f32 = 3.0;

/// Enemies of the `selected` waves are ringed.
pub fn paint(stage: &Stage<'_>, game: &Simulation, project: &Project, selected: &Rows) {
    paint_train(stage, game, project);
    let in_view = |enemy: &&LiveEnemy| stage.rect.expand(stage.length(4.0)).contains(stage.at(enemy.mover.position()));
    for enemy in game.enemies().iter().filter(in_view) {
        let colour = roster::enemy_colour(project, &enemy.name, stage.colours);
        paint_enemy(stage, game, enemy, colour, selected.contains(&enemy.wave));
    }
    paint_shots(stage, game);
    game.flashes().iter().for_each(|flash| paint_flash(stage, flash, game.time()));
}

fn paint_train(stage: &Stage<'_>, game: &Simulation, project: &Project) {
    let (colours, painter, roster) = (stage.colours, &stage.painter, game.arena().roster());
    let size = vec2(stage.length(roster.train.cart_width), stage.length(roster.train.cart_length));
    let body =
        |cart: &LiveCart| Rect::from_center_size(stage.at(cart.position), size - vec2(0.0, (size.y * 0.06).min(4.0)));
    if game.is_invulnerable() {
        let bubble = game.carts().iter().map(body).fold(Rect::NOTHING, Rect::union).expand(size.x * 0.45);
        painter.rect(bubble, size.x, colours.passive.gamma_multiply(0.25), (2.0, colours.passive), StrokeKind::Outside);
    }
    for (slot, cart) in game.carts().iter().enumerate() {
        let rect = body(cart);
        let Some(definition) = roster.carts.get(cart.name.as_str()).filter(|_| cart.health.is_alive()) else {
            painter.rect(rect, 3.0, colours.canvas, (1.0, colours.line), StrokeKind::Inside);
            for way in [vec2(1.0, 1.0), vec2(1.0, -1.0)].map(|way| way * size.min_elem() * 0.25) {
                painter.line_segment([rect.center() - way, rect.center() + way], (1.5, colours.error));
            }
            continue;
        };
        roster::cart_tile(painter, rect, definition, colours);
        let thickness = (size.x * 0.1).clamp(2.0, 4.0);
        let foot = rect.center_bottom() - vec2(0.0, thickness / 2.0 + 2.0);
        roster::health_bars(
            painter,
            Rect::from_center_size(foot, vec2(size.x * 0.7, thickness)),
            &cart.health,
            colours,
        );
        if let Some(turret) = cart.turret.filter(|_| game.selected() == Some(slot)) {
            let (way, centre) = (roster::heading(turret.angle()), rect.center());
            painter.rect_stroke(rect, (size.x * 0.2).min(6.0), (1.5, colours.text), StrokeKind::Outside);
            painter.line_segment([centre + way * size.x * 0.45, centre + way * size.x * 1.05], (3.0, colours.text));
            if turret.charged_at.is_some() {
                let line = [centre + way * size.x, centre + way * stage.rect.size().length()];
                painter.add(Shape::dashed_line(&line, (1.0, colours.accent), 5.0, 5.0));
            }
        }
    }
    for point in game.latches().points().iter().filter(|point| point.open) {
        let holder = point.holder.and_then(|id| game.enemies().iter().find(|enemy| enemy.mover.id() == id));
        let fill = holder.map_or(colours.canvas, |enemy| roster::enemy_colour(project, &enemy.name, colours));
        painter.circle(stage.at(point.position), (size.x * 0.12).clamp(1.5, 5.0), fill, (1.0, colours.weak));
    }
}

fn paint_enemy(stage: &Stage<'_>, game: &Simulation, enemy: &LiveEnemy, colour: Color32, selected: bool) {
    let (colours, painter, definition) = (stage.colours, &stage.painter, game.definition(enemy));
    let (position, velocity) = (enemy.mover.position(), enemy.mover.velocity());
    let (at, radius) = (stage.at(position), stage.length(definition.radius).max(LEAST_RADIUS));
    let latch = enemy.mover.latched().and_then(|point| game.latches().points().get(point));
    if let Some((laser, latch)) = definition.laser.zip(latch) {
        let strength = (laser.intensity(enemy.latched_seconds()) / laser.peak.max(1e-9)) as f32;
        painter.line_segment([at, stage.at(latch.position)], (1.5 + radius * 0.5 * strength, colours.error));
    }
    let way = if velocity == Point::default() { Point::new(-position.x, -position.y) } else { velocity };
    roster::enemy_body(painter, definition, at, radius, vec2(-way.y as f32, -way.x as f32), colour);
    let mut outer = radius * 1.2;
    if let Some(plates) = definition.plates {
        outer = outer.max(stage.length(plates.radius));
        roster::plates(
            painter,
            at,
            stage.length(plates.radius),
            plates.arcs(enemy.plate_angle(game.time())),
            colours.text,
        );
    }
    if selected {
        painter.circle_stroke(at, outer + 3.0, (1.0, colours.accent));
    }
    if radius > LEAST_RADIUS {
        let size = vec2((outer * 1.8).max(14.0), (radius * 0.25).clamp(2.0, 4.0).round());
        roster::health_bars(painter, Rect::from_center_size(at - vec2(0.0, outer + 3.5), size), &enemy.health, colours);
    }
}

fn paint_shots(stage: &Stage<'_>, game: &Simulation) {
    let (colours, painter) = (stage.colours, &stage.painter);
    for bullet in game.bullets() {
        let (at, way) = (stage.at(bullet.position), vec2(bullet.heading.y as f32, bullet.heading.x as f32));
        painter.line_segment([at, at + way * stage.length(1.2)], (2.0, colours.accent));
    }
    for projectile in game.projectiles() {
        let (at, radius) = (stage.at(projectile.position), stage.length(projectile.radius).max(2.0));
        let trail = vec2(projectile.velocity.y as f32, projectile.velocity.x as f32).normalized() * radius * 3.5;
        painter.line_segment([at, at + trail], (radius, colours.error.gamma_multiply(0.3)));
        painter.circle_filled(at, radius * 0.85, colours.error);
    }
    for missile in game.missiles() {
        let (from, to, radius) = (stage.at(missile.from), stage.at(missile.to), stage.length(missile.radius));
        let flown = ((game.time() - missile.launched_at) / (missile.lands_at - missile.launched_at).max(1e-9)) as f32;
        painter.circle(to, radius, colours.accent.gamma_multiply(0.08), (1.0, colours.accent));
        let arc = |share: f32| from.lerp(to, share) - Vec2::Y * from.distance(to) * share * (1.0 - share);
        painter.line(
            (0..=12).map(|step| arc(flown * step as f32 / 12.0)).collect(),
            (1.0, colours.accent.gamma_multiply(0.6)),
        );
        painter.circle_filled(arc(flown), 3.5, colours.accent);
    }
}

fn paint_flash(stage: &Stage<'_>, flash: &Flash, now: f64) {
    let (colours, painter) = (stage.colours, &stage.painter);
    let left = (1.0 - (now - flash.at) / Flash::SECONDS).clamp(0.0, 1.0) as f32;
    let (centre, radius, colour) = match flash.shape {
        FlashShape::Beam { from, to, width } => {
            let stroke = (stage.length(width).max(2.0), colours.accent.gamma_multiply(left));
            painter.line_segment([stage.at(from), stage.at(to)], stroke);
            return;
        }
        FlashShape::Blast { centre, radius } => (centre, radius, colours.accent),
        FlashShape::Explosion { centre, radius } => (centre, radius, colours.error),
    };
    painter.circle(
        stage.at(centre),
        stage.length(radius),
        colour.gamma_multiply(0.45 * left),
        (1.5, colour.gamma_multiply(left)),
    );
}
