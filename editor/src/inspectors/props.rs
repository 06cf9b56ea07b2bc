//! The fields of a level's props, and of the variants of its assets.

use std::collections::BTreeSet;

use egui::Id;
use locolib::Named;
use locolib::level::{PropRule, Recipe};

use super::{COUNT, POSITIVE};
use crate::look::words;
use crate::widgets::{Form, Icon, button, count, settled_text};
use locolib::project::edit::starter;

pub fn fields(form: &mut Form<'_, '_>, recipe: &mut Recipe) {
    let project = form.cx.project;
    form.section("props", &format!("Props ({})", recipe.props.len()), false, |form| {
        recipe.props.retain(|name, rule| !form.entry(form.place.key(name), name, &words::props(rule)));
        if button(form.ui, Icon::Plus, "Add a prop").clicked() {
            let prop = starter::prop(project);
            let name = unused(&recipe.props, &prop.tag);
            form.cx.select(form.place.key(&name));
            recipe.props.set(name, prop);
            form.changed("add a prop");
        }
    });
    form.section("variants", &format!("Variants of assets ({})", recipe.variants.len()), false, |form| {
        form.note("Each room, door or wall with one of these assets draws one of its variants instead.");
        recipe.variants.retain(|asset, variants| {
            !form.card(form.place.key(asset), asset, &count(variants.len(), "variant"), |form| assets(form, variants))
        });
        let of_doors =
            project.rooms.values().flat_map(|room| &room.doors).flat_map(|it| [&it.door_asset, &it.wall_asset]);
        let known: BTreeSet<_> = project.rooms.values().map(|room| &room.asset).chain(of_doors).collect();
        let free = known.into_iter().filter(|asset| !asset.is_empty() && !recipe.variants.contains_key(*asset));
        if let Some(asset) = form.add_name("variants", free.map(String::as_str)) {
            recipe.variants.set(asset, [(asset, 1.0)].into());
            form.cx.select(form.place.key(asset));
        }
    });
}

/// The selected prop.
pub fn selected(form: &mut Form<'_, '_>, recipe: &mut Recipe) {
    let list = form.place.field("props");
    let Some(&name) = form.cx.selection.names_in(&list).first().filter(|name| recipe.props.contains_key(**name)) else {
        return;
    };
    form.selected("rule", "Prop", |form| {
        form.at(list.key(name), |form| {
            form.own_problems();
            let field = form.field("name", "Name", "What a level calls these props.");
            let renamed = name_input(field, Id::unique((&list, name)), name, &recipe.props);
            prop(form, &mut recipe.props[name]);
            if let Some(new) = renamed {
                form.cx.select(list.key(&new));
                rename(&mut recipe.props, name, new);
                form.changed("rename a prop");
            }
        });
    });
}

fn prop(form: &mut Form<'_, '_>, rule: &mut PropRule) {
    let markers = form.cx.project.rooms.values().flat_map(|room| &room.markers);
    let tags: BTreeSet<_> = markers.map(|marker| marker.tag.as_str()).collect();
    form.field("tag", "On markers", "The tag of the markers that it stands on.")
        .name_of(&mut rule.tag, tags.iter().copied());
    let mut is_counted = rule.count.is_some();
    let tip = "A number for the whole level, or odds for each free marker.";
    if form.field("placed", "Placed", tip).choice(&mut is_counted, &[(true, "by count"), (false, "by odds")]) {
        (rule.count, rule.chance) = if is_counted { (Some([2, 4]), None) } else { (None, Some(0.5)) };
    }
    if let Some(count) = &mut rule.count {
        let tip = "The least and the most in a level. Every level has markers for the least.";
        form.field("count", "How many", tip).span(count, COUNT);
    }
    if let Some(chance) = &mut rule.chance {
        form.field("chance", "Chance", "The odds that each free marker gets one.").odds(chance);
    }
    let most = form.field("per_room", "In one room", "The most in one room.");
    most.hint("no limit").unit("at most").optional(&mut rule.per_room, 1, 1..=u32::MAX);
    form.at(form.place.field("assets"), |form| {
        form.own_problems();
        assets(form, &mut rule.assets);
    });
    form.note("A factor on a marker's odds, by the depth of its room.");
    form.at(form.place.field("by_depth"), |form| {
        form.own_problems();
        form.curve("depth", &mut rule.by_depth);
    });
}

/// The assets at the form's place, each with its weight.
fn assets(form: &mut Form<'_, '_>, assets: &mut Named<f64>) {
    for (index, name) in assets.keys().cloned().enumerate().collect::<Vec<_>>() {
        let (place, mut removed, id) = (form.place.key(&name), false, Id::unique((&form.place, index)));
        let field = form.field("", "Asset", "What the game loads.").at(place.field("name")).removable(&mut removed);
        let renamed = name_input(field, id, &name, assets);
        form.field("", "Weight", "0 means never.").at(place).number(&mut assets[index], POSITIVE);
        if let Some(new) = renamed {
            rename(assets, &name, new);
            form.changed("change an asset");
        } else if removed {
            assets.shift_remove(&name);
            break;
        }
    }
    if button(form.ui, Icon::Plus, "Add an asset").clicked() {
        assets.set(unused(assets, "asset"), 1.0);
        form.changed("add an asset");
    }
}

/// Edits the name of an entry of `map`, and gives the new one once it is typed.
fn name_input<T>(field: crate::widgets::Field<'_, '_, '_>, id: Id, name: &str, map: &Named<T>) -> Option<String> {
    let read = |new: &str| match new {
        "" => Err("a name cannot be empty".to_owned()),
        _ if new != name && map.contains_key(new) => Err(format!("the name `{new}` is taken")),
        _ => Ok(new.to_owned()),
    };
    let mut renamed = None;
    field.custom(|ui, width| {
        let (response, typed) = settled_text(ui, id, name, width, read);
        renamed = typed;
        response
    });
    renamed
}

fn rename<T>(map: &mut Named<T>, old: &str, new: String) {
    if let Some((index, _, value)) = map.shift_remove_full(old) {
        map.shift_insert(index, new, value);
    }
}

fn unused<T>(map: &Named<T>, wanted: &str) -> String {
    let mut names = std::iter::once(wanted.to_owned()).chain((2..).map(|number| format!("{wanted}_{number}")));
    names.find(|name| !map.contains_key(name)).unwrap_or_default()
}
