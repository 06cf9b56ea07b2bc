//! Sets slots aside for the rooms that must appear, so that no level comes back without one.

use super::counts::Counts;
use super::slots::{Pin, Plan};
use crate::level::blueprint::Blueprint;
use crate::level::compile::{Demand, Subject};
use crate::level::ids::{RoomTypeId, SlotId, TemplateId};
use crate::random::Random;

/// `Err` holds a demand that this plan has no place for, and that no branch or special room can meet.
pub(super) fn meet_quotas(blueprint: &Blueprint, plan: &mut Plan, random: &mut Random) -> Result<Counts, Demand> {
    let mut counts = Counts::of_pins(&blueprint.catalogue, &blueprint.rules, plan);
    for demand in &blueprint.rules.demands {
        let suits = |(menu, _)| blueprint.menus[menu].types().any(|id| demand.suits(&blueprint.catalogue, id));
        if !reserve(blueprint, plan, &mut counts, demand, random) && !blueprint.extras.menus().any(suits) {
            return Err(*demand);
        }
    }
    reserve_for_nodes(blueprint, plan, &mut counts, random);
    Ok(counts)
}

/// Gives whether there were slots enough. Those that are planned for such a room come first, so pacing seldom changes.
fn reserve(blueprint: &Blueprint, plan: &mut Plan, counts: &mut Counts, demand: &Demand, random: &mut Random) -> bool {
    let meets = |&slot: &SlotId| match (demand.subject, &plan.slots[slot]) {
        (Subject::Template(template), slot) => slot.pin == Pin::Template(template),
        (Subject::Type(room_type), slot) => slot.pin != Pin::Free && slot.room_type == room_type,
    };
    let in_range = plan.own_rooms().filter(|&slot| demand.covers(plan.slots[slot].depth));
    let mut missing = demand.count.saturating_sub(in_range.clone().filter(meets).count());
    let others = in_range.filter(|slot| !meets(slot));
    let mut options: Vec<_> =
        others.filter_map(|slot| Some((type_for(blueprint, plan, slot, demand)?.0, slot))).collect();
    random.shuffle(&mut options);
    options.sort_by_key(|&(upset, _)| upset);
    for (_, slot) in options {
        missing -= usize::from(missing > 0 && pin_for(blueprint, plan, counts, slot, demand));
    }
    missing == 0
}

/// A type under which `slot` can meet a demand, and how much that upsets the plan: not, within the group, or across.
fn type_for(blueprint: &Blueprint, plan: &Plan, slot: SlotId, demand: &Demand) -> Option<(u8, RoomTypeId)> {
    let (catalogue, planned) = (&blueprint.catalogue, &plan.slots[slot]);
    let own = planned.room_type;
    let upset = |other: RoomTypeId| {
        u8::from(other != own) + u8::from(catalogue.types[other].group != catalogue.types[own].group)
    };
    let types = blueprint.menus[planned.menu].types().filter(|&other| other == own || planned.pin == Pin::Free);
    types.filter(|&other| demand.suits(catalogue, other)).map(|other| (upset(other), other)).min()
}

/// Pins a slot so that it meets a demand, if the rules allow that.
pub(crate) fn pin_for(
    blueprint: &Blueprint,
    plan: &mut Plan,
    counts: &mut Counts,
    slot: SlotId,
    demand: &Demand,
) -> bool {
    let (rules, planned) = (&blueprint.rules, &plan.slots[slot]);
    let Some((_, room_type)) = type_for(blueprint, plan, slot, demand) else { return false };
    let clashes =
        |other: SlotId| plan.slots[other].pin != Pin::Free && rules.keeps_apart(room_type, plan.slots[other].room_type);
    let may_have_type = counts.types[room_type] < rules.max_type_uses[room_type] && !plan.neighbours(slot).any(clashes);
    let (pin, allowed) = match demand.subject {
        Subject::Template(template) => (Pin::Template(template), may_be(blueprint, plan, counts, slot, template)),
        Subject::Type(_) => (Pin::Type, planned.pin == Pin::Free),
    };
    let allowed = allowed && demand.covers(planned.depth) && (may_have_type || planned.pin != Pin::Free);
    if allowed {
        set_pin(plan, counts, slot, room_type, pin);
    }
    allowed
}

/// A node whose rooms are all rationed gets its own first, or the runs could use them up.
fn reserve_for_nodes(blueprint: &Blueprint, plan: &mut Plan, counts: &mut Counts, random: &mut Random) {
    let mut nodes: Vec<SlotId> = plan.node_slots.iter().flatten().copied().collect();
    nodes.sort_by_key(|&slot| std::cmp::Reverse(plan.edges_at(slot).count()));
    for slot in nodes {
        let (room_type, depth) = (plan.slots[slot].room_type, plan.slots[slot].depth);
        let choices = blueprint.catalogue.types[room_type].choices.iter();
        let options = choices.filter(|choice| may_be(blueprint, plan, counts, slot, choice.template));
        if options.clone().all(|choice| blueprint.rules.max_uses[choice.template] != u32::MAX) {
            let weights =
                options.clone().map(|choice| choice.weight * blueprint.rules.depth_weight(choice.template, depth));
            if let Some(choice) = random.weighted(weights).and_then(|index| { options }.nth(index)) {
                set_pin(plan, counts, slot, room_type, Pin::Template(choice.template));
            }
        }
    }
}

fn may_be(blueprint: &Blueprint, plan: &Plan, counts: &Counts, slot: SlotId, template: TemplateId) -> bool {
    let (rules, catalogue, planned) = (&blueprint.rules, &blueprint.catalogue, &plan.slots[slot]);
    planned.pin.template().is_none()
        && counts.templates[template] < rules.max_uses[template]
        && catalogue.shape(catalogue.templates[template].variant).capacity.hosts(planned.needs)
        && rules.depth_weight(template, planned.depth) > 0.0
        && !(rules.no_repeat && plan.neighbours(slot).any(|other| plan.slots[other].pin == Pin::Template(template)))
}

fn set_pin(plan: &mut Plan, counts: &mut Counts, slot: SlotId, room_type: RoomTypeId, pin: Pin) {
    let slot = &mut plan.slots[slot];
    counts.add_pin(slot, -1);
    (slot.room_type, slot.pin, slot.wish) = (room_type, pin, None);
    counts.add_pin(slot, 1);
}
