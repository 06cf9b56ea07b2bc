//! Heights, floors, models and the 3D view.

#[path = "../../../locolib/tests/models/kit.rs"]
mod kit;

use egui::{Event, Key, Modifiers};
use locoedit::views::RoomView;
use locolib::Project;
use locolib::rooms::{Door, Hatch, Room, RoomType};

use crate::app::App;

fn with_hall() -> App {
    let mut project = Project::default();
    project.room_types.set("room", RoomType::default());
    project.rooms.set("hall", Room::rectangle("room", 10.0, 10.0).with_door(Door::fixed([4.0, 0.0], [6.0, 0.0])));
    let mut app = App::with(project);
    app.select("rooms.hall");
    app
}

/// An empty project, after the kit's folder was dropped on it and imported.
fn with_kit() -> App {
    let mut app = App::on_file("game.ron", "(format: 1)");
    std::fs::create_dir(app.file("kit")).unwrap();
    kit::write_all(&app.file("kit"), &serde_json::json!({}));
    app.drop_files(&["kit"]);
    assert!(app.shows("`kit/gate.gltf`"));
    app.click("Import");
    app
}

#[test]
fn the_side_view_sets_heights_and_elevations() {
    let mut app = with_hall();
    assert!(!app.shows("Side view"));
    app.click("Set height");
    let mut drag = |around, from, to| {
        let view: &RoomView = app.editor().view().unwrap();
        let [from, to] = [from, to].map(|elevation| view.on_side(around, elevation).unwrap());
        app.drag(from, to);
    };
    drag(25.0, 4.0, 6.1);
    drag(5.0, 0.0, 2.9);
    drag(25.0, 0.0, -1.0);
    let hall = &app.project().rooms["hall"];
    assert_eq!((hall.span(), hall.doors[0].elevation), (Some([-1.0, 6.0]), 3.0));
    app.ctrl(Key::Z);
    assert_eq!(app.project().rooms["hall"].span(), Some([0.0, 6.0]));
}

#[test]
fn a_door_becomes_a_hatch_that_moves_freely() {
    let mut app = with_hall();
    app.select("rooms.hall.doors[0]");
    app.click("Ceiling");
    let [from, to] = [[5.0, 5.0], [7.0, 8.0]].map(|at| app.editor().view::<RoomView>().unwrap().on_screen(at));
    app.drag(from, to);
    let hall = &app.project().rooms["hall"];
    assert_eq!(hall.doors[0], Door::fixed([6.0, 8.0], [8.0, 8.0]).with_hatch(Hatch::Ceiling));
    assert!(hall.height.is_some() && !app.editor().problems().has_errors());
}

#[test]
fn a_dropped_kit_is_drawn_with_one_call_for_each_mesh_and_can_be_walked() {
    let mut app = with_kit();
    assert_eq!((app.project().rooms["ell"].file.as_str(), &*app.selection()), ("kit/ell.gltf", "levels.imported"));
    app.key(Key::Num3);
    assert_eq!(app.preview().draw_calls(), Some(2), "the kit's one cube, and the plug");

    app.key(Key::G);
    let start = app.preview().walker().unwrap().walk().room();
    let key =
        |pressed| Event::Key { key: Key::W, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
    app.harness.event(key(true));
    let has_left = (0..600).any(|_| {
        app.harness.step();
        app.preview().walker().unwrap().walk().room() != start
    });
    app.harness.event(key(false));
    app.settle();
    assert!(has_left && app.paints("In room"));
    app.key(Key::Escape);
    assert!(app.preview().walker().is_none() && app.shows("Level in 3D"));
}

#[test]
fn the_preview_shows_and_picks_one_floor_at_a_time() {
    let mut app = App::on_file("floors.ron", include_str!("../../../locolib/tests/models/floors.ron"));
    app.select("levels.spiral");
    // The goal stands right above the start.
    app.harness.hover_at(app.preview().room_on_screen(app.level().start).unwrap());
    app.harness.run_steps(60);
    assert!(app.shows("Floor 0") && app.paints("is the node a"));
    app.key(Key::PageUp);
    app.harness.run_steps(60);
    assert!(app.shows("Floor 1") && app.paints("is the node b"));
}
