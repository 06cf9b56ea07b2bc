//! Cutting and probing triangles.

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::Triangle;
use crate::geometry::barycentric;

/// A flat convex polygon in space.
pub(crate) type Face = SmallVec<[DVec3; 8]>;

/// Square to a triangle, out of its front, and twice as long as its area.
pub(crate) fn normal([a, b, c]: &Triangle) -> DVec3 {
    (*b - *a).cross(*c - *a)
}

/// The part of a convex polygon where `side`, which is linear, is not negative.
pub(crate) fn clip(face: &[DVec3], side: impl Fn(DVec3) -> f64) -> Face {
    let mut kept = Face::new();
    for (&from, &to) in face.iter().zip(face.iter().cycle().skip(1)) {
        let (a, b) = (side(from), side(to));
        if a >= 0.0 {
            kept.push(from);
        }
        if a * b < 0.0 {
            kept.push(from.lerp(to, a / (a - b)));
        }
    }
    kept
}

/// The part of a convex polygon from `low` to `high` along one axis.
pub(crate) fn slice(face: &[DVec3], axis: usize, [low, high]: [f64; 2]) -> Face {
    clip(&clip(face, |point| point[axis] - low), |point| high - point[axis])
}

/// The least and the greatest of some points along one axis.
pub(crate) fn extent(points: &[DVec3], axis: usize) -> Option<[f64; 2]> {
    points.iter().map(|point| [point[axis]; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

/// The elevation of a triangle above a point of the plan, if it passes over it.
pub(crate) fn elevation_at(triangle: &Triangle, point: DVec2) -> Option<f64> {
    let weights = barycentric(triangle.map(|corner| corner.xy().to_array()), point.to_array())?;
    Some(DVec3::from(weights).dot(triangle.map(|corner| corner.z).into()))
}

/// How many times `way` a ray goes from `origin` to a triangle, from either side (Möller and Trumbore).
pub(crate) fn hit([a, b, c]: &Triangle, origin: DVec3, way: DVec3) -> Option<f64> {
    let (first, second, offset) = (*b - *a, *c - *a, origin - *a);
    let (across, beside) = (way.cross(second), offset.cross(first));
    let [u, v, distance] = [offset.dot(across), way.dot(beside), second.dot(beside)].map(|it| it / first.dot(across));
    (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance >= 0.0).then_some(distance)
}
