//! What playing a table adds to its timeline.

use locolib::analysis::{Forecast, Spread};
use locolib::mission::Course;
use locolib::waves::Wave;

#[derive(Clone, Copy, Default)]
pub struct Overlay<'a> {
    /// The time that the arena shows.
    pub playhead: Option<f64>,
    /// Whether the playhead moves by itself, so that the view should follow it.
    pub running: bool,
    /// The game in the arena.
    pub course: Option<&'a Course>,
    pub end: Option<End>,
    /// The games of many seeds.
    pub spread: Option<&'a Spread>,
    /// The time at which the table is over, if it says.
    pub limit: Option<f64>,
    /// The threat of the arrivals in view, to chart in place of the train's charts.
    pub forecast: Option<&'a [Forecast]>,
    /// The same rows with other counts.
    pub proposal: Option<&'a [Wave]>,
}

/// When the fight is over, and how.
#[derive(Clone, Copy)]
pub struct End {
    pub seconds: f64,
    pub word: &'static str,
    pub is_good: bool,
}
