//! Bullets, beams, missiles and the enemies' projectiles.

use super::ballistics::{Line, Obstacle};
use super::{Simulation, World};
use crate::geometry::{Point, Vector};
use crate::health::Damage;
use crate::mission::arena::Compiled;
use crate::mission::{EventKind, Gun};

/// Seconds after which a bullet or a projectile falls, so that very slow ones cannot pile up without end.
const LONGEST_FLIGHT: f64 = 60.0;
/// Up to this many pairs of a bullet and an enemy, it is quickest to test them all.
const FEW_PAIRS: usize = 4096;

/// A bullet of the train's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bullet {
    /// Where it is.
    pub position: Point,
    /// Which way it flies, as a unit vector.
    pub heading: Point,
    /// Units a second.
    pub speed: f64,
    damage: Damage,
    falls_at: f64,
}

/// A missile of the train's. Nothing can stop it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Missile {
    /// Where it was launched.
    pub from: Point,
    /// Where it will land.
    pub to: Point,
    /// When it was launched, in seconds from the start.
    pub launched_at: f64,
    /// When it will land.
    pub lands_at: f64,
    /// The radius of its blast.
    pub radius: f64,
    damage: Damage,
}

/// A projectile of an enemy's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Projectile {
    /// Its number, counted from 0 among projectiles.
    pub id: u64,
    /// Where it is.
    pub position: Point,
    /// How far it moves along each axis in a second.
    pub velocity: Point,
    /// Its size.
    pub radius: f64,
    /// The damage that would destroy it.
    pub health: f64,
    /// The damage that it will do.
    pub damage: f64,
    cart: usize,
    ends_at: f64,
    arrives: bool,
}

/// Something that is over in an instant, kept for a moment so that it can be drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flash {
    /// When it happened, in seconds from the start.
    pub at: f64,
    /// What it was.
    pub shape: FlashShape,
}

impl Flash {
    /// How many seconds a flash is kept.
    pub const SECONDS: f64 = 0.4;
}

/// What a [`Flash`] was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FlashShape {
    /// A beam.
    Beam {
        /// The turret.
        from: Point,
        /// The plate that stopped it, or a point beyond the grid.
        to: Point,
        /// Its width.
        width: f64,
    },
    /// A missile's blast.
    Blast {
        /// Where it landed.
        centre: Point,
        /// How far it reached.
        radius: f64,
    },
    /// An enemy that blew itself up.
    Explosion {
        /// Where it was.
        centre: Point,
        /// How large to draw it.
        radius: f64,
    },
}

impl World {
    pub(super) fn flash(&mut self, shape: FlashShape) {
        self.flashes.push(Flash { at: self.now, shape });
    }

    pub(super) fn add_bullet(&mut self, position: Point, heading: Vector, speed: f64, damage: Damage) {
        let falls_at = self.now + LONGEST_FLIGHT;
        self.bullets.push(Bullet { position, heading: Point::of(heading), speed, damage, falls_at });
    }

    pub(super) fn add_missile(&mut self, from: Point, to: Point, delay: f64, radius: f64, damage: Damage) {
        self.missiles.push(Missile { from, to, launched_at: self.now, lands_at: self.now + delay, radius, damage });
    }

    pub(super) fn add_projectile(&mut self, position: Point, cart: usize, gun: &Gun) {
        let way = self.carts[cart].position.vector() - position.vector();
        let seconds = way.length() / gun.speed;
        self.projectiles.push(Projectile {
            id: self.projectiles_fired,
            position,
            velocity: Point::of(way.normalize_or_zero() * gun.speed),
            radius: gun.radius,
            health: gun.health,
            damage: gun.damage,
            cart,
            ends_at: self.now + seconds.min(LONGEST_FLIGHT),
            arrives: seconds <= LONGEST_FLIGHT,
        });
        self.projectiles_fired += 1;
    }

    pub(super) fn fire_beam(&mut self, rules: &Compiled, from: Point, heading: Vector, width: f64, damage: Damage) {
        let length = Vector::from(rules.bounds.size()).length();
        let mut line = Line { from: from.vector(), heading, length, half_width: width / 2.0, seconds: 0.0 };
        let mut found = Vec::new();
        self.trace(rules, &line, 0..self.enemies.len(), |distance, obstacle| found.push((distance, obstacle)));
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (distance, obstacle) in found {
            self.strike(obstacle, damage);
            if let Obstacle::Plate(_) = obstacle {
                line.length = distance;
                break;
            }
        }
        self.flash(FlashShape::Beam { from, to: Point::of(line.at(line.length)), width });
    }

    #[inline]
    pub(super) fn run_shots(&mut self, rules: &Compiled) {
        if !self.bullets.is_empty() {
            let mut bullets = std::mem::take(&mut self.bullets);
            if bullets.len() * self.enemies.len() > FEW_PAIRS {
                let near = self.within_reach(rules, &bullets);
                bullets.retain_mut(|bullet| self.fly(rules, bullet, near.iter().copied()));
            } else {
                bullets.retain_mut(|bullet| self.fly(rules, bullet, 0..self.enemies.len()));
            }
            self.bullets = bullets;
        }
        while let Some(landed) = self.missiles.iter().position(|missile| self.is_past(missile.lands_at)) {
            let missile = self.missiles.remove(landed);
            self.blast(rules, &missile);
        }
        if !self.projectiles.is_empty() {
            let mut projectiles = std::mem::take(&mut self.projectiles);
            projectiles.retain_mut(|projectile| self.drift(projectile));
            self.projectiles = projectiles;
        }
        if self.flashes.first().is_some_and(|flash| self.is_past(flash.at + Flash::SECONDS)) {
            self.flashes.retain(|flash| self.now < flash.at + Flash::SECONDS - super::SLACK);
        }
    }

    /// Moves a bullet among `enemies`, and says whether it flies on.
    #[inline]
    fn fly(&mut self, rules: &Compiled, bullet: &mut Bullet, enemies: impl Iterator<Item = usize>) -> bool {
        let (from, heading, seconds) = (bullet.position.vector(), bullet.heading.vector(), Simulation::STEP);
        let line = Line { from, heading, length: bullet.speed * seconds, half_width: 0.0, seconds };
        let mut first: Option<(f64, Obstacle)> = None;
        self.trace(rules, &line, enemies, |distance, obstacle| {
            if first.is_none_or(|(nearest, _)| distance < nearest) {
                first = Some((distance, obstacle));
            }
        });
        if let Some((_, obstacle)) = first {
            self.strike(obstacle, bullet.damage);
            return false;
        }
        let (to, [width, height]) = (line.at(line.length), rules.bounds.max);
        bullet.position = Point::new(to.x, to.y);
        to.x.abs() <= width && to.y.abs() <= height && self.now < bullet.falls_at
    }

    /// Moves a projectile, and says whether it flies on.
    #[inline]
    fn drift(&mut self, projectile: &mut Projectile) -> bool {
        if projectile.health <= 0.0 {
            return false;
        }
        if self.is_past(projectile.ends_at) {
            if projectile.arrives {
                self.hurt_cart(projectile.cart, projectile.damage);
            }
            return false;
        }
        projectile.position = Point::of(projectile.position.vector() + projectile.velocity.vector() * Simulation::STEP);
        true
    }

    fn blast(&mut self, rules: &Compiled, missile: &Missile) {
        let Missile { to: centre, radius, damage, .. } = *missile;
        self.log.add(|| EventKind::Blast { position: centre, radius });
        self.flash(FlashShape::Blast { centre, radius });
        for index in 0..self.enemies.len() {
            let enemy = &self.enemies[index];
            if enemy.mover.position().distance(centre) <= radius + rules.kinds[enemy.kind].radius {
                self.strike(Obstacle::Body(index), damage);
            }
        }
        for index in 0..self.projectiles.len() {
            let projectile = &self.projectiles[index];
            if projectile.health > 0.0 && projectile.position.distance(centre) <= radius + projectile.radius {
                self.strike(Obstacle::Projectile(index), damage);
            }
        }
    }

    fn strike(&mut self, obstacle: Obstacle, damage: Damage) {
        match obstacle {
            Obstacle::Body(index) => self.hurt_enemy(index, damage),
            Obstacle::Plate(index) => self.log.add(|| EventKind::Blocked(self.enemies[index].actor())),
            Obstacle::Projectile(index) => {
                let projectile = &mut self.projectiles[index];
                projectile.health -= damage.amount;
                if projectile.health <= 0.0 {
                    self.log.add(|| EventKind::ShotDown { position: projectile.position });
                }
            }
        }
    }
}
