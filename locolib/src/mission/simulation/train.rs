//! The carts: their health, and the shield cart's abilities.

use super::{Input, Simulation, Turret, World};
use crate::Name;
use crate::geometry::Point;
use crate::health::{Damage, Durability, Health};
use crate::mission::{Cart, EventKind, ShieldGenerator};

/// A cart in a simulation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LiveCart {
    /// Its name in the project.
    pub name: Name,
    /// Its centre.
    pub position: Point,
    /// Its health, with the shield that shield carts give it.
    pub health: Health,
    /// Its weapon.
    pub turret: Option<Turret>,
    /// The shields that it gives.
    pub shield_generator: Option<ShieldGenerator>,
    /// When its active ability can next be used, in seconds from the start.
    pub ability_ready_at: f64,
    own: Durability,
}

impl LiveCart {
    pub(super) fn new(name: &str, cart: &Cart, position: Point) -> Self {
        Self {
            name: name.into(),
            position,
            health: Health::new(cart.durability),
            turret: cart.weapon.map(Turret::new),
            shield_generator: cart.shield_generator,
            ability_ready_at: 0.0,
            own: cart.durability,
        }
    }

    /// Whether it stands and has a weapon.
    #[inline]
    pub fn is_armed(&self) -> bool {
        self.turret.is_some() && self.health.is_alive()
    }

    /// Whether it stands and has an active ability that can be used at `time`.
    pub fn is_ability_ready(&self, time: f64) -> bool {
        self.shield_generator.is_some() && self.health.is_alive() && time + super::SLACK >= self.ability_ready_at
    }
}

impl World {
    /// Readies the train for the start.
    pub(super) fn outfit(&mut self) {
        for slot in 0..self.carts.len() {
            self.carts[slot].health = Health::new(self.shielded(slot));
        }
        self.selected = self.carts.iter().position(LiveCart::is_armed);
    }

    /// A cart's own durability, with what the standing shield carts add. The longest delay holds.
    fn shielded(&self, slot: usize) -> Durability {
        let generators =
            self.carts.iter().filter(|cart| cart.health.is_alive()).filter_map(|cart| cart.shield_generator);
        generators.fold(self.carts[slot].own, |sum, more| {
            sum.with_shield(sum.shield + more.shield, sum.regeneration + more.regeneration, sum.delay.max(more.delay))
        })
    }

    #[inline]
    pub(super) fn run_train(&mut self, input: Input) {
        if self.invulnerable_until.is_some_and(|until| self.is_past(until)) {
            self.drain_shields();
        }
        if input.shield && self.invulnerable_until.is_none() {
            self.use_ability();
        }
        for (slot, cart) in self.carts.iter_mut().enumerate() {
            cart.health.advance(Simulation::STEP, |event| self.log.add_cart_health(event, slot));
        }
    }

    fn use_ability(&mut self) {
        let ready = self.carts.iter_mut().enumerate().find(|(_, cart)| cart.is_ability_ready(self.now));
        let Some((slot, LiveCart { shield_generator: Some(generator), ability_ready_at, .. })) = ready else { return };
        let (until, heal) = (self.now + generator.duration, generator.heal);
        *ability_ready_at = until + generator.cooldown;
        self.invulnerable_until = Some(until);
        self.log.add(|| EventKind::Invulnerable { cart: slot });
        for cart in &mut self.carts {
            cart.health.heal(heal);
        }
    }

    fn drain_shields(&mut self) {
        self.invulnerable_until = None;
        self.log.add(|| EventKind::Vulnerable);
        for (slot, cart) in self.carts.iter_mut().enumerate() {
            cart.health.drain_shield(|event| self.log.add_cart_health(event, slot));
        }
    }

    pub(super) fn hurt_cart(&mut self, slot: usize, amount: f64) {
        let health = &mut self.carts[slot].health;
        if self.invulnerable_until.is_some() || !health.is_alive() {
            return;
        }
        health.damage(Damage::new(amount), |event| self.log.add_cart_health(event, slot));
        if !health.is_alive() {
            self.lose_cart(slot);
        }
    }

    fn lose_cart(&mut self, slot: usize) {
        self.standing -= 1;
        self.latches.close(slot);
        for other in 0..self.carts.len() {
            let durability = self.shielded(other);
            self.carts[other].health.set_durability(durability);
        }
        if self.selected == Some(slot) {
            self.select(self.carts.iter().position(LiveCart::is_armed));
        }
    }

    pub(super) fn train_health(&self) -> f64 {
        let whole: f64 = self.carts.iter().map(|cart| cart.own.health).sum();
        self.carts.iter().map(|cart| cart.health.health()).sum::<f64>() / whole
    }
}
