//! Draws part of the plan again, when undoing rooms has not helped.
//!
//! This comes late, because it favours what fits easily and so skews the pacing.

use super::progress::Progress;
use super::stall::{Stall, luby};
use crate::level::ids::{EarId, SlotId, each};
use crate::level::parameters::PARAMETERS;
use crate::level::place::{Miss, Placer};
use crate::level::plan::{Pin, Redraw, draw_wish, legs_of, redraw, redraw_run};
use crate::level::trace::Event;

/// Now and then draws the types around the stall again. Gives whether any changed.
pub(super) fn redraw_stretch(
    placer: &mut Placer<'_>,
    progress: &mut Progress,
    stall: &Stall,
    stuck: SlotId,
    miss: Miss,
) -> bool {
    let [usual, in_long_line, of_misfits] = PARAMETERS.redraw_period;
    let frontier = || stall.frontier.and_then(|step| progress.schedule.slots_of(step).next()).unwrap_or(stuck);
    let (slot, count, period) = match miss {
        Miss::Template(slot) => (slot, stall.misfits, 1),
        Miss::Door => (stuck, stall.misfits, of_misfits),
        Miss::Space(_) => {
            (frontier(), stall.dead_ends, if stall.line >= PARAMETERS.long_line { in_long_line } else { usual })
        }
    };
    // The long backjumps come at multiples of the period, so this comes just before one and does not replace it.
    if count % period != period - 1 {
        return false;
    }
    let round = count / period;
    let how = match miss {
        Miss::Template(_) => Redraw { reach: 0, regroup: round >= 6, evenly: true },
        Miss::Door => Redraw { reach: 1, regroup: round >= 2, evenly: true },
        Miss::Space(_) => Redraw {
            reach: (2 * luby(round + 1, 1)).min(stall.span.max(2)).min(64),
            regroup: round >= 3,
            evenly: round % 4 == 2,
        },
    };
    // A node cannot change, but the room before it can.
    let near =
        [slot].into_iter().chain(placer.plan.neighbours(slot)).find(|&slot| placer.plan.slots[slot].pin == Pin::Free);
    let changed = near.map(|slot| redraw(placer.blueprint, placer.plan, slot, how, placer.random)).unwrap_or_default();
    for &slot in &changed {
        placer.plan.slots[slot].wish = draw_wish(placer.blueprint, placer.plan, slot, placer.random);
        placer.log.effort.redraws += 1;
        placer.log.record(|| Event::Redrawn(slot.index()));
        progress.undo(placer, placer.plan.slots[slot].step, usize::MAX);
    }
    !changed.is_empty()
}

/// The new lengths changed a depth that a rule has already been asked about.
pub(super) struct DepthsMoved;

/// Undoes an ear, and draws the lengths and types of its runs again. Every other loop stays closed.
pub(super) fn redraw_ear(placer: &mut Placer<'_>, progress: &mut Progress, ear: EarId) -> Result<(), DepthsMoved> {
    let Some(stage) = progress.schedule.ears[ear].stage else { return Ok(()) };
    for step in each(progress.schedule.ears[ear].steps.clone()) {
        progress.undo(placer, Some(step), usize::MAX);
    }
    let (blueprint, legs) = (placer.blueprint, legs_of(&placer.topology.order[stage]));
    legs.iter().for_each(|leg| redraw_run(blueprint, placer.topology, placer.plan, leg.way, placer.random));
    progress.schedule.follow_ear(blueprint, placer.plan, ear, legs);
    placer.log.effort.redraws += 1;
    placer.log.work += progress.schedule.hops_of_ear(ear).len() as u64;
    if blueprint.rules.reads_depth || !placer.custom.is_empty() { measure_depths(placer) } else { Ok(()) }
}

fn measure_depths(placer: &mut Placer<'_>) -> Result<(), DepthsMoved> {
    let before: Vec<u32> = placer.plan.slots.iter().map(|slot| slot.depth).collect();
    placer.plan.measure_depths();
    placer.log.work += before.len() as u64 / 8;
    let (plan, layout, rules) = (&*placer.plan, &*placer.layout, &placer.blueprint.rules);
    let holds = |slot: SlotId| {
        let (old, new, pin) = (before[slot.index()], plan.slots[slot].depth, plan.slots[slot].pin);
        let standing =
            layout.stands(slot).then(|| placer.catalogue().variants[layout.placement(slot).variant].template);
        let still_demanded = rules.demands.iter().all(|demand| !demand.covers(old) || demand.covers(new));
        old == new
            || (standing.is_none() || placer.custom.is_empty())
                && (pin.template().is_none() || still_demanded)
                && standing.or(pin.template()).is_none_or(|template| rules.depth_weight(template, new) > 0.0)
    };
    if plan.rooms().all(holds) { Ok(()) } else { Err(DepthsMoved) }
}
