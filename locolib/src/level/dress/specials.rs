//! Offshoots on unused exits. They come last, so that they never get in a link's or a branch's way.

use smallvec::SmallVec;

use super::audit::owed;
use crate::level::compile::Demand;
use crate::level::failure::Cause;
use crate::level::ids::{IndexVec, RoomTypeId, SlotId};
use crate::level::keep::Keep;
use crate::level::place::{Extension, Placer, Tactics, extend};
use crate::level::plan::{Origin, pin_for};
use crate::level::trace::Event;
use crate::random::Random;
use crate::rooms::{DoorId, Doors};

type Exit = (SlotId, DoorId);

#[derive(Default)]
pub(crate) struct Specials {
    /// The exits that the rule in hand has still to visit, the next one last.
    exits: Vec<Exit>,
    /// Those that it has left unused.
    passed: Vec<Exit>,
    rule: usize,
    /// By rule, how many more the level may have.
    room_for: SmallVec<[usize; 2]>,
    /// By slot, the doors where a special room was drawn and none fitted.
    pub blocked: IndexVec<SlotId, Doors>,
    /// By rule, how many those are.
    pub misfits: SmallVec<[u64; 2]>,
    /// By rule, how many rooms it has placed.
    pub placed: SmallVec<[u64; 2]>,
}

impl Specials {
    /// Places at once the rooms that the level must have, whatever the chance for an exit.
    pub fn new(placer: &mut Placer<'_>, keep: Option<&Keep>, seed: u64) -> Result<Self, Cause> {
        let (blueprint, rules) = (placer.blueprint, &placer.blueprint.extras.specials);
        placer.tactics = Tactics { thorough: true, substitute: true, ..Tactics::default() };
        let settled = |slot: SlotId| keep.and_then(|keep| keep.settled(slot));
        let mut specials = Self {
            room_for: rules.iter().map(|rule| rule.max).collect(),
            placed: rules.iter().map(|_| 0).collect(),
            misfits: rules.iter().map(|_| 0).collect(),
            blocked: placer.plan.slots.indices().map(|slot| settled(slot).unwrap_or(Doors::NONE)).collect(),
            ..Self::default()
        };
        for (slot, planned) in placer.plan.slots.iter_enumerated().rev() {
            if let Origin::Special(rule) = planned.origin {
                specials.room_for[rule] = specials.room_for[rule].saturating_sub(1);
            } else if settled(slot).is_none() && placer.takes_extras(slot) {
                specials.exits.extend(unused_exits(placer, slot).rev().map(|door| (slot, door)));
            }
        }
        // When only some exits can have one, the first rooms must not get them all.
        let is_limited = specials.room_for.iter().any(|&count| count < specials.exits.len());
        if is_limited || blueprint.rules.limits_templates || rules.iter().any(|rule| rule.level_chance.is_some()) {
            placer.random.shuffle(&mut specials.exits);
        }
        for demand in owed(blueprint, placer.plan, placer.layout) {
            for _ in 0..demand.count {
                let provides = |rule: usize| specials.place_anywhere(placer, rule, Some(&demand));
                (0..rules.len())
                    .any(provides)
                    .then_some(())
                    .ok_or_else(|| Cause::Missing(demand.name(&blueprint.catalogue).clone()))?;
            }
        }
        // These odds have a stream that no restart disturbs, so a room that is hard to fit still comes as often.
        let mut odds = Random::new(seed, "special levels");
        for (rule, chance) in rules.iter().enumerate().filter_map(|(rule, spec)| Some((rule, spec.level_chance?))) {
            if !odds.chance(chance) {
                specials.room_for[rule] = 0;
            } else if specials.room_for[rule] == rules[rule].max.max(1)
                && !specials.place_anywhere(placer, rule, None)
                && keep.is_none()
            {
                return Err(Cause::NoSpecial(rule));
            }
        }
        Ok(specials)
    }

    /// Places one room of a rule at the first exit where it fits.
    fn place_anywhere(&mut self, placer: &mut Placer<'_>, rule: usize, demand: Option<&Demand>) -> bool {
        let fits = |index: &usize| self.room_for[rule] > 0 && place(placer, self.exits[*index], rule, demand);
        let Some(index) = (0..self.exits.len()).rev().find(fits) else { return false };
        self.exits.swap_remove(index);
        self.room_for[rule] -= 1;
        self.placed[rule] += 1;
        true
    }

    /// Visits the next exit. Gives `false` once every rule has visited them all.
    #[inline]
    pub fn advance(&mut self, placer: &mut Placer<'_>) -> bool {
        let rules = &placer.blueprint.extras.specials;
        let Some(exit @ (host, door)) = self.exits.pop_if(|_| self.room_for[self.rule] > 0) else {
            self.rule += 1;
            self.exits.extend(self.passed.drain(..).rev());
            return self.rule < rules.len();
        };
        placer.log.work += 1;
        placer.tactics = Tactics { thorough: true, substitute: true, ..Tactics::default() };
        if placer.random.chance(rules[self.rule].chance) {
            if place(placer, exit, self.rule, None) {
                self.room_for[self.rule] -= 1;
                self.placed[self.rule] += 1;
                return true;
            }
            self.blocked[host].set(door, true);
            self.misfits[self.rule] += 1;
            placer.log.record(|| Event::Blocked(host.index()));
        }
        self.passed.extend((self.rule + 1 < rules.len()).then_some(exit));
        true
    }
}

/// The exits that hold no opening, not even a sliding one.
fn unused_exits<'a>(placer: &Placer<'a>, slot: SlotId) -> impl DoubleEndedIterator<Item = DoorId> + use<'a> {
    let mut joined = placer.layout.spots[slot].taken;
    for edge in placer.plan.edges_at(slot) {
        let end = placer.plan.edges[edge].end_at(slot);
        placer.layout.joins[edge].iter().for_each(|join| joined.set(join.doors[end], true));
    }
    let exits = placer.catalogue().shape(placer.layout.placement(slot).variant).doors(true);
    exits.iter().copied().filter(move |&door| !joined.has(door))
}

/// Tries each type of a rule at an exit, by weight, or else only what meets a demand.
fn place(placer: &mut Placer<'_>, exit: Exit, rule: usize, demand: Option<&Demand>) -> bool {
    let blueprint = placer.blueprint;
    let types = &blueprint.menus[blueprint.extras.specials[rule].menu].tables[0];
    let suits = |room_type| demand.is_none_or(|demand| demand.suits(&blueprint.catalogue, room_type));
    let mut weights: SmallVec<[f64; 8]> =
        types.iter().map(|&(id, weight)| if suits(id) { weight } else { 0.0 }).collect();
    while let Some(drawn) = placer.random.take_weighted(&mut weights) {
        if place_as(placer, exit, rule, types[drawn].0, demand) {
            return true;
        }
    }
    false
}

fn place_as(
    placer: &mut Placer<'_>,
    (host, door): Exit,
    rule: usize,
    room_type: RoomTypeId,
    demand: Option<&Demand>,
) -> bool {
    let (blueprint, mark) = (placer.blueprint, placer.plan.mark());
    let hop = placer.plan.add_special(host, rule, blueprint.extras.specials[rule].menu, room_type);
    placer.layout.grow(placer.plan);
    let placed = demand.is_none_or(|demand| pin_for(blueprint, placer.plan, &mut placer.layout.counts, hop.to, demand))
        && extend(placer, Extension { hop, door: Some(door), aim: None, later: &[] }).is_ok();
    if !placed {
        placer.layout.roll_back(placer.plan, mark);
    }
    placed
}
