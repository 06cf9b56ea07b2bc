//! Side branches: rows of rooms on unused exits.
//!
//! A branch keeps its length, and as long as it can its types and rooms. What it gives up is its place: where it
//! does not fit, it tries another exit.

use super::audit::owed;
use super::numbers::BranchOrder;
use super::shortcut::rejoin;
use super::zones::Zones;
use crate::level::compile::Demand;
use crate::level::failure::Cause;
use crate::level::ids::{BranchId, SlotId, each};
use crate::level::parameters::PARAMETERS;
use crate::level::place::{Extension, Placer, Scratch, Steer, Tactics, extend};
use crate::level::plan::{Shortage, draw_types, draw_wish, pin_for};
use crate::level::search::luby;
use crate::random::Random;
use crate::rooms::DoorId;

/// How far a branch has given way. Each round tries some exits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Round {
    AsDrawn,
    AnyRooms,
    AnyTypes,
}

const ROUNDS: [Round; 4] = [Round::AsDrawn, Round::AnyRooms, Round::AnyTypes, Round::AnyTypes];

pub(crate) struct Branches {
    /// Those that are still to be built, the next one last.
    orders: Vec<BranchOrder>,
    /// The unused exits that the rule in hand may leave by.
    exits: Vec<(SlotId, DoorId)>,
    rule: Option<usize>,
    /// The round of the branch in hand, and how many exits it has tried in it. Those are at the front.
    round: usize,
    tried: usize,
    /// The stream that draws its types and wishes, from the beginning at each exit.
    draws: Random,
    /// Only there if a rule rejoins.
    zones: Option<Zones>,
    /// What the links could not provide.
    owed: Vec<Demand>,
    shortage: Option<Shortage>,
    scratch: Scratch,
}

impl Branches {
    pub fn new(placer: &mut Placer<'_>, orders: &[BranchOrder], shortage: Option<Shortage>) -> Self {
        let blueprint = placer.blueprint;
        let rejoins = orders.iter().any(|order| blueprint.extras.branches[order.rule].rejoin.is_some());
        Self {
            orders: orders.iter().rev().copied().collect(),
            exits: Vec::new(),
            rule: None,
            round: 0,
            tried: 0,
            draws: placer.random.split(),
            zones: rejoins.then(|| Zones::new(blueprint, placer.topology, placer.plan)),
            owed: owed(blueprint, placer.plan, placer.layout),
            shortage,
            scratch: Scratch::default(),
        }
    }

    /// Tries the next branch at one exit. Gives `false` once all stand.
    pub fn advance(&mut self, placer: &mut Placer<'_>) -> Result<bool, Cause> {
        let Some(&order) = self.orders.last() else { return Ok(false) };
        placer.log.work += 1;
        if self.rule.replace(order.rule) != Some(order.rule) {
            if self.zones.is_some() {
                placer.plan.measure_depths();
            }
            self.exits.clear();
            placer.plan.slots.indices().for_each(|slot| self.list_exits(placer, order.rule, slot));
        }
        if self.tried == self.exits.len().min(PARAMETERS.branch_exits << self.round) {
            (self.round, self.tried) = (self.round + 1, 0);
            return if self.round < ROUNDS.len() { Ok(true) } else { Err(Cause::NoBranch(order.rule)) };
        }
        let drawn = self.tried + placer.random.below(self.exits.len() - self.tried);
        self.exits.swap(self.tried, drawn);
        let (host, door) = self.exits[self.tried];
        let (spot, catalogue) = (placer.layout.spots[host], placer.catalogue());
        let port = catalogue.shape(spot.placement.variant).port(door);
        let is_blocked = || placer.site().blocker_of(host, &spot.placement.doorway(port, port.first)).is_some();
        if spot.taken.has(door) || (port.count == 1 && is_blocked()) {
            self.exits.swap_remove(self.tried);
            return Ok(true);
        }
        self.tried += 1;
        if let Some(branch) = self.build(placer, order, host, door) {
            self.zones.iter_mut().for_each(|zones| zones.add(placer.plan, branch));
            each(placer.plan.branches[branch].rooms.clone()).for_each(|slot| self.list_exits(placer, order.rule, slot));
            if !self.owed.is_empty() {
                self.owed = owed(placer.blueprint, placer.plan, placer.layout);
            }
            (self.round, self.tried, self.draws) = (0, 0, placer.random.split());
            self.orders.pop();
        }
        Ok(true)
    }

    fn list_exits(&mut self, placer: &Placer<'_>, rule: usize, slot: SlotId) {
        let (spec, planned) = (&placer.blueprint.extras.branches[rule], &placer.plan.slots[slot]);
        if spec.from[planned.room_type] && spec.leaves_at(planned.depth) && placer.takes_extras(slot) {
            self.exits.extend(placer.layout.free_doors(placer.catalogue(), slot, true).map(|door| (slot, door)));
        }
    }

    fn build(&mut self, placer: &mut Placer<'_>, order: BranchOrder, host: SlotId, door: DoorId) -> Option<BranchId> {
        let (round, spec) = (ROUNDS[self.round], &placer.blueprint.extras.branches[order.rule]);
        if round == Round::AnyTypes || spec.rejoin.is_some() {
            self.draws = placer.random.split();
        }
        placer.tactics = Tactics { substitute: round > Round::AsDrawn, ..Tactics::default() };
        if let Some((apart, zones)) = spec.rejoin.zip(self.zones.as_ref()) {
            return rejoin(placer, zones, order.rule, host, apart, self.round as u32, &mut self.scratch);
        }
        let mark = placer.plan.mark();
        let branch = placer.plan.add_branch(order.rule, spec, host, order.length, None);
        placer.layout.grow(placer.plan);
        self.draw_rooms(placer, branch);
        let stands = grow(placer, branch, door);
        if !stands {
            placer.layout.roll_back(placer.plan, mark);
        }
        stands.then_some(branch)
    }

    fn draw_rooms(&self, placer: &mut Placer<'_>, branch: BranchId) {
        let (blueprint, plan, random) = (placer.blueprint, &mut *placer.plan, &mut self.draws.clone());
        let (host, rooms) = (plan.branches[branch].from, plan.branches[branch].rooms.clone());
        draw_types(blueprint, plan, host, rooms.clone(), random);
        for slot in each(rooms.clone()) {
            plan.slots[slot].wish = draw_wish(blueprint, plan, slot, random);
            self.shortage.iter().for_each(|shortage| shortage.favour_markers(blueprint, plan, slot, random));
        }
        // What is owed is shared out among the branches that can still provide it.
        for demand in &self.owed {
            let suits = |menu| blueprint.menus[menu].types().any(|id| demand.suits(&blueprint.catalogue, id));
            let specs = self.orders.iter().rev().take(64).map(|order| &blueprint.extras.branches[order.rule]);
            let able = specs.filter(|spec| suits(spec.menu) || spec.end.is_some_and(suits)).count();
            let mut due = (demand.count as f64 / able.max(1) as f64 + random.unit()) as usize;
            for slot in each(rooms.clone()).rev() {
                due -= usize::from(due > 0 && pin_for(blueprint, plan, &mut placer.layout.counts, slot, demand));
            }
        }
    }
}

/// Places a branch's rooms in turn, going back within it at a dead end. If they do not fit, none stands.
fn grow(placer: &mut Placer<'_>, branch: BranchId, door: DoorId) -> bool {
    let (host, edges) = (placer.plan.branches[branch].from, placer.plan.branches[branch].edges.clone());
    let length = each(edges.clone()).len();
    let hop = |placer: &Placer<'_>, index: usize| placer.plan.hop(edges.start + index, true);
    let (mut placed, mut furthest, mut stall, substitute) = (0, 0, 0, placer.tactics.substitute);
    while placed < length {
        let next = hop(placer, placed);
        // A long branch would wall itself in.
        let outward = || (placer.layout.centre(next.from) - placer.layout.centre(host)).try_normalize();
        let heading = (length >= PARAMETERS.long_line).then(outward).flatten();
        placer.tactics.steer = heading.map(|heading| Steer { heading, sharpness: 2 });
        placer.tactics.substitute = substitute || stall >= PARAMETERS.substitute_after[1];
        if extend(placer, Extension { hop: next, door: (placed == 0).then_some(door), aim: None, later: &[] }).is_ok() {
            placed += 1;
            (furthest, stall) = if placed > furthest { (placed, 0) } else { (furthest, stall) };
            continue;
        }
        stall += 1;
        let gives_up = placed == 0 || stall as usize > 2 * furthest.min(128);
        for _ in 0..if gives_up { placed } else { luby(stall, 2).min(placed) } {
            placed -= 1;
            placer.take_back(hop(placer, placed));
        }
        if gives_up {
            return false;
        }
    }
    true
}
