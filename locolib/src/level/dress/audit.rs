//! Holds a level against the rules that no single room can settle.

use crate::level::blueprint::Blueprint;
use crate::level::compile::Demand;
use crate::level::failure::{Cause, Rule};
use crate::level::layout::Layout;
use crate::level::plan::Plan;

/// Each demand that the standing rooms leave unmet, with the count that is still missing.
pub(super) fn owed(blueprint: &Blueprint, plan: &Plan, layout: &Layout) -> Vec<Demand> {
    let missing = |demand: &Demand| {
        let meets = plan.slots.iter().zip(&layout.spots).skip(plan.inherits_start.into()).filter(|(slot, spot)| {
            demand.is_met_by(slot.room_type, blueprint.catalogue.variants[spot.placement.variant].template, slot.depth)
        });
        Demand { count: demand.count - meets.take(demand.count).count(), ..*demand }
    };
    blueprint.rules.demands.iter().map(missing).filter(|demand| demand.count > 0).collect()
}

/// Shortcuts and joins lessen depths after rooms were chosen for them, and nodes have their types whatever the limits.
pub(crate) fn audit(blueprint: &Blueprint, plan: &Plan, layout: &Layout) -> Result<(), Cause> {
    let Blueprint { catalogue, rules, extras, .. } = blueprint;
    if let Some(branch) =
        plan.branches.iter().find(|branch| !extras.branches[branch.rule].leaves_at(plan.slots[branch.from].depth))
    {
        return Err(Cause::NoBranch(branch.rule));
    }
    if !rules.limits_templates {
        return Ok(());
    }
    if let Some(demand) = owed(blueprint, plan, layout).first() {
        return Err(Cause::Missing(demand.name(catalogue).clone()));
    }
    let mut rooms = plan.slots.iter().zip(&layout.spots).skip(plan.inherits_start.into());
    if rooms
        .any(|(slot, spot)| rules.depth_weight(catalogue.variants[spot.placement.variant].template, slot.depth) == 0.0)
    {
        return Err(Cause::Rule(Rule::DepthWeights));
    }
    let limits = [
        (&layout.counts.types.raw, &rules.max_type_uses.raw, Rule::TypeUses),
        (&layout.counts.templates.raw, &rules.max_uses.raw, Rule::Uses),
    ];
    let exceeded =
        limits.into_iter().find(|(counts, most, _)| counts.iter().zip(*most).any(|(count, most)| count > most));
    exceeded.map_or(Ok(()), |(.., rule)| Err(Cause::Rule(rule)))
}
