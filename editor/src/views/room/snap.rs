//! Snapping to the grid and to angles.

use locolib::rooms::edit::{At, tidy};

/// How the pointer's position becomes a point.
#[derive(Clone, Copy)]
pub struct Snap {
    /// The grid's step, or none.
    pub grid: Option<f64>,
    /// Whether an edge keeps to multiples of [`Snap::ANGLE`].
    pub angles: bool,
}

impl Snap {
    pub const ANGLE: f64 = 15.0;

    pub fn length(self, length: f64) -> f64 {
        self.grid.map_or((length * 1e3).round() / 1e3 + 0.0, |step| tidy((length / step).round() * step))
    }

    pub fn point(self, point: At) -> At {
        point.map(|coordinate| self.length(coordinate))
    }

    /// The far end of an edge from `anchor`.
    pub fn corner(self, anchor: Option<At>, point: At) -> At {
        let Some(anchor) = anchor.filter(|_| self.angles) else { return self.point(point) };
        let [x, y] = [point[0] - anchor[0], point[1] - anchor[1]];
        let degrees = (y.atan2(x).to_degrees() / Self::ANGLE).round() * Self::ANGLE;
        let (sin, cos) = degrees.to_radians().sin_cos();
        // A diagonal steps from one grid point to the next.
        let stride = if degrees % 45.0 == 0.0 { cos.abs().max(sin.abs()) } else { 1.0 };
        let length = self.length((x * cos + y * sin) * stride) / stride;
        [tidy(anchor[0] + cos * length), tidy(anchor[1] + sin * length)]
    }
}
