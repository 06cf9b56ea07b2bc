//! Favours the rooms, doors and openings that lead along a heading.

use smallvec::SmallVec;

use super::poses::entries;
use super::{Attempt, Outlet};
use crate::geometry::{Transform, Vector};
use crate::level::place::{Miss, Steer};
use crate::level::plan::Hop;
use crate::rooms::{DoorId, Port, Shape};

/// A room with more doors than this is taken to have an exit that leads so nearly along any heading.
const MANY_DOORS: (usize, f64) = (3, 0.8);

impl Attempt<'_, '_> {
    /// Draws the room and the door together, favouring those that lead along the heading.
    pub(super) fn toward(&mut self, steer: Steer, weights: &[f64]) -> bool {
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
                let mut leads = entries(shape, outlet, hop, catalogue.tolerance).take(2).map(|entry| match goes_on {
                    true if shape.ports.len() > MANY_DOORS.0 => MANY_DOORS.1,
                    true => lead(shape, entry, outlet, hop, steer.heading).unwrap_or(1.0),
                    false => 1.0,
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

    /// Which of the `doors` to enter by first. Steered, it is mostly the one that leaves an exit furthest ahead.
    #[inline]
    pub(super) fn first_entry(&mut self, shape: &Shape, outlet: &Outlet<'_>, doors: &[DoorId]) -> usize {
        let drawn = self.placer.random.below(doors.len());
        let Some(steer) = self.placer.tactics.steer.filter(|_| doors.len() > 1) else { return drawn };
        let lead = |index: usize| lead(shape, doors[index], outlet, self.hop, steer.heading).unwrap_or(-1.0);
        let other = self.placer.random.below(doors.len());
        let others = [other, (drawn + 1) % doors.len()].into_iter().filter(|_| self.placer.tactics.dead_ends == 0);
        others.fold(drawn, |best, index| if lead(index) > lead(best) + 0.01 { index } else { best })
    }

    /// Steered, it is the better of two, for a room that a later opening moves along `turn`.
    #[inline]
    pub(super) fn draw_opening(&mut self, port: &Port, turn: Vector) -> Vector {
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
