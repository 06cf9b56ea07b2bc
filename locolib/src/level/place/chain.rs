//! Draws a chain of rooms from one side of an open loop, with its sliding doors left undecided.

use std::ops::Range;

use smallvec::SmallVec;

use super::placer::Placer;
use crate::geometry::{Transform, Vector};
use crate::level::ids::{RoomTypeId, VariantId};
use crate::level::plan::Hop;
use crate::rooms::{DoorId, Port, Shape};

/// A room that a slot may be, with the sums of the weights up to it of those that can follow a door in each quarter.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub variant: VariantId,
    pub room_type: RoomTypeId,
    pub totals: [f32; 4],
}

/// One room of a chain, and its doors toward the chain's base and away from it.
#[derive(Clone, Copy)]
pub(super) struct ChainRoom {
    pub variant: VariantId,
    pub room_type: RoomTypeId,
    pub turn: Vector,
    pub elevation: f64,
    pub doors: [DoorId; 2],
}

/// The open door at the end of a chain.
#[derive(Clone, Copy)]
pub(super) struct Tip {
    /// Where it is with every slide at its middle, and how far the slides can move it on each axis.
    pub middle: Vector,
    pub slack: Vector,
    pub normal: Vector,
    pub sill: f64,
    /// Where the chain's rooms begin. The first is the room that stands.
    pub rooms: u32,
    /// The next tip in its bucket.
    pub next: Option<u16>,
    /// How often its rooms did not fit, through no fault of the other chain.
    pub strikes: u8,
}

/// One side of the gap.
#[derive(Default)]
pub(super) struct Arm {
    /// From the room that stands, and last the door where the arms meet.
    pub hops: SmallVec<[Hop; 6]>,
    pub doors: SmallVec<[DoorId; 24]>,
    /// For each hop but the last, its part of the offers.
    pub offers: SmallVec<[Range<usize>; 6]>,
    /// The last of its rooms that may slide, and the other side of the gap. That room favours exits that face it.
    pub aim: Option<(usize, Vector)>,
    pub draws_left: usize,
    pub tips: Vec<Tip>,
    /// The first tip with each kind and direction of door.
    pub buckets: [Option<u16>; 32],
}

/// Adds the chain's rooms to `rooms`, and gives its open door.
#[inline]
pub(super) fn draw_chain<'a>(
    placer: &mut Placer<'a>,
    arm: &Arm,
    offers: &[Offer],
    rooms: &mut Vec<ChainRoom>,
) -> Option<(Tip, &'a Port)> {
    const DRAWS: usize = 8;
    let (catalogue, slot) = (placer.catalogue(), arm.hops[0].from);
    let (base, door) = (*placer.layout.placement(slot), arm.doors[placer.random.below(arm.doors.len())]);
    let (middle, turn, first) = (base.transform.shift, base.transform.turn, rooms.len());
    let mut tip = Tip {
        middle,
        slack: Vector::ZERO,
        normal: Vector::X,
        sill: base.elevation,
        rooms: first as u32,
        next: None,
        strikes: 0,
    };
    let mut port = catalogue.shape(base.variant).port(door);
    tip.pass(port, turn, 1.0);
    let room_type = placer.plan.slots[slot].room_type;
    rooms.push(ChainRoom { variant: base.variant, room_type, turn, elevation: base.elevation, doors: [door; 2] });
    for (index, (hops, range)) in arm.hops.windows(2).zip(&arm.offers).enumerate() {
        let target = arm.aim.filter(|&(aiming, _)| aiming == index).map(|(_, target)| target);
        let forward = [hops[0].forward, hops[1].forward];
        let Some(room) =
            (0..DRAWS).find_map(|_| draw_room(placer, &offers[range.clone()], port, &tip, forward, target))
        else {
            rooms.truncate(first);
            return None;
        };
        let shape = catalogue.shape(room.variant);
        port = shape.port(room.doors[1]);
        tip.pass(shape.port(room.doors[0]), room.turn, -1.0);
        tip.pass(port, room.turn, 1.0);
        rooms.push(room);
    }
    Some((tip, port))
}

/// A room that joins the door `outlet`, and another door of it to go on by. With a `target`, that is the better of two.
#[inline]
fn draw_room(
    placer: &mut Placer<'_>,
    offers: &[Offer],
    outlet: &Port,
    tip: &Tip,
    forward: [bool; 2],
    target: Option<Vector>,
) -> Option<ChainRoom> {
    let (catalogue, random) = (placer.catalogue(), &mut *placer.random);
    let quarter = Shape::quarter(tip.normal);
    let drawn = random.unit() as f32 * offers[offers.len() - 1].totals[quarter];
    let offer = &offers[offers[..offers.len() - 1].partition_point(|offer| offer.totals[quarter] <= drawn)];
    let shape = catalogue.shape(offer.variant);
    let (entries, exits) = (shape.doors_facing(!forward[0], quarter), shape.doors(forward[1]));
    let entry = *entries.get(random.below(entries.len()))?;
    let port = shape.port(entry);
    if !port.matches(outlet, catalogue.tolerance) || !shape.can_face(port, tip.normal, catalogue.tolerance) {
        return None;
    }
    // Going on by the same door is seldom of use, so it is left to rooms that have no other.
    let (turn, elevation) = (shape.draw_turn(port, tip.normal, random), tip.sill - port.sill);
    let (&last, others) = exits.split_last()?;
    let count = if port.serves(forward[1]) { others.len() } else { exits.len() };
    let mut draw = || Some(exits[random.below(count)]).filter(|&exit| exit != entry).unwrap_or(last);
    let exit = match target {
        Some(target) => {
            let toward = Transform::turn_between(turn, target - tip.middle);
            let ([a, b], lead) = ([draw(), draw()], |exit: DoorId| shape.port(exit).normal.dot(toward));
            std::hint::select_unpredictable(lead(a) > lead(b), a, b)
        }
        None => draw(),
    };
    if exit == entry && port.count == 1 {
        return None;
    }
    Some(ChainRoom { variant: offer.variant, room_type: offer.room_type, turn, elevation, doors: [entry, exit] })
}

impl Tip {
    /// Moves from a room's origin to one of its doors (`sign` 1), or back (`sign` -1).
    #[inline]
    fn pass(&mut self, port: &Port, turn: Vector, sign: f64) {
        let half = port.along * (port.travel() / 2.0);
        self.middle += turn.rotate(port.first + half) * sign;
        self.slack += turn.rotate(half).abs();
        self.normal = port.normal_at(turn);
        self.sill += port.sill * sign;
    }
}
