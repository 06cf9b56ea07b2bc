//! Badges and names on a canvas, kept clear of each other.

use egui::{Color32, FontId, Pos2, Rect, Vec2, vec2};

use crate::scene::BADGE;
use crate::theme::CANVAS_FONT;
use crate::widgets::{Icon, Scene};

pub const SMALL_FONT: FontId = FontId::proportional(11.0);
/// Beyond this many, more would not be read, and finding room for them would slow the frame.
const MOST: usize = 300;

/// What comes first gets the best place. A name that finds none is left out; the tooltip still has it.
pub struct Labels<'a> {
    pub scene: &'a Scene,
    taken: Vec<Rect>,
}

impl<'a> Labels<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene, taken: Vec::new() }
    }

    /// An icon on a disc, at `at` or just beside it. Returns where, if it is in view.
    pub fn badge(&mut self, at: Pos2, icon: Icon, colour: Color32) -> Option<Pos2> {
        let (scene, disc) = (self.scene, |at| Rect::from_center_size(at, Vec2::splat(2.0 * BADGE - 2.0)));
        if !scene.rect.contains(at) || self.taken.len() >= MOST {
            return None;
        }
        let places =
            [Vec2::ZERO, Vec2::UP, Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT].map(|way| disc(at + way * 2.0 * BADGE));
        let at = self.claim(places).map_or(at, |place| place.center());
        scene.badge(at, icon, colour);
        Some(at)
    }

    /// A name on a plate: on `at`, or next to the badge that is there.
    pub fn plate(&mut self, at: Pos2, text: &str, colour: Color32) {
        let galley = self.scene.painter.layout_no_wrap(text.to_owned(), CANVAS_FONT, colour);
        let size = galley.size() + vec2(6.0, 0.0);
        let reach = size / 2.0 + Vec2::splat(BADGE + 1.0);
        let ways = [Vec2::ZERO, Vec2::DOWN, Vec2::RIGHT, Vec2::UP, Vec2::LEFT];
        if let Some(plate) = self.claim(ways.map(|way| Rect::from_center_size(at + way * reach, size))) {
            self.scene.painter.rect_filled(plate, 3.0, self.scene.colours.canvas.gamma_multiply(0.7));
            self.scene.painter.galley(plate.min + vec2(3.0, 0.0), galley, colour);
        }
    }

    /// Small print on a room's own `fill`, if it is no wider than `width`.
    pub fn print(&mut self, at: Pos2, text: &str, width: f32, fill: Color32) {
        let (painter, colour) = (&self.scene.painter, self.scene.colours.text);
        let galley = painter.layout_no_wrap(text.to_owned(), SMALL_FONT, colour);
        let place = Rect::from_center_size(at, galley.size());
        if place.width() <= width && self.claim([place]).is_some() {
            painter.rect_filled(place.shrink2(vec2(0.0, 1.0)), 3.0, fill.gamma_multiply(0.9));
            painter.galley(place.min, galley, colour);
        }
    }

    fn claim(&mut self, places: impl IntoIterator<Item = Rect>) -> Option<Rect> {
        let free = places.into_iter().find(|place| !self.taken.iter().any(|taken| taken.intersects(*place)));
        self.taken.extend(free);
        free
    }
}
