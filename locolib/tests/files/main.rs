//! Reading and saving project files.

mod disk;
mod editing;
mod elevations;
mod pieces;
mod reading;
mod references;
mod samples;
mod saving;
mod schemas;
mod splicing;
mod sweeps;
