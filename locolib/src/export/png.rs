//! A picture of a level: its tiles or, if it has none, its plan.

use super::error::ExportError;
use crate::geometry::{Point, Vector, direction};
use crate::level::Level;
use crate::palette::{Colour, Palette};
use crate::tiles::plan::fill;
use crate::tiles::{CellRect, Picture, TileImages, TileMap};

/// The longer side of a picture of tiles, at most. A larger level is scaled down.
const LONGEST: u32 = 8192;
/// The longer side of a plan, and the margin around it.
const PLAN: f64 = 1200.0;
const MARGIN: f64 = 24.0;
/// The value of the `Software` text, by which an earlier export is known.
const SOFTWARE: &str = "locolib";

pub(super) fn write(map: &TileMap, level: &Level) -> Result<Vec<u8>, ExportError> {
    let tiles = (!map.is_empty()).then(|| map.picture(&TileImages::open(map.used_tilesets()), LONGEST)).flatten();
    let picture = tiles.unwrap_or_else(|| plan(level));
    encode(&picture).map_err(|error| ExportError::Invalid(format!("the picture cannot be written: {error}")))
}

/// Whether `bytes` are a picture that we wrote, and that no other program has saved since.
pub(super) fn is_ours(bytes: &[u8]) -> bool {
    let reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info();
    reader.is_ok_and(|it| matches!(&it.info().uncompressed_latin1_text[..], [only] if only.text == SOFTWARE))
}

fn encode(Picture { size: [width, height], rgba }: &Picture) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, *width, *height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.add_text_chunk("Software".into(), SOFTWARE.into())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgba)?;
    writer.finish()?;
    Ok(bytes)
}

/// The colours are those of the SVG. Higher floors cover lower ones.
fn plan(level: &Level) -> Picture {
    let (bounds, colours) = (level.bounds(), Palette::DARK);
    let scale = PLAN / bounds.size()[0].max(bounds.size()[1]).max(1e-9);
    let size = bounds.size().map(|side| (side * scale + 2.0 * MARGIN).ceil().min(2.0 * PLAN) as i32);
    let pen = (PLAN / 150.0 / (level.rooms.len() as f64).sqrt()).clamp(0.6, 2.5);
    let area = CellRect { first: [0, 0], size: size.map(|side| 2 * side) };
    let (samples, corner) = (vec![colours.canvas; area.area() as usize], Point::new(bounds.min[0], bounds.max[1]));
    let mut plan = Plan { samples, area, corner, scale };
    let mut rooms: Vec<_> = level.rooms.iter().collect();
    rooms.sort_by(|a, b| a.elevation.total_cmp(&b.elevation));
    for room in rooms {
        let (colour, corners) = (colours.room(room), &room.outline);
        let tint =
            Colour([0, 1, 2].map(|it| (0.28 * f64::from(colour.0[it]) + 0.72 * f64::from(colours.canvas.0[it])) as u8));
        plan.polygon(corners.iter().map(|&corner| plan.sample(corner)).collect(), tint);
        corners.iter().zip(corners.iter().cycle().skip(1)).for_each(|(&from, &to)| plan.line([from, to], colour, pen));
    }
    level.walls.iter().for_each(|wall| plan.line([wall.from, wall.to], colours.text, 1.6 * pen));
    for door in &level.doors {
        plan.line([door.from, door.to], if door.lock.is_empty() { colours.door } else { colours.key }, 3.0 * pen);
    }
    level.rooms.iter().flat_map(|room| &room.markers).for_each(|it| plan.dot(it.position, colours.weak, 1.3 * pen));
    level.props.iter().for_each(|prop| plan.dot(prop.position, colours.key, 2.0 * pen));
    level.keys.iter().for_each(|key| plan.dot(key.position, colours.key, 3.0 * pen));

    let width = area.size[0] as usize;
    let mean = |[x, y]: [i32; 2]| {
        let first = 2 * (y as usize * width + x as usize);
        let four = [first, first + 1, first + width, first + width + 1].map(|index| plan.samples[index].0);
        let channel = |channel: usize| (four.iter().map(|sample| u16::from(sample[channel])).sum::<u16>() / 4) as u8;
        [channel(0), channel(1), channel(2), u8::MAX]
    };
    Picture { size: size.map(|side| side as u32), rgba: CellRect { size, ..area }.cells().flat_map(mean).collect() }
}

/// Four samples make a pixel, which smooths the edges.
struct Plan {
    samples: Vec<Colour>,
    area: CellRect,
    /// The top left corner of the level.
    corner: Point,
    scale: f64,
}

impl Plan {
    fn sample(&self, point: Point) -> Vector {
        (Vector::new(point.x - self.corner.x, self.corner.y - point.y) * self.scale + MARGIN) * 2.0
    }

    fn polygon(&mut self, corners: Vec<Vector>, colour: Colour) {
        let corners: Vec<_> = corners.into_iter().map(Into::into).collect();
        fill(&corners, self.area, |index| self.samples[index] = colour);
    }

    /// `width` is in pixels.
    fn line(&mut self, ends: [Point; 2], colour: Colour, width: f64) {
        let [from, to] = ends.map(|end| self.sample(end));
        let side = (to - from).normalize_or_zero().perp() * width;
        self.polygon(vec![from - side, to - side, to + side, from + side], colour);
    }

    fn dot(&mut self, at: Point, colour: Colour, radius: f64) {
        let corner = |index: u8| self.sample(at) + direction(30.0 * f64::from(index)) * 2.0 * radius;
        self.polygon((0..12).map(corner).collect(), colour);
    }
}
