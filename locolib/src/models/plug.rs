//! The plain block that closes a model's unused doorway.

use glam::{DAffine3, DVec2, DVec3, Vec3Swizzles};

use super::blockout::Surface;
use super::triangles::hit;
use super::{Material, Mesh, Model, UPRIGHT};
use crate::geometry::nearest_on;
use crate::level::{Opening, PlacedRoom, Wall};
use crate::palette::Colour;

const GREY: Colour = Colour([0x74, 0x78, 0x84]);

/// A cube from the origin to (1, 1, 1), with z up.
pub(super) fn block() -> Model {
    let mut surface = Surface::new(Material::plain("plug", GREY).into());
    surface.prism([DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y], [0.0, 1.0]);
    Model::of(Mesh::new("plug", vec![surface.finish()]))
}

/// Takes the [`block`] to the opening of `wall`, which stands at `placement`. `to_model` leads from the level to `model`.
pub(super) fn fit(wall: &Wall, placement: DAffine3, room: &PlacedRoom, model: &Model, to_model: DAffine3) -> DAffine3 {
    let half = wall.from.distance(wall.to) / 2.0;
    let [low, high] = match wall.opening {
        Opening::Floor => [DVec3::new(-half, -half, 0.0), DVec3::new(half, half, 0.1 * half)],
        Opening::Ceiling => [DVec3::new(-half, -half, -0.1 * half), DVec3::new(half, half, 0.0)],
        Opening::Wall => {
            // It reaches into the walls, as an opening is often wider at the top, but never past their ends.
            let middle = wall.position.vector();
            let sides =
                room.outline.iter().zip(room.outline.iter().cycle().skip(1)).map(|(a, b)| (a.vector(), b.vector()));
            let distance = |side| nearest_on(side, middle).distance(middle);
            let (a, b) = sides.min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or_default();
            let reach = (0.995 * a.distance(middle).min(b.distance(middle))).min(1.2 * half).max(half);
            let height = opening_height(model, to_model * placement, half);
            let depth = 0.05 * height.min(2.0 * half);
            [DVec3::new(-depth, -reach, 0.0), DVec3::new(-0.05 * depth, reach, height)]
        }
    };
    UPRIGHT.inverse() * DAffine3::from_translation(low) * DAffine3::from_scale(high - low) * UPRIGHT
}

/// Up to the lintel, or else to the top of the lower jamb. `doorway` leads from the wall's space to the model's.
fn opening_height(model: &Model, doorway: DAffine3, half: f64) -> f64 {
    let lintel = [0.01, 0.1, 0.3].into_iter().filter_map(|depth| {
        let from = doorway.transform_point3(DVec3::new(-depth, 0.0, 0.4) * half);
        model.triangles().iter().filter_map(|triangle| hit(triangle, from, DVec3::Z)).min_by(f64::total_cmp)
    });
    let jambs = [-half, half].map(|side| {
        let foot = doorway.transform_point3(DVec3::Y * side);
        let near =
            model.triangles().as_flattened().iter().filter(|corner| corner.xy().distance(foot.xy()) < 0.3 * half);
        near.map(|corner| corner.z - foot.z).fold(0.0, f64::max)
    });
    let heights = lintel.map(|above| 1.01 * (above + 0.4 * half)).chain(jambs).filter(|&height| height > 0.4 * half);
    heights.min_by(f64::total_cmp).unwrap_or((model.bounds()[1].z - doorway.translation.z).max(0.1 * half))
}
