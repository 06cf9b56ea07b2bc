//! The time axis that the lanes and the charts share.

use egui::{Align2, Painter, PointerButton, Rangef, Rect, Response, pos2};
use locolib::waves::MAX_SECONDS;

use crate::theme::{CANVAS_FONT, Colours};

/// The seconds between marks of the ruler, as far as an hour.
const TICKS: [f64; 14] = [0.1, 0.5, 1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1800.0, 3600.0];

/// The least room for a mark's label, in points.
const TICK_ROOM: f64 = 52.0;

/// Room left of time 0, in points.
const LEAD_IN: f64 = 6.0;

pub struct Axis {
    /// Where it is on screen.
    pub range: Rangef,
    /// The time at its left end.
    start: f64,
    /// The seconds in view.
    span: f64,
    /// Whether it goes on fitting the table as that changes.
    pub follows: bool,
}

impl Default for Axis {
    fn default() -> Self {
        Self { range: Rangef::new(0.0, 1.0), start: 0.0, span: 60.0, follows: true }
    }
}

impl Axis {
    /// Shows from 0 to a round time past `end`, so that small changes leave the axis as it is.
    pub fn fit(&mut self, end: f64) {
        let end = end.clamp(25.0, MAX_SECONDS) * 1.06;
        let step = tick(end / 12.0);
        (self.start, self.span) = (0.0, (end / step).ceil() * step);
    }

    /// Shows that span of time, until it is fitted again.
    pub fn show(&mut self, start: f64, span: f64) {
        (self.start, self.span, self.follows) = (start.min(MAX_SECONDS), span.clamp(2.0, 2.0 * MAX_SECONDS), false);
    }

    /// Seconds in a point.
    pub fn scale(&self) -> f64 {
        self.span / (f64::from(self.range.span()) - LEAD_IN).max(1.0)
    }

    pub fn x(&self, seconds: f64) -> f32 {
        self.range.min + (LEAD_IN + (seconds - self.start) / self.scale()).clamp(-1e5, 1e5) as f32
    }

    pub fn time(&self, x: f32) -> f64 {
        self.start + (f64::from(x - self.range.min) - LEAD_IN) * self.scale()
    }

    /// The times at its two ends.
    pub fn visible(&self) -> [f64; 2] {
        [self.start, self.start + self.span]
    }

    /// Turns the page when `seconds` is out of view.
    pub fn keep_in_view(&mut self, seconds: f64) {
        if !self.follows && !(self.start..=self.start + self.span).contains(&seconds) {
            self.start = (seconds - self.span * 0.05).max(0.0);
        }
    }

    pub fn pan(&mut self, points: f32) {
        if points != 0.0 {
            self.start = (self.start - f64::from(points) * self.scale()).clamp(0.0, MAX_SECONDS);
            self.follows = false;
        }
    }

    /// The wheel zooms at the pointer. The middle or right button, or a sideways scroll, pans.
    pub fn navigate(&mut self, response: &Response) {
        if response.dragged() && !response.dragged_by(PointerButton::Primary) {
            self.pan(response.drag_delta().x);
        }
        let Some(pointer) = response.hover_pos() else { return };
        let (wheel, pinch) = response.ctx.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
        self.pan(wheel.x);
        let factor = f64::from(pinch * (wheel.y / 300.0).exp());
        if factor != 1.0 {
            let (anchor, span) = (self.time(pointer.x), (self.span / factor).clamp(2.0, 2.0 * MAX_SECONDS));
            self.start = (anchor - (anchor - self.start) * span / self.span).max(0.0);
            (self.span, self.follows) = (span, false);
        }
    }

    /// Labels the marks in `ruler`, and draws their lines down to `bottom`.
    pub fn paint(&self, painter: &Painter, ruler: Rect, bottom: f32, colours: &Colours) {
        let room = TICK_ROOM.max(7.0 * clock(self.start + self.span, true).len() as f64);
        let step = tick(room * self.scale());
        for mark in (self.start / step).ceil() as u64..=((self.start + self.span) / step) as u64 {
            let seconds = mark as f64 * step;
            let (x, text) = (self.x(seconds), clock(seconds, step < 1.0));
            painter.vline(x, ruler.center().y..=bottom, (1.0, colours.line.gamma_multiply(0.6)));
            if x + 6.5 * text.len() as f32 + 3.0 < ruler.right() {
                painter.text(pos2(x + 3.0, ruler.center().y), Align2::LEFT_CENTER, text, CANVAS_FONT, colours.weak);
            }
        }
    }
}

/// The shortest round time of at least `seconds`.
pub fn tick(seconds: f64) -> f64 {
    TICKS.into_iter().find(|&tick| tick >= seconds).unwrap_or_else(|| (seconds / 3600.0).ceil() * 3600.0)
}

/// Such as `1:05` or `2:01:05`, or `1:05.3` with `tenths`.
pub fn clock(seconds: f64, tenths: bool) -> String {
    let all = (seconds * 10.0).round() as u64;
    let (hours, minutes, seconds) = (all / 36_000, all / 600 % 60, all / 10 % 60);
    let whole =
        if hours > 0 { format!("{hours}:{minutes:02}:{seconds:02}") } else { format!("{minutes}:{seconds:02}") };
    if tenths { format!("{whole}.{}", all % 10) } else { whole }
}
