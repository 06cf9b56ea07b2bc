//! The frame around several selected parts, whose handles scale and rotate them.

use egui::{CursorIcon, Pos2, Stroke, StrokeKind, Vec2, vec2};
use locolib::geometry::Rect;
use locolib::rooms::edit::{self, At, Motion};

use super::grip::REACH;
use super::snap::Snap;
use crate::widgets::{Icon, Scene};

/// How far the frame keeps from the parts, in points, so that their own grips stay free.
const AROUND: f32 = 16.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Handle {
    /// On each axis: -1 at the least, 1 at the greatest, or 0 in the middle.
    Side([i8; 2]),
    Turn,
}

/// Around the parts, in the room.
#[derive(Clone, Copy)]
pub struct Frame(pub Rect);

impl Frame {
    pub fn on_screen(self, scene: &Scene) -> egui::Rect {
        egui::Rect::from_two_pos(scene.to_screen(self.0.min), scene.to_screen(self.0.max)).expand(AROUND)
    }

    /// An axis along which the parts have no size has none.
    fn handles(self, scene: &Scene) -> impl Iterator<Item = (Handle, Pos2)> {
        let (rect, size) = (self.on_screen(scene), self.0.size());
        let sides = (-1..=1).flat_map(|x| (-1..=1).map(move |y| [x, y]));
        let sides = sides
            .filter(move |side: &[i8; 2]| *side != [0, 0] && (0..2).all(|axis| side[axis] == 0 || size[axis] > 1e-6));
        let at = move |[x, y]: [i8; 2]| rect.center() + vec2(x.into(), -f32::from(y)) * rect.size() / 2.0;
        sides
            .map(move |side| (Handle::Side(side), at(side)))
            .chain([(Handle::Turn, rect.right_top() + vec2(18.0, -18.0))])
    }

    pub fn handle_at(self, scene: &Scene, point: At) -> Option<Handle> {
        self.handles(scene).find(|(_, at)| at.distance(scene.to_screen(point)) <= REACH as f32 - 1.0).map(|it| it.0)
    }

    pub fn paint(self, scene: &Scene, lit: Option<Handle>) {
        let colours = scene.colours;
        scene.painter.rect_stroke(self.on_screen(scene), 0.0, Stroke::new(1.0, colours.accent), StrokeKind::Middle);
        for (handle, at) in self.handles(scene) {
            let fill = if lit == Some(handle) { colours.text } else { colours.accent };
            match handle {
                Handle::Turn => scene.badge(at, Icon::RotateCw, fill),
                Handle::Side(_) => {
                    _ = scene.painter.rect_filled(egui::Rect::from_center_size(at, Vec2::splat(7.0)), 1.0, fill);
                }
            }
        }
    }

    /// What a drag of a handle does, and that in words. The far side holds still. `evenly` keeps the proportions.
    pub fn dragged(self, handle: Handle, [from, to]: [At; 2], snap: Snap, evenly: bool) -> Option<(Motion, String)> {
        let (Rect { min, max }, middle) = (self.0, edit::between(self.0.min, self.0.max, 0.5));
        let Handle::Side(side) = handle else {
            let [start, end] = [from, to].map(|[x, y]| (y - middle[1]).atan2(x - middle[0]).to_degrees());
            let step = if snap.grid.is_some() || snap.angles { Snap::ANGLE } else { 1.0 };
            let degrees = (((end - start + 180.0).rem_euclid(360.0) - 180.0) / step).round() * step + 0.0;
            return Some((Motion::turn(middle, degrees), format!("{degrees}°")));
        };
        let ends = [0, 1].map(|axis| match side[axis] {
            0 => [middle[axis]; 2],
            1 => [min[axis], max[axis]],
            _ => [max[axis], min[axis]],
        });
        let mut factors = [0, 1].map(|axis| match ends[axis] {
            _ if side[axis] == 0 => 1.0,
            [fixed, held] => snap.length(held - fixed + to[axis] - from[axis]) / (held - fixed),
        });
        if evenly {
            factors = [factors[usize::from((factors[1] - 1.0).abs() > (factors[0] - 1.0).abs())]; 2];
        }
        let [width, height] = [0, 1].map(|axis| crate::text::brief((self.0.size()[axis] * factors[axis]).abs()));
        let motion = Motion::scale(ends.map(|[fixed, _]| fixed), factors);
        factors.iter().all(|factor| factor.is_normal()).then(|| (motion, format!("{width} × {height}")))
    }
}

impl Handle {
    pub fn cursor(self) -> CursorIcon {
        match self {
            Self::Turn => CursorIcon::Grab,
            Self::Side([0, _]) => CursorIcon::ResizeVertical,
            Self::Side([_, 0]) => CursorIcon::ResizeHorizontal,
            Self::Side([x, y]) if x == y => CursorIcon::ResizeNeSw,
            Self::Side(_) => CursorIcon::ResizeNwSe,
        }
    }
}
