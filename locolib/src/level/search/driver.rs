//! One attempt at placing a plan.

use super::backjump::backjump;
use super::explain;
use super::progress::Progress;
use super::redraw::{DepthsMoved, redraw_ear, redraw_stretch};
use super::stall::{Stall, luby};
use super::steering::Steering;
use crate::level::failure::{Failure, Rule};
use crate::level::ids::{EarId, LinkId, SlotId, StepId};
use crate::level::layout::Layout;
use crate::level::parameters::PARAMETERS;
use crate::level::place::{Extension, Log, Miss, Placer, Scratch, Tactics, close, extend, start};
use crate::level::plan::{Order, Origin, Pin, Schedule, Task, legs_of};
use crate::level::topology::{Stage, Topology};

/// The attempt is given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Restart {
    /// The same lengths, types and wishes are placed again, in this order.
    SamePlan(Order),
    NewPlan,
}

#[derive(Default)]
pub(crate) struct Search {
    progress: Progress,
    /// The most steps that were ever done at once.
    best: usize,
    stall: Stall,
    /// The dead ends of the whole attempt that were on no loop.
    dead_ends: usize,
    /// The work that was done when the attempt began, and when the stall did.
    began_at: u64,
    grew_at: u64,
    /// The step in hand.
    current: Option<StepId>,
    /// A step that has just had a room moved out of its way.
    urgent: Option<StepId>,
    /// Set when an ear's new lengths have spoilt the rooms that stand.
    depths_moved: bool,
    steering: Steering,
    scratch: Scratch,
}

impl Search {
    /// A repeated attempt begins as if in a stall, so that it does not begin the same way.
    pub fn new(schedule: Schedule, order: Order, log: &Log) -> Self {
        let stall = Stall { dead_ends: (log.effort.restarts > 0).into(), ..Stall::default() };
        Self {
            progress: Progress::new(schedule),
            stall,
            began_at: log.work,
            grew_at: log.work,
            steering: Steering::new(order),
            ..Self::default()
        }
    }

    #[inline]
    pub fn is_complete(&self) -> bool {
        self.progress.done == self.progress.steps()
    }

    /// The most steps that were ever done at once, and how many there are.
    pub fn furthest(&self) -> (usize, usize) {
        (self.best, self.progress.steps())
    }

    /// How many steps are done.
    pub fn done(&self) -> usize {
        self.progress.done
    }

    /// A link of the last loop that the search came to, unless it was built around rooms that were kept.
    pub fn stalled_loop(&self, topology: &Topology) -> Option<LinkId> {
        let (schedule, frontier) = (&self.progress.schedule, self.stall.frontier?);
        let ears = topology.order.iter().filter(|stage| matches!(stage, Stage::Ear(..)));
        let begun = schedule.ears.iter().zip(ears).take_while(|(ear, _)| ear.steps.start <= frontier);
        let is_in_order = schedule.is_of_links && self.order() == Order::DepthFirst;
        begun.last().filter(|_| is_in_order).map(|(_, stage)| legs_of(stage)[0].way)
    }

    pub fn order(&self) -> Order {
        self.steering.order
    }

    /// Takes the urgent step if it can be taken, and else the first that is not done.
    #[inline]
    pub fn advance(&mut self, placer: &mut Placer<'_>) -> Result<(), Miss> {
        let urgent = self.urgent.take().filter(|&step| self.can_take(placer.layout, step));
        let step = urgent.unwrap_or_else(|| self.progress.next());
        self.current = Some(step);
        let (stall, ear) = (self.stall.dead_ends, self.progress.schedule.steps[step].ear);
        placer.tactics = Tactics::default();
        placer.tactics.stall = stall;
        placer.tactics.dead_ends = self.progress.dead_ends(step);
        placer.tactics.substitute = ear.is_some() || placer.topology.is_tangled;
        placer.tactics.ignore_weights = stall >= PARAMETERS.ignore_weights_after && placer.random.chance(0.5);
        placer.tactics.shuns_awkward_forks = placer.topology.is_tangled && placer.log.effort.restarts > 0;
        let before = placer.log.work;
        placer.log.work += 1;
        placer.log.refusals.clear();
        let outcome = match self.progress.schedule.steps[step].task {
            Task::Idle => Ok(()),
            Task::Start => start(placer),
            Task::Extend(hop, aim) => {
                let (is_in_run, blame) =
                    (!matches!(placer.plan.slots[hop.to].origin, Origin::Node(_)), self.progress.blame(step));
                let [at_node, in_run] = PARAMETERS.substitute_after;
                placer.tactics.substitute |= blame >= if is_in_run { in_run } else { at_node };
                placer.tactics.blame = blame;
                placer.tactics.ignore_weights &= placer.tactics.substitute;
                if let Some((steer, substitute)) =
                    ear.is_none().then(|| self.steering.steer(placer, &self.progress, hop, stall)).flatten()
                {
                    placer.tactics.steer = Some(steer);
                    placer.tactics.substitute |= substitute;
                }
                let later = if ear.is_none() { &self.progress.schedule.steps.raw[step.index() + 1..] } else { &[] };
                extend(placer, Extension { hop, door: None, aim, later })
            }
            Task::Close(_) => self.close(placer, step, ear),
        };
        self.progress.spend(step, placer.log.work - before);
        outcome?;
        self.progress.succeed(step);
        if self.progress.done > self.best {
            (self.best, self.stall) = (self.progress.done, Stall::default());
            self.grew_at = placer.log.work;
            if self.best.is_multiple_of(PARAMETERS.ease_after) {
                self.steering.ease();
            }
        }
        Ok(())
    }

    /// An ear that is closed in one step takes other lengths and types until it finds some that close.
    fn close(&mut self, placer: &mut Placer<'_>, step: StepId, ear: Option<EarId>) -> Result<(), Miss> {
        let is_whole = |&ear: &EarId| {
            let ear = &self.progress.schedule.ears[ear];
            ear.stage.is_some() && ear.steps == (step..step + 1)
        };
        let Some(ear) = ear.filter(is_whole) else {
            return close(placer, self.progress.schedule.hops_of(step), &mut self.scratch);
        };
        // In a stall, the lengths that closed this ear before may be why a later one cannot close.
        let mut keeps_lengths = self.stall.dead_ends < 2 || placer.random.chance(0.5);
        let (mut miss, [least, most]) = (Miss::Space(None), PARAMETERS.ear_draws);
        let until = placer.log.work + PARAMETERS.ear_work;
        for draw in 0..most {
            if draw >= least && placer.log.work >= until {
                break;
            }
            if !std::mem::take(&mut keeps_lengths) && redraw_ear(placer, &mut self.progress, ear).is_err() {
                self.depths_moved = true;
                break;
            }
            match close(placer, self.progress.schedule.hops_of(step), &mut self.scratch) {
                Ok(()) => return Ok(()),
                Err(Miss::Space(Some(other))) if placer.layout.stands(other) => miss = Miss::Space(Some(other)),
                Err(_) => {}
            }
        }
        Err(miss)
    }

    fn can_take(&self, layout: &Layout, step: StepId) -> bool {
        match (&self.progress.schedule.steps[step].task, self.progress.schedule.hops_of(step)) {
            (Task::Extend(hop, aim), _) => layout.stands(hop.from) && aim.is_none_or(|aim| layout.stands(aim.slot)),
            (_, hops) => {
                hops.first().zip(hops.last()).is_none_or(|(a, b)| layout.stands(a.from) && layout.stands(b.to))
            }
        }
    }

    /// Backs out of the step that just failed.
    pub fn retreat(&mut self, placer: &mut Placer<'_>, miss: Miss) -> Option<Restart> {
        let step = self.current?;
        let stuck = explain::stuck_slot(&self.progress.schedule, step);
        placer.log.effort.dead_ends += 1;
        let dead_end = placer.log.recording.then(|| explain::dead_end(placer, &self.progress.schedule, step));
        placer.log.events.extend(dead_end);
        self.count_dead_end(placer, step, stuck, miss);
        if let Some(restart) = self.hopeless(placer) {
            return Some(restart);
        }
        match self.redraw_stalled_ear(placer) {
            Err(DepthsMoved) => return Some(Restart::SamePlan(self.order())),
            Ok(true) => {}
            Ok(false) if redraw_stretch(placer, &mut self.progress, &self.stall, stuck, miss) => {}
            Ok(false) => {
                self.urgent =
                    backjump(placer, &mut self.progress, &self.stall, self.steering.order, step, miss).then_some(step);
            }
        }
        None
    }

    fn count_dead_end(&mut self, placer: &Placer<'_>, step: StepId, stuck: SlotId, miss: Miss) {
        let slot = &placer.plan.slots[stuck];
        let line = match slot.origin {
            _ if self.progress.schedule.steps[step].ear.is_some() => 0,
            _ if placer.topology.forks == 0 => self.progress.steps(),
            Origin::Run(link) => placer.plan.run_of(link).len(),
            _ => 0,
        };
        self.progress.fail(step);
        self.stall.add(placer.plan, step, miss, line);
        self.dead_ends += usize::from(self.progress.schedule.steps[step].ear.is_none());
        let at_risk = self.stall.line >= PARAMETERS.long_line || slot.depth as usize >= 2 * PARAMETERS.long_line;
        let is_due = match placer.seam {
            Some(_) if placer.topology.forks < PARAMETERS.spread_forks => {
                self.stall.dead_ends >= PARAMETERS.steer_section_after
            }
            _ => at_risk && self.stall.dead_ends >= PARAMETERS.steer_after,
        };
        if is_due && self.stall.dead_ends.is_power_of_two() {
            self.steering.tighten();
        }
    }

    fn hopeless(&self, placer: &Placer<'_>) -> Option<Restart> {
        let (stall, steps) = (self.stall.dead_ends as usize, self.progress.steps());
        if self.depths_moved {
            return Some(Restart::SamePlan(self.order()));
        }
        let is_crowded = placer.topology.forks >= PARAMETERS.spread_forks
            && !placer.topology.is_tangled
            && self.dead_ends as f64 >= PARAMETERS.spread_after[0] + PARAMETERS.spread_after[1] * self.best as f64;
        if is_crowded && self.order() == Order::DepthFirst && self.progress.schedule.is_of_links {
            return Some(Restart::SamePlan(Order::Spread));
        }
        let restarts = placer.log.effort.restarts as u32;
        if self.order() == Order::Spread && stall >= (PARAMETERS.spread_restart + steps / 4) * luby(restarts, 2) {
            return Some(if restarts % 8 == 7 { Restart::NewPlan } else { Restart::SamePlan(Order::Spread) });
        }
        if !self.progress.schedule.ears.is_empty() && placer.log.work - self.grew_at > self.work_for_stall(placer) {
            return Some(Restart::NewPlan);
        }
        // Pins may be what cannot fit, and only a new plan moves them.
        let [usual, pinned] = PARAMETERS.restart_after.map(|stall| stall + 4 * steps);
        let has_pins = || placer.plan.slots.iter().any(|slot| matches!(slot.pin, Pin::Template(_)));
        let around_kept = !self.progress.schedule.is_of_links && !self.progress.schedule.ears.is_empty();
        let is_hopeless =
            stall >= usual || (stall == pinned && has_pins()) || (around_kept && stall >= PARAMETERS.restart_after[1]);
        is_hopeless.then_some(Restart::NewPlan)
    }

    /// The work that a stall may take in a level with loops. How long a tangle takes has a heavy tail, which beginning
    /// again cuts off.
    fn work_for_stall(&self, placer: &Placer<'_>) -> u64 {
        let (catalogue, restarts) = (placer.catalogue(), placer.log.effort.restarts as u32);
        let doors = usize::from(catalogue.has_sliding);
        let lacks_embedding = restarts == 0 && placer.topology.has_chord && !catalogue.has_sliding && !catalogue.climbs;
        let for_room = if lacks_embedding { PARAMETERS.untangle_work } else { PARAMETERS.restart_work[doors] };
        let allowed =
            for_room * (placer.topology.typical_rooms * luby(restarts, PARAMETERS.restart_period[doors])) as u64;
        // The rooms that stand are not given up for a stall that has cost less than they did.
        allowed.max((PARAMETERS.restart_worth * (self.grew_at - self.began_at) as f64) as u64)
    }

    /// An ear of several steps is drawn again now and then, as its lengths may not add up. Gives whether one was.
    fn redraw_stalled_ear(&mut self, placer: &mut Placer<'_>) -> Result<bool, DepthsMoved> {
        let schedule = &self.progress.schedule;
        let Some(ear) = self.stall.frontier.and_then(|step| schedule.steps[step].ear) else { return Ok(false) };
        let steps = &schedule.ears[ear].steps;
        let period = (PARAMETERS.redraw_ear_after + schedule.hops_of_ear(ear).len() / 2) as u32 | 1;
        let is_due = schedule.ears[ear].stage.is_some()
            && steps.start + 1 < steps.end
            && self.stall.dead_ends.is_multiple_of(period);
        if is_due {
            self.stall.frontier = Some(steps.start);
            redraw_ear(placer, &mut self.progress, ear)?;
        }
        Ok(is_due)
    }

    /// Explains the step that just failed, for which `rule` is to blame if any is.
    pub fn failure(&self, placer: &Placer<'_>, seed: u64, rule: Option<Rule>) -> Failure {
        explain::failure(placer, &self.progress.schedule, self.current.unwrap_or(StepId::new(0)), seed, rule)
    }
}
