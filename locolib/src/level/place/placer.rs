//! What every way of placing a room shares: which rooms may be drawn, and whether one may stand.

use smallvec::SmallVec;

use super::layout::{Layout, Placement};
use crate::geometry::{Aabb, Body, Transform, Vector};
use crate::level::compile::{Blueprint, Choice};
use crate::level::plan::{NONE, Plan};
use crate::level::{Candidate, Effort, Event, Piece, Rejection, Try};
use crate::random::Random;

/// Counts the work, and keeps the events if anyone wants them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Log {
    pub effort: Effort,
    /// Tries, and other work of about their cost. It is what bounds the search.
    pub work: u64,
    pub recording: bool,
    pub events: Vec<Event>,
}

impl Log {
    #[inline]
    pub fn record(&mut self, event: impl FnOnce() -> Event) {
        if self.recording {
            self.events.push(event());
        }
    }
}

/// A direction to favour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Steer {
    pub heading: Vector,
    /// How many times the favour is squared.
    pub sharpness: u32,
}

/// How hard one step tries.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mood {
    /// Dead ends since the level last grew.
    pub strikes: u32,
    /// Dead ends at this step since it last succeeded.
    pub fails: u32,
    pub steer: Option<Steer>,
    /// Whether to draw rooms evenly, because the heavy ones lead nowhere.
    pub desperate: bool,
    /// Whether to try everything, because there is no second chance.
    pub thorough: bool,
    /// A slot, and the template that it must not be.
    pub banned: Option<(usize, usize)>,
}

/// What a step lacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Miss {
    /// No template may be drawn for this slot.
    Template(usize),
    /// None has a door that can join.
    Door,
    /// Each was rejected. Holds one of the rooms in the way, if any were.
    Space(Option<usize>),
}

pub(crate) struct Placer<'a> {
    pub blueprint: &'a Blueprint,
    pub plan: &'a mut Plan,
    pub layout: &'a mut Layout,
    pub random: &'a mut Random,
    pub log: &'a mut Log,
    pub mood: Mood,
}

impl<'a> Placer<'a> {
    /// The weight of `choice` at `slot`; 0 if it may not stand there.
    #[inline]
    pub fn weight(&self, slot: usize, choice: &Choice) -> f64 {
        let planned = &self.plan.slots[slot];
        let allowed = choice.capacity.hosts(planned.needs)
            && (planned.forced == NONE || planned.forced as usize == choice.template)
            && self.mood.banned != Some((slot, choice.template));
        let weight = match (allowed, self.blueprint.rules.picky && planned.forced == NONE) {
            (false, _) => 0.0,
            (true, false) => choice.weight,
            (true, true) => choice.weight * self.factor(slot, choice.template),
        };
        if self.mood.desperate { f64::from(weight > 0.0) } else { weight }
    }

    /// What the rules on templates make of `template` at a slot that is not forced.
    pub fn factor(&self, slot: usize, template: usize) -> f64 {
        let rules = &self.blueprint.rules;
        let repeats = |other: usize| {
            let spot = &self.layout.spots[other];
            let standing =
                spot.stands && self.blueprint.catalogue.variants[spot.placement.variant].template == template;
            standing || self.plan.slots[other].forced as usize == template
        };
        let used_up = self.layout.uses[template] + self.plan.reserved[template] >= rules.max_uses[template];
        if used_up || (rules.no_repeat && self.plan.neighbours(slot).any(repeats)) {
            return 0.0;
        }
        rules.depth_weights[template].at(self.plan.slots[slot].depth.into())
    }

    /// The doors of a standing room that a link may still leave by, or arrive by.
    #[inline]
    pub fn free_doors(&self, slot: usize, leaving: bool) -> SmallVec<[u8; 24]> {
        let spot = &self.layout.spots[slot];
        let mut doors = SmallVec::new();
        for (door, port) in self.blueprint.catalogue.shape(spot.placement.variant).ports.iter().enumerate() {
            if port.serves(leaving) && spot.taken >> door & 1 == 0 {
                doors.push(door as u8);
            }
        }
        doors
    }

    #[inline]
    pub fn body(&self, placement: Placement) -> Body<'a> {
        self.blueprint.catalogue.shape(placement.variant).collider.at(placement.transform)
    }

    /// Puts a room down if it may stand. It is known not to overlap the room `clear_of`.
    #[inline]
    pub fn try_put(&mut self, slot: usize, variant: usize, body: &Body<'_>, clear_of: usize) -> Result<(), Rejection> {
        let rejection = self.rejection(slot, variant, body, clear_of);
        self.note(slot, Placement { variant, transform: body.transform }, rejection.as_ref());
        if let Some(rejection) = rejection {
            return Err(rejection);
        }
        self.layout.put(&self.blueprint.catalogue, self.plan, slot, variant, body);
        Ok(())
    }

    #[inline]
    pub fn note(&mut self, slot: usize, placement: Placement, rejection: Option<&Rejection>) {
        self.log.effort.tries += 1;
        self.log.work += 1;
        self.log.record(|| {
            Event::Tried(Try {
                piece: piece(self.blueprint, self.plan, slot, placement),
                rejection: rejection.cloned(),
            })
        });
    }

    pub fn take(&mut self, slot: usize) {
        self.layout.take(&self.blueprint.catalogue, self.plan, slot);
        self.log.record(|| Event::Undone(slot));
    }

    #[inline]
    fn rejection(&self, slot: usize, variant: usize, body: &Body<'_>, clear_of: usize) -> Option<Rejection> {
        let (catalogue, rules) = (&self.blueprint.catalogue, &self.blueprint.rules);
        let overlaps =
            |other| (other != clear_of && body.overlaps(&self.layout.body(catalogue, other))).then_some(other);
        if let Some(other) = self.layout.index.find(&body.aabb, overlaps) {
            return Some(Rejection::Overlaps(other));
        }
        let unconstrained =
            rules.bounds.is_none() && rules.keep_out.is_empty() && rules.gap == 0.0 && self.blueprint.custom.is_empty();
        if unconstrained { None } else { self.broken_constraint(slot, variant, body) }
    }

    fn broken_constraint(&self, slot: usize, variant: usize, body: &Body<'_>) -> Option<Rejection> {
        let (blueprint, rules) = (self.blueprint, &self.blueprint.rules);
        // The collider is shrunk, and by more at a sharp corner, so bounds are held against the outline.
        let corners = &blueprint.catalogue.shape(variant).polygon.corners;
        let outline = || Aabb::around(corners.iter().map(|&corner| body.transform.apply(corner)));
        if rules.bounds.is_some_and(|bounds| !bounds.grown(blueprint.tolerance / 2.0).holds(&outline())) {
            return Some(Rejection::OutOfBounds);
        }
        if let Some(area) = rules.keep_out.iter().position(|area| body.overlaps(&area.at(Transform::IDENTITY))) {
            return Some(Rejection::KeptOut(area));
        }
        let placement = Placement { variant, transform: body.transform };
        if let Some(other) = self.too_near(slot, placement) {
            return Some(Rejection::TooNear(other));
        }
        let candidate = Candidate::new(blueprint, self.plan, self.layout, slot, placement);
        let refusing = blueprint.custom.iter().find(|constraint| !constraint.allows(&candidate));
        refusing.map(|constraint| Rejection::Constraint(constraint.name().into()))
    }

    fn too_near(&self, slot: usize, placement: Placement) -> Option<usize> {
        let exact = |placement: Placement| {
            Some(self.blueprint.catalogue.variants[placement.variant].exact.as_ref()?.at(placement.transform))
        };
        let (body, gap) = (exact(placement)?, self.blueprint.rules.gap);
        // The index holds shrunk boxes. A corner of one degree shrinks by some 60 tolerances.
        self.layout.index.find(&body.aabb.grown(gap + 64.0 * self.blueprint.tolerance), |other| {
            let joined = self.plan.neighbours(slot).any(|neighbour| neighbour == other);
            (!joined && body.is_within(gap, &exact(self.layout.spots[other].placement)?)).then_some(other)
        })
    }
}

pub(crate) fn piece(blueprint: &Blueprint, plan: &Plan, slot: usize, placement: Placement) -> Piece {
    let catalogue = &blueprint.catalogue;
    Piece {
        id: slot,
        room: catalogue.template_of(placement.variant).name.clone(),
        room_type: catalogue.types[plan.slots[slot].room_type as usize].name.clone(),
        pose: placement.pose(catalogue),
        elevation: 0.0,
    }
}
