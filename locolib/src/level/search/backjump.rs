//! What to undo at a dead end.
//!
//! It is conflict-directed backjumping with a budget: either the room that is in the way goes, or one of the rooms
//! that the stuck one builds on, and the longer the stall, the more may go with it.

use smallvec::SmallVec;

use super::progress::Progress;
use super::stall::{Stall, luby};
use crate::level::ids::StepId;
use crate::level::parameters::PARAMETERS;
use crate::level::place::{Miss, Placer};
use crate::level::plan::{Order, Plan, Schedule, Task};
use crate::random::Random;

/// Gives whether a room in the way was moved. The stuck step should then have the first pick of its place.
pub(super) fn backjump(
    placer: &mut Placer<'_>,
    progress: &mut Progress,
    stall: &Stall,
    order: Order,
    stuck: StepId,
    miss: Miss,
) -> bool {
    // A line has nothing to try but going back. Branches and loops have much to try close by.
    let allowance = luby(stall.dead_ends, PARAMETERS.jump_period[usize::from(stall.line < 4)]);
    // An ear that is closed in one step has already done the work of many.
    let is_whole_ear =
        progress.schedule.steps[stuck].ear.is_some_and(|ear| progress.schedule.ears[ear].steps == (stuck..stuck + 1));
    let scale = if is_whole_ear { PARAMETERS.whole_ear_allowance } else { 1 };
    // As in the ski rental problem, it pays to undo about as much work as trying again has already lost.
    let wasted = if order == Order::DepthFirst { progress.wasted(stuck) } else { 0.0 };
    let [for_conflict, for_base] = PARAMETERS.reinvest.map(|share| (share * wasted) as usize);
    if let Miss::Space(Some(other)) = miss
        && placer.random.chance(PARAMETERS.move_conflict[order as usize])
        && progress.undo(
            placer,
            placer.plan.slots[other].step,
            scale * allowance + PARAMETERS.conflict_allowance + for_conflict,
        )
    {
        return true;
    }

    // Going back beyond the rooms in the way would change nothing.
    let dead_ends = progress.dead_ends(stuck);
    let own = luby(dead_ends, PARAMETERS.jump_period[2]);
    let bases =
        std::iter::successors(Some(stuck), |&step| base_of(placer.plan, &progress.schedule, step, placer.random));
    let bases: SmallVec<[StepId; 16]> =
        bases.skip(1).take(own.max(allowance).min(stall.span.saturating_add(1))).collect();
    let mut distance = bases.len();
    while distance > 0 {
        let limit =
            if distance <= own { scale * allowance.max(2 * dead_ends as usize) + for_base } else { scale * allowance };
        distance = if progress.undo(placer, Some(bases[distance - 1]), limit) { 0 } else { distance / 2 };
    }
    false
}

/// The step that placed the room that `step` builds on. A closing has two.
fn base_of(plan: &Plan, schedule: &Schedule, step: StepId, random: &mut Random) -> Option<StepId> {
    let hops = schedule.hops_of(step);
    let first = plan.slots[hops.first()?.from].step;
    if !matches!(schedule.steps[step].task, Task::Close(_)) {
        return first;
    }
    // The later one has less built on it.
    match (first, plan.slots[hops.last()?.to].step) {
        (Some(a), Some(b)) => Some(if random.chance(0.75) { a.max(b) } else { a.min(b) }),
        (a, b) => a.or(b),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::rig::{Rig, square};

    #[test]
    fn a_line_goes_back_by_lubys_sequence_but_not_past_the_rooms_in_the_way() {
        let undone = |dead_ends: u32, span: usize| {
            let mut rig = Rig::new(&[square(&[0, 2], false)], &[("a", "b", 11)]);
            let mut progress = Progress::new(rig.schedule.clone());
            for step in 0..12 {
                rig.take(step);
                progress.succeed(StepId::new(step));
            }
            let stall = Stall { dead_ends, span, line: 13, ..Stall::default() };
            backjump(&mut rig.placer(), &mut progress, &stall, Order::DepthFirst, StepId::new(12), Miss::Space(None));
            12 - rig.standing().len()
        };
        assert_eq!([1, 2, 3, 4, 8].map(|dead_ends| undone(dead_ends, usize::MAX)), [1, 2, 1, 4, 8]);
        assert_eq!(undone(8, 2), 3);
    }
}
