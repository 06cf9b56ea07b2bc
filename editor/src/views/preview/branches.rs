//! Draws what a recipe added to a level's graph: branches, shortcuts, joins and props.

use egui::{Align2, Color32, Stroke, vec2};
use locolib::floors::Floors;
use locolib::geometry::Point;
use locolib::level::{DoorKind, Level};

use super::figure::Figure;
use super::labels::SMALL_FONT;
use super::legend::{self, Mark};
use crate::theme::Colours;
use crate::widgets::{Scene, count};

/// The doors of branches and the joins, each as a line from the middle of one room to that of the next.
pub struct SideWays {
    steps: Vec<Step>,
    /// How many side branches, shortcuts and joins there are.
    counts: [usize; 3],
}

struct Step {
    way: Way,
    line: [Point; 3],
    floors: [usize; 2],
}

#[derive(Clone, Copy)]
enum Way {
    Branch,
    Shortcut,
    Join,
}

impl Way {
    fn colour(self, colours: &Colours) -> Color32 {
        match self {
            Self::Branch => colours.accent,
            Self::Shortcut => colours.good,
            Self::Join => colours.special,
        }
    }
}

impl SideWays {
    pub fn new(level: &Level, figures: &[Figure], floors: &Floors) -> Self {
        let mut branch_of = vec![None; level.rooms.len()];
        for (index, branch) in level.branches.iter().enumerate() {
            branch.rooms.iter().for_each(|&id| branch_of[id] = Some(index));
        }
        let steps = level.doors.iter().filter_map(|door| {
            let latest = door.rooms.iter().filter_map(|&id| branch_of[id]).max();
            let way = match door.kind {
                DoorKind::Join => Way::Join,
                DoorKind::Branch if level.branches[latest?].to >= 0 => Way::Shortcut,
                DoorKind::Branch => Way::Branch,
                DoorKind::Link | DoorKind::Special => return None,
            };
            let [from, to] = door.rooms.map(|id| figures[id].middle);
            Some(Step { way, line: [from, door.position, to], floors: floors.of_door(door) })
        });
        let shortcuts = level.branches.iter().filter(|branch| branch.to >= 0).count();
        let joins = level.doors.iter().filter(|door| door.kind == DoorKind::Join).count();
        Self { steps: steps.collect(), counts: [level.branches.len() - shortcuts, shortcuts, joins] }
    }

    pub fn paint(&self, scene: &Scene, floor: usize) {
        for step in self.steps.iter().filter(|step| step.floors.contains(&floor)) {
            let line = step.line.map(|point| scene.to_screen(point));
            if scene.rect.intersects(egui::Rect::from_points(&line)) && line[0].distance(line[2]) >= 4.0 {
                let width = if matches!(step.way, Way::Branch) { 1.3 } else { 2.2 };
                scene.painter.line(line.into(), Stroke::new(width, step.way.colour(scene.colours)));
            }
        }
    }

    pub fn legend(&self, colours: &Colours) -> impl Iterator<Item = (Mark, Color32, String)> {
        let [branches, shortcuts, joins] = self.counts;
        let entries = [
            (Way::Branch, count(branches, "branch")),
            (Way::Shortcut, count(shortcuts, "shortcut")),
            (Way::Join, count(joins, "join")),
        ];
        let present = entries.into_iter().zip(self.counts).filter(|&(_, count)| count > 0);
        present.map(|((way, text), _)| (Mark::Line(2.0), way.colour(colours), text))
    }
}

/// The props of the room `id` that are on a floor. `across` is the room's width on screen.
pub fn paint_props(scene: &Scene, level: &Level, id: usize, is_shown: impl Fn(f64) -> bool, across: f32) {
    let own = level.props[level.props.partition_point(|prop| prop.room < id)..].iter();
    for prop in own.take_while(|prop| prop.room == id).filter(|prop| is_shown(prop.elevation)) {
        let at = scene.to_screen(prop.position);
        scene.painter.add(legend::diamond(at, (across / 10.0).clamp(3.0, 7.0), scene.colours.key));
        if across > 150.0 {
            scene.painter.text(at - vec2(0.0, 8.0), Align2::CENTER_BOTTOM, &prop.prop, SMALL_FONT, scene.colours.key);
        }
    }
}
