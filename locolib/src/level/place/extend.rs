//! Joins one room to a door of another.
//!
//! The room that the slot wishes for comes first. If it does not fit, it trades places with the wish of a later slot,
//! so the level still has the rooms that the weights drew. Only in a stall does any room of the type do.

use smallvec::SmallVec;

use super::placer::{Miss, Placer, Steer};
use crate::geometry::{Transform, Vector};
use crate::level::compile::ChoiceSet;
use crate::level::failure::Rule;
use crate::level::ids::{SlotId, TemplateId, VariantId};
use crate::level::layout::Placement;
use crate::level::parameters::PARAMETERS;
use crate::level::plan::{Aim, Hop, Origin, Step, Task};
use crate::level::topology::Window;
use crate::level::trace::Rejection;
use crate::rooms::{DoorId, Port, Shape};

/// What to join to what.
#[derive(Clone, Copy)]
pub(crate) struct Extension<'a> {
    pub hop: Hop,
    /// The one door of the room that stands to use, if not any free one.
    pub door: Option<DoorId>,
    pub aim: Option<Aim>,
    /// The steps that come after this one, whose wishes may be traded.
    pub later: &'a [Step],
}

/// A free door of the room that stands, in the world.
#[derive(Clone, Copy)]
struct Outlet<'a> {
    door: DoorId,
    port: &'a Port,
    normal: Vector,
    sill: f64,
}

/// Keeps a room of a loop near the loop's other arm.
#[derive(Clone, Copy)]
struct Tether {
    target: Vector,
    length: f64,
    elevation: f64,
    rise: f64,
}

struct Attempt<'p, 'a> {
    placer: &'p mut Placer<'a>,
    hop: Hop,
    /// The room that stands, and the doors of it that may be used.
    parent: Placement,
    outlets: SmallVec<[DoorId; 24]>,
    /// How many of those, from the first, have no opening yet. A second room seldom fits along the same wall.
    unopened: usize,
    tether: Option<Tether>,
    window: Option<Window<'a>>,
    /// Whether the room must bring its run nearer to the elevation of the node ahead.
    must_climb: bool,
    tries_left: u32,
    miss: Miss,
}

#[inline]
pub(crate) fn extend(placer: &mut Placer<'_>, Extension { hop, door, aim, later }: Extension<'_>) -> Result<(), Miss> {
    let (catalogue, parent) = (placer.catalogue(), *placer.layout.placement(hop.from));
    let (tether, window) = (aim.and_then(|aim| tether(placer, hop, aim)), placer.window(hop));
    let (doors, miss) = (placer.layout.free_doors(catalogue, hop.from, hop.forward), Miss::Template(hop.to));
    let mut attempt = Attempt {
        placer,
        hop,
        parent,
        outlets: SmallVec::new(),
        unopened: 0,
        tether,
        window,
        must_climb: false,
        tries_left: 0,
        miss,
    };
    let opened = attempt.placer.layout.spots[hop.from].opened;
    for free in doors.filter(|&free| door.is_none_or(|door| door == free)) {
        attempt.outlets.push(free);
        let last = attempt.outlets.len() - 1;
        attempt.outlets.swap(last, attempt.unopened);
        attempt.unopened += usize::from(!opened.has(free));
    }
    let placed = if catalogue.climbs && attempt.placer.blueprint.rules.limits_space {
        attempt.within_elevations(later)
    } else {
        attempt.as_planned(later)
    };
    if placed { Ok(()) } else { Err(attempt.miss) }
}

/// A room of a loop stays within easy reach of the other arm, or at least comes nearer to it.
fn tether(placer: &mut Placer<'_>, hop: Hop, aim: Aim) -> Option<Tether> {
    if placer.tactics.dead_ends > 2 && placer.random.chance(0.25) {
        return None;
    }
    let spec = |slot: SlotId| &placer.catalogue().types[placer.plan.slots[slot].room_type];
    let [from, to, other] = [hop.from, hop.to, aim.slot].map(spec);
    let (target, elevation) = (placer.layout.centre(aim.slot), placer.layout.placement(aim.slot).elevation);
    let easy = (to.stride + other.stride) / 2.0 + PARAMETERS.easy_reach * f64::from(aim.reach);
    let nearer = placer.layout.centre(hop.from).distance(target) - (from.stride + to.stride) / 4.0;
    let rise = to.rise + other.rise + PARAMETERS.easy_reach * f64::from(aim.rise) + placer.catalogue().tolerance;
    let rise = rise.max((placer.layout.placement(hop.from).elevation - elevation).abs() + from.rise);
    Some(Tether { target, length: easy.max(nearer), elevation, rise })
}

impl<'a> Attempt<'_, 'a> {
    #[inline]
    fn outlet(&self, door: DoorId) -> Outlet<'a> {
        let port = self.placer.catalogue().shape(self.parent.variant).port(door);
        Outlet {
            door,
            port,
            normal: port.normal_at(self.parent.transform.turn),
            sill: self.parent.elevation + port.sill,
        }
    }

    /// A run that must change floors does so evenly along its length, with whatever types of its group can.
    fn within_elevations(&mut self, later: &[Step]) -> bool {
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
    fn as_planned(&mut self, later: &[Step]) -> bool {
        let (slot, tactics) = (self.hop.to, self.placer.tactics);
        let (room_type, wish) = (self.placer.plan.slots[slot].room_type, self.placer.plan.slots[slot].wish);
        let tries = PARAMETERS.tries[usize::from(self.placer.catalogue().has_sliding)];
        self.tries_left =
            if tactics.thorough { u32::MAX } else { tries + PARAMETERS.tries_per_dead_end * tactics.dead_ends.min(64) };
        let wish_first = tactics.steer.is_none() && !tactics.doubts_wish();
        let first = wish.filter(|&wish| wish_first && self.placer.weigh(slot, room_type, wish, 1.0) > 0.0);
        first.is_some_and(|wish| self.on_any_door(wish)) || self.with_others(first, later)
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
            self.placer.log.refusals = Default::default();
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

    #[inline]
    fn on_any_door(&mut self, variant: VariantId) -> bool {
        let shape = self.placer.catalogue().shape(variant);
        // A shuffle, made only as far as it is read.
        for next in 0..self.outlets.len() {
            let end = if next < self.unopened { self.unopened } else { self.outlets.len() };
            let drawn = next + self.placer.random.below(end - next);
            self.outlets.swap(next, drawn);
            let outlet = self.outlet(self.outlets[next]);
            if !shape.doors_toward(!self.hop.forward, outlet.normal).is_empty() && self.on_door(outlet, variant) {
                return true;
            }
        }
        if matches!(self.miss, Miss::Template(_)) {
            self.miss = Miss::Door;
        }
        false
    }

    /// Draws the room and the door together, favouring those that lead along the heading.
    fn toward(&mut self, steer: Steer, weights: &[f64]) -> bool {
        let (catalogue, hop) = (self.placer.catalogue(), self.hop);
        let planned = self.placer.plan.slots[hop.to];
        let choices = &catalogue.types[planned.room_type].choices;
        let favour = |lead: f64| (0..steer.sharpness).fold((1.1 + lead) * (1.0 / 2.1), |odds, _| odds * odds);
        let goes_on = planned.needs[0] + planned.needs[1] > 1;
        let outlets = self.outlets.iter().map(|&door| self.outlet(door));
        let outlets: SmallVec<[_; 8]> =
            outlets.map(|outlet| (outlet, favour(outlet.normal.dot(steer.heading)))).collect();
        let mut pairs: SmallVec<[f64; 64]> = SmallVec::from_elem(0.0, choices.len() * outlets.len());
        for (index, (choice, &weight)) in choices.iter().zip(weights).enumerate().filter(|(_, pair)| *pair.1 > 0.0) {
            let shape = catalogue.shape(choice.variant);
            for ((outlet, favoured), odds) in outlets.iter().zip(&mut pairs[index * outlets.len()..]) {
                let mut leads = entries(shape, outlet, hop, catalogue.tolerance).take(2).map(|entry| {
                    if goes_on { lead(shape, entry, outlet, hop, steer.heading).unwrap_or(1.0) } else { 1.0 }
                });
                if let Some(first) = leads.next() {
                    let onward = leads.next().map_or(first, |second| first.max(second));
                    *odds = weight * favoured * favour(onward);
                }
            }
            if matches!(self.miss, Miss::Template(_)) {
                self.miss = Miss::Door;
            }
        }
        while self.tries_left > 0 {
            let Some(drawn) = self.placer.random.take_weighted(&mut pairs) else { break };
            if self.on_door(outlets[drawn % outlets.len()].0, choices[drawn / outlets.len()].variant) {
                return true;
            }
        }
        false
    }

    /// Whether a room that is entered by `entry` lies at an allowed elevation, and can go on toward its node's.
    fn suits_elevation(&self, shape: &Shape, entry: DoorId, sill: f64) -> bool {
        let elevation = sill - shape.port(entry).sill;
        let goes_on = |window: Window<'_>| {
            let exits =
                shape.doors(self.hop.forward).iter().filter(|&&exit| exit != entry || shape.port(exit).count > 1);
            exits.map(|&exit| elevation + shape.port(exit).sill).any(|exit| {
                window.allows(exit)
                    && (!self.must_climb || window.left_to_climb(exit).abs() < window.left_to_climb(sill).abs())
            })
        };
        self.placer.site().allows_elevation(self.hop.to, elevation) && self.window.is_none_or(goes_on)
    }

    /// Tries a few of the poses in which one room can join one door.
    #[inline]
    fn on_door(&mut self, outlet: Outlet<'a>, variant: VariantId) -> bool {
        let (catalogue, hop) = (self.placer.catalogue(), self.hop);
        let (shape, parent) = (catalogue.shape(variant), self.parent.transform);
        let reads_elevation = catalogue.climbs && self.placer.blueprint.rules.limits_space;
        let (mut doors, mut poses) = (SmallVec::<[DoorId; 24]>::new(), 0u32);
        for door in entries(shape, &outlet, hop, catalogue.tolerance) {
            if reads_elevation && !self.suits_elevation(shape, door, outlet.sill) {
                self.placer.log.refusals.add(Some(Rule::Elevation));
                continue;
            }
            doors.push(door);
            let port = shape.port(door);
            poses = poses.saturating_add(
                port.count.saturating_mul(outlet.port.count).saturating_mul(shape.turns_at(port) as u32),
            );
        }
        let limit = if self.placer.tactics.thorough {
            poses.saturating_mul(if poses as usize > doors.len() { 8 } else { 1 }).min(PARAMETERS.thorough_poses)
        } else {
            poses.min(PARAMETERS.poses[usize::from(self.placer.tactics.steer.is_some())])
        };
        if limit == 0 {
            return false;
        }
        let mut next = self.first_entry(shape, &outlet, &doors);
        for _ in 0..limit {
            let (door, port) = (doors[next], shape.port(doors[next]));
            next = if next + 1 == doors.len() { 0 } else { next + 1 };
            let turn = shape.draw_turn(port, outlet.normal, self.placer.random);
            let middle = parent.apply(self.draw_opening(outlet.port, parent.turn));
            let transform = Transform { turn, shift: middle - turn.rotate(self.draw_opening(port, -turn)) };
            let placement = Placement { variant, transform, elevation: outlet.sill - port.sill };
            let body = shape.collider.at(transform);
            self.tries_left = self.tries_left.saturating_sub(1);
            let strays = |tether: Tether| {
                body.aabb.centre().distance_squared(tether.target) > tether.length * tether.length
                    || (placement.elevation - tether.elevation).abs() > tether.rise
            };
            let outcome = if self.tether.is_some_and(strays) {
                self.placer.note(hop.to, placement, Some(&Rejection::Strays));
                Err(Rejection::Strays)
            } else {
                // Two rooms that each lie behind the edge that they share cannot overlap.
                let flush = shape.rotate && port.on_hull && outlet.port.on_hull;
                self.placer.try_put(hop.to, placement, &body, flush.then_some(hop.from))
            };
            match outcome {
                Ok(()) => {
                    self.placer.layout.join(catalogue, hop, [outlet.door, door], middle);
                    return true;
                }
                Err(rejection) => self.miss = self.miss.and(&rejection, hop.from),
            }
        }
        false
    }

    /// Which of the `doors` to enter by first. Steered, it is mostly the one that leaves an exit furthest ahead.
    #[inline]
    fn first_entry(&mut self, shape: &Shape, outlet: &Outlet<'_>, doors: &[DoorId]) -> usize {
        let drawn = self.placer.random.below(doors.len());
        let Some(steer) = self.placer.tactics.steer.filter(|_| doors.len() > 1) else { return drawn };
        let lead = |index: usize| lead(shape, doors[index], outlet, self.hop, steer.heading).unwrap_or(-1.0);
        let other = self.placer.random.below(doors.len());
        let others = [other, (drawn + 1) % doors.len()].into_iter().filter(|_| self.placer.tactics.dead_ends == 0);
        others.fold(drawn, |best, index| if lead(index) > lead(best) + 0.01 { index } else { best })
    }

    /// Steered, it is the better of two, for a room that a later opening moves along `turn`.
    #[inline]
    fn draw_opening(&mut self, port: &Port, turn: Vector) -> Vector {
        if port.count == 1 {
            return port.first;
        }
        let lead = self.placer.tactics.steer.map_or(0.0, |steer| turn.rotate(port.along).dot(steer.heading));
        let mut draw = || self.placer.random.below(port.count as usize) as u32;
        port.opening(match lead {
            0.2.. => draw().max(draw()),
            ..-0.2 => draw().min(draw()),
            _ => draw(),
        })
    }
}

/// How nearly the best other exit of a room points along `heading`, from -1 to 1, when `entry` joins `outlet`.
#[inline]
fn lead(shape: &Shape, entry: DoorId, outlet: &Outlet<'_>, hop: Hop, heading: Vector) -> Option<f64> {
    let in_room = Transform::turn_between(shape.turn_to(shape.port(entry), outlet.normal), heading);
    let mut best = f64::NEG_INFINITY;
    for &exit in shape.doors(hop.forward).iter().filter(|&&exit| exit != entry) {
        let lead = shape.port(exit).normal.dot(in_room);
        best = if lead > best { lead } else { best };
    }
    best.is_finite().then_some(best)
}

/// The doors of `shape` that can join `outlet`.
#[inline]
fn entries<'s>(
    shape: &'s Shape,
    outlet: &'s Outlet<'_>,
    hop: Hop,
    tolerance: f64,
) -> impl Iterator<Item = DoorId> + use<'s> {
    let (other, normal): (&'s Port, _) = (outlet.port, outlet.normal);
    let doors = shape.doors_toward(!hop.forward, normal).iter().copied();
    doors.filter(move |&door| {
        shape.port(door).matches(other, tolerance) && shape.can_face(shape.port(door), normal, tolerance)
    })
}
