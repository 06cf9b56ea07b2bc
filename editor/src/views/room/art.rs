//! The picture that an outline is drawn over.

use std::path::{Path, PathBuf};

use egui::{Color32, ColorImage, TextureHandle, TextureOptions, pos2};
use locolib::geometry::Rect;
use locolib::rooms::Art;

use crate::live::Live;
use crate::widgets::Scene;

/// A picture and its size in pixels before any shrinking, or why there is none.
type Loaded = Result<(TextureHandle, [u32; 2]), String>;

/// The picture of the room in view.
#[derive(Default)]
pub struct Picture(Live<PathBuf, Loaded>);

impl Picture {
    /// Starts loading when the file is another than before.
    pub fn update(&mut self, ctx: &egui::Context, folder: Option<&Path>, art: Option<&Art>) {
        let Some(art) = art else { return *self = Self::default() };
        let (context, file) = (ctx.clone(), folder.unwrap_or(Path::new("")).join(&art.image));
        self.0.update(ctx, file, move |file, _| Ok(load(&context, &file)));
    }

    fn loaded(&self) -> Option<&Loaded> {
        self.0.get().filter(|_| self.0.is_current())
    }

    /// Where it lies in the room, once it is loaded.
    pub fn rect(&self, art: Option<&Art>) -> Option<Rect> {
        let (art, (_, size)) = art.zip(self.loaded()?.as_ref().ok())?;
        let max = [0, 1].map(|axis| art.position[axis] + f64::from(size[axis]) / art.pixels_per_unit);
        max.iter().all(|side| side.is_finite()).then_some(Rect { min: art.position, max })
    }

    pub fn fault(&self) -> Option<&str> {
        self.loaded()?.as_ref().err().map(String::as_str)
    }

    pub fn draw(&self, scene: &Scene, art: Option<&Art>) {
        if let (Some(Rect { min, max }), Some(Ok((texture, _)))) = (self.rect(art), self.loaded()) {
            let rect = egui::Rect::from_two_pos(scene.to_screen(min), scene.to_screen(max));
            let whole = egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            let opacity = art.map_or(1.0, |art| art.opacity as f32).clamp(0.0, 1.0);
            scene.painter.image(texture.id(), rect, whole, Color32::WHITE.gamma_multiply(opacity));
        }
    }
}

fn load(ctx: &egui::Context, file: &Path) -> Loaded {
    let fault = |error: &dyn std::fmt::Display| format!("Cannot show {}: {error}", file.display());
    if !file.is_file() {
        return Err(fault(&"there is no such file"));
    }
    let mut image = image::open(file).map_err(|error| fault(&error))?;
    let (size, most) = ([image.width(), image.height()], ctx.input(|input| input.max_texture_side) as u32);
    if size[0].max(size[1]) > most {
        image = image.thumbnail(most, most);
    }
    let pixels =
        ColorImage::from_rgba_unmultiplied([image.width() as usize, image.height() as usize], &image.to_rgba8());
    let options = TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR };
    Ok((ctx.load_texture("room art", pixels, options), size))
}
