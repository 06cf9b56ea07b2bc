//! The inspectors: every field is there, and none changes unless the user changes it.

use egui::Key;
use egui_kittest::kittest::Queryable;
use locolib::Project;
use locolib::file::Syntax;
use serde_json::Value;

use crate::app::App;
use crate::fixture;

/// The place of every value in a project, such as `rooms.hall.doors[0].from[1]`.
pub fn leaves(value: &Value, place: &str) -> Vec<String> {
    let key = |key: &str| if place.is_empty() { key.to_owned() } else { format!("{place}.{key}") };
    match value {
        Value::Object(fields) => fields.iter().flat_map(|(name, value)| leaves(value, &key(name))).collect(),
        // A room's types are one menu of tick boxes.
        Value::Array(_) if place.ends_with(".types") => vec![place.to_owned()],
        Value::Array(items) => (0..).zip(items).flat_map(|(i, item)| leaves(item, &format!("{place}[{i}]"))).collect(),
        _ => vec![place.to_owned()],
    }
}

fn in_view(app: &App, place: &str) -> bool {
    app.inputs(place).any(|input| app.harness.ctx.content_rect().contains_rect(input.rect()))
}

#[test]
fn every_field_of_the_level_side_has_an_input_that_its_place_leads_to() {
    let mut app = App::with(fixture::project());
    let places = leaves(&serde_json::to_value(fixture::project()).unwrap(), "");
    assert!(places.len() > 100);
    for place in places {
        app.reveal(&place);
        assert!(in_view(&app, &place), "no input for {place} is in view");
    }
    assert_eq!(app.editor().document().undo_label(), None);
}

#[test]
fn typing_in_any_number_changes_that_number_alone() {
    let mut app = App::with(fixture::project());
    // Many of these edits make every seed fail, which the preview would take a while to find out.
    app.click("Recipe");
    let original = serde_json::to_value(fixture::project()).unwrap();
    for place in leaves(&original, "") {
        let pointer = format!("/{}", place.replace(['.', '['], "/").replace(']', ""));
        // Moving a corner also carries its doors.
        if !original.pointer(&pointer).unwrap().is_number() || place == "format" || place.contains("hall.outline") {
            continue;
        }
        app.fill(&place, "7");
        app.key(Key::Enter);
        let mut now = serde_json::to_value(app.project()).unwrap();
        let typed = std::mem::replace(now.pointer_mut(&pointer).unwrap(), original.pointer(&pointer).unwrap().clone());
        assert!(matches!(typed.as_f64(), Some(7.0 | 0.07)), "{place} became {typed}");
        assert!(now == original || place.contains("closet.outline"), "typing in {place} changed something else");
        app.ctrl(Key::Z);
    }
}

#[test]
fn a_value_outside_its_range_is_unchanged_by_looking_and_by_clicking_in_and_out() {
    let odd = [
        ("weight: 2,", "weight: -3.123456789012345,", "rooms.hall.weight"),
        ("chance: 0.3", "chance: 1.7", "levels.full.special.chance"),
        ("strength: 0.5", "strength: NaN", "levels.full.constraints.heading.strength"),
        ("aggressive: 0.5", "aggressive: 0.3333333333333333", "levels.full.pacing.aggressive"),
        ("aggressive: 0.1", "aggressive: -2", "levels.full.pacing.streaks[0].aggressive"),
        ("count: 3", "count: 0", "levels.full.pacing.streaks[0].count"),
        ("gap: 0.25", "gap: inf", "levels.full.constraints.gap"),
        ("rotation: 90", "rotation: 1e300", "rooms.hall.markers[0].rotation"),
        ("\"light\": 0.25", "\"light\": NaN", "rooms.hall.properties.light"),
        ("(10, 8), (0, 8)", "(10, 8), (NaN, -inf)", "rooms.hall.outline[3][0]"),
        ("\"id\":", "\"id\":", "rooms.hall.properties.id"),
    ];
    let text = odd.iter().fold(fixture::TEXT.to_owned(), |text, (usual, odd, _)| text.replace(usual, odd));
    let mut app = App::with(Project::parse(&text, Syntax::Ron).unwrap());
    for (_, _, place) in odd {
        app.click_field(place);
        app.key(Key::Enter);
        assert_eq!(app.editor().document().undo_label(), None, "{place} changed");
    }
}

#[test]
fn numbers_take_a_decimal_comma_and_refuse_what_is_not_one() {
    let mut app = App::with(fixture::project());
    for (typed, expected) in [("0,5", 0.5), (" 1e9 ", 1e9), ("nan", 1e9), ("many", 1e9)] {
        app.fill("rooms.hall.weight", typed);
        app.key(Key::Enter);
        assert_eq!(app.project().rooms["hall"].weight, expected, "after typing {typed}");
    }
}

#[test]
fn the_largest_seed_can_be_typed() {
    let mut app = App::with(fixture::project());
    app.fill("levels.full.favourites[0].seed", "18446744073709551614");
    app.key(Key::Enter);
    assert_eq!(app.project().levels["full"].favourites[0].seed, u64::MAX - 1);
}

#[test]
fn properties_are_added_named_and_removed() {
    let mut app = App::with(fixture::project());
    app.reveal("rooms.closet.properties");
    app.click("Add a property");
    app.click("Text");
    app.fill("rooms.closet.properties.property_1", "eerie");
    app.click("Name of property_1");
    app.ctrl(Key::A);
    app.write("mood");
    app.key(Key::Enter);
    assert_eq!(app.project().rooms["closet"].properties, [("mood", locolib::Value::String("eerie".into()))].into());
    app.click("Remove mood");
    assert_eq!(app.project(), &fixture::project());
}

#[test]
fn a_problems_row_leads_to_the_field_and_goes_when_it_is_mended() {
    let mut app = App::with(Project { metres_per_unit: -1.0, ..fixture::project() });
    let is_it = |problem: &&locolib::problem::Problem| problem.path.to_string() == "metres_per_unit";
    let row = app.editor().problems().iter().find(is_it).unwrap().to_string();
    app.click("Problems");
    app.click(&row);
    assert!(in_view(&app, "metres_per_unit"));
    app.fill("metres_per_unit", "2");
    assert!(!app.shows(&row));
}

#[test]
fn every_problem_of_a_broken_project_is_shown_beside_its_field() {
    let faults = [
        ("(from: (10, 3), to: (10, 5))", "(from: (10, 3), to: (9, 5))"),
        ("width: 2, step: 1", "width: 20, step: -1"),
        ("types: [\"calm\"]", "types: [\"clam\"]"),
        ("(4, 0), (4, 4), (0, 4)]", "(4, 4), (4, 0), (0, 4)]"),
        ("position: (3, 3)", "position: (30, 3)"),
        ("pixels_per_unit: 16", "pixels_per_unit: 0"),
        ("goal: \"out\"", "goal: \"nowhere\""),
        ("length: (2, 4), types: {\"calm\": 1,", "length: (4, 2), types: {\"gone\": -1,"),
        ("key: \"red\", key_in: \"a\"", "key: \"\", key_in: \"z\""),
        ("count: 3, aggressive: 0.1", "count: 0, aggressive: 2"),
        ("(types: {\"calm\": 1}, chance: 0.3", "(types: {}, chance: 3"),
        ("(min: 1, max: 20)", "(min: 30, max: 20)"),
        ("[(0, 1), (5, 2)]", "[(5, 1), (0, -2)]"),
        ("depth: (0, 9)", "depth: (9, 0)"),
        ("max: (300, 300)", "max: (-400, 300)"),
        (", (220, 220)]]", "]]"),
        ("generator: 1,", "generator: 0,"),
    ];
    let text = faults.iter().fold(fixture::TEXT.to_owned(), |text, (right, wrong)| text.replace(right, wrong));
    let mut app = App::with(Project::parse(&text, Syntax::Ron).unwrap());
    let problems = app.editor().problems().clone();
    assert!(problems.len() >= faults.len() - 3, "{problems}");
    app.click("Problems");
    for problem in problems.iter() {
        app.click(&problem.to_string());
        let note = format!("{}; {}", problem.message[..1].to_uppercase() + &problem.message[1..], problem.remedy);
        let mut notes = app.harness.query_all_by_label(&note);
        assert!(notes.any(|note| app.harness.ctx.content_rect().intersects(note.rect())), "{problem} is not in view");
    }
}
