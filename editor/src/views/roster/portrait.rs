//! Pictures of one enemy, one cart and the train.

use egui::{Align2, Pos2, Rect, Ui, Vec2, pos2, vec2};
use locolib::Project;
use locolib::health::Durability;
use locolib::mission::{Cart, Enemy, Latches, Shot};

use crate::look::roster;
use crate::theme::{CANVAS_FONT, Colours, MARGIN};

/// The height of an enemy's picture, and of the one beside it.
pub fn height(ui: &Ui) -> f32 {
    (ui.available_width() * 0.7).clamp(180.0, 360.0).round()
}

pub fn enemy(ui: &mut Ui, project: &Project, name: &str, enemy: &Enemy) {
    let (colours, (_, rect)) = (Colours::of(ui), ui.allocate_space(vec2(ui.available_width(), height(ui))));
    let (painter, (picture, foot)) = (ui.painter_at(rect), rect.split_top_bottom_at_y(rect.bottom() - 44.0));
    // Every enemy is drawn to one scale, so that stepping through them compares their sizes.
    let outer = |enemy: &Enemy| enemy.plates.map_or(0.0, |plates| plates.radius).max(enemy.radius * 1.3);
    let largest = project.enemies.values().map(outer).fold(1e-3, f64::max);
    let scale = |length: f64| (length / largest).max(0.0) as f32 * (picture.height() / 2.0 - MARGIN - 4.0);
    let colour = roster::enemy_colour(project, name, colours);
    roster::enemy_body(&painter, enemy, picture.center(), scale(enemy.radius), -Vec2::Y, colour);
    if let Some(plates) = enemy.plates {
        roster::plates(&painter, picture.center(), scale(plates.radius), plates.arcs(15.0).take(64), colours.text);
    }
    let toughest = project.enemies.values().map(|enemy| enemy.durability.health.max(enemy.durability.shield));
    durability(ui, foot, &enemy.durability, toughest.fold(1e-3, f64::max));
}

/// Bars of shield and health, which are full at `most`.
fn durability(ui: &Ui, rect: Rect, durability: &Durability, most: f64) {
    let (colours, painter) = (Colours::of(ui), ui.painter());
    let rows = [("Shield", durability.shield, colours.passive), ("Health", durability.health, colours.good)];
    for (index, (title, points, colour)) in rows.into_iter().enumerate() {
        let y = rect.top() + 12.0 + index as f32 * 20.0;
        painter.text(pos2(rect.left(), y), Align2::LEFT_CENTER, title, CANVAS_FONT, colours.weak);
        painter.text(pos2(rect.right(), y), Align2::RIGHT_CENTER, format!("{points:.0}"), CANVAS_FONT, colours.text);
        let bar = Rect::from_x_y_ranges(rect.left() + 48.0..=rect.right() - 40.0, y - 4.0..=y + 4.0);
        roster::bar(painter, bar, points / most, colour);
    }
}

pub fn cart(ui: &mut Ui, cart: &Cart) {
    ui.horizontal(|ui| {
        let (_, rect) = ui.allocate_space(vec2(112.0, 64.0));
        roster::cart_tile(ui.painter(), rect.shrink(4.0), cart, Colours::of(ui));
        ui.vertical(|ui| {
            if let Some(weapon) = cart.weapon {
                let shot = match weapon.shot {
                    Shot::Bullet { .. } => "Bullets stop at the first thing in their way.",
                    Shot::Beam { .. } => "Its beam charges, then pierces every enemy in a line, as far as a plate.",
                    Shot::Missile { .. } => "Missiles pass over armour, and hit everything around where they land.",
                };
                ui.label(format!("{} damage, with {} s to reload. {shot}", weapon.damage.amount, weapon.reload));
            }
            if let Some(generator) = cart.shield_generator {
                let (shield, seconds) = (generator.shield, generator.duration);
                ui.label(format!(
                    "Gives each cart {shield} shield, and can make the train invulnerable for {seconds} s."
                ));
            }
            ui.label(match cart.is_cargo() {
                true => {
                    format!("Cargo: costs {} for each mission, and pays {} if it arrives.", cart.price, cart.reward)
                }
                false => format!("Costs {}, and is kept until it is destroyed.", cart.price),
            });
        });
    });
}

pub fn train(ui: &mut Ui, project: &Project) {
    let (colours, (_, rect)) = (Colours::of(ui), ui.allocate_space(vec2(ui.available_width(), 200.0)));
    let train = locolib::mission::Train { latch_points: project.train.latch_points.min(64), ..project.train };
    let (slots, painter) = (train.slots.min(64) as usize, ui.painter_at(rect));
    let scale = (f64::from(rect.width() - 40.0) / (slots as f64 * train.cart_length)).min(120.0 / train.cart_width);
    if !(scale.is_finite() && scale > 0.0) {
        return;
    }
    let at = |x: f64, y: f64| -> Pos2 { rect.center() + vec2((x * scale) as f32, (-y * scale) as f32) };
    let size = vec2((train.cart_length * scale) as f32, (train.cart_width * scale) as f32);
    for slot in 0..slots {
        let tile = Rect::from_center_size(at(train.position(slot, slots).x, 0.0), size).shrink2(vec2(1.5, 0.0));
        painter.rect(tile, 5.0, colours.tint(colours.weak), (1.0, colours.weak), egui::StrokeKind::Inside);
        painter.text(tile.center(), Align2::CENTER_CENTER, slot + 1, CANVAS_FONT, colours.text);
    }
    for point in Latches::new(&train, slots).points() {
        painter.circle(at(point.position.x, point.position.y), 4.0, colours.canvas, (1.5, colours.text));
    }
    let note = "Rings are latch points, where close attackers hold on. The train heads to the right.";
    painter.text(rect.center_bottom(), Align2::CENTER_BOTTOM, note, CANVAS_FONT, colours.weak);
}
