//! Each feature through the crate.

use std::path::Path;
use std::time::Duration;

use locolib::Project;
use locolib::analysis::{Balance, Progress, Sweep, sensible_loadouts};
use locolib::export::{Format, Options};
use locolib::file::write_atomically;
use locolib::import::{ImportedRooms, MapFile, RoomOptions, Spreadsheet, WaveOptions};
use locolib::level::Walk;
use locolib::mission::Skill;
use locolib::playthrough::{PlaythroughState, SaveFile};
use locolib::project::ProjectFile;
use locolib::waves::Spawner;

use crate::{files, median, median_after};

fn project() -> Project {
    Project::load("game.ron").unwrap()
}

pub fn generate(_: usize) -> Duration {
    let (generator, mut seeds) = (project().generator("descent").unwrap(), 0..);
    median(|| generator.generate(seeds.next().unwrap()).unwrap())
}

pub fn sweep(seeds: usize) -> Duration {
    let generator = project().generator("sector").unwrap();
    median(|| Sweep::measure(&generator, 0..seeds as u64, &Progress::new()).unwrap())
}

pub fn export(_: usize) -> Duration {
    let project = project();
    let level = project.generator("descent").unwrap().generate(1).unwrap();
    median(|| write_atomically("level.gltf", Format::Gltf.level(&level, &Options::new(&project)).unwrap()).unwrap())
}

pub fn check(_: usize) -> Duration {
    median(|| assert!(!project().validate().has_errors()))
}

/// Times `edit` and the save after it.
fn edit_and_save(edit: impl Fn(&mut Project)) -> Duration {
    let open = || {
        files::reset(Path::new("."));
        let file = ProjectFile::open("game.ron").unwrap();
        (file.project().clone(), file)
    };
    median_after(open, |(mut project, mut file)| {
        edit(&mut project);
        file.save(&project, "game.ron").unwrap();
    })
}

pub fn save(_: usize) -> Duration {
    edit_and_save(|project| project.rooms[0].weight += 1.0)
}

pub fn import_waves(_: usize) -> Duration {
    edit_and_save(|project| {
        let table = Spreadsheet::open("table.csv").unwrap();
        table.waves(&project.enemies, &WaveOptions::default()).unwrap().apply(project, "long");
    })
}

pub fn import_rooms(_: usize) -> Duration {
    edit_and_save(|project| {
        let files = [MapFile::open("world.ldtk").unwrap()];
        ImportedRooms::new(&files, project, &RoomOptions::default()).unwrap().apply(project);
    })
}

pub fn play(_: usize) -> Duration {
    let arena = project().arena("long").unwrap();
    median(|| arena.play(&arena.default_loadout(), Skill::Average, 0).unwrap())
}

pub fn balance(seeds: usize) -> Duration {
    let arena = project().arena("last_stop").unwrap();
    let loadouts = sensible_loadouts(arena.roster()).unwrap();
    median(|| Balance::measure(&arena, &loadouts, Skill::Average, 0..seeds as u64, &Progress::new(), |_| {}).unwrap())
}

/// At 60 frames a second. Each enemy dies as it appears.
pub fn spawn(_: usize) -> Duration {
    let arena = project().arena("long").unwrap();
    median(|| {
        let (mut spawner, mut grid) = (Spawner::new(&arena.mission().waves, 7).unwrap(), arena.grid().clone());
        while !spawner.is_cleared() {
            spawner.advance(1.0 / 60.0);
            while let Some(enemy) = spawner.spawn(&mut grid) {
                grid.release(enemy.point.0, enemy.point.1);
                spawner.killed(enemy.id);
            }
        }
    })
}

/// A second at a time. The level is a line, whose doors come first and in order.
pub fn walk(rooms: usize) -> Duration {
    let level = std::sync::Arc::new(project().generator("descent").unwrap().generate(1).unwrap());
    median(|| {
        let mut walk = Walk::new(level.clone()).unwrap();
        for door in 0..rooms - 1 {
            walk.go_through(door).unwrap();
            while let Some(fight) = walk.fight_mut().filter(|fight| !fight.is_met()) {
                fight.advance(1.0);
                while let Some(enemy) = fight.spawn() {
                    fight.killed(enemy.id);
                }
            }
        }
        assert!(walk.is_finished());
    })
}

fn saved() -> PlaythroughState {
    SaveFile::new("slot.json").load().unwrap().unwrap().content
}

pub fn write_save(_: usize) -> Duration {
    let (file, state) = (SaveFile::new("slot.json"), saved());
    median(|| file.save(&state).unwrap())
}

pub fn read_save(_: usize) -> Duration {
    median(saved)
}
