//! What a player can see.

use crate::geometry::Vector;
use crate::mission::{LiveCart, Simulation};

/// What is on a player's screen, and all that a [`Pilot`](super::Pilot) is given.
///
/// It leaves out the grid, where each enemy is heading, the waves to come and the random numbers.
#[derive(Clone, Copy, Debug)]
pub struct View<'a>(pub(in crate::mission) &'a Simulation);

/// Something that can be shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Enemy(u32),
    Projectile(u64),
}

/// One such thing as it looks now, with what a player has learnt about its kind.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    pub mark: Mark,
    pub position: Vector,
    pub velocity: Vector,
    pub radius: f64,
    pub health: f64,
    pub shield: f64,
    /// The share of shots that its plates stop.
    pub cover: f64,
    /// How fast it can change course, in units a second.
    pub agility: f64,
    /// Roughly the damage a second that leaving it alone would cost.
    pub danger: f64,
}

impl<'a> View<'a> {
    #[inline]
    pub(super) fn time(self) -> f64 {
        self.0.time()
    }

    #[inline]
    pub(super) fn carts(self) -> &'a [LiveCart] {
        self.0.carts()
    }

    #[inline]
    pub(super) fn selected(self) -> Option<usize> {
        self.0.selected()
    }

    #[inline]
    pub(super) fn enemies(self) -> impl Iterator<Item = Sighting> {
        self.0.enemies().iter().map(move |enemy| {
            let kind = self.0.definition(enemy);
            let (position, latched) = (enemy.mover.position().vector(), enemy.mover.latched().is_some());
            let seconds_away = if latched { 0.0 } else { position.y.abs() / kind.movement.speed };
            let explosion = kind.explosion.map_or(0.0, |explosion| explosion.damage);
            let laser = kind.laser.map_or(0.0, |laser| laser.intensity(enemy.latched_seconds() + 5.0));
            let gun = kind.gun.map_or(0.0, |gun| gun.damage / gun.reload);
            Sighting {
                mark: Mark::Enemy(enemy.mover.id()),
                position,
                velocity: enemy.mover.velocity().vector(),
                radius: kind.radius,
                health: enemy.health.health(),
                shield: enemy.health.shield(),
                cover: kind.plates.map_or(0.0, |plates| plates.cover),
                agility: if latched { 0.0 } else { kind.movement.speed },
                // Even a harmless enemy must die for the mission to end.
                danger: ((explosion + 2.0 * laser) / (2.0 + seconds_away) + gun) * enemy.strength + 0.01,
            }
        })
    }

    #[inline]
    pub(super) fn projectiles(self) -> impl Iterator<Item = Sighting> {
        self.0.projectiles().iter().map(|projectile| Sighting {
            mark: Mark::Projectile(projectile.id),
            position: projectile.position.vector(),
            velocity: projectile.velocity.vector(),
            radius: projectile.radius,
            health: projectile.health,
            shield: 0.0,
            cover: 0.0,
            agility: 0.0,
            // Shooting one down saves one hit, where a kill saves many.
            danger: projectile.damage / 20.0,
        })
    }
}
