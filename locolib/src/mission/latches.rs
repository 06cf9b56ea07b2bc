//! The places on the train where close attackers hold on.

use super::Train;
use crate::geometry::Point;
use crate::random::Random;
use crate::waves::Side;

/// A place on a cart for one close attacker.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LatchPoint {
    /// The cart's slot.
    pub cart: usize,
    /// Which side of the cart it is on.
    pub side: Side,
    /// Where it is, on the cart's edge.
    pub position: Point,
    /// The id of the enemy that holds it, or is on its way to it.
    pub holder: Option<u32>,
    /// Whether its cart still stands.
    pub open: bool,
}

/// Every latch point of a train. With the default, which has none, close attackers stay on the grid.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Latches(Vec<LatchPoint>);

impl Latches {
    /// The latch points of a train of `carts` carts, all free.
    pub fn new(train: &Train, carts: usize) -> Self {
        let mut points = Vec::new();
        for cart in 0..carts {
            for side in Side::ALL {
                points.extend((0..train.latch_points).map(|place| {
                    let along = ((f64::from(place) + 0.5) / f64::from(train.latch_points) - 0.5) * train.cart_length;
                    let position =
                        Point::new(train.position(cart, carts).x + along, side.sign() * train.cart_width / 2.0);
                    LatchPoint { cart, side, position, holder: None, open: true }
                }));
            }
        }
        Self(points)
    }

    /// Every point. Other methods name a point by its position here.
    pub fn points(&self) -> &[LatchPoint] {
        &self.0
    }

    /// Gives enemy `id` a random free point, if `side` has one.
    pub fn claim(&mut self, side: Side, id: u32, random: &mut Random) -> Option<usize> {
        let is_free = |(_, point): &(usize, &LatchPoint)| point.side == side && point.open && point.holder.is_none();
        let mut free = self.0.iter().enumerate().filter(is_free);
        let count = free.clone().count();
        let (index, _) = if count == 0 { None } else { free.nth(random.below(count)) }?;
        self.0[index].holder = Some(id);
        Some(index)
    }

    /// Frees a point.
    pub fn release(&mut self, point: usize) {
        if let Some(point) = self.0.get_mut(point) {
            point.holder = None;
        }
    }

    /// Takes a destroyed cart's points out of use. Their holders look for others.
    pub fn close(&mut self, cart: usize) {
        for point in self.0.iter_mut().filter(|point| point.cart == cart) {
            (point.holder, point.open) = (None, false);
        }
    }
}

impl Train {
    /// The centre of the cart in `slot`, in a train of `carts` carts. Slot 0 is the front.
    pub fn position(&self, slot: usize, carts: usize) -> Point {
        Point::new(((carts as f64 - 1.0) / 2.0 - slot as f64) * self.cart_length, 0.0)
    }
}
