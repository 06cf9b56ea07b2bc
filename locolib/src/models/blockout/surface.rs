//! Collects flat faces into a primitive.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use crate::models::triangles::normal;
use crate::models::{Material, Primitive};

/// It is given points with z up.
pub(in crate::models) struct Surface(Primitive);

impl Surface {
    pub fn new(material: Arc<Material>) -> Self {
        Self(Primitive::empty(material))
    }

    /// A convex face, counter-clockwise from its front.
    pub fn face(&mut self, corners: &[DVec3]) {
        let fan = (2..corners.len()).map(|last| [0, last - 1, last]);
        let area: DVec3 = fan.clone().map(|triangle| normal(&triangle.map(|corner| corners[corner]))).sum();
        if area.length() > 1e-8 {
            let y_up = |DVec3 { x, y, z }: DVec3| [x, z, -y].map(|length| length as f32 + 0.0);
            let first = self.0.positions.len();
            self.0.indices.extend(fan.flatten().map(|corner| (first + corner) as u32));
            self.0.positions.extend(corners.iter().copied().map(y_up));
            self.0.normals.resize(self.0.positions.len(), y_up(area.normalize()));
        }
    }

    /// A solid over a counter-clockwise base.
    pub fn prism(&mut self, base: [DVec2; 4], [bottom, top]: [f64; 2]) {
        self.face(&base.map(|corner| corner.extend(top)));
        for (from, to) in base.into_iter().zip(base.into_iter().cycle().skip(1)) {
            self.face(&[from.extend(bottom), to.extend(bottom), to.extend(top), from.extend(top)]);
        }
    }

    /// The underside of such a solid.
    pub fn underside(&mut self, base: [DVec2; 4], bottom: f64) {
        self.face(&[3, 2, 1, 0].map(|corner| base[corner].extend(bottom)));
    }

    pub fn finish(self) -> Primitive {
        self.0
    }
}
