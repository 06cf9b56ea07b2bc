//! A room's blockout as one mesh, for a game that has no art yet.

use glam::{DAffine3, DVec3};

use super::{Assembly, Instance, Measures, Models, UPRIGHT};
use crate::level::Level;

/// Coloured triangles that need no material of their own. They are in the level's space, in metres and with y up.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PlainMesh {
    /// Where its vertices are.
    pub positions: Vec<[f32; 3]>,
    /// Which way they face.
    pub normals: Vec<[f32; 3]>,
    /// Their linear colours.
    pub colours: Vec<[f32; 4]>,
    /// Three to a triangle, counter-clockwise from its front.
    pub indices: Vec<u32>,
}

impl PlainMesh {
    /// The blockout of each room of a [whole](Level::check) level, by id.
    pub fn blockout(level: &Level, measures: Measures) -> Vec<Self> {
        let to_metres = DAffine3::from_scale(DVec3::splat(measures.metres_per_unit)) * UPRIGHT.inverse();
        let rooms = Assembly::new(level, &Models::default(), measures).instances;
        rooms.iter().map(|room| Self::of(room, to_metres)).collect()
    }

    fn of(instance: &Instance, to_metres: DAffine3) -> Self {
        let mut mesh = Self::default();
        for part in &instance.model.parts {
            for primitive in &part.mesh.primitives {
                let placed = primitive.transformed(to_metres * instance.transform() * part.transform);
                let first = mesh.positions.len() as u32;
                mesh.indices.extend(placed.indices.iter().map(|index| first + index));
                mesh.positions.extend(placed.positions);
                mesh.normals.extend(placed.normals);
                mesh.colours.resize(mesh.positions.len(), placed.material.colour());
            }
        }
        mesh
    }
}
