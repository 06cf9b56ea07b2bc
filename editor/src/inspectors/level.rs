//! A level recipe's fields, with those of its nodes and links.

use egui::{Id, Ui};
use locolib::Named;
use locolib::level::{Favourite, GENERATOR, Link, Node, Pacing, Recipe, StreakRule};
use locolib::project::GraphPiece;
use locolib::rooms::Group;

use super::recipe_parts::elevation;
use super::room_type::GROUPS;
use super::{COUNT, branches, constraints, props};
use crate::look::words;
use crate::tabs::RECIPE;
use crate::widgets::{Form, Icon, button, seed_input};
use crate::{Cx, Place};
use locolib::project::edit::{StartingPoint, starter};

/// With their titles, and what each is.
const STARTING_POINTS: [(StartingPoint, &str, &str); 3] = [
    (StartingPoint::Line, "Line", "One way from the start to the goal."),
    (
        StartingPoint::BranchingFloor,
        "Branching floor",
        "Two to four side branches, and a side room that only some seeds have.",
    ),
    (StartingPoint::Facility, "Facility", "Many branches, doors that are joined where they meet, and props."),
];

pub fn add(cx: &mut Cx<'_>, name: &str) {
    cx.set("add a level", |project| &mut project.levels, name, starter::recipe(cx.project));
    cx.show_tab(RECIPE);
}

pub fn inspect(ui: &mut Ui, cx: &mut Cx<'_>) {
    Form::item(ui, cx, |project| &project.levels, |project| &mut project.levels, fields);
}

pub fn add_piece(cx: &mut Cx<'_>, name: &str) {
    cx.set("add a piece", |project| &mut project.pieces, name, starter::piece(cx.project));
}

pub fn inspect_piece(ui: &mut Ui, cx: &mut Cx<'_>) {
    Form::item(
        ui,
        cx,
        |project| &project.pieces,
        |project| &mut project.pieces,
        |form, piece: &mut GraphPiece| {
            let mut graph = Recipe::from(std::mem::take(piece));
            let tip = "The node at which a level's links arrive.";
            form.field("start", "Start", tip).name_of(&mut graph.start, graph.nodes.names());
            let tip = "The node from which a level's links leave. It may be the start.";
            form.field("goal", "Goal", tip).name_of(&mut graph.goal, graph.nodes.names());
            nodes_and_links(form, &mut graph);
            *piece = graph.into();
        },
    );
}

/// Offers the starting points, for as long as the level is one of them unchanged.
fn starting_points(form: &mut Form<'_, '_>, recipe: &Recipe) {
    let project = form.cx.project;
    let is_now = |point: &StartingPoint| recipe.nodes.len() == 2 && point.recipe(project) == *recipe;
    let Some(now) = STARTING_POINTS.into_iter().map(|(point, ..)| point).find(is_now) else { return };
    let rooms =
        if project.rooms.is_empty() { " A branching floor or a facility brings plain rooms along." } else { "" };
    form.note(&format!("Start this level as one of these.{rooms}"));
    form.ui.horizontal_wrapped(|ui| {
        for (point, title, tip) in STARTING_POINTS {
            if ui.add(egui::Button::new(title).selected(point == now)).on_hover_text(tip).clicked() {
                let level = form.cx.item().unwrap_or_default().to_owned();
                let sections = &["levels", "pieces", "rooms", "room_types", "room_imports", "encounters", "enemies"];
                form.cx.edit_in("choose a starting point", sections, move |project| point.apply(project, &level));
            }
        }
    });
}

fn fields(form: &mut Form<'_, '_>, recipe: &mut Recipe) {
    starting_points(form, recipe);
    let tip = "The node where the player begins. Its room stands at the origin.";
    form.field("start", "Start", tip).name_of(&mut recipe.start, recipe.nodes.names());
    form.field("goal", "Goal", "The node where the level ends.").name_of(&mut recipe.goal, recipe.nodes.names());
    elevation(form, "Keeps the origin of every room within these elevations. The start's is 0.", &mut recipe.elevation);

    nodes_and_links(form, recipe);
    branches::branches(form, recipe);
    form.section("pacing", "Pacing", false, |form| pacing(form, &mut recipe.pacing));
    branches::specials(form, recipe);
    props::fields(form, recipe);
    form.section("constraints", "Constraints", false, |form| constraints::fields(form, &mut recipe.constraints));
    if !recipe.uses.is_empty() {
        form.section("uses", "Uses of rooms", false, |form| {
            constraints::uses(form, "a limit", &mut recipe.uses, std::iter::empty());
        });
    }
    form.section("favourites", &format!("Favourite seeds ({})", recipe.favourites.len()), false, |form| {
        let title = |_, favourite: &Favourite| (format!("Seed {}", favourite.seed), favourite.note.clone());
        form.cards(&mut recipe.favourites, title, favourite);
        form.add("a seed", &mut recipe.favourites, || Favourite::new(0));
    });
}

fn nodes_and_links(form: &mut Form<'_, '_>, recipe: &mut Recipe) {
    let project = form.cx.project;
    form.section("nodes", &format!("Nodes ({})", recipe.nodes.len()), true, |form| nodes(form, &mut recipe.nodes));
    form.section("links", &format!("Links ({})", recipe.links.len()), true, |form| {
        let title = |_, link: &Link| (format!("{} → {}", link.from, link.to), words::link(link));
        form.entries(&mut recipe.links, title);
        let like = starter::first_run(&recipe.links).cloned();
        let new = || Link::new(&recipe.start, &recipe.goal).with_run(starter::run(project, like.as_ref()));
        form.add("a link", &mut recipe.links, new);
    });
}

fn nodes(form: &mut Form<'_, '_>, nodes: &mut Named<Node>) {
    let project = form.cx.project;
    for (name, node) in nodes.iter() {
        let place = form.place.key(name);
        let summary = words::node(node);
        if form.entry(place.clone(), name, &summary) {
            form.cx.delete(vec![place]);
        }
    }
    if button(form.ui, Icon::Plus, "Add a node").clicked() {
        let name = project.unused_name(&form.place, "node");
        form.cx.reveal(form.place.key(&name).field("name"));
        nodes.set(name, starter::node(project));
        form.changed("add a node");
    }
}

fn pacing(form: &mut Form<'_, '_>, pacing: &mut Pacing) {
    let tip = "The odds that the next room of a run is aggressive, when no rule below applies.";
    form.field("aggressive", "Aggressive", tip).odds(&mut pacing.aggressive);
    form.at(form.place.field("streaks"), |form| {
        form.own_problems();
        let title = |_, rule: &StreakRule| (rule_title(rule), format!("{:.0}% aggressive", rule.aggressive * 100.0));
        form.cards(&mut pacing.streaks, title, |form, rule| {
            form.field("after", "After", "The group of the streak.").choice(&mut rule.after, GROUPS);
            let tip = "How long the streak must be. The rule with the largest count that it reaches applies.";
            form.field("count", "In a row", tip).unit("rooms").number(&mut rule.count, 1..=u32::MAX);
            let tip = "The odds that the next room is aggressive.";
            form.field("aggressive", "Aggressive", tip).odds(&mut rule.aggressive);
        });
        let calm = pacing.streaks.iter().filter(|rule| rule.after == Group::Passive).map(|rule| rule.count).max();
        let count = calm.map_or(2, |count| count.saturating_add(1));
        form.add("a rule", &mut pacing.streaks, || StreakRule { after: Group::Passive, count, aggressive: 1.0 });
    });
}

/// Such as "After 2 passive".
pub fn rule_title(rule: &StreakRule) -> String {
    format!("After {} {}", rule.count, if rule.after == Group::Passive { "passive" } else { "aggressive" })
}

fn favourite(form: &mut Form<'_, '_>, favourite: &mut Favourite) {
    let id = Id::unique((form.place.in_words(), "seed"));
    form.field("seed", "Seed", "Any whole number from 0.")
        .custom(|ui, width| seed_input(ui, id, &mut favourite.seed, width));
    form.field("note", "Note", "Why it was kept.").text(&mut favourite.note);
    let tip = format!("The generator number under which it was chosen. Today's is {GENERATOR}.");
    form.field("generator", "Generator", &tip).number(&mut favourite.generator, COUNT);
}
