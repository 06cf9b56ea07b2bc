//! Models in, and levels in three dimensions out.

mod exporting;
mod floors;
mod importing;
mod kit;
mod reading;
mod walking;
