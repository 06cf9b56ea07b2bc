//! Which steps are done, and undoing one with all that was built on it.

use crate::level::ids::{IndexVec, StepId, index_vec};
use crate::level::parameters::PARAMETERS;
use crate::level::place::Placer;
use crate::level::plan::{Schedule, Task};

#[derive(Clone, Copy, Default)]
struct State {
    done: bool,
    /// Its dead ends since it last succeeded.
    dead_ends: u32,
    /// All its dead ends, and the times that a backjump went back to it.
    blame: u32,
    /// The work that it has taken since it last succeeded.
    work: u32,
    /// The work that it took to succeed, as a running mean.
    cost: u32,
}

#[derive(Default)]
pub(super) struct Progress {
    pub schedule: Schedule,
    states: IndexVec<StepId, State>,
    /// How many steps are done.
    pub done: usize,
    /// Every step before this one is done.
    first_open: usize,
    /// The steps that are being undone.
    undoing: Vec<StepId>,
}

impl Progress {
    pub fn new(schedule: Schedule) -> Self {
        Self { states: index_vec![State::default(); schedule.steps.len()], schedule, ..Self::default() }
    }

    pub fn steps(&self) -> usize {
        self.states.len()
    }

    #[inline]
    pub fn is_done(&self, step: StepId) -> bool {
        self.states[step].done
    }

    #[inline]
    pub fn dead_ends(&self, step: StepId) -> u32 {
        self.states[step].dead_ends
    }

    #[inline]
    pub fn blame(&self, step: StepId) -> u32 {
        self.states[step].blame
    }

    /// The first step that is not done. There must be one.
    #[inline]
    pub fn next(&mut self) -> StepId {
        while self.is_done(StepId::new(self.first_open)) {
            self.first_open += 1;
        }
        StepId::new(self.first_open)
    }

    #[inline]
    pub fn spend(&mut self, step: StepId, work: u64) {
        self.states[step].work = self.states[step].work.saturating_add(work as u32);
    }

    /// How many rooms could have been placed for the work that a step has spent in vain.
    pub fn wasted(&self, step: StepId) -> f64 {
        f64::from(self.states[step].work) / f64::from(PARAMETERS.room_work)
    }

    #[inline]
    pub fn succeed(&mut self, step: StepId) {
        let State { blame, work, cost, .. } = self.states[step];
        let cost = if cost == 0 { work } else { cost - cost / 4 + work / 4 };
        self.states[step] = State { done: true, dead_ends: 0, blame, work: 0, cost };
        self.done += 1;
    }

    pub fn fail(&mut self, step: StepId) {
        self.states[step].dead_ends += 1;
        self.states[step].blame += 1;
    }

    /// Undoes a step and every step that builds on it, unless doing them again would cost more than
    /// `limit` single rooms.
    /// Rooms elsewhere stay, so other loops stay closed. Gives whether it did.
    pub fn undo(&mut self, placer: &mut Placer<'_>, step: Option<StepId>, limit: usize) -> bool {
        let Some(first) = step.filter(|&step| self.is_done(step) && self.mark(placer, step, limit)) else {
            return false;
        };
        for &step in self.undoing.iter().rev() {
            self.schedule.hops_of(step).iter().for_each(|hop| placer.layout.part(placer.plan, hop.edge));
            self.schedule.slots_of(step).for_each(|slot| placer.take(slot));
        }
        self.states[first].blame += 1;
        self.done -= self.undoing.len();
        self.first_open = self.first_open.min(first.index());
        true
    }

    fn mark(&mut self, placer: &Placer<'_>, first: StepId, limit: usize) -> bool {
        let (plan, closing_cost) =
            (&*placer.plan, PARAMETERS.closing_cost[usize::from(placer.catalogue().has_sliding)]);
        let Self { schedule, states, undoing, .. } = self;
        undoing.clear();
        undoing.push(first);
        states[first].done = false;
        let (mut next, mut cost) = (0, 0);
        while let Some(&step) = undoing.get(next) {
            cost += match schedule.steps[step].task {
                Task::Close(_) => (states[step].cost / PARAMETERS.room_work).clamp(1, closing_cost) as usize,
                _ => 1,
            };
            if cost > limit {
                undoing.iter().for_each(|&step| states[step].done = true);
                return false;
            }
            next += 1;
            for slot in schedule.slots_of(step) {
                let later = plan.edges_at(slot).filter_map(|edge| plan.edges[edge].step);
                undoing.extend(later.filter(|&later| std::mem::take(&mut states[later].done)));
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::rig::{Rig, square};

    /// ```text
    /// 4 - 0 - 1 - 2 - 3
    /// ```
    #[test]
    fn a_step_goes_with_what_was_built_on_it_or_not_at_all() {
        let mut rig = Rig::new(&[square(&[0, 2], false)], &[("a", "b", 2), ("a", "c", 0)]);
        let mut progress = Progress::new(rig.schedule.clone());
        for step in 0..5 {
            rig.take(step);
            progress.succeed(StepId::new(step));
        }
        let step = rig.plan.slots.raw[1].step;
        assert!(!progress.undo(&mut rig.placer(), step, 2));
        assert_eq!((progress.done, rig.standing().len()), (5, 5));
        assert!(progress.undo(&mut rig.placer(), step, 3));
        assert_eq!((Some(progress.next()), rig.standing()), (step, vec![0, 4]));
    }
}
