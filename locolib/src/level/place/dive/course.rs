//! Which way a row of rooms should go while no table reaches it.
//!
//! A row cannot turn on the spot, so how far a door is from the target says little: one that is near and points away is
//! worse off than one that is far and points at it. Distance is therefore measured from a point ahead of the door to a
//! point in front of the target. That distance should fall evenly with the rooms that are left. A row that keeps closer
//! walls itself in, and one that strays does not come back.

use crate::geometry::Vector;
use crate::level::parameters::PARAMETERS;
use crate::level::reach::Doorway;

pub(super) struct Course {
    /// The point in front of the target.
    approach: Vector,
    /// The mean stride of the rooms that are left.
    pub stride: f64,
    distance: f64,
}

impl Course {
    /// For a door that so many `rooms` follow. They span `reach` if each takes a mean stride straight on, and should
    /// have to span the share `slack` of that.
    pub fn new(target: &Doorway, rooms: usize, reach: f64, slack: f64) -> Self {
        let stride = reach / rooms.max(1) as f64;
        let approach = target.middle + target.normal * (PARAMETERS.momentum[1] * stride);
        Self { approach, stride, distance: slack * (reach - PARAMETERS.spare_strides * stride) }
    }

    /// How far `door` is off the course.
    #[inline]
    pub fn miss(&self, door: &Doorway) -> f64 {
        let ahead = door.middle + door.normal * (PARAMETERS.momentum[0] * self.stride);
        let excess = ahead.distance(self.approach) - self.distance;
        excess.max(-PARAMETERS.too_near * excess)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::rig::{Rig, square};

    #[test]
    fn a_far_door_that_points_at_the_target_is_better_than_a_near_one_behind_it() {
        let rig = Rig::new(&[square(&[0, 2], false)], &[("a", "b", 1)]);
        let socket = rig.blueprint.catalogue.variants.raw[0].shape.ports[0].socket;
        let door = |x: f64, normal| Doorway { middle: Vector::new(x, 0.0), sill: 0.0, normal, socket };
        let course = Course::new(&door(0.0, Vector::X), 5, 20.0, 0.5);
        let [facing, turned, behind] = [(18.0, Vector::NEG_X), (18.0, Vector::X), (-4.0, Vector::NEG_X)]
            .map(|(x, normal)| course.miss(&door(x, normal)));
        assert!(facing < turned && turned < behind);
    }
}
