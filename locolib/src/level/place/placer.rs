//! What every way of placing a room shares.

use std::sync::Arc;

use super::fit::Site;
use super::log::Log;
use super::runway;
use crate::geometry::{Body, Vector};
use crate::level::blueprint::Blueprint;
use crate::level::compile::Catalogue;
use crate::level::custom::Constraint;
use crate::level::ids::{RoomTypeId, SlotId, TemplateId, VariantId};
use crate::level::layout::{Layout, Placement};
use crate::level::parameters::PARAMETERS;
use crate::level::plan::{Hop, Origin, Plan};
use crate::level::seam::Seam;
use crate::level::topology::{Topology, Window};
use crate::level::trace::{Event, Rejection, Try};
use crate::random::Random;

/// A direction to favour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Steer {
    pub heading: Vector,
    /// How many times the favour is squared.
    pub sharpness: u32,
}

/// How one step goes about its task.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tactics {
    /// Dead ends since the level last grew.
    pub stall: u32,
    /// Dead ends at this step since it last succeeded.
    pub dead_ends: u32,
    /// How often this step has failed, or been the one that a backjump went back to.
    pub blame: u32,
    pub steer: Option<Steer>,
    /// Whether a room may be one that no slot wishes for.
    pub substitute: bool,
    /// Whether to draw rooms evenly, because the heavy ones lead nowhere.
    pub ignore_weights: bool,
    /// Whether forks keep to the rooms at which loops close most easily.
    pub shuns_awkward_forks: bool,
    /// Whether to try everything, because there is no second chance.
    pub thorough: bool,
}

impl Tactics {
    /// Whether the room that the slot wishes for may be what leads nowhere.
    #[inline]
    pub fn doubts_wish(&self) -> bool {
        self.blame >= PARAMETERS.doubt_wish_after
    }
}

/// What a step lacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Miss {
    /// No template may be drawn for this slot.
    Template(SlotId),
    /// None has a door that can join.
    Door,
    /// Each was rejected. Holds one of the rooms in the way, if any were.
    Space(Option<SlotId>),
}

impl Miss {
    /// After one more rejection. The room that is built on does not count as being in the way.
    #[inline]
    pub(super) fn and(self, rejection: &Rejection, base: SlotId) -> Self {
        let earlier = if let Self::Space(other) = self { other } else { None };
        Self::Space(rejection.other_room().map(SlotId::new).filter(|&other| other != base).or(earlier))
    }
}

pub(crate) struct Placer<'a> {
    pub blueprint: &'a Blueprint,
    pub topology: &'a Topology,
    pub custom: &'a [Arc<dyn Constraint>],
    /// Only there for a section of a stream.
    pub seam: Option<&'a Seam>,
    /// A slot, and the template that it must not be.
    pub banned: Option<(SlotId, TemplateId)>,
    pub plan: &'a mut Plan,
    pub layout: &'a mut Layout,
    pub random: &'a mut Random,
    pub log: &'a mut Log,
    pub tactics: Tactics,
}

impl<'a> Placer<'a> {
    #[inline]
    pub fn catalogue(&self) -> &'a Catalogue {
        &self.blueprint.catalogue
    }

    #[inline]
    pub fn site(&self) -> Site<'_> {
        Site {
            blueprint: self.blueprint,
            topology: self.topology,
            custom: self.custom,
            seam: self.seam,
            plan: self.plan,
            layout: self.layout,
        }
    }

    /// Whether branches, joins and special rooms may use a room's free doors. A stream goes on by those of its goal.
    #[inline]
    pub fn takes_extras(&self, slot: SlotId) -> bool {
        let planned = &self.plan.slots[slot];
        !planned.is_special() && (self.seam.is_none() || planned.origin != Origin::Node(self.blueprint.graph.goal))
    }

    /// What is left of a room's `weight` at `slot`. It is 0 if the room may not stand there.
    #[inline(always)]
    pub fn weigh(&mut self, slot: SlotId, room_type: RoomTypeId, variant: VariantId, weight: f64) -> f64 {
        let (planned, variant) = (&self.plan.slots[slot], &self.blueprint.catalogue.variants[variant]);
        let allowed = variant.shape.capacity.hosts(planned.needs)
            && planned.pin.template().is_none_or(|pinned| pinned == variant.template)
            && self.banned != Some((slot, variant.template));
        let factor = match (allowed, self.blueprint.rules.limits_templates) {
            (false, _) => 0.0,
            (true, false) => 1.0,
            (true, true) => self.site().factor(slot, room_type, variant.template).unwrap_or_else(|rule| {
                self.log.refusals.add(Some(rule));
                0.0
            }),
        };
        let weight = if self.tactics.ignore_weights { f64::from(factor > 0.0) } else { weight * factor };
        if !(self.tactics.shuns_awkward_forks && planned.is_fork()) {
            return weight;
        }
        let has_no_spare = variant.shape.ports.len() as u32 <= planned.needs[0] + planned.needs[1];
        let share = |is_awkward: bool| if is_awkward { PARAMETERS.awkward_fork } else { 1.0 };
        weight * share(variant.has_rare_angles) * share(has_no_spare)
    }

    /// The sills by which the room that `hop` leads into may go on, if it is in a run toward a set elevation.
    #[inline]
    pub fn window(&self, hop: Hop) -> Option<Window<'a>> {
        let climb = self.topology.climb.as_ref()?;
        let Origin::Run(link) = self.plan.slots[hop.to].origin else { return None };
        let run = self.plan.stretch_of(link);
        let rooms = if hop.forward { run.end.index() - hop.to.index() - 1 } else { hop.to.index() - run.start.index() };
        Some(climb.window(link, hop.forward, rooms))
    }

    /// Puts a room down if it may stand. It is known not to overlap the room `clear_of`.
    #[inline(always)]
    pub fn try_put(
        &mut self,
        slot: SlotId,
        placement: Placement,
        body: &Body<'_>,
        clear_of: Option<SlotId>,
    ) -> Result<(), Rejection> {
        let mut rejection = self.site().rejection(slot, &placement, body, clear_of);
        if let (Some(seam), None) = (self.seam, &rejection) {
            rejection = (!self.keeps_way_on(seam, slot, &placement, body)).then_some(Rejection::BlocksWayOn);
        }
        self.note(slot, placement, rejection.as_ref());
        if let Some(rejection) = rejection {
            return Err(rejection);
        }
        self.layout.put(&self.blueprint.catalogue, self.plan, slot, placement, body.aabb);
        Ok(())
    }

    /// Gives a goal its runway, and keeps other rooms off it.
    fn keeps_way_on(&mut self, seam: &Seam, slot: SlotId, placement: &Placement, body: &Body<'_>) -> bool {
        let goal = self.plan.slot_of(self.blueprint.graph.goal);
        if slot == goal && seam.spread >= 0.0 {
            self.log.work += (self.layout.spots.len() + seam.behind.spots.len()) as u64 / 64;
            self.layout.runway = runway::find(&self.site(), seam, goal, placement).map(Box::new);
            return self.layout.runway.is_some();
        }
        let runway = self.layout.runway.as_ref().filter(|_| self.layout.stands(goal));
        runway.is_none_or(|runway| !runway::is_blocked_by(&self.site(), runway, placement, body))
    }

    /// Puts down all of the rooms, each as a type, or none. `Err` holds the slot of the one that did not fit, and the room
    /// in its way.
    pub fn put_all(
        &mut self,
        rooms: &[(Hop, RoomTypeId, Placement)],
        miss: &mut Miss,
    ) -> Result<(), (SlotId, Option<SlotId>)> {
        for (count, &(hop, room_type, placement)) in rooms.iter().enumerate() {
            let planned = self.plan.slots[hop.to];
            self.plan.slots[hop.to].set_type(room_type);
            // It was weighed before its neighbours in the row stood.
            let ruled_out =
                self.blueprint.rules.limits_templates && self.weigh(hop.to, room_type, placement.variant, 1.0) == 0.0;
            let put = || self.try_put(hop.to, placement, &placement.body(self.catalogue()), None).err();
            let rejection = (!ruled_out).then(put).flatten().inspect(|why| *miss = miss.and(why, hop.from));
            if ruled_out || rejection.is_some() {
                self.plan.slots[hop.to] = planned;
                rooms[..count].iter().rev().for_each(|(hop, ..)| self.take(hop.to));
                return Err((hop.to, rejection.and_then(|why| why.other_room()).map(SlotId::new)));
            }
        }
        Ok(())
    }

    /// Shifts each room along `hops` by one more `share` than the room before it, so that the doors share a near miss.
    /// If the rooms then do not fit, none stands.
    pub fn share_out(&mut self, hops: &[Hop], share: Vector, miss: &mut Miss) -> bool {
        let (mut rooms, mut joins) = (Vec::new(), Vec::new());
        for (number, &hop) in (1..).zip(hops) {
            let Some(join) = self.layout.joins[hop.edge] else { continue };
            let is_last = rooms.len() + 1 == hops.len();
            let shift = if is_last { Vector::ZERO } else { share * (f64::from(number) - 0.5) };
            joins.push((self.plan.hop(hop.edge, true), join.doors, join.middle + shift));
            self.layout.part(self.plan, hop.edge);
            if !is_last {
                let mut placement = *self.layout.placement(hop.to);
                placement.transform.shift += share * f64::from(number);
                rooms.push((hop, self.plan.slots[hop.to].room_type, placement));
                self.take(hop.to);
            }
        }
        let fits = self.put_all(&rooms, miss).is_ok();
        for (hop, doors, middle) in joins.into_iter().filter(|_| fits) {
            self.layout.join(&self.blueprint.catalogue, hop, doors, middle);
        }
        fits
    }

    /// Counts a try, and reports it to whoever traces the search.
    #[inline(always)]
    pub fn note(&mut self, slot: SlotId, placement: Placement, rejection: Option<&Rejection>) {
        self.log.effort.tries += 1;
        self.log.work += 1;
        if let Some(rejection) = rejection {
            self.log.refusals.add_rejection(rejection);
        }
        let (blueprint, plan) = (self.blueprint, &*self.plan);
        let piece = move || placement.piece(&blueprint.catalogue, plan, slot);
        self.log.record(move || Event::Tried(Try { piece: piece(), rejection: rejection.cloned() }));
    }

    #[inline]
    pub fn take(&mut self, slot: SlotId) {
        self.layout.take(&self.blueprint.catalogue, self.plan, slot);
        self.log.record(|| Event::Undone(slot.index()));
    }

    /// Takes away the room that `hop` leads into, and that door.
    #[inline]
    pub fn take_back(&mut self, hop: Hop) {
        self.layout.part(self.plan, hop.edge);
        self.take(hop.to);
    }
}

/// How far the two sides of a loop may miss. Its doors share that, so rounded coordinates close as exact ones do.
pub(super) fn play(doors: usize, tolerance: f64) -> f64 {
    0.7 * tolerance * doors.min(4) as f64
}
