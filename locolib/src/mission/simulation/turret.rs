//! Turning and firing the one weapon in use.

use super::{Input, LiveCart, SLACK, Simulation, World};
use crate::geometry::{Point, Vector, degrees, direction};
use crate::mission::arena::Compiled;
use crate::mission::{EventKind, Shot, Weapon};

/// A weapon in a simulation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turret {
    /// What it is.
    pub weapon: Weapon,
    /// When it can next fire, in seconds from the start. It reloads while other weapons are in use.
    pub ready_at: f64,
    /// While it charges, when its beam will fire.
    pub charged_at: Option<f64>,
    facing: Vector,
    /// The rotation that it can make in one step.
    turn: Vector,
    /// The tangent of a bullet's spread.
    scatter: f64,
}

impl Turret {
    pub(super) fn new(weapon: Weapon) -> Self {
        let spread = direction(if let Shot::Bullet { spread, .. } = weapon.shot { spread } else { 0.0 });
        let turn = direction((weapon.turn_speed * Simulation::STEP).min(180.0));
        Self { weapon, ready_at: 0.0, charged_at: None, facing: Vector::X, turn, scatter: spread.y / spread.x }
    }

    /// Which way it points, in degrees counter-clockwise from +x.
    pub fn angle(&self) -> f64 {
        degrees(self.facing)
    }

    /// Whether one step's turn brings it to point along `way`, which is `length` long.
    #[inline]
    pub(in crate::mission) fn can_face(&self, way: Vector, length: f64) -> bool {
        self.facing.dot(way) >= self.turn.x * length
    }

    #[inline]
    fn turn_toward(&mut self, way: Vector, length: f64) {
        if length < 1e-9 {
            return;
        }
        self.facing = if self.can_face(way, length) {
            way / length
        } else {
            let sign = if self.facing.perp_dot(way) >= 0.0 { 1.0 } else { -1.0 };
            Vector::new(self.turn.x, sign * self.turn.y).rotate(self.facing)
        };
    }

    /// Reloads from when it became ready if that was within this step, so that steps do not slow its rate of fire.
    fn reload(&mut self, now: f64) {
        let held = self.ready_at > 0.0 && self.ready_at > now - Simulation::STEP + SLACK;
        self.ready_at = if held { self.ready_at } else { now } + self.weapon.reload;
    }
}

impl World {
    /// Puts another weapon in use. The one before loses its charge.
    pub(super) fn select(&mut self, slot: Option<usize>) {
        if let Some(turret) = self.selected.and_then(|slot| self.carts[slot].turret.as_mut()) {
            turret.charged_at = None;
        }
        self.selected = slot;
        if let Some(cart) = slot {
            self.log.add(|| EventKind::Switched { cart });
        }
    }

    #[inline]
    pub(super) fn run_turret(&mut self, rules: &Compiled, input: Input) {
        if self.selected != Some(input.weapon) && self.carts.get(input.weapon).is_some_and(LiveCart::is_armed) {
            self.select(Some(input.weapon));
        }
        let Some(slot) = self.selected else { return };
        let LiveCart { turret: Some(turret), position, .. } = &mut self.carts[slot] else { return };
        let way = input.aim.vector() - position.vector();
        let distance = way.length();
        turret.turn_toward(way, distance);
        if turret.charged_at.is_some() || (input.fire && self.now + SLACK >= turret.ready_at) {
            let (mut turret, muzzle) = (*turret, *position);
            self.fire(rules, slot, &mut turret, muzzle, distance);
            self.carts[slot].turret = Some(turret);
        }
    }

    fn fire(&mut self, rules: &Compiled, cart: usize, turret: &mut Turret, muzzle: Point, distance: f64) {
        let Weapon { damage, shot, reload, .. } = turret.weapon;
        while self.is_past(turret.ready_at) {
            match shot {
                Shot::Bullet { speed, .. } => {
                    self.log.add(|| EventKind::Fired { cart });
                    let stray = (self.weapon_random.unit() * 2.0 - 1.0) * turret.scatter;
                    let heading = (turret.facing + turret.facing.perp() * stray).normalize();
                    self.add_bullet(muzzle, heading, speed, damage);
                    turret.reload(self.now);
                }
                Shot::Missile { delay, radius } => {
                    self.log.add(|| EventKind::Fired { cart });
                    self.add_missile(
                        muzzle,
                        Point::of(muzzle.vector() + turret.facing * distance),
                        delay,
                        radius,
                        damage,
                    );
                    turret.reload(self.now);
                }
                Shot::Beam { charge, width } => {
                    let charged_at = *turret.charged_at.get_or_insert_with(|| {
                        self.log.add(|| EventKind::Charging { cart });
                        self.now + charge
                    });
                    if !self.is_past(charged_at) {
                        return;
                    }
                    self.log.add(|| EventKind::Fired { cart });
                    self.fire_beam(rules, muzzle, turret.facing, width, damage);
                    (turret.charged_at, turret.ready_at) = (None, self.now + reload);
                }
            }
        }
    }
}
