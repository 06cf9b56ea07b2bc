//! The economy, the balance lab, and the sample campaign that it tuned.

mod combats;
mod economy;
mod lab;
mod sample;
