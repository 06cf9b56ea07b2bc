//! Builds each distinct blockout once.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DAffine3, DVec3};

use super::shape::{Measures, Shape};
use super::surface::Surface;
use super::{floor, walls};
use crate::geometry::Polygon;
use crate::level::Opening;
use crate::models::{Material, Mesh, Model};
use crate::palette::{Colour, Palette};

pub(in crate::models) struct Blockouts {
    measures: Measures,
    materials: [(Colour, Arc<Material>); 4],
    models: HashMap<(Shape, Colour), Arc<Model>>,
}

impl Blockouts {
    pub fn new(measures: Measures) -> Self {
        let Palette { weak, passive, aggressive, special, .. } = Palette::DARK;
        let colours = [("wall", weak), ("passive", passive), ("aggressive", aggressive), ("special", special)];
        let materials = colours.map(|(name, colour)| (colour, Material::plain(name, colour).into()));
        Self { measures, materials, models: HashMap::new() }
    }

    /// The model, which is in metres, and the scale that takes it to the project's units.
    pub fn model(&mut self, name: &str, shape: Shape, colour: Colour) -> (Arc<Model>, DAffine3) {
        let model = self.models.entry((shape, colour)).or_insert_with_key(|(shape, colour)| {
            let floor = self.materials.iter().find(|(known, _)| known == colour).unwrap_or(&self.materials[0]);
            let [mut floor, mut walls] = [floor, &self.materials[0]].map(|(_, it)| Surface::new(Arc::clone(it)));
            build(shape, self.measures.wall_height, &mut floor, &mut walls);
            Model::of(Mesh::new(name, vec![floor.finish(), walls.finish()])).into()
        });
        (Arc::clone(model), DAffine3::from_scale(DVec3::splat(self.measures.metres_per_unit.recip())))
    }
}

/// A room too small to have a shape gets nothing.
fn build(shape: &Shape, wall_height: f64, floor: &mut Surface, solid: &mut Surface) {
    let Ok(outline) = Polygon::new(shape.outline()) else { return };
    let (doorways, hatches): (Vec<_>, Vec<_>) = shape.doorways().partition(|it| it.opening == Opening::Wall);
    let ground = doorways.first().map_or(shape.span().map_or(0.0, |[bottom, _]| bottom), |lowest| lowest.sill);
    let span = shape.span().unwrap_or([ground, doorways.last().map_or(ground, |highest| highest.sill) + wall_height]);

    let mut faces = floor::faces(&outline, &doorways, ground);
    for hatch in &hatches {
        let level = floor::elevation_under(&faces, hatch).unwrap_or(ground);
        walls::ladder(solid, hatch, if hatch.opening == Opening::Floor { [span[0], level] } else { [level, span[1]] });
    }
    for hatch in hatches.iter().filter(|hatch| hatch.opening == Opening::Floor) {
        faces = floor::with_hole(faces, hatch);
    }
    faces.iter().for_each(|face| floor.face(face));
    let top = if shape.span().is_some() { span[1] - walls::HAIR } else { span[1] };
    walls::around(solid, &outline, &doorways, [span[0], top], wall_height);
}
