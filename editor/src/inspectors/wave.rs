//! The fields of the selected wave of a mission or an encounter.

use locolib::level::Encounter;
use locolib::waves::{After, Spawn, Wave};

use super::{COUNT, POSITIVE};
use crate::Place;
use crate::views::waves::{Lane, SIDES};
use crate::widgets::Form;

const AFTER: &[(After, &str)] = &[(After::Start, "Start"), (After::PreviousCleared, "Previous wave cleared")];

/// Gives the selected wave's row, and the wave as the user leaves it. `has_sides` tells a mission's from an encounter's.
pub fn selected(form: &mut Form<'_, '_>, waves: &[Wave], has_sides: bool) -> Option<(usize, Wave)> {
    let list = form.place.field("waves");
    let row = form.cx.selection.index_at(3).filter(|&row| form.cx.selection.is_within(&list) && row < waves.len());
    let Some((row, mut wave)) = row.map(|row| (row, waves[row].clone())) else {
        form.at(list, |form| form.own_problems());
        return None;
    };
    form.at(list.index(row), |form| {
        form.ui.separator();
        form.ui.label(egui::RichText::new(format!("Wave {} of {}", row + 1, waves.len())).size(14.5));
        form.own_problems();
        fields(form, &mut wave, has_sides);
    });
    Some((row, wave))
}

fn fields(form: &mut Form<'_, '_>, wave: &mut Wave, has_sides: bool) {
    form.field("at", "Time", "When it arrives.").unit("s").speed(0.1).number(&mut wave.at, POSITIVE);
    let tip = "What its time counts from: the start, or the death of the last enemy of the wave before.";
    form.field("after", "After", tip).choice(&mut wave.after, AFTER);
    // What does not belong is shown only while it is set, so that it can be put right.
    if has_sides || wave.side.is_some() {
        let tip = "The side of the train that it comes from. Both share the count; Random is drawn once for the wave.";
        let mut side = wave.side.unwrap_or_default();
        if form.field("side", "Side", tip).choice(&mut side, &SIDES) {
            Lane::Side(side).take(wave);
        }
    }
    if !has_sides || !wave.marker.is_empty() {
        let marker = form.field("marker", "Marker", "The tag of the room's markers that it spawns at.");
        if marker.hint(if has_sides { "" } else { Encounter::DEFAULT_MARKER }).text(&mut wave.marker) && !has_sides {
            wave.side = None;
        }
    }
    form.at(form.place.field("spawns"), |form| spawns(form, &mut wave.spawns));
    let tip = "Seconds between one enemy and the next. With 0 they appear together.";
    form.field("spacing", "Spacing", tip).unit("s").number(&mut wave.spacing, POSITIVE);
    let tip = "How many more times it arrives after the first.";
    form.field("repeats", "Repeats", tip).number(&mut wave.repeats, COUNT);
    if wave.repeats > 0 || wave.every != 0.0 {
        form.field("every", "Every", "Seconds from one arrival to the next.")
            .unit("s")
            .number(&mut wave.every, POSITIVE);
    }
    form.properties(&mut wave.properties);
}

fn spawns(form: &mut Form<'_, '_>, spawns: &mut Vec<Spawn>) {
    let (enemies, mut index) = (&form.cx.project.enemies, 0);
    spawns.retain_mut(|spawn| {
        let mut removed = false;
        form.at(form.place.index(index), |form| {
            let enemy = form.field("enemy", "Enemy", "Enemies appear in the order of this list.");
            enemy.removable(&mut removed).name_of(&mut spawn.enemy, enemies.names());
            form.field("count", "Count", "How many of them one arrival brings.").number(&mut spawn.count, COUNT);
        });
        index += 1;
        !removed
    });
    form.own_problems();
    if let Some(enemy) = form.add_name("enemies", enemies.names()) {
        spawns.push(Spawn::new(enemy, 1));
    }
}
