//! The steps that place a plan's rooms, in the order in which they are taken.

use std::ops::Range;

use super::slots::{Hop, Plan};
use crate::level::blueprint::Blueprint;
use crate::level::compile::LinkSpec;
use crate::level::ids::{EarId, EdgeId, IndexVec, LinkId, SlotId, StepId, each, index_vec};
use crate::level::parameters::PARAMETERS;
use crate::level::topology::{Leg, Stage, Topology, Way, order};

/// The other end of a loop that is being built from both ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aim {
    pub slot: SlotId,
    /// About how far the rooms that are still to come can span, and the most that they can climb.
    pub reach: f32,
    pub rise: f32,
}

#[derive(Clone, Debug)]
pub(crate) enum Task {
    /// Nothing. It keeps a place free for an ear that may be drawn longer.
    Idle,
    /// Put the start room at the origin.
    Start,
    /// Join one room to one that stands.
    Extend(Hop, Option<Aim>),
    /// Place the rooms along these of the schedule's hops, between two that stand.
    Close(Range<usize>),
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub task: Task,
    pub ear: Option<EarId>,
}

/// A path of doors that closes a loop.
#[derive(Clone, Debug)]
pub(crate) struct Ear {
    /// Its place in the topology's order, if it is made of whole links that can be drawn again.
    pub stage: Option<usize>,
    pub hops: Range<usize>,
    pub steps: Range<StepId>,
    /// About how many rooms will be built on it.
    beyond: usize,
}

/// The order of the steps that are on no loop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Order {
    /// One branch at a time, the smallest first. It is quick, and undoes little.
    #[default]
    DepthFirst,
    /// All branches at once, breadth first, so that none is walled in before it has grown.
    Spread,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Schedule {
    pub steps: IndexVec<StepId, Step>,
    pub ears: IndexVec<EarId, Ear>,
    /// Whether it follows whole links, and not the doors between rooms that were kept.
    pub is_of_links: bool,
    /// The doors of every ear, in order along it.
    hops: Vec<Hop>,
}

/// What is scheduled as a whole: one room with its load, or the ear at a stage.
#[derive(Clone, Copy)]
enum Unit {
    Room(Hop, u32),
    Ear(usize),
}

impl Schedule {
    pub fn new(blueprint: &Blueprint, topology: &Topology, plan: &mut Plan, order: Order) -> Self {
        let mut schedule = Self { is_of_links: true, ..Self::beginning(plan, true) };
        let add = |schedule: &mut Self, plan: &mut Plan, unit| match (unit, &topology.order[..]) {
            (Unit::Room(hop, load), _) => schedule.add_room(plan, hop, load),
            (Unit::Ear(stage), stages) => schedule.add_links(blueprint, plan, stage, &stages[stage]),
        };
        if order == Order::DepthFirst {
            units(plan, &topology.order, Plan::edges_of, |plan, unit| add(&mut schedule, plan, unit));
        } else {
            spread(blueprint, plan, &topology.order).into_iter().for_each(|unit| add(&mut schedule, plan, unit));
        }
        schedule
    }

    /// For a plan of which some rooms already stand. They cut links anywhere, so each door is a way of its own.
    pub fn around(blueprint: &Blueprint, plan: &mut Plan, mut standing: Vec<bool>) -> Self {
        let mut schedule = Self::beginning(plan, !std::mem::replace(&mut standing[0], true));
        let ways = plan.edges.iter_enumerated().map(|(id, edge)| Way {
            id,
            ends: edge.ends.map(SlotId::index),
            doors: 1,
            cost: 1,
        });
        let stages = order(&ways.collect::<Vec<_>>(), standing, &[]);
        units(
            plan,
            &stages,
            |_, edge| edge..edge + 1,
            |plan, unit| match unit {
                Unit::Room(hop, load) => schedule.add_room(plan, hop, load),
                Unit::Ear(stage) => {
                    let start = schedule.hops.len();
                    schedule.hops.extend(legs_of(&stages[stage]).iter().map(|leg| plan.hop(leg.way, leg.forward)));
                    let (hops, first) = (start..schedule.hops.len(), schedule.steps.next_idx());
                    schedule.add_ear(blueprint, plan, Ear { stage: None, hops, steps: first..first, beyond: 0 });
                }
            },
        );
        schedule
    }

    fn beginning(plan: &mut Plan, with_start: bool) -> Self {
        let mut steps = IndexVec::with_capacity(plan.edges.len() + 1);
        let start = Step { task: Task::Start, ear: None };
        plan.slots[SlotId::START].step = with_start.then(|| steps.push(start));
        Self { steps, ..Self::default() }
    }

    #[inline]
    fn add_room(&mut self, plan: &mut Plan, hop: Hop, load: u32) {
        let step = Some(self.steps.push(Step { task: Task::Extend(hop, None), ear: None }));
        (plan.slots[hop.to].step, plan.edges[hop.edge].step) = (step, step);
        plan.slots[hop.to].load = load;
    }

    /// Sets hops and steps aside for the longest that the ear can be drawn.
    fn add_links(&mut self, blueprint: &Blueprint, plan: &mut Plan, index: usize, stage: &Stage<LinkId>) {
        let (legs, &(Stage::Ear(_, beyond) | Stage::Stub(_, beyond) | Stage::Rest(_, beyond))) =
            (legs_of(stage), stage);
        let links = legs.iter().map(|leg| &blueprint.graph.links[leg.way]);
        let run_types = |link: &LinkSpec| blueprint.menus[link.menu].types();
        let varies = links.clone().any(|link| link.length[0] < link.length[1] || run_types(link).count() > 1);
        let nodes =
            links.clone().flat_map(|link| [link.from, link.to]).map(|node| blueprint.graph.nodes[node].room_type);
        let slides = || nodes.chain(links.flat_map(run_types)).any(|id| blueprint.catalogue.types[id].slides);
        let doors: usize = legs.iter().map(|leg| plan.capacity_of(leg.way) + 1).sum();
        let in_steps = varies && (doors > PARAMETERS.closing_rooms[0] + 1 || slides());

        let start = self.hops.len();
        self.hops.extend(hops_along(plan, legs));
        let hops = start..self.hops.len();
        self.hops.resize(start + doors, self.hops[start]);
        let first = self.steps.next_idx();
        let steps = first..first + if in_steps { doors } else { 0 };
        self.add_ear(blueprint, plan, Ear { stage: varies.then_some(index), hops, steps, beyond });
    }

    fn add_ear(&mut self, blueprint: &Blueprint, plan: &mut Plan, ear: Ear) {
        let ear = self.ears.push(ear);
        self.lay_out(blueprint, plan, ear);
        self.ears[ear].steps.end = self.steps.next_idx();
    }

    /// Follows the new lengths and types of an ear's links. None of its steps may be done.
    pub fn follow_ear(&mut self, blueprint: &Blueprint, plan: &mut Plan, ear: EarId, legs: &[Leg<LinkId>]) {
        let hops = &mut self.ears[ear].hops;
        hops.end = hops.start;
        for hop in hops_along(plan, legs) {
            self.hops[hops.end] = hop;
            hops.end += 1;
        }
        self.lay_out(blueprint, plan, ear);
    }

    /// Grows an ear from both ends in turn, until what is left between them can be solved at once.
    /// The two arms meet in the open, not at a crowded room.
    fn lay_out(&mut self, blueprint: &Blueprint, plan: &mut Plan, ear: EarId) {
        let Ear { hops: mut open, steps, beyond, .. } = self.ears[ear].clone();
        // Its ends may be any room that lets it close.
        [self.hops[open.start].from, self.hops[open.end - 1].to]
            .into_iter()
            .for_each(|end| plan.slots[end].wish = None);
        self.hops[open.start + 1..open.end]
            .iter()
            .for_each(|hop| plan.slots[hop.from].load = (open.len() - 1 + beyond) as u32);
        let spec = |plan: &Plan, slot: SlotId| &blueprint.catalogue.types[plan.slots[slot].room_type];
        let between = self.hops[open.start + 1..open.end].iter().map(|hop| spec(plan, hop.from));
        let mut sliders = between.clone().filter(|spec| spec.slides).count();
        let (mut reach, mut rise) =
            between.fold((0.0, 0.0), |(reach, rise), spec| (reach + spec.stride, rise + spec.rise));
        let ends_slide =
            [self.hops[open.start].from, self.hops[open.end - 1].to].iter().any(|&end| spec(plan, end).slides);
        let most = PARAMETERS.closing_rooms[usize::from(sliders > 0 || ends_slide)];

        let (mut at, mut from_front) = (steps.start, true);
        while sliders > PARAMETERS.closing_sliders || open.len() > most + 1 {
            let (first, last) = (self.hops[open.start], self.hops[open.end - 1]);
            let (hop, other) = if from_front { (first, last.to) } else { (last.reversed(), first.from) };
            open = if from_front { open.start + 1..open.end } else { open.start..open.end - 1 };
            let spec = spec(plan, hop.to);
            (reach, rise) = (reach - spec.stride, rise - spec.rise);
            self.set(at, ear, Task::Extend(hop, Some(Aim { slot: other, reach: reach as f32, rise: rise as f32 })));
            (plan.slots[hop.to].step, plan.edges[hop.edge].step) = (Some(at), Some(at));
            at += 1;
            // An arm that ends on a sliding door leaves the most slack, so a corridor takes its room along.
            from_front ^= spec.slides || sliders <= PARAMETERS.closing_sliders;
            sliders -= usize::from(spec.slides);
        }
        for (index, hop) in self.hops[open.clone()].iter().enumerate() {
            plan.edges[hop.edge].step = Some(at);
            if index > 0 {
                plan.slots[hop.from].step = Some(at);
            }
        }
        self.set(at, ear, Task::Close(open));
        each(at + 1..steps.end).for_each(|idle| self.set(idle, ear, Task::Idle));
    }

    fn set(&mut self, at: StepId, ear: EarId, task: Task) {
        let step = Step { task, ear: Some(ear) };
        match self.steps.get_mut(at) {
            Some(old) => *old = step,
            None => drop(self.steps.push(step)),
        }
    }

    pub fn hops_of_ear(&self, ear: EarId) -> &[Hop] {
        &self.hops[self.ears[ear].hops.clone()]
    }

    /// The doors that a step makes.
    #[inline]
    pub fn hops_of(&self, step: StepId) -> &[Hop] {
        match &self.steps[step].task {
            Task::Idle | Task::Start => &[],
            Task::Extend(hop, _) => std::slice::from_ref(hop),
            Task::Close(hops) => &self.hops[hops.clone()],
        }
    }

    /// The rooms that a step places.
    #[inline]
    pub fn slots_of(&self, step: StepId) -> impl Iterator<Item = SlotId> {
        let (task, hops) = (&self.steps[step].task, self.hops_of(step));
        let placed = &hops[..hops.len() - usize::from(matches!(task, Task::Close(_)))];
        placed.iter().map(|hop| hop.to).chain(matches!(task, Task::Start).then_some(SlotId::START))
    }
}

pub(crate) fn legs_of<Id>(stage: &Stage<Id>) -> &[Leg<Id>] {
    match stage {
        Stage::Ear(legs, _) => legs,
        Stage::Stub(leg, _) | Stage::Rest(leg, _) => std::slice::from_ref(leg),
    }
}

#[inline]
fn nth_hop(plan: &Plan, edges: &Range<EdgeId>, forward: bool, index: usize) -> Hop {
    plan.hop(if forward { edges.start + index } else { edges.end - (index + 1) }, forward)
}

fn hops_along(plan: &Plan, legs: &[Leg<LinkId>]) -> impl Iterator<Item = Hop> {
    legs.iter().flat_map(move |leg| {
        let edges = plan.edges_of(leg.way);
        (0..each(edges.clone()).len()).map(move |index| nth_hop(plan, &edges, leg.forward, index))
    })
}

/// Visits the units of some stages, in their order.
#[inline]
fn units<Id: Copy>(
    plan: &mut Plan,
    stages: &[Stage<Id>],
    edges_of: impl Fn(&Plan, Id) -> Range<EdgeId>,
    mut visit: impl FnMut(&mut Plan, Unit),
) {
    for (index, stage) in stages.iter().enumerate() {
        let (Stage::Stub(leg, beyond) | Stage::Rest(leg, beyond)) = stage else {
            visit(plan, Unit::Ear(index));
            continue;
        };
        let edges = edges_of(plan, leg.way);
        let doors = each(edges.clone()).len();
        let stub = PARAMETERS.stub.min(doors);
        for index in if matches!(stage, Stage::Stub(..)) { 0..stub } else { stub..doors } {
            let hop = nth_hop(plan, &edges, leg.forward, index);
            visit(plan, Unit::Room(hop, (beyond + doors - index) as u32));
        }
    }
}

/// The units by the time at which they come if every branch grows at once.
fn spread(blueprint: &Blueprint, plan: &mut Plan, stages: &[Stage<LinkId>]) -> Vec<Unit> {
    let mut ready: IndexVec<SlotId, u32> = index_vec![0; plan.slots.len()];
    let mut timed = Vec::with_capacity(plan.edges.len());
    units(plan, stages, Plan::edges_of, |plan, unit| match unit {
        Unit::Room(hop, _) => {
            // A node at the end of a run has its doors claimed at once.
            let wait = u32::from(plan.slots[hop.from].is_fork() || !plan.slots[hop.to].is_fork());
            ready[hop.to] = ready[hop.from] + wait;
            timed.push((ready[hop.from], unit));
        }
        Unit::Ear(stage) => {
            let legs = legs_of(&stages[stage]);
            let node = |leg: &Leg<LinkId>, forward| plan.slot_of(blueprint.graph.links[leg.way].head(forward));
            let time = ready[node(&legs[0], !legs[0].forward)];
            legs.iter().for_each(|leg| ready[node(leg, leg.forward)] = time);
            timed.push((time, unit));
        }
    });
    timed.sort_by_key(|&(time, _)| time);
    timed.into_iter().map(|(_, unit)| unit).collect()
}
