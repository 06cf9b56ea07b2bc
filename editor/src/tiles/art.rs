//! Pictures of rooms, made from their tiles. A level is one textured rectangle for each room.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use egui::epaint::Vertex;
use egui::{Color32, ColorImage, Mesh, TextureFilter, TextureHandle, TextureOptions, pos2};
use locolib::Project;
use locolib::geometry::{Pose, Rect};
use locolib::level::Level;
use locolib::tiles::{Look, TileImages, TileKit};

use crate::scene::Scene;

/// The most pixels that are kept for pictures that nothing shows.
const REMEMBERED: usize = 64 << 20;

/// One room's picture, and where it lies in the room.
#[derive(Clone)]
pub struct Sprite {
    texture: TextureHandle,
    rect: Rect,
}

/// Draws each sprite at its pose, with one mesh for each texture.
pub fn paint_sprites<'a>(scene: &Scene, sprites: impl IntoIterator<Item = (&'a Sprite, Pose)>) {
    let mut meshes = std::collections::BTreeMap::new();
    for (Sprite { texture, rect: Rect { min, max } }, pose) in sprites {
        let mesh = meshes.entry(texture.id()).or_insert_with(|| Mesh::with_texture(texture.id()));
        let first = mesh.vertices.len() as u32;
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
        let corners = [
            ([min[0], max[1]], pos2(0.0, 0.0)),
            (*max, pos2(1.0, 0.0)),
            ([max[0], min[1]], pos2(1.0, 1.0)),
            (*min, pos2(0.0, 1.0)),
        ];
        mesh.vertices.extend(corners.map(|(at, uv)| Vertex {
            pos: scene.to_screen(pose.apply(at)),
            uv,
            color: Color32::WHITE,
        }));
    }
    scene.painter.extend(meshes.into_values().map(Into::into));
}

/// A project's tiles. All but [`room`](Self::room) is for other threads than the UI's.
#[derive(Default)]
pub struct TileArt {
    pub kit: TileKit,
    images: TileImages,
    /// Each room as it was drawn.
    rooms: HashMap<String, Sprite>,
    made: Mutex<Made>,
}

#[derive(Default)]
struct Made {
    /// By the address of the look, which the entry keeps alive, and the longest side.
    sprites: HashMap<(usize, u32), (Arc<Look>, Option<Sprite>)>,
    pixels: usize,
}

impl TileArt {
    /// The picture of a room has at most `most` pixels on a side.
    pub fn new(ctx: &egui::Context, project: &Project, folder: &Path, most: u32) -> Self {
        let kit = TileKit::open(project, folder);
        let mut art = Self { images: TileImages::open(kit.tilesets()), kit, ..Self::default() };
        let looks: Vec<_> = project.rooms.names().filter_map(|name| Some((name, art.kit.look(name).ok()??))).collect();
        let longest = longest(ctx, looks.len(), most);
        art.rooms =
            looks.iter().filter_map(|(name, look)| Some((name.to_string(), art.sprite(ctx, look, longest)?))).collect();
        art
    }

    pub fn is_empty(&self) -> bool {
        self.rooms.is_empty()
    }

    pub fn room(&self, name: &str) -> Option<&Sprite> {
        self.rooms.get(name)
    }

    /// Why the room `name` is drawn without its real tiles, if it should have them.
    pub fn fault(&self, name: &str) -> Option<String> {
        match self.kit.look(name) {
            Err(error) => Some(error.to_string()),
            Ok(look) => Some(format!(
                "the image {} is missing, too large, or not PNG or JPEG",
                look?.unread_image(&self.images)?.display()
            )),
        }
    }

    /// Each room of `level` with its doorways open or sealed, by id, and at most `most` pixels on a side.
    pub fn level(&self, ctx: &egui::Context, level: &Level, most: u32) -> Vec<Option<Sprite>> {
        let looks = self.kit.looks(level);
        let longest = longest(ctx, looks.iter().flatten().map(Arc::as_ptr).collect::<HashSet<_>>().len(), most);
        looks.iter().map(|look| self.sprite(ctx, look.as_ref()?, longest)).collect()
    }

    fn sprite(&self, ctx: &egui::Context, look: &Arc<Look>, longest: u32) -> Option<Sprite> {
        let (mut made, key) =
            (self.made.lock().unwrap_or_else(PoisonError::into_inner), (Arc::as_ptr(look).addr(), longest));
        if let Some((_, sprite)) = made.sprites.get(&key) {
            return sprite.clone();
        } else if made.pixels > REMEMBERED {
            *made = Made::default();
        }
        let sprite = look.picture(&self.images, longest).map(|(picture, rect)| {
            let pixels = ColorImage::from_rgba_unmultiplied(picture.size.map(|side| side as usize), &picture.rgba);
            let options = TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };
            made.pixels += picture.rgba.len() / 4;
            Sprite {
                texture: ctx.load_texture("tiles", pixels, options.with_mipmap_mode(Some(TextureFilter::Linear))),
                rect,
            }
        });
        made.sprites.insert(key, (Arc::clone(look), sprite.clone()));
        sprite
    }
}

/// The side that lets this many pictures share the graphics card's memory.
fn longest(ctx: &egui::Context, pictures: usize, most: u32) -> u32 {
    let share = (REMEMBERED / pictures.max(1)).isqrt().max(8);
    (1 << share.ilog2()).min(most).min(ctx.input(|input| input.max_texture_side) as u32)
}
