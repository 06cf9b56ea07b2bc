//! The files that are measured. Each is written to the current folder.

use std::path::Path;

use locolib::Project;
use locolib::file::Syntax;
use locolib::playthrough::{Leg, Playthrough, SaveFile};

use crate::inputs;

/// Takes back what a run did to the project.
pub fn reset(folder: &Path) {
    std::fs::copy(folder.join("original.ron"), folder.join("game.ron")).unwrap();
}

fn write(project: &Project) {
    std::fs::write("original.ron", project.to_text(Syntax::Ron)).unwrap();
    reset(Path::new("."));
}

pub fn sample(_: usize) {
    write(&Project::sample());
}

pub fn level(rooms: usize) {
    write(&inputs::with_descent(rooms as u32));
}

pub fn templates(count: usize) {
    write(&inputs::with_rooms(count));
    std::fs::write("table.csv", inputs::long_table(1)).unwrap();
}

pub fn mission(waves: usize) {
    write(&inputs::with_waves(waves, 2.0 * waves as f64, 1));
}

pub fn mission_and_table(rows: usize) {
    mission(rows);
    std::fs::write("table.csv", inputs::long_table(rows)).unwrap();
}

pub fn world(levels: usize) {
    write(&Project::sample());
    std::fs::write("world.ldtk", inputs::ldtk_world(levels)).unwrap();
}

/// A player at the start of a level of that many rooms.
pub fn save(rooms: usize) {
    let mut project = inputs::with_descent(rooms as u32);
    project.playthroughs.set("down", Playthrough { legs: vec![Leg::Level("descent".into())], endless: true });
    let itinerary = project.itinerary("down").unwrap();
    let mut state = itinerary.start(7);
    itinerary.begin_level(&mut state).unwrap();
    SaveFile::new("slot.json").save(&state).unwrap();
    write(&project);
}
