//! Where a 3D view is seen from.

use egui::{Pos2, Rect};
use glam::{DMat4, DVec3, DVec4};

/// The tangent of half the angle that is seen from top to bottom.
const SPREAD: f64 = 0.55;

/// A camera in a level's space, with z up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    pub position: DVec3,
    /// Radians counter-clockwise from +x, and above the horizon.
    pub yaw: f64,
    pub pitch: f64,
    /// Nothing nearer is drawn.
    pub near: f64,
}

impl Eye {
    /// To the right, up and forward.
    fn axes(&self) -> [DVec3; 3] {
        let ((sin, cos), (rise, level)) = (self.yaw.sin_cos(), self.pitch.sin_cos());
        let (right, forward) = (DVec3::new(sin, -cos, 0.0), DVec3::new(cos * level, sin * level, rise));
        [right, right.cross(forward), forward]
    }

    /// From the level's space to OpenGL's, with no far plane.
    pub(super) fn matrix(&self, rect: Rect) -> DMat4 {
        let [right, up, forward] = self.axes().map(|axis| axis.extend(-axis.dot(self.position)));
        let across = SPREAD * f64::from(rect.aspect_ratio());
        DMat4::from_cols(right / across, up / SPREAD, forward - DVec4::W * 2.0 * self.near, forward).transpose()
    }

    /// Where a point is on screen, unless it is behind the eye.
    pub fn to_screen(self, rect: Rect, point: DVec3) -> Option<Pos2> {
        let [x, y, depth] = self.axes().map(|axis| axis.dot(point - self.position));
        let scale = f64::from(rect.height()) / (2.0 * SPREAD * depth);
        (depth > self.near).then(|| rect.center() + egui::vec2((x * scale) as f32, (-y * scale) as f32))
    }

    /// The direction in which a place on screen lies.
    pub fn ray(&self, rect: Rect, at: Pos2) -> DVec3 {
        let ([right, up, forward], offset) = (self.axes(), (at - rect.center()) / (rect.height() / 2.0));
        forward + (right * f64::from(offset.x) - up * f64::from(offset.y)) * SPREAD
    }
}

/// An eye that turns around a point. A new one keeps everything in view until the user pans or zooms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    pub target: DVec3,
    pub distance: f64,
    pub yaw: f64,
    pub pitch: f64,
    pub follows: bool,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { target: DVec3::ZERO, distance: 10.0, yaw: 1.9, pitch: -0.8, follows: true }
    }
}

impl Orbit {
    /// Radians for each point dragged.
    pub const TURN: f64 = 0.006;
    /// The steepest pitch, a little short of straight down.
    pub const STEEPEST: f64 = 1.55;

    pub fn eye(&self) -> Eye {
        let eye = Eye { position: self.target, yaw: self.yaw, pitch: self.pitch, near: self.distance / 50.0 };
        Eye { position: self.target - eye.axes()[2] * self.distance, ..eye }
    }

    /// A drag turns it, or pans with the middle or right button or with space. The wheel zooms.
    pub fn steer(&mut self, response: &egui::Response, [low, high]: [DVec3; 2]) {
        let (drag, rect) = (response.drag_delta(), response.rect);
        let [x, y] = [drag.x, drag.y].map(f64::from);
        if response.dragged_by(egui::PointerButton::Primary) && !response.ctx.input(|it| it.key_down(egui::Key::Space))
        {
            self.yaw -= x * Self::TURN;
            self.pitch = (self.pitch - y * Self::TURN).clamp(-Self::STEEPEST, Self::STEEPEST);
        } else if drag != egui::Vec2::ZERO {
            let [right, up, _] = self.eye().axes();
            self.target += (up * y - right * x) * 2.0 * SPREAD * self.distance / f64::from(rect.height());
            self.follows = false;
        }
        let zoom = response.ctx.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 300.0).exp());
        if let Some(pointer) = response.hover_pos().filter(|_| zoom != 1.0) {
            let (eye, distance) = (self.eye(), (self.distance / f64::from(zoom)).clamp(1e-3, 1e8));
            let anchor = eye.position + eye.ray(rect, pointer) * self.distance;
            self.target = anchor + (self.target - anchor) * distance / self.distance;
            (self.distance, self.follows) = (distance, false);
        }
        if self.follows && (high - low).is_finite() {
            let narrowest = SPREAD * f64::from(rect.aspect_ratio().min(1.0));
            (self.target, self.distance) = (low.midpoint(high), (0.55 * low.distance(high) / narrowest).max(1e-3));
        }
    }
}
