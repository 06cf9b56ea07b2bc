//! Undo, renaming, deleting, the problems panel and the palette.

use egui::{Key, Modifiers};

use crate::app::App;
use crate::fixture;

#[test]
fn typing_a_number_is_one_step_that_undoes_and_redoes() {
    let mut app = App::with(fixture::project());
    app.fill("rooms.hall.weight", "12.75");
    assert_eq!(app.project().rooms["hall"].weight, 12.75);
    assert!(app.editor().document().is_dirty());

    app.select("levels.plain");
    app.ctrl(Key::Z);
    assert_eq!(app.project(), &fixture::project());
    assert!(!app.editor().document().is_dirty());
    assert_eq!(app.selection(), "rooms.hall.weight", "undo returns to where the edit was made");
    app.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(app.project().rooms["hall"].weight, 12.75);
}

#[test]
fn two_visits_to_one_field_are_two_steps() {
    let mut app = App::with(fixture::project());
    app.fill("rooms.hall.asset", "one");
    app.key(Key::Enter);
    app.fill("rooms.hall.asset", "two");
    app.ctrl(Key::Z);
    assert_eq!(app.project().rooms["hall"].asset, "one");
}

#[test]
fn dragging_a_number_is_one_step() {
    let mut app = App::with(fixture::project());
    app.reveal("rooms.hall.weight");
    let middle = app.inputs("rooms.hall.weight").next().unwrap().rect().center();
    app.drag(middle, middle + egui::vec2(60.0, 0.0));
    assert!(app.project().rooms["hall"].weight > 3.0);
    app.click("Undo");
    assert_eq!(app.project(), &fixture::project());
}

#[test]
fn keys_typed_in_a_field_run_no_command() {
    let mut app = App::with(fixture::project());
    app.click_field("rooms.hall.name");
    for key in [Key::Delete, Key::Backspace, Key::P, Key::Escape] {
        app.key(key);
    }
    assert_eq!(app.project(), &fixture::project());
}

#[test]
fn renaming_follows_through() {
    let mut app = App::with(fixture::project());
    app.click("room type fight");
    app.key(Key::F2);
    app.write("battle");
    app.key(Key::Enter);

    assert_eq!(app.selection(), "room_types.battle.name");
    assert_eq!(app.project().rooms["hall"].types, ["calm", "battle"]);
    assert_eq!(app.project().levels["full"].nodes["b"].room_type, "battle");
    app.ctrl(Key::Z);
    assert_eq!(app.project(), &fixture::project());
}

#[test]
fn a_name_that_is_taken_is_refused_with_the_reason() {
    let mut app = App::with(fixture::project());
    app.fill("rooms.hall.name", "closet");
    app.key(Key::Enter);
    assert_eq!(app.project(), &fixture::project());
    assert!(app.shows("The name `closet` is taken"));

    app.click("room closet");
    app.key(Key::Delete);
    app.click("room hall");
    assert_eq!(app.project().rooms.names().collect::<Vec<_>>(), ["hall"], "the refused name was taken up later");
}

#[test]
fn typed_text_survives_a_click_on_another_item() {
    for (field, text) in [("name", "lobby"), ("asset", "rooms/lobby"), ("properties.id", "77")] {
        let mut app = App::with(fixture::project());
        app.fill(&format!("rooms.hall.{field}"), text);
        app.click("level plain");
        assert_eq!(app.selection(), "levels.plain");
        assert!(format!("{:?}", app.project().rooms).contains(text), "{field} lost what was typed");
    }
}

#[test]
fn deleting_something_in_use_shows_its_users_first() {
    let mut app = App::with(fixture::project());
    app.click("room hall");
    app.key(Key::Delete);
    assert!(app.shows("It is used in 3 places"));
    app.click("Cancel");
    assert_eq!(app.project(), &fixture::project());

    app.key(Key::Delete);
    app.click("Delete anyway");
    assert!(!format!("{:?}", app.project()).contains("\"hall\""), "a mention is left dangling");
    assert_eq!(app.selection(), "rooms");
}

#[test]
fn duplicating_selects_the_copy() {
    let mut app = App::with(fixture::project());
    app.click("room hall");
    app.ctrl(Key::D);
    assert_eq!(app.selection(), "rooms.hall_2");
    assert_eq!(app.project().rooms["hall_2"], app.project().rooms["hall"]);
}

#[test]
fn the_palette_finds_commands_and_items() {
    let mut app = App::with(fixture::project());
    app.command("clos");
    assert_eq!(app.selection(), "rooms.closet");
    app.command("campaign");
    assert_eq!(app.selection(), "campaign");
    app.command("light");
    assert_eq!(app.harness.ctx.theme(), egui::Theme::Light);

    // A harness sets a theme of its own, so the next start is made without one.
    let next = egui::Context::default();
    locoedit::Editor::new(&next, locoedit::Options { home: Some(app.file("home")), ..Default::default() });
    assert_eq!(next.theme(), egui::Theme::Light, "the theme is remembered");
}

#[test]
fn no_two_commands_of_one_menu_share_a_title_or_a_key() {
    for (index, a) in locoedit::Command::ALL.iter().enumerate() {
        for b in &locoedit::Command::ALL[..index] {
            assert_ne!(a.title(), b.title());
            let shared = a.shortcuts().iter().any(|key| b.shortcuts().contains(key));
            assert!(!shared || a.menu() != b.menu(), "{a:?} and {b:?} share a key");
        }
    }
}

#[test]
fn an_idle_editor_asks_for_no_frames() {
    let mut app = App::sample();
    for place in ["rooms", "rooms.airlock", "levels.sector", "levels.sector.nodes", "rooms.airlock.name"] {
        app.reveal(place);
        app.harness.run_steps(8);
        let delay = app.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay;
        assert_eq!(delay, std::time::Duration::MAX, "at {place}: {:?}", app.harness.ctx.repaint_causes());
    }
}

#[test]
fn undo_and_redo_cross_edits_anywhere_in_long_lists() {
    use locolib::Project;
    use locolib::waves::{Wave, WaveSide};

    let edits: [fn(&mut Project); 8] = [
        |project| project.freeze("kept", project.generator("sector").unwrap().generate(1).unwrap()),
        |project| project.missions["siege"].waves[3].at += 1.0,
        |project| project.missions["siege"].waves.insert(2, Wave::new(1.0, WaveSide::Both)),
        |project| project.missions["first_run"].waves.push(Wave::new(99.0, WaveSide::Left)),
        |project| drop(project.missions["siege"].waves.remove(0)),
        |project| drop(project.rooms.shift_remove_index(4)),
        |project| drop(project.rename(&crate::app::place("enemies.seeker"), "hunter")),
        |project| drop(project.rename(&crate::app::place("missions.siege"), "last")),
    ];
    // Text, because it also shows the order of names.
    let text = |app: &App| app.project().to_text(locolib::file::Syntax::Ron);
    let mut app = App::sample();
    app.select("difficulty");
    let mut texts = vec![text(&app)];
    for edit in edits {
        app.edit(edit);
        texts.push(text(&app));
    }
    for expected in texts.iter().rev().skip(1) {
        app.ctrl(Key::Z);
        assert!(text(&app) == *expected);
    }
    for expected in &texts[1..] {
        app.ctrl(Key::Y);
        assert!(text(&app) == *expected);
    }
}
