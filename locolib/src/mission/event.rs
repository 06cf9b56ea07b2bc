//! What happens in a simulation.

use serde::{Deserialize, Serialize};

use super::{Cell, Ending};
use crate::Name;
use crate::geometry::Point;
use crate::waves::Side;

/// Something that happened, and when. As JSON it is one flat object, a line of `locogen play --events`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Event {
    /// Seconds from the start.
    pub t: f64,
    /// What happened.
    #[serde(flatten)]
    pub kind: EventKind,
}

/// The enemy that an event concerns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Actor {
    /// Its number, counted from 0 in the order of spawning.
    pub id: u32,
    /// Its name.
    pub enemy: Name,
    /// Its side.
    pub side: Side,
    /// The cell that it holds, or held last.
    pub cell: Cell,
}

/// What happened. `cart` is always a slot, counted from 0 at the front, and `wave` a row of the table, from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum EventKind {
    /// An enemy appeared, and claimed its cell.
    Spawn {
        /// The enemy.
        #[serde(flatten)]
        actor: Actor,
        /// Its wave.
        wave: usize,
    },
    /// An enemy claimed its cell, released the one before, and set off.
    Move(Actor),
    /// An enemy released its cell, and set off for a latch point.
    Latch {
        /// The enemy.
        #[serde(flatten)]
        actor: Actor,
        /// The cart that it is heading for.
        cart: usize,
    },
    /// An enemy whose cart was destroyed set off for another.
    Relatch {
        /// The enemy.
        #[serde(flatten)]
        actor: Actor,
        /// The cart that it is heading for.
        cart: usize,
    },
    /// An enemy took damage.
    Damaged {
        /// The enemy.
        #[serde(flatten)]
        actor: Actor,
        /// Points of shield lost.
        shield: f64,
        /// Points of health lost.
        health: f64,
    },
    /// An enemy's shield ran out.
    ShieldBroken(Actor),
    /// An enemy's shield started to come back.
    Regenerating(Actor),
    /// An enemy's shield is whole again.
    ShieldRestored(Actor),
    /// An enemy's plate stopped a shot.
    Blocked(Actor),
    /// An enemy fired a projectile.
    Projectile {
        /// The enemy.
        #[serde(flatten)]
        actor: Actor,
        /// The cart that it aimed at.
        cart: usize,
    },
    /// A projectile was destroyed.
    ShotDown {
        /// Where.
        position: Point,
    },
    /// An enemy left the fight, and released what it held.
    Killed {
        /// The enemy.
        #[serde(flatten)]
        actor: Actor,
        /// Whether it blew itself up, rather than being shot.
        exploded: bool,
    },
    /// The last enemy of a wave died.
    WaveCleared {
        /// The wave.
        wave: usize,
    },
    /// Another weapon is in use.
    Switched {
        /// Its cart.
        cart: usize,
    },
    /// A beam weapon started to charge.
    Charging {
        /// Its cart.
        cart: usize,
    },
    /// A weapon fired.
    Fired {
        /// Its cart.
        cart: usize,
    },
    /// A missile landed.
    Blast {
        /// Where.
        position: Point,
        /// How far the blast reached.
        radius: f64,
    },
    /// A cart took damage.
    CartDamaged {
        /// The cart.
        cart: usize,
        /// Points of shield lost.
        shield: f64,
        /// Points of health lost.
        health: f64,
    },
    /// A cart's shield ran out.
    CartShieldBroken {
        /// The cart.
        cart: usize,
    },
    /// A cart's shield started to come back.
    CartRegenerating {
        /// The cart.
        cart: usize,
    },
    /// A cart's shield is whole again.
    CartShieldRestored {
        /// The cart.
        cart: usize,
    },
    /// A cart was destroyed.
    CartDestroyed {
        /// The cart.
        cart: usize,
    },
    /// A shield cart healed the train and made it invulnerable.
    Invulnerable {
        /// The shield cart.
        cart: usize,
    },
    /// The train can be hurt again, and its shields are empty.
    Vulnerable,
    /// The mission is over. This is the last event.
    End {
        /// Whether the waves were cleared.
        won: bool,
        /// Why it is over.
        ending: Ending,
    },
}
