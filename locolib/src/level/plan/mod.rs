//! The rooms of one seed, their types and how they are joined. There is no geometry yet.

mod counts;
mod draw;
mod quota;
mod schedule;
mod skeleton;
mod slots;
mod types;
mod wishes;

pub(crate) use counts::Counts;
pub(crate) use draw::{complete, draw_lengths, draw_runs, redraw_run};
pub(crate) use quota::pin_for;
pub(crate) use schedule::{Aim, Order, Schedule, Step, Task, legs_of};
pub(crate) use skeleton::Skeleton;
pub(crate) use slots::{Edge, Hop, Mark, Origin, Owner, Pin, Plan, Slot};
pub(crate) use types::{Redraw, draw_types, redraw};
pub(crate) use wishes::{Shortage, draw_wish};
