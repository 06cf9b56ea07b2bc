//! Draws a world, with x to the right and y up, into a rectangle of the screen.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Shape, Stroke, Ui, Vec2, pos2};
use locolib::geometry::{Point, Polygon, Rect};

use crate::text::{Icon, glyph};
use crate::theme::{CANVAS_FONT, Colours, MARGIN};

/// Points on screen for one unit of the world.
pub const ZOOM_RANGE: (f64, f64) = (1e-5, 2e3);
/// The radius of a badge, in points.
pub const BADGE: f32 = 9.0;

/// What part of the world a canvas shows. A new one keeps everything in view until the user moves it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The world point in the middle.
    pub centre: Point,
    /// Points on screen for one unit of the world.
    pub zoom: f64,
    /// Whether it goes on framing the content as that changes.
    pub follows: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self { centre: Point::default(), zoom: 20.0, follows: true }
    }
}

impl Camera {
    /// The camera that fits `world` into a `size` on screen.
    pub fn framing(world: Rect, size: egui::Vec2) -> Self {
        let [width, height] = world.size();
        let centre = Point::new(world.min[0] + width / 2.0, world.min[1] + height / 2.0);
        let zoom = (f64::from(size.x) / width).min(f64::from(size.y) / height);
        if !(zoom.is_finite() && centre.x.is_finite() && centre.y.is_finite()) {
            return Self::default();
        }
        Self { centre, zoom: zoom.clamp(ZOOM_RANGE.0, ZOOM_RANGE.1), follows: true }
    }

    /// Where a world point is on screen, when the camera fills `rect`.
    pub fn to_screen(self, rect: egui::Rect, point: Point) -> Pos2 {
        let (x, y) = (point.x - self.centre.x, self.centre.y - point.y);
        rect.center() + egui::vec2((x * self.zoom) as f32, (y * self.zoom) as f32)
    }
}

/// Draws the world into a rectangle of the screen. Alone it serves for a thumbnail.
#[derive(Clone)]
pub struct Scene {
    /// Clipped to the rectangle.
    pub painter: Painter,
    /// Where it is on screen.
    pub rect: egui::Rect,
    /// What it shows.
    pub camera: Camera,
    /// The theme's colours.
    pub colours: &'static Colours,
}

impl Scene {
    /// A picture of `world` that fits into `rect`.
    pub fn thumbnail(ui: &Ui, rect: egui::Rect, world: Rect) -> Self {
        let camera = Camera::framing(world, rect.size());
        Self { painter: ui.painter_at(rect.expand(2.0)), rect, camera, colours: Colours::of(ui) }
    }

    /// Where a world point is on screen.
    pub fn to_screen(&self, point: impl Into<Point>) -> Pos2 {
        self.camera.to_screen(self.rect, point.into())
    }

    /// The world point at a place on screen.
    pub fn to_world(&self, position: Pos2) -> Point {
        let (offset, Camera { centre, zoom, .. }) = (position - self.rect.center(), self.camera);
        Point::new(centre.x + f64::from(offset.x) / zoom, centre.y - f64::from(offset.y) / zoom)
    }

    /// The part of the world in view.
    pub fn visible(&self) -> Rect {
        Rect { min: self.to_world(self.rect.left_bottom()).into(), max: self.to_world(self.rect.right_top()).into() }
    }

    /// Fills triangles, such as those of [`Polygon::triangles`].
    pub fn triangles(&self, triangles: impl IntoIterator<Item = [Point; 3]>, fill: Color32) {
        let mut mesh = Mesh::default();
        for corner in triangles.into_iter().flatten() {
            mesh.indices.push(mesh.vertices.len() as u32);
            mesh.colored_vertex(self.to_screen(corner), fill);
        }
        self.painter.add(mesh);
    }

    /// Draws an outline, concave or not. One that is not a simple polygon is left unfilled.
    ///
    /// It triangulates on every call: for thousands, keep the triangles.
    pub fn polygon<P: Into<Point> + Copy>(&self, outline: &[P], fill: Color32, stroke: Stroke) {
        if let Ok(polygon) = Polygon::new(outline.iter().copied()) {
            self.triangles(polygon.triangles(), fill);
        }
        let mut corners: Vec<_> = outline.iter().map(|&corner| self.to_screen(corner)).collect();
        corners.retain(|corner| corner.is_finite());
        corners.dedup();
        self.painter.add(Shape::closed_line(corners, stroke));
    }

    /// Draws a line between two world points.
    pub fn line(&self, from: impl Into<Point>, to: impl Into<Point>, stroke: Stroke) {
        self.painter.line_segment([self.to_screen(from), self.to_screen(to)], stroke);
    }

    /// Writes on a small plate, so that the text reads over anything. Returns the plate.
    pub fn label(&self, position: Pos2, align: Align2, text: impl ToString, colour: Color32) -> egui::Rect {
        let galley = self.painter.layout_no_wrap(text.to_string(), CANVAS_FONT, colour);
        let plate = align.anchor_size(position, galley.size() + egui::vec2(8.0, 4.0));
        self.painter.rect_filled(plate, 3.0, self.colours.canvas.gamma_multiply(0.88));
        self.painter.galley(plate.min + egui::vec2(4.0, 2.0), galley, colour);
        plate
    }

    /// An icon on a disc. A lock is a hollow square, so that it cannot be taken for the key whose colour it has.
    pub fn badge(&self, at: Pos2, icon: Icon, colour: Color32) {
        let (canvas, is_lock) = (self.colours.canvas, matches!(icon, Icon::Lock));
        if is_lock {
            let square = egui::Rect::from_center_size(at, Vec2::splat(2.0 * BADGE));
            self.painter.rect(square, 2.0, canvas, (1.8, colour), egui::StrokeKind::Inside);
        } else {
            self.painter.circle(at, BADGE, colour, (1.0, canvas));
        }
        let ink = if is_lock { colour } else { canvas };
        self.painter.text(at, Align2::CENTER_CENTER, glyph(icon), FontId::proportional(11.0), ink);
    }

    /// Draws a grid of lines `step` apart, or a multiple of that when they would crowd, and the axes.
    pub fn grid(&self, step: f64) {
        let crowding = 9.0 / (step * self.camera.zoom);
        let step = step * 5f64.powf(crowding.log(5.0).ceil().max(0.0));
        if !(step.is_finite() && step > 0.0) {
            return;
        }
        let Rect { min, max } = self.visible();
        for axis in 0..2 {
            for line in ((min[axis] / step).ceil() as i64..=(max[axis] / step).floor() as i64).take(2000) {
                let colour = match line {
                    0 => self.colours.line.lerp_to_gamma(self.colours.weak, 0.3),
                    _ if line % 5 == 0 => self.colours.grid.lerp_to_gamma(self.colours.line, 0.5),
                    _ => self.colours.grid,
                };
                let at = self.to_screen([line as f64 * step; 2]);
                match axis {
                    0 => self.painter.vline(at.x, self.rect.y_range(), (1.0, colour)),
                    _ => self.painter.hline(self.rect.x_range(), at.y, (1.0, colour)),
                };
            }
        }
    }

    /// Says what to do next, along the bottom edge.
    pub fn hint(&self, text: &str) {
        let width = self.rect.width() - 3.0 * MARGIN;
        let galley = self.painter.layout(text.to_owned(), CANVAS_FONT, self.colours.weak, width);
        let corner = pos2(self.rect.left() + MARGIN, self.rect.bottom() - MARGIN - galley.size().y);
        let plate = egui::Rect::from_min_size(corner, galley.size()).expand(3.0);
        self.painter.rect_filled(plate, 3.0, self.colours.canvas.gamma_multiply(0.88));
        self.painter.galley(corner, galley, self.colours.weak);
    }
}
