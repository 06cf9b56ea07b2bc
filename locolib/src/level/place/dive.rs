//! Closes a loop of fixed doors by depth-first search toward the far door, guided by [reach tables](crate::level::reach).
//!
//! The first rooms are drawn freely, on a tether. Once a table covers the rest, only rooms that it says can lead to
//! the target are tried, so a loop that cannot close is given up within a few lookups.

use smallvec::SmallVec;

use super::fit::Site;
use super::outlook::{can_go_on, leaves_ways_open};
use super::placer::{Miss, Placer, play};
use super::row::{End, Row, Stop};
use crate::geometry::{Body, Transform, Vector};
use crate::level::blueprint::Blueprint;
use crate::level::ids::SlotId;
use crate::level::layout::{Placement, shared_height};
use crate::level::parameters::PARAMETERS;
use crate::level::plan::{Hop, Pin};
use crate::level::reach::{Class, Doorway, Fan, Passage, Pool, Stride, Table};
use crate::level::trace::Rejection;
use crate::rooms::Shape;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Closed,
    /// The rooms that this call placed are taken back.
    Open,
    /// Every room between the outlet and the target is taken back.
    Abandoned,
}

/// A door that the front of the row heads for.
#[derive(Clone, Copy)]
struct Target<'a> {
    end: End,
    /// The number of stops before it.
    stops: usize,
    /// From the frame of its tables into the world.
    turn: Vector,
    /// The table of all those stops, if they have one.
    whole: Option<&'a Table>,
    /// The space in front of it, which only the last of them may cover.
    doorstep: Option<(Body<'a>, [f64; 2])>,
}

impl Target<'_> {
    #[inline]
    fn in_frame(&self, door: &Doorway) -> Doorway {
        let (back, target) = (Vector::new(self.turn.x, -self.turn.y), &self.end.doorway);
        Doorway {
            middle: back.rotate(door.middle - target.middle),
            sill: door.sill - target.sill,
            normal: door.socket.orient(back.rotate(door.normal)),
            socket: door.socket,
        }
    }
}

struct Dive<'p, 'a> {
    placer: &'p mut Placer<'a>,
    hops: &'p [Hop],
    stops: SmallVec<[Stop<'a>; 12]>,
    /// The share of their mean reach that the remaining rooms may have to span.
    slack: f64,
    /// The share of its weight that a room of the other group has among the last rooms.
    other_group: f64,
    wants_space: bool,
    tries_left: u32,
    miss: Miss,
}

/// `None` if these rooms have no tables.
pub(super) fn close_by_table(placer: &mut Placer<'_>, hops: &[Hop]) -> Option<Result<(), Miss>> {
    let stall = placer.tactics.stall;
    let common_angles = placer.catalogue().has_rare_angles && placer.random.chance(PARAMETERS.common_angles);
    let Row { stops, outlets, targets } = Row::new(placer, hops, common_angles)?;
    let other_group =
        if stall >= 2 && !placer.blueprint.recipe.pacing.is_strict() { PARAMETERS.other_group } else { 0.0 };
    // Some graphs need rooms inside a loop, so in a long stall a view is asked for only now and then.
    let wants_space = stall < PARAMETERS.want_space_until || placer.random.chance(0.5);
    let (rooms, is_ring) = (stops.len() as u32, hops[0].from == hops[hops.len() - 1].to);
    let mut dive =
        Dive { placer, hops, stops, slack: 0.0, other_group, wants_space, tries_left: 0, miss: Miss::Space(None) };

    let mut budget = PARAMETERS.closing_tries * (rooms + 1) * (1 + stall.min(64) / 16);
    loop {
        let (mut is_guided, before) = (true, budget);
        for &end in &targets {
            let mut target = None;
            for outlet in outlets.iter().filter(|outlet| !(is_ring && outlet.door == end.door)) {
                let aimed = match target {
                    Some(aimed) => aimed,
                    None => *target.insert(dive.aim_at(end, dive.stops.len())?),
                };
                let free = dive.stops.iter().take_while(|stop| stop.table.is_none()).count();
                is_guided &= free == 0;
                dive.placer.log.work += 1;
                if !dive.may_reach(outlet, &aimed) || dive.is_blocked(hops[0].from, outlet) {
                    continue;
                }
                if dive.is_blocked(hops[hops.len() - 1].to, &end) {
                    break;
                }
                let allowed = budget.min(PARAMETERS.dive_tries * (rooms + 2));
                (dive.tries_left, dive.slack) =
                    (allowed, PARAMETERS.easy_reach * (0.8 + 0.8 * dive.placer.random.unit()));
                // A few rooms lead out from the target first, so that the two ends meet in the open.
                let back = if dive.placer.catalogue().climbs { 0 } else { (free / 2).min(PARAMETERS.back_rooms) };
                if dive.lead_out(*outlet, &aimed, back) {
                    return Some(Ok(()));
                }
                target.take_if(|_| back > 0);
                budget = budget.saturating_sub((allowed - dive.tries_left).max(1));
                if budget == 0 {
                    return Some(Err(dive.miss));
                }
            }
        }
        // Where the tables guide every room, a second round would find little that is new.
        if is_guided || budget == before {
            return Some(Err(dive.miss));
        }
    }
}

impl<'a> Dive<'_, 'a> {
    /// Gives the first `stops` stops their tables for a target. `None` if its direction has none.
    fn aim_at(&mut self, end: End, stops: usize) -> Option<Target<'a>> {
        let blueprint @ Blueprint { catalogue, menus, reach, .. } = self.placer.blueprint;
        let (none, turn) = reach.target(catalogue, &end.doorway)?;
        let work = PARAMETERS.table_work[usize::from(self.placer.tactics.stall >= PARAMETERS.large_tables_after)];
        let mut table = Some(none);
        for (rooms, stop) in self.stops[..stops].iter_mut().rev().enumerate() {
            stop.table = table;
            let shallow = table.filter(|_| rooms < PARAMETERS.table_depth);
            table = shallow.and_then(|table| reach.longer(catalogue, menus, table, stop.id, work));
        }
        Some(Target { end, stops, turn, whole: table, doorstep: Site::doorstep(blueprint, &end.doorway) })
    }

    /// The most that the stops after number `index` span up to the target, and their mean reach.
    #[inline]
    fn reach_after(&self, index: usize, target: &Target<'_>) -> (f64, f64) {
        let (own, last) = (&self.stops[index], &self.stops[target.stops - 1]);
        (own.longest - last.longest + play(4, self.placer.catalogue().tolerance), own.mean - last.mean)
    }

    fn may_reach(&self, outlet: &End, target: &Target<'_>) -> bool {
        let door = target.in_frame(&outlet.doorway);
        let is_near = || door.middle.length() <= self.reach_after(0, target).0 + self.stops[0].pool.longest;
        target.whole.map_or_else(is_near, |table| table.leads_from(&door))
    }

    /// Two rooms that are to share a door stand in front of each other's, and that is no obstacle.
    fn is_blocked(&mut self, host: SlotId, end: &End) -> bool {
        !self.stops.is_empty() && self.placer.site().blocker_of(host, &end.doorway).is_some()
    }

    /// Draws `rooms` rooms backward from the target, and then searches from the outlet for the last of them.
    fn lead_out(&mut self, outlet: End, target: &Target<'a>, rooms: usize) -> bool {
        if rooms == 0 {
            return self.descend(0, outlet, target) == Outcome::Closed;
        }
        let Blueprint { catalogue, menus, reach, .. } = self.placer.blueprint;
        let (index, door) = (target.stops - 1, target.end.doorway);
        let (Stop { id, side, mean, .. }, hop) = (&self.stops[index], self.hops[target.stops].reversed());
        let Some(pool) = reach.pool(catalogue, menus, id.reversed()) else { return false };
        let (side, before) = (*side, self.stops[0].mean + self.stops[0].pool.mean - mean - pool.mean);
        let easy = (self.slack * before).max(door.middle.distance(outlet.doorway.middle) - 0.3 * pool.mean);
        let fans: SmallVec<[&Fan; 4]> = pool.fans_from(&door).collect();
        let away = Target {
            doorstep: Site::doorstep(self.placer.blueprint, &outlet.doorway),
            stops: 0,
            turn: Vector::X,
            ..*target
        };
        for _ in 0..PARAMETERS.branching[1] {
            let Some((class, stride)) = Fan::stride_at(&fans, side, self.placer.random.unit()) else { break };
            if door.after(class, stride).middle.distance(outlet.doorway.middle) > easy {
                continue;
            }
            let go_on = |dive: &mut Self, exit: End| {
                let closed = dive
                    .aim_at(exit, index)
                    .is_some_and(|next| dive.may_reach(&outlet, &next) && dive.lead_out(outlet, &next, rooms - 1));
                if closed { Outcome::Closed } else { Outcome::Open }
            };
            if let Some(outcome) =
                self.go_through(Move { hop, pool, side, from: target.end, stride, other_group: 0.0 }, &away, go_on)
            {
                return outcome == Outcome::Closed;
            }
        }
        false
    }

    /// Places the rooms from number `index` on, beginning at the open door `from`.
    fn descend(&mut self, index: usize, from: End, target: &Target<'a>) -> Outcome {
        if index == target.stops {
            return self.arrive(from, target);
        }
        self.tries_left = self.tries_left.saturating_sub(1);
        let (stop, door, tolerance) =
            (&self.stops[index], target.in_frame(&from.doorway), self.placer.catalogue().tolerance);
        let Stop { hop, pool, side, table, .. } = *stop;
        let suits = |Class { entry_sill, rise, exit, .. }: Class| {
            stop.sills.allow(from.doorway.sill + rise, exit, tolerance)
                && self.placer.site().allows_elevation(hop.to, from.doorway.sill - entry_sill)
        };
        let fans: SmallVec<[&Fan; 4]> =
            pool.fans_from(&door).filter(|fan| !self.placer.catalogue().climbs || suits(fan.class)).collect();
        let (longest, mean) = self.reach_after(index, target);
        let easy = (self.slack * mean).max(door.middle.length() - 0.3 * pool.mean).min(longest);
        let step = |stride, other_group| Move { hop, pool, side, from, stride, other_group };
        let go_on = |dive: &mut Self, exit: End| dive.descend(index + 1, exit, target);

        // Some rooms by weight. Under a table that is worth it only if there are many, of which most may do.
        let [mut descents, draws] = PARAMETERS.branching;
        for draw in 0..if table.is_none() || pool.breadth > 4 * draws as usize { draws } else { 0 } {
            let Some((class, stride)) = Fan::stride_at(&fans, side, self.placer.random.unit()) else { break };
            let (next, most) =
                (door.after(class, stride), if table.is_some() || draw + 2 >= draws { longest } else { easy });
            if next.middle.length_squared() > most * most || table.is_some_and(|table| !table.leads_from(&next)) {
                continue;
            }
            match self.go_through(step(stride, 0.0), target, go_on) {
                Some(Outcome::Open) => descents -= 1,
                Some(outcome) => return outcome,
                None => {}
            }
            if descents == 0 || self.tries_left == 0 {
                return Outcome::Open;
            }
        }

        // Every room that the table allows.
        let Some(table) = table else { return Outcome::Open };
        let other_group = if self.placer.plan.slots[hop.to].pin == Pin::Free { self.other_group } else { 0.0 };
        let (mut strides, mut weights) = (SmallVec::<[&Stride; 16]>::new(), SmallVec::<[f64; 16]>::new());
        for fan in &fans {
            self.placer.log.work += 1 + fan.strides.len() as u64 / 16;
            for stride in &fan.strides {
                let (weight, next) =
                    (stride.weights[side] + other_group * stride.weights[1 - side], door.after(&fan.class, stride));
                if weight > 0.0 && next.middle.length_squared() <= longest * longest && table.leads_from(&next) {
                    strides.push(stride);
                    weights.push(weight);
                }
            }
        }
        for _ in 0..PARAMETERS.guided_branching {
            let Some(drawn) = self.placer.random.take_weighted(&mut weights).filter(|_| self.tries_left > 0) else {
                break;
            };
            if let Some(outcome @ (Outcome::Closed | Outcome::Abandoned)) =
                self.go_through(step(strides[drawn], other_group), target, go_on)
            {
                return outcome;
            }
        }
        Outcome::Open
    }

    /// Puts down a room that makes a stride, and goes on from its exit. `None` if none can stand.
    fn go_through(
        &mut self,
        step: Move<'a>,
        target: &Target<'a>,
        go_on: impl Fn(&mut Self, End) -> Outcome,
    ) -> Option<Outcome> {
        const MOST_ROOMS: usize = 3;
        let (slot, passages) = (step.hop.to, step.pool.passages_of(step.stride));
        let planned = self.placer.plan.slots[slot];
        let mut weights = SmallVec::<[f64; 16]>::new();
        for passage in passages {
            let share = match (passage.room_type == planned.room_type, planned.pin == Pin::Free) {
                (true, _) => 1.0,
                (false, true) => {
                    if passage.side == step.side {
                        1.0
                    } else {
                        step.other_group
                    }
                }
                (false, false) => 0.0,
            };
            weights.push(if share > 0.0 {
                share * self.placer.weigh(slot, passage.room_type, passage.variant, passage.weight)
            } else {
                0.0
            });
        }
        let (mut outcome, mut tried) = (None, None);
        for _ in 0..MOST_ROOMS {
            let Some(passage) = self.placer.random.take_weighted(&mut weights).map(|drawn| &passages[drawn]) else {
                break;
            };
            // Another way through the same room mostly covers the same ground.
            if tried.replace(passage.variant) == Some(passage.variant) {
                continue;
            }
            self.placer.plan.slots[slot].set_type(passage.room_type);
            outcome = self.put(&step, passage, target).map(|exit| go_on(self, exit));
            if outcome.is_some() {
                break;
            }
        }
        if outcome == Some(Outcome::Open) {
            self.placer.take_back(step.hop);
        }
        if outcome != Some(Outcome::Closed) {
            self.placer.plan.slots[slot] = planned;
        }
        outcome
    }

    /// Gives the room's exit if it stands.
    fn put(&mut self, &Move { hop, from, .. }: &Move<'a>, passage: &Passage, target: &Target<'a>) -> Option<End> {
        let catalogue = self.placer.catalogue();
        let shape = catalogue.shape(passage.variant);
        let [entry, exit] = passage.doors.map(|door| shape.port(door));
        let outlet = catalogue.shape(self.placer.layout.placement(hop.from).variant).port(from.door);
        self.tries_left = self.tries_left.saturating_sub(1);
        if !entry.matches(outlet, catalogue.tolerance)
            || !shape.can_face(entry, from.doorway.normal, catalogue.tolerance)
        {
            return None;
        }
        // A hatch's direction has a sign of convenience, which the table's frame may have given it the other way.
        let is_flipped = entry.socket.is_hatch()
            && target.turn.rotate(target.in_frame(&from.doorway).normal).dot(from.doorway.normal) < 0.0;
        let turn = if shape.rotate {
            from.doorway.normal.rotate(if is_flipped { -passage.turn } else { passage.turn })
        } else {
            Vector::X
        };
        let transform = Transform { turn, shift: from.doorway.middle - turn.rotate(passage.middles[0]) };
        let placement = Placement { variant: passage.variant, transform, elevation: from.doorway.sill - entry.sill };
        let (body, is_last) =
            (shape.collider.at(transform), target.stops > 0 && self.hops[target.stops].from == hop.to);
        let covers = |(doorstep, span): &(Body<'_>, [f64; 2])| {
            body.aabb.meets(&doorstep.aabb)
                && shared_height(*span, placement.span(catalogue)) > catalogue.tolerance
                && body.overlaps(doorstep)
        };
        if !is_last && target.doorstep.as_ref().is_some_and(covers) {
            return None;
        }
        let exit = End { door: passage.doors[1], doorway: placement.doorway(exit, passage.middles[1]) };
        // A near miss may overlap the target's room a little. It is shifted, and tested again, on arrival.
        let is_near_miss = is_last && !is_exact(self.offset(&exit, target)?, catalogue.tolerance);
        let is_flush = shape.rotate && entry.on_hull && outlet.on_hull;
        let clear_of = if is_near_miss { Some(self.hops[target.stops].to) } else { is_flush.then_some(hop.from) };
        if let Err(rejection) = self.placer.try_put(hop.to, placement, &body, clear_of) {
            self.blame(&rejection, hop.from);
            return None;
        }
        self.placer.layout.join(catalogue, hop, [from.door, passage.doors[0]], from.doorway.middle);
        if self.placer.plan.slots[hop.to].is_fork() && !is_last && !can_go_on(&self.placer.site(), hop.to, false) {
            self.placer.take_back(hop);
            return None;
        }
        Some(exit)
    }

    /// The row's own rooms are not in the way: they go with the dive.
    fn blame(&mut self, rejection: &Rejection, base: SlotId) {
        if rejection.other_room().is_none_or(|other| self.stops.iter().all(|stop| stop.hop.to.index() != other)) {
            self.miss = self.miss.and(rejection, base);
        }
    }

    /// From an open door to the target, if the two can be joined.
    fn offset(&self, from: &End, target: &Target<'_>) -> Option<Vector> {
        let (catalogue, door, other) = (self.placer.catalogue(), &from.doorway, &target.end.doorway);
        let port =
            catalogue.shape(self.placer.layout.placement(self.hops[target.stops].to).variant).port(target.end.door);
        let meets = door.socket.mate() == other.socket
            && (door.sill - other.sill).abs() <= catalogue.tolerance / 2.0
            && door.middle.distance(other.middle) <= play(target.stops + 1, catalogue.tolerance)
            && Shape::faces(door.normal, other.normal, port.width, catalogue.tolerance);
        meets.then_some(other.middle - door.middle)
    }

    /// Joins the last door, if it meets the target and no room is left without the doors that it needs.
    fn arrive(&mut self, from: End, target: &Target<'_>) -> Outcome {
        let (catalogue, last) = (self.placer.catalogue(), self.hops[target.stops]);
        let port = |slot, door| catalogue.shape(self.placer.layout.placement(slot).variant).port(door);
        let matches = port(last.from, from.door).matches(port(last.to, target.end.door), catalogue.tolerance);
        let Some(offset) = self.offset(&from, target).filter(|_| matches) else { return Outcome::Open };
        let share = offset / (target.stops + 1) as f64;
        self.placer.layout.join(catalogue, last, [from.door, target.end.door], target.end.doorway.middle - share / 2.0);
        self.placer.log.work += self.stops.len() as u64;
        if !leaves_ways_open(&self.placer.site(), self.stops.iter().map(|stop| stop.hop.to), self.wants_space) {
            self.placer.layout.part(self.placer.plan, last.edge);
            // Other last rooms would seldom change that.
            self.tries_left = self.tries_left.saturating_sub(PARAMETERS.dive_tries * 4);
            return Outcome::Open;
        }
        let closed = is_exact(offset, catalogue.tolerance)
            || self.placer.share_out(&self.hops[..=target.stops], share, &mut self.miss);
        if closed { Outcome::Closed } else { Outcome::Abandoned }
    }
}

/// A stride to be made by the room that `hop` leads into.
#[derive(Clone, Copy)]
struct Move<'a> {
    hop: Hop,
    pool: &'a Pool,
    side: usize,
    from: End,
    stride: &'a Stride,
    other_group: f64,
}

/// Whether a miss is too small to be worth sharing among the doors.
fn is_exact(offset: Vector, tolerance: f64) -> bool {
    offset.length_squared() <= tolerance * tolerance / 16.0
}
