//! The room editor.

use egui::{Key, Modifiers, Pos2};
use egui_kittest::kittest::NodeT;
use locoedit::views::RoomView;
use locolib::Project;
use locolib::rooms::{Door, Room};

use crate::app::App;
use crate::fixture;

pub fn at(app: &App, point: [f64; 2]) -> Pos2 {
    app.editor().view::<RoomView>().unwrap().on_screen(point)
}

pub fn click(app: &mut App, point: [f64; 2]) {
    app.click_at(at(app, point));
}

pub fn drag(app: &mut App, from: [f64; 2], to: [f64; 2]) {
    app.drag(at(app, from), at(app, to));
}

pub fn in_hall() -> App {
    let mut app = App::with(fixture::project());
    app.select("rooms.hall");
    app
}

pub fn hall(app: &App) -> &Room {
    &app.project().rooms["hall"]
}

#[test]
fn from_an_empty_project_to_a_level_and_back_and_through_a_file() {
    let mut app = App::sample();
    app.ctrl(Key::N);
    app.click("Draw a room");
    app.write("ell");
    let outline = [[0.0, 0.0], [12.0, 0.0], [12.0, 6.0], [6.0, 6.0], [6.0, 12.0], [0.0, 12.0]];
    for [x, y] in outline.into_iter().chain([outline[0]]) {
        click(&mut app, [x + 0.1, y - 0.1]);
    }
    click(&mut app, [12.2, 3.0]);
    click(&mut app, [3.0, 11.8]);
    let room = &app.project().rooms["ell"];
    assert_eq!(room.outline, outline);
    assert_eq!(room.doors, [Door::fixed([12.0, 2.0], [12.0, 4.0]), Door::fixed([2.0, 12.0], [4.0, 12.0])]);

    app.click("Add");
    app.click("New level");
    app.write("maze");
    app.key(Key::Enter);
    app.fill("levels.maze.links[0].run.length[1]", "6");
    let finished = app.project().clone();
    assert_eq!(finished.levels["maze"].links[0].run.as_ref().unwrap().length, [4, 6]);
    assert!(finished.validate().is_empty(), "{}", finished.validate());

    // A room, its name, its outline, two doors, a level, its name and its length.
    (0..8).for_each(|_| app.ctrl(Key::Z));
    assert_eq!((app.project(), app.editor().document().undo_label()), (&Project::default(), None));
    (0..8).for_each(|_| app.ctrl(Key::Y));
    assert_eq!(app.project(), &finished);

    app.ctrl(Key::S);
    app.pick("maze.ron");
    assert_eq!(app.restart(Some("maze.ron")).project(), &finished);
}

#[test]
fn a_drag_with_the_outline_tool_draws_a_rectangle_and_the_doors_move_onto_it() {
    let mut app = in_hall();
    app.key(Key::P);
    drag(&mut app, [9.1, 7.1], [0.9, 0.2]);
    assert_eq!(hall(&app).outline, [[1.0, 0.0], [9.0, 0.0], [9.0, 7.0], [1.0, 7.0]]);
    assert_eq!(hall(&app).doors[1].from[0], 9.0);
}

#[test]
fn dragging_a_corner_is_one_step_and_doors_keep_their_edge_and_width() {
    let mut app = in_hall();
    drag(&mut app, [10.0, 0.0], [4.2, 0.1]);
    assert_eq!(hall(&app).outline[1], [4.0, 0.0]);
    let door = &hall(&app).doors[1];
    assert_eq!((door.from, door.to), ([6.4, 3.2], [7.6, 4.8]));
    app.ctrl(Key::Z);
    assert_eq!(app.project(), &fixture::project());
}

#[test]
fn a_key_suspends_snapping_and_another_keeps_to_angles() {
    let hold = |modifiers| {
        let mut app = in_hall();
        app.harness.event(egui::Event::ModifiersChanged(modifiers));
        drag(&mut app, [10.0, 0.0], [8.3, 2.4]);
        hall(&app).outline[1]
    };
    assert_eq!(hold(Modifiers::NONE), [8.0, 2.0]);
    assert_eq!(hold(Modifiers::COMMAND), [8.3, 2.4]);
    let [x, y] = hold(Modifiers::SHIFT);
    assert!((y.atan2(x).to_degrees() - 15.0).abs() < 1e-4 && (x.hypot(y) - 9.0).abs() < 1e-4);
}

#[test]
fn edges_are_pushed_and_split_and_corners_removed() {
    let mut app = in_hall();
    drag(&mut app, [2.0, 0.0], [2.4, 1.1]);
    assert_eq!(hall(&app).outline[..2], [[0.0, 1.0], [10.0, 1.0]]);
    drag(&mut app, [5.0, 1.0], [5.0, 0.0]);
    assert_eq!(hall(&app).outline[..3], [[0.0, 1.0], [5.0, 0.0], [10.0, 1.0]]);
    click(&mut app, [5.0, 0.0]);
    app.key(Key::Delete);
    app.key(Key::Delete);
    assert_eq!(hall(&app).outline.len(), 4, "the second press removes nothing");
}

#[test]
fn doors_are_moved_to_another_edge_widened_and_copied() {
    let mut app = in_hall();
    drag(&mut app, [0.0, 4.0], [3.0, 0.2]);
    let ends = |app: &App| {
        let door = &hall(app).doors[0];
        [door.from[0].min(door.to[0]), door.from[0].max(door.to[0]), door.from[1], door.to[1]]
    };
    assert_eq!(ends(&app), [2.0, 4.0, 0.0, 0.0]);
    drag(&mut app, [4.0, 0.0], [7.2, 0.3]);
    assert_eq!(ends(&app), [2.0, 7.0, 0.0, 0.0]);
    app.ctrl(Key::D);
    assert_eq!(app.selection(), "rooms.hall.doors[3]");
}

#[test]
fn markers_are_placed_moved_and_removed() {
    let mut app = in_hall();
    app.key(Key::M);
    click(&mut app, [7.1, 5.9]);
    app.key(Key::Escape);
    drag(&mut app, [7.0, 6.0], [6.0, 2.0]);
    assert_eq!(hall(&app).markers[1].position, [6.0, 2.0]);
    app.key(Key::Delete);
    assert_eq!(app.project(), &fixture::project());
}

#[test]
fn a_bad_shape_is_marked_before_it_is_finished() {
    let mut app = in_hall();
    app.key(Key::P);
    for corner in [[1.0, 1.0], [8.0, 6.0], [8.0, 1.0]] {
        click(&mut app, corner);
    }
    for (pointer, crosses) in [([4.0, 0.0], false), ([1.0, 6.0], true)] {
        app.harness.hover_at(at(&app, pointer));
        app.settle();
        assert_eq!(app.paints("Edges cross here"), crosses);
    }
    (0..5).for_each(|_| app.key(Key::Backspace));
    assert_eq!(app.project(), &fixture::project());
}

#[test]
fn a_picture_is_kept_relative_to_the_project_and_scaled_to_the_room() {
    let mut app = App::on_file("kit.ron", fixture::TEXT);
    app.select("rooms.closet");
    assert!(app.paints("there is no such file"));

    std::fs::create_dir(app.file("art")).unwrap();
    image::RgbaImage::new(320, 256).save(app.file("art/hall.png")).unwrap();
    app.reveal("rooms.hall.art");
    app.click("Choose a picture…");
    app.pick("art/hall.png");
    let art = hall(&app).art.as_ref().unwrap();
    assert_eq!((art.image.as_str(), art.pixels_per_unit), ("art/hall.png", 32.0));
    drag(&mut app, [7.0, 5.0], [8.0, 3.0]);
    assert_eq!(hall(&app).art.as_ref().unwrap().position, [1.0, -2.0]);

    std::fs::create_dir(app.file("copies")).unwrap();
    app.command("Save as");
    app.pick("copies/kit.ron");
    let saved = Project::load(app.file("copies/kit.ron")).unwrap();
    assert_eq!(saved.rooms["hall"].art.as_ref().unwrap().image, "../art/hall.png");
    assert_eq!(app.project(), &saved);
}

#[test]
fn the_gallery_shows_the_rooms_of_a_type_and_opens_one() {
    let mut app = App::with(fixture::project());
    app.click("room type fight");
    assert!(app.shows("The room hall") && !app.shows("The room closet"));
    app.click("Rooms");
    app.click("The room closet");
    assert_eq!((&*app.selection(), app.editor().tabs()), ("rooms.closet", vec!["Gallery", "Table"]));
    app.click("Open");
    assert_eq!(app.editor().tabs(), ["Shape", "3D"]);
}

#[test]
fn a_door_on_a_slanted_edge_has_a_round_length_and_only_its_own_label() {
    let mut project = fixture::project();
    project.rooms.clear();
    project.rooms.set("hall", Room::new("calm", [[0.0, 0.0], [12.0, 0.0], [12.0, 8.0], [6.0, 14.0], [0.0, 8.0]]));
    let mut app = App::with(project);
    app.select("rooms.hall");
    app.key(Key::D);
    click(&mut app, [3.0, 11.0]);
    assert_eq!(app.inputs("rooms.hall.doors[0].length").next().unwrap().accesskit_node().numeric_value(), Some(2.0));

    app.harness.hover_at(at(&app, [3.0, 11.0]));
    app.harness.step();
    let is_ghost = |shape: &egui::Shape| matches!(shape, egui::Shape::Text(text) if text.galley.text() == "2 wide");
    let canvas = app.control("Room canvas").rect();
    let mut shapes = app.harness.output().shapes.iter().filter(|clipped| canvas.contains_rect(clipped.clip_rect));
    assert!(app.paints("Door 1, 2 wide") && !shapes.any(|clipped| is_ghost(&clipped.shape)));
}

#[test]
fn delete_on_an_edge_keeps_the_room() {
    let mut app = in_hall();
    click(&mut app, [2.0, 0.0]);
    app.key(Key::Delete);
    assert!(app.paints("An edge goes with one of its corners") && !app.shows("Delete anyway"));
    assert_eq!(app.project(), &fixture::project());
}

#[test]
fn copies_of_a_door_go_where_there_is_none_until_the_outline_is_full() {
    let mut app = in_hall();
    click(&mut app, [10.0, 4.0]);
    (0..12).for_each(|_| app.ctrl(Key::D));
    assert!(hall(&app).doors.len() > 6 && app.paints("No stretch of the outline is free"));
    assert!(!app.project().validate().to_string().contains("overlaps"));
}
