//! One room, gate or prop: its meshes and its named points.

use std::sync::{Arc, OnceLock};

use glam::{DAffine3, DMat3, DVec3, Vec3};

use super::Mesh;
use crate::Value;

/// A triangle with z up, counter-clockwise from its front.
pub type Triangle = [DVec3; 3];

/// Takes glTF's axes to the plan's: (x, y, z) lies at (x, −z), at elevation y.
#[doc(hidden)]
pub const UPRIGHT: DAffine3 =
    DAffine3 { matrix3: DMat3::from_cols(DVec3::X, DVec3::Z, DVec3::NEG_Y), translation: DVec3::ZERO };

/// A mesh at a place in its model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part {
    /// The mesh, which other parts may share.
    pub mesh: Arc<Mesh>,
    /// From the mesh's space to the model's, both with y up. It has no shear.
    pub transform: DAffine3,
    /// The name of its node.
    pub name: String,
}

impl Part {
    /// Its triangles in the model, with z up.
    pub fn triangles(&self) -> impl Iterator<Item = Triangle> {
        let transform = UPRIGHT * self.transform;
        let order = if transform.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        self.mesh.primitives.iter().flat_map(move |primitive| {
            let place = move |index: u32| Vec3::from(primitive.positions[index as usize]).as_dvec3();
            let corners = primitive.indices.chunks_exact(3);
            corners.map(move |corners| order.map(|corner| transform.transform_point3(place(corners[corner]))))
        })
    }
}

/// The custom properties of a node or a scene, in the file's order.
pub(crate) type Extras = Vec<(String, Value)>;

/// A node with nothing in it, which marks a place.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "import"), expect(dead_code))]
pub(crate) struct Empty {
    pub name: String,
    /// From its space to the model's, both with y up.
    pub transform: DAffine3,
    pub extras: Extras,
}

/// A room, a gate or a prop.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Model {
    /// What tells it from the others in its file. Empty for the only one, or the only room.
    pub name: String,
    /// Its meshes.
    pub parts: Vec<Part>,
    pub(crate) empties: Vec<Empty>,
    pub(crate) extras: Extras,
    pub(super) triangles: OnceLock<Vec<Triangle>>,
    pub(super) bounds: OnceLock<[DVec3; 2]>,
}

impl Model {
    /// One mesh at the origin.
    pub(crate) fn of(mesh: Mesh) -> Self {
        let part = Part { name: mesh.name.clone(), mesh: mesh.into(), transform: DAffine3::IDENTITY };
        Self { parts: Vec::from_iter((!part.mesh.primitives.is_empty()).then_some(part)), ..Self::default() }
    }

    /// Every triangle, with z up.
    pub fn triangles(&self) -> &[Triangle] {
        self.triangles.get_or_init(|| self.parts.iter().flat_map(Part::triangles).collect())
    }

    /// The least and the greatest corner of the box around it, with z up.
    pub fn bounds(&self) -> [DVec3; 2] {
        *self.bounds.get_or_init(|| bounds(self.triangles().as_flattened().iter().copied()))
    }
}

pub(crate) fn bounds(points: impl Iterator<Item = DVec3>) -> [DVec3; 2] {
    points.map(|point| [point; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default()
}
