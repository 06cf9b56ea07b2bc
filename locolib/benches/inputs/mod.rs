//! Inputs of any size, which the benchmarks of the library, of `locogen` and of the editor share.

#![allow(dead_code, reason = "each benchmark uses a part of it")]

use locolib::Project;
use locolib::level::{Recipe, Run};
use locolib::mission::Mission;
use locolib::waves::{Wave, WaveSide};

/// The sample with copies of its rooms up to `count`.
pub fn with_rooms(count: usize) -> Project {
    let mut project = Project::sample();
    let originals = project.rooms.clone();
    for (number, room) in (originals.len()..count).zip(originals.values().cycle()) {
        project.rooms.set(format!("room_{number}"), room.clone());
    }
    project
}

/// With `rooms` rooms in the level `descent`, and special ones besides.
pub fn with_descent(rooms: u32) -> Project {
    let mut project = Project::sample();
    project.levels["descent"].links[0].run.as_mut().expect("a run").length = [rooms - 2; 2];
    project
}

/// With a line of `rooms` rooms that have tiles as the level `descent`.
pub fn with_crypt(rooms: u32) -> Project {
    let mut project = Project::sample();
    let run = Run::new(rooms - 2, rooms - 2, [("crypt_way", 1.0)]);
    project.levels.set("descent", Recipe::line("crypt_entry", run, "crypt_goal"));
    project
}

/// With a frozen level `kept`, of which one template has changed.
pub fn with_outdated_level(rooms: u32) -> Project {
    let mut project = with_descent(rooms);
    let level = project.generator("descent").unwrap().generate(1).unwrap();
    let template = level.rooms[rooms as usize / 2].room.clone();
    project.freeze("kept", level);
    project.rooms[template.as_str()].properties.set("light", locolib::Value::Number(1.0));
    project
}

/// With a mission `long` of `waves` over `seconds`, and carts that last to its end.
pub fn with_waves(waves: usize, seconds: f64, count: u32) -> Project {
    let mut project = Project::sample();
    project.carts.values_mut().for_each(|cart| cart.durability.health = 1e9);
    let sides = [WaveSide::Left, WaveSide::Right, WaveSide::Both, WaveSide::Random];
    let enemies: Vec<_> = project.enemies.keys().cloned().collect();
    let wave = |row: usize| {
        let at = (row + 1) as f64 * seconds / waves as f64;
        Wave::new(at, sides[row % sides.len()]).with(&enemies[row % enemies.len()], count)
    };
    project.missions.set("long", Mission::new((0..waves).map(wave).collect::<Vec<_>>()));
    project
}

/// A CSV table of waves, whose other `headings` have these `cells` in each row.
pub fn table(headings: &str, rows: usize, cells: impl Fn(usize) -> String) -> String {
    let line = |row: usize| format!("{},{},{}\n", row as f64 / 4.0, ["Left", "Right", "Both"][row % 3], cells(row));
    format!("time,side,{headings}\n{}", String::from_iter((0..rows).map(line)))
}

/// One with an enemy and a count in each row.
pub fn long_table(rows: usize) -> String {
    table("enemy,count", rows, |row| format!("{},{}", ["Seeker", "Obelisk"][row % 2], 1 + row % 7))
}

/// An LDtk project, whose levels have 32 by 32 cells and a gap in each wall.
pub fn ldtk_world(levels: usize) -> String {
    let is_wall = |x: usize, y: usize| [x, y].iter().any(|at| at % 31 == 0) && x / 2 != 7 && y / 2 != 7;
    let cells: Vec<_> = (0..1024).map(|index| u8::from(is_wall(index % 32, index / 32))).collect();
    let layer = format!(r#"{{"__identifier":"Walls","__cWid":32,"__gridSize":16,"intGridCsv":{cells:?}}}"#);
    let level =
        |uid| format!(r#"{{"identifier":"L{uid}","uid":{uid},"pxWid":512,"pxHei":512,"layerInstances":[{layer}]}}"#);
    format!(r#"{{"levels":[{}]}}"#, Vec::from_iter((0..levels).map(level)).join(","))
}
