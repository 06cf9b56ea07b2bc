//! Fills rings with a constrained Delaunay triangulation.

use parry2d_f64::utils::point_in_poly2d;
use petgraph::unionfind::UnionFind;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use crate::geometry::{Vector, edges, signed_area};

/// A triangle and its neighbours. Edge `n` runs from corner `n` to the next.
#[derive(Clone, Debug)]
pub(super) struct Face {
    /// Counter-clockwise.
    pub corners: [Vector; 3],
    /// The index of the face beyond each edge.
    pub across: [Option<usize>; 3],
    /// Whether each edge lies along a crease or a ring.
    pub creased: [bool; 3],
}

impl Face {
    pub fn area(&self) -> f64 {
        signed_area(self.corners.map(|corner| corner.to_array()))
    }

    pub fn edge(&self, edge: usize) -> (Vector, Vector) {
        (self.corners[edge], self.corners[(edge + 1) % 3])
    }
}

/// The faces inside an odd number of `rings`. None lies across one of `creases`.
/// `None` if a coordinate is too large to compute with.
pub(super) fn faces(rings: &[Vec<Vector>], creases: &[(Vector, Vector)]) -> Option<Vec<Face>> {
    let mut mesh = ConstrainedDelaunayTriangulation::<Point2<f64>>::new();
    for (from, to) in rings.iter().flat_map(|ring| edges(ring)).chain(creases.iter().copied()) {
        let mut insert = |point: Vector| mesh.insert(spade::mitigate_underflow(Point2::new(point.x, point.y))).ok();
        let (from, to) = (insert(from)?, insert(to)?);
        mesh.add_constraint_and_split(from, to, spade::mitigate_underflow);
    }
    let mut all = vec![None; mesh.num_all_faces()];
    let mut regions = UnionFind::new(all.len());
    for face in mesh.inner_faces() {
        let sides = face.adjacent_edges();
        let across = sides.map(|edge| edge.rev().face().as_inner().map(|face| face.fix().index()));
        let creased = sides.map(|edge| edge.is_constraint_edge());
        for other in (0..3).filter(|&edge| !creased[edge]).filter_map(|edge| across[edge]) {
            regions.union(face.fix().index(), other);
        }
        let corners = sides.map(|edge| Vector::new(edge.from().position().x, edge.from().position().y));
        all[face.fix().index()] = Some(Face { corners, across, creased });
    }

    // A region is wholly inside or wholly outside, and its largest face tells which beyond rounding.
    let regions = regions.into_labeling();
    let mut largest: Vec<Option<&Face>> = vec![None; all.len()];
    for (face, &region) in all.iter().zip(&regions).filter_map(|(face, region)| Some((face.as_ref()?, region))) {
        largest[region] = largest[region].filter(|other| other.area() > face.area()).or(Some(face));
    }
    let is_inside = |face: &Face| {
        let middle = face.corners.iter().sum::<Vector>() / 3.0;
        rings.iter().filter(|ring| point_in_poly2d(middle, ring)).count() % 2 == 1
    };
    let inside: Vec<_> = largest.into_iter().map(|face| face.is_some_and(is_inside)).collect();
    Some(kept(all.into_iter().zip(regions).map(|(face, region)| face.filter(|_| inside[region])).collect()))
}

/// The faces that are `Some`, numbered anew.
fn kept(faces: Vec<Option<Face>>) -> Vec<Face> {
    let mut numbers = 0..;
    let numbers: Vec<_> = faces.iter().map(|face| face.as_ref().and_then(|_| numbers.next())).collect();
    faces.into_iter().flatten().map(|face| Face { across: face.across.map(|it| numbers[it?]), ..face }).collect()
}
