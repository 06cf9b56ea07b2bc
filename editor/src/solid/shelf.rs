//! The project's models, read off the UI thread and kept from one edit to the next.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use image::RgbaImage;
use locolib::models::{Model, Models};

use super::above::Above;
use super::gpu::Gpu;
use crate::document::Document;
use crate::live::Live;

/// The longest side that a texture is kept at.
const TEXTURE_SIDE: u32 = 1024;

/// Equal only to a clone of itself, which makes a large value a cheap key.
pub struct Same<T>(pub Arc<T>);

impl<T> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Decoded textures, by the digest of their image.
pub type Pixels = HashMap<u64, Arc<RgbaImage>>;

/// Models, with all that drawing them needs.
#[derive(Default)]
pub struct Shelf {
    pub models: Arc<Models>,
    pub pixels: Pixels,
    /// By the address of a model that `models` keeps alive.
    above: HashMap<usize, Above>,
}

impl Shelf {
    /// The picture of the room `name` from above, if it has a model.
    pub fn above(&self, name: &str, asset: &str) -> Option<&Above> {
        self.above.get(&address(self.models.room(name, asset).ok()??))
    }

    /// The shelf for `models`, which takes from this one what is unchanged.
    pub fn with(&self, ctx: &egui::Context, models: Models) -> Self {
        let mut pixels = Pixels::new();
        let primitives = models.iter().flat_map(|model| &model.parts).flat_map(|part| &part.mesh.primitives);
        for image in primitives.filter_map(|primitive| Some(&primitive.material.texture()?.image)) {
            let decoded = || self.pixels.get(&image.digest).cloned().unwrap_or_else(|| decode(&image.bytes).into());
            pixels.entry(image.digest).or_insert_with(decoded);
        }
        let above = |model| self.above.get(&address(model)).cloned().unwrap_or_else(|| Above::new(ctx, model, &pixels));
        let above = models.iter().map(|model| (address(model), above(model))).collect();
        Self { models: models.into(), pixels, above }
    }
}

fn address(model: &Arc<Model>) -> usize {
    Arc::as_ptr(model).addr()
}

/// An image that cannot be decoded is magenta, as in the engines.
fn decode(bytes: &[u8]) -> RgbaImage {
    match image::load_from_memory(bytes) {
        Ok(image) if image.width().max(image.height()) > TEXTURE_SIDE => {
            image.thumbnail(TEXTURE_SIDE, TEXTURE_SIDE).into()
        }
        Ok(image) if image.width().min(image.height()) > 0 => image.into(),
        _ => RgbaImage::from_pixel(1, 1, [255, 0, 255, 255].into()),
    }
}

/// The newest [`Shelf`], and what the graphics card holds of it.
#[derive(Default)]
pub struct Shelves {
    pub shelf: Arc<Shelf>,
    pub(super) gpu: Arc<Mutex<Gpu>>,
    /// By the project's revision, its folder, and whether the window has the focus: a return from Blender reads again.
    work: Live<(u64, PathBuf, bool), Arc<Shelf>>,
    /// The revision that was last looked at, and whether it names any model.
    named: Option<(u64, bool)>,
}

impl Shelves {
    /// Call it every frame.
    pub fn update(&mut self, ctx: &egui::Context, document: &Document, folder: Option<&Path>) {
        let (project, revision) = (document.project(), document.revision());
        let known = self.named.filter(|&(then, _)| then == revision);
        let (_, is_named) = *self.named.insert(known.unwrap_or_else(|| (revision, Models::are_named_in(project))));
        if !is_named && self.shelf.models.is_empty() {
            return;
        }
        let (project, earlier, context) = (document.snapshot(), Arc::clone(&self.shelf), ctx.clone());
        let inputs = (revision, folder.unwrap_or(Path::new("")).to_owned(), ctx.input(|input| input.focused));
        self.work.update(ctx, inputs, move |(_, folder, _), _| {
            let models = earlier.models.reloaded(&project, folder);
            Ok(if models == *earlier.models { earlier } else { earlier.with(&context, models).into() })
        });
        if let Some(shelf) = self.work.take() {
            self.shelf = shelf;
        }
    }
}
