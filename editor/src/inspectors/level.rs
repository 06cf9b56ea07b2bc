//! A level recipe's fields, with those of its nodes and links.

use egui::{Id, Ui};
use locolib::Named;
use locolib::level::{Favourite, GENERATOR, Link, Lock, Node, Pacing, Recipe, Run, Special, StreakRule};
use locolib::rooms::Group;

use super::room_type::{self, GROUPS};
use super::{ANY, COUNT, constraints};
use crate::theme::Colours;
use crate::views::recipe::{RECIPE, starter};
use crate::widgets::{Form, Icon, button, seed_input};
use crate::{Cx, Place};

pub fn add(cx: &mut Cx<'_>, name: &str) {
    cx.set("add a level", |project| &mut project.levels, name, starter::recipe(cx.project));
    cx.show_tab(RECIPE);
}

pub fn inspect(ui: &mut Ui, cx: &mut Cx<'_>) {
    Form::item(ui, cx, |project| &project.levels, |project| &mut project.levels, fields);
}

fn fields(form: &mut Form<'_, '_>, recipe: &mut Recipe) {
    let project = form.cx.project;
    let tip = "The node where the player begins. Its room stands at the origin.";
    form.field("start", "Start", tip).name_of(&mut recipe.start, recipe.nodes.names());
    form.field("goal", "Goal", "The node where the level ends.").name_of(&mut recipe.goal, recipe.nodes.names());
    elevation(form, "Keeps the origin of every room within these elevations. The start's is 0.", &mut recipe.elevation);

    form.section("nodes", &format!("Nodes ({})", recipe.nodes.len()), true, |form| nodes(form, &mut recipe.nodes));
    form.section("links", &format!("Links ({})", recipe.links.len()), true, |form| {
        let title = |_, link: &Link| (format!("{} → {}", link.from, link.to), link_summary(link));
        let new = starter::link(project, recipe, &recipe.start, &recipe.goal);
        let run = new.run.clone().unwrap_or_default();
        form.cards(&mut recipe.links, title, |form, entry| link(form, entry, &recipe.nodes, &run));
        form.add("a link", &mut recipe.links, || new);
    });
    form.section("pacing", "Pacing", false, |form| pacing(form, &mut recipe.pacing));
    form.section("special", "Special rooms", false, |form| {
        let tip = "After everything else is placed, unused exits may each get a single offshoot room.";
        let new = || Special { types: starter::special_types(project), chance: 0.5, max: None, level_chance: None };
        form.optional(("", "Offshoots", tip), &mut recipe.special, new, special);
    });
    form.section("constraints", "Constraints", false, |form| constraints::fields(form, &mut recipe.constraints));
    form.section("favourites", &format!("Favourite seeds ({})", recipe.favourites.len()), false, |form| {
        let title = |_, favourite: &Favourite| (format!("Seed {}", favourite.seed), favourite.note.clone());
        form.cards(&mut recipe.favourites, title, favourite);
        form.add("a seed", &mut recipe.favourites, || Favourite::new(0));
    });
}

fn elevation(form: &mut Form<'_, '_>, tip: &str, range: &mut Option<[f64; 2]>) {
    let mut is_set = range.is_some();
    if form.field("set_elevation", "Set elevation", tip).check(&mut is_set) {
        *range = is_set.then_some([0.0; 2]);
    }
    if let Some(range) = range {
        form.field("elevation", "Elevation", tip).span(range, ANY);
    }
}

/// Such as "4–8 rooms" or "shared door".
pub fn link_summary(link: &Link) -> String {
    match link.run.as_ref().map(|run| run.length) {
        None => "shared door".to_owned(),
        Some([1, 1]) => "1 room".to_owned(),
        Some([min, max]) if min == max => format!("{min} rooms"),
        Some([min, max]) => format!("{min}–{max} rooms"),
    }
}

fn nodes(form: &mut Form<'_, '_>, nodes: &mut Named<Node>) {
    let project = form.cx.project;
    for (name, node) in nodes.iter_mut() {
        let place = form.place.key(name);
        let summary = node.room_type.clone();
        let removed = form.card(place.clone(), name, &summary, |form| {
            form.name();
            let tip = "Each seed puts a room of this type here.";
            form.field("type", "Room type", tip).name_of(&mut node.room_type, project.room_types.names());
            super::encounter::choose(form, &mut node.encounter, "that of its type");
            elevation(form, "Keeps the origin of its room within these elevations.", &mut node.elevation);
            if let Some(canvas) = &mut node.canvas {
                let tip = "Where the graph shows it. It has no effect on levels.";
                form.field("canvas", "Drawn at", tip).speed(1.0).point(canvas);
            }
            form.properties(&mut node.properties);
        });
        if removed {
            form.cx.delete(place);
        }
    }
    if button(form.ui, Icon::Plus, "Add a node").clicked() {
        let name = project.unused_name(&form.place, "node");
        form.cx.reveal(form.place.key(&name).field("name"));
        nodes.set(name, starter::node(project));
        form.changed("add a node");
    }
}

fn link(form: &mut Form<'_, '_>, link: &mut Link, nodes: &Named<Node>, new_run: &Run) {
    let tip = "The node that it leaves, by a door that is not an entry. Pacing starts from here.";
    form.field("from", "From", tip).name_of(&mut link.from, nodes.names());
    let tip = "The node that it reaches, by a door that is not an exit.";
    form.field("to", "To", tip).name_of(&mut link.to, nodes.names());
    let tip = "Whether its last door opens only toward the node that it reaches.";
    form.field("one_way", "One way", tip).check(&mut link.one_way);

    let tip = "Generated rooms between the two nodes. Without them, the two share a door.";
    form.optional(
        ("run", "Rooms between", tip),
        &mut link.run,
        || new_run.clone(),
        |form, run| {
            form.field("length", "How many", "The least and the most rooms in the run.").span(&mut run.length, COUNT);
            let project = form.cx.project;
            let colours = Colours::of(form.ui);
            let colour = |name: &str| room_type::colour(project, name, colours);
            form.note("Pacing picks passive or aggressive. These weights then pick a type within that group.");
            form.weights("types", "a room type", &mut run.types, project.room_types.names(), colour);
        },
    );
    let tip = "Locks the link's last door. Every level can still be finished.";
    form.optional(
        ("lock", "Locked", tip),
        &mut link.lock,
        || Lock { key: "key".into(), key_in: None },
        |form, lock| {
            form.field("key", "Key", "The key that opens it. Several locks may share one.").text(&mut lock.key);
            let tip = "The node that holds the key. Without one, each seed picks a room that can be reached first.";
            form.field("key_in", "Key lies in", tip)
                .hint("any fitting room")
                .optional_name(&mut lock.key_in, nodes.names());
        },
    );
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

fn special(form: &mut Form<'_, '_>, special: &mut Special) {
    form.field("chance", "Chance", "The odds that an unused exit gets one.").odds(&mut special.chance);
    let most = form.field("max", "At most", "The most that one level has.");
    most.hint("no limit").unit("rooms").optional(&mut special.max, 3, COUNT);
    let colour = Colours::of(form.ui).special;
    form.weights("types", "a special type", &mut special.types, form.cx.project.room_types.names(), |_| colour);
}

fn favourite(form: &mut Form<'_, '_>, favourite: &mut Favourite) {
    let id = Id::unique((form.place.in_words(), "seed"));
    form.field("seed", "Seed", "Any whole number from 0.")
        .custom(|ui, width| seed_input(ui, id, &mut favourite.seed, width));
    form.field("note", "Note", "Why it was kept.").text(&mut favourite.note);
    let tip = format!("The generator number under which it was chosen. Today's is {GENERATOR}.");
    form.field("generator", "Generator", &tip).number(&mut favourite.generator, COUNT);
}
