//! File > Import.

use std::fs;

use egui::Key;
use locolib::Project;
use locolib::file::Syntax;
use locolib::waves::{Wave, WaveSide};

use crate::app::App;

const PIPE: &str = r#"<map orientation="orthogonal" width="8" height="4" tilewidth="16" tileheight="16">
    <objectgroup name="Gates"><object id="1" x="0" y="32"/><object id="2" x="128" y="32"/></objectgroup></map>"#;

fn with_file(name: &str, text: &str) -> App {
    let app = App::sample();
    fs::write(app.file(name), text).unwrap();
    app
}

fn can_import(app: &App) -> bool {
    app.paints("Cancel") && egui_kittest::kittest::Queryable::query_by_label(&app.harness, "Import").is_some()
}

#[test]
fn a_heading_is_mapped_in_the_preview_and_the_import_is_one_step() {
    let mut app = with_file("desert.csv", "Cue;Side;Seeker\n12,5;Left;3");
    app.command("Import waves");
    app.pick("desert.csv");
    app.click("Meaning of Cue");
    app.click("time");
    assert!(app.paints("12.5 s") && app.paints("3 seeker") && app.shows("It is new") && can_import(&app));
    assert_eq!(app.project(), &Project::sample());
    app.click("Import");
    assert_eq!(app.project().missions["desert"].waves, [Wave::new(12.5, WaveSide::Left).with("seeker", 3)]);
    assert_eq!(app.selection(), "missions.desert");
    app.ctrl(Key::Z);
    assert_eq!(app.project(), &Project::sample());
}

#[test]
fn a_dropped_table_is_for_the_selected_mission_and_can_be_corrected() {
    let mut app = with_file("waves.csv", "time,enemy,count\n5,seeker,#REF!");
    app.select("missions.first_run");
    app.drop_files(&["waves.csv"]);
    assert!(app.shows("Row 2, column `count`: `#REF!`") && app.shows("will be replaced") && !can_import(&app));
    fs::write(app.file("waves.csv"), "time,enemy,count\n5,tank,2").unwrap();
    app.click("Read the file again");
    app.click("Add the enemies that the project lacks");
    app.click("Import");
    assert_eq!(app.project().missions["first_run"].waves[0].spawns[0].enemy, "tank");
    assert!(app.project().enemies.contains_key("tank"));
}

#[test]
fn dropped_maps_are_previewed_with_their_options_and_import_as_one_step() {
    let mut app = with_file("pipe.tmx", PIPE);
    fs::write(app.file("duct.tmx"), PIPE).unwrap();
    app.drop_files(&["pipe.tmx", "duct.tmx"]);
    assert!(app.shows("No door was found in `pipe`, `duct`") && app.paints("new, 0 doors"));
    app.click("Meaning of Gates");
    app.click("Doors");
    assert!(app.paints("new, 2 doors"));
    app.click("Import");
    assert_eq!((app.project().rooms["duct"].doors.len(), &*app.selection()), (2, "levels.imported"));
    app.ctrl(Key::Z);
    assert_eq!(app.project(), &Project::sample());
}

#[test]
fn a_map_that_changes_is_offered_again_with_its_mapping() {
    let mut app = App::on_file("game.ron", "(format: 1)");
    fs::write(app.file("pipe.tmx"), PIPE).unwrap();
    app.drop_files(&["pipe.tmx"]);
    app.click("Use settings that work");
    app.click("Import");
    assert_eq!((&*app.project().rooms["pipe"].file, app.project().rooms["pipe"].doors.len()), ("pipe.tmx", 2));
    fs::write(app.file("pipe.tmx"), PIPE.replace("height=\"4\"", "height=\"9\"")).unwrap();
    app.wait_for(|app| app.shows("pipe.tmx has changed."));
    app.click("Import again…");
    assert!(app.paints("updated, 2 doors"));
    app.click("Import");
    assert!(app.project().rooms["pipe"].outline.contains(&[0.0, -9.0]) && !app.shows("has changed"));
}

#[cfg(unix)]
#[test]
fn a_map_behind_a_symbolic_link_is_offered_again() {
    let mut app = App::on_file("game.ron", "(format: 1)");
    fs::create_dir(app.file("art")).unwrap();
    fs::write(app.file("art/drawn.tmx"), PIPE).unwrap();
    std::os::unix::fs::symlink("art/drawn.tmx", app.file("pipe.tmx")).unwrap();
    app.drop_files(&["pipe.tmx"]);
    app.click("Use settings that work");
    app.click("Import");
    assert_eq!(app.project().rooms["pipe"].file, "pipe.tmx");
    fs::write(app.file("art/drawn.tmx"), PIPE.replace("height=\"4\"", "height=\"9\"")).unwrap();
    app.wait_for(|app| app.shows("pipe.tmx has changed."));
}

#[test]
fn one_map_that_is_picked_offers_the_rest_of_its_folder() {
    let mut app = with_file("pipe.tmx", PIPE);
    fs::write(app.file("duct.tmx"), PIPE).unwrap();
    app.command("Import rooms");
    app.pick("pipe.tmx");
    app.click("Add 1 more file from this folder");
    app.click("Import");
    assert!(app.project().rooms.contains_key("pipe") && app.project().rooms.contains_key("duct"));
}

#[test]
fn cancelling_changes_nothing() {
    let mut app = with_file("pipe.tmx", PIPE);
    app.command("Import rooms");
    app.pick("pipe.tmx");
    assert!(can_import(&app));
    app.click("Cancel");
    assert!(!app.shows("Import rooms from") && !app.editor().document().is_dirty());
}

#[test]
fn dropped_json_is_told_apart_by_what_it_holds() {
    let mut app = with_file("table.json", r#"[{"Time": 1, "Seeker": 2}]"#);
    app.drop_files(&["table.json"]);
    assert!(app.shows("Import waves from table.json"));
    app.key(Key::Escape);
    fs::write(app.file("empty.json"), Project::default().to_text(Syntax::Json)).unwrap();
    app.drop_files(&["empty.json"]);
    assert_eq!(app.project(), &Project::default());
}

#[test]
fn the_likeliest_reading_is_shown_and_taken_and_the_project_keeps_it() {
    let mut app = with_file("td.csv", "wave,enemy,count,delay\n1,rat,5,800");
    app.drop_files(&["td.csv"]);
    assert!(app.shows("may be a wait before the row") && app.shows("there is no enemy"));
    assert!(app.paints("delay ?") && app.paints("5 rat, 0.8 s apart") && !can_import(&app));
    app.click("Take it");
    app.click("Import");
    assert_eq!(app.project().missions["td"].waves[0].spacing, 0.8);
    app.drop_files(&["td.csv"]);
    assert!(app.paints("5 rat, 0.8 s apart") && can_import(&app));
}
