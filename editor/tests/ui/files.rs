//! Opening, saving, changes on disk and recovery.

use std::fs;

use egui::{Key, ViewportCommand, ViewportId};
use locolib::Project;

use crate::app::App;
use crate::fixture::{self, TEXT};

fn on_kit() -> App {
    App::on_file("kit.ron", TEXT)
}

fn kit_text(app: &App) -> String {
    fs::read_to_string(app.file("kit.ron")).unwrap()
}

fn weight(app: &App) -> f64 {
    app.project().rooms["hall"].weight
}

#[test]
fn visiting_every_view_of_the_sample_and_saving_changes_no_byte() {
    let mut app = App::on_file("kit.ron", Project::SAMPLE);
    let sample = serde_json::to_value(Project::sample()).unwrap();
    for (section, items) in sample.as_object().unwrap() {
        app.reveal(section);
        for (name, item) in items.as_object().into_iter().flatten() {
            app.select(&format!("{section}.{name}"));
            // The first tab is left in front, since some of the others measure for seconds.
            for tab in app.editor().tabs().into_iter().rev() {
                app.harness.state_mut().act(|cx| cx.show_tab(tab));
                app.harness.run_steps(2);
            }
            // The first entry of each list opens its card.
            for field in item.as_object().into_iter().flatten().map(|(field, _)| field) {
                app.harness.state_mut().act(|cx| cx.reveal(crate::app::place(&format!("{section}.{name}.{field}[0]"))));
                app.harness.step();
            }
        }
    }
    assert_eq!(app.editor().document().undo_label(), None);
    fs::remove_file(app.file("kit.ron")).unwrap();
    app.ctrl(Key::S);
    assert_eq!(kit_text(&app), Project::SAMPLE);
}

#[test]
fn a_sample_is_opened_by_name_and_saved_with_its_models() {
    let mut app = on_kit();
    app.command("New from a sample…");
    app.click("castle");
    assert_eq!(app.selection(), "levels.castle");
    app.ctrl(Key::S);
    app.pick("mine.ron");
    assert_eq!(fs::read_to_string(app.file("mine.ron")).unwrap(), locolib::project::Sample::Castle.file().text());
    assert!(app.file("sample_models/courtyard.glb").is_file());
}

#[test]
fn the_unsaved_sample_is_saved_with_its_comments() {
    let mut app = App::sample();
    app.ctrl(Key::S);
    app.pick("kit");
    assert_eq!(kit_text(&app), Project::SAMPLE);
}

#[test]
fn saving_from_inside_a_field_keeps_what_was_typed_and_every_other_byte() {
    let mut app = on_kit();
    app.fill("rooms.hall.weight", "3.5");
    app.ctrl(Key::S);
    let expected = TEXT.replace("weight: 2,", "weight: 3.5,");
    assert_eq!(kit_text(&app), expected);

    app.fill("levels.plain.name", "simple");
    app.ctrl(Key::S);
    assert_eq!(kit_text(&app), expected.replace("\"plain\"", "\"simple\""));
    assert!(!app.editor().document().is_dirty());
}

#[test]
fn a_save_that_fails_says_so_and_leaves_the_old_file_whole() {
    let mut app = on_kit();
    let mut permissions = fs::metadata(app.file("kit.ron")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(app.file("kit.ron"), permissions).unwrap();
    app.fill("rooms.hall.weight", "3");
    app.ctrl(Key::S);
    assert!(app.shows("The project was not saved") && app.shows("read-only"));
    assert_eq!(kit_text(&app), TEXT);
    assert!(app.editor().document().is_dirty());
}

#[test]
fn an_edit_made_while_a_save_is_under_way_stays_and_is_unsaved() {
    let mut project = fixture::project();
    (0..500).for_each(|number| project.rooms.set(format!("room_{number}"), project.rooms["closet"].clone()));
    let mut app = App::on_file("kit.ron", &project.to_text(locolib::file::Syntax::Ron));
    app.harness.state_mut().act(|cx| cx.run(locoedit::Command::Save));
    app.harness.step();
    app.edit(|project| project.rooms["hall"].weight = 9.0);
    assert!(weight(&app) == 9.0 && app.editor().document().is_dirty());
}

#[test]
fn save_as_converts_and_asks_before_replacing() {
    let mut app = on_kit();
    fs::write(app.file("kit.json"), "precious").unwrap();
    app.command("Save as");
    app.pick("kit.json");
    assert_eq!(fs::read_to_string(app.file("kit.json")).unwrap(), "precious");
    app.click("Replace");
    assert_eq!(Project::load(app.file("kit.json")).unwrap(), fixture::project());
}

#[test]
fn changes_are_not_lost_without_a_question() {
    let mut app = on_kit();
    app.fill("rooms.hall.weight", "3");
    app.ctrl(Key::N);
    app.click("Cancel");
    assert_eq!(weight(&app), 3.0);

    app.ctrl(Key::N);
    app.click("Save changes");
    assert_eq!(app.project(), &Project::default());
    app.click("File");
    app.click("Open recent");
    app.click(&app.file("kit.ron").display().to_string());
    assert_eq!(weight(&app), 3.0);
}

#[test]
fn closing_the_window_waits_for_an_answer_even_for_a_half_typed_name() {
    let mut app = on_kit();
    app.fill("rooms.hall.name", "lobby");
    app.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(egui::ViewportEvent::Close);
    app.harness.step();
    assert!(app.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::CancelClose));
    app.settle();
    app.click("Save changes");
    assert!(kit_text(&app).contains("\"lobby\""));
}

#[test]
fn a_file_that_cannot_be_read_is_explained_and_the_project_stays() {
    let mut app = on_kit();
    fs::write(app.file("bad.ron"), "(format: 1, tolerence: 1)").unwrap();
    app.ctrl(Key::O);
    app.pick("bad.ron");
    assert!(app.shows("did you mean `tolerance`?"));
    assert_eq!(app.project(), &fixture::project());
}

#[test]
fn a_dropped_file_opens() {
    let mut app = App::sample();
    let file = app.file("kit.ron");
    fs::write(&file, TEXT).unwrap();
    app.drop_files(&["kit.ron"]);
    assert_eq!(app.project(), &fixture::project());
}

#[test]
fn a_change_on_disk_is_loaded_and_can_be_undone() {
    let mut app = on_kit();
    fs::write(app.file("kit.ron"), TEXT.replace("weight: 2,", "weight: 5,")).unwrap();
    app.wait_for(|app| weight(app) == 5.0);
    assert!(!app.editor().document().is_dirty());
    app.ctrl(Key::Z);
    assert_eq!(weight(&app), 2.0);
    assert!(app.editor().document().is_dirty());
}

#[test]
fn a_file_that_was_only_reordered_on_disk_is_loaded() {
    let mut app = App::on_file("kit.ron", Project::SAMPLE);
    let mut reordered = Project::sample();
    reordered.rooms.reverse();
    fs::write(app.file("kit.ron"), reordered.to_text(locolib::file::Syntax::Ron)).unwrap();
    app.wait_for(|app| app.project().rooms.names().eq(reordered.rooms.names()));
    assert!(!app.editor().document().is_dirty());
}

#[test]
fn when_both_have_changed_the_user_chooses() {
    for (choice, expected) in [("Keep mine", "3"), ("Load the file", "5")] {
        let mut app = on_kit();
        app.fill("rooms.hall.weight", "3");
        let theirs = TEXT.replace("// the usual one", "// their comment");
        fs::write(app.file("kit.ron"), theirs.replace("weight: 2,", "weight: 5,")).unwrap();
        app.wait_for(|app| app.shows("kit.ron has changed on disk"));
        app.click(choice);
        app.ctrl(Key::S);
        assert_eq!(kit_text(&app).replace("3.0,", "3,"), theirs.replace("weight: 2,", &format!("weight: {expected},")));
    }
}

#[test]
fn a_save_asks_before_replacing_a_file_that_someone_is_halfway_through() {
    let mut app = on_kit();
    fs::write(app.file("kit.ron"), "(format: 1, rooms: {").unwrap();
    app.ctrl(Key::S);
    app.click("Cancel");
    assert_eq!(kit_text(&app), "(format: 1, rooms: {");
    app.ctrl(Key::S);
    app.click("Replace it with mine");
    assert_eq!(kit_text(&app), TEXT);
}

#[test]
fn unsaved_work_comes_back_after_a_crash() {
    let mut app = on_kit();
    app.fill("rooms.hall.weight", "3.5");
    // Each step is a quarter of a second.
    app.harness.run_steps(10);
    app.settle();
    let mut other = App { harness: crate::app::window(app.folder.path(), None), folder: tempfile::tempdir().unwrap() };
    other.settle();
    assert!(!other.shows("Recover unsaved work?"), "a running editor's work is not offered to another");

    let mut app = app.restart(None);
    app.click("Recover");
    assert_eq!(weight(&app), 3.5);
    app.ctrl(Key::S);
    assert_eq!(kit_text(&app), TEXT.replace("weight: 2,", "weight: 3.5,"));
    assert!(!app.restart(None).shows("Recover unsaved work?"));
}
