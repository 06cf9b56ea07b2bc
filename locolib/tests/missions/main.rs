//! Wave tables, the grid, health, and the simulation that composes them.

mod carts;
mod edits;
mod enemies;
mod grid;
mod health;
mod invariants;
mod movement;
mod pilots;
mod range;
mod simulation;
mod spawner;
mod tables;
mod timeline;
mod validation;

/// Settings for a property test that draws the same cases every time.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}
