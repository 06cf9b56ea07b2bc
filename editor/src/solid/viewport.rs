//! A 3D view that fills the rest of a panel.

use std::sync::{Arc, PoisonError};

use eframe::egui_glow::CallbackFn;
use egui::{Align2, Color32, Painter, Pos2, Response, Sense, Ui, vec2};
use glam::DVec3;

use super::gpu::Frame;
use super::{Drawing, Eye, Same, Shelves};
use crate::scene::{Camera, Scene};
use crate::text::{Icon, sentence};
use crate::theme::{Colours, MARGIN};

/// How a drawing is shown.
#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    pub eye: Eye,
    /// Nothing above this elevation is drawn.
    pub cut: f64,
    /// The id of a room that is lit.
    pub lit: Option<usize>,
    /// Whether rooms are tinted by their intensity.
    pub heat: bool,
}

impl Look {
    pub fn plain(eye: Eye) -> Self {
        Self { eye, cut: f64::INFINITY, lit: None, heat: false }
    }
}

pub struct Viewport {
    pub response: Response,
    /// For labels and hints over the picture. Its camera means nothing.
    pub scene: Scene,
}

impl Viewport {
    /// `name` is for screen readers and tests.
    pub fn new(ui: &mut Ui, name: &str) -> Self {
        let (rect, _) = ui.allocate_exact_size(ui.available_size().max(vec2(1.0, 1.0)), Sense::hover());
        let response = ui.interact(rect, egui::Id::unique(("viewport", name)), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, name));
        let scene = Scene { painter: ui.painter_at(rect), rect, camera: Camera::default(), colours: Colours::of(ui) };
        Self { response, scene }
    }

    pub fn draw(&self, shelves: &Shelves, drawing: &Arc<Drawing>, look: Look) {
        let (rect, colours, gpu) = (self.scene.rect, self.scene.colours, Arc::clone(&shelves.gpu));
        let fault =
            gpu.lock().ok().and_then(|gpu| gpu.fault().map(|fault| format!("3D cannot be drawn here: {fault}")));
        let frame = Frame {
            drawing: Same(Arc::clone(drawing)),
            matrix: look.eye.matrix(rect).as_mat4(),
            eye: look.eye.position.as_vec3(),
            cut: look.cut.min(1e30) as f32,
            lit: look.lit.map_or(-2.0, |id| id as f32),
            heat: f32::from(look.heat),
            colours: [colours.canvas, colours.accent, colours.aggressive],
        };
        let callback = CallbackFn::new(move |info, painter| {
            gpu.lock().unwrap_or_else(PoisonError::into_inner).paint(painter, &info, &frame);
        });
        self.painter().add(egui::PaintCallback { rect, callback: Arc::new(callback) });
        if let Some(fault) = fault.or(drawing.assembly.error.as_ref().map(|error| sentence(&error.to_string()))) {
            self.scene.label(rect.min + vec2(MARGIN, MARGIN), Align2::LEFT_TOP, fault, colours.warning);
        }
    }

    pub fn painter(&self) -> &Painter {
        &self.scene.painter
    }

    /// Where a point is on screen, if it is in view and not cut away.
    pub fn to_screen(&self, look: &Look, point: DVec3) -> Option<Pos2> {
        look.eye
            .to_screen(self.scene.rect, point)
            .filter(|&at| point.z <= look.cut && self.scene.rect.expand(2000.0).contains(at))
    }

    pub fn line(&self, look: &Look, ends: [DVec3; 2], stroke: impl Into<egui::Stroke>) {
        if let [Some(from), Some(to)] = ends.map(|end| self.to_screen(look, end)) {
            self.painter().line_segment([from, to], stroke);
        }
    }

    /// An icon on a disc, with a name under it.
    pub fn badge(&self, look: &Look, point: DVec3, icon: Icon, name: &str, colour: Color32) {
        let Some(at) = self.to_screen(look, point) else { return };
        self.scene.badge(at, icon, colour);
        if !name.is_empty() {
            self.scene.label(at + vec2(0.0, 11.0), Align2::CENTER_TOP, name, colour);
        }
    }
}
