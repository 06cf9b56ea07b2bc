//! A room's blockout as one mesh, for a game that has no art yet.

use glam::{DAffine3, DVec3};

use super::blockout::Doorway;
use super::{Assembly, Instance, Measures, Models, UPRIGHT};
use crate::level::{Level, Section};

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
        Self::with_doorways(level, Doorway::of_rooms(level), measures)
    }

    /// The same for a section of a stream, in its own space. As in [`Scene::of_section`](crate::scene::Scene::of_section),
    /// its goal room is left to the next section, and is empty. Its start room opens toward the section `before`.
    pub fn section_blockout(section: &Section, before: Option<&Section>, measures: Measures) -> Vec<Self> {
        let (level, mut doorways) = (&section.level, Doorway::of_rooms(&section.level));
        if let Some(Section { level: earlier, .. }) = before {
            let shared = &earlier.rooms[earlier.goal];
            let ways_in = Doorway::of_rooms(earlier).swap_remove(shared.id).into_iter().map(|doorway| Doorway {
                ends: doorway.ends.map(|[x, y]| [x - shared.position.x, y - shared.position.y]),
                sill: doorway.sill - shared.elevation,
                ..doorway
            });
            doorways[level.start].extend(ways_in);
        }
        let mut meshes = Self::with_doorways(level, doorways, measures);
        meshes[level.goal] = Self::default();
        meshes
    }

    fn with_doorways(level: &Level, doorways: Vec<Vec<Doorway>>, measures: Measures) -> Vec<Self> {
        let to_metres = DAffine3::from_scale(DVec3::splat(measures.metres_per_unit)) * UPRIGHT.inverse();
        let rooms = Assembly::with_doorways(level, doorways, &Models::default(), measures).instances;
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
