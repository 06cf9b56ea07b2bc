//! The ways to put rooms down: one on a door, or a row of them between two that stand.

mod chain;
mod close;
mod dive;
mod extend;
mod fit;
mod log;
mod meet;
mod outlook;
mod placer;
mod row;
mod runway;
mod slide;
mod start;

pub(crate) use close::close;
pub(crate) use extend::{Extension, extend};
pub(crate) use log::{Log, Votes};
pub(crate) use meet::Scratch;
pub(crate) use placer::{Miss, Placer, Steer, Tactics};
pub(crate) use start::start;
