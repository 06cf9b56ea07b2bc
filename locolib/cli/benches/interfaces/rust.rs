//! Each feature through the crate.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use locolib::Project;
use locolib::analysis::{Balance, Progress, SeedFilter, Sweep, sensible_loadouts};
use locolib::export::{Format, LevelExport, Options};
use locolib::geometry::Preset;
use locolib::import::{ImportedRooms, MapFile, RoomOptions, Spreadsheet, WaveOptions};
use locolib::level::{Change, Level, StreamOptions, Walk};
use locolib::mission::Skill;
use locolib::models::{Measures, PlainMesh};
use locolib::playthrough::{PlaythroughState, SaveFile};
use locolib::project::{ProjectFile, Subject};
use locolib::query::{LevelIndex, NavMesh, NavOptions};
use locolib::random::Random;
use locolib::scene::Scene;
use locolib::tiles::TileKit;
use locolib::waves::{OpenLanes, Spawner};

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

fn level() -> Arc<Level> {
    project().generator("descent").unwrap().generate(1).unwrap().into()
}

/// Its tiles and models are read each time.
fn export_as(format: Format) -> Duration {
    let (project, level) = (project(), level());
    median(|| {
        let options = Options::new(&project).with_sources(&project, "");
        LevelExport::new(format, &level, &options).unwrap().write_file(format!("level.{format}")).unwrap();
    })
}

pub fn export(_: usize) -> Duration {
    export_as(Format::Gltf)
}

pub fn export_glb(_: usize) -> Duration {
    export_as(Format::Glb)
}

pub fn export_tmx(_: usize) -> Duration {
    export_as(Format::Tmx)
}

pub fn export_tmj(_: usize) -> Duration {
    export_as(Format::Tmj)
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
    let level = level();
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

pub fn scene(_: usize) -> Duration {
    let (project, level) = (project(), level());
    median(|| Scene::new(&level, Preset::Gltf, &project))
}

pub fn compose(_: usize) -> Duration {
    let (kit, level) = (TileKit::open(&project(), ""), level());
    median(|| kit.compose(&level).unwrap())
}

pub fn import_models(count: usize) -> Duration {
    edit_and_save(|project| drop(files::import_models(project, count)))
}

pub fn blockout(_: usize) -> Duration {
    let (measures, level) = (Measures::of(&project()), level());
    median(|| PlainMesh::blockout(&level, measures))
}

/// At 60 frames a second. Each enemy dies as it appears.
pub fn spawn_in_lanes(seconds: usize) -> Duration {
    let scenario = project().scenario(Subject::Mission("long")).unwrap();
    median(|| {
        let mut spawner = scenario.spawner(0).unwrap();
        for _ in 0..60 * seconds {
            spawner.advance(1.0 / 60.0);
            while let Some(enemy) = spawner.spawn(&mut OpenLanes) {
                spawner.killed(enemy.id);
            }
        }
    })
}

/// The room that each door's middle is in, and the rooms that are seen from there.
pub fn query(_: usize) -> Duration {
    let level = level();
    median(|| {
        let index = LevelIndex::new(level.clone()).unwrap();
        let asked =
            level.doors.iter().map(|door| (index.room_at(door.position), index.visible_from(door.position, |_| true)));
        asked.map(std::hint::black_box).count()
    })
}

/// With the index and the navigation mesh.
pub fn path(_: usize) -> Duration {
    let level = level();
    median(|| {
        let mesh = NavMesh::new(LevelIndex::new(level.clone()).unwrap(), NavOptions::new(0.4)).unwrap();
        let [from, to] =
            [level.start, level.goal].map(|room| mesh.random_point(room, &mut Random::new(1, "")).unwrap());
        mesh.path(from, to, &[]).unwrap()
    })
}

pub fn stream(sections: usize) -> Duration {
    let generator = project().generator("endless").unwrap();
    median(|| {
        let mut stream = generator.stream(7, StreamOptions::default()).unwrap();
        (0..sections).for_each(|_| drop(stream.next_section().unwrap()));
    })
}

/// Each room of the first hundred in turn. Some have no other that fits.
pub fn swap(_: usize) -> Duration {
    let (generator, level, mut rooms) = (project().generator("descent").unwrap(), level(), (1..99).cycle());
    median(|| generator.swap(&level, rooms.next().unwrap(), 1))
}

pub fn refresh(_: usize) -> Duration {
    edit_and_save(|project| {
        let reworked = project.rework(project.frozen_level("kept").unwrap(), &Change::Refresh, 0).unwrap();
        project.freeze("kept", reworked.level);
    })
}

pub fn find(seeds: usize) -> Duration {
    let generator = project().generator("facility").unwrap();
    let filter = SeedFilter::parse("shortcuts", &generator).unwrap();
    median(|| filter.search(&generator, 0..seeds as u64, seeds, &Progress::new()).unwrap())
}
