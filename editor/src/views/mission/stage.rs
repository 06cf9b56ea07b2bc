//! The arena's coordinates on screen.

use egui::Pos2;
use locolib::geometry::Point;

use crate::widgets::Scene;

/// A scene in the arena's own coordinates.
pub struct Stage<'a>(pub &'a Scene);

impl Stage<'_> {
    pub fn at(&self, point: Point) -> Pos2 {
        self.0.to_screen(turned(point))
    }

    pub fn point_at(&self, position: Pos2) -> Point {
        let Point { x, y } = self.0.to_world(position);
        Point::new(y, -x)
    }

    /// A length on screen.
    pub fn length(&self, units: f64) -> f32 {
        (units * self.0.camera.zoom).min(1e5) as f32
    }
}

impl std::ops::Deref for Stage<'_> {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        self.0
    }
}

pub fn turned(point: Point) -> Point {
    Point::new(-point.y, point.x)
}
