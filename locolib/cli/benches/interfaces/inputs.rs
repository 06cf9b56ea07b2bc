//! The files that are measured. Each is written to the current folder.

use std::path::Path;

use locolib::Project;
use locolib::file::Syntax;
use locolib::mission::Mission;
use locolib::playthrough::{Leg, Playthrough, SaveFile};
use locolib::waves::{Wave, WaveSide};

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

/// `descent` has that many rooms, and special ones besides.
fn with_level(rooms: usize) -> Project {
    let mut project = Project::sample();
    project.levels["descent"].links[0].run.as_mut().unwrap().length = [rooms as u32 - 2; 2];
    project
}

pub fn level(rooms: usize) {
    write(&with_level(rooms));
}

pub fn templates(count: usize) {
    let mut project = Project::sample();
    for index in 0..count - project.rooms.len() {
        let room = project.rooms[index].clone();
        project.rooms.set(format!("copy_{index}"), room);
    }
    write(&project);
    table(1);
}

/// `long` has a wave every two seconds, and carts that last to its end.
pub fn mission(waves: usize) {
    let mut project = Project::sample();
    project.carts.values_mut().for_each(|cart| cart.durability.health = 1e9);
    let sides = [WaveSide::Left, WaveSide::Right, WaveSide::Both, WaveSide::Random];
    let wave = |row: usize| {
        let (enemy, _) = project.enemies.get_index(row % project.enemies.len()).unwrap();
        Wave::new(2.0 * (row + 1) as f64, sides[row % sides.len()]).with(enemy, 1)
    };
    let mission = Mission::new(Vec::from_iter((0..waves).map(wave)));
    project.missions.set("long", mission);
    write(&project);
}

pub fn mission_and_table(rows: usize) {
    mission(rows);
    table(rows);
}

fn table(rows: usize) {
    let line = |row: usize| {
        let (side, enemy) = (["Left", "Right", "Both"][row % 3], ["Seeker", "Obelisk"][row % 2]);
        format!("{},{side},{enemy},{}\n", row as f64 / 4.0, 1 + row % 7)
    };
    std::fs::write("table.csv", String::from("time,side,enemy,count\n") + &String::from_iter((0..rows).map(line)))
        .unwrap();
}

/// Levels of 32 by 32 cells, with a gap in each wall.
pub fn world(levels: usize) {
    let is_wall = |x: usize, y: usize| [x, y].iter().any(|at| at % 31 == 0) && x / 2 != 7 && y / 2 != 7;
    let cells: Vec<_> = (0..1024).map(|index| u8::from(is_wall(index % 32, index / 32))).collect();
    let layer = serde_json::json!({"__identifier": "Walls", "__cWid": 32, "__gridSize": 16, "intGridCsv": cells});
    let level =
        |uid| format!(r#"{{"identifier":"L{uid}","uid":{uid},"pxWid":512,"pxHei":512,"layerInstances":[{layer}]}}"#);
    let levels = Vec::from_iter((0..levels).map(level)).join(",");
    std::fs::write("world.ldtk", format!(r#"{{"levels":[{levels}]}}"#)).unwrap();
    write(&Project::sample());
}

/// A player at the start of a level of that many rooms.
pub fn save(rooms: usize) {
    let mut project = with_level(rooms);
    project.playthroughs.set("down", Playthrough { legs: vec![Leg::Level("descent".into())], endless: true });
    let itinerary = project.itinerary("down").unwrap();
    let mut state = itinerary.start(7);
    itinerary.begin_level(&mut state).unwrap();
    SaveFile::new("slot.json").save(&state).unwrap();
    write(&project);
}
