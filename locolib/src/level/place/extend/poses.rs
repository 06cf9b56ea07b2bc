//! Where to join one room: by which two doors, and at which of their openings.

use smallvec::SmallVec;

use super::{Attempt, Outlet, Tether};
use crate::geometry::Transform;
use crate::level::failure::Rule;
use crate::level::ids::{SlotId, VariantId};
use crate::level::layout::Placement;
use crate::level::parameters::PARAMETERS;
use crate::level::place::Miss;
use crate::level::plan::Hop;
use crate::level::topology::Window;
use crate::level::trace::Rejection;
use crate::rooms::{DoorId, Port, Shape};

impl<'a> Attempt<'_, 'a> {
    #[inline]
    pub(super) fn on_any_door(&mut self, variant: VariantId) -> bool {
        let shape = self.placer.catalogue().shape(variant);
        // A shuffle, made only as far as it is read.
        for next in 0..self.outlets.len() {
            let end = [self.clear, self.unopened].into_iter().find(|&end| next < end).unwrap_or(self.outlets.len());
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
    pub(super) fn on_door(&mut self, outlet: Outlet<'a>, variant: VariantId) -> bool {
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
            if let Some(other) = self.ahead_of(&placement, shape, door) {
                self.placer.log.work += 1;
                (self.seen_ahead, self.miss) =
                    (Some(other), self.miss.and(&Rejection::Overlaps(other.index()), hop.from));
                continue;
            }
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

    /// Forward checking: a room that stands where the room after a passage would. A passage has one exit, which is fixed.
    #[inline]
    fn ahead_of(&self, placement: &Placement, shape: &Shape, entry: DoorId) -> Option<SlotId> {
        let (forecourt, catalogue) = (self.forecourt.filter(|_| shape.ports.len() == 2)?, self.placer.catalogue());
        let exit = Some(&shape.ports[1 - entry.index()]).filter(|exit| exit.count == 1 && !exit.socket.is_hatch())?;
        let door = placement.doorway(exit, exit.first);
        let space = forecourt.at(Transform { turn: door.normal, shift: door.middle });
        self.placer.layout.overlapping(catalogue, &space, door.threshold(catalogue.tolerance), None)
    }
}

/// The doors of `shape` that can join `outlet`.
#[inline]
pub(super) fn entries<'s>(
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

#[cfg(test)]
mod tests {
    use crate::level::rig::{Rig, square};

    /// Three turns to the same side would end at the first room's wall.
    #[test]
    fn a_corner_never_turns_toward_a_room_that_stands() {
        for skipped in 0..40 {
            let mut rig = Rig::new(&[square(&[0, 1], false)], &[("a", "b", 3)]);
            (0..skipped).for_each(|_| _ = rig.placer().random.unit());
            (0..5).for_each(|step| rig.take(step));
            assert_eq!(rig.placer().log.effort.tries, 5);
        }
    }
}
