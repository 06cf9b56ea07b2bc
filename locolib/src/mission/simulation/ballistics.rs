//! What lies in the way of a bullet or a beam.

use super::{Bullet, LiveEnemy, Simulation, World};
use crate::geometry::{Aabb, Cells, Index, Point, Vector, degrees};
use crate::mission::arena::Compiled;
use crate::mission::{Enemy, Plates};

/// The path of a shot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub from: Vector,
    /// A unit vector.
    pub heading: Vector,
    pub length: f64,
    pub half_width: f64,
    /// The seconds that the shot takes over it.
    pub seconds: f64,
}

/// Something on a line, by its position in its list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Obstacle {
    Body(usize),
    Plate(usize),
    Projectile(usize),
}

impl Line {
    #[inline]
    pub fn at(&self, distance: f64) -> Vector {
        self.from + self.heading * distance
    }

    /// How far along it enters and leaves a circle, if it comes that near.
    #[inline]
    fn crossings(&self, centre: Vector, radius: f64) -> Option<[f64; 2]> {
        let offset = centre - self.from;
        let (along, across) = (self.heading.dot(offset), self.heading.perp_dot(offset));
        (across.abs() <= radius).then(|| {
            let half = (radius * radius - across * across).sqrt();
            [along - half, along + half]
        })
    }

    /// How far along it first touches a disc.
    #[inline]
    fn touch(&self, centre: Vector, radius: f64) -> Option<f64> {
        let [enter, leave] = self.crossings(centre, radius + self.half_width)?;
        (enter <= self.length && leave >= 0.0).then(|| enter.max(0.0))
    }

    /// How far along a plate stops it, going into the ring or out of it.
    fn block(&self, enemy: &LiveEnemy, plates: &Plates, now: f64) -> Option<f64> {
        let centre = enemy.mover.position().vector();
        // The ring has moved since the shot's last step, and must not jump over it.
        let start = self.heading.dot(enemy.mover.velocity().vector()) * self.seconds;
        let blocks = |&distance: &f64| {
            (start..self.length).contains(&distance)
                && plates.covers(enemy.plate_angle(now), degrees(self.at(distance) - centre))
        };
        self.crossings(centre, plates.radius)?.into_iter().find(blocks)
    }
}

impl World {
    /// The indices of the enemies that any of `bullets` may reach in this step. It spares testing each against each.
    pub(super) fn within_reach(&self, rules: &Compiled, bullets: &[Bullet]) -> Vec<usize> {
        let around = |centre: Point, radius: f64| Aabb { min: centre.vector(), max: centre.vector() }.grown(radius);
        let reach = |bullet: &Bullet| 2.0 * bullet.speed * Simulation::STEP;
        let radii = bullets.iter().map(reach).chain(rules.kinds.iter().map(Enemy::outer_radius));
        let cells = Cells { width: 2.0 * radii.fold(0.0, f64::max), height: None };
        let (mut index, mut all) = (Index::new(bullets.len(), cells), Aabb::EMPTY);
        for (id, own) in bullets.iter().map(|bullet| around(bullet.position, reach(bullet))).enumerate() {
            all = Aabb { min: all.min.min(own.min), max: all.max.max(own.max) };
            index.insert(id, own, [0.0; 2]);
        }
        let is_reached = |enemy: &LiveEnemy| {
            let own = around(enemy.mover.position(), enemy.outer_radius);
            own.meets(&all) && index.find(&own, [0.0; 2], Some).is_some()
        };
        (0..self.enemies.len()).filter(|&enemy| is_reached(&self.enemies[enemy])).collect()
    }

    /// Reports which of `enemies`, and which projectiles, are on `line` and how far along, in no particular order.
    #[inline]
    pub(super) fn trace(
        &self,
        rules: &Compiled,
        line: &Line,
        enemies: impl Iterator<Item = usize>,
        mut found: impl FnMut(f64, Obstacle),
    ) {
        let middle = line.at(line.length / 2.0);
        let reach = line.length + line.half_width;
        let is_near =
            |centre: Vector, radius: f64| centre.distance_squared(middle) <= (reach + radius) * (reach + radius);
        for (index, enemy) in enemies.map(|index| (index, &self.enemies[index])) {
            let centre = enemy.mover.position().vector();
            if !(is_near(centre, enemy.outer_radius) && enemy.health.is_alive()) {
                continue;
            }
            let definition = &rules.kinds[enemy.kind];
            if let Some(distance) = definition.plates.and_then(|plates| line.block(enemy, &plates, self.now)) {
                found(distance, Obstacle::Plate(index));
            }
            if let Some(distance) = line.touch(centre, definition.radius) {
                found(distance, Obstacle::Body(index));
            }
        }
        for (index, projectile) in self.projectiles.iter().enumerate() {
            let centre = projectile.position.vector();
            if is_near(centre, projectile.radius)
                && projectile.health > 0.0
                && let Some(distance) = line.touch(centre, projectile.radius)
            {
                found(distance, Obstacle::Projectile(index));
            }
        }
    }
}
