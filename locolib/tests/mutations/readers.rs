//! What must hold for any bytes that each reader is given. The fuzzer in `fuzz/` shares this file.

use std::sync::LazyLock;

use locolib::Project;
use locolib::file::Syntax;
use locolib::import::{Change, ImportedRooms, MapFile, RoomOptions, Spreadsheet, WaveOptions};
use locolib::playthrough::{PlaythroughState, Savable};
use locolib::project::ProjectFile;

pub static SAMPLE: LazyLock<Project> = LazyLock::new(Project::sample);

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

/// A save that loads can be played on. The checksum stops most changes, so the content is also signed anew.
pub fn save(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let signed_anew = || {
        let mut json: serde_json::Value = serde_json::from_str(&text).ok()?;
        serde_json::from_value::<PlaythroughState>(json.get_mut("content")?.take()).ok()
    };
    let Some(mut state) = PlaythroughState::from_save(&text).ok().or_else(signed_anew) else { return false };
    assert_eq!(PlaythroughState::from_save(&state.to_save().unwrap()).unwrap(), state);
    let itinerary = SAMPLE.itinerary("station").unwrap();
    let _ = (itinerary.current(&state), itinerary.resume_mission(&state));
    let _ = itinerary.finish_level(&mut state);
    true
}
