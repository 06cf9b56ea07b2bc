//! Missions and enemies as a designer writes them, and the train game that plays those without lanes.
//!
//! The rest needs the `train` feature. The [`Grid`] and the [`Mover`] work alone, for a game with its own combat. An [`Arena`] is a whole mission, ready
//! to play: it starts a [`Simulation`], which takes one [`Input`] a step from a person or a [`Pilot`].
//! A [`Replay`] keeps the inputs, and a [`Playback`] shows any moment of one.

#[cfg(feature = "train")]
mod arena;
mod cart;
#[cfg(feature = "train")]
mod course;
mod definition;
mod enemy;
#[cfg(feature = "train")]
mod event;
#[cfg(feature = "train")]
mod grid;
mod input;
mod lanes;
#[cfg(feature = "train")]
mod latches;
#[cfg(feature = "train")]
mod loadout;
#[cfg(feature = "train")]
mod mover;
#[cfg(feature = "train")]
mod pilot;
#[cfg(feature = "train")]
mod playback;
mod replay;
#[cfg(feature = "train")]
mod replaying;
#[cfg(feature = "train")]
mod simulation;
#[cfg(feature = "train")]
mod steps;
mod validate;

#[cfg(feature = "train")]
pub use arena::Arena;
pub use cart::{Cart, ShieldGenerator, Shot, Train, Weapon};
#[cfg(feature = "train")]
pub use course::{Course, Sample};
pub use definition::{GridShape, Mission, Roster};
pub use enemy::{Enemy, Explosion, Gun, Laser, Movement, Plates};
#[cfg(feature = "train")]
pub use event::{Actor, Event, EventKind};
#[cfg(feature = "train")]
pub use grid::{Cell, Grid};
pub use input::Input;
#[cfg(feature = "train")]
pub use latches::{LatchPoint, Latches};
#[cfg(feature = "train")]
pub use loadout::LoadoutError;
#[cfg(feature = "train")]
pub use mover::{Move, Mover};
#[cfg(feature = "train")]
pub use pilot::{Limits, Pilot, Skill, View};
#[cfg(feature = "train")]
pub use playback::Playback;
pub use replay::Replay;
#[cfg(feature = "train")]
pub use replaying::ReplayError;
#[cfg(feature = "train")]
pub use simulation::{
    Bullet, Ending, Flash, FlashShape, LiveCart, LiveEnemy, Missile, Outcome, Projectile, Simulation, Turret,
};
