//! The sample, made larger in one way or another.

#![allow(dead_code, reason = "each benchmark uses a part of it")]

use locolib::Project;
use locolib::mission::Mission;
use locolib::waves::{Wave, WaveSide};

/// With copies of its rooms up to `count`.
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
