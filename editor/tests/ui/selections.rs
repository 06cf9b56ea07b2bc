//! Several things at once: selecting them, searching for them, and one form for all.

use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::NodeT;
use locolib::Project;
use locolib::palette::Colour;
use locolib::rooms::{DoorRole, Room};
use locolib::waves::{Wave, WaveSide};

use crate::app::{App, place};
use crate::fixture;
use crate::recipes::{in_plain, node, plain};
use crate::rooms::{click, drag, hall, in_hall};

/// With `cell_0` to `cell_23`, which weigh 1 and 2 in turn. Every third is tagged `ice`.
fn kit() -> Project {
    let mut project = Project { room_types: fixture::project().room_types, ..Project::default() };
    for number in 0..24 {
        let tags = Vec::from_iter((number % 3 == 0).then(|| "ice".to_owned()));
        let room = Room { weight: f64::from(1 + number % 2), tags, ..Room::rectangle("calm", 4.0, 4.0) };
        project.rooms.set(format!("cell_{number}"), room);
    }
    project
}

fn in_table() -> App {
    let mut app = App::with(kit());
    app.select("rooms");
    app.click("Table");
    app
}

fn click_row(app: &mut App, name: &str) {
    app.click_at(app.control(&format!("The room {name}")).rect().left_center() + vec2(60.0, 0.0));
}

/// Types into the first input of a field, and keeps the selection.
fn type_in(app: &mut App, place: &str, text: &str) {
    click_input(app, place);
    app.ctrl(Key::A);
    app.write(text);
    app.key(Key::Enter);
}

fn click_input(app: &mut App, place: &str) {
    let at = app.inputs(place).next().unwrap_or_else(|| panic!("no field at {place}")).rect().center();
    app.click_at(at);
}

fn count(app: &App) -> usize {
    app.editor().document().selection.count()
}

#[test]
fn twenty_rooms_get_one_weight_and_type_in_one_step() {
    let mut app = in_table();
    click_row(&mut app, "cell_0");
    app.holding(Modifiers::SHIFT, |app| click_row(app, "cell_19"));
    assert!(app.paints("20 rooms") && app.paints("Mixed"));
    // The first has this weight already.
    type_in(&mut app, "rooms.cell_0.weight", "1");
    click_input(&mut app, "rooms.cell_0.types");
    app.click("Only fight");

    let mut expected = kit();
    expected.rooms.values_mut().take(20).for_each(|room| (room.weight, room.types) = (1.0, vec!["fight".into()]));
    assert_eq!(app.project(), &expected);
    app.assert_one_step_from(&kit());
    assert_eq!(count(&app), 20);
}

#[test]
fn a_box_and_ctrl_select_cards_which_are_tagged_duplicated_and_deleted_together() {
    let mut app = App::with(kit());
    app.select("rooms");
    app.drag(app.control("The room cell_0").rect().center(), app.control("The room cell_2").rect().center());
    app.holding(Modifiers::COMMAND, |app| app.click("The room cell_1"));
    assert_eq!(app.selection(), "rooms.cell_0 and 1 more");

    click_input(&mut app, "rooms.cell_0.tags");
    app.click("A new tag");
    app.write("dark");
    app.key(Key::Enter);
    let tags = |app: &App, index: usize| app.project().rooms[index].tags.join(" ");
    assert_eq!([0, 1, 2].map(|index| tags(&app, index)), ["ice dark", "", "dark"]);
    app.key(Key::Escape);

    let before = app.project().clone();
    app.ctrl(Key::D);
    assert_eq!((app.project().rooms.len(), count(&app)), (26, 2));
    app.assert_one_step_from(&before);
    app.key(Key::Delete);
    assert_eq!(app.project(), &before);
}

#[test]
fn one_search_filters_the_outline_and_the_gallery_and_select_all_takes_what_it_finds() {
    let mut app = in_table();
    app.click("#ice");
    app.click("Filter by name");
    app.write(" _2");
    app.key(Key::Enter);
    assert!(app.shows("The room cell_21") && !app.shows("room cell_2 ") && !app.shows("room cell_3"));
    assert!(app.paints("1 of 24 rooms"));
    app.click("Clear the search");
    app.click("#ice");
    app.ctrl(Key::A);
    assert_eq!(count(&app), 8);
}

#[test]
fn the_table_sorts_and_tells_which_levels_use_a_room() {
    let mut project = fixture::project();
    project.rooms["closet"].weight = 0.0;
    let mut app = App::with(project);
    app.select("rooms");
    app.click("Table");
    assert!(app.paints("plain, full") && app.paints("no level"));
    app.click("Sort by Weight");
    assert!(app.control("The room closet").rect().top() < app.control("The room hall").rect().top());
}

#[test]
fn doors_and_markers_are_boxed_and_edited_together_at_the_top_of_the_inspector() {
    let mut app = in_hall();
    drag(&mut app, [-1.0, 5.5], [11.0, 2.5]);
    assert!(app.paints("2 doors") && app.paints("Marker 1"));
    let top = |app: &App, place| app.inputs(place).next().unwrap().rect().top();
    assert!(top(&app, "rooms.hall.doors[0].role") < top(&app, "rooms.hall.name"));
    app.click("Entry");
    type_in(&mut app, "rooms.hall.doors[0].length", "4");
    let doors = &hall(&app).doors;
    assert_eq!([0, 1, 2].map(|door| doors[door].role), [DoorRole::Entry, DoorRole::Entry, DoorRole::Exit]);
    assert_eq!([doors[1].from, doors[1].to], [[10.0, 2.0], [10.0, 6.0]]);
    app.assert_one_step_from(&fixture::project());
    app.key(Key::Delete);
    assert_eq!((hall(&app).doors.len(), hall(&app).markers.len()), (1, 0));
}

#[test]
fn corners_share_one_coordinate_and_keep_the_other() {
    let mut app = in_hall();
    click(&mut app, [10.0, 0.0]);
    app.holding(Modifiers::SHIFT, |app| click(app, [10.0, 8.0]));
    type_in(&mut app, "rooms.hall.outline[1][0]", "12");
    assert_eq!(hall(&app).outline[1..3], [[12.0, 0.0], [12.0, 8.0]]);
    assert_eq!(hall(&app).doors[1].from, [12.0, 3.0]);
}

#[test]
fn nodes_and_links_are_boxed_moved_edited_and_duplicated() {
    let mut app = in_plain();
    let (first, second) = (node(&app, 0), node(&app, 1));
    app.drag(first.left_top() - vec2(20.0, 40.0), second.right_bottom() + vec2(20.0, 20.0));
    assert_eq!(count(&app), 3);
    app.drag(first.center(), first.center() + vec2(0.0, 60.0));
    assert_eq!(node(&app, 1).center() - node(&app, 0).center(), second.center() - first.center());
    app.assert_one_step_from(&fixture::project());

    click_input(&mut app, "levels.plain.nodes.in.no_keys");
    assert!(plain(&app).nodes.values().all(|node| node.no_keys));
    app.ctrl(Key::D);
    let ends: Vec<_> = plain(&app).links.iter().map(|link| (&*link.from, &*link.to)).collect();
    assert_eq!(ends, [("in", "out"), ("in_2", "out_2")]);
    app.key(Key::Delete);
    assert_eq!((plain(&app).nodes.len(), plain(&app).links.len()), (2, 1));
}

#[test]
fn waves_show_what_they_share_and_keep_what_they_do_not() {
    // So many that they are compared and laid out off the UI thread.
    for number in [3, 6000] {
        let mut project = Project { enemies: Project::sample().enemies, ..Project::default() };
        let wave = |row: u32| Wave { side: None, ..Wave::new(row.into(), WaveSide::Both).with("seeker", 1 + row % 2) };
        let mut waves: Vec<_> = (0..number).map(wave).collect();
        // A table with a fault is not played, which would take long.
        waves[1].spawns[0].enemy = "nobody".into();
        project.encounters.set("hold", locolib::level::Encounter::new(waves));
        let mut app = App::with(project.clone());
        app.select("encounters.hold.waves[0]");
        app.ctrl(Key::A);
        let value = |app: &App, place| app.inputs(place).next().unwrap().accesskit_node().value().unwrap();
        assert_eq!(
            [value(&app, "encounters.hold.waves[0].at"), value(&app, "encounters.hold.waves[0].repeats")],
            ["Mixed", "0"]
        );

        type_in(&mut app, "encounters.hold.waves[0].spawns[0].count", "12");
        app.click("Add enemies");
        app.click("obelisk");
        let mut expected = project.clone();
        for wave in &mut expected.encounters["hold"].waves {
            wave.spawns[0].count = 12;
            wave.set_count("obelisk", 1);
        }
        assert!(app.project() == &expected);
        app.assert_one_step_from(&project);
    }
}

#[test]
fn very_many_waves_are_duplicated_by_a_job_in_one_step_that_other_jobs_follow() {
    let mut project = Project::default();
    let mut waves = Vec::from_iter((0..5001).map(|row| Wave::at_marker(row.into(), "spawn")));
    waves[1].set_count("nobody", 1);
    project.encounters.set("hold", locolib::level::Encounter::new(waves));
    let mut app = App::with(project.clone());
    app.select("encounters.hold.waves[0]");
    app.ctrl(Key::A);
    app.ctrl(Key::D);
    assert_eq!(app.project().encounters["hold"].waves.len(), 10_002);
    assert_eq!(app.selection(), "encounters.hold.waves[5001] and 5000 more");
    app.assert_one_step_from(&project);
    assert_eq!(app.editor().problems().len(), app.project().validate().len());
}

#[test]
fn waves_that_lie_apart_are_deleted_and_come_back_in_their_rows() {
    let mut app = App::sample();
    let rows = std::sync::Arc::new([1, 2, 4].into());
    app.select("missions.first_run");
    app.harness
        .state_mut()
        .act(|cx| cx.select(locoedit::Selection::of_rows(&place("missions.first_run.waves"), rows, None)));
    app.settle();
    app.key(Key::Delete);
    let mut expected = Project::sample();
    locolib::waves::edit::remove(&mut expected.missions["first_run"].waves, &[1, 2, 4].into());
    assert_eq!(app.project(), &expected);
    app.assert_one_step_from(&Project::sample());
}

#[test]
fn the_outline_has_what_the_project_uses_and_a_section_lists_its_items() {
    let mut app = App::with(Project::default());
    assert!(app.paints("Levels") && app.paints("Rooms"));
    assert!(["Carts", "Train", "Campaign", "Missions", "Difficulty"].iter().all(|title| !app.paints(title)));
    app.harness.state_mut().open_project(Project::sample());
    app.select("missions");
    assert!(Project::sample().missions.names().all(|name| app.shows(&format!("The mission {name}"))));
}

#[test]
fn a_room_type_is_given_a_colour_which_the_legend_names() {
    let mut app = App::with(fixture::project());
    app.select("room_types.calm");
    app.click("Violet");
    assert_eq!(app.project().room_types["calm"].colour, Some(Colour([0x94, 0x76, 0xe8])));
    app.select("levels.plain");
    assert!(app.paints(" calm") && !app.paints(" passive"));
}
