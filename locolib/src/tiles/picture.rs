//! Draws tiles into pixels.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::{ImageReader, RgbaImage};

use super::grid::CellRect;
use super::look::Look;
use super::maps::{Projection, Source};
use super::object::{MapObject, Shape};
use super::tile::{Ground, Tile};
use super::tile_map::TileMap;
use super::tileset::{Image, Tileset, holder};
use crate::geometry::{Rect, Vector, direction};

const FLOOR: [u8; 4] = [0x3a, 0x41, 0x4f, 0xff];
const WALL: [u8; 4] = [0x9a, 0xa3, 0xb2, 0xff];

/// The images of some tilesets. Where one is missing, pictures show plain floor and walls.
#[derive(Debug, Default)]
pub struct TileImages {
    images: HashMap<PathBuf, RgbaImage>,
    unread: Vec<PathBuf>,
}

impl TileImages {
    /// The most pixels that the images may have together. One that would pass it is not read.
    pub const MAX_PIXELS: u64 = 1 << 27;

    /// Reads the PNG and JPEG files of `tilesets`.
    pub fn open<'a>(tilesets: impl IntoIterator<Item = &'a Tileset>) -> Self {
        let (mut all, mut allowance) = (Self::default(), Self::MAX_PIXELS);
        for Image { path, transparent, .. } in tilesets.into_iter().flat_map(Tileset::images) {
            if !all.images.contains_key(path) && !all.unread.contains(path) {
                match read(path, transparent, &mut allowance) {
                    Some(image) => drop(all.images.insert(path.clone(), image)),
                    None => all.unread.push(path.clone()),
                }
            }
        }
        all
    }

    /// The images that are missing, too large, or neither PNG nor JPEG.
    pub fn unread(&self) -> &[PathBuf] {
        &self.unread
    }

    fn of<'a>(&'a self, tilesets: &[Tileset], tile: Tile) -> Option<(&'a RgbaImage, [u32; 4])> {
        let tileset = &tilesets[holder(tilesets, tile)?];
        let (image, region) = tileset.region(tile.id() - tileset.first_id)?;
        Some((self.images.get(&image.path)?, region))
    }
}

/// `allowance` is how many more pixels may be read.
fn read(path: &Path, transparent: &str, allowance: &mut u64) -> Option<RgbaImage> {
    let bytes = Source::Disk.bytes(path)?.ok()?;
    let reader = || ImageReader::new(Cursor::new(&bytes)).with_guessed_format().ok();
    let (width, height) = reader()?.into_dimensions().ok()?;
    let left = allowance.checked_sub(u64::from(width) * u64::from(height))?;
    let mut image = reader()?.decode().ok()?.into_rgba8();
    *allowance = left;
    if let Ok([_, key @ ..]) = u32::from_str_radix(transparent, 16).map(u32::to_be_bytes) {
        image.pixels_mut().filter(|pixel| pixel.0[..3] == key).for_each(|pixel| pixel.0 = [0; 4]);
    }
    Some(image)
}

/// Pixels, row by row from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// Its width and height.
    pub size: [u32; 2],
    /// Red, green, blue and alpha for each pixel. Alpha is not multiplied in.
    pub rgba: Vec<u8>,
}

impl Look {
    /// An image that its tiles need and that `images` could not read.
    pub fn unread_image(&self, images: &TileImages) -> Option<&Path> {
        let (room, is_unread) = (&*self.room, |path: &&Path| !images.images.contains_key(*path));
        let tiles = self.pieces.iter().filter(|it| room.map.layers[it.piece.layer as usize].values.is_none());
        let image = |tile: Tile| {
            let tileset = &room.tilesets[holder(&room.tilesets, tile)?];
            Some(&*tileset.region(tile.id() - tileset.first_id)?.0.path)
        };
        tiles.take_while(|_| !images.unread.is_empty()).filter_map(|laid| image(laid.piece.tile)).find(is_unread)
    }

    /// Its picture, at most `longest` pixels on a side, and where that lies in the room. `None` for an isometric room.
    pub fn picture(&self, images: &TileImages, longest: u32) -> Option<(Picture, Rect)> {
        let (room, cell) = (&*self.room, self.room.map.cell);
        let style = |layer: u32| &room.map.layers[layer as usize];
        let shown = self
            .pieces
            .iter()
            .filter(|it| style(it.piece.layer).values.is_none() && style(it.piece.layer).style.visible);
        // What lies outside the room would cover its neighbours.
        let shown = shown.filter(|laid| room.ground_at(laid.cell) != Ground::Outside);
        let ground = room.area.cells().zip(self.ground.iter().copied()).filter(|it| it.1 != Ground::Outside);
        let boxes = shown.clone().map(|laid| (self.corner(laid), laid.piece.size));
        let boxes = boxes.chain(ground.clone().map(|(at, _)| ([at[0] * cell[0], at[1] * cell[1]], cell)));
        let area = CellRect::around(boxes.flat_map(|(at, size)| [at, [at[0] + size[0] - 1, at[1] + size[1] - 1]]));
        let mut canvas = Canvas::new(
            area.filter(|_| room.map.projection == Projection::Orthogonal)?,
            longest,
            images,
            &room.tilesets,
        );
        if canvas.lacks(shown.clone().map(|laid| laid.piece.tile)) {
            ground.for_each(|(at, ground)| canvas.ground(at, cell, ground));
        }
        for (index, layer) in room.map.layers.iter().enumerate().filter(|(_, layer)| layer.style.visible) {
            let tint = layer.style.multiplier(layer.style.opacity);
            for laid in shown.clone().filter(|laid| laid.piece.layer as usize == index) {
                let alpha = (u32::from(tint[3]) * u32::from(laid.piece.alpha) / 255) as u8;
                canvas.tile(laid.piece.tile, self.corner(laid), laid.piece.size, [tint[0], tint[1], tint[2], alpha]);
            }
            self.objects
                .iter()
                .filter(|it| layer.holds_objects && it.layer == layer.name)
                .for_each(|it| canvas.object(it, tint));
        }
        let covered = self.in_units(canvas.corner, canvas.picture.size.map(|side| side as i32 * canvas.step));
        Some((canvas.picture, covered))
    }
}

impl TileMap {
    /// Its picture, pixel for pixel unless that would be more than `longest` on a side. `None` for an isometric map.
    pub fn picture(&self, images: &TileImages, longest: u32) -> Option<Picture> {
        let (cell, CellRect { first, size }) = (self.cell_size, self.bounds);
        let pixels = |cells: [i32; 2]| [0, 1].map(|axis| cells[axis].saturating_mul(cell[axis]));
        let area = (self.projection == Projection::Orthogonal)
            .then(|| CellRect { first: pixels(first), size: pixels(size) })?;
        let mut canvas = Canvas::new(area, longest, images, &self.tilesets);
        let shown = || self.layers.iter().filter(|layer| layer.visible);
        if canvas.lacks(shown().flat_map(|layer| layer.tiles.iter().map(|it| it.1))) {
            self.ground.iter().for_each(|(at, ground)| canvas.ground(at, cell, ground));
        }
        let objects: Vec<_> = self.objects().filter(|object| matches!(object.shape, Shape::Tile(_))).collect();
        for (index, source) in self.sources.iter().enumerate().filter(|(_, source)| source.style.visible) {
            for layer in shown().filter(|layer| layer.source == index) {
                let (mut tiles, tint) =
                    (layer.tiles.iter().collect::<Vec<_>>(), source.style.multiplier(layer.opacity));
                tiles.sort_unstable_by_key(|&([x, y], _)| [y, x]);
                for (at, tile) in tiles {
                    let Some((tileset, _)) = self.tileset_of(tile) else { continue };
                    let ([x, y], size) = (pixels(at), tileset.drawn_size(tile));
                    let shift = [0, 1].map(|axis| layer.offset[axis] + tileset.offset[axis]);
                    canvas.tile(tile, [x + shift[0], y + shift[1] + cell[1] - size[1]], size, tint);
                }
            }
            let own = objects.iter().filter(|object| source.holds_objects && object.layer == source.name);
            own.for_each(|object| canvas.object(object, source.style.multiplier(source.style.opacity)));
        }
        Some(canvas.picture)
    }
}

struct Canvas<'a> {
    picture: Picture,
    /// Where its top left corner is on the map.
    corner: [i32; 2],
    /// How many of the map's pixels lie along one of its own.
    step: i32,
    images: &'a TileImages,
    tilesets: &'a [Tileset],
}

impl<'a> Canvas<'a> {
    /// `area` is in the map's pixels.
    fn new(area: CellRect, longest: u32, images: &'a TileImages, tilesets: &'a [Tileset]) -> Self {
        let sides = area.size.map(|side| side.max(1) as u32);
        let step = sides[0].max(sides[1]).div_ceil(longest.max(1));
        let size = sides.map(|side| side.div_ceil(step));
        let picture = Picture { size, rgba: vec![0; size[0] as usize * size[1] as usize * 4] };
        Self { picture, corner: area.first, step: step as i32, images, tilesets }
    }

    /// Whether there are no tiles, or some have no image.
    fn lacks(&self, tiles: impl Iterator<Item = Tile>) -> bool {
        let mut tiles = tiles.peekable();
        tiles.peek().is_none() || tiles.any(|tile| self.images.of(self.tilesets, tile).is_none())
    }

    fn ground(&mut self, at: [i32; 2], cell: [i32; 2], ground: Ground) {
        self.paint([at[0] * cell[0], at[1] * cell[1]], cell, |_| if ground == Ground::Wall { WALL } else { FLOOR });
    }

    fn tile(&mut self, tile: Tile, at: [i32; 2], size: [i32; 2], tint: [u8; 4]) {
        if let Some(sample) = sampler(self.images, self.tilesets, tile, tint) {
            self.paint(at, size, |[x, y]| sample([x, y], size));
        }
    }

    fn object(&mut self, object: &MapObject, tint: [u8; 4]) {
        const FINE: f64 = 4096.0;
        let (Shape::Tile(tile), true) = (&object.shape, object.visible) else { return };
        let corners = object.corners().into_iter().map(|corner| corner.map(|at| at.clamp(-1e9, 1e9).floor() as i32));
        let (Some(sample), Some(area)) = (sampler(self.images, self.tilesets, *tile, tint), CellRect::around(corners))
        else {
            return;
        };
        let (back, start) =
            (direction(-object.rotation), Vector::from(area.first.map(f64::from)) + 0.5 - Vector::from(object.centre));
        self.paint(area.first, area.size, |pixel| {
            let shares = back.rotate(start + Vector::from(pixel.map(f64::from))) / Vector::from(object.size) + 0.5;
            let is_inside = shares.min_element() >= 0.0 && shares.max_element() < 1.0;
            if is_inside {
                sample([shares.x, shares.y].map(|share| (share * FINE) as i32), [FINE as i32; 2])
            } else {
                [0; 4]
            }
        });
    }

    /// Lays a colour over each pixel of a rectangle of the map. `colour` is given the place in the rectangle.
    fn paint(&mut self, at: [i32; 2], size: [i32; 2], colour: impl Fn([i32; 2]) -> [u8; 4]) {
        let step = i64::from(self.step);
        let start = [0, 1].map(|axis| i64::from(at[axis]) - i64::from(self.corner[axis]) - step / 2);
        let [columns, rows] = [0, 1].map(|axis| {
            let first_from = |pixel: i64| (pixel + step - 1).div_euclid(step).clamp(0, self.picture.size[axis].into());
            first_from(start[axis])..first_from(start[axis] + i64::from(size[axis]))
        });
        let pixels = self.picture.rgba.as_chunks_mut::<4>().0;
        for y in rows {
            for x in columns.clone() {
                let under = &mut pixels[(y * i64::from(self.picture.size[0]) + x) as usize];
                *under = over(colour([x * step - start[0], y * step - start[1]].map(|at| at as i32)), *under);
            }
        }
    }
}

/// Gives the colour of a tile at a place in a rectangle of some size, which the tile is stretched over.
fn sampler<'a>(
    images: &'a TileImages,
    tilesets: &[Tileset],
    tile: Tile,
    tint: [u8; 4],
) -> Option<impl Fn([i32; 2], [i32; 2]) -> [u8; 4] + use<'a>> {
    let (image, [left, top, width, height]) = images.of(tilesets, tile)?;
    let [flips_x, flips_y, is_transposed] = tile.flips();
    Some(move |[x, y]: [i32; 2], size: [i32; 2]| {
        let across = [if flips_x { size[0] - 1 - x } else { x }, size[0]];
        let down = [if flips_y { size[1] - 1 - y } else { y }, size[1]];
        let (across, down) = if is_transposed { (down, across) } else { (across, down) };
        let within =
            |[at, of]: [i32; 2], side: u32| if of as u32 == side { at as u32 } else { at as u32 * side / of as u32 };
        let pixel = image
            .get_pixel_checked(left.saturating_add(within(across, width)), top.saturating_add(within(down, height)));
        let pixel = pixel.map_or([0; 4], |pixel| pixel.0);
        if tint == [u8::MAX; 4] {
            pixel
        } else {
            [0, 1, 2, 3].map(|it| (u32::from(pixel[it]) * u32::from(tint[it]) / 255) as u8)
        }
    })
}

fn over(top: [u8; 4], under: [u8; 4]) -> [u8; 4] {
    match top[3] {
        0 => under,
        u8::MAX => top,
        alpha => {
            let shares = [u32::from(alpha) * 255, u32::from(under[3]) * u32::from(u8::MAX - alpha)];
            let whole = shares[0] + shares[1];
            let mixed = |it: usize| {
                ((u32::from(top[it]) * shares[0] + u32::from(under[it]) * shares[1] + whole / 2) / whole) as u8
            };
            [mixed(0), mixed(1), mixed(2), ((whole + 127) / 255) as u8]
        }
    }
}
