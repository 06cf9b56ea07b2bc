//! Drawing shapes, and moving, rotating, flipping and scaling what is selected.

use egui::{Key, Modifiers, vec2};
use locolib::geometry::Polygon;
use locolib::rooms::edit::distance;

use crate::app::App;
use crate::fixture;
use crate::rooms::{at, click, drag, hall, in_hall};

fn area(app: &App) -> f64 {
    Polygon::new(hall(app).outline.clone()).unwrap().area()
}

fn assert_sound(app: &App) {
    let problems = app.project().validate();
    assert!(problems.errors().all(|error| !error.path.to_string().starts_with("rooms.hall")), "{problems}");
}

#[test]
fn a_round_room_is_drawn_in_one_drag_and_gets_a_door_on_every_wall() {
    let mut app = App::with(fixture::project());
    app.command("New room");
    app.key(Key::Escape);
    let before = app.project().clone();
    app.click("Draw a circle");
    drag(&mut app, [10.0, 7.0], [16.0, 7.0]);
    let outline = app.project().rooms["room"].outline.clone();
    assert_eq!(outline.len(), 16);
    assert!(outline.iter().all(|&corner| (distance(corner, [10.0, 7.0]) - 6.1175).abs() < 1e-3));
    app.assert_one_step_from(&before);

    let before = app.project().clone();
    app.press(Modifiers::SHIFT, Key::D);
    assert_eq!(app.project().rooms["room"].doors.len(), 16);
    app.assert_one_step_from(&before);
}

#[test]
fn a_polygon_has_the_sides_asked_for_and_a_wall_bends_into_an_arc() {
    let mut app = in_hall();
    app.key(Key::B);
    drag(&mut app, [5.0, 0.0], [5.0, 2.0]);
    assert!(hall(&app).outline.len() > 5 && area(&app) < 70.0);
    app.assert_one_step_from(&fixture::project());
    app.key(Key::G);
    drag(&mut app, [5.0, 4.0], [11.0, 4.0]);
    assert_eq!(hall(&app).outline.len(), 6);
    assert_sound(&app);
}

#[test]
fn rectangles_are_added_and_cut_and_one_that_would_leave_a_hole_is_refused() {
    let mut app = in_hall();
    app.key(Key::A);
    drag(&mut app, [8.0, 2.0], [11.0, 6.0]);
    assert_eq!((area(&app), hall(&app).doors[1].from[0]), (84.0, 11.0));
    app.assert_one_step_from(&fixture::project());
    app.key(Key::X);
    drag(&mut app, [-1.0, 0.0], [2.0, 2.0]);
    assert_eq!(area(&app), 80.0);
    drag(&mut app, [4.0, 4.0], [6.0, 6.0]);
    assert!(area(&app) == 80.0 && app.paints("would leave a hole"));
    assert_sound(&app);
}

#[test]
fn a_room_is_rotated_and_flipped_with_its_doors_and_markers() {
    let mut app = in_hall();
    app.key(Key::R);
    assert_eq!((hall(&app).outline[0], hall(&app).markers[0].rotation), ([1.0, 9.0], 0.0));
    app.assert_one_step_from(&fixture::project());
    assert_sound(&app);
    (0..3).for_each(|_| app.key(Key::R));
    assert_eq!(app.project(), &fixture::project());
    app.press(Modifiers::SHIFT, Key::V);
    assert_eq!((hall(&app).doors[2].from, hall(&app).markers[0].position), ([2.0, 0.0], [3.0, 5.0]));
}

#[test]
fn the_frame_moves_and_scales_and_doors_keep_their_width() {
    let mut app = in_hall();
    app.ctrl(Key::A);
    let handle = at(&app, [10.0, 4.0]) + vec2(16.0, 0.0);
    app.drag(handle, handle + (at(&app, [5.0, 0.0]) - at(&app, [10.0, 0.0])));
    assert_eq!((area(&app), hall(&app).doors[1].from, hall(&app).doors[1].to), (40.0, [5.0, 3.0], [5.0, 5.0]));
    app.assert_one_step_from(&fixture::project());
    drag(&mut app, [3.0, 6.0], [5.0, 6.0]);
    app.key(Key::ArrowUp);
    assert_eq!((hall(&app).outline[0], hall(&app).markers[0].position), ([2.0, 1.0], [3.5, 4.0]));
    assert_sound(&app);

    app.key(Key::Escape);
    click(&mut app, [3.5, 4.0]);
    app.key(Key::ArrowLeft);
    assert_eq!((hall(&app).outline[0], hall(&app).markers[0].position), ([2.0, 1.0], [2.5, 4.0]));
}

#[test]
fn several_rooms_are_scaled_by_numbers() {
    let mut app = App::with(fixture::project());
    app.select("rooms");
    app.ctrl(Key::A);
    app.ctrl(Key::T);
    app.click("Scale x");
    app.write("200");
    app.click("Apply");
    assert_eq!((area(&app), app.project().rooms["closet"].outline[0]), (160.0, [-2.0, 0.0]));
    app.assert_one_step_from(&fixture::project());
}

#[test]
fn escape_gives_a_drag_up_and_leaves_nothing_to_undo() {
    let mut app = in_hall();
    let (from, to) = (at(&app, [10.0, 0.0]), at(&app, [7.0, 2.0]));
    app.harness.hover_at(from);
    app.harness.drag_at(from);
    app.harness.hover_at(to);
    app.settle();
    assert_eq!(hall(&app).outline[1], [7.0, 2.0]);
    app.key(Key::Escape);
    assert!(app.project() == &fixture::project() && !app.editor().document().is_dirty());
}
