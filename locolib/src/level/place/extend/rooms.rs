//! Which room to join.
//!
//! The room that the slot wishes for comes first. If it does not fit, it trades places with the wish of a later slot,
//! so the level still has the rooms that the weights drew. Only in a stall does any room of the type do.

use smallvec::SmallVec;

use super::Attempt;
use crate::level::compile::ChoiceSet;
use crate::level::failure::Rule;
use crate::level::ids::{SlotId, TemplateId, VariantId};
use crate::level::parameters::PARAMETERS;
use crate::level::place::Miss;
use crate::level::plan::{Hop, Origin, Step, Task};
use crate::rooms::Port;

impl Attempt<'_, '_> {
    /// A run that must change floors does so evenly along its length, with whatever types of its group can.
    pub(super) fn within_elevations(&mut self, later: &[Step]) -> bool {
        let urgency =
            self.window.zip(self.outlets.first()).map_or(0.0, |(window, &door)| window.urgency(self.outlet(door).sill));
        self.must_climb = self.placer.random.chance(urgency);
        let (slot, blueprint) = (self.hop.to, self.placer.blueprint);
        loop {
            if self.as_planned(later) {
                return true;
            }
            if self.placer.log.refusals.of(Rule::Elevation) > 0 {
                let (planned, substitute) = (self.placer.plan.slots[slot], self.placer.tactics.substitute);
                let own = [(planned.room_type, 1.0)];
                let types = self.placer.plan.types_like(blueprint, slot).map_or(&own[..], Vec::as_slice);
                let mut weights: SmallVec<[f64; 8]> = types.iter().map(|&(_, weight)| weight).collect();
                self.placer.tactics.substitute = true;
                while let Some(drawn) = self.placer.random.take_weighted(&mut weights) {
                    self.placer.plan.slots[slot].set_type(types[drawn].0);
                    if self.as_planned(&[]) {
                        return true;
                    }
                }
                (self.placer.plan.slots[slot], self.placer.tactics.substitute) = (planned, substitute);
            }
            if !std::mem::take(&mut self.must_climb) {
                return false;
            }
        }
    }

    /// Tries the rooms of the slot's type.
    #[inline]
    pub(super) fn as_planned(&mut self, later: &[Step]) -> bool {
        let (slot, tactics) = (self.hop.to, self.placer.tactics);
        let (room_type, wish) = (self.placer.plan.slots[slot].room_type, self.placer.plan.slots[slot].wish);
        let tries = PARAMETERS.tries[usize::from(self.placer.catalogue().has_sliding)];
        self.tries_left =
            if tactics.thorough { u32::MAX } else { tries + PARAMETERS.tries_per_dead_end * tactics.dead_ends.min(64) };
        let wish_first = tactics.steer.is_none() && !tactics.doubts_wish();
        let first = wish.filter(|&wish| wish_first && self.placer.weigh(slot, room_type, wish, 1.0) > 0.0);
        first.is_some_and(|wish| self.as_wished(wish)) || self.with_others(first, later)
    }

    /// An estimate must not cost a room its place, unless what lies ahead is the very room that it is joined to.
    #[inline]
    fn as_wished(&mut self, wish: VariantId) -> bool {
        while !self.on_any_door(wish) {
            let is_sure = self.placer.tactics.substitute || self.seen_ahead.is_none_or(|seen| seen == self.hop.from);
            if is_sure || !self.stop_looking_ahead() {
                return false;
            }
        }
        true
    }

    fn with_others(&mut self, tried: Option<VariantId>, later: &[Step]) -> bool {
        let (catalogue, slot) = (self.placer.catalogue(), self.hop.to);
        let planned = self.placer.plan.slots[slot];
        let wished = planned.wish.map(|wish| catalogue.variants[wish].template);
        let any = self.placer.tactics.substitute
            || catalogue.types[planned.room_type].is_dictated
            || wished.is_none()
            || planned.pin.template().is_some();

        // A wish at a node is not worth the search for a partner.
        let partners =
            if matches!(planned.origin, Origin::Node(_)) && any { SmallVec::new() } else { self.partners(later) };
        let partner_for = |template| partners.iter().find(|&&(own, _)| own == template).map(|&(_, partner)| partner);
        let choices = &catalogue.types[planned.room_type].choices;
        let (mut weights, mut withheld) = (SmallVec::<[f64; 32]>::from_elem(0.0, choices.len()), false);
        let doubts_pilots = self.placer.tactics.stall >= PARAMETERS.doubt_pilots_after;
        let unfit = if doubts_pilots { ChoiceSet::default() } else { self.placer.plan.unfit_at(catalogue, slot) };
        for (index, (choice, weight)) in choices.iter().zip(&mut weights).enumerate() {
            let is_planned = any || wished == Some(choice.template) || partner_for(choice.template).is_some();
            withheld |= !is_planned;
            if is_planned && Some(choice.variant) != tried && (!unfit.has(index) || planned.pin.template().is_some()) {
                let is_traded = self.placer.tactics.steer.is_some()
                    && !self.placer.tactics.doubts_wish()
                    && !any
                    && wished != Some(choice.template);
                let share = if is_traded { PARAMETERS.steered_trade } else { 1.0 };
                *weight = share * self.placer.weigh(slot, planned.room_type, choice.variant, choice.weight);
            }
        }
        let placed = if let Some(steer) = self.placer.tactics.steer {
            self.toward(steer, &weights)
        } else {
            let mut placed = false;
            while !placed && self.tries_left > 0 {
                let Some(drawn) = self.placer.random.take_weighted(&mut weights) else { break };
                placed = self.on_any_door(choices[drawn].variant);
            }
            placed
        };
        if placed {
            let variant = self.placer.layout.placement(slot).variant;
            if let Some(partner) = partner_for(catalogue.variants[variant].template) {
                (self.placer.plan.slots[partner].wish, self.placer.plan.slots[slot].wish) =
                    (planned.wish, Some(variant));
            }
        } else if withheld && !matches!(self.miss, Miss::Space(_)) {
            if self.placer.tactics.blame >= PARAMETERS.misfit_substitute_after || self.lacks_socket(planned.wish) {
                self.placer.tactics.substitute = true;
                return self.with_others(tried, later);
            }
            // The type is not to blame while some of its rooms are untried.
            self.miss = Miss::Space(None);
            self.placer.log.refusals.clear();
        } else if self.miss == Miss::Door && self.would_match_if_turned() {
            self.placer.log.refusals.add(Some(Rule::Rotate));
        }
        placed
    }

    /// For each other template that a later slot of the same type wishes for, the first slot that can take this wish.
    fn partners(&self, later: &[Step]) -> SmallVec<[(TemplateId, SlotId); 8]> {
        let (blueprint, plan) = (self.placer.blueprint, &*self.placer.plan);
        let (planned, mut partners) = (&plan.slots[self.hop.to], SmallVec::new());
        let Some(own) = planned.wish.filter(|_| planned.pin.template().is_none()) else { return partners };
        let index = blueprint.catalogue.types[planned.room_type].index_of(own);
        let own = &blueprint.catalogue.variants[own];
        for step in later.iter().take(PARAMETERS.trade_window) {
            let Task::Extend(Hop { to: slot, .. }, None) = step.task else { continue };
            let other = &plan.slots[slot];
            let Some(wish) = other.wish.filter(|_| other.room_type == planned.room_type) else { continue };
            let template = blueprint.catalogue.variants[wish].template;
            let is_new = template != own.template && partners.iter().all(|&(known, _)| known != template);
            if is_new
                && other.pin.template().is_none()
                && !self.placer.layout.stands(slot)
                && own.shape.capacity.hosts(other.needs)
                && !plan.unfit_at(&blueprint.catalogue, slot).has(index)
                && (!blueprint.rules.reads_depth || blueprint.rules.depth_weight(own.template, other.depth) > 0.0)
            {
                partners.push((template, slot));
            }
        }
        partners
    }

    /// A socket that a wish lacks is how a designer asks for other rooms here, so it is no dead end.
    fn lacks_socket(&self, wish: Option<VariantId>) -> bool {
        let is_offered =
            |port: &Port| self.outlets.iter().any(|&door| self.outlet(door).port.socket.mate() == port.socket);
        let doors = wish.map(|wish| self.placer.catalogue().shape(wish));
        doors.is_some_and(|shape| !shape.doors(!self.hop.forward).iter().any(|&door| is_offered(shape.port(door))))
    }

    fn would_match_if_turned(&self) -> bool {
        let catalogue = self.placer.catalogue();
        let mut shapes = catalogue.shapes_of(self.placer.plan.slots[self.hop.to].room_type);
        let matches =
            |port: &Port| self.outlets.iter().any(|&door| port.matches(self.outlet(door).port, catalogue.tolerance));
        shapes
            .any(|shape| !shape.rotate && shape.doors(!self.hop.forward).iter().any(|&door| matches(shape.port(door))))
    }
}
