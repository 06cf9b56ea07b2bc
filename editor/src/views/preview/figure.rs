//! Outlines in the world, ready to be drawn by the ten thousand.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Color32, Mesh, Pos2, Shape, Stroke, Vec2};
use locolib::Name;
use locolib::geometry::{Point, Polygon, Pose, Rect, signed_area};
use locolib::level::{PlacedRoom, RoomRole};
use locolib::rooms::Group;

use crate::theme::Colours;
use crate::widgets::Scene;

/// With more figures than this in view, they are too small for borders to be worth their cost.
pub const MOST_IN_DETAIL: usize = 1500;
/// A figure is drawn at least this many points across, so that none vanishes.
const SPECK: f32 = 2.0;

/// What a room's colour says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Group(Group),
    Special,
}

impl Tone {
    pub const ALL: [Self; 3] = [Self::Group(Group::Passive), Self::Group(Group::Aggressive), Self::Special];

    pub fn of(room: &PlacedRoom) -> Self {
        if room.role == RoomRole::Special { Self::Special } else { Self::Group(room.group) }
    }

    pub fn colour(self, colours: &Colours) -> Color32 {
        match self {
            Self::Group(group) => colours.group(group),
            Self::Special => colours.special,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Group(Group::Passive) => "passive",
            Self::Group(Group::Aggressive) => "aggressive",
            Self::Special => "special",
        }
    }
}

/// What all the figures of one template share.
#[derive(Default)]
struct Stencil {
    /// Indices of corners, three to a triangle.
    triangles: Vec<u32>,
    /// A point well inside, in the template's own space, and its distance from the outline.
    middle: (Point, f64),
}

impl Stencil {
    fn new(corners: &[Point], pose: Pose) -> Self {
        const SAMPLES: u32 = 12;
        let (Ok(polygon), Some(bounds)) =
            (Polygon::new(corners.iter().copied()), Rect::around(corners.iter().copied()))
        else {
            return Self::default();
        };
        let (triangles, [width, height]) = (polygon.triangles(), bounds.size());
        let share = |step: u32| f64::from(step) / f64::from(SAMPLES);
        let grid = (1..SAMPLES).flat_map(|x| (1..SAMPLES).map(move |y| (share(x), share(y))));
        let grid = grid.map(|(x, y)| Point::new(bounds.min[0] + x * width, bounds.min[1] + y * height));
        let centre = mean(corners);
        // Along a corridor many points are equally far from the walls, and the most central one wins.
        let inside = grid.chain(triangles.iter().take(32).map(|triangle| mean(triangle))).chain([centre]);
        let inside = inside.filter(|&point| polygon.contains(point));
        let cleared = inside.map(|point| (point, polygon.nearest_on_outline(point).distance(point)));
        let merit = |&(point, clearance): &(Point, f64)| clearance - 0.1 * point.distance(centre);
        let (middle, clearance) = cleared.max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or((centre, 0.0));

        let unturned = Pose { position: Point::default(), rotation: -pose.rotation, mirrored: false };
        let local = unturned.apply([middle.x - pose.position.x, middle.y - pose.position.y]);
        let index = |corner: &Point| corners.iter().position(|other| other == corner).unwrap_or(0) as u32;
        Self {
            triangles: triangles.iter().flatten().map(index).collect(),
            middle: (Point::new(if pose.mirrored { -local.x } else { local.x }, local.y), clearance),
        }
    }
}

fn mean(points: &[Point]) -> Point {
    let sum = points.iter().fold([0.0; 2], |[x, y], point| [x + point.x, y + point.y]);
    sum.map(|sum| sum / points.len() as f64).into()
}

/// Makes figures, and triangulates each template only once for each order of its corners.
#[derive(Default)]
pub struct Stencils(HashMap<(Name, usize, bool), Arc<Stencil>>);

impl Stencils {
    /// `corners` are those of the template `name` at `pose`.
    pub fn figure(&mut self, name: &Name, corners: Vec<Point>, pose: Pose, tone: Tone) -> Figure {
        let is_clockwise = signed_area(corners.iter().copied()) < 0.0;
        let key = (name.clone(), corners.len(), is_clockwise != pose.mirrored);
        let stencil = self.0.entry(key).or_insert_with(|| Stencil::new(&corners, pose).into());
        let bounds = Rect::around(corners.iter().copied()).unwrap_or_default();
        Figure { middle: pose.apply(stencil.middle.0), stencil: Arc::clone(stencil), bounds, corners, tone }
    }

    pub fn room(&mut self, room: &PlacedRoom) -> Figure {
        self.figure(&room.room, room.outline.clone(), room.pose(), Tone::of(room))
    }
}

/// A room's outline in the world.
pub struct Figure {
    pub corners: Vec<Point>,
    pub bounds: Rect,
    /// A point well inside.
    pub middle: Point,
    pub tone: Tone,
    stencil: Arc<Stencil>,
}

impl Figure {
    /// The distance from the middle to the outline.
    pub fn clearance(&self) -> f64 {
        self.stencil.middle.1
    }

    pub fn touches(&self, area: Rect) -> bool {
        (0..2).all(|axis| self.bounds.min[axis] <= area.max[axis] && area.min[axis] <= self.bounds.max[axis])
    }

    pub fn contains(&self, point: Point) -> bool {
        self.touches(Rect { min: point.into(), max: point.into() })
            && Polygon::new(self.corners.iter().copied()).is_ok_and(|polygon| polygon.contains(point))
    }

    /// Draws one figure over the others.
    pub fn paint(&self, scene: &Scene, fill: Color32, stroke: Stroke) {
        if self.touches(scene.visible()) {
            let mut mesh = Mesh::default();
            self.fill(scene, fill, &mut mesh);
            scene.painter.extend([mesh.into(), self.border(scene, stroke)]);
        }
    }

    fn across(&self, scene: &Scene) -> f32 {
        let [width, height] = self.bounds.size();
        (width.max(height) * scene.camera.zoom) as f32
    }

    fn is_speck(&self, scene: &Scene) -> bool {
        self.across(scene) < 1.5 * SPECK
    }

    fn fill(&self, scene: &Scene, colour: Color32, mesh: &mut Mesh) {
        if self.is_speck(scene) {
            let speck = egui::Rect::from_center_size(scene.to_screen(self.middle), Vec2::splat(SPECK));
            return mesh.add_colored_rect(speck, colour);
        }
        let first = mesh.vertices.len() as u32;
        mesh.indices.extend(self.stencil.triangles.iter().map(|index| first + index));
        self.corners.iter().for_each(|&corner| mesh.colored_vertex(scene.to_screen(corner), colour));
    }

    fn border(&self, scene: &Scene, stroke: Stroke) -> Shape {
        let mut corners: Vec<Pos2> = self.corners.iter().map(|&corner| scene.to_screen(corner)).collect();
        corners.dedup();
        Shape::closed_line(corners, stroke)
    }
}

/// The squares of the view that hold a speck, so that no more are drawn than can be seen.
struct Specks {
    /// Squares for one unit. They are fixed to the world, so that a pan keeps the same specks.
    scale: f64,
    first: [f64; 2],
    columns: usize,
    taken: Vec<bool>,
}

impl Specks {
    fn new(scene: &Scene) -> Self {
        const SIDE: f32 = 0.75 * SPECK;
        let scale = scene.camera.zoom / f64::from(SIDE);
        let [columns, rows] = [scene.rect.width(), scene.rect.height()].map(|side| (side / SIDE) as usize + 2);
        Self {
            scale,
            first: scene.visible().min.map(|at| (at * scale).floor()),
            columns,
            taken: vec![false; columns * rows],
        }
    }

    /// Whether its square was free.
    fn claim(&mut self, at: Point) -> bool {
        let [column, row] =
            [at.x * self.scale - self.first[0], at.y * self.scale - self.first[1]].map(|at| at as u32 as usize);
        self.taken.get_mut(row * self.columns + column).is_some_and(|taken| !std::mem::replace(taken, true))
    }
}

/// Draws the figures that are in view in their tones, and returns the indices of those.
pub fn paint_all(scene: &Scene, figures: &[Figure]) -> Vec<usize> {
    paint_some(scene, figures.iter().enumerate(), |index| figures[index].tone.colour(scene.colours))
}

/// The same for figures that come with their indices, each in its `colour`.
pub fn paint_some<'a>(
    scene: &Scene,
    figures: impl Iterator<Item = (usize, &'a Figure)>,
    colour: impl Fn(usize) -> Color32,
) -> Vec<usize> {
    let (view, mut specks) = (scene.visible(), Specks::new(scene));
    let (mut in_view, mut drawn) = (Vec::new(), Vec::new());
    for (index, figure) in figures.filter(|(_, figure)| figure.touches(view)) {
        in_view.push(index);
        if !figure.is_speck(scene) || specks.claim(figure.middle) {
            drawn.push((index, figure));
        }
    }
    let (mut mesh, mut borders) = (Mesh::default(), Vec::new());
    // Special rooms have the last ids, and from afar would cover the rest.
    for (index, figure) in drawn.into_iter().rev() {
        let (colour, across) = (colour(index), figure.across(scene));
        let bordered = in_view.len() <= MOST_IN_DETAIL && across >= 2.0 * SPECK;
        figure.fill(scene, if bordered { scene.colours.tint(colour) } else { colour }, &mut mesh);
        if bordered {
            borders.push(figure.border(scene, Stroke::new((across / 50.0).clamp(1.0, 1.8), colour)));
        }
    }
    scene.painter.add(mesh);
    scene.painter.extend(borders);
    in_view
}

/// The smallest rectangle that holds all of these.
pub fn around(rects: impl IntoIterator<Item = Rect>) -> Option<Rect> {
    Rect::around(rects.into_iter().flat_map(|rect| [rect.min.into(), rect.max.into()]))
}
