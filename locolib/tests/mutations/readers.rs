//! What must hold for any bytes that each reader is given. The fuzzer in `fuzz/` shares this file.

use std::sync::LazyLock;

use locolib::Project;
use locolib::analysis::SeedFilter;
use locolib::export::{Format, Options};
use locolib::file::Syntax;
use locolib::import::{Change, ImportedRooms, MapFile, RoomOptions, Spreadsheet, WaveOptions};
use locolib::level::{Generator, Level, SavedStream, Walk};
use locolib::models::ModelFile;
use locolib::playthrough::{PlaythroughState, Savable};
use locolib::project::{ProjectFile, Subject};
use locolib::tiles::TileKit;
use locolib::waves::{OpenLanes, Spawner};

pub static SAMPLE: LazyLock<Project> = LazyLock::new(Project::sample);
pub static SURVIVAL: LazyLock<Spawner> =
    LazyLock::new(|| SAMPLE.scenario(Subject::Mission("survival")).unwrap().spawner(7).unwrap());

/// A project that opens can be checked and generated, and a save changes only what was edited.
pub fn project(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let syntax = if text.starts_with('{') { Syntax::Json } else { Syntax::Ron };
    let Ok(mut file) = ProjectFile::parse(&text, syntax) else { return false };
    let mut project = file.project().clone();
    for problem in project.validate().iter().take(20) {
        file.locate(&problem.path);
    }
    // The plan of a long run takes as long as the run is, so only short ones are begun.
    let is_short =
        |name: &&str| project.levels[*name].links.iter().flat_map(|link| &link.run).all(|run| run.length[1] < 1000);
    for generator in project.levels.names().filter(is_short).take(3).filter_map(|name| project.generator(name).ok()) {
        generator.start(1).step(200);
    }
    let before = file.text().to_owned();
    file.update(&project).expect("an unchanged project saves");
    assert_eq!(file.text(), before);
    project.tolerance = 0.25;
    project.rooms.shift_remove_index(0);
    project.missions.entry("added".into()).or_default().waves.reverse();
    project.missions[0].waves.insert(0, Default::default());
    file.update(&project).expect("an edited project saves");
    assert_eq!(Project::parse(file.text(), syntax).unwrap().to_text(Syntax::Ron), project.to_text(Syntax::Ron));
    true
}

/// Waves that import are valid, and come back the same from their own export.
pub fn waves(bytes: &[u8]) -> bool {
    let Ok(table) = Spreadsheet::read(bytes) else { return false };
    let options = WaveOptions { add_enemies: bytes.len().is_multiple_of(2), ..WaveOptions::default() };
    table.mapping(&SAMPLE.enemies, &options);
    let Ok(imported) = table.waves(&SAMPLE.enemies, &options) else { return false };
    let mut project = Project { enemies: SAMPLE.enemies.clone(), ..Project::default() };
    imported.apply(&mut project, "imported");
    let exported = project.wave_table("imported").expect("imported waves are valid");
    let again = Spreadsheet::parse(&Syntax::Json.write(&exported)).unwrap().waves(&project.enemies, &options);
    assert_eq!(again.unwrap().waves, exported.waves);
    true
}

/// Rooms that import are valid, and importing them again changes nothing.
pub fn rooms(bytes: &[u8]) -> bool {
    let Ok(file) = MapFile::parse(&String::from_utf8_lossy(bytes), "no folder/map") else { return false };
    let (files, options, mut project) = ([file], RoomOptions::default(), Project::default());
    let Ok(imported) = ImportedRooms::new(&files, &project, &options) else { return false };
    imported.apply(&mut project);
    assert_eq!(project.validate().errors().next(), None);
    let again = ImportedRooms::new(&files, &project, &options).expect("the same rooms import again");
    assert_eq!(again.rooms.iter().find(|room| room.change != Change::Unchanged), None);
    true
}

/// A model that imports is a valid room. One that names other files is passed over, so that none is opened.
pub fn models(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    if text.matches("uri\"").count() != text.matches("uri\": \"data:").count() {
        return false;
    }
    let Ok(file) = ModelFile::parse(bytes, "no folder/room.gltf") else { return false };
    // Surveying takes time in step with the triangles.
    if file.models.iter().flat_map(|model| &model.parts).count() > 200 {
        return true;
    }
    let mut project = Project::default();
    let Ok(imported) = ImportedRooms::new(&[file], &project, &RoomOptions::default()) else { return false };
    imported.apply(&mut project);
    assert_eq!(project.validate().errors().next(), None);
    true
}

/// Whatever has become of the map that the sample's rooms were drawn in, their level is composed and exported, or refused.
pub fn tiles(bytes: &[u8]) -> bool {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| SAMPLE.generator("crypt").unwrap().generate(1).unwrap());
    let tiles = TileKit::read(&SAMPLE, |path| path.ends_with(".tmx").then(|| bytes.into())).into();
    let options = Options { tiles, ..Options::new(&SAMPLE) };
    let format = [Format::Tmx, Format::Tmj, Format::Ldtk, Format::Tscn, Format::Tscn3][bytes.len() % 5];
    format.level_bytes(&LEVEL, &options).is_ok()
}

/// What a save holds. The checksum stops most changes, so the content is also read without it.
fn content<T: Savable>(bytes: &[u8]) -> Option<T> {
    let text = String::from_utf8_lossy(bytes);
    let unchecked = || {
        let mut json: serde_json::Value = serde_json::from_str(&text).ok()?;
        serde_json::from_value(json.get_mut("content")?.take()).ok()
    };
    T::from_save(&text).ok().or_else(unchecked)
}

/// A stream that resumes gives its next sections, or fails, and can be saved again.
pub fn stream(bytes: &[u8]) -> bool {
    static ENDLESS: LazyLock<Generator> = LazyLock::new(|| SAMPLE.generator("endless").unwrap());
    let Some(mut stream) = content(bytes).and_then(|saved| ENDLESS.resume(saved).ok()) else { return false };
    for _ in 0..4 {
        if stream.step(2000) {
            stream.next_section().iter().for_each(|section| drop(section.in_world()));
        }
    }
    SavedStream::from_save(&stream.save().to_save().unwrap()).expect("a stream's own save loads");
    true
}

/// A spawner of the sample's `survival` that is restored can be played on.
pub fn spawner(bytes: &[u8]) -> bool {
    let Some(mut spawner) = content(bytes).and_then(|state| SURVIVAL.restored(&state).ok()) else { return false };
    for _ in 0..5 {
        spawner.advance(10.0);
        let enemies: Vec<_> = std::iter::from_fn(|| spawner.spawn(&mut OpenLanes)).take(50).collect();
        enemies.iter().for_each(|enemy| _ = spawner.killed(enemy.id));
    }
    true
}

/// A walk that loads can go through its doors, and fight.
pub fn walk(bytes: &[u8]) -> bool {
    let Some(mut walk) = content::<Walk>(bytes) else { return false };
    for turn in 0..4 {
        if let Some(fight) = walk.fight_mut() {
            fight.advance(30.0);
            let enemies: Vec<_> = std::iter::from_fn(|| fight.spawn()).take(50).collect();
            enemies.iter().for_each(|enemy| _ = fight.killed(enemy.id));
        }
        walk.doors().get(turn % 2).copied().into_iter().for_each(|door| _ = walk.go_through(door));
    }
    true
}

/// Conditions on seeds that parse can be asked of a level.
pub fn conditions(bytes: &[u8]) -> bool {
    static FACILITY: LazyLock<(Generator, Level)> = LazyLock::new(|| {
        let generator = SAMPLE.generator("facility").unwrap();
        let level = generator.generate(1).unwrap();
        (generator, level)
    });
    SeedFilter::parse(&String::from_utf8_lossy(bytes), &FACILITY.0).map(|filter| filter.matches(&FACILITY.1)).is_ok()
}

/// A save that loads can be played on.
pub fn save(bytes: &[u8]) -> bool {
    let Some(mut state) = content::<PlaythroughState>(bytes) else { return false };
    assert_eq!(PlaythroughState::from_save(&state.to_save().unwrap()).unwrap(), state);
    let itinerary = SAMPLE.itinerary("station").unwrap();
    let _ = (itinerary.current(&state), itinerary.resume_mission(&state));
    let _ = itinerary.finish_level(&mut state);
    true
}
