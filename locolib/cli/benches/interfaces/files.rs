//! The files that are measured. Each is written to the current folder.

use std::path::Path;

use locolib::Project;
use locolib::file::Syntax;
use locolib::import::{ImportedRooms, RoomFile, RoomOptions};
use locolib::level::BranchRule;
use locolib::playthrough::{Leg, Playthrough, SaveFile};
use locolib::waves::Wave;
use serde_json::json;

use crate::{inputs, kit};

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

/// About that many rooms: a line through several floors, with a shortcut, and with half of its rooms in branches.
pub fn facility(rooms: usize) {
    let (mut project, rooms) = (Project::sample(), rooms as u32);
    let mut recipe = project.levels["facility"].clone();
    recipe.links[0].run.as_mut().unwrap().length = [rooms / 2; 2];
    recipe.branches[1] = BranchRule { count: [rooms / 6; 2], ..recipe.branches[1].clone() };
    project.levels.set("descent", recipe);
    write(&project);
}

/// A line of rooms that have tiles.
pub fn crypt(rooms: usize) {
    write(&inputs::with_crypt(rooms as u32));
    for (path, bytes) in Project::SAMPLE_FILES {
        std::fs::create_dir_all(Path::new(path).parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
}

pub fn model_names(count: usize) -> impl Iterator<Item = String> {
    (0..count).map(|number| format!("room_{number}.gltf"))
}

/// An empty project, and models of corridors, corners and stairs.
pub fn models(count: usize) {
    write(&Project::default());
    for (number, nodes) in (0..count).zip([kit::corridor(0.5), kit::ell(), kit::stairs()].iter().cycle()) {
        kit::write(Path::new("."), &format!("room_{number}"), &kit::gltf(vec![(json!({}), nodes.clone())]));
    }
}

pub fn import_models(project: &mut Project, count: usize) -> ImportedRooms {
    let files: Vec<_> = model_names(count).map(|name| RoomFile::open(name, "").unwrap()).collect();
    let imported = ImportedRooms::new(&files, project, &RoomOptions::default()).unwrap();
    imported.apply(project);
    imported
}

/// A line of those models.
pub fn modelled_level(rooms: usize) {
    let mut project = Project::default();
    models(3);
    let name = import_models(&mut project, 3).add_level(&mut project).unwrap();
    let mut recipe = project.levels[name.as_str()].clone();
    recipe.links[0].run.as_mut().unwrap().length = [rooms as u32 - 2; 2];
    project.levels.set("descent", recipe);
    write(&project);
}

/// The sample's `survival` with no growth and no end.
pub fn endless_mission(_: usize) {
    let mut project = Project::sample();
    let mut mission = project.missions["survival"].clone();
    mission.waves = mission.waves.into_iter().map(|wave| Wave { growth: 0.0, ..wave }).collect();
    mission.time_limit = None;
    project.missions.set("long", mission);
    write(&project);
}

pub fn outdated(rooms: usize) {
    write(&inputs::with_outdated_level(rooms as u32));
}
