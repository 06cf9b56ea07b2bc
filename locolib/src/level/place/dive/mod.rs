//! Closes a loop of fixed doors by depth-first search toward the far door, guided by the tables of `level::reach`.
//!
//! The first rooms keep to a course. Once a table covers the rest, only rooms that it says can lead to
//! the target are tried, so a loop that cannot close is given up within a few lookups.

mod course;
mod strides;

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
use crate::level::reach::{Class, Doorway, Passage, Stride, Table};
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

/// The door that the row heads for.
#[derive(Clone, Copy)]
struct Target<'a> {
    end: End,
    /// From the frame of its tables into the world.
    turn: Vector,
    /// The table of all the stops, if they have one.
    whole: Option<&'a Table>,
    /// The space in front of it, which only the last stop may cover.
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
    let common_angles =
        placer.catalogue().has_rare_angles && placer.random.chance(PARAMETERS.common_angles[usize::from(stall > 0)]);
    let Row { stops, outlets, targets } = Row::new(placer, hops, common_angles)?;
    let other_group =
        if stall >= 2 && !placer.blueprint.recipe.pacing.is_strict() { PARAMETERS.other_group } else { 0.0 };
    // Some graphs need rooms inside a loop. Until it is known which, a long stall asks for a view only now and then.
    let wants_space = placer.topology.is_embedded || stall < PARAMETERS.want_space_until || placer.random.chance(0.5);
    let (rooms, is_ring) = (stops.len() as u32, hops[0].from == hops[hops.len() - 1].to);
    let mut dive =
        Dive { placer, hops, stops, slack: 0.0, other_group, wants_space, tries_left: 0, miss: Miss::Space(None) };

    let mut budget = PARAMETERS.closing_tries * (rooms + 1) * (1 + stall.min(64) / 24);
    loop {
        let (mut is_guided, before) = (true, budget);
        for &end in &targets {
            let target = dive.aim_at(end)?;
            is_guided &= dive.stops.first().is_none_or(|stop| stop.table.is_some());
            for outlet in outlets.iter().filter(|outlet| !(is_ring && outlet.door == end.door)) {
                dive.placer.log.work += 1;
                if !dive.may_reach(outlet, &target) || dive.is_blocked(hops[0].from, outlet) {
                    continue;
                }
                if dive.is_blocked(hops[hops.len() - 1].to, &end) {
                    break;
                }
                let allowed = budget.min(PARAMETERS.dive_tries * (rooms + 2));
                let [least, most] = PARAMETERS.course_slack;
                (dive.tries_left, dive.slack) = (allowed, least + (most - least) * dive.placer.random.unit());
                if dive.descend(0, *outlet, &target) == Outcome::Closed {
                    return Some(Ok(()));
                }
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
    /// Gives the stops their tables for a target. `None` if its direction has none.
    fn aim_at(&mut self, end: End) -> Option<Target<'a>> {
        let blueprint @ Blueprint { catalogue, menus, reach, .. } = self.placer.blueprint;
        let (none, turn) = reach.target(catalogue, &end.doorway)?;
        let is_stalled = self.placer.tactics.stall >= PARAMETERS.large_tables_after;
        let mut table = Some(none);
        for (rooms, stop) in self.stops.iter_mut().rev().enumerate() {
            stop.table = table;
            // On a grid the small tables are hit often enough, and rare angles are tried too seldom to repay large ones.
            let may_be_large =
                is_stalled && !stop.pool.is_on_grid && stop.id.common_angles == catalogue.has_rare_angles;
            let work = |table: &Table| PARAMETERS.table_work[usize::from(may_be_large && table.is_sparse)];
            let shallow = table.filter(|_| rooms < PARAMETERS.table_depth);
            table = shallow.and_then(|table| reach.longer(catalogue, menus, table, stop.id, work(table)));
        }
        Some(Target { end, turn, whole: table, doorstep: Site::doorstep(blueprint, &end.doorway) })
    }

    fn may_reach(&self, outlet: &End, target: &Target<'_>) -> bool {
        let door = target.in_frame(&outlet.doorway);
        let is_near = || door.middle.length() <= self.stops[0].longest + self.stops[0].pool.longest;
        target.whole.map_or_else(is_near, |table| table.leads_from(&door))
    }

    /// Two rooms that are to share a door stand in front of each other's, and that is no obstacle.
    fn is_blocked(&mut self, host: SlotId, end: &End) -> bool {
        !self.stops.is_empty() && self.placer.site().blocker_of(host, &end.doorway).is_some()
    }

    /// Puts down a room that makes a stride, and goes on from its exit. `None` if none can stand.
    fn go_through(&mut self, step: Move<'a>, target: &Target<'a>) -> Option<Outcome> {
        const MOST_ROOMS: usize = 3;
        let Stop { hop, pool, side, .. } = self.stops[step.index];
        let (slot, passages, exit) =
            (hop.to, pool.passages_of(step.stride), step.from.doorway.after(step.class, step.stride));
        if step.index + 1 < self.stops.len() && self.placer.site().blocker_of(slot, &exit).is_some() {
            self.placer.log.work += 1;
            return None;
        }
        let planned = self.placer.plan.slots[slot];
        let mut weights = SmallVec::<[f64; 16]>::new();
        for passage in passages {
            let share = match (passage.room_type == planned.room_type, planned.pin == Pin::Free) {
                (true, _) => 1.0,
                (false, true) => {
                    if passage.side == side {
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
            outcome = self.put(&step, passage, target).map(|exit| self.descend(step.index + 1, exit, target));
            if outcome.is_some() {
                break;
            }
        }
        if outcome == Some(Outcome::Open) {
            self.placer.take_back(hop);
        }
        if outcome != Some(Outcome::Closed) {
            self.placer.plan.slots[slot] = planned;
        }
        outcome
    }

    /// Gives the room's exit if it stands.
    fn put(&mut self, &Move { index, from, .. }: &Move<'a>, passage: &Passage, target: &Target<'a>) -> Option<End> {
        let (catalogue, hop) = (self.placer.catalogue(), self.hops[index]);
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
        let (body, is_last) = (shape.collider.at(transform), index + 1 == self.stops.len());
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
        let clear_of = if is_near_miss { Some(self.hops[self.stops.len()].to) } else { is_flush.then_some(hop.from) };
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
            catalogue.shape(self.placer.layout.placement(self.hops[self.stops.len()].to).variant).port(target.end.door);
        let meets = door.socket.mate() == other.socket
            && (door.sill - other.sill).abs() <= catalogue.tolerance / 2.0
            && door.middle.distance(other.middle) <= play(self.stops.len() + 1, catalogue.tolerance)
            && Shape::faces(door.normal, other.normal, port.width, catalogue.tolerance);
        meets.then_some(other.middle - door.middle)
    }

    /// Joins the last door, if it meets the target and no room is left without the doors that it needs.
    fn arrive(&mut self, from: End, target: &Target<'_>) -> Outcome {
        let (catalogue, last) = (self.placer.catalogue(), self.hops[self.stops.len()]);
        let port = |slot, door| catalogue.shape(self.placer.layout.placement(slot).variant).port(door);
        let matches = port(last.from, from.door).matches(port(last.to, target.end.door), catalogue.tolerance);
        let Some(offset) = self.offset(&from, target).filter(|_| matches) else { return Outcome::Open };
        let share = offset / (self.stops.len() + 1) as f64;
        self.placer.layout.join(catalogue, last, [from.door, target.end.door], target.end.doorway.middle - share / 2.0);
        self.placer.log.work += self.stops.len() as u64;
        if !leaves_ways_open(&self.placer.site(), self.stops.iter().map(|stop| stop.hop.to), self.wants_space) {
            self.placer.layout.part(self.placer.plan, last.edge);
            // Other last rooms would seldom change that.
            self.tries_left = self.tries_left.saturating_sub(PARAMETERS.dive_tries * 2);
            return Outcome::Open;
        }
        let closed = is_exact(offset, catalogue.tolerance) || self.placer.share_out(self.hops, share, &mut self.miss);
        if closed { Outcome::Closed } else { Outcome::Abandoned }
    }
}

/// A stride to be made by stop number `index`.
#[derive(Clone, Copy)]
struct Move<'a> {
    index: usize,
    from: End,
    class: &'a Class,
    stride: &'a Stride,
    other_group: f64,
}

/// Whether a miss is too small to be worth sharing among the doors.
fn is_exact(offset: Vector, tolerance: f64) -> bool {
    offset.length_squared() <= tolerance * tolerance / 16.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::ids::StepId;
    use crate::level::rig::{Rig, square};

    #[test]
    fn four_squares_close_as_a_block_with_no_room_tried_in_vain() {
        let mut rig = Rig::new(&[square(&[0, 1, 2, 3], false)], &[("a", "b", 1), ("b", "a", 1)]);
        rig.take(0);
        let hops = rig.schedule.hops_of(StepId::new(1)).to_vec();
        assert_eq!(close_by_table(&mut rig.placer(), &hops), Some(Ok(())));
        assert_eq!(rig.placer().log.effort.tries, 4);
        let middle = rig.layout.centre_of_all();
        let is_around = |slot: SlotId| (rig.layout.centre(slot) - middle).abs().abs_diff_eq(Vector::splat(2.0), 1e-9);
        assert!(rig.plan.slots.indices().all(is_around));
    }
}
