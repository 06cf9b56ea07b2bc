//! The enemies: spawning, attacking and dying.

use super::{FlashShape, Simulation, World};
use crate::Name;
use crate::health::{Damage, Health};
use crate::mission::arena::Compiled;
use crate::mission::{Actor, Enemy, EventKind, Gun, LiveCart, Move, Mover};
use crate::waves::Spawned;

/// A laser does its damage once in this many steps, which keeps the stream of events readable.
const LASER_PULSE: u64 = 6;

/// Seconds that an enemy with no cart in range waits before it looks again.
const SEARCH: f64 = 0.25;

/// How many enemies a step takes at a time.
const BATCH: usize = 1 << u8::BITS;

/// An enemy in a simulation. [`Simulation::definition`] gives the rest of it.
#[derive(Clone, Debug, PartialEq)]
// In this order, a step reads only the first 64 bytes of most enemies, and so a large crowd stays in the cache.
#[repr(C, align(64))]
#[non_exhaustive]
pub struct LiveEnemy {
    /// Whether it has nothing to do but move: it is on the grid, with no gun and a full shield.
    is_quiet: bool,
    pub(super) outer_radius: f64,
    /// Its id, side, cell, position and latch point.
    pub mover: Mover,
    /// Its shield and health.
    pub health: Health,
    /// Its name in the project.
    pub name: Name,
    /// The row of its wave.
    pub wave: usize,
    /// Its wave's factor on its health, shield and damage.
    pub strength: f64,
    pub(super) kind: usize,
    /// Whole steps since it reached its cart.
    latched_steps: u64,
    next_shot: f64,
    /// The angle of its plates at time 0.
    phase: f64,
    spin: f64,
}

impl LiveEnemy {
    /// Seconds since it reached its cart, for [`Laser::intensity`](crate::mission::Laser::intensity).
    #[inline]
    pub fn latched_seconds(&self) -> f64 {
        self.latched_steps as f64 * Simulation::STEP
    }

    /// The angle of its plates at `time`, for [`Plates::arcs`](crate::mission::Plates::arcs).
    pub fn plate_angle(&self, time: f64) -> f64 {
        self.phase + self.spin * time
    }

    /// Reads from each of its lines of cache.
    #[inline]
    fn fetch(&self) {
        std::hint::black_box((self.mover.id(), self.health.durability().health, self.health.shield(), self.next_shot));
    }

    pub(super) fn actor(&self) -> Actor {
        actor(&self.mover, &self.name)
    }
}

fn actor(mover: &Mover, name: &Name) -> Actor {
    Actor { id: mover.id(), enemy: name.clone(), side: mover.side(), cell: mover.cell() }
}

impl World {
    #[inline]
    pub(super) fn spawn(&mut self, rules: &Compiled) {
        self.spawner.advance_to(self.now);
        while let Some(Spawned { id, enemy: name, kind, wave, strength, point: (side, cell), .. }) =
            self.spawner.spawn(&mut self.grid)
        {
            let definition = &rules.kinds[kind];
            let mut mover = Mover::new(id, definition.movement, &self.grid, side, cell);
            if let Some(standoff) = definition.standoff() {
                mover = mover.latching(standoff);
            }
            self.log.add(|| EventKind::Spawn { actor: actor(&mover, &name), wave });
            self.enemies.push(LiveEnemy {
                is_quiet: false,
                mover,
                health: Health::new(definition.durability.strengthened(strength)),
                name,
                wave,
                strength,
                kind,
                outer_radius: definition.outer_radius(),
                latched_steps: 0,
                next_shot: definition.gun.map_or(f64::INFINITY, |gun| self.now + gun.reload),
                phase: self.enemy_random.unit() * 360.0,
                spin: definition.plates.map_or(0.0, |plates| plates.spin),
            });
        }
    }

    /// A large crowd does not fit in the processor's cache, and to fetch enemies one by one would take most of the
    /// time. So each batch is first moved and then fetched in loops with no branch, whose reads overlap. An enemy that
    /// only moves affects no other, so the game is the same as if each had its turn.
    #[inline]
    pub(super) fn run_enemies(&mut self, rules: &Compiled) {
        let mut active = [0; BATCH];
        for first in (0..self.enemies.len()).step_by(BATCH) {
            let mut count = 0;
            for (place, enemy) in (0..=u8::MAX).zip(&mut self.enemies[first..]) {
                active[count] = place;
                count += usize::from(!enemy.mover.coast(Simulation::STEP, enemy.is_quiet));
            }
            let indices = active[..count].iter().map(|&place| first + usize::from(place));
            indices.clone().for_each(|index| self.enemies[index].fetch());
            indices.for_each(|index| self.run_enemy(index, rules));
        }
    }

    #[inline]
    fn run_enemy(&mut self, index: usize, rules: &Compiled) {
        let LiveEnemy { is_quiet, mover, health, name, kind, latched_steps, next_shot, .. } = &mut self.enemies[index];
        if !health.is_alive() {
            return;
        }
        health.advance(Simulation::STEP, |event| self.log.add_enemy_health(event, || actor(mover, name)));
        if let Some(decision) =
            mover.advance(Simulation::STEP, &mut self.grid, &mut self.latches, &mut self.enemy_random)
        {
            let cart = |point: usize| self.latches.points()[point].cart;
            self.log.add(|| match decision {
                Move::Step(_) => EventKind::Move(actor(mover, name)),
                Move::Latch(point) => EventKind::Latch { actor: actor(mover, name), cart: cart(point) },
                Move::Relatch(point) => EventKind::Relatch { actor: actor(mover, name), cart: cart(point) },
            });
        }
        *is_quiet = mover.is_on_grid() && next_shot.is_infinite() && health.shield() >= health.durability().shield;
        let (kind, latched) = (*kind, mover.latched());
        if latched.is_none() {
            *latched_steps = 0;
        }
        if self.now + super::SLACK >= *next_shot
            && let Some(gun) = &rules.kinds[kind].gun
        {
            self.shoot(index, gun);
        }
        if let Some(point) = latched {
            self.attack(index, &rules.kinds[kind], self.latches.points()[point].cart);
        }
    }

    /// Fires at a random cart in range.
    fn shoot(&mut self, index: usize, gun: &Gun) {
        let enemy = &mut self.enemies[index];
        let from = enemy.mover.position();
        let in_range =
            |(_, cart): &(usize, &LiveCart)| cart.health.is_alive() && cart.position.distance(from) <= gun.range;
        let mut carts = self.carts.iter().enumerate().filter(in_range);
        let target = carts.nth(self.enemy_random.below(carts.clone().count()));
        enemy.next_shot = self.now + if target.is_some() { gun.reload } else { SEARCH };
        if let Some((cart, _)) = target {
            self.log.add(|| EventKind::Projectile { actor: enemy.actor(), cart });
            let gun = Gun { damage: gun.damage * enemy.strength, ..*gun };
            self.add_projectile(from, cart, &gun);
        }
    }

    fn attack(&mut self, index: usize, definition: &Enemy, cart: usize) {
        let enemy = &mut self.enemies[index];
        let (seconds, strength) = (enemy.latched_seconds(), enemy.strength);
        enemy.latched_steps += 1;
        if let Some(laser) = &definition.laser
            && enemy.latched_steps.is_multiple_of(LASER_PULSE)
        {
            let pulse = LASER_PULSE as f64 * Simulation::STEP;
            self.hurt_cart(cart, laser.intensity(seconds + Simulation::STEP - pulse / 2.0) * pulse * strength);
        }
        if let Some(explosion) = definition.explosion.filter(|explosion| seconds + super::SLACK >= explosion.fuse) {
            self.hurt_cart(cart, explosion.damage * strength);
            let enemy = &mut self.enemies[index];
            enemy.health.damage(Damage::new(f64::INFINITY), |_| {});
            let centre = enemy.mover.position();
            self.flash(FlashShape::Explosion { centre, radius: definition.radius * 2.0 });
            self.remove_enemy(index, true);
        }
    }

    pub(super) fn hurt_enemy(&mut self, index: usize, damage: Damage) {
        let LiveEnemy { is_quiet, mover, health, name, .. } = &mut self.enemies[index];
        *is_quiet = false;
        if health.is_alive() {
            health.damage(damage, |event| self.log.add_enemy_health(event, || actor(mover, name)));
            if !health.is_alive() {
                self.kills += 1;
                self.remove_enemy(index, false);
            }
        }
    }

    /// Its place in the list stays until the end of the step, so that indices hold.
    fn remove_enemy(&mut self, index: usize, exploded: bool) {
        let enemy = &mut self.enemies[index];
        enemy.mover.leave(&mut self.grid, &mut self.latches);
        self.has_dead = true;
        self.log.add(|| EventKind::Killed { actor: enemy.actor(), exploded });
        if let Some(wave) = self.spawner.killed(enemy.mover.id()) {
            self.log.add(|| EventKind::WaveCleared { wave });
        }
    }
}
