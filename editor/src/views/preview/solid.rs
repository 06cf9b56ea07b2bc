//! A level in 3D, with its models or its blockout.

use std::collections::HashMap;
use std::sync::Arc;

use egui::Ui;
use glam::{DVec2, DVec3};
use locolib::geometry::Point;
use locolib::models::{Assembly, Measures};

use super::picture::{Layers, Picture};
use crate::Cx;
use crate::live::Live;
use crate::solid::{Drawing, Look, Orbit, Same, Shelf, Viewport};
use crate::widgets::Icon;

/// Beyond this many rooms, marks would hide the level and slow the frame.
const MOST_MARKED: usize = 1500;
/// The share of the lowest room's height that is left of a floor when the rest is cut away.
const CUT: f64 = 0.7;

/// A level and its drawing, which always belong together.
pub struct Built {
    pub picture: Arc<Picture>,
    pub drawing: Arc<Drawing>,
    pub measures: Measures,
    /// The height of the lowest room.
    headroom: f64,
}

impl Built {
    fn new(picture: Arc<Picture>, shelf: Arc<Shelf>, measures: Measures) -> Self {
        let level = &picture.level;
        let peak = level.intensity.iter().map(|point| point.value).fold(f64::MIN_POSITIVE, f64::max);
        let heat: HashMap<_, _> =
            level.intensity.iter().map(|point| (point.room, (point.value / peak) as f32)).collect();
        let assembly = Assembly::new(level, &shelf.models, measures);
        let drawing = Drawing::new(assembly, shelf, |id| heat.get(&id).copied().unwrap_or(0.0)).into();
        let heights = level.rooms.iter().map(|room| room.height).filter(|&height| height > 0.0);
        let headroom = heights.reduce(f64::min).unwrap_or(measures.wall_height / measures.metres_per_unit);
        Self { picture, drawing, measures, headroom }
    }

    /// The elevation above which things are cut away, to look into a floor.
    pub fn cut(&self, floor: usize) -> f64 {
        self.picture.floors.elevation(floor.min(self.picture.floors.count() - 1)) + CUT * self.headroom
    }

    /// Draws the main path, the ends, the locks, the keys, the markers, the props and the pins.
    pub fn mark(&self, viewport: &Viewport, look: &Look, layers: Layers, pinned: impl Iterator<Item = usize>) {
        let (picture, level, colours) = (&self.picture, &self.picture.level, viewport.scene.colours);
        let lifted = |point: Point, elevation: f64| at(point, elevation + 0.1 * self.headroom);
        if layers.main_path && picture.main_path.len() <= MOST_MARKED {
            for pair in picture.route.windows(2) {
                viewport.line(
                    look,
                    [0, 1].map(|end| lifted(pair[end].position, pair[end].elevation)),
                    (2.0, colours.text),
                );
            }
        }
        if layers.markers && level.rooms.len() <= MOST_MARKED {
            let markers = level.rooms.iter().flat_map(|room| &room.markers);
            for at in markers.filter_map(|marker| viewport.to_screen(look, lifted(marker.position, marker.elevation))) {
                viewport.painter().circle(at, 3.5, colours.key, (1.0, colours.canvas));
            }
        }
        for badge in picture.badges(colours).take(MOST_MARKED) {
            let name = if layers.names { badge.name } else { "" };
            viewport.badge(look, lifted(badge.position, badge.elevation), badge.icon, name, badge.colour);
        }
        for prop in level.props.iter().take_while(|_| layers.props).take(MOST_MARKED) {
            let name = if layers.names { prop.prop.as_str() } else { "" };
            viewport.badge(look, lifted(prop.position, prop.elevation), Icon::Package, name, colours.special);
        }
        for id in pinned.take(MOST_MARKED) {
            viewport.badge(
                look,
                lifted(picture.figures[id].middle, picture.floors.ground(id)),
                Icon::Pin,
                "",
                colours.accent,
            );
        }
        for door in level.doors.iter().filter(|door| door.one_way).take(MOST_MARKED) {
            viewport.badge(look, lifted(door.position, door.elevation), Icon::LogIn, "", colours.door);
        }
    }
}

pub fn at(point: Point, elevation: f64) -> DVec3 {
    DVec2::new(point.x, point.y).extend(elevation)
}

#[derive(Default)]
pub struct Solid {
    pub orbit: Orbit,
    built: Live<(Same<Picture>, Same<Shelf>, Measures), Arc<Built>>,
}

impl Solid {
    /// The newest drawing, which for a moment may be that of the level before.
    pub fn update(&mut self, ui: &Ui, cx: &Cx<'_>, picture: &Arc<Picture>) -> Option<Arc<Built>> {
        let inputs = (Same(Arc::clone(picture)), Same(Arc::clone(&cx.shelves.shelf)), Measures::of(cx.project));
        self.built.update(ui, inputs, |(Same(picture), Same(shelf), measures), _| {
            Ok(Built::new(picture, shelf, measures).into())
        });
        self.built.get().cloned()
    }

    pub fn built(&self) -> Option<&Built> {
        self.built.get().map(Arc::as_ref)
    }
}
