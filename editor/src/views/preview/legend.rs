//! What the marks on a canvas mean.

use egui::{Align2, Color32, Pos2, Shape, Stroke, Vec2, vec2};

use crate::scene::BADGE;
use crate::theme::{CANVAS_FONT, GAP, MARGIN};
use crate::widgets::{Icon, Scene};

/// The room that is left for the controls in the canvas's upper right corner.
const CORNER: f32 = 150.0;
const LINE: f32 = 2.0 * BADGE + 3.0;

/// How an entry of a legend looks on the canvas.
pub enum Mark {
    Area,
    /// Of this width.
    Line(f32),
    Diamond,
    Dot,
    Arrow,
    /// The border of an area.
    Ring,
    Badge(Icon),
}

pub fn diamond(middle: Pos2, radius: f32, colour: Color32) -> Shape {
    let corners = [vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0)].map(|way| middle + way * radius);
    Shape::convex_polygon(corners.into(), colour, Stroke::NONE)
}

pub fn arrow(base: Pos2, onward: Vec2, colour: Color32) -> Shape {
    let corners = vec![base + onward * 10.0, base + onward.rot90() * 6.0, base - onward.rot90() * 6.0];
    Shape::convex_polygon(corners, colour, Stroke::NONE)
}

/// Rows of marks and their meanings, along the top of a canvas. `has_corner` keeps them clear of controls there.
pub fn paint(scene: &Scene, has_corner: bool, entries: impl IntoIterator<Item = (Mark, Color32, String)>) {
    let first = scene.rect.left_top() + vec2(MARGIN, MARGIN + 6.0);
    let (mut left, right, painter) =
        (first, scene.rect.right() - if has_corner { CORNER } else { GAP }, &scene.painter);
    for (mark, colour, text) in entries {
        let galley = painter.layout_no_wrap(text, CANVAS_FONT, scene.colours.weak);
        let side = if matches!(mark, Mark::Badge(_)) { 2.0 * BADGE } else { 11.0 };
        let size = vec2(side + 5.0 + galley.size().x, LINE);
        if left.x > first.x && left.x + size.x > right {
            left = Pos2::new(first.x, left.y + LINE);
        }
        let (entry, middle) = (Align2::LEFT_CENTER.anchor_size(left, size), left + vec2(side / 2.0, 0.0));
        painter.rect_filled(entry.expand2(vec2(GAP, 0.0)), 0.0, scene.colours.canvas.gamma_multiply(0.88));
        let sample = |height| egui::Rect::from_center_size(middle, vec2(side, height));
        let inside = egui::StrokeKind::Inside;
        match mark {
            Mark::Area => _ = painter.rect(sample(side), 2.0, scene.colours.tint(colour), (1.5, colour), inside),
            Mark::Ring => _ = painter.rect_stroke(sample(side), 2.0, (1.5, colour), inside),
            Mark::Line(width) => _ = painter.rect_filled(sample(width), 0.0, colour),
            Mark::Diamond => _ = painter.add(diamond(middle, 5.0, colour)),
            Mark::Dot => _ = painter.circle_filled(middle, 3.0, colour),
            Mark::Arrow => _ = painter.add(arrow(left, Vec2::X, colour)),
            Mark::Badge(icon) => scene.badge(middle, icon, colour),
        }
        painter.galley(left + vec2(side + 5.0, -galley.size().y / 2.0), galley, scene.colours.weak);
        left.x = entry.right() + 2.0 * GAP;
    }
}
