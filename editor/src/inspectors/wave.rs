//! The fields of the selected waves of a mission or an encounter.

use std::collections::BTreeSet;

use std::sync::{Arc, Mutex, PoisonError};

use egui::{Id, Ui};
use locolib::Project;
use locolib::level::Encounter;
use locolib::problem::Path;
use locolib::waves::edit::{Plan, Rows};
use locolib::waves::{After, Draw, Spawn, Wave};

use super::{COUNT, POSITIVE};
use crate::document::fields::{self, differences};
use crate::document::table::Table;
use crate::live::Live;
use crate::look::lanes::{Lane, SIDES};
use crate::text::count;
use crate::theme::Colours;
use crate::widgets::{Form, MIXED, settled_text};
use crate::{Cx, Place, Selection};

/// More selected waves than this are compared off the UI thread.
const FEW: usize = 2000;

const AFTER: &[(After, &str)] = &[(After::Start, "Start"), (After::PreviousCleared, "Previous wave cleared")];

/// Where the waves of a table come from.
#[derive(Clone, Copy, PartialEq)]
enum Places<'a> {
    Sides,
    Markers,
    Lanes(&'a [String]),
}

/// The selected waves.
pub fn inspect(ui: &mut Ui, cx: &mut Cx<'_>) {
    let Some(table) = Table::at(cx.selection) else { return };
    let (list, waves) = (table.place(), table.waves(cx.project));
    let Some(row) = cx.selection.index_at(3).filter(|&row| cx.selection.is_within(&list) && row < waves.len()) else {
        return;
    };
    let places = match cx.project.missions.get(table.subject().name()).filter(|_| list.key_at(0) == Some("missions")) {
        Some(mission) if mission.has_train() => Places::Sides,
        Some(mission) => Places::Lanes(&mission.lanes),
        None => Places::Markers,
    };
    let (rows, place) = (cx.selection.rows_in(&list), list.index(row));
    let title = if rows.len() > 1 { count(rows.len(), "wave") } else { format!("Wave {} of {}", row + 1, waves.len()) };
    Form::show(ui, cx, cx.item_place(), |form| {
        form.selected("waves", &title, |form| {
            if rows.len() > 1 {
                return several(form, &table, (place, &waves[row]), rows, |form, it| fields(form, it, waves, places));
            }
            let mut wave = waves[row].clone();
            if let Some(label) = Form::show(form.ui, form.cx, place, |form| fields(form, &mut wave, waves, places)) {
                form.cx.patch(&label, table.patches(Plan::replace(waves, row, wave)));
            }
        });
    });
}

/// Where the selected waves differ, by the revision and the selection, and the last answer that was not overtaken.
#[derive(Default)]
struct Comparison(Live<(u64, Selection), fields::Places>, Option<(Selection, Arc<fields::Places>)>);

fn several<'a>(
    form: &mut Form<'_, 'a>,
    table: &Table,
    lead: (Path, &Wave),
    rows: Arc<Rows>,
    fields: impl FnOnce(&mut Form<'_, 'a>, &mut Wave),
) {
    let cx = &mut *form.cx;
    let shared: Arc<Mutex<Comparison>> =
        cx.ctx.data_mut(|it| Arc::clone(it.get_temp_mut_or_default(Id::unique("waves compared"))));
    let Comparison(live, known) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
    let (inputs, (own, first, picked)) =
        ((cx.revision, cx.selection.clone()), (table.clone(), lead.1.clone(), Arc::clone(&rows)));
    let compare =
        move |project: &Project| differences(&first, picked.iter().filter_map(|&row| own.waves(project).get(row)));
    if rows.len() <= FEW {
        live.update_here(inputs, || compare(cx.project));
    } else {
        let project = cx.snapshot();
        live.update(cx.ctx, inputs, move |_, _| Ok(compare(&project)));
    }
    if let Some(mixed) = live.take().filter(|_| live.is_current()) {
        *known = Some((cx.selection.clone(), mixed.into()));
    }
    let Some((_, mixed)) = known.as_mut().filter(|(of, _)| of == cx.selection) else {
        return form.note("Comparing them…");
    };
    let (before, mut after) = (&lead.1.spawns, Vec::new());
    let changes = Form::show_several(form.ui, cx, lead, Arc::clone(mixed), |form, wave| {
        fields(form, wave);
        after.clone_from(&wave.spawns);
    });
    let Some(changes) = changes else { return };
    Arc::make_mut(mixed).retain(|place| !changes.places.iter().any(|set| place.starts_with(set)));
    let entries = table.entries(rows.iter().copied());
    // An entry that is added or removed leaves each wave its other enemies.
    let patches = match before.iter().zip(&after).take_while(|(old, new)| old == new).count() {
        _ if before.len() == after.len() => changes.patches(&entries),
        index => vec![entries.derive(|wave| &mut wave.spawns, spliced(index, after.get(before.len()).cloned()))],
    };
    cx.patch_from_form(&format!("change {}", count(rows.len(), "wave")), patches);
}

/// Adds a spawn at the end or, given none, removes the one with this index.
fn spliced(index: usize, added: Option<Spawn>) -> impl Fn(&Vec<Spawn>) -> Vec<Spawn> {
    move |spawns| {
        let kept = spawns.iter().enumerate().filter(|&(own, _)| added.is_some() || own != index);
        kept.map(|(_, spawn)| spawn).chain(&added).cloned().collect()
    }
}

fn fields(form: &mut Form<'_, '_>, wave: &mut Wave, waves: &[Wave], places: Places<'_>) {
    form.own_problems();
    form.field("at", "Time", "When it arrives.").unit("s").speed(0.1).number(&mut wave.at, POSITIVE);
    let tip = "What its time counts from: the start, or the death of the last enemy of the wave before.";
    form.field("after", "After", tip).choice(&mut wave.after, AFTER);
    origin(form, wave, places);
    form.at(form.place.field("spawns"), |form| spawns(form, &mut wave.spawns));
    let enemies = form.cx.project.enemies.names();
    let new = || Draw { budget: 10.0, pool: enemies.take(1).map(|enemy| (enemy, 1.0)).collect(), ..Draw::default() };
    form.optional(
        ("draw", "Draw from a pool", "Spends a budget of threat on enemies drawn by weight."),
        &mut wave.draw,
        || Box::new(new()),
        |form, boxed| draw(form, boxed),
    );
    let tip = "Seconds between one enemy and the next. With 0 they appear together.";
    form.field("spacing", "Spacing", tip).unit("s").number(&mut wave.spacing, POSITIVE);
    repeats(form, wave);
    form.section("", "Waits, odds and strength", false, |form| {
        waits(form, wave, waves);
        rules(form, wave);
    });
    form.properties(&mut wave.properties);
}

/// What does not belong is shown only while it is set, so that it can be put right.
fn origin(form: &mut Form<'_, '_>, wave: &mut Wave, places: Places<'_>) {
    if places == Places::Sides || wave.side.is_some() {
        let tip = "The side of the train that it comes from. Both share the count; Random is drawn once for the wave.";
        let (mut side, mut removed) = (wave.side.unwrap_or_default(), false);
        let field = form.field("side", "Side", tip);
        let field = if places == Places::Sides { field } else { field.removable(&mut removed) };
        if field.choice(&mut side, &SIDES) {
            Lane::Side(side).take(wave);
        }
        wave.side.take_if(|_| removed);
    }
    let has_markers = places == Places::Markers;
    if has_markers && wave.lanes.is_empty() || !wave.marker.is_empty() {
        let marker = form.field("marker", "Marker", "The tag of the room's markers that it spawns at.");
        if marker.hint(if has_markers { Encounter::DEFAULT_MARKER } else { "" }).text(&mut wave.marker) && has_markers {
            wave.side = None;
        }
    }
    let lanes = if let Places::Lanes(lanes) = places { lanes } else { &[] };
    if !lanes.is_empty() || !wave.lanes.is_empty() {
        if wave.lanes.is_empty() {
            form.field("lanes", "Lanes", "Its enemies take the lanes in turn.").fact("All, in turn");
        }
        names(
            form,
            ("lanes", "Lane", "Its enemies take these lanes in turn."),
            &mut wave.lanes,
            lanes.iter().map(String::as_str),
        );
    }
}

/// A list of names, each one of `known`.
fn names<'n>(
    form: &mut Form<'_, '_>,
    (key, label, tip): (&str, &str, &str),
    list: &mut Vec<String>,
    known: impl Iterator<Item = &'n str> + Clone,
) {
    form.at(form.place.field(key), |form| {
        let mut index = 0;
        list.retain_mut(|name| {
            let (mut removed, place) = (false, form.place.index(index));
            let field = form.field("", label, tip).at(place).removable(&mut removed);
            if known.clone().next().is_some() {
                field.name_of(name, known.clone());
            } else {
                field.text(name);
            }
            index += 1;
            !removed
        });
        form.own_problems();
        let unused: Vec<_> = known.filter(|name| !list.iter().any(|listed| listed == name)).collect();
        if !unused.is_empty() {
            list.extend(form.add_name(&format!("to {}", key.replace('_', " ")), unused.into_iter()).map(String::from));
        }
    });
}

fn spawns(form: &mut Form<'_, '_>, spawns: &mut Vec<Spawn>) {
    let (enemies, mut index) = (&form.cx.project.enemies, 0);
    spawns.retain_mut(|spawn| {
        let mut removed = false;
        form.at(form.place.index(index), |form| {
            let enemy = form.field("enemy", "Enemy", "Enemies appear in the order of this list.");
            enemy.removable(&mut removed).name_of(&mut spawn.enemy, enemies.names());
            form.field("count", "Count", "How many of them one arrival brings.").number(&mut spawn.count, COUNT);
            let most = form.field("up_to", "Up to", "The count is drawn evenly from Count to this, for each arrival.");
            most.hint("exactly").optional(&mut spawn.up_to, spawn.count.saturating_add(2), COUNT);
        });
        index += 1;
        !removed
    });
    form.own_problems();
    if let Some(enemy) = form.add_name("enemies", enemies.names()) {
        spawns.push(Spawn::new(enemy, 1));
    }
}

fn draw(form: &mut Form<'_, '_>, draw: &mut Draw) {
    let tip = "The threat to spend on each arrival. Enemies are drawn until none fits what is left.";
    form.field("budget", "Budget", tip).unit("threat").speed(0.2).number(&mut draw.budget, POSITIVE);
    let (enemies, colour, before) = (&form.cx.project.enemies, Colours::of(form.ui).text, draw.pool.clone());
    form.weights("pool", "to the pool", &mut draw.pool, enemies.names(), |_| colour);
    draw.unlock.retain(|enemy, _| draw.pool.contains_key(enemy) || !before.contains_key(enemy));
    form.at(form.place.field("unlock"), |form| {
        draw.unlock.retain(|enemy, seconds| {
            let (mut removed, label) = (false, format!("{enemy} from"));
            let field = form.field(enemy, &label, "It is not drawn before this time.").unit("s").speed(1.0);
            field.removable(&mut removed).number(seconds, POSITIVE);
            !removed
        });
        let open = draw.pool.names().filter(|enemy| !draw.unlock.contains_key(*enemy)).collect::<Vec<_>>();
        if let Some(enemy) = form.add_name("an unlock time", open.into_iter()) {
            draw.unlock.set(enemy, 60.0);
        }
    });
}

fn repeats(form: &mut Form<'_, '_>, wave: &mut Wave) {
    if !wave.endless || wave.repeats > 0 {
        let tip = "How many more times it arrives after the first.";
        form.field("repeats", "Repeats", tip).number(&mut wave.repeats, COUNT);
    }
    if form.field("endless", "Endless", "It repeats for good.").check(&mut wave.endless) && wave.endless {
        (wave.repeats, wave.every) = (0, if wave.every > 0.0 { wave.every } else { 10.0 });
    }
    let settings = [wave.every, wave.growth, wave.strength_growth, wave.quicken, wave.min_every];
    if wave.repeats == 0 && !wave.endless && settings == [0.0; 5] {
        return;
    }
    form.field("every", "Every", "Seconds from one arrival to the next.").unit("s").number(&mut wave.every, POSITIVE);
    let tip = "The share of its first counts and budget that each arrival adds.";
    form.field("growth", "Growth", tip).speed(0.005).number(&mut wave.growth, POSITIVE);
    let tip = "The share of its first strength that each arrival adds.";
    form.field("strength_growth", "Strength growth", tip).speed(0.002).number(&mut wave.strength_growth, POSITIVE);
    let tip = "Each gap between arrivals is this much shorter than the one before.";
    if form.field("quicken", "Quicken", tip).unit("s").speed(0.01).number(&mut wave.quicken, POSITIVE)
        && wave.min_every == 0.0
    {
        wave.min_every = wave.every / 2.0;
    }
    if wave.quicken > 0.0 || wave.min_every != 0.0 {
        form.field("min_every", "Down to", "The shortest gap.").unit("s").number(&mut wave.min_every, POSITIVE);
    }
}

fn waits(form: &mut Form<'_, '_>, wave: &mut Wave, waves: &[Wave]) {
    let (id, mut renamed) = (Id::unique(("wave name", &form.place)), None);
    let shown = if form.is_mixed(&form.place.field("name")) { MIXED } else { &wave.name };
    form.field("name", "Called", "What other waves call it. Rows may share a name.").custom(|ui, width| {
        let (response, name) = settled_text(ui, id, shown, width, |name| Ok(name.to_owned()));
        renamed = name;
        response
    });
    if let Some(name) = renamed {
        wave.name = name;
        form.touch(&form.place.field("name"));
        form.changed("rename a wave");
    }
    let others: BTreeSet<_> = waves.iter().map(|other| other.name.as_str()).filter(|name| !name.is_empty()).collect();
    let others = others.iter().copied().filter(|name| *name != wave.name);
    let tip = "Its time counts from the death of the last enemy of all the waves with these names.";
    names(form, ("wait_for", "Waits for", tip), &mut wave.wait_for, others);
    form.field("event", "Event", "Its time counts from when the game reports this.").hint("none").text(&mut wave.event);
}

fn rules(form: &mut Form<'_, '_>, wave: &mut Wave) {
    form.field("chance", "Chance", "The odds that it comes, drawn for each arrival.").odds(&mut wave.chance);
    let tip = "Multiplies its enemies' health, shield and damage.";
    form.field("strength", "Strength", tip).unit("×").speed(0.01).number(&mut wave.strength, POSITIVE);
    let tip = "No cap on the table holds a boss back, and more players make it stronger instead of bringing more.";
    form.field("boss", "Boss", tip).check(&mut wave.boss);
    let cap = form.field("cap", "Own cap", "The most of its own enemies alive at once.");
    cap.hint("no limit").optional(&mut wave.cap, 5, 1..=u32::MAX);
}
