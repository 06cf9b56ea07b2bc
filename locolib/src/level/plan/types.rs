//! Draws the types of a run: pacing gives the group, and the run's weights a type within it.

use std::ops::Range;

use super::slots::{Origin, Pin, Plan};
use crate::level::blueprint::Blueprint;
use crate::level::compile::{Menu, Weights};
use crate::level::ids::{LinkId, SlotId, each};
use crate::level::recipe::Streak;
use crate::random::Random;
use crate::rooms::Group;

/// How a stretch of a run is drawn again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Redraw {
    /// How many rooms to each side.
    pub reach: usize,
    /// Whether rooms may change group. Otherwise the pacing stays as it was drawn.
    pub regroup: bool,
    /// Whether to set the weights aside, as what fits may be rare.
    pub evenly: bool,
}

/// Draws the type of each slot that is not pinned. The room `before` them begins the streak.
#[inline]
pub(crate) fn draw_types(
    blueprint: &Blueprint,
    plan: &mut Plan,
    before: SlotId,
    slots: Range<SlotId>,
    random: &mut Random,
) {
    let mut streak = Streak::new(group_of(blueprint, plan, before));
    for slot in each(slots) {
        if plan.slots[slot].pin == Pin::Free {
            let menu = &blueprint.menus[plan.slots[slot].menu];
            let table = menu.table(draw_group(blueprint, menu, streak, random));
            plan.slots[slot].set_type(random.pick(table));
        }
        streak = streak.then(group_of(blueprint, plan, slot));
    }
}

#[inline]
fn group_of(blueprint: &Blueprint, plan: &Plan, slot: SlotId) -> Group {
    blueprint.catalogue.types[plan.slots[slot].room_type].group
}

/// Where the menu has one table, any group leads to it.
#[inline]
fn draw_group(blueprint: &Blueprint, menu: &Menu, streak: Streak, random: &mut Random) -> Group {
    if menu.is_paced() { blueprint.recipe.pacing.draw(streak, random) } else { streak.group }
}

impl Plan {
    /// The types that `slot` could have without changing the pacing. `None` if its type is pinned.
    pub fn types_like<'a>(&self, blueprint: &'a Blueprint, slot: SlotId) -> Option<&'a Weights> {
        let planned = &self.slots[slot];
        (planned.pin == Pin::Free).then(|| blueprint.menus[planned.menu].table(group_of(blueprint, self, slot)))
    }
}

/// Draws the types around `slot` again, and gives the slots that changed.
pub(crate) fn redraw(
    blueprint: &Blueprint,
    plan: &mut Plan,
    slot: SlotId,
    how: Redraw,
    random: &mut Random,
) -> Vec<SlotId> {
    let link = if let Origin::Run(link) = plan.slots[slot].origin { Some(link) } else { None };
    let run = link.map_or(slot..slot + 1, |link| plan.stretch_of(link));
    let stretch =
        SlotId::new(slot.index().saturating_sub(how.reach)).max(run.start)..(slot + (how.reach + 1)).min(run.end);
    let tables = match link.filter(|&link| how.regroup && blueprint.menus[blueprint.graph.links[link].menu].is_paced())
    {
        Some(link) => regroup(blueprint, plan, link, stretch, random),
        None => each(stretch).filter_map(|slot| Some((slot, plan.types_like(blueprint, slot)?))).collect(),
    };
    let changes = |&(slot, types): &(SlotId, &Weights)| {
        let old = plan.slots[slot].room_type;
        plan.slots[slot].set_type(if how.evenly { types[random.below(types.len())].0 } else { random.pick(types) });
        plan.slots[slot].room_type != old
    };
    tables.into_iter().filter(changes).map(|(slot, _)| slot).collect()
}

/// Draws new groups, and gives the table of types for each slot that got one.
/// It goes on past the stretch until the streak is as it was, so that odds of 0 and 1 still hold there.
fn regroup<'a>(
    blueprint: &'a Blueprint,
    plan: &Plan,
    link: LinkId,
    stretch: Range<SlotId>,
    random: &mut Random,
) -> Vec<(SlotId, &'a Weights)> {
    let (spec, run, pacing) = (&blueprint.graph.links[link], plan.stretch_of(link), &blueprint.recipe.pacing);
    let first = Streak::new(group_of(blueprint, plan, plan.slot_of(spec.from)));
    // No rule looks further back than its count.
    let memory = pacing.streaks.iter().map(|rule| rule.count as usize).max().unwrap_or(1);
    let before = SlotId::new(stretch.start.index().saturating_sub(memory)).max(run.start)..stretch.start;
    let mut old = each(before).fold(first, |streak, slot| streak.then(group_of(blueprint, plan, slot)));
    let mut new = old;
    let mut tables = Vec::new();
    for slot in each(stretch.start..run.end) {
        if slot >= stretch.end && new == old {
            break;
        }
        let mut group = group_of(blueprint, plan, slot);
        old = old.then(group);
        let ruled_out = pacing.odds(new) == f64::from(group == Group::Passive);
        if plan.slots[slot].pin == Pin::Free && (slot < stretch.end || ruled_out) {
            group = pacing.draw(new, random);
            tables.push((slot, blueprint.menus[spec.menu].table(group)));
        }
        new = new.then(group);
    }
    tables
}
