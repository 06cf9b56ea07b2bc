//! A surface that pans and zooms, with x to the right and y up.

use egui::{Key, PointerButton, Pos2, Response, Sense, Ui};
use locolib::geometry::{Point, Rect};

use crate::scene::{Camera, Scene, ZOOM_RANGE};
use crate::theme::Colours;
use crate::{Command, Cx};

/// The room left around what is framed, in points.
const FRAME_MARGIN: f32 = 64.0;

/// A [`Scene`] that fills the rest of a panel. The middle or right button, or space, pans; the wheel zooms at
/// the pointer; F frames everything.
pub struct Canvas {
    /// Draws on it. The canvas derefs to this.
    pub scene: Scene,
    /// What the pointer did to it.
    pub response: Response,
    /// Whether the pointer is taken up with panning, so that tools should leave it alone.
    pub panning: bool,
}

impl Canvas {
    /// `name` is for screen readers and tests. `content` gives what framing should show, and is called only then.
    pub fn show(
        ui: &mut Ui,
        cx: &mut Cx<'_>,
        name: &str,
        camera: &mut Camera,
        content: impl FnOnce() -> Option<Rect>,
    ) -> Self {
        let (rect, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        let response = ui.interact(rect, egui::Id::unique(("canvas", name)), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, name));

        camera.follows |= cx.command(Command::Frame);
        if camera.follows {
            let size = (rect.size() - egui::Vec2::splat(2.0 * FRAME_MARGIN)).max(rect.size() / 2.0);
            *camera = content().map_or_else(Camera::default, |content| Camera::framing(content, size));
        }
        let scene = Scene { painter: ui.painter_at(rect), rect, camera: *camera, colours: Colours::of(ui) };
        scene.painter.rect_filled(rect, 0.0, scene.colours.canvas);

        let space = !ui.text_edit_focused() && ui.input(|input| input.key_down(Key::Space));
        let dragged = response.dragged() && (space || !response.dragged_by(PointerButton::Primary));
        let mut canvas = Self { scene, response, panning: space || dragged };
        if dragged {
            canvas.pan(camera);
        } else if space && canvas.response.hovered() {
            ui.set_cursor_icon(egui::CursorIcon::Grab);
        }
        if let Some(pointer) = canvas.response.hover_pos() {
            let (wheel, pinch) = ui.input(|input| (input.smooth_scroll_delta().y, input.zoom_delta()));
            canvas.zoom_at(pointer, f64::from(pinch * (wheel / 300.0).exp()), camera);
        }
        canvas
    }

    /// Moves the world with this frame's drag. Call it to let a drag on empty space pan too.
    pub fn pan(&mut self, camera: &mut Camera) {
        let delta = self.response.drag_delta();
        if delta != egui::Vec2::ZERO {
            *camera = Camera { centre: self.to_world(self.rect.center() - delta), follows: false, ..*camera };
            self.scene.camera = *camera;
            self.response.ctx.set_cursor_icon(egui::CursorIcon::Grabbing);
        }
    }

    /// The world point under the pointer, while it is over the canvas or drags from it.
    pub fn pointer(&self) -> Option<Point> {
        self.response.interact_pointer_pos().or(self.response.hover_pos()).map(|position| self.to_world(position))
    }

    fn zoom_at(&mut self, pointer: Pos2, factor: f64, camera: &mut Camera) {
        if factor != 1.0 {
            let anchor = self.to_world(pointer);
            let zoom = (camera.zoom * factor).clamp(ZOOM_RANGE.0, ZOOM_RANGE.1);
            let toward = |anchor: f64, centre: f64| anchor + (centre - anchor) * camera.zoom / zoom;
            let centre = Point::new(toward(anchor.x, camera.centre.x), toward(anchor.y, camera.centre.y));
            *camera = Camera { centre, zoom, follows: false };
            self.scene.camera = *camera;
        }
    }
}

impl std::ops::Deref for Canvas {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.scene
    }
}
