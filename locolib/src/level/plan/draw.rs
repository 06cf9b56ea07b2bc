//! Puts the parts of a plan together.

use super::quota::meet_quotas;
use super::slots::{Origin, Pin, Plan};
use super::types::draw_types;
use super::wishes::{draw_rationed, draw_wish};
use crate::level::blueprint::Blueprint;
use crate::level::compile::Demand;
use crate::level::ids::LinkId;
use crate::level::topology::Topology;
use crate::random::Random;

/// A plan with runs of drawn lengths and types.
pub(crate) fn draw_lengths(blueprint: &Blueprint, topology: &Topology, random: &mut Random) -> Plan {
    let mut plan = Plan::new(&blueprint.graph, topology, true, |link| topology.draw_length(link, 0, random));
    draw_runs(blueprint, topology, &mut plan, random);
    plan
}

/// Draws the types along every link.
pub(crate) fn draw_runs(blueprint: &Blueprint, topology: &Topology, plan: &mut Plan, random: &mut Random) {
    for link in topology.outcome.present_links().filter(|&link| blueprint.graph.links[link].length[1] > 0) {
        draw_run(blueprint, plan, link, random);
    }
}

#[inline]
fn draw_run(blueprint: &Blueprint, plan: &mut Plan, link: LinkId, random: &mut Random) {
    let (before, slots) = (plan.slot_of(blueprint.graph.links[link].from), plan.stretch_of(link));
    draw_types(blueprint, plan, before, slots, random);
}

/// Gives a run on a loop a new length and new types. It keeps the slots that are pinned.
pub(crate) fn redraw_run(
    blueprint: &Blueprint,
    topology: &Topology,
    plan: &mut Plan,
    link: LinkId,
    random: &mut Random,
) {
    let [least, most] = topology.lengths[link];
    if least < most {
        let pinned = plan.run_of(link).rposition(|slot| plan.slots[slot].pin != Pin::Free).map_or(0, |last| last + 1);
        plan.resize(&blueprint.graph, link, topology.draw_length(link, pinned, random));
    }
    draw_run(blueprint, plan, link, random);
}

/// Gives a plan that has its types and depths its pins and the wishes that it lacks.
/// `Err` holds a demand that it has no place for.
pub(crate) fn complete(blueprint: &Blueprint, plan: &mut Plan, random: &mut Random) -> Result<(), Demand> {
    if blueprint.rules.limits_templates {
        let counts = meet_quotas(blueprint, plan, random)?;
        draw_rationed(blueprint, plan, counts, random);
        return Ok(());
    }
    for slot in plan.slots.indices() {
        if plan.slots[slot].wish.is_none() && plan.slots[slot].origin != Origin::Spare {
            plan.slots[slot].wish = draw_wish(blueprint, plan, slot, random);
        }
    }
    Ok(())
}
