//! Closes a loop with sliding doors by meeting in the middle.
//!
//! Chains of rooms are drawn from each side, with their sliding doors left open. Every chain from
//! one side is matched against every chain from the other, so `n` draws test `n²` loops. Two chains
//! match if their last doors face each other and the slides can bring them together.

use smallvec::SmallVec;

use super::chain::{Arm, ChainRoom, Offer, draw_chain};
use super::placer::{Miss, Placer, play};
use super::slide::{Slide, solve};
use crate::geometry::{Transform, Vector};
use crate::level::ids::RoomTypeId;
use crate::level::layout::Placement;
use crate::level::parameters::PARAMETERS;
use crate::level::plan::Hop;
use crate::random::Fingerprint;
use crate::rooms::{DoorId, Shape};

/// Memory that closing reuses from one step to the next.
#[derive(Default)]
pub(crate) struct Scratch(Option<Box<Buffers>>);

#[derive(Default)]
struct Buffers {
    arms: [Arm; 2],
    offers: Vec<Offer>,
    rooms: Vec<ChainRoom>,
}

/// What came of matching two chains.
enum Meeting {
    Closed,
    /// No slides bring them together.
    Apart,
    /// Holds the side whose chain is to blame, unless the two ran into each other.
    Overlaps(Option<usize>),
}

pub(super) fn close_by_chains(placer: &mut Placer<'_>, hops: &[Hop], scratch: &mut Scratch) -> Result<(), Miss> {
    let scratch = &mut **scratch.0.get_or_insert_default();
    prepare(placer, hops, scratch)?;
    let (Buffers { arms, offers, rooms }, tolerance) = (scratch, placer.catalogue().tolerance);
    let (mut miss, mut matches_left, mut side) = (Miss::Space(None), PARAMETERS.chain_matches, 1);
    while arms.iter().any(|arm| arm.draws_left > 0) {
        side = if arms[1 - side].draws_left > 0 { 1 - side } else { side };
        arms[side].draws_left -= 1;
        placer.log.work += 1;
        let Some((mut tip, port)) = draw_chain(placer, &arms[side], offers, rooms) else { continue };
        // Tips that can meet share a bucket. The odd offset keeps round numbers off the cells' borders.
        let (facing, socket) = if side == 0 { (tip.normal, port.socket) } else { (-tip.normal, port.socket.mate()) };
        let cell = |value: f64| (value * 4.0 + 8.37) as u64;
        let key = Fingerprint::default().with(cell(facing.x) << 40 ^ cell(facing.y) << 20 ^ socket.index() as u64);
        let bucket = key.0 as usize % arms[side].buckets.len();
        tip.next = arms[side].buckets[bucket].replace(arms[side].tips.len() as u16);
        arms[side].tips.push(tip);

        let (own, mut at) = (arms[side].tips.len() - 1, arms[1 - side].buckets[bucket]);
        while let Some(index) = at.map(usize::from) {
            let other = &arms[1 - side].tips[index];
            at = other.next;
            let reach = tip.slack + other.slack + play(hops.len(), tolerance);
            let in_reach = (tip.middle - other.middle).abs().cmple(reach).all()
                && (tip.sill - other.sill).abs() <= tolerance / 2.0
                && other.strikes < PARAMETERS.chain_strikes;
            if !in_reach || !Shape::faces(tip.normal, other.normal, port.width, tolerance) {
                continue;
            }
            let tips = if side == 0 { [own, index] } else { [index, own] };
            let chains =
                [0, 1].map(|side| &rooms[arms[side].tips[tips[side]].rooms as usize..][..arms[side].hops.len()]);
            placer.log.work += 1;
            match meet(placer, arms, chains, &mut miss) {
                Meeting::Closed => return Ok(()),
                Meeting::Apart => {}
                Meeting::Overlaps(_) if matches_left == 1 => return Err(miss),
                Meeting::Overlaps(blamed) => {
                    matches_left -= 1;
                    blamed.into_iter().for_each(|side| arms[side].tips[tips[side]].strikes += 1);
                    if arms[side].tips[own].strikes >= PARAMETERS.chain_strikes {
                        break;
                    }
                }
            }
        }
    }
    Err(miss)
}

/// Splits the gap in two and lists what each slot may be.
fn prepare(placer: &mut Placer<'_>, hops: &[Hop], Buffers { arms, offers, rooms }: &mut Buffers) -> Result<(), Miss> {
    let catalogue = placer.catalogue();
    offers.clear();
    rooms.clear();
    let meeting = hops.len() / 2;
    arms[0].hops = SmallVec::from_slice(&hops[..=meeting]);
    arms[1].hops = hops[meeting..].iter().rev().map(|hop| hop.reversed()).collect();
    let most = PARAMETERS.chains << (placer.tactics.stall / 32).min(2);
    let bases = arms.each_ref().map(|arm| arm.hops[0].from);
    for (arm, other) in arms.iter_mut().zip([bases[1], bases[0]]) {
        let base = arm.hops[0];
        arm.doors = placer.layout.free_doors(catalogue, base.from, base.forward).collect();
        let opened = placer.layout.spots[base.from].opened;
        // A dense graph needs two rooms along one wall, which its first attempt will have missed.
        let is_picky = placer.log.effort.restarts.is_multiple_of(2) && placer.random.chance(PARAMETERS.unopened_doors);
        if is_picky && arm.doors.iter().any(|&door| !opened.has(door)) {
            arm.doors.retain(|door| !opened.has(*door));
        }
        let mut chains = arm.doors.len() as f64;
        arm.offers.clear();
        let slides = |hop: &Hop| catalogue.types[placer.plan.slots[hop.to].room_type].may_slide;
        let aiming = arm.hops[..arm.hops.len() - 1].iter().rposition(slides).filter(|_| other != base.from);
        arm.aim = aiming.map(|index| (index, placer.layout.centre(other)));
        for hop in &arm.hops[..arm.hops.len() - 1] {
            let start = offers.len();
            list_offers(placer, *hop, offers);
            if start == offers.len() {
                return Err(Miss::Template(hop.to));
            }
            let doors = offers[start..].iter().map(|offer| catalogue.shape(offer.variant).ports.len());
            chains *= doors.map(|doors| doors * (doors - 1).max(1)).sum::<usize>() as f64;
            arm.offers.push(start..offers.len());
        }
        if arm.doors.is_empty() {
            return Err(Miss::Door);
        }
        (arm.draws_left, arm.buckets) = (most.min((2.0 * chains + 4.0) as usize), Default::default());
        arm.tips.clear();
    }
    Ok(())
}

/// Once the planned types have failed, a slot may take any other type of its group.
fn list_offers(placer: &mut Placer<'_>, Hop { to: slot, forward, .. }: Hop, offers: &mut Vec<Offer>) {
    let (blueprint, planned) = (placer.blueprint, [(placer.plan.slots[slot].room_type, 1.0)]);
    let others = placer.plan.types_like(blueprint, slot).filter(|_| placer.tactics.stall > 1);
    let mut totals = [0.0; 4];
    for &(room_type, share) in others.map_or(&planned[..], Vec::as_slice) {
        let choices = &blueprint.catalogue.types[room_type].choices;
        let scale = share / blueprint.catalogue.types[room_type].total_weight();
        for choice in choices {
            let weight = placer.weigh(slot, room_type, choice.variant, choice.weight * scale);
            if weight > 0.0 {
                let shape = blueprint.catalogue.shape(choice.variant);
                for (quarter, total) in totals.iter_mut().enumerate() {
                    *total += if shape.doors_facing(!forward, quarter).is_empty() { 0.0 } else { weight as f32 };
                }
                offers.push(Offer { variant: choice.variant, room_type, totals });
            }
        }
    }
}

/// Slides two chains together and puts their rooms down.
fn meet(placer: &mut Placer<'_>, arms: &[Arm; 2], chains: [&[ChainRoom]; 2], miss: &mut Miss) -> Meeting {
    let (catalogue, tolerance) = (placer.catalogue(), placer.catalogue().tolerance);
    let port = |room: &ChainRoom, end: usize| catalogue.shape(room.variant).port(room.doors[end]);
    let bases = arms.each_ref().map(|arm| arm.hops[0].from);
    let origins = bases.map(|base| placer.layout.placement(base).transform.shift);
    let tips = chains.map(|chain| &chain[chain.len() - 1]);
    let same_door =
        bases[0] == bases[1] && chains[0][0].doors[1] == chains[1][0].doors[1] && !port(&chains[0][0], 1).sliding;
    if same_door || !port(tips[0], 1).matches(port(tips[1], 1), tolerance) {
        return Meeting::Apart;
    }

    // Each door adds its place in its room to the tip's position, or takes it away.
    let mut slides: SmallVec<[Slide; 20]> = SmallVec::new();
    let mut offset = origins[1] - origins[0];
    for (chain, side) in chains.into_iter().zip([1.0, -1.0]) {
        for (index, room) in chain.iter().enumerate() {
            for (end, sign) in [(0, -side), (1, side)].into_iter().skip(usize::from(index == 0)) {
                let (port, turn) = (port(room, end), room.turn * sign);
                offset -= turn.rotate(port.first);
                slides.push(Slide { along: turn.rotate(port.along), step: port.step, count: port.count, index: 0 });
            }
        }
    }
    let doors = chains[0].len() + chains[1].len() - 1;
    let Some(left) = solve(&mut slides, offset, play(doors, tolerance), placer.random) else { return Meeting::Apart };
    let share = left / doors as f64;

    let mut openings = slides.iter().map(|slide| slide.index);
    let mut opening =
        |room: &ChainRoom, end: usize| room.turn.rotate(port(room, end).opening(openings.next().unwrap_or(0)));
    let mut rooms: SmallVec<[(Hop, RoomTypeId, Placement); 12]> = SmallVec::new();
    let mut joins: SmallVec<[(Hop, [DoorId; 2], Vector); 13]> = SmallVec::new();
    let mut meeting = Vector::ZERO;
    for (((arm, chain), origin), share) in arms.iter().zip(chains).zip(origins).zip([share, -share]) {
        let mut middle = origin + opening(&chain[0], 1);
        for (&hop, pair) in arm.hops.iter().zip(chain.windows(2)) {
            let ChainRoom { variant, room_type, turn, elevation, doors } = pair[1];
            let shift = middle + share - opening(&pair[1], 0);
            rooms.push((hop, room_type, Placement { variant, transform: Transform { turn, shift }, elevation }));
            joins.push((hop, [pair[0].doors[1], doors[0]], middle + share / 2.0));
            middle = shift + opening(&pair[1], 1);
        }
        meeting += middle / 2.0;
    }
    let last = arms[0].hops[arms[0].hops.len() - 1];
    if rooms.is_empty() && opening_is_taken(placer, last, tips[0].doors[1], meeting) {
        return Meeting::Apart;
    }
    joins.push((last, tips.map(|tip| tip.doors[1]), meeting));
    if let Err((slot, other)) = placer.put_all(&rooms, miss) {
        let side_of =
            |slot| arms.iter().position(|arm| arm.hops[..arm.hops.len() - 1].iter().any(|hop| hop.to == slot));
        let other = other.and_then(side_of);
        return Meeting::Overlaps(side_of(slot).filter(|&side| other != Some(1 - side)));
    }
    joins.into_iter().for_each(|(hop, doors, middle)| placer.layout.join(catalogue, hop, doors, middle));
    Meeting::Closed
}

/// Two links between the same two rooms need an opening each.
fn opening_is_taken(placer: &Placer<'_>, hop: Hop, door: DoorId, middle: Vector) -> bool {
    let shape = placer.catalogue().shape(placer.layout.placement(hop.from).variant);
    placer.plan.edges_at(hop.from).any(|edge| {
        placer.layout.joins[edge].is_some_and(|join| {
            let [own, other] =
                [door, join.doors[placer.plan.edges[edge].end_at(hop.from)]].map(|door| shape.port(door));
            own.sill == other.sill && join.middle.distance(middle) < own.width - placer.catalogue().tolerance
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::ids::StepId;
    use crate::level::rig::{Rig, square};

    /// With their doors in the middle they could not.
    #[test]
    fn three_squares_close_by_sliding() {
        let mut rig = Rig::new(&[square(&[0, 1, 2, 3], true)], &[("a", "b", 0), ("b", "a", 1)]);
        rig.take(0);
        let hops = rig.schedule.hops_of(StepId::new(1)).to_vec();
        assert!((0..20).any(|_| close_by_chains(&mut rig.placer(), &hops, &mut Scratch::default()).is_ok()));
        assert_eq!(rig.standing(), [0, 1, 2]);
        for hop in hops {
            let door = rig.layout.joins[hop.edge].unwrap().middle;
            let offsets = [hop.from, hop.to].map(|slot| (door - rig.layout.centre(slot)).abs().max_element());
            assert!(offsets.iter().all(|offset| (offset - 2.0).abs() < 0.01), "a door lies on both walls");
        }
    }
}
