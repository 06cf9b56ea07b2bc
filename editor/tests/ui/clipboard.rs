//! Cut, copy and paste, within a project and between windows, and importing from another project.

use egui::{Event, Key};
use locolib::Project;
use locolib::mission::Mission;

use crate::app::App;
use crate::fixture;
use crate::recipes::in_plain;
use crate::rooms::{drag, hall, in_hall};

#[test]
fn a_room_with_its_doors_and_types_is_pasted_into_another_project_in_one_step() {
    let text = in_hall().take(Event::Copy);
    let mut other = App::with(Project::default());
    other.paste(&text);
    let source = fixture::project();
    assert_eq!(
        (&other.project().rooms["hall"], &other.project().room_types),
        (&source.rooms["hall"], &source.room_types)
    );
    assert!(other.selection() == "rooms.hall" && other.paints("Pasted hall. With it came 2 room types."));
    other.assert_one_step_from(&Project::default());
    other.paste(&text);
    assert_eq!((&*other.selection(), other.project().room_types.len()), ("rooms.hall_2", 2));
}

#[test]
fn a_picture_is_still_found_from_another_folder() {
    let mut app = App::on_file("kit.ron", fixture::TEXT);
    image::RgbaImage::new(8, 8).save(app.file("closet.png")).unwrap();
    app.select("rooms.closet");
    let mut other = App::on_file("other.ron", "(format: 1)");
    other.paste(&app.take(Event::Copy));
    assert!(other.file(&other.project().rooms["closet"].art.as_ref().unwrap().image).is_file());
}

#[test]
fn doors_and_markers_are_cut_from_one_room_and_pasted_into_another() {
    let mut app = in_hall();
    drag(&mut app, [-1.0, 5.5], [4.0, 2.5]);
    let text = app.take(Event::Cut);
    assert_eq!((hall(&app).doors.len(), hall(&app).markers.len()), (2, 0));
    app.assert_one_step_from(&fixture::project());

    app.select("levels.plain");
    app.paste(&text);
    assert!(app.shows("go into a room"));
    app.key(Key::Escape);
    app.select("rooms.closet");
    app.paste(&text);
    let closet = &app.project().rooms["closet"];
    assert_eq!((closet.doors[2].from, closet.doors[2].to, &*closet.markers[0].name), ([0.0, 2.0], [0.0, 4.0], "first"));
    assert_eq!(app.selection(), "rooms.closet.doors[2] and 1 more");
}

#[test]
fn nodes_and_links_bring_their_types_and_rooms() {
    let mut app = in_plain();
    app.ctrl(Key::A);
    let text = app.take(Event::Copy);
    let mut project = Project::default();
    project.levels.set("new", Default::default());
    let mut other = App::with(project.clone());
    other.paste(&text);
    assert_eq!(other.project().levels["new"].links, fixture::project().levels["plain"].links);
    assert_eq!((other.project().room_types.len(), other.project().rooms.len()), (2, 2));
    other.assert_one_step_from(&project);
}

#[test]
fn waves_bring_their_enemies_to_another_window_and_are_still_a_spreadsheets_cells() {
    let mut app = App::sample();
    app.select("missions.first_run.waves[0]");
    let (text, wave) = (app.take(Event::Copy), app.project().missions["first_run"].waves[0].clone());
    assert!(text.starts_with("wave\ttime\t"));

    let project = Project { missions: [("new", Mission::default())].into(), ..Project::default() };
    let mut other = app.restart(None);
    other.harness.state_mut().open_project(project.clone());
    other.settle();
    other.paste(&text.replace("\r\n", "\n").replace('\n', "\r\n"));
    assert!(other.project().enemies.names().eq(wave.enemies()));
    assert_eq!(other.project().missions["new"].waves, [wave]);
    other.assert_one_step_from(&project);
}

#[test]
fn other_text_and_a_clip_that_is_cut_short_change_nothing() {
    let mut app = in_hall();
    let text = app.take(Event::Copy);
    app.paste("hello");
    assert!(app.paints("holds nothing from a project"));
    app.paste(&text[..text.len() / 2]);
    assert!(app.shows("Nothing was pasted") && !app.editor().document().is_dirty());
}

#[test]
fn a_level_is_imported_from_another_project_with_its_rooms() {
    let mut app = App::with(Project::default());
    std::fs::write(app.file("kit.ron"), fixture::TEXT).unwrap();
    app.command("Import from another project");
    app.pick("kit.ron");
    app.click("Import levels.plain");
    assert!(app.paints("With what they need: calm, fight, hall, closet."));
    app.click("Import");
    assert!(app.selection() == "levels.plain" && app.project().generator("plain").is_ok());
    app.assert_one_step_from(&Project::default());
}
