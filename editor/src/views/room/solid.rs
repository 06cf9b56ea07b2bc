//! A room in 3D: its model, or else its blockout.

use std::sync::Arc;

use egui::Ui;
use glam::DVec2;
use locolib::models::{Assembly, Measures};
use locolib::rooms::Room;

use crate::live::Live;
use crate::solid::{Drawing, Look, Orbit, Same, Shelf, Viewport};
use crate::widgets::{Icon, command_button, toolbar};
use crate::{Command, Cx};
use locolib::rooms::edit;

/// The share of a room's height that is left when its top is cut away.
const CUT: f64 = 0.7;

#[derive(Default)]
pub struct Solid {
    orbit: Orbit,
    is_cut: bool,
    drawing: Live<(String, u64, Same<Shelf>), Arc<Drawing>>,
}

impl Solid {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, name: &str, room: &Room) {
        self.is_cut ^= cx.command(Command::CutAway);
        self.orbit.follows |= cx.command(Command::Frame);
        toolbar(ui, |ui| {
            command_button(ui, cx, Command::CutAway, Icon::Scissors, "Cut away", self.is_cut);
            command_button(ui, cx, Command::Frame, Icon::Scan, "", false);
        });
        let (project, inputs) = (cx.snapshot(), (name.to_owned(), cx.revision, Same(Arc::clone(&cx.shelves.shelf))));
        self.drawing.update(ui, inputs, move |(name, _, Same(shelf)), _| {
            let assembly =
                Assembly::of_template(&name, &project.rooms[name.as_str()], &shelf.models, Measures::of(&project));
            Ok(Drawing::new(assembly, shelf, |_| 0.0).into())
        });
        let Some(drawing) = self.drawing.get() else { return };
        let viewport = Viewport::new(ui, "Room in 3D");
        self.orbit.steer(&viewport.response, drawing.bounds);
        let ([bottom, top], colours) = (drawing.bounds.map(|corner| corner.z), viewport.scene.colours);
        let look = Look::plain(self.orbit.eye());
        viewport.draw(
            cx.shelves,
            drawing,
            Look { cut: if self.is_cut { bottom + CUT * (top - bottom) } else { look.cut }, ..look },
        );

        let at = |point: [f64; 2], elevation: f64| DVec2::from(point).extend(elevation);
        for edge in edit::edges(&room.outline) {
            viewport.line(
                &look,
                [edge.from, edge.to].map(|end| at(end, bottom)),
                (1.0, colours.weak.gamma_multiply(0.6)),
            );
        }
        for (index, door) in room.doors.iter().enumerate() {
            viewport.line(&look, [door.from, door.to].map(|end| at(end, room.sill(door))), (4.0, colours.door));
            let middle = at(edit::door_middle(door), room.sill(door));
            viewport.badge(&look, middle, Icon::DoorOpen, &format!("Door {}", index + 1), colours.door);
        }
        for marker in &room.markers {
            viewport.badge(&look, at(marker.position, marker.elevation), Icon::MapPin, &marker.tag, colours.key);
        }
        viewport.scene.hint("Drag to turn, right-drag to pan, scroll to zoom.");
    }
}
