//! A model as seen from above, for the plan and the gallery.

use std::sync::LazyLock;

use egui::ecolor::linear_f32_from_gamma_u8;
use egui::{Color32, ColorImage, Mesh, Rgba, TextureHandle, TextureOptions, pos2};
use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles, Vec4};
use locolib::geometry::{Pose, barycentric};
use locolib::models::{Model, Primitive, UPRIGHT};

use super::shelf::Pixels;
use crate::scene::Scene;

/// The longer side of the picture, in pixels.
const SIDE: f64 = 256.0;
/// What lies above this share of the height is a roof, if it covers more than [`ROOF_COVER`] of the model.
const ROOF_HEIGHT: f64 = 0.75;
const ROOF_COVER: f64 = 0.7;

/// By its byte in a texture, a colour's linear value.
static LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|byte| linear_f32_from_gamma_u8(byte as u8)));

#[derive(Clone)]
pub struct Above {
    texture: TextureHandle,
    /// Its upper left and its lower right corner, in the room.
    corners: [DVec2; 2],
}

impl Above {
    pub(super) fn new(ctx: &egui::Context, model: &Model, pixels: &Pixels) -> Self {
        let [low, high] = model.bounds();
        let roof = low.z + ROOF_HEIGHT * (high.z - low.z);
        let mut raster = Raster::of(model, pixels, f64::INFINITY);
        let above = |least: f64| raster.tops.iter().filter(|&&top| top > least).count() as f64;
        if above(roof) > ROOF_COVER * above(f64::NEG_INFINITY) && high.z > low.z {
            raster = Raster::of(model, pixels, roof);
        }
        let corners = [raster.origin, raster.origin + raster.size * DVec2::new(1.0, -1.0) / raster.scale];
        let options = TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
        Self { texture: ctx.load_texture("model from above", raster.image, options), corners }
    }

    /// Draws it over a room that stands at `pose`.
    pub fn paint(&self, scene: &Scene, pose: Pose) {
        let (mut mesh, [first, last]) = (Mesh::with_texture(self.texture.id()), self.corners);
        for share in [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y] {
            let pos = scene.to_screen(pose.apply((first + (last - first) * share).to_array()));
            mesh.vertices.push(egui::epaint::Vertex {
                pos,
                uv: pos2(share.x as f32, share.y as f32),
                color: Color32::WHITE,
            });
        }
        mesh.indices.extend([0, 1, 2, 0, 2, 3]);
        scene.painter.add(mesh);
    }
}

/// The highest surface in each pixel.
struct Raster {
    image: ColorImage,
    tops: Vec<f64>,
    origin: DVec2,
    size: DVec2,
    /// Pixels for one unit.
    scale: f64,
    /// The elevations that are drawn.
    span: [f64; 2],
}

impl Raster {
    fn of(model: &Model, pixels: &Pixels, cut: f64) -> Self {
        let [low, high] = model.bounds();
        let scale = SIDE / (high - low).xy().max_element().max(1e-9);
        let size = ((high - low).xy() * scale).ceil().clamp(DVec2::ONE, DVec2::splat(SIDE + 1.0));
        let image = ColorImage::filled([size.x as usize, size.y as usize], Color32::TRANSPARENT);
        let (tops, origin) = (vec![f64::NEG_INFINITY; image.width() * image.height()], DVec2::new(low.x, high.y));
        let mut raster = Self { image, tops, origin, size, scale, span: [low.z, high.z.min(cut)] };
        for part in &model.parts {
            let transform = UPRIGHT * part.transform;
            for primitive in &part.mesh.primitives {
                let places =
                    primitive.positions.iter().map(|&at| transform.transform_point3(Vec3::from(at).as_dvec3()));
                raster.draw(primitive, &places.collect::<Vec<_>>(), pixels);
            }
        }
        raster
    }

    fn draw(&mut self, primitive: &Primitive, places: &[DVec3], pixels: &Pixels) {
        let (base, coordinates) = (Vec4::from(primitive.material.colour()), primitive.texture_coordinates());
        let texture = primitive.material.texture().and_then(|texture| pixels.get(&texture.image.digest));
        let colour = |corners: [usize; 3], weights: Vec3| {
            let blend =
                |value: &dyn Fn(usize) -> Vec4| (0..3).map(|nth| value(corners[nth]) * weights[nth]).sum::<Vec4>();
            let painted = match primitive.colours.is_empty() {
                true => Vec4::ONE,
                false => blend(&|corner| primitive.colours.get(corner).map_or(Vec4::ONE, |&colour| colour.into())),
            };
            let texel = texture.filter(|_| !coordinates.is_empty()).map_or(Vec4::ONE, |image| {
                let at = blend(&|corner| Vec2::from(coordinates[corner]).extend(0.0).extend(0.0));
                let [x, y] = [(at.x, image.width()), (at.y, image.height())]
                    .map(|(share, side)| ((share.rem_euclid(1.0) * side as f32) as u32).min(side - 1));
                image.get_pixel(x, y).0.map(|byte| LINEAR[usize::from(byte)]).into()
            });
            base * painted * texel
        };
        // Most pixels have the colour of the one before, and to convert a colour is dear.
        let mut last = (Vec3::ZERO, Color32::BLACK);
        for corners in primitive.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|corner| corner as usize))
        {
            let [a, b, c] =
                corners.map(|corner| (places[corner].xy() - self.origin) * DVec2::new(self.scale, -self.scale));
            let elevations = DVec3::from(corners.map(|corner| places[corner].z));
            let facing = (places[corners[1]] - places[corners[0]]).cross(places[corners[2]] - places[corners[0]]);
            let flatness = 0.5 + 0.5 * facing.normalize_or_zero().z.abs();
            let (first, end) = (a.min(b).min(c).round(), a.max(b).max(c).round().min(self.size));
            for (x, y) in
                (first.y as u32..end.y as u32).flat_map(|y| (first.x as u32..end.x as u32).map(move |x| (x, y)))
            {
                let pixel = [x, y].map(|at| f64::from(at) + 0.5);
                let Some(weights) = barycentric([a, b, c].map(Into::into), pixel).map(DVec3::from) else { continue };
                let (top, index) = (weights.dot(elevations), y as usize * self.image.width() + x as usize);
                if top > self.tops[index] && top <= self.span[1] + 1e-9 {
                    // What is higher is lighter, so that walls and stairs stand out.
                    let height = (top - self.span[0]) / (self.span[1] - self.span[0]).max(1e-9);
                    let lit = colour(corners, weights.as_vec3()).truncate() * ((0.6 + 0.8 * height) * flatness) as f32;
                    if lit != last.0 {
                        last = (lit, Rgba::from_rgb(lit.x, lit.y, lit.z).into());
                    }
                    (self.tops[index], self.image[(x as usize, y as usize)]) = (top, last.1);
                }
            }
        }
    }
}
