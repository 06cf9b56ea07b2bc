//! What a model's triangles say of it as a room.

use glam::DVec2;

use super::doorways::{self, Doorway, TRIM};
use super::floors::{Body, Floors};
use super::footprint;
use crate::geometry::Polygon;
use crate::models::Model;

pub(super) struct Survey {
    pub outline: Polygon,
    /// Its bottom and its top.
    pub span: [f64; 2],
    pub body: Body,
    pub doorways: Vec<Doorway>,
    /// Whether it has a floor to stand on and the proportions of a room, unlike a gate or a wall.
    pub is_room: bool,
    tolerance: f64,
}

impl Survey {
    /// `None` if it covers nothing, or has no height.
    pub fn new(model: &Model, tolerance: f64) -> Option<Self> {
        let (triangles, [bottom, top]) = (model.triangles(), model.bounds().map(|corner| corner.z));
        let outline = footprint::outline(triangles, top - bottom, tolerance)?;
        let along =
            outline.edges().map(|(from, to)| to - from).max_by(|a, b| a.length().total_cmp(&b.length()))?.normalize();
        let [length, width] = [along, along.perp()].map(|axis| breadth(&outline, axis));
        let (narrow, height) = (length.min(width), top - bottom);
        if height < 0.01 * narrow {
            return None;
        }
        let body = Body { storey: height.min(narrow) };
        let mut survey = Self { outline, span: [bottom, top], body, doorways: Vec::new(), is_room: false, tolerance };
        if narrow < 0.4 * length.max(width) && narrow < 0.5 * height {
            return Some(survey);
        }
        // A tall hall has doorways for someone far smaller than its height suggests.
        for body in [1.0, 0.5].map(|share| Body { storey: share * body.storey }) {
            let floors = Floors::new(triangles, &survey.outline, along, top, body);
            if floors.main_area >= 0.12 * survey.outline.area() {
                (survey.doorways, survey.is_room) = (doorways::find(triangles, &survey.outline, &floors, body), true);
            }
            if !survey.doorways.is_empty() {
                survey.body = body;
                break;
            }
        }
        Some(survey)
    }

    /// Cuts off the trim that stands out beyond a doorway, which would keep the next room from joining it.
    pub fn cut_back_to(&mut self, doorway: &Doorway) {
        let cut = footprint::cut_back(&self.outline, doorway.middle, -doorway.along.perp(), TRIM * self.body.storey);
        self.outline = cut.filter(|cut| cut.shrunk(self.tolerance).is_ok()).unwrap_or_else(|| self.outline.clone());
    }
}

fn breadth(outline: &Polygon, axis: DVec2) -> f64 {
    let shadows = outline.corners.iter().map(|corner| corner.dot(axis));
    shadows.clone().fold(f64::MIN, f64::max) - shadows.fold(f64::MAX, f64::min)
}
