//! An assembly in the form that is drawn: each distinct mesh once, with all its places.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{BVec3, DMat4, DVec3};
use locolib::models::{Assembly, Mesh, Subject};

use super::Shelf;

/// One use of a mesh: three rows of its transform, then its room's id (or -1), whether it is mirrored, and its heat.
pub(super) type Place = [[f32; 4]; 4];

pub(super) struct Batch {
    pub mesh: Arc<Mesh>,
    pub places: Vec<Place>,
}

/// A level or a room, ready to be drawn in 3D.
pub struct Drawing {
    pub(crate) assembly: Arc<Assembly>,
    /// The least and the greatest corner of the box around it.
    pub(crate) bounds: [DVec3; 2],
    pub(super) batches: Vec<Batch>,
    pub(super) shelf: Arc<Shelf>,
}

impl Drawing {
    /// `heat` says, from 0 to 1, how intense the room with an id is.
    pub(crate) fn new(assembly: Assembly, shelf: Arc<Shelf>, heat: impl Fn(usize) -> f32) -> Self {
        let (mut batches, mut known) = (Vec::new(), HashMap::new());
        let mut bounds = [DVec3::INFINITY, DVec3::NEG_INFINITY];
        for instance in &assembly.instances {
            let (id, heat) = if let Subject::Room(id) = instance.subject { (id as f32, heat(id)) } else { (-1.0, 0.0) };
            for part in &instance.model.parts {
                let batch = *known.entry(part.mesh.digest).or_insert_with(|| {
                    batches.push(Batch { mesh: Arc::clone(&part.mesh), places: Vec::new() });
                    batches.len() - 1
                });
                let transform = instance.transform() * part.transform;
                let mut place = DMat4::from(transform).transpose().as_mat4().to_cols_array_2d();
                place[3] = [id, f32::from(transform.matrix3.determinant() < 0.0), heat, 0.0];
                batches[batch].places.push(place);
            }
            let (to_level, [low, high]) = (instance.to_model().inverse(), instance.model.bounds());
            for corner in 0..8 {
                let corner = DVec3::select(BVec3::from([1, 2, 4].map(|bit| corner & bit != 0)), high, low);
                let corner = to_level.transform_point3(corner);
                bounds = [bounds[0].min(corner), bounds[1].max(corner)];
            }
        }
        Self { assembly: assembly.into(), bounds, batches, shelf }
    }

    /// How many draw calls a frame takes: one for each material of each distinct mesh.
    pub fn draw_calls(&self) -> usize {
        self.batches.iter().map(|batch| batch.mesh.primitives.len()).sum()
    }
}
