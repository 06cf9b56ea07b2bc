//! The fields of what a level adds to its graph: branches, shortcuts, joins and special rooms.

use locolib::level::{BranchRule, Joins, Lock, Recipe, Special};

use super::COUNT;
use crate::Place;
use crate::look::{self, words};
use crate::theme::Colours;
use crate::widgets::Form;
use locolib::project::edit::starter;

pub fn branches(form: &mut Form<'_, '_>, recipe: &mut Recipe) {
    let project = form.cx.project;
    form.section("branches", &format!("Branches ({})", recipe.branches.len()), false, |form| {
        let title = |_, rule: &BranchRule| (words::branches(rule), format!("of {}", words::rooms(rule.length)));
        form.entries(&mut recipe.branches, title);
        let new = || starter::branches(project, &recipe.links);
        form.add("branches", &mut recipe.branches, new);
        form.add("a shortcut", &mut recipe.branches, || starter::shortcut(new()));
    });
    form.section("joins", "Doors that meet", false, |form| {
        let tip = "Two unused doors that happen to coincide may be joined, unless that leads around a lock.";
        form.optional(
            ("", "Join them", tip),
            &mut recipe.joins,
            || Joins { chance: 1.0 },
            |form, joins| {
                form.field("chance", "Chance", "The odds for each such pair.").odds(&mut joins.chance);
            },
        );
    });
}

/// The selected rule for branches or for more special rooms.
pub fn selected(form: &mut Form<'_, '_>, recipe: &mut Recipe) {
    let (place, row) = (form.cx.selection.prefix(4), form.cx.selection.index_at(3).unwrap_or(usize::MAX));
    match (place.key_at(2), recipe.branches.get_mut(row), recipe.specials.get_mut(row)) {
        (Some("branches"), Some(rule), _) => form.selected("rule", &words::branches(rule), |form| {
            form.at(place.clone(), |form| {
                form.own_problems();
                branch(form, rule, recipe.nodes.names());
            });
        }),
        (Some("specials"), _, Some(rule)) => form.selected("rule", "Special rooms", |form| {
            form.at(place.clone(), |form| {
                form.own_problems();
                special(form, rule);
            });
        }),
        _ => {}
    }
}

fn branch<'n>(form: &mut Form<'_, '_>, rule: &mut BranchRule, nodes: impl Iterator<Item = &'n str> + Clone) {
    let (project, colours) = (form.cx.project, Colours::of(form.ui));
    form.field("count", "How many", "The least and the most in a level, drawn evenly.").span(&mut rule.count, COUNT);
    form.field("length", "Rooms in each", "The least and the most, drawn evenly.").span(&mut rule.length, 1..=u32::MAX);
    let colour = |name: &str| look::group_colour(project, name, colours);
    form.note("Its rooms are paced like a run's.");
    form.weights("types", "a room type", &mut rule.types, project.room_types.names(), colour);
    form.note("Its last room, if that is of other types.");
    form.weights("end", "an end type", &mut rule.end, project.room_types.names(), |_| colours.special);
    form.note("The types of room that it may leave. With none, it may leave any.");
    form.names("from", "a type to leave", &mut rule.from, project.room_types.names());
    let tip = "Whether it leaves only rooms within a range of doors from the start.";
    form.optional(
        ("depth", "By depth", tip),
        &mut rule.depth,
        || [1, 5],
        |form, depth| {
            form.field("", "Depth", "The least and the greatest depth of the room that it leaves.").span(depth, COUNT);
        },
    );
    let tip = "Makes it a shortcut: it leads into an earlier room at least this many doors from where it left.";
    if form.field("rejoin", "Rejoins", tip).hint("a dead end").unit("doors away").optional(&mut rule.rejoin, 4, COUNT) {
        rule.one_way &= rule.rejoin.is_some();
    }
    if rule.rejoin.is_some() || rule.one_way {
        let tip = "Whether its last door opens only toward the room that it rejoins.";
        form.field("one_way", "One way", tip).check(&mut rule.one_way);
    }
    lock(form, "Locks its first door. Every level can still be finished.", &mut rule.lock, nodes);
}

/// The lock of a link or a branch.
pub fn lock<'n>(
    form: &mut Form<'_, '_>,
    tip: &str,
    lock: &mut Option<Lock>,
    nodes: impl Iterator<Item = &'n str> + Clone,
) {
    form.optional(
        ("lock", "Locked", tip),
        lock,
        || Lock { key: "key".into(), key_in: None },
        |form, lock| {
            form.field("key", "Key", "The key that opens it. Several locks may share one.").text(&mut lock.key);
            let tip = "The node that holds the key. Without one, each seed picks a room that can be reached first.";
            form.field("key_in", "Key lies in", tip).hint("any fitting room").optional_name(&mut lock.key_in, nodes);
        },
    );
}

pub fn specials(form: &mut Form<'_, '_>, recipe: &mut Recipe) {
    let project = form.cx.project;
    let new = || Special { types: starter::special_types(project), chance: 0.5, ..Special::default() };
    form.section("special", "Special rooms", false, |form| {
        let tip = "After everything else is placed, unused exits may each get a single offshoot room.";
        form.optional(("", "Offshoots", tip), &mut recipe.special, new, special);
    });
    if recipe.special_rules().next().is_some() {
        form.section("specials", &format!("More special rooms ({})", recipe.specials.len()), false, |form| {
            let title = |_, rule: &Special| (words::list(rule.types.names()), words::special_odds(rule));
            form.entries(&mut recipe.specials, title);
            form.add("special rooms", &mut recipe.specials, new);
        });
    }
}

fn special(form: &mut Form<'_, '_>, special: &mut Special) {
    form.field("chance", "Chance", "The odds that an unused exit gets one.").odds(&mut special.chance);
    let most = form.field("max", "At most", "The most that one level has.");
    most.hint("no limit").unit("rooms").optional(&mut special.max, 3, COUNT);
    let tip = "Draws once for the level whether it has any. One that does has at least one.";
    form.optional(
        ("level_chance", "By level", tip),
        &mut special.level_chance,
        || 0.5,
        |form, chance| {
            form.field("", "Levels with any", "The odds that a level has any.").odds(chance);
        },
    );
    let colour = Colours::of(form.ui).special;
    form.weights("types", "a special type", &mut special.types, form.cx.project.room_types.names(), |_| colour);
}
