//! The recipe editor.

use egui::{Key, Rect, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use locoedit::views::RecipeView;
use locolib::level::Recipe;

use crate::app::App;
use crate::fixture;

pub fn in_plain() -> App {
    let mut app = App::with(fixture::project());
    app.reveal("levels.plain.nodes");
    app
}

pub fn plain(app: &App) -> &Recipe {
    &app.project().levels["plain"]
}

pub fn node(app: &App, index: usize) -> Rect {
    app.editor().view::<RecipeView>().unwrap().node_on_screen(index)
}

#[test]
fn links_are_pulled_from_a_node_to_empty_space_and_to_another_node() {
    let mut app = in_plain();
    app.drag(node(&app, 0).right_center(), node(&app, 0).center() + vec2(100.0, 110.0));
    app.drag(node(&app, 2).right_center(), node(&app, 1).center());
    let ends: Vec<_> = plain(&app).links.iter().map(|link| (link.from.as_str(), link.to.as_str())).collect();
    assert_eq!(ends, [("in", "out"), ("in", "node"), ("node", "out")]);

    app.click_field("levels.plain.links[2].lock");
    app.click_field("levels.plain.links[2].lock.key_in");
    // The list of nodes, further down, has an `in` too.
    app.click_at(app.control("any fitting room").parent().unwrap().get_by_label("in").rect().center());
    assert_eq!(plain(&app).links[2].lock.as_ref().unwrap().key_in.as_deref(), Some("in"));

    (0..4).for_each(|_| app.ctrl(Key::Z));
    assert_eq!(app.project(), &fixture::project());
}

#[test]
fn moving_a_node_is_one_step_and_leaves_the_others_where_they_were() {
    let mut app = in_plain();
    let (first, second) = (node(&app, 0), node(&app, 1));
    app.drag(first.center(), first.center() + vec2(-40.0, 80.0));
    assert!(node(&app, 0).center().distance(first.center() + vec2(-40.0, 80.0)) < 8.0);
    assert_eq!(node(&app, 1), second);
    app.ctrl(Key::Z);
    assert_eq!(app.project(), &fixture::project());
}

#[test]
fn a_click_selects_a_link_and_delete_removes_only_that() {
    let mut app = in_plain();
    app.click_at(node(&app, 0).center().lerp(node(&app, 1).center(), 0.5));
    assert_eq!(app.selection(), "levels.plain.links[0]");
    app.key(Key::Delete);
    app.key(Key::Delete);
    assert_eq!((plain(&app).links.len(), plain(&app).nodes.len()), (0, 2));
}

#[test]
fn a_node_is_renamed_and_deleted_with_its_links() {
    let mut app = in_plain();
    app.click_at(node(&app, 1).center());
    app.key(Key::F2);
    app.write("boss");
    app.key(Key::Enter);
    assert_eq!((plain(&app).goal.as_str(), plain(&app).links[0].to.as_str()), ("boss", "boss"));
    app.key(Key::Delete);
    app.click("Delete anyway");
    assert!(plain(&app).links.is_empty());
}

#[test]
fn the_pacing_strip_follows_the_rules() {
    let mut app = in_plain();
    for rule in ["aggressive", "streaks[0].aggressive", "streaks[1].aggressive"] {
        assert!(!app.shows("0% passive") || !app.shows("100% aggressive"));
        app.fill(&format!("levels.plain.pacing.{rule}"), "100");
    }
    assert!(app.shows("100% aggressive"));
}

#[test]
fn specials_and_constraints_are_added_from_nothing() {
    let mut app = in_plain();
    app.click("Go to specials");
    app.click("Offshoots");
    app.click("Add a special type");
    app.click("fight");
    assert!(plain(&app).special.as_ref().unwrap().types.contains_key("fight"));

    app.click("Go to constraints");
    for button in ["Add a limit", "Add a required room", "Add a depth curve"] {
        app.click(button);
        app.click("closet");
    }
    for control in ["Add an area", "Bounds", "Heading", "No repeats"] {
        app.click(control);
    }
    let rules = &plain(&app).constraints;
    assert_eq!([rules.uses.len(), rules.required.len(), rules.depth_weights.len(), rules.keep_out.len()], [1; 4]);
    assert!(rules.bounds.is_some() && rules.heading.is_some() && rules.no_repeat);
}

#[test]
fn the_pacing_strip_shows_no_fights_in_a_run_of_passive_types() {
    let mut project = fixture::project();
    project.levels["plain"].links[0].run.as_mut().unwrap().types["fight"] = 0.0;
    let mut app = App::with(project);
    app.select("levels.plain");
    app.click("Recipe");
    assert!(app.paints("100% passive"));
}

#[test]
fn a_facility_in_an_empty_project_brings_its_rooms() {
    for point in ["Facility", "Branching floor"] {
        let mut app = App::with(locolib::Project::default());
        app.command("New level");
        app.click(point);
        assert!(app.project().validate().is_empty(), "{}", app.project().validate());
        assert!(app.project().generator("level").unwrap().generate(0).unwrap().branches.len() >= 2);
    }
}

#[test]
fn a_starting_point_uses_the_projects_own_rooms() {
    let mut app = App::sample();
    app.command("New level");
    app.click("Facility");
    assert!(app.project().levels["level"].joins.is_some() && app.project().rooms == locolib::Project::sample().rooms);
    app.click("Branching floor");
    assert_eq!(app.project().levels["level"].branches[0].count, [2, 4]);
}

#[test]
fn branches_and_odds_are_set_and_drawn() {
    let mut app = in_plain();
    app.command("Add side branches");
    assert!(app.selection() == "levels.plain.branches[0]" && app.paints("2–4 branches of 1–3 rooms"));
    app.click_field("levels.plain.branches[0].rejoin");
    assert!(plain(&app).branches[0].rejoin.is_some() && app.paints("2–4 shortcuts"));
    app.key(Key::Delete);
    assert!(plain(&app).branches.is_empty());

    app.reveal("levels.plain.links[0]");
    app.fill("levels.plain.links[0].chance", "60");
    assert!(plain(&app).links[0].chance == 0.6 && app.paints("60% of seeds"));
}

#[test]
fn a_piece_is_edited_on_the_same_canvas() {
    let mut app = App::sample();
    app.reveal("pieces.treasure_loop.nodes");
    app.drag(node(&app, 1).right_center(), node(&app, 2).center());
    let link = app.project().pieces["treasure_loop"].links.last().unwrap();
    assert_eq!([&link.from, &link.to], ["far", "treasure"]);
}

#[test]
fn the_preview_names_branches_and_props() {
    let mut app = App::sample();
    app.select("levels.facility");
    app.wait_for(|app| app.paints("1 shortcut") && app.paints(" props"));
    app.select("levels.outpost");
    app.wait_for(|app| !app.paints("1 shortcut"));
}
