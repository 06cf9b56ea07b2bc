//! How the things of a project are drawn and worded, wherever they appear.

pub mod lanes;
pub mod room;
pub mod roster;
pub mod words;

use egui::Color32;
use locolib::Project;
use locolib::rooms::Room;

use crate::theme::{self, Colours};

/// A room type's own colour, or else its group's, or grey if there is no such type.
pub fn type_colour(project: &Project, name: &str, colours: &Colours) -> Color32 {
    let room_type = project.room_types.get(name);
    room_type.map_or(colours.weak, |it| it.colour.map_or(colours.group(it.group), theme::colour))
}

/// The colour of a room type's group.
pub fn group_colour(project: &Project, name: &str, colours: &Colours) -> Color32 {
    project.room_types.get(name).map_or(colours.weak, |room_type| colours.group(room_type.group))
}

/// The colour of a room's first type.
pub fn room_colour(project: &Project, room: &Room, colours: &Colours) -> Color32 {
    room.types.first().map_or(colours.weak, |name| type_colour(project, name, colours))
}
