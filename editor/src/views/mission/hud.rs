//! What stands around the arena: the carts on the left, a key on the right, and how the game ended.

use egui::{Align2, Color32, FontId, Pos2, Rect, StrokeKind, Vec2, vec2};
use locolib::Project;
use locolib::mission::{Ending, LiveCart, Outcome, Simulation};

use super::ground;
use super::play::{Session, weapon_slots};
use super::stage::Stage;
use crate::look::roster;
use crate::theme::{CANVAS_FONT, MARGIN};
use crate::views::waves::clock;

const SMALL: FontId = FontId::proportional(10.5);

/// The width of each of the two columns, on a canvas this wide. A narrow one has none.
pub fn width(canvas: f32) -> f32 {
    if canvas < 560.0 { 0.0 } else { (canvas * 0.18).clamp(132.0, 170.0) }
}

/// Writes rows down one side of the canvas, as far as there is room.
struct Column<'a> {
    stage: &'a Stage<'a>,
    /// What is left of it.
    rect: Rect,
}

impl Column<'_> {
    fn row(&mut self, height: f32) -> Option<Rect> {
        let row = self.rect.with_max_y(self.rect.top() + height);
        self.rect.min.y += height;
        let fits = row.bottom() <= self.rect.bottom();
        fits.then(|| {
            self.stage.painter.rect_filled(
                row.expand2(vec2(4.0, 0.0)),
                0.0,
                self.stage.colours.canvas.gamma_multiply(0.85),
            );
            row
        })
    }

    /// One line from the middle of its left edge, cut short at `right`.
    fn text(&self, left: Pos2, right: f32, text: &str, font: FontId, colour: Color32) {
        let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, colour);
        job.wrap = egui::text::TextWrapping::truncate_at_width(right - left.x);
        let galley = self.stage.painter.layout_job(job);
        self.stage.painter.galley(left - vec2(0.0, galley.size().y / 2.0), galley, colour);
    }

    fn heading(&mut self, text: &str) {
        if let Some(row) = self.row(18.0) {
            self.text(row.left_center(), row.right(), text, CANVAS_FONT, self.stage.colours.weak);
        }
    }

    /// A line of the key. `sign` draws around the point that it is given.
    fn sign(&mut self, text: &str, sign: impl FnOnce(Pos2)) {
        if let Some(row) = self.row(17.0) {
            sign(row.left_center() + vec2(9.0, 0.0));
            self.text(row.left_center() + vec2(24.0, 0.0), row.right(), text, SMALL, self.stage.colours.weak);
        }
    }
}

pub fn paint(
    stage: &Stage<'_>,
    game: &Simulation,
    project: &Project,
    session: Option<&Session>,
    heat: bool,
    ringed: bool,
) {
    let (inner, width) = (stage.rect.shrink2(vec2(MARGIN, 4.0)), width(stage.rect.width()) - MARGIN);
    if width > 0.0 {
        list_carts(Column { stage, rect: inner.with_max_x(inner.left() + width) }, game, session.is_some());
        let mut right = Column { stage, rect: inner.with_min_x(inner.right() - width) };
        list_enemies(&mut right, game, project);
        list_signs(&mut right, heat, ringed);
    }
    let colours = stage.colours;
    match (game.outcome(), session) {
        _ if game.arena().mission().waves.is_empty() => banner(stage, "No waves yet. Add them below", colours.weak),
        (Some(outcome), _) => {
            banner(stage, &verdict(outcome), if outcome.won() { colours.good } else { colours.error });
        }
        (None, Some(session)) if !session.has_begun() => banner(stage, "Click in the arena to begin", colours.accent),
        (None, None) if game.steps() == 0 => {
            banner(stage, "Press Space to watch, or drag along the ruler", colours.weak);
        }
        _ => {}
    }
}

fn list_carts(mut column: Column<'_>, game: &Simulation, with_keys: bool) {
    let (colours, painter) = (column.stage.colours, &column.stage.painter);
    column.heading("Train");
    for (slot, cart) in game.carts().iter().enumerate() {
        let Some(row) = column.row(32.0) else { return };
        let tile = Rect::from_center_size(row.left_center() + vec2(11.0, 0.0), Vec2::splat(22.0));
        if let Some(definition) = game.arena().roster().carts.get(cart.name.as_str()) {
            roster::cart_tile(painter, tile, definition, colours);
        }
        if game.selected() == Some(slot) {
            painter.rect_stroke(tile, 4.0, (1.5, colours.text), StrokeKind::Outside);
        }
        let (left, alive) = (tile.right() + 6.0, cart.health.is_alive());
        let name = egui::pos2(left, row.top() + 9.0);
        column.text(name, row.right(), &cart.name, CANVAS_FONT, if alive { colours.text } else { colours.weak });
        let status = egui::pos2(left, row.top() + 23.0);
        if !alive {
            column.text(status, row.right(), "destroyed", SMALL, colours.error);
            continue;
        }
        let key = key_of(game, slot, cart).filter(|_| with_keys);
        let plate = key.map(|key| {
            painter.text(row.right_bottom() - vec2(0.0, 9.0), Align2::RIGHT_CENTER, key, SMALL, colours.accent)
        });
        let right = plate.map_or(row.right(), |plate| plate.left() - 4.0);
        roster::health_bars(
            painter,
            Rect::from_x_y_ranges(left..=right, status.y..=status.y + 3.0),
            &cart.health,
            colours,
        );
    }
}

/// The key that uses a cart, or how long its ability must wait.
fn key_of(game: &Simulation, slot: usize, cart: &LiveCart) -> Option<String> {
    let wait = cart.ability_ready_at - game.time();
    let ability =
        cart.shield_generator.map(|_| if wait > 0.0 { format!("{:.0} s", wait.ceil()) } else { "Space".to_owned() });
    weapon_slots(game).position(|armed| armed == slot).map(|key| format!("key {}", key + 1)).or(ability)
}

fn list_enemies(column: &mut Column<'_>, game: &Simulation, project: &Project) {
    let (colours, painter) = (column.stage.colours, &column.stage.painter);
    column.heading("Enemies alive");
    for (name, enemy) in project.enemies.iter().filter(|(name, _)| game.arena().roster().enemies.contains_key(*name)) {
        let Some(row) = column.row(32.0) else { return };
        roster::enemy_mark(painter, project, name, row.left_center() + vec2(9.0, 0.0), 7.0);
        let alive = game.enemies().iter().filter(|enemy| enemy.name.as_str() == name).count();
        let count =
            painter.text(row.right_top() + vec2(0.0, 9.0), Align2::RIGHT_CENTER, alive, CANVAS_FONT, colours.text);
        column.text(row.min + vec2(24.0, 9.0), count.left() - 4.0, name, CANVAS_FONT, colours.text);
        column.text(row.min + vec2(24.0, 22.0), row.right(), &roster::enemy_role(enemy), SMALL, colours.weak);
    }
}

fn list_signs(column: &mut Column<'_>, heat: bool, ringed: bool) {
    let (colours, painter) = (column.stage.colours, &column.stage.painter);
    let square = |at| Rect::from_center_size(at, Vec2::splat(12.0));
    let bar = |colour| move |at| roster::bar(painter, Rect::from_center_size(at, vec2(16.0, 3.0)), 0.75, colour);
    column.row(6.0);
    column.sign("shield", bar(colours.passive));
    column.sign("health", bar(colours.good));
    column.sign("the train's fire", |at| _ = painter.hline(at.x - 7.0..=at.x + 7.0, at.y, (2.0, colours.accent)));
    column.sign("enemy fire", |at| _ = painter.circle_filled(at, 3.5, colours.error));
    column.sign("latch point", |at| _ = painter.circle_stroke(at, 3.0, (1.0, colours.weak)));
    column.sign("occupied cell", |at| {
        painter.rect_stroke(square(at), 2.0, (1.0, colours.aggressive.gamma_multiply(0.7)), StrokeKind::Inside);
    });
    let fills = match heat {
        true => {
            vec![("often held", ground::heat_colour(1.0, colours)), ("seldom held", ground::heat_colour(0.05, colours))]
        }
        false => vec![("spawn point", ground::spawn_colour(colours))],
    };
    for (text, fill) in fills {
        column.sign(text, |at| _ = painter.rect_filled(square(at), 2.0, fill));
    }
    if ringed {
        column.sign("of a selected wave", |at| _ = painter.circle_stroke(at, 6.0, (1.0, colours.accent)));
    }
}

fn verdict(outcome: &Outcome) -> String {
    let (time, standing) = (clock(outcome.seconds, true), outcome.intact.iter().filter(|&&intact| intact).count());
    match outcome.ending {
        Ending::Cleared => {
            format!("Won at {time}, with {standing} of {}", crate::text::count(outcome.intact.len(), "cart"))
        }
        Ending::Destroyed => format!("Lost at {time}: the last cart is destroyed"),
        Ending::TimeLimit => format!("Lost at {time}: time ran out"),
    }
}

fn banner(stage: &Stage<'_>, text: &str, colour: Color32) {
    let galley = stage.painter.layout_no_wrap(text.to_owned(), FontId::proportional(14.0), stage.colours.text);
    let plate = Rect::from_center_size(stage.rect.center_top() + vec2(0.0, 44.0), galley.size() + vec2(24.0, 14.0));
    stage.painter.rect(plate, 6.0, stage.colours.card, (1.5, colour), StrokeKind::Inside);
    stage.painter.galley(plate.center() - galley.size() / 2.0, galley, stage.colours.text);
}
