//! The fields of each kind of item.

pub mod campaign;
pub mod cart;
pub mod constraints;
pub mod encounter;
pub mod enemy;
pub mod frozen;
pub mod level;
pub mod mission;
pub mod playthrough;
pub mod recipe_parts;
pub mod room;
pub mod room_parts;
pub mod room_type;
pub mod settings;
pub mod wave;

mod branches;
mod picture;
mod props;
mod table;
mod variant;

use std::ops::RangeInclusive;

use variant::variant;

/// Any number from 0.
pub const POSITIVE: RangeInclusive<f64> = 0.0..=f64::MAX;
/// Any number.
pub const ANY: RangeInclusive<f64> = f64::MIN..=f64::MAX;
/// Any count.
pub const COUNT: RangeInclusive<u32> = 0..=u32::MAX;
