//! Draws the room that each slot wishes for.
//!
//! Rooms are drawn here, before any geometry, for the same reason as types: a search that draws until something fits
//! favours small rooms and those with many doors. A room that does not fit trades places with a later one instead.

use super::counts::Counts;
use super::slots::{Pin, Plan};
use crate::level::blueprint::Blueprint;
use crate::level::compile::Choice;
use crate::level::ids::{RoomTypeId, SlotId, VariantId};
use crate::random::Random;

/// A room for a slot by its weight and its depth, among those with doors enough.
#[inline]
pub(crate) fn draw_wish(blueprint: &Blueprint, plan: &Plan, slot: SlotId, random: &mut Random) -> Option<VariantId> {
    let planned = &plan.slots[slot];
    if !blueprint.rules.reads_depth && plan.unfit_at(&blueprint.catalogue, slot).is_empty() {
        let choice = blueprint.catalogue.types[planned.room_type].draw(random);
        if choice.capacity.hosts(planned.needs) {
            return Some(choice.variant);
        }
    }
    draw_among(blueprint, plan, slot, random, |_| true)
}

fn draw_among(
    blueprint: &Blueprint,
    plan: &Plan,
    slot: SlotId,
    random: &mut Random,
    allows: impl Fn(&Choice) -> bool,
) -> Option<VariantId> {
    let planned = &plan.slots[slot];
    let choices = &blueprint.catalogue.types[planned.room_type].choices;
    let unfit = plan.unfit_at(&blueprint.catalogue, slot);
    let weights = choices.iter().enumerate().map(|(index, choice)| {
        let allowed = choice.capacity.hosts(planned.needs) && !unfit.has(index) && allows(choice);
        if allowed { choice.wish * blueprint.rules.depth_weight(choice.template, planned.depth) } else { 0.0 }
    });
    random.weighted(weights).map(|index| choices[index].variant)
}

/// Gives every slot a wish, and a type, within the rules on uses and neighbours. Slots take their turns in a random
/// order, so a rationed room is as likely to lie late in a level as early.
pub(super) fn draw_rationed(blueprint: &Blueprint, plan: &mut Plan, mut counts: Counts, random: &mut Random) {
    let (catalogue, rules) = (&blueprint.catalogue, &blueprint.rules);
    let mut order: Vec<SlotId> = plan.rooms().collect();
    random.shuffle(&mut order);
    plan.slots.iter_mut().for_each(|slot| slot.wish = None);
    for slot in order {
        let pin = plan.slots[slot].pin;
        if rules.limits_types && pin == Pin::Free {
            let room_type = allowed_type(blueprint, plan, &counts, slot, random);
            plan.slots[slot].set_type(room_type);
        }
        let template_at = |other: SlotId| {
            let planned = &plan.slots[other];
            planned.pin.template().or(planned.wish.map(|wish| catalogue.variants[wish].template))
        };
        let allows = |&Choice { template, .. }: &Choice| match pin.template() {
            Some(pinned) => pinned == template,
            None => {
                let repeats =
                    rules.no_repeat && plan.neighbours(slot).any(|other| template_at(other) == Some(template));
                counts.templates[template] < rules.max_uses[template] && !repeats
            }
        };
        plan.slots[slot].wish = draw_among(blueprint, plan, slot, random, allows);
        if let Some(wish) = plan.slots[slot].wish {
            counts.add_room(pin, plan.slots[slot].room_type, catalogue.variants[wish].template, 1);
        }
    }
}

/// The slot's own type if the rules allow it, else one of its group, else one of the other.
fn allowed_type(blueprint: &Blueprint, plan: &Plan, counts: &Counts, slot: SlotId, random: &mut Random) -> RoomTypeId {
    let (rules, own) = (&blueprint.rules, plan.slots[slot].room_type);
    let settled = plan.neighbours(slot).map(|other| &plan.slots[other]);
    let settled = settled.filter(|other| other.pin != Pin::Free || other.wish.is_some());
    let allows = |room_type: RoomTypeId| {
        counts.types[room_type] < rules.max_type_uses[room_type]
            && !settled.clone().any(|other| rules.keeps_apart(room_type, other.room_type))
    };
    if allows(own) {
        return own;
    }
    let menu = &blueprint.menus[plan.slots[slot].menu];
    let side = menu.side(blueprint.catalogue.types[own].group);
    let drawn = [side, 1 - side].into_iter().find_map(|side| {
        let weights = menu.tables[side].iter().map(|&(other, weight)| if allows(other) { weight } else { 0.0 });
        random.weighted(weights).map(|index| menu.tables[side][index].0)
    });
    drawn.unwrap_or(own)
}

/// A prop that earlier attempts had too few markers for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shortage {
    pub prop: usize,
    /// How many attempts that were.
    pub attempts: usize,
}

impl Shortage {
    /// Draws a few more rooms for a slot, the more the longer the shortage lasts, and keeps the one with the most
    /// markers. Further on it draws types of the slot's group too.
    pub fn favour_markers(self, blueprint: &Blueprint, plan: &mut Plan, slot: SlotId, random: &mut Random) {
        let prop = &blueprint.extras.props[self.prop];
        let holds =
            |plan: &Plan| plan.slots[slot].wish.map(|wish| prop.room_for(blueprint.catalogue.variants[wish].template));
        if plan.slots[slot].pin.template().is_some() {
            return;
        }
        for draw in 0..(self.attempts / 2).min(32) {
            let (before, held) = (plan.slots[slot], holds(plan));
            if let Some(types) = plan.types_like(blueprint, slot).filter(|_| draw >= 4) {
                plan.slots[slot].set_type(random.pick(types));
            }
            plan.slots[slot].wish = draw_wish(blueprint, plan, slot, random);
            if holds(plan) <= held {
                plan.slots[slot] = before;
            }
        }
    }
}
