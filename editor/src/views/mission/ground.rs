//! What the fight happens on: the track, and both grids with their coordinates.

use egui::{Align2, Color32, FontId, Rect, Vec2, pos2, vec2};
use locolib::Project;
use locolib::geometry::Point;
use locolib::mission::{Cell, Simulation};
use locolib::waves::Side;

use super::stage::Stage;
use crate::look::roster;
use crate::theme::{CANVAS_FONT, Colours};

/// Cells smaller than this on screen are drawn as one field.
const LEAST_CELL: f32 = 6.0;
const COORDINATES: FontId = FontId::proportional(10.5);

/// The fill of a cell that enemies appear on.
pub fn spawn_colour(colours: &Colours) -> Color32 {
    colours.canvas.lerp_to_gamma(colours.error, 0.17)
}

/// The fill of a cell whose heat is `share` of the greatest.
pub fn heat_colour(share: f64, colours: &Colours) -> Color32 {
    cell_colour(colours).lerp_to_gamma(colours.accent, share.powf(0.7) as f32 * 0.7)
}

pub fn cell_colour(colours: &Colours) -> Color32 {
    colours.grid.lerp_to_gamma(colours.line, 0.12)
}

pub fn paint(stage: &Stage<'_>, game: &Simulation, project: &Project, heat: Option<&[f64]>) {
    let (grid, colours, painter) = (game.grid(), stage.colours, &stage.painter);
    let ([low, high], pitch) = (grid.corners(), stage.length(grid.shape().spacing));
    let size = Vec2::splat(if pitch < LEAST_CELL { pitch.max(1.5) } else { pitch - (pitch * 0.08).clamp(1.0, 3.0) });
    let tile = |side, cell| Rect::from_center_size(stage.at(grid.position(side, cell)), size);
    let rounding = (pitch * 0.12).min(4.0).floor();
    // The heat of a grid that has since been resized belongs to other cells.
    let heat = heat.filter(|heat| grid.index(Side::Right, high) == heat.len().checked_sub(1));
    let hottest = heat.map_or(0.0, |heat| heat.iter().copied().fold(1e-9, f64::max));

    paint_track(stage, game);
    for side in Side::ALL {
        let field = tile(side, low).union(tile(side, high));
        if pitch < LEAST_CELL {
            painter.rect_filled(field, 0.0, cell_colour(colours));
            painter.rect_filled(
                tile(side, Cell::new(low.x, high.y)).union(tile(side, high)),
                0.0,
                spawn_colour(colours),
            );
        }
        for cell in grid.cells().filter(|_| pitch >= LEAST_CELL || heat.is_some()) {
            let fill = match heat.and_then(|heat| heat.get(grid.index(side, cell)?)) {
                Some(&seconds) if seconds > 0.0 => heat_colour(seconds / hottest, colours),
                _ if pitch < LEAST_CELL => continue,
                None if cell.y == high.y => spawn_colour(colours),
                _ => cell_colour(colours),
            };
            if stage.rect.intersects(tile(side, cell)) {
                painter.rect_filled(tile(side, cell), rounding, fill);
            }
        }

        let every =
            [1, 2, 5, 10, 20, 50, 100, 200].into_iter().find(|&every| every as f32 * pitch >= 15.0).unwrap_or(500);
        for x in (low.x..=high.x).filter(|x| x % every == 0) {
            let y = tile(side, Cell::new(x, 0)).center().y;
            let (at, align) = match side {
                Side::Left => (pos2(field.left() - 4.0, y), Align2::RIGHT_CENTER),
                Side::Right => (pos2(field.right() + 4.0, y), Align2::LEFT_CENTER),
            };
            painter.text(at, align, x, COORDINATES, colours.weak);
        }
        for y in (low.y..=high.y).filter(|y| y % every == 0) {
            let at = pos2(tile(side, Cell::new(0, y)).center().x, field.bottom() + 2.0);
            painter.text(at, Align2::CENTER_TOP, y, COORDINATES, colours.weak);
        }
        let title = if side == Side::Left { "Left" } else { "Right" };
        painter.text(field.center_top() - vec2(0.0, 2.0), Align2::CENTER_BOTTOM, title, CANVAS_FONT, colours.weak);
    }
    for enemy in game.enemies().iter().filter(|enemy| enemy.mover.is_on_grid()) {
        let colour = roster::enemy_colour(project, &enemy.name, colours).gamma_multiply(0.55);
        painter.rect_stroke(
            tile(enemy.mover.side(), enemy.mover.cell()),
            rounding,
            (1.0, colour),
            egui::StrokeKind::Inside,
        );
    }
}

/// Rails, whose sleepers pass as the game goes on, which shows the way that the train heads.
fn paint_track(stage: &Stage<'_>, game: &Simulation) {
    const SPEED: f64 = 4.0;
    let width = game.arena().roster().train.cart_width;
    let (middle, half, colour) = (stage.at(Point::default()), stage.length(width * 0.3), stage.colours.line);
    let pitch = stage.length(width * 0.7);
    if pitch > 4.0 {
        let passed = (game.time() * SPEED).fract() as f32 * pitch;
        let first = stage.rect.top() + (middle.y + passed - stage.rect.top()).rem_euclid(pitch);
        for y in (0..=(stage.rect.height() / pitch) as usize).map(|index| first + index as f32 * pitch) {
            stage.painter.hline(middle.x - half * 1.5..=middle.x + half * 1.5, y, (2.0, colour.gamma_multiply(0.6)));
        }
    }
    for x in [middle.x - half, middle.x + half] {
        stage.painter.vline(x, stage.rect.y_range(), (1.5, colour));
    }
}
