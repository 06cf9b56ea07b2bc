//! Outlines to start from, and adding to or cutting from one.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;

use super::edges::{At, Edge, bounds, tidy};
use crate::geometry::{Point, Polygon, ShapeError, Vector, direction};

/// The most sides that a whole circle gets.
const ROUNDEST: usize = 32;

/// The rectangle between two opposite corners, counter-clockwise from the lower left.
pub fn rectangle(a: At, b: At) -> Vec<At> {
    let ([x0, y0], [x1, y1]) = ([a[0].min(b[0]), a[1].min(b[1])], [a[0].max(b[0]), a[1].max(b[1])]);
    vec![[x0, y0], [x1, y0], [x1, y1], [x0, y1]]
}

/// A polygon whose walls are all `radius` from its centre, with a level one at the bottom. It has at least 3 `sides`.
pub fn regular_polygon(centre: At, radius: f64, sides: usize) -> Vec<At> {
    let sides = sides.clamp(3, Polygon::MAX_CORNERS);
    let step = 360.0 / sides as f64;
    let reach = radius / direction(step / 2.0).x;
    let corner = |index| Vector::from(centre) + direction(step * (index as f64 - 0.5) - 90.0) * reach;
    (0..sides).map(|index| corner(index).to_array().map(tidy)).collect()
}

/// The roundest regular polygon, of 8 to 32 sides, whose walls are long enough for a `door` of this width.
/// It has a wall facing each way along the axes.
pub fn circle(centre: At, radius: f64, door: f64) -> Vec<At> {
    let fits = |&sides: &usize| 2.0 * radius * libm::tan(std::f64::consts::PI / sides as f64) >= door;
    regular_polygon(centre, radius, (2..=ROUNDEST / 4).rev().map(|each| 4 * each).find(fits).unwrap_or(8))
}

/// The corners that make an arc of an edge, between its two ends. The arc's middle lies `bulge` to the edge's left.
///
/// Its walls are long enough for a `door` of this width, unless there would then be fewer than three.
pub fn bend(edge: Edge, bulge: f64, door: f64) -> Vec<At> {
    let (half, [from, to]) = (edge.length() / 2.0, [edge.from, edge.to].map(Vector::from));
    if !(bulge.abs() > 1e-6 && half > 1e-6) {
        return Vec::new();
    }
    let radius = (half * half + bulge * bulge) / (2.0 * bulge);
    let centre = from.midpoint(to) + Vector::from(edge.normal()) * (bulge - radius);
    let sweep = -4.0 * libm::atan(bulge / half);
    let most = libm::ceil(sweep.abs() / std::f64::consts::TAU * ROUNDEST as f64) as usize;
    let fits = |&walls: &usize| (2.0 * radius * libm::sin(sweep / walls as f64 / 2.0)).abs() >= door;
    let walls = (3..=most).rev().find(fits).unwrap_or(3);
    let corner = |index| centre + direction((sweep * index as f64 / walls as f64).to_degrees()).rotate(from - centre);
    (1..walls).map(|index| corner(index).to_array().map(tidy)).collect()
}

/// What to do with a second shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combine {
    /// Their union.
    Add,
    /// The first without the second.
    Cut,
}

/// Why two shapes do not make one outline.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CombineError {
    /// They neither overlap nor share a stretch of wall.
    #[error("the shape does not meet the room")]
    Apart,
    /// An outline has no holes.
    #[error("that would leave a hole in the room")]
    Hole,
    /// A room is in one piece.
    #[error("that would cut the room in two")]
    Split,
    /// The shape covers the room.
    #[error("that would leave nothing of the room")]
    Nothing,
    /// One of the two, or the result, is no simple polygon.
    #[error(transparent)]
    Shape(#[from] ShapeError),
}

/// An outline with a shape added or cut away, counter-clockwise.
pub fn combine(outline: &[At], shape: &[At], how: Combine) -> Result<Vec<At>, CombineError> {
    let before = Polygon::new(outline.iter().copied())?;
    Polygon::new(shape.iter().copied())?;
    let rule = if how == Combine::Add { OverlayRule::Union } else { OverlayRule::Difference };
    let pieces = outline.to_vec().overlay(&shape.to_vec(), rule, FillRule::EvenOdd);
    let contour = match &pieces[..] {
        [] => return Err(CombineError::Nothing),
        [piece] if piece.len() == 1 => &piece[0],
        [_] => return Err(CombineError::Hole),
        _ => return Err(if how == Combine::Add { CombineError::Apart } else { CombineError::Split }),
    };
    // The overlay works on a grid of whole numbers, so coordinates that were given come back a little off.
    let given = [outline, shape].concat();
    let grain = bounds(&given).map_or(0.0, |bounds| bounds.size()[0].max(bounds.size()[1]) * 1e-8);
    let exact = |corner: &At| {
        [0, 1].map(|axis| {
            let mut known = given.iter().map(|known| known[axis]);
            known.find(|known| (known - corner[axis]).abs() <= grain).unwrap_or(tidy(corner[axis]))
        })
    };
    let after = Polygon::new(contour.iter().map(exact))?;
    if how == Combine::Cut && after.area() >= before.area() * (1.0 - 1e-9) {
        return Err(CombineError::Apart);
    }
    Ok(after.corners.iter().map(|&corner| Point::of(corner).into()).collect())
}
