//! Reading and saving project files.

mod disk;
mod elevations;
mod reading;
mod references;
mod saving;
mod schemas;
mod splicing;
mod sweeps;
